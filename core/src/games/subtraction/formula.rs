//! What subtraction games give to be exported. A number here is a constant, or uses a task's parameters.

use super::closed_form::ClosedForm;
use crate::games::snippets::SNIPPETS;
use crate::lang::tree::{Brackets, Expr};
use crate::model::formula::{Amounts, Formula, Items, Number, Takes};

/// The end of the longest range that a program lists without being told how large the heaps are.
const LONGEST_RANGE: u64 = 100_000;

/// No longer set fits in exported source, which then holds only the values of the heaps.
const MOST_PARTS: usize = 5000;

/// A game with a closed form, whose moves to try are the `takes` that fit.
fn closed(grundy: &str, takes: &[&str], values: Vec<(&'static str, Expr)>) -> Formula {
    let options = takes
        .iter()
        .map(|take| format!("[n - t for t in [{take}] if t <= n]"));
    Formula {
        values,
        grundy: Some(grundy.into()),
        options: Some(Vec::from_iter(options).join(" + ")),
        ..Formula::of_heap()
    }
}

/// `n % (name + 1)`. For a parameter, a test keeps the sum from overflowing.
fn modulo_next(name: &str, value: &Expr) -> String {
    match value {
        Expr::Int(_) => format!("n % ({name} + 1)"),
        _ => format!("(n if n <= {name} else n % ({name} + 1))"),
    }
}

/// A set that holds 1 to `modulus - 1` and no multiple of `modulus`.
fn modular(modulus: u64) -> Formula {
    let take = "value - wanted if wanted < value else 1 if value or wanted == 0 else modulus - 1";
    closed(
        "n % modulus",
        &[take],
        vec![("modulus", Expr::Int(modulus.into()))],
    )
}

pub(crate) fn one_two_k(k: Expr) -> Formula {
    let r = modulo_next("k", &k);
    let grundy = format!("n % 3 if k % 3 != 0 else (lambda r: 3 if r == k else r % 3)({r})");
    let formula = Formula {
        about: format!(
            "A move takes 1, 2 or {k} from one heap. Taking 1 or 2 gives the Grundy value n mod 3, and an amount \
             that 3 does not divide changes nothing. Otherwise heap {k} reaches 0, 1 and 2, so it is worth 3, \
             and the pattern starts again after it."
        ),
        ..closed(&grundy, &["1", "2", "k"], vec![("k", k.clone())])
    };
    formula.requiring(&Expr::Int(1), &k)
}

pub(crate) fn interval(least: Expr, most: Expr) -> Formula {
    let grundy = match (&least, &most) {
        (Expr::Int(1), _) => &modulo_next("most", &most),
        (Expr::Int(_), Expr::Int(_)) => "n % (least + most) // least",
        _ => "(n if n < least or n - least < most else n % (least + most)) // least",
    };
    let take = "min((value - wanted) * least, most, n) if wanted < value else least if value else min(most, n)";
    let values = vec![("least", least.clone()), ("most", most.clone())];
    let formula = Formula {
        options: Some(format!(
            "[n - t for t in [{take}] if t <= n] if least <= n else []"
        )),
        about: format!(
            "A move takes from {least} to {most} from one heap. The Grundy values rise in blocks as long as the \
             least take, and repeat after the sum of the two: no move keeps the value, and every earlier block \
             of the cycle is within reach."
        ),
        ..closed(grundy, &[], values)
    };
    formula
        .requiring(&Expr::Int(1), &least)
        .requiring(&least, &most)
}

pub(crate) fn powers(base: Expr) -> Formula {
    let r = modulo_next("base", &base);
    let grundy = format!("n % 2 if base % 2 == 1 else (lambda r: 2 if r == base else r % 2)({r})");
    let formula = Formula {
        about: format!(
            "A move takes a power of {base} from one heap. Every power is 1 or -1 modulo {base} + 1, so the \
             Grundy values are 0 and 1 in turn, but for a 2 at the end of each period if {base} is even."
        ),
        ..closed(&grundy, &["1", "base"], vec![("base", base.clone())])
    };
    formula.requiring(&Expr::Int(2), &base)
}

/// A set with no closed form.
pub(crate) fn of_set(parts: &[Takes], items: &Items) -> Formula {
    let (mut formula, mut texts, mut is_short) = (Formula::of_heap(), Vec::new(), true);
    for part in parts {
        match *part {
            Takes::Range(least @ Number::Item(_), most)
            | Takes::Range(least, most @ Number::Item(_)) => {
                let [least, most] = [least, most].map(|end| end.expr(items));
                formula = formula
                    .requiring(&Expr::Int(1), &least)
                    .requiring(&least, &most);
            }
            Takes::Powers(base) => formula = formula.requiring(&Expr::Int(2), &base.expr(items)),
            _ => {}
        }
        is_short &= match *part {
            Takes::Range(least, most) if least == most => true,
            Takes::Range(_, Number::Fixed(most)) => most <= LONGEST_RANGE,
            other => matches!(other, Takes::List(_)),
        };
        let text = match part {
            Takes::Range(least, most) if least == most => "list(singles)",
            Takes::Range(..) => {
                "[t for least, most in ranges for t in range(least, min(most, last) + 1)]"
            }
            Takes::List(_) => "list(lists)",
            Takes::Squares => "[root * root for root in range(1, isqrt(last) + 1)]",
            // No table reaches past these.
            Takes::Cubes => "[root**3 for root in range(1, 300)]",
            Takes::Factorials => "[1, 2, 6, 24, 120, 720, 5040, 40320, 362880, 3628800]",
            Takes::Fibonacci => "list(fibonacci)",
            Takes::Primes => "primes_up_to(last)",
            Takes::PrimePowers => {
                "[1] + [t for p in primes_up_to(last) for t in powers_up_to(p, last) if t > 1]"
            }
            Takes::Powers(_) => "[t for base in bases for t in powers_up_to(base, last)]",
        };
        texts.extend((!texts.contains(&text)).then_some(text));
    }
    let list = format!("[] + {}", texts.join(" + "));
    Formula {
        values: values(parts, items),
        snippets: Some(&SNIPPETS),
        options: Some(format!(
            "[n - t for last in [min(n, reach)] for t in {list} if t <= n]"
        )),
        amounts: Some(Amounts { list, is_short }),
        about: "A move takes an amount of this set from one heap.".into(),
        ..formula
    }
}

/// The parts of each kind, as lists.
fn values(parts: &[Takes], items: &Items) -> Vec<(&'static str, Expr)> {
    let list = |all| Expr::List(Brackets::Round, all);
    let [mut singles, mut ranges, mut lists, mut bases] = [const { Vec::new() }; 4];
    for part in parts {
        match *part {
            Takes::Range(least, most) if least == most => singles.push(least.expr(items)),
            Takes::Range(least, most) => {
                ranges.push(list(vec![least.expr(items), most.expr(items)]))
            }
            Takes::List(index) => lists.push(Expr::Star(items(index).into())),
            Takes::Powers(base) => bases.push(base.expr(items)),
            _ => {}
        }
    }
    let fibonacci = crate::games::fibonacci_nim::FIBONACCI[..35].iter();
    let fibonacci = fibonacci.map(|&number| Expr::Int(number.into())).collect();
    let all = [singles, ranges, lists, bases, fibonacci].map(list);
    Vec::from_iter(
        ["singles", "ranges", "lists", "bases", "fibonacci"]
            .into_iter()
            .zip(all),
    )
}

/// One game, with the test for a legal move.
pub(super) fn of_fixed_set(form: Option<ClosedForm>, parts: &[Takes]) -> Formula {
    let no_item = |_| unreachable!("the set of a game names no item");
    let number = |number: u64| Expr::Int(number.into());
    let mut formula = match form {
        Some(ClosedForm::Prime) => modular(4),
        Some(ClosedForm::Modular { modulus }) => modular(modulus),
        Some(ClosedForm::OneTwoK { k }) => one_two_k(number(k)),
        Some(ClosedForm::Interval { least, most }) => interval(number(least), number(most)),
        Some(ClosedForm::Powers { base }) => powers(number(base)),
        None if parts.len() > MOST_PARTS => Formula::of_heap(),
        None => of_set(parts, &no_item),
    };
    if parts.len() > MOST_PARTS {
        return formula;
    }
    formula.values.extend(values(parts, &no_item));
    // A set that has a formula or a period holds no family but primes and powers.
    let mut tests = Vec::new();
    for part in parts {
        let test = match part {
            Takes::Range(least, most) if least == most => "t in singles",
            Takes::Range(..) => "any(least <= t <= most for least, most in ranges)",
            Takes::Powers(_) => "any(is_power(t, base) for base in bases)",
            Takes::Primes => "is_prime(t)",
            Takes::PrimePowers => "len(set(prime_factors(t))) <= 1",
            _ => "False",
        };
        tests.extend((!tests.contains(&test)).then_some(test));
    }
    let is_take = tests.join(" or ");
    formula.is_option = Some(format!(
        "len(parts) == 1 and parts[0] < n and (lambda t: {is_take})(n - parts[0])"
    ));
    formula
}
