//! Answers one case after another, and keeps the games of earlier cases for their tables.

use std::sync::Arc;

use foldhash::fast::RandomState;
use hashbrown::HashMap;

use super::definition::Definition;
use super::output::Answer;
use super::referee::Referee;
use crate::budget::cost::task as cost;
use crate::budget::memory;
use crate::budget::meter::Meter;
use crate::error::Result;
use crate::game::{Game, Origin};
use crate::games::family::Family;
use crate::games::spec::Values;
use crate::games::written::Template;
use crate::lang::format::Format;
use crate::lang::value::Value;
use crate::model::rule::Ending;

/// The memory that the games of earlier cases may keep.
const MOST_KEPT_BYTES: u64 = 64 << 20;
/// Roughly what a game takes besides its tables, and more for each number of its parameters.
const GAME_BYTES: u64 = 1500;
const PARAMETER_BYTES: u64 = 60;

pub(super) struct Solving {
    task: Definition,
    needs_value: bool,
    /// The game of this case's parameters, unless a closed form stands in for it.
    game: Option<Game>,
    /// The games of earlier cases. A key holds the count and the numbers of each parameter.
    kept: HashMap<Vec<i128>, Game, RandomState>,
    kept_bytes: u64,
    key: Vec<i128>,
    /// The parameters and then the position, as a conjecture takes them.
    numbers: Vec<u64>,
}

impl Solving {
    pub(super) fn new(task: Definition) -> Self {
        Self {
            needs_value: task.output.needs_value(),
            game: None,
            kept: HashMap::default(),
            kept_bytes: 0,
            key: Vec::new(),
            numbers: Vec::new(),
            task,
        }
    }

    /// Checks the parameters of a case, and finds their game. Adds its cost to `work`.
    pub(super) fn set_parameters(&mut self, values: &Values, work: &mut u64) -> Result<()> {
        self.game = None;
        let make: &dyn Fn(&Values) -> Result<Game> = match &self.task.referee {
            Referee::Game(_) | Referee::Conjecture(_) => return Ok(()),
            Referee::Family(family)
                if !self.needs_value && by_closed_form(family, values, &[]).is_some() =>
            {
                return Ok(());
            }
            Referee::Family(family) => &|values| family_game(family, values),
            Referee::Rule(template) => &|values| rule_game(template, &self.task.format, values),
        };
        *work += cost::GAME;
        self.key.clear();
        for numbers in (0..self.task.format.parameters.len()).map(values) {
            memory::reserve(&mut self.key, 1 + numbers.len())?;
            self.key.push(numbers.len() as i128);
            self.key.extend(numbers);
        }
        let known = self.kept.get(&self.key).cloned();
        if self.kept_bytes > MOST_KEPT_BYTES {
            // All games go but the one in use, which is put back below.
            self.kept.clear();
            self.kept_bytes = 0;
        } else if known.is_some() {
            self.game = known;
            return Ok(());
        }
        let game = match known {
            Some(game) => game,
            None => self.watched(make(values)?),
        };
        self.kept_bytes += GAME_BYTES + PARAMETER_BYTES * self.key.len() as u64;
        self.kept
            .try_reserve(1)
            .map_err(|_| memory::out_of_memory())?;
        self.kept.insert(memory::copy_of(&self.key)?, game.clone());
        self.game = Some(game);
        Ok(())
    }

    fn watched(&self, game: Game) -> Game {
        match &self.task.monitor {
            Some(monitor) => game.with_fallible_monitor(monitor.clone()),
            None => game,
        }
    }

    /// `values` are those that `set_parameters` last took. Adds the cost to `work`.
    pub(super) fn answer(
        &mut self,
        values: &Values,
        heaps: &[u64],
        work: &mut u64,
    ) -> Result<Answer> {
        *work += cost::CASE + cost::CASE_HEAP * heaps.len() as u64;
        match (&self.task.referee, &self.game) {
            (_, Some(game)) => {
                let before = game.solver().stored_bytes();
                let answer = by_game(game, heaps, self.needs_value, work);
                self.kept_bytes += game.solver().stored_bytes().saturating_sub(before);
                answer
            }
            (Referee::Game(game), _) => by_game(game, heaps, self.needs_value, work),
            (Referee::Conjecture(conjecture), _) => {
                self.numbers.clear();
                let numbers = match self.task.format.parameters.len() {
                    0 => heaps,
                    count => {
                        memory::reserve(&mut self.numbers, count + heaps.len())?;
                        self.numbers
                            .extend((0..count).map(|index| values(index)[0] as u64));
                        self.numbers.extend(heaps);
                        &self.numbers
                    }
                };
                let meter = Meter::new(1, None, self.task.monitor.as_deref());
                let answer = match self.needs_value {
                    true => conjecture.grundy_on(numbers, &meter).map(Answer::of_grundy),
                    false => conjecture
                        .first_wins_on(numbers, &meter)
                        .map(Answer::of_winner),
                };
                *work += meter.done();
                answer
            }
            (Referee::Family(family), None) => {
                let first_wins = by_closed_form(family, values, heaps);
                Ok(Answer::of_winner(
                    first_wins.expect("set_parameters tried these values"),
                ))
            }
            (Referee::Rule(_), None) => unreachable!("set_parameters makes every rule's game"),
        }
    }
}

fn family_game(family: &Family, values: &Values) -> Result<Game> {
    let rule = family.member(values)?.rule;
    Game::of(&family.spec, rule, Origin::Spec, family.options)
}

fn rule_game(template: &Arc<Template>, format: &Format, values: &Values) -> Result<Game> {
    let mut given = Vec::new();
    for (index, name) in template.open.iter().enumerate() {
        let value = match format.items[format.parameters[index]].is_list {
            true => Value::list(values(index).iter().copied())?,
            false => Value::Int(values(index)[0]),
        };
        given.push((name.clone(), value));
    }
    Game::of_template(Arc::clone(template), given)
}

/// None if there is no closed form, or if the values are faulty: making their game then says why.
fn by_closed_form(family: &Family, values: &Values, heaps: &[u64]) -> Option<bool> {
    family
        .closed_form?
        .first_wins(values, heaps, family.options.play)
}

fn by_game(game: &Game, heaps: &[u64], needs_value: bool, work: &mut u64) -> Result<Answer> {
    let (solver, call) = (game.solver(), game.call_on(heaps)?);
    let answer = match (needs_value, solver.facts().ending) {
        (false, _) => solver.outcome(heaps, &call).map(Answer::of_outcome),
        (true, Ending::Score) => solver.score(heaps, &call).map(Answer::of_score),
        (true, _) => solver.grundy(heaps, &call).map(Answer::of_grundy),
    };
    let unmetered = solver.facts().cost_per_heap.unwrap_or(0);
    *work += call.meter.done() + unmetered * heaps.len() as u64;
    answer
}
