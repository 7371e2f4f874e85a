//! Grows a table in stages, and looks for a period between them.

use std::sync::Arc;

use super::store::{Cells, Goal, Losers, Repeat, Store, Values};
use super::work::Work;
use crate::error::Result;

/// The heaps of the shortest stage.
const LEAST_STEP: u64 = 64;
/// A stage adds at least one heap for so many in the table, which keeps copies and searches
/// linear in all, even when heaps are asked for one by one.
const LEAST_GROWTH: u64 = 8;
/// The work of a stage for each heap in the table: several times that of the search after it.
const STAGE_WORK: u64 = 16;
/// In a shorter stage, setting up hides the cost of a heap.
const LEAST_MEASURED_STEP: u64 = 4096;

/// One entry for each heap from 0 on.
pub(super) trait Column: Default {
    fn len(&self) -> u64;
    /// The size of a column like this one with `len` heaps.
    fn bytes_for(&self, len: u64) -> u64;
    fn make_room(&mut self, len: u64, work: &Work) -> Result<()>;
    /// A private copy of the column in `store`, if there is one.
    fn copy_from(store: &Store, work: &mut Work) -> Result<Self>;
    fn into_store(self) -> Store;
}

/// Both columns have these methods under the same names.
macro_rules! impl_column {
    ($($column:ident),+) => {$(
        impl Column for $column {
            fn len(&self) -> u64 {
                self.len() as u64
            }

            fn bytes_for(&self, len: u64) -> u64 {
                self.bytes_for(len)
            }

            fn make_room(&mut self, len: u64, work: &Work) -> Result<()> {
                self.make_room(len, work)
            }

            fn copy_from(store: &Store, work: &mut Work) -> Result<Self> {
                match store {
                    Store::$column(old) => old.copy(work),
                    _ => Ok(Self::default()),
                }
            }

            fn into_store(self) -> Store {
                Store::$column(Arc::new(self))
            }
        }
    )+};
}
impl_column!(Cells, Losers);

/// How one game fills a column.
pub(super) trait Method<C> {
    /// Appends entries until there are at least `len`. All are valid after an error.
    fn extend(&self, column: &mut C, len: u64, work: &mut Work) -> Result<()>;
    /// No repetition that reaches `heap` can be proved until the column holds this heap.
    fn earliest_proof(&self, heap: u64) -> u64;
    /// A repetition that the column proves, and that reaches `heap`.
    fn prove(&self, column: &C, heap: u64, work: &mut Work) -> Result<Option<Repeat>>;
}

/// Grows `values` until they meet the goal. They keep what was computed before an error.
pub(super) fn grow<C: Column>(
    method: &impl Method<C>,
    values: &mut Values,
    goal: Goal,
    work: &mut Work,
) -> Result<()> {
    let heap = match goal {
        Goal::Heap(heap) => heap,
        Goal::Period => u64::MAX,
    };
    let unavoidable = heap.min(method.earliest_proof(heap)).saturating_add(1);
    let subject = match goal {
        Goal::Heap(_) => "the answer",
        Goal::Period => "the proof of a period",
    };
    (work.fits(C::default().bytes_for(unavoidable))).map_err(|error| {
        error.reached(format_args!(
            "{subject} would need a table up to heap {}",
            unavoidable - 1
        ))
    })?;
    let mut column = C::copy_from(&values.store, work)?;
    let result = run_stages(method, &mut column, heap, unavoidable, work);
    values.store = column.into_store();
    values.repeat = result?.or(values.repeat);
    Ok(())
}

/// The table needs `unavoidable` heaps at least, whether or not it turns out to repeat.
fn run_stages<C: Column>(
    method: &impl Method<C>,
    column: &mut C,
    heap: u64,
    unavoidable: u64,
    work: &mut Work,
) -> Result<Option<Repeat>> {
    let wanted = heap.saturating_add(1);
    let ahead = column.len() + column.len() / LEAST_GROWTH;
    let mut cost_per_heap = 0;
    while column.len() < wanted {
        let len = column.len();
        if let Some(repeat) = method.prove(column, heap, work)? {
            return Ok(Some(repeat));
        }
        work.fits(column.bytes_for(unavoidable))?;
        let searching = len >= unavoidable;
        let step = next_step(column, if searching { cost_per_heap } else { 0 }, work);
        let step = step.min((wanted - len).max(LEAST_STEP));
        let before = work.charged();
        column.make_room(len + step, work)?;
        method.extend(column, len + step, work)?;
        if step >= LEAST_MEASURED_STEP {
            cost_per_heap = (work.charged() - before) / step;
            let cost_to = |end: u64| {
                end.saturating_sub(column.len())
                    .saturating_mul(cost_per_heap)
            };
            // Later heaps cost no less, so half the present rate is a safe forecast.
            work.meter.require(cost_to(unavoidable) / 2)?;
            // Progress is reported against `wanted` if that is well within the budget.
            let generous = cost_to(wanted).saturating_mul(2);
            if work.meter.require(generous).is_err() {
                work.meter.expect(0);
            }
        }
    }
    if column.len() < ahead {
        work.if_affordable(|work| {
            column.make_room(ahead, work)?;
            method.extend(column, ahead, work)
        })?;
    }
    Ok(None)
}

/// The heaps of the next stage. The more a heap costs, the sooner a search for a period is worth
/// its work. Stages also shrink to use the last of the memory.
fn next_step(column: &impl Column, cost_per_heap: u64, work: &Work) -> u64 {
    let len = column.len();
    let growth = (cost_per_heap / STAGE_WORK).clamp(1, LEAST_GROWTH);
    let mut step = len / growth;
    while step > len / LEAST_GROWTH && work.fits(column.bytes_for(len + step)).is_err() {
        step /= 2;
    }
    step.max(LEAST_STEP)
}
