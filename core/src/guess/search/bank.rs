//! The terms and conditions of one sample, up to a size.

use foldhash::HashSet;

use super::rows::Rows;
use super::sample::Sample;
use super::seeds::Seeds;
use super::table::Order;
use super::terms::{Application, Terms};
use super::work;
use crate::budget::cost::guess as cost;
use crate::budget::memory::{self, out_of_memory, room_for};
use crate::error::Result;
use crate::guess::formula::operation::{CONDITION, ROWS};
use crate::guess::formula::phrase::Phrase;
use crate::guess::formula::vocabulary::OPERATIONS;

/// No term costs more. It ends the search on a table so small that few terms differ.
const DEAREST_TERM: u32 = 32;
/// The conditions that are tried for each term.
const CONDITIONS_PER_TERM: usize = 10;
/// The moduli whose residues are tried in sets, the size of a set, and its cost.
const RESIDUE_SETS: [(u64, u32, u32); 4] = [(4, 2, 4), (5, 2, 7), (6, 2, 8), (6, 3, 9)];
/// Once the bank is full, seeds are still added for this many more levels of cost.
const LATE_SEED_LEVELS: u32 = 4;

/// Where a condition holds and where it fails. Elsewhere it has no value.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Truth {
    pub yes: Rows,
    pub no: Rows,
}

impl Truth {
    /// The rows of `goal` that this does not get right.
    pub(super) fn mistakes(self, goal: Self) -> Rows {
        (goal.yes - self.yes) | (goal.no - self.no)
    }

    pub(super) fn opposite(self) -> Self {
        Self {
            yes: self.no,
            no: self.yes,
        }
    }
}

enum Origin {
    Seed(Box<Phrase>),
    Application(Application),
    /// A term that is a residue, and a bit for each value that it may have.
    Among(u32, u8),
}

pub(super) struct Bank<'a> {
    pub sample: &'a Sample<'a>,
    pub terms: Terms<'a>,
    /// Every term that costs less than this is here.
    pub complete_below: u32,
    /// The conditions in order of cost. Of one and its opposite, only one is here.
    pub truths: Vec<Truth>,
    pub costs: Vec<u32>,
    origins: Vec<Origin>,
    seen: HashSet<u64>,
}

impl<'a> Bank<'a> {
    /// About `size` terms, and the conditions on them. None costs `limit` or more.
    pub(super) fn new(
        sample: &'a Sample<'a>,
        order: Order,
        size: usize,
        limit: u32,
    ) -> Result<Self> {
        let room = size + size / 4;
        let mut terms = Terms::new(sample.positions.len(), room, sample.table)?;
        work::require_spare_memory()?;
        let mut seeds = Seeds::new(sample, order, size)?;
        let (mut on_lists, mut complete_below) = (Vec::new(), 0);
        for cost in 0..limit.min(DEAREST_TERM) {
            if terms.len() < size {
                complete_below = cost;
            } else if cost > complete_below + LATE_SEED_LEVELS || terms.len() == room {
                break;
            }
            seeds.of_cost(cost, &mut |seed, column| {
                if seed.is_condition() {
                    let [no, yes] = [0, 1].map(|truth| Rows::holding(column, truth));
                    return memory::push(&mut on_lists, (seed, Truth { yes, no }, cost));
                }
                sample.table.meter.charge(cost::KEEP_COLUMN)?;
                terms.add_seed(seed, column);
                Ok(())
            })?;
            terms.finish_level(size)?;
        }
        let most = size * CONDITIONS_PER_TERM + 2 * room + on_lists.len();
        let mut bank = Self {
            sample,
            terms,
            complete_below,
            truths: room_for(most)?,
            costs: room_for(most)?,
            origins: room_for(most)?,
            seen: HashSet::default(),
        };
        bank.seen.try_reserve(most).map_err(|_| out_of_memory())?;
        work::require_spare_memory()?;
        bank.add_conditions(on_lists, size * CONDITIONS_PER_TERM, limit)?;
        Ok(bank)
    }

