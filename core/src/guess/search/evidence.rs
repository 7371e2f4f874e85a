//! Whether a table holds enough evidence for a formula that fits it.
//!
//! A formula is believed if it is much shorter than a list of the rows that it accounts for. The same
//! is asked of each of its parts, against the rows that go wrong without that part. Lengths are in
//! tenths of a bit.

use super::table::Table;
use crate::error::Result;
use crate::guess::formula::eval::Formula;
use crate::guess::formula::phrase::Phrase;

/// What one unit of cost stands for: the count of formulas doubles about every 1.25 units.
const PER_COST: u64 = 8;
/// How much shorter than the list a whole formula must be, and how much shorter a part must be.
const MARGIN: u64 = 70;
const PART_MARGIN: u64 = 10;
/// The fewest rows on which one answer for all is believed.
const FEWEST_FOR_CONSTANT: u64 = 16;

/// `cost` is what the search paid for the formula, with its exceptions. Those among the first
/// `allowed_rows` are expected there.
pub(super) fn suffices(
    table: &Table,
    formula: &Formula,
    cost: u32,
    allowed_rows: usize,
) -> Result<bool> {
    // Exceptions that thin out, such as the powers of 2, must have had room to come again.
    let [last, before] = table.ends_of_exceptions(formula).map(|end| end as u64);
    let rows = table.len() as u64;
    if let Phrase::Number(_) = formula.body {
        return Ok(rows >= FEWEST_FOR_CONSTANT.max(8 * last));
    } else if last > allowed_rows as u64 && 3 * last * last > 2 * rows * before.max(last / 8) {
        return Ok(false);
    } else if rows >= FEWEST_FOR_CONSTANT && is_plain_start(table, formula) {
        return Ok(true);
    }
    let whole = formula.body.cost().max(1);
    let constants = [0, 1, table.row(table.len() - 1).1].map(Phrase::Number);
    let rivals = (constants.into_iter().map(|rival| (rival, cost, MARGIN))).chain(
        without_a_part(&formula.body).into_iter().map(|rival| {
            let saved = (whole - rival.cost()) * cost.min(whole) / whole;
            (rival, saved, PART_MARGIN)
        }),
    );
    for (body, saved, margin) in rivals {
        let rival = Formula {
            body,
            ..formula.clone()
        };
        if !mistakes_take(table, rival, u64::from(saved) * PER_COST + margin)? {
            return Ok(false);
        }
    }
    Ok(true)
}

/// Whether one answer fills the last three quarters of the table, and the formula says where the
/// other stands by one short comparison, such as n >= 5. That is no bolder than listing those rows.
fn is_plain_start(table: &Table, formula: &Formula) -> bool {
    let comparison = match &formula.body {
        Phrase::Not(opposite) => opposite,
        body => body,
    };
    let last = table.row(table.len() - 1).1;
    matches!(comparison.as_call().0, "equals" | "is_less")
        && comparison.nodes().iter().all(|node| {
            node.parts().is_empty()
                || matches!(
                    node.as_call().0,
                    "equals" | "is_less" | "plus" | "total" | "larger" | "greatest"
                )
        })
        && comparison.nodes().len() <= 5
        && formula.exceptions.is_empty()
        && table.rows().skip(table.len() / 4).all(|row| row.1 == last)
}

/// Every phrase that is this one with one side of an "and", "or" or "if" left out.
fn without_a_part(phrase: &Phrase) -> Vec<Phrase> {
    let (parts, mut shorter) = match phrase {
        Phrase::And(parts) | Phrase::Or(parts) => (&parts[..], parts.to_vec()),
        Phrase::If(parts) => (&parts[..], parts[1..].to_vec()),
        _ => return Vec::new(),
    };
    for (place, part) in parts.iter().enumerate() {
        for smaller in without_a_part(part) {
            let mut copy = phrase.clone();
            match &mut copy {
                Phrase::And(parts) | Phrase::Or(parts) => parts[place] = smaller,
                Phrase::If(parts) => parts[place] = smaller,
                _ => {}
            }
            shorter.push(copy);
        }
    }
    shorter
}

/// Whether it takes at least `length` to list the mistakes of a formula, both one by one and as
/// runs of rows.
fn mistakes_take(table: &Table, mut formula: Formula, length: u64) -> Result<bool> {
    let (mut singly, mut in_runs) = (Listing::default(), Listing::default());
    let (mut before, mut plainly) = (None, 0);
    let mut enough = false;
    table.walk(&mut formula, |_, row, right| {
        let answer = table.row(row).1;
        let value = if table.shape.grundy {
            log2(answer.saturating_add(1))
        } else {
            0
        };
        let correction = (!right).then_some(answer);
        if !right {
            singly.add(row, value);
        }
        if std::mem::replace(&mut before, correction) != correction {
            in_runs.add(row, value);
        }
        plainly += 10 + value;
        enough = singly.length.min(in_runs.length).min(plainly) >= length;
        !enough
    })?;
    Ok(enough)
}

/// A list of rows, each given by its distance from the one before.
#[derive(Default)]
struct Listing {
    length: u64,
    next_row: usize,
}

impl Listing {
    fn add(&mut self, row: usize, value: u64) {
        self.length += 15 + log2((row + 1 - self.next_row) as u64) + value;
        self.next_row = row + 1;
    }
}

/// Ten times the binary logarithm of `n >= 1`, by straight lines between the powers of 2.
fn log2(n: u64) -> u64 {
    let whole = n.ilog2();
    10 * u64::from(whole) + ((10 * u128::from(n)) >> whole) as u64 - 10
}
