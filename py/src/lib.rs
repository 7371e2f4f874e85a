//! `stonegames._native`, the compiled part of the Python package.
//!
//! It converts values and errors, and decides when to release the GIL. The games are in the
//! `stonegames` crate; the exceptions and plain records are Python classes, under `python/`.

mod array;
mod batch;
mod classes;
mod error;
mod functions;
mod game;
mod guess;
mod input;
mod interrupt;
mod moves;
mod numpy;
mod output;
mod rule;
mod shutdown;
mod signals;
mod task;

use pyo3::prelude::*;

/// The compiled part of stonegames. Private: import from `stonegames`.
#[pymodule(gil_used = true)]
mod _native {
    #[pymodule_export]
    use crate::functions::{
        divisor_first_wins, games, one_two_k_first_wins, one_two_k_first_wins_each,
        prime_first_wins, run_command,
    };
    #[pymodule_export]
    use crate::game::Game;
    #[pymodule_export]
    use crate::guess::{Conjecture, guess};
    #[pymodule_export]
    use crate::moves::Move;
    #[pymodule_export]
    use crate::task::{Task, judge};

    #[pymodule_export]
    #[expect(non_upper_case_globals, reason = "Python's name for it")]
    const __version__: &str = env!("CARGO_PKG_VERSION");

    #[pymodule_init]
    fn init(module: &pyo3::Bound<'_, pyo3::types::PyModule>) -> pyo3::PyResult<()> {
        crate::classes::register(module.py())
    }
}
