//! Periods of sequences.

use crate::budget::memory;
use crate::budget::meter::Meter;
use crate::error::{Error, Result, error};

/// A sequence over single heaps.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Sequence {
    Grundy,
    Outcome,
}

/// The error for a game whose period, if it has one, no theorem here can prove.
pub(crate) fn no_period_method() -> Error {
    error!(
        Unsupported,
        "no period can be proved for this game; explain looks for unproved patterns"
    )
}

/// A proved period: heaps `n` and `n + period` have the same value for every `n >= preperiod`.
/// Both numbers are the least for which that holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Period {
    preperiod: u64,
    period: u64,
}

impl Period {
    pub(crate) fn new(preperiod: u64, period: u64) -> Self {
        Self { preperiod, period }
    }

    /// The first heap from which the values repeat. Heaps count from 0.
    pub fn preperiod(&self) -> u64 {
        self.preperiod
    }

    /// The distance at which they repeat.
    pub fn period(&self) -> u64 {
        self.period
    }

    /// The least heap that this period gives the same value as `heap`.
    #[inline]
    pub(crate) fn fold(&self, heap: u64) -> u64 {
        match heap.checked_sub(self.preperiod) {
            Some(past) if past >= self.period => self.preperiod + past % self.period,
            _ => heap,
        }
    }

    /// The least period of outcomes that repeat with this period. It divides this one.
    pub(crate) fn of_outcomes(&self, is_lost: impl Fn(u64) -> bool, meter: &Meter) -> Result<Self> {
        let (start, length) = (self.preperiod, self.period);
        let alike = |heap, shift| is_lost(heap) == is_lost(heap + shift);
        let mut period = length;
        for shift in (1..length).filter(|&shift| length.is_multiple_of(shift)) {
            meter.charge(length)?;
            if (start..start + length).all(|heap| alike(heap, shift)) {
                period = shift;
                break;
            }
        }
        let last_odd = (0..start).rev().find(|&heap| !alike(heap, period));
        Ok(Self::new(last_odd.map_or(0, |heap| heap + 1), period))
    }
}

/// For each `p`, how many trailing values equal the value `p` places earlier; `[0]` is the length.
///
/// This is the Z-function of the reversed slice, in linear time.
pub(crate) fn tail_matches<T: Eq>(values: &[T]) -> Result<Vec<u32>> {
    let len = values.len();
    let from_end = |i: usize| &values[len - 1 - i];
    let mut matches = Vec::new();
    memory::resize(
        &mut matches,
        len,
        u32::try_from(len).map_err(|_| memory::out_of_memory())?,
    )?;
    // The match that reaches furthest back so far covers the distances `start..end` from the end.
    let (mut start, mut end) = (0, 0);
    for p in 1..len {
        let mut run = 0;
        if p < end {
            run = (matches[p - start] as usize).min(end - p);
        }
        while p + run < len && from_end(run) == from_end(p + run) {
            run += 1;
        }
        if p + run > end {
            (start, end) = (p, p + run);
        }
        matches[p] = run as u32;
    }
    Ok(matches)
}

#[cfg(test)]
mod tests {
    use super::tail_matches;

    #[test]
    fn tail_matches_count_equal_values() {
        let mut rng = fastrand::Rng::with_seed(1);
        for _ in 0..500 {
            let values: Vec<bool> = (0..rng.usize(0..40)).map(|_| rng.u8(0..4) == 0).collect();
            let plain = (0..values.len()).map(|p| {
                let heaps = (p..values.len()).rev();
                heaps.take_while(|&n| values[n] == values[n - p]).count() as u32
            });
            assert_eq!(tail_matches(&values).unwrap(), plain.collect::<Vec<_>>());
        }
    }
}
