//! The game that decides the cases of a task, and what it asks of a format and a line.

use std::fmt;
use std::sync::Arc;

use super::binding::{Signature, unfit};
use crate::error::{Error, ErrorKind, Result, error};
use crate::game::Game;
use crate::games::catalogue::{self, GameInfo, games};
use crate::games::family::Family;
use crate::games::spec::Parameter;
use crate::games::written::Template;
use crate::guess::Conjecture;
use crate::lang::format::Format;
use crate::lang::line::{Line, Part};
use crate::lang::parse;
use crate::model::call::Play;
use crate::model::rule::Ending;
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
    /// A built-in game with parameters.
    Family(Arc<Family>),
    /// A text rule with parameters.
    Rule(Arc<Template>),
    Conjecture(Conjecture),
}

impl Referee {
    pub(super) fn new(game: TaskGame, format: Option<&Format>) -> Result<Self> {
        match game {
            TaskGame::Game(game) => Ok(Self::Game(game.clone())),
            TaskGame::Conjecture(conjecture) => Ok(Self::Conjecture(conjecture.clone())),
            TaskGame::Spec(spec) if parse::is_rule(spec) => Self::of_rule(spec, format),
            TaskGame::Spec(spec) => {
                Self::of_built_in(spec, format).map_err(|error| with_hint(spec, format, error))
            }
        }
    }

    fn of_rule(text: &str, format: Option<&Format>) -> Result<Self> {
        let template = Template::parse(text)?;
        let is_missing = |name: &&_| format.is_some_and(|format| format.find(name).is_none());
        match template.open.iter().map(|name| &**name).find(is_missing) {
            Some(name) => Err(template.no_value(name)),
            None if template.open.is_empty() => {
                Game::of_template(template, Vec::new()).map(Self::Game)
            }
            None => Ok(Self::Rule(template)),
        }
    }

    fn of_built_in(spec: &str, format: Option<&Format>) -> Result<Self> {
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

    pub(super) fn least_heap(&self) -> u64 {
        match self {
            Self::Game(game) => game.solver().facts().least_heap,
            _ => 0,
        }
    }

    pub(super) fn signature(&self) -> Signature<'_> {
        let single_heaps = |is_sum: bool| is_sum.then_some(1);
        match self {
            Self::Game(game) => {
                let is_sum = game.solver().facts().is_sum;
                if let Some((program, _)) = game.rule().program() {
                    return Signature::of_rule(program, is_sum);
                }
                // A spec may be megabytes long, and only the name before its colon matters here.
                let start = format!("{game:.30}");
                let row = start
                    .split_once(':')
                    .and_then(|(name, _)| catalogue::find(name).ok());
                let fixed = row.map(|row| {
                    let name = row.arguments().to_lowercase();
                    let way_to_read = format!("write the spec as {}:{name}", row.name());
                    (name.into(), way_to_read)
                });
                Signature {
                    fixed: fixed.into_iter().collect(),
                    part_width: single_heaps(is_sum),
                    ..Signature::default()
                }
            }
            Self::Family(family) => Signature {
                parameters: family
                    .parameters
                    .iter()
                    .map(|parameter| (&*parameter.name).into())
                    .collect(),
                part_width: single_heaps(family.sample.rule.facts(family.options.play).is_sum),
                ..Signature::default()
            },
            Self::Rule(template) => {
                Signature::of_rule(&template.program, template.asked_part_width() == Some(1))
            }
            Self::Conjecture(conjecture) => {
                let (formula, rule) = (&*conjecture.program().main, conjecture.rule());
                let width = formula.arguments.len();
                Signature {
                    parameters: conjecture.parameters().to_vec(),
                    fixed: rule.map_or(Vec::new(), |rule| Signature::of_rule(rule, false).fixed),
                    // The names in a formula for a table of examples are ours, so they bind nothing.
                    function: rule.map(|_| formula),
                    part_width: (conjecture.is_sum() || conjecture.heap_count() == Some(1))
                        .then_some(width.max(1)),
                }
            }
        }
    }

    /// Refuses a bound format that no case could satisfy. Binding has done that for a text rule.
    pub(super) fn check_format(&self, format: &Format) -> Result<()> {
        let fewest = format.heaps().filter(|item| !item.is_list).count();
        // No built-in game asks for more than two heaps.
        let sample = vec![1; format.heap_count().unwrap_or(fewest.max(2))];
        let refusal = |error: Error| error.to_string();
        let why = match self {
            Self::Game(game) if game.rule().program().is_none() => {
                game.rule().validate(&sample).err().map(refusal)
            }
            Self::Family(family) => family.sample.rule.validate(&sample).err().map(refusal),
            Self::Game(_) | Self::Rule(_) => None,
            Self::Conjecture(conjecture) => {
                let mut parameters = format.parameters.iter().map(|&item| &format.items[item]);
                let nearest = conjecture
                    .heap_count()
                    .unwrap_or(conjecture.program().main.arguments.len().max(1));
                match parameters.find(|item| item.is_list) {
                    Some(list) => Some(format!(
                        "the conjecture needs one number for {}, not a list",
                        list.name
                    )),
                    None => conjecture
                        .refusal_of_length(format.heap_count().unwrap_or(nearest.max(fewest))),
                }
            }
        };
        why.map_or(Ok(()), |why| Err(unfit(format, why)))
    }

    /// Refuses a line that prints a value which the game does not have.
    pub(super) fn check_line(&self, line: &Line) -> Result<()> {
        let (play, ending) = match self {
            Self::Game(game) => (game.options().play, game.solver().facts().ending),
            Self::Family(family) => (family.options.play, Ending::LastMove),
            Self::Rule(template) => (template.options.play, template.ending()),
            Self::Conjecture(_) => (Play::Normal, Ending::LastMove),
        };
        let why_no_grundy = match (self, play, ending) {
            (Self::Conjecture(conjecture), ..) if !conjecture.has_grundy_values() => {
                "conjecture gives only winners"
            }
            (_, _, Ending::Score) => "game is played for points",
            (_, _, Ending::LastMoveOrDraw) => "game may be drawn",
            (_, Play::Misere, _) => "game is misere",
            _ => "",
        };
        if line.has(&Part::Grundy) && !why_no_grundy.is_empty() {
            return Err(error!(
                Unsupported,
                "the line has {{grundy}}, but this {why_no_grundy}, so it has no Grundy values; print {{winner}} instead"
            ));
        }
        if line.has(&Part::Score) && ending != Ending::Score {
            return Err(error!(
                Unsupported,
                "the line has {{score}}, but only a rule whose options are score(gain, next) has a score; print {{winner}} instead"
            ));
        }
        Ok(())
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
            Self::Rule(template) => f.write_str(&template.spec),
            Self::Conjecture(_) => f.write_str("<conjecture>"),
        }
    }
}
