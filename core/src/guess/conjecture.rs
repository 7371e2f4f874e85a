//! A formula that fits every example.

use std::fmt;
use std::sync::Arc;

use super::domain::{Domain, Limit};
use super::examples::Examples;
use super::formula::eval::Formula;
use super::formula::names::Names;
use super::formula::translation::translate;
use super::formula::wording::wording;
use super::game::Report;
use crate::budget::meter::Meter;
use crate::error::{Error, ErrorKind, Result, error};
use crate::lang::eval::Evaluator;
use crate::lang::integer::Int;
use crate::lang::program::{Program, Settings};
use crate::lang::tree::{Function, Name};
use crate::lang::value::Value;
use crate::words;

/// The work that a formula may take for each number of a position. Counting primes takes most.
const WORK_PER_NUMBER: u64 = 2_000_000_000;

/// A formula from [`guess`](crate::guess). It fits every example, and may still be wrong elsewhere,
/// unless it is [`proved`](Self::proved).
#[derive(Clone, PartialEq)]
pub struct Conjecture(Arc<Details>);

#[derive(Clone, PartialEq)]
struct Details {
    /// Its main function is the formula, and its `valid` says where that may be asked.
    program: Program,
    parameters: Vec<Name>,
    has_grundy_values: bool,
    is_sum: bool,
    domain: Domain,
    /// The text rule that it was guessed from.
    rule: Option<Program>,
    covers_options: bool,
    proved: bool,
    checked: u64,
    source: String,
    claim: String,
    text: String,
}

impl Eq for Conjecture {}

impl Conjecture {
    pub(super) fn of_examples(formula: Formula, examples: &Examples) -> Result<Self> {
        let (domain, names) = (
            Domain::of(examples, formula.shape),
            Names::of_shape(formula.shape),
        );
        let main = names.function("formula", translate(&formula, &names, domain.sorts)?);
        let (claim, checked) = (wording(&formula, &names), examples.len() as u64);
        let text = format!(
            "Conjecture: {claim}\n{}It fits all {checked} examples, and is not proved.",
            domain.wording()
        );
        Ok(Self(Arc::new(Details {
            source: main.body.to_string(),
            program: Program {
                main: main.into(),
                helpers: Vec::new(),
                values: Vec::new(),
                settings: Settings::default(),
            },
            parameters: Vec::new(),
            has_grundy_values: formula.shape.grundy,
            is_sum: formula.shape.is_sum(),
            domain,
            rule: None,
            covers_options: false,
            proved: false,
            checked,
            claim,
            text,
        })))
    }

    pub(super) fn of_game(formula: Formula, report: Report) -> Result<Self> {
        let Report {
            program: rule,
            names,
            ..
        } = report;
        let main = names.function("formula", translate(&formula, &names, false)?);
        let (claim, mut program) = (wording(&report.shown, &names), rule.clone());
        let source = translate(&report.shown, &names, false)?.to_string();
        program.main = main.into();
        program.helpers.retain(|helper| &*helper.name != "start");
        // A proof follows in the evidence, and says so itself.
        let headline = match report.proved {
            true => claim[..1].to_uppercase() + &claim[1..],
            false => format!("Conjecture: {claim}"),
        };
        Ok(Self(Arc::new(Details {
            text: format!("{headline}\n{}", report.evidence),
            parameters: names.numbers[..names.parameters].into(),
            has_grundy_values: formula.shape.grundy,
            is_sum: report.is_sum,
            domain: report.domain,
            rule: report.is_written.then_some(rule),
            covers_options: report.covers_options,
            proved: report.proved,
            checked: report.checked,
            program,
            source,
            claim,
        })))
    }

    /// The same, with more lines at the end of its text.
    pub(super) fn with_remark(mut self, remark: &str) -> Self {
        Arc::make_mut(&mut self.0).text += &format!("\n{remark}");
        self
    }

    /// The formula in a few plain lines, with no newline after the last. The wording may change.
    pub fn text(&self) -> &str {
        &self.0.text
    }

    /// The formula as an expression of the rule language: a condition for whether the player to move
    /// wins, or a number for the Grundy value.
    pub fn formula(&self) -> &str {
        &self.0.source
    }

    /// Whether the formula is proved for every position that it answers.
    pub fn proved(&self) -> bool {
        self.0.proved
    }

    /// The names of the parameters, whose values come before a position, in that order.
    pub fn parameter_names(&self) -> Vec<&str> {
        self.0.parameters.iter().map(|name| &**name).collect()
    }

    /// The number of examples that it fits, which is all of them.
    pub fn checked(&self) -> u64 {
        self.0.checked
    }

    /// Whether, by the formula, the player to move wins.
    ///
    /// A position is [`InvalidPosition`](crate::ErrorKind::InvalidPosition) if the formula has no
    /// meaning for it, or if the examples showed none of its order or length.
    pub fn first_wins(&self, position: &[u64]) -> Result<bool> {
        self.first_wins_on(position, &Meter::new(1, None, None))
    }

    /// The Grundy value by the formula. A formula for one heap answers a list by XOR.
    ///
    /// It is [`Unsupported`](crate::ErrorKind::Unsupported) if the examples gave only winners.
    pub fn grundy(&self, position: &[u64]) -> Result<u64> {
        self.grundy_on(position, &Meter::new(1, None, None))
    }

