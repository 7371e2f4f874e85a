//! The weights of finding and verifying a misere quotient.

/// Starting on one heap: a few small allocations.
pub(crate) const HEAP: u64 = 200;
/// One look-up in a multiplication table, in a loop over many.
pub(crate) const PRODUCT: u64 = 2;
/// The same for a member of a set, which is found bit by bit and goes into another set.
pub(crate) const SET_PRODUCT: u64 = 3;
/// A test of one element that usually ends at its first word.
pub(crate) const ELEMENT: u64 = 4;
/// Comparing a set with one summary of a chain, which may lie anywhere in memory.
pub(crate) const SUBSET_TEST: u64 = 6;
/// One heap of a search for a period.
pub(crate) const PERIOD_HEAP: u64 = 8;
/// Sorting or hashing one state of a candidate.
pub(crate) const STATE: u64 = 12;
/// Multiplying a state of a candidate, and looking the result up.
pub(crate) const STATE_PRODUCT: u64 = 4;

/// Adding a heap to a summary whose set has so many words, besides the products.
pub(crate) fn summary(words: usize) -> u64 {
    30 + 8 * words as u64
}
