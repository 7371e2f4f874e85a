//! `guess` for a game: a rule as text, a game of the catalogue, or a callback for one heap.

use std::sync::Arc;

use crate::budget::meter::{Meter, Monitor};
use crate::error::{Result, error};
use crate::game::Game;
use crate::games::family::Family;
use crate::games::guessing;
use crate::games::spec::{Options, Spec};
use crate::games::written::Template;
use crate::guess::{self, Conjecture, Source};
use crate::lang::parse;
use crate::lang::program::Program;
use crate::model::call::{Call, Play};
use crate::model::formula::{Number, Takes};
use crate::model::rule::Rule;
use crate::search::Solver;
use crate::{proof, prove};

/// What [`guess_game`] takes: a [`Game`], or a spec, which may leave parameters open.
#[derive(Clone, Copy, Debug)]
pub enum GameOrSpec<'a> {
    /// Its monitor watches the search.
    Game(&'a Game),
    /// Such as `subtraction:l..r`, or a rule as text.
    Spec(&'a str),
}

impl<'a> From<&'a Game> for GameOrSpec<'a> {
    fn from(game: &'a Game) -> Self {
        Self::Game(game)
    }
}

impl<'a> From<&'a str> for GameOrSpec<'a> {
    fn from(spec: &'a str) -> Self {
        Self::Spec(spec)
    }
}

impl<'a> From<&'a String> for GameOrSpec<'a> {
    fn from(spec: &'a String) -> Self {
        Self::Spec(spec)
    }
}

/// Looks for a game's formula: makes its own tables, tests far outside them, and tries to prove it.
///
/// The conjecture takes the open parameters in alphabetical order, and then the position. Giving up
/// takes about 15 s. A game with draws and a position callback are
/// [`Unsupported`](crate::ErrorKind::Unsupported).
///
/// ```
/// let rule = "lambda n: [n - t for t in range(1, k + 1) if t <= n]";
/// let found = stonegames::guess_game(rule)?.unwrap();
/// assert_eq!(found.formula(), "n % (k + 1)");
/// assert!(!found.first_wins(&[9, 1_000_000_000])?);
/// # Ok::<(), stonegames::Error>(())
/// ```
pub fn guess_game<'a>(game: impl Into<GameOrSpec<'a>>) -> Result<Option<Conjecture>> {
    match game.into() {
        GameOrSpec::Game(game) => of_game(game),
        GameOrSpec::Spec(spec) => guess_spec(spec, None),
    }
}

/// As [`guess_game`] for a spec. The monitor is told of progress, and may cancel.
pub fn guess_spec(spec: &str, monitor: Option<Arc<Monitor>>) -> Result<Option<Conjecture>> {
    let call = |options: Options| {
        let threads = options
            .threads
            .map(|count| count.try_into().unwrap_or(usize::MAX));
        Call {
            play: options.play,
            meter: Meter::new(options.effort, threads, monitor.as_deref()),
        }
    };
    if parse::is_rule(spec) {
        let template = Template::parse(spec)?;
        return guessing::conjecture_of_rule(&template.program, false, &call(template.options));
    }
    let Some(family) = Family::parse(spec, None)? else {
        let game = Game::new(spec)?;
        return of_game(
            &monitor.map_or(game.clone(), |monitor| game.with_fallible_monitor(monitor)),
        );
    };
    let call = call(family.options);
    let ends = family
        .arguments
        .iter()
        .flat_map(|argument| match *argument {
            Takes::Range(least, most) => vec![least, most],
            _ => Vec::new(),
        });
    let constants = ends.filter_map(|end| match end {
        Number::Fixed(value) => Some(value),
        Number::Item(_) => None,
    });
    let constants = Vec::from_iter(constants);
    let outline = outline(
        &*family.sample.rule,
        &constants,
        conditions(&family)?,
        call.play,
    )?;
    let solve = guessing::family(|values| {
        let values = Vec::from_iter(values.iter().map(|&value| i128::from(value)));
        Ok(Solver::new(
            family.member(&|index| &values[index..=index])?.rule,
            call.play,
        ))
    });
    guess::conjecture(&outline, Source::Catalogue, false, &call, &solve)
}

