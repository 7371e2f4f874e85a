//! [`stonegames::guess`], and the methods of [`Conjecture`].

use std::iter;

use stonegames::Conjecture;
use stonegames::host::Examples;

use crate::failure::Result;
use crate::game::HeldGame;
use crate::transport::{Handle, Hooks, Words, export};

/// A conjecture that JavaScript holds.
#[cfg_attr(not(addon), export)]
pub struct HeldConjecture {
    pub(crate) conjecture: Conjecture,
}

fn hold(conjecture: Conjecture) -> Handle<HeldConjecture> {
    HeldConjecture { conjecture }.into()
}

/// The lists in `packed`, where each is led by its length.
pub(crate) fn unpacked(mut packed: &[u64]) -> impl Iterator<Item = &[u64]> {
    iter::from_fn(move || {
        let length = packed.split_off_first()?;
        packed.split_off(..*length as usize)
    })
}

/// Each of `positions` is led by its length. A winner is 1 for Alice and 0 for Bob.
#[cfg_attr(addon, export(catch_unwind))]
#[cfg_attr(not(addon), export)]
pub fn guess(
    positions: &[u64],
    answers: &[u64],
    of_winners: bool,
    grundy: bool,
    unordered: bool,
) -> Result<Option<Handle<HeldConjecture>>> {
    Examples::check_counts(unpacked(positions).count(), answers.len())?;
    let examples = match (of_winners, grundy) {
        (true, _) => Examples::of_winners(),
        (false, true) => Examples::of_grundy_values(),
        (false, false) => Examples::of_integers(),
    };
    let mut examples = examples.unordered(unordered);
    for (position, &answer) in unpacked(positions).zip(answers) {
        examples.push(position, answer)?;
    }
    Ok(examples.guess(None)?.map(hold))
}

/// [`stonegames::guess_game`] for a game.
#[cfg_attr(addon, export(catch_unwind))]
#[cfg_attr(not(addon), export)]
pub fn guess_game(held: &Handle<HeldGame>, hooks: Hooks) -> Result<Option<Handle<HeldConjecture>>> {
    Ok(held
        .ask(hooks, |game| stonegames::guess_game(game))?
        .map(hold))
}

/// [`stonegames::guess_game`] for a spec.
#[cfg_attr(addon, export(catch_unwind))]
#[cfg_attr(not(addon), export)]
pub fn guess_spec(spec: String) -> Result<Option<Handle<HeldConjecture>>> {
    Ok(stonegames::guess_game(&spec)?.map(hold))
}

/// A conjecture's `text`, `formula`, `proved` and `checked`, as text.
#[cfg_attr(addon, export(catch_unwind))]
#[cfg_attr(not(addon), export)]
pub fn conjecture_fields(held: &Handle<HeldConjecture>) -> Vec<String> {
    vec![
        held.conjecture.text().to_owned(),
        held.conjecture.formula().to_owned(),
        held.conjecture.proved().to_string(),
        held.conjecture.checked().to_string(),
    ]
}

/// See [`Conjecture::first_wins`].
#[cfg_attr(addon, export(catch_unwind))]
#[cfg_attr(not(addon), export)]
pub fn conjecture_first_wins(held: &Handle<HeldConjecture>, position: Words) -> Result<bool> {
    Ok(held.conjecture.first_wins(&position)?)
}

/// See [`Conjecture::grundy`].
#[cfg_attr(addon, export(catch_unwind))]
#[cfg_attr(not(addon), export)]
pub fn conjecture_grundy(held: &Handle<HeldConjecture>, position: Words) -> Result<u64> {
    Ok(held.conjecture.grundy(&position)?)
}
