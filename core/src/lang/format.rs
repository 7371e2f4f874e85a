//! The input format of a contest problem, such as `T: n a[n]`.
//!
//! A [`Format`] says how a case is read and where its numbers go. The judge and every exported
//! `main` follow it.

use std::fmt;
use std::ops::Range;

use smallvec::SmallVec;

use super::eval::{Evaluator, Scope};
use super::integer::{Int, Operator};
use super::parse;
use super::tree::Expr;
use super::value::Value;
use crate::budget::meter::Meter;
use crate::error::{Error, Result, error};
use crate::words::quoted;

/// Far beyond any real format. It bounds the time and memory of all that reads one.
const MOST_CHARACTERS: usize = 4000;
/// The work that one length may take, in the units of the meter. Plain arithmetic is far below it.
const MOST_LENGTH_WORK: u64 = 1_000_000;
/// The name of an item that is read and dropped.
const IGNORED: &str = "_";

/// What says how many cases there are.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Opening {
    OneCase,
    Count,
    UntilEnd,
    /// Until a case of zeros, which the end of the input may cut short.
    UntilZero,
}

/// One number of a case, or a list of them.
pub(crate) struct Item {
    /// In lower case, as a spec has it.
    pub(crate) name: String,
    pub(crate) is_list: bool,
    /// Whether the length of a later list depends on it.
    pub(crate) is_length: bool,
}

impl Item {
    pub(crate) fn is_ignored(&self) -> bool {
        self.name == IGNORED
    }
}

/// One number, or `length` rows that each hold one number for each of the `items`.
pub(crate) struct Piece {
    pub(crate) items: Range<usize>,
    /// Its variables are the names of earlier items of one number.
    pub(crate) length: Option<Expr>,
}

/// Every case of a format holds at least one number.
pub(crate) struct Format {
    pub(crate) opening: Opening,
    pub(crate) items: Vec<Item>,
    /// In the order of the input.
    pub(crate) pieces: Vec<Piece>,
    /// The item that gives each of the game's parameters, which are in alphabetical order.
    pub(crate) parameters: Vec<usize>,
    /// The position is these runs of items, one after another. A run is one number, one list, or
    /// lists of one length that are taken row by row.
    pub(crate) position: Vec<Vec<usize>>,
}

impl Format {
    /// Leaves `parameters` and `position` empty, for the task to fill once it knows its game.
    pub(crate) fn parse(text: impl Iterator<Item = char>) -> Result<Self> {
        let text = String::from_iter(text.take(MOST_CHARACTERS + 1));
        if text.chars().count() > MOST_CHARACTERS {
            return Err(error!(
                InvalidInput,
                "a format may have {MOST_CHARACTERS} characters at most"
            ));
        }
        let (opening, pieces) = match text.split_once(':') {
            Some((opening, pieces)) if !opening.contains('[') => {
                (parse_opening(opening.trim())?, pieces)
            }
            _ => (Opening::OneCase, &*text),
        };
        let mut format = Self {
            opening,
            items: Vec::new(),
            pieces: Vec::new(),
            parameters: Vec::new(),
            position: Vec::new(),
        };
        let mut depth = 0_usize;
        let ends_piece = |character: char| {
            match character {
                '(' | '[' => depth += 1,
                ')' | ']' => depth = depth.saturating_sub(1),
                _ => {}
            }
            depth == 0 && character.is_whitespace()
        };
        for piece in pieces.split(ends_piece).filter(|piece| !piece.is_empty()) {
            format.add(piece)?;
        }
        match &format.items[..] {
            [] => Err(error!(
                InvalidInput,
                "the format {} has no items; name the numbers of a case, as in \"T: n\"",
                quoted(text.trim())
            )),
            [first, _, ..]
                if opening == Opening::OneCase
                    && first.name == "t"
                    && !(first.is_length || first.is_list) =>
            {
                Err(faulty(
                    &text.trim_start()[..1],
                    "would be a heap; write \"T:\" for a count of cases, or give the heap another name",
                ))
            }
            _ => Ok(format),
        }
    }

    fn add(&mut self, piece: &str) -> Result<()> {
        let lower = piece.to_ascii_lowercase();
        let list = lower
            .strip_suffix(']')
            .and_then(|rest| rest.split_once('['));
        let (head, length) = list.map_or((&*lower, None), |(head, length)| (head, Some(length)));
        let names = match head
            .strip_prefix('(')
            .and_then(|rest| rest.strip_suffix(')'))
        {
            Some(group) if length.is_some() => group.split_whitespace().collect(),
            _ => vec![head],
        };
        if names.is_empty() || !names.iter().all(|name| is_name(name)) {
            return Err(faulty(
                piece,
                "is not an item; write a name such as n, a list such as a[n] or a group such as \
                 (w b)[n], with spaces between items",
            ));
        }
        let length = length
            .map(|text| self.parse_length(text.trim(), piece))
            .transpose()?;
        let start = self.items.len();
        for name in names {
            if self.find(name).is_some() {
                return Err(faulty(
                    piece,
                    "repeats the name of an earlier item (capitals make no difference)",
                ));
            }
            self.items.push(Item {
                name: name.into(),
                is_list: length.is_some(),
                is_length: false,
            });
        }
        let items = start..self.items.len();
        self.pieces.push(Piece { items, length });
        Ok(())
    }

