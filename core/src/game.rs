//! The facade: one type for every game.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::ops::ControlFlow;
use std::str::FromStr;
use std::sync::Arc;

use crate::budget::memory;
use crate::budget::meter::{Meter, Monitor, Progress};
use crate::error::{Error, Result, error};
use crate::explain::{self, Explanation};
use crate::export::{self, Request, Subject};
use crate::games::catalogue::{self, Arguments};
use crate::games::own::Callback;
use crate::games::spec::{self, Options, Spec};
use crate::model::call::{Call, Play};
use crate::model::moves::{self, Move, Verdict};
use crate::model::period::{Period, Sequence};
use crate::model::rule::Rule;
use crate::search::Solver;

/// A game: immutable, cheap to clone and safe to share between threads. Clones share what has
/// been computed.
///
/// A position is a slice of heaps, and Alice moves first. Each call has a budget of work and
/// memory, which the option `effort=N` multiplies; past it the call fails with `LimitExceeded`.
/// Games are equal if their canonical specs are; a user's rule equals only its own clones.
///
/// ```
/// let game: stonegames::Game = "subtraction:1,3,4".parse()?;
/// assert!(game.first_wins(&[5, 9])?);
/// let best = game.winning_move(&[5, 9])?.expect("a won position with moves");
/// assert_eq!(best.apply(&[5, 9])?, [2, 9]);
/// # Ok::<(), stonegames::Error>(())
/// ```
#[derive(Clone)]
pub struct Game {
    shared: Arc<Shared>,
    monitor: Option<Arc<Monitor>>,
}

struct Shared {
    /// The canonical spec, or a description in angle brackets for a user's rule.
    spec: String,
    options: Options,
    origin: Origin,
    solver: Solver,
}

/// Where a game's rule comes from.
pub(crate) enum Origin {
    Catalogue,
    Own(Arc<Callback>),
}

impl Game {
    /// The game of a spec, `name[:arguments] [option ...]`, such as `subtraction:1,3,4 misere`.
    ///
    /// [`games`](crate::games) lists the names. The options are `normal`, `misere`, `effort=N`
    /// and `threads=N`. No table is built until a query needs it.
    pub fn new(spec: &str) -> Result<Self> {
        Self::with_arguments(spec, &[])
    }

    /// As [`new`](Self::new), with the arguments as integers: a subtraction set, a `K`, or the
    /// digits of an octal code starting with the one before the point.
    pub fn with_arguments(spec: &str, arguments: &[u64]) -> Result<Self> {
        let normalised = spec::normalise(spec)?;
        let spec = Spec::split(&normalised)?;
        let arguments = match (spec.arguments, arguments) {
            (text, []) => Arguments::Text(text),
            ("", integers) => Arguments::Integers(integers),
            _ => {
                return Err(error!(
                    InvalidGame,
                    "give the arguments in the spec or as integers, not both"
                ));
            }
        };
        let game = catalogue::make(spec.name, arguments)?;
        let options = Options::parse(spec.options, game.usual_play)?;
        let colon = if game.arguments.is_empty() { "" } else { ":" };
        Self::of(
            format_args!("{}{colon}{}", game.name, game.arguments),
            game.rule,
            Origin::Catalogue,
            options,
        )
    }

    /// `name` is the canonical spec without its options.
    pub(crate) fn of(
        name: impl fmt::Display,
        rule: Box<dyn Rule>,
        origin: Origin,
        options: Options,
    ) -> Result<Self> {
        let shared = Arc::new(Shared {
            spec: memory::to_text(format_args!("{name}{}", options.suffix()))?,
            options,
            origin,
            solver: Solver::new(rule, options.play),
        });
        Ok(Self {
            shared,
            monitor: None,
        })
    }

