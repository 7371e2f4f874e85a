//! Answers that depend on one number alone, in the order of that number.

use std::collections::BTreeMap;

use super::table::Table;
use super::work;
use crate::error::Result;
use crate::guess::formula::phrase::Phrase;

/// The rows that a series is read from. What it suggests is then tried on all of them.
const MOST_ROWS: usize = 1 << 16;
/// Fewer numbers show no pattern.
const FEWEST_POINTS: usize = 12;

pub(super) struct Series {
    /// The number, as a term of the position.
    pub number: Phrase,
    /// Each number that occurs, with its answer.
    pub points: Vec<(u64, u64)>,
    pub grundy: bool,
}

impl Series {
    /// None if the term has too few values, or one value comes with two answers.
    pub(super) fn new(table: &Table, number: Phrase) -> Result<Option<Self>> {
        // In a table of one heap, the smallest rows are what a recurrence starts from.
        let skipped = match table.shape.heaps {
            Some(1) => 0,
            _ => table.allowance().rows,
        };
        let mut answers = BTreeMap::new();
        for (position, answer) in table.rows().take(MOST_ROWS).skip(skipped) {
            let most = position.iter().fold(0, |most, &heap| heap.max(most));
            let work = work::of_phrase(&number, most).saturating_mul(position.len() as u64 + 4);
            table.meter.charge(work)?;
            let value = table.scope(position).number(&number);
            match value.and_then(|value| u64::try_from(value).ok()) {
                Some(value) if *answers.entry(value).or_insert(answer) == answer => {}
                _ => return Ok(None),
            }
        }
        Ok((answers.len() >= FEWEST_POINTS).then(|| Self {
            number,
            points: answers.into_iter().collect(),
            grundy: table.shape.grundy,
        }))
    }

    /// Whether no number is missing between the first and the last.
    pub(super) fn is_unbroken(&self) -> bool {
        self.points[self.points.len() - 1].0 - self.points[0].0 == self.points.len() as u64 - 1
    }

    /// The answer for a number, in an unbroken series.
    pub(super) fn answer(&self, number: i128) -> Option<u64> {
        let place = usize::try_from(number - i128::from(self.points[0].0)).ok()?;
        Some(self.points.get(place)?.1)
    }
}

/// A term with a whole number added.
pub(super) fn shifted(term: Phrase, by: i128) -> Option<Phrase> {
    let size = u64::try_from(by.unsigned_abs()).ok()?;
    Some(match by {
        0 => term,
        1.. => term.with("plus", size),
        _ => term.with("minus", size),
    })
}
