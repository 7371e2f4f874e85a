//! The methods of [`Task`], as functions of a handle.

use stonegames::host::{self, TaskGame};
use stonegames::{Error, Task};

use crate::failure::Result;
use crate::game::HeldGame;
use crate::guess::HeldConjecture;
use crate::transport::{Handle, Hooks, List, Word, export};

/// A task that JavaScript holds.
#[cfg_attr(not(addon), export)]
pub struct HeldTask {
    task: Task,
    /// The game that it was made from, whose hooks it calls and whose tables it fills.
    game: Option<HeldGame>,
}

impl HeldTask {
    fn new(
        of: TaskGame,
        format: Option<String>,
        words: &[String],
        line: Option<String>,
    ) -> Result<Handle<Self>> {
        let game = match of {
            TaskGame::Game(game) => Some(HeldGame::new(game.clone(), false)),
            _ => None,
        };
        let words: Vec<_> = words.iter().map(String::as_str).collect();
        let mut task = host::task_with_words(&host::new_task(of, format.as_deref())?, &words)?;
        if let Some(line) = line {
            task = task.with_line(&line)?;
        }
        Ok(Self { task, game }.into())
    }

    fn ask<T>(
        &self,
        hooks: Hooks,
        question: impl FnOnce(&Task) -> std::result::Result<T, Error>,
    ) -> Result<T> {
        match &self.game {
            Some(held) => held.ask(hooks, |_| question(&self.task)),
            None => Ok(question(&self.task)?),
        }
    }
}

/// See [`Task::new`].
#[cfg_attr(addon, export(catch_unwind))]
#[cfg_attr(not(addon), export)]
pub fn task_of_spec(
    spec: String,
    format: Option<String>,
    words: Vec<String>,
    line: Option<String>,
) -> Result<Handle<HeldTask>> {
    HeldTask::new(TaskGame::Spec(&spec), format, &words, line)
}

/// See [`Task::from_game`].
#[cfg_attr(addon, export(catch_unwind))]
#[cfg_attr(not(addon), export)]
pub fn task_of_game(
    held: &Handle<HeldGame>,
    format: Option<String>,
    words: Vec<String>,
    line: Option<String>,
) -> Result<Handle<HeldTask>> {
    HeldTask::new(TaskGame::Game(&held.game), format, &words, line)
}

/// See [`Task::from_conjecture`].
#[cfg_attr(addon, export(catch_unwind))]
#[cfg_attr(not(addon), export)]
pub fn task_of_conjecture(
    held: &Handle<HeldConjecture>,
    format: Option<String>,
    words: Vec<String>,
    line: Option<String>,
) -> Result<Handle<HeldTask>> {
    HeldTask::new(TaskGame::Conjecture(&held.conjecture), format, &words, line)
}

/// See [`Task::judge`].
#[cfg_attr(addon, export(catch_unwind))]
#[cfg_attr(not(addon), export)]
pub fn task_judge(held: &Handle<HeldTask>, hooks: Hooks, input: &[u8]) -> Result<List<u8>> {
    Ok(held
        .ask(hooks, |task| task.judge(input))?
        .into_bytes()
        .into())
}

/// See [`Task::export`].
#[cfg_attr(addon, export(catch_unwind))]
#[cfg_attr(not(addon), export)]
pub fn task_export(
    held: &Handle<HeldTask>,
    hooks: Hooks,
    language: String,
    up_to: Option<Word>,
) -> Result<String> {
    let up_to = up_to.map(u64::from);
    held.ask(hooks, |task| task.export(&language, up_to))
}
