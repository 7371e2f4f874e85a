//! The winners of the single heaps that one call has solved.
//!
//! A winner stops at its first winning option, so each option is looked up as it comes. This copy
//! of the memo belongs to one thread, and lets a user's rule do that with no lock and no page.

use crate::budget::memory;
use crate::error::Result;

/// The table may have this many slots for each heap in it, and some more.
const SLOTS_PER_HEAP: u64 = 8;
const FREE_SLOTS: u64 = 64;

#[derive(Default)]
pub(crate) struct Winners {
    first_wins: Vec<Option<bool>>,
    count: u64,
    /// Whether all the options that it has answered since this was taken are won, if there were any.
    pub(crate) are_all_won: Option<bool>,
}

impl Winners {
    /// Whether the player to move wins `option`, if that is known. It is noted as answered.
    #[inline]
    pub(crate) fn answer(&mut self, option: &[u64]) -> Option<bool> {
        let &[heap] = option else { return None };
        let first_wins = (*self.first_wins.get(usize::try_from(heap).ok()?)?)?;
        self.are_all_won = Some(first_wins && self.are_all_won != Some(false));
        Some(first_wins)
    }

    /// Keeps a winner, unless the heaps are too sparse.
    #[inline]
    pub(crate) fn insert(&mut self, heap: u64, first_wins: bool) -> Result<()> {
        self.count += 1;
        if heap < FREE_SLOTS + SLOTS_PER_HEAP * self.count
            && let Ok(slot) = usize::try_from(heap)
        {
            if slot >= self.first_wins.len() {
                memory::resize(&mut self.first_wins, slot + 1 + slot / 8, None)?;
            }
            self.first_wins[slot] = Some(first_wins);
        }
        Ok(())
    }

    pub(crate) fn bytes(&self) -> u64 {
        self.first_wins.len() as u64
    }
}
