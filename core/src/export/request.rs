//! What is to be exported, and how.

use std::sync::Arc;

use crate::error::{Error, Result, error};
use crate::games::family::Family;
use crate::games::written::Template;
use crate::guess::Conjecture;
use crate::lang::format::Format;
use crate::lang::line::{Line, Part};
use crate::search::Solver;

/// Online judges commonly refuse source of 64 kB.
pub(super) const MOST_BYTES: usize = 60_000;

/// The way out of a refusal, for a game that has no formula.
pub(super) const GIVE_UP_TO: &str = "give up_to (--up-to N) to export it for heaps up to N";

/// What decides the winner.
#[derive(Clone, Copy)]
pub(crate) enum Subject<'a> {
    Game {
        spec: &'a str,
        solver: &'a Solver,
    },
    /// Built-in games whose parameters come from the input.
    Family(&'a Family),
    /// A text rule whose parameters come from the input.
    Rule(&'a Arc<Template>),
    Conjecture(&'a Conjecture),
}

/// What a whole program reads and prints.
#[derive(Clone, Copy)]
pub(crate) struct Judging<'a> {
    pub format: &'a Format,
    /// For a win of the first player, a win of the second, and a draw.
    pub words: [&'a str; 3],
    pub line: &'a Line,
}

#[derive(Clone, Copy)]
pub(crate) struct Request<'a> {
    pub language: &'a str,
    /// With none, the source is functions to paste.
    pub judging: Option<Judging<'a>>,
    pub up_to: Option<u64>,
}

impl Request<'_> {
    pub(super) fn format(&self) -> Option<&Format> {
        self.judging.map(|judging| judging.format)
    }

    /// How many numbers every position has, if that is fixed.
    pub(super) fn heap_count(&self) -> Option<usize> {
        self.format()?.heap_count()
    }

    /// Whether the source needs the function for this field of a line, if the game has it.
    pub(super) fn wants(&self, field: &Part) -> bool {
        self.judging.is_none_or(|judging| judging.line.has(field))
    }
}

pub(super) fn check_size(bytes: usize) -> Result<()> {
    match bytes {
        ..MOST_BYTES => Ok(()),
        _ => Err(too_long(format_args!(
            "this one would take {bytes} bytes or more; shorten its words, its format or its spec"
        ))),
    }
}

pub(super) fn too_long(why: std::fmt::Arguments) -> Error {
    error!(Unsupported, "an export must stay under 60 kB, and {why}")
}
