//! The subtraction sets whose Grundy values have a formula, each with its proof.

use super::set::TakeSet;
use crate::model::call::Play;
use crate::solvers::one_two_k::one_two_k_grundy;
use crate::solvers::prime::prime_grundy;
use crate::words::either;

/// The largest `k` for which a proof lists every losing residue of taking 1, 2 or `k`.
const LARGEST_LISTED_K: u64 = 30;

#[derive(Clone, Copy)]
pub(crate) enum ClosedForm {
    /// 1 or a prime.
    Prime,
    /// 1, 2 or `k`.
    OneTwoK { k: u64 },
    /// A set that holds 1 to `modulus - 1` and no multiple of `modulus`.
    Modular { modulus: u64 },
    /// Any amount from `least` to `most`.
    Interval { least: u64, most: u64 },
    /// The powers of an even `base`.
    Powers { base: u64 },
}

impl ClosedForm {
    pub(crate) fn of(set: &TakeSet) -> Option<Self> {
        if set.is_one_or_prime() {
            Some(Self::Prime)
        } else if let Some(modulus) = set.modulus() {
            Some(Self::Modular { modulus })
        } else if let Some((least, most)) = set.as_interval() {
            Some(Self::Interval { least, most })
        } else if let Some(base) = set.as_powers() {
            // An odd base has the modulus 2.
            Some(Self::Powers { base })
        } else {
            set.as_one_two_k().map(|k| Self::OneTwoK { k })
        }
    }

    #[inline]
    pub(crate) fn grundy(self, heap: u64) -> u64 {
        match self {
            Self::Prime => prime_grundy(heap),
            Self::OneTwoK { k } => one_two_k_grundy(heap, k),
            Self::Modular { modulus } => heap % modulus,
            // A period beyond 2^64-1 never comes round.
            Self::Interval { least, most } => {
                least.checked_add(most).map_or(heap, |period| heap % period) / least
            }
            Self::Powers { base } => match heap % (base + 1) {
                residue if residue == base => 2,
                residue => residue % 2,
            },
        }
    }

    /// The least period of both the values and the winners. It starts at heap 0.
    pub(super) fn period(self) -> u128 {
        match self {
            Self::Prime => 4,
            Self::OneTwoK { k } if k.is_multiple_of(3) => u128::from(k) + 1,
            Self::OneTwoK { .. } => 3,
            Self::Modular { modulus } => modulus.into(),
            Self::Interval { least, most } => u128::from(least) + u128::from(most),
            Self::Powers { base } => u128::from(base) + 1,
        }
    }

    pub(super) fn proof(self, play: Play) -> String {
        let (period, lost) = (self.period(), play.losing_value());
        let (losing, why) = match self {
            Self::Prime | Self::Modular { .. } => (
                lost.to_string(),
                format!(
                    "The Grundy value is n mod {period}: every amount below {period} is a legal take, so a heap \
                     reaches each smaller residue, and no multiple of {period} is, so it never keeps its own."
                ),
            ),
            Self::OneTwoK { k } if !k.is_multiple_of(3) => (
                lost.to_string(),
                format!(
                    "The Grundy value is n mod 3: taking 1 or 2 reaches every smaller residue, \
                     and no take keeps the residue, because 3 does not divide {k}."
                ),
            ),
            Self::OneTwoK { k } => (
                match k {
                    ..=LARGEST_LISTED_K => either((lost..k).step_by(3)),
                    _ => format!(
                        "one of {lost}, {}, {}, ..., {}",
                        lost + 3,
                        lost + 6,
                        k - 3 + lost
                    ),
                },
                format!(
                    "With r = n mod {period}, the Grundy value is 3 if r = {k}, and r mod 3 otherwise.\n\
                     Why: the three takes lead to r - 1, r - 2 and r + 1, mod {period}. Those hold every \
                     smaller value and never the same one, so by induction the formula gives the least value not reached."
                ),
            ),
            Self::Interval { least, most } => (
                match play {
                    Play::Normal => format!("below {least}"),
                    Play::Misere => format!("from {least} to {}", 2 * u128::from(least) - 1),
                },
                format!(
                    "The Grundy value is (n mod {period}) / {least}, rounded down (the interval formula).\n\
                     Why: two heaps of one value differ by less than {least} or more than {most}, so no move keeps \
                     the value, and every earlier block of {least} in the cycle is within reach."
                ),
            ),
            Self::Powers { base } => (
                match play {
                    Play::Normal => format!("even and below {base}"),
                    Play::Misere => "odd".into(),
                },
                format!(
                    "With r = n mod {period}, the Grundy value is 2 if r = {base}, and r mod 2 otherwise.\n\
                     Why: every power of {base} is 1 or -1 mod {period}, so a take leads to r - 1 or r + 1, and \
                     neither has the value of r. Taking 1 reaches every smaller value, except that r = {base} \
                     reaches 0 by taking {base}."
                ),
            ),
        };
        format!("One heap: Bob wins exactly when n mod {period} is {losing}.\n{why}")
    }
}
