//! The divisor game on any number of heaps, under either play. `solvers::divisor` has the rule.
//!
//! A move drops any of the prime factors but must keep one, so a number with `c` of them is a
//! Nim heap of `c - 1`.

use super::{factors, nim};
use crate::arith;
use crate::budget::batch;
use crate::budget::cost::games as cost;
use crate::error::{Result, error};
use crate::model::call::{Call, Play};
use crate::model::formula::{Demand, Formula};
use crate::model::listing::{Flow, Visit};
use crate::model::period::{Period, Sequence};
use crate::model::rule::{HeapRule, Theory};
use crate::solvers::divisor::divisor_first_wins;

pub(crate) struct Divisor;

impl Theory for Divisor {
    fn describe(&self) -> String {
        "replace one number n by a divisor d with 1 < d < n".into()
    }

    fn period(&self, _: Sequence, _: &Call) -> Result<Period> {
        Err(error!(
            Unsupported,
            "the divisor game has no period: it follows the number of prime factors"
        ))
    }

    fn proof(&self, call: &Call) -> Result<Option<String>> {
        let losing = match call.play {
            Play::Normal => "is 1 or a prime",
            Play::Misere => "has exactly two prime factors, counted with multiplicity",
        };
        Ok(Some(format!(
            "One heap: Bob wins exactly when n {losing}.\n\
             A move drops any of the prime factors but must keep one. So a number with c prime factors \
             plays as a Nim heap of max(c - 1, 0), and that is its Grundy value."
        )))
    }

    fn formula(&self, demand: Demand) -> Result<Option<Formula>> {
        Ok(Some(factors::formula(1, demand)))
    }
}

impl HeapRule for Divisor {
    const LEAST_HEAP: u64 = 1;
    const OBEYS_NIM_RULE: bool = true;
    const COST_PER_HEAP: Option<u64> = Some(cost::factoring(u64::MAX));

    fn options(&self, heap: u64, call: &Call, visit: &mut Visit) -> Flow {
        factors::divisors(heap, 1..=u64::MAX, &call.meter, visit)
    }

    fn is_option(&self, heap: u64, parts: &[u64]) -> bool {
        matches!(*parts, [divisor] if 1 < divisor && divisor < heap && heap.is_multiple_of(divisor))
    }

    fn grundy(&self, heap: u64, _: &Call) -> Result<u64> {
        Ok(arith::count_factors(heap).saturating_sub(1).into())
    }

    fn grundy_each(&self, heaps: &[u64], call: &Call) -> Result<Vec<u64>> {
        factors::count_each(heaps, 1, &call.meter)
    }

    fn options_worth(&self, heap: u64, value: u64, call: &Call, visit: &mut Visit) -> Flow {
        factors::divisors(heap, value + 1..=value + 1, &call.meter, visit)
    }

    fn first_wins(&self, heap: u64, call: &Call) -> Result<bool> {
        match call.play {
            Play::Misere => divisor_first_wins(heap),
            Play::Normal => Ok(is_composite(heap)),
        }
    }

    fn first_wins_each(&self, heaps: &[u64], call: &Call) -> Result<Vec<bool>> {
        let play = call.play;
        batch::parallel(
            heaps,
            factors::cost_of_each(heaps),
            &call.meter,
            |heaps, wins| match play {
                Play::Misere => {
                    arith::is_semiprime_each(heaps, wins);
                    wins.iter_mut().for_each(|lost| *lost = !*lost);
                }
                Play::Normal => wins
                    .iter_mut()
                    .zip(heaps)
                    .for_each(|(wins, &heap)| *wins = is_composite(heap)),
            },
        )
    }

    fn best_option(&self, heap: u64, call: &Call, visit: &mut Visit) -> Flow<Option<()>> {
        if call.play == Play::Normal {
            return Ok(None);
        }
        call.meter.charge_input(cost::factoring(heap))?;
        arith::best_divisor(heap)
            .map_or(Ok(()), |divisor| visit(&[divisor]))
            .map(Some)
    }

    fn game_length(&self, heap: u64, call: &Call) -> Result<Option<u64>> {
        Ok(Some(nim::game_length(self.grundy(heap, call)?, call.play)))
    }

    fn simplify(&self, heap: u64, call: &Call) -> Result<Option<u64>> {
        factors::simplify(heap, 1, &call.meter)
    }
}

fn is_composite(number: u64) -> bool {
    number > 1 && !arith::is_prime(number)
}
