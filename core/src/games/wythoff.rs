//! Two heaps: take from one, or equally from both.
//!
//! The lost pairs are `(floor(d * phi), floor(d * phi) + d)`, with `phi` the golden ratio: every
//! number and every difference occurs in exactly one (Wythoff, 1907). Misere play replaces the
//! first two, `(0, 0)` and `(1, 2)`, by `(0, 1)` and `(2, 2)`, which use the same numbers and
//! differences. All of it is done in integers; floats go wrong from about 10^8.

use super::snippets::SNIPPETS;
use super::two_heaps;
use crate::error::Result;
use crate::model::call::{Call, Play};
use crate::model::formula::{Demand, Formula};
use crate::model::listing::{Flow, VisitMove};
use crate::model::rule::{Rule, Theory};

const NAME: &str = "wythoff";

pub(crate) struct Wythoff;

/// `floor(n / phi)`: the largest `x` with `x^2 <= n * (n - x)`.
fn over_phi(n: u64) -> u64 {
    /// `2^64 / phi`, rounded down, so the product falls short by less than 1.
    const INVERSE_PHI: u128 = 0x9E37_79B9_7F4A_7C15;
    let n = u128::from(n);
    let estimate = (n * INVERSE_PHI) >> 64;
    let above = estimate + 1;
    (if above <= n && above * above <= n * (n - above) {
        above
    } else {
        estimate
    }) as u64
}

/// The smaller heap of the lost pair with this difference, if it fits.
fn lost_with_difference(difference: u64, play: Play) -> Option<u64> {
    match (play, difference) {
        (Play::Misere, 0) => Some(2),
        (Play::Misere, 1) => Some(0),
        _ => difference.checked_add(over_phi(difference)),
    }
}

fn is_lost([a, b]: [u64; 2], play: Play) -> bool {
    lost_with_difference(a.abs_diff(b), play) == Some(a.min(b))
}

/// The heap that makes a lost pair with this one, if it fits.
fn partner(heap: u64, play: Play) -> Option<u64> {
    let below = over_phi(heap);
    let above = heap.checked_add(below + 1);
    [0, 1, 2, below]
        .into_iter()
        .chain(above)
        .find(|&other| is_lost([heap, other], play))
}

impl Theory for Wythoff {
    fn describe(&self) -> String {
        "take any number from one of the two heaps, or the same number from both".into()
    }

    fn proof(&self, call: &Call) -> Result<Option<String>> {
        let exceptions = match call.play {
            Play::Normal => ": (0, 0), (1, 2), (3, 5), (4, 7), (6, 10), ...",
            Play::Misere => ", except that (0, 1) and (2, 2) replace (0, 0) and (1, 2).",
        };
        Ok(Some(format!(
            "Bob wins exactly when the smaller heap is floor(d * phi), where d is the difference of the heaps \
             and phi the golden ratio{exceptions}\n\
             Why (Wythoff's theorem): every number and every difference occurs in exactly one such pair, \
             so no move joins two of them, and every other position has a move to one."
        )))
    }

    fn formula(&self, demand: Demand) -> Result<Option<Formula>> {
        // The smaller heap is floor(d * phi) exactly when least / d < phi < (least + 1) / d.
        let wins = "(lambda least, most: least != 0 if least >= most else
            not below_phi(least, most - least) or below_phi(least + 1, most - least))(min(a, b), max(a, b))";
        let exceptions = match demand.play {
            Play::Normal => "",
            Play::Misere => "a + b != 1 and a + b != 4 if a <= 2 and b <= 2 else ",
        };
        // These are the candidates of `partner` and of `winning_moves`.
        let options = "[(left, b) if is_first else (a, left)
            for is_first, n, kept in [(True, a, b), (False, b, a)] for below in [over_phi(kept)]
            for left in (0, 1, 2, below, kept + below + 1 if kept < n and below < n - kept else 0) if left < n
        ] + [(a - t, b - t)
            for d in [a - b if b <= a else b - a] for least in [min(a, b)] for below in [over_phi(d)]
            for left in (0, 2, d + below if below < least and d < least - below else 0) if left < least
            for t in [least - left]]";
        Ok(Some(Formula {
            arguments: &["a", "b"],
            snippets: Some(&SNIPPETS),
            wins: Some(format!("{exceptions}{wins}")),
            options: Some(options.into()),
            ..Formula::default()
        }))
    }
}

impl Rule for Wythoff {
    fn validate(&self, position: &[u64]) -> Result<()> {
        two_heaps(NAME, position).map(drop)
    }

    fn moves(&self, position: &[u64], _: &Call, visit: &mut VisitMove) -> Flow {
        let [a, b] = two_heaps(NAME, position)?;
        (0..b)
            .rev()
            .try_for_each(|left| visit(0, position, &[a, left]))?;
        (1..=a).try_for_each(|take| {
            visit(0, position, &[a - take, b])?;
            b.checked_sub(take)
                .map_or(Ok(()), |left| visit(0, position, &[a - take, left]))
        })
    }

    fn is_move(&self, position: &[u64], next: &[u64], _: &Call) -> Result<bool> {
        let ([a, b], &[c, d]) = (two_heaps(NAME, position)?, next) else {
            return Ok(false);
        };
        Ok(match (a.checked_sub(c), b.checked_sub(d)) {
            (Some(0), Some(take)) | (Some(take), Some(0)) => take > 0,
            (Some(first), Some(second)) => first == second,
            _ => false,
        })
    }

    fn simplify(&self, position: &mut Vec<u64>, _: &Call) -> Result<()> {
        position.sort_unstable();
        Ok(())
    }

    fn first_wins(&self, position: &[u64], call: &Call) -> Result<Option<bool>> {
        Ok(Some(!is_lost(two_heaps(NAME, position)?, call.play)))
    }

    fn winning_moves(
        &self,
        position: &[u64],
        call: &Call,
        visit: &mut VisitMove,
    ) -> Flow<Option<()>> {
        let [a, b] = two_heaps(NAME, position)?;
        let diagonal = lost_with_difference(a.abs_diff(b), call.play)
            .and_then(|lost| a.min(b).checked_sub(lost));
        let mut candidates = [
            partner(a, call.play).map(|left| [a, left]),
            partner(b, call.play).map(|left| [left, b]),
            diagonal.map(|take| [a - take, b - take]),
        ];
        candidates.sort_unstable();
        for next in candidates.iter().rev().flatten() {
            if self.is_move(position, next, call)? {
                visit(0, position, next)?;
            }
        }
        Ok(Some(()))
    }
}
