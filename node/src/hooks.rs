//! Calls from core back to a user's rule or monitor.
//!
//! The backend never keeps a JavaScript function, since a reference held here would keep a game
//! alive for ever if its rule referred to it. The JavaScript `Game` owns both functions and lends
//! them for the length of each call; core calls back only on that thread and within that call.

use std::cell::Cell;
use std::mem::transmute;
use std::ptr::NonNull;

use stonegames::host::{self, OptionSink, RuleKind};
use stonegames::{Error, Progress};

use crate::transport::{Hooks, Words};
use crate::values::scoped;

/// Places in the array of hooks.
const RULE: u32 = 0;
const MONITOR: u32 = 1;

thread_local! {
    /// Where the innermost running rule sends its options. Empty while that sink is in use.
    static SINK: Cell<Option<NonNull<OptionSink<'static>>>> = const { Cell::new(None) };
}

/// The monitor of every watched game.
pub fn run_monitor(progress: &Progress) -> Result<(), Error> {
    match Hooks::call(MONITOR, false, &[progress.done(), progress.total()]) {
        Some(true) => Ok(()),
        Some(false) => Err(host::cancelled()),
        None => Err(host::interrupted(())),
    }
}

/// The rule of every user's game. The hook hands each option to [`offer`].
pub fn run_rule(kind: RuleKind, state: &[u64], sink: &mut OptionSink<'_>) -> Result<(), Error> {
    // SAFETY: only the lifetime changes, and `scoped` withdraws the pointer before we return.
    let sink =
        unsafe { transmute::<NonNull<OptionSink<'_>>, NonNull<OptionSink<'static>>>(sink.into()) };
    let call = || Hooks::call(RULE, kind == RuleKind::Heap, state);
    match scoped(&SINK, Some(sink), call) {
        Some(_) => Ok(()),
        None => Err(host::callback_failed("the rule threw", ())),
    }
}

/// Takes one option from the running rule, and tells whether more are wanted.
#[cfg_attr(addon, napi(catch_unwind))]
pub fn offer(option: Words) -> bool {
    SINK.get().is_some_and(|mut sink| {
        // SAFETY: the pointer is set only while `run_rule` holds the sink's unique borrow further
        // up this stack. It is withdrawn during this use, so no second reference can be made.
        let sink = unsafe { sink.as_mut() };
        scoped(&SINK, None, || sink.push(&option)).is_continue()
    })
}
