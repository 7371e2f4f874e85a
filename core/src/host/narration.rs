//! One position in words for a learner: what a move does, and why the winner wins.

use super::positions::{gain_within, position_names};
use crate::error::{Result, error};
use crate::game::Game;
use crate::model::call::{Call, Play};
use crate::model::moves::{self, Move};
use crate::model::outcome::Outcome;
use crate::model::rule::Ending;
use crate::words::{self, stones};

/// The moves of the loser whose answers are shown.
const ANSWERS_SHOWN: usize = 3;
/// The most numbers that one sentence names.
const NUMBERS_SHOWN: usize = 8;

/// What a move does, such as `take 3 stones from heap 1`. Heaps count from 1.
pub(super) fn action(game: &Game, position: &[u64], step: &Move) -> String {
    let (before, after) = (step.before(), step.after());
    if let Some(words) = game.rule().describe_move(step) {
        return words;
    }
    if let (&[heap], true) = (before, is_sum_of_heaps(game) || after.len() == 1) {
        let place = |word: &str| match position.len() {
            1 => String::new(),
            _ => format!(" {word} heap {}", step.index() + 1),
        };
        let left = after
            .iter()
            .fold(0, |sum: u64, &part| sum.saturating_add(part));
        let parts = Vec::from_iter(after.iter().map(u64::to_string)).join(" + ");
        return match (after.len(), heap.checked_sub(left)) {
            _ if is_divisor_game(game) => format!("replace {heap} by {left}{}", place("in")),
            (0 | 1, Some(taken)) => format!("take {}{}", stones(taken), place("from")),
            (1, None) => format!("add {}{}", stones(left - heap), place("to")),
            (_, Some(0)) => format!("split {heap}{} into {parts}", place("in")),
            (_, Some(taken)) => format!("take {}{}, leaving {parts}", stones(taken), place("from")),
            (_, None) => format!("replace {heap}{} by {parts}", place("in")),
        };
    }
    let names = position_names(game);
    let has_names = game.rule().program().is_some() && names.len() == position.len();
    let takes = Vec::from_iter(
        before
            .iter()
            .zip(after)
            .map(|(old, new)| old.checked_sub(*new)),
    );
    if let [Some(taken @ 1..), _, ..] = takes[..]
        && after.len() == position.len()
        && takes.len() == position.len()
        && takes.iter().all(|&other| other == Some(taken))
    {
        return format!("take {} from each", stones(taken));
    }
    let changes = (step.index()..)
        .zip(before.iter().zip(after))
        .filter(|(_, (old, new))| old != new);
    let changes = Vec::from_iter(
        changes
            .take(NUMBERS_SHOWN + 1)
            .map(|(index, (&old, &new))| {
                let (name, amount) = match has_names {
                    true => (names[index].clone(), old.abs_diff(new).to_string()),
                    false => (format!("heap {}", index + 1), stones(old.abs_diff(new))),
                };
                match old > new {
                    true => format!("take {amount} from {name}"),
                    false => format!("add {amount} to {name}"),
                }
            }),
    );
    match before.len() == after.len() && (1..=NUMBERS_SHOWN).contains(&changes.len()) {
        true => changes.join(" and "),
        false => format!("move to {}", words::position(after)),
    }
}

/// Whether a heap is a number to divide, from which no one thinks of taking stones.
fn is_divisor_game(game: &Game) -> bool {
    game.solver().facts().least_heap > 0 && game.rule().program().is_none()
}

/// Whether each number of a position is a game of its own.
pub fn is_sum_of_heaps(game: &Game) -> bool {
    game.solver().facts().is_sum && position_names(game).len() == 1
}

/// A legal move in full, such as `take 3 stones from heap 1: 5 → 2`.
pub(super) fn move_in_words(
    game: &Game,
    position: &[u64],
    step: &Move,
    call: &Call,
) -> Result<String> {
    let (next, mut action) = (step.apply(position)?, action(game, position, step));
    if game.solver().facts().ending == Ending::Score {
        action += &format!(", scoring {}", gain_within(game, position, &next, call)?);
    }
    let (before, after) = (step.before(), step.after());
    let is_split = is_sum_of_heaps(game) && after.len() > 1;
    Ok(
        match is_split || is_divisor_game(game) || game.rule().describe_move(step).is_some() {
            true => action,
            false => format!(
                "{action}: {} → {}",
                words::position(before),
                words::position(after)
            ),
        },
    )
}

/// Alice's best move in words, or none if she has no move.
pub fn best_move_in_words(game: &Game, position: &[u64]) -> Result<Option<String>> {
    let best = game.best_move(position)?;
    best.map(|step| move_in_words(game, position, &step, &game.call()?))
        .transpose()
}

