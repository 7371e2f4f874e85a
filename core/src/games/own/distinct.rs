//! The options of one state without their repeats, for listing its moves.

use crate::budget::cost::games as cost;
use crate::budget::memory;
use crate::budget::meter::Meter;
use crate::error::{Error, Result};
use crate::model::page::{list_at, push_list};
use crate::search::state_map::StateMap;
use crate::words;

/// The distinct options that a listing has met, within the budget.
#[derive(Default)]
pub(super) struct DistinctOptions {
    seen: StateMap,
    /// Each option as its length and its heaps, and where each starts.
    words: Vec<u64>,
    starts: Vec<usize>,
}

impl DistinctOptions {
    /// Adds an option unless it is a repeat.
    pub(super) fn add(&mut self, option: &[u64], meter: &Meter) -> Result<()> {
        meter.charge(cost::SEEN_OPTION)?;
        if self.seen.get(option).is_some() {
            return Ok(());
        }
        meter.charge(cost::DISTINCT_OPTION)?;
        meter.fits(self.seen.bytes() + 8 * (self.words.len() + self.starts.len()) as u64)?;
        self.seen.insert(option, 0)?;
        memory::push(&mut self.starts, self.words.len())?;
        push_list(&mut self.words, option)
    }

    pub(super) fn count(&self) -> usize {
        self.starts.len()
    }

    /// Orders the options lexicographically, largest first.
    pub(super) fn sort(&mut self) {
        let option = |&start: &usize| list_at(&self.words, start);
        self.starts
            .sort_unstable_by(|a, b| option(b).cmp(option(a)));
    }

    /// The options from the `first` on.
    pub(super) fn from(&self, first: usize) -> impl Iterator<Item = &[u64]> {
        let starts = self.starts[first..].iter();
        starts.map(|&start| list_at(&self.words, start))
    }

    /// Says how far the listing of `state` got.
    pub(super) fn stopped(&self, state: &[u64], error: Error) -> Error {
        let (state, count) = (words::position(state), self.count());
        error.reached(format_args!(
            "the rule for {state} had yielded {count} different options"
        ))
    }
}
