//! The few rows of a table on which terms are compared.

use super::rows::Rows;
use super::table::Table;
use super::work;
use crate::error::Result;
use crate::guess::formula::operation::{Column, NO_VALUE, ROWS, cell};
use crate::guess::formula::phrase::Phrase;

/// The smallest rows, which hold most of the special cases, are always taken.
const SMALLEST: usize = 48;
/// The rest are spread over this many first rows: larger ones are slower and teach no more.
const SPREAD: usize = 20_000;

pub(super) struct Sample<'a> {
    pub table: &'a Table<'a>,
    pub positions: Vec<&'a [u64]>,
    pub answers: Column,
    pub all: Rows,
    /// The rows that may be exceptions.
    pub small: Rows,
    /// The largest number of any position, and the numbers of all of them.
    pub most: u64,
    pub numbers: u64,
}

impl<'a> Sample<'a> {
    /// Takes the latest `mistakes` of earlier formulas, the smallest rows, and then rows with the
    /// answer 0 and other rows in turn.
    pub(super) fn new(table: &'a Table<'a>, mistakes: &[usize]) -> Self {
        let spread = table.len().min(SPREAD);
        // A step that is prime and above `SPREAD` visits every row, in an order unlike the table's.
        let scattered =
            (0..spread).map(|turn| (turn as u64 * 2_654_435_761 % spread as u64) as usize);
        let (mut zero, mut other): (Vec<_>, Vec<_>) =
            scattered.partition(|&row| table.row(row).1 == 0);
        let turns = if table.shape.grundy { 6 } else { 2 };
        let mixed = (0..).map_while(|turn| match turn % turns {
            0 => zero.pop().or_else(|| other.pop()),
            _ => other.pop().or_else(|| zero.pop()),
        });
        let hard = mistakes.iter().rev().take(ROWS / 2).copied();
        let mut rows = Vec::new();
        for row in hard.chain(0..SMALLEST.min(table.len())).chain(mixed) {
            if rows.len() == ROWS {
                break;
            } else if !rows.contains(&row) {
                rows.push(row);
            }
        }
        let positions: Vec<_> = rows.iter().map(|&row| table.row(row).0).collect();
        let small = table.allowance().rows;
        Self {
            table,
            answers: std::array::from_fn(|at| rows.get(at).map_or(0, |&row| table.row(row).1)),
            all: Rows::of(|at| at < rows.len()),
            small: Rows::of(|at| rows.get(at).is_some_and(|&row| row < small)),
            most: positions
                .iter()
                .copied()
                .flatten()
                .fold(0, |a, &b| a.max(b)),
            numbers: positions.iter().map(|heaps| heaps.len() as u64 + 1).sum(),
            positions,
        }
    }

    /// Charges the work of a phrase on every row.
    pub(super) fn charge(&self, phrase: &Phrase) -> Result<()> {
        let work = work::of_phrase(phrase, self.most).saturating_mul(self.numbers);
        self.table.meter.charge(work / 2)
    }

    /// The value of a phrase on each row.
    pub(super) fn column(&self, phrase: &Phrase) -> Result<Column> {
        self.charge(phrase)?;
        let value = |heaps: &&[u64]| cell(self.table.scope(heaps).number(phrase));
        Ok(std::array::from_fn(|at| {
            self.positions.get(at).map_or(NO_VALUE, value)
        }))
    }

    /// The rows whose answer this column holds.
    pub(super) fn matches(&self, column: &Column) -> Rows {
        Rows::of(|row| column[row] == self.answers[row] && column[row] != NO_VALUE) & self.all
    }
}
