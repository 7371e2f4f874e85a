//! Lists the options of a text rule with the plain evaluator, and checks their shape.

use std::sync::Arc;

use smallvec::SmallVec;

use super::template::Template;
use crate::budget::cost::lang as cost;
use crate::budget::memory;
use crate::budget::meter::Meter;
use crate::error::{Error, ErrorKind, Result, error};
use crate::games::own::Lister;
use crate::lang::eval::{Evaluator, Scope};
use crate::lang::integer::Int;
use crate::lang::primitive::Primitive;
use crate::lang::tree::{Clause, Expr, Name, Target, has_star};
use crate::lang::value::{ListKind, Value};
use crate::model::call::Call;
use crate::model::listing::{Flow, Halt, VisitScored, sort_descending};
use crate::model::moves::splice;
use crate::model::page::Pages;
use crate::words;

/// A template with a value for each parameter.
pub(crate) struct Listing {
    pub template: Arc<Template>,
    pub parameters: Vec<(Name, Value)>,
}

/// Why the evaluator's loops end early. Only the rule's own errors get the position added.
enum Stop {
    Rule(Error),
    Visitor(Halt),
}

impl From<Error> for Stop {
    fn from(error: Error) -> Self {
        Self::Rule(error)
    }
}

/// The numbers of an option before they are checked to be heaps.
type Numbers = SmallVec<[Int; 8]>;

impl Listing {
    pub(super) fn evaluator<'a>(&'a self, meter: &'a Meter) -> Evaluator<'a> {
        Evaluator::new(&self.parameters, meter)
    }

    /// Lists the options of one game with their gains, which are 0 unless the rule scores.
    ///
    /// An option past 2^64-1 fails the listing only at its end, since another option may settle the state.
    pub(super) fn options(&self, state: &[u64], meter: &Meter, visit: &mut VisitScored) -> Flow {
        let (evaluator, program) = (self.evaluator(meter), &self.template.program);
        meter.charge(cost::LISTING)?;
        let bound =
            evaluator.bind_arguments(&program.main, state.iter().map(|&heap| heap.into()))?;
        let (mut numbers, mut heaps, mut too_large) = (Numbers::new(), Vec::new(), None);
        let flow = evaluator.run(
            &self.template.loops,
            &Scope::new(&bound),
            &mut |item, scope| {
                let gain = self.option(&evaluator, item, scope, &mut numbers)?;
                if let Some(negative) = numbers.iter().find(|&&number| number < 0) {
                    let why = "leave it out with a guard, such as `if t <= n`";
                    return Err(error!(
                        InvalidGame,
                        "the option {} holds the negative number {negative}; {why}",
                        item.quoted()
                    )
                    .into());
                }
                if let Some(&number) = numbers.iter().find(|&&number| number > u64::MAX.into()) {
                    too_large = Some(number);
                    return Ok(());
                }
                let visited = match numbers[..] {
                    [] if program.is_of_heap() => visit(gain, &[0]),
                    [heap] => visit(gain, &[heap as u64]),
                    [a, b] if !program.is_of_heap() => visit(gain, &[a as u64, b as u64]),
                    _ => {
                        heaps.clear();
                        memory::reserve(&mut heaps, numbers.len())?;
                        heaps.extend(numbers.iter().map(|&number| number as u64));
                        if program.is_of_heap() {
                            sort_descending(&mut heaps);
                        }
                        visit(gain, &heaps)
                    }
                };
                visited.map_err(Stop::Visitor)
            },
        );
        match (flow, too_large) {
            (Ok(()), None) => Ok(()),
            (Err(Stop::Visitor(halt)), _) => Err(halt),
            (Err(Stop::Rule(error)), _) => {
                Err(at_position(self.hinted(error, state), state).into())
            }
            (Ok(()), Some(number)) => {
                let state = words::position(state);
                Err(error!(
                    LimitExceeded,
                    "position {state} has an option with the number {number}, which is past 2^64-1"
                )
                .into())
            }
        }
    }

    /// Adds the way out for a rule that takes its one argument for the list of all heaps.
    #[cold]
    fn hinted(&self, error: Error, state: &[u64]) -> Error {
        let program = &self.template.program;
        let is_heap =
            |expr: &Expr| matches!(expr, Expr::Name(name) if *name == program.main.arguments[0]);
        let reads_heap = |node: &Expr| match node {
            Expr::Index(pair) => is_heap(&pair[0]),
            Expr::Slice(list, _) | Expr::Star(list) => is_heap(list),
            Expr::Comprehension(_, _, clauses) => clauses.iter().any(|clause| match clause {
                Clause::For(Target::List(_), Expr::List(_, items)) => items.iter().any(is_heap),
                Clause::For(_, list) => is_heap(list),
                Clause::If(_) => false,
            }),
            Expr::Primitive(primitive, all) => {
                all.first().is_some_and(is_heap)
                    && (*primitive == Primitive::Len || primitive.iterates(0, all.len()))
            }
            _ => false,
        };
        if error.kind() != ErrorKind::InvalidGame
            || !program.is_of_heap()
            || !program.main.body.any(reads_heap)
        {
            return error;
        }
        let name = &program.main.arguments[0];
        error!(
            InvalidGame,
            "{error}; {name} is the one heap {}, so write *{name} as the argument for the whole list",
            state[0]
        )
    }

