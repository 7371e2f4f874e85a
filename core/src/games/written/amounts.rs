//! Reads a heap rule as a subtraction game, where it is one.
//!
//! Each option must be `n - amount`, and its conditions may use n only to say that the amount fits.
//! Conditions are compared as sums of terms, so `t <= n`, `n - t >= 0` and `range(1, n + 1)` all
//! say the same. Whatever is not recognised is left to the other methods.

use crate::games::subtraction::TakeSet;
use crate::lang::eval::{Evaluator, Scope};
use crate::lang::integer::{Comparison, Int, Operator};
use crate::lang::linear::Linear;
use crate::lang::loops::Loops;
use crate::lang::primitive::Primitive;
use crate::lang::tree::{Brackets, Clause, Expr, Name, Target, has_star};
use crate::lang::value::{ListKind, Value};
use crate::model::formula::{Number, Takes};

/// The most loops and conditions that are read, and the most nodes in each of their expressions.
const MOST_STEPS: usize = 200;

/// A subtraction set in terms of a rule's parameters.
#[derive(Default)]
pub(crate) struct Amounts {
    /// An item's index is one into `values`.
    pub parts: Vec<Takes>,
    /// Expressions that use no variable but parameters.
    pub values: Vec<Expr>,
}

/// The loops and conditions around an option.
#[derive(Clone, Default)]
struct Context {
    clauses: Vec<Clause>,
    /// The variables that stand for an expression in n.
    aliases: Vec<(Name, Expr)>,
}

impl Amounts {
    pub(super) fn of(loops: &Loops, heap: &Name) -> Option<Self> {
        let mut reader = Reader {
            heap,
            amounts: Self::default(),
            steps: 0,
        };
        reader
            .read(loops, &Context::default())
            .map(|()| reader.amounts)
    }

    /// The set for a game's parameters. None unless every amount is a number of at least 1.
    pub(super) fn set(&self, evaluator: &Evaluator) -> Option<TakeSet> {
        let numbers = |expr| match evaluator.value(expr, &Scope::default()).ok()? {
            Value::Int(number) => u64::try_from(number).is_ok().then(|| vec![number]),
            list => {
                let (items, mut numbers) = (list.as_list(ListKind::Plain)?, Vec::new());
                numbers.try_reserve_exact(items.len()).ok()?;
                numbers.extend(
                    items
                        .iter()
                        .map_while(Value::as_int)
                        .take_while(|&amount| amount > 0),
                );
                (numbers.len() == items.len()).then_some(())?;
                // No heap is large enough for a larger amount.
                numbers.retain(|&amount| amount <= u64::MAX.into());
                Some(numbers)
            }
        };
        let values: Vec<Vec<Int>> = self.values.iter().map(numbers).collect::<Option<_>>()?;
        let is_number = |number| match number {
            Number::Item(index) => evaluator
                .int(&self.values[index], &Scope::default())
                .is_ok(),
            Number::Fixed(_) => true,
        };
        let are_numbers = |part: &Takes| !matches!(*part, Takes::Range(least, most) if !is_number(least) || !is_number(most));
        self.parts.iter().all(are_numbers).then_some(())?;
        TakeSet::from_parts(&self.parts, &|index| &values[index]).ok()
    }

    fn number(&mut self, expr: Expr) -> Number {
        if let Expr::Int(number) = expr
            && let Ok(number) = number.try_into()
        {
            return Number::Fixed(number);
        }
        Number::Item(self.value(expr))
    }

    fn value(&mut self, expr: Expr) -> usize {
        self.values
            .iter()
            .position(|known| *known == expr)
            .unwrap_or_else(|| {
                self.values.push(expr);
                self.values.len() - 1
            })
    }

    fn add_range(&mut self, least: Expr, most: Expr) {
        let range = Takes::Range(self.number(least), self.number(most));
        self.parts.push(range);
    }
}

struct Reader<'a> {
    heap: &'a Name,
    amounts: Amounts,
    steps: usize,
}

