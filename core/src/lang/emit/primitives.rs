//! The primitives and `reduce`, as loops, as other expressions, or as calls of snippets.

use super::iteration::has_star;
use super::syntax::{Code, Language};
use super::types::{SIGNED, Scalar, Storage, Type, UNSIGNED, clamp};
use super::value::{Scope, Value};
use super::{Emitter, Flow};
use crate::arith::MOST_COUNTED;
use crate::lang::integer::{Int, Operator};
use crate::lang::interval::Interval;
use crate::lang::primitive::Primitive::{self, *};
use crate::lang::tree::{Brackets, Expr, Reduce};

/// The most divisors that a number below 2^64 has.
const MOST_DIVISORS: Int = 184_320;

impl Emitter {
    pub(super) fn primitive(
        &mut self,
        expr: &Expr,
        primitive: Primitive,
        arguments: &[Expr],
        scope: &Scope,
    ) -> Flow<Value> {
        if has_star(arguments) {
            let text = match primitive {
                Min => "min(v)",
                Max => "max(v)",
                Gcd => "reduce(lambda common, x: gcd(common, x), v, 0)",
                Product => "all_products(v)",
                Zip => {
                    "[[row[i] for row in v] for i in range(min([len(row) for row in v] or [0]))]"
                }
                _ => {
                    return Err(self.unsupported(format_args!(
                        "{} needs its arguments with no *",
                        expr.quoted()
                    )));
                }
            };
            let all = match arguments {
                [Expr::Star(list)] => self.value(list, scope)?,
                _ => self.list(arguments, scope)?,
            };
            let all = self.named(all, "items")?;
            return self.formula(text, &[("v", &all)]);
        }
        match (primitive, &arguments[0]) {
            (Range | Zip | Enumerate | Reversed | Product, _) => return self.collect(expr, scope),
            (Sum, list) => return self.sum(list, scope),
            (Any | All, list) => return self.search(primitive == Any, list, scope),
            (Len, Expr::Primitive(Range, bounds)) => {
                let [start, stop, step] = self.range_bounds(bounds, scope)?;
                let text = "max((stop - start - 1) // step + 1 if step > 0 else (start - stop - 1) // -step + 1, 0)";
                return self.formula(text, &[("start", &start), ("stop", &stop), ("step", &step)]);
            }
            _ => {}
        }
        let values = arguments.iter().map(|argument| self.value(argument, scope));
        let values = values.collect::<Flow<Vec<_>>>()?;
        let first = values[0].clone();
        let text = match primitive {
            Tuple | List => return Ok(first),
            Len => return self.length(&first),
            Sorted => return self.sorted(first),
            Put => return self.put(first, values[1].clone(), values[2].clone()),
            Min | Max if values.len() == 1 => return self.extreme_item(primitive.name(), first),
            Min | Max => {
                let all = self.tuple(values);
                return self.extreme_item(primitive.name(), all);
            }
            Gcd => return self.gcd(values),
            Abs if first.range().least >= 0 => return Ok(first),
            Abs => "-a if a < 0 else a",
            Set => "distinct_items(sorted(a))",
            Count => "sum(x == b for x in a)",
            Index => return self.index_of(first, values[1].clone()),
            Combinations => {
                let count = self.require_of(values[1].clone(), "x >= 0", "a count is negative")?;
                return self.formula("all_combinations(a, b)", &[("a", &first), ("b", &count)]);
            }
            Score => return Err(self.unsupported("score(...) stands where no option does")),
            _ => return self.on_number(primitive, first),
        };
        let values = values
            .into_iter()
            .map(|value| self.reusable(value, "value"));
        let values = values.collect::<Flow<Vec<_>>>()?;
        let mut result =
            self.formula(text, &Vec::from_iter(["a", "b"].into_iter().zip(&values)))?;
        if let (Abs, Type::Number(range)) = (primitive, &mut result.ty) {
            range.least = range.least.max(0);
        }
        Ok(result)
    }

    /// A call of a snippet, with numbers of one type. Its result is stored as `result` says.
    fn snippet(
        &mut self,
        name: &'static str,
        arguments: &[&Value],
        scalar: Scalar,
        result: (Type, Storage),
    ) -> Flow<Value> {
        if scalar == Scalar::Wide {
            self.syntax.need("wide_quotient");
        }
        let is_template = self.language == Language::Cpp;
        let codes = arguments
            .iter()
            .map(|argument| self.number_code(argument, scalar, is_template));
        let codes = codes.collect::<Flow<Vec<Code>>>()?;
        let keys = Vec::from_iter(arguments.iter().map(|argument| argument.key));
        let value = Value {
            key: self.key(name, &keys),
            storage: result.1,
            ..self.opaque(self.syntax.call_snippet(name, &codes), result.0)
        };
        Ok(self.refined(value))
    }

