//! Misere play of several heaps, by the tables of a quotient.

use super::plan::{Plan, function_of};
use super::request::{GIVE_UP_TO, too_long};
use super::stored::{MOST_LETTERS, Stored, folded};
use crate::budget::memory;
use crate::error::{Result, error};
use crate::lang::emit::{Emitter, Flow, Type};
use crate::lang::interval::Interval;
use crate::model::call::{Call, Play};
use crate::model::period::Period;
use crate::model::quotient::{Element, IDENTITY, Quotient};
use crate::search::Solver;

const ABOUT: &str = "The misere quotient (Plambeck and Siegel): each position has an element, and the empty one has 0. \
                     One more heap multiplies it by the element of that heap's kind, and the result decides the winner.";

/// The tables of a quotient for the heaps up to `last`, as the program holds them.
pub(super) struct Fitted {
    /// As in [`Tables`].
    tables: [Stored; 3],
    elements: usize,
    kinds: usize,
    pub last: u64,
    /// With which they hold for every heap.
    pub period: Option<Period>,
}

impl Fitted {
    /// Writes the helpers `times` and `is_lost`, and lets them decide the winner.
    pub(super) fn write(
        &self,
        emitter: &mut Emitter,
        plan: &mut Plan,
        longest_take: u64,
    ) -> Flow<()> {
        let ([kinds, products, lost], last) = (&self.tables, self.last);
        let kinds = kinds.write(
            emitter,
            "KINDS",
            &format!("The kind of each heap up to {last}."),
        )?;
        let comment = format!(
            "For each element, its product with each of the {} kinds.",
            self.kinds
        );
        let products = products.write(emitter, "PRODUCTS", &comment)?;
        let lost = lost.write(emitter, "LOST", "1 for each element that is lost.")?;
        let element = Type::Number(Interval::new(0, self.elements as i128 - 1));
        let heap = Type::Number(
            self.period
                .map_or(Interval::new(0, last.into()), |_| plan.heaps),
        );
        let arguments = vec![("element".into(), element.clone()), ("n".into(), heap)];
        let mut signature =
            plan.parameters
                .helper_signature("times", arguments.clone(), Some(element));
        signature.comment = ABOUT.into();
        emitter.define(signature, &mut |emitter, scope| {
            let text = format!(
                "products[element * {} + kinds[{}]]",
                self.kinds,
                folded(last, self.period)
            );
            let (body, tables) =
                emitter.parsed(&text, &[("products", &products), ("kinds", &kinds)])?;
            Ok((body, [tables, scope.clone()].concat()))
        })?;
        let signature =
            plan.parameters
                .helper_signature("is_lost", arguments[..1].into(), Some(Type::Truth));
        emitter.define(signature, &mut |emitter, scope| {
            emitter.parsed(
                "lost[element] == 1",
                &[("lost", &lost), ("element", &scope[0].1)],
            )
        })?;
        let (wins, _) = emitter.parsed(
            "not is_lost(reduce(lambda element, n: times(element, n), heaps, 0))",
            &[],
        )?;
        plan.wins = Some(function_of(&[], wins));
        // From `late` on, heaps one period apart have the same options too.
        plan.quotient = Some(self.period.map_or("n".into(), |period| {
            let late = 2 * (last + 1) + longest_take;
            folded(late - 1, Some(Period::new(late, period.period())))
        }));
        Ok(())
    }
}

/// None for a game or a play that has no quotient.
pub(super) fn of_game(solver: &Solver, up_to: Option<u64>, call: &Call) -> Result<Option<Fitted>> {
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
    } else if let Some(fitted) = fit(&quotient, largest)? {
        return Ok(Some(fitted));
    } else {
        too_long(format_args!(
            "the tables of this misere quotient are longer"
        ))
    };
    let (mut fitting, mut too_large) = (0, largest.min(quotient.last_heap() + 1));
    while fitting + 1 < too_large {
        let middle = fitting.midpoint(too_large);
        match fit(&quotient, middle)? {
            Some(_) => fitting = middle,
            None => too_large = middle,
        }
    }
    Err(error!(
        Unsupported,
        "{why}; {GIVE_UP_TO}, with N at most {fitting}, or more with a format of one heap, such as \"T: n\""
    ))
}

/// The tables for heaps up to `largest`, which the quotient covers, unless they are too long.
fn fit(quotient: &Quotient, largest: u64) -> Result<Option<Fitted>> {
    let end = |period: &Period| period.preperiod() + period.period() - 1;
    let period = quotient.period.filter(|period| end(period) <= largest);
    let last = period.as_ref().map_or(largest, end);
    let Some(Tables {
        kinds,
        products,
        is_lost,
    }) = Tables::of(quotient, last)?
    else {
        return Ok(None);
    };
    let [Ok(a), Ok(b), Ok(c)] =
        [&kinds, &products, &is_lost].map(|table| Stored::of(table, MOST_LETTERS))
    else {
        return Ok(None);
    };
    let (tables, elements) = ([a, b, c], is_lost.len());
    let fits = tables.iter().map(Stored::letters).sum::<usize>() <= MOST_LETTERS;
    Ok(fits.then_some(Fitted {
        tables,
        elements,
        kinds: products.len() / elements,
        last,
        period,
    }))
}

/// The part of a quotient that the heaps up to some size generate, numbered afresh.
struct Tables {
    /// For each heap, which of the heaps' distinct elements it has.
    kinds: Vec<u32>,
    /// For each element, its product with each kind.
    products: Vec<u32>,
    is_lost: Vec<u32>,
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
            .map(|&x| u32::from(monoid.is_lost[usize::from(x)]));
        Ok(Some(Self {
            kinds: heaps,
            products,
            is_lost: memory::collect(is_lost)?,
        }))
    }
}

/// The place of an element in a list, which it joins if it is new.
fn number(list: &mut Vec<Element>, element: Element) -> u32 {
    let place = list.iter().position(|&other| other == element);
    place.unwrap_or_else(|| {
        list.push(element);
        list.len() - 1
    }) as u32
}