    /// Evaluates one option into `numbers`, and gives its gain.
    #[inline]
    fn option(
        &self,
        evaluator: &Evaluator,
        item: &Expr,
        scope: &Scope,
        numbers: &mut Numbers,
    ) -> Result<Int> {
        let (gain, next) = match item {
            Expr::Primitive(Primitive::Score, pair) if !has_star(pair) => {
                (Some(evaluator.int(&pair[0], scope)?), &pair[1])
            }
            _ => (None, item),
        };
        numbers.clear();
        let (gain, is_list) = match next {
            Expr::List(_, items) if !has_star(items) => {
                for item in items {
                    numbers.push(evaluator.int(item, scope)?);
                }
                (gain, true)
            }
            _ => {
                let value = evaluator.operand(next, scope)?;
                match (gain, value.as_list(ListKind::Score)) {
                    (None, Some([gain, next])) => {
                        (gain.as_int(), read_numbers(item, next, numbers)?)
                    }
                    _ => (gain, read_numbers(item, &value, numbers)?),
                }
            }
        };
        if gain.is_some() != self.template.scores {
            return Err(error!(
                InvalidGame,
                "the option {} has no score, though others do; write score(0, ...) around it",
                item.quoted()
            ));
        }
        self.check_shape(numbers.len(), is_list)
            .map_err(|why| error!(InvalidGame, "the option {} {why}", item.quoted()))?;
        Ok(gain.unwrap_or(0))
    }

    /// Whether so many numbers are a state of one game, or the heaps that a heap can become.
    #[inline]
    fn check_shape(&self, count: usize, is_list: bool) -> std::result::Result<(), String> {
        let (program, main) = (&self.template.program, &self.template.program.main);
        match program.is_of_heap() {
            true if count <= 1 || self.template.is_won_by_last_move() => Ok(()),
            true => {
                Err("splits the heap, but with scores or `draws` a position is one game".into())
            }
            false if is_list && main.takes(count) => Ok(()),
            false => {
                let has = if is_list {
                    format!("a list of {count}")
                } else {
                    "one number".into()
                };
                Err(format!(
                    "is {has}, but the next position is the tuple ({})",
                    main.argument_names()
                ))
            }
        }
    }

    /// The state that an asked game stands for, if the rule has `start`.
    pub(super) fn start(&self, asked: &[u64], meter: &Meter) -> Result<Option<Vec<u64>>> {
        let Some(start) = self.template.program.start() else {
            return Ok(None);
        };
        let state = || {
            let (value, mut numbers) =
                (self.evaluator(meter).call_on(start, asked)?, Numbers::new());
            let is_list = read_numbers(&start.body, &value, &mut numbers)?;
            let is_sum = |width| width > 1 && numbers.len().is_multiple_of(width);
            if !self.template.part_width().is_some_and(is_sum) {
                let shape = self.check_shape(numbers.len(), is_list);
                shape.map_err(|why| error!(InvalidGame, "the state that start gives {why}"))?;
            }
            if numbers.iter().any(|&number| u64::try_from(number).is_err()) {
                return Err(error!(
                    InvalidGame,
                    "start gives {value}, but a state's numbers are from 0 to 2^64-1"
                ));
            }
            if numbers.is_empty()
                && self.template.program.is_of_heap()
                && !self.template.is_won_by_last_move()
            {
                numbers.push(0);
            }
            memory::collect(numbers.iter().map(|&number| number as u64))
        };
        state().map(Some).map_err(|error| at_position(error, asked))
    }
}

/// Reads a number or a flat list of them, and gives whether it was a list.
fn read_numbers(source: &Expr, value: &Value, numbers: &mut Numbers) -> Result<bool> {
    let items = value.as_list(ListKind::Plain);
    let all = items.unwrap_or(std::slice::from_ref(value));
    numbers
        .try_reserve(all.len())
        .map_err(|_| memory::out_of_memory())?;
    numbers.extend(all.iter().map_while(Value::as_int));
    match numbers.len() == all.len() {
        true => Ok(items.is_some()),
        false => Err(error!(
            InvalidGame,
            "{} gives {}, where a number or a flat list of numbers is needed",
            source.quoted(),
            value.described()
        )),
    }
}

pub(super) fn at_position(error: Error, position: &[u64]) -> Error {
    match error.kind() {
        ErrorKind::InvalidGame => {
            error.at(format_args!("at position {}", words::position(position)))
        }
        _ => error,
    }
}

impl Lister for Listing {
    /// A state of several independent games has the options of each.
    fn list(&self, state: &[u64], call: &Call, mut pages: Pages) -> Flow {
        let Some(width) = self
            .template
            .part_width()
            .filter(|&width| width != state.len())
        else {
            return self.options(state, &call.meter, &mut |_, next| pages.push(next));
        };
        let mut whole = Vec::new();
        state
            .chunks(width)
            .enumerate()
            .try_for_each(|(index, part)| {
                self.options(part, &call.meter, &mut |_, next| {
                    splice(state, index * width, part, next, &mut whole)?;
                    pages.push(&whole)
                })
            })
    }
}