    /// Tries `tries` conditions in order of cost. After that, a term is only asked whether it is
    /// odd and whether it is 0.
    fn add_conditions(
        &mut self,
        on_lists: Vec<(Phrase, Truth, u32)>,
        mut tries: usize,
        limit: u32,
    ) -> Result<()> {
        let mut on_lists = on_lists.into_iter().peekable();
        // 0 is the first term.
        let is_common = |call: Application| {
            call.operation.name == "is_odd" || (call.operation.name, call.second) == ("equals", 0)
        };
        for cost in 0..limit.min(self.terms.next_cost() + 6) {
            while let Some((seed, truth, _)) = on_lists.next_if(|seed| seed.2 == cost) {
                self.add(Origin::Seed(seed.into()), truth, cost);
            }
            self.add_residue_sets(cost, &mut tries)?;
            for operation in OPERATIONS
                .iter()
                .filter(|operation| operation.has(CONDITION))
            {
                for (call, extra) in self.terms.calls(operation, cost) {
                    if tries == 0 && call.second >= self.terms.of_cost(1).end && !is_common(call) {
                        break;
                    } else if (tries > 0 || is_common(call))
                        && self.terms.surcharge(call) == Some(extra)
                    {
                        tries -= usize::from(!is_common(call));
                        self.add(Origin::Application(call), self.truth_of(call)?, cost);
                    }
                }
            }
        }
        Ok(())
    }

    /// Adds the conditions such as "n mod 4 is 0 or 3".
    fn add_residue_sets(&mut self, cost: u32, tries: &mut usize) -> Result<()> {
        for (modulus, size, own) in RESIDUE_SETS {
            for term in self.terms.of_cost(cost.saturating_sub(own)) {
                let column = &self.terms.columns[term as usize];
                if self.terms.terms[term as usize].nature.modulus() != Some(modulus) {
                    continue;
                }
                self.sample
                    .table
                    .meter
                    .charge(modulus * cost::KEEP_CONDITION)?;
                let rows: Vec<_> = (0..modulus)
                    .map(|residue| Rows::holding(column, residue))
                    .collect();
                for set in (0..1u8 << modulus)
                    .filter(|set| set.count_ones() == size)
                    .take(*tries)
                {
                    let chosen = rows
                        .iter()
                        .enumerate()
                        .filter(|(residue, _)| set >> residue & 1 == 1);
                    let yes = chosen.fold(Rows::default(), |all, one| all | *one.1);
                    let no = self.terms.terms[term as usize].defined - yes;
                    self.add(Origin::Among(term, set), Truth { yes, no }, cost);
                    *tries -= 1;
                }
            }
        }
        Ok(())
    }

    pub(super) fn truth_of(&self, call: Application) -> Result<Truth> {
        let terms = &self.terms;
        let (first, second) = (call.first as usize, call.second as usize);
        let (a, b) = (&terms.columns[first], &terms.columns[second]);
        self.sample.table.meter.charge(cost::KEEP_CONDITION)?;
        // Nearly all conditions are of the first two operations, which need no column of their own.
        let holds = match call.operation.name {
            "equals" => Rows::of(|row| a[row] == b[row]),
            "is_less" => Rows::of(|row| a[row] < b[row]),
            _ => {
                let mut column = [0; ROWS];
                terms.evaluate(call, &mut column)?;
                Rows::holding(&column, 1)
            }
        };
        let defined = terms.terms[first].defined & terms.terms[second].defined;
        Ok(Truth {
            yes: defined & holds,
            no: defined - holds,
        })
    }

    fn add(&mut self, origin: Origin, truth: Truth, cost: u32) {
        let print = truth.yes.fingerprint().wrapping_add(truth.no.fingerprint());
        if !truth.yes.is_empty() && !truth.no.is_empty() && self.seen.insert(print) {
            self.truths.push(truth);
            self.costs.push(cost);
            self.origins.push(origin);
        }
    }

    /// A condition, or its opposite.
    pub(super) fn condition(&self, index: usize, opposite: bool) -> Phrase {
        let phrase = match &self.origins[index] {
            Origin::Seed(phrase) => (**phrase).clone(),
            Origin::Application(call) => self.terms.call_phrase(*call),
            &Origin::Among(term, set) => {
                let residues = (0..8).filter(|residue| set >> residue & 1 == 1).collect();
                Phrase::call(
                    "contains",
                    [Phrase::Numbers(residues), self.terms.phrase(term)],
                )
            }
        };
        if opposite { phrase.negated() } else { phrase }
    }
}