/// Why this position ends as it does, in a few lines. What is out of reach is left out.
pub fn reason(game: &Game, position: &[u64]) -> Result<String> {
    let (outcome, call) = (game.outcome(position)?, game.call()?);
    let mut lines = Vec::new();
    // Grundy values may cost far more than the winner did, and the moves make do without them.
    let brief = Call {
        play: call.play,
        meter: call.meter.small_share(),
    };
    for part in [
        by_values(game, position, outcome, &brief),
        by_moves(game, position, outcome, &call),
    ] {
        match part {
            Ok(found) => lines.extend(found),
            Err(why) => why.unless_out_of_reach()?,
        }
    }
    match lines.is_empty() {
        true => Err(error!(
            Unsupported,
            "no short reason can be given for this position"
        )),
        false => Ok(lines.join("\n")),
    }
}

/// The Grundy values of the parts of a sum, and what their XOR says.
fn by_values(game: &Game, position: &[u64], outcome: Outcome, call: &Call) -> Result<Vec<String>> {
    let (facts, is_misere) = (game.solver().facts(), call.play == Play::Misere);
    let parts = position.chunks(position_names(game).len().max(1));
    if !facts.is_sum
        || facts.ending != Ending::LastMove
        || (is_misere && !facts.obeys_nim_rule)
        || position.is_empty()
    {
        return Ok(Vec::new());
    }
    let normal = Call {
        play: Play::Normal,
        meter: call.meter.small_share(),
    };
    let value = |part| match is_misere {
        true => game
            .rule()
            .grundy(part, &normal)?
            .ok_or_else(|| error!(Unsupported, "no Grundy value")),
        false => game.solver().grundy(part, call),
    };
    let values = parts.clone().map(value).collect::<Result<Vec<_>>>()?;
    let xor = values.iter().fold(0, |xor, value| xor ^ value);
    let texts = || Vec::from_iter(values.iter().map(u64::to_string));
    let found = match values.len() {
        1 => format!("{} has the Grundy value {xor}.", words::position(position)),
        ..=NUMBERS_SHOWN => format!(
            "The heaps {} have the Grundy values {}, and {} = {xor}.",
            words::list(parts.map(words::position)),
            texts().join(", "),
            texts().join(" XOR ")
        ),
        count => format!("The XOR of the Grundy values of the {count} heaps is {xor}."),
    };
    let lost = match is_misere && values.iter().all(|&value| value <= 1) {
        true => {
            "Where having no move wins and no value is above 1, the player to move loses exactly when that is 1"
        }
        false => "The player to move loses exactly when that is 0",
    };
    let winner = if outcome == Outcome::Win {
        "Alice"
    } else {
        "Bob"
    };
    Ok(vec![format!("{found} {lost}, so {winner} wins.")])
}

/// Where the best move leads, and how the winner answers the first moves of the loser.
fn by_moves(game: &Game, position: &[u64], outcome: Outcome, call: &Call) -> Result<Vec<String>> {
    let solver = game.solver();
    let Some(best) = solver.best_move(position, call)? else {
        let end = match outcome {
            Outcome::Win => "she wins",
            Outcome::Loss => "she loses",
            Outcome::Draw => "no one scores",
        };
        return Ok(vec![format!("Alice has no move, so {end}.")]);
    };
    let next = best.apply(position)?;
    let left = words::position(&next);
    if solver.facts().ending == Ending::Score {
        let (gain, bobs) = (
            gain_within(game, position, &next, call)?,
            solver.score(&next, call)?,
        );
        return Ok(vec![format!(
            "Alice scores {gain} and leaves {left}, from which Bob's lead is {bobs}. \
             So her lead is {}, and no other move gives her more.",
            gain - i128::from(bobs)
        )]);
    }
    let (lost, loser, winner, opening) = match outcome {
        Outcome::Draw => {
            return Ok(vec![format!(
                "No move leaves Bob a lost position. But he cannot force a win from {left} either, so play never ends."
            )]);
        }
        Outcome::Win => (
            &next[..],
            "Bob",
            "Alice",
            format!("Alice leaves {left}, where"),
        ),
        Outcome::Loss => (position, "Alice", "Bob", "Here".into()),
    };
    let tries = first_moves(game, lost, ANSWERS_SHOWN + 1, call)?;
    if tries.is_empty() {
        return Ok(vec![format!(
            "{opening} {loser} has no move, and so loses."
        )]);
    }
    let more = if tries.len() > ANSWERS_SHOWN {
        ", such as these"
    } else {
        ""
    };
    let mut lines = vec![format!(
        "{opening} every move of {loser}'s has an answer{more}:"
    )];
    for step in tries.iter().take(ANSWERS_SHOWN) {
        let tried = step.apply(lost)?;
        let answer = match solver.best_move(&tried, call)? {
            Some(answer) => format!("leaves {}", words::position(&answer.apply(&tried)?)),
            None => "has no move, and so wins".into(),
        };
        lines.push(format!(
            "- If {loser} leaves {}, {winner} {answer}.",
            words::position(&tried)
        ));
    }
    Ok(lines)
}

/// As [`Game::moves`], for a position that play has reached, which a rule's `valid` need not allow.
pub(super) fn first_moves(
    game: &Game,
    position: &[u64],
    count: usize,
    call: &Call,
) -> Result<Vec<Move>> {
    moves::collect(Some(count), &call.meter, |visit| {
        game.rule().moves(position, call, visit)
    })
}
