//! The questions that a game answers.

use std::ffi::c_char;
use std::ptr::null_mut;

use stonegames::{Error, Game, Outcome, Period, Verdict};

use crate::boundary::{
    answer, answer_each, array, check_array, guard, handle, string, text_handle,
};
use crate::error::{stonegames_error, stonegames_status};
use crate::game::{borrow_game, stonegames_game};
use crate::moves::{stonegames_move, stonegames_move_list};
use crate::text::{stonegames_explanation, stonegames_text};

/// What a proposed move is.
pub type stonegames_verdict = i32;

/// No move leads to that position.
pub const STONEGAMES_VERDICT_ILLEGAL: stonegames_verdict = 0;
/// A legal move after which the opponent wins.
pub const STONEGAMES_VERDICT_LOSING: stonegames_verdict = 1;
/// A legal move after which the opponent loses.
pub const STONEGAMES_VERDICT_WINNING: stonegames_verdict = 2;

/// How perfect play ends for the player to move.
pub type stonegames_outcome = i32;

// cbindgen puts a difference in brackets, as a macro needs, but not a plain -1.
/// That player loses.
pub const STONEGAMES_OUTCOME_LOSS: stonegames_outcome = 0 - 1;
/// Play never ends, or it ends with equal scores.
pub const STONEGAMES_OUTCOME_DRAW: stonegames_outcome = 0;
/// That player wins.
pub const STONEGAMES_OUTCOME_WIN: stonegames_outcome = 1;

/// As a `limit`: all the moves, or `STONEGAMES_LIMIT_EXCEEDED` if there are over a million.
/// As an `up_to`: no bound on the heaps.
pub const STONEGAMES_NO_LIMIT: u64 = u64::MAX;
/// As the `heaps` of `stonegames_game_explain`: the default size of table.
pub const STONEGAMES_DEFAULT_HEAPS: u64 = u64::MAX;

fn move_limit(limit: u64) -> Option<usize> {
    (limit != STONEGAMES_NO_LIMIT).then(|| usize::try_from(limit).unwrap_or(usize::MAX))
}

/// # Safety
/// `preperiod`, `period` and `error` are null or writable.
unsafe fn answer_period(
    game: Option<&stonegames_game>,
    prove: impl FnOnce(&Game) -> Result<Period, Error>,
    preperiod: *mut u64,
    period: *mut u64,
    error: *mut *mut stonegames_error,
) -> stonegames_status {
    // SAFETY: the results are written only if neither is null.
    unsafe {
        guard(error, || {
            check_array(preperiod, 1, "preperiod")?;
            check_array(period, 1, "period")?;
            let proved = prove(borrow_game(game)?)?;
            preperiod.write(proved.preperiod());
            period.write(proved.period());
            Ok(())
        })
    }
}

/// How perfect play from the position ends for the player to move.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn stonegames_game_outcome(
    game: Option<&stonegames_game>,
    heaps: *const u64,
    count: usize,
    outcome: *mut stonegames_outcome,
    error: *mut *mut stonegames_error,
) -> stonegames_status {
    // SAFETY: the caller keeps the header's conventions.
    unsafe {
        answer((outcome, "outcome"), error, || {
            Ok(
                match borrow_game(game)?.outcome(array(heaps, count, "heaps")?)? {
                    Outcome::Loss => STONEGAMES_OUTCOME_LOSS,
                    Outcome::Draw => STONEGAMES_OUTCOME_DRAW,
                    Outcome::Win => STONEGAMES_OUTCOME_WIN,
                },
            )
        })
    }
}

/// The lead of the player to move under perfect play. Unsupported unless the rule scores.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn stonegames_game_score(
    game: Option<&stonegames_game>,
    heaps: *const u64,
    count: usize,
    lead: *mut i64,
    error: *mut *mut stonegames_error,
) -> stonegames_status {
    // SAFETY: the caller keeps the header's conventions.
    unsafe {
        answer((lead, "lead"), error, || {
            Ok(borrow_game(game)?.score(array(heaps, count, "heaps")?)?)
        })
    }
}

