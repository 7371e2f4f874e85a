//! Rare answers, or changes of answer, at numbers that grow by a constant factor.

use super::logic::Fit;
use super::series::{Series, shifted};
use crate::budget::cost::guess as cost;
use crate::budget::meter::Meter;
use crate::error::Result;
use crate::guess::formula::operation::Natural;
use crate::guess::formula::phrase::Phrase;
use crate::guess::formula::sequence::Sequence;

/// A sequence that grows by a factor has no more terms in a table.
const MOST_TERMS: usize = 80;
/// The most terms that may come before a rule holds, besides those that it looks back on.
const MOST_IRREGULAR: usize = 6;
const LARGEST_FACTOR: u64 = 32;
const LARGEST_DIVISOR: u64 = 8;
const LONGEST_LAG: usize = 12;

/// The cost of saying that the winner changes once, wherever that is.
const ONE_CHANGE_COST: u32 = 3;

/// The most runs that are listed, and the cost of each.
const MOST_RUNS: usize = 6;
const RUN_COST: u32 = 9;

/// Lists the runs of the rarer winner, if there are a few and all lie in the first sixteenth.
pub(super) fn early_runs(series: &Series) -> Option<Fit> {
    let (points, number) = (&series.points, &series.number);
    let (end, usual) = points[points.len() - 1];
    let runs = points.chunk_by(|a, b| a.1 == b.1);
    let runs = Vec::from_iter(runs.filter(|run| run[0].1 != usual).take(MOST_RUNS + 1));
    let is_early = runs.last()?.last()?.0 < end / 16;
    (!series.grundy && series.is_unbroken() && is_early && runs.len() <= MOST_RUNS).then_some(())?;
    let is_inside = |run: &&[(u64, u64)]| {
        let is_below = |end| number.clone().with("is_less", end);
        match (run[0].0, run[run.len() - 1].0) {
            (first, last) if first == last => number.clone().with("equals", first),
            (first, last) if first == points[0].0 => is_below(last + 1),
            (first, last) => Phrase::And([is_below(first).negated(), is_below(last + 1)].into()),
        }
    };
    let is_rare =
        (runs.iter().rev().map(is_inside)).reduce(|later, run| Phrase::Or([run, later].into()))?;
    Some(Fit {
        phrase: if usual == 0 {
            is_rare
        } else {
            is_rare.negated()
        },
        cost: RUN_COST * (runs.len() as u32 + 1),
    })
}

/// The cheapest formula from a sequence, or from a single change of winner.
pub(super) fn find(series: &Series, meter: &Meter) -> Result<Option<Fit>> {
    if !series.is_unbroken() {
        return Ok(None);
    }
    let (points, number) = (&series.points, &series.number);
    let up_to = |sequence: Sequence, most: Phrase| Phrase::Sequence(sequence.into(), most.into());
    let mut found = Vec::new();
    for rare in (0..2).filter(|_| !series.grundy) {
        let members = points.iter().filter(|point| point.1 == rare);
        if let Some(sequence) = sequence(members.map(|point| point.0), meter)? {
            let member = Phrase::call(
                "contains",
                [up_to(sequence, number.clone()), number.clone()],
            );
            found.push(if rare == 1 { member } else { member.negated() });
        }
    }
    let changes = points.windows(2).filter(|pair| pair[0].1 != pair[1].1);
    let (count, (_, last)) = (changes.clone().count() as i128, points[points.len() - 1]);
    if let (1, false, Some(change)) = (count, series.grundy, changes.clone().next()) {
        let is_past = match change[1].0 {
            1 => Phrase::call("is_less", [Phrase::Number(0), number.clone()]),
            first => number.clone().with("is_less", first).negated(),
        };
        let phrase = if last == 1 {
            is_past
        } else {
            is_past.negated()
        };
        return Ok(Some(Fit {
            phrase,
            cost: number.cost() + ONE_CHANGE_COST,
        }));
    }
    // The terms are the first numbers of runs, or else the last.
    for (end, shift) in [(1, 0), (0, -1)] {
        if let Some(sequence) = sequence(changes.clone().map(|pair| pair[end].0), meter)?
            && let Some(most) = shifted(number.clone(), shift)
        {
            let passed = Phrase::call("length", [up_to(sequence, most)]);
            found.extend(match series.grundy {
                true => shifted(passed, i128::from(last) - count),
                false if points[0].1 == 0 => Some(Phrase::call("is_odd", [passed])),
                false => Some(Phrase::call("is_odd", [passed]).negated()),
            });
        }
    }
    Ok(found
        .into_iter()
        .min_by_key(Phrase::cost)
        .map(|phrase| Fit {
            cost: phrase.cost() * 3 / 4,
            phrase,
        }))
}

/// The cheapest sequence that starts with these terms, where its rule gives more of them than it lists.
fn sequence(terms: impl Iterator<Item = u64>, meter: &Meter) -> Result<Option<Sequence>> {
    let terms: Vec<Natural> = terms.take(MOST_TERMS + 1).map(Natural::from).collect();
    if terms.len() > MOST_TERMS {
        return Ok(None);
    }
    let by_factor =
        (1..=3).flat_map(|lag| (2..=LARGEST_FACTOR).map(move |factor| (lag, factor, false, 1)));
    let by_fraction = (2..=LARGEST_DIVISOR).flat_map(|divisor| {
        (divisor + 1..3 * divisor).map(move |factor| (1, factor, false, divisor))
    });
    let by_sum = (2..=LONGEST_LAG).map(|lag| (lag, 1, true, 1));
    let mut found = Vec::new();
    for (lag, factor, adds_previous, divisor) in by_factor.chain(by_fraction).chain(by_sum) {
        let most_offset = if adds_previous { 2 } else { 2 * factor as i64 };
        meter.charge(most_offset as u64 * 4 * cost::TEST_POINT)?;
        for offset in -most_offset..=most_offset {
            let mut rule = Sequence {
                start: Vec::new(),
                lag,
                factor,
                adds_previous,
                offset,
                divisor,
            };
            let follows = |&place: &usize| rule.after(&terms[..place]) == Some(terms[place]);
            let foretold = (0..terms.len()).rev().take_while(follows).count();
            let told = terms.len() - foretold;
            let needed =
                2 + usize::from(offset != 0) + if divisor > 1 || adds_previous { 3 } else { 0 };
            if foretold >= needed.max(told.saturating_sub(lag)) && told <= lag + MOST_IRREGULAR {
                rule.start = terms[..told].iter().map(|&term| term as u64).collect();
                found.push(rule);
            }
        }
    }
    let cost = |rule: &Sequence| Phrase::Sequence(rule.clone().into(), Phrase::Item.into()).cost();
    Ok(found.into_iter().min_by_key(cost))
}
