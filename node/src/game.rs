//! The methods of [`Game`] and [`Move`], as functions of a handle.

use std::cell::Cell;

use stonegames::host::{self, RuleKind};
use stonegames::{Error, Game, Move, Period};

use crate::hooks::{run_monitor, run_rule};
use crate::transport::{Bytes, Hooks, Output, ReportedMemory, Words};
use crate::values::{Handle, NewBytes, NewWords, Result, Word, flags, text, with_room};

/// Tables that grow by less than this are not yet worth a report to the garbage collector.
const LEAST_REPORT: u64 = 1 << 16;

/// A game that JavaScript holds.
pub struct HeldGame {
    pub(crate) game: Game,
    has_monitor: bool,
    /// The size of the tables at the last report, or when this handle began to share them.
    known_bytes: Cell<u64>,
    reported: ReportedMemory,
}

impl HeldGame {
    fn new(game: Game, has_monitor: bool) -> Handle<Self> {
        Handle::new(Self {
            known_bytes: Cell::new(host::stored_bytes(&game)),
            reported: ReportedMemory::default(),
            game,
            has_monitor,
        })
    }

    /// Runs a question with the game's hooks, and then reports what its tables have gained. The
    /// garbage collector sees only a tiny handle, and would otherwise let dropped games pile up.
    pub(crate) fn ask<T>(
        &self,
        hooks: Hooks,
        question: impl FnOnce(&Game) -> std::result::Result<T, Error>,
    ) -> Result<T> {
        let answer = hooks.lend(|| question(&self.game));
        let stored = host::stored_bytes(&self.game);
        let gained = stored.saturating_sub(self.known_bytes.get());
        if gained >= LEAST_REPORT {
            self.known_bytes.set(stored);
            self.reported.add(hooks, gained);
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

/// See [`Game::with_arguments`].
#[cfg_attr(addon, napi(catch_unwind))]
pub fn new_game(spec: Bytes, integers: Words) -> Result<Handle<HeldGame>> {
    let game = Game::with_arguments(text(&spec), &integers)?;
    Ok(HeldGame::new(game, false))
}

/// A game whose rule is the hook lent to each call.
#[cfg_attr(addon, napi(catch_unwind))]
pub fn new_rule_game(of_heap: bool, options: Bytes) -> Result<Handle<HeldGame>> {
    let kind = match of_heap {
        true => RuleKind::Heap,
        false => RuleKind::Position,
    };
    let game = host::game_from_callback(
        kind,
        host::RuleLanguage::JavaScript,
        move |state, sink| run_rule(kind, state, sink),
        text(&options),
    )?;
    Ok(HeldGame::new(game, false))
}

/// The same game, whose monitor is the hook lent to each call.
#[cfg_attr(addon, napi(catch_unwind))]
pub fn with_monitor(held: Handle<HeldGame>) -> Handle<HeldGame> {
    HeldGame::new(host::with_monitor(&held.game, run_monitor), true)
}

/// The canonical spec.
#[cfg_attr(addon, napi(catch_unwind))]
pub fn spec(held: Handle<HeldGame>) -> Result<NewBytes> {
    Ok(host::to_text(&held.game)?.into())
}

/// See [`Game::first_wins`].
#[cfg_attr(addon, napi(catch_unwind))]
pub fn first_wins(held: Handle<HeldGame>, hooks: Hooks, position: Words) -> Result<bool> {
    held.ask(hooks, |game| game.first_wins(&position))
}

/// See [`Game::grundy`].
#[cfg_attr(addon, napi(catch_unwind))]
pub fn grundy(held: Handle<HeldGame>, hooks: Hooks, position: Words) -> Result<u64> {
    held.ask(hooks, |game| game.grundy(&position))
}

/// See [`Game::game_length`].
#[cfg_attr(addon, napi(catch_unwind))]
pub fn game_length(held: Handle<HeldGame>, hooks: Hooks, position: Words) -> Result<u64> {
    held.ask(hooks, |game| game.game_length(&position))
}

/// [`Game::first_wins_each`], into an array as long as `heaps`.
#[cfg_attr(addon, napi(catch_unwind))]
pub fn first_wins_each(
    held: Handle<HeldGame>,
    hooks: Hooks,
    heaps: Words,
    mut wins: Output<u8>,
) -> Result<()> {
    held.ask_batch(hooks, &heaps, |game, start, heaps| {
        wins.write(start, &flags(game.first_wins_each(heaps)?));
        Ok(())
    })
}

/// [`Game::grundy_each`], into an array as long as `heaps`.
#[cfg_attr(addon, napi(catch_unwind))]
pub fn grundy_each(
    held: Handle<HeldGame>,
    hooks: Hooks,
    heaps: Words,
    mut values: Output<u64>,
) -> Result<()> {
    held.ask_batch(hooks, &heaps, |game, start, heaps| {
        values.write(start, &game.grundy_each(heaps)?);
        Ok(())
    })
}

/// Each move as its index, then `before` and `after`, each list led by its length.
fn packed(moves: &[Move]) -> Result<NewWords> {
    let length = |found: &Move| 3 + found.before().len() + found.after().len();
    let mut packed = with_room(moves.iter().map(length).fold(0, usize::saturating_add))?;
    for found in moves {
        packed.push(found.index() as u64);
        for heaps in [found.before(), found.after()] {
            packed.push(heaps.len() as u64);
            packed.extend_from_slice(heaps);
        }
    }
    Ok(NewWords(packed))
}

/// See [`Game::moves`].
#[cfg_attr(addon, napi(catch_unwind))]
pub fn moves(
    held: Handle<HeldGame>,
    hooks: Hooks,
    position: Words,
    limit: Option<Word>,
) -> Result<NewWords> {
    let limit = limit.map(Word::count);
    packed(&held.ask(hooks, |game| game.moves(&position, limit))?)
}

/// See [`Game::winning_moves`].
#[cfg_attr(addon, napi(catch_unwind))]
pub fn winning_moves(
    held: Handle<HeldGame>,
    hooks: Hooks,
    position: Words,
    limit: Option<Word>,
) -> Result<NewWords> {
    let limit = limit.map(Word::count);
    packed(&held.ask(hooks, |game| game.winning_moves(&position, limit))?)
}

/// See [`Game::winning_move`].
#[cfg_attr(addon, napi(catch_unwind))]
pub fn winning_move(held: Handle<HeldGame>, hooks: Hooks, position: Words) -> Result<NewWords> {
    let found = held.ask(hooks, |game| game.winning_move(&position))?;
    packed(found.as_slice())
}

/// See [`Game::best_move`].
#[cfg_attr(addon, napi(catch_unwind))]
pub fn best_move(held: Handle<HeldGame>, hooks: Hooks, position: Words) -> Result<NewWords> {
    let found = held.ask(hooks, |game| game.best_move(&position))?;
    packed(found.as_slice())
}

/// See [`host::check_move`].
#[cfg_attr(addon, napi(catch_unwind))]
pub fn check_move(
    held: Handle<HeldGame>,
    hooks: Hooks,
    position: Words,
    next: Option<Words>,
) -> Result<&'static str> {
    let verdict = held.ask(hooks, |game| {
        host::check_move(game, &position, next.as_deref())
    })?;
    Ok(verdict.as_str())
}

fn pair(period: Period) -> (u64, u64) {
    (period.preperiod(), period.period())
}

/// The preperiod and period of [`Game::grundy_period`].
#[cfg_attr(addon, napi(catch_unwind))]
pub fn grundy_period(held: Handle<HeldGame>, hooks: Hooks) -> Result<(u64, u64)> {
    held.ask(hooks, Game::grundy_period).map(pair)
}

/// The preperiod and period of [`Game::outcome_period`].
#[cfg_attr(addon, napi(catch_unwind))]
pub fn outcome_period(held: Handle<HeldGame>, hooks: Hooks) -> Result<(u64, u64)> {
    held.ask(hooks, Game::outcome_period).map(pair)
}

/// The text of [`Game::explain`], and whether it is proved.
#[cfg_attr(addon, napi(catch_unwind))]
pub fn explain(
    held: Handle<HeldGame>,
    hooks: Hooks,
    heaps: Option<Word>,
) -> Result<(NewBytes, bool)> {
    let explanation = held.ask(hooks, |game| game.explain(heaps.map(|heaps| heaps.0)))?;
    let text = host::to_text(explanation.text())?;
    Ok((text.into(), explanation.proved()))
}

/// See [`Game::export`].
#[cfg_attr(addon, napi(catch_unwind))]
pub fn export_source(held: Handle<HeldGame>, hooks: Hooks, language: Bytes) -> Result<String> {
    held.ask(hooks, |game| game.export(text(&language)))
}

/// See [`Move::apply`].
#[cfg_attr(addon, napi(catch_unwind))]
pub fn apply_move(index: Word, before: Words, after: Words, position: Words) -> Result<NewWords> {
    let found = host::new_move(index.count(), &before, &after)?;
    Ok(NewWords(found.apply(&position)?))
}

/// A move in words.
#[cfg_attr(addon, napi(catch_unwind))]
pub fn move_text(index: Word, before: Words, after: Words) -> Result<NewBytes> {
    Ok(host::to_text(host::new_move(index.count(), &before, &after)?)?.into())
}
