//! Tables of single-heap values, and their proved periods. `docs/internals/tables.md` has the proofs.
//!
//! A [`Table`] holds an immutable snapshot. A query beyond it grows a private copy, with no lock
//! held, and publishes what it computed even if it fails. No kernel keeps state between calls:
//! each can resume from the values alone.
//!
//! [`subtraction`] and [`octal`] hold the kernels. They fill the columns of [`store`] in the stages
//! of [`growth`]. [`misere`] finds quotients, and keeps its proof so far to go on from.
//! Heaps and work are counted in u64, and only an index into memory is a `usize`.

mod growth;
mod misere;
mod octal;
mod repeat;
mod shifts;
mod store;
mod subtraction;
#[cfg(test)]
mod tests;
mod vector;
mod work;

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
pub(crate) use vector::widest;

use crate::budget::meter::Meter;
use crate::error::Result;
use crate::model::period::Period;
use crate::model::quotient::Quotient;
use misere::Quotients;
use octal::Code;
use store::Goal;
pub(crate) use store::Values;
pub(crate) use subtraction::Amounts;
use subtraction::Entry;
use work::Work;

enum Game {
    Subtraction(Arc<dyn Amounts>, Entry),
    Octal(Code, Box<Quotients>),
}

/// The values of one game, computed on demand and kept.
pub(crate) struct Table {
    game: Game,
    known: Mutex<Values>,
}

impl Table {
    /// The Grundy values of a subtraction game.
    pub(crate) fn subtraction_values(amounts: Arc<dyn Amounts>) -> Self {
        Self::new(Game::Subtraction(amounts, Entry::Value))
    }

    /// The outcomes of a subtraction game under normal play: 0 loses and 1 wins.
    pub(crate) fn subtraction_outcomes(amounts: Arc<dyn Amounts>) -> Self {
        Self::new(Game::Subtraction(amounts, Entry::Outcome))
    }

    /// The Grundy values of an octal game. The first digit, 0 or 4, is the one before the point.
    pub(crate) fn octal(digits: &[u8]) -> Result<Self> {
        Ok(Self::new(Game::Octal(Code::new(digits)?, Box::default())))
    }

    /// The Grundy values of Grundy's game.
    pub(crate) fn grundys_game() -> Self {
        Self::new(Game::Octal(Code::grundys_game(), Box::default()))
    }

    fn new(game: Game) -> Self {
        let known = Mutex::default();
        Self { game, known }
    }

    /// A snapshot that answers every heap up to `heap`.
    pub(crate) fn reach(&self, heap: u64, meter: &Meter) -> Result<Values> {
        self.grow_to(Goal::Heap(heap), meter)
    }

    /// A snapshot that answers every heap, and its period. For finite sets and octal codes.
    pub(crate) fn periodic(&self, meter: &Meter) -> Result<(Values, Period)> {
        let values = self.grow_to(Goal::Period, meter)?;
        let period = values.period().expect("the goal was a period");
        Ok((values, period))
    }

    /// For a game that splits, the misere quotient as far as `heap`, or as far as `work` reaches.
    pub(crate) fn quotient(
        &self,
        heap: u64,
        work: u64,
        meter: &Meter,
    ) -> Result<Option<Arc<Quotient>>> {
        match &self.game {
            Game::Subtraction(..) => Ok(None),
            Game::Octal(code, quotients) => quotients.reach(code, heap, work, meter).map(Some),
        }
    }

    /// The memory of what is known.
    pub(crate) fn bytes(&self) -> u64 {
        let values = self.lock().bytes();
        match &self.game {
            Game::Subtraction(..) => values,
            Game::Octal(_, quotients) => values + quotients.bytes(),
        }
    }

    fn grow_to(&self, goal: Goal, meter: &Meter) -> Result<Values> {
        let mut values = self.lock().clone();
        if values.meets(goal) {
            return Ok(values);
        }
        let work = &mut Work::new(meter);
        let result = match &self.game {
            Game::Subtraction(set, entry) => {
                subtraction::grow(set.as_ref(), *entry, &mut values, goal, work)
            }
            Game::Octal(code, _) => growth::grow(code, &mut values, goal, work),
        };
        self.lock().merge(&values);
        match (result, values.last_heap()) {
            (Ok(()), _) => Ok(values),
            (Err(error), None | Some(0)) => Err(error),
            (Err(error), Some(last)) => {
                Err(error.reached(format_args!("the table reached heap {last}")))
            }
        }
    }

    fn lock(&self) -> MutexGuard<'_, Values> {
        self.known.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
