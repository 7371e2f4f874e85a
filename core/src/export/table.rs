//! A game with no formula: a table of one period, or of the heaps up to `up_to`.
//!
//! The program fills the table by a short loop where that is quick, and otherwise holds the values.
//! If a case is a lone heap, the table needs only the winners.

use super::plan::{Plan, calling, function_of};
use super::request::{GIVE_UP_TO, too_long};
use super::stored::{self, Answers, MOST_LETTERS, folded};
use crate::budget::memory;
use crate::error::{Error, ErrorKind, Result, error};
use crate::lang::emit::types::UNSIGNED;
use crate::lang::emit::{Emitter, Flow, Language, Type, Value};
use crate::lang::interval::Interval;
use crate::lang::primitive::Primitive;
use crate::lang::tree::Expr;
use crate::model::call::{Call, Play};
use crate::model::listing::completed;
use crate::model::period::{Period, Sequence};
use crate::search::Solver;

/// The largest heap of a table. At four bytes a heap it fits a judge's 256 MB while it grows.
pub(super) const MOST_HEAPS: u64 = 20_000_000;
/// The steps of a loop that compiled code and Python make in a small part of a second.
const QUICK_STEPS: [u64; 2] = [100_000_000, 3_000_000];
/// The steps that C++ makes in about a second.
const MOST_STEPS: u64 = 1_000_000_000;
/// A table this short is clearer than a loop.
const SHORT_TABLE: u64 = 200;
/// The heaps that are solved in one call.
const BATCH: u64 = 1 << 20;
/// The most that an amount of a set takes in the source.
const BYTES_OF_AMOUNT: usize = 12;

#[derive(Clone, Copy)]
pub(super) struct Wanted {
    pub is_lone: bool,
    pub up_to: Option<u64>,
    /// For a period, only a small part of the budget.
    pub is_brief: bool,
}

pub(super) struct Table<'a> {
    solver: &'a Solver,
    call: &'a Call<'a>,
    is_lone: bool,
    pub last: u64,
    /// With which it holds for every heap.
    pub period: Option<Period>,
}

/// Where the entries of a table come from.
enum Source {
    Stored(Answers),
    Filled,
}

impl<'a> Table<'a> {
    pub(super) fn new(solver: &'a Solver, wanted: Wanted, call: &'a Call) -> Result<Self> {
        let (facts, is_lone) = (solver.facts(), wanted.is_lone);
        if !is_lone && !(facts.is_sum && (call.play == Play::Normal || facts.obeys_nim_rule)) {
            let (why, other_way) = match (facts.is_sum, call.play) {
                (true, _) => (
                    "the misere Nim rule is not proved for this game",
                    "normal play can be exported",
                ),
                (_, Play::Normal) => (
                    "the heaps of this game interact",
                    "a rule that is written as text can be exported",
                ),
                _ => (
                    "this game has no formula under misere play",
                    "normal play or a rule that is written as text can be exported",
                ),
            };
            return Err(error!(
                Unsupported,
                "{why}, so no table of single heaps settles a position; {other_way}, \
                 or with a format of one heap, such as \"T: n\", {GIVE_UP_TO}"
            ));
        }
        let (last, period) = extent(solver, wanted, call)?;
        Ok(Self {
            solver,
            call,
            is_lone,
            last,
            period,
        })
    }

    /// Writes the table, and lets it give the plan's winners or values. `amounts` is the list of a
    /// subtraction game, in terms of `last`.
    pub(super) fn write(
        &self,
        emitter: &mut Emitter,
        plan: &mut Plan,
        amounts: Option<&Expr>,
    ) -> Flow<()> {
        let (last, is_lone) = (self.last, self.is_lone);
        let fits = |amounts: &&Expr| amounts.extent().nodes * BYTES_OF_AMOUNT < MOST_LETTERS;
        let amounts = amounts.filter(|amounts| last >= SHORT_TABLE && fits(amounts));
        let (table, look_up) = match (self.source(emitter.language, amounts.is_some())?, amounts) {
            (Source::Stored(answers), _) => {
                let comment = format!("{} up to {last}.", answers.what);
                (
                    answers.stored.write(emitter, "TABLE", &comment)?,
                    answers.look_up,
                )
            }
            (Source::Filled, amounts) => {
                self.fill(emitter, plan, amounts.expect("a loop has amounts"))?
            }
        };
        let heaps = self
            .period
            .map_or(Interval::new(0, last.into()), |_| UNSIGNED);
        let (name, result) = if is_lone {
            ("is_won", Some(Type::Truth))
        } else {
            ("heap_value", Some(Type::Number(UNSIGNED)))
        };
        let signature =
            plan.parameters
                .helper_signature(name, vec![("n".into(), Type::Number(heaps))], result);
        let helper = emitter.define(signature, &mut |emitter, scope| {
            let text = format!("(lambda i: {look_up})({})", folded(last, self.period));
            emitter.parsed(&text, &[("table", &table), ("n", &scope[0].1)])
        })?;
        let answer = Some(calling(&function_of(&["n"], Expr::Int(0)), helper));
        *(if is_lone {
            &mut plan.wins
        } else {
            &mut plan.value
        }) = answer;
        Ok(())
    }

