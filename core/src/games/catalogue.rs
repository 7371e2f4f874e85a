//! The built-in games: one row each.

use std::fmt;

use super::parameter_winners::ClosedFamily;
use super::spec::{self, Values, number};
use super::subtraction::{self, Solved, TakeSet};
use super::{
    divisor, divisor_nim, euclid, fibonacci_nim, grundys_game, moore, nim, octal, staircase,
    wythoff,
};
use crate::budget::memory;
use crate::error::{Result, error};
use crate::model::call::Play;
use crate::model::formula::{Number, Takes};
use crate::model::rule::Rule;
use crate::suggest::did_you_mean;
use crate::words::quoted;

/// A row of the catalogue.
#[derive(Debug)]
pub struct GameInfo {
    name: &'static str,
    arguments: &'static str,
    rule: &'static str,
    usual_play: Play,
    make: Make,
}

/// How a row makes its rule.
#[derive(Debug)]
enum Make {
    Plain(fn() -> Box<dyn Rule>),
    /// The second function gives the closed form for a number that each case of a task supplies.
    FromNumber(fn(u64) -> Result<Box<dyn Rule>>, fn(Number) -> ClosedFamily),
    Subtraction,
    Octal,
    /// Another row's name, and its arguments.
    Alias(&'static str, &'static str),
}

/// What follows the colon of a spec, or the integers passed in its place.
#[derive(Clone, Copy)]
pub(crate) enum Arguments<'a, 'b> {
    Text(&'a str),
    Integers(&'a [u64]),
    /// Parts that name parameters, and the values of those in one case.
    Parts(&'a [Takes], &'a Values<'b>),
}

const fn row(
    name: &'static str,
    arguments: &'static str,
    rule: &'static str,
    make: Make,
) -> GameInfo {
    GameInfo {
        name,
        arguments,
        rule,
        usual_play: Play::Normal,
        make,
    }
}

static CATALOGUE: &[GameInfo] = &[
    row(
        "prime",
        "",
        "take 1 or a prime number of stones",
        Make::Plain(|| Box::new(Solved::prime())),
    ),
    GameInfo {
        usual_play: Play::Misere,
        ..row(
            "divisor",
            "",
            "replace n by a divisor d with 1 < d < n; whoever cannot move wins",
            Make::Plain(|| Box::new(divisor::Divisor)),
        )
    },
    row(
        "one-two-k",
        "K",
        "take 1, 2 or K stones",
        Make::FromNumber(
            |k| Ok(Box::new(Solved::one_two_k(k)?)),
            |k| ClosedFamily::OneTwoK { k },
        ),
    ),
    row(
        "nim",
        "",
        "take any number of stones from a heap",
        Make::Plain(|| Box::new(nim::Nim)),
    ),
    row(
        "subtraction",
        "SET",
        "take an amount in SET: numbers, ranges such as 2..9, squares, cubes, primes, prime-powers, \
         powers-of-B, fibonacci, factorials",
        Make::Subtraction,
    ),
    row(
        "divisor-nim",
        "",
        "replace n by any smaller divisor, 1 included",
        Make::Plain(|| Box::new(divisor_nim::DivisorNim)),
    ),
    row(
        "octal",
        "CODE",
        "the octal game with this code, such as 0.77 or 4.07",
        Make::Octal,
    ),
    row(
        "kayles",
        "",
        "knock down one pin of a row, or two side by side (octal:0.77)",
        Make::Alias("octal", "0.77"),
    ),
    row(
        "dawsons-chess",
        "",
        "remove a pin of a row with its neighbours (octal:0.137)",
        Make::Alias("octal", "0.137"),
    ),
    row(
        "dawsons-kayles",
        "",
        "knock down two pins side by side (octal:0.07)",
        Make::Alias("octal", "0.07"),
    ),
    row(
        "grundys-game",
        "",
        "split a heap into two unequal heaps",
        Make::Plain(|| Box::new(grundys_game::GrundysGame::new())),
    ),
    row(
        "wythoff",
        "",
        "two heaps: take from one, or equally from both",
        Make::Plain(|| Box::new(wythoff::Wythoff)),
    ),
    row(
        "euclid",
        "",
        "two numbers: take a multiple of the smaller from the larger, until one is 0",
        Make::Plain(|| Box::new(euclid::Euclid)),
    ),
    row(
        "fibonacci-nim",
        "",
        "take at most twice the last take; the position is [n, most], or [n] at the opening",
        Make::Plain(|| Box::new(fibonacci_nim::FibonacciNim)),
    ),
    row(
        "staircase",
        "",
        "move stones from step i to step i-1; from step 0 they leave the game",
        Make::Plain(|| Box::new(staircase::Staircase)),
    ),
    row(
        "moore",
        "K",
        "choose at most K heaps and take any positive number from each",
        Make::FromNumber(
            |k| Ok(Box::new(moore::Moore::new(k)?)),
            |k| ClosedFamily::Moore { k },
        ),
    ),
];

/// The built-in games, the three solvers first.
pub fn games() -> &'static [GameInfo] {
    CATALOGUE
}

impl GameInfo {
    /// The name in a spec.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// What follows the colon, such as `K` or `SET`. Empty if the game takes nothing.
    pub fn arguments(&self) -> &'static str {
        self.arguments
    }

    /// The rule, in one line.
    pub fn rule(&self) -> &'static str {
        self.rule
    }
}

