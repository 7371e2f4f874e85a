//! Lists, whose items may each be there or not.

use super::super::diagram::{ALL, NONE, Set};
use super::super::number::Number;
use super::{Items, Scope, Term, Translator, fixed, obstacle};
use crate::error::Result;
use crate::lang::integer::{Comparison, Int, Operator};
use crate::lang::primitive::Primitive;
use crate::lang::tree::Expr;

pub(super) const MOST_ITEMS: Int = 4096;
/// The evaluator allows deeper lists, and a call adds a level.
const MOST_NESTING: usize = 6;

impl Translator<'_> {
    /// Makes a list, and notes which items are always or never there on this path.
    pub(super) fn collect(
        &self,
        expr: &Expr,
        mut items: Vec<(Set, Term)>,
        path: Set,
    ) -> Result<Term> {
        self.check_nesting(expr, &items, 1)?;
        items.retain(|(has, _)| *has == ALL || self.d.meet(path, *has));
        for (has, _) in items
            .iter_mut()
            .filter(|(has, _)| !self.d.meet(path, !*has))
        {
            *has = ALL;
        }
        Ok(Term::List(items.into()))
    }

    fn check_nesting(&self, expr: &Expr, items: &[(Set, Term)], level: usize) -> Result<()> {
        self.spend(items.len())?;
        items.iter().try_for_each(|(_, item)| match item {
            _ if level > MOST_NESTING => Err(obstacle(expr, "nests its lists too deeply")),
            Term::List(inner) | Term::Distinct(inner) => self.check_nesting(expr, inner, level + 1),
            _ => Ok(()),
        })
    }

    /// What a loop would read. A range must be short.
    pub(super) fn items(&self, expr: &Expr, list: &Term, path: Set) -> Result<Items> {
        let Term::Range(start, stop, step) = list else {
            return match list {
                Term::Distinct(items) => Ok(items.clone()),
                _ => list.plain(expr).cloned(),
            };
        };
        let count = self.longest(start, stop, *step, path);
        if count > MOST_ITEMS {
            return Err(obstacle(expr, "makes a long list"));
        }
        self.spend(count as usize)?;
        let (mut next, mut items) = (start.clone(), Vec::new());
        for _ in 0..count {
            let item = Number::new(next.bits().iter().take(128).copied());
            items.push((self.is_before(&next, stop, *step), Term::Number(item)));
            next = self.d.add(&next, &Number::of(*step));
        }
        self.collect(expr, items, path)?.plain(expr).cloned()
    }

    /// The most items that a range has on this path.
    pub(super) fn longest(&self, start: &Number, stop: &Number, step: Int, path: Set) -> Int {
        let (low, high) = if step > 0 {
            (start, stop)
        } else {
            (stop, start)
        };
        match self.d.greatest(&self.d.subtract(high, low), path) {
            Int::MAX => Int::MAX,
            distance => (distance.max(0) as u128).div_ceil(step.unsigned_abs()) as Int,
        }
    }

    pub(super) fn is_before(&self, a: &Number, b: &Number, step: Int) -> Set {
        if step > 0 {
            self.d.less(a, b)
        } else {
            self.d.less(b, a)
        }
    }

    pub(super) fn is_in_range(
        &self,
        expr: &Expr,
        a: &Number,
        start: &Number,
        stop: &Number,
        step: Int,
    ) -> Result<Set> {
        let rest = |number| self.binary(expr, Operator::Modulo, number, &Number::of(step), ALL);
        let is_in_step = self.compare(expr, Comparison::Equal, &rest(a)?, &rest(start)?)?;
        let is_between = self.d.and(
            !self.is_before(a, start, step),
            self.is_before(a, stop, step),
        );
        Ok(self.d.and(is_in_step, is_between))
    }

    /// The index of each item, and then the length.
    pub(super) fn indices(&self, items: &[(Set, Term)]) -> Result<Vec<Number>> {
        self.spend(items.len())?;
        let mut all = vec![Number::of(0)];
        for (index, (has, _)) in items.iter().enumerate() {
            all.push(self.d.add(&all[index], &Number::unsigned([*has])));
        }
        Ok(all)
    }

    /// An index that counts from the start, for one that may count from the end.
    fn forward(&self, index: &Number, length: &Number) -> Number {
        self.d
            .select(index.sign(), &self.d.add(index, length), index)
    }

    /// For each item, where the index means it. It fails where the index means none.
    pub(super) fn places(
        &self,
        items: &[(Set, Term)],
        index: &Number,
        path: Set,
    ) -> Result<Vec<Set>> {
        let (d, indices) = (self.d, self.indices(items)?);
        let index = self.forward(index, &indices[items.len()]);
        self.fail(
            path,
            d.or(index.sign(), !d.less(&index, &indices[items.len()])),
        );
        Ok(items
            .iter()
            .zip(&indices)
            .map(|((has, _), own)| d.and(*has, d.equal(own, &index)))
            .collect())
    }

    /// For each item, where it is there and equals `wanted`.
    pub(super) fn matches(
        &self,
        expr: &Expr,
        items: &[(Set, Term)],
        wanted: &Term,
    ) -> Result<Vec<Set>> {
        let is_match = |(has, item): &(Set, Term)| {
            Ok(self
                .d
                .and(*has, self.compare(expr, Comparison::Equal, item, wanted)?))
        };
        items.iter().map(is_match).collect()
    }

    /// The first of the items that are there.
    pub(super) fn first(
        &self,
        expr: &Expr,
        items: impl DoubleEndedIterator<Item = (Set, Term)>,
    ) -> Result<Term> {
        let mut items = items.rev().filter(|(has, _)| *has != NONE);
        let last = items.next().map_or_else(|| Term::of(0), |(_, item)| item);
        items.try_fold(last, |later, (has, item)| {
            self.select(expr, has, &item, &later)
        })
    }

    pub(super) fn repeat(
        &self,
        expr: &Expr,
        items: &Items,
        count: &Number,
        path: Set,
    ) -> Result<Term> {
        let mut all = Vec::new();
        for (is_run, _) in self
            .items(expr, &Term::Range(Number::of(0), count.clone(), 1), path)?
            .iter()
        {
            self.spend(items.len())?;
            all.extend(
                items
                    .iter()
                    .map(|(has, item)| (self.d.and(*is_run, *has), item.clone())),
            );
        }
        self.collect(expr, all, path)
    }

    fn unpacked(&self, items: &[Expr], scope: &Scope, path: Set) -> Result<Vec<(Set, Term)>> {
        let mut all = Vec::new();
        for item in items {
            match item {
                Expr::Star(list) => {
                    let items = self.items(list, &self.value(list, scope, path)?, path)?;
                    self.spend(items.len())?;
                    all.extend_from_slice(&items);
                }
                _ => all.push((ALL, self.value(item, scope, path)?)),
            }
        }
        Ok(all)
    }

    pub(super) fn arguments(
        &self,
        expr: &Expr,
        arguments: &[Expr],
        scope: &Scope,
        path: Set,
    ) -> Result<Vec<Term>> {
        fixed(expr, &self.unpacked(arguments, scope, path)?)
    }

    #[inline(never)]
    pub(super) fn list_value(&self, expr: &Expr, scope: &Scope, path: Set) -> Result<Term> {
        match expr {
            Expr::List(_, items) => self.collect(expr, self.unpacked(items, scope, path)?, path),
            Expr::Index(pair) => {
                let list = self.value(&pair[0], scope, path)?;
                let items = list.plain(expr)?;
                let places = self.places(items, &self.number(&pair[1], scope, path)?, path)?;
                self.first(
                    expr,
                    places
                        .into_iter()
                        .zip(items.iter().map(|(_, item)| item.clone())),
                )
            }
            Expr::Slice(list, bounds) => {
                let bound = |index: usize| {
                    bounds[index]
                        .as_ref()
                        .map(|bound| self.number(bound, scope, path))
                        .transpose()
                };
                let list = self.value(list, scope, path)?;
                self.slice(
                    expr,
                    list.plain(expr)?,
                    [bound(0)?, bound(1)?, bound(2)?],
                    path,
                )
            }
            Expr::Comprehension(..) | Expr::Primitive(Primitive::Product, _) => {
                self.listed(expr, scope, path)
            }
            Expr::Primitive(primitive @ (Primitive::Any | Primitive::All), only)
                if !matches!(only[0], Expr::Star(_)) =>
            {
                Ok(Term::truth(self.quantify(
                    &only[0],
                    *primitive == Primitive::All,
                    scope,
                    path,
                )?))
            }
            Expr::Primitive(primitive, arguments) => {
                let arguments = self.arguments(expr, arguments, scope, path)?;
                match primitive.arguments().contains(&arguments.len()) {
                    true => self.primitive(expr, *primitive, &arguments, path),
                    false => Err(obstacle(expr, "has the wrong number of arguments")),
                }
            }
            _ => Err(obstacle(expr, "cannot stand here")),
        }
    }

    pub(super) fn step(&self, expr: &Expr, step: Option<&Number>) -> Result<Int> {
        let step = step
            .map_or(Some(1), Number::constant)
            .filter(|&step| step != 0);
        step.ok_or_else(|| obstacle(expr, "has a step that varies or is 0"))
    }

    fn slice(
        &self,
        expr: &Expr,
        items: &Items,
        [start, stop, step]: [Option<Number>; 3],
        path: Set,
    ) -> Result<Term> {
        let (d, step, indices) = (
            self.d,
            self.step(expr, step.as_ref())?,
            self.indices(items)?,
        );
        let length = &indices[items.len()];
        let low = Number::of(if step > 0 { 0 } else { -1 });
        let high = d.add(length, &low);
        let clamp = |index| d.max(&low, &d.min(&high, &self.forward(&index, length)));
        let (first, end) = if step > 0 {
            (&low, &high)
        } else {
            (&high, &low)
        };
        let (start, stop) = (
            start.map_or(first.clone(), clamp),
            stop.map_or(end.clone(), clamp),
        );
        let mut picked = Vec::new();
        for ((has, item), index) in items.iter().zip(&indices) {
            picked.push((
                d.and(*has, self.is_in_range(expr, index, &start, &stop, step)?),
                item.clone(),
            ));
        }
        if step < 0 {
            picked.reverse();
        }
        self.collect(expr, picked, path)
    }
}
