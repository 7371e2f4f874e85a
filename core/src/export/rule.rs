//! The plan for a text rule with no formula: the rule itself, translated.
//!
//! Where each option is smaller than its state and play reaches most smaller states, the program
//! fills a table from the bottom up. Otherwise it searches with a memo. Draws need a graph.

use std::sync::Arc;

use super::formula::Needs;
use super::plan::{
    Options, Plan, calling, each_game, function_of, result, typed_arguments, values_of, xor_of,
};
use super::snippets::SEARCHES;
use super::survey::{COUNTERS, MOST_CELLS, Survey};
use crate::lang::emit::types::{SIGNED, Scalar, UNSIGNED};
use crate::lang::emit::{Code, Emitter, Flow, Scope, Signature, Type, Value};
use crate::lang::integer::Operator;
use crate::lang::interval::Interval;
use crate::lang::tree::{Expr, Function, Name};
use crate::model::call::Play;
use crate::model::rule::Ending;

/// The numbers of a state in a search. Their differences fit in 64 bits, which keeps its steps quick.
const STATES: Interval = Interval::new(0, SIGNED.most);
/// A memo keeps its two least numbers for itself.
const LEADS: Interval = Interval::new(SIGNED.least + 2, SIGNED.most);
const BAD_OPTION: &str = "an option has a number that is negative or past 2^63-1";

#[derive(Clone, Copy, PartialEq, Eq)]
enum Question {
    Wins,
    Grundy,
    Score,
}

/// Is given an option's gain, if it scores, and the next state.
type VisitNext<'a> = dyn FnMut(&mut Emitter, Option<Value>, Value) -> Flow<()> + 'a;

struct Translation<'a> {
    plan: &'a Plan,
    options: &'a Options,
    survey: &'a Survey,
    question: Question,
    /// Its arguments are a state.
    state: &'a Function,
    /// Under misere play, the games of a sum are searched together, as one list.
    is_whole_sum: bool,
    /// The numbers of the states that the public functions ask about.
    asked: Interval,
}

/// `is_single` says that every position is a single game.
pub(super) fn plan(
    emitter: &mut Emitter,
    plan: &mut Plan,
    options: Options,
    is_single: bool,
    needs: Needs,
) -> Flow<()> {
    emitter.use_snippets(&SEARCHES);
    emitter.checks_sums = true;
    let survey = Survey::of(emitter, plan, &options)?;
    let is_sum = plan.width.is_some() && (!is_single || survey.may_split);
    let is_whole_sum = is_sum && plan.play == Play::Misere;
    let list = function_of(&[], Expr::Int(0));
    let translation = |question| Translation {
        plan,
        options: &options,
        survey: &survey,
        question,
        state: if is_whole_sum { &list } else { &options.of },
        is_whole_sum,
        asked: if plan.start.is_none() && !needs.moves {
            plan.heaps
        } else {
            UNSIGNED
        },
    };
    let has_table = survey.suits_table && plan.ending == Ending::LastMove && !is_whole_sum;
    let needs_grundy = plan.play == Play::Normal && (is_sum || needs.grundy);
    let solve = |emitter: &mut Emitter, question| match has_table {
        true => translation(question).table(emitter).map(Some),
        false => translation(question).search(emitter).map(Some),
    };
    let (value, wins) = match plan.ending {
        Ending::LastMoveOrDraw => (Some(translation(Question::Wins).analysis(emitter)?), None),
        Ending::Score => (solve(emitter, Question::Score)?, None),
        Ending::LastMove if !needs_grundy => (None, solve(emitter, Question::Wins)?),
        // A search for the winner stops at the first winning move, and so reaches much further.
        Ending::LastMove if !is_sum && !has_table => (
            solve(emitter, Question::Grundy)?,
            solve(emitter, Question::Wins)?,
        ),
        Ending::LastMove => (solve(emitter, Question::Grundy)?, None),
    };
    plan.kind = match plan.ending {
        Ending::LastMoveOrDraw => "a retrograde analysis of the rule, which reaches about 700,000 states",
        _ if has_table => "a table that it fills from the rule, which reaches 50 million states",
        _ if survey.has_steps && options.of.rest.is_none() && !is_whole_sum => {
            "a search of the rule with a memo, which reaches about 20 million states of small numbers, or 2 million others"
        }
        _ => "a search of the rule with a memo, which reaches about 2 million states",
    }
    .into();
    (plan.value, plan.wins, plan.options) = (value, wins, Some(options));
    Ok(())
}

