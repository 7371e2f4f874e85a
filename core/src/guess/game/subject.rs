//! A game as the learner sees it: the names and the domain of its positions, and their answers.

use std::sync::Arc;

use crate::budget::memory::out_of_memory;
use crate::budget::meter::Meter;
use crate::error::{ErrorKind, Result, error};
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

/// Takes the values of the open parameters, a state, and whether its Grundy value is wanted. If not,
/// it gives 1 for a win and 0 for a loss. It applies neither `valid` nor `start`.
pub(crate) type Solve<'a> = dyn Fn(&[u64], &[u64], bool, &Call) -> Result<u64> + 'a;

/// Here, "numbers" are the parameters and then one position. For a sum, that is a single part.
#[derive(Clone)]
pub(super) struct Subject<'a> {
    pub program: Program,
    /// Whether the program's main function lists the options. If not, it only names the position.
    pub is_written: bool,
    pub names: Names,
    pub call: &'a Call<'a>,
    solve: &'a Solve<'a>,
}

impl<'a> Subject<'a> {
    pub(super) fn new(
        program: Program,
        is_written: bool,
        solve: &'a Solve<'a>,
        call: &'a Call<'a>,
    ) -> Self {
        let (mut numbers, asked) = (program.open_parameters(), program.asked());
        let parameters = numbers.len();
        numbers.extend_from_slice(&asked.arguments);
        let names = Names {
            numbers,
            parameters,
            list: asked.rest.clone(),
        };
        Self {
            program,
            is_written,
            names,
            call,
            solve,
        }
    }

    /// The same game, asked about every state.
    pub(super) fn of_states(&self) -> Self {
        let mut program = self.program.clone();
        program
            .helpers
            .retain(|helper| !matches!(&*helper.name, "valid" | "start"));
        Self::new(program, self.is_written, self.solve, self.call)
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

    /// Whether the options of an asked position can be listed, and are positions like it.
    pub(super) fn lists_options(&self) -> bool {
        self.is_written && self.program.start().is_none() && self.is_won_by_last_move()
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
        self.meter().charging_input_too(solve)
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
                let next = heaps_of(&evaluator.value(option, scope)?).unwrap_or_default();
                let width = if self.has_parts() {
                    position.len()
                } else {
                    next.len()
                };
                if next.is_empty() || !main.takes(width) || !next.len().is_multiple_of(width) {
                    return Err(error!(InvalidGame, "an option is no position"));
                }
                visit(&Vec::from_iter(
                    next.chunks(width).map(|part| [parameters, part].concat()),
                ))
            })
        })
    }

    /// The largest constant that the moves depend on.
    pub(super) fn largest_constant(&self) -> Result<u64> {
        let (mut nodes, mut largest) = (Vec::new(), 0);
        for function in [&self.program.main, self.program.asked()] {
            function.body.walk(&mut |node| nodes.push(node));
        }
        self.program
            .values
            .iter()
            .for_each(|(_, value)| value.walk(&mut |node| nodes.push(node)));
        for node in nodes
            .into_iter()
            .filter(|node| matches!(node, Expr::Int(_) | Expr::Binary(..)))
        {
            let value = Evaluator::new(&[], self.meter()).int(node, &Scope::default());
            largest = largest.max(unless_faulty(value)?.map_or(0, i128::unsigned_abs));
        }
        Ok(largest.try_into().unwrap_or(u64::MAX))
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
