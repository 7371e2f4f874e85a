//! Contest problems: a game, an input format and a line to print.
//!
//! A [`referee`] is the game that decides a task's cases, and [`binding`] says which items of the
//! format are its parameters and its position. To judge an input, [`stream`] counts the cases,
//! [`case`] gathers the numbers of one, [`solving`] answers it, and [`output`] prints the answer.

mod binding;
mod case;
mod definition;
mod output;
mod problems;
mod public;
mod referee;
mod solving;
mod stream;

pub use problems::{judge, problem_task, usual_format};
pub use public::{Task, export_task, new_task, stored_task, task_with_monitor, task_with_words};
pub use referee::TaskGame;
pub use stream::JudgeStream;
