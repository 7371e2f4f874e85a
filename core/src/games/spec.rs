//! Specs: `name[:arguments] [option ...]`.

use crate::budget::memory::{self, out_of_memory};
use crate::error::{Result, error};
use crate::model::call::Play;
use crate::model::formula::{Number, Takes};
use crate::suggest::did_you_mean;
use crate::text;
use crate::words::quoted;

pub(crate) const POWERS_OF: &str = "powers-of-";
pub(crate) const NAMED_SETS: [(&str, Takes); 6] = [
    ("squares", Takes::Squares),
    ("cubes", Takes::Cubes),
    ("primes", Takes::Primes),
    ("prime-powers", Takes::PrimePowers),
    ("fibonacci", Takes::Fibonacci),
    ("factorials", Takes::Factorials),
];

/// A name that stands in a spec for a number, or a list, that each case of a task supplies.
#[derive(Clone)]
pub(crate) struct Parameter {
    pub(crate) name: String,
    pub(crate) is_list: bool,
}

/// Gives the numbers of the parameter with an index. For a built-in game they all fit in `u64`.
pub(crate) type Values<'a> = dyn Fn(usize) -> &'a [i128] + 'a;

#[inline]
pub(crate) fn value(number: Number, values: &Values) -> u64 {
    match number {
        Number::Fixed(value) => value,
        Number::Item(index) => values(index)[0] as u64,
    }
}

/// A spec, or options alone, in lower case and ASCII forms, with one space between its words.
pub(crate) fn normalise(spec: &str) -> Result<String> {
    // A space beside punctuation that joins two parts does not end a word.
    const JOINTS: [&str; 4] = [",", ":", "=", ".."];
    let mut normal = String::new();
    // No letter's lower case is twice as long as itself.
    let room = normal.try_reserve(spec.len().saturating_mul(2));
    room.map_err(|_| out_of_memory())?;
    for word in spec.split_whitespace() {
        let start = normal.len();
        normal.extend(
            word.chars()
                .map(text::ascii_form)
                .flat_map(char::to_lowercase),
        );
        let (before, word) = normal.split_at(start);
        let joins = |joint: &&str| before.ends_with(joint) || word.starts_with(joint);
        if start > 0 && !JOINTS.iter().any(joins) {
            normal.insert(start, ' ');
        }
    }
    Ok(normal)
}

/// The parts of a normalised spec.
pub(crate) struct Spec<'a> {
    pub(crate) name: &'a str,
    pub(crate) arguments: &'a str,
    pub(crate) options: &'a str,
}

impl<'a> Spec<'a> {
    pub(crate) fn split(normalised: &'a str) -> Result<Self> {
        if normalised.is_empty() {
            return Err(error!(
                InvalidGame,
                "the spec is empty; name a game, such as nim or subtraction:1,3,4"
            ));
        }
        let (head, options) = normalised.split_once(' ').unwrap_or((normalised, ""));
        let (name, arguments) = head.split_once(':').unwrap_or((head, ""));
        Ok(Self {
            name,
            arguments,
            options,
        })
    }
}

/// Reads a number in a spec, spelt in any way that input text allows. `what` names it in an error.
pub(crate) fn number(text: &str, what: &str) -> Result<u64> {
    if text.is_empty() {
        return Err(error!(InvalidGame, "{what} is missing"));
    }
    text::read_number(text).map_err(|cause| error!(InvalidGame, "{what}: {} {cause}", quoted(text)))
}

/// Reads the numbers, ranges, named sets and `parameters` between the commas of a spec.
pub(crate) fn parts(arguments: &str, parameters: &[Parameter]) -> Result<Vec<Takes>> {
    let mut parts = Vec::new();
    for text in arguments.split(',').filter(|_| !arguments.is_empty()) {
        memory::push(&mut parts, part(text, parameters)?)?;
    }
    Ok(parts)
}

fn part(text: &str, parameters: &[Parameter]) -> Result<Takes> {
    let find = |name: &str| parameters.iter().position(|known| known.name == name);
    let one_number = |text: &str, what: &str| match find(text) {
        Some(index) if parameters[index].is_list => Err(needs_one_number(text)),
        Some(index) => Ok(Number::Item(index)),
        None => number(text, what).map(Number::Fixed),
    };
    let amount = |text: &str| one_number(text, "an amount");
    if let Some((least, most)) = text.split_once("..") {
        return Ok(Takes::Range(amount(least)?, amount(most)?));
    }
    if let Some(base) = text.strip_prefix(POWERS_OF) {
        return one_number(base, "the base of powers-of-B").map(Takes::Powers);
    }
    match find(text) {
        Some(index) if parameters[index].is_list => Ok(Takes::List(index)),
        None if text.starts_with(char::is_alphabetic) => named_set(text),
        _ => amount(text).map(|amount| Takes::Range(amount, amount)),
    }
}

