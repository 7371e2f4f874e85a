//! A game of a person against perfect play, replayed from the person's moves so that no state is kept.

use super::narration::{action, first_moves, is_sum_of_heaps, move_in_words};
use super::positions::{gain_within, illegal_reason_within};
use crate::error::{Result, error};
use crate::game::Game;
use crate::model::call::{Call, Play};
use crate::model::moves::Move;
use crate::model::outcome::Outcome;
use crate::model::rule::Ending;
use crate::words;

/// The moves that are offered for each of the first heaps of a sum, and for any other position.
const HEAPS_OFFERED: usize = 8;
const MOVES_OF_HEAP: usize = 16;
const MOVES_OF_POSITION: usize = 32;

/// A game up to the person's next turn, or to its end.
#[derive(Default)]
pub struct Playthrough {
    /// A sentence for each move so far.
    pub log: Vec<String>,
    /// The position that the moves have left.
    pub position: Vec<u64>,
    /// The person's first legal moves: the index of the one heap that each changes, a few words, and the next position.
    pub choices: Vec<(Option<usize>, String, Vec<u64>)>,
    /// Whether there are legal moves besides those.
    pub has_more: bool,
    /// Who has won, once the game is over.
    pub result: Option<String>,
    /// The points of the computer and of the person.
    points: [i128; 2],
}

impl Playthrough {
    /// Plays from `start`. Each of `turns` is a position that the person leaves.
    pub fn new<'a>(
        game: &Game,
        start: &[u64],
        person_starts: bool,
        turns: impl IntoIterator<Item = &'a [u64]>,
    ) -> Result<Self> {
        game.rule().validate(start)?;
        let mut played = Self {
            position: start.into(),
            ..Self::default()
        };
        let (mut turns, mut is_persons_turn) = (turns.into_iter(), person_starts);
        loop {
            let call = &game.call()?;
            if first_moves(game, &played.position, 1, call)?.is_empty() {
                played.result = Some(played.verdict(game, is_persons_turn, call));
                return Ok(played);
            }
            let next = match is_persons_turn.then(|| turns.next()) {
                Some(Some(next)) => played.persons_move(game, next, call)?,
                Some(None) => return played.offer(game, call).map(|()| played),
                None => played.computers_move(game, call)?,
            };
            if game.solver().facts().ending == Ending::Score {
                let gain = gain_within(game, &played.position, &next, call)?;
                let points = &mut played.points[usize::from(is_persons_turn)];
                *points = points
                    .checked_add(gain)
                    .ok_or_else(|| error!(Unsupported, "the points do not fit in 128 bits"))?;
            }
            (played.position, is_persons_turn) = (next, !is_persons_turn);
        }
    }

    fn persons_move(&mut self, game: &Game, next: &[u64], call: &Call) -> Result<Vec<u64>> {
        if let Some(why) = illegal_reason_within(game, &self.position, next, call)? {
            return Err(error!(InvalidPosition, "{why}"));
        }
        let outcome = |position| game.solver().outcome(position, call);
        let remark = match (
            game.solver().facts().ending,
            outcome(&self.position)?,
            outcome(next)?,
        ) {
            (Ending::Score, ..) => "",
            (_, Outcome::Win, Outcome::Loss) => " That keeps the win.",
            (_, Outcome::Win, _) => " That gives the win away.",
            (_, Outcome::Draw, Outcome::Win) => " That gives the draw away.",
            _ => "",
        };
        self.log
            .push(format!("You leave {}.{remark}", words::position(next)));
        Ok(next.into())
    }

    fn computers_move(&mut self, game: &Game, call: &Call) -> Result<Vec<u64>> {
        let step = game
            .solver()
            .best_move(&self.position, call)?
            .expect("a move is legal");
        self.log.push(format!(
            "I {}.",
            move_in_words(game, &self.position, &step, call)?
        ));
        step.apply(&self.position)
    }

    fn offer(&mut self, game: &Game, call: &Call) -> Result<()> {
        let is_sum = is_sum_of_heaps(game);
        let (width, most) = match is_sum {
            true => (1, MOVES_OF_HEAP),
            false => (self.position.len().max(1), MOVES_OF_POSITION),
        };
        self.has_more = self.position.len() > width * HEAPS_OFFERED;
        for (index, part) in self.position.chunks(width).take(HEAPS_OFFERED).enumerate() {
            let steps = first_moves(game, part, most + 1, call)?;
            self.has_more |= steps.len() > most;
            for step in steps.iter().take(most) {
                let (start, end) = (index * width, (index + 1) * width);
                let next = [
                    &self.position[..start],
                    &step.apply(part)?,
                    &self.position[end..],
                ]
                .concat();
                let (heap, words) = match is_sum {
                    true => (Some(index), action(game, part, step)),
                    false => self.label(game, step, &next),
                };
                self.choices.push((heap, words, next));
            }
        }
        Ok(())
    }

    /// The fewest words for a move of heaps that interact, and the heap if it only takes from one.
    fn label(&self, game: &Game, step: &Move, next: &[u64]) -> (Option<usize>, String) {
        if let Some(words) = game.rule().describe_move(step) {
            return (None, words.split(',').next().unwrap_or_default().into());
        }
        let pairs = self.position.iter().zip(next).enumerate();
        match Vec::from_iter(pairs.filter(|(_, (old, new))| old != new))[..] {
            [(index, (old, new))]
                if old > new && index < HEAPS_OFFERED && next.len() == self.position.len() =>
            {
                (Some(index), format!("take {}", words::stones(old - new)))
            }
            _ => (None, action(game, &self.position, step)),
        }
    }

    fn verdict(&self, game: &Game, is_persons_turn: bool, call: &Call) -> String {
        let [mine, yours] = self.points;
        if game.solver().facts().ending == Ending::Score {
            let end = ["I win", "It is a draw", "You win"][(yours.cmp(&mine) as i8 + 1) as usize];
            return format!("{end}, with {yours} points for you and {mine} for me.");
        }
        match (is_persons_turn, call.play) {
            (true, Play::Normal) => "You have no move, so I win.",
            (true, Play::Misere) => "You have no move, so you win!",
            (false, Play::Normal) => "I have no move, so you win!",
            (false, Play::Misere) => "I have no move, so I win.",
        }
        .into()
    }
}
