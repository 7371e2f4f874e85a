//! `guess` and the class `Conjecture`.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::PyBool;
use stonegames::host::{self, Examples, PIECE};

use crate::error::{Refusal, Solved, detached_if, guarded};
use crate::game::Game;
use crate::input::{self, GRUNDY_VALUE};
use crate::interrupt;
use crate::numpy::NumPy;
use crate::output::{self, Object};

/// Looks for a short formula, and gives a Conjecture or None.
///
/// `guess(game)` takes a Game, or a spec that may leave parameters open. It makes its own tables,
/// tests the formula far outside them, and tries to prove it. Giving up takes about 15 s.
///
/// `guess(positions, answers)` fits examples. Each of `positions` is a heap or a list of heaps. `answers` has as many items: all bools, for
/// whether the player to move wins, or all integers, for Grundy values. It takes up to seconds.
/// Raises InvalidInputError for no examples, or for two different answers to one position.
///
/// The conjecture refuses an order, a length or an XOR that the examples did not show. `unordered`
/// says that the order of a position does not matter, and `grundy` that answers of 0 and 1 are
/// Grundy values.
#[pyfunction]
#[pyo3(signature = (positions, answers = None, *, unordered = false, grundy = false))]
pub(crate) fn guess(
    positions: &Bound<'_, PyAny>,
    answers: Option<&Bound<'_, PyAny>>,
    unordered: bool,
    grundy: bool,
) -> PyResult<Option<Conjecture>> {
    let found = match answers {
        Some(answers) => of_examples(positions, answers, unordered, grundy)?,
        None if unordered || grundy => {
            let why =
                "`unordered` and `grundy` describe examples, so they need positions and answers";
            return Err(PyTypeError::new_err(why));
        }
        None => of_game(positions)?,
    };
    Ok(found.map(Conjecture))
}

fn of_game(game: &Bound<'_, PyAny>) -> PyResult<Option<stonegames::Conjecture>> {
    let py = game.py();
    if let Ok(game) = game.cast::<Game>() {
        return game.get().run(py, |core| stonegames::guess_game(core));
    }
    let expected = "guess takes a Game or a spec, or else positions and their answers";
    let spec = game
        .cast()
        .map_err(|_| Refusal::wrong_type(expected, game))?;
    let (spec, monitor) = (
        input::text(spec)?,
        Arc::new(interrupt::monitor(None, false)),
    );
    detached_if(py, true, || host::guess_spec(&spec, Some(monitor)))
}

fn of_examples(
    positions: &Bound<'_, PyAny>,
    answers: &Bound<'_, PyAny>,
    unordered: bool,
    grundy: bool,
) -> PyResult<Option<stonegames::Conjecture>> {
    let py = positions.py();
    let (answers, are_winners) = read_answers(answers, grundy).map_err(|why| why.at("answers"))?;
    let mut examples = match (are_winners, grundy) {
        (true, _) => Examples::of_winners(),
        (false, true) => Examples::of_grundy_values(),
        (false, false) => Examples::of_integers(),
    }
    .unordered(unordered);
    let mut heaps = Vec::new();
    let count = input::for_each(&rows(positions)?, |index, position| {
        input::read_position(position, &mut heaps)?;
        if let Some(&answer) = answers.get(index) {
            guarded(py, || examples.push(&heaps, answer))?;
        }
        Ok(())
    });
    let count = count.map_err(|why| why.at("positions"))?;
    detached_if(py, true, || {
        Examples::check_counts(count, answers.len())?;
        examples.guess(Some(&interrupt::monitor(None, false)))
    })
}

/// What iterates over the positions. A data frame would give the names of its columns.
fn rows<'py>(positions: &Bound<'py, PyAny>) -> Result<Bound<'py, PyAny>, Refusal> {
    let numpy = NumPy::loaded(positions.py())?;
    let rows = match (input::dimensions(positions)?, numpy) {
        (1, _) => Some(positions.clone()),
        (2, Some(numpy)) => numpy.array_behind(positions)?,
        _ => None,
    };
    let expected = "the positions must be an iterable of heaps or of lists of heaps";
    rows.ok_or_else(|| Refusal::wrong_type(expected, positions))
}

