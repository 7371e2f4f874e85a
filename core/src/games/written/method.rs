//! Chooses how a text rule answers a question about one game.
//!
//! A subtraction game never comes here: it goes to the catalogue. For any other rule it is not known
//! beforehand whether play reaches few states or most of them. So the search, which visits only
//! what it needs, takes turns of doubling length. A dense table takes over once the search has cost
//! as much time as the table's greater speed would have saved.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::dense::{Question, Table};
use super::listing::Listing;
use crate::error::{ErrorKind, Result};
use crate::games::own;
use crate::model::call::Call;
use crate::search::Solver;

/// The work of the search's first turn. A question that it settles pays for nothing else.
const FIRST_TURN: u64 = 200_000;
/// About how many times faster than the search a table is, with the machine and without it.
const MACHINE_SPEED_UP: u64 = 32;
const PLAIN_SPEED_UP: u64 = 4;

/// A question, and how long the search may go on with it where no table is in reach.
#[derive(Clone, Copy)]
pub(super) struct Ask {
    pub question: Question,
    /// The meter's count at which the search stops with LimitExceeded.
    pub deadline: u64,
}

impl Ask {
    pub(super) fn patiently(question: Question) -> Self {
        Self {
            question,
            deadline: u64::MAX,
        }
    }
}

pub(super) struct Methods {
    listing: Arc<Listing>,
    /// The rule with no shortcut, and what the search has learnt about it.
    pub search: Solver,
    /// A table for each question. One that is being filled is out of its place, so no lock is held then.
    tables: Mutex<[Option<Table>; 2]>,
    /// The work of the search that no table has made up for yet.
    searched: AtomicU64,
}

impl Methods {
    pub(super) fn new(listing: Arc<Listing>) -> Self {
        let (program, options) = (&listing.template.program, listing.template.options);
        Self {
            search: Solver::new(
                own::rule(
                    listing.clone(),
                    program.is_of_heap(),
                    !listing.template.is_won_by_last_move(),
                ),
                options.play,
            ),
            listing,
            tables: Mutex::default(),
            searched: AtomicU64::new(0),
        }
    }

    pub(super) fn stored_bytes(&self) -> u64 {
        self.search.stored_bytes()
            + self
                .tables()
                .iter()
                .flatten()
                .map(Table::bytes)
                .sum::<u64>()
    }

    /// Reads each heap's answer off the tables, as far as they have them all.
    pub(super) fn read_each<T>(
        &self,
        question: Question,
        heaps: &[u64],
        answers: &mut Vec<T>,
        convert: impl Fn(u64) -> T,
    ) {
        for table in self.tables().iter().flatten() {
            let left = heaps[answers.len()..].iter();
            answers.extend(
                left.map_while(|&heap| table.get(question, &[heap]))
                    .map(&convert),
            );
        }
    }

    /// The Grundy value, or 1 for a win and 0 for a loss.
    pub(super) fn answer(&self, ask: Ask, state: &[u64], call: &Call) -> Result<u64> {
        let (main, question) = (&self.listing.template.program.main, ask.question);
        if main.rest.is_some() || main.arguments.len() != state.len() {
            return self.search(ask, state, call);
        }
        let mut tables = self.tables();
        if let Some(answer) = tables
            .iter()
            .flatten()
            .find_map(|table| table.get(question, state))
        {
            return Ok(answer);
        }
        let mut table = tables[question as usize].take();
        drop(tables);
        let answer = self.take_turns(ask, state, &mut table, call);
        if table.is_some() {
            self.tables()[question as usize] = table;
        }
        answer
    }

    fn take_turns(
        &self,
        ask: Ask,
        state: &[u64],
        table: &mut Option<Table>,
        call: &Call,
    ) -> Result<u64> {
        let (listing, meter, question) = (&*self.listing, &call.meter, ask.question);
        let (mut turn, mut may_tabulate) = (FIRST_TURN, true);
        loop {
            let searched = self.searched.load(Ordering::Relaxed);
            if may_tabulate && (searched >= FIRST_TURN || table.is_some()) {
                let fitting = match table.take() {
                    Some(table) => table.covering(listing, state, meter),
                    None => Table::around(listing, question, state, meter),
                };
                *table = fitting;
                may_tabulate = table.is_some();
            }
            while let (true, Some(filling)) = (may_tabulate, &mut *table) {
                let speed_up = if filling.is_fast() {
                    MACHINE_SPEED_UP
                } else {
                    PLAIN_SPEED_UP
                };
                let (before, searched) = (meter.done(), self.searched.load(Ordering::Relaxed));
                let worthwhile = searched
                    .max(FIRST_TURN)
                    .saturating_mul(speed_up)
                    .min(meter.left());
                // A state that play never reaches may take any amount of work.
                let filled = meter.within(worthwhile.saturating_mul(2), || {
                    filling.fill(listing, state, worthwhile, call)
                });
                let made_up = (meter.done() - before) / (2 * speed_up);
                self.searched
                    .store(searched.saturating_sub(made_up), Ordering::Relaxed);
                filled.or_else(|error| error.unless_out_of_reach())?;
                if let Some(answer) = filling.get(question, state) {
                    return Ok(answer);
                }
                if !filling.is_stuck(state) {
                    break;
                }
                match filling.mended(listing, state, call) {
                    Some(mended) => *filling = mended,
                    None => may_tabulate = false,
                }
            }
            let is_in_reach = table
                .as_ref()
                .is_none_or(|table| table.work_until(state) <= meter.left());
            let (before, is_last_turn) = (meter.done(), !(may_tabulate && is_in_reach));
            let answer = match is_last_turn {
                true => self.search(ask, state, call),
                false => meter.within(turn, || self.search(Ask::patiently(question), state, call)),
            };
            let work = meter.done() - before;
            self.searched.fetch_add(work, Ordering::Relaxed);
            match answer {
                Err(error)
                    if error.kind() == ErrorKind::LimitExceeded
                        && !is_last_turn
                        && turn < meter.left() =>
                {
                    // The search may have run out of memory, which leaves only the table.
                    self.searched
                        .fetch_add(turn.saturating_sub(work), Ordering::Relaxed);
                    turn = turn.saturating_mul(2);
                }
                answer => return answer,
            }
        }
    }

    fn search(&self, ask: Ask, state: &[u64], call: &Call) -> Result<u64> {
        let work = ask.deadline.saturating_sub(call.meter.done());
        call.meter.within(work, || match ask.question {
            Question::FirstWins => self.search.first_wins(state, call).map(u64::from),
            Question::Grundy => self.search.grundy(state, call),
        })
    }

    fn tables(&self) -> MutexGuard<'_, [Option<Table>; 2]> {
        self.tables.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
