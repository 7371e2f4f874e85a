//! The class `Task`, and `judge` for the three built-in problems.

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedStr;
use pyo3::types::{PyByteArray, PyBytes, PyList, PyString, PyTuple};
use pyo3::{IntoPyObjectExt, PyTraverseError, PyVisit};
use stonegames::host::{self, TaskGame};

use crate::error::{Refusal, allocating, detached_if, guarded};
use crate::game::Game;
use crate::guess::Conjecture;
use crate::input::{self, UP_TO};
use crate::output::{self, Object};
use crate::{interrupt, shutdown};

type Core = stonegames::Task;

/// A built-in problem's input of up to this many bytes takes so little time that it keeps the GIL.
const BRIEF_INPUT: usize = 1 << 16;

/// Answers a whole contest input, with a line `Alice` or `Bob` for each case.
///
/// `problem` is "prime" (T, then T values of n), "divisor" (one n) or "one-two-k" (T, then T
/// pairs n k). `text` is a str, or bytes in UTF-8 or in UTF-16 with a byte order mark.
/// Raises InvalidInputError, naming the line, for input that cannot be read exactly.
#[pyfunction]
pub(crate) fn judge<'py>(problem: &Bound<'py, PyString>, text: &Bound<'py, PyAny>) -> Object<'py> {
    let problem = input::text(problem)?;
    let task = guarded(text.py(), || host::problem_task(&problem))?;
    answer(&answering_ctrl_c(&task), text, |length| {
        length > BRIEF_INPUT
    })
}

fn answering_ctrl_c(task: &Core) -> Core {
    host::task_with_monitor(task, interrupt::monitor(None, false))
}

/// Judges a str or bytes. `releases_gil` decides from the number of bytes.
fn answer<'py>(
    task: &Core,
    text: &Bound<'py, PyAny>,
    releases_gil: impl FnOnce(usize) -> bool,
) -> Object<'py> {
    let py = text.py();
    let (copy, encoded);
    let bytes = if let Ok(text) = text.cast::<PyString>() {
        encoded = input::text(text)?;
        encoded.as_bytes()
    } else if let Ok(bytes) = text.cast::<PyBytes>() {
        bytes.as_bytes()
    } else if text.is_instance_of::<PyByteArray>() {
        // A rule or another thread may change a bytearray during the call.
        copy = allocating(py, || py.get_type::<PyBytes>().call1((text,)))?;
        copy.cast::<PyBytes>()?.as_bytes()
    } else {
        return Err(Refusal::wrong_type("the text must be a str or bytes", text).into());
    };
    output::string(
        py,
        detached_if(py, releases_gil(bytes.len()), || task.judge(bytes))?,
    )
}

/// A contest problem: a game, an input format such as "T: n a[n]", and what to print for a case.
///
/// `game` is a spec, a Game or a Conjecture. A spec may name items of the format, as in
/// `Task("one-two-k:k", "T: n k")`. With no format, the task only exports functions.
/// `words` are for a win of the first player, a win of the second and, if there is a third, a draw;
/// they are "Alice", "Bob" and "Draw" by default. `line`, such as "Case #{i}: {winner}", may also
/// hold {grundy} or {score}. Raises InvalidInputError for a faulty format or line.
#[pyclass(frozen, weakref, module = "stonegames")]
pub(crate) struct Task {
    core: Core,
    /// What it was made from. A Game alone shows the garbage collector the rule and the monitor
    /// that `core` shares with it, so it must outlive this task.
    game: Py<PyAny>,
    format: Option<PyBackedStr>,
    words: Vec<PyBackedStr>,
    line: Option<PyBackedStr>,
    releases_gil: bool,
}

impl Drop for Task {
    /// Freeing its game can run Python code.
    fn drop(&mut self) {
        shutdown::protect_thread();
    }
}

impl Task {
    fn arguments<'py>(&self, py: Python<'py>) -> Object<'py> {
        let (game, format, words) = (&self.game, &self.format, PyTuple::new(py, &self.words)?);
        match &self.line {
            None => (game, format, words).into_bound_py_any(py),
            Some(line) => (game, format, words, line).into_bound_py_any(py),
        }
    }
}

/// The argument that may come at `index` of the further positional ones, or by keyword.
fn by_place_or_name<'py>(
    further: &Bound<'py, PyTuple>,
    index: usize,
    name: &str,
    by_name: Option<Bound<'py, PyAny>>,
) -> PyResult<Option<Bound<'py, PyAny>>> {
    match (further.get_item(index).ok(), by_name) {
        (Some(_), Some(_)) => Err(PyTypeError::new_err(format!(
            "Task() got multiple values for argument '{name}'"
        ))),
        (by_place, by_name) => Ok(by_place.or(by_name).filter(|value| !value.is_none())),
    }
}

