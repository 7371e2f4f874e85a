//! Arithmetic on numbers that depend on the variables. Each result is wide enough never to wrap.

use std::rc::Rc;

use super::diagram::{ALL, Diagrams, NONE, Set};
use crate::lang::integer::Int;

/// For each bit in two's complement, lowest first, the set where it is 1. The last is the sign.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Number(Rc<[Set]>);

impl Number {
    pub(super) fn new(bits: impl IntoIterator<Item = Set>) -> Self {
        let mut bits = Vec::from_iter(bits);
        while matches!(bits[..], [.., below, sign] if below == sign) {
            bits.pop();
        }
        Self(bits.into())
    }

    pub(super) fn unsigned(bits: impl IntoIterator<Item = Set>) -> Self {
        Self::new(bits.into_iter().chain([NONE]))
    }

    pub(super) fn of(number: Int) -> Self {
        let width = 129 - (number ^ (number >> 127)).leading_zeros();
        Self::new((0..width).map(|bit| Set::of(number >> bit & 1 == 1)))
    }

    pub(super) fn bits(&self) -> &[Set] {
        &self.0
    }

    pub(super) fn width(&self) -> usize {
        self.0.len()
    }

    pub(super) fn bit(&self, index: usize) -> Set {
        self.0[index.min(self.width() - 1)]
    }

    pub(super) fn sign(&self) -> Set {
        self.bit(usize::MAX)
    }

    pub(super) fn constant(&self) -> Option<Int> {
        let is_fixed = self.width() <= 128 && self.0.iter().all(|&bit| bit == ALL || bit == NONE);
        is_fixed.then(|| {
            (0..128).fold(0, |all, index| {
                all | Int::from(self.bit(index) == ALL) << index
            })
        })
    }

    pub(super) fn inverted(&self) -> Self {
        Self::new(self.0.iter().map(|&bit| !bit))
    }

    pub(super) fn shifted_left(&self, count: usize) -> Self {
        Self::new(std::iter::repeat_n(NONE, count).chain(self.0.iter().copied()))
    }

    pub(super) fn shifted_right(&self, count: usize) -> Self {
        Self::new(self.0[count.min(self.width() - 1)..].iter().copied())
    }

    /// The remainder by `2**count`.
    pub(super) fn low_bits(&self, count: usize) -> Self {
        Self::unsigned((0..count).map(|index| self.bit(index)))
    }
}

fn pairs(a: &Number, b: &Number, more: usize) -> impl Iterator<Item = (Set, Set)> {
    (0..a.width().max(b.width()) + more).map(|index| (a.bit(index), b.bit(index)))
}