pub(crate) fn needs_one_number(list: &str) -> crate::Error {
    error!(
        InvalidInput,
        "in the format, {} is a list, but the spec needs one number in its place",
        quoted(list)
    )
}

fn named_set(name: &str) -> Result<Takes> {
    let found = NAMED_SETS.iter().find(|(known, _)| *known == name);
    found.map(|&(_, set)| set).ok_or_else(|| {
        let names = NAMED_SETS.iter().map(|&(known, _)| known);
        error!(
            InvalidGame,
            "{} is not a number, a range or a known set{}",
            quoted(name),
            did_you_mean(name, names.chain(["powers-of-2"]))
        )
    })
}

#[derive(Clone, Copy)]
pub(crate) struct Options {
    pub(crate) play: Play,
    usual_play: Play,
    pub(crate) effort: u64,
    pub(crate) threads: Option<u64>,
    /// Endless play is a draw. Only a user's rule can have it.
    pub(crate) draws: bool,
}

impl Options {
    pub(crate) fn of_rule(play: Play, effort: u64, threads: Option<u64>, draws: bool) -> Self {
        let usual_play = Play::Normal;
        Self {
            play,
            usual_play,
            effort,
            threads,
            draws,
        }
    }

    /// The options of a callback, which may also have `draws`.
    pub(crate) fn of_callback(text: &str) -> Result<Self> {
        let normalised = normalise(text)?;
        let (draws, others): (Vec<_>, Vec<_>) =
            normalised.split(' ').partition(|word| *word == "draws");
        let draws = !draws.is_empty();
        Self::parse(&others.join(" "), Play::Normal).map(|options| Self { draws, ..options })
    }

    pub(crate) fn parse(normalised: &str, usual_play: Play) -> Result<Self> {
        let (mut play, mut effort, mut threads) = (None, None, None);
        for word in normalised.split_whitespace() {
            let (name, value) = word.split_once('=').unwrap_or((word, ""));
            let mut set_play = |new| match play.replace(new) {
                Some(old) if old != new => {
                    Err(error!(InvalidGame, "a game is normal or misere, not both"))
                }
                _ => Ok(()),
            };
            match (word, name) {
                ("normal", _) => set_play(Play::Normal)?,
                ("misere" | "misère" | "mise\u{300}re", _) => set_play(Play::Misere)?,
                (_, "effort") => set_count(&mut effort, name, value)?,
                (_, "threads") => set_count(&mut threads, name, value)?,
                _ => return Err(unknown_option(word, name)),
            }
        }
        Ok(Self {
            play: play.unwrap_or(usual_play),
            usual_play,
            effort: effort.unwrap_or(1),
            threads,
            draws: false,
        })
    }

    /// The options that differ from the defaults, each after a space.
    pub(crate) fn suffix(&self) -> String {
        let mut text = String::new();
        if self.play != self.usual_play {
            text = format!(" {}", self.play.name());
        }
        if self.draws {
            text += " draws";
        }
        for (name, value) in [
            ("effort", (self.effort != 1).then_some(self.effort)),
            ("threads", self.threads),
        ] {
            if let Some(value) = value {
                text += &format!(" {name}={value}");
            }
        }
        text
    }
}

fn set_count(slot: &mut Option<u64>, name: &str, text: &str) -> Result<()> {
    let count = number(text, &format!("the N of {name}=N"))?;
    match slot.replace(count) {
        _ if count == 0 => Err(error!(InvalidGame, "{name} must be at least 1, not 0")),
        Some(old) if old != count => Err(error!(
            InvalidGame,
            "{name} is given twice, as {old} and {count}"
        )),
        _ => Ok(()),
    }
}

fn unknown_option(word: &str, name: &str) -> crate::Error {
    let hint = if word.starts_with(|first: char| first.is_ascii_digit() || first == '.') {
        "; arguments follow a colon and have commas between them, as in subtraction:1,3,4".into()
    } else if word == "draws" {
        "; draws is for a rule of your own, since play always ends in a built-in game".into()
    } else {
        did_you_mean(name, ["normal", "misere", "effort=N", "threads=N"])
    };
    error!(
        InvalidGame,
        "{} is not an option (normal, misere, effort=N, threads=N){hint}",
        quoted(word)
    )
}
