//! The budget of one call, its progress and its cancellation.
//!
//! Work is counted in units, never timed, so that a result does not depend on the machine.
//! Each loop weights its steps to make a unit about a nanosecond of a current core.

use std::cell::Cell;

use super::memory::{self, out_of_memory};
use crate::error::{Error, Result, error};

/// The work of one call at `effort=1`.
const WORK_BUDGET: u64 = 6_000_000_000;
/// The size of one table, search or list at `effort=1`. What is left of 1 GiB covers the old
/// copy that exists while one grows.
const BYTE_BUDGET: u64 = 640 << 20;
/// Needs from which no effort is advised: about a week of work, and 1 TiB.
const IMPRACTICAL_WORK: u64 = 100_000 * WORK_BUDGET;
const IMPRACTICAL_BYTES: u64 = 1 << 40;
/// Work that a result can do without gets one part in so many of the budget.
const SMALL_SHARES: u64 = 50;
/// A game's misere quotient reaches as far as one part in so many of the budget takes it.
const QUOTIENT_SHARES: u64 = 5;
/// The work between two calls of the monitor.
pub(crate) const REPORT_INTERVAL: u64 = 5_000_000;

/// How far a long call has got. Only the ratio of the two numbers has a meaning.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Progress {
    done: u64,
    total: u64,
}

impl Progress {
    pub(crate) fn new(done: u64, total: u64) -> Self {
        let total = total.max(done);
        Self { done, total }
    }

    /// The work done so far.
    pub fn done(&self) -> u64 {
        self.done
    }

    /// The work expected in all, or the budget where that is not known. Never below `done`.
    /// It may change during a call.
    pub fn total(&self) -> u64 {
        self.total
    }
}

/// Watches a call, on the thread that made it. Its error ends the call, and comes back unchanged.
pub type Monitor = dyn Fn(&Progress) -> Result<()> + Send + Sync;

/// Counts the work of one call.
pub(crate) struct Meter<'a> {
    effort: u64,
    threads: Option<usize>,
    monitor: Option<&'a Monitor>,
    done: Cell<u64>,
    budget: Cell<u64>,
    /// The value of `done` at which a part of the call ends, though the budget goes on.
    limit: Cell<u64>,
    expected: Cell<u64>,
    /// The value of `done` past which the budget or the monitor needs a look.
    checkpoint: Cell<u64>,
    charges_input: Cell<bool>,
    is_hopeless: Cell<bool>,
}

impl<'a> Meter<'a> {
    #[inline]
    pub(crate) fn new(effort: u64, threads: Option<usize>, monitor: Option<&'a Monitor>) -> Self {
        Self {
            effort,
            threads,
            monitor,
            done: Cell::new(0),
            budget: Cell::new(WORK_BUDGET.saturating_mul(effort)),
            limit: Cell::new(u64::MAX),
            expected: Cell::new(0),
            checkpoint: Cell::new(REPORT_INTERVAL),
            charges_input: Cell::new(false),
            is_hopeless: Cell::new(false),
        }
    }

    /// A new meter with the whole budget, for a second attempt after a first has used it up.
    pub(crate) fn renewed(&self) -> Self {
        Self::new(self.effort, self.threads, self.monitor)
    }

    /// A new meter with a small share of the budget, for work that a result can do without.
    pub(crate) fn small_share(&self) -> Self {
        let meter = self.renewed();
        meter.budget.set(meter.budget.get() / SMALL_SHARES);
        meter
    }

    /// The most work for a game's misere quotient. It is [on top](Self::on_top) of the budget, so
    /// that it takes nothing from the search.
    pub(crate) fn quotient_share(&self) -> u64 {
        WORK_BUDGET.saturating_mul(self.effort) / QUOTIENT_SHARES
    }

    /// Runs `work`, which fails past so many units, past an enclosing limit or past the budget.
    pub(crate) fn within<T>(&self, units: u64, work: impl FnOnce() -> T) -> T {
        let limit = self.done.get().saturating_add(units).min(self.limit.get());
        let before = self.limit.replace(limit);
        self.checkpoint.set(self.checkpoint.get().min(limit));
        let result = work();
        self.limit.set(before);
        // A large charge that the limit refused was for work that was never done.
        self.done.set(self.done.get().min(limit.saturating_add(1)));
        result
    }

    /// Runs `work`, which fails past so many units, and uses none of the budget.
    pub(crate) fn on_top<T>(&self, units: u64, work: impl FnOnce() -> T) -> T {
        let (start, budget) = (self.done.get(), self.budget.get());
        self.budget.set(budget.max(start).saturating_add(units));
        let limit = self.limit.replace(u64::MAX);
        let result = self.within(units, work);
        self.limit
            .set(limit.saturating_add(self.done.get() - start));
        self.budget
            .set(budget.saturating_add(self.done.get() - start));
        self.checkpoint.set(
            self.checkpoint
                .get()
                .min(self.budget.get())
                .min(self.limit.get()),
        );
        result
    }

