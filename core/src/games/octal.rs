//! Octal games. Digit `k` of the code says what taking `k` stones from a heap may leave: nothing
//! (bit 1), one heap (bit 2) or two heaps (bit 4).
//!
//! The values come from a table, which the Guy-Smith theorem extends to every heap once it has
//! repeated for long enough. Under misere play the elements of a quotient take their place.

use std::fmt;
use std::sync::Arc;

use super::table_batch::values_each;
use crate::budget::cost::games as cost;
use crate::budget::memory;
use crate::budget::meter::Meter;
use crate::error::{Result, error};
use crate::lang::tree::{Brackets, Expr};
use crate::model::call::{Call, Play};
use crate::model::formula::{Demand, Formula};
use crate::model::listing::{Flow, Visit};
use crate::model::period::{Period, Sequence, no_period_method};
use crate::model::period_wording;
use crate::model::quotient::{IDENTITY, Quotient};
use crate::model::rule::{HeapRule, Theory};
use crate::tables::Table;
use crate::words::{either, quoted};

const LEAVES_NONE: u8 = 1;
const LEAVES_ONE: u8 = 2;
const LEAVES_TWO: u8 = 4;
const MOST_DIGITS: usize = 100_000;

pub(crate) struct Octal {
    /// Indexed by the stones taken, without trailing zeros.
    digits: Vec<u8>,
    /// The takes that may split a heap, ascending.
    splitting: Vec<u64>,
    table: Table,
}

impl Octal {
    /// From the digit before the point and the digits after it.
    pub(crate) fn new(digits: &[u64]) -> Result<Self> {
        match digits {
            [] => return Err(error!(InvalidGame, "octal needs a code, as in octal:0.77")),
            [0 | 4, ..] => {}
            [digit, ..] => {
                return Err(error!(
                    InvalidGame,
                    "the digit before the point must be 0 or 4, not {digit}"
                ));
            }
        }
        if let Some(digit) = digits.iter().find(|&&digit| digit > 7) {
            return Err(error!(
                InvalidGame,
                "{digit} is not an octal digit; use 0 to 7"
            ));
        }
        let length = digits.iter().rposition(|&digit| digit != 0).unwrap_or(0) + 1;
        if length - 1 > MOST_DIGITS {
            return Err(error!(
                InvalidGame,
                "an octal code may have {MOST_DIGITS} digits, not {}",
                length - 1
            ));
        }
        let digits = memory::collect(digits[..length].iter().map(|&digit| digit as u8))?;
        let splitting = memory::collect(takes_leaving(&digits, LEAVES_TWO))?;
        Ok(Self {
            table: Table::octal(&digits)?,
            digits,
            splitting,
        })
    }

    /// Reads a code such as `0.77`, `.77` or `4.07`.
    pub(crate) fn parse(code: &str) -> Result<Self> {
        let (whole, fraction) = match code.split_once('.') {
            _ if code.is_empty() => return Self::new(&[]),
            Some(("", fraction)) if !fraction.is_empty() => ("0", fraction),
            Some((whole, fraction)) if whole.chars().count() == 1 => (whole, fraction),
            _ => {
                return Err(error!(
                    InvalidGame,
                    "{} is not an octal code such as 0.77 or 4.07",
                    quoted(code)
                ));
            }
        };
        let digit = |character: char| match character.to_digit(10) {
            Some(digit) => Ok(digit.into()),
            None => Err(error!(
                InvalidGame,
                "{character:?} is not an octal digit; use 0 to 7"
            )),
        };
        let mut digits = memory::room_for(code.len() + 1)?;
        for character in whole.chars().chain(fraction.chars()) {
            digits.push(digit(character)?);
        }
        Self::new(&digits)
    }

    fn largest_take(&self) -> u64 {
        self.digits.len() as u64 - 1
    }

    fn allows(&self, take: u64, leaving: u8) -> bool {
        take <= self.largest_take() && self.digits[take as usize] & leaving != 0
    }

