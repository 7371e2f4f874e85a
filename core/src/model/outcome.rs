//! How a game ends under perfect play.

use std::fmt;

/// How perfect play ends for the player to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Outcome {
    /// That player wins.
    Win,
    /// That player loses.
    Loss,
    /// Play never ends, or it ends with equal scores.
    Draw,
}

impl Outcome {
    pub(crate) const ALL: [Self; 3] = [Self::Win, Self::Loss, Self::Draw];

    pub(crate) fn of_winner(first_wins: bool) -> Self {
        if first_wins { Self::Win } else { Self::Loss }
    }

    pub(crate) fn of_lead(lead: i64) -> Self {
        if lead == 0 {
            Self::Draw
        } else {
            Self::of_winner(lead > 0)
        }
    }

    /// `win`, `loss` or `draw`.
    pub fn as_str(&self) -> &'static str {
        ["win", "loss", "draw"][*self as usize]
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}
