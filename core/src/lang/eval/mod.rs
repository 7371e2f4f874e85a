//! The plain evaluator, which defines what a tree means. Every faster method is tested against it.
//!
//! Each step is charged to the meter. A step with no value, such as a division by 0, is
//! `InvalidGame`, and the message quotes the step.

mod items;
mod lists;
mod primitives;
mod small;

use std::fmt::Display;

use smallvec::SmallVec;

use super::integer::{Int, TOO_LARGE};
use super::loops::Loops;
use super::tree::{Clause, Expr, Function, Name, Target};
use super::value::{List, ListKind, Value, list_bytes};
use crate::budget::cost::lang as cost;
use crate::budget::meter::Meter;
use crate::error::{Error, Result, error};

/// The variables that an expression can see.
#[derive(Clone, Copy, Default)]
pub(crate) struct Scope<'a> {
    bound: &'a [(&'a str, Value)],
    outer: Option<&'a Scope<'a>>,
}

type Bound<'a> = SmallVec<[(&'a str, Value); 4]>;

impl<'a> Scope<'a> {
    pub(crate) fn new(bound: &'a [(&'a str, Value)]) -> Self {
        Self { bound, outer: None }
    }

    fn with(&'a self, bound: &'a [(&'a str, Value)]) -> Self {
        let outer = Some(self);
        Self { bound, outer }
    }

    #[inline]
    fn get(&self, name: &str) -> Option<&'a Value> {
        let mut scope = Some(self);
        while let Some(Scope { bound, outer }) = scope {
            if let Some((_, value)) = bound.iter().rev().find(|(other, _)| is_same(name, other)) {
                return Some(value);
            }
            scope = *outer;
        }
        None
    }
}

/// As `a == b`, whose call of `memcmp` would cost more than the rest of a look-up.
#[inline]
fn is_same(a: &str, b: &str) -> bool {
    a.len() == b.len() && a.bytes().zip(b.bytes()).all(|(a, b)| a == b)
}

#[cold]
fn fault(expr: &Expr, what: impl Display) -> Error {
    error!(InvalidGame, "{} {what}", expr.quoted())
}

#[cold]
fn mismatch(expr: &Expr, value: &Value, wanted: &str) -> Error {
    let hint = match value {
        Value::Int(_) => "",
        Value::List(list) if list.kind != ListKind::Set => "",
        _ if wanted == "a list" => "; put list(...) around it",
        _ => "",
    };
    fault(
        expr,
        format_args!("needs {wanted}, but has {}{hint}", value.described()),
    )
}

pub(crate) struct Evaluator<'a> {
    parameters: &'a [(Name, Value)],
    meter: &'a Meter<'a>,
    /// The reading of [`list_bytes`] before any list of this evaluator was made.
    first_bytes: i64,
}

impl<'a> Evaluator<'a> {
    pub(crate) fn new(parameters: &'a [(Name, Value)], meter: &'a Meter<'a>) -> Self {
        Self {
            parameters,
            meter,
            first_bytes: list_bytes(),
        }
    }

    /// The `given` parameters, followed by those that a program's `values` define.
    pub(crate) fn parameters(
        mut given: Vec<(Name, Value)>,
        values: &[(Name, Expr)],
        meter: &Meter,
    ) -> Result<Vec<(Name, Value)>> {
        let first_bytes = list_bytes();
        for (name, expr) in values {
            let evaluator = Evaluator {
                parameters: &given,
                meter,
                first_bytes,
            };
            let value = evaluator.value(expr, &Scope::default());
            given.push((
                name.clone(),
                value.map_err(|error| error.at(format_args!("in {name}")))?,
            ));
        }
        Ok(given)
    }

    pub(crate) fn call(&self, function: &Function, arguments: &[Value]) -> Result<Value> {
        let bound = self.bind_arguments(function, arguments.iter().cloned())?;
        self.value(&function.body, &Scope::new(&bound))
    }

