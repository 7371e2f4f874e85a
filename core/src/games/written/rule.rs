//! One game of a text rule. It checks positions, and hands a subtraction game to the catalogue.

use std::borrow::Cow;
use std::sync::Arc;

use super::answers::{Answers, parts};
use super::dense::Question;
use super::listing::{Listing, at_position};
use super::template::Template;
use crate::budget::batch;
use crate::budget::cost::lang as cost;
use crate::budget::meter::Meter;
use crate::error::{Result, error};
use crate::games::nim::Nim;
use crate::games::subtraction::{self, TakeSet};
use crate::lang::eval::Evaluator;
use crate::lang::program::Program;
use crate::lang::tree::Name;
use crate::lang::value::Value;
use crate::model::call::{Call, Play};
use crate::model::formula::{Demand, Formula, Number, Takes};
use crate::model::listing::{Flow, VisitMove, VisitScored};
use crate::model::page::Pages;
use crate::model::period::{Period, Sequence};
use crate::model::rule::{Facts, Rule, Theory};
use crate::search::Solver;
use crate::words;

pub(crate) struct Written {
    listing: Arc<Listing>,
    /// The same game, if it is a subtraction game. It then answers every question.
    catalogue: Option<Solver>,
    answers: Answers,
}

impl Written {
    /// `given` has a value for each open parameter.
    pub(crate) fn new(template: Arc<Template>, given: Vec<(Name, Value)>) -> Result<Self> {
        if let Some(name) = template
            .open
            .iter()
            .find(|name| given.iter().all(|(other, _)| other != *name))
        {
            return Err(template.no_value(name));
        }
        let meter = &unwatched_meter(&template);
        let work = cost::PARAMETERS.saturating_mul(template.options.effort);
        let parameters = meter.within(work, || {
            Evaluator::parameters(given, &template.program.values, meter)
        })?;
        let listing = Arc::new(Listing {
            template,
            parameters,
        });
        let (amounts, play) = (
            listing.template.amounts.as_ref(),
            listing.template.options.play,
        );
        let set = amounts
            .and_then(|amounts| meter.within(work, || amounts.set(&listing.evaluator(meter))));
        Ok(Self {
            catalogue: set.map(|set| Solver::new(catalogue_rule(set), play)),
            answers: Answers::new(listing.clone()),
            listing,
        })
    }

    /// The same game, which answers by a proved formula where nothing else reaches.
    pub(crate) fn with_proofs(self) -> Self {
        Self {
            answers: self.answers.with_proofs(),
            ..self
        }
    }

    fn template(&self) -> &Template {
        &self.listing.template
    }

    /// The solver whose rule lists the moves.
    fn solver(&self) -> &Solver {
        (self.catalogue.as_ref()).unwrap_or(&self.answers.methods.search)
    }

    fn inner(&self) -> &dyn Rule {
        self.solver().rule()
    }

    fn refuse_start(&self) -> Result<()> {
        match self.template().program.start() {
            None => Ok(()),
            Some(_) => Err(error!(
                Unsupported,
                "with `start`, a move leads to a state and not to a position that can be asked; \
                 for moves, drop `start` and pass the whole state"
            )),
        }
    }

    /// Answers each heap as a position of its own. None if the heaps are not all states as they stand.
    fn batch<T>(
        &self,
        heaps: &[u64],
        call: &Call,
        all: impl FnOnce() -> Result<Vec<T>>,
    ) -> Result<Option<Vec<T>>> {
        let program = &self.template().program;
        if !program.is_of_heap()
            || program.start().is_some()
            || !self.template().is_won_by_last_move()
        {
            return Ok(None);
        }
        if program.valid().is_some() {
            batch::each(heaps, &call.meter, |heap| self.validate(&[heap]))?;
        }
        all().map(Some)
    }
}

fn catalogue_rule(set: TakeSet) -> Box<dyn Rule> {
    match set.parts().as_deref() {
        Ok([Takes::Range(Number::Fixed(1), Number::Fixed(u64::MAX))]) => Box::new(Nim),
        _ => subtraction::rule(set),
    }
}

/// For the work that is done outside a call, which is short.
fn unwatched_meter(template: &Template) -> Meter<'static> {
    Meter::new(template.options.effort, None, None)
}

impl Theory for Written {
    fn describe(&self) -> String {
        self.inner().describe()
    }

    fn period(&self, sequence: Sequence, call: &Call) -> Result<Period> {
        self.inner().period(sequence, call)
    }

    fn proof(&self, call: &Call) -> Result<Option<String>> {
        self.inner().proof(call)
    }

    fn why_pattern_may_break(&self, table_size: u64) -> Option<String> {
        self.inner().why_pattern_may_break(table_size)
    }

    fn formula(&self, demand: Demand) -> Result<Option<Formula>> {
        self.inner().formula(demand)
    }

    fn grundy_modulus(&self) -> Option<u64> {
        let allows_every_heap = self.template().program.valid().is_none();
        self.inner().grundy_modulus().filter(|_| allows_every_heap)
    }

    fn program(&self) -> Option<(&Program, &[(Name, Value)])> {
        Some((&self.template().program, &self.listing.parameters))
    }

