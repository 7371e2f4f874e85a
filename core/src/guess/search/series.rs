//! Answers that depend on one number alone, in the order of that number.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use super::logic::Fit;
use super::table::Table;
use super::work;
use crate::error::Result;
use crate::guess::formula::phrase::Phrase;

/// The rows that a series is read from. What it suggests is then tried on all of them.
const MOST_ROWS: usize = 1 << 16;
/// How many values a number may have, if its answers are to be listed. A count of bits has 65.
const LISTED_POINTS: RangeInclusive<usize> = 4..=65;
/// The rows that each listed answer needs on average, and the cost of making such a list.
const ROWS_PER_LISTED: usize = 16;
const LISTING_COST: u32 = 24;

pub(super) struct Series {
    /// The number, as a term of the position.
    pub number: Phrase,
    /// Each number that occurs, with its answer.
    pub points: Vec<(u64, u64)>,
    pub grundy: bool,
}

impl Series {
    /// None if one value of the term comes with two answers, outside the rows that may be exceptions.
    pub(super) fn new(table: &Table, number: Phrase) -> Result<Option<Self>> {
        let (mut answers, small) = (BTreeMap::new(), table.allowance().rows);
        for row in (small..table.len().min(MOST_ROWS)).chain(0..small) {
            let (position, answer) = table.row(row);
            let most = position.iter().fold(0, |most, &heap| heap.max(most));
            let work = work::of_phrase(&number, most).saturating_mul(position.len() as u64 + 4);
            table.meter.charge(work)?;
            let value = table.scope(position).number(&number);
            let value = value.and_then(|value| u64::try_from(value).ok());
            if value.is_none_or(|value| *answers.entry(value).or_insert(answer) != answer)
                && row >= small
            {
                return Ok(None);
            }
        }
        // A few stray numbers after an unbroken run would only hide its pattern.
        let mut points = Vec::from_iter(answers);
        let run = points
            .chunk_by(|a, b| a.0 + 1 == b.0)
            .next()
            .map_or(0, <[_]>::len);
        if 2 * run >= points.len() {
            points.truncate(run);
        }
        let grundy = table.shape.grundy;
        Ok((run > 0).then_some(Self {
            number,
            points,
            grundy,
        }))
    }

    /// The list of answers by the number, if a table of so many rows shows each of them often.
    pub(super) fn as_table(&self, rows: usize) -> Option<Fit> {
        let count = self.points.len();
        (LISTED_POINTS.contains(&count) && rows >= ROWS_PER_LISTED * count && self.is_unbroken())
            .then_some(())?;
        let answers = Phrase::Numbers(self.points.iter().map(|point| point.1).collect());
        let index = shifted(self.number.clone(), -i128::from(self.points[0].0))?;
        let answer = Phrase::call("item", [answers, index]);
        let phrase = if self.grundy {
            answer
        } else {
            answer.with("equals", 1)
        };
        Some(Fit {
            phrase,
            cost: LISTING_COST + self.number.cost() + count as u32 / 2,
        })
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
