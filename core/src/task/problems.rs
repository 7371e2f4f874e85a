//! The contest problems of the three solvers, as tasks.

use std::sync::OnceLock;

use super::public::Task;
use crate::error::{Result, error};
use crate::lang::parse;
use crate::suggest::{did_you_mean, short_lowercase};
use crate::words::quoted;

/// The name, spec and format of each.
const PROBLEMS: [[&str; 3]; 3] = [
    ["prime", "prime", "T: n"],
    ["divisor", "divisor", "n"],
    ["one-two-k", "one-two-k:k", "T: n k"],
];

/// Answers a whole contest input, with a line `Alice` or `Bob` for each case. A [`Task`] does the
/// same for any game and format.
///
/// | Problem | Input |
/// | --- | --- |
/// | `prime` | T, then T values of n |
/// | `divisor` | one value of n |
/// | `one-two-k` | T, then T pairs n k |
///
/// The text is UTF-8, or UTF-16 with a byte order mark. Opening titles and `#` comments are
/// skipped, and it does not matter how the numbers are spread over lines. Takes linear time.
///
/// # Errors
///
/// [`InvalidGame`](crate::ErrorKind::InvalidGame) for an unknown problem.
/// [`InvalidInput`](crate::ErrorKind::InvalidInput), naming the line and the cause, for text that
/// is not exactly the problem's input.
///
/// ```
/// assert_eq!(stonegames::judge("prime", "2\n4\n1e9\n")?, "Bob\nBob\n");
/// # Ok::<(), stonegames::Error>(())
/// ```
pub fn judge(problem: &str, text: impl AsRef<[u8]>) -> Result<String> {
    problem_task(problem)?.judge(text)
}

/// The task of a problem that [`judge`] knows.
pub fn problem_task(problem: &str) -> Result<Task> {
    static TASKS: [OnceLock<Task>; 3] = [const { OnceLock::new() }; 3];
    if parse::is_rule(problem) {
        return Err(error!(
            InvalidGame,
            "a rule does not say what its input looks like; give a task its format (--format), such as \"T: n\""
        ));
    }
    let lower = short_lowercase(problem.trim());
    let names = PROBLEMS.map(|[name, ..]| name);
    let Some(index) = names.iter().position(|name| *name == lower) else {
        return Err(error!(
            InvalidGame,
            "unknown problem {} (the problems are {}){}",
            quoted(problem),
            names.join(", "),
            did_you_mean(&lower, names)
        ));
    };
    if let Some(task) = TASKS[index].get() {
        return Ok(task.clone());
    }
    let [_, spec, format] = PROBLEMS[index];
    let task = Task::new(spec, format)?;
    Ok(TASKS[index].get_or_init(|| task).clone())
}

/// The format of the problem that has this name or spec, for a message to suggest.
pub fn usual_format(spec: &str) -> Option<&'static str> {
    let lower = short_lowercase(spec.trim());
    let mut problems = PROBLEMS.into_iter();
    let problem = problems.find(|&[name, spec, _]| lower == name || lower == spec);
    problem.map(|[.., format]| format)
}
