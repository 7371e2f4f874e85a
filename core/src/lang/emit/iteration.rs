//! Loops over the items of a list expression. A range, a slice or a comprehension is never built
//! just to be read.

use super::lists::Visit;
use super::syntax::{Counting, Language};
use super::types::{SIGNED, Storage, Type, clamp};
use super::value::{Scope, Value, Work};
use super::{Emitter, Flow};
use crate::lang::integer::{Comparison, Int, Operator};
use crate::lang::interval::Interval;
use crate::lang::loops::Loops;
use crate::lang::primitive::Primitive;
use crate::lang::tree::{Expr, Target};

/// No program lives to make more passes: at one a nanosecond, they take two years.
const PASSES: Interval = Interval::new(0, 1 << 56);
/// The body of a loop over so many lists at most is written once for each, so that none is built.
const MOST_UNROLLED: usize = 8;

/// Is given the expression of each item, with the scope for it.
pub(crate) type VisitExpr<'a> = dyn FnMut(&mut Emitter, &Expr, &Scope) -> Flow<()> + 'a;

pub(super) fn has_star(items: &[Expr]) -> bool {
    items.iter().any(|item| matches!(item, Expr::Star(_)))
}

fn uses(loops: &Loops, name: &str) -> bool {
    match loops {
        Loops::Yield(item) => item.uses(name),
        Loops::For(_, list, body) => list.uses(name) || uses(body, name),
        Loops::If(condition, sides) => {
            condition.uses(name) || sides.iter().any(|side| uses(side, name))
        }
        Loops::Let(bindings, body) => {
            bindings.iter().any(|(_, value)| value.uses(name)) || uses(body, name)
        }
        Loops::Sequence(parts) => parts.iter().any(|part| uses(part, name)),
    }
}

impl Emitter {
    pub(crate) fn run(&mut self, loops: &Loops, scope: &Scope, visit: &mut VisitExpr) -> Flow<()> {
        self.count_node()?;
        match loops {
            Loops::Yield(item) => visit(self, item, scope),
            Loops::Sequence(parts) => {
                self.in_turn(parts, &mut |this, part| this.run(part, scope, visit))
            }
            Loops::If(condition, sides) => {
                let holds = self.condition(condition, scope)?;
                let passes = Interval::new(holds.constant.is_some().into(), 1);
                self.repeated(passes, |this| {
                    this.fork(holds, &mut |this, holds| {
                        this.run(&sides[usize::from(!holds)], scope, visit)
                    })
                })
            }
            Loops::Let(bindings, body) => {
                let inner = self.bind_all(bindings, scope, &|name| uses(body, name))?;
                self.run(body, &inner, visit)
            }
            Loops::For(target, list, body) => {
                let hint = match target {
                    Target::Name(name) => name,
                    Target::List(_) => "row",
                };
                self.each(list, scope, hint, &mut |this, item| {
                    let mut inner = scope.clone();
                    this.bind(target, item, &mut inner)?;
                    this.run(body, &inner, visit)
                })
            }
        }
    }

    /// Writes the parts one after another. Each but the first is skipped once the answer is known.
    fn in_turn<T>(
        &mut self,
        parts: &[T],
        write: &mut dyn FnMut(&mut Self, &T) -> Flow<()>,
    ) -> Flow<()> {
        parts
            .iter()
            .enumerate()
            .try_for_each(|(index, part)| match self.until.clone() {
                Some(is_known) if index > 0 => {
                    let goes_on = self.not(is_known);
                    self.when(goes_on, |this| write(this, part))
                }
                _ => write(self, part),
            })
    }

    /// Writes code that runs `passes` times as often as the code around it.
    fn repeated(
        &mut self,
        passes: Interval,
        write: impl FnOnce(&mut Self) -> Flow<()>,
    ) -> Flow<()> {
        let all = self.passes.apply(Operator::Multiply, clamp(passes, PASSES));
        let outer = std::mem::replace(&mut self.passes, clamp(all, PASSES));
        let result = write(self);
        self.passes = outer;
        result
    }

