//! The weight of each step of work, in units of about a nanosecond.
//!
//! A weight decides when a budget runs out and how often a monitor is called, never an answer.
//! `docs/internals/architecture.md` says how to calibrate one.

pub(crate) mod games;
pub(crate) mod guess;
pub(crate) mod lang;
pub(crate) mod misere;
pub(crate) mod prove;
pub(crate) mod search;
pub(crate) mod tables;
pub(crate) mod task;
