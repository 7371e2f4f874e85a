//! Bounds on a number, for choosing a machine type in which no step wraps around.

use super::integer::{Int, Operator};

/// Every value lies from `least` to `most`. `Int::MIN` and `Int::MAX` stand for no bound.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Interval {
    pub least: Int,
    pub most: Int,
}

impl Interval {
    pub(crate) const ANY: Self = Self::new(Int::MIN, Int::MAX);
    pub(crate) const TRUTH: Self = Self::new(0, 1);

    pub(crate) const fn new(least: Int, most: Int) -> Self {
        Self { least, most }
    }

    pub(crate) const fn of(number: Int) -> Self {
        Self::new(number, number)
    }

    /// The least interval that holds both.
    pub(crate) fn hull(self, other: Self) -> Self {
        Self::new(self.least.min(other.least), self.most.max(other.most))
    }

    pub(crate) fn is_within(self, other: Self) -> bool {
        other.least <= self.least && self.most <= other.most
    }

    pub(crate) fn contains(self, number: Int) -> bool {
        Self::of(number).is_within(self)
    }

    /// The largest absolute value.
    pub(crate) fn magnitude(self) -> Int {
        self.least.saturating_abs().max(self.most.saturating_abs())
    }

    /// Bounds the result wherever the operation has one.
    pub(crate) fn apply(self, operator: Operator, other: Self) -> Self {
        // These operations are monotonic in each operand, so their extremes are at the corners.
        let corners = |other: Self| {
            let pairs = [self.least, self.most]
                .into_iter()
                .flat_map(|a| [(a, other.least), (a, other.most)]);
            let results = pairs.map(|(a, b)| operator.apply(a, b).map_or(Self::ANY, Self::of));
            results.reduce(Self::hull).unwrap_or(Self::ANY)
        };
        let from = |least: Int| Self::new(other.least.max(least), other.most.max(least));
        let symmetric = |magnitude: Int| Self::new(-magnitude, magnitude);
        let all_ones = |number: Int| Int::MAX >> (number.max(1).leading_zeros() - 1);
        match operator {
            Operator::Add | Operator::Subtract | Operator::Multiply => corners(other),
            Operator::ShiftLeft | Operator::ShiftRight => corners(from(0)),
            Operator::Divide if other.least >= 0 => corners(from(1)),
            Operator::Divide => symmetric(self.magnitude()),
            Operator::Modulo if other.least >= 0 && self.least >= 0 => {
                Self::new(0, self.most.min(from(1).most - 1))
            }
            Operator::Modulo if other.least >= 0 => Self::new(0, from(1).most - 1),
            Operator::Modulo => symmetric(other.magnitude()),
            Operator::Power => match operator.apply(self.magnitude().max(1), from(0).most) {
                Ok(most) if self.least >= 0 => Self::new(0, most),
                Ok(most) => symmetric(most),
                Err(_) => Self::ANY,
            },
            Operator::And if self.least >= 0 && other.least >= 0 => {
                Self::new(0, self.most.min(other.most))
            }
            Operator::And if self.least >= 0 => Self::new(0, self.most),
            Operator::And if other.least >= 0 => Self::new(0, other.most),
            Operator::And | Operator::Or | Operator::Xor => {
                let both = self.hull(other);
                let most = all_ones(both.magnitude());
                Self::new(if both.least >= 0 { 0 } else { !most }, most)
            }
        }
    }
}
