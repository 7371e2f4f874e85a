//! The positions and answers that a formula must fit.

use super::formula::eval::Shape;
use crate::budget::memory::out_of_memory;
use crate::error::{Result, error};

/// The most that the examples may take. The search needs the rest of its 500 MB.
const MOST_BYTES: usize = 200 << 20;

/// What the answers are.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Kind {
    Winners,
    GrundyValues,
    Integers,
}

/// Positions with their answers, for `guess`.
#[derive(Clone, Debug)]
pub struct Examples {
    kind: Kind,
    unordered: bool,
    /// Their shape, where it is known from a game and need not be read off them.
    pub(super) shape: Option<Shape>,
    /// Large constants that a formula may use, because the game's rule suggests them.
    pub(super) constants: Vec<u64>,
    heaps: Vec<u64>,
    /// Where each position ends in `heaps`.
    ends: Vec<u32>,
    answers: Vec<u64>,
}

impl Examples {
    /// No examples yet. Their answers will be 1 if Alice wins, and 0 if Bob does.
    pub fn of_winners() -> Self {
        Self {
            kind: Kind::Winners,
            unordered: false,
            shape: None,
            constants: Vec::new(),
            heaps: Vec::new(),
            ends: Vec::new(),
            answers: Vec::new(),
        }
    }

    /// No examples yet. Their answers will be Grundy values.
    pub fn of_grundy_values() -> Self {
        Self {
            kind: Kind::GrundyValues,
            ..Self::of_winners()
        }
    }

    /// No examples yet. Their answers will be integers that the user did not call Grundy values.
    /// They are taken for those, but if all are 0 or 1, the conjecture does not XOR them.
    pub fn of_integers() -> Self {
        Self {
            kind: Kind::Integers,
            ..Self::of_winners()
        }
    }

    /// Says whether the order of a position's numbers is known not to matter. It must come before
    /// the first example, because each is then sorted as it is added.
    #[must_use]
    pub fn unordered(self, unordered: bool) -> Self {
        Self { unordered, ..self }
    }

    /// Adds an example.
    pub fn push(&mut self, position: &[u64], answer: u64) -> Result<()> {
        if self.kind == Kind::Winners && answer > 1 {
            return Err(error!(InvalidInput, "a winner is 1 or 0, not {answer}"));
        }
        let numbers = self.heaps.len() + position.len() + 2 * self.len();
        if numbers > MOST_BYTES / size_of::<u64>() {
            return Err(error!(
                LimitExceeded,
                "the examples take more than {} MB; give only the smaller positions",
                MOST_BYTES >> 20
            ));
        }
        (self.heaps.try_reserve(position.len()))
            .and_then(|()| self.ends.try_reserve(1))
            .and_then(|()| self.answers.try_reserve(1))
            .map_err(|_| out_of_memory())?;
        let start = self.heaps.len();
        self.heaps.extend_from_slice(position);
        if self.unordered {
            self.heaps[start..].sort_unstable();
        }
        self.ends.push(self.heaps.len() as u32);
        self.answers.push(answer);
        Ok(())
    }

    /// The number of examples.
    pub fn len(&self) -> usize {
        self.answers.len()
    }

    /// Whether there is no example.
    pub fn is_empty(&self) -> bool {
        self.answers.is_empty()
    }

    /// Fails unless there are as many answers as positions.
    pub fn check_counts(positions: usize, answers: usize) -> Result<()> {
        if positions != answers {
            return Err(error!(
                InvalidInput,
                "guess needs one answer for each position, but the counts differ: \
                 {positions} for positions and {answers} for answers"
            ));
        }
        Ok(())
    }

    pub(super) fn are_grundy_values(&self) -> bool {
        self.kind != Kind::Winners
    }

    /// Whether the answers are integers that may as well stand for winners.
    pub(super) fn may_be_winners(&self) -> bool {
        self.kind == Kind::Integers && self.answers.iter().all(|&answer| answer <= 1)
    }

    pub(super) fn are_unordered(&self) -> bool {
        self.unordered
    }

    pub(super) fn positions(&self) -> impl Iterator<Item = &[u64]> + Clone {
        (0..self.len()).map(|index| self.get(index).0)
    }

    pub(super) fn get(&self, index: usize) -> (&[u64], u64) {
        let start = index.checked_sub(1).map_or(0, |before| self.ends[before]);
        let position = &self.heaps[start as usize..self.ends[index] as usize];
        (position, self.answers[index])
    }
}