    /// The same game, sharing its tables, with `monitor` in place of any it had.
    ///
    /// A long call runs the monitor on the calling thread after every few milliseconds of work.
    /// `Break` ends the call with `Cancelled`, and leaves the game usable.
    pub fn with_monitor(
        &self,
        monitor: impl Fn(&Progress) -> ControlFlow<()> + Send + Sync + 'static,
    ) -> Self {
        self.with_fallible_monitor(Arc::new(move |progress| match monitor(progress) {
            ControlFlow::Continue(()) => Ok(()),
            ControlFlow::Break(()) => Err(error!(Cancelled, "cancelled")),
        }))
    }

    pub(crate) fn with_fallible_monitor(&self, monitor: Arc<Monitor>) -> Self {
        let monitor = match &self.shared.origin {
            Origin::Catalogue => monitor,
            Origin::Own(callback) => {
                let callback = Arc::clone(callback);
                Arc::new(move |progress: &_| callback.while_paused(|| monitor(progress)))
            }
        };
        Self {
            shared: Arc::clone(&self.shared),
            monitor: Some(monitor),
        }
    }

    /// Whether the player to move wins.
    pub fn first_wins(&self, position: &[u64]) -> Result<bool> {
        self.solver().first_wins(position, &self.call_on(position)?)
    }

    /// The Grundy value. `Unsupported` under misere play.
    pub fn grundy(&self, position: &[u64]) -> Result<u64> {
        let call = self.call_on(position)?;
        self.require_normal_play()?;
        self.solver().grundy(position, &call)
    }

    /// The winner of each heap as a position of its own. An error names the index.
    pub fn first_wins_each(&self, heaps: &[u64]) -> Result<Vec<bool>> {
        self.solver().first_wins_each(heaps, &self.call()?)
    }

    /// The Grundy value of each heap as a position of its own. An error names the index.
    pub fn grundy_each(&self, heaps: &[u64]) -> Result<Vec<u64>> {
        self.require_normal_play()?;
        self.solver().grundy_each(heaps, &self.call()?)
    }

    /// The first `limit` legal moves in the game's order. Without a limit all of them, or
    /// `LimitExceeded` past a million.
    pub fn moves(&self, position: &[u64], limit: Option<usize>) -> Result<Vec<Move>> {
        let call = self.call_on(position)?;
        moves::collect(limit, &call.meter, |visit| {
            self.rule().moves(position, &call, visit)
        })
    }

    /// As [`moves`](Self::moves), for those that leave the opponent lost.
    pub fn winning_moves(&self, position: &[u64], limit: Option<usize>) -> Result<Vec<Move>> {
        let call = self.call_on(position)?;
        moves::collect(limit, &call.meter, |visit| {
            self.solver().winning_moves(position, &call, visit)
        })
    }

    /// The first winning move. None does not mean losing: under misere play a position with no
    /// move is won.
    pub fn winning_move(&self, position: &[u64]) -> Result<Option<Move>> {
        let call = self.call_on(position)?;
        moves::first(|visit| self.solver().winning_moves(position, &call, visit))
    }

    /// The first winning move, else the first legal move. None only where no move is legal.
    pub fn best_move(&self, position: &[u64]) -> Result<Option<Move>> {
        let call = self.call_on(position)?;
        let mut settled = false;
        let best = moves::first(|visit| {
            settled = self.rule().best_move(position, &call, visit)?.is_some();
            if settled {
                return Ok(());
            }
            self.solver().winning_moves(position, &call, visit)
        })?;
        if best.is_some() || settled {
            return Ok(best);
        }
        let call = self.call()?;
        moves::first(|visit| self.rule().moves(position, &call, visit))
    }

    /// The number of moves played when the winner hurries and the loser stalls.
    pub fn game_length(&self, position: &[u64]) -> Result<u64> {
        self.solver()
            .game_length(position, &self.call_on(position)?)
    }

    /// Judges the move from `position` to `next`, without listing the moves of a built-in game.
    ///
    /// `next` may be any list at all: nonsense is `Illegal`, not an error. The parts of a split
    /// may come in either order.
    pub fn check_move(&self, position: &[u64], next: &[u64]) -> Result<Verdict> {
        let call = self.call_on(position)?;
        Ok(if !self.rule().is_move(position, next, &call)? {
            Verdict::Illegal
        } else if self.solver().first_wins(next, &call)? {
            Verdict::Losing
        } else {
            Verdict::Winning
        })
    }

