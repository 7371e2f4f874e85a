//! The functions that need no game.

use crate::failure::Result;
use crate::transport::{ByteOutput, List, Word, export};

/// Ones and zeros, in the same memory.
pub(crate) fn flags(values: Vec<bool>) -> Vec<u8> {
    values.into_iter().map(u8::from).collect()
}

/// See [`stonegames::prime_first_wins`].
#[cfg_attr(addon, export(catch_unwind))]
#[cfg_attr(not(addon), export)]
pub fn prime_first_wins(n: Word) -> bool {
    stonegames::prime_first_wins(n.into())
}

/// See [`stonegames::divisor_first_wins`].
#[cfg_attr(addon, export(catch_unwind))]
#[cfg_attr(not(addon), export)]
pub fn divisor_first_wins(n: Word) -> Result<bool> {
    Ok(stonegames::divisor_first_wins(n.into())?)
}

/// See [`stonegames::one_two_k_first_wins`].
#[cfg_attr(addon, export(catch_unwind))]
#[cfg_attr(not(addon), export)]
pub fn one_two_k_first_wins(n: Word, k: Word) -> Result<bool> {
    Ok(stonegames::one_two_k_first_wins(n.into(), k.into())?)
}

/// [`stonegames::one_two_k_first_wins_each`], into an array as long as `ns`.
#[cfg_attr(addon, export(catch_unwind))]
#[cfg_attr(not(addon), export)]
pub fn one_two_k_first_wins_each(ns: &[u64], ks: &[u64], wins: ByteOutput) -> Result<()> {
    wins.set(&flags(stonegames::one_two_k_first_wins_each(ns, ks)?), 0);
    Ok(())
}

/// See [`stonegames::judge`].
#[cfg_attr(addon, export(catch_unwind))]
#[cfg_attr(not(addon), export)]
pub fn judge(problem: String, input: &[u8]) -> Result<List<u8>> {
    Ok(stonegames::judge(&problem, input)?.into_bytes().into())
}

/// The numbers of a position as a person types it.
#[cfg_attr(addon, export(catch_unwind))]
#[cfg_attr(not(addon), export)]
pub fn read_heaps(text: String) -> Result<List<u64>> {
    Ok(stonegames::host::read_numbers(text.as_bytes(), None)?.into())
}

/// A line for each game in the catalogue: its name, arguments and rule, between tabs.
#[cfg_attr(addon, export(catch_unwind))]
#[cfg_attr(not(addon), export)]
pub fn games() -> String {
    let lines: Vec<_> = stonegames::games()
        .iter()
        .map(|game| [game.name(), game.arguments(), game.rule()].join("\t"))
        .collect();
    lines.join("\n")
}