/// A row of the catalogue, with its arguments filled in.
pub(crate) struct BuiltIn {
    pub(crate) name: &'static str,
    /// The canonical text after the colon. Empty if the game takes none.
    pub(crate) arguments: String,
    pub(crate) usual_play: Play,
    pub(crate) rule: Box<dyn Rule>,
}

/// The canonical spec without its options.
impl fmt::Display for BuiltIn {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let colon = if self.arguments.is_empty() { "" } else { ":" };
        write!(f, "{}{colon}{}", self.name, self.arguments)
    }
}

pub(crate) fn find(name: &str) -> Result<&'static GameInfo> {
    let names = || CATALOGUE.iter().map(GameInfo::name);
    let found = CATALOGUE.iter().find(|row| row.name == name);
    found.ok_or_else(|| {
        let mut hint = did_you_mean(name, names());
        if hint.is_empty() {
            hint = format!("; the games are {}", crate::words::list(names()));
        }
        error!(InvalidGame, "unknown game {}{hint}", quoted(name))
    })
}

impl GameInfo {
    /// The closed form of all the games that these arguments, which name parameters, stand for.
    pub(super) fn closed_family(&self, arguments: &[Takes]) -> Option<ClosedFamily> {
        match (&self.make, arguments) {
            (Make::FromNumber(_, closed), &[Takes::Range(number, _)]) => Some(closed(number)),
            (Make::Subtraction, set) => ClosedFamily::of_subtraction(set),
            _ => None,
        }
    }

    pub(super) fn takes_one_number(&self) -> bool {
        matches!(self.make, Make::FromNumber(..))
    }

    pub(super) fn is_subtraction(&self) -> bool {
        matches!(self.make, Make::Subtraction)
    }
}

pub(crate) fn make(name: &str, arguments: Arguments) -> Result<BuiltIn> {
    let row = find(name)?;
    let (rule, arguments): (Box<dyn Rule>, _) = match (&row.make, arguments) {
        (Make::Plain(make), Arguments::Text("")) => (make(), String::new()),
        (Make::Alias(name, text), Arguments::Text("")) => return make(name, Arguments::Text(text)),
        (Make::Plain(_) | Make::Alias(..), _) => {
            return Err(error!(InvalidGame, "{name} takes no arguments"));
        }
        (Make::FromNumber(make, _), _) => {
            let number = match arguments {
                Arguments::Text(text) if !text.is_empty() => number(text, row.arguments)?,
                Arguments::Integers(&[number]) => number,
                Arguments::Parts(&[Takes::Range(number, same)], values) if number == same => {
                    spec::value(number, values)
                }
                _ => {
                    return Err(error!(
                        InvalidGame,
                        "{name} needs one number, {}, as in {name}:3", row.arguments
                    ));
                }
            };
            (make(number)?, number.to_string())
        }
        (Make::Subtraction, _) => {
            let set = match arguments {
                Arguments::Text(set) => TakeSet::from_parts(&spec::parts(set, &[])?, &|_| &[])?,
                Arguments::Parts(parts, values) => TakeSet::from_parts(parts, values)?,
                Arguments::Integers(takes) => {
                    let ranges = memory::collect(takes.iter().map(|&take| take..=take))?;
                    TakeSet::new(ranges, Vec::new())?
                }
            };
            let text = memory::to_text(&set)?;
            (subtraction::rule(set), text)
        }
        (Make::Octal, _) => {
            let game = match arguments {
                Arguments::Text(code) => octal::Octal::parse(code)?,
                Arguments::Integers(digits) => octal::Octal::new(digits)?,
                Arguments::Parts(&[Takes::Range(digit, same)], values) if digit == same => {
                    octal::Octal::new(&[spec::value(digit, values)])?
                }
                Arguments::Parts(&[Takes::List(index)], values) => {
                    let digits = values(index).iter().map(|&digit| digit as u64);
                    octal::Octal::new(&memory::collect(digits)?)?
                }
                Arguments::Parts(..) => {
                    return Err(error!(
                        InvalidGame,
                        "an octal code from the input is one list of digits, as in octal:d"
                    ));
                }
            };
            let code = memory::to_text(&game)?;
            (Box::new(game), code)
        }
    };
    Ok(BuiltIn {
        name: row.name,
        arguments,
        usual_play: row.usual_play,
        rule,
    })
}