/// Whether the player to move wins the position. Unsupported if it is drawn.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn stonegames_game_first_wins(
    game: Option<&stonegames_game>,
    heaps: *const u64,
    count: usize,
    wins: *mut bool,
    error: *mut *mut stonegames_error,
) -> stonegames_status {
    // SAFETY: the caller keeps the header's conventions.
    unsafe {
        answer((wins, "wins"), error, || {
            Ok(borrow_game(game)?.first_wins(array(heaps, count, "heaps")?)?)
        })
    }
}

/// The Grundy value of the position. Unsupported under misere play.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn stonegames_game_grundy(
    game: Option<&stonegames_game>,
    heaps: *const u64,
    count: usize,
    value: *mut u64,
    error: *mut *mut stonegames_error,
) -> stonegames_status {
    // SAFETY: the caller keeps the header's conventions.
    unsafe {
        answer((value, "value"), error, || {
            Ok(borrow_game(game)?.grundy(array(heaps, count, "heaps")?)?)
        })
    }
}

/// The number of moves played when the winner hurries and the loser stalls.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn stonegames_game_game_length(
    game: Option<&stonegames_game>,
    heaps: *const u64,
    count: usize,
    length: *mut u64,
    error: *mut *mut stonegames_error,
) -> stonegames_status {
    // SAFETY: the caller keeps the header's conventions.
    unsafe {
        answer((length, "length"), error, || {
            Ok(borrow_game(game)?.game_length(array(heaps, count, "heaps")?)?)
        })
    }
}

/// Sets `wins[i]` for each of the `count` single-heap positions `heaps[i]`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn stonegames_game_first_wins_each(
    game: Option<&stonegames_game>,
    heaps: *const u64,
    count: usize,
    wins: *mut bool,
    error: *mut *mut stonegames_error,
) -> stonegames_status {
    // SAFETY: the caller keeps the header's conventions.
    unsafe {
        answer_each((wins, "wins"), count, error, || {
            Ok(borrow_game(game)?.first_wins_each(array(heaps, count, "heaps")?)?)
        })
    }
}

/// Sets `values[i]` for each of the `count` single-heap positions `heaps[i]`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn stonegames_game_grundy_each(
    game: Option<&stonegames_game>,
    heaps: *const u64,
    count: usize,
    values: *mut u64,
    error: *mut *mut stonegames_error,
) -> stonegames_status {
    // SAFETY: the caller keeps the header's conventions.
    unsafe {
        answer_each((values, "values"), count, error, || {
            Ok(borrow_game(game)?.grundy_each(array(heaps, count, "heaps")?)?)
        })
    }
}

/// The first `limit` legal moves, in the game's order.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn stonegames_game_moves(
    game: Option<&stonegames_game>,
    heaps: *const u64,
    count: usize,
    limit: u64,
    moves: *mut *mut stonegames_move_list,
    error: *mut *mut stonegames_error,
) -> stonegames_status {
    // SAFETY: the caller keeps the header's conventions.
    unsafe {
        answer((moves, "moves"), error, || {
            let heaps = array(heaps, count, "heaps")?;
            Ok(handle(borrow_game(game)?.moves(heaps, move_limit(limit))?))
        })
    }
}

/// The first `limit` winning moves, in the game's order.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn stonegames_game_winning_moves(
    game: Option<&stonegames_game>,
    heaps: *const u64,
    count: usize,
    limit: u64,
    moves: *mut *mut stonegames_move_list,
    error: *mut *mut stonegames_error,
) -> stonegames_status {
    // SAFETY: the caller keeps the header's conventions.
    unsafe {
        answer((moves, "moves"), error, || {
            let heaps = array(heaps, count, "heaps")?;
            Ok(handle(
                borrow_game(game)?.winning_moves(heaps, move_limit(limit))?,
            ))
        })
    }
}

