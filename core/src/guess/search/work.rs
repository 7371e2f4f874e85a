//! What words and formulas take to work out, for the meter, and the memory that they need.

use crate::arith::LISTED_PRIMES;
use crate::budget::cost::guess as cost;
use crate::budget::memory::{is_available, out_of_memory};
use crate::error::Result;
use crate::guess::formula::phrase::Phrase;
use crate::guess::formula::word::{FACTORS, LOOPS, SIEVES, Word};

/// More than all of the search's bounded structures take: expressions, a sample and a series.
const SPARE_BYTES: u64 = 8 << 20;

/// Fails unless there is memory for those, since they are allocated in the ordinary way.
pub(super) fn require_spare_memory() -> Result<()> {
    is_available(SPARE_BYTES)
        .then_some(())
        .ok_or_else(out_of_memory)
}

/// The work of a word on one number up to `most`.
pub(super) fn of_word(word: &Word, most: u64) -> u64 {
    if word.has(SIEVES) && most > LISTED_PRIMES {
        cost::sieving_word(most)
    } else if word.has(FACTORS | SIEVES) {
        cost::factoring_word(most)
    } else if word.has(LOOPS) {
        cost::digit_word(most)
    } else {
        cost::QUICK_WORD
    }
}

/// The work of a phrase on each number of a position, if none is above `most`.
pub(super) fn of_phrase(phrase: &Phrase, most: u64) -> u64 {
    let nodes = phrase.nodes();
    let own = |node: &&Phrase| match node {
        Phrase::Apply(word, _) => cost::NODE + of_word(word, most),
        Phrase::Sequence(..) => 4 * cost::digit_word(most),
        _ => cost::NODE,
    };
    let recurs = nodes.iter().any(|node| matches!(node, Phrase::Recur(_)));
    // A recurrence takes a round for each digit at most, and only one of its cases in each.
    let rounds = 1 + if recurs { most.max(1).ilog2() / 4 } else { 0 };
    nodes.iter().map(own).sum::<u64>() * u64::from(rounds)
}
