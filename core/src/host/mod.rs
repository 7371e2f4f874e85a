//! What the bindings and the command need beyond the public interface. It may change in any release.
//!
//! A binding converts values and errors. Whatever two of them would both have to decide is decided
//! here.

mod batch;
mod callback;
mod narration;
mod playthrough;
mod positions;

use std::fmt::Display;

pub use batch::{PIECE, cost_per_heap, in_pieces, is_cheap_per_heap};
pub use callback::{
    callback_failed, cancelled, catch_panic, conjectured_value, conjectured_winner, failure_cause,
    interrupted, with_monitor,
};
pub use narration::{best_move_in_words, is_sum_of_heaps, reason};
pub use playthrough::Playthrough;
pub use positions::{gain, illegal_reason, in_play, is_position, position_names};

use crate::budget::memory;
pub use crate::budget::meter::Monitor;
pub use crate::export::Export;
pub use crate::games::own::OptionSink;
pub use crate::guess::Examples;
pub use crate::guess_game::guess_spec;
use crate::model::call::Play;
pub use crate::model::rule::Ending;
pub use crate::own_rule::{RuleKind, RuleLanguage, game_from_callback};
pub use crate::proof::prove_spec;
pub use crate::task::{
    JudgeStream, TaskGame, export_task, new_task, problem_task, stored_task, task_with_monitor,
    task_with_words, usual_format,
};
pub use crate::text::{PositionStream, ReadOptions, read_numbers};
use crate::{Error, ErrorKind, Game, Move, Proof, Verdict, words};

/// An error that a binding found.
pub fn error(kind: ErrorKind, message: impl Into<String>) -> Error {
    Error::new(kind, message)
}

/// The error for an allocation that the system refused.
pub fn out_of_memory() -> Error {
    memory::out_of_memory()
}

/// The index of the heap that a batch failed on, and the message without it.
pub fn failed_index(error: &Error) -> Option<(usize, &str)> {
    error.index_and_cause()
}

/// `value.to_string()`, but an error where that would abort for want of memory.
pub fn to_text(value: impl Display) -> Result<String, Error> {
    memory::to_text(value)
}

/// A position as messages show it: `5` or `[5, 9]`, cut short if it is long.
pub fn describe_position(heaps: &[u64]) -> String {
    words::position(heaps)
}

/// A move from its parts, as when it is unpickled.
pub fn new_move(index: usize, before: &[u64], after: &[u64]) -> Result<Move, Error> {
    Move::new(index, before, after).ok_or_else(out_of_memory)
}

/// [`Game::check_move`], where `next` is none if it held a negative or too large number. No move
/// leads there, so that is an illegal move and not an error. A bad `position` is still an error.
pub fn check_move(game: &Game, position: &[u64], next: Option<&[u64]>) -> Result<Verdict, Error> {
    match next {
        Some(next) => game.check_move(position, next),
        None => game.moves(position, Some(0)).map(|_| Verdict::Illegal),
    }
}

/// The canonical options alone, such as `misere effort=3`.
pub fn options(game: &Game) -> String {
    game.options().suffix().trim_start().into()
}

/// The memory of what the game and its clones have computed so far.
pub fn stored_bytes(game: &Game) -> u64 {
    game.solver().stored_bytes()
}

/// Whether the player who has no move wins.
pub fn is_misere(game: &Game) -> bool {
    game.options().play == Play::Misere
}

/// What ends the game, and decides it.
pub fn ending(game: &Game) -> Ending {
    game.solver().facts().ending
}

/// `proved`, `refuted` or `undecided`.
pub fn proof_result(proof: &Proof) -> &'static str {
    match (proof.proved(), proof.counterexample()) {
        (true, _) => "proved",
        (_, Some(_)) => "refuted",
        _ => "undecided",
    }
}

/// The text of a file: UTF-8, or UTF-16 with a byte order mark. What cannot be decoded becomes U+FFFD.
pub fn decode(bytes: &[u8]) -> String {
    encoding_rs::UTF_8.decode(bytes).0.into()
}

/// A spec on one line, for a heading. A game of the catalogue keeps the name that the user gave it.
pub fn title(game: &Game, spec: &str) -> String {
    match game.rule().program() {
        Some(_) => game.to_string(),
        None => Vec::from_iter(spec.split_whitespace()).join(" "),
    }
}

/// The smallest heap that the game allows.
pub fn least_heap(game: &Game) -> u64 {
    game.solver().facts().least_heap
}
