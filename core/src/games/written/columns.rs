//! Translates a rule of a few numbers into steps of the [`machine`](super::machine).
//!
//! Bounds on each value show that no 32-bit step wraps around. An expression that they do not
//! cover, or that has no step of its own, is left to the plain evaluator one state at a time.

use super::listing::Listing;
use super::machine::{Machine, Operation, Register, Step};
use crate::budget::meter::Meter;
use crate::lang::eval::Scope;
use crate::lang::integer::{Comparison, Int, Operator};
use crate::lang::interval::Interval;
use crate::lang::loops::Loops;
use crate::lang::primitive::Primitive;
use crate::lang::tree::{Expr, Name, Target};
use crate::lang::value::{ListKind, Value};

/// Half of the range of a lane, so that a loop can take one step past its end.
const LANE: Interval = Interval::new(1 - (1 << 30), (1 << 30) - 1);
/// A register takes a kilobyte.
const MOST_REGISTERS: usize = 4000;

/// The machine for states whose numbers are below `sizes`. None if the rule has a loop or an option
/// of a form that the machine lacks.
pub(super) fn compile(listing: &Listing, sizes: &[u32], meter: &Meter) -> Option<Machine> {
    let names = &listing.template.program.main.arguments;
    let variable = |(index, (name, &size)): (usize, (&Name, &u32))| Variable {
        name: name.clone(),
        register: index,
        bounds: Interval::new(0, Int::from(size) - 1),
    };
    let mut compiler = Compiler {
        listing,
        meter,
        variables: names.iter().zip(sizes).enumerate().map(variable).collect(),
        registers: sizes.len(),
        constants: Vec::new(),
        steps: Vec::new(),
    };
    let everywhere = compiler.constant(-1);
    compiler.loops(&listing.template.loops, everywhere)?;
    Machine::new(compiler.steps, compiler.registers, &compiler.constants)
}

struct Variable {
    name: Name,
    register: Register,
    bounds: Interval,
}

struct Compiler<'a> {
    listing: &'a Listing,
    meter: &'a Meter<'a>,
    variables: Vec<Variable>,
    registers: usize,
    constants: Vec<(Register, i32)>,
    steps: Vec<Step>,
}

