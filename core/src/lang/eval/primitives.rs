//! The value of each primitive.

use std::cmp::Ordering;
use std::sync::Arc;

use super::super::integer::{Int, TOO_LARGE, gcd};
use super::super::primitive::Primitive;
use super::super::tree::{Brackets, Expr};
use super::super::value::{List, ListKind, Value};
use super::items::{Items, Sequence};
use super::{Evaluator, Scope, fault, mismatch, place, plain_list};
use crate::arith;
use crate::budget::cost::{games, lang as cost};
use crate::error::Result;

impl Evaluator<'_> {
    /// The arguments of a primitive. A star can change their number, so that is checked again here.
    pub(super) fn arguments(
        &self,
        expr: &Expr,
        primitive: Primitive,
        arguments: &[Expr],
        scope: &Scope,
    ) -> Result<List> {
        let all = self.unpacked(arguments, scope)?;
        let count = all.items().len();
        let may_be_empty = matches!(
            primitive,
            Primitive::Gcd | Primitive::Product | Primitive::Zip
        );
        match primitive.arguments().contains(&count) || may_be_empty {
            true => Ok(all),
            false => Err(fault(expr, format_args!("cannot take {count} arguments"))),
        }
    }

    #[inline(never)]
    pub(super) fn primitive(
        &self,
        expr: &Expr,
        primitive: Primitive,
        arguments: &[Expr],
        scope: &Scope,
    ) -> Result<Value> {
        use Primitive::*;
        match (primitive, arguments) {
            (Range | Reversed | Product | Combinations, _) => match self.items(expr, scope)? {
                Items::Forward(Sequence::Range(range), _) => Ok(Value::Range(Arc::new(range))),
                items => {
                    let mut list = self.list_of([])?;
                    items
                        .append_to(&mut list, self)
                        .and_then(|()| list.finish())
                }
            },
            (
                Sum | Min | Max | Any | All,
                [Expr::Comprehension(Brackets::Round, item, clauses)],
            ) => {
                let mut result = None;
                self.comprehend(clauses, scope, &mut |scope| {
                    self.fold(expr, primitive, &mut result, self.operand(item, scope)?)
                })?;
                folded(expr, primitive, result)
            }
            _ => self.apply(
                expr,
                primitive,
                self.arguments(expr, primitive, arguments, scope)?,
            ),
        }
    }

    /// Takes one more item into a sum, a minimum or the like. Gives whether more are needed.
    fn fold(
        &self,
        expr: &Expr,
        primitive: Primitive,
        result: &mut Option<Value>,
        item: Value,
    ) -> Result<bool> {
        match (primitive, &*result) {
            (Primitive::Any | Primitive::All, _) => {
                *result = Some(Value::Int(item.is_true().into()));
                return Ok(item.is_true() == (primitive == Primitive::All));
            }
            (Primitive::Sum, total) => {
                let total = total.as_ref().and_then(Value::as_int).unwrap_or(0);
                let sum = total.checked_add(number(expr, &item)?);
                *result = Some(Value::Int(sum.ok_or_else(|| fault(expr, TOO_LARGE))?));
            }
            (Primitive::Min, Some(best)) if self.order(expr, &item, best)?.is_ge() => {}
            (Primitive::Max, Some(best)) if self.order(expr, &item, best)?.is_le() => {}
            _ => *result = Some(item),
        }
        Ok(true)
    }

    #[inline(never)]
    fn apply(&self, expr: &Expr, primitive: Primitive, mut all: List) -> Result<Value> {
        use Primitive::*;
        let arguments = all.items();
        let sequence = |index: usize| Sequence::of(expr, arguments[index].clone());
        let int = |index: usize| number(expr, &arguments[index]);
        let copy = || {
            let mut list = self.list_of([])?;
            Items::Forward(sequence(0)?, 0)
                .append_to(&mut list, self)
                .map(|()| list)
        };
        Ok(Value::Int(match primitive {
            Sum | Min | Max | Any | All => {
                let list = match arguments.len() {
                    1 => sequence(0)?,
                    _ => Sequence::List(Arc::new(all)),
                };
                let (mut items, mut result) = (Items::Forward(list, 0), None);
                while let Some(item) = items.next(self)?
                    && self.fold(expr, primitive, &mut result, item)?
                {}
                return folded(expr, primitive, result);
            }
            Len => Int::try_from(sequence(0)?.len()).map_err(|_| fault(expr, TOO_LARGE))?,
            Tuple | List => return copy()?.finish(),
            Sorted => return self.sorted(expr, copy()?)?.finish(),
            Set => {
                let (sorted, mut set) = (self.sorted(expr, copy()?)?, self.list_of([])?);
                for item in sorted.items() {
                    let last = set.items().last();
                    if last.map_or(Ok(false), |last| self.are_equal(expr, last, item))? {
                        continue;
                    }
                    self.push(&mut set, item.clone())?;
                }
                set.kind = ListKind::Set;
                return set.finish();
            }
            Zip | Enumerate => {
                let mut lists = Vec::new();
                self.meter.reserve(&mut lists, arguments.len() as u64 + 1)?;
                if primitive == Enumerate {
                    let (start, len) = (
                        if arguments.len() == 2 { int(1)? } else { 0 },
                        sequence(0)?.len(),
                    );
                    start
                        .checked_add_unsigned(len)
                        .ok_or_else(|| fault(expr, TOO_LARGE))?;
                    lists.extend([
                        Sequence::Range(super::super::value::Range {
                            start,
                            step: 1,
                            len,
                        }),
                        sequence(0)?,
                    ]);
                } else {
                    (0..arguments.len())
                        .try_for_each(|index| sequence(index).map(|list| lists.push(list)))?;
                }
                let (len, mut tuples) = (
                    lists.iter().map(Sequence::len).min().unwrap_or(0),
                    self.list_of([])?,
                );
                self.reserve(&mut tuples, len)?;
                for index in 0..len {
                    let tuple = self.list_of(lists.iter().map(|list| list.item(index)))?;
                    self.push(&mut tuples, tuple.finish()?)?;
                }
                return tuples.finish();
            }
            Count => {
                let mut count = 0;
                for item in plain_list(expr, &arguments[0])? {
                    count += Int::from(self.are_equal(expr, item, &arguments[1])?);
                }
                count
            }
            Index => {
                let found = self.find(expr, plain_list(expr, &arguments[0])?, &arguments[1])?;
                found.ok_or_else(|| fault(expr, format_args!("does not find {}", arguments[1])))?
                    as Int
            }
            Put => {
                let items = plain_list(expr, &arguments[0])?;
                let changed = place(expr, int(1)?, items.len() as u128)? as usize;
                let item = |index| {
                    if index == changed {
                        &arguments[2]
                    } else {
                        &items[index]
                    }
                };
                return self.list_of((0..items.len()).map(item).cloned())?.finish();
            }
            Score => {
                int(0)?;
                all.kind = ListKind::Score;
                return all.finish();
            }
            Gcd => {
                let step = |all: u128, index| -> Result<u128> {
                    let next = int(index)?.unsigned_abs();
                    self.meter.charge(cost::gcd(all.min(next)))?;
                    Ok(gcd(all, next))
                };
                let common = (0..arguments.len()).try_fold(0, step)?;
                Int::try_from(common).map_err(|_| fault(expr, TOO_LARGE))?
            }
            _ => return self.apply_to_number(expr, primitive, int(0)?),
        }))
    }

    fn apply_to_number(&self, expr: &Expr, primitive: Primitive, n: Int) -> Result<Value> {
        use Primitive::*;
        let list = |numbers: &[u64]| {
            self.list_of(numbers.iter().map(|&number| number.into()))?
                .finish()
        };
        let outside = |range: &str| fault(expr, format_args!("needs a number {range}, not {n}"));
        let small = || u64::try_from(n.max(0)).map_err(|_| outside("below 2**64"));
        Ok(Value::Int(match primitive {
            Abs => n.checked_abs().ok_or_else(|| fault(expr, TOO_LARGE))?,
            BitLength => (u128::BITS - n.unsigned_abs().leading_zeros()).into(),
            BitCount => n.unsigned_abs().count_ones().into(),
            Isqrt => n.checked_isqrt().ok_or_else(|| outside("of 0 or more"))?,
            IsPrime => {
                self.meter.charge(cost::primality(small()?))?;
                arith::is_prime(small()?).into()
            }
            Digits if n < 0 => return Err(outside("of 0 or more")),
            Digits => {
                self.meter.charge(cost::DIGIT_LOOP)?;
                let digits = n.to_string().into_bytes().into_iter();
                return self
                    .list_of(digits.map(|digit| u64::from(digit - b'0').into()))?
                    .finish();
            }
            CountPrimes => {
                let n = small()
                    .ok()
                    .filter(|&n| n <= arith::MOST_COUNTED)
                    .ok_or_else(|| outside("up to 2**36"))?;
                self.meter.charge(cost::counting_primes(n))?;
                arith::count_primes(n).into()
            }
            Divisors if n < 1 => return list(&[]),
            Divisors => {
                self.meter.charge(games::factoring(small()?))?;
                let divisors = arith::divisors(small()?)?;
                self.meter.charge(games::DIVISOR * divisors.len() as u64)?;
                return list(&divisors);
            }
            _ if n < 1 => return Err(outside("of 1 or more")),
            _ => {
                self.meter.charge(games::factoring(small()?))?;
                return list(&arith::factor(small()?));
            }
        }))
    }

    fn sorted(&self, expr: &Expr, mut list: List) -> Result<List> {
        let items = list.items_mut();
        if items.iter().all(|item| item.as_int().is_some()) {
            let len = items.len() as u64;
            self.meter
                .charge(cost::ITEM * len * u64::from(len.max(1).ilog2()))?;
            items.sort_unstable_by_key(Value::as_int);
            return Ok(list);
        }
        // Comparing lists can fail, which the library's sorts do not allow for. This is a heap sort.
        let is_less = |a: &Value, b: &Value| self.order(expr, a, b).map(Ordering::is_lt);
        let (mut built, mut end) = (items.len() / 2, items.len());
        while end > 1 {
            if built > 0 {
                built -= 1;
            } else {
                end -= 1;
                items.swap(0, end);
            }
            let mut parent = built;
            while 2 * parent + 1 < end {
                let mut child = 2 * parent + 1;
                child += usize::from(child + 1 < end && is_less(&items[child], &items[child + 1])?);
                if !is_less(&items[parent], &items[child])? {
                    break;
                }
                items.swap(parent, child);
                parent = child;
            }
        }
        Ok(list)
    }
}

fn number(expr: &Expr, value: &Value) -> Result<Int> {
    value
        .as_int()
        .ok_or_else(|| mismatch(expr, value, "a number"))
}

/// The result of a fold, which is none if there were no items.
fn folded(expr: &Expr, primitive: Primitive, result: Option<Value>) -> Result<Value> {
    match (result, primitive) {
        (Some(result), _) => Ok(result),
        (None, Primitive::Min | Primitive::Max) => {
            Err(fault(expr, "has no items; give it default=0"))
        }
        (None, _) => Ok(Value::Int((primitive == Primitive::All).into())),
    }
}