    /// Calls a function with the numbers of a position as its arguments.
    pub(crate) fn call_on(&self, function: &Function, position: &[u64]) -> Result<Value> {
        let bound = self.bind_arguments(function, position.iter().map(|&heap| heap.into()))?;
        self.value(&function.body, &Scope::new(&bound))
    }

    /// The variables of a function's body, for [`Scope::new`].
    pub(crate) fn bind_arguments<'f>(
        &self,
        function: &'f Function,
        mut arguments: impl ExactSizeIterator<Item = Value>,
    ) -> Result<Bound<'f>> {
        let count = arguments.len();
        if !function.takes(count) {
            let (name, least) = (&function.name, function.arguments.len());
            let more = if function.rest.is_some() {
                " or more"
            } else {
                ""
            };
            return Err(error!(
                InvalidGame,
                "{name} takes {least}{more} arguments, not {count}"
            ));
        }
        let names = function.arguments.iter().map(|name| &**name);
        let mut bound = Bound::from_iter(names.zip(&mut arguments));
        if let Some(rest) = &function.rest {
            bound.push((rest, self.list_of(arguments)?.finish()?));
        }
        Ok(bound)
    }

    /// Runs the loops, and gives `visit` the expression of each item with the scope for it.
    pub(crate) fn run<E: From<Error>>(
        &self,
        loops: &Loops,
        scope: &Scope,
        visit: &mut impl FnMut(&Expr, &Scope) -> std::result::Result<(), E>,
    ) -> std::result::Result<(), E> {
        match loops {
            Loops::Yield(item) => visit(item, scope),
            Loops::Sequence(parts) => parts
                .iter()
                .try_for_each(|part| self.run(part, scope, visit)),
            Loops::If(condition, branches) => {
                let branch = &branches[usize::from(!self.is_true(condition, scope)?)];
                self.run(branch, scope, visit)
            }
            Loops::Let(bindings, body) => {
                self.run(body, &scope.with(&self.bind_all(bindings, scope)?), visit)
            }
            Loops::For(target, list, body) => {
                let (mut items, mut bound) = (self.items(list, scope)?, Bound::new());
                while let Some(item) = items.next(self)? {
                    bound.clear();
                    bind(target, item, list, &mut bound)?;
                    self.run(body, &scope.with(&bound), visit)?;
                }
                Ok(())
            }
        }
    }

    #[inline]
    pub(crate) fn int(&self, expr: &Expr, scope: &Scope) -> Result<Int> {
        if let Some(number) = self.try_small(expr, scope)? {
            return Ok(number.into());
        }
        let value = self.operand(expr, scope)?;
        value.as_int().ok_or_else(|| {
            fault(
                expr,
                format_args!("should be a number, but is {}", value.described()),
            )
        })
    }

    #[inline]
    pub(crate) fn is_true(&self, expr: &Expr, scope: &Scope) -> Result<bool> {
        Ok(match self.try_small(expr, scope)? {
            Some(number) => number != 0,
            None => self.operand(expr, scope)?.is_true(),
        })
    }

    /// As [`value`](Self::value), but quicker for a constant, a variable or plain arithmetic.
    #[inline(always)]
    pub(crate) fn operand(&self, expr: &Expr, scope: &Scope) -> Result<Value> {
        match expr {
            Expr::Int(number) => Ok(Value::Int(*number)),
            Expr::Name(name) => scope
                .get(name)
                .cloned()
                .ok_or_else(|| fault(expr, "has no value")),
            Expr::Binary(..) => match self.try_small(expr, scope)? {
                Some(number) => Ok(Value::Int(number.into())),
                None => self.value(expr, scope),
            },
            _ => self.value(expr, scope),
        }
    }

    pub(crate) fn value(&self, expr: &Expr, scope: &Scope) -> Result<Value> {
        self.meter.charge(cost::NODE)?;
        let truth = |truth: bool| Value::Int(truth.into());
        Ok(match expr {
            Expr::Int(_) | Expr::Name(_) => return self.operand(expr, scope),
            Expr::Bool(value) => truth(*value),
            Expr::Parameter(name) => self
                .parameter(name)
                .ok_or_else(|| fault(expr, "has no value"))?
                .clone(),
            Expr::Binary(operator, pair) => match (
                self.operand(&pair[0], scope)?,
                self.operand(&pair[1], scope)?,
            ) {
                (Value::Int(a), Value::Int(b)) => {
                    Value::Int(operator.apply(a, b).map_err(|what| fault(expr, what))?)
                }
                (left, right) => return self.binary_on_lists(expr, *operator, &left, &right),
            },
            Expr::Compare(first, others) => {
                let mut left = self.operand(first, scope)?;
                for (comparison, right) in others {
                    let right = self.operand(right, scope)?;
                    if !self.compare(expr, *comparison, &left, &right)? {
                        return Ok(truth(false));
                    }
                    left = right;
                }
                truth(true)
            }
            Expr::Not(operand) => truth(!self.is_true(operand, scope)?),
            Expr::And(pair) | Expr::Or(pair) => match self.operand(&pair[0], scope)? {
                left if left.is_true() == matches!(expr, Expr::Or(_)) => left,
                _ => return self.value(&pair[1], scope),
            },
            Expr::If(three) => {
                let branch = if self.is_true(&three[0], scope)? {
                    1
                } else {
                    2
                };
                return self.value(&three[branch], scope);
            }
            Expr::Index(pair) => match (self.operand(&pair[0], scope)?, self.int(&pair[1], scope)?)
            {
                (Value::Range(range), index) => {
                    Value::Int(range.item(place(expr, index, range.len)?))
                }
                (list, index) => {
                    let items = plain_list(expr, &list)?;
                    items[place(expr, index, items.len() as u128)? as usize].clone()
                }
            },
            Expr::Primitive(primitive, arguments) => {
                return self.primitive(expr, *primitive, arguments, scope);
            }
            _ => return self.rarer_value(expr, scope),
        })
    }

    #[inline]
    fn parameter(&self, name: &str) -> Option<&'a Value> {
        let found = self
            .parameters
            .iter()
            .find(|(other, _)| is_same(name, other));
        found.map(|(_, value)| value)
    }

    /// The other nodes. They are kept apart so that the frame of [`value`](Self::value) stays small.
    #[inline(never)]
    fn rarer_value(&self, expr: &Expr, scope: &Scope) -> Result<Value> {
        match expr {
            Expr::Negate(operand) => {
                let negated = self.int(operand, scope)?.checked_neg();
                negated
                    .map(Value::Int)
                    .ok_or_else(|| fault(expr, TOO_LARGE))
            }
            Expr::Invert(operand) => Ok(Value::Int(!self.int(operand, scope)?)),
            Expr::List(_, items) => self.unpacked(items, scope)?.finish(),
            Expr::Slice(list, bounds) => {
                self.slice(expr, &self.operand(list, scope)?, bounds, scope)
            }
            Expr::Comprehension(_, item, clauses) => {
                let mut list = self.list_of([])?;
                self.comprehend(clauses, scope, &mut |scope| {
                    self.push(&mut list, self.operand(item, scope)?)
                        .map(|()| true)
                })?;
                list.finish()
            }
            Expr::Let(bindings, body) => {
                self.value(body, &scope.with(&self.bind_all(bindings, scope)?))
            }
            Expr::Reduce(reduce) => {
                let mut items = self.items(&reduce.list, scope)?;
                let mut total = self.value(&reduce.start, scope)?;
                while let Some(item) = items.next(self)? {
                    let bound = [(&*reduce.total, total), (&*reduce.item, item)];
                    total = self.value(&reduce.step, &scope.with(&bound))?;
                }
                Ok(total)
            }
            Expr::Call(function, arguments) => {
                self.call(function, self.unpacked(arguments, scope)?.items())
            }
            _ => Err(fault(expr, "cannot stand here")),
        }
    }

    /// Calls `visit` with the scope of each item of a comprehension, for as long as it gives true.
    fn comprehend(
        &self,
        clauses: &[Clause],
        scope: &Scope,
        visit: &mut dyn FnMut(&Scope) -> Result<bool>,
    ) -> Result<bool> {
        match clauses {
            [] => visit(scope),
            [Clause::If(condition), inner @ ..] => {
                Ok(!self.is_true(condition, scope)? || self.comprehend(inner, scope, visit)?)
            }
            [Clause::For(target, list), inner @ ..] => {
                let (mut items, mut bound) = (self.items(list, scope)?, Bound::new());
                while let Some(item) = items.next(self)? {
                    bound.clear();
                    bind(target, item, list, &mut bound)?;
                    if !self.comprehend(inner, &scope.with(&bound), visit)? {
                        return Ok(false);
                    }
                }
                Ok(true)
            }
        }
    }

    fn bind_all<'e>(&self, bindings: &'e [(Name, Expr)], scope: &Scope) -> Result<Bound<'e>> {
        let bind = |(name, value): &'e (Name, Expr)| Ok((&**name, self.value(value, scope)?));
        bindings.iter().map(bind).collect()
    }

    /// The items of a list or the arguments of a call, with each starred list spread out.
    fn unpacked(&self, items: &[Expr], scope: &Scope) -> Result<List> {
        let mut list = self.list_of([])?;
        for item in items {
            match item {
                Expr::Star(inner) => self.items(inner, scope)?.append_to(&mut list, self)?,
                _ => self.push(&mut list, self.operand(item, scope)?)?,
            }
        }
        Ok(list)
    }

    fn list_of(&self, items: impl IntoIterator<Item = Value>) -> Result<List> {
        let (mut items, mut list) = (items.into_iter(), List::new());
        self.meter.charge(cost::LIST)?;
        self.reserve(&mut list, items.size_hint().0 as u128)?;
        items.try_for_each(|item| self.push(&mut list, item))?;
        Ok(list)
    }

    /// Fails at once where so many more items are past the budget of memory.
    fn reserve(&self, list: &mut List, more: u128) -> Result<()> {
        let bytes =
            u64::try_from(more.saturating_mul(size_of::<Value>() as u128)).unwrap_or(u64::MAX);
        let fits = self.meter.fits(self.held_bytes().saturating_add(bytes));
        fits.map_err(|error| error.reached(format_args!("a list of {more} items")))?;
        list.reserve(more.try_into().unwrap_or(usize::MAX))
    }

    #[inline]
    fn push(&self, list: &mut List, item: Value) -> Result<()> {
        self.meter.charge(cost::ITEM)?;
        list.push(item)?;
        self.meter.fits(self.held_bytes())
    }

    #[inline]
    fn held_bytes(&self) -> u64 {
        (list_bytes() - self.first_bytes).max(0) as u64
    }
}

