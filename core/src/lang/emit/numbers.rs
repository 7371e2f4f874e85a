//! Arithmetic. Each step gets the first machine type that holds its operands and its result, and a
//! check only where the intervals leave a doubt.

use super::syntax::{Code, Language};
use super::types::{LENGTHS, SIGNED, Scalar, Storage, Type, UNSIGNED, clamp};
use super::value::{Bound, Value, Work};
use super::{Emitter, Flow};
use crate::lang::integer::Operator::{self, *};
use crate::lang::integer::{Comparison, Int};
use crate::lang::interval::Interval;

impl Emitter {
    /// A type that holds `range`. One that an operand has already saves a cast.
    pub(super) fn common_scalar(&self, operands: &[&Value], range: Interval) -> Scalar {
        let range = (operands.iter()).fold(range, |all, operand| all.hull(operand.range()));
        let is_signed = |operand: &&Value| {
            operand.constant.is_none() && operand.storage.scalar == Scalar::Signed
        };
        match operands.iter().any(is_signed) && range.is_within(SIGNED) {
            true => Scalar::Signed,
            false => self.syntax.scalar_for(range),
        }
    }

    /// The code of a number that `scalar` holds. Unless `is_strict`, its type may be one that the
    /// language converts by itself, exactly and with no warning.
    pub(super) fn number_code(
        &mut self,
        value: &Value,
        scalar: Scalar,
        is_strict: bool,
    ) -> Flow<Code> {
        if value.is_list() {
            return Err(self.unsupported("a list stands where a number is needed"));
        }
        if let Some(number) = value.constant {
            if !self.syntax.limits().contains(number) {
                return self.too_large(number);
            }
            let is_typed = is_strict || (scalar == Scalar::Signed && number == SIGNED.least);
            return Ok(self.syntax.literal(number, is_typed.then_some(scalar)));
        }
        self.read.push(value.key);
        let is_implicit = match (value.storage.scalar, scalar) {
            (Scalar::Length, Scalar::Signed) => self.language != Language::Cpp,
            (Scalar::Length, _) | (Scalar::Signed | Scalar::Unsigned, Scalar::Wide) => true,
            _ => false,
        };
        Ok(match value.storage.scalar {
            own if own == scalar || (is_implicit && !is_strict) => value.code.clone(),
            own => self.syntax.cast(&value.code, own, scalar),
        })
    }

    /// The code of two operands, of which one at least has exactly this type.
    pub(super) fn operand_codes(
        &mut self,
        a: &Value,
        b: &Value,
        scalar: Scalar,
    ) -> Flow<[Code; 2]> {
        let is_typed = |value: &Value| {
            value.constant.is_none()
                && value.storage.scalar != Scalar::Length
                && (scalar != Scalar::Wide || value.storage.scalar == scalar)
        };
        Ok([
            self.number_code(a, scalar, !is_typed(a) && !is_typed(b))?,
            self.number_code(b, scalar, false)?,
        ])
    }

    pub(super) fn operation(&mut self, operator: Operator, a: Value, b: Value) -> Flow<Value> {
        if let (Some(a), Some(b)) = (a.constant, b.constant) {
            return match operator.apply(a, b) {
                Ok(number) => Ok(self.number(number)),
                Err(fault) => self.refuse(&format!("a step {fault}")),
            };
        }
        let (x, y) = (a.range(), b.range());
        match (operator, a.constant, b.constant) {
            (Add | Subtract | Or | Xor | ShiftLeft | ShiftRight, _, Some(0))
            | (Multiply | Divide | Power, _, Some(1))
                if a.ty != Type::Truth =>
            {
                Ok(a)
            }
            (Add | Or | Xor, Some(0), _) | (Multiply, Some(1), _) if b.ty != Type::Truth => Ok(b),
            (Add, _, Some(..0)) if y.least > Int::MIN => {
                let taken = self.number(-y.least);
                self.operation(Subtract, a, taken)
            }
            (Modulo, ..) if x.least >= 0 && a.minus(&b).most < 0 && a.ty != Type::Truth => Ok(a),
            (Divide | Modulo, ..) => {
                let b = self.require_of(b, "x != 0", "a step divides by 0")?;
                let may_overflow =
                    self.language == Language::Java && operator == Divide && y.contains(-1);
                let a = match may_overflow {
                    true => self.require_of(a, "x > -2**63", "a step overflows")?,
                    false => a,
                };
                self.step(operator, a, b)
            }
            (Power, _, Some(exponent @ (2 | 3))) if self.language != Language::Python => {
                let a = self.reusable(a, "base")?;
                (1..exponent).try_fold(a.clone(), |power, _| self.step(Multiply, power, a.clone()))
            }
            (Power | ShiftLeft | ShiftRight, ..) => {
                let b = self.require_of(b, "x >= 0", "an exponent or a shift is negative")?;
                self.power_or_shift(operator, a, b)
            }
            _ => self.step(operator, a, b),
        }
    }

