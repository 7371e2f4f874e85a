//! Checks a user's formula against any game: a proof, a position where it is wrong, or neither.

pub(crate) mod catalogue;
mod trial;

use std::fmt;
use std::sync::Arc;

use crate::budget::cost::prove as cost;
use crate::budget::meter::{Meter, Monitor};
use crate::error::{ErrorKind, Result, error};
use crate::game::Game;
use crate::games::written::Template;
use crate::lang::integer::Comparison;
use crate::lang::parse;
use crate::lang::program::Program;
use crate::lang::tree::{Expr, Function, Name};
use crate::model::call::{Call, Play};
use crate::model::period::Sequence;
use crate::model::rule::Ending;
use crate::prove::{self, Attempt, Claim, Failure};
use crate::words;
use trial::{Subject, Trial, Wrong};

/// Whether a formula is right. If it is neither proved nor has a counterexample, it is undecided.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Proof {
    proved: bool,
    counterexample: Option<Vec<u64>>,
    text: String,
}

impl Proof {
    /// Whether the formula is right at every position that it speaks of.
    pub fn proved(&self) -> bool {
        self.proved
    }

    /// A position at which the formula is wrong, as small as could be found. The values of any
    /// open parameters come first, in alphabetical order.
    pub fn counterexample(&self) -> Option<&[u64]> {
        self.counterexample.as_deref()
    }

    /// A few plain lines, with no newline after the last. They are for people, and the wording may change.
    pub fn text(&self) -> &str {
        &self.text
    }

    fn new(proved: bool, counterexample: Option<Vec<u64>>, text: String) -> Self {
        Self {
            proved,
            counterexample,
            text,
        }
    }
}

