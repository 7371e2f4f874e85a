//! Compares a formula with a game's exact answers, the smallest positions first.

use std::collections::HashMap;
use std::iter::successors;
use std::ops::Range;
use std::sync::Arc;

use crate::budget::cost::prove as cost;
use crate::error::{Error, ErrorKind, Result, error};
use crate::game::Game;
use crate::games::written::Template;
use crate::lang::eval::Evaluator;
use crate::lang::tree::{Function, Name};
use crate::model::call::Call;
use crate::model::outcome::Outcome;
use crate::prove::{Failure, shown};

/// How many more numbers than the named ones a list is given.
const MOST_ITEMS: usize = 8;
/// How many games of a family are searched.
const MOST_GAMES: usize = 500;

pub(super) enum Subject<'a> {
    Game(&'a Game),
    /// A rule with open parameters.
    Family(Arc<Template>),
}

impl Subject<'_> {
    pub(super) fn game(&self) -> Option<&Game> {
        match self {
            Self::Game(game) => Some(game),
            Self::Family(_) => None,
        }
    }

    fn is_text(&self) -> bool {
        self.game()
            .is_none_or(|game| game.rule().program().is_some())
    }

    fn parameters(&self) -> &[Name] {
        match self {
            Self::Game(_) => &[],
            Self::Family(template) => &template.open,
        }
    }
}

/// The parameters and a position at which the formula is wrong, and the words for that.
pub(super) type Wrong = (Vec<u64>, String);

pub(super) struct Trial<'a> {
    subject: &'a Subject<'a>,
    formula: &'a Function,
    call: &'a Call<'a>,
    games: HashMap<Vec<u64>, Game>,
    untried: Box<dyn Iterator<Item = Vec<u64>>>,
    /// How many of the smallest valid positions have passed. None has been left out.
    passed: u64,
    /// Why the first position that the game refused is not one.
    refusal: Option<Error>,
}

/// The lists of so many numbers with this sum, in lexicographic order.
fn with_sum(count: usize, sum: u64) -> impl Iterator<Item = Vec<u64>> {
    let first = Vec::from_iter((1..=count).map(|place| if place == count { sum } else { 0 }));
    successors(
        Some(first).filter(|_| count > 0 || sum == 0),
        move |numbers| {
            let (mut next, last) = (
                numbers.clone(),
                (1..count).rfind(|&index| numbers[index] > 0)?,
            );
            (next[last - 1], next[last]) = (numbers[last - 1] + 1, 0);
            next[count - 1] = numbers[last] - 1;
            Some(next)
        },
    )
}

impl<'a> Trial<'a> {
    pub(super) fn new(subject: &'a Subject, formula: &'a Function, call: &'a Call) -> Self {
        let least = subject.parameters().len() + formula.arguments.len();
        let most_items = formula.rest.as_ref().map_or(0, |_| MOST_ITEMS);
        // Only a rule's own text can say whether the empty list is meant.
        let least_items = usize::from(most_items > 0 && !subject.is_text());
        // A position's size is its sum, and one more for each item of a list.
        let sizes = 0..if least + most_items == 0 {
            1
        } else {
            usize::MAX
        };
        let of_size = move |size: usize| {
            (least_items..=most_items.min(size))
                .flat_map(move |items| with_sum(least + items, (size - items) as u64))
        };
        let untried = Box::new(sizes.flat_map(of_size));
        Self {
            subject,
            formula,
            call,
            games: HashMap::new(),
            untried,
            passed: 0,
            refusal: None,
        }
    }

    /// The game of these numbers. It fails unless they are a valid position of it.
    ///
    /// A game works out its parameters and `valid` outside any call, so they run here too, to be charged.
    fn game(&mut self, numbers: &[u64]) -> Result<Game> {
        let (given, position) = numbers.split_at(self.subject.parameters().len());
        let game = match (self.subject, self.games.get(given)) {
            (&Subject::Game(game), _) | (_, Some(game)) => game.clone(),
            (Subject::Family(template), None) => {
                self.call.meter.charge(cost::TRIAL_GAME)?;
                let values = template
                    .open
                    .iter()
                    .cloned()
                    .zip(given.iter().map(|&value| value.into()));
                let values = Vec::from_iter(values);
                Evaluator::parameters(values.clone(), &template.program.values, &self.call.meter)?;
                let game = Game::of_template(Arc::clone(template), values)?;

                self.games.insert(given.into(), game.clone());
                game
            }
        };
        if let Some((program, parameters)) = game.rule().program()
            && let Some(valid) = program.valid()
        {
            Evaluator::new(parameters, &self.call.meter).call_on(valid, position)?;
        }
        game.rule().validate(position).map(|()| game)
    }

