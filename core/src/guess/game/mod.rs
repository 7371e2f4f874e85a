//! Goes from a game to a formula: makes a table, guesses, tests far outside the table, learns from
//! the mistakes, and tries to prove what is left.

mod learner;
mod positions;
mod report;
mod subject;

use learner::{Learner, Verdict, exclude_faults};
pub(super) use report::Report;
pub(crate) use subject::Solve;
use subject::{Subject, unless_faulty};

use super::conjecture::Conjecture;
use super::formula::eval::Formula;
use super::formula::translation::translate;
use super::search::{ALL_STAGES, Depth};
use crate::budget::cost::guess as cost;
use crate::error::{ErrorKind, Result, error};
use crate::lang::integer::Comparison;
use crate::lang::program::Program;
use crate::model::call::Call;
use crate::prove::{Attempt, Claim, Failure, Theorem, prove};

/// The positions of a table, and of the first table where only a proof counts.
const TABLE_SIZE: usize = 3000;
const QUICK_TABLE_SIZE: usize = 600;
/// The formulas that one table may lead to, each after the mistakes of the one before.
const ROUNDS: u32 = 6;
/// The search stages that a quick try gets.
const QUICK_STAGES: usize = 2;
/// The largest constant of a rule whose effect a table shows: for one heap, and for several.
const SHOWN_CONSTANTS: [u64; 2] = [1000, 30];
/// How much longer a formula may be, if it then also answers the options outside `valid`.
const COST_OF_OPTIONS: u32 = 12;

/// The formula of a game, tested and perhaps proved.
///
/// The game is `program` if it `is_written`. Otherwise that only gives the names, `valid` and the
/// play. A search that `is_brief` leaves out its last stage, which takes most of its time.
pub(crate) fn conjecture(
    program: &Program,
    is_written: bool,
    is_brief: bool,
    call: &Call,
    solve: &Solve,
) -> Result<Option<Conjecture>> {
    let subject = Subject::new(program.clone(), is_written, solve, call);
    if program.asked().takes(0) && subject.names.list.is_none() {
        return Err(error!(
            Unsupported,
            "guess ranges over positions, and this rule's `start` takes none; drop `start` to range over its states"
        ));
    }
    let work = call.meter.left().saturating_mul(cost::BUDGETS_OF_A_GUESS);
    call.meter
        .on_top(work, || tested_conjecture(subject, is_brief))
        .map_err(|why| match why.kind() {
            ErrorKind::Unsupported => {
                why.at("a formula says only who wins, so keep to positions with no draw by `valid`")
            }
            _ => why,
        })
}

fn tested_conjecture(mut subject: Subject, is_brief: bool) -> Result<Option<Conjecture>> {
    exclude_faults(&mut subject)?;
    let whole = subject.clone();
    // A rule may change at a large constant, where no test reaches. Only a proof speaks past it.
    let constant = subject.largest_constant()?;
    if constant > SHOWN_CONSTANTS[usize::from(subject.shape(false).heaps != Some(1))] {
        for index in 0..=subject.names.numbers.len() {
            subject.narrow(index, Comparison::Less, constant)?;
        }
    }
    // Grundy values answer several heaps too, so they come first.
    let wants_values = subject.has_parts() && !subject.program.settings.misere;
    let mut learners = [false, true].map(|grundy| Learner::new(subject.clone(), grundy));
    for (grundy, stages) in [
        (true, ALL_STAGES - 1),
        (false, ALL_STAGES),
        (true, ALL_STAGES),
    ] {
        let learner = &mut learners[usize::from(grundy)];
        if grundy && (!wants_values || is_brief && stages == ALL_STAGES) {
            continue;
        }
        let stages = stages.min(ALL_STAGES - usize::from(is_brief));
        learner.tabulate(TABLE_SIZE)?;
        for _ in 0..ROUNDS {
            let Some(mut formula) = tested_formula(learner, stages)? else {
                break;
            };
            let covers_options = widen_to_options(learner, &mut formula)?;
            let proof = whole
                .is_written
                .then(|| try_to_prove(&whole, &formula, None, cost::PROOF))
                .transpose()?;
            if let Some(Attempt::Failed(failure)) = &proof {
                let is_inside = failure
                    .suspects
                    .first()
                    .map_or(Ok(false), |first| subject.is_valid(first))?;
                match learner.examine(
                    &formula,
                    &failure.suspects,
                    failure.is_certain && is_inside,
                )? {
                    Verdict::Holds => {}
                    Verdict::Learnt => continue,
                    Verdict::Refuted => break,
                }
            }
            let report = Report::new(learner, &whole, proof, covers_options);
            return Conjecture::of_game(formula, report).map(Some);
        }
    }
    Ok(None)
}

