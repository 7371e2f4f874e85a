//! One case: its numbers as they come, and then its winner.

use foldhash::fast::RandomState;
use hashbrown::HashMap;

use super::definition::{Definition, Referee};
use super::family::Family;
use crate::budget::cost::task as cost;
use crate::budget::memory;
use crate::error::{Error, ErrorKind, Result, error};
use crate::game::Game;
use crate::games::parameter_winners;
use crate::model::format::Item;
use crate::model::formula::{Formula, Number};
use crate::words;

/// The memory that the games of earlier cases may keep.
const MOST_KEPT_BYTES: u64 = 64 << 20;
/// Roughly what a game takes besides its tables, and more for each number of its parameters.
const GAME_BYTES: u64 = 1500;
const PARAMETER_BYTES: u64 = 50;

pub(super) struct Case {
    task: Definition,
    /// The item that the next number belongs to, and how many of its numbers came before.
    item: usize,
    place: u64,
    heaps: Vec<u64>,
    /// The numbers of each item that is no heap.
    others: Vec<Vec<u64>>,
    /// The least heap of the game.
    least: u64,
    /// After this item, a family's game is known. A closed form needs none to be made.
    last_parameter: Option<usize>,
    game: Option<Game>,
    games: Games,
    /// The work since it was last taken, in the units of the meter.
    pub(super) work: u64,
}

impl Case {
    pub(super) fn new(task: Definition) -> Self {
        let least = match &task.referee {
            Referee::Game(game) => game.solver().facts().least_heap,
            _ => 0,
        };
        Self {
            item: 0,
            place: 0,
            heaps: Vec::new(),
            others: vec![Vec::new(); task.format.items.len()],
            least,
            last_parameter: task.format.items.iter().rposition(|item| item.is_parameter),
            game: None,
            games: Games::default(),
            work: 0,
            task,
        }
    }

    pub(super) fn has_begun(&self) -> bool {
        self.item > 0
    }

    /// Takes the next number, and gives the winner if that was the last. An error ends the input.
    pub(super) fn take(&mut self, value: u64) -> Result<Option<bool>> {
        if !self.has_begun() {
            self.heaps.clear();
            self.others.iter_mut().for_each(Vec::clear);
        }
        let items = &self.task.format.items;
        if !items[self.item].is_heap() {
            memory::push(&mut self.others[self.item], value)?;
        } else if value >= self.least {
            memory::push(&mut self.heaps, value)?;
        } else {
            return Err(error!(
                InvalidInput,
                "the heap {} must be at least {} in this game, not {value}",
                self.next_number(),
                self.least
            ));
        }
        self.place += 1;
        while let Some(item) = self.task.format.items.get(self.item) {
            if self.place < self.length(item) {
                return Ok(None);
            }
            if self.last_parameter == Some(self.item) {
                self.choose_game()?;
            }
            (self.item, self.place) = (self.item + 1, 0);
        }
        self.item = 0;
        self.first_wins().map(Some)
    }

    fn length(&self, item: &Item) -> u64 {
        item.length.map_or(1, |index| self.others[index][0])
    }

    /// The name of the number that comes next: `k`, or `a[3]` for the third of a list.
    fn next_number(&self) -> String {
        let item = &self.task.format.items[self.item];
        match item.length {
            None => item.name.clone(),
            Some(_) => format!("{}[{}]", item.name, self.place + 1),
        }
    }

    /// What an unfinished case has and lacks.
    pub(super) fn shortfall(&self) -> String {
        let items = &self.task.format.items;
        let (first, item) = (&items[0], &items[self.item]);
        let value = if first.is_heap() {
            self.heaps[0]
        } else {
            self.others[0][0]
        };
        let lack = match item.length {
            None => format!("without its {}", item.name),
            Some(_) => format!(
                "with only {} of the {} numbers of {}",
                self.place,
                self.length(item),
                item.name
            ),
        };
        format!("{} = {value} {lack}", first.name)
    }

    fn choose_game(&mut self) -> Result<()> {
        self.game = None;
        if let Referee::Family(family) = &self.task.referee
            && self.by_closed_form(family, &[]).is_none()
        {
            self.work += cost::GAME;
            let game = self.games.get(family, &self.task, &self.others);
            self.game = Some(game.map_err(|error| self.bad_parameters(error))?);
        }
        Ok(())
    }

