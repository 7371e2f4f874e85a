//! What the prover is asked, and what it says when it has no proof.

use super::diagram::too_large;
use crate::error::{Error, ErrorKind, Result};
use crate::lang::integer::{Comparison, Operator};
use crate::lang::primitive::Primitive;
use crate::lang::program::Program;
use crate::lang::tree::{Brackets, Expr, Function, Name};
use crate::lang::value::{ListKind, Value};

/// That a formula is right at each valid position of a rule, whatever its open parameters are.
pub(crate) struct Claim<'a> {
    pub program: &'a Program,
    /// In the names of an asked position. A condition claims the winner, and a number the Grundy value.
    pub formula: &'a Expr,
    /// For a rule with `start`, a formula for every state, in the rule's own names. It only helps.
    pub of_states: Option<&'a Expr>,
    /// For lists, the only length to prove.
    pub length: Option<usize>,
    /// The rule stands for a game only at positions with just as many heaps as it has arguments.
    pub fixes_heap_count: bool,
}

impl<'a> Claim<'a> {
    pub(crate) fn new(program: &'a Program, formula: &'a Expr) -> Self {
        Self {
            program,
            formula,
            of_states: None,
            length: None,
            fixes_heap_count: false,
        }
    }

    /// The most numbers that a valid position can have, as far as the text of `valid` shows.
    pub(super) fn longest(&self) -> usize {
        let (asked, valid) = (self.program.asked(), self.program.valid());
        let limit = |valid: &Function, part: Expr| {
            let length = Expr::Primitive(Primitive::Len, vec![Expr::Name(valid.rest.clone()?)]);
            let Expr::Compare(left, others) = part else {
                return None;
            };
            let most = match others[..] {
                [(Comparison::Equal | Comparison::AtMost, Expr::Int(most))] => most,
                [(Comparison::Less, Expr::Int(end))] => end.checked_sub(1)?,
                _ => return None,
            };
            usize::try_from(most)
                .ok()
                .filter(|_| *left == length)?
                .checked_add(valid.arguments.len())
        };
        let limits = valid.iter().flat_map(|valid| {
            valid
                .body
                .conjuncts()
                .into_iter()
                .filter_map(|part| limit(valid, part))
        });
        match asked.rest {
            None => asked.arguments.len(),
            Some(_) => limits.min().unwrap_or(usize::MAX),
        }
    }
}

#[derive(Debug)]
pub(crate) struct Failure {
    /// Valid positions at which the proof fails, each after the open parameters.
    pub suspects: Vec<Vec<u64>>,
    /// The induction itself shows that the formula is wrong at the suspect, which is the only one.
    pub is_certain: bool,
    /// What was in the way, as a clause.
    pub obstacle: String,
}

impl Failure {
    /// An obstacle or a limit as a failure. Any other error is the monitor's, and passes.
    pub(super) fn of_error(error: Error) -> Result<Self> {
        match error.kind() {
            ErrorKind::Unsupported => Ok(Self::new(error)),
            ErrorKind::LimitExceeded => Ok(Self::new(too_large())),
            _ => Err(error),
        }
    }

    pub(crate) fn new(obstacle: impl ToString) -> Self {
        Self {
            suspects: Vec::new(),
            is_certain: false,
            obstacle: obstacle.to_string(),
        }
    }
}

/// Turns `x * y % m` into `(x % m) * (y % m) % m`, which has a diagram for a small constant m. It is
/// the same integer, but the first may pass 128 bits and fail. So this is for formulas, never rules.
fn reduce_products(expr: &mut Expr, modulus: Option<&Expr>) {
    use Operator::*;
    let is_constant = |expr: &Expr| matches!(expr, Expr::Int(_));
    match (expr, modulus) {
        (Expr::Binary(Modulo, pair), _) if matches!(pair[1], Expr::Int(1..)) => {
            let [left, right] = &mut **pair;
            reduce_products(left, Some(right));
        }
        (Expr::Binary(Multiply, pair), Some(modulus)) if !pair.iter().any(is_constant) => {
            for factor in pair.iter_mut() {
                *factor = factor.clone().binary(Modulo, modulus.clone());
                reduce_products(factor, None);
            }
        }
        (expr, _) => {
            let keeps_residues = matches!(expr, Expr::Binary(Add | Subtract | Multiply, _));
            for part in expr.parts_mut() {
                reduce_products(part, modulus.filter(|_| keeps_residues));
            }
        }
    }
}

/// A formula as a function of the same arguments as another function.
pub(super) fn function_like(other: &Function, formula: &Expr) -> Function {
    let mut formula = formula.clone();
    reduce_products(&mut formula, None);
    Function::new(
        "the formula".into(),
        other.arguments.clone(),
        other.rest.clone(),
        formula,
    )
}

/// The rule of one game: the program, with the values that the game gives its open parameters.
pub(crate) fn bound(program: &Program, given: &[(Name, Value)]) -> Program {
    fn literal(value: &Value) -> Option<Expr> {
        let Some(items) = value.as_list(ListKind::Plain) else {
            return value.as_int().map(Expr::Int);
        };
        Some(Expr::List(
            Brackets::Round,
            items.iter().map(literal).collect::<Option<_>>()?,
        ))
    }
    let (mut program, open) = (program.clone(), program.open_parameters());
    let given = given.iter().filter(|(name, _)| open.contains(name));
    program.values.splice(
        ..0,
        given.filter_map(|(name, value)| Some((name.clone(), literal(value)?))),
    );
    program
}
