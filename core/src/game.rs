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
use crate::export::{self, Export, Request, Subject};
use crate::games::catalogue::{self, Arguments};
use crate::games::own::Callback;
use crate::games::spec::{self, Options, Spec};
use crate::games::written::{Template, Written};
use crate::lang::parse;
use crate::lang::tree::Name;
use crate::lang::value::Value;
use crate::model::call::{Call, Play};
use crate::model::moves::{self, Move, Verdict};
use crate::model::outcome::Outcome;
use crate::model::period::{Period, Sequence};
use crate::model::rule::{Ending, Rule};
use crate::search::Solver;

/// A game: immutable, cheap to clone and safe to share between threads. Clones share what has
/// been computed.
///
/// A position is a slice of heaps, and Alice moves first. Each call has a budget of work and
/// memory, which the option `effort=N` multiplies; past it the call fails with `LimitExceeded`.
/// Games are equal if their canonical specs are; a callback's game equals only its own clones.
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
    /// Its caller asks only about positions that play has reached, which `valid` need not allow.
    is_in_play: bool,
}

struct Shared {
    /// The canonical spec, or a description in angle brackets for a callback.
    spec: String,
    options: Options,
    origin: Origin,
    solver: Solver,
}

/// Where a game's rule comes from.
pub(crate) enum Origin {
    /// The catalogue, or a rule as text.
    Spec,
    Own(Arc<Callback>),
}

impl Game {
    /// The game of a spec, `name[:arguments] [option ...]`, such as `subtraction:1,3,4 misere`;
    /// or a rule as text, such as `lambda n: [n - t for t in (1, 3, 4) if t <= n]; misere`.
    ///
    /// [`games`](crate::games) lists the names. The options are `normal`, `misere`, `effort=N`
    /// and `threads=N`. No table is built until a query needs it.
    pub fn new(spec: &str) -> Result<Self> {
        Self::with_arguments(spec, &[])
    }

