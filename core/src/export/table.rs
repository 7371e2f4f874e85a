//! A game with no formula: a table of one period, or of the heaps up to `up_to`.
//!
//! The program fills the table by a short loop where that is quick, and otherwise holds the values.
//! If a case is a lone heap, the table needs only the winners.

use super::request::{GIVE_UP_TO, MOST_BYTES, check_set_size, check_size, too_long};
use super::stored::{self, Fitted, MOST_LETTERS};
use super::takes;
use super::value::Value;
use crate::budget::memory;
use crate::error::{Error, ErrorKind, Result, error};
use crate::model::call::{Call, Play};
use crate::model::formula::{Formula, Number, Takes};
use crate::model::listing::completed;
use crate::model::period::{Period, Sequence};
use crate::search::Solver;
use crate::source::{Writer, template};

/// The largest heap of a table. At four bytes a heap it fits a judge's 256 MB while it grows.
pub(super) const MOST_HEAPS: u64 = 20_000_000;
/// The steps of a loop that C++ and Python make in a small part of a second.
const QUICK_STEPS: [u64; 2] = [100_000_000, 3_000_000];
/// The steps that C++ makes in about a second.
const MOST_STEPS: u64 = 1_000_000_000;
/// A table this short is clearer than a loop.
const SHORT_TABLE: u64 = 200;
/// The heaps that are solved in one call.
const BATCH: u64 = 1 << 20;

#[derive(Clone, Copy)]
pub(super) struct Wanted {
    pub(super) is_lone: bool,
    pub(super) up_to: Option<u64>,
}

/// Also gives the period, if the table has one and so holds for every heap.
pub(super) fn write(
    writer: &Writer,
    solver: &Solver,
    formula: &Formula,
    wanted: Wanted,
    call: &Call,
) -> Result<(Value, Option<Period>)> {
    let (facts, is_lone) = (solver.facts(), wanted.is_lone);
    if !is_lone && !(facts.is_sum && (call.play == Play::Normal || facts.obeys_nim_rule)) {
        let (why, other_way) = match (facts.is_sum, formula) {
            (true, _) => (
                "the misere Nim rule is not proved for this game",
                "normal play can be exported",
            ),
            (_, Formula::Unknown) => (
                "the heaps of this rule interact",
                "guess may find a formula to export",
            ),
            _ => (
                "this game has no formula under misere play",
                "normal play can be exported",
            ),
        };
        return Err(error!(
            Unsupported,
            "{why}, so no table of single heaps settles a position; {other_way}, \
             or with a format of one heap, such as \"T: n\", {GIVE_UP_TO}"
        ));
    }
    let (last, period) = extent(solver, wanted, call)?;
    let writer = &writer.with_period(last, period);
    let table = Table {
        writer,
        solver,
        is_lone,
        last,
        call,
    };
    let fitted = table
        .write(formula)
        .map_err(|error| error.reached(format_args!("the export needs every heap up to {last}")));
    let helpers = fitted?.map_err(|reach| {
        // A shorter table may pack a little worse, and a round number reads better.
        let unit = 10_u64.pow(reach.max(10).ilog10() - 1);
        let (what, reach) = (
            if is_lone { "winners" } else { "Grundy values" },
            reach * 9 / 10 / unit * unit,
        );
        let winners = if is_lone {
            ""
        } else {
            ", and a format of one heap needs only the winners"
        };
        too_long(format_args!(
            "the {what} up to heap {last} do not fit; up_to={reach} (--up-to {reach}) does{winners}"
        ))
    })?;
    let expression = writer.fill(if is_lone {
        "${helper}wins(n)"
    } else {
        "${helper}grundy(n)"
    });
    Ok((Value::new(helpers, expression, is_lone), period))
}

