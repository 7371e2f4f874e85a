//! Translates one node of the tree: a variable, a condition, a choice, or any other by its parts.

use std::sync::Arc;

use super::block::Block;
use super::syntax::{Code, Language};
use super::types::{Scalar, Storage, Type, UNSIGNED};
use super::value::{Scope, Value, Work};
use super::{Emitter, Flow, Stop};
use crate::lang::integer::{Comparison, Operator};
use crate::lang::parse;
use crate::lang::primitive::Primitive;
use crate::lang::tree::{Expr, Name, Target};

impl Emitter {
    /// Adds the statements that the expression needs, and gives the rest of it as a value.
    pub(crate) fn value(&mut self, expr: &Expr, scope: &Scope) -> Flow<Value> {
        self.translate(|this| this.node(expr, scope))
    }

    /// As [`value`](Self::value), for an expression of which only the truth matters.
    pub(crate) fn condition(&mut self, expr: &Expr, scope: &Scope) -> Flow<Value> {
        self.translate(|this| match expr {
            Expr::And(pair) | Expr::Or(pair) => {
                let (first, is_and) = (
                    this.condition(&pair[0], scope)?,
                    matches!(expr, Expr::And(_)),
                );
                this.choose(first, &mut |this, holds| match holds == is_and {
                    true => this.condition(&pair[1], scope),
                    false => Ok(this.truth(holds)),
                })
            }
            _ => this.node(expr, scope).and_then(|value| this.is_true(value)),
        })
    }

    fn translate(&mut self, node: impl FnOnce(&mut Self) -> Flow<Value>) -> Flow<Value> {
        self.count_node()?;
        // The loops inside an expression are not those that an `any` around it must leave.
        let (until, statements, read) = (self.until.take(), self.block.len(), self.read.len());
        let value = node(self);
        self.until = until;
        if value.as_ref().is_ok_and(|value| value.constant.is_some())
            && self.block.len() == statements
        {
            self.read.truncate(read);
        }
        value
    }

    /// Translates text of our own, in which these names have these values.
    pub(crate) fn formula(&mut self, text: &str, variables: &[(&str, &Value)]) -> Flow<Value> {
        let (expr, scope) = self.parsed(text, variables)?;
        self.value(&expr, &scope)
    }

    /// The same, with the variables of a scope.
    pub(crate) fn formula_in(&mut self, text: &str, scope: &Scope) -> Flow<Value> {
        let (expr, _) = self.parsed(text, &[])?;
        self.value(&expr, scope)
    }

    pub(crate) fn parsed(
        &mut self,
        text: &str,
        variables: &[(&str, &Value)],
    ) -> Flow<(Expr, Scope)> {
        let named = |&(name, value): &(&str, &Value)| (name.into(), value.clone());
        let functions = self
            .callables
            .iter()
            .filter(|callable| callable.is_declared);
        let functions = functions
            .map(|callable| &callable.function)
            .chain(&self.prelude);
        let expr = parse::expression(text, &Vec::from_iter(functions.map(Arc::clone)))?;
        Ok((expr, variables.iter().map(named).collect()))
    }

    fn node(&mut self, expr: &Expr, scope: &Scope) -> Flow<Value> {
        match expr {
            Expr::Int(number) => Ok(self.number(*number)),
            Expr::Bool(truth) => Ok(self.truth(*truth)),
            Expr::Name(name) => self.look_up(name, scope),
            Expr::Parameter(name) => self.look_up(name, &Scope::new()),
            Expr::Negate(operand) => self
                .value(operand, scope)
                .and_then(|value| self.negated(value)),
            Expr::Invert(operand) => {
                let (minus_one, value) = (self.number(-1), self.value(operand, scope)?);
                self.operation(Operator::Subtract, minus_one, value)
            }
            Expr::Not(operand) => self.condition(operand, scope).map(|holds| self.not(holds)),
            Expr::Binary(operator, pair) => self.binary(expr, *operator, pair, scope),
            Expr::Compare(first, others) => {
                let left = self.value(first, scope)?;
                self.chain(left, others, scope)
            }
            Expr::And(pair) | Expr::Or(pair) => {
                let mut first = self.value(&pair[0], scope)?;
                if first.ty != Type::Truth {
                    first = self.reusable(first, "first")?;
                }
                let holds = self.is_true(first.clone())?;
                self.choose(holds, &mut |this, holds| match first.ty {
                    _ if holds == matches!(expr, Expr::And(_)) => this.value(&pair[1], scope),
                    Type::Truth => Ok(this.truth(holds)),
                    _ => Ok(this.refined(first.clone())),
                })
            }
            Expr::If(three) => {
                let holds = self.condition(&three[0], scope)?;
                self.choose(holds, &mut |this, holds| {
                    this.value(&three[2 - usize::from(holds)], scope)
                })
            }
            Expr::List(_, items) => self.list(items, scope),
            Expr::Star(_) => Err(self.unsupported("a * stands outside a list")),
            Expr::Index(pair) => {
                let (list, index) = (self.value(&pair[0], scope)?, self.value(&pair[1], scope)?);
                self.item(list, index)
            }
            Expr::Slice(..) | Expr::Comprehension(..) => self.collect(expr, scope),
            Expr::Let(bindings, body) => {
                let inner = self.bind_all(bindings, scope, &|name| body.uses(name))?;
                self.value(body, &inner)
            }
            Expr::Reduce(reduce) => self.reduce(reduce, &reduce.list, [scope, scope]),
            Expr::Primitive(primitive, arguments) => {
                self.primitive(expr, *primitive, arguments, scope)
            }
            Expr::Call(function, arguments) => self.call_on(function, arguments, scope),
        }
    }

