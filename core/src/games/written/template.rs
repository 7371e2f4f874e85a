//! What a rule's text says, whatever values its open parameters take.

use std::sync::Arc;

use super::amounts::Amounts;
use crate::error::{Error, Result, error};
use crate::games::spec::Options;
use crate::lang::loops::Loops;
use crate::lang::parse;
use crate::lang::program::Program;
use crate::lang::tree::{Clause, Expr, Name};
use crate::model::call::Play;
use crate::model::rule::Ending;
use crate::suggest::did_you_mean;

pub(crate) struct Template {
    pub program: Program,
    /// The canonical text.
    pub spec: String,
    /// The text as it was written, while a parameter is open. An error points into it.
    source: String,
    pub options: Options,
    /// The parameters that the text gives no value, in alphabetical order.
    pub open: Vec<Name>,
    /// The options of one game. A loop that tests for divisors lists only divisors.
    pub loops: Loops,
    /// What a move may take, if this is a subtraction game.
    pub amounts: Option<Amounts>,
    pub scores: bool,
}

impl Template {
    pub(crate) fn parse(text: &str) -> Result<Arc<Self>> {
        let program = parse::program(text)?;
        let (settings, scores, main) = (program.settings, program.scores(), &program.main);
        let refusal = match () {
            _ if main.arguments.is_empty() && main.rest.is_none() => {
                "a rule needs an argument for the position, as in `lambda n: ...`"
            }
            _ if settings.independent && main.rest.is_some() => {
                "`independent` is for a rule of a fixed few numbers, such as `lambda a, b: ...`"
            }
            _ if settings.independent && (scores || settings.draws) => {
                "with scores or `draws` a position is one game, so it cannot be `independent`"
            }
            _ if scores && settings.draws => {
                "a rule that scores cannot have `draws`, since endless play has no score"
            }
            _ if scores && settings.misere => {
                "a rule that scores has no misere play; to play for the fewest points, negate the gains"
            }
            _ => "",
        };
        if !refusal.is_empty() {
            return Err(error!(InvalidGame, "{refusal}"));
        }
        let asked = program.asked();
        if let Some(valid) = program.valid()
            && !(valid.takes(asked.arguments.len())
                && (valid.rest.is_some() || asked.rest.is_none()))
        {
            let owner = if program.start().is_some() {
                "start"
            } else {
                "the rule"
            };
            return Err(error!(
                InvalidGame,
                "valid must take the same arguments as {owner}"
            ));
        }
        // Printing can nest deeper than the text did, and a spec that is stored must open again.
        let spec = program.to_string();
        if spec != text {
            parse::program(&spec).map_err(|error| error.at("in the rule's form on one line"))?;
        }
        let open = program.open_parameters();
        let loops = Loops::of(&main.body);
        let may_subtract =
            program.is_of_heap() && program.start().is_none() && !scores && !settings.draws;
        let play = if settings.misere {
            Play::Misere
        } else {
            Play::Normal
        };
        Ok(Arc::new(Self {
            spec,
            source: if open.is_empty() {
                String::new()
            } else {
                text.into()
            },
            options: Options::of_rule(
                play,
                settings.effort.unwrap_or(1),
                settings.threads,
                settings.draws,
            ),
            open,
            amounts: may_subtract
                .then(|| Amounts::of(&loops, &main.arguments[0]))
                .flatten(),
            loops: loops.over_divisors(),
            scores,
            program,
        }))
    }

    pub(crate) fn ending(&self) -> Ending {
        match (self.scores, self.options.draws) {
            (true, _) => Ending::Score,
            (_, true) => Ending::LastMoveOrDraw,
            _ => Ending::LastMove,
        }
    }

    /// Whether play goes on until someone cannot move, and that decides it.
    pub(crate) fn is_won_by_last_move(&self) -> bool {
        !self.scores && !self.options.draws
    }

    /// The numbers of each game, where a state is any number of independent games.
    pub(crate) fn part_width(&self) -> Option<usize> {
        let is_sum = self.program.is_of_heap() || self.program.settings.independent;
        (is_sum && self.is_won_by_last_move()).then_some(self.program.main.arguments.len())
    }

    /// The same for an asked position, which differs from a state where the rule has `start`.
    pub(crate) fn asked_part_width(&self) -> Option<usize> {
        let asked = self.program.asked();
        let width = self.part_width().and(Some(asked.arguments.len()));
        width.filter(|&width| {
            asked.rest.is_none() && (width == 1 || (width > 1 && self.program.settings.independent))
        })
    }

    /// The error for a game with an open parameter, which is often a misspelt name.
    pub(crate) fn no_value(&self, name: &str) -> Error {
        let program = &self.program;
        let mut known = Vec::from_iter(program.values.iter().map(|(name, _)| name.clone()));
        for function in program.helpers.iter().chain([&program.main]) {
            known.extend(function.arguments.iter().chain(&function.rest).cloned());
            function.body.walk(&mut |node| {
                if let Expr::Comprehension(_, _, clauses) = node {
                    for clause in clauses {
                        if let Clause::For(target, _) = clause {
                            known.extend(target.names());
                        }
                    }
                }
            });
        }
        // Any two names of one letter are a single slip apart, so only their case can tell.
        let is_near =
            |known: &&str| *known != name && (name.len() > 1 || known.eq_ignore_ascii_case(name));
        let hint = did_you_mean(name, known.iter().map(|name| &**name).filter(is_near));
        let why = format!(
            "{name} has no value; give it one in a clause, as in `; {name} = 3`, or read it from a task's input{hint}"
        );
        parse::slip_at_name(&self.source, name, why)
    }
}
