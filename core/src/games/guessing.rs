//! Lets guess ask a game, or a family of games with parameters, about its states.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::sync::Arc;

use super::written::{Template, Written};
use crate::error::Result;
use crate::guess::{self, Conjecture, Source};
use crate::lang::program::Program;
use crate::model::call::Call;
use crate::search::Solver;

/// The games that are kept, with their tables. A table's parameters take fewer values than this.
const MOST_GAMES: usize = 1000;

/// The Grundy value of a position, or 1 for a win and 0 for a loss.
pub(crate) fn answer(solver: &Solver, position: &[u64], grundy: bool, call: &Call) -> Result<u64> {
    solver.rule().validate(position)?;
    match grundy {
        true => solver.grundy(position, call),
        false => solver.first_wins(position, call).map(u64::from),
    }
}

/// A [`guess::Solve`] for the games that `make` gives for the values of the parameters.
pub(crate) fn family(
    make: impl Fn(&[u64]) -> Result<Solver>,
) -> impl Fn(&[u64], &[u64], bool, &Call) -> Result<u64> {
    let games = RefCell::new(BTreeMap::new());
    move |parameters, state, grundy, call| {
        let mut games = games.borrow_mut();
        if !games.contains_key(parameters) {
            if games.len() == MOST_GAMES {
                games.clear();
            }
            call.meter.charge(crate::budget::cost::guess::NEW_GAME)?;
            games.insert(parameters.to_vec(), make(parameters)?);
        }
        answer(&games[parameters], state, grundy, call)
    }
}

/// The formula of a text rule. A search that `is_brief` leaves out its last and longest stage.
pub(crate) fn conjecture_of_rule(
    rule: &Program,
    is_brief: bool,
    call: &Call,
) -> Result<Option<Conjecture>> {
    let (mut of_states, names) = (rule.clone(), rule.open_parameters());
    of_states
        .helpers
        .retain(|helper| !matches!(&*helper.name, "valid" | "start"));
    let template = Template::parse(&of_states.to_string())?;
    let solve = family(|values| {
        let given = names
            .iter()
            .cloned()
            .zip(values.iter().map(|&value| value.into()));
        let rule = Written::new(Arc::clone(&template), given.collect())?;
        Ok(Solver::new(Box::new(rule), call.play))
    });
    guess::conjecture(rule, Source::Text, is_brief, call, &solve)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::budget::meter::Meter;
    use crate::model::call::Play;

    /// Whether the winners are proved within so much work, and the work that was done.
    fn proof_within(rule: &str, work: u64) -> (bool, u64) {
        let template = Template::parse(rule).unwrap();
        let solve = family(|_| {
            let rule = Written::new(Arc::clone(&template), Vec::new())?;
            Ok(Solver::new(Box::new(rule), Play::Normal))
        });
        let call = Call {
            play: Play::Normal,
            meter: Meter::new(1, None, None),
        };
        let theorem = guess::proved_formula(&template.program, false, None, work, &call, &solve);
        (theorem.unwrap().is_some(), call.meter.done())
    }

    #[test]
    fn an_easy_proof_takes_little_work() {
        for rule in [
            "lambda n: [a for a in range(n)] + [(a, n - a) for a in range(1, n)]",
            "lambda n: [n - t for t in range(1, n // 2 + 1)]",
            "lambda a, b: [(x, n - x) for n in (a, b) for x in range(1, n)]",
        ] {
            assert!(proof_within(rule, 600_000_000).0, "{rule}");
        }
    }

    #[test]
    fn a_hopeless_proof_keeps_to_its_work() {
        let grundys_game = "lambda n: [(a, n - a) for a in range(1, (n + 1) // 2)]";
        for work in [0, 1_000_000, 30_000_000, 300_000_000] {
            let (proved, done) = proof_within(grundys_game, work);
            assert!(
                !proved && done <= work + work / 20 + 1_000_000,
                "{done} of {work}"
            );
        }
    }
}
