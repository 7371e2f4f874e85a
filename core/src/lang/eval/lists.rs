//! Operators on lists: joining, repeating, comparing and slicing.

use std::cmp::Ordering;

use super::super::integer::{Comparison, Int, Operator};
use super::super::tree::Expr;
use super::super::value::{ListKind, Range, Value};
use super::{Evaluator, Scope, fault, mismatch, plain_list};
use crate::budget::cost::lang as cost;
use crate::error::Result;

impl Evaluator<'_> {
    #[inline(never)]
    pub(super) fn binary_on_lists(
        &self,
        expr: &Expr,
        operator: Operator,
        left: &Value,
        right: &Value,
    ) -> Result<Value> {
        match (operator, left, right) {
            (Operator::Multiply, Value::Int(count), list)
            | (Operator::Multiply, list, Value::Int(count)) => {
                let (items, mut all) = (plain_list(expr, list)?, self.list_of([])?);
                let len = (items.len() as u128).saturating_mul((*count).max(0) as u128);
                self.reserve(&mut all, len)?;
                let mut repeated = items.iter().cycle().take(len as usize);
                repeated.try_for_each(|item| self.push(&mut all, item.clone()))?;
                all.finish()
            }
            (Operator::Add, Value::List(_) | Value::Range(_), Value::List(_) | Value::Range(_)) => {
                let both = plain_list(expr, left)?
                    .iter()
                    .chain(plain_list(expr, right)?);
                self.list_of(both.cloned())?.finish()
            }
            (_, Value::List(set), _) if set.kind == ListKind::Set => Err(fault(
                expr,
                "needs an operator that sets lack here; write a comprehension, such as [x for x in a if x not in b]",
            )),
            _ => Err(fault(
                expr,
                format_args!(
                    "has no meaning for {} and {}",
                    left.described(),
                    right.described()
                ),
            )),
        }
    }

    #[inline]
    pub(super) fn compare(
        &self,
        expr: &Expr,
        comparison: Comparison,
        left: &Value,
        right: &Value,
    ) -> Result<bool> {
        let is_in = match (comparison, left, right) {
            (Comparison::In | Comparison::NotIn, _, Value::Range(range)) => {
                left.as_int().is_some_and(|number| range.contains(number))
            }
            (Comparison::In | Comparison::NotIn, _, Value::List(list))
                if list.kind != ListKind::Score =>
            {
                self.find(expr, list.items(), left)?.is_some()
            }
            (Comparison::In | Comparison::NotIn, ..) => {
                return Err(mismatch(expr, right, "a list"));
            }
            (_, Value::Int(a), Value::Int(b)) => return Ok(comparison.holds(a.cmp(b))),
            (Comparison::Equal | Comparison::Unequal, ..) => {
                return Ok(self.are_equal(expr, left, right)? == (comparison == Comparison::Equal));
            }
            _ => return Ok(comparison.holds(self.order(expr, left, right)?)),
        };
        Ok(is_in == (comparison == Comparison::In))
    }

    /// The index of the first item that equals `wanted`.
    pub(super) fn find(
        &self,
        expr: &Expr,
        items: &[Value],
        wanted: &Value,
    ) -> Result<Option<usize>> {
        for (index, item) in items.iter().enumerate() {
            if self.are_equal(expr, item, wanted)? {
                return Ok(Some(index));
            }
        }
        Ok(None)
    }

    pub(super) fn are_equal(&self, expr: &Expr, left: &Value, right: &Value) -> Result<bool> {
        self.meter.charge(cost::ITEM)?;
        match (left, right) {
            (Value::Int(a), Value::Int(b)) => Ok(a == b),
            (Value::Int(_), _) | (_, Value::Int(_)) => Ok(false),
            (Value::List(a), Value::List(b)) if a.kind == b.kind => {
                for (a, b) in a.items().iter().zip(b.items()) {
                    if !self.are_equal(expr, a, b)? {
                        return Ok(false);
                    }
                }
                Ok(a.items().len() == b.items().len())
            }
            _ => self.order(expr, left, right).map(Ordering::is_eq),
        }
    }

    /// Orders two numbers, or two lists by their first difference.
    pub(super) fn order(&self, expr: &Expr, left: &Value, right: &Value) -> Result<Ordering> {
        self.meter.charge(cost::ITEM)?;
        if let (Value::Int(a), Value::Int(b)) = (left, right) {
            return Ok(a.cmp(b));
        }
        let (Some(a), Some(b)) = (
            left.as_list(ListKind::Plain),
            right.as_list(ListKind::Plain),
        ) else {
            return Err(fault(
                expr,
                format_args!(
                    "cannot compare {} with {}",
                    left.described(),
                    right.described()
                ),
            ));
        };
        for (a, b) in a.iter().zip(b) {
            match self.order(expr, a, b)? {
                Ordering::Equal => {}
                order => return Ok(order),
            }
        }
        Ok(a.len().cmp(&b.len()))
    }

    pub(super) fn slice(
        &self,
        expr: &Expr,
        list: &Value,
        bounds: &[Option<Expr>; 3],
        scope: &Scope,
    ) -> Result<Value> {
        let items = plain_list(expr, list)?;
        let bound = |index: usize| {
            bounds[index]
                .as_ref()
                .map(|bound| self.int(bound, scope))
                .transpose()
        };
        let (start, stop, step) = (bound(0)?, bound(1)?, bound(2)?.unwrap_or(1));
        let len = items.len() as Int;
        let (first, end) = match step {
            0 => return Err(fault(expr, "has a step of 0")),
            1.. => (0, len),
            _ => (len - 1, -1),
        };
        let clamp = |index: Int| {
            (if index < 0 { index + len } else { index }).clamp(first.min(end), first.max(end))
        };
        let places = Range::new(start.map_or(first, clamp), stop.map_or(end, clamp), step);
        let picked = (0..places.len as usize)
            .map(|index| items[places.item(index as u128) as usize].clone());
        self.list_of(picked)?.finish()
    }
}