/// In each method, `mask` is -1 in the lanes where Python would evaluate the expression, and 0 elsewhere.
impl Compiler<'_> {
    fn loops(&mut self, loops: &Loops, mask: Register) -> Option<()> {
        (self.registers < MOST_REGISTERS).then_some(())?;
        let outer = self.variables.len();
        match loops {
            Loops::Sequence(parts) => parts.iter().try_for_each(|part| self.loops(part, mask))?,
            Loops::Yield(option) => {
                let program = &self.listing.template.program;
                let numbers = match option {
                    Expr::List(_, items)
                        if program.is_of_heap() && matches!(items.len(), 1 | 2) =>
                    {
                        &items[..]
                    }
                    Expr::List(_, items)
                        if !program.is_of_heap() && program.main.takes(items.len()) =>
                    {
                        &items[..]
                    }
                    _ if program.is_of_heap() => std::slice::from_ref(option),
                    _ => return None,
                };
                let numbers = numbers
                    .iter()
                    .map(|number| Some(self.variable("".into(), number, mask)?.register));
                let numbers = numbers.collect::<Option<_>>()?;
                self.steps.push(Step::Yield { numbers, mask });
            }
            Loops::If(condition, branches) => {
                let holds = self.condition(condition, mask);
                self.loops(&branches[0], holds)?;
                if branches[1] != Loops::NOTHING {
                    let fails = self.step(Operation::Xor, mask, holds);
                    self.loops(&branches[1], fails)?;
                }
            }
            Loops::Let(bindings, body) => {
                let bound = bindings
                    .iter()
                    .map(|(name, value)| self.variable(name.clone(), value, mask));
                let bound = bound.collect::<Option<Vec<_>>>()?;
                self.variables.extend(bound);
                self.loops(body, mask)?;
            }
            Loops::For(Target::Name(name), Expr::Primitive(Primitive::Range, ends), body) => {
                let (start, stop, by) = match &ends[..] {
                    [stop] => (&Expr::Int(0), stop, 1),
                    [start, stop] => (start, stop, 1),
                    [start, stop, by] => (start, stop, self.fixed(by).filter(|&by| by != 0)?),
                    _ => return None,
                };
                let (start, stop) = (
                    self.variable(name.clone(), start, mask)?,
                    self.variable(name.clone(), stop, mask)?,
                );
                let [variable, running] = [self.register(), self.register()];
                self.variables.push(Variable {
                    name: name.clone(),
                    register: variable,
                    bounds: start.bounds.hull(stop.bounds),
                });
                let body = self.body(body, running)?;
                self.steps.push(Step::Range {
                    variable,
                    running,
                    start: start.register,
                    stop: stop.register,
                    by,
                    mask,
                    body,
                });
            }
            Loops::For(target, list, body) => match (self.fixed_rows(target, list), list) {
                (Some(rows), _) => {
                    let (first, names) = (self.registers, target.names());
                    for (index, name) in names.iter().enumerate() {
                        let column = rows.iter().skip(index).step_by(names.len());
                        let bounds = column
                            .map(|&number| Interval::of(number.into()))
                            .fold(Interval::of(0), Interval::hull);
                        let register = self.register();
                        self.variables.push(Variable {
                            name: name.clone(),
                            register,
                            bounds,
                        });
                    }
                    let (variables, body) = (first..self.registers, self.body(body, mask)?);
                    self.steps.push(Step::Each {
                        variables,
                        rows,
                        body,
                    });
                }
                (None, Expr::List(_, items)) => {
                    // Python evaluates the whole list before the first pass.
                    let passes = items.iter().map(|item| self.unpack(target, item, mask));
                    for variables in passes.collect::<Option<Vec<_>>>()? {
                        self.variables.extend(variables);
                        self.loops(body, mask)?;
                        self.variables.truncate(outer);
                    }
                }
                _ => return None,
            },
        }
        self.variables.truncate(outer);
        Some(())
    }

    fn body(&mut self, body: &Loops, mask: Register) -> Option<Vec<Step>> {
        let first = self.steps.len();
        self.loops(body, mask).map(|()| self.steps.split_off(first))
    }

    fn unpack(&mut self, target: &Target, item: &Expr, mask: Register) -> Option<Vec<Variable>> {
        match (target, item) {
            (Target::Name(name), _) => Some(vec![self.variable(name.clone(), item, mask)?]),
            (Target::List(targets), Expr::List(_, items)) if targets.len() == items.len() => {
                let parts = targets
                    .iter()
                    .zip(items)
                    .map(|(target, item)| self.unpack(target, item, mask));
                Some(
                    parts
                        .collect::<Option<Vec<_>>>()?
                        .into_iter()
                        .flatten()
                        .collect(),
                )
            }
            _ => None,
        }
    }

    /// The numbers that a list of parameters and constants binds to a flat target, pass after pass.
    fn fixed_rows(&self, target: &Target, list: &Expr) -> Option<Vec<i32>> {
        let list = self.fixed_value(list)?;
        let items = list
            .as_list(ListKind::Plain)
            .or(list.as_list(ListKind::Set))?;
        let mut rows = Vec::new();
        rows.try_reserve_exact(items.len() * target.names().len())
            .ok()?;
        for item in items {
            let row = match target {
                Target::Name(_) => std::slice::from_ref(item),
                Target::List(targets)
                    if targets
                        .iter()
                        .all(|target| matches!(target, Target::Name(_))) =>
                {
                    item.as_list(ListKind::Plain)
                        .filter(|row| row.len() == targets.len())?
                }
                Target::List(_) => return None,
            };
            for number in row {
                rows.push(number.as_int().filter(|&number| LANE.contains(number))? as i32);
            }
        }
        Some(rows)
    }

    /// The value of an expression that is the same in every state.
    fn fixed_value(&self, expr: &Expr) -> Option<Value> {
        expr.free_names().is_empty().then(|| {
            self.listing
                .evaluator(self.meter)
                .value(expr, &Scope::default())
                .ok()
        })?
    }

    fn fixed(&self, expr: &Expr) -> Option<i32> {
        self.fixed_value(expr)?
            .as_int()
            .filter(|&number| LANE.contains(number))
            .map(|number| number as i32)
    }

    /// A number that is kept in a register. None if it may be a list. Where it does not fit a lane,
    /// the machine gives that state up.
    fn variable(&mut self, name: Name, expr: &Expr, mask: Register) -> Option<Variable> {
        let Interval { least, most } = self.bounds(expr)?;
        let bounds = Interval::new(
            least.clamp(LANE.least, LANE.most),
            most.clamp(LANE.least, LANE.most),
        );
        let register = self.number(expr, mask);
        Some(Variable {
            name,
            register,
            bounds,
        })
    }

    /// Bounds on an expression, or none unless it is sure to be a number.
    fn bounds(&self, expr: &Expr) -> Option<Interval> {
        use Primitive::*;
        if expr.is_condition() {
            return Some(Interval::TRUTH);
        }
        if let Some(value) = self.fixed_value(expr) {
            return value.as_int().map(Interval::of);
        }
        let hull = |all: &[Expr]| {
            all.iter()
                .map(|part| self.bounds(part))
                .reduce(|a, b| Some(a?.hull(b?)))?
        };
        Some(match expr {
            Expr::Name(name) => {
                self.variables
                    .iter()
                    .rfind(|variable| variable.name == *name)?
                    .bounds
            }
            Expr::Negate(operand) => {
                Interval::of(0).apply(Operator::Subtract, self.bounds(operand)?)
            }
            Expr::Invert(operand) => {
                Interval::of(-1).apply(Operator::Subtract, self.bounds(operand)?)
            }
            Expr::Binary(operator, pair) => self
                .bounds(&pair[0])?
                .apply(*operator, self.bounds(&pair[1])?),
            Expr::And(pair) | Expr::Or(pair) => hull(&pair[..])?,
            Expr::If(three) => hull(&three[1..])?,
            Expr::Index(pair) => {
                let list = self.fixed_value(&pair[0])?;
                let items = list
                    .as_list(ListKind::Plain)?
                    .iter()
                    .map(|item| item.as_int().map(Interval::of));
                items.reduce(|a, b| Some(a?.hull(b?)))??
            }
            Expr::Primitive(Min | Max, all) if all.len() > 1 => hull(all)?,
            Expr::Primitive(Abs | Gcd | CountPrimes, all) => {
                Interval::new(0, hull(all).unwrap_or(Interval::ANY).magnitude())
            }
            Expr::Primitive(Isqrt, all) => {
                Interval::new(0, hull(all).unwrap_or(Interval::ANY).magnitude().isqrt())
            }
            Expr::Primitive(BitLength | BitCount, _) => Interval::new(0, 128),
            Expr::Primitive(Len | Sum | Count | Index, _) => Interval::ANY,
            _ => return None,
        })
    }

    fn fits(&self, expr: &Expr) -> bool {
        self.bounds(expr)
            .is_some_and(|bounds| bounds.is_within(LANE))
    }

    fn number(&mut self, expr: &Expr, mask: Register) -> Register {
        if let Some(number) = self.fixed(expr) {
            return self.constant(number);
        }
        if matches!(expr, Expr::Compare(..) | Expr::Not(_)) {
            let (holds, one) = (self.condition(expr, mask), self.constant(1));
            return self.step(Operation::And, holds, one);
        }
        let parts_fit = || expr.parts().iter().all(|part| self.fits(part));
        let by_steps = (self.fits(expr) && parts_fit())
            .then(|| self.by_steps(expr, mask))
            .flatten();
        by_steps.unwrap_or_else(|| self.plain(expr, mask))
    }

    /// The steps for a node whose value and parts all fit a lane, if it has any.
    fn by_steps(&mut self, expr: &Expr, mask: Register) -> Option<Register> {
        let subtract_from = |compiler: &mut Self, number, operand| {
            let number = compiler.constant(number);
            compiler.step(Operation::Subtract, number, operand)
        };
        Some(match expr {
            Expr::Name(name) => {
                self.variables
                    .iter()
                    .rfind(|variable| variable.name == *name)?
                    .register
            }
            Expr::Negate(operand) | Expr::Invert(operand) => {
                let operand = self.number(operand, mask);
                subtract_from(
                    self,
                    if matches!(expr, Expr::Negate(_)) {
                        0
                    } else {
                        -1
                    },
                    operand,
                )
            }
            Expr::Binary(operator, pair) => self.binary(*operator, pair, mask)?,
            Expr::If(three) => {
                let holds = self.condition(&three[0], mask);
                let fails = self.step(Operation::Xor, mask, holds);
                let (then, otherwise) =
                    (self.number(&three[1], holds), self.number(&three[2], fails));
                let (then, otherwise) = (
                    self.step(Operation::And, then, holds),
                    self.step(Operation::And, otherwise, fails),
                );
                self.step(Operation::Or, then, otherwise)
            }
            Expr::Primitive(Primitive::Abs, only) => {
                let operand = self.number(&only[0], mask);
                let negated = subtract_from(self, 0, operand);
                self.step(Operation::Max, operand, negated)
            }
            Expr::Primitive(extreme @ (Primitive::Min | Primitive::Max), all) => {
                let operation = if *extreme == Primitive::Min {
                    Operation::Min
                } else {
                    Operation::Max
                };
                let all = Vec::from_iter(all.iter().map(|part| self.number(part, mask)));
                all.into_iter().reduce(|a, b| self.step(operation, a, b))?
            }
            _ => return None,
        })
    }

    fn binary(
        &mut self,
        operator: Operator,
        [left, right]: &[Expr; 2],
        mask: Register,
    ) -> Option<Register> {
        let fixed = self.fixed(right);
        let exponent = fixed
            .filter(|&number| number > 0 && number.count_ones() == 1)
            .map(|number| number.ilog2() as i32);
        let (operation, constant) = match (operator, fixed, exponent) {
            (Operator::Add, ..) => (Operation::Add, None),
            (Operator::Subtract, ..) => (Operation::Subtract, None),
            (Operator::Multiply, ..) => (Operation::Multiply, None),
            (Operator::And, ..) => (Operation::And, None),
            (Operator::Or, ..) => (Operation::Or, None),
            (Operator::Xor, ..) => (Operation::Xor, None),
            (Operator::Divide, _, Some(exponent)) => (Operation::ShiftRight, Some(exponent)),
            (Operator::Modulo, _, Some(exponent)) => (Operation::And, Some((1 << exponent) - 1)),
            (Operator::Divide, ..) => (Operation::Divide, None),
            (Operator::Modulo, ..) => (Operation::Modulo, None),
            (Operator::ShiftRight, Some(0..=31), _) => (Operation::ShiftRight, None),
            (Operator::ShiftLeft, Some(count @ 0..=30), _) => {
                (Operation::Multiply, Some(1 << count))
            }
            (Operator::Power, Some(exponent @ 1..=30), _) => {
                let base = self.number(left, mask);
                return Some(
                    (1..exponent)
                        .fold(base, |power, _| self.step(Operation::Multiply, power, base)),
                );
            }
            _ => return None,
        };
        let a = self.number(left, mask);
        let b = match constant {
            Some(constant) => self.constant(constant),
            None => self.number(right, mask),
        };
        if matches!(operation, Operation::Divide | Operation::Modulo)
            && self.bounds(right)?.contains(0)
        {
            let zero = self.constant(0);
            let by_zero = self.compare(Comparison::Equal, b, zero, mask);
            self.steps.push(Step::GiveUp(by_zero));
        }
        Some(self.step(operation, a, b))
    }

    /// The lanes of `mask` in which the condition holds.
    fn condition(&mut self, condition: &Expr, mask: Register) -> Register {
        match condition {
            Expr::Not(operand) => {
                let holds = self.condition(operand, mask);
                self.step(Operation::Xor, mask, holds)
            }
            Expr::And(pair) => pair
                .iter()
                .fold(mask, |mask, part| self.condition(part, mask)),
            Expr::Or(pair) => {
                let first = self.condition(&pair[0], mask);
                let others = self.step(Operation::Xor, mask, first);
                let second = self.condition(&pair[1], others);
                self.step(Operation::Or, first, second)
            }
            Expr::Compare(first, others)
                if others
                    .iter()
                    .all(|(comparison, _)| comparison.mirrored().is_some())
                    && condition.parts().iter().all(|part| self.fits(part)) =>
            {
                let (mut left, mut mask) = (self.number(first, mask), mask);
                for (comparison, right) in others {
                    let right = self.number(right, mask);
                    (left, mask) = (right, self.compare(*comparison, left, right, mask));
                }
                mask
            }
            _ => {
                let number = match !matches!(condition, Expr::Compare(..)) && self.fits(condition) {
                    true => self.number(condition, mask),
                    false => {
                        self.plain(&Expr::Not(Expr::Not(condition.clone().into()).into()), mask)
                    }
                };
                let zero = self.constant(0);
                self.compare(Comparison::Unequal, number, zero, mask)
            }
        }
    }

    fn compare(
        &mut self,
        comparison: Comparison,
        a: Register,
        b: Register,
        mask: Register,
    ) -> Register {
        let into = self.register();
        self.steps.push(Step::Compare {
            into,
            comparison,
            a,
            b,
            mask,
        });
        into
    }

    fn plain(&mut self, expr: &Expr, mask: Register) -> Register {
        let find = |name: Name| {
            self.variables
                .iter()
                .rfind(|variable| variable.name == name)
                .map(|variable| (name, variable.register))
        };
        let variables = expr.free_names().into_iter().filter_map(find).collect();
        // Later steps rely on the bounds, and a `reduce` that starts from `False` may break them.
        let allowed = self.bounds(expr).filter(|bounds| bounds.is_within(LANE));
        let (into, expr) = (self.register(), expr.clone());
        self.steps.push(Step::Plain {
            into,
            expr,
            variables,
            mask,
            allowed: allowed.unwrap_or(LANE),
        });
        into
    }

    fn step(&mut self, operation: Operation, a: Register, b: Register) -> Register {
        let into = self.register();
        self.steps.push(Step::Binary {
            into,
            operation,
            a,
            b,
        });
        into
    }

    fn constant(&mut self, number: i32) -> Register {
        let known = self.constants.iter().find(|&&(_, known)| known == number);
        known.map(|&(register, _)| register).unwrap_or_else(|| {
            let register = self.register();
            self.constants.push((register, number));
            register
        })
    }

    fn register(&mut self) -> Register {
        self.registers += 1;
        self.registers - 1
    }
}