    /// A name that nothing binds is a parameter.
    pub(super) fn look_up(&mut self, name: &str, scope: &Scope) -> Flow<Value> {
        let mut all = self.parameters.iter().chain(scope);
        let Some((_, value)) = all.rfind(|(other, _)| **other == *name) else {
            return Err(self.unsupported(format_args!("{name} has no value")));
        };
        self.read.push(value.key);
        Ok(self.refined(value.clone()))
    }

    fn binary(
        &mut self,
        expr: &Expr,
        operator: Operator,
        pair: &[Expr; 2],
        scope: &Scope,
    ) -> Flow<Value> {
        let is_list = |part: &Expr| {
            matches!(
                part,
                Expr::List(..) | Expr::Comprehension(..) | Expr::Slice(..)
            )
        };
        if operator == Operator::Add && pair.iter().any(is_list) {
            return self.collect(expr, scope);
        }
        let a = self.value(&pair[0], scope)?;
        let is_unsigned =
            self.language == Language::Cpp && a.constant.is_none() && a.range().is_within(UNSIGNED);
        if operator == Operator::And
            && is_unsigned
            && pair[1] == Expr::Negate(pair[0].clone().into())
        {
            return self.lowest_bit(a);
        }
        let b = self.value(&pair[1], scope)?;
        let text = match (operator, a.is_list(), b.is_list()) {
            (_, false, false) => return self.operation(operator, a, b),
            (Operator::Add, true, true) => "[*a, *b]",
            (Operator::Multiply, true, false) => "[x for i in range(b) for x in a]",
            (Operator::Multiply, false, true) => "[x for i in range(a) for x in b]",
            _ => {
                return Err(
                    self.unsupported(format_args!("{} has no meaning for a list", expr.quoted()))
                );
            }
        };
        let (a, b) = (self.reusable(a, "left")?, self.reusable(b, "right")?);
        self.formula(text, &[("a", &a), ("b", &b)])
    }

    fn chain(&mut self, left: Value, others: &[(Comparison, Expr)], scope: &Scope) -> Flow<Value> {
        let [(comparison, right), later @ ..] = others else {
            return Ok(self.truth(true));
        };
        if let (Comparison::In | Comparison::NotIn, []) = (comparison, later) {
            let is_in = self.contains(right, scope, left)?;
            return Ok(if *comparison == Comparison::In {
                is_in
            } else {
                self.not(is_in)
            });
        }
        let mut right = self.value(right, scope)?;
        if !later.is_empty() {
            right = self.reusable(right, "middle")?;
        }
        let holds = self.compare(left, *comparison, right.clone())?;
        self.choose(holds, &mut |this, holds| match holds {
            true => this.chain(this.refined(right.clone()), later, scope),
            false => Ok(this.truth(false)),
        })
    }

    fn contains(&mut self, list: &Expr, scope: &Scope, wanted: Value) -> Flow<Value> {
        const MOST_COMPARED: usize = 4;
        let wanted = self.reusable(wanted, "wanted")?;
        if let Expr::Primitive(Primitive::Range, bounds) = list
            && !wanted.is_list()
        {
            let [start, stop, step] = self.range_bounds(bounds, scope)?;
            let variables = [
                ("x", &wanted),
                ("start", &start),
                ("stop", &stop),
                ("step", &step),
            ];
            let text = "(start <= x < stop if step > 0 else stop < x <= start) and (x - start) % step == 0";
            return self.formula(text, &variables);
        }
        let list = self.value(list, scope)?;
        let list = self.reusable(list, "items")?;
        let text = match list.items().map(<[_]>::len) {
            Some(count @ 1..=MOST_COMPARED) => {
                Vec::from_iter((0..count).map(|index| format!("x == v[{index}]"))).join(" or ")
            }
            _ => "any(item == x for item in v)".into(),
        };
        self.formula(&text, &[("x", &wanted), ("v", &list)])
    }

