//! An expression as a sum of terms with constant factors, so that two spellings can be compared.

use super::integer::{Comparison, Int, Operator};
use super::primitive::Primitive;
use super::tree::Expr;

/// Each function gives none where a constant would overflow.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Linear {
    /// Distinct expressions that are no sums themselves, each with a factor other than 0.
    terms: Vec<(Expr, Int)>,
    constant: Int,
}

impl Linear {
    /// The expression is taken to be a number.
    pub(crate) fn of(expr: &Expr) -> Option<Self> {
        match expr {
            Expr::Int(number) => Self::default().shifted(*number),
            Expr::Negate(operand) => Self::default().plus(&Self::of(operand)?, -1),
            Expr::Binary(Operator::Add, pair) => Self::of(&pair[0])?.plus(&Self::of(&pair[1])?, 1),
            Expr::Binary(Operator::Subtract, pair) => {
                Self::of(&pair[0])?.plus(&Self::of(&pair[1])?, -1)
            }
            Expr::List(..) | Expr::Comprehension(..) | Expr::Star(_) => None,
            _ => Some(Self {
                terms: vec![(expr.clone(), 1)],
                constant: 0,
            }),
        }
    }

    /// A sum that is at least 0 exactly where a single `<`, `<=`, `>` or `>=` holds.
    pub(crate) fn of_inequality(condition: &Expr) -> Option<Self> {
        let Expr::Compare(left, others) = condition else {
            return None;
        };
        let (larger, smaller, margin) = match &others[..] {
            [(Comparison::Less, right)] => (right, &**left, 1),
            [(Comparison::AtMost, right)] => (right, &**left, 0),
            [(Comparison::Greater, right)] => (&**left, right, 1),
            [(Comparison::AtLeast, right)] => (&**left, right, 0),
            _ => return None,
        };
        Self::of(larger)?
            .plus(&Self::of(smaller)?, -1)?
            .shifted(-margin)
    }

    pub(crate) fn shifted(mut self, by: Int) -> Option<Self> {
        self.constant = self.constant.checked_add(by)?;
        Some(self)
    }

    /// `self + times * other`.
    pub(crate) fn plus(&self, other: &Self, times: Int) -> Option<Self> {
        let mut sum = self.clone().shifted(other.constant.checked_mul(times)?)?;
        for (term, factor) in &other.terms {
            match sum.terms.iter_mut().find(|(known, _)| known == term) {
                Some((_, known)) => *known = known.checked_add(factor.checked_mul(times)?)?,
                None => sum.terms.push((term.clone(), factor.checked_mul(times)?)),
            }
        }
        sum.terms.retain(|&(_, factor)| factor != 0);
        Some(sum)
    }

    pub(crate) fn as_constant(&self) -> Option<Int> {
        self.terms.is_empty().then_some(self.constant)
    }

    /// The sums of which this is the `min` or the `max`: `min(a, b) + 1` gives `a + 1` and `b + 1`.
    pub(crate) fn cases(self, extreme: Primitive) -> Option<Vec<Self>> {
        match &self.terms[..] {
            [(Expr::Primitive(primitive, cases), 1)]
                if *primitive == extreme && cases.len() > 1 =>
            {
                cases
                    .iter()
                    .map(|case| Self::of(case)?.shifted(self.constant))
                    .collect()
            }
            _ => Some(vec![self]),
        }
    }

    pub(crate) fn to_expr(&self) -> Expr {
        let times = |term: &Expr, factor: Int| match factor {
            1 => term.clone(),
            _ => Expr::Int(factor).binary(Operator::Multiply, term.clone()),
        };
        let terms = self.terms.iter().map(|(term, factor)| times(term, *factor));
        let constant = (self.constant != 0).then_some(Expr::Int(self.constant));
        let sum = terms
            .chain(constant)
            .reduce(|sum, term| sum.binary(Operator::Add, term));
        sum.unwrap_or(Expr::Int(0))
    }
}
