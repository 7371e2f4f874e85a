//! Split a heap into two unequal heaps.
//!
//! No period is known, so every value comes from the table. Misere play has a quotient for small heaps.

use std::sync::Arc;

use super::table_batch::values_each;
use crate::budget::cost::games as cost;
use crate::budget::meter::Meter;
use crate::error::Result;
use crate::model::call::Call;
use crate::model::formula::{Demand, Formula};
use crate::model::listing::{Flow, Visit};
use crate::model::quotient::Quotient;
use crate::model::rule::{HeapRule, Theory};
use crate::tables::Table;

pub(crate) struct GrundysGame(Table);

impl GrundysGame {
    pub(crate) fn new() -> Self {
        Self(Table::grundys_game())
    }
}

fn splits(heap: u64) -> impl Iterator<Item = [u64; 2]> {
    (1..heap.div_ceil(2)).map(move |small| [heap - small, small])
}

impl Theory for GrundysGame {
    fn describe(&self) -> String {
        "split one heap into two unequal heaps".into()
    }

    fn formula(&self, _: Demand) -> Result<Option<Formula>> {
        let options = "[(n - a, a) for a in range(1, min((n - 1) // 2, reach) + 1)] if n else []";
        Ok(Some(Formula {
            options: Some(options.into()),
            ..Formula::of_heap()
        }))
    }

    fn quotient(&self, heap: u64, work: u64, meter: &Meter) -> Result<Option<Arc<Quotient>>> {
        self.0.quotient(heap, work, meter)
    }

    fn stored_bytes(&self) -> u64 {
        self.0.bytes()
    }
}

impl HeapRule for GrundysGame {
    const OBEYS_NIM_RULE: bool = false;

    fn options(&self, heap: u64, _: &Call, visit: &mut Visit) -> Flow {
        splits(heap).try_for_each(|parts| visit(&parts))
    }

    fn is_option(&self, heap: u64, parts: &[u64]) -> bool {
        matches!(*parts, [large, small] if small > 0 && large > small && large.checked_add(small) == Some(heap))
    }

    fn grundy(&self, heap: u64, call: &Call) -> Result<u64> {
        Ok(self.0.reach(heap, &call.meter)?.get(heap))
    }

    fn grundy_each(&self, heaps: &[u64], call: &Call) -> Result<Vec<u64>> {
        values_each(&self.0, heaps, &call.meter)
    }

    fn options_worth(&self, heap: u64, value: u64, call: &Call, visit: &mut Visit) -> Flow {
        let values = self.0.reach(heap, &call.meter)?;
        splits(heap).try_for_each(|[large, small]| {
            call.meter.charge(cost::UNEQUAL_SPLIT)?;
            if values.get(large) ^ values.get(small) == value {
                visit(&[large, small])
            } else {
                Ok(())
            }
        })
    }

    fn simplify(&self, heap: u64, _: &Call) -> Result<Option<u64>> {
        Ok((heap > 2).then_some(heap))
    }
}
