//! Gathers the numbers of one case as they come, and has it answered at its last.

use std::sync::Arc;

use super::definition::Definition;
use super::output::Answer;
use super::referee::Referee;
use super::solving::Solving;
use crate::budget::memory;
use crate::error::{Error, ErrorKind, Result, error};
use crate::lang::format::Format;
use crate::lang::tree::Expr;
use crate::words;

/// Where the numbers of an item go.
#[derive(Clone, Copy, PartialEq)]
enum Destination {
    /// Straight to the position, which is in the order of the input.
    Position,
    /// To `numbers`, from which the position is put together at the end of the case.
    PositionLater,
    /// To `numbers`, as a parameter or a length.
    Numbers,
    Nowhere,
}

pub(super) struct Case {
    format: Arc<Format>,
    destinations: Vec<Destination>,
    /// For each piece whose length is just a name, that item. Most are, and need no evaluator.
    plain_lengths: Vec<Option<usize>>,
    /// The piece and the item that the next number belongs to.
    piece: usize,
    item: usize,
    /// The rows of that piece that are complete, and all of its rows.
    row: u64,
    rows: u64,
    /// The first number of the case, once it has begun.
    first: Option<i128>,
    heaps: Vec<u64>,
    numbers: Vec<Vec<i128>>,
    least_heap: u64,
    has_signed_parameters: bool,
    /// The piece after which all parameters are known.
    last_parameter: Option<usize>,
    solving: Solving,
    /// The work since the monitor last ran, in the units of the meter.
    pub(super) work: u64,
}

impl Case {
    pub(super) fn new(task: Definition) -> Self {
        let format = Arc::clone(&task.format);
        let is_in_one_piece = |run: &Vec<usize>| {
            let mut pieces = format.pieces.iter();
            pieces.any(|piece| run.iter().all(|item| piece.items.contains(item)))
        };
        let is_in_order = format.position.iter().flatten().is_sorted()
            && format.position.iter().all(is_in_one_piece)
            && format.heaps().all(|item| !item.is_length)
            && format
                .position
                .iter()
                .flatten()
                .all(|item| !format.parameters.contains(item));
        let mut destinations =
            Vec::from_iter(format.items.iter().map(|item| match item.is_ignored() {
                true => Destination::Nowhere,
                false => Destination::Numbers,
            }));
        for &item in format.position.iter().flatten() {
            destinations[item] = match is_in_order {
                true => Destination::Position,
                false => Destination::PositionLater,
            };
        }
        let plain_lengths = format.pieces.iter().map(|piece| match &piece.length {
            Some(Expr::Name(name)) => format.find(name),
            _ => None,
        });
        let mut pieces = format.pieces.iter();
        Self {
            plain_lengths: plain_lengths.collect(),
            last_parameter: pieces.rposition(|piece| {
                format
                    .parameters
                    .iter()
                    .any(|item| piece.items.contains(item))
            }),
            destinations,
            piece: 0,
            item: 0,
            row: 0,
            rows: 0,
            first: None,
            heaps: Vec::new(),
            numbers: vec![Vec::new(); format.items.len()],
            least_heap: task.referee.least_heap(),
            has_signed_parameters: matches!(task.referee, Referee::Rule(_)),
            solving: Solving::new(task),
            work: 0,
            format,
        }
    }

    pub(super) fn has_begun(&self) -> bool {
        self.first.is_some()
    }

    /// Whether the next number may be negative.
    pub(super) fn takes_negative(&self) -> bool {
        self.destinations[self.item] == Destination::Nowhere
            || self.has_signed_parameters && self.format.parameters.contains(&self.item)
    }

