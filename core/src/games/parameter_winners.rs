//! Winners for a task whose parameters change in every case, without the cost of making a game.

use super::moore::Moore;
use super::spec::{Values, value};
use super::subtraction::ClosedForm;
use crate::budget::meter::Meter;
use crate::model::call::{Call, Play};
use crate::model::formula::{Number, Takes};
use crate::model::rule::Rule;
use crate::search::sum;

/// Games that have one closed form for all values of their parameters.
#[derive(Clone, Copy)]
pub(crate) enum ClosedFamily {
    OneTwoK { k: Number },
    Interval { least: Number, most: Number },
    Powers { base: Number },
    Moore { k: Number },
}

impl ClosedFamily {
    pub(crate) fn of_subtraction(set: &[Takes]) -> Option<Self> {
        let range = |least, most| Takes::Range(Number::Fixed(least), Number::Fixed(most));
        match *set {
            [Takes::Range(least, most)] => Some(Self::Interval { least, most }),
            [Takes::Powers(base)] => Some(Self::Powers { base }),
            [ref small @ .., Takes::Range(k, same)]
                if k == same && (small == [range(1, 2)] || small == [range(1, 1), range(2, 2)]) =>
            {
                Some(Self::OneTwoK { k })
            }
            _ => None,
        }
    }

    /// None if the values make no game. That does not depend on the heaps.
    #[inline]
    pub(crate) fn first_wins(self, values: &Values, heaps: &[u64], play: Play) -> Option<bool> {
        let form = match self {
            Self::OneTwoK { k } => match value(k, values) {
                0 => return None,
                k => ClosedForm::OneTwoK { k },
            },
            Self::Interval { least, most } => match (value(least, values), value(most, values)) {
                (least, most) if least == 0 || least > most => return None,
                (least, most) => ClosedForm::Interval { least, most },
            },
            Self::Powers { base } => match value(base, values) {
                0 | 1 => return None,
                base if base % 2 == 1 => ClosedForm::Modular { modulus: 2 },
                base => ClosedForm::Powers { base },
            },
            Self::Moore { k } => {
                let meter = Meter::new(1, None, None);
                let game = Moore::new(value(k, values)).ok()?;
                return game.first_wins(heaps, &Call { play, meter }).ok()?;
            }
        };
        let grundy_values = heaps.iter().map(|&heap| form.grundy(heap));
        Some(sum::first_wins_by_values(grundy_values, play))
    }
}