    fn gcd(&mut self, values: Vec<Value>) -> Flow<Value> {
        let mut common = self.number(0);
        for value in values {
            let value = self.formula("abs(x)", &[("x", &value)])?;
            if common.constant == Some(0) {
                common = value;
                continue;
            }
            let (x, y) = (common.range(), value.range());
            let range = Interval::new(x.least.max(y.least).min(1), x.most.max(y.most));
            let scalar = self.syntax.scalar_for(range);
            common = self.snippet(
                "gcd",
                &[&common, &value],
                scalar,
                (Type::Number(range), Storage::of(scalar)),
            )?;
        }
        Ok(common)
    }

    /// The primitives of one number.
    fn on_number(&mut self, primitive: Primitive, n: Value) -> Flow<Value> {
        let name = primitive.name().trim_start_matches('.');
        let mut n = match primitive {
            BitLength | BitCount => self.formula("abs(n)", &[("n", &n)])?,
            IsPrime | Divisors | CountPrimes => self.formula("max(n, 0)", &[("n", &n)])?,
            PrimeFactors => {
                self.require_of(n, "x >= 1", "prime_factors needs a number of 1 or more")?
            }
            _ => self.require_of(n, "x >= 0", &format!("{name} needs a number of 0 or more"))?,
        };
        if primitive == CountPrimes {
            n = self.require_of(
                n,
                &format!("x <= {MOST_COUNTED}"),
                "count_primes needs a number up to 2**36",
            )?;
        } else if matches!(primitive, IsPrime | Divisors | PrimeFactors) {
            n = self.require_of(
                n,
                &format!("x <= {}", UNSIGNED.most),
                &format!("{name} needs a number below 2**64"),
            )?;
        }
        let range = clamp(n.range(), Interval::new(0, Int::MAX));
        // Only in Python can a number be past the end of its interval.
        let goes_on = range.most == Int::MAX && self.language == Language::Python;
        let most = |most: Int| if goes_on { Int::MAX } else { most };
        let bits = |number: Int| Int::from(Int::BITS - number.leading_zeros());
        let numbers = |least, most, lengths| {
            Type::list(
                Type::Number(Interval::new(least, range.most.min(most).max(least))),
                lengths,
            )
        };
        let ty = match primitive {
            IsPrime => Type::Truth,
            BitLength => Type::Number(Interval::new(bits(range.least), most(bits(range.most)))),
            BitCount => Type::Number(Interval::new(0, most(bits(range.most)))),
            Isqrt => Type::Number(Interval::new(range.least.isqrt(), most(range.most.isqrt()))),
            CountPrimes => Type::Number(Interval::new(0, range.most)),
            Digits => numbers(0, 9, Interval::new(1, most(39))),
            Divisors => numbers(
                1,
                Int::MAX,
                Interval::new(range.least.min(1), MOST_DIVISORS),
            ),
            _ => numbers(
                2,
                Int::MAX,
                Interval::new((range.least > 1).into(), bits(range.most)),
            ),
        };
        let scalar = self.syntax.scalar_for(range);
        let storage = if primitive == Isqrt {
            Storage::of(scalar)
        } else {
            self.storage(&ty)
        };
        let mut value = self.snippet(name, &[&n], scalar, (ty, storage))?;
        if matches!(primitive, Isqrt | Divisors | PrimeFactors) {
            value.bounds = n.bounds_plus(0);
        }
        Ok(value)
    }

    fn extreme_item(&mut self, name: &'static str, list: Value) -> Flow<Value> {
        if let Some([first, others @ ..]) = list.items()
            && others.len() < 8
            && others.iter().chain([first]).all(|item| !item.is_list())
        {
            return (others.iter()).try_fold(first.clone(), |best, item| {
                self.extreme(name, best, item.clone())
            });
        }
        let list = self.built(list, "items")?;
        let has_items = self.is_true(list.clone())?;
        self.require(has_items, &format!("{name} has no items"))?;
        match &list.ty {
            Type::List(item, _) if item.range().is_some() => {
                let code = self.syntax.extreme_item(name, &list.code);
                let value = Value {
                    key: self.key(name, &[list.key]),
                    ..self.opaque(code, (**item).clone())
                };
                Ok(self.refined(value))
            }
            _ => self.formula(
                if name == "min" {
                    "sorted(v)[0]"
                } else {
                    "sorted(v)[-1]"
                },
                &[("v", &list)],
            ),
        }
    }