impl Reader<'_> {
    fn read(&mut self, loops: &Loops, outer: &Context) -> Option<()> {
        self.steps += 1;
        (self.steps < MOST_STEPS).then_some(())?;
        let mut context = outer.clone();
        match loops {
            Loops::Sequence(parts) => parts.iter().try_for_each(|part| self.read(part, outer)),
            Loops::Yield(option) => self.read_option(&outer.expand(option)?, &outer.clauses),
            Loops::If(condition, branches) => {
                let condition = outer.expand(condition)?;
                [condition.clone(), Expr::Not(condition.into())]
                    .iter()
                    .zip(&**branches)
                    .try_for_each(|(condition, branch)| {
                        context.clauses.truncate(outer.clauses.len());
                        context
                            .clauses
                            .extend(condition.conjuncts().into_iter().map(Clause::If));
                        self.read(branch, &context)
                    })
            }
            Loops::Let(bindings, body) => {
                for (name, value) in bindings {
                    context.aliases.push((name.clone(), outer.expand(value)?));
                }
                self.read(body, &context)
            }
            Loops::For(Target::Name(name), Expr::List(_, items), body)
                if !has_star(items) && items.len() <= 8 =>
            {
                items.iter().try_for_each(|item| {
                    context.aliases.truncate(outer.aliases.len());
                    context.aliases.push((name.clone(), outer.expand(item)?));
                    self.read(body, &context)
                })
            }
            Loops::For(target @ Target::Name(name), list, body) => {
                let binds =
                    |clause: &Clause| matches!(clause, Clause::For(other, _) if other == target);
                let is_taken = name == self.heap
                    || outer.clauses.iter().any(binds)
                    || outer.aliases.iter().any(|(alias, _)| alias == name);
                context
                    .clauses
                    .push(Clause::For(target.clone(), outer.expand(list)?));
                (!is_taken).then(|| self.read(body, &context))?
            }
            Loops::For(..) => None,
        }
    }

    fn read_option(&mut self, option: &Expr, clauses: &[Clause]) -> Option<()> {
        let left = Linear::of(option)?;
        let amount = Linear::of(&Expr::Name(self.heap.clone()))?.plus(&left, -1)?;
        // Each of `bounds` is at least 0 for an option, and `others` do not use n.
        let (mut bounds, mut others) = (Vec::new(), Vec::new());
        for clause in clauses {
            match clause {
                Clause::If(condition) if condition.uses(self.heap) => {
                    bounds.push(self.as_bound(condition)?)
                }
                _ => others.push(clause.clone()),
            }
        }
        if let [
            Clause::For(Target::Name(variable), Expr::Primitive(Primitive::Range, ends)),
            filters @ ..,
        ] = &others[..]
            && let Some(()) =
                self.read_range(variable, ends, filters, &amount, &left, bounds.clone())
        {
            return Some(());
        }
        let loops_on_heap =
            |clause: &Clause| matches!(clause, Clause::For(_, list) if list.uses(self.heap));
        let amount = amount.to_expr();
        (self.only_say_that_it_fits(&bounds, &left)
            && !amount.uses(self.heap)
            && !others.iter().any(loops_on_heap))
        .then_some(())?;
        let list = match &others[..] {
            [] => {
                self.amounts.add_range(amount.clone(), amount);
                return Some(());
            }
            _ => {
                if let Clause::If(_) = others[0] {
                    others.insert(
                        0,
                        Clause::For(
                            Target::Name("_".into()),
                            Expr::List(Brackets::Square, vec![Expr::Int(0)]),
                        ),
                    );
                }
                Expr::Comprehension(Brackets::Square, amount.into(), others)
            }
        };
        let part = Takes::List(self.amounts.value(list));
        self.amounts.parts.push(part);
        Some(())
    }

    /// A sum that is at least 0 exactly where the condition holds. The heap is never negative.
    fn as_bound(&self, condition: &Expr) -> Option<Linear> {
        let heap = Expr::Name(self.heap.clone());
        match *condition == heap
            || *condition == heap.clone().compare(Comparison::Unequal, Expr::Int(0))
        {
            true => Linear::of(&heap)?.shifted(-1),
            false => Linear::of_inequality(condition),
        }
    }

    /// Whether the bounds hold exactly where the heap that is `left` is at least 0, given an amount of at least 1.
    fn only_say_that_it_fits(&self, bounds: &[Linear], left: &Linear) -> bool {
        let excess = |bound: &Linear, over: &Linear| bound.plus(over, -1)?.as_constant();
        let heap = Linear::of(&Expr::Name(self.heap.clone())).unwrap_or_default();
        let follows =
            |bound: &Linear| excess(bound, left) >= Some(0) || excess(bound, &heap) >= Some(-1);
        bounds.iter().any(|bound| excess(bound, left) == Some(0)) && bounds.iter().all(follows)
    }

    /// Reads an option whose one loop runs over a range, with some conditions that do not use n.
    fn read_range(
        &mut self,
        variable: &Name,
        ends: &[Expr],
        filters: &[Clause],
        amount: &Linear,
        left: &Linear,
        mut bounds: Vec<Linear>,
    ) -> Option<()> {
        let (start, stop) = match ends {
            [stop] => (&Expr::Int(0), stop),
            [start, stop] | [start, stop, Expr::Int(1)] => (start, stop),
            _ => return None,
        };
        let (name, heap) = (Expr::Name(variable.clone()), Expr::Name(self.heap.clone()));
        let item = Linear::of(&name)?;
        if filters.is_empty() && *start == Expr::Int(1) {
            let power = |exponent| {
                let product = (1..exponent).fold(name.clone(), |all, _| {
                    all.binary(Operator::Multiply, name.clone())
                });
                [
                    product,
                    name.clone().binary(Operator::Power, Expr::Int(exponent)),
                ]
                .contains(&amount.to_expr())
            };
            let last = Linear::of(stop)?.shifted(-1)?.to_expr();
            let is_root = power(2) && last == Expr::Primitive(Primitive::Isqrt, vec![heap.clone()]);
            if (power(2) || power(3)) && (is_root || last == heap) {
                bounds.extend(is_root.then(|| left.clone()));
                self.only_say_that_it_fits(&bounds, left).then_some(())?;
                self.amounts.parts.push(if power(2) {
                    Takes::Squares
                } else {
                    Takes::Cubes
                });
                return Some(());
            }
        }
        for least in Linear::of(start)?.cases(Primitive::Max)? {
            bounds.push(item.plus(&least, -1)?);
        }
        for end in Linear::of(stop)?.cases(Primitive::Min)? {
            bounds.push(end.plus(&item, -1)?.shifted(-1)?);
        }
        // The variable is the amount or the heap that is left, up to a constant.
        let is_amount = amount.plus(&item, -1)?.as_constant().is_some();
        (is_amount || left.plus(&item, -1)?.as_constant().is_some()).then_some(())?;
        let (mut on_heap, mut floors, mut ceilings) = (Vec::new(), Vec::new(), Vec::new());
        for bound in bounds {
            let is_fixed = |sum: &Linear| sum.to_expr().free_names().is_empty();
            match (amount.plus(&bound, -1)?, amount.plus(&bound, 1)?) {
                (floor, _) if is_fixed(&floor) => floors.push(floor.to_expr()),
                (_, ceiling) if is_fixed(&ceiling) => ceilings.push(ceiling.to_expr()),
                _ => on_heap.push(bound),
            }
        }
        self.only_say_that_it_fits(&on_heap, left).then_some(())?;
        let extreme = |primitive, mut all: Vec<Expr>| match all.len() {
            0 | 1 => all.pop(),
            _ => Some(Expr::Primitive(primitive, all)),
        };
        let (least, most) = (
            extreme(Primitive::Max, floors)?,
            extreme(Primitive::Min, ceilings),
        );
        match (filters, most) {
            ([], most) => self
                .amounts
                .add_range(least, most.unwrap_or(Expr::Int(u64::MAX.into()))),
            _ if *amount != item => return None,
            ([Clause::If(filter)], None) => {
                let parts = match least {
                    Expr::Int(least @ 0..=2) => as_set(filter, &name, least)?,
                    _ => return None,
                };
                self.amounts.parts.extend(parts);
            }
            (_, None) => return None,
            (_, Some(most)) => {
                filters
                    .iter()
                    .all(|clause| matches!(clause, Clause::If(_)))
                    .then_some(())?;
                let range = Expr::Primitive(
                    Primitive::Range,
                    vec![least, most.binary(Operator::Add, Expr::Int(1))],
                );
                let clauses = [
                    &[Clause::For(Target::Name(variable.clone()), range)],
                    filters,
                ]
                .concat();
                let part = Takes::List(self.amounts.value(Expr::Comprehension(
                    Brackets::Square,
                    name.into(),
                    clauses,
                )));
                self.amounts.parts.push(part);
            }
        }
        Some(())
    }
}

