//! The class `Game`.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use pyo3::prelude::*;
use pyo3::types::{PyString, PyType};
use pyo3::{IntoPyObjectExt, PyTraverseError, PyVisit};
use stonegames::host::{self, PIECE, RuleKind};

use crate::array::Array;
use crate::error::{Refusal, Solved, detached_if, guarded};
use crate::input::{self, ARGUMENT, HEAP, HEAP_COUNT, LIMIT};
use crate::moves::Move;
use crate::numpy::NumPy;
use crate::output::{self, Answer, Object};
use crate::rule::Rule;
use crate::{batch, interrupt, shutdown};

type Core = stonegames::Game;

/// Work known to take fewer nanoseconds than this keeps the GIL. Getting it back from a busy
/// thread would take far longer.
const BRIEF_CALL: u64 = 1_000_000;

/// A game, from a spec such as "nim", "subtraction:1,3,4" or "kayles misere effort=10", or from a
/// rule as text, such as "lambda n: [n - t for t in (1, 3, 4) if t <= n]".
///
/// `arguments` gives a spec's numbers as integers: `Game("subtraction", [1, 3, 4])`. `games()`
/// lists the names. The options are `normal`, `misere`, `effort=N` and `threads=N`.
///
/// A position is one heap or a list of heaps; a list is always one position, never a batch.
/// A game is immutable and safe to share between threads. It remembers what it has computed,
/// so make it once. `str(game)` is its canonical spec.
#[pyclass(frozen, eq, hash, weakref, module = "stonegames")]
pub(crate) struct Game {
    core: Core,
    rule: Option<Arc<Rule>>,
    watch: Option<Watch>,
}

/// What `with_monitor` adds.
struct Watch {
    monitor: Arc<Py<PyAny>>,
    /// The game with no monitor. It alone shows the garbage collector the one reference to the
    /// shared rule, so it must outlive this one.
    plain: Py<Game>,
}

impl PartialEq for Game {
    fn eq(&self, other: &Self) -> bool {
        self.core == other.core
    }
}

impl Hash for Game {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.core.hash(state);
    }
}

impl Drop for Game {
    /// Freeing a rule or a monitor can run Python code.
    fn drop(&mut self) {
        shutdown::protect_thread();
    }
}

impl Game {
    fn wrap(core: &Core, rule: Option<Arc<Rule>>, watch: Option<Watch>) -> Self {
        let user = watch.as_ref().map(|watch| Arc::clone(&watch.monitor));
        let core = host::with_monitor(core, interrupt::monitor(user, rule.is_some()));
        Self { core, rule, watch }
    }

    fn from_rule(function: Bound<'_, PyAny>, kind: RuleKind, options: &str) -> PyResult<Self> {
        let (py, function) = (function.py(), input::function(function, "a rule")?);
        let rule = Arc::new(Rule { function, kind });
        let core = guarded(py, || Arc::clone(&rule).game(options))?;
        Ok(Self::wrap(&core, Some(rule), None))
    }

    pub(crate) fn core(&self) -> &Core {
        &self.core
    }

    /// Whether its long calls release the GIL. A rule needs it at every step.
    pub(crate) fn releases_gil(&self) -> bool {
        self.rule.is_none()
    }

    /// Runs work of unknown length.
    pub(crate) fn run<T: Send>(
        &self,
        py: Python<'_>,
        work: impl FnOnce(&Core) -> Solved<T> + Send,
    ) -> PyResult<T> {
        detached_if(py, self.releases_gil(), || work(&self.core))
    }

    /// Runs a method whose cost is in proportion to the heaps, where the game has a formula.
    fn evaluate<T: Send>(
        &self,
        py: Python<'_>,
        heaps: &[u64],
        method: fn(&Core, &[u64]) -> Solved<T>,
    ) -> PyResult<T> {
        match host::cost_per_heap(&self.core) {
            Some(cost) if cost.saturating_mul(heaps.len() as u64) < BRIEF_CALL => {
                guarded(py, || method(&self.core, heaps))
            }
            _ => self.run(py, |core| method(core, heaps)),
        }
    }

