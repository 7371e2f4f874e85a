//! A rule for each residue of a number: a constant, a linear term, or the answer for a smaller number.
//!
//! That covers periods, values that rise with a period, and recurrences on the digits such as
//! g(2n + 1) = g(n).

use super::logic::Fit;
use super::series::{Series, shifted};
use crate::budget::cost::guess as cost;
use crate::budget::meter::Meter;
use crate::error::Result;
use crate::guess::formula::phrase::{HEAP_COST, Phrase};
use crate::guess::unproved_period;

/// The longest period that still reads as a formula.
const LONGEST_PERIOD: u64 = 100;
/// The largest modulus of rules that are not all constants, and of recurrences.
const LONGEST_RISING_PERIOD: u64 = 24;
const LONGEST_RECURRENCE: u64 = 9;
/// The points that are used. What they suggest is then tried on every row.
const MOST_POINTS: usize = 4096;
/// How many points a residue needs before a constant is believed for it, and before any other rule is.
const FEWEST_FOR_CONSTANT: usize = 3;
const FEWEST_FOR_RULE: usize = 6;
/// The first points, which a recurrence may start from.
pub(super) const STARTING_POINTS: usize = 10;
/// However long a period is, it is as natural as a term of this cost.
const PERIOD_COST: u32 = 20;

/// How many of the first points a period need not fit.
pub(super) fn preperiod(points: usize) -> usize {
    points.min(MOST_POINTS) * 2 / 5
}

/// The rules of the least modulus that has them, with no recurrence.
pub(super) fn period(series: &Series, meter: &Meter) -> Result<Option<Fit>> {
    let points = &series.points[..series.points.len().min(MOST_POINTS)];
    // Residues may rise at different rates, and a series with gaps has no run of values to repeat.
    // So the small moduli are tried one by one, and only then the period of the values.
    let (tried, repeating) = match series.is_unbroken() {
        true => (
            LONGEST_RISING_PERIOD,
            unproved_period(&Vec::from_iter(points.iter().map(|point| point.1)), meter)?,
        ),
        false => (LONGEST_PERIOD, None),
    };
    let longer = repeating
        .map(|(period, _)| period.period())
        .filter(|length| (tried + 1..=LONGEST_PERIOD).contains(length));
    for modulus in (1..=tried).chain(longer) {
        let rules = rules(
            series,
            &points[preperiod(points.len())..],
            modulus,
            false,
            meter,
        )?;
        if let Some(rules) = rules {
            // One constant for all is left to the search, which allows it fewer exceptions.
            let phrase = cases(series, &rules);
            let cost = (phrase.cost() * 2 / 3).min(PERIOD_COST) + series.number.cost() - HEAP_COST;
            return Ok((!matches!(phrase, Phrase::Number(_))).then_some(Fit { phrase, cost }));
        }
    }
    Ok(None)
}

/// The cheapest rules of which some are recurrences.
pub(super) fn recurrence(series: &Series, meter: &Meter) -> Result<Option<Fit>> {
    let points = &series.points[..series.points.len().min(MOST_POINTS)];
    let mut found = Vec::new();
    for modulus in (2..=LONGEST_RECURRENCE).filter(|_| series.is_unbroken()) {
        let rules = rules(series, &points[STARTING_POINTS..], modulus, true, meter)?;
        found.extend(rules.map(|rules| cases(series, &rules)));
    }
    found.retain(|phrase| {
        phrase
            .nodes()
            .iter()
            .any(|node| matches!(node, Phrase::Recur(_)))
    });
    Ok(found
        .into_iter()
        .min_by_key(Phrase::cost)
        .map(|phrase| Fit {
            cost: phrase.cost() * 3 / 4,
            phrase,
        }))
}

