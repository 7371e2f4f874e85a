//! The methods of [`Game`] and [`Move`], as functions of a handle.

use std::cell::Cell;
use std::fmt::Display;

use stonegames::host::{self, RuleKind};
use stonegames::{Error, Game, Move, Period, Proof};

use crate::failure::Result;
use crate::hooks::{lend, run_monitor, run_rule};
use crate::solvers::flags;
use crate::transport::{
    ByteOutput, Handle, Hooks, List, ReportedMemory, Word, WordOutput, Words, export,
};

/// Tables that grow by less than this are not yet worth a report to the garbage collector.
const LEAST_REPORT: u64 = 1 << 16;

/// A game that JavaScript holds.
#[cfg_attr(not(addon), export)]
pub struct HeldGame {
    pub(crate) game: Game,
    has_monitor: bool,
    /// The size of the tables at the last report, or when this handle began to share them.
    known_bytes: Cell<u64>,
    reported: ReportedMemory,
}

impl HeldGame {
    pub(crate) fn new(game: Game, has_monitor: bool) -> Self {
        Self {
            known_bytes: Cell::new(host::stored_bytes(&game)),
            reported: ReportedMemory::default(),
            game,
            has_monitor,
        }
    }

    /// Runs a question with the game's hooks, and then reports what its tables have gained. The
    /// garbage collector sees only a tiny handle, and would otherwise let dropped games pile up.
    pub(crate) fn ask<T>(
        &self,
        hooks: Hooks,
        question: impl FnOnce(&Game) -> std::result::Result<T, Error>,
    ) -> Result<T> {
        let answer = lend(&hooks, || question(&self.game));
        let stored = host::stored_bytes(&self.game);
        let gained = stored.saturating_sub(self.known_bytes.get());
        if gained >= LEAST_REPORT {
            self.known_bytes.set(stored);
            self.reported.add(&hooks, gained);
        }
        Ok(answer?)
    }

    /// Runs `answer` on the whole batch or, where that is faster, on each piece with its start.
    fn ask_batch(
        &self,
        hooks: Hooks,
        heaps: &[u64],
        mut answer: impl FnMut(&Game, usize, &[u64]) -> std::result::Result<(), Error>,
    ) -> Result<()> {
        self.ask(hooks, |game| {
            if self.has_monitor || !host::is_cheap_per_heap(game) {
                return answer(game, 0, heaps);
            }
            host::in_pieces(heaps.len(), |piece| {
                answer(game, piece.start, &heaps[piece])
            })
        })
    }
}

/// A count or an index. One beyond `usize` is beyond any list too.
fn count(word: Word) -> usize {
    usize::try_from(u64::from(word)).unwrap_or(usize::MAX)
}

/// Text that grows with the input leaves as UTF-8, so that the JavaScript side can see whether it
/// fits in a string.
fn long_text(text: impl Display) -> Result<List<u8>> {
    Ok(host::to_text(text)?.into_bytes().into())
}

/// See [`Game::with_arguments`].
#[cfg_attr(addon, export(catch_unwind))]
#[cfg_attr(not(addon), export)]
pub fn new_game(spec: String, integers: &[u64]) -> Result<Handle<HeldGame>> {
    let game = Game::with_arguments(&spec, integers)?;
    Ok(HeldGame::new(game, false).into())
}

/// A game whose rule is the hook lent to each call.
#[cfg_attr(addon, export(catch_unwind))]
#[cfg_attr(not(addon), export)]
pub fn new_rule_game(of_heap: bool, options: String) -> Result<Handle<HeldGame>> {
    let kind = match of_heap {
        true => RuleKind::Heap,
        false => RuleKind::Position,
    };
    let game = host::game_from_callback(
        kind,
        host::RuleLanguage::JavaScript,
        move |state, sink| run_rule(kind, state, sink),
        &options,
    )?;
    Ok(HeldGame::new(game, false).into())
}

/// The same game, whose monitor is the hook lent to each call.
#[cfg_attr(addon, export(catch_unwind))]
#[cfg_attr(not(addon), export)]
pub fn with_monitor(held: &Handle<HeldGame>) -> Handle<HeldGame> {
    HeldGame::new(host::with_monitor(&held.game, run_monitor), true).into()
}

