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
use crate::games::parameter_winners::ClosedFamily;
use crate::games::spec::Values;
use crate::games::written::Template;
use crate::lang::format::Format;
use crate::lang::tree::Name;
use crate::lang::value::Value;
use crate::model::rule::Ending;

/// The memory that the games of earlier cases may keep.
const MOST_KEPT_BYTES: u64 = 64 << 20;
/// Roughly what a game takes besides its tables, and more for each number of its parameters.
const GAME_BYTES: u64 = 6000;
const PARAMETER_BYTES: u64 = 80;
/// The work that a rule's amounts and `valid` may take before a case is left to the rule's game.
const MOST_SHORTCUT_WORK: u64 = 10_000_000;

pub(super) struct Solving {
    task: Definition,
    needs_value: bool,
    /// Answers most cases of a game with parameters far faster than making their games would.
    closed_form: Option<ClosedFamily>,
    /// The games of earlier cases. A key holds the count and the numbers of each parameter.
    kept: HashMap<Vec<i128>, Game, RandomState>,
    kept_bytes: u64,
    key: Vec<i128>,
    /// The parameters and then the position, as a conjecture takes them.
    numbers: Vec<u64>,
}

impl Solving {
    pub(super) fn new(task: Definition) -> Self {
        let needs_value = task.output.needs_value();
        Self {
            needs_value,
            closed_form: match &task.referee {
                Referee::Family(family) if !needs_value => family.closed_form,
                Referee::Rule(template) if !needs_value => ClosedFamily::of_rule(template),
                _ => None,
            },
            kept: HashMap::default(),
            kept_bytes: 0,
            key: Vec::new(),
            numbers: Vec::new(),
            task,
        }
    }

    /// Refuses parameters that make no built-in game, so that the error can name their line and not
    /// that of the last heap. Like `answer`, it adds its cost to `work`.
    pub(super) fn check_parameters(&mut self, values: &Values, work: &mut u64) -> Result<()> {
        let Referee::Family(family) = &self.task.referee else {
            return Ok(());
        };
        match self
            .closed_form
            .and_then(|form| form.first_wins(values, &[], family.options.play))
        {
            Some(_) => Ok(()),
            None => self.game(values, work).map(drop),
        }
    }

    pub(super) fn answer(
        &mut self,
        values: &Values,
        heaps: &[u64],
        work: &mut u64,
    ) -> Result<Answer> {
        *work += cost::CASE + cost::CASE_HEAP * heaps.len() as u64;
        let first_wins = match (&self.task.referee, self.closed_form) {
            (Referee::Game(game), _) => return by_game(game, heaps, self.needs_value, work),
            (Referee::Conjecture(conjecture), _) => {
                let numbers = match self.task.format.parameters.len() {
                    0 => heaps,
                    count => {
                        self.numbers.clear();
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
                return answer;
            }
            (_, None) => None,
            (Referee::Family(family), Some(form)) => {
                form.first_wins(values, heaps, family.options.play)
            }
            (Referee::Rule(template), Some(form)) => {
                let (given, meter) = (
                    given(template, &self.task.format, values)?,
                    Meter::new(1, None, None),
                );
                let first_wins = meter.within(MOST_SHORTCUT_WORK, || {
                    form.first_wins_by_rule(template, &given, heaps, &meter)
                });
                *work += meter.done();
                first_wins
            }
        };
        if let Some(first_wins) = first_wins {
            return Ok(Answer::of_winner(first_wins));
        }
        let game = self.game(values, work)?;
        let before = game.solver().stored_bytes();
        let answer = by_game(&game, heaps, self.needs_value, work);
        self.kept_bytes += game.solver().stored_bytes().saturating_sub(before);
        answer
    }

    /// The game of these parameters: that of an earlier case, or else a new one, which is then kept.
    fn game(&mut self, values: &Values, work: &mut u64) -> Result<Game> {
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
        } else if let Some(game) = known {
            return Ok(game);
        }
        let game = match known {
            Some(game) => game,
            None => self.new_game(values)?,
        };
        self.kept_bytes += GAME_BYTES + PARAMETER_BYTES * self.key.len() as u64;
        self.kept
            .try_reserve(1)
            .map_err(|_| memory::out_of_memory())?;
        self.kept.insert(memory::copy_of(&self.key)?, game.clone());
        Ok(game)
    }

    fn new_game(&self, values: &Values) -> Result<Game> {
        let game = match &self.task.referee {
            Referee::Family(family) => Game::of(
                &family.spec,
                family.member(values)?.rule,
                Origin::Spec,
                family.options,
            )?,
            Referee::Rule(template) => Game::of_template(
                Arc::clone(template),
                given(template, &self.task.format, values)?,
            )?,
            Referee::Game(_) | Referee::Conjecture(_) => {
                unreachable!("they are the same in every case")
            }
        };
        Ok(match &self.task.monitor {
            Some(monitor) => game.with_fallible_monitor(monitor.clone()),
            None => game,
        })
    }
}

/// The value of each open parameter of a rule.
fn given(template: &Template, format: &Format, values: &Values) -> Result<Vec<(Name, Value)>> {
    let mut given = Vec::new();
    for (index, name) in template.open.iter().enumerate() {
        let value = match format.items[format.parameters[index]].is_list {
            true => Value::list(values(index).iter().copied())?,
            false => Value::Int(values(index)[0]),
        };
        given.push((name.clone(), value));
    }
    Ok(given)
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
