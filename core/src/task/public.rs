//! The public type.

use std::fmt;
use std::sync::Arc;

use super::definition::Definition;
use super::output::Output;
use super::referee::{Referee, TaskGame};
use super::stream::JudgeStream;
use crate::budget::memory;
use crate::budget::meter::{Meter, Monitor, Progress};
use crate::error::{Error, Result, error};
use crate::export::{self, Export, Judging, Request, Subject};
use crate::game::Game;
use crate::guess::Conjecture;
use crate::lang::format::Format;
use crate::lang::line::Line;
use crate::model::call::{Call, Play};
use crate::text::{ReadOptions, ascii_form};

/// A contest problem: a game, an input format and a line to print for each case. It judges inputs,
/// and exports a program to submit. It is immutable, cheap to clone and safe to share between threads.
///
/// A format is an optional opening, and then the items of one case.
///
/// | Piece | Meaning |
/// | --- | --- |
/// | `T:` | a count of cases comes first |
/// | `*:` | cases until the input ends |
/// | `0:` | cases until one of all zeros |
/// | no opening | one case |
/// | `n` | one number |
/// | `_` | one number, which is ignored |
/// | `a[n]`, `a[n-1]` | a list, whose length is an expression of earlier items |
/// | `(w b)[n]` | n groups of numbers |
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
    referee: Referee,
    /// With none, the task only exports functions.
    format: Option<Arc<Format>>,
    /// Why the format of a stored task may not be used.
    slip: Option<Error>,
    output: Arc<Output>,
    /// A `Referee::Game` carries it too.
    monitor: Option<Arc<Monitor>>,
}

impl Task {
    /// The task of a spec, which may name items of the format, as `subtraction:l..r` does.
    ///
    /// `InvalidGame` for a faulty spec. `InvalidInput` for a format that is faulty, does not fit
    /// the game, or is probably a slip, as `n k a[n]` is for `nim`.
    pub fn new(spec: &str, format: &str) -> Result<Self> {
        new_task(TaskGame::Spec(spec), Some(format))
    }

    /// The task of a game, which may be a rule of your own. It shares the game's tables, and
    /// keeps its monitor.
    pub fn from_game(game: &Game, format: &str) -> Result<Self> {
        new_task(TaskGame::Game(game), Some(format))
    }

    /// The task of a conjecture. Its answers are not proved, and its program says so.
    pub fn from_conjecture(conjecture: &Conjecture, format: &str) -> Result<Self> {
        new_task(TaskGame::Conjecture(conjecture), Some(format))
    }

    /// A task that judges nothing, and exports functions with no `main`. The spec may name
    /// parameters, as `one-two-k:k` does. `Task::from` makes such a task of a game or a conjecture.
    pub fn without_format(spec: &str) -> Result<Self> {
        new_task(TaskGame::Spec(spec), None)
    }

    fn of(referee: Referee) -> Self {
        let monitor = match &referee {
            Referee::Game(game) => game.monitor().cloned(),
            _ => None,
        };
        Self {
            referee,
            format: None,
            slip: None,
            output: Arc::new(Output::new(Output::USUAL_WORDS, Line::default())),
            monitor,
        }
    }

    /// The same task with these words, which may be any text, in place of `Alice` and `Bob`.
    pub fn with_words(&self, first: &str, second: &str) -> Self {
        self.printing([first, second, &self.output.words[2]], &self.output.line)
    }

    /// The same task with this word in place of `Draw`.
    pub fn with_draw_word(&self, draw: &str) -> Self {
        let [first, second, _] = self.output.words();
        self.printing([first, second, draw], &self.output.line)
    }

    /// The same task, printing `line` for each case, as in `Case #{i}: {winner}`.
    ///
    /// The fields are `{i}` (from 1), `{winner}`, `{grundy}` and `{score}`. `{{` and `}}` are
    /// braces. `InvalidInput` for another word in braces, and `Unsupported` for a value that the
    /// game does not have.
    pub fn with_line(&self, line: &str) -> Result<Self> {
        let line = Line::parse(line)?;
        self.referee.check_line(&line)?;
        Ok(self.printing(self.output.words(), &line))
    }

    fn printing(&self, words: [&str; 3], line: &Line) -> Self {
        let output = Arc::new(Output::new(words, line.clone()));
        Self {
            output,
            ..self.clone()
        }
    }

    fn refuse_slip(&self) -> Result<()> {
        self.slip.clone().map_or(Ok(()), Err)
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
        let (mut stream, mut answers) = (JudgeStream::of_task(self, None)?, Vec::new());
        stream.feed(text, &mut answers)?;
        stream.finish(&mut answers)?;
        Ok(String::from_utf8(answers).expect("the answers are whole words"))
    }