/// The canonical spec.
#[cfg_attr(addon, export(catch_unwind))]
#[cfg_attr(not(addon), export)]
pub fn spec(held: &Handle<HeldGame>) -> Result<List<u8>> {
    long_text(&held.game)
}

/// See [`Game::outcome`].
#[cfg_attr(addon, export(catch_unwind))]
#[cfg_attr(not(addon), export)]
pub fn outcome(held: &Handle<HeldGame>, hooks: Hooks, position: Words) -> Result<String> {
    held.ask(hooks, |game| Ok(game.outcome(&position)?.as_str().into()))
}

/// [`Game::score`] in digits, since napi would round an `i64` to a number.
#[cfg_attr(addon, export(catch_unwind))]
#[cfg_attr(not(addon), export)]
pub fn score(held: &Handle<HeldGame>, hooks: Hooks, position: Words) -> Result<String> {
    held.ask(hooks, |game| Ok(game.score(&position)?.to_string()))
}

/// See [`Game::first_wins`].
#[cfg_attr(addon, export(catch_unwind))]
#[cfg_attr(not(addon), export)]
pub fn first_wins(held: &Handle<HeldGame>, hooks: Hooks, position: Words) -> Result<bool> {
    held.ask(hooks, |game| game.first_wins(&position))
}

/// See [`Game::grundy`].
#[cfg_attr(addon, export(catch_unwind))]
#[cfg_attr(not(addon), export)]
pub fn grundy(held: &Handle<HeldGame>, hooks: Hooks, position: Words) -> Result<u64> {
    held.ask(hooks, |game| game.grundy(&position))
}

/// See [`Game::game_length`].
#[cfg_attr(addon, export(catch_unwind))]
#[cfg_attr(not(addon), export)]
pub fn game_length(held: &Handle<HeldGame>, hooks: Hooks, position: Words) -> Result<u64> {
    held.ask(hooks, |game| game.game_length(&position))
}

/// [`Game::first_wins_each`], into an array as long as `heaps`.
#[cfg_attr(addon, export(catch_unwind))]
#[cfg_attr(not(addon), export)]
pub fn first_wins_each(
    held: &Handle<HeldGame>,
    hooks: Hooks,
    heaps: &[u64],
    wins: ByteOutput,
) -> Result<()> {
    held.ask_batch(hooks, heaps, |game, start, heaps| {
        wins.set(&flags(game.first_wins_each(heaps)?), start);
        Ok(())
    })
}

/// [`Game::grundy_each`], into an array as long as `heaps`.
#[cfg_attr(addon, export(catch_unwind))]
#[cfg_attr(not(addon), export)]
pub fn grundy_each(
    held: &Handle<HeldGame>,
    hooks: Hooks,
    heaps: &[u64],
    values: WordOutput,
) -> Result<()> {
    held.ask_batch(hooks, heaps, |game, start, heaps| {
        values.set(&game.grundy_each(heaps)?, start);
        Ok(())
    })
}

/// Each move as its index, then `before` and `after`, each list led by its length.
fn packed(moves: &[Move]) -> Result<List<u64>> {
    let length = |found: &Move| 3 + found.before().len() + found.after().len();
    let mut packed = Vec::new();
    packed
        .try_reserve_exact(moves.iter().map(length).fold(0, usize::saturating_add))
        .map_err(|_| host::out_of_memory())?;
    for found in moves {
        packed.push(found.index() as u64);
        for heaps in [found.before(), found.after()] {
            packed.push(heaps.len() as u64);
            packed.extend_from_slice(heaps);
        }
    }
    Ok(packed.into())
}

/// See [`Game::moves`].
#[cfg_attr(addon, export(catch_unwind))]
#[cfg_attr(not(addon), export)]
pub fn moves(
    held: &Handle<HeldGame>,
    hooks: Hooks,
    position: Words,
    limit: Option<Word>,
) -> Result<List<u64>> {
    let limit = limit.map(count);
    packed(&held.ask(hooks, |game| game.moves(&position, limit))?)
}

/// See [`Game::winning_moves`].
#[cfg_attr(addon, export(catch_unwind))]
#[cfg_attr(not(addon), export)]
pub fn winning_moves(
    held: &Handle<HeldGame>,
    hooks: Hooks,
    position: Words,
    limit: Option<Word>,
) -> Result<List<u64>> {
    let limit = limit.map(count);
    packed(&held.ask(hooks, |game| game.winning_moves(&position, limit))?)
}