/// The answers, and whether they are winners. With `grundy` they must be integers.
fn read_answers(answers: &Bound<'_, PyAny>, grundy: bool) -> Result<(Vec<u64>, bool), Refusal> {
    if input::dimensions(answers)? != 1 || input::drops_repeats(answers) {
        let expected = "they must be like a list of bools or of integers";
        return Err(Refusal::wrong_type(expected, answers));
    }
    let numpy = NumPy::loaded(answers.py())?;
    let (mut values, mut are_winners) = (Vec::new(), grundy.then_some(false));
    input::for_each(answers, |_, answer| {
        let is_bool =
            answer.is_instance_of::<PyBool>() || numpy.is_some_and(|numpy| numpy.is_bool(answer));
        input::reserve(&mut values, 1)?;
        values.push(match *are_winners.get_or_insert(is_bool) {
            true if is_bool => answer.is_truthy()?.into(),
            true => {
                return Err(Refusal::wrong_type(
                    "each must be a bool, as the first is",
                    answer,
                ));
            }
            false => input::number(answer, GRUNDY_VALUE)?,
        });
        Ok(())
    })?;
    Ok((values, are_winners.unwrap_or(true)))
}

/// A formula that `guess` found. Unless it is `proved`, it may be wrong where it was not tested.
///
/// It prints as its text, and a Task exports it as a program.
#[pyclass(frozen, eq, hash, module = "stonegames")]
#[derive(PartialEq)]
pub(crate) struct Conjecture(pub(crate) stonegames::Conjecture);

impl Hash for Conjecture {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.text().hash(state);
    }
}

impl Conjecture {
    fn evaluate<T: Send>(
        &self,
        position: &Bound<'_, PyAny>,
        method: fn(&stonegames::Conjecture, &[u64], &host::Monitor) -> Solved<T>,
    ) -> PyResult<T> {
        let heaps = input::position(position)?;
        let is_long = heaps.len() > PIECE;
        detached_if(position.py(), is_long, || {
            method(&self.0, &heaps, &interrupt::monitor(None, !is_long))
        })
    }
}

#[pymethods]
impl Conjecture {
    /// The formula in words, which say whether it is proved or a conjecture.
    #[getter]
    fn text<'py>(&self, py: Python<'py>) -> Object<'py> {
        output::string(py, self.0.text())
    }

    /// The formula as source in the language of rules.
    #[getter]
    fn formula<'py>(&self, py: Python<'py>) -> Object<'py> {
        output::string(py, self.0.formula())
    }

    /// Whether it is proved for every position that it answers.
    #[getter]
    fn proved(&self) -> bool {
        self.0.proved()
    }

    /// The number of examples that it fits, which is all of them.
    #[getter]
    fn checked(&self) -> u64 {
        self.0.checked()
    }

    /// Whether the formula says that the player to move wins `position`.
    ///
    /// Raises InvalidPositionError for a position that the formula has no meaning for.
    fn first_wins(&self, position: &Bound<'_, PyAny>) -> PyResult<bool> {
        self.evaluate(position, host::conjectured_winner)
    }

    /// The Grundy value that the formula gives. Raises UnsupportedError if it is of winners.
    fn grundy(&self, position: &Bound<'_, PyAny>) -> PyResult<u64> {
        self.evaluate(position, host::conjectured_value)
    }

    fn __str__<'py>(&self, py: Python<'py>) -> Object<'py> {
        self.text(py)
    }

    fn __repr__<'py>(&self, py: Python<'py>) -> Object<'py> {
        output::display(py, format_args!("<{}>", self.0.text().replace('\n', " ")))
    }

    fn __copy__(slf: Py<Self>) -> Py<Self> {
        slf
    }

    #[pyo3(signature = (_memo, /), text_signature = "($self, memo, /)")]
    fn __deepcopy__(slf: Py<Self>, _memo: &Bound<'_, PyAny>) -> Py<Self> {
        slf
    }
}
