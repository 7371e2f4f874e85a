//! Take any number of stones from one heap.
//!
//! A heap reaches every smaller heap, so its Grundy value is its size.

use crate::budget::batch;
use crate::budget::cost::games as cost;
use crate::error::{Result, error};
use crate::model::call::{Call, Play};
use crate::model::formula::{Demand, Formula};
use crate::model::listing::{Flow, Visit};
use crate::model::period::{Period, Sequence};
use crate::model::rule::{HeapRule, Theory};

pub(crate) struct Nim;

/// The length of play on a lone Nim heap: take all, or under misere play all but one.
pub(super) fn game_length(stones: u64, play: Play) -> u64 {
    stones.min(play.losing_value() + 1)
}

impl Theory for Nim {
    fn describe(&self) -> String {
        "take any number of stones from one heap".into()
    }

    fn period(&self, sequence: Sequence, call: &Call) -> Result<Period> {
        match sequence {
            Sequence::Outcome => Ok(Period::new(call.play.losing_value() + 1, 1)),
            Sequence::Grundy => Err(error!(
                Unsupported,
                "the Grundy values have no period: they grow without bound"
            )),
        }
    }

    fn proof(&self, call: &Call) -> Result<Option<String>> {
        Ok(Some(format!(
            "One heap: Bob wins exactly when n is {}.\n\
             The Grundy value of heap n is n, because it reaches every smaller heap (Bouton's theorem).",
            call.play.losing_value()
        )))
    }

    fn formula(&self, _: Demand) -> Result<Option<Formula>> {
        Ok(Some(Formula {
            grundy: Some("n".into()),
            options: Some("[min(wanted, n - 1)] if n else []".into()),
            is_option: Some("len(parts) == 1 and parts[0] < n".into()),
            ..Formula::of_heap()
        }))
    }
}

impl HeapRule for Nim {
    const OBEYS_NIM_RULE: bool = true;
    const COST_PER_HEAP: Option<u64> = Some(cost::CLOSED_FORM);

    fn options(&self, heap: u64, _: &Call, visit: &mut Visit) -> Flow {
        (0..heap).rev().try_for_each(|left| visit(&[left]))
    }

    fn is_option(&self, heap: u64, parts: &[u64]) -> bool {
        matches!(*parts, [left] if left < heap)
    }

    fn grundy(&self, heap: u64, _: &Call) -> Result<u64> {
        Ok(heap)
    }

    fn grundy_each(&self, heaps: &[u64], call: &Call) -> Result<Vec<u64>> {
        batch::quick(heaps, &call.meter, |heap| heap)
    }

    fn first_wins_each(&self, heaps: &[u64], call: &Call) -> Result<Vec<bool>> {
        let losing = call.play.losing_value();
        batch::quick(heaps, &call.meter, |heap| heap != losing)
    }

    fn options_worth(&self, heap: u64, value: u64, _: &Call, visit: &mut Visit) -> Flow {
        if value < heap {
            visit(&[value])
        } else {
            Ok(())
        }
    }

    fn game_length(&self, heap: u64, call: &Call) -> Result<Option<u64>> {
        Ok(Some(game_length(heap, call.play)))
    }
}
