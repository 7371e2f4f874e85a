//! Calls from core back to a user's rule or monitor.
//!
//! The backend never keeps a JavaScript function, since a reference held here would keep a game
//! alive for ever if its rule referred to it. The JavaScript `Game` owns both functions and lends
//! them for the length of each call; core calls back only on that thread and within that call.

use std::cell::Cell;
use std::mem::transmute;
use std::ptr::NonNull;
use std::thread::LocalKey;

use stonegames::host::{self, OptionSink, RuleKind};
use stonegames::{Error, Progress};

use crate::failure::RuleThrew;
use crate::transport::{Hooks, Words, call_hook, export};

/// Places in the array of hooks.
const RULE: u32 = 0;
const MONITOR: u32 = 1;

thread_local! {
    /// The hooks of the innermost call on this thread that has any.
    static HOOKS: Cell<Option<NonNull<Hooks>>> = const { Cell::new(None) };
    /// Where the innermost running rule sends its options. Empty while that sink is in use.
    static SINK: Cell<Option<NonNull<OptionSink<'static>>>> = const { Cell::new(None) };
}

/// Sets a slot while `work` runs, and puts the old value back even after a panic.
fn scoped<V: Copy, T>(slot: &'static LocalKey<Cell<V>>, value: V, work: impl FnOnce() -> T) -> T {
    struct Restore<V: Copy + 'static>(&'static LocalKey<Cell<V>>, V);
    impl<V: Copy> Drop for Restore<V> {
        fn drop(&mut self) {
            self.0.set(self.1);
        }
    }
    let _restore = Restore(slot, slot.replace(value));
    work()
}

/// Lets `work` call these hooks.
pub fn lend<T>(hooks: &Hooks, work: impl FnOnce() -> T) -> T {
    scoped(&HOOKS, Some(hooks.into()), work)
}

/// Calls a lent hook with a lone number or a list, and tells whether it returned true. None if it
/// threw: the transport keeps the exception, so that it reaches the user untouched.
fn call(which: u32, lone: bool, numbers: &[u64]) -> Option<bool> {
    // SAFETY: the pointer is set only while `lend` borrows the hooks further up this stack.
    call_hook(unsafe { HOOKS.get()?.as_ref() }, which, lone, numbers)
}

/// The monitor of every watched game.
pub fn run_monitor(progress: &Progress) -> Result<(), Error> {
    match call(MONITOR, false, &[progress.done(), progress.total()]) {
        Some(true) => Ok(()),
        Some(false) => Err(host::cancelled()),
        None => Err(host::interrupted(())),
    }
}

/// The rule of every user's game. The hook hands each option to [`offer`]. It catches the rule's
/// exception and returns false, because core may go on without the options of a heap.
pub fn run_rule(kind: RuleKind, state: &[u64], sink: &mut OptionSink<'_>) -> Result<(), Error> {
    // SAFETY: only the lifetime changes, and `scoped` withdraws the pointer before we return.
    let sink =
        unsafe { transmute::<NonNull<OptionSink<'_>>, NonNull<OptionSink<'static>>>(sink.into()) };
    let is_heap = kind == RuleKind::Heap;
    match scoped(&SINK, Some(sink), || call(RULE, is_heap, state)) {
        Some(true) => Ok(()),
        Some(false) => Err(host::callback_failed("the rule threw", RuleThrew)),
        None => Err(host::interrupted(())),
    }
}

/// Takes one option from the running rule, and tells whether more are wanted.
#[cfg_attr(addon, export(catch_unwind))]
#[cfg_attr(not(addon), export)]
pub fn offer(option: Words) -> bool {
    SINK.get().is_some_and(|mut sink| {
        // SAFETY: the pointer is set only while `run_rule` holds the sink's unique borrow further
        // up this stack. It is withdrawn during this use, so no second reference can be made.
        let sink = unsafe { sink.as_mut() };
        scoped(&SINK, None, || sink.push(&option)).is_continue()
    })
}