/// The numbers from `least <= 2` on for which a condition such as `t == 1 or is_prime(t)` holds.
fn as_set(condition: &Expr, variable: &Expr, least: Int) -> Option<Vec<Takes>> {
    let single = |expr: &Expr| match *expr {
        Expr::Int(number) if number >= least => u64::try_from(number)
            .ok()
            .map(Number::Fixed)
            .map(|number| Takes::Range(number, number)),
        _ => None,
    };
    match condition {
        Expr::Or(pair) => Some(
            [
                as_set(&pair[0], variable, least)?,
                as_set(&pair[1], variable, least)?,
            ]
            .concat(),
        ),
        Expr::Primitive(Primitive::IsPrime, only) if only[0] == *variable => {
            Some(vec![Takes::Primes])
        }
        Expr::Compare(left, others) if **left == *variable => match &others[..] {
            [(Comparison::Equal, number)] => Some(vec![single(number)?]),
            [(Comparison::In, Expr::List(_, numbers))] => numbers.iter().map(single).collect(),
            _ => None,
        },
        _ => None,
    }
}

impl Context {
    /// The expression with each alias written out. None if a variable of its own could hide one.
    fn expand(&self, expr: &Expr) -> Option<Expr> {
        let (mut expanded, mut is_changed) = (expr.clone(), false);
        expanded.replace_free(&mut Vec::new(), &mut |name| {
            let (_, value) = self.aliases.iter().rfind(|(alias, _)| alias == name)?;
            is_changed = true;
            Some(value.clone())
        });
        let binds = |node: &Expr| {
            matches!(
                node,
                Expr::Comprehension(..) | Expr::Let(..) | Expr::Reduce(_)
            )
        };
        (!is_changed || (!expr.any(binds) && expanded.extent().nodes <= MOST_STEPS))
            .then_some(expanded)
    }
}
