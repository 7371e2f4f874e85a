//! Lists how the smallest positions end, for a rule with scores or draws.

use crate::budget::cost::guess as cost;
use crate::error::Result;
use crate::lang::tree::Function;
use crate::model::call::Call;
use crate::model::outcome::Outcome;
use crate::model::rule::Ending;
use crate::search::Solver;
use crate::words::{list, position};

/// The single heaps that are shown. Half as many longer positions are.
const SHOWN: usize = 24;
/// The most positions that are tried, since `valid` may refuse many.
const TRIED: u64 = 4096;
/// The heaps of a list that is shown.
const LIST_LENGTH: usize = 3;

/// `asked` has the arguments of a position.
pub(super) fn describe(solver: &Solver, asked: &Function, call: &Call) -> Result<String> {
    let length = asked.arguments.len() + asked.rest.as_ref().map_or(0, |_| LIST_LENGTH);
    // The bits of a count are dealt out to the numbers in turn, so that all of them grow together.
    let nth = |count: u64| {
        let number = |place| {
            let bits = (length - 1 - place..TRIED.ilog2() as usize).step_by(length);
            bits.rev()
                .fold(0, |high, bit| 2 * high + (count >> bit & 1))
        };
        Vec::from_iter((0..length).map(number))
    };
    let (mut leads, mut outcomes) = (Vec::new(), Vec::new());
    let positions = (0..if length == 0 { 1 } else { TRIED }).map(nth);
    let positions = positions.filter(|numbers| solver.rule().validate(numbers).is_ok());
    let mut positions = Vec::from_iter(positions.take(SHOWN / length.clamp(1, 2)));
    positions.sort_unstable();
    for numbers in &positions {
        let mut solve = || match solver.facts().ending {
            Ending::Score => solver.score(numbers, call).map(|lead| {
                leads.push(format!("{lead} at {}", position(numbers)));
                Outcome::of_lead(lead)
            }),
            _ => solver.outcome(numbers, call),
        };
        // A sole position may take the whole budget.
        let outcome = call.meter.within(
            if length == 0 {
                u64::MAX
            } else {
                cost::SHOWN_OUTCOME
            },
            &mut solve,
        );
        outcomes.push(
            outcome
                .map(Some)
                .or_else(|why| why.unless_out_of_reach().map(|()| None))?,
        );
    }
    let kinds = [
        (Some(Outcome::Win), "Alice wins"),
        (Some(Outcome::Loss), "Bob wins"),
        (Some(Outcome::Draw), "It is a draw"),
        (None, "The outcome is out of reach"),
    ];
    let sentence = |(kind, opening)| {
        let own = positions
            .iter()
            .zip(&outcomes)
            .filter(|pair| *pair.1 == kind);
        let own = list(own.map(|pair| position(pair.0)));
        (!own.is_empty()).then(|| format!("{opening} at {own}."))
    };
    let mut lines = Vec::from_iter(kinds.into_iter().filter_map(sentence));
    lines.extend((!leads.is_empty()).then(|| format!("Alice's lead is {}.", list(leads))));
    Ok(match (length, lines.is_empty()) {
        (0, _) => lines.join("\n").replace(" at []", ""),
        (_, true) => String::new(),
        _ => format!("The smallest positions:\n  {}", lines.join("\n  ")),
    })
}
