//! Decides whether a formula gives the winner or the Grundy value of a rule, for all 64-bit heaps.
//!
//! [`translate`] turns trees into binary decision [`diagram`]s, and [`induction`] checks the proof
//! on them. `docs/internals/prover.md` has the method and its limits.

#![allow(dead_code, unused_imports)]

mod diagram;
mod ending;
mod induction;
mod layout;
mod moves;
mod number;
mod options;
mod strategy;
mod theorem;
mod translate;

pub(crate) use options::is_option;
pub(crate) use theorem::Theorem;

use crate::budget::cost::prove as cost;
use crate::budget::meter::Meter;
use crate::error::{ErrorKind, Result};
use crate::lang::program::Program;
use crate::lang::tree::Expr;
use diagram::Diagrams;
use induction::Verdict;
use layout::{MOST_NUMBERS, MOST_PARAMETERS};

/// That a formula is right at each valid position of a rule, whatever its open parameters are.
pub(crate) struct Claim<'a> {
    pub program: &'a Program,
    /// In the names of an asked position. A condition claims the winner, and a number the Grundy value.
    pub formula: &'a Expr,
    /// For a rule with `start`, a formula for every state, in the rule's own names. It only helps.
    pub of_states: Option<&'a Expr>,
    /// For lists, the only length to prove.
    pub length: Option<usize>,
}

impl<'a> Claim<'a> {
    pub(crate) fn new(program: &'a Program, formula: &'a Expr) -> Self {
        Self {
            program,
            formula,
            of_states: None,
            length: None,
        }
    }
}

#[derive(Debug)]
pub(crate) enum Attempt {
    Proved(Theorem),
    Failed(Failure),
}

#[derive(Debug)]
pub(crate) struct Failure {
    /// Valid positions at which the proof fails, each after the open parameters.
    pub suspects: Vec<Vec<u64>>,
    /// The induction itself shows that the formula is wrong at the first suspect.
    pub is_certain: bool,
    /// What was in the way, as a clause.
    pub obstacle: String,
}

impl Failure {
    fn new(obstacle: impl ToString) -> Self {
        Self {
            suspects: Vec::new(),
            is_certain: false,
            obstacle: obstacle.to_string(),
        }
    }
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
        match attempt(claim, length, cost::PROOF - spent, meter) {
            Ok(Verdict::Vacuous) => {}
            Ok(Verdict::Proved(piece)) => pieces.push(piece),
            Ok(Verdict::Failed(found)) if found.is_certain => return Ok(Attempt::Failed(found)),
            Ok(Verdict::Failed(found)) => failure = failure.or(Some(found)),
            Err(error) if error.kind() == ErrorKind::Unsupported => {
                failure = failure.or(Some(Failure::new(error)))
            }
            Err(error) => {
                error.unless_out_of_reach()?;
                failure = failure.or(Some(Failure::new(diagram::too_large())));
                break;
            }
        }
    }
    Ok(match pieces.is_empty() {
        true => {
            Attempt::Failed(failure.unwrap_or_else(|| Failure::new("no short position is valid")))
        }
        false => Attempt::Proved(Theorem::new(claim, pieces)),
    })
}
