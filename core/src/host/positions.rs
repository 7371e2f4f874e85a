//! Questions about a game's positions and single moves.
//!
//! A function whose name ends in `_within` takes a position that play has reached, which a rule's
//! `valid` need not allow.

use crate::error::{Error, ErrorKind};
use crate::game::Game;
use crate::model::call::Call;
use crate::model::listing::completed;
use crate::words;

/// Whether the game may be asked about this position.
pub fn is_position(game: &Game, position: &[u64]) -> bool {
    !matches!(game.rule().validate(position), Err(why) if why.kind() == ErrorKind::InvalidPosition)
}

/// The same game, for play from `start`. It must be asked only about positions that play reaches.
pub fn in_play(game: &Game, start: &[u64]) -> Result<Game, Error> {
    game.rule().validate(start)?;
    Ok(game.in_play())
}

/// The names of the numbers of the game's shortest positions, leaving aside an empty list.
pub fn position_names(game: &Game) -> Vec<String> {
    let Some((program, _)) = game.rule().program() else {
        let names = if is_position(game, &[1]) {
            &["n"][..]
        } else {
            &["a", "b"]
        };
        return names.iter().map(|&name| name.into()).collect();
    };
    let asked = program.asked();
    let list = asked.rest.iter().filter(|_| asked.arguments.is_empty());
    asked
        .arguments
        .iter()
        .chain(list)
        .map(|name| name.to_string())
        .collect()
}

/// The points of the move to `next` in a rule that scores. Of two options that lead there, the mover takes the larger.
pub fn gain(game: &Game, position: &[u64], next: &[u64]) -> Result<i128, Error> {
    gain_within(game, position, next, &game.call_on(position)?)
}

pub(super) fn gain_within(
    game: &Game,
    position: &[u64],
    next: &[u64],
    call: &Call,
) -> Result<i128, Error> {
    let mut most = None;
    completed(
        game.rule()
            .scored_options(position, call, &mut |gain, option| {
                most = most.max((option == next).then_some(gain));
                Ok(())
            }),
    )?;
    Ok(most.unwrap_or(0))
}

/// Why no move leads from `position` to `next`, or none if one does.
pub fn illegal_reason(
    game: &Game,
    position: &[u64],
    next: &[u64],
) -> Result<Option<String>, Error> {
    illegal_reason_within(game, position, next, &game.call_on(position)?)
}

pub(super) fn illegal_reason_within(
    game: &Game,
    position: &[u64],
    next: &[u64],
    call: &Call,
) -> Result<Option<String>, Error> {
    if game.rule().is_move(position, next, call)? {
        return Ok(None);
    }
    let fault = if position == next {
        "that changes nothing".into()
    } else {
        format!(
            "no move leads from {} to {}",
            words::position(position),
            words::position(next)
        )
    };
    Ok(Some(format!(
        "{fault}; you must {}",
        game.rule().describe()
    )))
}