    /// The type of a list's items and their number, found without writing anything.
    pub(super) fn survey(&mut self, list: &Expr, scope: &Scope) -> Flow<(Type, Interval)> {
        let (mut ty, mut count) = (Type::Nothing, Interval::of(0));
        let outer = std::mem::replace(&mut self.passes, Interval::of(1));
        let done = self.dry_run(|this| {
            this.each(list, scope, "x", &mut |this, item| {
                ty = this.joined(&ty, &this.type_of(&item)?)?;
                count = clamp(count.apply(Operator::Add, this.passes), PASSES);
                Ok(())
            })
        });
        self.passes = outer;
        done.map(|_| (ty, count))
    }

    /// Writes a loop over a list. `hint` is a name for its variable.
    pub(crate) fn each(
        &mut self,
        list: &Expr,
        scope: &Scope,
        hint: &str,
        visit: &mut Visit,
    ) -> Flow<()> {
        use Primitive::{Enumerate, List, Product, Range, Reversed, Tuple, Zip};
        let (text, parts) = match list {
            Expr::Primitive(Range, bounds) => {
                return self.each_in_range(bounds, scope, hint, visit);
            }
            Expr::Primitive(List | Tuple, only) if !has_star(only) => {
                return self.each(&only[0], scope, hint, visit);
            }
            Expr::Slice(list, bounds) => return self.each_in_slice(list, bounds, scope, visit),
            Expr::Primitive(primitive @ (Enumerate | Reversed | Zip | Product), parts)
                if !has_star(parts) =>
            {
                if let (Reversed, Expr::Primitive(Range, bounds)) = (primitive, &parts[0]) {
                    let [start, stop, step] = self.range_bounds(bounds, scope)?;
                    let text = "range(stop - 1 - (stop - 1 - start) % step, start - 1, -step) if step > 0 else \
                                range(stop + 1 - (stop + 1 - start) % step, start + 1, -step)";
                    let (list, scope) =
                        self.parsed(text, &[("start", &start), ("stop", &stop), ("step", &step)])?;
                    return self.each(&list, &scope, hint, visit);
                }
                (as_comprehension(*primitive, parts.len()), parts)
            }
            Expr::List(_, items) if !has_star(items) => {
                return self
                    .value(list, scope)
                    .and_then(|list| self.each_item(list, hint, visit));
            }
            Expr::List(..)
            | Expr::Binary(Operator::Add, _)
            | Expr::If(_)
            | Expr::Let(..)
            | Expr::Comprehension(..) => {
                return self.run(&Loops::of(list), scope, &mut |this, item, scope| {
                    this.value(item, scope).and_then(|item| visit(this, item))
                });
            }
            _ => {
                return self
                    .value(list, scope)
                    .and_then(|list| self.each_item(list, hint, visit));
            }
        };
        let (list, mut inner) = self.parsed(&text, &[])?;
        for (index, part) in parts.iter().enumerate() {
            let mut value = self.value(part, scope)?;
            value = match value.is_list() {
                true => self.built(value, "items")?,
                false => self.reusable(value, "first")?,
            };
            inner.push((format!("v{index}").into(), value));
        }
        self.each(&list, &inner, hint, visit)
    }

    /// Writes a loop over a list that is already a value.
    pub(crate) fn each_item(&mut self, list: Value, hint: &str, visit: &mut Visit) -> Flow<()> {
        // The bounds of a list are those of each item.
        let (mut bounds, mut code) = (list.bounds.clone(), None);
        if let Some(items) = list.items() {
            if items.len() < 2 || (items.len() <= MOST_UNROLLED && items.iter().any(Value::is_list))
            {
                return self.in_turn(items, &mut |this, item| {
                    visit(this, this.refined(item.clone()))
                });
            }
            bounds = Value::common_bounds(items);
            let item = self.common_type(items)?;
            if item.range().is_some() && (list.work > Work::Global || items.len() <= MOST_UNROLLED)
            {
                let storage = self.storage(&Type::list(item, Interval::of(0)));
                let is_strict = self.language == Language::Cpp;
                let codes = items
                    .iter()
                    .map(|item| self.number_code(item, storage.scalar, is_strict));
                let codes = codes.collect::<Flow<Vec<_>>>()?;
                code = Some(self.syntax.loop_items(storage, &codes));
            }
        }
        let ty = self.type_of(&list)?;
        let Type::List(item, lengths) = ty.clone() else {
            return Err(self.unsupported("a number stands where a list is needed"));
        };
        if *item == Type::Nothing {
            return Ok(());
        }
        let code = code.map_or_else(|| self.convert(list, &ty), Ok)?;
        let first = |this: &mut Self| {
            let name = this.variable_name(hint);
            let variable = Value {
                bounds,
                ..this.variable(&name, *item)
            };
            (
                this.syntax.each_loop(&name, variable.storage, &code),
                variable,
            )
        };
        self.repeated(lengths, |this| {
            this.compound(first, |this, item| this.pass(item, visit))
        })
    }

