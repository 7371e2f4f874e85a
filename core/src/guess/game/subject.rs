//! A game as the learner sees it: the names and the domain of its positions, and their answers.

use std::sync::Arc;

use crate::budget::memory::out_of_memory;
use crate::budget::meter::Meter;
use crate::error::{Error, ErrorKind, Result, error};
use crate::guess::formula::eval::Shape;
use crate::guess::formula::names::Names;
use crate::lang::eval::{Evaluator, Scope};
use crate::lang::integer::Comparison;
use crate::lang::loops::Loops;
use crate::lang::parse;
use crate::lang::program::Program;
use crate::lang::tree::{Expr, Function};
use crate::lang::value::{ListKind, Value};
use crate::model::call::Call;
use crate::words;

/// Takes the values of the open parameters, a state, and whether its Grundy value is wanted. If not,
/// it gives 1 for a win and 0 for a loss. It applies neither `valid` nor `start`.
pub(crate) type Solve<'a> = dyn Fn(&[u64], &[u64], bool, &Call) -> Result<u64> + 'a;

/// How a game is given. A game with no text has a program that only names its positions, says which
/// are valid, and lists its constants.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Source {
    Text,
    Catalogue,
    /// The time inside a callback is not metered, so it is asked only about small heaps.
    Callback,
}

/// Here, "numbers" are the parameters and then one position. For a sum, that is a single part.
#[derive(Clone)]
pub(super) struct Subject<'a> {
    pub program: Program,
    pub source: Source,
    /// The constants that the moves depend on, in rising order.
    pub constants: Vec<u64>,
    pub names: Names,
    pub call: &'a Call<'a>,
    solve: &'a Solve<'a>,
}

impl<'a> Subject<'a> {
    pub(super) fn new(
        program: Program,
        source: Source,
        solve: &'a Solve<'a>,
        call: &'a Call<'a>,
    ) -> Result<Self> {
        let (mut numbers, asked) = (program.open_parameters(), program.asked());
        let parameters = numbers.len();
        numbers.extend_from_slice(&asked.arguments);
        let names = Names {
            numbers,
            parameters,
            list: asked.rest.clone(),
        };
        Ok(Self {
            constants: constants(&program, &call.meter)?,
            program,
            source,
            names,
            call,
            solve,
        })
    }

    /// The same game, asked about every state.
    pub(super) fn of_states(&self) -> Result<Self> {
        let mut program = self.program.clone();
        program
            .helpers
            .retain(|helper| !matches!(&*helper.name, "valid" | "start"));
        Self::new(program, self.source, self.solve, self.call)
    }

    pub(super) fn meter(&self) -> &'a Meter<'a> {
        &self.call.meter
    }

    /// Runs `work` for so many units at most. None if they are too few.
    pub(super) fn attempt<T>(
        &self,
        units: u64,
        work: impl FnOnce() -> Result<T>,
    ) -> Result<Option<T>> {
        match self.meter().within(units, work) {
            Err(why) if why.kind() == ErrorKind::LimitExceeded && why != out_of_memory() => {
                Ok(None)
            }
            result => result.map(Some),
        }
    }

    pub(super) fn shape(&self, grundy: bool) -> Shape {
        let Names {
            numbers,
            parameters,
            list,
        } = &self.names;
        match list {
            Some(_) => Shape {
                grundy,
                heaps: None,
                leading: numbers.len(),
            },
            None => Shape {
                grundy,
                heaps: Some(numbers.len()),
                leading: *parameters,
            },
        }
    }

    pub(super) fn is_won_by_last_move(&self) -> bool {
        !self.program.scores() && !self.program.settings.draws
    }

    /// Whether a position may have several independent parts.
    pub(super) fn has_parts(&self) -> bool {
        let Program { settings, .. } = &self.program;
        let is_heap = self.program.is_of_heap() && self.program.asked().arguments.len() == 1;
        (is_heap || settings.independent) && self.names.list.is_none() && self.is_won_by_last_move()
    }

