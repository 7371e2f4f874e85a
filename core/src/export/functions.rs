//! The public functions: `first_wins` or `outcome`, `grundy` or `score`, and `best_move`.

use std::sync::Arc;

use super::plan::{Plan, apply, as_state, each_game, result, values_of, xor_of};
use super::request::Request;
use crate::lang::emit::types::{SIGNED, UNSIGNED};
use crate::lang::emit::{Emitter, Flow, Language, Scope, Signature, Type, Value};
use crate::lang::interval::Interval;
use crate::lang::line::Part;
use crate::lang::tree::{Expr, Function, Name};
use crate::model::call::Play;
use crate::model::rule::Ending;

pub(super) const PUBLIC_NAMES: [&str; 6] = [
    "first_wins",
    "outcome",
    "grundy",
    "score",
    "best_move",
    "check_move",
];

const XOR_RULE: &str =
    "A position is lost exactly when the XOR of the Grundy values is 0 (Sprague and Grundy).";
const NIM_RULE: &str = "By the misere Nim rule (Ferguson, 1974), a position is lost exactly when the XOR of the \
                        Grundy values is 0 and one of them exceeds 1, or the XOR is 1 and none does.";

/// Those of the functions that a line needs.
pub(super) struct Functions {
    /// `first_wins` or `outcome`.
    pub winner: Option<Arc<Function>>,
    /// `grundy` or `score`.
    pub value: Option<Arc<Function>>,
}

pub(super) struct Writer<'a> {
    pub plan: &'a Plan,
    /// The names of a position's numbers, if they are arguments of their own and not the list `heaps`.
    names: Option<Vec<Name>>,
}

impl<'a> Writer<'a> {
    pub(super) fn new(plan: &'a Plan, request: &Request) -> Self {
        let names = match (request.format(), &plan.start) {
            (_, Some(start)) if start.arguments.is_empty() && start.rest.is_none() => {
                Some(Vec::new())
            }
            (Some(format), _) if format.heap_count().is_some() => Some(
                format
                    .heaps()
                    .map(|item| item.name.as_str().into())
                    .collect(),
            ),
            _ => None,
        };
        Self { plan, names }
    }

    pub(super) fn write(&self, emitter: &mut Emitter, request: &Request) -> Flow<Functions> {
        let plan = self.plan;
        let (field, name, comment, range) = match plan.ending {
            Ending::Score => (
                Part::Score,
                "score",
                "The lead of the player to move, under perfect play.",
                SIGNED,
            ),
            _ => (Part::Grundy, "grundy", "The Grundy value.", UNSIGNED),
        };
        let mut functions = Functions {
            winner: None,
            value: None,
        };
        let has_value = plan.play == Play::Normal
            && plan.ending != Ending::LastMoveOrDraw
            && !emitter.is_header;
        if let (Some(value), true) = (&plan.value, has_value && request.wants(&field)) {
            let signature = self.signature(name, comment, Type::Number(range));
            functions.value = Some(emitter.define(signature, &mut |emitter, scope| {
                let state = self.enter(emitter, scope)?;
                result(xor_of(
                    emitter,
                    &state,
                    plan.width,
                    &mut |emitter, game| apply(emitter, value, game),
                )?)
            })?);
        }
        if request.wants(&Part::Winner) {
            functions.winner = Some(self.winner(emitter, &functions, request.judging.is_none())?);
        }
        if let (Some(options), None, None) = (&plan.options, &plan.start, request.judging) {
            self.best_move(emitter, options)?;
        }
        Ok(functions)
    }

    pub(super) fn signature(&self, name: &str, comment: &str, result: Type) -> Signature {
        let parameters = &self.plan.parameters;
        let heap = parameters.as_passed(&Type::Number(UNSIGNED));
        Signature {
            name: name.into(),
            comment: comment.into(),
            arguments: match &self.names {
                Some(names) => names
                    .iter()
                    .map(|name| (name.clone(), heap.clone()))
                    .collect(),
                None => vec![(
                    "heaps".into(),
                    parameters.as_passed(&Type::numbers(UNSIGNED)),
                )],
            },
            result: Some(result),
            ..parameters.public_signature()
        }
    }

