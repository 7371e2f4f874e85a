//! The flags that describe a contest problem, which `judge`, `export` and `guess` share.

use clap::Args;
use stonegames::Task;
use stonegames::host::{TaskGame, new_task, task_with_words};

use crate::failure::{Failure, Result};

const FORMAT: &str = "\
The problem's input: an optional opening, and then the items of one case

  T:        a count of cases comes first
  *:        cases until the input ends
  0:        cases until one of all zeros
  n         one number
  _         one number, which is ignored
  a[n]      n numbers; a length may be computed, as in a[n-1]
  (w b)[n]  n groups of numbers

An item that the game names, as in one-two-k:k, is its parameter, and one in
brackets is a length. All others are the heaps. Examples: \"T: n k\", \"T: n a[n]\"";

#[derive(Args)]
pub struct TaskFlags {
    /// The problem's input, such as "T: n k" or "T: n a[n]"
    #[arg(long, long_help = FORMAT)]
    pub format: Option<String>,
    /// What to print if the first player wins, if the second does, and for a draw [default: Alice,Bob,Draw]
    ///
    /// If a word holds a comma, pass --words once for each word.
    #[arg(long, value_name = "FIRST,SECOND[,DRAW]", allow_hyphen_values = true)]
    words: Vec<String>,
    /// What to print for a case, such as "Case #{i}: {winner}"
    ///
    /// The fields are {i} (from 1), {winner}, {grundy} and {score}. {{ and }} print braces.
    #[arg(long, allow_hyphen_values = true)]
    line: Option<String>,
}

impl TaskFlags {
    /// The task of a game, with the format, the words and the line of these flags.
    pub fn task(&self, game: TaskGame) -> Result<Task> {
        self.with_output(new_task(game, self.format.as_deref())?)
    }

    /// The same task, with the words and the line of these flags.
    pub fn with_output(&self, mut task: Task) -> Result<Task> {
        if !self.words.is_empty() {
            task = task_with_words(&task, &self.words()?)?;
        }
        if let Some(line) = &self.line {
            task = task.with_line(line)?;
        }
        Ok(task)
    }

    fn words(&self) -> Result<Vec<&str>> {
        let words: Vec<&str> = match &self.words[..] {
            [all] if all.contains(',') => all.split(',').collect(),
            [all] => all.split('，').collect(),
            each => each.iter().map(String::as_str).collect(),
        };
        // "Yes, I win,No" is two words with a comma in one, and must not pass for three.
        let has_comma_in_word = self.words.len() == 1 && self.words[0].contains(", ");
        match words.len() {
            2 => Ok(words),
            3 if !has_comma_in_word => Ok(words),
            _ => Err(Failure::invalid(
                "--words takes two words around one comma, such as Yes,No, or a third for a draw; \
                 if a word holds a comma, pass --words once for each word",
            )),
        }
    }
}
