//! A snapshot of a table.

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::cells::{Cell, Cells, typed};
use super::losers::Losers;
use super::runs::Runs;
use crate::budget::batch;
use crate::budget::meter::Meter;
use crate::error::Result;
use crate::model::period::Period;

/// How far a table must grow.
#[derive(Clone, Copy)]
pub(crate) enum Goal {
    Heap(u64),
    Period,
}

/// The values from heap 0 on. A table never changes its form.
#[derive(Clone, Default)]
pub(crate) enum Store {
    #[default]
    Empty,
    Cells(Arc<Cells>),
    Losers(Arc<Losers>),
    Runs(Arc<Runs>),
}

/// A repetition, proved up to a last heap. That is `u64::MAX` for a period of the game, and
/// otherwise the heap before the next amount of a subtraction set comes into play.
#[derive(Clone, Copy)]
pub(crate) struct Repeat {
    pub(crate) period: Period,
    pub(crate) last_heap: u64,
}

/// What a table knew at one moment. Cheap to clone.
#[derive(Clone, Default)]
pub(crate) struct Values {
    pub(crate) store: Store,
    pub(crate) repeat: Option<Repeat>,
}

impl Values {
    /// The value of a heap that this snapshot reaches.
    #[inline(always)]
    pub(crate) fn get(&self, heap: u64) -> u64 {
        let heap = match self.repeat {
            Some(Repeat { period, last_heap }) if heap <= last_heap => period.fold(heap),
            _ => heap,
        };
        match &self.store {
            Store::Cells(cells) => cells.get(heap as usize).into(),
            Store::Losers(losers) => (!losers.contains(heap)).into(),
            Store::Runs(runs) => runs.get(heap).into(),
            Store::Empty => unreachable!("a snapshot reaches at least heap 0"),
        }
    }

    /// [`get`](Self::get) of each heap, where none is above `largest`.
    pub(crate) fn get_each(&self, heaps: &[u64], largest: u64, meter: &Meter) -> Result<Vec<u64>> {
        match &self.store {
            Store::Cells(cells) if largest < cells.len() as u64 => typed!(&cells.typed, cells => {
                let cells = &cells[..];
                batch::quick(heaps, meter, move |heap| cells[heap as usize].index() as u64)
            }),
            _ => batch::quick(heaps, meter, |heap| self.get(heap)),
        }
    }

    /// Heaps around `heap` that all have its value, for a reader to skip. Only a table of runs
    /// knows of any but `heap` itself, and a run may go on in the next stretch.
    #[inline]
    pub(crate) fn stretch(&self, heap: u64) -> RangeInclusive<u64> {
        let Store::Runs(runs) = &self.store else {
            return heap..=heap;
        };
        let (low, last) = match self.repeat {
            Some(Repeat { period, last_heap }) if heap <= last_heap && period.fold(heap) < heap => {
                let run = runs.around(period.fold(heap));
                let cycle = u128::from(period.preperiod());
                let cycle = cycle..cycle + u128::from(period.period());
                let shift = u128::from(heap - period.fold(heap));
                let last = run.end.min(cycle.end) - 1 + shift;
                (
                    run.start.max(cycle.start) + shift,
                    last.min(last_heap.into()),
                )
            }
            _ => {
                let run = runs.around(heap);
                (run.start, (run.end - 1).min(u64::MAX.into()))
            }
        };
        low as u64..=last as u64
    }

    /// The period, if it is already proved.
    pub(crate) fn period(&self) -> Option<Period> {
        let repeat = self.repeat?;
        (repeat.last_heap == u64::MAX).then_some(repeat.period)
    }

    /// The largest heap that this snapshot answers.
    pub(crate) fn last_heap(&self) -> Option<u64> {
        let stored = self.stored().checked_sub(1);
        let stored = stored.map(|last| u64::try_from(last).unwrap_or(u64::MAX));
        stored.max(self.repeat.map(|repeat| repeat.last_heap))
    }

    pub(crate) fn meets(&self, goal: Goal) -> bool {
        match goal {
            Goal::Heap(heap) => self.last_heap() >= Some(heap),
            Goal::Period => self.period().is_some(),
        }
    }

    /// Keeps the longer column and the further proof of two snapshots of one table.
    pub(crate) fn merge(&mut self, other: &Self) {
        if other.stored() > self.stored() {
            self.store = other.store.clone();
        }
        let proved = |values: &Self| values.repeat.map(|repeat| repeat.last_heap);
        if proved(other) > proved(self) {
            self.repeat = other.repeat;
        }
    }

    pub(crate) fn bytes(&self) -> u64 {
        match &self.store {
            Store::Empty => 0,
            Store::Cells(cells) => cells.bytes_for(cells.len() as u64),
            Store::Losers(losers) => losers.bytes_for(losers.len()),
            Store::Runs(runs) => runs.bytes(),
        }
    }

    fn stored(&self) -> u128 {
        match &self.store {
            Store::Empty => 0,
            Store::Cells(cells) => cells.len() as u128,
            Store::Losers(losers) => losers.len().into(),
            Store::Runs(runs) => runs.end,
        }
    }
}
