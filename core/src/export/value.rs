//! What one heap is worth, by a closed form.

use crate::model::call::Play;
use crate::model::formula::{Formula, Number};
use crate::source::{PRIMALITY, PRIME_FACTOR, Writer, template};

/// How to find what one heap, `n`, is worth.
pub(super) struct Value {
    pub(super) helpers: Vec<String>,
    pub(super) expression: String,
    /// Whether the expression is the winner of a lone heap, and not a Grundy value.
    pub(super) is_winner: bool,
}

impl Value {
    pub(super) fn new(
        helpers: impl Into<Vec<String>>,
        expression: String,
        is_winner: bool,
    ) -> Self {
        Self {
            helpers: helpers.into(),
            expression,
            is_winner,
        }
    }
}

pub(super) fn name_or_number(writer: &Writer, name: &str, number: Number) -> String {
    match number {
        Number::Fixed(value) => writer.number(value),
        Number::Item(_) => name.into(),
    }
}

/// `lone` is the play, if only the winner of a lone heap is wanted.
pub(super) fn closed_form(writer: &Writer, formula: &Formula, lone: Option<Play>) -> Option<Value> {
    let inline = |expression| Value::new([], expression, false);
    let call = |helpers: &[&str], expression: &str, is_winner| {
        let helpers = Vec::from_iter(helpers.iter().map(|helper| writer.fill(helper)));
        Value::new(helpers, writer.fill(expression), is_winner)
    };
    let residue = |modulus| format!("n % {}", writer.number(modulus));
    Some(match *formula {
        Formula::Nim => inline("n".into()),
        Formula::Residue { modulus, .. } => inline(residue(modulus)),
        Formula::OneTwoK {
            k: Number::Fixed(k),
        } if k % 3 != 0 => inline(residue(3)),
        Formula::OneTwoK { k } => {
            let k = name_or_number(writer, "k", k);
            call(
                &[template!("one_two_k")],
                &format!("${{helper}}grundy(n, {k})"),
                false,
            )
        }
        Formula::Interval {
            least: Number::Fixed(least),
            most: Number::Fixed(most),
        } => {
            // A period beyond 2^64-1 never comes round, and C++ has no literal for it.
            let residue = least.checked_add(most).map_or("n".into(), residue);
            inline(format!(
                "{residue} {} {}",
                writer.pick("/", "//"),
                writer.number(least)
            ))
        }
        Formula::Interval { least, most } => {
            let least = name_or_number(writer, "least", least);
            let most = name_or_number(writer, "most", most);
            call(
                &[template!("interval")],
                &format!("${{helper}}grundy(n, {least}, {most})"),
                false,
            )
        }
        Formula::PrimeFactors { kept } => {
            let composite = writer.pick("!${helper}is_prime(n)", "not is_prime(n)");
            match (kept, lone) {
                (0, Some(Play::Normal)) => call(&[], "n > 1", true),
                (0, Some(Play::Misere)) => call(&[PRIMALITY], composite, true),
                (_, Some(Play::Normal)) => {
                    let both = format!("n > 1 {} {composite}", writer.pick("&&", "and"));
                    call(&[PRIMALITY], &both, true)
                }
                _ => {
                    let helpers = [PRIMALITY, PRIME_FACTOR, template!("count_factors")];
                    match (kept, lone) {
                        (0, _) => call(&helpers, "${helper}count_factors(n)", false),
                        (_, Some(_)) => call(&helpers, "${helper}count_factors(n) != 2", true),
                        _ => {
                            let value = writer.pick(
                                "(n > 1 ? ${helper}count_factors(n) - 1 : 0)",
                                "max(count_factors(n) - 1, 0)",
                            );
                            call(&helpers, value, false)
                        }
                    }
                }
            }
        }
        _ => return None,
    })
}
