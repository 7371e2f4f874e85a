//! One file a game, each opening with the idea that makes its answers right.

pub(crate) mod catalogue;
mod divisor;
mod divisor_nim;
mod euclid;
mod factors;
pub(crate) mod family;
mod fibonacci_nim;
mod grundys_game;
pub(crate) mod guessing;
mod moore;
mod nim;
mod octal;
pub(crate) mod own;
pub(crate) mod parameter_winners;
mod snippets;
pub(crate) mod spec;
mod staircase;
pub(crate) mod subtraction;
mod table_batch;
pub(crate) mod written;
mod wythoff;

use crate::error::{Result, error};

/// The heaps of a game that is played on exactly two.
fn two_heaps(game: &str, position: &[u64]) -> Result<[u64; 2]> {
    position.try_into().map_err(|_| {
        error!(
            InvalidPosition,
            "{game} is played on 2 heaps, but the position has {}",
            position.len()
        )
    })
}