    /// The proved, least period of the Grundy values of single heaps.
    ///
    /// `Unsupported` under misere play, and where there is none, none can be proved, or it
    /// exceeds `u64`.
    pub fn grundy_period(&self) -> Result<Period> {
        self.require_normal_play()?;
        self.rule().period(Sequence::Grundy, &self.call()?)
    }

    /// The proved, least period of the winners of single heaps. `Unsupported` where there is
    /// none, none can be proved, or it exceeds `u64`; and for a misere octal game whose quotient
    /// shows none within the budget.
    pub fn outcome_period(&self) -> Result<Period> {
        self.rule().period(Sequence::Outcome, &self.call()?)
    }

    /// Says who wins and why. Without a proof it looks for a pattern in the first `heaps` heaps
    /// (by default 1000, or as many of those as the budget reaches), and calls it a conjecture.
    pub fn explain(&self, heaps: Option<u64>) -> Result<Explanation> {
        explain::explain(self.solver(), heaps, self.call()?)
    }

    /// Standalone source. In `cpp` or `python` it is a program that reads one position a line; a
    /// [`Task`](crate::Task) reads a problem's own format. In `cpp-header` it is `first_wins`,
    /// `best_move` and `check_move`, for a checker.
    ///
    /// `Unsupported`, with the reason, where the game has no formula that fits.
    pub fn export(&self, language: &str) -> Result<String> {
        self.export_as(&Request::lines(language, None, None))
    }

    pub(crate) fn export_as(&self, request: &Request) -> Result<String> {
        let (spec, solver, call) = (&self.shared.spec, self.solver(), &self.call()?);
        export::export(&Subject::Game { spec, solver, call }, request)
    }

    pub(crate) fn monitor(&self) -> Option<&Arc<Monitor>> {
        self.monitor.as_ref()
    }

    pub(crate) fn solver(&self) -> &Solver {
        &self.shared.solver
    }

    pub(crate) fn rule(&self) -> &dyn Rule {
        self.solver().rule()
    }

    pub(crate) fn options(&self) -> Options {
        self.shared.options
    }

    #[inline]
    pub(crate) fn call(&self) -> Result<Call<'_>> {
        if let Origin::Own(callback) = &self.shared.origin {
            callback.refuse_reentry()?;
        }
        let Options {
            play,
            effort,
            threads,
            ..
        } = self.shared.options;
        let threads = threads.map(|count| count.try_into().unwrap_or(usize::MAX));
        let meter = Meter::new(effort, threads, self.monitor.as_deref());
        Ok(Call { play, meter })
    }

    #[inline]
    pub(crate) fn call_on(&self, position: &[u64]) -> Result<Call<'_>> {
        self.rule().validate(position)?;
        self.call()
    }

    fn require_normal_play(&self) -> Result<()> {
        match self.shared.options.play {
            Play::Normal => Ok(()),
            Play::Misere => Err(error!(
                Unsupported,
                "Grundy values belong to normal play, and this game is misere; give it the option normal instead"
            )),
        }
    }
}

impl FromStr for Game {
    type Err = Error;

    fn from_str(spec: &str) -> Result<Self> {
        Self::new(spec)
    }
}

/// The canonical spec, which parses back to an equal game. A user's rule has none, and prints as
/// `<heap rule>` or `<position rule>` with its options.
impl fmt::Display for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.shared.spec)
    }
}

impl fmt::Debug for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Game").field(&self.shared.spec).finish()
    }
}

impl PartialEq for Game {
    fn eq(&self, other: &Self) -> bool {
        let is_built_in = matches!(self.shared.origin, Origin::Catalogue);
        Arc::ptr_eq(&self.shared, &other.shared)
            || (is_built_in && self.shared.spec == other.shared.spec)
    }
}

impl Eq for Game {}

impl Hash for Game {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.shared.spec.hash(state);
    }
}
