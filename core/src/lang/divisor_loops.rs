//! Turns a loop over a range that tests `n % d == 0` into a loop over the divisors of n.

use super::integer::{Comparison, Operator};
use super::loops::Loops;
use super::primitive::Primitive;
use super::tree::{Expr, Name, Target, has_star};

/// A shorter range is quicker to walk than a number is to factor.
const SHORTEST_RANGE: i128 = 32;

impl Loops {
    /// Loops with the same items in the same order.
    pub(crate) fn over_divisors(&self) -> Self {
        match self {
            Self::Yield(_) => self.clone(),
            Self::Sequence(parts) => {
                Self::Sequence(parts.iter().map(Self::over_divisors).collect())
            }
            Self::If(condition, branches) => Self::If(
                condition.clone(),
                branches.each_ref().map(Self::over_divisors).into(),
            ),
            Self::Let(bindings, body) => Self::Let(bindings.clone(), body.over_divisors().into()),
            Self::For(target, list, body) => {
                let body = body.over_divisors();
                let faster = match (target, list) {
                    (Target::Name(name), Expr::Primitive(Primitive::Range, ends)) => {
                        as_divisor_loop(name, ends, &body)
                    }
                    _ => None,
                };
                // The plain loop keeps its inner loops as they are, so that the tree grows by little.
                match faster {
                    Some((applies, faster)) => Self::If(applies, [faster, self.clone()].into()),
                    None => Self::For(target.clone(), list.clone(), body.into()),
                }
            }
        }
    }
}

/// The loop over divisors, and the condition under which it stands for the loop over the range.
fn as_divisor_loop(name: &Name, ends: &[Expr], body: &Loops) -> Option<(Expr, Loops)> {
    use Comparison::{AtMost, Equal, Less};
    let (start, stop, step) = match ends {
        [start, stop] => (start, stop, &Expr::Int(1)),
        [start, stop, step] => (start, stop, step),
        _ => return None,
    };
    let Loops::If(condition, branches) = body else {
        return None;
    };
    if branches[1] != Loops::NOTHING || has_star(ends) || ends.iter().any(|end| end.uses(name)) {
        return None;
    }
    let (divisor, zero) = (Expr::Name(name.clone()), Expr::Int(0));
    let multiple_in = |test: &Expr| {
        let remainder = match test {
            Expr::Not(remainder) => remainder,
            Expr::Compare(remainder, others) if others[..] == [(Equal, zero.clone())] => remainder,
            _ => return None,
        };
        match &**remainder {
            Expr::Binary(Operator::Modulo, pair) if pair[1] == divisor && !pair[0].uses(name) => {
                Some(pair[0].clone())
            }
            _ => None,
        }
    };
    // A test before that of the remainder is skipped for the other numbers, so it must have no error to hide.
    let tests = condition.conjuncts();
    let place = tests
        .iter()
        .position(|test| multiple_in(test).is_some() || !cannot_fail(test))?;
    // Such a test may also be what keeps the multiple from failing.
    let multiple =
        multiple_in(&tests[place]).filter(|multiple| place == 0 || cannot_fail(multiple))?;

    let chain = |first: &Expr, others: [(Comparison, &Expr); 2]| {
        Expr::Compare(
            first.clone().into(),
            others
                .map(|(comparison, other)| (comparison, other.clone()))
                .into(),
        )
    };
    let shortened = stop
        .clone()
        .binary(Operator::Subtract, Expr::Int(SHORTEST_RANGE));
    let mut applies = chain(&zero, [(Less, start), (Less, &shortened)]);
    applies = applies.and(chain(
        &zero,
        [(Less, &multiple), (AtMost, &Expr::Int(u64::MAX.into()))],
    ));
    let mut is_in_range = chain(start, [(AtMost, &divisor), (Less, stop)]);
    if *step != Expr::Int(1) {
        applies = applies.and(zero.clone().compare(Less, step.clone()));
        let offset = divisor.binary(Operator::Subtract, start.clone());
        is_in_range = is_in_range.and(
            offset
                .binary(Operator::Modulo, step.clone())
                .compare(Equal, zero),
        );
    }
    let body = Loops::If(is_in_range, [body.clone(), Loops::NOTHING].into());
    let divisors = Expr::Primitive(Primitive::Divisors, vec![multiple]);
    Some((
        applies,
        Loops::For(Target::Name(name.clone()), divisors, body.into()),
    ))
}

/// Whether an expression has a value wherever its variables are heaps.
fn cannot_fail(expr: &Expr) -> bool {
    let is_safe = match expr {
        Expr::Binary(Operator::Divide | Operator::Modulo, pair) => {
            matches!(pair[1], Expr::Int(1..))
        }
        Expr::Binary(operator, _) => {
            matches!(operator, Operator::Add | Operator::Subtract | Operator::And)
        }
        Expr::Primitive(primitive, _) => *primitive == Primitive::IsPrime,
        Expr::Int(_) | Expr::Name(_) | Expr::Parameter(_) | Expr::List(..) => true,
        _ => matches!(
            expr,
            Expr::Compare(..) | Expr::Not(_) | Expr::And(_) | Expr::Or(_)
        ),
    };
    is_safe && expr.parts().into_iter().all(cannot_fail)
}
