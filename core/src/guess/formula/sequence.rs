//! A rising sequence in which each term follows from earlier ones.

use super::operation::{List, Natural};

/// After `start`, a term is `(factor * x + previous + offset) / divisor`, rounded down. Here `x` is
/// the term `lag` places back, and `previous` is the term before if `adds_previous`, or else 0.
#[derive(Clone, Debug, PartialEq)]
pub(in crate::guess) struct Sequence {
    pub start: Vec<u64>,
    pub lag: usize,
    pub factor: u64,
    pub adds_previous: bool,
    pub offset: i64,
    pub divisor: u64,
}

impl Sequence {
    /// The term that follows these, if it is larger than the last.
    pub(in crate::guess) fn after(&self, terms: &[Natural]) -> Option<Natural> {
        let last = *terms.last()?;
        let sum = terms[terms.len().checked_sub(self.lag)?]
            .checked_mul(self.factor.into())?
            .checked_add(if self.adds_previous { last } else { 0 })?
            .checked_add_signed(self.offset.into())?;
        Some(sum / Natural::from(self.divisor)).filter(|&next| next > last)
    }

    /// The terms up to `most`. They grow by a factor, so there are a few hundred at most.
    pub(super) fn up_to(&self, most: Natural) -> Option<List> {
        let mut terms: List = self.start.iter().map(|&term| term.into()).collect();
        while *terms.last()? <= most {
            terms.push(self.after(&terms)?);
        }
        terms.truncate(terms.partition_point(|&term| term <= most));
        Some(terms)
    }
}