/// See [`Game::winning_move`].
#[cfg_attr(addon, export(catch_unwind))]
#[cfg_attr(not(addon), export)]
pub fn winning_move(held: &Handle<HeldGame>, hooks: Hooks, position: Words) -> Result<List<u64>> {
    let found = held.ask(hooks, |game| game.winning_move(&position))?;
    packed(found.as_slice())
}

/// See [`Game::best_move`].
#[cfg_attr(addon, export(catch_unwind))]
#[cfg_attr(not(addon), export)]
pub fn best_move(held: &Handle<HeldGame>, hooks: Hooks, position: Words) -> Result<List<u64>> {
    let found = held.ask(hooks, |game| game.best_move(&position))?;
    packed(found.as_slice())
}

/// See [`host::check_move`].
#[cfg_attr(addon, export(catch_unwind))]
#[cfg_attr(not(addon), export)]
pub fn check_move(
    held: &Handle<HeldGame>,
    hooks: Hooks,
    position: Words,
    next: Option<Words>,
) -> Result<String> {
    let verdict = held.ask(hooks, |game| {
        host::check_move(game, &position, next.as_deref())
    })?;
    Ok(verdict.as_str().into())
}

fn pair(period: Period) -> List<u64> {
    vec![period.preperiod(), period.period()].into()
}

/// The preperiod and period of [`Game::grundy_period`].
#[cfg_attr(addon, export(catch_unwind))]
#[cfg_attr(not(addon), export)]
pub fn grundy_period(held: &Handle<HeldGame>, hooks: Hooks) -> Result<List<u64>> {
    held.ask(hooks, Game::grundy_period).map(pair)
}

/// The preperiod and period of [`Game::outcome_period`].
#[cfg_attr(addon, export(catch_unwind))]
#[cfg_attr(not(addon), export)]
pub fn outcome_period(held: &Handle<HeldGame>, hooks: Hooks) -> Result<List<u64>> {
    held.ask(hooks, Game::outcome_period).map(pair)
}

/// Whether [`Game::explain`] has a proof, on a line of its own, and then its text.
#[cfg_attr(addon, export(catch_unwind))]
#[cfg_attr(not(addon), export)]
pub fn explain(held: &Handle<HeldGame>, hooks: Hooks, heaps: Option<Word>) -> Result<List<u8>> {
    let explanation = held.ask(hooks, |game| game.explain(heaps.map(u64::from)))?;
    long_text(format_args!(
        "{}\n{}",
        explanation.proved(),
        explanation.text()
    ))
}

/// The proof's text, then `proved`, `refuted` or `undecided`, then any counterexample's numbers.
pub(crate) fn proof_fields(proof: &Proof) -> Vec<String> {
    let mut fields = vec![proof.text().into(), host::proof_result(proof).into()];
    fields.extend(
        proof
            .counterexample()
            .into_iter()
            .flatten()
            .map(u64::to_string),
    );
    fields
}

/// See [`Game::prove`].
#[cfg_attr(addon, export(catch_unwind))]
#[cfg_attr(not(addon), export)]
pub fn prove(held: &Handle<HeldGame>, hooks: Hooks, formula: String) -> Result<Vec<String>> {
    Ok(proof_fields(&held.ask(hooks, |game| game.prove(&formula))?))
}

/// See [`Game::export`].
#[cfg_attr(addon, export(catch_unwind))]
#[cfg_attr(not(addon), export)]
pub fn export_source(held: &Handle<HeldGame>, hooks: Hooks, language: String) -> Result<String> {
    held.ask(hooks, |game| game.export(&language))
}

/// See [`Move::apply`].
#[cfg_attr(addon, export(catch_unwind))]
#[cfg_attr(not(addon), export)]
pub fn apply_move(index: Word, before: Words, after: Words, position: Words) -> Result<List<u64>> {
    let found = host::new_move(count(index), &before, &after)?;
    Ok(found.apply(&position)?.into())
}

/// A move in words.
#[cfg_attr(addon, export(catch_unwind))]
#[cfg_attr(not(addon), export)]
pub fn move_text(index: Word, before: Words, after: Words) -> Result<List<u8>> {
    long_text(host::new_move(count(index), &before, &after)?)
}