    /// The work that the budget, and any enclosing limit, still allows.
    pub(crate) fn left(&self) -> u64 {
        self.budget
            .get()
            .min(self.limit.get())
            .saturating_sub(self.done.get())
    }

    /// A meter with only this much work left.
    #[cfg(test)]
    pub(crate) fn with_only(units: u64) -> Self {
        let meter = Self::new(1, None, None);
        meter.charge(WORK_BUDGET - units).unwrap();
        meter
    }

    /// The work counted so far.
    pub(crate) fn done(&self) -> u64 {
        self.done.get()
    }

    /// The most threads that the user allows, if they said.
    pub(crate) fn threads(&self) -> Option<usize> {
        self.threads
    }

    /// Counts work against the budget.
    #[inline]
    pub(crate) fn charge(&self, units: u64) -> Result<()> {
        self.done.set(self.done.get().saturating_add(units));
        if self.done.get() > self.checkpoint.get() {
            return self.check();
        }
        Ok(())
    }

    /// Counts work that is in proportion to the caller's own input. It is reported and can be
    /// cancelled, but uses no budget, except within [`charging_input_too`](Self::charging_input_too).
    #[inline]
    pub(crate) fn charge_input(&self, units: u64) -> Result<()> {
        if !self.charges_input.get() {
            self.budget.set(self.budget.get().saturating_add(units));
        }
        self.charge(units)
    }

    /// Runs work on positions that are not the caller's own, so that all of it uses the budget.
    pub(crate) fn charging_input_too<T>(&self, work: impl FnOnce() -> T) -> T {
        let before = self.charges_input.replace(true);
        let result = work();
        self.charges_input.set(before);
        result
    }

    /// Tells the monitor that about this much work is to come.
    pub(crate) fn expect(&self, units: u64) {
        self.expected.set(self.done.get().saturating_add(units));
    }

    /// Fails at once unless this much work, known to be needed, is left in the budget.
    pub(crate) fn require(&self, units: u64) -> Result<()> {
        self.expect(units);
        if self.expected.get() > self.budget.get() {
            let is_impractical = units >= IMPRACTICAL_WORK;
            return Err(self.exceeded("work", units / WORK_BUDGET, is_impractical));
        }
        Ok(())
    }

    /// Whether a structure of this size is within the budget.
    #[inline]
    pub(crate) fn has_room(&self, bytes: u64) -> bool {
        bytes <= BYTE_BUDGET.saturating_mul(self.effort)
    }

    /// Fails unless [`has_room`](Self::has_room) holds.
    #[inline]
    pub(crate) fn fits(&self, bytes: u64) -> Result<()> {
        if self.has_room(bytes) {
            return Ok(());
        }
        let is_impractical = Self::is_impractical_size(bytes.into());
        Err(self.exceeded("memory", bytes / BYTE_BUDGET, is_impractical))
    }

    pub(crate) fn is_impractical_size(bytes: u128) -> bool {
        bytes >= IMPRACTICAL_BYTES.into()
    }

    /// Says whether the work in hand is known to be beyond any practical effort, so that running
    /// out of budget does not advise more.
    pub(crate) fn set_hopeless(&self, is_hopeless: bool) {
        self.is_hopeless.set(is_hopeless);
    }

    /// Makes room for `more` items, within the budget and without aborting.
    pub(crate) fn reserve<T>(&self, items: &mut Vec<T>, more: u64) -> Result<()> {
        let count = more.saturating_add(items.len() as u64);
        self.fits(count.saturating_mul(size_of::<T>() as u64))?;
        let more = usize::try_from(more).map_err(|_| out_of_memory())?;
        memory::reserve(items, more)
    }

    #[cold]
    fn check(&self) -> Result<()> {
        let (done, budget) = (self.done.get(), self.budget.get());
        let end = budget.min(self.limit.get());
        if done > end {
            return Err(self.exceeded("work", 0, false));
        }
        let next = done.saturating_add(REPORT_INTERVAL);
        self.checkpoint.set(next.min(end));
        let expected = self.expected.get();
        let total = if done <= expected { expected } else { budget };
        self.monitor
            .map_or(Ok(()), |watch| watch(&Progress { done, total }))
    }

    /// The work is known to need more than `too_little` effort.
    #[cold]
    fn exceeded(&self, resource: &str, too_little: u64, is_impractical: bool) -> Error {
        let effort = self.effort;
        if is_impractical || self.is_hopeless.get() {
            return error!(
                LimitExceeded,
                "this needs far more {resource} than effort={effort} allows, or than any machine could give"
            );
        }
        let next_power_of_10 = 10_u64.saturating_pow(too_little.max(1).ilog10() + 1);
        let more = effort.saturating_mul(10).max(next_power_of_10);
        error!(
            LimitExceeded,
            "this needs more {resource} than effort={effort} allows; \
             add an option such as effort={more} to allow more"
        )
    }
}
