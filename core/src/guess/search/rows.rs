//! A set of the rows of a sample, and the hash by which sets and columns are told apart.

use std::ops::{BitAnd, BitOr, Sub};

use crate::guess::formula::operation::{Column, ROWS};

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Rows([u64; ROWS / 64]);

impl Rows {
    /// The rows that `wanted` says yes to.
    #[inline]
    pub(super) fn of(wanted: impl Fn(usize) -> bool) -> Self {
        Self(std::array::from_fn(|block| {
            (0..64).rev().fold(0, |bits, bit| {
                2 * bits + u64::from(wanted(64 * block + bit))
            })
        }))
    }

    /// The rows where a column has this value.
    pub(super) fn holding(column: &Column, value: u64) -> Self {
        Self::of(|row| column[row] == value)
    }

    #[inline]
    pub(super) fn is_empty(self) -> bool {
        self.0.iter().fold(0, |any, bits| any | bits) == 0
    }

    #[inline]
    pub(super) fn within(self, other: Self) -> bool {
        (self - other).is_empty()
    }

    pub(super) fn fingerprint(self) -> u64 {
        fingerprint(&self.0)
    }

    pub(super) fn count(self) -> u32 {
        self.0.iter().map(|bits| bits.count_ones()).sum()
    }

    pub(super) fn iter(self) -> impl Iterator<Item = usize> {
        (0..ROWS).filter(move |row| self.0[row / 64] >> (row % 64) & 1 == 1)
    }

    #[inline]
    fn zip(self, other: Self, join: impl Fn(u64, u64) -> u64) -> Self {
        Self(std::array::from_fn(|block| {
            join(self.0[block], other.0[block])
        }))
    }
}

impl BitAnd for Rows {
    type Output = Self;

    #[inline]
    fn bitand(self, other: Self) -> Self {
        self.zip(other, |a, b| a & b)
    }
}

impl BitOr for Rows {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        self.zip(other, |a, b| a | b)
    }
}

impl Sub for Rows {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        self.zip(other, |a, b| a & !b)
    }
}

/// A hash that is the same on every run, so that a collision loses the same term each time.
pub(super) fn fingerprint(values: &[u64]) -> u64 {
    let mix = |hash: u64, value: u64| {
        (hash ^ value)
            .wrapping_mul(0x9E37_79B9_7F4A_7C15)
            .rotate_left(29)
    };
    let mut lanes = [1, 2, 3, 4];
    for four in values.chunks(4) {
        for (lane, &value) in lanes.iter_mut().zip(four) {
            *lane = mix(*lane, value);
        }
    }
    lanes.into_iter().fold(0, mix)
}