    /// As [`new`](Self::new), with the arguments as integers: a subtraction set, a `K`, or the
    /// digits of an octal code starting with the one before the point.
    pub fn with_arguments(spec: &str, arguments: &[u64]) -> Result<Self> {
        if parse::is_rule(spec) {
            return match arguments {
                [] => Self::of_template(Template::parse(spec)?, Vec::new()),
                _ => Err(error!(
                    InvalidGame,
                    "a rule takes no integer arguments; give a parameter its value in a clause, as in `; k = 3`"
                )),
            };
        }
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
            format_args!("{}{colon}{}{}", game.name, game.arguments, options.suffix()),
            game.rule,
            Origin::Spec,
            options,
        )
    }

    /// A game of a text rule, given a value for each open parameter. Those are not in its spec.
    pub(crate) fn of_template(template: Arc<Template>, given: Vec<(Name, Value)>) -> Result<Self> {
        let rule = Box::new(Written::new(Arc::clone(&template), given)?.with_proofs());
        Self::of(&template.spec, rule, Origin::Spec, template.options)
    }

    pub(crate) fn of(
        spec: impl fmt::Display,
        rule: Box<dyn Rule>,
        origin: Origin,
        options: Options,
    ) -> Result<Self> {
        let shared = Arc::new(Shared {
            spec: memory::to_text(spec)?,
            options,
            origin,
            solver: Solver::new(rule, options.play),
        });
        Ok(Self {
            shared,
            monitor: None,
            is_in_play: false,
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
            Origin::Spec => monitor,
            Origin::Own(callback) => {
                let callback = Arc::clone(callback);
                Arc::new(move |progress: &_| callback.while_paused(|| monitor(progress)))
            }
        };
        Self {
            monitor: Some(monitor),
            ..self.clone()
        }
    }

    pub(crate) fn in_play(&self) -> Self {
        Self {
            is_in_play: true,
            ..self.clone()
        }
    }

    /// How perfect play ends for the player to move.
    pub fn outcome(&self, position: &[u64]) -> Result<Outcome> {
        self.solver().outcome(position, &self.call_on(position)?)
    }

    /// The lead of the player to move under perfect play. `Unsupported` unless the rule scores.
    pub fn score(&self, position: &[u64]) -> Result<i64> {
        self.solver().score(position, &self.call_on(position)?)
    }

    /// Whether the player to move wins. `Unsupported` at a drawn position, which needs
    /// [`outcome`](Self::outcome).
    pub fn first_wins(&self, position: &[u64]) -> Result<bool> {
        self.solver().first_wins(position, &self.call_on(position)?)
    }

    /// The Grundy value. `Unsupported` under misere play.
    pub fn grundy(&self, position: &[u64]) -> Result<u64> {
        let call = self.call_on(position)?;
        self.require_grundy_values()?;
        self.solver().grundy(position, &call)
    }

    /// The winner of each heap as a position of its own. An error names the index.
    pub fn first_wins_each(&self, heaps: &[u64]) -> Result<Vec<bool>> {
        self.solver().first_wins_each(heaps, &self.call()?)
    }

    /// The Grundy value of each heap as a position of its own. An error names the index.
    pub fn grundy_each(&self, heaps: &[u64]) -> Result<Vec<u64>> {
        self.require_grundy_values()?;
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
        self.solver()
            .winning_move(position, &self.call_on(position)?)
    }

    /// The first winning move, else the first legal move. None only where no move is legal.
    ///
    /// With scores it keeps the best lead. With draws it is the quickest win, or else keeps a draw.
    pub fn best_move(&self, position: &[u64]) -> Result<Option<Move>> {
        self.solver().best_move(position, &self.call_on(position)?)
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
        self.solver()
            .check_move(position, next, &self.call_on(position)?)
    }

    /// The proved, least period of the Grundy values of single heaps.
    ///
    /// `Unsupported` under misere play, and where there is none, none can be proved, or it
    /// exceeds `u64`.
    pub fn grundy_period(&self) -> Result<Period> {
        self.require_grundy_values()?;
        self.rule().period(Sequence::Grundy, &self.call()?)
    }

    /// The proved, least period of the winners of single heaps. `Unsupported` where there is
    /// none, none can be proved, or it exceeds `u64`.
    pub fn outcome_period(&self) -> Result<Period> {
        self.refuse_scores_and_draws("periods")?;
        self.rule().period(Sequence::Outcome, &self.call()?)
    }

    /// Says who wins and why. Without a proof it looks for a pattern in the first `heaps` heaps
    /// (by default 1000, or as many of those as the budget reaches), and calls it a conjecture.
    pub fn explain(&self, heaps: Option<u64>) -> Result<Explanation> {
        explain::explain(self.solver(), heaps, self.call()?)
    }

    /// Standalone source. In `cpp`, `java` or `python` it is functions to paste, such as `first_wins`
    /// and `best_move`; a [`Task`](crate::Task) with a format gives a whole program. In `cpp-header`
    /// it is `first_wins`, `best_move` and `check_move`, for a checker.
    ///
    /// `Unsupported`, with the reason, where no source fits.
    pub fn export(&self, language: &str) -> Result<String> {
        let request = Request {
            language,
            judging: None,
            up_to: None,
        };
        self.export_as(&request).map(|export| export.source)
    }

    pub(crate) fn export_as(&self, request: &Request) -> Result<Export> {
        let (spec, solver) = (&self.shared.spec, self.solver());
        export::export(Subject::Game { spec, solver }, request, &self.call()?)
    }

    pub(crate) fn monitor(&self) -> Option<&Arc<Monitor>> {
        self.monitor.as_ref()
    }

    pub(crate) fn is_callback(&self) -> bool {
        matches!(self.shared.origin, Origin::Own(_))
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
        if !self.is_in_play {
            self.rule().validate(position)?;
        }
        self.call()
    }

    #[inline]
    fn refuse_scores_and_draws(&self, what: &str) -> Result<()> {
        let kind = match self.solver().facts().ending {
            Ending::LastMove => return Ok(()),
            Ending::LastMoveOrDraw => "may be drawn; ask for its outcome",
            Ending::Score => "is played for points; ask for its score or outcome",
        };
        Err(error!(
            Unsupported,
            "{what} belong to games that the last move decides, and this one {kind}"
        ))
    }

    fn require_grundy_values(&self) -> Result<()> {
        self.refuse_scores_and_draws("Grundy values")?;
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

/// The canonical spec, which parses back to an equal game. A callback has none, and prints as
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
        let has_spec = matches!(self.shared.origin, Origin::Spec);
        Arc::ptr_eq(&self.shared, &other.shared)
            || (has_spec && self.shared.spec == other.shared.spec)
    }
}

impl Eq for Game {}

impl Hash for Game {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.shared.spec.hash(state);
    }
}
