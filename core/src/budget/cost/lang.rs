//! The weights of evaluating a rule or a formula.

/// One node of a tree, with the constants and variables directly under it.
pub(crate) const NODE: u64 = 14;
/// A node of an expression whose steps all fit 64 bits, constants and variables too.
pub(crate) const SMALL_NODE: u64 = 3;
/// One pass of a loop: taking the next item, and binding it.
pub(crate) const PASS: u64 = 12;
/// Making and freeing a list, besides its items.
pub(crate) const LIST: u64 = 45;
/// Copying or comparing one item of a list.
pub(crate) const ITEM: u64 = 6;
/// A loop with a division for each digit of a number.
pub(crate) const DIGIT_LOOP: u64 = 150;

/// Euclid's algorithm, which takes a 128-bit division for every two bits of the smaller number.
pub(crate) fn gcd(smaller: u128) -> u64 {
    20 + 8 * u64::from(u128::BITS - smaller.leading_zeros())
}

/// A test that may have to prove a number prime.
pub(crate) fn primality(number: u64) -> u64 {
    match number {
        0..0x1_0000 => 10,
        0x1_0000..0x1_0000_0000 => 150,
        _ => 600,
    }
}

/// Counting the primes up to a number: a binary search, or a sieve of about `n^(3/4)` steps.
pub(crate) fn counting_primes(number: u64) -> u64 {
    match number {
        0..=0x10_0000 => 50,
        _ => 2 * number.isqrt() * number.isqrt().isqrt(),
    }
}

/// Starting to list a state of a text rule.
pub(crate) const LISTING: u64 = 50;
/// Wording the error of a step with no value, in a state that a table then leaves out.
pub(crate) const FAULT: u64 = 1500;

/// One state of a dense table that the machine fills, and each of its options.
pub(crate) const COLUMN_STATE: u64 = 6;
pub(crate) const COLUMN_OPTION: u64 = 1;

/// Steps of the machine. One vectorised step costs less than one unit for each lane.
#[inline]
pub(crate) fn column_steps(steps: usize, lanes: usize) -> u64 {
    (steps * (12 + lanes / 5)) as u64
}

/// The most work for the constants of a rule that is translated for the machine.
pub(crate) const COMPILING: u64 = 20_000_000;
/// The most work for the values of a rule's parameters. No monitor watches it, so it must be short.
pub(crate) const PARAMETERS: u64 = 500_000_000;

/// The most work for a rule's `valid`, on a position of so many numbers. No monitor watches it either.
pub(crate) fn validating(numbers: usize) -> u64 {
    100_000_000 + 500 * numbers as u64
}

/// Reading one game's value from the diagrams of a theorem.
pub(crate) const THEOREM_VALUE: u64 = 1000;
/// Less work than this does not guess and prove even an easy formula.
pub(crate) const LEAST_PROOF: u64 = 20_000_000;
/// The work of listing a position's options in search of one, before a diagram is asked.
pub(crate) const LISTING_FOR_A_MOVE: u64 = 10_000_000;
/// The same for all the options of a heap. It covers more than the million moves that a call may give.
pub(crate) const LISTING_FOR_MOVES: u64 = 200_000_000;
