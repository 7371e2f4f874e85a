//! Explains a rule that is written as text, by a formula that is guessed and, if it can be, proved.

use super::{conjecture, outcomes};
use crate::error::{ErrorKind, Result};
use crate::games::guessing::conjecture_of_rule;
use crate::guess::Conjecture;
use crate::lang::program::Program;
use crate::model::call::Call;
use crate::model::rule::Ending;
use crate::search::Solver;

const NO_FORMULA: &str =
    "Not proved: no formula for the winners was found. guess searches for longer.";

/// The lines, and the formula that they give. Without a proof, a table of `heaps` is described instead.
pub(super) fn describe(
    solver: &Solver,
    rule: &Program,
    heaps: Option<u64>,
    call: &Call,
) -> Result<(String, Option<Conjecture>)> {
    let found = conjecture_of_rule(rule, true, call);
    let call = Call {
        play: call.play,
        meter: call.meter.renewed(),
    };
    let has_no_formula = found
        .as_ref()
        .is_err_and(|why| why.kind() == ErrorKind::Unsupported);
    if has_no_formula || solver.facts().ending != Ending::LastMove {
        let found = if has_no_formula { None } else { found? };
        let formula = match &found {
            Some(found) => found.text(),
            None if !has_no_formula => NO_FORMULA,
            None if rule.asked().takes(0) && rule.asked().rest.is_none() => "",
            None => "Not proved: no formula is sought for a game with drawn positions.",
        };
        let first = outcomes::describe(solver, rule.asked(), &call)?;
        return Ok((format!("{first}\n{formula}").trim().into(), found));
    }
    let has_table = rule.is_of_heap() && rule.start().is_none();
    if let Some(found) = found?.filter(|found| found.proved() || heaps.is_none() || !has_table) {
        return Ok((found.text().into(), Some(found)));
    }
    let lines = match has_table.then(|| conjecture::describe(solver, heaps, &call)) {
        // The table starts at heap 0, where a rule with `valid` need have no meaning.
        Some(Err(why)) if why.kind() == ErrorKind::InvalidGame && rule.valid().is_some() => None,
        lines => lines.transpose()?,
    };
    Ok((lines.unwrap_or(NO_FORMULA.into()), None))
}
