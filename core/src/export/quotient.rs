//! Misere play of several heaps, by the tables of a quotient.

use super::request::{GIVE_UP_TO, too_long};
use super::stored::{MOST_LETTERS, MOST_PLAIN_VALUES};
use crate::budget::memory;
use crate::error::{Result, error};
use crate::model::call::{Call, Play};
use crate::model::period::Period;
use crate::model::quotient::{Element, IDENTITY, Quotient};
use crate::search::Solver;
use crate::source::{Writer, template};

/// The helpers `times` and `is_lost`, and the period with which they hold for every heap, if any.
/// None for a game or a play that has no quotient.
pub(super) fn write(
    writer: &Writer,
    solver: &Solver,
    up_to: Option<u64>,
    call: &Call,
) -> Result<Option<(String, Option<Period>)>> {
    let (largest, meter) = (up_to.unwrap_or(u64::MAX), &call.meter);
    let quotient = match call.play {
        Play::Normal => None,
        Play::Misere => (solver.rule()).quotient(largest, meter.quotient_share(), meter)?,
    };
    let Some(quotient) = quotient else {
        return Ok(None);
    };
    let why = if !quotient.covers(largest) {
        error!(Unsupported, "{}", quotient.why_no_period())
    } else if let Some(fitted) = fit(writer, &quotient, largest)? {
        return Ok(Some(fitted));
    } else {
        too_long(format_args!(
            "the tables of this misere quotient are longer"
        ))
    };
    let (mut fitting, mut too_large) = (0, largest.min(quotient.last_heap() + 1));
    while fitting + 1 < too_large {
        let middle = fitting.midpoint(too_large);
        match fit(writer, &quotient, middle)? {
            Some(_) => fitting = middle,
            None => too_large = middle,
        }
    }
    Err(error!(
        Unsupported,
        "{why}; {GIVE_UP_TO}, with N at most {fitting}, or more with a format of one heap, such as \"T: n\""
    ))
}

/// The helpers for heaps up to `largest`, which the quotient covers, unless they are too long.
fn fit(
    writer: &Writer,
    quotient: &Quotient,
    largest: u64,
) -> Result<Option<(String, Option<Period>)>> {
    let end = |period: &Period| period.preperiod() + period.period() - 1;
    let period = quotient.period.filter(|period| end(period) <= largest);
    let last = period.as_ref().map_or(largest, end);
    let Some(tables) = Tables::of(quotient, last)? else {
        return Ok(None);
    };
    let numbers = |numbers: &[u64]| match writer.numbers(numbers.iter().copied()) {
        text if numbers.len() > MOST_PLAIN_VALUES => text.replace(' ', ""),
        text => text,
    };
    let writer = (writer.with_period(last, period))
        .with("kinds", numbers(&tables.kinds))
        .with("count", tables.products.len() / tables.is_lost.len())
        .with("products", numbers(&tables.products))
        .with("is_lost", numbers(&tables.is_lost));
    let helpers = writer.fill(template!("quotient"));
    Ok((helpers.len() <= MOST_LETTERS).then_some((helpers, period)))
}

/// The part of a quotient that the heaps up to some size generate, numbered afresh.
struct Tables {
    /// For each heap, which of the heaps' distinct elements it has.
    kinds: Vec<u64>,
    /// For each element, its product with each kind.
    products: Vec<u64>,
    is_lost: Vec<u64>,
}

impl Tables {
    /// None if they are sure to be too long.
    fn of(quotient: &Quotient, last: u64) -> Result<Option<Self>> {
        if last > MOST_LETTERS as u64 {
            return Ok(None);
        }
        let (monoid, mut kinds) = (&quotient.monoid, Vec::new());
        let heaps =
            memory::collect((0..=last).map(|heap| number(&mut kinds, quotient.element(heap))))?;
        let (mut elements, mut products, mut next) = (vec![IDENTITY], Vec::new(), 0);
        while let Some(&element) = elements.get(next) {
            if products.len() > MOST_LETTERS {
                return Ok(None);
            }
            for &kind in &kinds {
                memory::push(
                    &mut products,
                    number(&mut elements, monoid.times(element, kind)),
                )?;
            }
            next += 1;
        }
        let is_lost = elements
            .iter()
            .map(|&x| u64::from(monoid.is_lost[usize::from(x)]));
        Ok(Some(Self {
            kinds: heaps,
            products,
            is_lost: memory::collect(is_lost)?,
        }))
    }
}

/// The place of an element in a list, which it joins if it is new.
fn number(list: &mut Vec<Element>, element: Element) -> u64 {
    let place = list.iter().position(|&other| other == element);
    place.unwrap_or_else(|| {
        list.push(element);
        list.len() - 1
    }) as u64
}
