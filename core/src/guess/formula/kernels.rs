//! The kernels that are too long for a row of the vocabulary.

use super::operation::{List, Natural};
use crate::arith::factor;

/// Applies `ask` to the prime factors of `n`, ascending and with multiplicity.
pub(super) fn with_factors(n: Natural, ask: impl FnOnce(&[u64]) -> Option<u64>) -> Option<Natural> {
    let n = u64::try_from(n).ok().filter(|&n| n > 0)?;
    ask(&factor(n)).map(Natural::from)
}

pub(super) fn is_power(mut n: Natural, base: Natural) -> bool {
    while base > 1 && n > 1 && n.is_multiple_of(base) {
        n /= base;
    }
    n == 1
}

pub(super) fn digit_sum(mut n: Natural) -> Natural {
    let mut sum = 0;
    while n > 0 {
        (sum, n) = (sum + n % 10, n / 10);
    }
    sum
}

/// The largest Fibonacci number up to `n`, counting 0 as one.
pub(super) fn fibonacci_floor(n: Natural) -> Natural {
    let (mut low, mut high): (Natural, Natural) = (0, 1);
    while high <= n - low {
        (low, high) = (high, low + high);
    }
    if high <= n { high } else { low }
}

/// `n + x` for the largest `x` with `x^2 <= n * (n - k * x)`. That is `floor(n * phi)` for `k = 1`,
/// and `floor(n * sqrt(2))` for `k = 2`.
pub(super) fn beatty(n: Natural, k: Natural) -> Option<Natural> {
    u64::try_from(n).ok()?;
    let (mut low, mut high) = (0, n / k);
    while low < high {
        let x = high - (high - low) / 2;
        if x.checked_mul(x)? <= n.checked_mul(n - k * x)? {
            low = x;
        } else {
            high = x - 1;
        }
    }
    Some(n + low)
}

/// The least number from `start` on that is not in the list.
pub(super) fn least_missing(list: &mut [Natural], start: Natural) -> Natural {
    list.sort_unstable();
    let step = |missing, &item| missing + Natural::from(item == missing);
    list.iter().fold(start, step)
}

/// The item that a sort would put at `place`.
pub(super) fn in_order(list: &mut [Natural], place: usize) -> Option<Natural> {
    (place < list.len()).then(|| *list.select_nth_unstable(place).1)
}

/// Replaces each item by what `change` makes of it and its place.
pub(super) fn change_each(
    list: &mut List,
    mut change: impl FnMut(Natural, Natural) -> Option<Natural>,
) -> Option<()> {
    for (place, item) in (0..).zip(list) {
        *item = change(*item, place)?;
    }
    Some(())
}

/// Keeps the items that `wanted` says yes to, given each with its place.
pub(super) fn keep(list: &mut List, wanted: impl Fn(Natural, usize) -> bool) -> Option<()> {
    let mut place = 0;
    list.retain(|item| {
        place += 1;
        wanted(*item, place - 1)
    });
    Some(())
}

/// Replaces a list by how often each of its values occurs, from the least value up.
pub(super) fn multiplicities(list: &mut List) -> Option<()> {
    list.sort_unstable();
    let (mut kept, mut last) = (0, None);
    for place in 0..list.len() {
        if last.replace(list[place]) != Some(list[place]) {
            list[kept] = 0;
            kept += 1;
        }
        list[kept - 1] += 1;
    }
    list.truncate(kept);
    Some(())
}

/// Replaces a list by the number of ones in each binary column, up to the highest in use.
pub(super) fn column_sums(list: &mut List) -> Option<()> {
    let used = list.iter().fold(0, |all, item| all | item);
    let sum = |bit| list.iter().map(|item| (item >> bit) & 1).sum();
    *list = (0..=used.max(1).ilog2()).map(sum).collect();
    Some(())
}
