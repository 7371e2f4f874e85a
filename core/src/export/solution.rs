//! The function `first_wins`, and the helpers that it needs, from a formula.

use super::quotient;
use super::request::{GIVE_UP_TO, Request, Subject, check_set_size};
use super::table::{self, MOST_HEAPS, Wanted};
use super::takes;
use super::value::{Value, closed_form, name_or_number};
use crate::error::{Result, error};
use crate::lang::format::Opening;
use crate::model::call::Play;
use crate::model::formula::{Formula, Number};
use crate::source::{Writer, template};

pub(super) struct Solution {
    pub(super) code: String,
    /// Whether `first_wins` takes the position as a list, and not as a number for each heap.
    pub(super) takes_list: bool,
    /// The items of the format that follow the position as its arguments.
    pub(super) items: Vec<usize>,
    /// Whether the game's own proof is the reason for the code.
    pub(super) is_proved: bool,
}

pub(super) fn write(
    writer: &Writer,
    subject: &Subject,
    formula: &Formula,
    request: &Request,
) -> Result<Solution> {
    if let Subject::Conjecture(conjecture) = subject {
        let source = writer.pick(conjecture.cpp_source(), conjecture.python_source());
        return Ok(Solution {
            code: source.trim_end().into(),
            takes_list: true,
            items: Vec::new(),
            is_proved: false,
        });
    }
    let (count, play) = (request.heap_count(), subject.play());
    let is_lone = count == Some(1);
    let heaps: &[&str] = match (formula, count) {
        (_, Some(1)) => &["n"],
        (Formula::FibonacciNim, Some(2)) => &["n", "most"],
        (Formula::Wythoff | Formula::Euclid, Some(2)) => &["a", "b"],
        _ => &[],
    };
    let parameters = parameters(formula);
    let takes_amounts = matches!(
        (subject, formula),
        (Subject::Family { .. }, Formula::Subtraction(_))
    );
    let (number, list) = (
        |name: &str| writer.pick(format!("unsigned long long {name}"), format!("{name}: int")),
        |name: &str| {
            writer.pick(
                format!("const std::vector<unsigned long long>& {name}"),
                format!("{name}: List[int]"),
            )
        },
    );
    let mut signature = Vec::from_iter(heaps.is_empty().then(|| list("heaps")));
    signature.extend(heaps.iter().map(|name| number(name)));
    signature.extend(parameters.iter().map(|(name, _)| number(name)));
    signature.extend(takes_amounts.then(|| list("takes")));
    let writer = &writer
        .with("helper", writer.pick("stonegames_export::", ""))
        .flag("lone", is_lone)
        .flag("list", heaps.is_empty())
        .flag("parameters", !parameters.is_empty())
        .flag("own_table", takes_amounts);

    let (mut helpers, mut is_proved) = (Vec::new(), true);
    let quotient = match *subject {
        Subject::Game { solver, call, .. } if !is_lone => {
            quotient::write(writer, solver, request.up_to, call)?
        }
        _ => None,
    };
    let has_quotient = quotient.is_some();
    if let Some((tables, period)) = quotient {
        (helpers, is_proved) = (vec![tables], period.is_some());
    }
    let body = match *formula {
        _ if has_quotient => writer.fill(template!("quotient_product")),
        Formula::Wythoff => {
            helpers.push(writer.fill(template!("golden_ratio")));
            writer.fill(template!("wythoff"))
        }
        Formula::Euclid => writer.fill(template!("euclid")),
        Formula::FibonacciNim if play == Play::Normal => writer.fill(template!("fibonacci_nim")),
        Formula::Staircase if play == Play::Normal && !is_lone => {
            writer.fill(template!("staircase"))
        }
        Formula::Moore { k } => writer
            .with("k", name_or_number(writer, "k", k))
            .fill(template!("moore")),
        _ => {
            let formula = match formula {
                Formula::Staircase if is_lone => &Formula::Nim,
                other => other,
            };
            let is_one_number = is_lone
                && request
                    .format
                    .is_some_and(|format| format.opening == Opening::OneCase);
            let value = match closed_form(
                &writer.flag("one_number", is_one_number),
                formula,
                is_lone.then_some(play),
            ) {
                Some(value) => value,
                None => without_formula(writer, subject, formula, request, &mut is_proved)?,
            };
            helpers = value.helpers;
            writer
                .with("value", value.expression)
                .with("losing", play.losing_value())
                .flag("winner", value.is_winner)
                .fill(template!("sum"))
        }
    };
    // Only a header needs its functions inline.
    let helpers = format!("\n{}", writer.definitions(helpers)).replace("\ninline ", "\n");
    let code = writer
        .with_any("helpers", helpers[1..].into())
        .with("signature", signature.join(", "))
        .flag(
            "short",
            helpers.len() == 1 && signature.len() == 1 && !body.contains('\n'),
        )
        .with("body", body)
        .fill(template!("first_wins"));
    Ok(Solution {
        code,
        takes_list: heaps.is_empty(),
        items: parameters.into_iter().map(|(_, item)| item).collect(),
        is_proved,
    })
}

/// The numbers of a formula that the input gives: each one's name in `first_wins`, and its item.
fn parameters(formula: &Formula) -> Vec<(&'static str, usize)> {
    let numbers = match *formula {
        Formula::OneTwoK { k } | Formula::Moore { k } => vec![("k", k)],
        Formula::Interval { least, most } => vec![("least", least), ("most", most)],
        _ => Vec::new(),
    };
    let item = |(name, number)| match number {
        Number::Item(item) => Some((name, item)),
        Number::Fixed(_) => None,
    };
    numbers.into_iter().filter_map(item).collect()
}

fn without_formula(
    writer: &Writer,
    subject: &Subject,
    formula: &Formula,
    request: &Request,
    is_proved: &mut bool,
) -> Result<Value> {
    let is_lone = request.heap_count() == Some(1);
    match (subject, formula) {
        (&Subject::Game { solver, call, .. }, _) => {
            let wanted = Wanted {
                is_lone,
                up_to: request.up_to,
            };
            let (value, period) = table::write(writer, solver, formula, wanted, call)?;
            *is_proved = period.is_some();
            Ok(value)
        }
        (_, Formula::Subtraction(set)) => {
            check_set_size(set)?;
            if takes::need_a_limit(set) && request.up_to.is_none_or(|last| last > MOST_HEAPS) {
                return Err(error!(
                    Unsupported,
                    "a set with a range or a family beside its other amounts has no formula; \
                     {GIVE_UP_TO}, with N at most {MOST_HEAPS}"
                ));
            }
            let helper = writer.with("most", MOST_HEAPS).fill(template!("own_table"));
            let expression = if is_lone {
                "table.at(n) != 0"
            } else {
                "table.at(n)"
            };
            Ok(Value::new([helper], expression.into(), is_lone))
        }
        _ => Err(error!(
            Unsupported,
            "an octal code from the input has no formula; put one code in the spec, as in octal:0.77"
        )),
    }
}
