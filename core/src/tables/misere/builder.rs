//! Extends a verified quotient one heap at a time, until its elements repeat for long enough.

use std::sync::Arc;

use super::candidate::{Candidate, Counter, Product};
use super::verifier::{Verdict, Verifier};
use crate::budget::cost::misere as cost;
use crate::budget::memory;
use crate::budget::meter::Meter;
use crate::error::{Result, error};
use crate::model::period::{Period, tail_matches};
use crate::model::quotient::{Element, IDENTITY, Monoid, Quotient};
use crate::tables::octal::Code;

/// Between two searches for a period, the heaps grow by one part in so many.
const SEARCH_GROWTH: usize = 8;
/// More would have too many readings for any memory.
const MOST_COUNTERS: usize = 16;

/// It is whole after an error, and can go on.
pub(super) struct Builder {
    verifier: Verifier,
    elements: Vec<Element>,
    period: Option<Period>,
    /// The number of heaps at which to look for a period next.
    next_search: usize,
    /// The work that these heaps took. Attempts that were cut short are left out, so it depends
    /// only on the game.
    work: u64,
}

impl Builder {
    /// Starts with heap 0, which has no move.
    pub(super) fn new(code: &Code) -> Result<Self> {
        let monoid = Arc::new(Monoid {
            products: vec![IDENTITY],
            is_lost: vec![false],
        });
        let elements = vec![IDENTITY];
        let (verifier, elements) = repaired(
            code,
            Candidate { monoid, elements },
            &Meter::new(1, None, None),
        )?;
        Ok(Self {
            verifier,
            elements,
            period: None,
            next_search: 0,
            work: 0,
        })
    }

    pub(super) fn work(&self) -> u64 {
        self.work
    }

    pub(super) fn bytes(&self) -> u64 {
        self.verifier.bytes() + size_of_val(&self.elements[..]) as u64
    }

    pub(super) fn quotient(&self, too_little_work: u64) -> Result<Quotient> {
        Ok(Quotient {
            monoid: Arc::clone(self.verifier.monoid()),
            elements: memory::copy_of(&self.elements)?,
            period: self.period,
            too_little_work,
        })
    }

    /// Goes on until the quotient covers `heap`.
    pub(super) fn reach(&mut self, code: &Code, heap: u64, meter: &Meter) -> Result<()> {
        while self.period.is_none() && self.elements.len() as u64 <= heap {
            let (before, count) = (meter.done(), self.elements.len());
            if count >= self.next_search && !code.unequal {
                meter.charge(cost::PERIOD_HEAP * count as u64)?;
                self.period = proved_period(&self.elements, code.largest_take())?;
                self.next_search = count + count / SEARCH_GROWTH + 1;
            } else {
                self.add_heap(code, meter)?;
            }
            self.work += meter.done() - before;
        }
        Ok(())
    }

    fn add_heap(&mut self, code: &Code, meter: &Meter) -> Result<()> {
        meter.reserve(&mut self.elements, 1)?;
        if let Some(element) = self.verifier.find_element(code, &self.elements, meter)? {
            self.elements.push(element);
            return Ok(());
        }
        let old = Candidate {
            monoid: Arc::clone(self.verifier.monoid()),
            elements: memory::collect(self.elements.iter().copied().chain([IDENTITY]))?,
        };
        let counter = [Counter {
            heap: self.elements.len(),
            index: 2,
            period: 2,
        }];
        let candidate = Product::new(code, &old, &counter, meter)?.minimised(meter)?;
        (self.verifier, self.elements) = repaired(code, candidate, meter)?;
        Ok(())
    }
}

/// Mends the least failure of a candidate until there is none. A quotient may be infinite, and a
/// repair may break a smaller position, so only the budget is sure to end this.
fn repaired(
    code: &Code,
    mut candidate: Candidate,
    meter: &Meter,
) -> Result<(Verifier, Vec<Element>)> {
    loop {
        match Verifier::verify(code, &candidate.monoid, &candidate.elements, meter)? {
            Verdict::Proved(verifier) => return Ok((verifier, candidate.elements)),
            Verdict::FailsAt(position) => candidate = mended(code, &candidate, &position, meter)?,
        }
    }
}

/// A candidate in which `position` has the other winner, with counters for as few of its heap
/// sizes as will do.
fn mended(code: &Code, old: &Candidate, position: &[usize], meter: &Meter) -> Result<Candidate> {
    let monoid = &old.monoid;
    let product = (position.iter()).fold(IDENTITY, |x, &heap| monoid.times(x, old.elements[heap]));
    let is_lost = !monoid.is_lost[usize::from(product)];
    let counter = |heaps: &[usize]| {
        let (index, period) = cycle(monoid, old.elements[heaps[0]]);
        Counter {
            heap: heaps[0],
            index: index.max(heaps.len() - 1),
            period: period * (1 + period % 2),
        }
    };
    let all = memory::collect(
        position
            .chunk_by(usize::eq)
            .map(counter)
            .take(MOST_COUNTERS),
    )?;
    let mut subsets = memory::collect(1..1_u32 << all.len())?;
    subsets.sort_by_key(|subset| subset.count_ones());
    for subset in subsets {
        let chosen = (0..).zip(&all).filter(|(bit, _)| subset >> bit & 1 == 1);
        let counters = memory::collect(chosen.map(|(_, &counter)| counter))?;
        let product = Product::new(code, old, &counters, meter)?;
        if product.is_lost(position) == is_lost {
            return product.minimised(meter);
        }
    }
    Err(error!(
        Unsupported,
        "no quotient was found for the next heap"
    ))
}

/// The least index and period with which the powers of `x` repeat.
fn cycle(monoid: &Monoid, x: Element) -> (usize, usize) {
    let powers = |first| std::iter::successors(Some(first), |&power| Some(monoid.times(power, x)));
    let in_cycle = powers(x).nth(monoid.order()).unwrap_or(x);
    let period = 1 + powers(in_cycle)
        .skip(1)
        .take_while(|&power| power != in_cycle)
        .count();
    let pairs = powers(IDENTITY).zip(powers(IDENTITY).skip(period));
    (
        pairs.take_while(|(early, late)| early != late).count(),
        period,
    )
}

/// The least period that verified elements prove. With t the largest take, a period p from heap
/// q >= 1 lasts for ever once 2q + 2p + t heaps have it.
fn proved_period(elements: &[Element], largest_take: usize) -> Result<Option<Period>> {
    let (count, matches) = (elements.len(), tail_matches(elements)?);
    Ok((1..count).find_map(|period| {
        let start = count - period - matches[period] as usize;
        let is_proved = count >= 2 * (start.max(1) + period) + largest_take;
        is_proved.then(|| Period::new(start as u64, period as u64))
    }))
}
