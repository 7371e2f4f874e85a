//! The values of a game whose positions are two numbers.

use stonegames::host::{describe_position, error, is_position};
use stonegames::{ErrorKind, Game};

use super::kind::Kind;
use crate::failure::{Failure, Result, note};
use crate::progress::Bar;

/// The most values that one number of a pair may take, which makes 1e8 pairs.
const MOST_PER_SIDE: u64 = 10_000;

/// Every ordered pair of numbers below `stop` that the game allows.
pub struct Pairs {
    game: Game,
    pub names: [String; 2],
    pub stop: u64,
    pub kind: Kind,
    title: String,
    bar: Bar,
}

impl Pairs {
    /// Unless it `has_numbers`, it says only who wins.
    pub fn new(
        game: Game,
        title: String,
        names: [String; 2],
        stop: u64,
        has_numbers: bool,
        bar: &Bar,
    ) -> Result<Self> {
        if stop > MOST_PER_SIDE {
            return Err(Failure::unsupported(format!(
                "a table of pairs has at most {MOST_PER_SIDE} numbers a side, not {stop}"
            )));
        }
        let kind = if has_numbers {
            Kind::of(&game)
        } else {
            Kind::of(&game).without_numbers()
        };
        let mut pairs = Self {
            game,
            names,
            stop,
            kind,
            title,
            bar: bar.clone(),
        };
        // The largest pair is asked first, so that a hopeless table fails before it prints.
        let mut falling = (0..stop)
            .rev()
            .flat_map(|a| (0..stop).rev().map(move |b| [a, b]));
        if let Some(last) = falling.find(|pair| is_position(&pairs.game, pair)) {
            match pairs.value(last) {
                Err(Failure::Game(why))
                    if why.kind() == ErrorKind::LimitExceeded && kind == Kind::Grundy =>
                {
                    pairs.kind = Kind::Winners;
                    pairs.value(last)?;
                    note(
                        "the Grundy values of so many pairs are out of reach, so the table has only the winners",
                    );
                }
                value => drop(value?),
            }
        }
        Ok(pairs)
    }

    pub fn caption(&self) -> String {
        format!("{}s of {}", self.kind.noun(), self.title)
    }

    /// None if the game does not allow the pair.
    pub fn value(&self, pair: [u64; 2]) -> Result<Option<i128>> {
        match self.kind.value(&self.game, &pair) {
            Ok(value) => Ok(Some(value)),
            Err(_) if !is_position(&self.game, &pair) => Ok(None),
            Err(why) => Err(error(
                why.kind(),
                format!("pair {}: {why}", describe_position(&pair)),
            )
            .into()),
        }
    }

    /// Hands `visit` each pair and its value, in order.
    pub fn each(&self, mut visit: impl FnMut([u64; 2], i128) -> Result) -> Result {
        for a in 0..self.stop {
            for b in 0..self.stop {
                if let Some(value) = self.value([a, b])? {
                    visit([a, b], value)?;
                }
            }
            self.bar.advance(a + 1, self.stop);
        }
        Ok(())
    }
}
