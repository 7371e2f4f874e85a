//! The divisors of a number, and the number of primes up to it.

use std::sync::LazyLock;

use super::factor::factor;
use super::primality::is_prime;
use crate::budget::memory;
use crate::error::Result;

/// Primes are counted from a list up to here.
pub(crate) const LISTED_PRIMES: u64 = 1 << 20;
/// The largest number whose primes are counted. It takes about a tenth of a second.
pub(crate) const MOST_COUNTED: u64 = 1 << 36;

/// The divisors of `n >= 1`, in rising order.
pub(crate) fn divisors(n: u64) -> Result<Vec<u64>> {
    let primes = factor(n);
    let runs = || primes.chunk_by(|a, b| a == b);
    let mut all = memory::room_for(runs().map(|run| run.len() + 1).product())?;
    all.push(1);
    for run in runs() {
        // Each step multiplies the divisors that the step before it made.
        for index in 0..all.len() * run.len() {
            all.push(all[index] * run[0]);
        }
    }
    all.sort_unstable();
    Ok(all)
}

/// The number of primes up to `n <= MOST_COUNTED`, by Lucy's form of Legendre's sieve past the list.
pub(crate) fn count_primes(n: u64) -> u64 {
    static PRIMES: LazyLock<Vec<u64>> =
        LazyLock::new(|| (2..=LISTED_PRIMES).filter(|&n| is_prime(n)).collect());
    if n <= LISTED_PRIMES {
        return PRIMES.partition_point(|&prime| prime <= n) as u64;
    }
    // `low[i]` and `high[i]` count what the sieve has left of 2 to `i`, and of 2 to `n / i`.
    let root = n.isqrt();
    let mut low: Vec<u64> = (0..=root).map(|i| i.saturating_sub(1)).collect();
    let mut high: Vec<u64> = (0..=root).map(|i| n / i.max(1) - 1).collect();
    for p in (2..=root).filter(|&p| is_prime(p)) {
        let below = low[p as usize - 1];
        for i in 1..=root.min(n / (p * p)) {
            let left = match i * p {
                j if j <= root => high[j as usize],
                j => low[(n / j) as usize],
            };
            high[i as usize] -= left - below;
        }
        for i in (p * p..=root).rev() {
            low[i as usize] -= low[(i / p) as usize] - below;
        }
    }
    high[1]
}