fn read_words(py: Python<'_>, words: Option<&Bound<'_, PyAny>>) -> PyResult<Vec<PyBackedStr>> {
    let usual = ("Alice", "Bob").into_bound_py_any(py)?;
    let words = words.unwrap_or(&usual);
    // A str of two letters would pass for a pair.
    if !words.is_instance_of::<PyTuple>() && !words.is_instance_of::<PyList>() {
        return Err(Refusal::wrong_type("the words must be a pair of strings", words).into());
    }
    allocating(py, || words.extract())
}

#[pymethods]
impl Task {
    #[new]
    #[pyo3(signature = (game, format = None, *further, words = None, line = None))]
    #[pyo3(text_signature = "(game, format=None, words=None, line=None)")]
    fn new<'py>(
        game: Bound<'py, PyAny>,
        format: Option<&Bound<'py, PyString>>,
        further: &Bound<'py, PyTuple>,
        words: Option<Bound<'py, PyAny>>,
        line: Option<Bound<'py, PyAny>>,
    ) -> PyResult<Self> {
        let (py, format) = (game.py(), format.map(input::text).transpose()?);
        if further.len() > 2 {
            return Err(PyTypeError::new_err("Task() takes at most 4 arguments"));
        }
        // A pickle calls `Task(game, format, (first, second))`. It must open even if its format is
        // a probable slip, so a call of just that shape leaves the refusal to the first use.
        let is_pair =
            |words: Bound<PyAny>| words.cast::<PyTuple>().is_ok_and(|words| words.len() == 2);
        let is_stored = further.len() == 1 && line.is_none() && is_pair(further.get_item(0)?);
        let make = if is_stored {
            host::stored_task
        } else {
            host::new_task
        };
        let words = read_words(py, by_place_or_name(further, 0, "words", words)?.as_ref())?;
        let line = by_place_or_name(further, 1, "line", line)?;
        let line = line.map(|line| input::text(line.cast()?)).transpose()?;
        let make = |game: TaskGame| {
            let task = make(game, format.as_deref())?;
            let task =
                host::task_with_words(&task, &Vec::from_iter(words.iter().map(|word| &**word)))?;
            match &line {
                Some(line) => task.with_line(line),
                None => Ok(task),
            }
        };
        let mut releases_gil = true;
        let core = if let Ok(game) = game.cast::<Game>() {
            releases_gil = game.get().releases_gil();
            guarded(py, || make(TaskGame::Game(game.get().core())))?
        } else if let Ok(found) = game.cast::<Conjecture>() {
            answering_ctrl_c(&guarded(py, || make(TaskGame::Conjecture(&found.get().0)))?)
        } else if let Ok(spec) = game.cast::<PyString>() {
            let spec = input::text(spec)?;
            let is_long = spec.len() > host::PIECE;
            answering_ctrl_c(&detached_if(py, is_long, || make(TaskGame::Spec(&spec)))?)
        } else {
            let expected = "a task's game must be a spec, a Game or a Conjecture";
            return Err(Refusal::wrong_type(expected, &game).into());
        };
        Ok(Self {
            core,
            game: game.unbind(),
            format,
            words,
            line,
            releases_gil,
        })
    }

    /// Answers a whole input, a str or bytes, with a line for each case.
    ///
    /// Raises InvalidInputError, naming the line and the item, for input that does not fit.
    fn judge<'py>(&self, text: &Bound<'py, PyAny>) -> Object<'py> {
        answer(&self.core, text, |_| self.releases_gil)
    }

    /// Source in `language`, "cpp", "java" or "python", that needs no library: a whole program, or
    /// functions to paste if the task has no format.
    ///
    /// `up_to` lets a game with no formula be exported for heaps up to that size.
    /// Raises UnsupportedError, with the reason, for what cannot be exported.
    #[pyo3(signature = (language, up_to = None))]
    fn export<'py>(
        &self,
        language: &Bound<'py, PyString>,
        up_to: Option<&Bound<'py, PyAny>>,
    ) -> Object<'py> {
        let (py, language) = (language.py(), input::text(language)?);
        let up_to = input::optional(up_to, UP_TO)?;
        let export = || self.core.export(&language, up_to);
        output::string(py, detached_if(py, self.releases_gil, export)?)
    }

    fn __repr__<'py>(&self, py: Python<'py>) -> Object<'py> {
        let template = match self.line {
            None => "Task(%r, %r, words=%r)",
            Some(_) => "Task(%r, %r, words=%r, line=%r)",
        };
        output::formatted(py, template, self.arguments(py)?)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Object<'py> {
        (py.get_type::<Self>(), self.arguments(py)?).into_bound_py_any(py)
    }

    // Like a Game, it is immutable and so needs no `__clear__`.
    fn __traverse__(&self, visit: PyVisit<'_>) -> Result<(), PyTraverseError> {
        visit.call(&self.game)
    }
}
