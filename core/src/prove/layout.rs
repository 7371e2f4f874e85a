//! Which track holds which number.
//!
//! The parameters come first, then the loop variables. Each number of a state follows, beside its
//! counterparts in the other *roles*, so that "the option keeps this number" has a tiny diagram.

use super::diagram::{ALL, Diagrams, NONE, Set, Tracks};
use super::number::Number;

pub(super) const MOST_PARAMETERS: usize = 8;
pub(super) const MOST_NUMBERS: usize = 16;
pub(super) const MOST_PARTS: u32 = 4;

/// The bits of a number of a state. Those past 64 leave room for heaps that grow in play.
pub(super) const WIDTH: usize = 72;

pub(super) const PARAMETERS: Tracks = 0xFF;
pub(super) const LOOPS: Tracks = 0xFF00;
/// The track of a Grundy value that an option may have.
pub(super) const VALUE: u32 = 127;
/// The most bits of a narrow value, with its sign. A count of a number's bits is narrow.
const NARROW_VALUE: usize = 8;

/// A role: the state, a part of its option (1 to `MOST_PARTS`), or what `start` is given.
pub(super) const STATE: u32 = 0;
pub(super) const NEXT: u32 = 1;
pub(super) const ASKED: u32 = MOST_PARTS + 1;
const ROLES: u32 = ASKED + 1;
const FIRST_NUMBER: u32 = 16;
/// How many numbers a state has is on a track too, in bits from this one up. They come above all
/// others, so a set is one diagram for each length. Numbers past the length are never looked at.
const LENGTH_BIT: u32 = 200;

pub(super) fn loop_track(depth: u32) -> Option<u32> {
    (depth < LOOPS.count_ones()).then_some(LOOPS.trailing_zeros() + depth)
}

fn track(role: u32, index: usize) -> u32 {
    FIRST_NUMBER + index as u32 * ROLES + role
}

pub(super) fn tracks(roles: impl IntoIterator<Item = u32>) -> Tracks {
    let of_role = |role| (0..=MOST_NUMBERS).map(move |index| 1 << track(role, index));
    roles.into_iter().flat_map(of_role).sum()
}

/// One bit of the assignment that gives these parameters and this state.
pub(super) fn bit_of(parameters: &[u64], state: &[u64], track: u32, bit: u32) -> bool {
    let number = match track.checked_sub(FIRST_NUMBER) {
        _ if bit >= LENGTH_BIT => return state.len() >> (bit - LENGTH_BIT) & 1 == 1,
        Some(offset) => state.get((offset / ROLES) as usize),
        None => parameters.get(track as usize),
    };
    number.is_some_and(|number| bit < 64 && number >> bit & 1 == 1)
}

impl Diagrams<'_> {
    pub(super) fn parameters(&self, count: usize) -> Vec<Number> {
        (0..count as u32)
            .map(|track| self.unknown(track, 64))
            .collect()
    }

    pub(super) fn numbers(&self, role: u32, count: usize) -> Vec<Number> {
        (0..count)
            .map(|index| self.unknown(track(role, index), WIDTH))
            .collect()
    }

    /// The number on the track `VALUE`. A narrow one comes above all others, which makes one case of
    /// each value. A wide one follows the heaps bit by bit, as Nim's value does.
    pub(super) fn wanted_value(&self, width: usize) -> Number {
        let first = if width <= NARROW_VALUE { LENGTH_BIT } else { 0 };
        Number::unsigned((first..).take(width).map(|bit| self.variable(VALUE, bit)))
    }

    pub(super) fn length(&self, role: u32) -> Number {
        let bit = |bit| self.variable(track(role, MOST_NUMBERS), LENGTH_BIT + bit);
        Number::unsigned((0..=MOST_NUMBERS.ilog2()).map(bit))
    }

    pub(super) fn has_length(&self, role: u32, count: usize) -> Set {
        self.is(&self.length(role), count as i128)
    }

    /// Where some number needs more than so many bits.
    pub(super) fn is_wider(&self, numbers: &[Number], width: usize) -> Set {
        self.any(
            numbers
                .iter()
                .flat_map(|number| number.bits().iter().skip(width).copied()),
        )
    }

    /// Where each pair is equal. It goes up bit by bit, as the order of the variables does.
    pub(super) fn all_equal(&self, a: &[Number], b: &[Number]) -> Set {
        let width = a.iter().chain(b).map(Number::width).max().unwrap_or(0);
        let bits = (0..width).flat_map(|bit| {
            a.iter()
                .zip(b)
                .rev()
                .map(move |(a, b)| (a.bit(bit), b.bit(bit)))
        });
        let same = bits.fold(ALL, |below, (a, b)| self.and(!self.xor(a, b), below));
        if a.len() == b.len() { same } else { NONE }
    }

    /// Where a role holds exactly these numbers, of which there are `MOST_NUMBERS` at most.
    pub(super) fn holds(&self, role: u32, numbers: &[Number]) -> Set {
        let same = self.all_equal(&self.numbers(role, numbers.len()), numbers);
        self.and(self.has_length(role, numbers.len()), same)
    }

    /// The same set in another role.
    pub(super) fn recast(&self, from: u32, to: u32, set: Set) -> Set {
        self.shift(tracks([from]), to as i32 - from as i32, set)
    }

    /// A number that depends on the state, as one that depends on another role.
    pub(super) fn in_role(&self, role: u32, number: &Number) -> Number {
        Number::new(
            number
                .bits()
                .iter()
                .map(|&bit| self.recast(STATE, role, bit)),
        )
    }

    /// The parameters and numbers of a small member of a set that is not empty.
    pub(super) fn example(&self, parameters: usize, role: u32, set: Set) -> Vec<u64> {
        let (length, mut set) = self.least(&self.length(role), set);
        let length = (length.constant().unwrap_or(0) as usize).min(MOST_NUMBERS);
        let all = [self.parameters(parameters), self.numbers(role, length)].concat();
        let mut found = vec![0_u128; all.len()];
        for bit in (0..WIDTH).rev() {
            for (number, found) in all.iter().zip(&mut found) {
                match self.and(set, !number.bit(bit)) {
                    NONE => *found |= 1 << bit,
                    part => set = part,
                }
            }
        }
        let cut = |number| u64::try_from(number).unwrap_or(u64::MAX);
        found.into_iter().map(cut).collect()
    }
}
