//! Terms, built from cheaper ones in order of cost. Of those that agree on a sample, only the first
//! is kept.

use std::ops::Range;

use foldhash::HashSet;

use super::mixing::{Nature, SURCHARGE, surcharge};
use super::rows::{Rows, fingerprint};
use super::table::Table;
use super::work;
use crate::budget::cost::guess as cost;
use crate::budget::memory::{out_of_memory, room_for};
use crate::budget::meter::Meter;
use crate::error::Result;

use crate::guess::formula::operation::{
    COMMUTES, CONDITION, Column, Eval, Kernel, NO_VALUE, Operation, ROWS,
};
use crate::guess::formula::phrase::{Phrase, number_cost};
use crate::guess::formula::vocabulary::OPERATIONS;

/// A larger constant needs a reason: it comes from a period, a sequence or the game's rule.
pub(in crate::guess) const LARGEST_CONSTANT: u64 = 10;
/// The cost of a constant that the rule suggests, whatever its size.
const SUGGESTED_COST: u32 = 5;

/// An operation applied to two terms. For an operation on one number, both are the same term.
#[derive(Clone, Copy)]
pub(super) struct Application {
    pub operation: &'static Operation,
    pub first: u32,
    pub second: u32,
}

enum Origin {
    Seed(Phrase),
    Application(Application),
}

pub(super) struct Term {
    origin: Origin,
    pub cost: u32,
    pub nature: Nature,
    /// The rows where it has a value.
    pub defined: Rows,
}

pub(super) struct Terms<'a> {
    pub terms: Vec<Term>,
    pub columns: Vec<Column>,
    /// The terms of each cost.
    levels: Vec<Range<u32>>,
    seen: HashSet<u64>,
    /// The rows of the sample. The rest of a column has no value.
    rows: usize,
    room: usize,
    constants: &'a [u64],
    meter: &'a Meter<'a>,
}

impl<'a> Terms<'a> {
    pub(super) fn new(rows: usize, room: usize, table: &Table<'a>) -> Result<Self> {
        let mut seen = HashSet::default();
        seen.try_reserve(room).map_err(|_| out_of_memory())?;
        Ok(Self {
            terms: room_for(room)?,
            columns: room_for(room)?,
            levels: Vec::new(),
            seen,
            rows,
            room,
            constants: table.constants(),
            meter: table.meter,
        })
    }

    pub(super) fn len(&self) -> usize {
        self.terms.len()
    }

    /// The cost of the terms that come next.
    pub(super) fn next_cost(&self) -> u32 {
        self.levels.len() as u32
    }

    pub(super) fn of_cost(&self, cost: u32) -> Range<u32> {
        self.levels.get(cost as usize).cloned().unwrap_or(0..0)
    }

    /// Adds a term of the next cost that is not an operation on other terms.
    pub(super) fn add_seed(&mut self, phrase: Phrase, column: &Column) {
        self.add(Origin::Seed(phrase), column);
    }

    /// Adds the other terms of the next cost, until there are `most` in all.
    pub(super) fn finish_level(&mut self, most: usize) -> Result<()> {
        let cost = self.next_cost();
        let small = (0..=LARGEST_CONSTANT).filter(|&number| number_cost(number) == cost);
        let suggested = self.constants.iter().filter(|_| cost == SUGGESTED_COST);
        for number in small.chain(suggested.copied()) {
            let column = std::array::from_fn(|row| if row < self.rows { number } else { NO_VALUE });
            self.add_seed(Phrase::Number(number), &column);
        }
        let mut column = [0; ROWS];
        for operation in OPERATIONS
            .iter()
            .filter(|operation| !operation.has(CONDITION))
        {
            for (call, extra) in self.calls(operation, cost) {
                if self.len() >= most {
                    break;
                } else if self.surcharge(call) == Some(extra) {
                    self.evaluate(call, &mut column)?;
                    self.add(Origin::Application(call), &column);
                }
            }
        }
        let start = self.levels.last().map_or(0, |level| level.end);
        self.levels.push(start..self.len() as u32);
        Ok(())
    }

