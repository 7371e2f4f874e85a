//! A batch of heaps, answered from a table.

use crate::budget::batch;
use crate::budget::meter::Meter;
use crate::error::Result;
use crate::tables::{Table, Values};

/// The value of each heap.
pub(super) fn values_each(table: &Table, heaps: &[u64], meter: &Meter) -> Result<Vec<u64>> {
    let (values, largest) = reach_all(table, heaps, meter)?;
    values.get_each(heaps, largest, meter)
}

/// What `read` makes of each heap.
pub(super) fn read_each<T>(
    table: &Table,
    heaps: &[u64],
    meter: &Meter,
    read: impl Fn(&Values, u64) -> T,
) -> Result<Vec<T>> {
    let (values, _) = reach_all(table, heaps, meter)?;
    batch::quick(heaps, meter, |heap| read(&values, heap))
}

/// Grows the table once, for the largest heap, which it gives too.
fn reach_all(table: &Table, heaps: &[u64], meter: &Meter) -> Result<(Values, u64)> {
    let Some(largest) = heaps.iter().copied().reduce(u64::max) else {
        return Ok(Default::default());
    };
    let values = table.reach(largest, meter).map_err(|error| {
        error.at_index(heaps.iter().take_while(|&&heap| heap != largest).count())
    })?;
    Ok((values, largest))
}
