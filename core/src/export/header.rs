//! `cpp-header`: the winner, a move and a verdict, for a checker or an interactor in one file.

use super::quotient;
use super::request::check_set_size;
use super::table::{self, Wanted};
use super::value::{Value, closed_form};
use crate::error::{Error, ErrorKind, Result};
use crate::model::call::Call;
use crate::model::formula::{Formula, Number, Takes};
use crate::search::Solver;
use crate::source::{PRIMALITY, PRIME_FACTOR, Writer, template};

/// The namespace, without the comment and the guard around it.
pub(super) fn write(
    writer: &Writer,
    solver: &Solver,
    formula: &Formula,
    call: &Call,
) -> Result<String> {
    let writer = &writer.with("helper", "");
    if let Formula::Residue { set, .. } | Formula::Subtraction(set) = formula {
        check_set_size(set)?;
    }
    let mut more = Vec::new();
    let moves = match *formula {
        Formula::Nim => writer.flag("nim", true),
        Formula::PrimeFactors { kept } => writer.flag("divisors", true).with("kept", kept),
        Formula::Residue { modulus, ref set } => {
            if set.contains(&Takes::Primes) || set.contains(&Takes::PrimePowers) {
                more.push(writer.fill(PRIMALITY));
            }
            more.extend(
                set.contains(&Takes::PrimePowers)
                    .then(|| writer.fill(PRIME_FACTOR)),
            );
            subtraction(writer, set).with("below_modulus", writer.number(modulus - 1))
        }
        Formula::Interval { least, most } => {
            subtraction(writer, &[Takes::Range(least, most)]).flag("interval", true)
        }
        Formula::OneTwoK { k } => {
            let small = Takes::Range(Number::Fixed(1), Number::Fixed(2));
            subtraction(writer, &[small, Takes::Range(k, k)]).flag("search", true)
        }
        Formula::Subtraction(ref set) => subtraction(writer, set).flag("search", true),
        Formula::Octal(ref digits) => {
            let code = String::from_iter(digits.iter().map(|digit| char::from(b'0' + digit)));
            writer.with("octal", writer.text(&code))
        }
        _ => return Err(refusal(ErrorKind::Unsupported, "this game is none of them")),
    };
    let no_period = |error: Error| match error.kind() {
        kind @ (ErrorKind::Unsupported | ErrorKind::LimitExceeded) => {
            refusal(kind, "this game has no proved period that fits in 60 kB")
        }
        _ => error,
    };
    let quotient = quotient::write(writer, solver, None, call).map_err(no_period)?;
    let has_quotient = quotient.is_some();
    let (value, period) = match (quotient, closed_form(writer, formula, None)) {
        (Some((tables, period)), _) => (Value::new([tables], String::new(), false), period),
        (None, Some(value)) => (value, None),
        (None, None) => {
            let wanted = Wanted {
                is_lone: false,
                up_to: None,
            };
            table::write(writer, solver, formula, wanted, call).map_err(no_period)?
        }
    };
    let reach = period.map_or(0, |period| period.preperiod() + period.period());
    let moves = moves.flag("quotient", has_quotient).with("reach", reach);
    Ok(writer
        .flag("quotient", has_quotient)
        .with("reach", reach)
        .with("period", period.map_or(0, |period| period.period()))
        .with_any(
            "helpers",
            writer.definitions(value.helpers.into_iter().chain(more)),
        )
        .with("value", value.expression)
        .flag("positive", solver.facts().least_heap > 0)
        .flag("octal", matches!(formula, Formula::Octal(_)))
        .with("moves", moves.fill(template!("header_moves")))
        .fill(template!("header")))
}

fn refusal(kind: ErrorKind, why: &str) -> Error {
    let message = format!(
        "cpp-header covers the three solvers, nim, divisor-nim, and subtraction and \
         octal games with a closed form or a proved period, and {why}; the language cpp may still \
         give first_wins, with up_to if need be"
    );
    Error::new(kind, message)
}

/// Has the values that say whether a number is a take. A set that has a formula or a period holds
/// no family but primes and powers.
fn subtraction(writer: &Writer, set: &[Takes]) -> Writer {
    let (mut ranges, mut bases) = (Vec::new(), Vec::new());
    for takes in set {
        match *takes {
            Takes::Range(Number::Fixed(least), Number::Fixed(most)) => ranges.push([least, most]),
            Takes::Powers(Number::Fixed(base)) => bases.push(base),
            _ => {}
        }
    }
    // Every set with a family and a formula holds 1.
    if !bases.is_empty() || set.contains(&Takes::PrimePowers) {
        ranges.insert(0, [1, 1]);
    }
    let ranges = ranges
        .iter()
        .map(|range| format!("{{{}}}", writer.numbers(*range).replace(' ', "")));
    writer
        .with(
            "ranges",
            textwrap::fill(&Vec::from_iter(ranges).join(", "), 92),
        )
        .flag("primes", set.contains(&Takes::Primes))
        .flag("prime_powers", set.contains(&Takes::PrimePowers))
        .with_any("bases", writer.numbers(bases))
}