    /// The machine shifts only by less than its width, and only to the left if nothing is lost.
    fn power_or_shift(&mut self, operator: Operator, a: Value, b: Value) -> Flow<Value> {
        let (x, y) = (a.range(), b.range());
        let result = x.apply(operator, y);
        let fits = result.is_within(SIGNED)
            || (self.language == Language::Cpp && result.is_within(UNSIGNED));
        let width = if x.is_within(SIGNED) || x.is_within(UNSIGNED) {
            64
        } else {
            128
        };
        let rewritten = match operator {
            _ if self.language == Language::Python => None,
            Power if a.constant == Some(2) && fits => Some("1 << b"),
            // From 128 on, only the powers of 0, 1 and -1 fit, and those depend on the parity alone.
            Power if y.most > UNSIGNED.most => Some("a ** min(b, 128 + b % 2)"),
            ShiftLeft if fits && x.least >= 0 && y.most < 64 => None,
            ShiftLeft if x.contains(0) && y.most > 62 => Some("a * 2**b if a else 0"),
            ShiftLeft => Some("a * 2**b"),
            ShiftRight if y.most < width => None,
            ShiftRight if x.is_within(SIGNED) => Some("a >> min(b, 63)"),
            ShiftRight if width == 64 => Some("a >> b if b < 64 else 0"),
            ShiftRight => Some("a >> min(b, 127)"),
            _ => None,
        };
        match rewritten {
            Some(text) => {
                let (a, b) = (self.reusable(a, "base")?, self.reusable(b, "count")?);
                self.formula(text, &[("a", &a), ("b", &b)])
            }
            None => self.step(operator, a, b),
        }
    }