    fn value<T: Send>(
        &self,
        position: &Bound<'_, PyAny>,
        method: fn(&Core, &[u64]) -> Solved<T>,
    ) -> PyResult<T> {
        match input::small_int(position) {
            Some(heap) => self.evaluate(position.py(), &[heap], method),
            None => self.evaluate(position.py(), &input::position(position)?, method),
        }
    }

    fn each<'py, T: Answer>(
        &self,
        heaps: &Bound<'py, PyAny>,
        method: fn(&Core, &[u64]) -> Solved<Vec<T>>,
    ) -> Object<'py> {
        let (py, numpy) = (heaps.py(), NumPy::owning(heaps)?);
        if let Some(numpy) = numpy
            // A monitor must see the progress of the whole batch.
            && self.watch.is_none()
            && host::is_cheap_per_heap(&self.core)
            && let Some(array) = Array::of(heaps)?.filter(Array::is_backed_by_memory)
        {
            return batch::in_pieces(py, numpy, &array, |piece| method(&self.core, piece));
        }
        let answers = self.evaluate(py, &input::numbers(heaps, HEAP)?, method)?;
        output::answers(py, answers, numpy)
    }

    fn ask<T: Send>(
        &self,
        position: &Bound<'_, PyAny>,
        question: impl FnOnce(&Core, &[u64]) -> Solved<T> + Send,
    ) -> PyResult<T> {
        let heaps = input::position(position)?;
        self.run(position.py(), |core| question(core, &heaps))
    }

    fn list_moves<'py>(
        &self,
        position: &Bound<'py, PyAny>,
        limit: Option<&Bound<'py, PyAny>>,
        method: impl FnOnce(&Core, &[u64], Option<usize>) -> Solved<Vec<stonegames::Move>> + Send,
    ) -> Object<'py> {
        let limit = input::optional(limit, LIMIT)?;
        let limit = limit.map(|limit| usize::try_from(limit).unwrap_or(usize::MAX));
        let moves = self.ask(position, |core, heaps| method(core, heaps, limit))?;
        output::list(position.py(), moves, Move::to_python)
    }
}

#[pymethods]
impl Game {
    #[new]
    #[pyo3(signature = (spec, arguments = None))]
    fn new(spec: &Bound<'_, PyString>, arguments: Option<&Bound<'_, PyAny>>) -> PyResult<Self> {
        let mut numbers = Vec::new();
        if let Some(arguments) = arguments {
            input::one_or_many(&mut numbers, arguments, ARGUMENT)?;
        }
        let (py, spec) = (spec.py(), input::text(spec)?);
        let is_long = spec.len() + numbers.len() > PIECE;
        let core = detached_if(py, is_long, || Core::with_arguments(&spec, &numbers))?;
        Ok(Self::wrap(&core, None, None))
    }

    /// The game of independent heaps in which `rule(n)` yields what heap n can become.
    ///
    /// Each option is a heap or a list of heaps. `options` is text such as "misere". The rule
    /// must be pure: it is called lazily, and may be called again for the same heap. An
    /// exception that it raises passes through unchanged.
    #[classmethod]
    #[pyo3(signature = (rule, options = ""))]
    fn from_heap_rule(
        _class: &Bound<'_, PyType>,
        rule: Bound<'_, PyAny>,
        options: &str,
    ) -> PyResult<Self> {
        Self::from_rule(rule, RuleKind::Heap, options)
    }

    /// The game in which `rule(position)` yields the next positions, for heaps that interact.
    ///
    /// The rule gets a tuple, whose integers may encode any state. Otherwise as `from_heap_rule`.
    #[classmethod]
    #[pyo3(signature = (rule, options = ""))]
    fn from_position_rule(
        _class: &Bound<'_, PyType>,
        rule: Bound<'_, PyAny>,
        options: &str,
    ) -> PyResult<Self> {
        Self::from_rule(rule, RuleKind::Position, options)
    }

