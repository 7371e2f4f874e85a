//! Operators and primitives on numbers. What has no diagram is split into cases, if they are few,
//! and each case is left to the evaluator.

use super::super::diagram::{ALL, Diagrams, NONE, Set};
use super::super::number::Number;
use super::{Items, Scope, Term, Translator, obstacle};
use crate::arith;
use crate::budget::cost::games;
use crate::error::{ErrorKind, Result};
use crate::lang::eval::{self, Evaluator};
use crate::lang::integer::{Int, Operator, gcd};
use crate::lang::primitive::Primitive;
use crate::lang::tree::Expr;
use crate::lang::value::{List, ListKind, Range, Value};

const MOST_CASES: usize = 256;
/// A diagram has a node for each remainder at each bit, though none for a factor of 2.
const MOST_MODULUS: u128 = 2048;
/// A test for primes is exact if its number is never past this.
const ALL_PRIMES_UP_TO: Int = 4096;
/// Otherwise only the primes up to this are listed.
const SMALL_PRIMES_UP_TO: Int = 128;

fn odd_part(number: Int) -> u128 {
    number
        .unsigned_abs()
        .checked_shr(number.trailing_zeros())
        .unwrap_or(1)
}

impl Translator<'_> {
    /// The result of a step, which fails past 128 bits.
    pub(super) fn limited(&self, number: Number, path: Set) -> Term {
        let past = (127..number.width()).map(|bit| self.d.xor(number.bit(bit), number.sign()));
        self.fail(path, self.d.any(past));
        Term::Number(Number::new(number.bits().iter().take(128).copied()))
    }

    fn failed(&self, path: Set) -> Term {
        self.fail(path, ALL);
        Term::of(0)
    }

    /// Joins what `case` gives for each value of a number.
    pub(super) fn by_cases(
        &self,
        expr: &Expr,
        number: &Number,
        path: Set,
        case: &dyn Fn(Int, Set) -> Result<Term>,
    ) -> Result<Term> {
        let values = self.d.values(number, path, MOST_CASES);
        let why = match expr {
            Expr::Binary(Operator::Multiply, _) => "multiplies two unknown numbers",
            Expr::Binary(Operator::Divide | Operator::Modulo, _) => {
                "has a divisor that varies or is too large"
            }
            _ => "follows no short pattern in the binary digits of a large number",
        };
        let mut all = None;
        for value in values.ok_or_else(|| obstacle(expr, why))? {
            let is_case = self.d.is(number, value);
            let term = case(value, self.d.and(path, is_case))?;
            all = Some(match all {
                Some(others) => self.select(expr, is_case, &term, &others)?,
                None => term,
            });
        }
        Ok(all.unwrap_or_else(|| Term::of(0)))
    }

    /// Whether remainders by each value of this number have a small diagram together.
    fn is_small_modulus(&self, modulus: &Number, path: Set) -> bool {
        let join = |all: u128, next| {
            Some(all.saturating_mul(next / gcd(all, next))).filter(|&all| all <= MOST_MODULUS)
        };
        let values = self.d.values(modulus, path, MOST_CASES);
        values.is_some_and(|values| values.into_iter().map(odd_part).try_fold(1, join).is_some())
    }

    pub(super) fn binary(
        &self,
        expr: &Expr,
        operator: Operator,
        a: &Number,
        b: &Number,
        path: Set,
    ) -> Result<Term> {
        use Operator::*;
        let d = self.d;
        let cases_of_a = || {
            self.by_cases(expr, a, path, &|a, path| {
                self.binary(expr, operator, &Number::of(a), b, path)
            })
        };
        let result = match (operator, a.constant(), b.constant()) {
            (_, Some(a), Some(b)) => {
                return Ok(operator
                    .apply(a, b)
                    .map_or_else(|_| self.failed(path), Term::of));
            }
            (Add, ..) => d.add(a, b),
            (Subtract, ..) => d.subtract(a, b),
            (And, ..) => d.bitwise(a, b, Diagrams::and),
            (Or, ..) => d.bitwise(a, b, Diagrams::or),
            (Xor, ..) => d.bitwise(a, b, Diagrams::xor),
            (Multiply, Some(factor), _) => d.times(b, factor),
            (Multiply, _, Some(factor)) => d.times(a, factor),
            (Multiply, ..) if a.width() < b.width() => return cases_of_a(),
            (Divide | Modulo, _, Some(0)) | (ShiftLeft | ShiftRight, _, Some(..0)) => {
                return Ok(self.failed(path));
            }
            (Divide | Modulo, None, Some(b)) if odd_part(b) > MOST_MODULUS || b == Int::MIN => {
                return cases_of_a();
            }
            (Divide | Modulo, None, None) if !self.is_small_modulus(b, path) => {
                return cases_of_a();
            }
            (Divide, _, Some(b)) => d.quotient(&d.negate_in(Set::of(b < 0), a), b.abs()),
            (Modulo, _, Some(b)) => {
                let flip = Set::of(b < 0);
                d.negate_in(flip, &d.remainder(&d.negate_in(flip, a), b.abs()))
            }
            (ShiftLeft, _, Some(count)) => a.shifted_left(count.min(128) as usize),
            (ShiftRight, _, Some(count)) => a.shifted_right(count.min(128) as usize),
            (Power, _, Some(_)) => return cases_of_a(),
            (.., None) => {
                return self.by_cases(expr, b, path, &|b, path| {
                    self.binary(expr, operator, a, &Number::of(b), path)
                });
            }
        };
        Ok(self.limited(result, path))
    }

    /// A primitive that has no rule for lists.
    pub(super) fn on_numbers(
        &self,
        expr: &Expr,
        primitive: Primitive,
        arguments: &[Term],
        path: Set,
    ) -> Result<Term> {
        let d = self.d;
        let numbers = arguments
            .iter()
            .map(|argument| argument.number(expr))
            .collect::<Result<Vec<_>>>()?;
        let ones = |a: &Number| d.negate_in(a.sign(), a).bits().to_vec().into_iter();
        let result = match (primitive, &numbers[..]) {
            (Primitive::Abs, [a]) => d.negate_in(a.sign(), a),
            (Primitive::BitCount, [a]) => d.sum(ones(a).map(|bit| Number::unsigned([bit]))),
            (Primitive::BitLength, [a]) => (ones(a).zip(1..))
                .fold(Number::of(0), |below, (bit, length)| {
                    d.select(bit, &Number::of(length), &below)
                }),
            _ => {
                if let Some(index) = numbers
                    .iter()
                    .position(|number| number.constant().is_none())
                {
                    return self.by_cases(expr, numbers[index], path, &|value, path| {
                        let mut arguments = arguments.to_vec();
                        arguments[index] = Term::of(value);
                        self.on_numbers(expr, primitive, &arguments, path)
                    });
                }
                let constants = numbers.iter().filter_map(|number| number.constant());
                let call = Expr::Primitive(primitive, constants.map(Expr::Int).collect());
                return match Evaluator::new(&[], d.meter).value(&call, &eval::Scope::default()) {
                    Ok(Value::Int(number)) => Ok(Term::of(number)),
                    Ok(Value::List(list)) if list.kind == ListKind::Plain => {
                        self.spend(list.items().len())?;
                        Ok(Term::list(
                            list.items().iter().filter_map(Value::as_int).map(Term::of),
                        ))
                    }
                    Err(error) if error.kind() == ErrorKind::InvalidGame => Ok(self.failed(path)),
                    other => other.and(Err(obstacle(expr, "scores points"))),
                };
            }
        };
        Ok(self.limited(result, path))
    }

    /// Where a number is surely prime, and where it may be: past a list, if 2, 3 and 5 do not divide it.
    pub(super) fn prime_bounds(&self, a: &Number, path: Set) -> [Set; 2] {
        let d = self.d;
        self.fail(path, !d.less(a, &Number::of(1 << 64)));
        let most = d.greatest(a, path);
        let listed = if most <= ALL_PRIMES_UP_TO {
            most.max(0)
        } else {
            SMALL_PRIMES_UP_TO
        };
        let low = a.low_bits(Number::of(listed).width());
        let primes = (2..=listed).filter(|&number| arith::is_prime(number as u64));
        let is_listed = d.and(
            d.equal(a, &low),
            d.any(primes.map(|prime| d.is(&low, prime))),
        );
        if listed >= most {
            return [is_listed; 2];
        }
        let has_factor = d.any([2, 3, 5].map(|prime| d.is(&d.remainder(a, prime), 0)));
        [
            is_listed,
            d.choose(d.less(&Number::of(listed), a), !has_factor, is_listed),
        ]
    }

    /// Where `a % b` is surely 0, and where it may be.
    pub(super) fn divisor_bounds(
        &self,
        expr: &Expr,
        a: &Number,
        b: &Number,
        path: Set,
    ) -> Result<[Set; 2]> {
        let d = self.d;
        if self.is_small_modulus(b, path) {
            return Ok([!self.is_true(&self.binary(expr, Operator::Modulo, a, b, path)?); 2]);
        }
        self.fail(path, d.is(b, 0));
        let (a, b) = (d.negate_in(a.sign(), a), d.negate_in(b.sign(), b));
        if let Some(a @ 1..) = a.constant().and_then(|a| u64::try_from(a).ok()) {
            d.check(games::factoring(a))?;
            return Ok([d.any(
                arith::divisors(a)?
                    .into_iter()
                    .map(|divisor| d.is(&b, divisor.into())),
            ); 2]);
        }
        let is_disjoint = |a, b| d.is(&d.bitwise(a, b, Diagrams::and), 0);
        let (below, twice) = (d.subtract(&b, &Number::of(1)), b.shifted_left(1));
        let final_zeros = d.bitwise(&below, &b.inverted(), Diagrams::and);
        let has_the_twos = is_disjoint(&a, &final_zeros);
        let power_divides = d.and(is_disjoint(&b, &below), has_the_twos);
        let surely = d.any([
            d.is(&a, 0),
            d.equal(&a, &b),
            d.equal(&a, &twice),
            power_divides,
        ]);
        Ok([
            surely,
            d.or(surely, d.and(has_the_twos, d.less(&twice, &a))),
        ])
    }

    /// The evaluator's verdict on a condition, at a point that gives each variable in use one value.
    pub(in super::super) fn holds_at(
        &self,
        expr: &Expr,
        scope: &Scope,
        point: Set,
    ) -> Result<bool> {
        let values = |scope: &Scope| -> Result<Vec<_>> {
            scope
                .iter()
                .map(|(name, term)| Ok((name.clone(), self.value_at(term, point)?)))
                .collect()
        };
        let (parameters, bound) = (values(&self.parameters)?, values(scope)?);
        let bound = Vec::from_iter(bound.iter().map(|(name, value)| (&**name, value.clone())));
        self.d.check(0)?;
        Evaluator::new(&parameters, self.d.meter).is_true(expr, &eval::Scope::new(&bound))
    }

    pub(in super::super) fn int_at(&self, number: &Number, point: Set) -> Int {
        let bit = |&bit: &Set| Set::of(bit == ALL || (bit != NONE && self.d.meet(point, bit)));
        Number::new(number.bits().iter().take(128).map(bit))
            .constant()
            .unwrap_or(0)
    }

    pub(in super::super) fn value_at(&self, term: &Term, point: Set) -> Result<Value> {
        let list = |items: &Items, kind| {
            let mut list = List::new();
            list.kind = kind;
            for (_, item) in items.iter().filter(|(has, _)| self.d.meet(point, *has)) {
                list.push(self.value_at(item, point)?)?;
            }
            list.finish()
        };
        match term {
            Term::Number(number) => Ok(Value::Int(self.int_at(number, point))),
            Term::List(items) => list(items, ListKind::Plain),
            Term::Distinct(items) => list(items, ListKind::Set),
            Term::Range(start, stop, step) => {
                let range = Range::new(self.int_at(start, point), self.int_at(stop, point), *step);
                Ok(Value::Range(range.into()))
            }
        }
    }
}
