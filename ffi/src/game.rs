//! Making, comparing and freeing games.

use std::ffi::{c_char, c_void};

use stonegames::Game;
use stonegames::host::{self, RuleKind};

use crate::boundary::{answer, array, handle, required, string, text_handle};
use crate::callbacks::{
    UserData, game_from_rule, game_with_monitor, stonegames_destructor, stonegames_monitor,
    stonegames_rule,
};
use crate::error::{Result, stonegames_error, stonegames_status};
use crate::text::stonegames_text;

/// A game: its rule, its options and the tables that it has computed.
pub struct stonegames_game(Game);

/// Borrows the argument called `game`.
pub(crate) fn borrow_game(game: Option<&stonegames_game>) -> Result<&Game> {
    Ok(&required(game, "game")?.0)
}

/// Makes a game from a spec, such as "subtraction:1,3,4", "nim misere" or a rule as text. The spec's
/// arguments may be given as `count` integers instead; otherwise pass NULL and 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn stonegames_game_new(
    spec: *const c_char,
    arguments: *const u64,
    count: usize,
    game: *mut *mut stonegames_game,
    error: *mut *mut stonegames_error,
) -> stonegames_status {
    // SAFETY: the caller keeps the header's conventions.
    unsafe {
        answer((game, "game"), error, || {
            let (spec, arguments) = (string(spec, "spec")?, array(arguments, count, "arguments")?);
            let made = Game::with_arguments(&spec, arguments)?;
            Ok(handle(stonegames_game(made)))
        })
    }
}

/// Makes a game of independent heaps. The rule's state is one heap, and each option is the heaps
/// that it can become; none counts as 0. `options` is NULL or text such as "misere".
#[unsafe(no_mangle)]
pub unsafe extern "C" fn stonegames_game_from_heap_rule(
    rule: stonegames_rule,
    user: *mut c_void,
    destroy: stonegames_destructor,
    options: *const c_char,
    game: *mut *mut stonegames_game,
    error: *mut *mut stonegames_error,
) -> stonegames_status {
    // SAFETY: the caller keeps the header's conventions.
    unsafe {
        let user = UserData::new(user, destroy);
        answer((game, "game"), error, || {
            let made = game_from_rule(RuleKind::Heap, rule, user, options)?;
            Ok(handle(stonegames_game(made)))
        })
    }
}

/// Makes a game whose heaps interact. The rule's state is a whole position, and each option is a
/// next position. `options` is NULL or text such as "misere".
#[unsafe(no_mangle)]
pub unsafe extern "C" fn stonegames_game_from_position_rule(
    rule: stonegames_rule,
    user: *mut c_void,
    destroy: stonegames_destructor,
    options: *const c_char,
    game: *mut *mut stonegames_game,
    error: *mut *mut stonegames_error,
) -> stonegames_status {
    // SAFETY: the caller keeps the header's conventions.
    unsafe {
        let user = UserData::new(user, destroy);
        answer((game, "game"), error, || {
            let made = game_from_rule(RuleKind::Position, rule, user, options)?;
            Ok(handle(stonegames_game(made)))
        })
    }
}

/// Makes a handle to the same game, sharing its tables, whose long calls report to `monitor` and
/// to no earlier one.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn stonegames_game_with_monitor(
    game: Option<&stonegames_game>,
    monitor: stonegames_monitor,
    user: *mut c_void,
    destroy: stonegames_destructor,
    watched: *mut *mut stonegames_game,
    error: *mut *mut stonegames_error,
) -> stonegames_status {
    // SAFETY: the caller keeps the header's conventions.
    unsafe {
        let user = UserData::new(user, destroy);
        answer((watched, "watched"), error, || {
            Ok(handle(stonegames_game(game_with_monitor(
                borrow_game(game)?,
                monitor,
                user,
            )?)))
        })
    }
}

/// Makes another handle to the same game, sharing its tables and its monitor.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn stonegames_game_clone(
    game: Option<&stonegames_game>,
    clone: *mut *mut stonegames_game,
    error: *mut *mut stonegames_error,
) -> stonegames_status {
    let work = || Ok(handle(stonegames_game(borrow_game(game)?.clone())));
    // SAFETY: the caller keeps the header's conventions.
    unsafe { answer((clone, "clone"), error, work) }
}

/// Whether two games have the same canonical spec. A game made from a rule equals only the handles
/// made from it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn stonegames_game_equal(
    game: Option<&stonegames_game>,
    other: Option<&stonegames_game>,
    equal: *mut bool,
    error: *mut *mut stonegames_error,
) -> stonegames_status {
    let work = || Ok(*borrow_game(game)? == required(other, "other")?.0);
    // SAFETY: the caller keeps the header's conventions.
    unsafe { answer((equal, "equal"), error, work) }
}

/// The canonical spec, which parses back to an equal game unless the game was made from a rule.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn stonegames_game_to_text(
    game: Option<&stonegames_game>,
    text: *mut *mut stonegames_text,
    error: *mut *mut stonegames_error,
) -> stonegames_status {
    let work = || text_handle(host::to_text(borrow_game(game)?)?);
    // SAFETY: the caller keeps the header's conventions.
    unsafe { answer((text, "text"), error, work) }
}

/// Frees a game. Its moves, and other handles to it, stay valid.
#[unsafe(no_mangle)]
pub extern "C" fn stonegames_game_free(game: Option<Box<stonegames_game>>) {
    drop(game);
}
