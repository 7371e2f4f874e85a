//! Decides which items of a format are a game's parameters, and which make its position.

use std::fmt::Display;

use crate::error::{Error, Result, error};
use crate::lang::format::Format;
use crate::words::quoted;

/// What a game asks of a format. Names are in lower case.
#[derive(Default)]
pub(super) struct Signature {
    /// In alphabetical order.
    pub(super) parameters: Vec<String>,
    /// Each name to which the spec gives a value, and what to do to read it from the input instead.
    pub(super) fixed: Vec<(String, String)>,
    /// Whether a position is any number of independent heaps.
    pub(super) is_sum: bool,
}

impl Signature {
    /// Fills in the format's `parameters` and `position`.
    pub(super) fn bind(&self, format: &mut Format) -> Result<()> {
        for name in &self.parameters {
            let why = format!("it has no item for the parameter {name}");
            let item = format.find(name).ok_or_else(|| unfit(format, why))?;
            format.parameters.push(item);
        }
        let is_free = |index: &usize| {
            let item = &format.items[*index];
            !(item.is_ignored() || item.is_length || format.parameters.contains(index))
        };
        let runs = format
            .pieces
            .iter()
            .map(|piece| Vec::from_iter(piece.items.clone().filter(is_free)));
        format.position = runs.filter(|run| !run.is_empty()).collect();
        if format.position.is_empty() {
            return Err(unfit(
                format,
                "it has no heap, as every item is a parameter, a length or _",
            ));
        }
        Ok(())
    }

    /// The refusal of a bound format that can be read, but is probably not what its writer meant.
    pub(super) fn slip(&self, format: &Format) -> Option<Error> {
        let fixed = self
            .fixed
            .iter()
            .find(|(name, _)| format.heaps().any(|item| item.name == *name));
        let (lists, lone): (Vec<_>, Vec<_>) = format.heaps().partition(|item| item.is_list);
        let readings = match (fixed, &lists[..], &lone[..]) {
            (Some((name, way_to_read)), ..) => format!(
                "{name} may be the game's own {name}, which the spec has already fixed, or one more heap. \
                 To read {name} from the input, {way_to_read}; to ignore it, write _ in its place; \
                 for a heap, choose another name"
            ),
            _ if !self.is_sum => return None,
            (_, [list, ..], [lone, ..]) => format!(
                "{lone} may be a parameter, or one more heap beside the list {list}. \
                 For a parameter, name it in the spec, as in subtraction:1..{lone}; to ignore it, write _ in its place; \
                 for a heap, lengthen the list, as in {list}[n+1]",
                lone = lone.name,
                list = list.name
            ),
            (_, [first, second, ..], _) => format!(
                "{first} and {second} may be pairs, or two lists of heaps. \
                 For pairs, write a rule of two numbers with the clause independent; to ignore a list, name it _; \
                 for heaps, write one list, as in {first}[2*n]",
                first = first.name,
                second = second.name
            ),
            _ => return None,
        };
        let format = quoted(&format.to_string());
        Some(error!(
            InvalidInput,
            "the format {format} has two readings: {readings}"
        ))
    }
}

pub(super) fn unfit(format: &Format, why: impl Display) -> Error {
    let format = quoted(&format.to_string());
    error!(InvalidInput, "the format {format} does not fit: {why}")
}
