//! What the search remembers.

use std::ops::{Index, IndexMut};
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::state_map::StateMap;

/// What the search finds out about a state.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Question {
    /// 1 if the player to move wins, else 0.
    FirstWins,
    Grundy,
    /// The moves played when the winner hurries and the loser stalls. Its parity is the winner.
    GameLength,
}

/// A map of states for each question.
#[derive(Default)]
pub(super) struct QuestionMaps([StateMap; 3]);

impl QuestionMaps {
    #[inline]
    pub(super) fn bytes(&self) -> u64 {
        self.0.iter().map(StateMap::bytes).sum()
    }

    pub(super) fn hashed_bytes(&self) -> u64 {
        self.0.iter().map(StateMap::hashed_bytes).sum()
    }
}

impl Index<Question> for QuestionMaps {
    type Output = StateMap;

    fn index(&self, question: Question) -> &StateMap {
        &self.0[question as usize]
    }
}

impl IndexMut<Question> for QuestionMaps {
    fn index_mut(&mut self, question: Question) -> &mut StateMap {
        &mut self.0[question as usize]
    }
}

/// The solved states of one game, shared by its clones and their threads.
///
/// The lock is never held while a user's rule or monitor runs, so those cannot deadlock on it,
/// whatever other locks they take. Charging the meter may run the monitor.
#[derive(Default)]
pub(super) struct Memo(Mutex<QuestionMaps>);

impl Memo {
    pub(super) fn lock(&self) -> MutexGuard<'_, QuestionMaps> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Frees all of it, outside the lock.
    pub(super) fn forget(&self) {
        let forgotten = std::mem::take(&mut *self.lock());
        drop(forgotten);
    }
}
