//! The amounts that a subtraction game allows.

use std::fmt;
use std::ops::RangeInclusive;

use super::family::{Class, Family};
use crate::arith;
use crate::budget::cost::games as cost;
use crate::budget::memory;
use crate::budget::meter::Meter;
use crate::error::{Result, error};
use crate::games::spec::{self, Values};
use crate::model::formula::{Number::Fixed, Takes};
use crate::model::listing::{Flow, Visit, completed};
use crate::tables::Amounts;
use crate::words;

/// Never empty, and without 0.
pub(crate) struct TakeSet {
    /// Ascending, with a gap between any two.
    ranges: Vec<RangeInclusive<u64>>,
    families: Vec<Family>,
    least: u64,
}

impl TakeSet {
    pub(crate) fn new(
        mut ranges: Vec<RangeInclusive<u64>>,
        mut families: Vec<Family>,
    ) -> Result<Self> {
        merge(&mut ranges);
        families.sort_unstable();
        families.dedup();
        let starts = ranges.first().map(|range| *range.start());
        match families
            .iter()
            .map(|family| family.least())
            .chain(starts)
            .min()
        {
            None => Err(error!(
                InvalidGame,
                "the subtraction set is empty; list its amounts, as in subtraction:1,3,4"
            )),
            Some(0) => Err(error!(
                InvalidGame,
                "a take of 0 is not a move; every amount must be at least 1"
            )),
            Some(least) => Ok(Self {
                ranges,
                families,
                least,
            }),
        }
    }

    pub(crate) fn one_or_prime() -> Self {
        Self {
            ranges: vec![1..=1],
            families: vec![Family::Primes],
            least: 1,
        }
    }

    /// The set of these parts. `values` gives the numbers of each parameter that they name.
    pub(crate) fn from_parts(parts: &[Takes], values: &Values) -> Result<Self> {
        let (mut ranges, mut families) = (Vec::new(), Vec::new());
        for &part in parts {
            match part {
                Takes::Range(start, end) => {
                    let (start, end) = (spec::value(start, values), spec::value(end, values));
                    if start > end {
                        return Err(error!(
                            InvalidGame,
                            "the range {start}..{end} is empty; write the smaller amount first"
                        ));
                    }
                    memory::push(&mut ranges, start..=end)?;
                }
                Takes::List(index) => {
                    memory::reserve(&mut ranges, values(index).len())?;
                    ranges.extend(values(index).iter().map(|&take| take as u64..=take as u64));
                }
                Takes::Powers(base) => match spec::value(base, values) {
                    base @ 0..2 => {
                        return Err(error!(
                            InvalidGame,
                            "the base of powers-of-B must be at least 2, not {base}"
                        ));
                    }
                    base => memory::push(&mut families, Family::Powers(base))?,
                },
                named => memory::push(&mut families, Family::of(named))?,
            }
        }
        Self::new(ranges, families)
    }

    pub(super) fn least(&self) -> u64 {
        self.least
    }

    /// The listed ranges that end at `floor` or later.
    fn ranges_from(&self, floor: u64) -> &[RangeInclusive<u64>] {
        &self.ranges[self.ranges.partition_point(|range| *range.end() < floor)..]
    }

    pub(super) fn first_listed_from(&self, floor: u64) -> Option<u64> {
        Some(floor.max(*self.ranges_from(floor).first()?.start()))
    }

    fn range_with(&self, take: u64) -> Option<&RangeInclusive<u64>> {
        self.ranges_from(take)
            .first()
            .filter(|range| range.contains(&take))
    }

    fn contains(&self, take: u64) -> bool {
        // A set may name thousands of bases, and the walk in `modulus` meets each of them.
        self.range_with(take).is_some()
            || self.families.binary_search(&Family::Powers(take)).is_ok()
            || self.families.iter().any(|family| family.contains(take))
    }

    /// Lists what a heap can become, largest first.
    pub(super) fn options(&self, heap: u64, meter: &Meter, visit: &mut Visit) -> Flow {
        self.members(1, 1, heap, meter, &mut |take| visit(&[heap - take]))
    }

    pub(super) fn is_option(&self, heap: u64, parts: &[u64]) -> bool {
        matches!(*parts, [left] if left < heap && self.contains(heap - left))
    }

    /// Lists the members among `first`, `first + step`, ... up to `last`. `first` is at least 1.
    pub(crate) fn members(
        &self,
        first: u64,
        step: u64,
        last: u64,
        meter: &Meter,
        visit: &mut dyn FnMut(u64) -> Flow,
    ) -> Flow {
        let common_prime = match self.families[..] {
            [] => None,
            _ => arith::factor(step)
                .iter()
                .copied()
                .find(|&prime| first.is_multiple_of(prime)),
        };
        let mut class = Class {
            first,
            step,
            last,
            common_prime,
        };
        let mut ranges = self.ranges_from(first);
        while class.first <= last {
            let mut next = None;
            while let [range, later @ ..] = ranges
                && *range.start() <= last
            {
                meter.charge(cost::RANGE_MEMBER)?;
                next = class
                    .at_least(*range.start())
                    .filter(|take| range.contains(take));
                if next.is_some() {
                    break;
                }
                ranges = later;
            }
            for family in &self.families {
                let nearer = Class {
                    last: next.unwrap_or(last),
                    ..class
                };
                next = family.first_in(nearer, meter)?.or(next);
            }
            let Some(take) = next else { break };
            visit(take)?;
            let Some(first) = take.checked_add(step) else {
                break;
            };
            class.first = first;
        }
        Ok(())
    }

