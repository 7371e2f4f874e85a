//! The module's functions: the three solvers, the catalogue and the command.

use std::ffi::OsString;

use pyo3::prelude::*;
use stonegames::host::{self, PIECE};

use crate::error::{detached_if, guarded};
use crate::input::{self, HEAP, K};
use crate::numpy::NumPy;
use crate::output::{self, Object};
use crate::signals;

/// Whether the first player wins a heap of `n`, where a move takes 1 or a prime.
///
/// Whoever takes the last stone wins. Constant time.
#[pyfunction]
pub(crate) fn prime_first_wins(n: &Bound<'_, PyAny>) -> PyResult<bool> {
    Ok(stonegames::prime_first_wins(input::number(n, HEAP)?))
}

/// Whether the first player wins from `n`, where a move replaces n by a divisor d, 1 < d < n.
///
/// Whoever cannot move wins. Raises InvalidPositionError unless 1 <= n < 2**64.
#[pyfunction]
pub(crate) fn divisor_first_wins(n: &Bound<'_, PyAny>) -> PyResult<bool> {
    let (py, n) = (n.py(), input::number(n, HEAP)?);
    guarded(py, || stonegames::divisor_first_wins(n))
}

/// Whether the first player wins a heap of `n`, where a move takes 1, 2 or `k`.
///
/// Whoever takes the last stone wins. Raises InvalidGameError unless 1 <= k < 2**64.
#[pyfunction]
pub(crate) fn one_two_k_first_wins(n: &Bound<'_, PyAny>, k: &Bound<'_, PyAny>) -> PyResult<bool> {
    let (py, n, k) = (n.py(), input::number(n, HEAP)?, input::number(k, K)?);
    guarded(py, || stonegames::one_two_k_first_wins(n, k))
}

/// `one_two_k_first_wins` for each pair from `ns` and `ks`, which have the same length.
///
/// Gives a NumPy array if either is one, and else a list.
#[pyfunction]
pub(crate) fn one_two_k_first_wins_each<'py>(
    ns: &Bound<'py, PyAny>,
    ks: &Bound<'py, PyAny>,
) -> Object<'py> {
    let (py, numpy) = (ns.py(), NumPy::owning(ns)?.or(NumPy::owning(ks)?));
    let ns = input::numbers(ns, HEAP).map_err(|why| why.at("ns"))?;
    let ks = input::numbers(ks, K).map_err(|why| why.at("ks"))?;
    let each = |ns, ks| stonegames::one_two_k_first_wins_each(ns, ks);
    if ns.len() <= PIECE || ns.len() != ks.len() {
        return output::answers(py, guarded(py, || each(&ns, &ks))?, numpy);
    }
    let mut wins = Vec::new();
    input::reserve(&mut wins, ns.len())?;
    detached_if(py, true, || {
        host::in_pieces(ns.len(), |piece| {
            wins.extend(each(&ns[piece.clone()], &ks[piece])?);
            signals::poll_detached()
        })
    })?;
    output::answers(py, wins, numpy)
}

/// The catalogue: a GameInfo for each name that `Game` knows.
#[pyfunction]
pub(crate) fn games(py: Python<'_>) -> PyResult<Vec<Bound<'_, PyAny>>> {
    stonegames::games()
        .iter()
        .map(|game| output::game_info(py, game))
        .collect()
}

/// Runs the `stonegames` command and gives its exit status. The first argument is its name.
#[pyfunction]
pub(crate) fn run_command(py: Python<'_>, arguments: Vec<OsString>) -> PyResult<u8> {
    detached_if(py, true, || Ok(stonegames_cli::run(arguments)))
}