    /// As [`first_wins`](Self::first_wins). The meter's monitor may cancel it.
    pub(crate) fn first_wins_on(&self, position: &[u64], meter: &Meter) -> Result<bool> {
        Ok(self.answer(position, meter)? != 0)
    }

    /// As [`grundy`](Self::grundy). The meter's monitor may cancel it.
    pub(crate) fn grundy_on(&self, position: &[u64], meter: &Meter) -> Result<u64> {
        if !self.0.has_grundy_values {
            return Err(error!(
                Unsupported,
                "this conjecture was guessed from winners, so it has no Grundy values"
            ));
        }
        let value = self.answer(position, meter)?;
        u64::try_from(value)
            .map_err(|_| error!(Unsupported, "the Grundy value, {value}, is above 2^64-1"))
    }

    /// `numbers` has the parameters, and then the position.
    fn answer(&self, numbers: &[u64], meter: &Meter) -> Result<Int> {
        let Details {
            program,
            parameters,
            ..
        } = &*self.0;
        let Some((values, position)) = numbers.split_at_checked(parameters.len()) else {
            return Err(error!(
                InvalidPosition,
                "the conjecture needs {} first, and then the position",
                parameters.join(", ")
            ));
        };
        self.0.domain.check(position)?;
        let given = parameters
            .iter()
            .cloned()
            .zip(values.iter().map(|&value| Value::from(value)));
        let evaluate = || {
            let values = Evaluator::parameters(given.collect(), &program.values, meter)?;
            let (evaluator, valid) = (Evaluator::new(&values, meter), program.valid());
            let answer = |part: &[u64]| {
                if let Some(valid) = valid
                    && !evaluator.call_on(valid, part)?.is_true()
                {
                    let (numbers, valid) = (words::position(numbers), &valid.body);
                    return Err(error!(
                        InvalidPosition,
                        "no answer for {numbers}: the conjecture is only about `{valid}`"
                    ));
                }
                let value = evaluator.call_on(&program.main, part)?.as_int();
                value
                    .filter(|&value| value >= 0)
                    .ok_or_else(|| error!(InvalidGame, "its formula is negative there"))
            };
            match self.0.is_sum {
                true => (position.chunks(program.main.arguments.len()))
                    .try_fold(0, |sum, part| Ok(sum ^ answer(part)?)),
                false => answer(position),
            }
        };
        // The work is in proportion to the caller's input, so it uses none of the budget.
        let work = WORK_PER_NUMBER.saturating_mul(numbers.len() as u64 + 1);
        meter
            .on_top(work, evaluate)
            .map_err(|why: Error| match why.kind() {
                ErrorKind::InvalidGame => error!(
                    InvalidPosition,
                    "the conjecture has no value at {}: {why}",
                    words::position(numbers)
                ),
                _ => why,
            })
    }

    /// The formula alone, in English that follows "Conjecture: ".
    pub(crate) fn claim(&self) -> &str {
        &self.0.claim
    }

    /// The count of numbers that a position must have, if it is fixed.
    pub(crate) fn heap_count(&self) -> Option<usize> {
        self.0.domain.limits.iter().find_map(|limit| match *limit {
            Limit::OneHeap => Some(1),
            Limit::Exactly(count) | Limit::OnePart(count) => Some(count),
            _ => None,
        })
    }
}

/// What tasks and export need to know.
impl Conjecture {
    /// The formula as the main function, with the `valid` of one part and the values that it uses.
    pub(crate) fn program(&self) -> &Program {
        &self.0.program
    }

    /// The names of the numbers that come before a position, in alphabetical order.
    pub(crate) fn parameters(&self) -> &[Name] {
        &self.0.parameters
    }

    pub(crate) fn has_grundy_values(&self) -> bool {
        self.0.has_grundy_values
    }

    /// Whether a position is any number of independent parts, whose values add by XOR.
    pub(crate) fn is_sum(&self) -> bool {
        self.0.is_sum && self.heap_count().is_none()
    }

    /// The conditions on a whole position, each with the message for one that fails it.
    pub(crate) fn limits(&self) -> Vec<(Function, String)> {
        let limits = self.0.domain.limits.iter();
        limits
            .map(|limit| (limit.function(), self.0.domain.refusal(*limit)))
            .collect()
    }

    /// Why it answers no position of this many numbers, with the way out. None if it answers some.
    pub(crate) fn refusal_of_length(&self, length: usize) -> Option<String> {
        let mut limits = self.0.domain.limits.iter();
        let broken = limits.find(|limit| !limit.allows_length(length))?;
        Some(self.0.domain.refusal(*broken))
    }

    /// The text rule that it was guessed from.
    pub(crate) fn rule(&self) -> Option<&Program> {
        self.0.rule.as_ref()
    }

    /// Whether the formula also held at the options of its positions, so that it can choose a move.
    pub(crate) fn covers_options(&self) -> bool {
        self.0.covers_options
    }
}

impl fmt::Display for Conjecture {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.text())
    }
}

impl fmt::Debug for Conjecture {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Conjecture").field(&self.text()).finish()
    }
}