    /// The `m` for which the set holds 1 to `m - 1` and no multiple of `m`, if there is one.
    pub(super) fn modulus(&self) -> Option<u64> {
        let mut modulus: u64 = 1;
        while self.contains(modulus) {
            modulus = self
                .range_with(modulus)
                .map_or(modulus, |range| *range.end())
                .checked_add(1)?;
        }
        let in_range =
            |range: &RangeInclusive<u64>| range.end() / modulus * modulus >= *range.start();
        let primes = arith::factor(modulus);
        let has_multiple = modulus == 1
            || self.ranges.iter().any(in_range)
            || self
                .families
                .iter()
                .any(|family| family.has_multiple_of(&primes));
        (!has_multiple).then_some(modulus)
    }

    pub(super) fn is_one_or_prime(&self) -> bool {
        self.families == [Family::Primes]
            && matches!(&self.ranges[..], [range] if self.least == 1 && *range.end() < 4)
    }

    pub(super) fn as_interval(&self) -> Option<(u64, u64)> {
        match (&self.ranges[..], &self.families[..]) {
            ([range], []) => Some(range.clone().into_inner()),
            _ => None,
        }
    }

    pub(super) fn as_one_two_k(&self) -> Option<u64> {
        match (&self.ranges[..], &self.families[..]) {
            ([small, k], []) if *small == (1..=2) && k.start() == k.end() => Some(*k.start()),
            _ => None,
        }
    }

    /// The base, if the set is its powers and nothing else.
    pub(super) fn as_powers(&self) -> Option<u64> {
        let [family @ Family::Powers(base)] = self.families[..] else {
            return None;
        };
        let mut listed = self.ranges.iter().cloned().flatten();
        listed.all(|take| family.contains(take)).then_some(base)
    }

    pub(super) fn has_multiples_of_every_number(&self) -> bool {
        self.families
            .iter()
            .any(|family| family.has_multiples_of_every_number())
    }

    /// The ranges in ascending order, and then the families.
    pub(crate) fn parts(&self) -> Result<Vec<Takes>> {
        let range =
            |range: &RangeInclusive<u64>| Takes::Range(Fixed(*range.start()), Fixed(*range.end()));
        let families = self.families.iter().map(|family| family.part());
        memory::collect(self.ranges.iter().map(range).chain(families))
    }

    /// A move, as an order to the player.
    pub(super) fn describe(&self) -> String {
        let families = self.families.iter().map(|family| family.in_words());
        let amounts = words::either(words::runs(&self.ranges, " to ").chain(families));
        format!("take {amounts} from one heap")
    }
}

/// Sorts ranges, and joins those that touch or overlap.
fn merge(ranges: &mut Vec<RangeInclusive<u64>>) {
    ranges.sort_unstable_by_key(|range| *range.start());
    ranges.dedup_by(|range, kept| {
        let joins = *range.start() <= kept.end().saturating_add(1);
        if joins {
            *kept = *kept.start()..=*kept.end().max(range.end());
        }
        joins
    });
}

impl fmt::Display for TakeSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let families = self.families.iter().map(Family::to_string);
        let mut items = words::runs(&self.ranges, "..").chain(families);
        f.write_str(&items.next().unwrap_or_default())?;
        items.try_for_each(|item| write!(f, ",{item}"))
    }
}

impl Amounts for TakeSet {
    fn largest(&self) -> Option<u64> {
        self.ranges
            .last()
            .filter(|_| self.families.is_empty())
            .map(|range| *range.end())
    }

    fn up_to(&self, limit: u64, meter: &Meter) -> Result<Vec<RangeInclusive<u64>>> {
        let listed = self
            .ranges
            .iter()
            .take_while(|range| *range.start() <= limit);
        let mut ranges =
            memory::collect(listed.map(|range| *range.start()..=limit.min(*range.end())))?;
        meter.charge(cost::RANGE_MEMBER * ranges.len() as u64)?;
        if self.families.is_empty() {
            return Ok(ranges);
        }
        let named = Self {
            ranges: Vec::new(),
            families: memory::copy_of(&self.families)?,
            least: self.least,
        };
        completed(named.members(1, 1, limit, meter, &mut |take| {
            meter.reserve(&mut ranges, 1)?;
            ranges.push(take..=take);
            Ok(())
        }))?;
        merge(&mut ranges);
        Ok(ranges)
    }
}