    /// Takes the next number, and gives the answer if that was the last. An error ends the input.
    pub(super) fn take(&mut self, value: i128) -> Result<Option<Answer>> {
        if !self.has_begun() {
            self.first = Some(value);
            self.heaps.clear();
            self.numbers.iter_mut().for_each(Vec::clear);
            self.rows = self.length()?;
        }
        match self.destinations[self.item] {
            Destination::Position | Destination::PositionLater
                if value < self.least_heap.into() =>
            {
                return Err(error!(
                    InvalidInput,
                    "the heap {} must be at least {} in this game, not {value}",
                    self.next_number(),
                    self.least_heap
                ));
            }
            Destination::Position => memory::push(&mut self.heaps, value as u64)?,
            Destination::Nowhere => {}
            _ => memory::push(&mut self.numbers[self.item], value)?,
        }
        let items = &self.format.pieces[self.piece].items;
        self.item += 1;
        if self.item < items.end {
            return Ok(None);
        }
        (self.item, self.row) = (items.start, self.row + 1);
        while self.row == self.rows {
            if self.last_parameter == Some(self.piece) {
                self.check_parameters()?;
            }
            (self.piece, self.row) = (self.piece + 1, 0);
            let Some(piece) = self.format.pieces.get(self.piece) else {
                (self.piece, self.item, self.first) = (0, 0, None);
                return self.answer().map(Some);
            };
            self.item = piece.items.start;
            self.rows = self.length()?;
        }
        Ok(None)
    }

    /// The rows of the current piece.
    fn length(&self) -> Result<u64> {
        let piece = &self.format.pieces[self.piece];
        let Some(length) = &piece.length else {
            return Ok(1);
        };
        let value = |item: usize| self.numbers[item].first().copied().unwrap_or(0);
        let rows = match self.plain_lengths[self.piece] {
            Some(item) => Ok(value(item)),
            None => self.format.evaluate(length, value),
        };
        let why = match rows {
            Ok(rows @ ..0) => format!("is {rows}, but a length cannot be negative"),
            Ok(rows) => match u64::try_from(rows) {
                Ok(rows) => return Ok(rows),
                Err(_) => format!("is {rows}, which is above 2^64-1"),
            },
            Err(error) => format!("has no value: {error}"),
        };
        let list = &self.format.items[piece.items.start].name;
        Err(error!(
            InvalidInput,
            "the length of {list}, {length}, {why}"
        ))
    }

    /// The name of the number that comes next: `k`, or `a[3]` for the third of a list.
    fn next_number(&self) -> String {
        let item = &self.format.items[self.item];
        match item.is_list {
            false => item.name.clone(),
            true => format!("{}[{}]", item.name, self.row + 1),
        }
    }

    /// What an unfinished case has and lacks. None if no case has begun.
    pub(super) fn shortfall(&self) -> Option<String> {
        let (first, item) = (&self.format.items[0], &self.format.items[self.item]);
        let lack = match item.is_list {
            false => format!("without its {}", item.name),
            true => format!(
                "with only {} of the {} numbers of {}",
                self.row, self.rows, item.name
            ),
        };
        let place = if first.is_list { "[1]" } else { "" };
        Some(format!("{}{place} = {} {lack}", first.name, self.first?))
    }

    fn check_parameters(&mut self) -> Result<()> {
        let values = |index: usize| &self.numbers[self.format.parameters[index]][..];
        let checked = self.solving.check_parameters(&values, &mut self.work);
        checked.map_err(|error| match error.kind() {
            ErrorKind::InvalidGame => self.with_parameters(error!(InvalidInput, "{error}")),
            _ => error,
        })
    }

    /// Opens a message with the parameters of this case, if it has any.
    fn with_parameters(&self, error: Error) -> Error {
        let values = self.format.parameters.iter().map(|&item| {
            let value = words::position(&self.numbers[item]);
            format!("{} = {value}", self.format.items[item].name)
        });
        match self.format.parameters.is_empty() {
            true => error,
            false => error.at(format_args!("with {}", words::list(values))),
        }
    }

    fn answer(&mut self) -> Result<Answer> {
        for run in &self.format.position {
            if self.destinations[run[0]] == Destination::Position {
                break;
            }
            for row in 0..self.numbers[run[0]].len() {
                for &item in run {
                    memory::push(&mut self.heaps, self.numbers[item][row] as u64)?;
                }
            }
        }
        let values = |index: usize| &self.numbers[self.format.parameters[index]][..];
        let answer = self.solving.answer(&values, &self.heaps, &mut self.work);
        answer.map_err(|error| match error.kind() {
            ErrorKind::InvalidPosition => {
                let heaps = words::list(self.format.heaps().map(|item| &item.name));
                let place = if heaps.is_empty() {
                    heaps
                } else {
                    format!("in {heaps}: ")
                };
                self.with_parameters(error!(InvalidInput, "{place}{error}"))
            }
            ErrorKind::InvalidGame => self.with_parameters(error),
            _ => error,
        })
    }
}
