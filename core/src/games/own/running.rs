//! Which users' rules are running on this thread, so that none can call its own game.

use std::cell::RefCell;
use std::mem::{self, ManuallyDrop};

use smallvec::SmallVec;

/// Rules seldom call other games, so this seldom allocates.
type Entries = SmallVec<[(usize, Activity); 4]>;

thread_local! {
    /// Each rule that is running or paused, by its address, the innermost last. It has no
    /// destructor, so that rules still run while a thread or a C++ program is ending; the last
    /// entry to leave frees it.
    static ENTRIES: RefCell<ManuallyDrop<Entries>> = RefCell::default();
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Activity {
    Running,
    /// The rule is waiting for its game's monitor, which may call the game.
    Paused,
}

/// Holds an entry until it is dropped, by a panic too.
struct Entry<'a>(&'a RefCell<ManuallyDrop<Entries>>);

#[inline]
pub(super) fn within<T>(rule: usize, activity: Activity, work: impl FnOnce() -> T) -> T {
    ENTRIES.with(|entries| {
        entries.borrow_mut().push((rule, activity));
        let _entry = Entry(entries);
        work()
    })
}

pub(super) fn is_running(rule: usize) -> bool {
    ENTRIES.with_borrow(|entries| {
        entries.iter().rfind(|entry| entry.0 == rule) == Some(&(rule, Activity::Running))
    })
}

impl Drop for Entry<'_> {
    #[inline]
    fn drop(&mut self) {
        let entries = &mut **self.0.borrow_mut();
        entries.pop();
        if entries.is_empty() && entries.spilled() {
            mem::take(entries);
        }
    }
}
