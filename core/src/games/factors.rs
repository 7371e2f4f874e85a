//! What the two divisor games share: a move drops some of a number's prime factors.

use super::snippets::SNIPPETS;
use crate::lang::tree::Expr;
use crate::model::call::Play;
use crate::model::formula::{Demand, Formula};
use std::ops::RangeInclusive;

use crate::arith;
use crate::budget::cost::games as cost;
use crate::budget::meter::Meter;
use crate::budget::{batch, memory};
use crate::error::Result;
use crate::model::listing::{Flow, Visit};

/// The cost of the hardest of these numbers.
pub(super) fn cost_of_each(numbers: &[u64]) -> u64 {
    cost::factoring(numbers.iter().fold(0, |bits, number| bits | number))
}

/// The number of prime factors of each number, counted with multiplicity, less `spared`.
pub(super) fn count_each(numbers: &[u64], spared: u32, meter: &Meter) -> Result<Vec<u64>> {
    batch::parallel(numbers, cost_of_each(numbers), meter, |numbers, counts| {
        for (count, &number) in counts.iter_mut().zip(numbers) {
            *count = arith::count_factors(number).saturating_sub(spared).into();
        }
    })
}

/// The power of 2 with as many prime factors, which plays alike. None for `spared` factors or fewer.
pub(super) fn simplify(number: u64, spared: u32, meter: &Meter) -> Result<Option<u64>> {
    let count = if number.is_power_of_two() {
        number.ilog2()
    } else {
        meter.charge_input(cost::factoring(number))?;
        arith::count_factors(number)
    };
    Ok((count > spared).then_some(1 << count))
}

/// Lists, largest first, the divisors below `number` whose count of prime factors is in `counts`.
pub(super) fn divisors(
    number: u64,
    counts: RangeInclusive<u64>,
    meter: &Meter,
    visit: &mut Visit,
) -> Flow {
    if number == 1 {
        return Ok(());
    }
    meter.charge_input(if number.is_power_of_two() {
        0
    } else {
        cost::factoring(number)
    })?;
    // The largest divisor, often the only one wanted, needs no list, and may need no factoring.
    let (fewest, most) = (*counts.start(), *counts.end());
    let mut factored = None;
    let largest = if fewest == most && most >= 2 {
        arith::largest_divisor(number, most.min(64) as usize)
    } else {
        let primes = factored.insert(arith::factor(number));
        let count = most.min(primes.len() as u64 - 1);
        (fewest <= count).then(|| primes.iter().rev().take(count as usize).product())
    };
    let Some(largest) = largest else {
        return Ok(());
    };
    visit(&[largest])?;

    let primes = factored.unwrap_or_else(|| arith::factor(number));
    let runs = || primes.chunk_by(|a, b| a == b);
    let mut all = memory::room_for(runs().map(|run| run.len() + 1).product())?;
    all.push((1, 0));
    for run in runs() {
        // Each step multiplies the divisors that the step before it made.
        for index in 0..all.len() * run.len() {
            let (divisor, count): (u64, u64) = all[index];
            all.push((divisor * run[0], count + 1));
        }
    }
    meter.charge(cost::DIVISOR * all.len() as u64)?;
    all.retain(|(divisor, count)| *divisor < largest && counts.contains(count));
    all.sort_unstable();
    all.iter()
        .rev()
        .try_for_each(|&(divisor, _)| visit(&[divisor]))
}

/// For a game whose move drops any prime factors, but keeps at least `kept`, which is 0 or 1.
pub(super) fn formula(kept: u64, demand: Demand) -> Formula {
    let wins = match (kept, demand.play) {
        (0, Play::Normal) => "n > 1",
        (0, Play::Misere) => "not is_prime(n)",
        (_, Play::Normal) => "n > 1 and not is_prime(n)",
        // Trial division is shorter than Pollard's rho, and quick enough for one number.
        _ if demand.is_once => "count_factors(n) != 2",
        _ => "len(prime_factors(n)) != 2",
    };
    let options =
        "[reduce(lambda left, p: left // p, prime_factors(n)[min(wanted, value - 1) + kept:], n)]";
    Formula {
        values: vec![("kept", Expr::Int(kept.into()))],
        snippets: Some(&SNIPPETS),
        wins: demand.is_lone.then(|| wins.into()),
        grundy: Some("max(len(prime_factors(n)), kept) - kept".into()),
        options: Some(format!("{options} if value else []")),
        is_option: Some("len(parts) == 1 and kept < parts[0] < n and n % parts[0] == 0".into()),
        ..Formula::of_heap()
    }
}
