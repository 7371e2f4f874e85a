//! What a user's rule hands its options to.

use std::ops::ControlFlow;

use super::record::Record;
use crate::budget::cost::games::RuleWeights;
use crate::budget::meter::Meter;
use crate::error::Result;
use crate::model::listing::{Flow, Halt};
use crate::model::page::{Page, Pages};

/// Receives the options of a state.
pub struct OptionSink<'a> {
    pages: Pages<'a>,
    tally: Tally<'a>,
    halt: Option<Halt>,
}

/// What is done with each page before it is read.
struct Tally<'a> {
    meter: &'a Meter<'a>,
    /// The options are those of one heap: their parts are sorted, and an empty one is heap 0.
    is_of_heap: bool,
    weights: &'a RuleWeights,
    record: Record,
    /// The record of an earlier listing, until this one has opened with the same options.
    unmatched: Option<Record>,
}

/// How a listing went.
pub(super) struct Listing {
    pub(super) flow: Flow,
    pub(super) record: Record,
    /// It opened with all that the earlier listing gave, or both ended with as many options.
    pub(super) agrees: bool,
}

impl<'a> OptionSink<'a> {
    #[inline]
    pub(super) fn new(
        pages: Pages<'a>,
        meter: &'a Meter,
        is_of_heap: bool,
        weights: &'a RuleWeights,
        earlier: Record,
    ) -> Self {
        let tally = Tally {
            meter,
            is_of_heap,
            weights,
            record: Record::default(),
            unmatched: Some(earlier).filter(|earlier| earlier.count > 0),
        };
        Self {
            pages,
            tally,
            halt: None,
        }
    }

    /// Takes one option. After `Break` the rule should give no more, and any more are ignored.
    #[inline(always)]
    pub fn push(&mut self, option: &[u64]) -> ControlFlow<()> {
        if self.pages.page.try_push(option) {
            return ControlFlow::Continue(());
        }
        if self.halt.is_some() {
            return ControlFlow::Break(());
        }
        // The record takes the options in order, so none may wait in the page.
        let winners = (self.pages.winners.as_mut()).filter(|_| self.pages.page.len() == 0);
        let Some(first_wins) = winners.and_then(|winners| winners.answer(option)) else {
            return self.push_and_read(option);
        };
        self.tally.record(option);
        self.halt = match self.tally.meter.charge(self.tally.weights.option[0]) {
            Ok(()) if first_wins => return ControlFlow::Continue(()),
            Ok(()) => Some(Halt::Enough),
            Err(error) => Some(error.into()),
        };
        ControlFlow::Break(())
    }

    /// The option width, and free space where options of that width can be written without a `push`.
    #[inline]
    pub fn spare_slots(&mut self) -> (usize, &mut [u64]) {
        (self.pages.page.width(), self.pages.page.spare_slots())
    }

    /// Takes the options in the first so many of those slots. It must come before any other call.
    #[inline]
    pub fn keep_slots(&mut self, slots: usize) {
        self.pages.page.keep_slots(slots);
    }

    #[inline(never)]
    fn push_and_read(&mut self, option: &[u64]) -> ControlFlow<()> {
        let (Pages { page, read, .. }, tally) = (&mut self.pages, &mut self.tally);
        let option = match option {
            [] if tally.is_of_heap => &[0],
            _ => option,
        };
        let mut width_read = option.len();
        let flow = page.push(option, |page| {
            width_read = page.width();
            tally.hash(page);
            tally.prepare(page)?;
            read(page)
        });
        let Err(halt) = flow else {
            return ControlFlow::Continue(());
        };
        if width_read != option.len() {
            // The page before it ended the listing, but the rule has given this option too.
            tally.record(option);
        }
        if matches!(halt, Halt::Failed(_)) {
            // After a failure, the record may lack options that the rule has given.
            tally.record = tally.record.unmatchable(1);
        }
        page.clear(0);
        self.halt = Some(halt);
        ControlFlow::Break(())
    }

    /// Takes what the rule returned. Its own error outranks any other.
    #[inline]
    pub(super) fn finish(self, returned: Result<()>) -> Listing {
        let (page, mut tally) = (self.pages.page, self.tally);
        let halt = returned.err().map(Halt::from).or(self.halt);
        let before = tally.record;
        // Most listings are a state's first, and end in their first page. They need no hash.
        if halt.is_some() || tally.unmatched.is_some() {
            tally.hash(page);
        }
        let record = match halt {
            Some(_) => tally.record,
            None => before.ended_after(page.len()),
        };
        Listing {
            flow: halt.map_or_else(|| tally.prepare(page), Err),
            record,
            agrees: tally.unmatched.is_none_or(|earlier| earlier == record),
        }
    }
}

impl Tally<'_> {
    #[inline]
    fn hash(&mut self, page: &Page) {
        page.options().for_each(|option| self.record(option));
    }

    #[inline]
    fn record(&mut self, option: &[u64]) {
        self.record.add(option);
        self.unmatched.take_if(|earlier| *earlier == self.record);
    }

    #[inline]
    fn prepare(&self, page: &mut Page) -> Flow {
        if self.is_of_heap {
            page.sort_each();
        }
        let work = self.weights.of_option(page.width()) * page.len() as u64;
        Ok(self.meter.charge(work)?)
    }
}
