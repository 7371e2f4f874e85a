//! Calls from core back into Python, and the monitor that interrupts a long call.

use std::sync::Arc;

use pyo3::prelude::*;
use stonegames::{Progress, host};

use crate::error::Solved;
use crate::output;
use crate::signals::{poll, poll_detached};

/// Runs a callback's Python code. Once the interpreter is ending, it cancels the call instead.
#[inline]
pub(crate) fn callback<T>(code: impl FnOnce(Python<'_>) -> Solved<T>) -> Solved<T> {
    Python::try_attach(code).unwrap_or_else(|| Err(host::cancelled()))
}

/// The monitor of every game: it answers Ctrl-C, and calls the user's monitor if there is one.
/// `holds_gil` says that the game's calls keep the GIL, and so must offer it to other threads.
pub(crate) fn monitor(
    user: Option<Arc<Py<PyAny>>>,
    holds_gil: bool,
) -> impl Fn(&Progress) -> Solved<()> + Send + Sync {
    move |progress| {
        if holds_gil {
            callback(|py| poll(py).map_err(host::interrupted))?;
        } else {
            poll_detached()?;
        }
        let Some(user) = &user else { return Ok(()) };
        let says_stop = |py: Python<'_>| -> PyResult<bool> {
            let answer = user.bind(py).call1((output::progress(py, progress)?,))?;
            Ok(!answer.is_none() && answer.extract::<bool>().is_ok_and(|goes_on| !goes_on))
        };
        match callback(|py| says_stop(py).map_err(host::interrupted))? {
            true => Err(host::cancelled()),
            false => Ok(()),
        }
    }
}
