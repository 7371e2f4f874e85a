//! Explains a rule that is written as text, by a formula that is guessed and, if it can be, proved.

use super::conjecture;
use crate::error::{ErrorKind, Result};
use crate::games::guessing::conjecture_of_rule;
use crate::guess::Conjecture;
use crate::lang::program::Program;
use crate::model::call::Call;
use crate::model::rule::Ending;
use crate::search::Solver;

/// The lines, and the formula that they give. Without a proof, a table of `heaps` is described instead.
pub(super) fn describe(
    solver: &Solver,
    rule: &Program,
    heaps: Option<u64>,
    call: &Call,
) -> Result<(String, Option<Conjecture>)> {
    let found = match conjecture_of_rule(rule, true, call) {
        Err(why) if why.kind() == ErrorKind::Unsupported => {
            return Ok((format!("Not proved: {why}."), None));
        }
        found => found?,
    };
    let has_table =
        rule.is_of_heap() && rule.start().is_none() && solver.facts().ending == Ending::LastMove;
    if let Some(found) = found.filter(|found| found.proved() || heaps.is_none() || !has_table) {
        return Ok((found.text().into(), Some(found)));
    }
    let call = Call {
        play: call.play,
        meter: call.meter.renewed(),
    };
    let lines = match has_table.then(|| conjecture::describe(solver, heaps, &call)) {
        // The table starts at heap 0, where a rule with `valid` need have no meaning.
        Some(Err(why)) if why.kind() == ErrorKind::InvalidGame && rule.valid().is_some() => None,
        lines => lines.transpose()?,
    };
    let nothing = "Not proved: no formula for the winners was found. guess searches for longer.";
    Ok((lines.unwrap_or(nothing.into()), None))
}