/// A formula that has passed the tests. Each search leaves enough of the budget for them and a proof.
fn tested_formula(learner: &mut Learner, stages: usize) -> Result<Option<Formula>> {
    let (meter, depth) = (
        learner.subject.meter(),
        Depth {
            stages,
            shortens: true,
        },
    );
    for _ in 0..ROUNDS {
        let work = meter
            .left()
            .saturating_sub(4 * cost::TEST + 2 * cost::PROOF);
        let Some(formula) = meter.within(work, || learner.search(depth))? else {
            break;
        };
        match learner.test(&formula)? {
            Verdict::Holds => return Ok(Some(formula)),
            Verdict::Learnt => {}
            Verdict::Refuted => break,
        }
    }
    Ok(None)
}

/// Whether the formula answers every option, so that it can choose a move. If it does not, one that
/// does takes its place, unless that is much longer.
fn widen_to_options(learner: &mut Learner, formula: &mut Formula) -> Result<bool> {
    let mut wider = learner.clone();
    let covers = wider.covers_options(formula)?;
    let length = |formula: &Formula| formula.body.cost() + 6 * formula.exceptions.len() as u32;
    if covers == Some(false)
        && let Some(other) = tested_formula(&mut wider, QUICK_STAGES)?
        && length(&other) <= length(formula) + COST_OF_OPTIONS
    {
        (*learner, *formula) = (wider, other);
        return Ok(true);
    }
    Ok(covers == Some(true))
}

/// Each of the two tries, without and with a formula for the states behind `start`, gets so much work.
fn try_to_prove(
    subject: &Subject,
    formula: &Formula,
    length: Option<usize>,
    work: u64,
) -> Result<Attempt> {
    let (program, meter) = (&subject.program, subject.meter());
    let expr = translate(formula, &subject.names, false)?;
    let claim = Claim {
        length,
        ..Claim::new(program, &expr)
    };
    let attempt = meter.within(work, || prove(&claim, meter))?;
    let states = subject.of_states();
    if matches!(
        attempt,
        Attempt::Failed(Failure {
            is_certain: false,
            ..
        })
    ) && program.start().is_some()
        && program.main.rest.is_none()
        && states.names.parameters == subject.names.parameters
    {
        let mut learner = Learner::new(states, formula.shape.grundy);
        learner.tabulate(TABLE_SIZE)?;
        if let Some(of_states) = learner.search(Depth {
            stages: QUICK_STAGES,
            shortens: false,
        })? {
            let of_states = translate(&of_states, &learner.subject.names, false)?;
            let claim = Claim {
                of_states: Some(&of_states),
                ..claim
            };
            return meter.within(work, || prove(&claim, meter));
        }
    }
    Ok(attempt)
}

/// A theorem about the winners of a text rule, or about its Grundy values if those are wanted or
/// come as easily. It takes so much work at most. For a rule of a list, `length` is the one to prove.
///
/// Nothing is tested here: each candidate goes to the prover, and its counterexamples to the table.
#[allow(dead_code)]
pub(crate) fn proved_formula(
    rule: &Program,
    wants_grundy: bool,
    length: Option<usize>,
    work: u64,
    call: &Call,
    solve: &Solve,
) -> Result<Option<Theorem>> {
    let subject = Subject::new(rule.clone(), true, solve, call);
    let tries_values = wants_grundy || subject.has_parts() && !rule.settings.misere;
    let mut learners = [false, true].map(|grundy| Learner::new(subject.clone(), grundy));
    // The formulas that the prover could neither prove nor refute.
    let mut undecided = Vec::new();
    let run = || {
        for (positions, stages) in [
            (QUICK_TABLE_SIZE, QUICK_STAGES),
            (TABLE_SIZE, ALL_STAGES - 1),
        ] {
            for grundy in [
                tries_values.then_some(true),
                (!wants_grundy).then_some(false),
            ]
            .into_iter()
            .flatten()
            {
                let learner = &mut learners[usize::from(grundy)];
                learner.tabulate(positions)?;
                for _ in 0..ROUNDS {
                    let formula = learner.search(Depth {
                        stages,
                        shortens: false,
                    })?;
                    let Some(formula) = formula.filter(|formula| !undecided.contains(formula))
                    else {
                        break;
                    };
                    let failure = match try_to_prove(&subject, &formula, length, cost::PROOF)? {
                        Attempt::Proved(theorem) => return Ok(Some(theorem)),
                        Attempt::Failed(failure) => failure,
                    };
                    if learner.examine(&formula, &failure.suspects, false)? != Verdict::Learnt {
                        undecided.push(formula);
                        break;
                    }
                }
            }
        }
        Ok(None)
    };
    match subject.is_won_by_last_move() && !(rule.asked().takes(0) && subject.names.list.is_none())
    {
        true => Ok(unless_faulty(subject.attempt(work, run))?
            .flatten()
            .flatten()),
        false => Ok(None),
    }
}