    /// Compares at one position. One that is not valid is `InvalidPosition`. Where the prover has
    /// refuted the formula, it is wrong even if the game's answer is out of reach.
    fn compare(&mut self, numbers: &[u64], is_refuted: bool) -> Result<Option<Wrong>> {
        let (call, names) = (self.call, self.subject.parameters());
        call.meter.charge(cost::TRIAL)?;
        let game = self.game(numbers).map_err(|error| match error.kind() {
            ErrorKind::InvalidGame => error!(InvalidPosition, "{error}"),
            _ => error,
        })?;
        let (position, place) = (&numbers[names.len()..], || shown(names, numbers));
        let wrong = |why| {
            Ok(Some((
                numbers.into(),
                format!("Wrong at {}: {why}.", place()),
            )))
        };
        let parameters = game
            .rule()
            .program()
            .map_or(&[][..], |(_, parameters)| parameters);
        let claimed = match Evaluator::new(parameters, &call.meter).call_on(self.formula, position)
        {
            Err(error) if error.kind() == ErrorKind::InvalidGame => {
                return wrong(format!("the formula has no value there, since {error}"));
            }
            value => value?,
        };
        let Some(claimed) = claimed.as_int() else {
            return Err(error!(
                InvalidInput,
                "the formula should give a condition or a number, but gives {}",
                claimed.described()
            ));
        };
        let is_winner = self.formula.body.is_condition();
        let words = |outcome| match outcome {
            Outcome::Win => "Alice wins",
            Outcome::Loss => "Bob wins",
            Outcome::Draw => "it is a draw",
        };
        let outcome = Outcome::of_winner(claimed != 0);
        // The words for the truth, if it is not what the formula claims.
        let truth = match is_winner {
            true => (game.solver().outcome(position, call))
                .map(|truth| (truth != outcome).then(|| words(truth).into())),
            false if claimed < 0 => Ok(Some("no Grundy value is negative".into())),
            false => (game.solver().grundy(position, call)).map(|truth| {
                (claimed != truth.into()).then(|| format!("the Grundy value is {truth}"))
            }),
        };
        let truth = match truth {
            Err(error) if is_refuted => error
                .unless_out_of_reach()
                .map(|()| Some("induction over the positions that follow shows otherwise".into())),
            Err(error) if error.kind() == ErrorKind::InvalidGame && !names.is_empty() => {
                Err(error.at(format_args!("for {}", place())))
            }
            truth => truth,
        };
        match truth? {
            None => Ok(None),
            Some(truth) if is_winner => wrong(format!(
                "the formula says that {}, but {truth}",
                words(outcome)
            )),
            Some(truth) => wrong(format!("the formula gives {claimed}, but {truth}")),
        }
    }

    /// Goes on through the smallest positions, for about so much work.
    pub(super) fn search(&mut self, work: u64) -> Result<Option<Wrong>> {
        let meter = &self.call.meter;
        let end = meter.done().saturating_add(work);
        while meter.done() < end
            && self.games.len() < MOST_GAMES
            && let Some(numbers) = self.untried.next()
        {
            match meter.within(cost::LAST_TRIAL, || {
                meter.charging_input_too(|| self.compare(&numbers, false))
            }) {
                Ok(None) => self.passed += 1,
                Ok(wrong) => return Ok(wrong),
                Err(error) if error.kind() == ErrorKind::InvalidPosition => {
                    self.refusal = self.refusal.take().or(Some(error))
                }
                Err(error) => {
                    error.unless_out_of_reach()?;
                    self.untried = Box::new(std::iter::empty());
                }
            }
        }
        Ok(None)
    }

    /// For a formula of one heap, compares up to the end of a period. A heap before it may be invalid.
    pub(super) fn compare_heaps(&mut self, period: Range<u64>) -> Result<Option<Wrong>> {
        for heap in 0..period.end {
            match self
                .call
                .meter
                .charging_input_too(|| self.compare(&[heap], false))
            {
                Ok(None) => {}
                Err(error) if error.kind() == ErrorKind::InvalidPosition => {
                    if period.contains(&heap) {
                        return Err(error!(Unsupported, "{error}"));
                    }
                }
                other => return other,
            }
        }
        Ok(None)
    }

    /// Looks at the positions where a proof failed.
    pub(super) fn examine(&mut self, failure: &Failure) -> Result<Option<Wrong>> {
        let meter = &self.call.meter;
        for suspect in &failure.suspects {
            match meter.within(cost::SUSPECT, || self.compare(suspect, failure.is_certain)) {
                Ok(None) => {}
                Ok(wrong) => return Ok(wrong),
                Err(error) if error.kind() == ErrorKind::InvalidPosition => {}
                Err(error) => error.unless_out_of_reach()?,
            }
        }
        Ok(None)
    }

    /// What the search has shown. It fails if the formula's names fit no position of the game.
    pub(super) fn summary(&self) -> Result<String> {
        match (self.passed, &self.refusal) {
            (0, Some(refusal)) if !self.subject.is_text() => Err(error!(
                InvalidInput,
                "the formula is about ({}), but {refusal}; write a, b for two numbers, or a alone for a list",
                self.formula.argument_names()
            )),
            (0, _) => Ok("No small position could be compared.".into()),
            (count, _) => Ok(format!(
                "The formula is right at the {count} smallest positions."
            )),
        }
    }
}