fn of_game(game: &Game) -> Result<Option<Conjecture>> {
    let (solver, call) = (game.solver(), game.call()?);
    if let Some((rule, given)) = game.rule().program() {
        return guessing::conjecture_of_rule(&prove::bound(rule, given), false, &call);
    } else if game.is_callback() && !solver.facts().is_sum {
        return Err(error!(
            Unsupported,
            "guess cannot tell which lists are positions of a position callback; \
             write the rule as text, or give guess positions and their answers"
        ));
    }
    let solve = |_: &[u64], state: &[u64], grundy, call: &Call| {
        guessing::answer(solver, state, grundy, call)
    };
    let (outline, source) = match game.is_callback() {
        true => (
            outline(game.rule(), &[], Vec::new(), call.play)?,
            Source::Callback,
        ),
        false => {
            let spec = game.to_string();
            let numbers = Spec::split(&spec)?
                .arguments
                .split(|c: char| !c.is_ascii_digit());
            let constants = Vec::from_iter(numbers.filter_map(|number| number.parse().ok()));
            (
                outline(game.rule(), &constants, Vec::new(), call.play)?,
                Source::Catalogue,
            )
        }
    };
    // Some of the catalogue's games have a text too, which the prover can read.
    let text = (source == Source::Catalogue).then(|| proof::catalogue::rule(game, &outline.main));
    match text.flatten() {
        Some(rule) => guess::conjecture(&rule, Source::Text, false, &call, &solve),
        None => guess::conjecture(&outline, source, false, &call, &solve),
    }
}

/// What the parameters of a family must meet. Each of them is in some condition.
fn conditions(family: &Family) -> Result<Vec<String>> {
    if let Some(list) = family.parameters.iter().find(|parameter| parameter.is_list) {
        return Err(error!(
            Unsupported,
            "guess ranges over numbers, and {} stands for a list; name each number, as in subtraction:x,y",
            list.name
        ));
    }

    let text = |number| match number {
        Number::Fixed(value) => value.to_string(),
        Number::Item(index) => family.parameters[index].name.clone(),
    };
    let condition = |argument: &Takes| match *argument {
        Takes::Range(Number::Fixed(_), Number::Fixed(_)) => None,
        Takes::Range(least @ Number::Fixed(_), most) => {
            Some(format!("{} >= {}", text(most), text(least)))
        }
        Takes::Range(least, most) if least == most => Some(format!("{} >= 1", text(least))),
        Takes::Range(least, most) => Some(format!("1 <= {} <= {}", text(least), text(most))),
        Takes::Powers(base @ Number::Item(_)) => Some(format!("{} >= 2", text(base))),
        _ => None,
    };
    Ok(family.arguments.iter().filter_map(condition).collect())
}

/// Stands in for the text of a game that has none. It names the positions and says which are valid,
/// and its body lists the game's constants in place of options.
fn outline(
    rule: &dyn Rule,
    constants: &[u64],
    mut conditions: Vec<String>,
    play: Play,
) -> Result<Program> {
    let facts = rule.facts(play);
    let parameters = parse::expression(&format!("[{}]", conditions.join(", ")), &[])?;
    let heap = if parameters.uses("n") { "heap" } else { "n" };
    let arguments = match (facts.is_sum, rule.validate(&[1; 3])) {
        (true, _) => heap,
        (false, Ok(())) => "*heaps",
        (false, Err(_)) => "a, b",
    };
    conditions.extend((facts.least_heap > 0).then(|| format!("{heap} >= {}", facts.least_heap)));
    let mut text = format!("lambda {arguments}: {constants:?}; {}", play.name());
    if !conditions.is_empty() {
        text += &format!("; valid = lambda {arguments}: {}", conditions.join(" and "));
    }
    parse::program(&text)
}
