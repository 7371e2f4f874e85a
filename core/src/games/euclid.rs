//! Two numbers: take a multiple of the smaller from the larger. Play ends when one is 0.
//!
//! With `large = q * small + r`, play must pass through `(r, small)`, and the `q` positions on
//! the way each reach all those below them. So the first is lost if `(r, small)` is won, every
//! other is won, and their Grundy values count up from 0, skipping that of `(r, small)`.

use super::snippets::SNIPPETS;
use super::two_heaps;
use crate::error::Result;
use crate::model::call::{Call, Play};
use crate::model::formula::{Demand, Formula};
use crate::model::listing::{Flow, VisitMove};
use crate::model::rule::{Rule, Theory};

const NAME: &str = "euclid";

pub(crate) struct Euclid;

/// Recurses at most 92 deep, as Euclid's algorithm does.
fn grundy(small: u64, large: u64) -> u64 {
    let Some(quotient) = large.checked_div(small) else {
        return 0;
    };
    quotient - u64::from(quotient <= grundy(large % small, small))
}

fn first_wins(small: u64, large: u64, play: Play) -> bool {
    match large.checked_div(small) {
        None => play == Play::Misere,
        Some(quotient) => quotient > 1 || !first_wins(large % small, small, play),
    }
}

/// Lists the moves that leave the larger number at each of `left`.
fn leave([a, b]: [u64; 2], left: impl IntoIterator<Item = u64>, visit: &mut VisitMove) -> Flow {
    for left in left {
        if a <= b {
            visit(0, &[a, b], &[a, left])?;
        }
        if b <= a {
            visit(0, &[a, b], &[left, b])?;
        }
    }
    Ok(())
}

fn ordered(position: &[u64]) -> Result<([u64; 2], u64, u64)> {
    let [a, b] = two_heaps(NAME, position)?;
    Ok(([a, b], a.min(b), a.max(b)))
}

impl Theory for Euclid {
    fn describe(&self) -> String {
        "take a multiple of the smaller number from the larger, while neither is 0".into()
    }

    fn proof(&self, call: &Call) -> Result<Option<String>> {
        let at_the_end = match call.play {
            Play::Normal => "loses",
            Play::Misere => "wins",
        };
        Ok(Some(format!(
            "Follow Euclid's algorithm: whoever first faces a quotient of 2 or more wins. If nobody does, \
             every move is forced, and whoever faces the 0 {at_the_end}.\n\
             Why: with large = q * small + r, play must pass through (r, small). If q is at least 2, \
             the player to move can go there, or stop one step short and force the opponent to; one of the two wins."
        )))
    }

    fn formula(&self, demand: Demand) -> Result<Option<Formula>> {
        let grundy = "euclid_value(min(a, b), max(a, b))";
        // The last quotient of unequal numbers is at least 2, so misere play changes only the others.
        let wins = format!("a == 0 or b == 0 or a != b and {grundy} != 0");
        let options = "[(a, left) if a <= b else (left, b)
            for small, large in [(min(a, b), max(a, b))] if small for rest in [large % small]
            for t in (0, small) if t < large - rest for left in [rest + t]]";
        Ok(Some(Formula {
            arguments: &["a", "b"],
            snippets: Some(&SNIPPETS),
            wins: (demand.play == Play::Misere).then_some(wins),
            grundy: (demand.play == Play::Normal).then(|| grundy.into()),
            options: Some(options.into()),
            ..Formula::default()
        }))
    }
}

impl Rule for Euclid {
    fn validate(&self, position: &[u64]) -> Result<()> {
        two_heaps(NAME, position).map(drop)
    }

    fn moves(&self, position: &[u64], _: &Call, visit: &mut VisitMove) -> Flow {
        let (pair, small, large) = ordered(position)?;
        let quotient = large.checked_div(small).unwrap_or(0);
        leave(
            pair,
            (1..=quotient).map(|times| large - times * small),
            visit,
        )
    }

    fn is_move(&self, position: &[u64], next: &[u64], _: &Call) -> Result<bool> {
        let ([a, b], &[c, d]) = (two_heaps(NAME, position)?, next) else {
            return Ok(false);
        };
        let reduces = |from: u64, to: u64, by| to < from && (from - to).is_multiple_of(by);
        Ok((a == c && reduces(b, d, a)) || (b == d && reduces(a, c, b)))
    }

    fn first_wins(&self, position: &[u64], call: &Call) -> Result<Option<bool>> {
        let (_, small, large) = ordered(position)?;
        Ok(Some(first_wins(small, large, call.play)))
    }

    fn grundy(&self, position: &[u64], _: &Call) -> Result<Option<u64>> {
        let (_, small, large) = ordered(position)?;
        Ok(Some(grundy(small, large)))
    }

    fn winning_moves(
        &self,
        position: &[u64],
        call: &Call,
        visit: &mut VisitMove,
    ) -> Flow<Option<()>> {
        let (pair, small, large) = ordered(position)?;
        let Some(rest) = large.checked_rem(small) else {
            return Ok(Some(()));
        };
        let left = if first_wins(rest, small, call.play) {
            rest + small
        } else {
            rest
        };
        leave(pair, (left < large).then_some(left), visit).map(Some)
    }
}
