//! The examples from the smallest up, each once, and how a formula does on them.

use super::rows::fingerprint;
use super::work;
use crate::budget::cost::guess as cost;
use crate::budget::memory::{self, room_for};
use crate::budget::meter::Meter;
use crate::error::{Result, error};
use crate::guess::examples::Examples;
use crate::guess::formula::eval::{Formula, Scope, Shape};
use crate::guess::formula::phrase::Phrase;
use crate::words;

/// The mistakes of a formula that are worth learning from.
const MOST_MISTAKES: usize = 12;
/// The first rows, which are taken to show whether order matters.
const ROWS_FOR_ORDER: usize = 1 << 16;

#[derive(Clone)]
pub(super) struct Table<'a> {
    examples: &'a Examples,
    /// The size and index of each example, in rising order.
    order: Vec<(u64, u32)>,
    pub shape: Shape,
    pub meter: &'a Meter<'a>,
}

/// What the table shows about the order of a position's numbers.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Order {
    Matters,
    /// Positions come in several orders, with the same answer.
    Free,
    /// Every position is in rising order. The formula is then asked about no other order.
    Rising,
}

/// The exceptions that a formula may have.
#[derive(Clone, Copy)]
pub(super) struct Allowance {
    /// They are all among this many first rows.
    pub rows: usize,
    pub count: usize,
}

/// A formula that fits every row, or some rows that it does not fit.
pub(super) type Fitted = std::result::Result<Formula, Vec<usize>>;

impl<'a> Table<'a> {
    pub(super) fn new(examples: &'a Examples, meter: &'a Meter<'a>) -> Result<Self> {
        if examples.is_empty() {
            return Err(error!(
                InvalidInput,
                "guess needs examples, and there are none"
            ));
        }
        let mut order = room_for(examples.len())?;
        for index in 0..examples.len() {
            let (position, _) = examples.get(index);
            meter.charge_input(cost::SORT_EXAMPLE + position.len() as u64)?;
            let size = position.iter().fold(position.len() as u64, |size, &heap| {
                size.saturating_add(heap)
            });
            order.push((size, index as u32));
        }
        let get = |index: u32| examples.get(index as usize);
        order.sort_unstable_by(|a, b| a.0.cmp(&b.0).then_with(|| get(a.1).cmp(&get(b.1))));
        order.dedup_by(|a, b| a.0 == b.0 && get(a.1) == get(b.1));
        let grundy = examples.are_grundy_values();
        let mut pairs = order
            .windows(2)
            .map(|pair| (get(pair[0].1), get(pair[1].1)));
        if let Some(((position, one), (_, other))) = pairs.find(|(a, b)| a.0 == b.0) {
            let answers = match grundy {
                true => format!("the values {one} and {other}"),
                false => "a win and a loss".into(),
            };
            return Err(error!(
                InvalidInput,
                "the position {} has two different answers, {answers}",
                words::position(position)
            ));
        }
        let length = get(0).0.len();
        let fixed = order.iter().all(|row| get(row.1).0.len() == length);
        let heaps = fixed.then_some(length);
        Ok(Self {
            examples,
            order,
            shape: examples.shape.unwrap_or(Shape {
                grundy,
                heaps,
                leading: 0,
            }),
            meter,
        })
    }

    pub(super) fn len(&self) -> usize {
        self.order.len()
    }

    /// Whether the examples come from a game, on which a formula can then be tested further.
    pub(super) fn is_of_game(&self) -> bool {
        self.examples.shape.is_some()
    }

