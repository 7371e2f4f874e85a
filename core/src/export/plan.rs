//! How the source answers a position, whatever kind of game that came from.
//!
//! A position becomes a state by `start`. A state is one game, or any number of independent games
//! of `width` numbers each. Each way of answering is a function of the language, which may call
//! the helpers that have been written for it.

use std::sync::Arc;

use super::parameters::Parameters;
use crate::lang::emit::types::UNSIGNED;
use crate::lang::emit::{Emitter, Flow, Scope, Type, Value};
use crate::lang::integer::{Comparison, Operator};
use crate::lang::interval::Interval;
use crate::lang::loops::Loops;
use crate::lang::primitive::Primitive;
use crate::lang::tree::{Expr, Function, Name, Target};
use crate::model::call::Play;
use crate::model::rule::Ending;

/// A longer expression gets a function of its own.
const MOST_INLINE_NODES: usize = 9;

pub(super) struct Plan {
    pub play: Play,
    pub ending: Ending,
    pub parameters: Parameters,
    /// The numbers that a position may hold.
    pub heaps: Interval,
    /// Conditions on a whole position, each with the message for one that fails it.
    pub limits: Vec<(Function, String)>,
    /// These two take one game of a position, which has `asked_width` numbers if it is one of many.
    pub valid: Option<Arc<Function>>,
    pub start: Option<Arc<Function>>,
    pub asked_width: Option<usize>,
    pub width: Option<usize>,
    /// Of one game: its Grundy value, the lead, or the outcome where there are draws.
    pub value: Option<Arc<Function>>,
    /// Whether the player to move wins a whole state. With none, the values decide.
    pub wins: Option<Arc<Function>>,
    /// A quicker way to the winner of a position that is a single game.
    pub single_wins: Option<Arc<Function>>,
    /// For a misere quotient, an expression in `n` that is equal for heaps that play alike.
    pub quotient: Option<String>,
    /// A call that prepares `value` for the list `heaps`.
    pub setup: Option<Expr>,
    pub options: Option<Options>,
    /// For `cpp-header`: whether one move turns the heap `n` into the list `parts`.
    pub is_option: Option<Expr>,
    /// Whether a position that it calls won may have no winning move.
    pub is_conjecture: bool,
    /// The comment at the top of the source.
    pub about: String,
    /// What kind of source it is, in words that follow "it answers by".
    pub kind: String,
    /// What the note to the user adds to that.
    pub advice: &'static str,
}

/// The options of one game.
#[derive(Clone)]
pub(super) struct Options {
    /// Its arguments are the variables of the loops.
    pub of: Arc<Function>,
    pub loops: Loops,
}

/// An option: its expression, its gain if it scores, and the list of its numbers.
pub(super) type VisitOption<'a> =
    dyn FnMut(&mut Emitter, &Expr, Option<Value>, Value) -> Flow<()> + 'a;

impl Plan {
    pub(super) fn new(play: Play, parameters: Parameters, up_to: Option<u64>) -> Self {
        Self {
            play,
            ending: Ending::LastMove,
            parameters,
            heaps: Interval::new(0, up_to.unwrap_or(u64::MAX).into()),
            limits: Vec::new(),
            valid: None,
            start: None,
            asked_width: None,
            width: None,
            value: None,
            wins: None,
            single_wins: None,
            quotient: None,
            setup: None,
            options: None,
            is_option: None,
            is_conjecture: false,
            about: String::new(),
            kind: String::new(),
            advice: "",
        }
    }

    /// Takes in a `valid`. What it says of the parameters alone becomes a requirement on them.
    pub(super) fn add_valid(&mut self, valid: &Function) {
        let conditions = valid.body.conjuncts().into_iter();
        let (fixed, others): (Vec<_>, Vec<_>) =
            conditions.partition(|part| part.free_names().is_empty());
        let worded = fixed
            .into_iter()
            .map(|part| (part.clone(), format!("the game needs {part}")));
        self.parameters.requirements.extend(worded);
        self.valid = others
            .into_iter()
            .reduce(Expr::and)
            .map(|body| with_body(valid, body));
    }