    /// Every way to apply an operation on numbers to known terms, each with the surcharge that would bring
    /// it to this cost.
    pub(super) fn calls(
        &self,
        operation: &'static Operation,
        cost: u32,
    ) -> impl Iterator<Item = (Application, u32)> + use<> {
        let mut levels = Vec::new();
        for extra in [0, SURCHARGE] {
            let rest = cost.saturating_sub(operation.cost + extra);
            match operation.eval {
                Eval::Unary(_) => levels.push((self.of_cost(rest), None, extra)),
                Eval::Binary(_) => {
                    levels.extend((1..rest).map(|cheap| {
                        (self.of_cost(rest - cheap), Some(self.of_cost(cheap)), extra)
                    }))
                }
                _ => {}
            }
        }
        levels
            .into_iter()
            .flat_map(move |(firsts, seconds, extra)| {
                firsts.flat_map(move |first| {
                    let seconds = seconds.clone().unwrap_or(first..first + 1);
                    seconds.map(move |second| {
                        (
                            Application {
                                operation,
                                first,
                                second,
                            },
                            extra,
                        )
                    })
                })
            })
    }

    /// The extra cost of a call. None if nobody would write it, or it mirrors another.
    pub(super) fn surcharge(&self, call: Application) -> Option<u32> {
        let [first, second] =
            [call.first, call.second].map(|term| self.terms[term as usize].nature);
        let repeats = matches!(call.operation.eval, Eval::Binary(_)) && call.first == call.second;
        let mirrors =
            call.operation.has(COMMUTES) && call.first > call.second && !second.is_constant();
        if mirrors || repeats && call.operation.name != "times" {
            return None;
        }
        surcharge(call.operation, first, second)
    }

    pub(super) fn evaluate(&self, call: Application, column: &mut Column) -> Result<()> {
        let (first, second) = (call.first as usize, call.second as usize);
        let work = work::of_operation(call.operation, self.terms[first].nature.most);
        self.meter.charge(cost::KEEP_COLUMN + work * ROWS as u64)?;
        (kernel(call.operation).column)(&self.columns[first], &self.columns[second], column);
        Ok(())
    }

    fn add(&mut self, origin: Origin, column: &Column) {
        let print = fingerprint(column);
        if self.len() == self.room || self.seen.contains(&print) {
            return;
        }
        if let Origin::Application(Application {
            operation,
            first,
            second,
        }) = origin
            && matches!(operation.name, "modulo" | "over")
        {
            // If the divisor is nearly always the larger, the term is a disguised test for the other rows.
            let (a, b) = (
                &self.columns[first as usize],
                &self.columns[second as usize],
            );
            if 8 * Rows::of(|row| a[row] < b[row]).count() as usize > 7 * self.rows {
                return;
            }
        }
        let (mut least, mut past_most, mut missing) = (NO_VALUE, 0, 0);
        for &value in &column[..self.rows] {
            least = least.min(value);
            past_most = past_most.max(value.wrapping_add(1));
            missing += usize::from(value == NO_VALUE);
        }
        let most = past_most.saturating_sub(1);
        let nature = |term: u32| self.terms[term as usize].nature;
        let nature = match &origin {
            Origin::Seed(seed) => Nature::of_seed(seed, most),
            Origin::Application(call) => Nature::of_call(
                call.operation,
                nature(call.first),
                nature(call.second),
                most,
            ),
        };
        if nature.is_constant() || 3 * missing <= self.rows && least < most {
            self.seen.insert(print);
            self.columns.push(*column);
            self.terms.push(Term {
                origin,
                cost: self.next_cost(),
                nature,
                defined: Rows::of(|row| column[row] != NO_VALUE),
            });
        }
    }

    pub(super) fn phrase(&self, term: u32) -> Phrase {
        match &self.terms[term as usize].origin {
            Origin::Seed(phrase) => phrase.clone(),
            Origin::Application(call) => self.call_phrase(*call),
        }
    }

    pub(super) fn call_phrase(&self, call: Application) -> Phrase {
        let (first, second) = (self.phrase(call.first), self.phrase(call.second));
        let constant = matches!(second, Phrase::Number(_));
        let arguments = match (&call.operation.eval, call.operation.name) {
            (Eval::Unary(_), _) => vec![first],
            (_, "times") if constant => vec![second, first],
            // The longer side of an equation is its subject.
            (_, "equals")
                if !constant && first.cost() < second.cost() && first.parts().is_empty() =>
            {
                vec![second, first]
            }
            _ => vec![first, second],
        };
        Phrase::Apply(call.operation, arguments)
    }
}

pub(super) fn kernel(operation: &Operation) -> &Kernel {
    match &operation.eval {
        Eval::Unary(kernel) | Eval::Binary(kernel) => kernel,
        _ => unreachable!("a call is of an operation on numbers"),
    }
}
