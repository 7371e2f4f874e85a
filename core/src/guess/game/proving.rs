//! Hands a game's formulas to the prover.

use super::bounds::table_size;
use super::learner::{Learner, QUICK_STAGES, ROUNDS, TABLE_SIZE, Test};
use super::subject::{Solve, Source, Subject, unless_faulty};
use crate::budget::cost::guess as cost;
use crate::error::Result;
use crate::guess::formula::eval::Formula;
use crate::guess::formula::translation::translate;
use crate::guess::search::{ALL_STAGES, Depth};
use crate::lang::integer::Operator;
use crate::lang::program::Program;
use crate::lang::tree::Expr;
use crate::model::call::Call;
use crate::prove::{Attempt, Claim, Theorem, prove};

/// The positions of the first table, where only a proof counts.
const QUICK_TABLE_SIZE: usize = 600;

/// Tries a proof for so much work. If that fails for a rule with `start`, it tries again with a
/// formula for every state, which the induction may need.
pub(super) fn try_to_prove(
    subject: &Subject,
    formula: &Formula,
    length: Option<usize>,
    work: u64,
) -> Result<Attempt> {
    let (program, meter) = (&subject.program, subject.meter());
    let mut expr = translate(formula, &subject.names, false)?;
    if formula.shape.grundy && expr.is_condition() {
        // A condition would claim only the winners, where values of 0 and 1 are meant.
        expr = expr.binary(Operator::Add, Expr::Int(0));
    }
    let claim = Claim {
        length,
        ..Claim::new(program, &expr)
    };
    let end = meter.done().saturating_add(work);
    let attempt = meter.within(work, || prove(&claim, meter))?;
    let is_open = matches!(&attempt, Attempt::Failed(failure) if !failure.is_certain);
    if !is_open || program.start().is_none() || program.main.rest.is_some() {
        return Ok(attempt);
    }
    let again = || {
        let mut learner = Learner::new(subject.of_states()?, formula.shape.grundy);
        if learner.subject.names.parameters != subject.names.parameters {
            return Ok(None);
        }
        learner.tabulate(TABLE_SIZE)?;
        let Some(of_states) = learner.search(Depth {
            stages: QUICK_STAGES,
            shortens: false,
        })?
        else {
            return Ok(None);
        };
        let of_states = translate(&of_states, &learner.subject.names, false)?;
        prove(
            &Claim {
                of_states: Some(&of_states),
                ..claim
            },
            meter,
        )
        .map(Some)
    };
    let second = subject.attempt(end.saturating_sub(meter.done()), again)?;
    Ok(second.flatten().unwrap_or(attempt))
}

/// A theorem about the winners of a text rule, or about its Grundy values if those are wanted or
/// come as easily. It takes so much work at most. For a rule of a list, `length` is the one to prove.
///
/// Nothing is tested here: each candidate goes to the prover, and its counterexamples to the table.
pub(crate) fn proved_formula(
    rule: &Program,
    wants_grundy: bool,
    length: Option<usize>,
    work: u64,
    call: &Call,
    solve: &Solve,
) -> Result<Option<Theorem>> {
    let run = || {
        let subject = Subject::new(rule.clone(), Source::Text, solve, call)?;
        if !subject.has_positions() || subject.program.scores() {
            return Ok(None);
        }
        let has_values = wants_grundy || subject.has_grundy_values();
        let mut learners = [false, true].map(|grundy| Learner::new(subject.clone(), grundy));
        let quick = (QUICK_TABLE_SIZE, QUICK_STAGES);
        let full = (table_size(&subject, TABLE_SIZE), ALL_STAGES - 1);
        // Whether to seek Grundy values, how hard, and whether a proof of them must be easy.
        let tries = [
            (true, quick, !wants_grundy),
            (false, quick, false),
            (false, full, false),
            (true, full, false),
        ];
        // The formulas that the prover could neither prove nor refute.
        let mut undecided = Vec::new();
        for (grundy, (positions, stages), is_hasty) in tries {
            if grundy && !has_values || !grundy && wants_grundy {
                continue;
            }
            let learner = &mut learners[usize::from(grundy)];
            learner.tabulate(positions)?;
            for _ in 0..ROUNDS {
                let formula = learner.search(Depth {
                    stages,
                    shortens: false,
                })?;
                let Some(formula) = formula.filter(|formula| !undecided.contains(formula)) else {
                    break;
                };
                let work = if is_hasty {
                    cost::EASY_PROOF
                } else {
                    cost::PROOF
                };
                let failure = match try_to_prove(&subject, &formula, length, work)? {
                    Attempt::Proved(theorem) => return Ok(Some(theorem)),
                    Attempt::Failed(failure) => failure,
                };
                if learner.examine(&formula, &failure.suspects, false)? != Test::Learnt {
                    undecided.extend((!is_hasty).then_some(formula));
                    break;
                }
            }
        }
        Ok(None)
    };
    // A draw among the small positions is `Unsupported`, and leaves no formula.
    let found = unless_faulty(call.meter.within(work, run));
    let forgiven = found.or_else(|why| why.unless_out_of_reach().map(|()| None));
    Ok(forgiven?.flatten())
}