    /// The same function, whose body is a call of a new helper unless it is short.
    pub(super) fn shared(
        &self,
        emitter: &mut Emitter,
        name: &str,
        function: Arc<Function>,
    ) -> Flow<Arc<Function>> {
        if function.body.extent().nodes <= MOST_INLINE_NODES {
            return Ok(function);
        }
        let numbers = Interval::new(self.heaps.least, UNSIGNED.most);
        let signature =
            self.parameters
                .helper_signature(name, typed_arguments(&function, numbers), None);
        let helper = emitter.define(signature, &mut |_, scope| {
            Ok((function.body.clone(), scope.clone()))
        })?;
        Ok(calling(&function, helper))
    }
}

/// A function of these numbers, or of the list `heaps` if there are none.
pub(super) fn function_of(arguments: &[&str], body: Expr) -> Arc<Function> {
    let (names, rest) = (
        arguments.iter().map(|&name| name.into()),
        arguments.is_empty().then(|| "heaps".into()),
    );
    Function::new("formula".into(), names.collect(), rest, body).into()
}

pub(super) fn with_body(like: &Function, body: Expr) -> Arc<Function> {
    Function::new(
        like.name.clone(),
        like.arguments.clone(),
        like.rest.clone(),
        body,
    )
    .into()
}

/// A function with the arguments of `like`, which passes them to a helper.
pub(super) fn calling(like: &Function, helper: Arc<Function>) -> Arc<Function> {
    let names = like.arguments.iter().chain(&like.rest).cloned();
    with_body(like, Expr::Call(helper, names.map(Expr::Name).collect()))
}

/// The arguments of a helper that takes what this function does, with `*a` as one list.
pub(super) fn typed_arguments(function: &Function, numbers: Interval) -> Vec<(Name, Type)> {
    let named = function
        .arguments
        .iter()
        .map(|name| (name.clone(), Type::Number(numbers)));
    let rest = function
        .rest
        .iter()
        .map(|name| (name.clone(), Type::numbers(numbers)));
    named.chain(rest).collect()
}

pub(super) fn values_of(scope: &[(Name, Value)]) -> Vec<Value> {
    scope.iter().map(|(_, value)| value.clone()).collect()
}

/// The function's value, where `numbers` is the list of its arguments.
pub(super) fn apply(emitter: &mut Emitter, function: &Function, numbers: Value) -> Flow<Value> {
    let scope = emitter.bind_arguments(function, numbers)?;
    emitter.value(&function.body, &scope)
}

/// What the body of a function gives [`Emitter::define`], where its value is already translated.
pub(super) fn result(value: Value) -> Flow<(Expr, Scope)> {
    Ok((Expr::name("result"), vec![("result".into(), value)]))
}

/// Writes a loop over the games of a state. Each is a list of `width` numbers, and has its index if
/// `is_indexed`. With no width, the state is one game.
pub(super) fn each_game(
    emitter: &mut Emitter,
    state: &Value,
    (width, is_indexed): (Option<usize>, bool),
    visit: &mut dyn FnMut(&mut Emitter, Value, Value) -> Flow<()>,
) -> Flow<()> {
    let (zero, count) = (emitter.number(0), state.items().map(<[_]>::len));
    let Some(width) = width.filter(|&width| Some(width) != count) else {
        return visit(emitter, zero, state.clone());
    };
    if width == 1 && !is_indexed {
        return emitter.each_item(state.clone(), "n", &mut |emitter, heap| {
            let game = emitter.tuple(vec![heap]);
            visit(emitter, zero.clone(), game)
        });
    }
    let state = emitter.built(state.clone(), "heaps")?;
    let text = format!(
        "range(0, len(v) - {} if len(v) >= {0} else 0, {width})",
        width - 1
    );
    let (indexes, scope) = emitter.parsed(&text, &[("v", &state)])?;
    emitter.each(&indexes, &scope, "i", &mut |emitter, index| {
        let numbers = String::from_iter((0..width).map(|offset| format!("v[i + {offset}], ")));
        let game = emitter.formula(&format!("({numbers})"), &[("v", &state), ("i", &index)])?;
        visit(emitter, index, game)
    })
}

