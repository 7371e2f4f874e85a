//! A shortcut for the commonest expressions: those whose every step gives a number of 64 bits.
//!
//! It makes no [`Value`] and no error. Wherever it meets anything else it gives none, and the
//! evaluator starts that expression again.

use super::super::integer::{Comparison, Operator};
use super::super::primitive::Primitive;
use super::super::tree::Expr;
use super::super::value::{ListKind, Value};
use super::{Evaluator, Scope};
use crate::budget::cost::lang as cost;
use crate::error::Result;

impl<'a> Evaluator<'a> {
    #[inline]
    pub(super) fn try_small(&self, expr: &Expr, scope: &Scope) -> Result<Option<i64>> {
        let mut nodes = 0;
        let number = self.small(expr, scope, &mut nodes);
        self.meter.charge(cost::SMALL_NODE * nodes).map(|()| number)
    }

    #[inline(always)]
    fn small(&self, expr: &Expr, scope: &Scope, nodes: &mut u64) -> Option<i64> {
        *nodes += 1;
        match expr {
            Expr::Int(number) => (*number).try_into().ok(),
            Expr::Name(name) => scope.get(name)?.as_int()?.try_into().ok(),
            _ => self.small_operation(expr, scope, nodes),
        }
    }

    fn small_operation(&self, expr: &Expr, scope: &Scope, nodes: &mut u64) -> Option<i64> {
        let list = |expr: &Expr| match expr {
            Expr::Name(name) => scope.get(name)?.as_list(ListKind::Plain),
            Expr::Parameter(name) => self.parameter(name)?.as_list(ListKind::Plain),
            _ => None,
        };
        let mut small = |expr| self.small(expr, scope, nodes);
        match expr {
            Expr::Parameter(name) => self.parameter(name)?.as_int()?.try_into().ok(),
            Expr::Binary(operator, pair) => match (operator, small(&pair[0])?, small(&pair[1])?) {
                (Operator::Add, a, b) => a.checked_add(b),
                (Operator::Subtract, a, b) => a.checked_sub(b),
                (Operator::Multiply, a, b) => a.checked_mul(b),
                (_, a, b) => operator.apply(a.into(), b.into()).ok()?.try_into().ok(),
            },
            Expr::Compare(first, others) => {
                let mut left = small(first)?;
                for (comparison, right) in others {
                    let right = small(right)
                        .filter(|_| !matches!(comparison, Comparison::In | Comparison::NotIn))?;
                    if !comparison.holds(left.cmp(&right)) {
                        return Some(0);
                    }
                    left = right;
                }
                Some(1)
            }
            Expr::Not(operand) => Some((small(operand)? == 0).into()),
            Expr::And(pair) | Expr::Or(pair) => match small(&pair[0])? {
                left if (left != 0) == matches!(expr, Expr::Or(_)) => Some(left),
                _ => small(&pair[1]),
            },
            Expr::Index(pair) => {
                let item: &Value = list(&pair[0])?.get(usize::try_from(small(&pair[1])?).ok()?)?;
                item.as_int()?.try_into().ok()
            }
            Expr::Primitive(Primitive::Len, only) => list(only.first()?)?.len().try_into().ok(),
            _ => None,
        }
    }
}
