//! The methods of [`Task`], as functions of a handle.

use stonegames::{Error, Task, host};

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
    fn new(task: &Task, game: Option<HeldGame>, words: [&str; 2]) -> Result<Handle<Self>> {
        let task = host::task_with_words(task, &words)?;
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
    format: String,
    first: String,
    second: String,
) -> Result<Handle<HeldTask>> {
    let task = Task::new(&spec, &format)?;
    HeldTask::new(&task, None, [&first, &second])
}

/// See [`Task::from_game`].
#[cfg_attr(addon, export(catch_unwind))]
#[cfg_attr(not(addon), export)]
pub fn task_of_game(
    held: &Handle<HeldGame>,
    format: String,
    first: String,
    second: String,
) -> Result<Handle<HeldTask>> {
    let task = Task::from_game(&held.game, &format)?;
    HeldTask::new(
        &task,
        Some(HeldGame::new(held.game.clone(), false)),
        [&first, &second],
    )
}

/// See [`Task::from_conjecture`].
#[cfg_attr(addon, export(catch_unwind))]
#[cfg_attr(not(addon), export)]
pub fn task_of_conjecture(
    held: &Handle<HeldConjecture>,
    format: String,
    first: String,
    second: String,
) -> Result<Handle<HeldTask>> {
    let task = Task::from_conjecture(&held.conjecture, &format)?;
    HeldTask::new(&task, None, [&first, &second])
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