fn rules(
    series: &Series,
    points: &[(u64, u64)],
    modulus: u64,
    recurs: bool,
    meter: &Meter,
) -> Result<Option<Vec<Phrase>>> {
    let mut rules = Vec::new();
    for residue in 0..modulus {
        meter.charge(points.len() as u64 * cost::TEST_POINT * if recurs { 8 } else { 1 })?;
        let own = points.iter().filter(|point| point.0 % modulus == residue);
        let class = Class {
            series,
            modulus,
            residue,
            points: own
                .map(|&(n, answer)| ((n / modulus).into(), answer.into()))
                .collect(),
        };
        match class.plain().or_else(|| recurs.then(|| class.recurring())?) {
            Some(rule) => rules.push(rule),
            None => return Ok(None),
        }
    }
    Ok(Some(rules))
}

/// The numbers `modulus * q + residue`.
struct Class<'a> {
    series: &'a Series,
    modulus: u64,
    residue: u64,
    /// Each `q` with its answer.
    points: Vec<(i128, i128)>,
}

impl Class<'_> {
    fn plain(&self) -> Option<Phrase> {
        let (slope, offset) = line(&self.points)?;
        let enough = match slope {
            0 => self.points.len() >= FEWEST_FOR_CONSTANT,
            _ => self.points.len() >= FEWEST_FOR_RULE && self.modulus <= LONGEST_RISING_PERIOD,
        };
        self.linear(slope, offset).filter(|_| enough)
    }

    /// `slope * q + offset` as a term of the number.
    fn linear(&self, slope: u64, offset: i128) -> Option<Phrase> {
        if slope == 0 {
            return offset.try_into().ok().map(Phrase::Number);
        }
        let divides =
            |&divisor: &u64| slope.is_multiple_of(divisor) && self.modulus.is_multiple_of(divisor);
        let common = (1..=self.modulus).rev().find(divides)?;
        let mut term = self.series.number.clone();
        if slope > common {
            term = Phrase::call("times", [Phrase::Number(slope / common), term]);
        }
        if self.modulus > common {
            term = term.with("over", self.modulus / common);
        }
        shifted(
            term,
            offset - i128::from(slope * self.residue / self.modulus),
        )
    }

    /// The cheapest rule from the answer at `step * q + start`. Each step shrinks the number by a
    /// sixth at least, which bounds the depth of a recurrence.
    fn recurring(&self) -> Option<Phrase> {
        let mut rules = Vec::new();
        for step in (1..=self.modulus * 5 / 6).filter(|_| self.points.len() >= FEWEST_FOR_RULE) {
            for start in -1..=i128::from(step) + 1 {
                let earlier =
                    |&(q, _): &(i128, i128)| self.series.answer(i128::from(step) * q + start);
                let Some(earlier) = self.points.iter().map(earlier).collect::<Option<Vec<_>>>()
                else {
                    continue;
                };
                let call = Phrase::Recur(self.linear(step, start)?.into());
                rules.extend(self.by_choice(&earlier, &call));
                for factor in (1..=self.modulus).filter(|_| self.series.grundy) {
                    rules.extend(self.by_sum(&earlier, &call, factor));
                }
            }
        }
        rules.into_iter().min_by_key(Phrase::cost)
    }

    /// `factor` times the earlier answer, plus a linear term.
    fn by_sum(&self, earlier: &[u64], call: &Phrase, factor: u64) -> Option<Phrase> {
        let rest = |(&(q, answer), &earlier): (&(i128, i128), &u64)| {
            (q, answer - i128::from(factor) * i128::from(earlier))
        };
        let (slope, offset) = line(
            &self
                .points
                .iter()
                .zip(earlier)
                .map(rest)
                .collect::<Vec<_>>(),
        )?;
        let multiple = match factor {
            1 => call.clone(),
            _ => Phrase::call("times", [Phrase::Number(factor), call.clone()]),
        };
        match slope {
            0 => shifted(multiple, offset),
            _ => Some(Phrase::call(
                "plus",
                [multiple, self.linear(slope, offset)?],
            )),
        }
    }

    /// One answer where the earlier answer is some value, and another elsewhere.
    fn by_choice(&self, earlier: &[u64], call: &Phrase) -> Option<Phrase> {
        (0..4).find_map(|value| {
            let answer = |holds: bool| {
                let pairs = self.points.iter().zip(earlier);
                let mut answers = pairs
                    .filter(|pair| (*pair.1 == value) == holds)
                    .map(|pair| pair.0.1);
                let first = answers.next()?;
                answers.all(|other| other == first).then_some(first as u64)
            };
            let (then, otherwise) = (answer(true)?, answer(false)?);
            Some(match self.series.grundy {
                true => (call.clone().with("equals", value))
                    .choose(Phrase::Number(then), Phrase::Number(otherwise)),
                false if then == value => call.clone(),
                false => call.clone().negated(),
            })
        })
    }
}