#[inline]
fn plain_list<'v>(expr: &Expr, value: &'v Value) -> Result<&'v [Value]> {
    value
        .as_list(ListKind::Plain)
        .ok_or_else(|| mismatch(expr, value, "a list"))
}

/// The place that an index means in a list of this length.
#[inline]
fn place(expr: &Expr, index: Int, len: u128) -> Result<u128> {
    let place = if index < 0 {
        len.checked_sub(index.unsigned_abs())
    } else {
        Some(index as u128)
    };
    let place = place.filter(|&place| place < len);
    place.ok_or_else(|| {
        fault(
            expr,
            format_args!("has the index {index} in a list of length {len}"),
        )
    })
}

/// Binds a loop's variables to one item of `list`.
#[inline]
fn bind<'t>(target: &'t Target, item: Value, list: &Expr, bound: &mut Bound<'t>) -> Result<()> {
    match target {
        Target::Name(name) => bound.push((name, item)),
        Target::List(targets) => {
            let parts = item
                .as_list(ListKind::Plain)
                .filter(|parts| parts.len() == targets.len());
            let unfit = || {
                fault(
                    list,
                    format_args!("holds {}, which does not fit `{target}`", item.described()),
                )
            };
            for (target, part) in targets.iter().zip(parts.ok_or_else(unfit)?) {
                bind(target, part.clone(), list, bound)?;
            }
        }
    }
    Ok(())
}
