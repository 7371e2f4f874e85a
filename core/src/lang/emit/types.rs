//! What is known of a value before the program runs, and the machine type that holds it.

use crate::lang::integer::Int;
use crate::lang::interval::Interval;

pub(crate) const SIGNED: Interval = Interval::new(i64::MIN as Int, i64::MAX as Int);
pub(crate) const UNSIGNED: Interval = Interval::new(0, u64::MAX as Int);
/// No longer list fits a Java array, or a judge's memory.
pub(crate) const LENGTHS: Interval = Interval::new(0, i32::MAX as Int);

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Type {
    /// The type of the items of a list that is always empty.
    Nothing,
    Truth,
    Number(Interval),
    /// The type of every item, which is not `Truth`, and the possible lengths.
    List(Box<Type>, Interval),
}

impl Type {
    /// A list of any length, of numbers in this interval.
    pub(crate) fn numbers(items: Interval) -> Self {
        Self::list(Self::Number(items), LENGTHS)
    }

    pub(crate) fn list(item: Self, lengths: Interval) -> Self {
        let item = match item {
            Self::Truth => Self::Number(Interval::TRUTH),
            item => item,
        };
        Self::List(item.into(), clamp(lengths, LENGTHS))
    }

    /// None for a list.
    pub(crate) fn range(&self) -> Option<Interval> {
        match self {
            Self::Truth => Some(Interval::TRUTH),
            Self::Number(range) => Some(*range),
            _ => None,
        }
    }

    /// The least type that holds both. None if numbers and lists would stand side by side.
    pub(crate) fn join(&self, other: &Self) -> Option<Self> {
        Some(match (self, other) {
            (Self::Nothing, only) | (only, Self::Nothing) => only.clone(),
            (Self::Truth, Self::Truth) => Self::Truth,
            (Self::List(a, a_lengths), Self::List(b, b_lengths)) => {
                Self::list(a.join(b)?, a_lengths.hull(*b_lengths))
            }
            _ => Self::Number(self.range()?.hull(other.range()?)),
        })
    }

    pub(crate) fn is_within(&self, other: &Self) -> bool {
        self.join(other).as_ref() == Some(other)
    }

    /// A wider type from a short list. So a function needs few versions, and the type of a loop's
    /// total settles in a few rounds.
    pub(super) fn widened(&self) -> Self {
        const LEAST: [Int; 7] = [2, 1, 0, -128, -LENGTHS.most, SIGNED.least, Int::MIN];
        const MOST: [Int; 6] = [1, 128, LENGTHS.most, SIGNED.most, UNSIGNED.most, Int::MAX];
        let widen = |range: &Interval| {
            let least = LEAST.into_iter().find(|&least| least <= range.least);
            let most = MOST.into_iter().find(|&most| most >= range.most);
            Interval::new(least.unwrap_or(Int::MIN), most.unwrap_or(Int::MAX))
        };
        match self {
            Self::Number(range) => Self::Number(widen(range)),
            Self::List(item, lengths) => Self::list(
                item.widened(),
                Interval::new(lengths.least.min(2), LENGTHS.most),
            ),
            other => other.clone(),
        }
    }

    /// The same type with each number moved into `limits`.
    pub(super) fn clamped(&self, limits: Interval) -> Self {
        match self {
            Self::Number(range) => Self::Number(clamp(*range, limits)),
            Self::List(item, lengths) => Self::list(item.clamped(limits), *lengths),
            other => other.clone(),
        }
    }
}

/// The common part of two intervals, or the nearest end of `limits` if they have none.
pub(super) fn clamp(range: Interval, limits: Interval) -> Interval {
    let inside = |number: Int| number.max(limits.least).min(limits.most);
    Interval::new(inside(range.least), inside(range.most))
}

/// A machine type for one value. Java and Python have only the first three.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Scalar {
    Truth,
    /// The length of a list, which may have only 32 bits.
    Length,
    Signed,
    Unsigned,
    /// 128 bits with sign. Each of its steps is checked.
    Wide,
}

/// A scalar, inside `depth` levels of lists.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Storage {
    pub scalar: Scalar,
    pub depth: usize,
}

impl Storage {
    pub(crate) fn of(scalar: Scalar) -> Self {
        Self { scalar, depth: 0 }
    }

    pub(super) fn item(self) -> Self {
        let depth = self.depth - 1;
        Self { depth, ..self }
    }
}
