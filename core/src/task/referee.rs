//! The game that decides the cases of a task, and what it asks of a format and a line.

use std::fmt;
use std::sync::Arc;

use super::binding::Signature;
use crate::error::{Error, ErrorKind, Result, error};
use crate::game::Game;
use crate::games::catalogue::{self, GameInfo, games};
use crate::games::family::Family;
use crate::games::spec::Parameter;
use crate::guess::Conjecture;
use crate::lang::format::Format;
use crate::lang::line::{Line, Part};
use crate::model::call::Play;
use crate::model::rule::Facts;
use crate::suggest::short_lowercase;

/// What a task is made from.
#[derive(Clone, Copy)]
pub enum TaskGame<'a> {
    /// A spec, which may name parameters.
    Spec(&'a str),
    /// A game, whose tables and monitor the task shares.
    Game(&'a Game),
    /// A formula from `guess`.
    Conjecture(&'a Conjecture),
}

/// What says who wins a case.
#[derive(Clone)]
pub(super) enum Referee {
    Game(Game),
    Family(Arc<Family>),
    Conjecture(Conjecture),
}

impl Referee {
    pub(super) fn new(game: TaskGame, format: Option<&Format>) -> Result<Self> {
        match game {
            TaskGame::Game(game) => Ok(Self::Game(game.clone())),
            TaskGame::Conjecture(conjecture) => Ok(Self::Conjecture(conjecture.clone())),
            TaskGame::Spec(spec) => {
                Self::parse(spec, format).map_err(|error| with_hint(spec, format, error))
            }
        }
    }

    fn parse(spec: &str, format: Option<&Format>) -> Result<Self> {
        let items = format.map(|format| {
            let named = format.items.iter().filter(|item| !item.is_ignored());
            Vec::from_iter(named.map(|item| Parameter {
                name: item.name.clone(),
                is_list: item.is_list,
            }))
        });
        match Family::parse(spec, items.as_deref())? {
            Some(family) => Ok(Self::Family(Arc::new(family))),
            None => Game::new(spec).map(Self::Game),
        }
    }

    pub(super) fn facts(&self) -> Facts {
        match self {
            Self::Game(game) => game.solver().facts(),
            Self::Family(family) => family.sample.rule.facts(family.options.play),
            Self::Conjecture(conjecture) => Facts {
                is_sum: conjecture.is_sum() || conjecture.heap_count() == Some(1),
                ..Facts::default()
            },
        }
    }

    pub(super) fn signature(&self) -> Signature {
        let mut signature = Signature {
            is_sum: self.facts().is_sum,
            ..Signature::default()
        };
        match self {
            Self::Game(game) => {
                // A spec may be megabytes long, and only the name before its colon matters here.
                let start = format!("{game:.30}");
                let row = start
                    .split_once(':')
                    .and_then(|(name, _)| catalogue::find(name).ok());
                signature.fixed.extend(row.map(|row| {
                    let name = row.arguments().to_lowercase();
                    let way_to_read = format!("write the spec as {}:{name}", row.name());
                    (name, way_to_read)
                }));
            }
            Self::Family(family) => {
                let names = family
                    .parameters
                    .iter()
                    .map(|parameter| parameter.name.clone());
                signature.parameters.extend(names);
            }
            Self::Conjecture(_) => {}
        }
        signature
    }

    /// Refuses a format whose count of heaps the game never takes.
    pub(super) fn check_heap_count(&self, format: &Format) -> Result<()> {
        let fewest = format.heaps().filter(|item| !item.is_list).count();
        // No built-in game asks for more than two heaps.
        let sample = vec![1; format.heap_count().unwrap_or(fewest.max(2))];
        match self {
            Self::Game(game) => game.rule().validate(&sample),
            Self::Family(family) => family.sample.rule.validate(&sample),
            Self::Conjecture(conjecture) => {
                let nearest = conjecture.heap_count().unwrap_or(1).max(fewest);
                let refusal = conjecture.refusal_of_length(format.heap_count().unwrap_or(nearest));
                refusal.map_or(Ok(()), |why| Err(error!(InvalidInput, "{why}")))
            }
        }
    }

    /// Refuses a line that prints a value which the game does not have.
    pub(super) fn check_line(&self, line: &Line) -> Result<()> {
        let misere = |play| (play == Play::Misere).then_some("this game is misere");
        let why_no_grundy = match self {
            Self::Game(game) => misere(game.options().play),
            Self::Family(family) => misere(family.options.play),
            Self::Conjecture(conjecture) => (!conjecture.has_grundy_values())
                .then_some("this conjecture was guessed from winners"),
        };
        match why_no_grundy {
            Some(why) if line.has(&Part::Grundy) => Err(error!(
                Unsupported,
                "the line has {{grundy}}, but {why}, so it has no Grundy values; print {{winner}} instead"
            )),
            _ if line.has(&Part::Score) => Err(error!(
                Unsupported,
                "the line has {{score}}, but only a rule whose options are score(gain, next) has a score; print {{winner}} instead"
            )),
            _ => Ok(()),
        }
    }
}

/// Adds to the error of a spec that seems to be meant to take a number from the input.
fn with_hint(spec: &str, format: Option<&Format>, error: Error) -> Error {
    let spec = short_lowercase(spec.trim());
    let is_missing = |word: &&str| {
        matches!(word.as_bytes(), [b'a'..=b'z'])
            && format.is_some_and(|format| format.find(word).is_none())
    };
    let needs_argument = |game: &GameInfo| game.name() == spec && !game.arguments().is_empty();
    let hint = match spec.split([':', ',', '.', ' ']).skip(1).find(is_missing) {
        _ if error.kind() != ErrorKind::InvalidGame => return error,
        Some(name) => format!("to read {name} from the input, make it an item of the format"),
        None if games().iter().any(needs_argument) => {
            format!("to read it from the input, name an item of the format, as in {spec}:k")
        }
        None => return error,
    };
    error!(InvalidGame, "{error}; {hint}")
}

impl fmt::Display for Referee {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Game(game) => game.fmt(f),
            Self::Family(family) => f.write_str(&family.spec),
            Self::Conjecture(_) => f.write_str("<conjecture>"),
        }
    }
}