    /// Writes the checks that a public function starts with, and gives the state.
    pub(super) fn enter(&self, emitter: &mut Emitter, scope: &Scope) -> Flow<Value> {
        let plan = self.plan;
        plan.parameters.enter(emitter)?;
        let Interval { least, most } = plan.heaps;
        let why = match most == UNSIGNED.most {
            true if emitter.language == Language::Java => {
                format!("a heap must be at least {least}")
            }
            true => format!("a heap must be from {least} to 2^64-1"),
            false => format!("a heap must be from {least} to {most}"),
        };
        let position = match self.names {
            Some(_) => emitter.tuple(values_of(scope)),
            None => scope[0].1.clone(),
        };
        let position = emitter.checked(position, &Type::numbers(plan.heaps), &why)?;
        for (limit, why) in &plan.limits {
            let holds = apply(emitter, limit, position.clone())?;
            emitter.require(holds, why)?;
        }
        if let Some(width @ 2..) = plan.asked_width {
            let fits = emitter.formula(&format!("len(v) % {width} == 0"), &[("v", &position)])?;
            emitter.require(fits, &format!("each game has {width} numbers"))?;
        }
        if let Some(valid) = &plan.valid {
            each_game(
                emitter,
                &position,
                (plan.asked_width, false),
                &mut |emitter, _, game| {
                    let holds = apply(emitter, valid, game)?;
                    let holds = emitter.is_true(holds)?;
                    emitter.require(holds, &format!("the game needs {}", valid.body))
                },
            )?;
        }
        if let Some(setup) = &plan.setup {
            emitter.perform(setup, &vec![("heaps".into(), position.clone())])?;
        }
        let Some(start) = &plan.start else {
            return Ok(position);
        };
        let ty = Type::numbers(UNSIGNED);
        let begin = |emitter: &mut Emitter, game| {
            let state = apply(emitter, start, game)?;
            let state = as_state(
                emitter,
                plan.options.as_ref().map_or(start, |options| &options.of),
                state,
            )?;
            emitter.checked(
                state,
                &ty,
                "start gives a number that is negative or too large",
            )
        };
        let state = match plan.asked_width {
            width if width.is_none() || width == position.items().map(<[_]>::len) => {
                begin(emitter, position)?
            }
            width => emitter.grow("state", &ty, &mut |emitter, push| {
                each_game(
                    emitter,
                    &position,
                    (width, false),
                    &mut |emitter, _, game| {
                        let state = begin(emitter, game)?;
                        emitter.each_item(state, "n", push)
                    },
                )
            })?,
        };
        emitter.named(state, "state")
    }

    fn winner(
        &self,
        emitter: &mut Emitter,
        functions: &Functions,
        is_pasted: bool,
    ) -> Flow<Arc<Function>> {
        let plan = self.plan;
        let is_sum = plan.wins.is_none()
            && plan.width.is_some()
            && plan.width != self.names.as_ref().map(Vec::len);
        let rule = match plan.play {
            Play::Normal if is_sum => XOR_RULE,
            Play::Misere if is_sum => NIM_RULE,
            _ => "",
        };
        let asks = if is_pasted {
            "Whether the player to move wins. "
        } else {
            ""
        };
        let signature = match plan.ending {
            Ending::LastMove => {
                self.signature("first_wins", format!("{asks}{rule}").trim(), Type::Truth)
            }
            _ => self.signature(
                "outcome",
                "1 if the player to move wins, -1 if they lose, and 0 for a draw.",
                Type::Number(Interval::new(-1, 1)),
            ),
        };
        Ok(emitter.define(signature, &mut |emitter, scope| {
            // `grundy` or `score` makes the checks too.
            let value = match &functions.value {
                Some(value) if plan.wins.is_none() && plan.single_wins.is_none() => {
                    let names = scope.iter().map(|(name, _)| Expr::Name(name.clone()));
                    emitter.value(&Expr::Call(Arc::clone(value), names.collect()), scope)?
                }
                _ => {
                    let state = self.enter(emitter, scope)?;
                    if let Some(single) = &plan.single_wins {
                        let is_single = emitter.formula(
                            &format!("len(v) == {}", single.arguments.len()),
                            &[("v", &state)],
                        )?;
                        emitter.when(is_single, |emitter| {
                            let wins = apply(emitter, single, state.clone())?;
                            emitter.give(wins, &Type::Truth)
                        })?;
                    }
                    match &plan.wins {
                        Some(wins) => {
                            return Ok((wins.body.clone(), emitter.bind_arguments(wins, state)?));
                        }
                        None => self.totals(emitter, &state)?.0,
                    }
                }
            };
            match plan.ending {
                Ending::LastMove | Ending::LastMoveOrDraw => result(value),
                Ending::Score => {
                    let lead = emitter.named(value, "lead")?;
                    emitter.parsed(
                        "1 if lead > 0 else -1 if lead < 0 else 0",
                        &[("lead", &lead)],
                    )
                }
            }
        })?)
    }

    pub(super) fn value(&self, emitter: &mut Emitter, game: Value) -> Flow<Value> {
        let value = self.plan.value.as_ref();
        apply(emitter, value.expect("a plan has values or winners"), game)
    }

    /// A number that is 0 exactly where a state is lost, or else its lead or outcome. Under the misere
    /// Nim rule, also the XOR of the values and how many of them exceed 1.
    pub(super) fn totals(
        &self,
        emitter: &mut Emitter,
        state: &Value,
    ) -> Flow<(Value, Option<[Value; 2]>)> {
        let plan = self.plan;
        if plan.play == Play::Normal || plan.ending != Ending::LastMove {
            return Ok((
                xor_of(emitter, state, plan.width, &mut |emitter, game| {
                    self.value(emitter, game)
                })?,
                None,
            ));
        }
        if state.items().is_some_and(|heaps| heaps.len() == 1) {
            let value = self.value(emitter, state.clone())?;
            return Ok((emitter.formula("value != 1", &[("value", &value)])?, None));
        }
        let zero = emitter.number(0);
        let count = emitter.mutable(
            "above_one",
            &Type::Number(Interval::new(0, i32::MAX.into())),
            zero,
        )?;
        let total = xor_of(emitter, state, plan.width, &mut |emitter, game| {
            let value = self.value(emitter, game)?;
            let value = emitter.named(value, "value")?;
            let is_above = emitter.formula("value > 1", &[("value", &value)])?;
            emitter.when(is_above, |emitter| emitter.increment(&count))?;
            Ok(value)
        })?;
        let wins = emitter.formula(
            "total != (0 if count else 1)",
            &[("total", &total), ("count", &count)],
        )?;
        Ok((wins, Some([total, count])))
    }
}
