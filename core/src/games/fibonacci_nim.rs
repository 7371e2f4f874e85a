//! Take at most twice what the opponent just took; the opening move may not take everything.
//!
//! Write the heap as a sum of non-adjacent Fibonacci numbers (Zeckendorf). The player to move wins
//! exactly when they may take the smallest term (Whinihan, 1963). A winning take leaves a
//! smallest term above twice itself, so it is the sum of the lowest few terms.

use crate::error::{Result, error};
use crate::model::call::{Call, Play};
use crate::model::formula::{Demand, Formula};
use crate::model::listing::{Flow, VisitMove};
use crate::model::moves::Move;
use crate::model::rule::{Rule, Theory};
use crate::words;

/// 1, 2, 3, 5, ...: all that fit.
pub(super) const FIBONACCI: [u64; 92] = {
    let mut numbers = [1; 92];
    numbers[1] = 2;
    let mut index = 2;
    while index < numbers.len() {
        numbers[index] = numbers[index - 1] + numbers[index - 2];
        index += 1;
    }
    numbers
};

pub(crate) struct FibonacciNim;

/// The stones, and the most that can be taken from them.
fn state(position: &[u64]) -> Result<(u64, u64)> {
    match *position {
        [stones] => Ok((stones, stones.saturating_sub(1))),
        [stones, most] => Ok((stones, most.min(stones))),
        _ => Err(error!(
            InvalidPosition,
            "fibonacci-nim takes [n] or [n, most], but the position has {} heaps",
            position.len()
        )),
    }
}

fn after(stones: u64, take: u64) -> [u64; 2] {
    [stones - take, take.saturating_mul(2)]
}

/// The winning takes under normal play, whatever the bound, largest first.
fn winning_takes(stones: u64) -> impl Iterator<Item = u64> {
    let (mut rest, mut last_term) = (stones, None::<u64>);
    FIBONACCI.iter().rev().filter_map(move |&term| {
        let take = rest;
        rest = rest.checked_sub(term)?;
        let smallest_left = last_term.replace(term);
        smallest_left
            .is_none_or(|left| left > take.saturating_mul(2))
            .then_some(take)
    })
}

impl Theory for FibonacciNim {
    fn describe(&self) -> String {
        "from [n, most], take t from 1 to most, leaving [n - t, 2t]; from the opening [n], most is n - 1".into()
    }

    fn proof(&self, call: &Call) -> Result<Option<String>> {
        Ok((call.play == Play::Normal).then(|| {
            "Write n as a sum of non-adjacent Fibonacci numbers (Zeckendorf's theorem). \
             Bob wins exactly when n is 0 or the smallest term exceeds most.\n\
             So Bob wins the opening exactly when n is 0 or a Fibonacci number.\n\
             Why (Whinihan's theorem): taking the smallest term leaves one more than twice as large, \
             and taking less leaves a term that the opponent may take."
                .into()
        }))
    }

    fn formula(&self, demand: Demand) -> Result<Option<Formula>> {
        let state = "heaps[0], heaps[1] if len(heaps) > 1 else max(heaps[0], 1) - 1";
        let wins = format!("(lambda n, most: n > 0 and zeckendorf_least(n) <= most)({state})");
        let options = format!(
            "[(n - t, 2 * t if t < 2**63 else 2**64 - 1) for n, most in [({state})]
                for t in (zeckendorf_least(n), 1) if 0 < t <= most and t <= n]"
        );
        Ok((demand.play == Play::Normal).then(|| Formula {
            limit: Some((
                "1 <= len(heaps) <= 2",
                "a position is n, or n and the largest take",
            )),
            wins: Some(wins),
            options: Some(options),
            ..Formula::default()
        }))
    }
}

impl Rule for FibonacciNim {
    fn validate(&self, position: &[u64]) -> Result<()> {
        state(position).map(drop)
    }

    fn moves(&self, position: &[u64], _: &Call, visit: &mut VisitMove) -> Flow {
        let (stones, most) = state(position)?;
        (1..=most).try_for_each(|take| visit(0, position, &after(stones, take)))
    }

    fn describe_move(&self, step: &Move) -> Option<String> {
        let (&[stones, ..], &[left, most]) = (step.before(), step.after()) else {
            return None;
        };
        let taken = words::stones(stones - left);
        Some(format!(
            "take {taken}, leaving {left} and a next take of at most {most}"
        ))
    }

    fn is_move(&self, position: &[u64], next: &[u64], _: &Call) -> Result<bool> {
        let (stones, most) = state(position)?;
        let take = next.first().and_then(|&left| stones.checked_sub(left));
        Ok(take.is_some_and(|take| (1..=most).contains(&take) && next == after(stones, take)))
    }

    fn simplify(&self, position: &mut Vec<u64>, _: &Call) -> Result<()> {
        let (stones, most) = state(position)?;
        position.clear();
        position.extend([stones, most]);
        Ok(())
    }

    fn first_wins(&self, position: &[u64], call: &Call) -> Result<Option<bool>> {
        if call.play == Play::Misere {
            return Ok(None);
        }
        let (stones, most) = state(position)?;
        call.meter.charge_input(FIBONACCI.len() as u64)?;
        Ok(Some(winning_takes(stones).any(|take| take <= most)))
    }

    fn winning_moves(
        &self,
        position: &[u64],
        call: &Call,
        visit: &mut VisitMove,
    ) -> Flow<Option<()>> {
        if call.play == Play::Misere {
            return Ok(None);
        }
        let (stones, most) = state(position)?;
        let takes: Vec<_> = winning_takes(stones).filter(|&take| take <= most).collect();
        takes
            .iter()
            .rev()
            .try_for_each(|&take| visit(0, position, &after(stones, take)))
            .map(Some)
    }
}
