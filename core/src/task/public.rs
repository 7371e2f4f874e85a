//! The public type.

use std::fmt;
use std::sync::Arc;

use super::definition::{Definition, Referee};
use super::stream::JudgeStream;
use super::words::Words;
use crate::budget::meter::Progress;
use crate::error::Result;
use crate::export::{self, Request, Subject};
use crate::game::Game;
use crate::guess::Conjecture;
use crate::text::ReadOptions;

/// A contest problem: a game, an input format and two words. It judges inputs, and exports a
/// program to submit. It is immutable, cheap to clone and safe to share between threads.
///
/// A format is an optional opening, and then the items of one case.
///
/// | Piece | Meaning |
/// | --- | --- |
/// | `T:` | a count of cases comes first |
/// | `*:` | cases until the input ends |
/// | `0:` | cases until one that starts with 0; what follows that 0 is ignored |
/// | no opening | one case |
/// | `n` | one number |
/// | `a[n]` | n numbers, where n is an earlier item |
///
/// An item that the spec names is the game's parameter, and one used in brackets is a length. All
/// others are the heaps of the position, in order.
///
/// ```
/// let task = stonegames::Task::new("one-two-k:k", "T: n k")?;
/// assert_eq!(task.judge("2\n3 3\n3 4\n")?, "Alice\nBob\n");
/// assert!(task.export("cpp", None)?.contains("int main()"));
/// # Ok::<(), stonegames::Error>(())
/// ```
#[derive(Clone)]
pub struct Task {
    definition: Definition,
    words: Arc<Words>,
}

impl Task {
    /// The task of a spec, which may name items of the format, as `subtraction:l..r` does.
    ///
    /// `InvalidGame` for a faulty spec. `InvalidInput` for a format that is faulty, or does not
    /// fit the game.
    pub fn new(spec: &str, format: &str) -> Result<Self> {
        Definition::parse(spec, format).map(Self::of)
    }

    /// The task of a game, which may be a rule of your own. It shares the game's tables, and
    /// keeps its monitor.
    pub fn from_game(game: &Game, format: &str) -> Result<Self> {
        Definition::new(Referee::Game(game.clone()), format).map(Self::of)
    }

    /// The task of a conjecture. Its answers are not proved, and its program says so.
    pub fn from_conjecture(conjecture: &Conjecture, format: &str) -> Result<Self> {
        Definition::new(Referee::Conjecture(conjecture.clone()), format).map(Self::of)
    }

    fn of(definition: Definition) -> Self {
        let words = Arc::new(Words::new(Words::USUAL));
        Self { definition, words }
    }

    /// The same task with these words, which may be any text, in place of `Alice` and `Bob`.
    pub fn with_words(&self, first: &str, second: &str) -> Self {
        Self {
            definition: self.definition.clone(),
            words: Arc::new(Words::new([first, second])),
        }
    }

    /// Answers a whole input, with a line for each case. The text is read as by
    /// [`judge`](crate::judge), and each case has the budget of one call.
    ///
    /// `InvalidInput`, naming the line and the cause, for text that is not exactly an input of
    /// this task.
    pub fn judge(&self, text: impl AsRef<[u8]>) -> Result<String> {
        self.judge_bytes(text.as_ref())
    }

    fn judge_bytes(&self, text: &[u8]) -> Result<String> {
        let (mut stream, mut answers) = (JudgeStream::of_task(self, None), Vec::new());
        stream.feed(text, &mut answers)?;
        stream.finish(&mut answers)?;
        Ok(String::from_utf8(answers).expect("the answers are whole words"))
    }

    /// One source file in `cpp` or `python` that solves the task.
    ///
    /// With `up_to`, the game needs no formula, and the program refuses a larger heap.
    /// `Unsupported`, with the reason and the nearest thing that works, if no program fits.
    pub fn export(&self, language: &str, up_to: Option<u64>) -> Result<String> {
        let Definition {
            referee, format, ..
        } = &self.definition;
        let request = Request {
            language,
            format: Some(format),
            words: Some(self.words.pair.each_ref().map(String::as_str)),
            up_to,
        };
        match referee {
            Referee::Game(game) => game.export_as(&request),
            Referee::Conjecture(conjecture) => {
                export::export(&Subject::Conjecture(conjecture), &request)
            }
            Referee::Family(family) => {
                let subject = Subject::Family {
                    spec: &family.spec,
                    formula: &family.formula,
                    play: family.sample.options().play,
                };
                export::export(&subject, &request)
            }
        }
    }
}

impl fmt::Debug for Task {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Task")
            .field(&self.definition.referee.to_string())
            .field(&self.definition.format.to_string())
            .field(&self.words.pair)
            .finish()
    }
}

impl JudgeStream {
    /// Starts on an input of a task. With `options`, messages may suggest the command's flags.
    pub fn of_task(task: &Task, options: Option<ReadOptions>) -> Self {
        Self::start(task.definition.clone(), Arc::clone(&task.words), options)
    }
}

/// The same task with a monitor, whose error comes back from the method that ran it.
pub fn task_with_monitor(
    task: &Task,
    monitor: impl Fn(&Progress) -> Result<()> + Send + Sync + 'static,
) -> Task {
    Task {
        definition: task.definition.with_monitor(Arc::new(monitor)),
        words: Arc::clone(&task.words),
    }
}

/// [`Game::export`], whose program reads one position a line, with a task's words and `up_to`.
pub fn export_game(
    game: &Game,
    language: &str,
    words: Option<[&str; 2]>,
    up_to: Option<u64>,
) -> Result<String> {
    game.export_as(&Request::lines(language, words, up_to))
}

/// As [`export_game`], for a conjecture.
pub fn export_conjecture(
    conjecture: &Conjecture,
    language: &str,
    words: Option<[&str; 2]>,
) -> Result<String> {
    export::export(
        &Subject::Conjecture(conjecture),
        &Request::lines(language, words, None),
    )
}
