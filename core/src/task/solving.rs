//! Answers one case after another, and keeps the games of earlier cases for their tables.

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
}

impl Solving {
    pub(super) fn new(task: Definition) -> Self {
        Self {
            needs_value: task.output.needs_value(),
            game: None,
            kept: HashMap::default(),
            kept_bytes: 0,
            key: Vec::new(),
            task,
        }
    }

    /// Checks the parameters of a case, and finds their game. Adds its cost to `work`.
    pub(super) fn set_parameters(&mut self, values: &Values, work: &mut u64) -> Result<()> {
        self.game = None;
        let Referee::Family(family) = &self.task.referee else {
            return Ok(());
        };
        if !self.needs_value && by_closed_form(family, values, &[]).is_some() {
            return Ok(());
        }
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
            None => self.new_game(family, values)?,
        };
        self.kept_bytes += GAME_BYTES + PARAMETER_BYTES * self.key.len() as u64;
        self.kept
            .try_reserve(1)
            .map_err(|_| memory::out_of_memory())?;
        self.kept.insert(memory::copy_of(&self.key)?, game.clone());
        self.game = Some(game);
        Ok(())
    }

    fn new_game(&self, family: &Family, values: &Values) -> Result<Game> {
        let member = family.member(values)?;
        let name = memory::to_text(&member)?;
        let game = Game::of(name, member.rule, Origin::Spec, family.options)?;
        Ok(match &self.task.monitor {
            Some(monitor) => game.with_fallible_monitor(monitor.clone()),
            None => game,
        })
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
                let meter = Meter::new(1, None, self.task.monitor.as_deref());
                let answer = match self.needs_value {
                    true => conjecture.grundy_on(heaps, &meter).map(of_grundy),
                    false => conjecture.first_wins_on(heaps, &meter).map(Answer::from),
                };
                *work += meter.done();
                answer
            }
            (Referee::Family(family), None) => {
                let first_wins = by_closed_form(family, values, heaps);
                Ok(first_wins
                    .expect("set_parameters tried these values")
                    .into())
            }
        }
    }
}

/// None if there is no closed form, or if the values are faulty: making their game then says why.
fn by_closed_form(family: &Family, values: &Values, heaps: &[u64]) -> Option<bool> {
    family
        .closed_form?
        .first_wins(values, heaps, family.options.play)
}

fn by_game(game: &Game, heaps: &[u64], needs_value: bool, work: &mut u64) -> Result<Answer> {
    let (solver, call) = (game.solver(), game.call_on(heaps)?);
    let answer = match needs_value {
        true => solver.grundy(heaps, &call).map(of_grundy),
        false => solver.first_wins(heaps, &call).map(Answer::from),
    };
    let unmetered = solver.facts().cost_per_heap.unwrap_or(0);
    *work += call.meter.done() + unmetered * heaps.len() as u64;
    answer
}

fn of_grundy(value: u64) -> Answer {
    Answer {
        winner: (value != 0).into(),
        value: value.into(),
    }
}