    /// Lists the options that `wanted` accepts, by their larger part descending.
    ///
    /// If `wanted` follows a period, a whole period of splits without one ends the listing.
    fn list(
        &self,
        heap: u64,
        period: Option<Period>,
        wanted: impl Fn(&[u64]) -> bool,
        call: &Call,
        visit: &mut Visit,
    ) -> Flow {
        let unsplit = heap.saturating_sub(self.largest_take());
        let lowest = if self.splitting.is_empty() {
            unsplit
        } else {
            unsplit / 2
        };
        let mut idle = 0;
        for large in (lowest.max(1)..=heap).rev() {
            let gone = heap - large;
            let takes = |bound: u64| self.splitting.partition_point(|&take| take < bound);
            let takes = &self.splitting[takes(gone.saturating_sub(large))..takes(gone)];
            call.meter
                .charge(cost::OCTAL_SPLIT * (1 + takes.len() as u64))?;
            idle += 1;
            for take in takes {
                let parts = [large, gone - take];
                if wanted(&parts) {
                    idle = 0;
                    visit(&parts)?;
                }
            }
            if self.allows(gone, LEAVES_ONE) && wanted(&[large]) {
                visit(&[large])?;
            }
            match period {
                Some(period) if gone <= self.largest_take() + period.preperiod() => idle = 0,
                Some(period) if idle >= period.period() => break,
                _ => {}
            }
        }
        if self.allows(heap, LEAVES_NONE) && wanted(&[0]) {
            visit(&[0])
        } else {
            Ok(())
        }
    }

    /// A quotient that covers every heap, and its period.
    fn periodic_quotient(&self, meter: &Meter) -> Result<(Arc<Quotient>, Period)> {
        let work = meter.quotient_share().min(meter.left());
        let quotient = self
            .quotient(u64::MAX, work, meter)?
            .ok_or_else(no_period_method)?;
        match quotient.period {
            Some(period) => Ok((quotient, period)),
            None => Err(error!(LimitExceeded, "{}", quotient.why_no_period())),
        }
    }

    fn misere_proof(&self, meter: &Meter) -> Result<String> {
        let (quotient, period) = self.periodic_quotient(meter)?;
        let is_lost = |heap| quotient.is_lost(IDENTITY, &[heap]);
        let outcomes = period.of_outcomes(is_lost, meter)?;
        let (start, length) = (period.preperiod(), period.period());
        Ok(format!(
            "One heap: {}\nSeveral heaps: each heap has one of the {} elements of a commutative monoid, the misere \
             quotient (Plambeck and Siegel), and Bob wins exactly when their product is among {} marked as lost. \
             The elements have period {length} from heap {start} on, and export writes out the tables.\n\
             Why: for any number of heaps up to {}, it was verified that no move joins two lost positions, and that \
             every other position with a move has one to a lost position. A larger heap n has the same element, \
             and options with the same elements, as heap n - {length}, so the same holds for ever.",
            period_wording::losing_heaps(outcomes, |heap| (is_lost(heap), heap)),
            quotient.monoid.order(),
            quotient
                .monoid
                .is_lost
                .iter()
                .filter(|&&is_lost| is_lost)
                .count(),
            2 * (start.max(1) + length) + self.largest_take() - 1
        ))
    }
}

fn takes_leaving(digits: &[u8], leaving: u8) -> impl Iterator<Item = u64> {
    (0..)
        .zip(digits)
        .filter(move |(_, digit)| *digit & leaving != 0)
        .map(|(take, _)| take)
}

/// The code, as a canonical spec has it.
impl fmt::Display for Octal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.", self.digits[0])?;
        match &self.digits[1..] {
            [] => f.write_str("0"),
            fraction => fraction.iter().try_for_each(|digit| write!(f, "{digit}")),
        }
    }
}

impl Theory for Octal {
    fn describe(&self) -> String {
        let kinds = [
            (LEAVES_NONE, "take a whole heap of", ""),
            (LEAVES_ONE, "take", " from a larger heap"),
            (LEAVES_TWO, "take", " from a heap and split the rest in two"),
        ];
        let phrase = |(leaving, verb, object)| {
            let takes = either(takes_leaving(&self.digits, leaving));
            (!takes.is_empty()).then(|| format!("{verb} {takes}{object}"))
        };
        let phrases: Vec<_> = kinds.into_iter().filter_map(phrase).collect();
        if phrases.is_empty() {
            "none is legal".into()
        } else {
            phrases.join("; or ")
        }
    }

