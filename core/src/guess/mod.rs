//! Finds a short formula for a table of examples, or for a game that it can ask about positions.

mod conjecture;
mod domain;
mod examples;
mod formula;
mod game;
mod period;
mod search;

use std::borrow::Borrow;

pub use conjecture::Conjecture;
pub use examples::Examples;
pub(crate) use game::{Solve, Source, conjecture, proved_formula};
pub(crate) use period::unproved_period;

use crate::budget::meter::{Meter, Monitor};
use crate::error::{Result, error};

/// An answer for [`guess`]: a `bool` for whether the player to move wins, or a `u64` for a Grundy
/// value.
pub trait Answer: sealed::Answer {}

mod sealed {
    pub trait Answer {
        const IS_INTEGER: bool;
        fn number(&self) -> u64;
    }

    impl Answer for bool {
        const IS_INTEGER: bool = false;
        fn number(&self) -> u64 {
            u64::from(*self)
        }
    }

    impl Answer for u64 {
        const IS_INTEGER: bool = true;
        fn number(&self) -> u64 {
            *self
        }
    }

    impl<A: Answer> Answer for &A {
        const IS_INTEGER: bool = A::IS_INTEGER;
        fn number(&self) -> u64 {
            A::number(self)
        }
    }
}

impl Answer for bool {}
impl Answer for u64 {}
impl<A: Answer> Answer for &A {}

/// Looks for a short formula that gives each position its answer.
///
/// It gives none unless the examples are good evidence for one, and may take some seconds to give
/// up. The same examples always give the same result. No examples, two answers for one position and
/// unequal counts are [`InvalidInput`](crate::ErrorKind::InvalidInput).
///
/// The conjecture assumes no order, XOR or length of list that the examples do not show: see
/// [`guess_unordered`] and [`guess_grundy`].
///
/// ```
/// let positions: Vec<_> = (0..400).map(|n| [n]).collect();
/// let wins = positions.iter().map(|&[n]| stonegames::prime_first_wins(n));
/// let found = stonegames::guess(&positions, wins)?.unwrap();
/// assert!(found.text().contains("n mod 4 is not 0"));
/// assert!(!found.first_wins(&[1_000_000_000])?);
/// # Ok::<(), stonegames::Error>(())
/// ```
pub fn guess<A: Answer>(
    positions: impl IntoIterator<Item: AsRef<[u64]>>,
    answers: impl IntoIterator<Item = A>,
) -> Result<Option<Conjecture>> {
    guess_from(examples_of::<A>(), positions, answers)
}

/// As [`guess`], where the order of a position's numbers does not matter. Examples in one order
/// then stand for all orders.
pub fn guess_unordered<A: Answer>(
    positions: impl IntoIterator<Item: AsRef<[u64]>>,
    answers: impl IntoIterator<Item = A>,
) -> Result<Option<Conjecture>> {
    guess_from(examples_of::<A>().unordered(true), positions, answers)
}

/// As [`guess`], where the answers are Grundy values even if all are 0 or 1. A formula for one heap
/// then answers a list by XOR.
pub fn guess_grundy(
    positions: impl IntoIterator<Item: AsRef<[u64]>>,
    values: impl IntoIterator<Item: Borrow<u64>>,
) -> Result<Option<Conjecture>> {
    let values = values.into_iter().map(|value| *value.borrow());
    guess_from(Examples::of_grundy_values(), positions, values)
}

fn examples_of<A: Answer>() -> Examples {
    match A::IS_INTEGER {
        true => Examples::of_integers(),
        false => Examples::of_winners(),
    }
}

fn guess_from(
    mut examples: Examples,
    positions: impl IntoIterator<Item: AsRef<[u64]>>,
    answers: impl IntoIterator<Item: Answer>,
) -> Result<Option<Conjecture>> {
    let (mut positions, mut answers) = (positions.into_iter(), answers.into_iter());
    loop {
        // An iterator may be endless, so what is left of one is not counted.
        let (longer, shorter) = match (positions.next(), answers.next()) {
            (Some(position), Some(answer)) => {
                examples.push(position.as_ref(), sealed::Answer::number(&answer))?;
                continue;
            }
            (None, None) => return examples.guess(None),
            (Some(_), None) => ("positions", "answers"),
            (None, Some(_)) => ("answers", "positions"),
        };
        return Err(error!(
            InvalidInput,
            "guess needs one answer for each position, but there are more {longer} than the {} {shorter}",
            examples.len()
        ));
    }
}

impl Examples {
    /// Looks for a formula as [`guess`] does. The monitor is told of progress, and may cancel.
    pub fn guess(&self, monitor: Option<&Monitor>) -> Result<Option<Conjecture>> {
        self.guess_on(&Meter::new(1, None, monitor), search::ALL_STAGES)
    }

    /// The same without the last stage of the search, which takes most of its time.
    pub(crate) fn guess_briefly(&self, meter: &Meter) -> Result<Option<Conjecture>> {
        self.guess_on(meter, search::ALL_STAGES - 1)
    }

    fn guess_on(&self, meter: &Meter, stages: usize) -> Result<Option<Conjecture>> {
        let formula = search::find(
            self,
            meter,
            search::Depth {
                stages,
                shortens: true,
            },
        )?;
        formula
            .map(|formula| Conjecture::of_examples(formula, self))
            .transpose()
    }
}
