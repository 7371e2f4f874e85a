//! How a failure in the host's own code travels through core.
//!
//! A rule, a monitor or a step of a batch returns an [`Error`] that holds the host's own value,
//! such as a Python exception. Core passes it up, and the binding takes the value out again.

use std::any::Any;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use crate::budget::meter::{Meter, Monitor, Progress};
use crate::error::{Error, ErrorKind, Result, error};
use crate::game::Game;
use crate::guess::Conjecture;

/// The error of a callback that failed. It carries `cause` to [`failure_cause`].
pub fn callback_failed(message: impl Into<String>, cause: impl Any + Send + Sync) -> Error {
    Error::from_callback(ErrorKind::CallbackFailed, message.into(), Arc::new(cause))
}

/// The error of a callback that stops the call for a reason outside the game: Ctrl-C, or a
/// monitor's exception. It is `Cancelled`, which core never forgives, and carries `cause` too.
pub fn interrupted(cause: impl Any + Send + Sync) -> Error {
    Error::from_callback(ErrorKind::Cancelled, "interrupted".into(), Arc::new(cause))
}

/// The cause that `error` carries, if it is a `T`.
pub fn failure_cause<T: Any>(error: &Error) -> Option<&T> {
    error.callback_cause()?.downcast_ref()
}

/// The error of a monitor that was told to stop.
pub fn cancelled() -> Error {
    error!(Cancelled, "cancelled")
}

/// As [`Game::with_monitor`], for a monitor whose error comes back from the method that ran it.
pub fn with_monitor(
    game: &Game,
    monitor: impl Fn(&Progress) -> Result<()> + Send + Sync + 'static,
) -> Game {
    game.with_fallible_monitor(Arc::new(monitor))
}

/// As [`Conjecture::first_wins`], which the monitor may cancel.
pub fn conjectured_winner(found: &Conjecture, position: &[u64], monitor: &Monitor) -> Result<bool> {
    found.first_wins_on(position, &Meter::new(1, None, Some(monitor)))
}

/// As [`Conjecture::grundy`], which the monitor may cancel.
pub fn conjectured_value(found: &Conjecture, position: &[u64], monitor: &Monitor) -> Result<u64> {
    found.grundy_on(position, &Meter::new(1, None, Some(monitor)))
}

/// Runs `work`, and turns a panic into a message. No panic may unwind into a host.
#[inline]
pub fn catch_panic<T>(work: impl FnOnce() -> T) -> std::result::Result<T, String> {
    catch_unwind(AssertUnwindSafe(work)).map_err(|panic| {
        let text = panic.downcast_ref::<String>().map(String::as_str);
        let cause = text.or(panic.downcast_ref().copied()).unwrap_or("a panic");
        format!("a bug in stonegames: {cause}")
    })
}