    pub(crate) fn compare(&mut self, a: Value, comparison: Comparison, b: Value) -> Flow<Value> {
        let is_equality = matches!(comparison, Comparison::Equal | Comparison::Unequal);
        let text = match (comparison, a.items(), b.items()) {
            (Comparison::In, ..) => "a in b".into(),
            (Comparison::NotIn, ..) => "a not in b".into(),
            _ if !a.is_list() && !b.is_list() => return self.compare_numbers(&a, comparison, &b),
            (_, Some(left), Some(right))
                if is_equality && left.len() == right.len() && !left.is_empty() =>
            {
                let each = Vec::from_iter(
                    (0..left.len()).map(|index| format!("a[{index}] == b[{index}]")),
                );
                let not = if comparison == Comparison::Equal {
                    ""
                } else {
                    "not "
                };
                format!("{not}({})", each.join(" and "))
            }
            _ if is_equality && a.is_list() != b.is_list() => {
                return Ok(self.truth(comparison == Comparison::Unequal));
            }
            _ => return self.compare_lists(a, comparison, b),
        };
        let (a, b) = (self.reusable(a, "left")?, self.reusable(b, "right")?);
        self.formula(&text, &[("a", &a), ("b", &b)])
    }

    fn compare_lists(&mut self, a: Value, comparison: Comparison, b: Value) -> Flow<Value> {
        let ty = self.common_type([&a, &b])?;
        let mut code = |list: Value| -> Flow<Code> {
            // A caller may pass a tuple, which Python holds to differ from every list.
            let may_be_tuple = self.language == Language::Python
                && list.work == Work::Variable
                && list.items.is_none();
            let code = self.convert(list, &ty)?;
            Ok(if may_be_tuple {
                self.syntax.copy(&code)
            } else {
                code
            })
        };
        let (a, b) = (code(a)?, code(b)?);
        let code = self
            .syntax
            .compare_lists(&a, comparison, &b, self.storage(&ty).depth);
        Ok(self.opaque(code, Type::Truth))
    }

    /// Whether Python counts the value as true.
    pub(crate) fn is_true(&mut self, value: Value) -> Flow<Value> {
        let number = match value.ty {
            Type::Truth => return Ok(value),
            Type::List(..) => self.length(&value)?,
            _ => value,
        };
        let zero = self.number(0);
        self.compare_numbers(&number, Comparison::Unequal, &zero)
    }

    pub(crate) fn not(&mut self, truth: Value) -> Value {
        if let Some(truth) = truth.constant {
            return self.truth(truth == 0);
        }
        let [if_false, if_true] = truth.facts;
        let code = truth
            .opposite
            .unwrap_or_else(|| self.syntax.not(&truth.code));
        Value {
            work: truth.work.max(Work::Arithmetic),
            opposite: Some(truth.code),
            facts: [if_true, if_false],
            ..self.opaque(code, Type::Truth)
        }
    }

    /// The value of one side or the other. `side` is told which to give.
    pub(crate) fn choose(
        &mut self,
        condition: Value,
        side: &mut dyn FnMut(&mut Self, bool) -> Flow<Value>,
    ) -> Flow<Value> {
        if let Some(truth) = condition.constant {
            return side(self, truth != 0);
        }
        // A variable for the result would be declared first, so neither side may take its name.
        let name = self.variable_name("chosen");
        let (then, a) = self.inner(&condition.facts[1], |this| side(this, true))?;
        let (otherwise, b) = self.inner(&condition.facts[0], |this| side(this, false))?;
        let (a, b) = match (a, b) {
            (Some(a), Some(b)) => (a, b),
            (a, b) => {
                self.join_sides(condition, [(then, a.is_some()), (otherwise, b.is_some())])?;
                return a.or(b).ok_or(Stop::Left);
            }
        };
        let ty = self.common_type([&a, &b])?;
        let mut result = self.variable(&name, ty.clone());
        result.bounds = Value::common_bounds(&[a.clone(), b.clone()]);
        if ty == Type::Truth {
            // Where one side cannot give this truth, the other was taken and gave it.
            result.facts = [0, 1].map(|truth| {
                let gives = |side: &Value| side.constant.is_none_or(|own| own as usize == truth);
                match (gives(&a), gives(&b)) {
                    (true, false) => [&condition.facts[1][..], &a.facts[truth]].concat(),
                    (false, true) => [&condition.facts[0][..], &b.facts[truth]].concat(),
                    _ => Vec::new(),
                }
            });
        }
        let is_strict = !a.is_list()
            && (result.storage.scalar == Scalar::Wide
                || [&a, &b]
                    .iter()
                    .all(|side| side.constant.is_some() || side.storage.scalar == Scalar::Length));
        let mut convert = |block: Block, side: &Value| {
            self.resume(block, |this| match ty {
                Type::Number(_) => this.number_code(side, result.storage.scalar, is_strict),
                _ => this.convert(side.clone(), &ty),
            })
        };
        let sides = [convert(then, &a)?, convert(otherwise, &b)?];
        if let [(then, Some(a_code)), (otherwise, Some(b_code))] = &sides
            && then.is_empty()
            && otherwise.is_empty()
        {
            self.block.names.pop();
            let work = Work::Arithmetic.max(condition.work).max(a.work).max(b.work);
            return Ok(match (&ty, a.constant, b.constant) {
                (_, Some(x), Some(y)) if x == y => a,
                (Type::Truth, Some(1), Some(0)) => condition,
                (Type::Truth, Some(0), Some(1)) => self.not(condition),
                (Type::Truth, Some(_), _) | (Type::Truth, _, Some(_)) => {
                    let (code, opposite) = self.connective(condition, a, b);
                    Value {
                        code,
                        opposite,
                        work,
                        ..result
                    }
                }
                _ => {
                    let code = self.syntax.choice(&condition.code, a_code, b_code);
                    Value {
                        code,
                        work,
                        ..result
                    }
                }
            });
        }
        self.assign_either(condition, &result, sides)
            .map(|()| result)
    }

