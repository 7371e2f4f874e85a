//! Evaluates a tree for all values of its variables at once.
//!
//! Each step has a *path*: the set where the evaluator would take it. Its value means nothing
//! outside that set. Where the evaluator would fail, the step adds to `faults`. What has no small
//! diagram, or is not of the right type, is `Unsupported`, and the message says what it is.

mod arithmetic;
mod lists;
pub(super) mod loops;
mod primitives;

use std::cell::Cell;
use std::fmt::Display;
use std::rc::Rc;

use super::diagram::{ALL, Diagrams, NONE, Set};
use super::layout::LOOPS;
use super::number::Number;
use crate::budget::cost::prove as cost;
use crate::budget::memory;
use crate::error::{Error, Result, error};
use crate::lang::integer::{Comparison, Int, Operator};
use crate::lang::tree::{Expr, Function, Name};

/// This bounds the memory of the terms too, since each takes a step to make.
const MOST_STEPS: usize = 300_000;
/// Terms are many small allocations, which cannot fail softly. So room for this many more steps is
/// asked for in advance.
const STEPS_AHEAD: usize = 1024;
/// The most bytes that a step keeps, and that copying an item of a list takes.
const STEP_BYTES: usize = 1024;
const COPY_BYTES: usize = 256;
/// Copying or searching so many names of a scope counts as one step.
const NAMES_PER_STEP: usize = 32;

#[derive(Clone, Debug)]
pub(super) enum Term {
    Number(Number),
    List(Items),
    /// A Python set, in rising order.
    Distinct(Items),
    /// The start, the stop and the step.
    Range(Number, Number, Int),
}

/// Each item comes with the set where the list has it, so that the length may vary.
pub(super) type Items = Rc<[(Set, Term)]>;
/// The last binding of a name counts.
pub(super) type Scope = Vec<(Name, Term)>;

impl Term {
    pub(super) fn of(number: Int) -> Self {
        Self::Number(Number::of(number))
    }

    fn truth(set: Set) -> Self {
        Self::Number(Number::unsigned([set]))
    }

    fn list(items: impl IntoIterator<Item = Self>) -> Self {
        Self::List(items.into_iter().map(|item| (ALL, item)).collect())
    }

    pub(super) fn number(&self, expr: &Expr) -> Result<&Number> {
        match self {
            Self::Number(number) => Ok(number),
            _ => Err(obstacle(expr, "has a list in place of a number")),
        }
    }

    fn plain(&self, expr: &Expr) -> Result<&Items> {
        match self {
            Self::List(items) => Ok(items),
            _ => Err(obstacle(expr, "needs a list")),
        }
    }
}

pub(super) fn obstacle(expr: &Expr, what: impl Display) -> Error {
    error!(Unsupported, "{} {what}", expr.quoted())
}

/// The items of a list whose length does not vary.
fn fixed(expr: &Expr, items: &[(Set, Term)]) -> Result<Vec<Term>> {
    let item = |(has, item): &(Set, Term)| (*has == ALL).then(|| item.clone());
    let items: Option<_> = items.iter().map(item).collect();
    items.ok_or_else(|| obstacle(expr, "works on a list whose length varies"))
}

pub(super) struct Translator<'a> {
    pub d: &'a Diagrams<'a>,
    pub parameters: Scope,
    /// Holds all that makes the evaluator fail. It is exact, but for the early end of `any` and `all`.
    pub faults: Cell<Set>,
    /// How many loop variables are in use.
    depth: Cell<u32>,
    /// How many loops, conditions and lists the current item is inside.
    nesting: Cell<usize>,
    steps: Cell<usize>,
    /// The step, and the number of nodes, at which to ask for room again.
    room_until: Cell<(usize, usize)>,
}

impl<'a> Translator<'a> {
    /// Takes the open parameters, and the definitions of the others.
    pub(super) fn new(
        d: &'a Diagrams<'a>,
        parameters: Scope,
        values: &[(Name, Expr)],
    ) -> Result<Self> {
        let mut this = Self {
            d,
            parameters,
            faults: NONE.into(),
            depth: 0.into(),
            nesting: 0.into(),
            steps: 0.into(),
            room_until: (0, 0).into(),
        };
        for (name, expr) in values {
            let value = this.value(expr, &Scope::new(), ALL)?;
            this.parameters.push((name.clone(), value));
        }
        Ok(this)
    }

    pub(super) fn fail(&self, path: Set, failing: Set) {
        let failing = self.d.exists(LOOPS, path, failing);
        self.faults.set(self.d.or(self.faults.get(), failing));
    }

