//! The weights of evaluating a rule or a formula.

/// One node of a tree, with the constants and variables directly under it.
pub(crate) const NODE: u64 = 14;
/// One pass of a loop: taking the next item, and binding it.
pub(crate) const PASS: u64 = 12;
/// Making and freeing a list, besides its items.
pub(crate) const LIST: u64 = 45;
/// Copying or comparing one item of a list.
pub(crate) const ITEM: u64 = 6;
/// A loop with a division for each digit of a number.
pub(crate) const DIGIT_LOOP: u64 = 150;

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
