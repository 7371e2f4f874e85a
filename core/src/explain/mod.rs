//! Who wins and why, in a few plain lines. The only place where an unproved pattern may appear.

mod conjecture;

mod table;

use std::fmt;

use crate::error::{Result, error};
use crate::model::call::{Call, Play};
use crate::model::rule::Facts;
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
    let ending = match call.play {
        Play::Normal => "loses",
        Play::Misere => "wins (misere play)",
    };
    let mut lines = vec![format!(
        "A move: {}. Alice starts, and whoever cannot move {ending}.",
        solver.rule().describe()
    )];
    let proved = proof.is_some();
    lines.extend(obstacle);
    let call = Call {
        meter: call.meter.renewed(),
        ..call
    };
    lines.push(proof.map_or_else(|| conjecture::describe(solver, heaps, &call), Ok)?);
    lines.extend(several_heaps(solver.facts(), call.play).map(String::from));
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