    /// Counts steps that are about to be taken, and fails unless there is work and memory for them.
    fn spend(&self, steps: usize) -> Result<()> {
        let total = self.steps.get().saturating_add(steps);
        self.steps.set(total);
        if total > MOST_STEPS {
            return Err(error!(
                Unsupported,
                "the loops and lists are too long to write out"
            ));
        }
        // The diagrams' tables double at each power of 2, and may have taken the room.
        let (nodes, (last_step, most_nodes)) = (self.d.size(), self.room_until.get());
        if total >= last_step || nodes >= most_nodes {
            let bytes = (steps + STEPS_AHEAD) * STEP_BYTES + total * COPY_BYTES;
            if !memory::is_available(bytes as u64) {
                return Err(memory::out_of_memory());
            }
            let next = (total + STEPS_AHEAD, (nodes + 1).next_power_of_two());
            self.room_until.set(next);
        }
        self.d.check(steps as u64 * cost::TRANSLATION)
    }

    pub(super) fn bind(
        &self,
        function: &Function,
        arguments: impl IntoIterator<Item = Term>,
    ) -> Result<Scope> {
        let mut arguments = arguments.into_iter();
        let mut scope = Scope::from_iter(function.arguments.iter().cloned().zip(&mut arguments));
        let others = Vec::from_iter(arguments.map(|argument| (ALL, argument)));
        if !function.takes(scope.len() + others.len()) {
            return Err(error!(
                Unsupported,
                "{} is given the wrong number of arguments", function.name
            ));
        }
        if let Some(rest) = &function.rest {
            scope.push((rest.clone(), self.collect(&function.body, others, ALL)?));
        }
        Ok(scope)
    }

    fn with(&self, bindings: &[(Name, Expr)], scope: &Scope, path: Set) -> Result<Scope> {
        let mut inner = scope.clone();
        for (name, expr) in bindings {
            inner.push((name.clone(), self.value(expr, scope, path)?));
        }
        Ok(inner)
    }

    pub(super) fn number(&self, expr: &Expr, scope: &Scope, path: Set) -> Result<Number> {
        self.value(expr, scope, path)?.number(expr).cloned()
    }

    pub(super) fn condition(&self, expr: &Expr, scope: &Scope, path: Set) -> Result<Set> {
        Ok(self.is_true(&self.value(expr, scope, path)?))
    }

    fn is_true(&self, term: &Term) -> Set {
        match term {
            Term::Number(number) => self.d.any(number.bits().iter().copied()),
            Term::List(items) | Term::Distinct(items) => {
                self.d.any(items.iter().map(|item| item.0))
            }
            Term::Range(start, stop, step) => self.is_before(start, stop, *step),
        }
    }

    pub(super) fn value(&self, expr: &Expr, scope: &Scope, path: Set) -> Result<Term> {
        self.spend(1 + scope.len() / NAMES_PER_STEP)?;
        let d = self.d;
        let value = |expr| self.value(expr, scope, path);
        Ok(match expr {
            Expr::Int(number) => Term::of(*number),
            Expr::Bool(truth) => Term::truth(Set::of(*truth)),
            Expr::Name(name) | Expr::Parameter(name) => {
                let names = if matches!(expr, Expr::Name(_)) {
                    scope
                } else {
                    &self.parameters
                };
                let found = names.iter().rfind(|(other, _)| other == name);
                found
                    .ok_or_else(|| obstacle(expr, "has no value"))?
                    .1
                    .clone()
            }
            Expr::Negate(a) => self.limited(d.negate_in(ALL, &self.number(a, scope, path)?), path),
            Expr::Invert(a) => Term::Number(self.number(a, scope, path)?.inverted()),
            Expr::Not(a) => Term::truth(!self.condition(a, scope, path)?),
            Expr::Binary(operator, pair) => match (*operator, value(&pair[0])?, value(&pair[1])?) {
                (_, Term::Number(a), Term::Number(b)) => {
                    self.binary(expr, *operator, &a, &b, path)?
                }
                (Operator::Add, a, b) => {
                    self.collect(expr, [&a.plain(expr)?[..], b.plain(expr)?].concat(), path)?
                }
                (Operator::Multiply, Term::Number(count), list)
                | (Operator::Multiply, list, Term::Number(count)) => {
                    self.repeat(expr, list.plain(expr)?, &count, path)?
                }
                _ => return Err(obstacle(expr, "has no meaning for lists")),
            },
            Expr::Compare(first, others) => {
                let (mut left, mut holds) = (value(first)?, ALL);
                for (comparison, right) in others {
                    let path = d.and(path, holds);
                    if path != NONE {
                        let right = self.value(right, scope, path)?;
                        holds = d.and(holds, self.compare(expr, *comparison, &left, &right)?);
                        left = right;
                    }
                }
                Term::truth(holds)
            }
            Expr::And(pair) | Expr::Or(pair) => {
                let left = value(&pair[0])?;
                let goes_on = d.xor(self.is_true(&left), Set::of(matches!(expr, Expr::Or(_))));
                let right = |path| self.value(&pair[1], scope, path);
                self.branch(expr, goes_on, path, &right, &|_| Ok(left.clone()))?
            }
            Expr::If(three) => {
                let side = |index: usize| move |path| self.value(&three[index], scope, path);
                self.branch(
                    expr,
                    self.condition(&three[0], scope, path)?,
                    path,
                    &side(1),
                    &side(2),
                )?
            }
            Expr::Let(bindings, body) => {
                self.value(body, &self.with(bindings, scope, path)?, path)?
            }
            Expr::Call(function, arguments) => {
                let inner = self.bind(function, self.arguments(expr, arguments, scope, path)?)?;
                self.value(&function.body, &inner, path)?
            }
            Expr::Reduce(reduce) => {
                let mut total = value(&reduce.start)?;
                for (has, item) in self.items(expr, &value(&reduce.list)?, path)?.iter() {
                    let bound = [
                        (reduce.total.clone(), total.clone()),
                        (reduce.item.clone(), item.clone()),
                    ];
                    let step = |path| self.value(&reduce.step, &[scope, &bound[..]].concat(), path);
                    total = self.branch(expr, *has, path, &step, &|_| Ok(total.clone()))?;
                }
                total
            }
            _ => self.list_value(expr, scope, path)?,
        })
    }