    /// The body of a loop.
    fn pass(&mut self, item: Value, visit: &mut Visit) -> Flow<()> {
        visit(self, item)?;
        match self.until.clone() {
            Some(is_known) => self.when(is_known, |this| this.leave("break")),
            None => Ok(()),
        }
    }

    /// The start, stop and step of a range. Each may be read many times, and the step is not 0.
    pub(super) fn range_bounds(&mut self, bounds: &[Expr], scope: &Scope) -> Flow<[Value; 3]> {
        let mut all = [0, 0, 1].map(|number| self.number(number));
        let places = &[0, 1, 2][usize::from(bounds.len() == 1)..];
        for (&place, bound) in places.iter().zip(bounds) {
            let value = self.value(bound, scope)?;
            all[place] = self.reusable(value, ["start", "stop", "step"][place])?;
        }
        all[2] = self.require_of(all[2].clone(), "x != 0", "a range has a step of 0")?;
        Ok(all)
    }

    fn each_in_range(
        &mut self,
        bounds: &[Expr],
        scope: &Scope,
        hint: &str,
        visit: &mut Visit,
    ) -> Flow<()> {
        let mut bounds = bounds.to_vec();
        let stop = usize::from(bounds.len() > 1);
        // `range(n + 1)` ends at n, which cannot overflow where n + 1 can.
        let mut holds_stop = false;
        if let Expr::Binary(Operator::Add, pair) = &bounds[stop]
            && pair[1] == Expr::Int(1)
            && bounds
                .get(2)
                .is_none_or(|step| matches!(step, Expr::Int(1..)))
        {
            (bounds[stop], holds_stop) = (pair[0].clone(), true);
        }
        let [start, end, step] = self.range_bounds(&bounds, scope)?;
        let rises = self.formula("step > 0", &[("step", &step)])?;
        let passes = Interval::new(rises.constant.is_some().into(), 1);
        self.repeated(passes, |this| {
            this.fork(rises, &mut |this, rises| {
                let stride =
                    this.formula(if rises { "step" } else { "-step" }, &[("step", &step)])?;
                let goes_on = match (rises, holds_stop) {
                    (false, _) => Comparison::Greater,
                    (true, true) => Comparison::AtMost,
                    (true, false) => Comparison::Less,
                };
                this.count([&start, &end, &stride], goes_on, hint, visit)
            })
        })
    }