impl Translation<'_> {
    fn signature(&self, name: &str, numbers: Interval, result: Type) -> Signature {
        (self.plan.parameters).helper_signature(
            name,
            typed_arguments(self.state, numbers),
            Some(result),
        )
    }

    /// The name and the type of the function that answers the question.
    fn answer(&self) -> (&'static str, Type) {
        match self.question {
            Question::Wins => ("is_won", Type::Truth),
            Question::Grundy => ("game_value", Type::Number(STATES)),
            Question::Score => ("game_lead", Type::Number(LEADS)),
        }
    }

    /// The list of all numbers of the state that a helper was given.
    fn state_of(&self, emitter: &mut Emitter, arguments: &[(Name, Value)]) -> Flow<Value> {
        let mut names = Vec::from_iter(self.state.arguments.iter().cloned().map(Expr::Name));
        let list = match self.state.rest.clone().map(Expr::Name) {
            Some(rest) if names.is_empty() => rest,
            rest => {
                names.extend(rest.map(|rest| Expr::Star(rest.into())));
                Expr::List(crate::lang::tree::Brackets::Round, names)
            }
        };
        let state = emitter.value(&list, &arguments.to_vec())?;
        emitter.named(state, "state")
    }

    /// Calls a helper that takes a state.
    fn call(&self, emitter: &mut Emitter, helper: &Arc<Function>, state: Value) -> Flow<Value> {
        let arguments = emitter.bind_arguments(self.state, state)?;
        emitter.call(helper, values_of(&arguments))
    }

    /// Writes the loops over the options of a state, whose numbers are checked to lie in `numbers`.
    fn each_option(
        &self,
        emitter: &mut Emitter,
        state: &Value,
        numbers: Interval,
        visit: &mut VisitNext,
    ) -> Flow<()> {
        let width = self.plan.width.filter(|_| self.is_whole_sum);
        each_game(
            emitter,
            state,
            (width, true),
            &mut |emitter, index, game| {
                self.options.each(
                    emitter,
                    game,
                    Scope::new(),
                    &mut |emitter, _, gain, next| {
                        let mut next =
                            emitter.checked(next, &Type::numbers(numbers), BAD_OPTION)?;
                        if let Some(width) = width {
                            let order = if width == 1 { "sorted" } else { "list" };
                            let variables = [("heaps", state), ("i", &index), ("parts", &next)];
                            next = emitter
                                .formula(
                                    &format!("{order}(replaced(heaps, i, {width}, parts))"),
                                    &variables,
                                )?
                                .assumed(numbers);
                        }
                        visit(emitter, gain, next)
                    },
                )
            },
        )
    }

    /// Writes `try_option` for each option, which returns if that is lost. Gives whether the state is
    /// won all the same, as it is under misere play if it has no option.
    fn wins_by_options(
        &self,
        emitter: &mut Emitter,
        state: &Value,
        numbers: Interval,
        try_option: &mut dyn FnMut(&mut Emitter, Value) -> Flow<()>,
    ) -> Flow<Value> {
        let [no, yes] = [false, true].map(|truth| emitter.truth(truth));
        let is_stuck = match self.plan.play {
            Play::Normal => no.clone(),
            Play::Misere => emitter.mutable("is_stuck", &Type::Truth, yes)?,
        };
        self.each_option(emitter, state, numbers, &mut |emitter, _, next| {
            emitter.assign(&is_stuck, no.clone())?;
            try_option(emitter, next)
        })?;
        Ok(is_stuck)
    }

    fn table(&self, emitter: &mut Emitter) -> Flow<Arc<Function>> {
        let (cells, count) = (Interval::new(0, MOST_CELLS), self.state.arguments.len());
        let (name, ty) = self.answer();
        emitter.include(if self.question == Question::Wins {
            "winner_cells"
        } else {
            "grundy_cells"
        });
        // The first side is not needed to find a cell.
        let index = |emitter: &mut Emitter, state: &Value, sides: &[Value]| {
            let mut index = emitter
                .formula("state[0]", &[("state", state)])
                .and_then(|first| emitter.convert(first, &Type::Number(cells)))?;
            for (place, side) in (1..).zip(sides) {
                let number = emitter.formula(&format!("state[{place}]"), &[("state", state)])?;
                let [side, number] = [
                    emitter.code_of(side.clone())?,
                    emitter.convert(number, &Type::Number(cells))?,
                ];
                index =
                    emitter
                        .syntax
                        .operation(Operator::Multiply, Scalar::Unsigned, &index, &side);
                index = emitter
                    .syntax
                    .operation(Operator::Add, Scalar::Unsigned, &index, &number);
            }
            Flow::Ok(index)
        };
        let cell = |emitter: &mut Emitter, state: &Value, sides: &[Value]| {
            let index = index(emitter, state, sides)?;
            let code = emitter
                .syntax
                .item(&Code::atom("CELLS"), &index, Scalar::Unsigned);
            Flow::Ok(emitter.opaque(code, Type::Number(STATES)))
        };

        let mut signature = self.signature("from_options", cells, ty.clone());
        signature.comment = "Answers a state, when all smaller ones are in the table.".into();
        signature
            .arguments
            .extend((1..count).map(|place| (format!("side{place}").into(), Type::Number(cells))));
        let from_options = emitter.define(signature, &mut |emitter, scope| {
            let (state, sides) = (
                self.state_of(emitter, &scope[..count])?,
                values_of(&scope[count..]),
            );
            if self.question == Question::Wins {
                return result(self.wins_by_options(
                    emitter,
                    &state,
                    cells,
                    &mut |emitter, next| {
                        let after = cell(emitter, &next, &sides)?;
                        let (is_lost, yes) = (
                            emitter.formula("after == 0", &[("after", &after)])?,
                            emitter.truth(true),
                        );
                        emitter.when(is_lost, |emitter| emitter.give(yes, &ty))
                    },
                )?);
            }
            self.each_option(emitter, &state, cells, &mut |emitter, _, next| {
                let after = xor_of(emitter, &next, self.plan.width, &mut |emitter, game| {
                    cell(emitter, &game, &sides)
                })?;
                emitter.perform_formula("mark_value(after)", &[("after", &after)])
            })?;
            result(emitter.formula("least_unmarked()", &[])?.assumed(STATES))
        })?;

        let helper = emitter.define(
            self.signature(name, self.asked, ty),
            &mut |emitter, scope| {
                let state = self.state_of(emitter, scope)?;
                let state = emitter.checked(
                    state,
                    &Type::numbers(cells),
                    &format!("the table would have more than {MOST_CELLS} states"),
                )?;
                let key = self.plan.parameters.key(emitter, false)?;
                let first = emitter.formula(
                    "extend_table(state, key)",
                    &[("state", &state), ("key", &key)],
                )?;
                let mut variables = vec![(
                    "first".into(),
                    emitter.named(first.assumed(cells), "filled")?,
                )];
                let mut loops = String::new();
                for (place, counter) in COUNTERS[..count].iter().enumerate() {
                    let side = emitter
                        .formula(&format!("table_side({place})"), &[])?
                        .assumed(cells);
                    variables.push((
                        format!("side{place}").into(),
                        emitter.named(side, &format!("side{place}"))?,
                    ));
                    loops += &format!(
                        " for {} in range({}, side{place})",
                        counter,
                        if place == 0 { "first" } else { "0" }
                    );
                }
                let sides = values_of(&variables[2..]);
                let (states, _) = emitter.parsed(
                    &format!("[({},){loops}]", COUNTERS[..count].join(", ")),
                    &[],
                )?;
                emitter.each(&states, &variables, "state", &mut |emitter, each| {
                    let answer = emitter.call(
                        &from_options,
                        [each.items().unwrap_or_default(), &sides].concat(),
                    )?;
                    let index = index(emitter, &each, &sides)?;
                    let index = emitter.opaque(index, Type::Number(cells));
                    emitter.perform_formula(
                        "set_cell(index, answer)",
                        &[("index", &index), ("answer", &answer)],
                    )
                })?;
                result(cell(emitter, &state, &sides)?)
            },
        )?;
        Ok(calling(self.state, helper))
    }

    fn search(&self, emitter: &mut Emitter) -> Flow<Arc<Function>> {
        let ((name, ty), signed) = (self.answer(), Type::Number(SIGNED));
        let [unknown, open] = ["UNKNOWN", "OPEN"].map(|name| emitter.global(name, signed.clone()));
        emitter.include("memo");
        let mut signature = self.signature(
            if self.question == Question::Wins {
                "search_winner"
            } else {
                "search_value"
            },
            STATES,
            signed.clone(),
        );
        signature.comment = match self.question {
            Question::Wins => "1 if the player to move wins, and else 0.",
            Question::Grundy => "The Grundy value is the least number that no option has.",
            Question::Score => {
                "The lead is the most that a gain exceeds the opponent's lead after it."
            }
        }
        .into();
        let search = emitter.declare(signature.clone(), None, true);
        let unless_unknown = |emitter: &mut Emitter, found: Value, condition: &str, hint: &str| {
            let found = emitter.named(found, hint)?;
            let holds = emitter.formula(
                condition,
                &[("x", &found), ("unknown", &unknown), ("open", &open)],
            )?;
            emitter.when(holds, |emitter| emitter.give(found.clone(), &signed))?;
            Flow::Ok(found)
        };
        let after = |emitter: &mut Emitter, next: Value| {
            let found = self.call(emitter, &search, next)?;
            let found = unless_unknown(emitter, found, "x == unknown", "after")?;
            Flow::Ok(found.assumed(if self.question == Question::Score {
                LEADS
            } else {
                STATES
            }))
        };
        emitter.define(signature, &mut |emitter, scope| {
            let state = self.state_of(emitter, scope)?;
            let borrowed = emitter.borrowed(state.clone())?;
            let known = emitter.formula("enter_state(state)", &[("state", &borrowed)])?;
            unless_unknown(emitter, known, "x != open", "known")?;
            let value = match self.question {
                Question::Wins => {
                    self.wins_by_options(emitter, &state, STATES, &mut |emitter, next| {
                        let after = after(emitter, next)?;
                        let is_lost = emitter.formula("after == 0", &[("after", &after)])?;
                        emitter.when(is_lost, |emitter| {
                            emitter
                                .formula("leave_state(1)", &[])
                                .and_then(|won| emitter.give(won, &signed))
                        })
                    })?
                }
                Question::Grundy => {
                    let values =
                        emitter.grow("reached", &Type::numbers(STATES), &mut |emitter, push| {
                            self.each_option(emitter, &state, STATES, &mut |emitter, _, next| {
                                let value = xor_of(
                                    emitter,
                                    &next,
                                    self.plan.width,
                                    &mut |emitter, game| after(emitter, game),
                                )?;
                                push(emitter, value)
                            })
                        })?;
                    emitter
                        .formula("mex(values)", &[("values", &values)])?
                        .assumed(STATES)
                }
                Question::Score => {
                    let best = emitter.mutable("best", &signed, unknown.clone())?;
                    self.each_option(emitter, &state, STATES, &mut |emitter, gain, next| {
                        let Some(gain) = gain else {
                            return emitter.refuse("an option has no score, though others do");
                        };
                        let (gain, after) = (emitter.named(gain, "gain")?, after(emitter, next)?);
                        let lead = emitter
                            .formula("gain - after", &[("gain", &gain), ("after", &after)])?;
                        let lead =
                            emitter.checked(lead, &Type::Number(LEADS), "a lead is too large")?;
                        let larger = emitter
                            .formula("max(best, lead)", &[("best", &best), ("lead", &lead)])?;
                        emitter.assign(&best, larger)
                    })?;
                    emitter.formula(
                        "0 if best == unknown else best",
                        &[("best", &best), ("unknown", &unknown)],
                    )?
                }
            };
            emitter.parsed("leave_state(value)", &[("value", &value)])
        })?;

        let helper = emitter.define(
            self.signature(name, self.asked, ty.clone()),
            &mut |emitter, scope| {
                let state = self.state_of(emitter, scope)?;
                let state = emitter.checked(
                    state,
                    &Type::numbers(STATES),
                    "a search takes no number past 2^63-1",
                )?;
                let largest = match self.is_whole_sum {
                    true => emitter.tuple(Vec::new()),
                    false => self.survey.largest_state(emitter, &state)?,
                };
                let key = self
                    .plan
                    .parameters
                    .key(emitter, self.question == Question::Wins)?;
                emitter.perform_formula(
                    "prepare_search(largest, key)",
                    &[("largest", &largest), ("key", &key)],
                )?;
                let first = self.call(emitter, &search, state)?;
                let found = emitter.mutable("found", &signed, first)?;
                emitter.repeat_while("is_unfinished()", |emitter| {
                    let state = emitter.formula("resume_state()", &[])?;
                    let lengths = if self.state.rest.is_some() {
                        UNSIGNED
                    } else {
                        Interval::of(self.state.arguments.len() as i128)
                    };
                    let code = emitter.code_of(state)?;
                    let state = emitter.opaque(code, Type::list(Type::Number(STATES), lengths));
                    let again = self.call(emitter, &search, state)?;
                    emitter.assign(&found, again)
                })?;
                result(found.assumed(ty.range().unwrap_or(STATES)))
            },
        )?;
        Ok(calling(self.state, helper))
    }

    fn analysis(&self, emitter: &mut Emitter) -> Flow<Arc<Function>> {
        let (state_type, outcomes) = (Type::numbers(STATES), Interval::new(-1, 1));
        let lists = Type::list(state_type.clone(), UNSIGNED);
        let signature = (self.plan.parameters).helper_signature(
            "options_of",
            vec![("state".into(), state_type.clone())],
            Some(lists.clone()),
        );
        let options_of = emitter.define(signature, &mut |emitter, scope| {
            result(emitter.grow("options", &lists, &mut |emitter, push| {
                self.each_option(emitter, &scope[0].1, STATES, &mut |emitter, _, next| {
                    push(emitter, next)
                })
            })?)
        })?;
        let helper = emitter.define(
            self.signature("game_outcome", self.asked, Type::Number(outcomes)),
            &mut |emitter, scope| {
                let state = self.state_of(emitter, scope)?;
                let state =
                    emitter.checked(state, &state_type, "a search takes no number past 2^63-1")?;
                let (key, name) = (
                    self.plan.parameters.key(emitter, false)?,
                    emitter.variable_name("each"),
                );
                let each = emitter.variable(&name, state_type.clone());
                let listed = emitter
                    .call(&options_of, vec![each])
                    .and_then(|listed| emitter.code_of(listed))?;
                let closure =
                    emitter.opaque(emitter.syntax.closure(&name, &listed), state_type.clone());
                let at_end = if self.plan.play == Play::Misere {
                    1
                } else {
                    -1
                };
                let variables = [("state", &state), ("key", &key), ("options", &closure)];
                result(
                    emitter
                        .formula(
                            &format!("analyse(state, key, {at_end}, options)"),
                            &variables,
                        )?
                        .assumed(outcomes),
                )
            },
        )?;
        Ok(calling(self.state, helper))
    }
}
