//! These call the prover directly, since `Game::prove` would catch most false formulas before it.

mod mutants;
mod random_rules;
mod translation;

use super::{Attempt, Claim, prove};
use crate::budget::meter::Meter;
use crate::lang::parse;
use crate::lang::program::Program;

fn meter() -> Meter<'static> {
    Meter::new(1, None, None)
}

fn rule(text: &str) -> Program {
    parse::program(text).unwrap_or_else(|error| panic!("{text}\n{error}"))
}

fn attempt(program: &Program, formula: &str) -> Attempt {
    let formula = parse::expression(formula, &[]).unwrap();
    prove(&Claim::new(program, &formula), &meter()).unwrap()
}