impl fmt::Display for Proof {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

impl Game {
    /// Proves a formula for all heaps up to 2^64-1, or finds a position where it is wrong, or says
    /// what was in the way. A condition claims that the player to move wins, and a number claims
    /// the Grundy value.
    ///
    /// The formula uses the argument names of a rule that is text. For any other game it uses `n`
    /// for one heap, `a, b` or `a, b, c` for so many, or `a` alone for a list.
    ///
    /// ```
    /// let game: stonegames::Game = "subtraction:1,3,4".parse()?;
    /// assert!(game.prove("n % 7 not in (0, 2)")?.proved());
    /// assert_eq!(game.prove("n % 7 != 0")?.counterexample(), Some(&[2][..]));
    /// # Ok::<(), stonegames::Error>(())
    /// ```
    pub fn prove(&self, formula: &str) -> Result<Proof> {
        let program = self
            .rule()
            .program()
            .map(|(program, given)| prove::bound(program, given));
        let is_plain = self.solver().facts().ending == Ending::LastMove;
        check(
            Subject::Game(self),
            program,
            formula,
            is_plain,
            &self.call()?,
        )
    }
}

/// [`Game::prove`] for a spec. If it is a rule with open parameters, the formula must hold for all
/// the values from 0 to 2^64-1 that `valid` allows them.
pub fn prove_spec(spec: &str, formula: &str, monitor: Option<Arc<Monitor>>) -> Result<Proof> {
    let template = parse::is_rule(spec)
        .then(|| Template::parse(spec))
        .transpose()?;
    let Some(template) = template.filter(|template| !template.open.is_empty()) else {
        let game = Game::new(spec)?;
        return monitor
            .map_or(game.clone(), |monitor| game.with_fallible_monitor(monitor))
            .prove(formula);
    };
    let meter = Meter::new(template.options.effort, None, monitor.as_deref());
    let call = Call {
        play: template.options.play,
        meter,
    };
    let (program, is_plain) = (template.program.clone(), template.is_won_by_last_move());
    check(
        Subject::Family(template),
        Some(program),
        formula,
        is_plain,
        &call,
    )
}

/// The formula as a function of a position.
fn read(text: &str, program: Option<&Program>) -> Result<Function> {
    let helpers = program.map_or(&[][..], |program| &program.helpers);
    let formula = parse::expression(text, helpers).map_err(|error| match error.kind() {
        ErrorKind::InvalidGame => error!(InvalidInput, "in the formula: {error}"),
        _ => error,
    })?;
    let names = |all: &[&str]| Vec::from_iter(all.iter().map(|&name| Name::from(name)));
    let (arguments, rest) = match program.map(Program::asked) {
        Some(asked) => (asked.arguments.clone(), asked.rest.clone()),
        None if formula.uses("c") => (names(&["a", "b", "c"]), None),
        None if formula.uses("b") => (names(&["a", "b"]), None),
        None if formula.uses("a") => (Vec::new(), Some("a".into())),
        None => (names(&["n"]), None),
    };
    let mut known = Vec::from_iter(arguments.iter().chain(&rest).cloned());
    if let Some(program) = program {
        known.extend(program.open_parameters());
        known.extend(program.values.iter().map(|(name, _)| name.clone()));
    }
    let function = Function::new("the formula".into(), arguments, rest, formula);
    let mut unknown = None;
    function.body.walk(&mut |node| match node {
        Expr::Parameter(name) if !known.contains(name) => unknown = Some(name.clone()),
        _ => {}
    });
    let Some(name) = unknown else {
        return Ok(function);
    };
    let way_out = match program {
        Some(_) if known.is_empty() => "this rule has no names".into(),
        Some(_) => format!("this rule's names are {}", words::list(known)),
        None => "write n for one heap, a, b or a, b, c for so many, or a alone for a list".into(),
    };
    Err(error!(
        InvalidInput,
        "the formula uses {name}, which has no value; {way_out}"
    ))
}

fn check(
    subject: Subject,
    program: Option<Program>,
    text: &str,
    is_plain: bool,
    call: &Call,
) -> Result<Proof> {
    let formula = read(text, program.as_ref())?;
    let (body, is_winner) = (&formula.body, formula.body.is_condition());
    if !is_winner && (!is_plain || call.play == Play::Misere) {
        let example = body.clone().compare(Comparison::Unequal, Expr::Int(0));
        return Err(error!(
            Unsupported,
            "a number claims the Grundy value, and this game has none; claim the winner with a condition, such as {}",
            example.quoted()
        ));
    }
    let claimed = match is_winner {
        true => format!("Alice wins exactly when {body}."),
        false => format!("The Grundy value is {body}."),
    };
    let proved = |why: &str| Ok(Proof::new(true, None, format!("{claimed}\n{why}")));
    let refuted = |(position, text)| Ok(Proof::new(false, Some(position), text));
    let mut trial = Trial::new(&subject, &formula, call);
    if let Some(wrong) = trial.search(cost::FIRST_TRIAL)? {
        return refuted(wrong);
    }

    let game = subject.game();
    // One heap of a catalogue game speaks for several only if the game is a sum.
    let is_sum = game.is_some_and(|game| game.solver().facts().is_sum);
    let is_of_one = formula.arguments.len() == 1 && formula.rest.is_none();
    let fixes_heap_count = program.is_none() && formula.rest.is_none() && !(is_of_one && is_sum);
    let program = program.or_else(|| catalogue::rule(game?, &formula));
    let (mut failure, mut partial) = (
        Failure::new("the prover reads a rule's text, and this game has none"),
        None,
    );
    if let Some(program) = &program {
        let claim = Claim {
            fixes_heap_count,
            ..Claim::new(program, body)
        };
        match prove::prove(&claim, &call.meter)? {
            Attempt::Proved(theorem) if theorem.is_complete() => return proved(theorem.text()),
            Attempt::Proved(theorem) => partial = Some(theorem),
            Attempt::Failed(found) => failure = found,
        }
    }
    let is_of_heap = is_of_one && program.as_ref().and_then(Program::start).is_none();
    let values = program.as_ref().map_or(&[][..], |program| &program.values);
    if let Some(game) = game.filter(|_| is_of_heap && !failure.is_certain) {
        match call.meter.within(cost::PERIOD, || {
            by_period(game, &formula, values, &mut trial, call)
        }) {
            Ok(Periodic::Proved(why)) => return proved(&why),
            Ok(Periodic::Wrong(wrong)) => return refuted(wrong),
            Ok(Periodic::Failed(found)) => failure = found,
            Err(error) => error.unless_out_of_reach()?,
        }
    }
    if let Some(wrong) = trial.examine(&failure)? {
        return refuted(wrong);
    }
    if let Some(wrong) = trial.search(cost::LAST_TRIAL)? {
        return refuted(wrong);
    }
    let text = match partial {
        Some(theorem) => format!(
            "Undecided: the proof covers only some lengths of the list.\n{}",
            theorem.text()
        ),
        None => format!("Undecided: {}.", failure.obstacle),
    };
    Ok(Proof::new(
        false,
        None,
        format!("{text}\n{}", trial.summary()?),
    ))
}

enum Periodic {
    Proved(String),
    Wrong(Wrong),
    Failed(Failure),
}

/// If the game and a formula of one heap repeat with the same period, then one period decides.
fn by_period(
    game: &Game,
    formula: &Function,
    values: &[(Name, Expr)],
    trial: &mut Trial,
    call: &Call,
) -> Result<Periodic> {
    let sequence = if formula.body.is_condition() {
        Sequence::Outcome
    } else {
        Sequence::Grundy
    };
    let period = call
        .meter
        .within(cost::LAST_TRIAL, || game.rule().period(sequence, call))?;
    let (first, length) = (period.preperiod(), period.period());
    let end = first
        .checked_add(length)
        .ok_or_else(|| error!(Unsupported, "the period is too long"))?;
    if let Some(failure) = prove::repeats(formula, values, first, length, &call.meter)? {
        return Ok(Periodic::Failed(failure));
    }
    let why = format!(
        "Single heaps are proved to repeat with period {length} from heap {first} on, and so does the formula, up to 2^64-1.\n\
         They agree at each heap below {end}."
    );
    Ok(trial
        .compare_heaps(first..end)?
        .map_or(Periodic::Proved(why), Periodic::Wrong))
}