    /// One source file in `cpp`, `java` or `python`. With a format it is a program that solves the
    /// task, and with none it is functions to paste.
    ///
    /// With `up_to`, the game needs no formula, and the source refuses a larger heap.
    /// `Unsupported`, with the reason and the nearest thing that works, if no source fits.
    pub fn export(&self, language: &str, up_to: Option<u64>) -> Result<String> {
        export_task(self, language, up_to).map(|export| export.source)
    }
}

/// A task with no format, which exports functions.
impl From<&Game> for Task {
    fn from(game: &Game) -> Self {
        Self::of(Referee::Game(game.clone()))
    }
}

/// A task with no format, which exports functions.
impl From<&Conjecture> for Task {
    fn from(conjecture: &Conjecture) -> Self {
        Self::of(Referee::Conjecture(conjecture.clone()))
    }
}

impl fmt::Debug for Task {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Task")
            .field("game", &self.referee.to_string())
            .field("format", &self.format.as_ref().map(ToString::to_string))
            .field("words", &self.output.words)
            .field("line", &self.output.line.parts)
            .finish()
    }
}

impl JudgeStream {
    /// Starts on an input of a task. With `options`, messages may suggest the command's flags.
    pub fn of_task(task: &Task, options: Option<ReadOptions>) -> Result<Self> {
        task.refuse_slip()?;
        let Some(format) = task.format.clone() else {
            return Err(error!(
                Unsupported,
                "a task with no format only exports functions; to judge an input, give its format, such as \"T: n a[n]\""
            ));
        };
        let definition = Definition {
            referee: task.referee.clone(),
            format,
            output: Arc::clone(&task.output),
            monitor: task.monitor.clone(),
        };
        Ok(Self::start(definition, options))
    }
}

/// Any of the ways to make a [`Task`].
pub fn new_task(game: TaskGame, format: Option<&str>) -> Result<Task> {
    let task = stored_task(game, format)?;
    task.refuse_slip().map(|()| task)
}

/// As [`new_task`], but a format that is probably a slip is refused only when the task is used.
/// Earlier releases accepted such formats, and what users stored with them must still open.
pub fn stored_task(game: TaskGame, format: Option<&str>) -> Result<Task> {
    let format = format
        .map(|text| Format::parse(text.chars().map(ascii_form)))
        .transpose()?;
    let mut task = Task::of(Referee::new(game, format.as_ref())?);
    if let Some(mut format) = format {
        let signature = task.referee.signature();
        signature.bind(&mut format)?;
        task.referee.check_format(&format)?;
        task.slip = signature.slip(&format);
        task.format = Some(Arc::new(format));
    }
    Ok(task)
}

/// The same task with two words, or with a third for a draw. Unlike [`Task::with_words`], it gives
/// an error where copying the words would abort for want of memory.
pub fn task_with_words(task: &Task, words: &[&str]) -> Result<Task> {
    let words = match *words {
        [first, second] => [first, second, &task.output.words[2]],
        [first, second, draw] => [first, second, draw],
        _ => {
            return Err(error!(
                InvalidInput,
                "there must be two words, one for each winner, or a third for a draw, not {}",
                words.len()
            ));
        }
    };
    match memory::is_available(words.iter().map(|word| word.len() as u64).sum()) {
        true => Ok(task.printing(words, &task.output.line)),
        false => Err(memory::out_of_memory()),
    }
}

/// The same task with a monitor, whose error comes back from the method that ran it.
pub fn task_with_monitor(
    task: &Task,
    monitor: impl Fn(&Progress) -> Result<()> + Send + Sync + 'static,
) -> Task {
    let (mut watched, monitor) = (task.clone(), Arc::new(monitor) as Arc<Monitor>);
    if let Referee::Game(game) = &mut watched.referee {
        *game = game.with_fallible_monitor(Arc::clone(&monitor));
    }
    watched.monitor = Some(monitor);
    watched
}

/// [`Task::export`], with a note on the source for the user.
pub fn export_task(task: &Task, language: &str, up_to: Option<u64>) -> Result<Export> {
    task.refuse_slip()?;
    let (words, line) = (task.output.words(), &task.output.line);
    if task.format.is_none() && (words != Output::USUAL_WORDS || *line != Line::default()) {
        return Err(error!(
            InvalidInput,
            "with no format, an export is functions that print nothing, so it takes no words and no line; \
             for a whole program give a format, such as \"T: n a[n]\""
        ));
    }
    let judging = task.format.as_deref().map(|format| Judging {
        format,
        words,
        line,
    });
    let request = Request {
        language,
        judging,
        up_to,
    };
    let (subject, play, effort) = match &task.referee {
        Referee::Game(game) => return game.export_as(&request),
        Referee::Family(family) => (Subject::Family(family), family.options.play, 1),
        Referee::Rule(template) => (
            Subject::Rule(template),
            template.options.play,
            template.options.effort,
        ),
        Referee::Conjecture(conjecture) => (Subject::Conjecture(conjecture), Play::Normal, 1),
    };
    let meter = Meter::new(effort, None, task.monitor.as_deref());
    export::export(subject, &request, &Call { play, meter })
}