    fn period(&self, sequence: Sequence, call: &Call) -> Result<Period> {
        if call.play == Play::Misere {
            let (quotient, period) = self.periodic_quotient(&call.meter)?;
            return period.of_outcomes(|heap| quotient.is_lost(IDENTITY, &[heap]), &call.meter);
        }
        let (values, period) = self.table.periodic(&call.meter)?;
        match sequence {
            Sequence::Grundy => Ok(period),
            Sequence::Outcome => period.of_outcomes(|heap| values.get(heap) == 0, &call.meter),
        }
    }

    fn proof(&self, call: &Call) -> Result<Option<String>> {
        if call.play == Play::Misere {
            return self.misere_proof(&call.meter).map(Some);
        }
        let (values, period) = self.table.periodic(&call.meter)?;
        let outcomes = period.of_outcomes(|heap| values.get(heap) == 0, &call.meter)?;
        let (start, length) = (period.preperiod(), period.period());
        Ok(Some(format!(
            "One heap: {}\nThe {}\nWhy: heaps n and n + {length} have the same value for every n in the window from {start} \
             to {}, and by the Guy-Smith theorem a repeat that long goes on for ever.",
            period_wording::losing_heaps(outcomes, |heap| (values.get(heap) == 0, heap)),
            period_wording::grundy_values(period, |heap| values.get(heap)),
            2 * start.max(1) + length + self.largest_take() - 1
        )))
    }

    fn why_pattern_may_break(&self, table_size: u64) -> Option<String> {
        (self.largest_take() >= table_size)
            .then(|| period_wording::unseen_take(self.largest_take()))
    }

    fn formula(&self, _: Demand) -> Result<Option<Formula>> {
        let takes = |leaving| {
            let takes = takes_leaving(&self.digits, leaving).map(|take| Expr::Int(take.into()));
            memory::collect(takes).map(|takes| Expr::List(Brackets::Round, takes))
        };
        let options = "([0] if n in to_none else []) + [n - t for t in to_one if t < n] + [
            (n - t - a, a) for t in to_two if t < n for a in range(1, min((n - t) // 2, reach) + 1)]";
        let is_option = "(parts[0] < n and (n - parts[0] in to_one if parts[0] else n in to_none)
            if len(parts) == 1 else
            0 < parts[0] < n and 0 < parts[1] <= n - parts[0] and n - parts[0] - parts[1] in to_two)";
        Ok(Some(Formula {
            values: vec![
                ("to_none", takes(LEAVES_NONE)?),
                ("to_one", takes(LEAVES_ONE)?),
                ("to_two", takes(LEAVES_TWO)?),
            ],
            options: Some(options.into()),
            is_option: Some(is_option.into()),
            longest_take: self.digits.len() as u64,
            ..Formula::of_heap()
        }))
    }

    fn quotient(&self, heap: u64, work: u64, meter: &Meter) -> Result<Option<Arc<Quotient>>> {
        self.table.quotient(heap, work, meter)
    }

    fn stored_bytes(&self) -> u64 {
        self.table.bytes()
    }
}

impl HeapRule for Octal {
    const OBEYS_NIM_RULE: bool = false;

    fn options(&self, heap: u64, call: &Call, visit: &mut Visit) -> Flow {
        self.list(heap, None, |_| true, call, visit)
    }

    fn is_option(&self, heap: u64, parts: &[u64]) -> bool {
        let leaving = match parts {
            [0] => LEAVES_NONE,
            [_] => LEAVES_ONE,
            [_, small] if *small > 0 => LEAVES_TWO,
            _ => return false,
        };
        let take = parts
            .iter()
            .try_fold(heap, |rest, &part| rest.checked_sub(part));
        take.is_some_and(|take| self.allows(take, leaving))
    }

    fn grundy(&self, heap: u64, call: &Call) -> Result<u64> {
        Ok(self.table.reach(heap, &call.meter)?.get(heap))
    }

    fn grundy_each(&self, heaps: &[u64], call: &Call) -> Result<Vec<u64>> {
        values_each(&self.table, heaps, &call.meter)
    }

    fn options_worth(&self, heap: u64, value: u64, call: &Call, visit: &mut Visit) -> Flow {
        let values = self.table.reach(heap, &call.meter)?;
        if values.get(heap) == value {
            return Ok(());
        }
        let wanted =
            |parts: &[u64]| parts.iter().fold(0, |xor, &part| xor ^ values.get(part)) == value;
        self.list(heap, values.period(), wanted, call, visit)
    }
}
