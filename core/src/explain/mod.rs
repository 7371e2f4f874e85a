//! Who wins and why, in a few plain lines. The only place where an unproved pattern may appear.

mod conjecture;
mod outcomes;
mod table;
mod written;

use std::fmt;

use crate::error::{Result, error};
use crate::model::call::{Call, Play};
use crate::model::rule::{Ending, Facts};
use crate::prove::bound;
use crate::search::Solver;

/// Who wins a game and why.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Explanation {
    text: String,
    proved: bool,
}

impl Explanation {
    /// A few plain lines, with no newline after the last. They are for people, and the wording may change.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Whether the text settles every heap. If not, any pattern in it is a conjecture.
    pub fn proved(&self) -> bool {
        self.proved
    }
}

impl fmt::Display for Explanation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

pub(crate) fn explain(solver: &Solver, heaps: Option<u64>, call: Call) -> Result<Explanation> {
    if heaps == Some(0) {
        return Err(error!(
            InvalidInput,
            "explain needs a table of at least 1 heap, not 0"
        ));
    }
    let (proof, obstacle) = match solver.rule().proof(&call) {
        Ok(proof) => (proof, None),
        Err(error) => {
            let obstacle = format!("No period can be given: {error}.");
            error.unless_out_of_reach()?;
            (None, Some(obstacle))
        }
    };
    let ending = match (solver.facts().ending, call.play) {
        (Ending::Score, _) => "whoever has more points at the end wins",
        (_, Play::Normal) => "whoever cannot move loses",
        (_, Play::Misere) => "whoever cannot move wins (misere play)",
    };
    let endless = match solver.facts().ending {
        Ending::LastMoveOrDraw => " Endless play is a draw.",
        _ => "",
    };
    // A text rule has a description only if the catalogue knows its game.
    let moves = match (solver.rule().program(), &proof) {
        (Some(_), None) => String::new(),
        _ => format!("A move: {}. ", solver.rule().describe()),
    };
    let mut lines = vec![format!("{moves}Alice starts, and {ending}.{endless}")];
    let call = Call {
        meter: call.meter.renewed(),
        ..call
    };
    let mut proved = proof.is_some();
    let (body, found) = match (proof, solver.rule().program()) {
        (Some(proof), _) => (proof, None),
        (None, Some((rule, given))) => {
            written::describe(solver, &bound(rule, given), heaps, &call)?
        }
        (None, None) => (conjecture::describe(solver, heaps, &call)?, None),
    };
    proved |= found.as_ref().is_some_and(|found| found.proved());
    lines.extend(obstacle.filter(|_| !proved));
    lines.push(body);
    // A formula for Grundy values has said this itself.
    if found.is_none_or(|found| !found.is_sum()) {
        lines.extend(several_heaps(solver.facts(), call.play).map(String::from));
    }
    Ok(Explanation {
        text: lines.join("\n"),
        proved,
    })
}

fn several_heaps(facts: Facts, play: Play) -> Option<&'static str> {
    match play {
        _ if !facts.is_sum => None,
        Play::Normal => Some(
            "Several heaps: Bob wins exactly when the XOR of their Grundy values is 0 (the Sprague-Grundy theorem).",
        ),
        Play::Misere => facts.obeys_nim_rule.then_some(
            "Several heaps: Bob wins exactly when the XOR of their Grundy values is 0 and one of them exceeds 1, \
             or the XOR is 1 and none does (the misere Nim rule, Ferguson 1974).",
        ),
    }
}
