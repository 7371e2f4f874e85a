//! Misere quotients of games that take and split. `docs/internals/misere.md` has the proofs.
//!
//! The [`builder`] adds one heap at a time. Where no element fits the heap, it makes a larger
//! [`candidate`]. Only the [`verifier`] accepts an element or a candidate.

mod builder;
mod candidate;
mod set;
#[cfg(test)]
mod tests;
mod verifier;

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::octal::Code;
use crate::budget::memory::out_of_memory;
use crate::budget::meter::Meter;
use crate::error::Result;
use crate::model::quotient::Quotient;
use builder::Builder;

/// A query goes further than it needs by one heap in so many. That keeps the copies of the
/// elements linear in all, even when heaps are asked for one by one.
const LEAST_GROWTH: u64 = 64;

/// The quotient of one game, computed on demand and kept.
#[derive(Default)]
pub(super) struct Quotients(Mutex<Known>);

#[derive(Default)]
struct Known {
    quotient: Option<Arc<Quotient>>,
    /// A thread takes it away while it works. Another that comes meanwhile starts its own.
    builder: Option<Builder>,
    /// Work that ended because the system refused memory. It may be tried again, but not for ever.
    wasted: u64,
}

impl Quotients {
    /// The largest quotient that `work` finds, counted from heap 0, or one that covers `heap`.
    /// The work is on top of the meter's budget.
    pub(super) fn reach(
        &self,
        code: &Code,
        heap: u64,
        work: u64,
        meter: &Meter,
    ) -> Result<Arc<Quotient>> {
        let mut known = self.lock();
        let mut too_little_work = 0;
        if let Some(quotient) = &known.quotient {
            too_little_work = quotient.too_little_work;
            if quotient.covers(heap) || work <= too_little_work {
                return Ok(Arc::clone(quotient));
            }
        }
        let (builder, wasted) = (known.builder.take(), known.wasted);
        drop(known);

        let mut builder = builder.map_or_else(|| Builder::new(code), Ok)?;
        let (start, goal) = (meter.done(), heap.saturating_add(heap / LEAST_GROWTH));
        let left = work.saturating_sub(builder.work()).saturating_sub(wasted);
        let result = meter.on_top(left, || builder.reach(code, goal, meter));
        let mut cancellation = Ok(());
        match result {
            Ok(()) => {}
            Err(error) if error == out_of_memory() => self.lock().wasted += meter.done() - start,
            Err(error) => match error.unless_out_of_reach() {
                Ok(()) => too_little_work = work,
                Err(error) => cancellation = Err(error),
            },
        }
        let quotient = Arc::new(builder.quotient(too_little_work)?);
        let quotient = self.publish(quotient, builder);
        cancellation.map(|()| quotient)
    }

    /// Keeps a result unless another thread has got further, and gives the better of the two.
    fn publish(&self, new: Arc<Quotient>, builder: Builder) -> Arc<Quotient> {
        let rank = |quotient: &Quotient| {
            let heaps = quotient.elements.len();
            (heaps, quotient.period.is_some(), quotient.too_little_work)
        };
        let mut known = self.lock();
        if let Some(old) = known.quotient.as_ref().filter(|old| rank(old) > rank(&new)) {
            return Arc::clone(old);
        }
        known.builder = new.period.is_none().then_some(builder);
        Arc::clone(known.quotient.insert(new))
    }

    pub(super) fn bytes(&self) -> u64 {
        let known = self.lock();
        let quotient = known.quotient.as_deref().map_or(0, |quotient| {
            size_of_val(&quotient.monoid.products[..]) + size_of_val(&quotient.elements[..])
        });
        quotient as u64 + known.builder.as_ref().map_or(0, Builder::bytes)
    }

    fn lock(&self) -> MutexGuard<'_, Known> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
