//! A formula that fits every example, and is not proved.

use std::cell::Cell;
use std::fmt;
use std::sync::Arc;

use super::domain::{Domain, Limit};
use super::examples::Examples;
use super::formula::eval::{Fault, Formula};
use super::formula::source::Language;
use super::formula::word::Natural;
use super::formula::wording::wording;
use super::search::work;
use crate::budget::memory::{self, out_of_memory};
use crate::budget::meter::Meter;
use crate::error::{Result, error};
use crate::words;

/// A formula from [`guess`](crate::guess). It fits every example, and may still be wrong elsewhere.
#[derive(Clone, PartialEq)]
pub struct Conjecture(Arc<Details>);

#[derive(PartialEq)]
struct Details {
    formula: Formula,
    domain: Domain,
    checked: u64,
    text: String,
}

impl Eq for Conjecture {}

impl Conjecture {
    pub(super) fn new(formula: Formula, examples: &Examples) -> Self {
        let domain = Domain::of(examples, formula.shape);
        let checked = examples.len() as u64;
        let text = format!(
            "Conjecture: {}\n{}It fits all {checked} examples, and is not proved.",
            wording(&formula),
            domain.wording()
        );
        Self(Arc::new(Details {
            formula,
            domain,
            checked,
            text,
        }))
    }

    /// The formula in a few plain lines, with no newline after the last. The wording may change.
    pub fn text(&self) -> &str {
        &self.0.text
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
        if !self.0.formula.shape.grundy {
            return Err(error!(
                Unsupported,
                "this conjecture was guessed from winners, so it has no Grundy values"
            ));
        }
        let value = self.answer(position, meter)?;
        u64::try_from(value)
            .map_err(|_| error!(Unsupported, "the Grundy value, {value}, is above 2^64-1"))
    }

    fn answer(&self, position: &[u64], meter: &Meter) -> Result<Natural> {
        self.0.domain.check(position)?;
        let mut sorted = Vec::new();
        if self.0.domain.sorts {
            sorted = memory::collect(position.iter().copied())?;
            sorted.sort_unstable();
        }
        let heaps = if sorted.is_empty() { position } else { &sorted };
        let stop = Cell::new(None);
        let answer = self.0.formula.watched_answer(heaps, &|word, number| {
            let work = work::of_word(word, number.try_into().unwrap_or(u64::MAX));
            (meter.charge_input(work).map_err(|why| stop.set(Some(why)))).is_ok()
        });
        answer.map_err(|fault| match (stop.take(), fault) {
            (Some(why), _) => why,
            (None, Fault::NoMemory) => out_of_memory(),
            (None, Fault::NoValue) => error!(
                InvalidPosition,
                "the conjecture has no value at {}: a step of its formula is undefined there, \
                 such as a division by 0, or is too large to work out",
                words::position(position)
            ),
        })
    }

    /// The formula alone, in words that follow "Conjecture: ".
    pub(crate) fn claim(&self) -> String {
        wording(&self.0.formula)
    }

    /// The count of numbers that a position must have, if it is fixed.
    pub(crate) fn heap_count(&self) -> Option<usize> {
        self.0.domain.limits.iter().find_map(|limit| match *limit {
            Limit::OneHeap => Some(1),
            Limit::Exactly(count) => Some(count),
            _ => None,
        })
    }

    /// Whether it answers a list as independent heaps, by the XOR of their values.
    pub(crate) fn is_sum(&self) -> bool {
        self.0.formula.shape.is_sum() && self.heap_count().is_none()
    }

    pub(crate) fn has_grundy(&self) -> bool {
        self.0.formula.shape.grundy
    }

    /// Why it answers no position of this many numbers, with the way out. None if it answers some.
    pub(crate) fn refusal_of_length(&self, length: usize) -> Option<String> {
        let mut limits = self.0.domain.limits.iter();
        let broken = limits.find(|limit| !limit.allows_length(length))?;
        Some(broken.refusal())
    }

    /// C++11 for file scope, which defines `first_wins` and the namespace `conjecture`.
    pub(crate) fn cpp_source(&self) -> String {
        Language::Cpp.source(&self.0.formula, &self.0.domain)
    }

    /// Python that defines `first_wins`. It needs `List` from `typing`.
    pub(crate) fn python_source(&self) -> String {
        Language::Python.source(&self.0.formula, &self.0.domain)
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