    /// `a if condition else b` as `and` or `or`, where one of two truths is a constant. Also gives
    /// the opposite, if that needs no `not` around a comparison.
    fn connective(&mut self, condition: Value, a: Value, b: Value) -> (Code, Option<Code>) {
        let (constant, other, reaches_other) = match a.constant {
            Some(constant) => (constant, b, self.not(condition)),
            None => (b.constant.unwrap_or(0), a, condition),
        };
        let has_opposite = reaches_other.opposite.is_some() && other.opposite.is_some();
        let (skips, fails) = (self.not(reaches_other.clone()), self.not(other.clone()));
        let syntax = &self.syntax;
        let (code, opposite) = match constant {
            0 => (
                syntax.and(&reaches_other.code, &other.code),
                syntax.or(&skips.code, &fails.code),
            ),
            _ => (
                syntax.or(&skips.code, &other.code),
                syntax.and(&reaches_other.code, &fails.code),
            ),
        };
        (code, has_opposite.then_some(opposite))
    }

    fn assign_either(
        &mut self,
        condition: Value,
        result: &Value,
        sides: [(Block, Option<Code>); 2],
    ) -> Flow<()> {
        if let Some(line) = self
            .syntax
            .declare(&result.code.to_string(), result.storage)
        {
            self.declaration(line);
        }
        let [then, otherwise] = sides.map(|(block, code)| {
            self.resume(block, |this| {
                let Storage { scalar, .. } = result.storage;
                this.line(
                    this.syntax
                        .assign(&result.code, &code.ok_or(Stop::Left)?, scalar),
                );
                Ok(())
            })
        });
        let sides = [then?, otherwise?].map(|(block, end)| (block, end.is_some()));
        self.join_sides(condition, sides)
    }

    /// The scope for the body of a `Let`. A name that the body never uses is left out.
    pub(crate) fn bind_all(
        &mut self,
        bindings: &[(Name, Expr)],
        scope: &Scope,
        is_used: &dyn Fn(&str) -> bool,
    ) -> Flow<Scope> {
        let mut inner = scope.clone();
        for (name, expr) in bindings.iter().filter(|(name, _)| is_used(name)) {
            let read = self.read.len();
            let value = self.value(expr, scope)?;
            if matches!(expr, Expr::Name(_)) {
                // To give a variable another name is not yet to read it.
                self.read.truncate(read);
            }
            self.bind(&Target::Name(name.clone()), value, &mut inner)?;
        }
        Ok(inner)
    }

    pub(super) fn bind(&mut self, target: &Target, value: Value, scope: &mut Scope) -> Flow<()> {
        match target {
            Target::Name(name) => {
                let value = self.named(value, name)?;
                self.allow_unread(&value);
                scope.push((name.clone(), value));
            }
            Target::List(targets) => {
                let row = if value.items.is_some() {
                    value
                } else {
                    self.named(value, "row")?
                };
                let (length, count) = (self.length(&row)?, self.number(targets.len() as i128));
                let fits = self.compare_numbers(&length, Comparison::Equal, &count)?;
                self.require(fits, &format!("an item does not fit {target}"))?;
                for (index, target) in (0..).zip(targets) {
                    let index = self.number(index);
                    let item = self.item(row.clone(), index)?;
                    self.bind(target, item, scope)?;
                }
            }
        }
        Ok(())
    }
}
