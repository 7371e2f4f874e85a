//! A set with no closed form: tables, as far as the query needs or until a period is proved.
//!
//! A lone heap needs only the cheaper table of outcomes. That table serves misere play too: a heap
//! has value 1 exactly when the least take leaves value 0 (Ferguson's pairing).

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::formula;
use super::lengths::Lengths;
use super::set::TakeSet;
use crate::budget::cost::games as cost;
use crate::error::{Result, error};
use crate::games::table_batch::{read_each, values_each};
use crate::model::call::{Call, Play};
use crate::model::formula::{Demand, Formula};
use crate::model::listing::{Flow, Halt, Visit};
use crate::model::period::{Period, Sequence, no_period_method};
use crate::model::period_wording;
use crate::model::rule::{HeapRule, Theory};
use crate::tables::{Amounts, Table, Values};

pub(super) struct Tabulated {
    set: Arc<TakeSet>,
    values: Table,
    outcomes: Table,
    lengths: Lengths,
}

impl Tabulated {
    pub(super) fn new(set: TakeSet) -> Self {
        let set = Arc::new(set);
        Self {
            values: Table::subtraction_values(set.clone()),
            outcomes: Table::subtraction_outcomes(set.clone()),
            lengths: Lengths::default(),
            set,
        }
    }

    /// How far the play's outcomes lag behind those of normal play.
    fn shift(&self, play: Play) -> u64 {
        self.set.least() * play.losing_value()
    }

    fn loses(&self, outcomes: &Values, heap: u64, play: Play) -> bool {
        heap.checked_sub(self.shift(play))
            .is_some_and(|heap| outcomes.get(heap) == 0)
    }

    /// Heaps around `heap` that all have its winner.
    fn stretch(&self, outcomes: &Values, heap: u64, play: Play) -> RangeInclusive<u64> {
        let shift = self.shift(play);
        match heap.checked_sub(shift).map(|heap| outcomes.stretch(heap)) {
            Some(stretch) => stretch.start() + shift..=stretch.end().saturating_add(shift),
            None => 0..=shift - 1,
        }
    }

    /// Lists the options that are `wanted`, and skips each `stretch` of other heaps.
    fn options_among(
        &self,
        heap: u64,
        wanted: impl Fn(u64) -> bool,
        stretch: impl Fn(u64) -> RangeInclusive<u64>,
        call: &Call,
        visit: &mut Visit,
    ) -> Flow {
        let mut first = 1;
        loop {
            let mut skipped_to = None;
            let flow = self.set.members(first, 1, heap, &call.meter, &mut |take| {
                let left = heap - take;
                if wanted(left) {
                    return visit(&[left]);
                }
                skipped_to = Some(*stretch(left).start()).filter(|&low| low < left);
                skipped_to.map_or(Ok(()), |_| Err(Halt::Enough))
            });
            match skipped_to {
                None => return flow,
                Some(0) => return Ok(()),
                Some(low) => first = heap - (low - 1),
            }
            call.meter.charge(cost::SKIPPED_RUN)?;
        }
    }

    /// The largest take, which is the length of the window that proves a period.
    fn window(&self) -> Result<u64> {
        self.set.largest().ok_or_else(|| {
            if self.set.has_multiples_of_every_number() {
                error!(
                    Unsupported,
                    "there is no period: the set holds a multiple of every number"
                )
            } else {
                no_period_method()
            }
        })
    }

    /// A sequence that repeats from heap 0 still does when shifted: its cycle ends in `least`
    /// winning heaps, like those that the shift puts in front.
    fn outcome_period(&self, call: &Call) -> Result<(Values, Period)> {
        let (outcomes, normal) = self.outcomes.periodic(&call.meter)?;
        let preperiod = match normal.preperiod() {
            0 => 0,
            heaps => heaps
                .checked_add(self.shift(call.play))
                .ok_or_else(|| error!(Unsupported, "the preperiod exceeds 2^64-1"))?,
        };
        Ok((outcomes, Period::new(preperiod, normal.period())))
    }
}

impl HeapRule for Tabulated {
    const OBEYS_NIM_RULE: bool = true;