/// The slope and offset of the line through all of the points, if its slope is a small whole number.
fn line(points: &[(i128, i128)]) -> Option<(u64, i128)> {
    let &[(x, y), (next_x, next_y), ..] = points else {
        return None;
    };
    let slope = i128::from(u8::try_from((next_y - y) / (next_x - x)).ok()?);
    let offset = y - slope * x;
    let straight = points.iter().all(|&(x, y)| y == slope * x + offset);
    straight.then_some((slope as u64, offset))
}

/// One phrase from the rule of each residue. The commonest rule comes last.
fn cases(series: &Series, rules: &[Phrase]) -> Phrase {
    let mut kinds: Vec<&Phrase> = Vec::new();
    for rule in rules {
        if !kinds.contains(&rule) {
            kinds.push(rule);
        }
    }
    kinds.sort_by_key(|&kind| {
        (
            rules.iter().filter(|&rule| rule == kind).count(),
            kind.cost(),
        )
    });
    let constant = |rule: &Phrase| match rule {
        Phrase::Number(value) => Some(*value),
        _ => None,
    };
    let residue = series.number.clone().with("modulo", rules.len() as u64);
    match rules.iter().map(constant).collect::<Option<Vec<_>>>() {
        Some(_) if kinds.len() > 1 && !series.grundy => {
            return serves(series, rules, &Phrase::Number(1));
        }
        Some(cycle) if kinds.len() > 1 && counts_up(&cycle) => {
            let number = shifted(series.number.clone(), cycle[0].into());
            return number.map_or(residue, |number| number.with("modulo", cycle.len() as u64));
        }
        Some(cycle) if kinds.len() > 1 => {
            return Phrase::call("item", [Phrase::Numbers(cycle), residue]);
        }
        _ => {}
    }
    let last = kinds[kinds.len() - 1].clone();
    let add_case = |otherwise, &kind: &&Phrase| {
        Phrase::If([serves(series, rules, kind), kind.clone(), otherwise].into())
    };
    kinds.iter().rev().skip(1).fold(last, add_case)
}

/// Whether a cycle is 0, 1, 2, ... from some place on.
fn counts_up(cycle: &[u64]) -> bool {
    let length = cycle.len() as u64;
    cycle[0] < length
        && (cycle[0]..)
            .zip(cycle)
            .all(|(count, &value)| count % length == value)
}

/// The condition that a number's residue has this rule, by the least modulus that tells.
fn serves(series: &Series, rules: &[Phrase], rule: &Phrase) -> Phrase {
    let has: Vec<_> = rules.iter().map(|other| other == rule).collect();
    let tells =
        |&modulus: &usize| has.len() % modulus == 0 && has[modulus..] == has[..has.len() - modulus];
    let modulus = (2..has.len()).find(tells).unwrap_or(has.len());
    let (inside, outside): (Vec<_>, Vec<_>) =
        (0..modulus as u64).partition(|&residue| has[residue as usize]);
    let among = |residues: Vec<u64>| {
        let residue = series.number.clone().with("modulo", modulus as u64);
        match residues[..] {
            [1] if modulus == 2 => Phrase::call("is_odd", [series.number.clone()]),
            [0] if modulus == 2 => Phrase::call("is_odd", [series.number.clone()]).negated(),
            [only] => residue.with("equals", only),
            [0, _, .., last] if last as usize + 1 == residues.len() => {
                residue.with("is_less", last + 1)
            }
            _ => Phrase::call("contains", [Phrase::Numbers(residues), residue]),
        }
    };
    match inside.len() < outside.len() || inside.len() == outside.len() && series.grundy {
        true => among(inside),
        false => among(outside).negated(),
    }
}