    fn first_wins(&mut self) -> Result<bool> {
        self.work += cost::CASE + cost::CASE_HEAP * self.heaps.len() as u64;
        let first_wins = match &self.task.referee {
            Referee::Game(game) => solve(game, &self.heaps, &mut self.work),
            Referee::Conjecture(conjecture) => conjecture.first_wins(&self.heaps),
            Referee::Family(family) => match &self.game {
                None => Ok(self
                    .by_closed_form(family, &self.heaps)
                    .expect("choose_game tried it")),
                Some(game) => {
                    let before = game.solver().stored_bytes();
                    let first_wins = solve(game, &self.heaps, &mut self.work);
                    self.games.bytes += game.solver().stored_bytes().saturating_sub(before);
                    first_wins
                }
            },
        };
        first_wins.map_err(|error| match error.kind() {
            ErrorKind::InvalidPosition => {
                let heaps = words::list(self.task.format.heaps().map(|item| &item.name));
                error!(InvalidInput, "in {heaps}: {error}")
            }
            _ => error,
        })
    }

    /// None if there is no closed form, or if the parameters are faulty: the game then says why.
    fn by_closed_form(&self, family: &Family, heaps: &[u64]) -> Option<bool> {
        let value = |number| match number {
            Number::Fixed(value) => value,
            Number::Item(index) => self.others[index][0],
        };
        let play = family.sample.options().play;
        match family.formula {
            Formula::OneTwoK { k } => parameter_winners::one_two_k(value(k), heaps, play),
            Formula::Interval { least, most } => {
                parameter_winners::interval(value(least), value(most), heaps, play)
            }
            Formula::Moore { k } => parameter_winners::moore(value(k), heaps, play),
            _ => None,
        }
    }

    fn bad_parameters(&self, error: Error) -> Error {
        if error.kind() != ErrorKind::InvalidGame {
            return error;
        }
        let items = self.task.format.items.iter().zip(&self.others);
        let values = items
            .filter(|(item, _)| item.is_parameter)
            .map(|(item, numbers)| format!("{} = {}", item.name, words::position(numbers)));
        error!(InvalidInput, "with {}: {error}", words::list(values))
    }
}

fn solve(game: &Game, heaps: &[u64], work: &mut u64) -> Result<bool> {
    let call = game.call_on(heaps)?;
    let first_wins = game.solver().first_wins(heaps, &call);
    let uncounted = game.solver().facts().cost_per_heap.unwrap_or(0);
    *work += call.meter.done() + uncounted * heaps.len() as u64;
    first_wins
}

/// The games of earlier cases, with their tables. When they take too much memory, all go but the
/// one in use.
#[derive(Default)]
struct Games {
    /// The key is the numbers of each parameter, after their count.
    by_parameters: HashMap<Vec<u64>, Game, RandomState>,
    key: Vec<u64>,
    bytes: u64,
}

impl Games {
    fn get(&mut self, family: &Family, task: &Definition, numbers: &[Vec<u64>]) -> Result<Game> {
        self.key.clear();
        for (item, numbers) in task.format.items.iter().zip(numbers) {
            if item.is_parameter {
                memory::reserve(&mut self.key, 1 + numbers.len())?;
                self.key.push(numbers.len() as u64);
                self.key.extend(numbers);
            }
        }
        if let Some(game) = self.by_parameters.get(&self.key)
            && self.bytes <= MOST_KEPT_BYTES
        {
            return Ok(game.clone());
        }
        let known = self.by_parameters.remove(&self.key);
        if self.bytes > MOST_KEPT_BYTES {
            self.by_parameters.clear();
            self.bytes = 0;
        }
        let game = match (known, &task.monitor) {
            (Some(game), _) => game,
            (None, None) => family.game(&|index| &numbers[index])?,
            (None, Some(monitor)) => family
                .game(&|index| &numbers[index])?
                .with_fallible_monitor(monitor.clone()),
        };
        self.bytes += GAME_BYTES + PARAMETER_BYTES * self.key.len() as u64;
        let room = self.by_parameters.try_reserve(1);
        room.map_err(|_| memory::out_of_memory())?;
        let key = memory::copy_of(&self.key)?;
        self.by_parameters.insert(key, game.clone());
        Ok(game)
    }
}