    fn parse_length(&mut self, text: &str, piece: &str) -> Result<Expr> {
        let unusable = |error| faulty(piece, format_args!("has a faulty length: {error}"));
        // An item may have a name that is taken in Python, such as `len` or `in`.
        let length = match self.find(text) {
            Some(_) => Expr::name(text),
            None => parse::expression(text, &[]).map_err(unusable)?,
        };
        if length.any(|node| matches!(node, Expr::Binary(Operator::Xor, _))) {
            return Err(faulty(piece, "has ^ in its length; write a power as n**2"));
        }
        let names = length.free_names();
        for name in &names {
            let Some(index) = self.find(name).filter(|&index| !self.items[index].is_list) else {
                return Err(faulty(
                    piece,
                    format_args!(
                        "needs an earlier item of one number for {name}, as in \"n a[n]\""
                    ),
                ));
            };
            self.items[index].is_length = true;
        }
        if names.is_empty() && self.evaluate(&length, |_| 0).map_err(unusable)? < 1 {
            return Err(faulty(piece, "needs a length of at least 1"));
        }
        Ok(length)
    }

    /// The value of a length, given that of each item by its index. It may be negative.
    pub(crate) fn evaluate(&self, length: &Expr, value: impl Fn(usize) -> Int) -> Result<Int> {
        let items = self
            .items
            .iter()
            .enumerate()
            .filter(|(_, item)| item.is_length);
        let bound: SmallVec<[_; 4]> = items
            .map(|(index, item)| (&*item.name, Value::Int(value(index))))
            .collect();
        let meter = Meter::new(1, None, None);
        meter.within(MOST_LENGTH_WORK, || {
            Evaluator::new(&[], &meter).int(length, &Scope::new(&bound))
        })
    }

    /// The item with this name. Capitals make no difference.
    pub(crate) fn find(&self, name: &str) -> Option<usize> {
        let is_named = |item: &Item| item.name.eq_ignore_ascii_case(name) && !item.is_ignored();
        self.items.iter().position(is_named)
    }

    /// The items that make the position, in its order.
    pub(crate) fn heaps(&self) -> impl Iterator<Item = &Item> {
        self.position
            .iter()
            .flatten()
            .map(|&index| &self.items[index])
    }

    /// The heaps of every case, unless a list makes their number vary.
    pub(crate) fn heap_count(&self) -> Option<usize> {
        self.heaps()
            .try_fold(0, |count, item| (!item.is_list).then_some(count + 1))
    }

    /// The count of numbers in the case of zeros that ends an input under `0:`. There, a length
    /// that is negative or has no value counts as 0.
    pub(crate) fn closing_zeros(&self) -> u64 {
        self.pieces.iter().fold(0, |count: u64, piece| {
            let rows = piece
                .length
                .as_ref()
                .map_or(Ok(1), |length| self.evaluate(length, |_| 0));
            let rows = rows.unwrap_or(0).clamp(0, u64::MAX.into()) as u64;
            count.saturating_add(rows.saturating_mul(piece.items.len() as u64))
        })
    }
}

fn parse_opening(text: &str) -> Result<Opening> {
    match text {
        "T" | "t" => Ok(Opening::Count),
        "*" => Ok(Opening::UntilEnd),
        "0" => Ok(Opening::UntilZero),
        _ => Err(faulty(
            &format!("{text}:"),
            "is not an opening; write T: for a count of cases, *: for cases until the end, or 0: for cases until one of zeros",
        )),
    }
}

fn is_name(text: &str) -> bool {
    text == IGNORED
        || text.starts_with(|first: char| first.is_ascii_alphabetic())
            && text.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
}

fn faulty(piece: &str, why: impl fmt::Display) -> Error {
    error!(InvalidInput, "in the format, {} {why}", quoted(piece))
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self.opening {
            Opening::OneCase => "",
            Opening::Count => "T: ",
            Opening::UntilEnd => "*: ",
            Opening::UntilZero => "0: ",
        })?;
        for (index, piece) in self.pieces.iter().enumerate() {
            f.write_str(if index == 0 { "" } else { " " })?;
            let names = self.items[piece.items.clone()]
                .iter()
                .map(|item| &*item.name);
            match &Vec::from_iter(names)[..] {
                [name] => f.write_str(name)?,
                names => write!(f, "({})", names.join(" "))?,
            }
            if let Some(length) = &piece.length {
                write!(f, "[{length}]")?;
            }
        }
        Ok(())
    }
}