    /// The table as a loop fills it, and the answer of the heap `i` from it.
    fn fill(&self, emitter: &mut Emitter, plan: &Plan, amounts: &Expr) -> Flow<(Value, String)> {
        let signature =
            plan.parameters
                .helper_signature("amounts", Vec::new(), Some(Type::numbers(UNSIGNED)));
        let last = emitter.number(self.last.into());
        emitter.define(signature, &mut |emitter, _| {
            let (kept, _) = emitter.parsed("[t for t in all if t <= last]", &[])?;
            let mut sorted = Expr::Primitive(Primitive::Sorted, vec![kept]);
            sorted.replace_free(&mut Vec::new(), &mut |name| {
                (&**name == "all").then(|| amounts.clone())
            });
            Ok((sorted, vec![("last".into(), last.clone())]))
        })?;
        let (call, look_up) = match (self.is_lone, self.call.play) {
            (true, Play::Normal) => (
                "lost_heaps(amounts(), last, False)",
                "not is_listed(table, i)",
            ),
            (true, Play::Misere) => (
                "lost_heaps(amounts(), last, True)",
                "not is_listed(table, i)",
            ),
            (false, _) => ("grundy_values(amounts(), last)", "table[i]"),
        };
        let call = emitter.formula(call, &[("last", &last)])?;
        let code = emitter.code_of(call)?;
        Ok((
            stored::declare(
                emitter,
                "TABLE",
                "",
                &code,
                self.last as usize + 1,
                i32::MAX as u32,
            ),
            look_up.into(),
        ))
    }

    fn source(&self, language: Language, may_fill: bool) -> Result<Source> {
        let last = self.last;
        let source = self
            .choose(language, may_fill)
            .map_err(|error| match error.kind() {
                // An index is one into our own batch of heaps, which means nothing to the user.
                ErrorKind::LimitExceeded => match error.index_and_cause() {
                    Some((_, cause)) => error!(LimitExceeded, "{cause}"),
                    None => error,
                }
                .at(format_args!("the export needs every heap up to {last}")),
                _ => error,
            });
        source?.map_err(|reach| {
            // A shorter table may pack a little worse, and a round number reads better.
            let unit = 10_u64.pow(reach.max(10).ilog10() - 1);
            let reach = reach * 9 / 10 / unit * unit;
            let (what, winners) = match self.is_lone {
                true => ("winners", ""),
                false => ("Grundy values", ", and a format of one heap needs only the winners"),
            };
            too_long(format_args!("the {what} up to heap {last} do not fit; up_to={reach} (--up-to {reach}) does{winners}"))
        })
    }

    /// Gives about the last heap of a table that would fit, if this one does not.
    fn choose(
        &self,
        language: Language,
        may_fill: bool,
    ) -> Result<std::result::Result<Source, u64>> {
        if !may_fill {
            return Ok(stored::answers(&self.values()?, self.is_lone)?.map(Source::Stored));
        }
        // The loop for winners visits the takes only from a lost heap.
        let winners = self.is_lone.then(|| self.values()).transpose()?;
        let lost = winners
            .as_ref()
            .map(|all| all.iter().filter(|&&wins| wins == 0).count());
        let steps = lost.map_or(self.last, |lost| lost as u64) * self.count_takes()?;
        if steps + self.last <= QUICK_STEPS[usize::from(language == Language::Python)] {
            return Ok(Ok(Source::Filled));
        }
        let stored = match winners.map_or_else(|| self.values(), Ok) {
            Ok(values) => stored::answers(&values, self.is_lone)?,
            Err(error) if steps <= MOST_STEPS => error.unless_out_of_reach().map(|()| Err(0))?,
            Err(error) => return Err(error),
        };
        Ok(match stored {
            Ok(answers) => Ok(Source::Stored(answers)),
            Err(_) if steps <= MOST_STEPS => Ok(Source::Filled),
            Err(reach) if self.is_lone => Err(reach),
            // Steps grow at least in proportion to the heaps.
            Err(reach) => Err(reach.max(self.last * MOST_STEPS / steps)),
        })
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
}

/// The last heap of the table, and the period that it ends with, if any.
fn extent(solver: &Solver, wanted: Wanted, call: &Call) -> Result<(u64, Option<Period>)> {
    let sequence = if wanted.is_lone {
        Sequence::Outcome
    } else {
        Sequence::Grundy
    };
    let period = match wanted.is_brief || wanted.up_to.is_some_and(|last| last <= MOST_HEAPS) {
        true => {
            let (play, meter) = (call.play, call.meter.small_share());
            solver.rule().period(sequence, &Call { play, meter })
        }
        false => solver.rule().period(sequence, call),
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
