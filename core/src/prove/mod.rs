//! Decides whether a formula gives the winner or the Grundy value of a rule, for all 64-bit heaps.
//!
//! [`translate`] turns trees into binary decision [`diagram`]s, and [`induction`] checks the proof
//! on them. `docs/internals/prover.md` has the method and its limits.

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

pub(crate) use claim::{Claim, Failure, bound};
pub(crate) use domain::shown;
pub(crate) use options::{each_option, is_option};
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

/// Proves the claim for each length that it can. Fails only if the monitor ends it.
pub(crate) fn prove(claim: &Claim, meter: &Meter) -> Result<Attempt> {
    let (program, settings) = (claim.program, claim.program.settings);
    let (least, most) = (program.asked().arguments.len(), claim.longest());
    let lengths = match claim.length.filter(|_| program.asked().rest.is_some()) {
        Some(length) => length..=length,
        None => least..=most.min(MOST_NUMBERS).max(least),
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
    // Where all lengths are within reach, each is needed. Otherwise each is only a gain.
    let tries_all = *lengths.start() <= least && most <= *lengths.end();
    for length in lengths {
        let spent = meter.done() - start;
        if spent > cost::SHORTER_LISTS && !tries_all {
            break;
        }
        let work = if tries_all || pieces.is_empty() {
            cost::PROOF
        } else {
            cost::LISTS
        };
        match attempt(claim, length, work.saturating_sub(spent), meter) {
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
        false => Attempt::Proved(Theorem::new(claim, pieces, tries_all && failure.is_none())),
    })
}