    /// One operation on operands for which it has a value.
    fn step(&mut self, operator: Operator, a: Value, b: Value) -> Flow<Value> {
        let (x, y) = (a.range(), b.range());
        let mut keys = [a.key, b.key];
        if operator == Add {
            keys.sort();
        }
        let key = self.key(operator.symbol(), &keys);
        let mut range = self.known_range(key, self.result_range(operator, &a, &b));
        if range.least == range.most && !range.is_within(Interval::of(Int::MAX)) {
            return Ok(self.number(range.least));
        }
        let is_division = matches!(operator, Divide | Modulo);
        // In C++, even a remainder has no value where the quotient overflows.
        let held = if is_division {
            range.hull(x.apply(Divide, y))
        } else {
            range
        };
        let counts = matches!(operator, Power | ShiftLeft | ShiftRight);
        let mut scalar = self.common_scalar(&[&a, if counts { &a } else { &b }], held);
        let is_checked_sum =
            self.checks_sums && matches!(operator, Add | Subtract) && x.hull(y).is_within(SIGNED);
        if scalar == Scalar::Wide && is_checked_sum {
            scalar = Scalar::Signed;
        }
        let limits = if scalar == Scalar::Signed && self.language == Language::Cpp {
            SIGNED
        } else {
            self.syntax.limits()
        };
        let may_overflow =
            !range.is_within(limits) || (scalar == Scalar::Wide && is_unbounded(range));
        self.output.refusals += usize::from(may_overflow);
        range = clamp(range, limits);

        let is_exact =
            may_overflow || operator == Power || (is_division && x.least.min(y.least) < 0);
        let is_length =
            |value: &Value| value.storage.scalar == Scalar::Length || value.constant.is_some();
        let stays_length =
            is_length(&a) && is_length(&b) && !counts && x.hull(y).hull(range).is_within(LENGTHS);
        let [left, right] = if stays_length {
            scalar = Scalar::Length;
            [
                self.number_code(&a, scalar, false)?,
                self.number_code(&b, scalar, false)?,
            ]
        } else if counts {
            let count = self.common_scalar(&[&b], y);
            [
                self.number_code(&a, scalar, true)?,
                self.number_code(&b, count, false)?,
            ]
        } else if is_exact && self.language == Language::Cpp {
            // A template needs both of its arguments in one type.
            [
                self.number_code(&a, scalar, true)?,
                self.number_code(&b, scalar, true)?,
            ]
        } else {
            self.operand_codes(&a, &b, scalar)?
        };
        let code = match is_exact {
            true => self.syntax.exact_operation(operator, scalar, &left, &right),
            false => self.syntax.operation(operator, scalar, &left, &right),
        };
        let own_work = if operator == Power {
            Work::Call
        } else {
            Work::Arithmetic
        };
        let value = Value {
            key,
            storage: Storage::of(scalar),
            work: own_work.max(a.work).max(b.work),
            bounds: result_bounds(operator, &a, &b),
            subtraction: (operator == Subtract).then_some((b.key, x.most)),
            ..self.opaque(code, Type::Number(range))
        };
        Ok(self.refined(value))
    }

    fn result_range(&self, operator: Operator, a: &Value, b: &Value) -> Interval {
        let (x, y) = (a.range(), b.range());
        let range = match operator {
            Subtract => a.minus(b),
            Power if x.least >= 1 => clamp(x.apply(Power, y), Interval::new(1, Int::MAX)),
            And | Or | Xor if x.hull(y).is_within(SIGNED) => clamp(x.apply(operator, y), SIGNED),
            _ => x.apply(operator, y),
        };
        let is_natural = x.least >= 0 && y.least >= 0 && operator != Subtract;
        let least = if is_natural {
            range.least.max(0)
        } else {
            range.least
        };
        // Python's numbers go on where an interval ends.
        let goes_on = self.language == Language::Python && (is_unbounded(x) || is_unbounded(y));
        match operator {
            Modulo | And if !is_unbounded(y) && y.least >= 0 => range,
            _ if goes_on => Interval::new(
                if least >= 0 && y.least > Int::MIN {
                    0
                } else {
                    Int::MIN
                },
                Int::MAX,
            ),
            _ => Interval::new(least, range.most),
        }
    }

    pub(super) fn negated(&mut self, value: Value) -> Flow<Value> {
        let zero = self.number(0);
        let range = zero.minus(&value);
        let is_plain =
            value.range().hull(range).is_within(SIGNED) || self.language == Language::Python;
        if value.constant.is_some() || !is_plain {
            return self.operation(Subtract, zero, value);
        }
        let code = self.number_code(&value, Scalar::Signed, true)?.negated();
        let range = if is_unbounded(value.range()) {
            Interval::ANY
        } else {
            range
        };
        Ok(Value {
            key: self.key("-", &[zero.key, value.key]),
            storage: Storage::of(Scalar::Signed),
            work: value.work.max(Work::Arithmetic),
            ..self.opaque(code, Type::Number(range))
        })
    }

    /// `n & -n` for an unsigned `n`, whose negation wraps around to the same bits.
    pub(super) fn lowest_bit(&mut self, n: Value) -> Flow<Value> {
        let n = self.reusable(n, "n")?;
        let code = self.number_code(&n, Scalar::Unsigned, true)?;
        let code = self
            .syntax
            .operation(And, Scalar::Unsigned, &code, &code.negated());
        let range = Interval::new(n.range().least.min(1), n.range().most);
        Ok(Value {
            bounds: n.bounds_plus(0),
            ..self.opaque(code, Type::Number(range))
        })
    }