    /// Evaluates each side only where it is taken.
    fn branch(
        &self,
        expr: &Expr,
        test: Set,
        path: Set,
        yes: &dyn Fn(Set) -> Result<Term>,
        no: &dyn Fn(Set) -> Result<Term>,
    ) -> Result<Term> {
        match (self.d.and(path, test), self.d.and(path, !test)) {
            (NONE, _) => no(path),
            (_, NONE) => yes(path),
            (inside, outside) => self.select(expr, test, &yes(inside)?, &no(outside)?),
        }
    }

    fn select(&self, expr: &Expr, test: Set, yes: &Term, no: &Term) -> Result<Term> {
        self.spend(1)?;
        let d = self.d;
        Ok(match (yes, no) {
            _ if test == ALL => yes.clone(),
            _ if test == NONE => no.clone(),
            (Term::Number(a), Term::Number(b)) => Term::Number(d.select(test, a, b)),
            (Term::Range(a, b, step), Term::Range(c, e, same)) if step == same => {
                Term::Range(d.select(test, a, c), d.select(test, b, e), *step)
            }
            (Term::List(a), Term::List(b)) => {
                let item = |index: usize| match (a.get(index), b.get(index)) {
                    (Some(&(in_a, ref a)), Some(&(in_b, ref b))) => {
                        Ok((d.choose(test, in_a, in_b), self.select(expr, test, a, b)?))
                    }
                    (Some((has, a)), None) => Ok((d.and(test, *has), a.clone())),
                    _ => Ok((d.and(!test, b[index].0), b[index].1.clone())),
                };
                self.spend(a.len().abs_diff(b.len()))?;
                Term::List((0..a.len().max(b.len())).map(item).collect::<Result<_>>()?)
            }
            _ => return Err(obstacle(expr, "gives values of two kinds")),
        })
    }

    fn compare(&self, expr: &Expr, comparison: Comparison, a: &Term, b: &Term) -> Result<Set> {
        use Comparison::*;
        self.spend(1)?;
        let d = self.d;
        Ok(match (comparison, a, b) {
            (AtMost | AtLeast | Unequal | NotIn, ..) => {
                !self.compare(expr, comparison.opposite(), a, b)?
            }
            (Greater, ..) => self.compare(expr, Less, b, a)?,
            (In, Term::Number(a), Term::Range(start, stop, step)) => {
                self.is_in_range(expr, a, start, stop, *step)?
            }
            (In, _, Term::List(items) | Term::Distinct(items)) => {
                d.any(self.matches(expr, items, a)?)
            }
            (Equal, Term::Number(a), Term::Number(b)) => d.equal(a, b),
            (Less, Term::Number(a), Term::Number(b)) => d.less(a, b),
            (Equal | Less, Term::List(a), Term::List(b)) => {
                self.spend(a.len().abs_diff(b.len()))?;
                let (a, b) = (fixed(expr, a)?, fixed(expr, b)?);
                let mut holds = Set::of(comparison.holds(a.len().cmp(&b.len())));
                for (a, b) in a.iter().zip(&b).rev() {
                    holds = d.choose(
                        self.compare(expr, Equal, a, b)?,
                        holds,
                        self.compare(expr, comparison, a, b)?,
                    );
                }
                holds
            }
            _ => return Err(obstacle(expr, "compares values of two kinds")),
        })
    }
}