    pub(super) fn constants(&self) -> &'a [u64] {
        &self.examples.constants
    }

    /// The number of rows up to the formula's last exception, and up to the one before that.
    pub(super) fn ends_of_exceptions(&self, formula: &Formula) -> [usize; 2] {
        let mut rows = self.rows().map(|(position, _)| position).enumerate();
        let mut ends = [0, 0];
        for (at, _) in &formula.exceptions {
            ends = [
                rows.find(|row| row.1 == at).map_or(0, |row| row.0 + 1),
                ends[0],
            ];
        }
        ends
    }

    pub(super) fn row(&self, row: usize) -> (&'a [u64], u64) {
        self.examples.get(self.order[row].1 as usize)
    }

    pub(super) fn rows(&self) -> impl Iterator<Item = (&'a [u64], u64)> {
        (0..self.len()).map(|row| self.row(row))
    }

    pub(super) fn scope<'p>(&self, position: &'p [u64]) -> Scope<'p> {
        Scope::of(position, self.shape)
    }

    /// The rows of one heap, as a table of their own.
    pub(super) fn single_heaps(&self) -> Result<Self> {
        let single = (0..self.len()).filter(|&row| self.row(row).0.len() == 1);
        let mut order = room_for(single.clone().count())?;
        order.extend(single.map(|row| self.order[row]));
        let mut shape = self.shape;
        shape.heaps = Some(1);
        Ok(Self {
            order,
            shape,
            ..*self
        })
    }

    /// The rows from this one on, as a table of their own.
    pub(super) fn tail(&self, first: usize) -> Result<Self> {
        let order = memory::copy_of(&self.order[first..])?;
        Ok(Self { order, ..*self })
    }

    pub(super) fn order(&self) -> Result<Order> {
        let (mut prints, mut rising) = (Vec::new(), true);
        for (heaps, answer) in self.rows().take(ROWS_FOR_ORDER) {
            self.meter.charge(cost::LIST_ITEM * heaps.len() as u64)?;
            let (leading, heaps) = heaps.split_at(self.shape.leading);
            rising &= heaps.is_sorted();
            let add = |sum: u64, &heap| sum.wrapping_add(fingerprint(&[heap]));
            memory::push(
                &mut prints,
                (heaps.iter().fold(fingerprint(leading), add), answer),
            )?;
        }
        let rows = prints.len();
        prints.sort_unstable();
        prints.dedup();
        let agree = prints.windows(2).all(|pair| pair[0].0 != pair[1].0);
        Ok(match (rising, agree && 4 * prints.len() <= 3 * rows) {
            // A game's `valid` keeps the order, so its numbers can go by their own names.
            (true, _) if self.is_of_game() => Order::Matters,
            (true, _) => Order::Rising,
            (false, true) => Order::Free,
            (false, false) => Order::Matters,
        })
    }

    /// The exceptions that any formula may have: a few, among the very smallest positions.
    pub(super) fn allowance(&self) -> Allowance {
        let (share, rows, count) = match self.shape.heaps {
            Some(1) => (10, 10, 5),
            Some(_) => (25, 10, 3),
            None => (25, 4, 2),
        };
        let rows = (self.len() / share).min(rows);
        Allowance { rows, count }
    }

    /// Calls `visit` with each row in turn and whether the formula gets it right, until it gives
    /// false. It may change the formula's exceptions.
    pub(super) fn walk(
        &self,
        formula: &mut Formula,
        mut visit: impl FnMut(&mut Formula, usize, bool) -> bool,
    ) -> Result<()> {
        let (mut most, mut work) = (0, 0);
        for (row, (position, answer)) in self.rows().enumerate() {
            if self.order[row].0 > most {
                most = self.order[row]
                    .0
                    .checked_next_power_of_two()
                    .unwrap_or(u64::MAX);
                work = work::of_phrase(&formula.body, most);
            }
            self.meter
                .charge(work.saturating_mul(1 + position.len() as u64 / 4))?;
            let right = formula.answer(position) == Some(answer.into());
            if !visit(formula, row, right) {
                break;
            }
        }
        Ok(())
    }

    /// Tries a body on every row, and makes exceptions of its mistakes where that is allowed.
    pub(super) fn fit(&self, body: Phrase, allowance: Allowance) -> Result<Fitted> {
        let mut formula = Formula {
            shape: self.shape,
            body,
            exceptions: Vec::new(),
        };
        let mut mistakes = Vec::new();
        self.walk(&mut formula, |formula, row, right| {
            let (position, answer) = self.row(row);
            if right {
            } else if row < allowance.rows && formula.exceptions.len() < allowance.count {
                formula.exceptions.push((position.into(), answer));
            } else {
                mistakes.push(row);
            }
            mistakes.len() < MOST_MISTAKES
        })?;
        Ok(if mistakes.is_empty() {
            Ok(formula)
        } else {
            Err(mistakes)
        })
    }
}
