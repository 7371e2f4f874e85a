//! Goes from a game to a formula: makes a table, guesses, tests far outside the table, learns from
//! the mistakes, and tries to prove what is left.

mod bounds;
mod learner;
mod positions;
mod proving;
mod report;
mod subject;
mod sums;

use learner::{Learner, Test};
pub(crate) use proving::proved_formula;
use proving::try_to_prove;
pub(super) use report::Report;
use subject::Subject;
pub(crate) use subject::{Solve, Source};

use super::conjecture::Conjecture;
use super::formula::eval::Formula;
use super::search::{ALL_STAGES, Depth};
use crate::budget::cost::guess as cost;
use crate::error::{Result, error};
use crate::lang::program::Program;
use crate::model::call::Call;
use crate::prove::Attempt;
use learner::{QUICK_STAGES, ROUNDS, TABLE_SIZE};

/// The positions of a callback's table. Its time is not metered, and may grow with the heap.
const CALLBACK_TABLE_SIZE: usize = 1000;
/// How much longer a formula may be, if it then also answers the options outside `valid`.
const COST_OF_OPTIONS: u32 = 12;

/// The formula of a game, tested and perhaps proved.
///
/// A search that `is_brief` leaves out its last stage, which takes most of its time. It also
/// prefers proved winners to Grundy values that are only a conjecture.
pub(crate) fn conjecture(
    program: &Program,
    source: Source,
    is_brief: bool,
    call: &Call,
    solve: &Solve,
) -> Result<Option<Conjecture>> {
    let subject = Subject::new(program.clone(), source, solve, call)?;
    if !subject.has_positions() {
        return Err(error!(
            Unsupported,
            "a formula is about many positions, and this rule's `start` gives only one; \
             make the numbers that vary its arguments, as in `lambda *v: ...`"
        ));
    }
    let work = call.meter.left().saturating_mul(cost::BUDGETS_OF_A_GUESS);
    call.meter
        .on_top(work, || best_conjecture(subject, is_brief))
}

fn best_conjecture(mut whole: Subject, is_brief: bool) -> Result<Option<Conjecture>> {
    bounds::exclude_faults(&mut whole)?;
    let size = match whole.source {
        Source::Callback => CALLBACK_TABLE_SIZE,
        _ => bounds::table_size(&whole, TABLE_SIZE),
    };
    let (mut winners, mut remarks) = (Learner::new(whole.clone(), false), Vec::new());
    winners.tabulate(size)?;
    if let Some((narrowed, why)) = bounds::below_constants(&winners)? {
        winners = Learner::new(narrowed, false);
        remarks.push(why);
    }
    let mut values = Learner::new(winners.subject.clone(), true);
    let learn = |learner: &mut Learner, stages, remarks: &[String]| {
        learner.tabulate(size)?;
        learn(learner, &whole, stages, remarks)
    };
    if !whole.has_grundy_values() {
        return learn(&mut winners, ALL_STAGES - usize::from(is_brief), &remarks);
    }
    // Grundy values answer several heaps too, so they come first. Their longest search comes last.
    match (learn(&mut values, ALL_STAGES - 1, &remarks)?, is_brief) {
        (Some(found), true) if !found.proved() => {
            let remark = format!("This is only a conjecture: {}", found.claim());
            let other = learn(&mut winners, QUICK_STAGES, &[])?.filter(Conjecture::proved);
            Ok(Some(
                other.map_or(found, |other| other.with_remark(&remark)),
            ))
        }
        (Some(found), _) => Ok(Some(found)),
        (None, true) => learn(&mut winners, ALL_STAGES - 1, &remarks),
        (None, false) => match learn(&mut winners, ALL_STAGES, &remarks)? {
            None => learn(&mut values, ALL_STAGES, &remarks),
            found => Ok(found),
        },
    }
}

/// The first formula that passes the tests and that the prover does not refute. The proof is about
/// the `whole` game, where the learner's may be narrower for the reason in `remarks`.
fn learn(
    learner: &mut Learner,
    whole: &Subject,
    stages: usize,
    remarks: &[String],
) -> Result<Option<Conjecture>> {
    for _ in 0..ROUNDS {
        let Some(mut formula) = tested_formula(learner, stages)? else {
            break;
        };
        let covers_options = widen_to_options(learner, &mut formula)?;
        let proof = (whole.source == Source::Text)
            .then(|| try_to_prove(whole, &formula, None, cost::PROOF))
            .transpose()?;
        if let Some(Attempt::Failed(failure)) = &proof {
            let is_wrong = match failure.suspects.first() {
                Some(first) if failure.is_certain => learner.subject.is_valid(first)?,
                _ => false,
            };
            match learner.examine(&formula, &failure.suspects, is_wrong)? {
                Test::Passed => {}
                Test::Learnt => continue,
                Test::Refuted => break,
            }
        }
        let report = Report::new(learner, whole, &formula, proof, covers_options, remarks)?;
        return Conjecture::of_game(formula, report).map(Some);
    }
    Ok(None)
}

/// A formula that has passed the tests. Each search leaves enough of the budget for them and a proof.
fn tested_formula(learner: &mut Learner, stages: usize) -> Result<Option<Formula>> {
    let meter = learner.subject.meter();
    let search = |learner: &Learner, stages| {
        learner.search(Depth {
            stages,
            shortens: true,
        })
    };
    let candidate = |learner: &Learner| {
        if learner.subject.names.list.is_some() && stages > QUICK_STAGES {
            let found = match search(learner, QUICK_STAGES)? {
                None => sums::xor_of_heaps(learner)?,
                found => found,
            };
            if found.is_some() {
                return Ok(found);
            }
        }
        search(learner, stages)
    };
    for _ in 0..ROUNDS {
        let work = meter
            .left()
            .saturating_sub(4 * cost::TEST + 2 * cost::PROOF);
        let Some(formula) = meter.within(work, || candidate(learner))? else {
            break;
        };
        match learner.test(&formula)? {
            Test::Passed => return Ok(Some(formula)),
            Test::Learnt => {}
            Test::Refuted => break,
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
