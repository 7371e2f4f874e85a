//! Looks for patterns in the table of a game that has no proof, tests them, and puts them into words.

use std::ops::RangeInclusive;

use super::table::{Table, Trial};
use crate::budget::memory;
use crate::budget::meter::Meter;
use crate::error::Result;
use crate::guess::{Examples, unproved_period};
use crate::model::call::{Call, Play};
use crate::model::period::Period;
use crate::model::period_wording::{self, SAMPLE};
use crate::search::Solver;
use crate::words::{either, list, runs};

/// A conjecture is tested on this many times the table. The time inside a user's rule is not
/// counted, and often grows with the square of the heap, so this is modest.
const TEST_LENGTH: u64 = 4;
/// The same where a pattern is known to be doubtful: the game says so, or one answer fills the end
/// of the table, as it does between thresholds that grow.
const DOUBTFUL_TEST_LENGTH: u64 = 8;
/// A period whose first round ends by this heap is stated as it is. For any other, a formula is tried first.
const PLAIN_PERIOD_END: u64 = 40;
/// The heaps that a formula is guessed from. It is tested on all of them.
const MOST_EXAMPLES: usize = 10_000;
/// Grundy values are listed by runs if these are this long on average.
const LONG_RUN: usize = 8;

/// A pattern in words, and the answer that it gives each heap.
struct Claim<'a> {
    text: String,
    answer: Box<dyn Fn(u64) -> Option<u64> + 'a>,
    ends_constant: bool,
}

pub(super) fn describe(solver: &Solver, heaps: Option<u64>, call: &Call) -> Result<String> {
    let (values, is_cut_short) = Table::first_values(solver, heaps, call)?;
    let doubt = solver.rule().why_pattern_may_break(values.len() as u64);
    let mut report = Report {
        table: Table::new(solver, &values, is_cut_short, call),
        values: &values,
        // The table may have used up the budget.
        meter: call.meter.renewed(),
        is_doubtful: doubt.is_some(),
        tested_to: None,
    };
    let subject = match solver.facts().is_sum {
        true => "heaps",
        false => "one-heap positions",
    };
    let reach = match is_cut_short {
        true => ", as far as the budget reached",
        false => "",
    };
    let last = values.len() as u64 - 1;
    let mut lines = vec![
        format!(
            "Not proved: {subject} 0 to {last} were checked{reach}, and any pattern below is a conjecture."
        ),
        report.winners()?,
    ];
    if call.play == Play::Normal {
        lines.push(report.grundy_values()?);
    }
    lines.extend(report.tested_to.map(|heap| match heap > last {
        true => format!("What is conjectured was then tested up to heap {heap}, and held."),
        false => "No heap past the table could be solved, to test what is conjectured.".into(),
    }));
    lines.extend(doubt);
    Ok(lines.join("\n"))
}

struct Report<'a> {
    table: Table<'a>,
    values: &'a [u64],
    meter: Meter<'a>,
    is_doubtful: bool,
    /// The heap up to which every conjecture of the report has held.
    tested_to: Option<u64>,
}

