//! Replace a number by any smaller divisor, 1 included.
//!
//! A move drops any of the prime factors, so a number is a Nim heap of their count.

use super::{factors, nim};
use crate::arith;
use crate::budget::cost::games as cost;
use crate::error::{Result, error};
use crate::model::call::{Call, Play};
use crate::model::formula::{Demand, Formula};
use crate::model::listing::{Flow, Visit};
use crate::model::period::{Period, Sequence};
use crate::model::rule::{HeapRule, Theory};

pub(crate) struct DivisorNim;

impl Theory for DivisorNim {
    fn describe(&self) -> String {
        "replace one number by a smaller divisor, 1 included".into()
    }

    fn period(&self, sequence: Sequence, call: &Call) -> Result<Period> {
        match (sequence, call.play) {
            (Sequence::Outcome, Play::Normal) => Ok(Period::new(2, 1)),
            _ => Err(error!(
                Unsupported,
                "there is no period: the game follows the number of prime factors"
            )),
        }
    }

    fn proof(&self, call: &Call) -> Result<Option<String>> {
        let losing = match call.play {
            Play::Normal => "1",
            Play::Misere => "a prime",
        };
        Ok(Some(format!(
            "One heap: Bob wins exactly when n is {losing}.\n\
             A move drops any of the prime factors. So a number with c of them, counted with multiplicity, \
             plays as a Nim heap of c, and that is its Grundy value."
        )))
    }

    fn formula(&self, demand: Demand) -> Result<Option<Formula>> {
        Ok(Some(factors::formula(0, demand)))
    }
}

impl HeapRule for DivisorNim {
    const LEAST_HEAP: u64 = 1;
    const OBEYS_NIM_RULE: bool = true;
    const COST_PER_HEAP: Option<u64> = Some(cost::factoring(u64::MAX));

    fn options(&self, heap: u64, call: &Call, visit: &mut Visit) -> Flow {
        factors::divisors(heap, 0..=u64::MAX, &call.meter, visit)
    }

    fn is_option(&self, heap: u64, parts: &[u64]) -> bool {
        matches!(*parts, [divisor] if divisor < heap && heap.is_multiple_of(divisor))
    }

    fn grundy(&self, heap: u64, _: &Call) -> Result<u64> {
        Ok(arith::count_factors(heap).into())
    }

    fn grundy_each(&self, heaps: &[u64], call: &Call) -> Result<Vec<u64>> {
        factors::count_each(heaps, 0, &call.meter)
    }

    fn options_worth(&self, heap: u64, value: u64, call: &Call, visit: &mut Visit) -> Flow {
        factors::divisors(heap, value..=value, &call.meter, visit)
    }

    fn game_length(&self, heap: u64, call: &Call) -> Result<Option<u64>> {
        Ok(Some(nim::game_length(self.grundy(heap, call)?, call.play)))
    }

    fn simplify(&self, heap: u64, call: &Call) -> Result<Option<u64>> {
        factors::simplify(heap, 0, &call.meter)
    }
}