    fn stored_bytes(&self) -> u64 {
        self.catalogue.as_ref().map_or(0, Solver::stored_bytes)
            + self.answers.methods.stored_bytes()
    }
}

impl Rule for Written {
    fn facts(&self, _: Play) -> Facts {
        let template = self.template();
        let facts = self
            .catalogue
            .as_ref()
            .map(Solver::facts)
            .unwrap_or_default();
        Facts {
            is_sum: template.asked_part_width() == Some(1),
            order_may_vary: true,
            ending: template.ending(),
            cost_per_heap: facts
                .cost_per_heap
                .map(|cost| cost + cost::LISTING * u64::from(template.program.valid().is_some())),
            ..facts
        }
    }

    fn validate(&self, position: &[u64]) -> Result<()> {
        let (template, count) = (self.template(), position.len());
        let (asked, width) = (template.program.asked(), template.asked_part_width());
        if template.program.start().is_none() {
            self.inner().validate(position)?;
        }
        if !width.map_or(asked.takes(count), |width| count.is_multiple_of(width)) {
            let wanted = match (width, asked.arguments.len(), &asked.rest) {
                (Some(width), ..) => format!("{width} numbers for each of its games"),
                (_, 0, _) => "no numbers".into(),
                (_, 1, None) => "1 number".into(),
                (_, least, None) => format!("{least} numbers"),
                (_, least, Some(_)) => format!("{least} or more numbers"),
            };
            return Err(error!(
                InvalidPosition,
                "a position of this rule has {wanted} ({}), not {count}",
                asked.argument_names()
            ));
        }
        let Some(valid) = template.program.valid() else {
            return Ok(());
        };
        let meter = &unwatched_meter(template);
        meter.within(
            cost::validating(count).saturating_mul(template.options.effort),
            || {
                for part in parts(position, width) {
                    let holds = self.listing.evaluator(meter).call_on(valid, part);
                    if !holds.map_err(|error| at_position(error, part))?.is_true() {
                        return Err(error!(
                            InvalidPosition,
                            "the rule's valid does not allow {}: it needs {}",
                            words::position(part),
                            valid.body.quoted()
                        ));
                    }
                }
                Ok(())
            },
        )
    }

    fn start<'p>(&self, position: &'p [u64], call: &Call) -> Result<Cow<'p, [u64]>> {
        self.answers.start(position, call)
    }

    fn moves(&self, position: &[u64], call: &Call, visit: &mut VisitMove) -> Flow {
        self.refuse_start()?;
        match &self.catalogue {
            Some(solver) => solver.rule().moves(position, call, visit),
            None => self.answers.moves(position, call, visit),
        }
    }

    fn is_move(&self, position: &[u64], next: &[u64], call: &Call) -> Result<bool> {
        self.refuse_start()?;
        match &self.catalogue {
            Some(solver) => solver.rule().is_move(position, next, call),
            None => self.answers.is_move(position, next, call),
        }
    }

    fn next_states(&self, state: &[u64], call: &Call, pages: Pages) -> Flow {
        self.inner().next_states(state, call, pages)
    }

    fn scored_options(&self, state: &[u64], call: &Call, visit: &mut VisitScored) -> Flow {
        self.listing.options(state, &call.meter, visit)
    }

    fn first_wins(&self, position: &[u64], call: &Call) -> Result<Option<bool>> {
        Ok(Some(match &self.catalogue {
            Some(solver) => solver.first_wins(position, call)?,
            None => self.answers.solve(Question::FirstWins, position, call)? != 0,
        }))
    }

    fn grundy(&self, position: &[u64], call: &Call) -> Result<Option<u64>> {
        Ok(Some(match &self.catalogue {
            Some(solver) => solver.grundy(position, call)?,
            None => self.answers.solve(Question::Grundy, position, call)?,
        }))
    }

    fn winning_moves(
        &self,
        position: &[u64],
        call: &Call,
        visit: &mut VisitMove,
    ) -> Flow<Option<()>> {
        self.refuse_start()?;
        match &self.catalogue {
            Some(solver) => solver.winning_moves(position, call, visit),
            None => self.answers.winning_moves(position, call, visit),
        }
        .map(Some)
    }

    fn game_length(&self, position: &[u64], call: &Call) -> Result<Option<u64>> {
        let state = self.start(position, call)?;
        self.solver().game_length(&state, call).map(Some)
    }

    fn first_wins_each(&self, heaps: &[u64], call: &Call) -> Result<Option<Vec<bool>>> {
        self.batch(heaps, call, || match &self.catalogue {
            Some(solver) => solver.first_wins_each(heaps, call),
            None => self
                .answers
                .solve_each(Question::FirstWins, heaps, call, |answer| answer != 0),
        })
    }

    fn grundy_each(&self, heaps: &[u64], call: &Call) -> Result<Option<Vec<u64>>> {
        self.batch(heaps, call, || match &self.catalogue {
            Some(solver) => solver.grundy_each(heaps, call),
            None => self
                .answers
                .solve_each(Question::Grundy, heaps, call, |value| value),
        })
    }
}
