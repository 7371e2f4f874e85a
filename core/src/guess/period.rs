//! The period at the end of a finite table, for formulas and for `explain`. It is not a proof.

use crate::budget::cost::guess as cost;
use crate::budget::memory;
use crate::budget::meter::Meter;
use crate::error::Result;
use crate::model::period::{Period, tail_matches};

/// The repeats that make a period believable.
const REPEATS: usize = 3;

/// The shortest period that fills at least the second half of the table, and how much the values
/// rise over it.
pub(crate) fn unproved_period(values: &[u64], meter: &Meter) -> Result<Option<(Period, u64)>> {
    meter.charge_input(2 * values.len() as u64 * cost::TEST_POINT)?;
    if let Some(period) = level_period(values)? {
        return Ok(Some((period, 0)));
    }
    let steps = memory::collect(values.windows(2).map(|pair| pair[1].wrapping_sub(pair[0])))?;
    Ok(level_period(&steps)?.and_then(|period| {
        let start = period.preperiod() as usize;
        let rise = values[start + period.period() as usize].checked_sub(values[start])?;
        (rise > 0).then_some((period, rise))
    }))
}

fn level_period(values: &[u64]) -> Result<Option<Period>> {
    let matches = tail_matches(values)?;
    Ok((1..=values.len() / REPEATS)
        .map(|period| (values.len() - period - matches[period] as usize, period))
        .filter(|&(start, period)| {
            start <= values.len() / 2 && values.len() - start >= REPEATS * period
        })
        .min_by_key(|&(start, period)| start + period)
        .map(|(start, period)| Period::new(start as u64, period as u64)))
}