    /// A loop from `start`, by a positive `stride`, for as long as its variable compares so with `end`.
    fn count(
        &mut self,
        [start, end, stride]: [&Value; 3],
        goes_on: Comparison,
        hint: &str,
        visit: &mut Visit,
    ) -> Flow<()> {
        let (rises, gap) = (
            goes_on != Comparison::Greater,
            Int::from(goes_on != Comparison::AtMost),
        );
        let (first, last, strides) = (start.range(), end.range(), stride.range());
        let distance = if rises {
            end.minus(start)
        } else {
            start.minus(end)
        };
        if distance.most < gap {
            return Ok(());
        }
        let most_passes = (distance.most - gap) / strides.least.max(1);
        let least_passes = distance
            .least
            .saturating_sub(gap)
            .div_euclid(strides.most.max(1));
        let passes = Interval::new(
            least_passes.saturating_add(1),
            most_passes.saturating_add(1),
        );
        let farthest = strides.most.saturating_mul(PASSES.most);
        // The variable's values in the body, and the one that ends the loop.
        let (range, after) = if rises {
            let most = last
                .most
                .saturating_sub(gap)
                .min(first.most.saturating_add(farthest));
            (
                Interval::new(first.least, most.max(first.least)),
                most.saturating_add(strides.most),
            )
        } else {
            let least = last
                .least
                .saturating_add(1)
                .max(first.least.saturating_sub(farthest));
            (
                Interval::new(least.min(first.most), first.most),
                least.saturating_sub(strides.most),
            )
        };
        let held = range.hull(Interval::of(after));
        let scalar = self.common_scalar(&[start, end, stride], held);
        let may_overflow = self.language == Language::Java && !held.is_within(SIGNED);
        let [start_code, end_code] = [
            self.number_code(start, scalar, false)?,
            self.number_code(end, scalar, false)?,
        ];
        let stride_code =
            (stride.constant != Some(1)).then(|| self.number_code(stride, scalar, false));
        let stride_code = stride_code.transpose()?;
        let first_line = |this: &mut Self| {
            let name = this.variable_name(hint);
            let counting = Counting {
                name: &name,
                scalar,
                start: start_code,
                goes_on,
                end: end_code,
                stride: stride_code,
                may_overflow,
            };
            let line = this.syntax.counting_loop(&counting);
            let variable = Value {
                storage: Storage::of(scalar),
                ..this.variable(&name, Type::Number(range))
            };
            let from_start = if rises {
                Comparison::AtLeast
            } else {
                Comparison::AtMost
            };
            let facts = [
                this.facts_if(&variable, goes_on, end),
                this.facts_if(&variable, from_start, start),
            ];
            this.block.facts.extend(facts.concat());
            (line, this.refined(variable))
        };
        self.repeated(passes, |this| {
            this.compound(first_line, |this, item| this.pass(item, visit))
        })
    }

    fn each_in_slice(
        &mut self,
        list: &Expr,
        bounds: &[Option<Expr>; 3],
        scope: &Scope,
        visit: &mut Visit,
    ) -> Flow<()> {
        let list = self.value(list, scope)?;
        let list = self.built(list, "items")?;
        let mut variables = vec![("v", list), ("step", self.number(1))];
        for (name, bound) in ["start", "stop", "step"].into_iter().zip(bounds) {
            if let Some(bound) = bound {
                let value = self.value(bound, scope)?;
                variables.push((name, self.reusable(value, name)?));
            }
        }
        // An end is moved into the list. With no start or stop, the slice runs from end to end.
        let ends = |[least, most]: [&str; 2], [from, to]: [&str; 2]| {
            let end = |name: &str| {
                format!("max(len(v) + {name}, {least}) if {name} < 0 else min({name}, {most})")
            };
            let start = bounds[0].as_ref().map_or(from.into(), |_| end("start"));
            let stop = bounds[1].as_ref().map_or(to.into(), |_| end("stop"));
            format!("[v[i] for i in range({start}, {stop}, step)]")
        };
        let forward = ends(["0", "len(v)"], ["0", "len(v)"]);
        let backward = ends(["-1", "len(v) - 1"], ["len(v) - 1", "-1"]);
        let variables = Vec::from_iter(variables.iter().map(|(name, value)| (*name, value)));
        let (items, scope) = self.parsed(
            &format!("{backward} if step < 0 else {forward}"),
            &variables,
        )?;
        self.each(&items, &scope, "x", visit)
    }
}

/// The items of a primitive whose arguments are `v0`, `v1`, and so on.
fn as_comprehension(primitive: Primitive, count: usize) -> String {
    let each = |piece: fn(usize) -> String| String::from_iter((0..count).map(piece));
    match primitive {
        Primitive::Enumerate if count == 1 => "[(i, v0[i]) for i in range(len(v0))]".into(),
        Primitive::Enumerate => "[(v1 + i, v0[i]) for i in range(len(v0))]".into(),
        Primitive::Reversed => "v0[::-1]".into(),
        Primitive::Zip => format!(
            "[({}) for i in range(min(({})))]",
            each(|index| format!("v{index}[i],")),
            each(|index| format!("len(v{index}),"))
        ),
        _ => format!(
            "[({}){}]",
            each(|index| format!("x{index},")),
            each(|index| format!(" for x{index} in v{index}"))
        ),
    }
}