impl Diagrams<'_> {
    /// The number, never negative, that a track holds.
    pub(super) fn unknown(&self, track: u32, width: usize) -> Number {
        Number::unsigned((0..width as u32).map(|bit| self.variable(track, bit)))
    }

    pub(super) fn bitwise(
        &self,
        a: &Number,
        b: &Number,
        join: fn(&Self, Set, Set) -> Set,
    ) -> Number {
        Number::new(pairs(a, b, 0).map(|(a, b)| join(self, a, b)))
    }

    pub(super) fn select(&self, test: Set, yes: &Number, no: &Number) -> Number {
        Number::new(pairs(yes, no, 0).map(|(yes, no)| self.choose(test, yes, no)))
    }

    fn add_with(&self, a: &Number, b: &Number, mut carry: Set) -> Number {
        Number::new(pairs(a, b, 1).map(|(a, b)| {
            let differ = self.xor(a, b);
            let bit = self.xor(differ, carry);
            carry = self.choose(differ, carry, a);
            bit
        }))
    }

    pub(super) fn add(&self, a: &Number, b: &Number) -> Number {
        self.add_with(a, b, NONE)
    }

    pub(super) fn sum(&self, numbers: impl IntoIterator<Item = Number>) -> Number {
        (numbers.into_iter()).fold(Number::of(0), |sum, number| self.add(&sum, &number))
    }

    pub(super) fn subtract(&self, a: &Number, b: &Number) -> Number {
        self.add_with(a, &b.inverted(), ALL)
    }

    /// `-a` inside the set, and `a` outside.
    pub(super) fn negate_in(&self, set: Set, a: &Number) -> Number {
        let flipped = self.bitwise(a, &Number::new([set]), Self::xor);
        self.add_with(&flipped, &Number::of(0), set)
    }

    pub(super) fn equal(&self, a: &Number, b: &Number) -> Set {
        pairs(a, b, 0).fold(ALL, |below, (a, b)| self.and(!self.xor(a, b), below))
    }

    pub(super) fn is(&self, a: &Number, constant: Int) -> Set {
        self.equal(a, &Number::of(constant))
    }

    pub(super) fn less(&self, a: &Number, b: &Number) -> Set {
        let unsigned =
            pairs(a, b, 0).fold(NONE, |below, (a, b)| self.choose(self.xor(a, b), b, below));
        self.choose(self.xor(a.sign(), b.sign()), a.sign(), unsigned)
    }

    pub(super) fn min(&self, a: &Number, b: &Number) -> Number {
        self.select(self.less(a, b), a, b)
    }

    pub(super) fn max(&self, a: &Number, b: &Number) -> Number {
        self.select(self.less(a, b), b, a)
    }

    pub(super) fn times(&self, a: &Number, factor: Int) -> Number {
        let ones = (0..128).filter(|bit| factor.unsigned_abs() >> bit & 1 == 1);
        self.negate_in(
            Set::of(factor < 0),
            &self.sum(ones.map(|bit| a.shifted_left(bit))),
        )
    }

    /// Rounds down. The divisor is positive.
    pub(super) fn quotient(&self, a: &Number, divisor: Int) -> Number {
        let twos = divisor.trailing_zeros();
        let (a, odd) = (a.shifted_right(twos as usize), Number::of(divisor >> twos));
        // Long division. For a negative number, a // d is ~(~a // d).
        let (mut rest, mut bits) = (Number::of(0), Vec::new());
        for &bit in a.bits().iter().rev() {
            let lowest = [self.xor(bit, a.sign())];
            rest = Number::new(lowest.iter().chain(rest.bits()).copied());
            let reduced = self.subtract(&rest, &odd);
            rest = self
                .select(reduced.sign(), &rest, &reduced)
                .low_bits(odd.width() - 1);
            bits.push(self.xor(!reduced.sign(), a.sign()));
        }
        Number::new(bits.into_iter().rev())
    }

    /// The modulus is positive, and the work is in proportion to its odd part.
    pub(super) fn remainder(&self, a: &Number, modulus: Int) -> Number {
        let twos = modulus.trailing_zeros() as usize;
        let (high, odd) = (a.shifted_right(twos), (modulus >> twos) as usize);
        let upper = (0..usize::BITS - (odd - 1).leading_zeros()).map(|place| {
            // Entry r is this bit of (r + the bits so far) % odd. Each new bit goes on top of it.
            let mut table = Vec::from_iter((0..odd).map(|r| Set::of(r >> place & 1 == 1)));
            let mut weight = 1;
            for (index, &bit) in high.bits().iter().enumerate() {
                let step = if index + 1 == high.width() {
                    odd - weight
                } else {
                    weight
                };
                table = (0..odd)
                    .map(|r| self.choose(bit, table[(r + step) % odd], table[r]))
                    .collect();
                weight = 2 * weight % odd;
            }
            table[0]
        });
        Number::unsigned((0..twos).map(|index| a.bit(index)).chain(upper))
    }

    /// The least value in a set that is not empty, and the part of the set that has it.
    pub(super) fn least(&self, a: &Number, mut set: Set) -> (Number, Set) {
        let mut bits = vec![NONE; a.width()];
        for index in (0..a.width()).rev() {
            let is_sign = index + 1 == a.width();
            let lower = if is_sign { a.bit(index) } else { !a.bit(index) };
            let part = self.and(set, lower);
            bits[index] = Set::of((part != NONE) == is_sign);
            set = if part == NONE { set } else { part };
        }
        (Number::new(bits), set)
    }

    /// The greatest value in a set that is not empty, or `Int::MAX` if it is past that.
    pub(super) fn greatest(&self, a: &Number, set: Set) -> Int {
        self.least(&a.inverted(), set)
            .0
            .constant()
            .map_or(Int::MAX, |least| !least)
    }

    /// Each value that a number takes in a set, unless there are more than `most`.
    pub(super) fn values(&self, a: &Number, set: Set, most: usize) -> Option<Vec<Int>> {
        let mut found = vec![(0, set)];
        for index in (0..a.width()).rev() {
            let one: Int = if index + 1 == a.width() { -1 } else { 1 };
            let halves = |&(high, set): &(Int, Set)| {
                [
                    (2 * high, self.and(set, !a.bit(index))),
                    (2 * high + one, self.and(set, a.bit(index))),
                ]
            };
            found = found
                .iter()
                .flat_map(halves)
                .filter(|half| half.1 != NONE)
                .collect();
            if found.len() > most {
                return None;
            }
        }
        Some(found.into_iter().map(|(value, _)| value).collect())
    }
}
