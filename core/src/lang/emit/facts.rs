//! Makes values, and keeps the facts that conditions on the way to one have shown.
//!
//! Facts are why `n - t` needs no check under `if t <= n`, nor `v[i]` in a loop up to `len(v)`.

use super::Emitter;
use super::syntax::Code;
use super::types::{Scalar, Storage, Type, clamp};
use super::value::{Fact, Key, MOST_BOUNDS, Value, Work};
use crate::lang::integer::{Comparison, Int};
use crate::lang::interval::Interval;

impl Emitter {
    /// The key of an operation on other values.
    pub(super) fn key(&mut self, operation: &str, operands: &[Key]) -> Key {
        let next = Key(self.keys.len());
        *(self.keys.entry((operation.into(), operands.into()))).or_insert(next)
    }

    /// A key that no other value has.
    pub(super) fn new_key(&mut self) -> Key {
        self.key("new", &[Key(self.keys.len())])
    }

    /// Code that was written elsewhere, such as a call. Its type is that of a variable for `ty`.
    pub(crate) fn opaque(&mut self, code: Code, ty: Type) -> Value {
        let ty = ty.clamped(self.syntax.limits());
        Value {
            code,
            storage: self.storage(&ty),
            ty,
            key: self.new_key(),
            work: Work::Call,
            constant: None,
            items: None,
            bounds: Vec::new(),
            subtraction: None,
            opposite: None,
            facts: Default::default(),
        }
    }

    /// A variable that is already declared.
    pub(crate) fn variable(&mut self, name: &str, ty: Type) -> Value {
        let work = Work::Variable;
        Value {
            work,
            ..self.opaque(Code::atom(name), ty)
        }
    }

    /// A variable that is declared outside any function.
    pub(crate) fn global(&mut self, name: &str, ty: Type) -> Value {
        let work = Work::Global;
        Value {
            work,
            ..self.variable(name, ty)
        }
    }

    pub(crate) fn number(&mut self, number: Int) -> Value {
        let ty = Type::Number(Interval::of(number));
        Value {
            key: self.key(&number.to_string(), &[]),
            constant: Some(number),
            ty: ty.clone(),
            ..self.global("", ty)
        }
    }

    pub(crate) fn truth(&mut self, truth: bool) -> Value {
        Value {
            code: self.syntax.truth(truth),
            ty: Type::Truth,
            storage: Storage::of(Scalar::Truth),
            ..self.number(truth.into())
        }
    }

    /// A list of these items, which is built only if it must be.
    pub(crate) fn tuple(&mut self, items: Vec<Value>) -> Value {
        let ty = Type::list(Type::Nothing, Interval::of(items.len() as Int));
        let keys = Vec::from_iter(items.iter().map(|item| item.key));
        Value {
            key: self.key("tuple", &keys),
            work: items
                .iter()
                .map(|item| item.work)
                .max()
                .unwrap_or(Work::Global),
            items: Some(items.into()),
            ..self.variable("", ty)
        }
    }

    /// The interval of the value with this key, which is known to lie in `range`.
    pub(super) fn known_range(&self, key: Key, range: Interval) -> Interval {
        let facts = self.block.facts.iter().filter(|fact| fact.key == key);
        facts.fold(range, |range, fact| clamp(fact.range, range))
    }

    /// The same value, with all that is known of it here.
    pub(super) fn refined(&self, mut value: Value) -> Value {
        if let (Type::Number(range), None) = (&mut value.ty, value.constant) {
            *range = self.known_range(value.key, *range);
            let facts = self.block.facts.iter().filter(|fact| fact.key == value.key);
            value
                .bounds
                .splice(..0, facts.rev().flat_map(|fact| fact.bounds.clone()));
            value.bounds.truncate(MOST_BOUNDS);
        }
        value
    }

    /// What holds where `a` compares with `b` in this way.
    pub(super) fn facts_if(&mut self, a: &Value, comparison: Comparison, b: &Value) -> Vec<Fact> {
        let mut at_most = |low: &Value, high: &Value, offset: Int| {
            // An end with no bound stays so.
            let moved = |end: Int, by: Int| match end {
                Int::MIN | Int::MAX => end,
                _ => end + by,
            };
            let below = |most| Interval::new(Int::MIN, moved(most, offset));
            let above = Interval::new(moved(low.range().least, -offset), Int::MAX);
            let mut facts = vec![
                Fact::new(low.key, below(high.range().most), high.bounds_plus(offset)),
                Fact::new(high.key, above, Vec::new()),
            ];
            if let Some((taken, most)) = high.subtraction {
                let sum = self.key("+", &[low.key.min(taken), low.key.max(taken)]);
                facts.push(Fact::new(sum, below(most), Vec::new()));
            }
            facts
        };
        match comparison {
            Comparison::Less => at_most(a, b, -1),
            Comparison::AtMost => at_most(a, b, 0),
            Comparison::Greater => at_most(b, a, -1),
            Comparison::AtLeast => at_most(b, a, 0),
            Comparison::Equal => [at_most(a, b, 0), at_most(b, a, 0)].concat(),
            _ if a.minus(b).least == 0 => at_most(b, a, -1),
            _ if a.minus(b).most == 0 => at_most(a, b, -1),
            _ => Vec::new(),
        }
    }
}