/// The first winning move, or NULL. Under misere play a position can win with no move at all.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn stonegames_game_winning_move(
    game: Option<&stonegames_game>,
    heaps: *const u64,
    count: usize,
    found: *mut *mut stonegames_move,
    error: *mut *mut stonegames_error,
) -> stonegames_status {
    // SAFETY: the caller keeps the header's conventions.
    unsafe {
        answer((found, "found"), error, || {
            let chosen = borrow_game(game)?.winning_move(array(heaps, count, "heaps")?)?;
            Ok(chosen.map_or(null_mut(), handle))
        })
    }
}

/// The move that keeps the best score, a win or a draw, else the first legal move, else NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn stonegames_game_best_move(
    game: Option<&stonegames_game>,
    heaps: *const u64,
    count: usize,
    found: *mut *mut stonegames_move,
    error: *mut *mut stonegames_error,
) -> stonegames_status {
    // SAFETY: the caller keeps the header's conventions.
    unsafe {
        answer((found, "found"), error, || {
            let chosen = borrow_game(game)?.best_move(array(heaps, count, "heaps")?)?;
            Ok(chosen.map_or(null_mut(), handle))
        })
    }
}

/// Judges the move from the position `heaps` to the position `next`. Nonsense in `next` is an
/// illegal move, not an error.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn stonegames_game_check_move(
    game: Option<&stonegames_game>,
    heaps: *const u64,
    count: usize,
    next: *const u64,
    next_count: usize,
    verdict: *mut stonegames_verdict,
    error: *mut *mut stonegames_error,
) -> stonegames_status {
    // SAFETY: the caller keeps the header's conventions.
    unsafe {
        answer((verdict, "verdict"), error, || {
            let heaps = array(heaps, count, "heaps")?;
            let next = array(next, next_count, "next")?;
            Ok(match borrow_game(game)?.check_move(heaps, next)? {
                Verdict::Illegal => STONEGAMES_VERDICT_ILLEGAL,
                Verdict::Losing => STONEGAMES_VERDICT_LOSING,
                Verdict::Winning => STONEGAMES_VERDICT_WINNING,
            })
        })
    }
}

/// The least preperiod and period, both proved, of the Grundy values of single heaps.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn stonegames_game_grundy_period(
    game: Option<&stonegames_game>,
    preperiod: *mut u64,
    period: *mut u64,
    error: *mut *mut stonegames_error,
) -> stonegames_status {
    // SAFETY: the caller keeps the header's conventions.
    unsafe { answer_period(game, Game::grundy_period, preperiod, period, error) }
}

/// The least preperiod and period, both proved, of who wins a single heap.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn stonegames_game_outcome_period(
    game: Option<&stonegames_game>,
    preperiod: *mut u64,
    period: *mut u64,
    error: *mut *mut stonegames_error,
) -> stonegames_status {
    // SAFETY: the caller keeps the header's conventions.
    unsafe { answer_period(game, Game::outcome_period, preperiod, period, error) }
}

/// Says who wins and why. Where it has no proof, it looks for a pattern in a table of `heaps` heaps.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn stonegames_game_explain(
    game: Option<&stonegames_game>,
    heaps: u64,
    explanation: *mut *mut stonegames_explanation,
    error: *mut *mut stonegames_error,
) -> stonegames_status {
    // SAFETY: the caller keeps the header's conventions.
    unsafe {
        answer((explanation, "explanation"), error, || {
            let heaps = (heaps != STONEGAMES_DEFAULT_HEAPS).then_some(heaps);
            Ok(handle(borrow_game(game)?.explain(heaps)?))
        })
    }
}

/// Functions to paste, with no `main`. `language` is "cpp", "java", "python" or "cpp-header".
#[unsafe(no_mangle)]
pub unsafe extern "C" fn stonegames_game_export(
    game: Option<&stonegames_game>,
    language: *const c_char,
    source: *mut *mut stonegames_text,
    error: *mut *mut stonegames_error,
) -> stonegames_status {
    // SAFETY: the caller keeps the header's conventions.
    unsafe {
        answer((source, "source"), error, || {
            text_handle(borrow_game(game)?.export(&string(language, "language")?)?)
        })
    }
}
