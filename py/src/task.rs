//! The class `Task`, and `judge` for the three built-in problems.

use pyo3::prelude::*;
use pyo3::pybacked::PyBackedStr;
use pyo3::types::{PyByteArray, PyBytes, PyList, PyString, PyTuple};
use pyo3::{IntoPyObjectExt, PyTraverseError, PyVisit};
use stonegames::host;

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

/// A contest problem: a game, an input format such as "T: n a[n]", and the two words to print.
///
/// `game` is a spec, a Game or a Conjecture. A spec may name items of the format, as in
/// `Task("one-two-k:k", "T: n k")`. The first of `words` is printed where the first player wins;
/// they are "Alice" and "Bob" by default. Raises InvalidInputError for a faulty format.
#[pyclass(frozen, weakref, module = "stonegames")]
pub(crate) struct Task {
    core: Core,
    /// What it was made from. A Game alone shows the garbage collector the rule and the monitor
    /// that `core` shares with it, so it must outlive this task.
    game: Py<PyAny>,
    format: PyBackedStr,
    words: [PyBackedStr; 2],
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
        let [first, second] = &self.words;
        (&self.game, &self.format, (first, second)).into_bound_py_any(py)
    }
}

fn read_words(py: Python<'_>, words: Option<&Bound<'_, PyAny>>) -> PyResult<[PyBackedStr; 2]> {
    let usual = ("Alice", "Bob").into_bound_py_any(py)?;
    let words = words.unwrap_or(&usual);
    // A str of two letters would pass for a pair.
    if !words.is_instance_of::<PyTuple>() && !words.is_instance_of::<PyList>() {
        return Err(Refusal::wrong_type("the words must be a pair of strings", words).into());
    }
    let count = words.len()?;
    if count != 2 {
        let why = format!("there must be two words, one for each winner, not {count}");
        return Err(Refusal::Fault(stonegames::ErrorKind::InvalidInput, why).into());
    }
    allocating(py, || words.extract())
}

#[pymethods]
impl Task {
    #[new]
    #[pyo3(signature = (game, format, words = None))]
    fn new(
        game: Bound<'_, PyAny>,
        format: &Bound<'_, PyString>,
        words: Option<&Bound<'_, PyAny>>,
    ) -> PyResult<Self> {
        let (py, format) = (game.py(), input::text(format)?);
        let words = read_words(py, words)?;
        let mut releases_gil = true;
        let core = if let Ok(game) = game.cast::<Game>() {
            releases_gil = game.get().releases_gil();
            guarded(py, || Core::from_game(game.get().core(), &format))?
        } else if let Ok(found) = game.cast::<Conjecture>() {
            answering_ctrl_c(&guarded(py, || {
                Core::from_conjecture(&found.get().0, &format)
            })?)
        } else if let Ok(spec) = game.cast::<PyString>() {
            let spec = input::text(spec)?;
            let is_long = spec.len() > host::PIECE;
            answering_ctrl_c(&detached_if(py, is_long, || Core::new(&spec, &format))?)
        } else {
            let expected = "a task's game must be a spec, a Game or a Conjecture";
            return Err(Refusal::wrong_type(expected, &game).into());
        };
        Ok(Self {
            core: guarded(py, || host::task_with_words(&core, &[&words[0], &words[1]]))?,
            game: game.unbind(),
            format,
            words,
            releases_gil,
        })
    }

    /// Answers a whole input, a str or bytes, with a line for each case.
    ///
    /// Raises InvalidInputError, naming the line and the item, for input that does not fit.
    fn judge<'py>(&self, text: &Bound<'py, PyAny>) -> Object<'py> {
        answer(&self.core, text, |_| self.releases_gil)
    }

    /// One file in `language`, "cpp" or "python", that solves this problem without the library.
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
        output::formatted(py, "Task(%r, %r, words=%r)", self.arguments(py)?)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Object<'py> {
        (py.get_type::<Self>(), self.arguments(py)?).into_bound_py_any(py)
    }

    // Like a Game, it is immutable and so needs no `__clear__`.
    fn __traverse__(&self, visit: PyVisit<'_>) -> Result<(), PyTraverseError> {
        visit.call(&self.game)
    }
}
