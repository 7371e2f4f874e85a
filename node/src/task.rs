//! The methods of [`Task`], as functions of a handle.

use stonegames::{Conjecture, Error, Task, host};

use crate::game::HeldGame;
use crate::transport::{Bytes, Hooks};
use crate::values::{Handle, NewBytes, Result, Word, text};

/// A task that JavaScript holds.
pub struct HeldTask {
    task: Task,
    /// The game that it was made from, whose hooks it calls and whose tables it fills.
    game: Option<Handle<HeldGame>>,
}

impl HeldTask {
    fn new(task: &Task, game: Option<Handle<HeldGame>>, words: [&[u8]; 2]) -> Result<Handle<Self>> {
        let task = host::task_with_words(task, &words.map(text))?;
        Ok(Handle::new(Self { task, game }))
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
#[cfg_attr(addon, napi(catch_unwind))]
pub fn task_of_spec(
    spec: Bytes,
    format: Bytes,
    first: Bytes,
    second: Bytes,
) -> Result<Handle<HeldTask>> {
    let task = Task::new(text(&spec), text(&format))?;
    HeldTask::new(&task, None, [&first, &second])
}

/// See [`Task::from_game`].
#[cfg_attr(addon, napi(catch_unwind))]
pub fn task_of_game(
    held: Handle<HeldGame>,
    format: Bytes,
    first: Bytes,
    second: Bytes,
) -> Result<Handle<HeldTask>> {
    let task = Task::from_game(&held.game, text(&format))?;
    HeldTask::new(&task, Some(held), [&first, &second])
}

/// See [`Task::from_conjecture`].
#[cfg_attr(addon, napi(catch_unwind))]
pub fn task_of_conjecture(
    conjecture: Handle<Conjecture>,
    format: Bytes,
    first: Bytes,
    second: Bytes,
) -> Result<Handle<HeldTask>> {
    let task = Task::from_conjecture(&conjecture, text(&format))?;
    HeldTask::new(&task, None, [&first, &second])
}

/// See [`Task::judge`].
#[cfg_attr(addon, napi(catch_unwind))]
pub fn task_judge(held: Handle<HeldTask>, hooks: Hooks, input: Bytes) -> Result<NewBytes> {
    Ok(held.ask(hooks, |task| task.judge(&*input))?.into())
}

/// See [`Task::export`].
#[cfg_attr(addon, napi(catch_unwind))]
pub fn task_export(
    held: Handle<HeldTask>,
    hooks: Hooks,
    language: Bytes,
    up_to: Option<Word>,
) -> Result<String> {
    let up_to = up_to.map(|heap| heap.0);
    held.ask(hooks, |task| task.export(text(&language), up_to))
}
