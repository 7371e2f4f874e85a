//! Lets Ctrl-C and other threads in during a long call.

use std::cell::Cell;
use std::time::{Duration, Instant};

use pyo3::prelude::*;
use stonegames::host;

use crate::error::Solved;

/// The time between two looks for Ctrl-C. Each can wait 5 ms for a busy thread to give up the
/// GIL, so looking more often would slow the work down.
const POLL_INTERVAL: Duration = Duration::from_millis(40);

thread_local! {
    static LAST_POLL: Cell<Option<Instant>> = const { Cell::new(None) };
}

fn poll_is_due() -> bool {
    let due = LAST_POLL
        .get()
        .is_none_or(|last| last.elapsed() >= POLL_INTERVAL);
    if due {
        LAST_POLL.set(Some(Instant::now()));
    }
    due
}

/// For loops that hold the GIL: now and then, lets other threads and signal handlers run.
pub(crate) fn poll(py: Python<'_>) -> PyResult<()> {
    if poll_is_due() {
        py.detach(|| ());
        py.check_signals()?;
    }
    Ok(())
}

/// For work that has released the GIL: now and then, lets signal handlers run.
pub(crate) fn poll_detached() -> Solved<()> {
    // Once the interpreter is ending, there is none to attach to and no handler to run.
    match poll_is_due().then(|| Python::try_attach(|py| py.check_signals())) {
        Some(Some(Err(exception))) => Err(host::interrupted(exception)),
        _ => Ok(()),
    }
}