    fn index_of(&mut self, list: Value, wanted: Value) -> Flow<Value> {
        let (list, wanted) = (self.built(list, "items")?, self.reusable(wanted, "wanted")?);
        let text =
            "reduce(lambda place, i: i if place < 0 and v[i] == x else place, range(len(v)), -1)";
        let place = self.formula(text, &[("v", &list), ("x", &wanted)])?;
        self.require_of(place, "x >= 0", "index does not find its item")
    }

    /// `any` or `all`. Only over a comprehension with square brackets does Python see every item.
    fn search(&mut self, is_any: bool, list: &Expr, scope: &Scope) -> Flow<Value> {
        let start = self.truth(!is_any);
        let result = self.mutable(if is_any { "found" } else { "holds" }, &Type::Truth, start)?;
        let stops = !matches!(list, Expr::Comprehension(Brackets::Square, ..));
        let is_known = if is_any {
            result.clone()
        } else {
            self.not(result.clone())
        };
        self.until = stops.then(|| is_known.clone());
        self.each(list, scope, "x", &mut |this, item| {
            let (holds, goes_on) = (
                this.is_true(item)?,
                if stops {
                    this.truth(true)
                } else {
                    this.not(is_known.clone())
                },
            );
            this.when(goes_on, |this| this.assign(&result, holds))
        })?;
        Ok(result)
    }

    fn sum(&mut self, list: &Expr, scope: &Scope) -> Flow<Value> {
        let (total, item) = (Expr::name("total"), Expr::name("x"));
        let reduce = Reduce {
            total: "total".into(),
            item: "x".into(),
            step: total.binary(Operator::Add, item),
            list: list.clone(),
            start: Expr::Int(0),
        };
        self.reduce(&reduce, list, [scope, &Scope::new()])
    }

    /// A `reduce` over `list`. The scopes are that of the list, and that of the start and the step.
    pub(super) fn reduce(
        &mut self,
        reduce: &Reduce,
        list: &Expr,
        [outer, scope]: [&Scope; 2],
    ) -> Flow<Value> {
        let start = self.value(&reduce.start, scope)?;
        let inner = |this: &mut Self, total: &Value, item: Value| -> Flow<Scope> {
            let mut inner = scope.clone();
            inner.push((reduce.total.clone(), total.clone()));
            let is_read_once = matches!(&reduce.step, Expr::Binary(_, pair) if pair[1] == Expr::Name(reduce.item.clone()) && !pair[0].uses(&reduce.item));
            let item = if is_read_once {
                item
            } else {
                this.named(item, &reduce.item)?
            };
            this.allow_unread(&item);
            inner.push((reduce.item.clone(), item));
            Ok(inner)
        };
        let (item, count) = self.survey(list, outer)?;
        let mut ty = self.type_of(&start)?;
        // A total that is only added to grows by the largest addend in each pass, at most.
        let addend = match &reduce.step {
            Expr::Binary(Operator::Add, pair)
                if pair[0] == Expr::Name(reduce.total.clone()) && !start.is_list() =>
            {
                Some(&pair[1])
            }
            _ => None,
        };
        for round in (0..).take_while(|_| item != Type::Nothing) {
            let next = self.dry_run(|this| {
                let (total, item) = (
                    this.variable("total", ty.clone()),
                    this.variable("x", item.clone()),
                );
                let inner = inner(this, &total, item)?;
                let next = this.value(addend.unwrap_or(&reduce.step), &inner)?;
                if addend.is_none() {
                    return this.type_of(&next);
                }
                let sum = next
                    .range()
                    .apply(Operator::Multiply, Interval::new(0, count.most));
                let sum = sum.apply(Operator::Add, start.range());
                let is_checked = this.checks_sums
                    && next.range().hull(start.range()).is_within(SIGNED)
                    && !sum.is_within(UNSIGNED);
                Ok(Type::Number(if is_checked {
                    clamp(sum, SIGNED)
                } else {
                    sum
                }))
            })?;
            let joined = self.joined(&ty, &next.unwrap_or(Type::Nothing))?;
            let joined = joined.clamped(self.syntax.limits());
            if joined == ty {
                break;
            }
            if self.storage(&joined).depth > 16 {
                return Err(self.unsupported("the lists of a reduce nest ever deeper"));
            }
            ty = if round < 1 {
                joined
            } else {
                joined.widened().clamped(self.syntax.limits())
            };
        }
        let total = self.mutable(&reduce.total, &ty, start)?;
        self.until = None;
        self.each(list, outer, &reduce.item, &mut |this, item| {
            // What was known of the total in an earlier pass no longer holds.
            let total = Value {
                key: this.new_key(),
                ..total.clone()
            };
            let inner = inner(this, &total, item)?;
            let next = this.value(&reduce.step, &inner)?;
            this.assign(&total, next)
        })?;
        // The variable no longer holds what it did in the loop.
        Ok(self.variable(&total.code.to_string(), ty))
    }
}
