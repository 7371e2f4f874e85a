//! A translated expression, with what is known of it.

use std::rc::Rc;

use super::syntax::Code;
use super::types::{Storage, Type, clamp};
use crate::lang::integer::{Int, Operator};
use crate::lang::interval::Interval;
use crate::lang::tree::Name;

/// Values with one key are equal: they are one variable, or one operation on equal values.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Key(pub usize);

/// A value is at most the one with this key, plus this offset.
pub(super) type Bound = (Key, Int);

/// More bounds on one value seldom prove anything, and they would multiply.
pub(super) const MOST_BOUNDS: usize = 8;

/// How much work it is to evaluate some code again.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Work {
    /// A literal, or a variable that every function can see.
    Global,
    Variable,
    Arithmetic,
    Call,
}

#[derive(Clone)]
pub(crate) struct Value {
    /// It has no meaning for a number that is a `constant`, or for a list with `items`.
    pub(super) code: Code,
    pub(super) ty: Type,
    /// The machine type of the code, which may be wider than `ty` needs.
    pub(super) storage: Storage,
    pub(super) key: Key,
    pub(super) work: Work,
    pub(super) constant: Option<Int>,
    /// The items of a list that is not yet built, such as `(i, v[i])`. They may differ in type.
    pub(super) items: Option<Rc<[Value]>>,
    pub(super) bounds: Vec<Bound>,
    /// For `a - b`, the key of `b` and the largest `a`. So `x <= a - b` bounds `x + b`.
    pub(super) subtraction: Option<(Key, Int)>,
    /// For a comparison, the code of the opposite one.
    pub(super) opposite: Option<Code>,
    /// For a truth, what holds where it is false and where it is true.
    pub(super) facts: [Vec<Fact>; 2],
}

/// The value with this key lies in this interval, and has these bounds.
#[derive(Clone)]
pub(super) struct Fact {
    pub key: Key,
    pub range: Interval,
    pub bounds: Vec<Bound>,
}

/// The variables that an expression can see. Later ones hide earlier ones.
pub(crate) type Scope = Vec<(Name, Value)>;

impl Value {
    /// The numbers that it can be. For a list, any.
    pub(crate) fn range(&self) -> Interval {
        let known = self.constant.map(Interval::of);
        known.or(self.ty.range()).unwrap_or(Interval::ANY)
    }

    /// The same value, whose numbers are known from elsewhere to lie in this interval.
    pub(crate) fn assumed(mut self, range: Interval) -> Self {
        self.ty = self.ty.clamped(range);
        self
    }

    pub(crate) fn is_list(&self) -> bool {
        matches!(self.ty, Type::List(..))
    }

    pub(crate) fn items(&self) -> Option<&[Self]> {
        self.items.as_deref()
    }

    /// The bounds of a number that is at most this one plus `offset`.
    pub(super) fn bounds_plus(&self, offset: Int) -> Vec<Bound> {
        let own = self.constant.is_none().then_some((self.key, 0));
        let all = own.into_iter().chain(self.bounds.iter().copied());
        let moved = all.filter_map(|(key, own)| Some((key, own.checked_add(offset)?)));
        let is_useful = |&(_, offset): &Bound| i32::try_from(offset).is_ok();
        moved.filter(is_useful).take(MOST_BOUNDS).collect()
    }

    /// The bounds of a number that is one of these.
    pub(super) fn common_bounds(values: &[Self]) -> Vec<Bound> {
        let all = Vec::from_iter(values.iter().map(|value| value.bounds_plus(0)));
        let common = |&(key, _): &Bound| {
            let offsets = all.iter().map(|bounds| offset_to(bounds, key));
            Some((key, offsets.collect::<Option<Vec<_>>>()?.into_iter().max()?))
        };
        all.iter().take(1).flatten().filter_map(common).collect()
    }

    /// The interval of `self - other`.
    pub(super) fn minus(&self, other: &Self) -> Interval {
        let plain = self.range().apply(Operator::Subtract, other.range());
        let most = offset_to(&self.bounds_plus(0), other.key).unwrap_or(Int::MAX);
        let least = offset_to(&other.bounds_plus(0), self.key).map_or(Int::MIN, |offset| -offset);
        clamp(Interval::new(least.min(most), most), plain)
    }
}

fn offset_to(bounds: &[Bound], key: Key) -> Option<Int> {
    let offsets = bounds.iter().filter(|bound| bound.0 == key);
    offsets.map(|bound| bound.1).min()
}

impl Fact {
    pub(super) fn new(key: Key, range: Interval, bounds: Vec<Bound>) -> Self {
        Self { key, range, bounds }
    }
}