    pub(super) fn has_grundy_values(&self) -> bool {
        self.has_parts() && !self.program.settings.misere
    }

    /// Whether the options of an asked position can be listed, and are positions like it.
    pub(super) fn lists_options(&self) -> bool {
        self.source == Source::Text && self.program.start().is_none() && self.is_won_by_last_move()
    }

    /// Runs `work` on the position among these numbers, with an evaluator for their parameters.
    fn evaluate<T>(
        &self,
        numbers: &[u64],
        work: impl FnOnce(&Evaluator, &[u64]) -> Result<T>,
    ) -> Result<T> {
        let (values, position) = numbers.split_at(self.names.parameters);
        let given = self
            .names
            .numbers
            .iter()
            .cloned()
            .zip(values.iter().map(|&value| value.into()));
        let all = Evaluator::parameters(given.collect(), &self.program.values, self.meter())?;
        work(&Evaluator::new(&all, self.meter()), position)
    }

    /// A position at which `valid` has no value is not valid either.
    pub(super) fn is_valid(&self, numbers: &[u64]) -> Result<bool> {
        let Some(valid) = self.program.valid() else {
            return Ok(true);
        };
        let holds = self.evaluate(numbers, |evaluator, position| {
            evaluator.call_on(valid, position)
        });
        Ok(unless_faulty(holds)?.is_some_and(|holds| holds.is_true()))
    }

    pub(super) fn answer(&self, numbers: &[u64], grundy: bool) -> Result<u64> {
        let (parameters, position) = numbers.split_at(self.names.parameters);
        let started = self.program.start().map(|start| {
            let state = self.evaluate(numbers, |evaluator, position| {
                evaluator.call_on(start, position)
            })?;
            heaps_of(&state).ok_or_else(|| {
                error!(
                    InvalidGame,
                    "start gives {}, which is no state",
                    state.described()
                )
            })
        });
        let state = started.transpose()?;
        let solve = || {
            (self.solve)(
                parameters,
                state.as_deref().unwrap_or(position),
                grundy,
                self.call,
            )
        };
        let position = || words::position(position);
        self.meter()
            .charging_input_too(solve)
            .map_err(|why| match why.kind() {
                ErrorKind::Unsupported if !self.is_won_by_last_move() => error!(
                    Unsupported,
                    "a formula says who wins, and position {} is a draw; \
                 keep to positions with no draw by a `valid` clause",
                    position()
                ),
                _ => why,
            })
    }

    /// Calls `visit` with the parts of each option, each after the parameters. Only a split has several.
    pub(super) fn options(
        &self,
        numbers: &[u64],
        visit: &mut dyn FnMut(&[Vec<u64>]) -> Result<()>,
    ) -> Result<()> {
        let (main, parameters) = (&self.program.main, &numbers[..self.names.parameters]);
        let loops = Loops::of(&main.body).over_divisors();
        self.evaluate(numbers, |evaluator, position| {
            let bound = evaluator.bind_arguments(main, position.iter().map(|&heap| heap.into()))?;
            evaluator.run(&loops, &Scope::new(&bound), &mut |option, scope| {
                let next = heaps_of(&evaluator.value(option, scope)?)
                    .ok_or_else(|| error!(InvalidGame, "an option is no position"))?;
                match self.program.is_of_heap() {
                    true => visit(&Vec::from_iter(
                        next.chunks(1).map(|heap| [parameters, heap].concat()),
                    )),
                    false if main.takes(next.len()) => visit(&[[parameters, &next].concat()]),
                    false => Err(error!(InvalidGame, "an option is no position")),
                }
            })
        })
    }

    /// Whether there is more than one position to ask about.
    pub(super) fn has_positions(&self) -> bool {
        self.names.list.is_some() || self.names.numbers.len() > self.names.parameters
    }

