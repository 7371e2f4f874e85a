//! Runs a user's function, and notices when it loses options between two calls.
//!
//! A cached generator goes on from where its last listing stopped, so it would hide options from
//! the search. Only a listing that runs to its end is taken to hold them all. It must have opened
//! with all of the one before, or have as many options as one that ran to its end. If not, the rule
//! is run once more: a rule that only shuffles gives as many options again, and one that is being
//! used up does not.

use std::sync::{Mutex, MutexGuard, PoisonError};

use super::record::Record;
use super::rules::Lister;
use super::running::{self, Activity};
use super::sink::{Listing, OptionSink};
use crate::budget::cost::games::RuleWeights;
use crate::error::{Result, error};
use crate::model::call::Call;
use crate::model::listing::{Flow, completed, stop_if};
use crate::model::page::{Pages, one_by_one};
use crate::search::state_map::StateMap;
use crate::words;

/// The records of listings stop growing at one part in so many of the memory budget.
const RECORD_SHARES: u64 = 4;

type Function = dyn Fn(&[u64], &mut OptionSink<'_>) -> Result<()> + Send + Sync;

pub(crate) struct Callback {
    function: Box<Function>,
    /// It is a function of one heap, and not of a position.
    is_of_heap: bool,
    weights: RuleWeights,
    /// The [`Record`] of the longest listing of each state.
    records: Mutex<StateMap>,
}

impl Callback {
    pub(crate) fn new(function: Box<Function>, is_of_heap: bool, weights: RuleWeights) -> Self {
        let records = Mutex::default();
        Self {
            function,
            is_of_heap,
            weights,
            records,
        }
    }

    /// Refuses a call of the game that comes from inside its rule.
    pub(crate) fn refuse_reentry(&self) -> Result<()> {
        if running::is_running(self.address()) {
            return Err(error!(
                InvalidGame,
                "a rule cannot call its own game; it should only list the options"
            ));
        }
        Ok(())
    }

    /// Runs the game's monitor, which may call the game even while the rule waits for it.
    pub(crate) fn while_paused<T>(&self, monitor: impl FnOnce() -> T) -> T {
        running::within(self.address(), Activity::Paused, monitor)
    }

    #[inline]
    fn run(&self, state: &[u64], call: &Call, pages: Pages, earlier: Record) -> Result<Listing> {
        call.meter.charge(self.weights.call)?;
        let pages = Pages {
            page: pages.page,
            read: pages.read,
            winners: pages.winners,
        };
        let mut sink = OptionSink::new(pages, &call.meter, self.is_of_heap, &self.weights, earlier);
        let result = running::within(self.address(), Activity::Running, || {
            (self.function)(state, &mut sink)
        });
        Ok(sink.finish(result))
    }

    fn store(&self, state: &[u64], old: Record, record: Record, call: &Call) -> Result<()> {
        if record == old || record.count == 0 {
            return Ok(());
        }
        let mut records = self.records();
        if !call.meter.has_room(records.bytes() * RECORD_SHARES) {
            return Ok(());
        }
        // Records that fill the system's memory would fail every later call.
        let stored = records.insert(state, record.to_word());
        stored.inspect_err(|_| *records = StateMap::default())
    }

    #[cold]
    fn confirm_count(&self, state: &[u64], count: u32, earlier: u32, call: &Call) -> Result<()> {
        let (first, second) = if count < earlier {
            (earlier, count)
        } else {
            let again = one_by_one(
                |_| Ok(()),
                |pages| self.run(state, call, pages, Record::default()),
            )?;
            completed(again.flow)?;
            (count, again.record.count)
        };
        if first == second {
            return Ok(());
        }
        Err(error!(
            InvalidGame,
            "the rule's options for {} changed between two calls, from {first} to {second} in number; \
             a rule must give the same options each time, and a cached generator or iterator is \
             used up by its first reader, so drop the cache or return a list",
            words::position(state)
        ))
    }

    fn records(&self) -> MutexGuard<'_, StateMap> {
        self.records.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn address(&self) -> usize {
        std::ptr::from_ref(self).addr()
    }
}

impl Lister for Callback {
    /// Puts what the rule yields in `pages`. The rule's own error outranks any other.
    fn list(&self, state: &[u64], call: &Call, pages: Pages) -> Flow {
        let earlier = Record::from_word(self.records().get(state).unwrap_or(0));
        let Listing {
            flow,
            record,
            agrees,
        } = self.run(state, call, pages, earlier)?;
        // A listing that stopped or failed may have used up options too.
        let longest = match agrees {
            true => record,
            false if earlier.is_whole() => earlier,
            false => earlier.unmatchable(record.count),
        };
        let stored = self.store(state, earlier, longest, call);
        let is_complete = completed(flow)?;
        stored?;
        if is_complete && !agrees {
            self.confirm_count(state, record.count, earlier.count, call)?;
            self.store(state, longest, record, call)?;
        }
        stop_if(!is_complete)
    }

    fn stored_bytes(&self) -> u64 {
        self.records().bytes()
    }
}