    /// `min` or `max` of two numbers.
    pub(super) fn extreme(&mut self, name: &str, a: Value, b: Value) -> Flow<Value> {
        let (is_min, gap) = (name == "min", a.minus(&b));
        if gap.most <= 0 || gap.least >= 0 {
            return Ok(if (gap.most <= 0) == is_min { a } else { b });
        }
        let (x, y) = (a.range(), b.range());
        let pick = if is_min { Int::min } else { Int::max };
        let range = Interval::new(pick(x.least, y.least), pick(x.most, y.most));
        let scalar = self.common_scalar(&[&a, &b], range);
        let is_strict = self.language == Language::Cpp && scalar != Scalar::Wide;
        let [left, right] = match is_strict {
            true => [
                self.number_code(&a, scalar, true)?,
                self.number_code(&b, scalar, true)?,
            ],
            false => self.operand_codes(&a, &b, scalar)?,
        };
        let code = self.syntax.extreme(name, scalar, &left, &right);
        let value = Value {
            key: self.key(name, &[a.key, b.key]),
            storage: Storage::of(scalar),
            work: Work::Arithmetic.max(a.work).max(b.work),
            bounds: match is_min {
                true => [a.bounds_plus(0), b.bounds_plus(0)].concat(),
                false => Value::common_bounds(&[a, b]),
            },
            ..self.opaque(code, Type::Number(range))
        };
        Ok(self.refined(value))
    }

    pub(super) fn compare_numbers(
        &mut self,
        a: &Value,
        comparison: Comparison,
        b: &Value,
    ) -> Flow<Value> {
        let (gap, (x, y)) = (a.minus(b), (a.range(), b.range()));
        // A difference may be past every interval, where the order of the operands is still sure.
        let orders = [
            (gap.least < 0 && x.least < y.most, std::cmp::Ordering::Less),
            (
                gap.contains(0) && x.least <= y.most && y.least <= x.most,
                std::cmp::Ordering::Equal,
            ),
            (
                gap.most > 0 && x.most > y.least,
                std::cmp::Ordering::Greater,
            ),
        ];
        let possible = orders.iter().filter(|(is_possible, _)| *is_possible);
        let outcomes = Vec::from_iter(possible.map(|(_, order)| comparison.holds(*order)));
        if !outcomes.contains(&true) || !outcomes.contains(&false) {
            return Ok(self.truth(outcomes.contains(&true)));
        }
        let scalar = self.common_scalar(&[a, b], x);
        let [left, right] = match scalar {
            Scalar::Wide => self.operand_codes(a, b, scalar)?,
            _ => [
                self.number_code(a, scalar, false)?,
                self.number_code(b, scalar, false)?,
            ],
        };
        Ok(Value {
            work: Work::Arithmetic.max(a.work).max(b.work),
            opposite: Some(left.compare(comparison.opposite(), &right)),
            facts: [comparison.opposite(), comparison].map(|holds| self.facts_if(a, holds, b)),
            ..self.opaque(left.compare(comparison, &right), Type::Truth)
        })
    }
}

fn is_unbounded(range: Interval) -> bool {
    range.least == Int::MIN || range.most == Int::MAX
}

fn result_bounds(operator: Operator, a: &Value, b: &Value) -> Vec<Bound> {
    let (x, y) = (a.range(), b.range());
    match operator {
        Add => [a.bounds_plus(y.most), b.bounds_plus(x.most)].concat(),
        Subtract => a.bounds_plus(y.least.saturating_neg()),
        Modulo if y.least > 0 && x.least >= 0 => [b.bounds_plus(-1), a.bounds_plus(0)].concat(),
        Modulo if y.least > 0 => b.bounds_plus(-1),
        Divide if x.least >= 1 && y.least >= 2 => a.bounds_plus(-1),
        Divide | ShiftRight | And if x.least >= 0 && y.least >= 0 => a.bounds_plus(0),
        _ => Vec::new(),
    }
}
