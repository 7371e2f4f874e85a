//! What is to be exported, and how.

use crate::error::{Error, Result, error};
use crate::guess::Conjecture;
use crate::lang::format::Format;
use crate::model::call::{Call, Play};
use crate::model::formula::{Formula, Takes};
use crate::search::Solver;

/// Online judges commonly refuse source of 64 kB.
pub(super) const MOST_BYTES: usize = 60_000;

/// The way out of a refusal, for a game that has no formula.
pub(super) const GIVE_UP_TO: &str = "give up_to (--up-to N) to export it for heaps up to N";

/// What decides the winner.
pub(crate) enum Subject<'a> {
    Game {
        spec: &'a str,
        solver: &'a Solver,
        call: &'a Call<'a>,
    },
    /// Games whose parameters come from the input.
    Family {
        spec: &'a str,
        formula: &'a Formula,
        play: Play,
    },
    Conjecture(&'a Conjecture),
}

impl Subject<'_> {
    pub(super) fn play(&self) -> Play {
        match *self {
            Self::Game { call, .. } => call.play,
            Self::Family { play, .. } => play,
            Self::Conjecture(_) => Play::Normal,
        }
    }

    pub(super) fn least_heap(&self) -> u64 {
        match self {
            Self::Game { solver, .. } => solver.facts().least_heap,
            _ => 0,
        }
    }
}

pub(crate) struct Request<'a> {
    pub(crate) language: &'a str,
    /// Without one, the program reads one position a line.
    pub(crate) format: Option<&'a Format>,
    /// Without them, Alice and Bob.
    pub(crate) words: Option<[&'a str; 2]>,
    pub(crate) up_to: Option<u64>,
}

impl<'a> Request<'a> {
    pub(crate) fn lines(
        language: &'a str,
        words: Option<[&'a str; 2]>,
        up_to: Option<u64>,
    ) -> Self {
        Self {
            language,
            format: None,
            words,
            up_to,
        }
    }

    /// The heaps of every case, if that is fixed.
    pub(super) fn heap_count(&self) -> Option<usize> {
        self.format?.heap_count()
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

/// Refuses a set that is sure to be too long, before the work of writing it.
pub(super) fn check_set_size(set: &[Takes]) -> Result<()> {
    const LEAST_BYTES_A_PART: usize = "9999, ".len();
    check_size(set.len().saturating_mul(LEAST_BYTES_A_PART))
}

pub(super) fn too_long(why: std::fmt::Arguments) -> Error {
    error!(Unsupported, "an export must stay under 60 kB, and {why}")
}
