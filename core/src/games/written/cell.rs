//! What a dense table holds for a state, and how that follows from the state's options.

use crate::model::call::Play;

/// The first cells stand for no option and for an option with no answer. Each holds its own index.
pub(super) const NO_OPTION: u32 = 0;
pub(super) const NO_ANSWER: u32 = 1;
pub(super) const FIRST_STATE: u32 = 2;
/// A winner's cell is one of these bits. A Grundy value's cell is the value plus `FIRST_VALUE`.
pub(super) const LOST: u32 = 2;
pub(super) const WON: u32 = 4;
pub(super) const FIRST_VALUE: u32 = 2;

/// The cell of the two heaps of a split.
#[inline]
pub(super) fn sum(a: u32, b: u32) -> u32 {
    match a >= FIRST_VALUE && b >= FIRST_VALUE {
        true => ((a - FIRST_VALUE) ^ (b - FIRST_VALUE)) + FIRST_VALUE,
        false => a.min(b),
    }
}

/// The cell of a state, given the OR of its options' cells.
#[inline]
pub(super) fn winner(options: u32, play: Play) -> u32 {
    match options {
        _ if options & NO_ANSWER != 0 => NO_ANSWER,
        _ if options & LOST != 0 || (options == NO_OPTION && play == Play::Misere) => WON,
        _ => LOST,
    }
}

/// The cell of the least Grundy value that no option of `state` has.
#[inline]
pub(super) fn mex(options: &[u32], state: u32, seen_by: &mut [u32]) -> u32 {
    options.iter().for_each(|&option| {
        if let Some(seen_by) = seen_by.get_mut(option as usize) {
            *seen_by = state;
        }
    });
    match seen_by[NO_ANSWER as usize] == state {
        true => NO_ANSWER,
        false => {
            FIRST_VALUE
                + seen_by[FIRST_VALUE as usize..]
                    .iter()
                    .take_while(|&&seen_by| seen_by == state)
                    .count() as u32
        }
    }
}
