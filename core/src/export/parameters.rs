//! The parameters of a game. A public function takes the open ones and checks them, and passes them
//! on to the helpers together with the values that depend on them. All other values are constants.

use super::request::Request;
use crate::budget::meter::Meter;
use crate::lang::emit::types::{SIGNED, UNSIGNED};
use crate::lang::emit::{Emitter, Flow, Language, Scope, Signature, Type, Value};
use crate::lang::eval::Evaluator;
use crate::lang::integer::{Comparison, Int, Operator};
use crate::lang::interval::Interval;
use crate::lang::primitive::Primitive;
use crate::lang::program::Program;
use crate::lang::tree::{Clause, Expr, Name};
use crate::lang::value::{self, ListKind};

/// The program computes a longer list itself, unless the rule spells it out.
const MOST_CONSTANT_ITEMS: usize = 1000;

#[derive(Default)]
pub(super) struct Parameters {
    /// In alphabetical order.
    pub open: Vec<(Name, Type)>,
    derived: Vec<(Name, Expr)>,
    /// Conditions, each with the message for a case that fails it.
    pub requirements: Vec<(Expr, String)>,
    /// What a helper is given, as it is known once the requirements hold.
    pub of_helpers: Vec<(Name, Type)>,
    /// Whether a caller may pass numbers that are negative, or in Python too large.
    distrusts_caller: bool,
}

impl Parameters {
    /// `names` are the open ones, and their numbers lie in `range`. Without a format, `is_list` says
    /// which are lists.
    pub(super) fn new(
        emitter: &Emitter,
        names: &[Name],
        range: Interval,
        is_list: impl Fn(usize) -> bool,
        request: &Request,
    ) -> Self {
        let typed = |(index, name): (usize, &Name)| {
            let in_format = request
                .format()
                .map(|format| format.items[format.parameters[index]].is_list);
            match in_format.unwrap_or_else(|| is_list(index)) {
                true => (name.clone(), Type::numbers(range)),
                false => (name.clone(), Type::Number(range)),
            }
        };
        Self {
            open: names.iter().enumerate().map(typed).collect(),
            distrusts_caller: request.judging.is_none() && emitter.language != Language::Cpp,
            ..Self::default()
        }
    }

    /// Takes in the clauses of a program that give values, unless they are there already.
    pub(super) fn add_values(
        &mut self,
        emitter: &mut Emitter,
        program: &Program,
        meter: &Meter,
    ) -> Flow<()> {
        let mut known = Vec::new();
        for (name, expr) in &program.values {
            let is_open = |used: &Name| known.iter().all(|(other, _)| other != used);
            let mut constant = None;
            if !expr.any(|node| matches!(node, Expr::Parameter(used) if is_open(used))) {
                let value = Evaluator::new(&known, meter).value(expr, &Default::default())?;
                let mut room = MOST_CONSTANT_ITEMS.max(expr.extent().nodes);
                constant = constant_of(emitter, &value, &mut room);
                known.push((name.clone(), value));
            }
            match constant {
                Some(constant) => emitter.parameters.push((name.clone(), constant)),
                None => self.derived.push((name.clone(), expr.clone())),
            }
        }
        Ok(())
    }

    /// Finds what the helpers are given. The requirements must all be there.
    pub(super) fn settle(&mut self, emitter: &mut Emitter) -> Flow<()> {
        let (signature, mut types) = (self.public_signature(), Vec::new());
        emitter.dry_run(|emitter| {
            emitter.function(&signature, &|_, _| String::new(), &mut |emitter, _| {
                self.enter(emitter)?;
                let open = self.open.iter().map(|(name, _)| name);
                for name in open.chain(self.derived.iter().map(|(name, _)| name)) {
                    let value = parameter(emitter, name)?;
                    types.push((name.clone(), emitter.type_of(&value)?));
                }
                Ok(())
            })
        })?;
        self.of_helpers = types;
        Ok(())
    }

    /// The type of an argument of a public function, which should be of type `ty`.
    pub(super) fn as_passed(&self, ty: &Type) -> Type {
        match ty {
            Type::List(item, lengths) => Type::list(self.as_passed(item), *lengths),
            Type::Number(UNSIGNED) if self.distrusts_caller => {
                Type::Number(Interval::new(SIGNED.least, Int::MAX >> 1))
            }
            _ => ty.clone(),
        }
    }

    pub(super) fn public_signature(&self) -> Signature {
        let passed = |(name, ty): &(Name, Type)| (name.clone(), self.as_passed(ty));
        Signature {
            is_public: true,
            parameters: self.open.iter().map(passed).collect(),
            ..Signature::default()
        }
    }