impl Report<'_> {
    fn winners(&mut self) -> Result<String> {
        let values = self.values;
        let wins = memory::collect(values.iter().map(|&value| value.min(1)))?;
        let losing = || stretches(values, |value| u64::from(value == 0)).filter(|run| run.1 == 1);
        let first: Vec<_> = losing().map(|run| run.0).take(SAMPLE + 1).collect();
        let last_loss = wins.iter().rposition(|&wins| wins == 0);
        let period = unproved_period(&wins, &self.meter)?
            .map(|found| found.0)
            .filter(|period| {
                // Losses that thin out need a long silence before they can be called over.
                last_loss
                    .is_none_or(|last| last as u64 >= period.preperiod() || last < wins.len() / 4)
            });
        let periodic = period.map(|period| {
            let text = match last_loss {
                None => "Alice wins every heap.".into(),
                Some(last) if (last as u64) < period.preperiod() && first.len() <= SAMPLE => {
                    format!(
                        "there are finitely many losing heaps. Bob wins only at {}.",
                        either(runs(&first, " to "))
                    )
                }
                _ => period_wording::losing_heaps(period, |heap| (wins[heap as usize] == 0, heap)),
            };
            (
                period,
                repeating(text, values, period, 0, |value| u64::from(value > 0)),
            )
        });
        let otherwise = format!(
            "The first losing heaps are {}.",
            list(runs(&first, " to ").take(SAMPLE))
        );
        self.first_that_holds(periodic, false, otherwise)
    }

    fn grundy_values(&mut self) -> Result<String> {
        let values = self.values;
        let first = |count: usize| list(values.iter().take(count));
        let periodic = unproved_period(values, &self.meter)?.map(|(period, rise)| {
            let (start, length) = (period.preperiod(), period.period());
            let text = match rise {
                0 => format!(
                    "the {}",
                    period_wording::grundy_values(period, |heap| values[heap as usize])
                ),
                _ => format!(
                    "the Grundy values rise by {rise} with period {length}: \
                     g(n + {length}) = g(n) + {rise} from heap {start} on. They start {}.",
                    first((start + 2 * length) as usize)
                ),
            };
            (period, repeating(text, values, period, rise, |value| value))
        });
        let first_runs: Vec<_> = stretches(values, |value| value).take(SAMPLE).collect();
        let covered = first_runs.last().map_or(0, |run| *run.0.end() as usize + 1);
        let otherwise = if covered >= LONG_RUN * first_runs.len() {
            let run = |(heaps, value): (RangeInclusive<u64>, u64)| {
                format!("{value} at {}", either(runs(&[heaps], " to ")))
            };
            format!("They are {}.", list(first_runs.into_iter().map(run)))
        } else {
            format!("They start {}.", first(SAMPLE))
        };
        self.first_that_holds(periodic, true, otherwise)
    }

    /// The period or a guessed formula, if one holds past the table. If not, says `otherwise`.
    fn first_that_holds(
        &mut self,
        periodic: Option<(Period, Claim)>,
        grundy: bool,
        otherwise: String,
    ) -> Result<String> {
        let (plain, late) = match periodic {
            Some((period, claim)) if period.preperiod() + period.period() <= PLAIN_PERIOD_END => {
                (Some(claim), None)
            }
            other => (None, other.map(|late| late.1)),
        };
        let mut broken = None;
        for claim in [plain, None, late].into_iter().enumerate() {
            let claim = match claim {
                (1, _) => self.guessed(grundy)?,
                (_, claim) => claim,
            };
            let Some(claim) = claim else { continue };
            let times = match self.is_doubtful || claim.ends_constant {
                true => DOUBTFUL_TEST_LENGTH,
                false => TEST_LENGTH,
            };
            let holds = |heap, value: u64| {
                (claim.answer)(heap) == Some(if grundy { value } else { value.min(1) })
            };
            match self.table.test(times, &self.meter, holds)? {
                Trial::HoldsTo(heap) => {
                    self.tested_to = Some(self.tested_to.map_or(heap, |other| other.min(heap)));
                    return Ok(format!("Conjecture: {}", claim.text));
                }
                Trial::BreaksAt(heap) => broken = broken.max(Some(heap)),
            }
        }
        let subject = if grundy { "Grundy values" } else { "winners" };
        Ok(match broken {
            Some(heap) => format!(
                "No pattern was found in the {subject}: one fits the first heaps, but breaks at heap {heap}. {otherwise}"
            ),
            None => format!("No pattern was found in the {subject}. {otherwise}"),
        })
    }

    fn guessed(&self, grundy: bool) -> Result<Option<Claim<'static>>> {
        let mut examples = match grundy {
            true => Examples::of_grundy_values(),
            false => Examples::of_winners(),
        };
        for (heap, &value) in (0..).zip(self.values).take(MOST_EXAMPLES) {
            examples.push(&[heap], if grundy { value } else { value.min(1) })?;
        }
        Ok(examples.guess_briefly(&self.meter)?.map(|found| Claim {
            text: found.claim().into(),
            answer: Box::new(move |heap| match grundy {
                true => found.grundy(&[heap]).ok(),
                false => found.first_wins(&[heap]).ok().map(u64::from),
            }),
            ends_constant: false,
        }))
    }
}

/// The claim that the values rise by so much in each period. `answer` turns a value into the answer.
fn repeating(
    text: String,
    values: &[u64],
    period: Period,
    rise: u64,
    answer: fn(u64) -> u64,
) -> Claim<'_> {
    let value = move |heap: u64| {
        let periods = heap.saturating_sub(period.preperiod()) / period.period();
        values[period.fold(heap) as usize].checked_add(periods.checked_mul(rise)?)
    };
    Claim {
        text,
        answer: Box::new(move |heap| value(heap).map(answer)),
        ends_constant: (period.period(), rise) == (1, 0),
    }
}

/// Each run of heaps whose values have the same key, with that key.
fn stretches(
    values: &[u64],
    key: fn(u64) -> u64,
) -> impl Iterator<Item = (RangeInclusive<u64>, u64)> {
    let mut next = 0;
    values
        .chunk_by(move |&a, &b| key(a) == key(b))
        .map(move |run| {
            next += run.len() as u64;
            (next - run.len() as u64..=next - 1, key(run[0]))
        })
}

#[cfg(test)]
mod tests {
    use super::{Call, Meter, Play, describe};

    #[test]
    fn a_table_that_uses_up_the_budget_is_still_described() {
        let call = Call {
            play: Play::Misere,
            meter: Meter::with_only(20_000_000),
        };
        let game = crate::Game::new("dawsons-kayles misere").unwrap();
        let text = describe(game.solver(), None, &call).unwrap();
        assert!(text.contains("as far as the budget reached"), "{text}");
        assert!(text.contains("n mod 14 is 2, 3, 7, 8 or 12"), "{text}");
    }
}
