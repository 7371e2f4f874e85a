//! What a table's values are.

use stonegames::host::{Ending, ending, is_misere};
use stonegames::{Error, Game, Outcome};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Grundy,
    /// 1 for a win and 0 for a loss.
    Winners,
    /// 1 for a win, 0 for a draw and -1 for a loss.
    Outcomes,
    /// The lead of the player to move.
    Scores,
}

impl Kind {
    /// The kind that says the most about this game.
    pub fn of(game: &Game) -> Self {
        match ending(game) {
            Ending::LastMove if is_misere(game) => Self::Winners,
            Ending::LastMove => Self::Grundy,
            Ending::LastMoveOrDraw => Self::Outcomes,
            Ending::Score => Self::Scores,
        }
    }

    /// The kind that says only who wins, which may be far quicker to find.
    pub fn without_numbers(self) -> Self {
        match self {
            Self::Grundy | Self::Winners => Self::Winners,
            Self::Outcomes | Self::Scores => Self::Outcomes,
        }
    }

    pub fn value(self, game: &Game, position: &[u64]) -> Result<i128, Error> {
        Ok(match self {
            Self::Grundy => game.grundy(position)?.into(),
            Self::Winners => game.first_wins(position)?.into(),
            Self::Scores => game.score(position)?.into(),
            Self::Outcomes => match game.outcome(position)? {
                Outcome::Win => 1,
                Outcome::Draw => 0,
                Outcome::Loss => -1,
            },
        })
    }

    pub fn has_draws(self) -> bool {
        matches!(self, Self::Outcomes | Self::Scores)
    }

    pub fn outcome(self, value: i128) -> Outcome {
        match value {
            1.. => Outcome::Win,
            0 if self.has_draws() => Outcome::Draw,
            _ => Outcome::Loss,
        }
    }

    /// The name of the values' own column, if they say more than the winner.
    pub fn column(self) -> Option<&'static str> {
        match self {
            Self::Grundy => Some("grundy"),
            Self::Scores => Some("score"),
            Self::Winners | Self::Outcomes => None,
        }
    }

    /// One value, as a heading names it.
    pub fn noun(self) -> &'static str {
        match self {
            Self::Grundy => "Grundy value",
            Self::Scores => "Lead",
            Self::Winners | Self::Outcomes => "Winner",
        }
    }
}