    fn options(&self, heap: u64, call: &Call, visit: &mut Visit) -> Flow {
        self.set.options(heap, &call.meter, visit)
    }

    fn is_option(&self, heap: u64, parts: &[u64]) -> bool {
        self.set.is_option(heap, parts)
    }

    fn simplify(&self, heap: u64, _: &Call) -> Result<Option<u64>> {
        Ok((heap >= self.set.least()).then_some(heap))
    }

    fn grundy(&self, heap: u64, call: &Call) -> Result<u64> {
        Ok(self.values.reach(heap, &call.meter)?.get(heap))
    }

    fn grundy_each(&self, heaps: &[u64], call: &Call) -> Result<Vec<u64>> {
        values_each(&self.values, heaps, &call.meter)
    }

    fn first_wins(&self, heap: u64, call: &Call) -> Result<bool> {
        Ok(!self.loses(&self.outcomes.reach(heap, &call.meter)?, heap, call.play))
    }

    fn first_wins_each(&self, heaps: &[u64], call: &Call) -> Result<Vec<bool>> {
        read_each(&self.outcomes, heaps, &call.meter, |outcomes, heap| {
            !self.loses(outcomes, heap, call.play)
        })
    }

    fn options_worth(&self, heap: u64, value: u64, call: &Call, visit: &mut Visit) -> Flow {
        let values = self.values.reach(heap, &call.meter)?;
        let wanted = |left| values.get(left) == value;
        self.options_among(heap, wanted, |left| values.stretch(left), call, visit)
    }

    fn winning_options(&self, heap: u64, call: &Call, visit: &mut Visit) -> Flow {
        let outcomes = self.outcomes.reach(heap, &call.meter)?;
        let loses = |left| self.loses(&outcomes, left, call.play);
        if loses(heap) {
            return Ok(());
        }
        let stretch = |left| self.stretch(&outcomes, left, call.play);
        self.options_among(heap, loses, stretch, call, visit)
    }

    fn game_length(&self, heap: u64, call: &Call) -> Result<Option<u64>> {
        self.lengths.get(&self.set, heap, call)
    }
}

impl Theory for Tabulated {
    fn describe(&self) -> String {
        self.set.describe()
    }

    fn period(&self, sequence: Sequence, call: &Call) -> Result<Period> {
        self.window()?;
        Ok(match sequence {
            Sequence::Grundy => self.values.periodic(&call.meter)?.1,
            Sequence::Outcome => self.outcome_period(call)?.1,
        })
    }

    fn proof(&self, call: &Call) -> Result<Option<String>> {
        let Some(window) = self.set.largest() else {
            return Ok(None);
        };
        let (outcomes, period) = self.outcome_period(call)?;
        let losing = period_wording::losing_heaps(period, |heap| {
            let last = *self.stretch(&outcomes, heap, call.play).end();
            (self.loses(&outcomes, heap, call.play), last)
        });
        let mut lines = vec![format!("One heap: {losing}")];
        let (first, again) = (
            period.preperiod(),
            u128::from(period.preperiod()) + u128::from(period.period()),
        );
        lines.push(format!(
            "Why: the winner of a heap depends only on the {window} heaps below it, and the window of \
             {window} winners that starts at heap {first} repeats at heap {again}, so all that follows repeats."
        ));
        match self.values.periodic(&call.meter.small_share()) {
            Ok((values, period)) => lines.push(format!(
                "The {}",
                period_wording::grundy_values(period, |heap| values.get(heap))
            )),
            Err(error) => error.unless_out_of_reach()?,
        }
        Ok(Some(lines.join("\n")))
    }

    fn why_pattern_may_break(&self, table_size: u64) -> Option<String> {
        if self.set.has_multiples_of_every_number() {
            return Some(
                "No period lasts for ever, since the set holds a multiple of every number.".into(),
            );
        }
        self.set
            .first_listed_from(table_size)
            .map(period_wording::unseen_take)
    }

    fn formula(&self, _: Demand) -> Result<Option<Formula>> {
        Ok(Some(formula::of_fixed_set(None, &self.set.parts()?)))
    }

    fn stored_bytes(&self) -> u64 {
        self.values.bytes() + self.outcomes.bytes() + self.lengths.bytes()
    }
}
