//! The moves of a game that takes and splits.

use crate::budget::memory::collect;
use crate::budget::meter::Meter;
use crate::error::Result;

/// The amounts that a move may take, ascending, by what it leaves.
pub(crate) struct Code {
    pub(super) leaving_none: Vec<usize>,
    pub(super) leaving_one: Vec<usize>,
    pub(super) leaving_two: Vec<usize>,
    /// The two parts must differ. No periodicity theorem is applied to such a game.
    pub(crate) unequal: bool,
}

impl Code {
    pub(crate) fn new(digits: &[u8]) -> Result<Self> {
        let with = |bit: u8| collect((0..digits.len()).filter(|&take| digits[take] & bit != 0));
        Ok(Self {
            leaving_none: with(1)?,
            leaving_one: with(2)?,
            leaving_two: with(4)?,
            unequal: false,
        })
    }

    pub(crate) fn grundys_game() -> Self {
        Self {
            leaving_none: Vec::new(),
            leaving_one: Vec::new(),
            leaving_two: vec![0],
            unequal: true,
        }
    }

    /// Visits each option of a heap as two parts, the larger first, with 0 for a part that is not
    /// there. Each is charged at `cost`.
    #[inline]
    pub(crate) fn options(
        &self,
        heap: usize,
        cost: u64,
        meter: &Meter,
        mut visit: impl FnMut(usize, usize),
    ) -> Result<()> {
        if self.leaving_none.binary_search(&heap).is_ok() {
            visit(0, 0);
        }
        let below = |takes: &[usize]| takes.partition_point(|&take| take < heap);
        let takes = &self.leaving_one[..below(&self.leaving_one)];
        meter.charge(cost * takes.len() as u64)?;
        takes.iter().for_each(|take| visit(heap - take, 0));
        for take in &self.leaving_two[..below(&self.leaving_two)] {
            let rest = heap - take;
            let splits = (rest - usize::from(self.unequal)) / 2;
            meter.charge(cost * (1 + splits as u64))?;
            (1..splits + 1).for_each(|small| visit(rest - small, small));
        }
        Ok(())
    }

    pub(crate) fn largest_take(&self) -> usize {
        let takes = [&self.leaving_none, &self.leaving_one, &self.leaving_two];
        takes
            .into_iter()
            .filter_map(|takes| takes.last().copied())
            .max()
            .unwrap_or(0)
    }
}
