//! The caller's rules and monitors.

use std::ffi::{c_char, c_int, c_void};
use std::ops::ControlFlow;

use stonegames::host::{self, OptionSink, RuleKind, RuleLanguage};
use stonegames::{Error, Game, Progress};

use crate::boundary::{array, catch, required, string};
use crate::error::{Result, STONEGAMES_CALLBACK_FAILED, stonegames_error};

/// Takes the options of one state. Only the rule may use it, during that call and on its thread.
pub struct stonegames_sink<'a, 'b> {
    take: &'a mut OptionSink<'b>,
    /// The spare slots of `take`, for options of `width` heaps. The first `used` are written.
    slots: *mut [u64],
    used: usize,
    width: usize,
    stopped: bool,
    failure: Option<stonegames_error>,
}

/// How far a long call has got. It is valid only during that call of the monitor.
pub struct stonegames_progress(Progress);

/// Hands each option of `state` to `stonegames_sink_push`, and returns 0. Any other value fails
/// the call with `STONEGAMES_CALLBACK_FAILED`, except that a rule may pass on a 1 from the sink.
/// A rule must be pure: it is called lazily, and may be called again for a state.
pub type stonegames_rule = Option<
    unsafe extern "C" fn(
        user: *mut c_void,
        state: *const u64,
        length: usize,
        sink: *mut stonegames_sink,
    ) -> c_int,
>;

/// Is called every few milliseconds of a long call. It returns 0 to go on, and any other value to
/// end the call with `STONEGAMES_CANCELLED`.
pub type stonegames_monitor =
    Option<unsafe extern "C" fn(user: *mut c_void, progress: *const stonegames_progress) -> c_int>;

/// Releases a callback's `user` pointer; NULL if there is nothing to release. It runs exactly once:
/// when the last handle that uses the callback is freed, or at once if the call that took it fails.
pub type stonegames_destructor = Option<unsafe extern "C" fn(user: *mut c_void)>;

/// Owns a callback's `user` pointer.
pub(crate) struct UserData {
    pointer: *mut c_void,
    destroy: stonegames_destructor,
}

// SAFETY: the header makes the caller's callbacks answerable for the threads that the caller uses.
unsafe impl Send for UserData {}
// SAFETY: as for `Send`.
unsafe impl Sync for UserData {}

impl UserData {
    /// # Safety
    /// `destroy`, if there is one, may be called once with `pointer`.
    pub(crate) unsafe fn new(pointer: *mut c_void, destroy: stonegames_destructor) -> Self {
        Self { pointer, destroy }
    }

    /// A method, so that a closure captures the owner and not just the field.
    fn pointer(&self) -> *mut c_void {
        self.pointer
    }
}

impl Drop for UserData {
    fn drop(&mut self) {
        if let Some(destroy) = self.destroy {
            // SAFETY: promised to `new`.
            unsafe { destroy(self.pointer) };
        }
    }
}

/// # Safety
/// `rule` may be called with `user` while that lives, and `options` is null or a string.
pub(crate) unsafe fn game_from_rule(
    kind: RuleKind,
    rule: stonegames_rule,
    user: UserData,
    options: *const c_char,
) -> Result<Game> {
    let rule = required(rule, "rule")?;
    // SAFETY: promised by the caller. The only error is a null pointer, which means no options.
    let options = unsafe { string(options, "options") }.unwrap_or_default();
    let callback = move |state: &[u64], take: &mut OptionSink<'_>| {
        let mut sink = stonegames_sink {
            take,
            slots: &mut [],
            used: 0,
            width: 0,
            stopped: false,
            failure: None,
        };
        // SAFETY: `user` is alive, and the state and the sink outlive the call.
        let code = unsafe { rule(user.pointer(), state.as_ptr(), state.len(), &mut sink) };
        sink.finish(state, code)
    };
    Ok(host::game_from_callback(
        kind,
        RuleLanguage::Compiled,
        callback,
        &options,
    )?)
}