    /// The error of the rule at these numbers, with the values that the parameters had.
    pub(super) fn with_parameters(&self, why: Error, numbers: &[u64]) -> Error {
        let given = self.names.numbers[..self.names.parameters]
            .iter()
            .zip(numbers);
        match words::list(given.map(|(name, value)| format!("{name} = {value}"))) {
            none if none.is_empty() => why,
            given => why.at(format_args!(
                "guess tries numbers for open parameters, here {given}"
            )),
        }
    }

    /// Adds a bound to `valid`. It is on the named number at `index`, or past those on all of the list.
    pub(super) fn narrow(
        &mut self,
        index: usize,
        comparison: Comparison,
        bound: u64,
    ) -> Result<()> {
        let number = match (self.names.numbers.get(index), &self.names.list, comparison) {
            (Some(name), ..) => name.to_string(),
            (_, Some(list), Comparison::AtLeast) => format!("min({list})"),
            (_, Some(list), _) => format!("max({list})"),
            _ => return Ok(()),
        };
        let mut body =
            parse::expression(&format!("{number} {} {bound}", comparison.symbol()), &[])?;
        let asked = self.program.asked();
        if let Some(valid) = self.program.valid() {
            let earlier = if (&valid.arguments, &valid.rest) == (&asked.arguments, &asked.rest) {
                valid.body.clone()
            } else {
                let rest = asked
                    .rest
                    .iter()
                    .map(|rest| Expr::Star(Expr::Name(rest.clone()).into()));
                let renamed = Function::new(
                    "is_asked".into(),
                    valid.arguments.clone(),
                    valid.rest.clone(),
                    valid.body.clone(),
                );
                Expr::Call(
                    renamed.into(),
                    asked
                        .arguments
                        .iter()
                        .cloned()
                        .map(Expr::Name)
                        .chain(rest)
                        .collect(),
                )
            };
            body = earlier.and(body);
        }
        self.program
            .helpers
            .retain(|helper| &*helper.name != "valid");
        self.program
            .helpers
            .push(Arc::new(self.names.function("valid", body)));
        Ok(())
    }
}

/// The numbers that are written in a rule, or that follow from such numbers alone, as 10**9 does.
fn constants(program: &Program, meter: &Meter) -> Result<Vec<u64>> {
    let functions = [&program.main, program.asked()].map(|function| &function.body);
    let mut nodes = Vec::new();
    for expr in functions
        .into_iter()
        .chain(program.values.iter().map(|(_, value)| value))
    {
        expr.walk(&mut |node| nodes.push(node));
    }
    nodes.retain(|node| matches!(node, Expr::Int(_) | Expr::Binary(..)));
    let known = match program.open_parameters().is_empty() {
        true => unless_faulty(Evaluator::parameters(Vec::new(), &program.values, meter))?,
        false => None,
    };
    let (known, mut found) = (known.unwrap_or_default(), Vec::new());
    for node in nodes {
        // A node that uses the position or an open parameter has no value here.
        let value = Evaluator::new(&known, meter).int(node, &Scope::default());
        let size = |value: i128| u64::try_from(value.unsigned_abs()).unwrap_or(u64::MAX);
        found.extend(unless_faulty(value)?.map(size));
    }
    found.sort_unstable();
    found.dedup();
    Ok(found)
}

/// None where the rule has no meaning, as at a division by 0 or in a cycle.
pub(super) fn unless_faulty<T>(result: Result<T>) -> Result<Option<T>> {
    match result {
        Err(why)
            if matches!(
                why.kind(),
                ErrorKind::InvalidGame | ErrorKind::InvalidPosition
            ) =>
        {
            Ok(None)
        }
        result => result.map(Some),
    }
}

/// A heap or a list of heaps, as a list.
fn heaps_of(value: &Value) -> Option<Vec<u64>> {
    let items = value
        .as_list(ListKind::Plain)
        .unwrap_or(std::slice::from_ref(value));
    items
        .iter()
        .map(|item| item.as_int()?.try_into().ok())
        .collect()
}
