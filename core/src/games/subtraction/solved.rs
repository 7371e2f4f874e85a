//! A subtraction game with a closed form: `prime`, `one-two-k`, and every set that plays like them.

use super::closed_form::ClosedForm;
use super::formula;
use super::lengths::{Lengths, prime_game_length};
use super::set::TakeSet;
use crate::budget::batch;
use crate::budget::cost::games as cost;
use crate::error::{Result, error};
use crate::model::call::Call;
use crate::model::formula::{Demand, Formula};
use crate::model::listing::{Flow, Visit};
use crate::model::period::{Period, Sequence};
use crate::model::rule::{HeapRule, Theory};
use crate::solvers::one_two_k::check_k;
use crate::solvers::prime::prime_grundy;

pub(crate) struct Solved {
    set: TakeSet,
    form: ClosedForm,
    lengths: Lengths,
}

impl Solved {
    pub(super) fn new(set: TakeSet, form: ClosedForm) -> Self {
        let lengths = Lengths::default();
        Self { set, form, lengths }
    }

    pub(crate) fn prime() -> Self {
        Self::new(TakeSet::one_or_prime(), ClosedForm::Prime)
    }

    pub(crate) fn one_two_k(k: u64) -> Result<Self> {
        check_k(k)?;
        let set = TakeSet::new(vec![1..=2, k..=k], Vec::new())?;
        Ok(Self::new(set, ClosedForm::OneTwoK { k }))
    }
}

impl Theory for Solved {
    fn describe(&self) -> String {
        self.set.describe()
    }

    fn period(&self, _: Sequence, _: &Call) -> Result<Period> {
        let period = self.form.period();
        let too_long = |_| error!(Unsupported, "the period is {period}, which exceeds 2^64-1");
        Ok(Period::new(0, period.try_into().map_err(too_long)?))
    }

    fn proof(&self, call: &Call) -> Result<Option<String>> {
        Ok(Some(self.form.proof(call.play)))
    }

    fn formula(&self, _: Demand) -> Result<Option<Formula>> {
        Ok(Some(formula::of_fixed_set(
            Some(self.form),
            &self.set.parts()?,
        )))
    }

    fn grundy_modulus(&self) -> Option<u64> {
        match self.form {
            ClosedForm::Prime => Some(4),
            ClosedForm::Modular { modulus } => Some(modulus),
            _ => None,
        }
    }

    fn stored_bytes(&self) -> u64 {
        self.lengths.bytes()
    }
}

impl HeapRule for Solved {
    const OBEYS_NIM_RULE: bool = true;
    const COST_PER_HEAP: Option<u64> = Some(cost::CLOSED_FORM);

    fn options(&self, heap: u64, call: &Call, visit: &mut Visit) -> Flow {
        self.set.options(heap, &call.meter, visit)
    }

    fn is_option(&self, heap: u64, parts: &[u64]) -> bool {
        self.set.is_option(heap, parts)
    }

    fn simplify(&self, heap: u64, _: &Call) -> Result<Option<u64>> {
        Ok((heap >= self.set.least()).then_some(heap))
    }

    fn grundy(&self, heap: u64, _: &Call) -> Result<u64> {
        Ok(self.form.grundy(heap))
    }

    /// The prime game has a loop of its own here and below, which the compiler vectorises.
    fn grundy_each(&self, heaps: &[u64], call: &Call) -> Result<Vec<u64>> {
        match self.form {
            ClosedForm::Prime => batch::quick(heaps, &call.meter, prime_grundy),
            form => batch::quick(heaps, &call.meter, |heap| form.grundy(heap)),
        }
    }

    fn first_wins_each(&self, heaps: &[u64], call: &Call) -> Result<Vec<bool>> {
        let (losing, meter) = (call.play.losing_value(), &call.meter);
        match self.form {
            ClosedForm::Prime => batch::quick(heaps, meter, |heap| {
                prime_grundy(heap) as u8 != losing as u8
            }),
            form => batch::quick(heaps, meter, |heap| form.grundy(heap) != losing),
        }
    }

    fn options_worth(&self, heap: u64, value: u64, call: &Call, visit: &mut Visit) -> Flow {
        let modulus = match self.form {
            ClosedForm::Prime => 4,
            ClosedForm::Modular { modulus } => modulus,
            ClosedForm::Interval { least, most } => {
                return interval_options_worth(least, most, heap, value, visit);
            }
            ClosedForm::OneTwoK { .. } | ClosedForm::Powers { .. } => {
                return self.options(heap, call, &mut |left| {
                    if self.form.grundy(left[0]) == value {
                        visit(left)?;
                    }
                    Ok(())
                });
            }
        };
        // The takes that reach a value are one residue class of the set.
        if value >= modulus || value > heap || heap % modulus == value {
            return Ok(());
        }
        let first = (heap - value) % modulus;
        let visit = &mut |take| visit(&[heap - take]);
        self.set.members(first, modulus, heap, &call.meter, visit)
    }

    fn game_length(&self, heap: u64, call: &Call) -> Result<Option<u64>> {
        match self.form {
            ClosedForm::Prime => Ok(prime_game_length(heap, call.play)),
            _ => self.lengths.get(&self.set, heap, call),
        }
    }
}

/// The heaps within reach lie in this period and the one before, each with one block of `value`.
fn interval_options_worth(least: u64, most: u64, heap: u64, value: u64, visit: &mut Visit) -> Flow {
    let [least, most, heap, value] = [least, most, heap, value].map(u128::from);
    let period = least + most;
    let reach = heap.saturating_sub(most)..(heap + 1).saturating_sub(least);
    let block = (value * least).min(period)..((value + 1) * least).min(period);
    let this_period = heap - heap % period;
    for start in [Some(this_period), this_period.checked_sub(period)] {
        let Some(start) = start else { break };
        let lefts = (start + block.start).max(reach.start)..(start + block.end).min(reach.end);
        lefts.rev().try_for_each(|left| visit(&[left as u64]))?;
    }
    Ok(())
}