    /// The same game, sharing its tables, that calls `monitor(progress)` during long work.
    ///
    /// The monitor runs on the calling thread, every few milliseconds, and replaces any other.
    /// Returning False cancels the call with KeyboardInterrupt. An exception that it
    /// raises passes through unchanged.
    fn with_monitor(slf: &Bound<'_, Self>, monitor: Bound<'_, PyAny>) -> PyResult<Self> {
        let game = slf.get();
        let plain = game
            .watch
            .as_ref()
            .map_or(slf.as_unbound(), |watch| &watch.plain);
        let watch = Watch {
            monitor: Arc::new(input::function(monitor, "a monitor")?),
            plain: plain.clone_ref(slf.py()),
        };
        Ok(Self::wrap(&game.core, game.rule.clone(), Some(watch)))
    }

    /// How perfect play ends for the player to move: "win", "loss" or "draw".
    fn outcome<'py>(&self, position: &Bound<'py, PyAny>) -> Object<'py> {
        output::outcome(position.py(), self.value(position, Core::outcome)?)
    }

    /// The lead of the player to move. Raises UnsupportedError unless the rule scores.
    fn score(&self, position: &Bound<'_, PyAny>) -> PyResult<i64> {
        self.ask(position, Core::score)
    }

    /// Whether the player to move wins `position`, one heap or a list of heaps.
    ///
    /// Raises UnsupportedError at a drawn position, which needs `outcome`.
    fn first_wins(&self, position: &Bound<'_, PyAny>) -> PyResult<bool> {
        self.value(position, Core::first_wins)
    }

    /// The Grundy value of `position`. Raises UnsupportedError under misere play.
    fn grundy(&self, position: &Bound<'_, PyAny>) -> PyResult<u64> {
        self.value(position, Core::grundy)
    }

    /// How many moves are played when the winner hurries and the loser stalls.
    fn game_length(&self, position: &Bound<'_, PyAny>) -> PyResult<u64> {
        self.ask(position, Core::game_length)
    }

    /// `first_wins` for each heap alone. A NumPy array gives an array, other iterables a list.
    fn first_wins_each<'py>(&self, heaps: &Bound<'py, PyAny>) -> Object<'py> {
        self.each(heaps, Core::first_wins_each)
    }

    /// `grundy` for each heap alone. A NumPy array gives an array, other iterables a list.
    ///
    /// `grundy_each(range(100))` is the Grundy table.
    fn grundy_each<'py>(&self, heaps: &Bound<'py, PyAny>) -> Object<'py> {
        self.each(heaps, Core::grundy_each)
    }

    /// The first `limit` legal moves, in order. With no limit: all, or LimitError past a million.
    #[pyo3(signature = (position, limit = None))]
    fn moves<'py>(
        &self,
        position: &Bound<'py, PyAny>,
        limit: Option<&Bound<'py, PyAny>>,
    ) -> Object<'py> {
        self.list_moves(position, limit, Core::moves)
    }

    /// As `moves`, but only those that win.
    #[pyo3(signature = (position, limit = None))]
    fn winning_moves<'py>(
        &self,
        position: &Bound<'py, PyAny>,
        limit: Option<&Bound<'py, PyAny>>,
    ) -> Object<'py> {
        self.list_moves(position, limit, Core::winning_moves)
    }

    /// The first winning move, or None.
    ///
    /// None does not mean losing: under misere play, a player with no move has won.
    fn winning_move(&self, position: &Bound<'_, PyAny>) -> PyResult<Option<Move>> {
        Ok(self.ask(position, Core::winning_move)?.map(Move))
    }

    /// The move that keeps the best score, a win or a draw, else the first legal move, else None.
    fn best_move(&self, position: &Bound<'_, PyAny>) -> PyResult<Option<Move>> {
        Ok(self.ask(position, Core::best_move)?.map(Move))
    }

    /// Whether going from `position` to `next` is "winning", "losing" or "illegal".
    ///
    /// A negative or too large number in `next` is an illegal move, not an error.
    fn check_move<'py>(
        &self,
        position: &Bound<'py, PyAny>,
        next: &Bound<'py, PyAny>,
    ) -> Object<'py> {
        let (py, heaps) = (position.py(), input::position(position)?);
        let next = match input::position(next) {
            Ok(next) => Some(next),
            Err(Refusal::Range(..)) => None,
            Err(refusal) => return Err(refusal.at("next").into()),
        };
        let verdict = self.run(py, |core| host::check_move(core, &heaps, next.as_deref()))?;
        output::verdict(py, verdict)
    }

    /// The proved, least Period of the Grundy values of single heaps.
    ///
    /// Raises UnsupportedError where it is known that there is none, and LimitError where none
    /// is proved within the budget.
    fn grundy_period<'py>(&self, py: Python<'py>) -> Object<'py> {
        output::period(py, self.run(py, Core::grundy_period)?)
    }

    /// As `grundy_period`, but of who wins, which often repeats sooner.
    fn outcome_period<'py>(&self, py: Python<'py>) -> Object<'py> {
        output::period(py, self.run(py, Core::outcome_period)?)
    }

    /// An Explanation of who wins and why.
    ///
    /// Without a proof it looks for a pattern in the first `heaps` heaps (default 1000), and
    /// says that this is a conjecture. No other method uses a conjecture.
    #[pyo3(signature = (heaps = None))]
    fn explain<'py>(&self, py: Python<'py>, heaps: Option<&Bound<'py, PyAny>>) -> Object<'py> {
        let heaps = input::optional(heaps, HEAP_COUNT)?;
        output::explanation(py, &self.run(py, |core| core.explain(heaps))?)
    }

    /// A Proof of `formula`, or a position where it is wrong, or the reason that neither was found.
    ///
    /// A condition, such as "n % 4 != 0", claims who wins, and a number claims the Grundy value.
    fn prove<'py>(&self, formula: &Bound<'py, PyString>) -> Object<'py> {
        let (py, formula) = (formula.py(), input::text(formula)?);
        output::proof(py, &self.run(py, |core| core.prove(&formula))?)
    }

    /// Functions to paste, in "cpp", "java" or "python", that solve this game without the library.
    ///
    /// "cpp-header" gives those for a checker. A Task with a format exports a whole submission.
    /// Raises UnsupportedError, with the reason, for a game that has no short exact solution.
    fn export<'py>(&self, language: &Bound<'py, PyString>) -> Object<'py> {
        let (py, language) = (language.py(), input::text(language)?);
        output::string(py, self.run(py, |core| core.export(&language))?)
    }

    fn __str__<'py>(&self, py: Python<'py>) -> Object<'py> {
        output::display(py, &self.core)
    }

    fn __repr__<'py>(&self, py: Python<'py>) -> Object<'py> {
        let Some(rule) = &self.rule else {
            return output::display(py, format_args!("Game('{}')", self.core));
        };
        let (name, function) = (rule.constructor(), &rule.function);
        match host::options(&self.core).as_str() {
            "" => output::formatted(py, "Game.%s(%r)", (name, function)),
            options => output::formatted(py, "Game.%s(%r, %r)", (name, function, options)),
        }
    }

    /// Pickles the spec, or the rule and the options. Tables and a monitor stay behind.
    // Pickles are stored, so they name nothing but public constructors.
    fn __reduce__<'py>(&self, py: Python<'py>) -> Object<'py> {
        let class = py.get_type::<Self>();
        let Some(rule) = &self.rule else {
            return (class, (self.__str__(py)?,)).into_bound_py_any(py);
        };
        let arguments = (&rule.function, host::options(&self.core));
        (class.getattr(rule.constructor())?, arguments).into_bound_py_any(py)
    }

    fn __copy__(slf: Py<Self>) -> Py<Self> {
        slf
    }

    #[pyo3(signature = (_memo, /), text_signature = "($self, memo, /)")]
    fn __deepcopy__(slf: Py<Self>, _memo: &Bound<'_, PyAny>) -> Py<Self> {
        slf
    }

    // Like a tuple, a game needs no `__clear__`: it can only be in a cycle through something
    // that was changed after it was made.
    fn __traverse__(&self, visit: PyVisit<'_>) -> Result<(), PyTraverseError> {
        match &self.watch {
            Some(watch) => {
                visit.call(&*watch.monitor)?;
                visit.call(&watch.plain)
            }
            None => visit.call(self.rule.as_ref().map(|rule| &rule.function)),
        }
    }
}