/// The XOR of what `value` gives each game of a state.
pub(super) fn xor_of(
    emitter: &mut Emitter,
    state: &Value,
    width: Option<usize>,
    value: &mut dyn FnMut(&mut Emitter, Value) -> Flow<Value>,
) -> Flow<Value> {
    if width.is_none() || width == state.items().map(<[_]>::len) {
        return value(emitter, state.clone());
    }
    let (zero, ty) = (emitter.number(0), Type::Number(UNSIGNED));
    let total = emitter.mutable("total", &ty, zero)?;
    each_game(emitter, state, (width, false), &mut |emitter, _, game| {
        let own = value(emitter, game)?;
        let own = emitter.checked(own, &ty, "a Grundy value is negative or too large")?;
        let next = emitter.formula("total ^ own", &[("total", &total), ("own", &own)])?;
        emitter.assign(&total, next)
    })?;
    Ok(total)
}

/// The same options, with each `[x] * count` as a condition, since repeats make no difference.
fn without_repeats(loops: Loops) -> Loops {
    match loops {
        Loops::For(target, list, body) => match (&target, &list, &*body) {
            (
                Target::Name(name),
                Expr::Binary(Operator::Multiply, pair),
                Loops::Yield(Expr::Name(item)),
            ) if name == item && matches!(pair[0], Expr::List(..)) => {
                let is_listed = match pair[1].is_condition() {
                    true => pair[1].clone(),
                    false => pair[1].clone().compare(Comparison::Greater, Expr::Int(0)),
                };
                Loops::If(is_listed, [Loops::of(&pair[0]), Loops::NOTHING].into())
            }
            _ => Loops::For(target, list, without_repeats(*body).into()),
        },
        Loops::If(condition, sides) => Loops::If(condition, sides.map(without_repeats).into()),
        Loops::Let(bindings, body) => Loops::Let(bindings, without_repeats(*body).into()),
        Loops::Sequence(parts) => Loops::Sequence(parts.into_iter().map(without_repeats).collect()),
        Loops::Yield(_) => loops,
    }
}

impl Options {
    pub(super) fn of_rule(rule: &Arc<Function>) -> Self {
        Self {
            of: Arc::clone(rule),
            loops: without_repeats(Loops::of(&rule.body).over_divisors()),
        }
    }

    /// Writes the loops over the options of a game. `outer` has any other variables that they use.
    pub(super) fn each(
        &self,
        emitter: &mut Emitter,
        game: Value,
        outer: Scope,
        visit: &mut VisitOption,
    ) -> Flow<()> {
        let scope = [outer, emitter.bind_arguments(&self.of, game)?].concat();
        emitter.run(&self.loops, &scope, &mut |emitter, item, scope| {
            self.option(emitter, item, scope, visit)
        })
    }

    fn option(
        &self,
        emitter: &mut Emitter,
        item: &Expr,
        scope: &Scope,
        visit: &mut VisitOption,
    ) -> Flow<()> {
        let scores = item.any(|node| matches!(node, Expr::Primitive(Primitive::Score, _)));
        let inner = match item {
            Expr::Call(function, arguments) if scores => {
                function.inlined(arguments).map(Loops::Yield)
            }
            Expr::Let(bindings, body) if scores => Some(Loops::Let(
                bindings.clone(),
                Loops::Yield((**body).clone()).into(),
            )),
            Expr::If(three) => Some(Loops::If(
                three[0].clone(),
                [1, 2].map(|side| Loops::Yield(three[side].clone())).into(),
            )),
            _ => None,
        };
        if let Some(loops) = inner {
            return emitter.run(&loops, scope, &mut |emitter, item, scope| {
                self.option(emitter, item, scope, visit)
            });
        }
        let (gain, next) = match item {
            Expr::Primitive(Primitive::Score, pair) if pair.len() == 2 => {
                (Some(emitter.value(&pair[0], scope)?), &pair[1])
            }
            _ => (None, item),
        };
        let value = emitter.value(next, scope)?;
        let numbers = as_state(emitter, &self.of, value)?;
        visit(emitter, next, gain, numbers)
    }
}

/// An option or a start as a list. To a rule of one heap, a list with no heap is the heap 0.
pub(super) fn as_state(emitter: &mut Emitter, rule: &Function, value: Value) -> Flow<Value> {
    let is_of_heap = rule.arguments.len() == 1 && rule.rest.is_none();
    match value.items() {
        _ if !value.is_list() => Ok(emitter.tuple(vec![value])),
        Some([]) if is_of_heap => emitter.formula("(0,)", &[]),
        Some(_) => Ok(value),
        None if is_of_heap => emitter.formula("v or [0]", &[("v", &value)]),
        None => emitter.named(value, "option"),
    }
}
