//! Runs loops. A short one is written out, and a long range gives its variable a track of its own.

use std::rc::Rc;

use super::super::diagram::{ALL, NONE, Set};
use super::super::layout::{LOOPS, loop_track};
use super::super::number::Number;
use super::{Scope, Term, Translator, fixed, obstacle};
use crate::error::{Result, error};
use crate::lang::integer::{Comparison, Int, Operator};
use crate::lang::loops::Loops;
use crate::lang::parse;
use crate::lang::primitive::Primitive;
use crate::lang::tree::{Clause, Expr, Target};

/// The longest range that is written out. One with a constant start may be longer, since its
/// variable is often an exponent.
const WRITTEN_OUT_FROM_CONSTANT: Int = 130;
const WRITTEN_OUT: Int = 4;
/// The most loops, conditions and lists around one item, which bounds the depth of the recursion.
const MOST_NESTED: usize = 120;

/// How one item of some loops is reached.
#[derive(Clone)]
pub(in super::super) struct Reach {
    /// Where it is surely reached, and where it may be, given the path to the loops.
    pub bounds: [Set; 2],
    /// That path, within the second bound.
    pub path: Set,
    /// The conditions that make the bounds differ, each with the truth that it needs.
    pub doubts: Vec<Rc<(Expr, Scope, bool)>>,
    /// Items come in the lexicographic order of these numbers. They fix every loop variable.
    pub order: Vec<Number>,
    may_doubt: bool,
    may_use_tracks: bool,
}

impl Reach {
    fn new(path: Set, may_doubt: bool, may_use_tracks: bool) -> Self {
        let (doubts, order) = (Vec::new(), Vec::new());
        Self {
            bounds: [ALL; 2],
            path,
            doubts,
            order,
            may_doubt,
            may_use_tracks,
        }
    }

    /// For the options of a rule.
    pub(in super::super) fn of_options(path: Set) -> Self {
        Self::new(path, true, true)
    }
}

type VisitItem<'v> = dyn FnMut(Term, &Reach) -> Result<()> + 'v;

fn bind(expr: &Expr, target: &Target, item: Term, scope: &mut Scope) -> Result<()> {
    match target {
        Target::Name(name) => scope.push((name.clone(), item)),
        Target::List(targets) => {
            let parts = fixed(expr, item.plain(expr)?)?;
            if parts.len() != targets.len() {
                return Err(obstacle(expr, "holds a list of the wrong length"));
            }
            for (target, part) in targets.iter().zip(parts) {
                bind(expr, target, part, scope)?;
            }
        }
    }
    Ok(())
}

