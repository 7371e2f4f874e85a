//! One state that the search is solving, and how its options' values give its own.

use std::ops::Range;

use super::memo::Question;
use crate::budget::memory;
use crate::error::Result;
use crate::model::call::Play;

pub(super) struct Frame {
    pub(super) question: Question,
    /// Where the state lies in the search's stack of states.
    pub(super) state: Range<usize>,
    /// Where its unsolved options start in that stack, and the next one to solve.
    pub(super) options: usize,
    pub(super) cursor: usize,
    /// Where its options' Grundy values start in the search's stack of values.
    pub(super) values: usize,
    /// The options that the last listing gave.
    pub(super) listed: u64,
    /// The unsolved options at which the next listing stops.
    pub(super) quota: u32,
    /// Whether no further listing is needed.
    pub(super) listed_all: bool,
    /// The value of the best option so far, for a winner or a length. An `Option` would make a deep
    /// stack an eighth larger.
    pub(super) best: u64,
    pub(super) has_best: bool,
}

impl Frame {
    /// Takes in the value of an option, and returns whether the rest cannot matter.
    #[inline]
    pub(super) fn fold(&mut self, value: u64, play: Play, values: &mut Vec<u64>) -> Result<bool> {
        let best = if self.has_best { self.best } else { value };
        self.has_best = true;
        Ok(match self.question {
            Question::Grundy => {
                memory::push(values, value)?;
                false
            }
            Question::FirstWins => {
                self.best = best.min(value);
                value == 0
            }
            Question::GameLength => {
                let rank = |&length: &u64| play.rank_of_length(length);
                self.best = std::cmp::max_by_key(best, value, rank);
                value == play.losing_value()
            }
        })
    }

    /// The state's value, once every option that matters is folded in.
    pub(super) fn value(&self, play: Play, values: &[u64], marks: &mut Vec<bool>) -> Result<u64> {
        Ok(match (self.question, self.has_best.then_some(self.best)) {
            (Question::Grundy, _) => mex(&values[self.values..], marks)?,
            (Question::FirstWins, Some(option_wins)) => 1 - option_wins,
            (Question::FirstWins, None) => u64::from(play == Play::Misere),
            (Question::GameLength, best) => best.map_or(0, |length| length + 1),
        })
    }
}

/// The least number that is not among `values`. `marks` is room to work in.
fn mex(values: &[u64], marks: &mut Vec<bool>) -> Result<u64> {
    let count = values.len() as u64;
    if count < 16 {
        let seen = values
            .iter()
            .fold(0_u32, |seen, &value| seen | 1 << value.min(count));
        return Ok(count.min(seen.trailing_ones().into()));
    }
    marks.clear();
    memory::resize(marks, values.len() + 1, false)?;
    let marks = &mut marks[..=values.len()];
    (values.iter()).for_each(|&value| marks[value.min(count) as usize] = true);
    Ok(marks
        .iter()
        .position(|&is_seen| !is_seen)
        .map_or(count, |mex| mex as u64))
}
