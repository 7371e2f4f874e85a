//! What operations and formulas take to work out, for the meter, and the memory that they need.

use crate::arith::LISTED_PRIMES;
use crate::budget::cost::guess as cost;
use crate::budget::memory::{is_available, out_of_memory};
use crate::error::Result;
use crate::guess::formula::operation::{FACTORS, LOOPS, Operation, SIEVES};
use crate::guess::formula::phrase::Phrase;

/// More than all of the search's bounded structures take: expressions, a sample and a series.
const SPARE_BYTES: u64 = 8 << 20;

/// Fails unless `SPARE_BYTES` are free, since the bounded structures would abort if memory ran out.
pub(super) fn require_spare_memory() -> Result<()> {
    is_available(SPARE_BYTES)
        .then_some(())
        .ok_or_else(out_of_memory)
}

/// The work of an operation on one number up to `most`.
pub(super) fn of_operation(operation: &Operation, most: u64) -> u64 {
    if operation.has(SIEVES) && most > LISTED_PRIMES {
        cost::sieving_operation(most)
    } else if operation.has(FACTORS | SIEVES) {
        cost::factoring_operation(most)
    } else if operation.has(LOOPS) {
        cost::digit_operation(most)
    } else {
        cost::QUICK_OPERATION
    }
}

/// The work of a phrase on each number of a position, if none is above `most`.
pub(super) fn of_phrase(phrase: &Phrase, most: u64) -> u64 {
    let nodes = phrase.nodes();
    let own = |node: &&Phrase| match node {
        Phrase::Apply(operation, _) => cost::NODE + of_operation(operation, most),
        Phrase::Sequence(..) => 4 * cost::digit_operation(most),
        _ => cost::NODE,
    };
    let recurs = nodes.iter().any(|node| matches!(node, Phrase::Recur(_)));
    // A recurrence takes a round for each digit at most, and only one of its cases in each.
    let rounds = 1 + if recurs { most.max(1).ilog2() / 4 } else { 0 };
    nodes.iter().map(own).sum::<u64>() * u64::from(rounds)
}
