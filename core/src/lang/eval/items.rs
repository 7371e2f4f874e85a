//! Reads the items of an expression in turn. A range, a product or a list of combinations is
//! never built, so a loop over a huge one can still stop early.

use std::sync::Arc;

use super::super::primitive::Primitive;
use super::super::tree::Expr;
use super::super::value::{List, ListKind, Range, Value};
use super::{Evaluator, Scope, fault};
use crate::budget::cost::lang as cost;
use crate::budget::memory;
use crate::error::Result;

/// A list or a range.
pub(super) enum Sequence {
    List(Arc<List>),
    Range(Range),
}

impl Sequence {
    pub(super) fn of(expr: &Expr, value: Value) -> Result<Self> {
        match value {
            Value::List(list) if list.kind != ListKind::Score => Ok(Self::List(list)),
            Value::Range(range) => Ok(Self::Range(*range)),
            _ => Err(fault(
                expr,
                format_args!("gives {}, where a list is needed", value.described()),
            )),
        }
    }

    #[inline]
    pub(super) fn len(&self) -> u128 {
        match self {
            Self::List(list) => list.items().len() as u128,
            Self::Range(range) => range.len,
        }
    }

    #[inline]
    pub(super) fn item(&self, index: u128) -> Value {
        match self {
            Self::List(list) => list.items()[index as usize].clone(),
            Self::Range(range) => Value::Int(range.item(index)),
        }
    }
}

/// The places of the next item are none once the items have ended.
pub(super) enum Items {
    Forward(Sequence, u128),
    /// With the number of items that are left.
    Backward(Sequence, u128),
    Product(Vec<Sequence>, Option<Vec<u128>>),
    Combinations(Sequence, Option<Vec<u128>>),
}

impl Evaluator<'_> {
    pub(super) fn items(&self, expr: &Expr, scope: &Scope) -> Result<Items> {
        let sequence = |value: &Value| Sequence::of(expr, value.clone());
        let Expr::Primitive(
            primitive @ (Primitive::Range
            | Primitive::Reversed
            | Primitive::Product
            | Primitive::Combinations),
            arguments,
        ) = expr
        else {
            return Ok(Items::Forward(
                Sequence::of(expr, self.value(expr, scope)?)?,
                0,
            ));
        };
        let arguments = self.arguments(expr, *primitive, arguments, scope)?;
        Ok(match (primitive, arguments.items()) {
            (Primitive::Range, bounds) => Items::Forward(Sequence::Range(range(expr, bounds)?), 0),
            (Primitive::Reversed, [list]) => {
                if list.as_list(ListKind::Set).is_some() {
                    return Err(fault(expr, "cannot reverse a set; use sorted(...)[::-1]"));
                }
                let list = sequence(list)?;
                let len = list.len();
                Items::Backward(list, len)
            }
            (Primitive::Combinations, [list, count]) => {
                let count = count.as_int().and_then(|count| u128::try_from(count).ok());
                let count = count.ok_or_else(|| fault(expr, "needs a count of 0 or more"))?;
                let (list, mut places) = (sequence(list)?, Vec::new());
                if count > list.len() {
                    return Ok(Items::Combinations(list, None));
                }
                self.meter
                    .reserve(&mut places, count.try_into().unwrap_or(u64::MAX))?;
                self.meter.charge(count as u64)?;
                places.extend(0..count);
                Items::Combinations(list, Some(places))
            }
            (_, lists) => {
                let mut all = memory::room_for(lists.len())?;
                for list in lists {
                    all.push(sequence(list)?);
                }
                let has_items = all.iter().all(|list| list.len() > 0);
                let places = has_items
                    .then(|| memory::filled(all.len(), 0))
                    .transpose()?;
                Items::Product(all, places)
            }
        })
    }
}

fn range(expr: &Expr, bounds: &[Value]) -> Result<Range> {
    let bound = |index: usize| {
        let bound = bounds.get(index).map_or(Some(1), Value::as_int);
        bound.ok_or_else(|| super::mismatch(expr, &bounds[index], "a number"))
    };
    match (bounds.len(), bound(2)?) {
        (1, _) => Ok(Range::new(0, bound(0)?, 1)),
        (_, 0) => Err(fault(expr, "has a step of 0")),
        (_, step) => Ok(Range::new(bound(0)?, bound(1)?, step)),
    }
}

impl Items {
    #[inline]
    pub(super) fn next(&mut self, evaluator: &Evaluator) -> Result<Option<Value>> {
        evaluator.meter.charge(cost::PASS)?;
        Ok(match self {
            Self::Forward(list, next) => (*next < list.len()).then(|| {
                *next += 1;
                list.item(*next - 1)
            }),
            Self::Backward(list, left) => (*left > 0).then(|| {
                *left -= 1;
                list.item(*left)
            }),
            _ => return self.next_tuple(evaluator),
        })
    }

    fn next_tuple(&mut self, evaluator: &Evaluator) -> Result<Option<Value>> {
        let (tuple, is_last) = match self {
            Self::Product(lists, Some(places)) => {
                let tuple = evaluator.list_of(
                    lists
                        .iter()
                        .zip(&*places)
                        .map(|(list, &place)| list.item(place)),
                )?;
                let rising =
                    (0..places.len()).rfind(|&index| places[index] + 1 < lists[index].len());
                if let Some(index) = rising {
                    places[index] += 1;
                    places[index + 1..].fill(0);
                }
                (tuple, rising.is_none())
            }
            Self::Combinations(list, Some(places)) => {
                let tuple = evaluator.list_of(places.iter().map(|&place| list.item(place)))?;
                let spare = list.len() - places.len() as u128;
                let rising =
                    (0..places.len()).rfind(|&index| places[index] < spare + index as u128);
                if let Some(index) = rising {
                    let first = places[index] + 1;
                    places[index..]
                        .iter_mut()
                        .zip(first..)
                        .for_each(|(place, next)| *place = next);
                }
                (tuple, rising.is_none())
            }
            _ => return Ok(None),
        };
        if let (true, Self::Product(_, places) | Self::Combinations(_, places)) = (is_last, self) {
            *places = None;
        }
        tuple.finish().map(Some)
    }

    /// Adds all the items to a list. Where their number is past the budget, it fails at once.
    pub(super) fn append_to(mut self, list: &mut List, evaluator: &Evaluator) -> Result<()> {
        let count = match &self {
            Self::Forward(items, _) | Self::Backward(items, _) => items.len(),
            Self::Product(lists, _) => lists
                .iter()
                .map(Sequence::len)
                .fold(1, u128::saturating_mul),
            Self::Combinations(..) => 0,
        };
        evaluator.reserve(list, count)?;
        while let Some(item) = self.next(evaluator)? {
            evaluator.push(list, item)?;
        }
        Ok(())
    }
}