impl stonegames_sink<'_, '_> {
    /// The outcome of a call of the rule that returned `code`.
    fn finish(self, state: &[u64], code: c_int) -> std::result::Result<(), Error> {
        self.take.keep_slots(self.used);
        let (status, cause) = match self.failure {
            Some(failure) => (failure.status, failure.message.as_str().to_owned()),
            None if code == 0 || code == c_int::from(self.stopped) => return Ok(()),
            None => (STONEGAMES_CALLBACK_FAILED, format!("it returned {code}")),
        };
        let state = host::describe_position(state);
        let message = format!(
            "the rule failed on [{}]: {cause}",
            state.trim_matches(['[', ']'])
        );
        Err(host::callback_failed(message, status))
    }
}

/// # Safety
/// `monitor` may be called with `user` while that lives.
pub(crate) unsafe fn game_with_monitor(
    game: &Game,
    monitor: stonegames_monitor,
    user: UserData,
) -> Result<Game> {
    let monitor = required(monitor, "monitor")?;
    Ok(game.with_monitor(move |progress: &Progress| {
        // SAFETY: `user` is alive, and the progress outlives the call.
        match unsafe { monitor(user.pointer(), &stonegames_progress(*progress)) } {
            0 => ControlFlow::Continue(()),
            _ => ControlFlow::Break(()),
        }
    }))
}

/// Copies one option of `count` heaps. Returns 0, or 1 once no more options are wanted: the rule
/// should then return. Options pushed after that are ignored.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn stonegames_sink_push(
    sink: Option<&mut stonegames_sink>,
    heaps: *const u64,
    count: usize,
) -> c_int {
    let Some(sink) = sink else { return 1 };
    let has_room = count == sink.width && count <= sink.slots.len() - sink.used;
    if !has_room || count == 0 || heaps.is_null() {
        // SAFETY: the caller keeps the header's conventions.
        return unsafe { push(sink, heaps, count) };
    }
    // SAFETY: the caller gives `count` heaps, the slots have room for them, and `take` has not been
    // used since it lent those. The reads are volatile to keep them single: the caller has just
    // stored the heaps one by one, and a vector load would wait for that.
    unsafe {
        let next = sink.slots.cast::<u64>().add(sink.used);
        sink.used += count;
        let copy = |index| next.add(index).write(heaps.add(index).read_volatile());
        match count {
            1 => copy(0),
            2 => (0..2).for_each(copy),
            3 => (0..3).for_each(copy),
            _ => (0..count).for_each(copy),
        }
    }
    0
}

/// The rest of `stonegames_sink_push`. It cannot unwind, so that calling it is a jump.
///
/// # Safety
/// `heaps` is null or points to `count` heaps.
#[inline(never)]
unsafe extern "C" fn push(sink: &mut stonegames_sink, heaps: *const u64, count: usize) -> c_int {
    if sink.stopped {
        return 1;
    }
    sink.take.keep_slots(std::mem::take(&mut sink.used));
    sink.slots = &mut [];
    // SAFETY: promised by the caller.
    match catch(|| Ok(sink.take.push(unsafe { array(heaps, count, "heaps") }?))) {
        Ok(ControlFlow::Continue(())) => {
            let (width, slots) = sink.take.spare_slots();
            (sink.width, sink.slots) = (width, slots);
            return 0;
        }
        Ok(ControlFlow::Break(())) => {}
        Err(failure) => sink.failure = Some(failure),
    }
    sink.stopped = true;
    1
}

/// The work done so far. Only its ratio to the total has a meaning.
#[unsafe(no_mangle)]
pub extern "C" fn stonegames_progress_done(progress: Option<&stonegames_progress>) -> u64 {
    progress.map_or(0, |progress| progress.0.done())
}

/// The work expected in all, or the budget where that is not known. It may change during a call.
#[unsafe(no_mangle)]
pub extern "C" fn stonegames_progress_total(progress: Option<&stonegames_progress>) -> u64 {
    progress.map_or(0, |progress| progress.0.total())
}