/// The last heap of the table, and the period that it ends with, if any.
fn extent(solver: &Solver, wanted: Wanted, call: &Call) -> Result<(u64, Option<Period>)> {
    let sequence = if wanted.is_lone {
        Sequence::Outcome
    } else {
        Sequence::Grundy
    };
    let period = match wanted.up_to {
        Some(..=MOST_HEAPS) => {
            let (play, meter) = (call.play, call.meter.small_share());
            solver.rule().period(sequence, &Call { play, meter })
        }
        _ => solver.rule().period(sequence, call),
    };
    let why = match period {
        Ok(period) => {
            let (start, length) = (period.preperiod(), period.period());
            let last = start.saturating_add(length - 1);
            if last <= wanted.up_to.unwrap_or(u64::MAX).min(MOST_HEAPS) {
                return Ok((last, Some(period)));
            }
            too_long(format_args!(
                "the period is {length}, after a preperiod of {start}"
            ))
        }
        Err(error) if error.kind() == ErrorKind::LimitExceeded => error.at("no period was proved"),
        Err(error) if error.kind() == ErrorKind::Unsupported => {
            error!(
                Unsupported,
                "this game has no formula, and no period can be proved"
            )
        }
        Err(error) => return Err(error),
    };
    let way_out = match wanted.up_to {
        Some(last @ ..=MOST_HEAPS) => return Ok((last, None)),
        Some(_) => format!("a table can be exported, but up_to may then be {MOST_HEAPS} at most"),
        None => GIVE_UP_TO.into(),
    };
    Err(Error::new(why.kind(), format!("{why}; {way_out}")))
}

struct Table<'a> {
    writer: &'a Writer,
    solver: &'a Solver,
    is_lone: bool,
    last: u64,
    call: &'a Call<'a>,
}

impl Table<'_> {
    fn write(&self, formula: &Formula) -> Result<Fitted> {
        let (Formula::Subtraction(set), SHORT_TABLE..) = (formula, self.last) else {
            return stored::write(self.writer, &self.values()?, self.is_lone);
        };
        // The loop for winners visits the takes only from a lost heap.
        let winners = self.is_lone.then(|| self.values()).transpose()?;
        let lost = winners
            .as_ref()
            .map(|all| all.iter().filter(|&&wins| wins == 0).count());
        let steps = lost.map_or(self.last, |lost| lost as u64) * self.count_takes()?;
        let is_quick = steps + self.last <= self.writer.pick(QUICK_STEPS[0], QUICK_STEPS[1]);
        let filled = self.filled(set).ok().filter(|_| steps <= MOST_STEPS);
        if is_quick && let Some(filled) = filled {
            return Ok(Ok(filled));
        }
        let stored = match winners.map_or_else(|| self.values(), Ok) {
            Ok(values) => stored::write(self.writer, &values, self.is_lone)?,
            Err(error) if filled.is_some() => error.unless_out_of_reach().map(|()| Err(0))?,
            Err(error) => return Err(error),
        };
        // Steps grow at least in proportion to the heaps.
        let loop_reach = if steps > MOST_STEPS && !self.is_lone {
            self.last * MOST_STEPS / steps
        } else {
            0
        };
        Ok(stored.or_else(|reach| filled.ok_or(reach.max(loop_reach))))
    }

    fn count_takes(&self) -> Result<u64> {
        let mut count = 0;
        completed(
            self.solver
                .rule()
                .moves(&[self.last], self.call, &mut |_, _, _| {
                    count += 1;
                    Ok(())
                }),
        )?;
        Ok(count)
    }

    /// Each heap's Grundy value, or for a lone heap 1 if it is won.
    fn values(&self) -> Result<Vec<u32>> {
        let mut values = memory::room_for(self.last as usize + 1)?;
        for start in (0..=self.last).step_by(BATCH as usize) {
            let heaps = memory::collect(start..=self.last.min(start + BATCH - 1))?;
            if self.is_lone {
                let winners = self.solver.first_wins_each(&heaps, self.call)?;
                values.extend(winners.into_iter().map(u32::from));
            } else {
                // The values of a game that obeys the misere Nim rule are those of normal play.
                for value in self.solver.grundy_each(&heaps, self.call)? {
                    values.push(value.try_into().map_err(|_| memory::out_of_memory())?);
                }
            }
        }
        Ok(values)
    }

    fn filled(&self, set: &[Takes]) -> Result<Vec<String>> {
        check_set_size(set)?;
        let writer = self.writer;
        let number = |number| match number {
            Number::Fixed(value) => writer.number(value),
            Number::Item(_) => unreachable!("the set of a game names no item"),
        };
        let code = writer
            .flag("loop", true)
            .with_any(
                "singles",
                textwrap::fill(&takes::singles(set, &number).join(", "), 92),
            )
            .with("loops", takes::loops(writer, set, self.last, &number));
        let helpers = vec![
            code.fill(template!("fill_table")),
            code.fill(template!("table")),
        ];
        check_size(helpers[0].len() + (MOST_BYTES - MOST_LETTERS))?;
        Ok(helpers)
    }
}