    pub(super) fn helper_signature(
        &self,
        name: &str,
        arguments: Vec<(Name, Type)>,
        result: Option<Type>,
    ) -> Signature {
        Signature {
            name: name.into(),
            parameters: self.of_helpers.clone(),
            arguments,
            result,
            ..Signature::default()
        }
    }

    /// Writes the start of a public function.
    pub(super) fn enter(&self, emitter: &mut Emitter) -> Flow<()> {
        for (name, ty) in self.open.iter().filter(|(_, ty)| self.as_passed(ty) != *ty) {
            let value = parameter(emitter, name)?;
            let value = emitter.checked(value, ty, &format!("{name} must be from 0 to 2^64-1"))?;
            emitter.parameters.push((name.clone(), value));
        }
        for binding in &self.derived {
            let bound =
                emitter.bind_all(std::slice::from_ref(binding), &Scope::new(), &|_| true)?;
            emitter.parameters.extend(bound);
        }
        for (condition, why) in &self.requirements {
            let holds = emitter.condition(condition, &Scope::new())?;
            emitter.require(holds, why)?;
        }
        Ok(())
    }

    /// One list that tells these parameters from all others. It starts with `tag`.
    pub(super) fn key(&self, emitter: &mut Emitter, tag: bool) -> Flow<Value> {
        let mut items = vec![Expr::Int(tag.into())];
        for (name, ty) in &self.open {
            let value = Expr::Parameter(name.clone());
            match ty {
                Type::List(..) => items.extend([
                    Expr::Primitive(Primitive::Len, vec![value.clone()]),
                    Expr::Star(value.into()),
                ]),
                _ => items.push(value),
            }
        }
        emitter.value(
            &Expr::List(crate::lang::tree::Brackets::Square, items),
            &Scope::new(),
        )
    }
}

pub(super) fn parameter(emitter: &mut Emitter, name: &Name) -> Flow<Value> {
    emitter.value(&Expr::Parameter(name.clone()), &Scope::new())
}

/// None for a range, a set, or more numbers than there is `room` for.
fn constant_of(emitter: &mut Emitter, value: &value::Value, room: &mut usize) -> Option<Value> {
    *room = room.checked_sub(1)?;
    if let Some(number) = value.as_int() {
        return Some(emitter.number(number));
    }
    let items = value.as_list(ListKind::Plain)?.iter();
    let items = items.map(|item| constant_of(emitter, item, room));
    let items = items.collect::<Option<_>>()?;
    Some(emitter.tuple(items))
}

/// Whether a rule uses this parameter as only a list can be used.
pub(super) fn is_used_as_list(program: &Program, name: &Name) -> bool {
    let bodies = program
        .helpers
        .iter()
        .chain([&program.main])
        .map(|function| &function.body);
    let mut all = bodies.chain(program.values.iter().map(|(_, value)| value));
    all.any(|expr| uses_as_list(expr, &Expr::Parameter(name.clone())))
}

fn uses_as_list(expr: &Expr, variable: &Expr) -> bool {
    expr.any(|node| match node {
        Expr::Star(list) | Expr::Slice(list, _) => **list == *variable,
        Expr::Index(pair) => pair[0] == *variable,
        Expr::Reduce(reduce) => reduce.list == *variable,
        Expr::Binary(Operator::Add, pair) => {
            pair.contains(variable)
                && pair
                    .iter()
                    .any(|side| matches!(side, Expr::List(..) | Expr::Comprehension(..)))
        }
        Expr::Compare(_, others) => others.iter().any(|(comparison, list)| {
            matches!(comparison, Comparison::In | Comparison::NotIn) && list == variable
        }),
        Expr::Comprehension(_, _, clauses) => (clauses.iter())
            .any(|clause| matches!(clause, Clause::For(_, list) if list == variable)),
        Expr::Primitive(primitive, arguments) => {
            arguments.iter().enumerate().any(|(index, argument)| {
                use Primitive::{Count, Index, Len, Put, Reversed};
                let reads_list =
                    index == 0 && matches!(primitive, Count | Index | Len | Put | Reversed);
                argument == variable && (reads_list || primitive.iterates(index, arguments.len()))
            })
        }
        Expr::Call(function, arguments) => {
            (function.arguments.iter().zip(arguments)).any(|(name, argument)| {
                argument == variable && uses_as_list(&function.body, &Expr::Name(name.clone()))
            })
        }
        _ => false,
    })
}