impl Translator<'_> {
    /// Goes one level deeper. The body of a loop runs inside all that makes its list, so the
    /// parser's limit on depth is not enough.
    fn nested(&self, inside: impl FnOnce() -> Result<()>) -> Result<()> {
        let nesting = self.nesting.get();
        if nesting == MOST_NESTED {
            return Err(error!(Unsupported, "the loops nest too deeply"));
        }
        self.nesting.set(nesting + 1);
        let result = inside();
        self.nesting.set(nesting);
        result
    }

    /// Goes on within the bounds, at this place in the order, unless nothing is left.
    fn enter(
        &self,
        reach: &Reach,
        bounds: [Set; 2],
        place: Number,
        inside: impl FnOnce(Reach) -> Result<()>,
    ) -> Result<()> {
        self.spend(1)?;
        let mut reach = reach.clone();
        reach.path = self.d.and(reach.path, bounds[1]);
        reach.bounds = [0, 1].map(|side| self.d.and(reach.bounds[side], bounds[side]));
        reach.order.push(place);
        if reach.path == NONE {
            Ok(())
        } else {
            self.nested(|| inside(reach))
        }
    }

    pub(in super::super) fn run(
        &self,
        loops: &Loops,
        scope: &Scope,
        reach: &Reach,
        visit: &mut VisitItem,
    ) -> Result<()> {
        match loops {
            Loops::Yield(item) => visit(self.value(item, scope, reach.path)?, reach),
            Loops::Let(bindings, body) => {
                self.run(body, &self.with(bindings, scope, reach.path)?, reach, visit)
            }
            Loops::Sequence(parts) => parts.iter().zip(0..).try_for_each(|(part, place)| {
                self.enter(reach, [ALL; 2], Number::of(place), |reach| {
                    self.run(part, scope, &reach, visit)
                })
            }),
            Loops::If(condition, sides) => {
                let [surely, maybe] = match reach.may_doubt {
                    true => self.bounds(condition, scope, reach.path)?,
                    false => [self.condition(condition, scope, reach.path)?; 2],
                };
                let cases = [(true, [surely, maybe]), (false, [!maybe, !surely])];
                (cases.into_iter().zip(&**sides))
                    .filter(|(_, side)| **side != Loops::NOTHING)
                    .try_for_each(|((truth, bounds), side)| {
                        self.enter(reach, bounds, Number::of(truth.into()), |mut reach| {
                            if surely != maybe {
                                self.spend((condition.extent().nodes + scope.len()) / 8)?;
                                let doubt = (condition.clone(), scope.clone(), truth);
                                reach.doubts.push(doubt.into());
                            }
                            self.run(side, scope, &reach, visit)
                        })
                    })
            }
            Loops::For(target, list, body) => self.each(list, scope, reach, &mut |item, reach| {
                let mut inner = scope.clone();
                bind(list, target, item, &mut inner)?;
                self.run(body, &inner, reach, visit)
            }),
        }
    }

    /// Where a condition surely holds, and where it may. They differ for primes and divisors.
    fn bounds(&self, expr: &Expr, scope: &Scope, path: Set) -> Result<[Set; 2]> {
        let d = self.d;
        let not = |[surely, maybe]: [Set; 2]| [!maybe, !surely];
        let number = |expr| self.number(expr, scope, path);
        Ok(match expr {
            _ if path == NONE => [NONE; 2],
            Expr::Not(inner) => not(self.bounds(inner, scope, path)?),
            Expr::And(pair) | Expr::Or(pair) => {
                let flip = |bounds| {
                    if matches!(expr, Expr::Or(_)) {
                        not(bounds)
                    } else {
                        bounds
                    }
                };
                let left = flip(self.bounds(&pair[0], scope, path)?);
                let right = flip(self.bounds(&pair[1], scope, d.and(path, left[1]))?);
                flip([0, 1].map(|side| d.and(left[side], right[side])))
            }
            Expr::Call(function, arguments) => self.bounds(
                &function.body,
                &self.bind(function, self.arguments(expr, arguments, scope, path)?)?,
                path,
            )?,
            Expr::Primitive(Primitive::IsPrime, only) => match number(&only[0])? {
                number if number.constant().is_none() => self.prime_bounds(&number, path),
                number => {
                    [self.is_true(&self.on_numbers(
                        expr,
                        Primitive::IsPrime,
                        &[Term::Number(number)],
                        path,
                    )?); 2]
                }
            },
            Expr::Binary(Operator::Modulo, pair) => {
                not(self.divisor_bounds(expr, &number(&pair[0])?, &number(&pair[1])?, path)?)
            }
            Expr::Compare(rest, others) if matches!(**rest, Expr::Binary(Operator::Modulo, _)) => {
                match others[..] {
                    [(Comparison::Equal, Expr::Int(0))] => not(self.bounds(rest, scope, path)?),
                    [(Comparison::Unequal, Expr::Int(0))] => self.bounds(rest, scope, path)?,
                    _ => [self.condition(expr, scope, path)?; 2],
                }
            }
            _ => [self.condition(expr, scope, path)?; 2],
        })
    }

    /// Visits the items of a list without making it, where its form allows that.
    fn each(&self, list: &Expr, scope: &Scope, reach: &Reach, visit: &mut VisitItem) -> Result<()> {
        let arguments = |all| self.arguments(list, all, scope, reach.path);
        let over = |list: &Expr| {
            Loops::For(
                Target::Name("item".into()),
                list.clone(),
                Loops::Yield(Expr::name("item")).into(),
            )
        };
        let is_list = |expr: &Expr| {
            matches!(
                expr,
                Expr::List(..) | Expr::Comprehension(..) | Expr::Primitive(Primitive::List, _)
            )
        };
        let loops = match list {
            Expr::Comprehension(_, item, clauses) => {
                clauses
                    .iter()
                    .rev()
                    .fold(
                        Loops::Yield((**item).clone()),
                        |body, clause| match clause {
                            Clause::If(condition) => {
                                Loops::If(condition.clone(), [body, Loops::NOTHING].into())
                            }
                            Clause::For(target, list) => {
                                Loops::For(target.clone(), list.clone(), body.into())
                            }
                        },
                    )
            }
            Expr::If(three) => {
                Loops::If(three[0].clone(), [over(&three[1]), over(&three[2])].into())
            }
            Expr::Let(bindings, body) => Loops::Let(bindings.clone(), over(body).into()),
            Expr::Binary(Operator::Add, pair) if pair.iter().all(is_list) => {
                Loops::Sequence(pair.iter().map(over).collect())
            }
            Expr::Primitive(Primitive::List | Primitive::Tuple, only) => over(&only[0]),
            Expr::Call(function, all) => {
                let inner = self.bind(function, arguments(all)?)?;
                return self.nested(|| self.each(&function.body, &inner, reach, visit));
            }
            Expr::Primitive(Primitive::Product, all) => {
                return self.each_tuple(list, &arguments(all)?, &[], reach, visit);
            }
            Expr::Primitive(Primitive::Divisors, only) if reach.may_doubt => {
                let n = self.number(&only[0], scope, reach.path)?;
                if n.constant().is_some() {
                    return self.each_item(
                        list,
                        &self.value(list, scope, reach.path)?,
                        reach,
                        visit,
                    );
                }
                self.fail(reach.path, !self.d.less(&n, &Number::of(1 << 64)));
                let plain = parse::expression("[d for d in range(1, n + 1) if n % d == 0]", &[])?;
                return self.each(&plain, &vec![("n".into(), Term::Number(n))], reach, visit);
            }
            _ => return self.each_item(list, &self.value(list, scope, reach.path)?, reach, visit),
        };
        self.spend(list.extent().nodes / 8)?;
        self.nested(|| self.run(&loops, scope, reach, visit))
    }

    fn each_tuple(
        &self,
        expr: &Expr,
        lists: &[Term],
        chosen: &[Term],
        reach: &Reach,
        visit: &mut VisitItem,
    ) -> Result<()> {
        if chosen.is_empty() && lists.iter().any(|list| matches!(list, Term::Number(_))) {
            return Err(obstacle(expr, "needs a list"));
        }
        match lists.get(chosen.len()) {
            None => visit(Term::list(chosen.iter().cloned()), reach),
            Some(list) => self.each_item(expr, list, reach, &mut |item, reach| {
                self.each_tuple(expr, lists, &[chosen, &[item]].concat(), reach, visit)
            }),
        }
    }

    fn each_item(
        &self,
        expr: &Expr,
        list: &Term,
        reach: &Reach,
        visit: &mut VisitItem,
    ) -> Result<()> {
        if let Term::Range(start, stop, step) = list
            && let most = if start.constant().is_some() {
                WRITTEN_OUT_FROM_CONSTANT
            } else {
                WRITTEN_OUT
            }
            && reach.may_use_tracks
            && self.longest(start, stop, *step, reach.path) > most
        {
            let depth = self.depth.replace(self.depth.get() + 1);
            let track =
                loop_track(depth).ok_or_else(|| obstacle(expr, "is inside too many long loops"))?;
            let top = start.width().max(stop.width()) as u32 - 1;
            let is_natural = *step > 0 && !self.d.meet(reach.path, start.sign());
            let sign = if is_natural {
                NONE
            } else {
                self.d.variable(track, top)
            };
            let item = Number::new(
                (0..top)
                    .map(|bit| self.d.variable(track, bit))
                    .chain([sign]),
            );
            let is_inside = self.is_in_range(expr, &item, start, stop, *step)?;
            let place = if *step > 0 {
                item.clone()
            } else {
                item.inverted()
            };
            self.enter(reach, [is_inside; 2], place, |reach| {
                visit(Term::Number(item), &reach)
            })?;
            self.depth.set(depth);
            return Ok(());
        }
        (self.items(expr, list, reach.path)?.iter().zip(0..)).try_for_each(
            |((has, item), place)| {
                self.enter(reach, [*has; 2], Number::of(place), |reach| {
                    visit(item.clone(), &reach)
                })
            },
        )
    }

    /// Visits each form of a flat list, in which each item is always there. `chosen` opens it.
    pub(in super::super) fn each_form(
        &self,
        expr: &Expr,
        items: &[(Set, Term)],
        mut chosen: Vec<Number>,
        reach: &Reach,
        visit: &mut dyn FnMut(Vec<Number>, &Reach) -> Result<()>,
    ) -> Result<()> {
        for (index, (has, item)) in items.iter().enumerate() {
            let item = item.number(expr)?.clone();
            if self.d.meet(reach.path, !*has) {
                let forms = [(*has, [&chosen[..], &[item]].concat()), (!*has, chosen)];
                return forms.into_iter().try_for_each(|(set, chosen)| {
                    let others =
                        |reach| self.each_form(expr, &items[index + 1..], chosen, &reach, visit);
                    self.enter(reach, [set; 2], Number::of(0), others)
                });
            }
            chosen.push(item);
        }
        visit(chosen, reach)
    }

    /// The value of a comprehension or a product.
    pub(super) fn listed(&self, list: &Expr, scope: &Scope, path: Set) -> Result<Term> {
        let mut items = Vec::new();
        self.each(
            list,
            scope,
            &Reach::new(path, false, false),
            &mut |item, reach| {
                items.push((reach.bounds[0], item));
                Ok(())
            },
        )?;
        self.collect(list, items, path)
    }

    /// Where `any` or `all` of a list holds.
    pub(super) fn quantify(
        &self,
        list: &Expr,
        is_all: bool,
        scope: &Scope,
        path: Set,
    ) -> Result<Set> {
        let (d, mut found) = (self.d, NONE);
        let inner = loop_track(self.depth.get()).map_or(0, |first| LOOPS >> first << first);
        self.each(
            list,
            scope,
            &Reach::new(path, false, true),
            &mut |item, reach| {
                let settles = d.xor(self.is_true(&item), Set::of(is_all));
                found = d.or(found, d.exists(inner, reach.bounds[0], settles));
                Ok(())
            },
        )?;
        Ok(d.xor(found, Set::of(is_all)))
    }
}
