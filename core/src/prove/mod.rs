//! Decides whether a formula gives the winner or the Grundy value of a rule, for all 64-bit heaps.
//!
//! [`translate`] turns trees into binary decision [`diagram`]s, and [`induction`] checks the proof
//! on them. `docs/internals/prover.md` has the method and its limits.

#![allow(dead_code, unused_imports)]

mod claim;
mod diagram;
mod domain;
mod ending;
mod induction;
mod layout;
mod moves;
mod number;
mod options;
mod period;
mod strategy;
#[cfg(test)]
mod tests;
mod theorem;
mod translate;

pub(crate) use claim::{Claim, Failure, bound, function_like};
pub(crate) use domain::shown;
pub(crate) use options::is_option;
pub(crate) use period::repeats;
pub(crate) use theorem::Theorem;

use crate::budget::cost::prove as cost;
use crate::budget::meter::Meter;
use crate::error::Result;
use diagram::Diagrams;
use induction::Verdict;
use layout::{MOST_NUMBERS, MOST_PARAMETERS};

#[derive(Debug)]
pub(crate) enum Attempt {
    Proved(Theorem),
    Failed(Failure),
}

fn attempt(claim: &Claim, length: usize, work: u64, meter: &Meter) -> Result<Verdict> {
    let d = &Diagrams::new(&[], work, meter)?;
    match induction::attempt(d, claim, length) {
        // Its sets were checked when they were kept.
        Ok(Verdict::Proved(piece)) => Ok(Verdict::Proved(piece)),
        other => d.check(0).and(other),
    }
}

/// Fails only if the monitor ends it.
pub(crate) fn prove(claim: &Claim, meter: &Meter) -> Result<Attempt> {
    let (program, asked) = (claim.program, claim.program.asked());
    let (least, settings) = (asked.arguments.len(), program.settings);
    let lengths = match claim.length {
        _ if asked.rest.is_none() => least..=least,
        Some(length) => length..=length,
        None => least..=least.max(MOST_NUMBERS),
    };
    let refusal = match () {
        _ if program.scores() => "the rule is played for points",
        _ if !claim.formula.is_condition() && (settings.misere || settings.draws) => {
            "the game has no Grundy values"
        }
        _ if *lengths.end() > MOST_NUMBERS || program.open_parameters().len() > MOST_PARAMETERS => {
            "there are too many numbers"
        }
        _ => "",
    };
    if !refusal.is_empty() {
        return Ok(Attempt::Failed(Failure::new(refusal)));
    }
    let (start, mut pieces, mut failure) = (meter.done(), Vec::new(), None);
    for length in lengths {
        let spent = meter.done() - start;
        if spent > cost::SHORTER_LISTS {
            break;
        }
        let most = if pieces.is_empty() {
            cost::PROOF
        } else {
            cost::LISTS
        };
        match attempt(claim, length, most - spent, meter) {
            Ok(Verdict::Vacuous) => {}
            Ok(Verdict::Proved(piece)) => pieces.push(piece),
            Ok(Verdict::Failed(found)) if found.is_certain => return Ok(Attempt::Failed(found)),
            Ok(Verdict::Failed(found)) => failure = failure.or(Some(found)),
            Err(error) => failure = failure.or(Some(Failure::of_error(error)?)),
        }
    }
    Ok(match pieces.is_empty() {
        true => {
            Attempt::Failed(failure.unwrap_or_else(|| Failure::new("no short position is valid")))
        }
        false => Attempt::Proved(Theorem::new(claim, pieces)),
    })
}
