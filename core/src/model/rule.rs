//! What a game states about itself.
//!
//! Every game has a [`Theory`]. A game of independent heaps with known Grundy values is a
//! [`HeapRule`], from which `search::sum` makes a [`Rule`]; any other game is a [`Rule`] itself.

use std::borrow::Cow;
use std::sync::Arc;

use super::call::{Call, Play};
use super::formula::{Demand, Formula};
use super::listing::{Flow, Visit, VisitMove, VisitScored};
use super::moves::{Move, splice};
use super::page::Pages;
use super::period::{Period, Sequence, no_period_method};
use super::quotient::Quotient;
use crate::budget::batch;
use crate::budget::meter::Meter;
use crate::error::Result;
use crate::lang::program::Program;
use crate::lang::tree::Name;
use crate::lang::value::Value;

/// What is known of a game as a whole.
pub(crate) trait Theory: Send + Sync {
    /// What a move is, as an order to the player: "take 1 or 2 stones from one heap".
    fn describe(&self) -> String;

    fn period(&self, _: Sequence, _: &Call) -> Result<Period> {
        Err(no_period_method())
    }

    /// Lines that settle every heap and say why, if there is a proof.
    fn proof(&self, _: &Call) -> Result<Option<String>> {
        Ok(None)
    }

    /// A known reason why a pattern in a table of this many heaps need not last.
    fn why_pattern_may_break(&self, _table_size: u64) -> Option<String> {
        None
    }

    /// What the game gives to be exported. None if it gives nothing.
    fn formula(&self, _: Demand) -> Result<Option<Formula>> {
        Ok(None)
    }

    /// The m for which every heap n is allowed and has the Grundy value n mod m, if there is one.
    fn grundy_modulus(&self) -> Option<u64> {
        None
    }

    /// The text of a rule that is written in the language, and the value of each of its parameters.
    fn program(&self) -> Option<(&Program, &[(Name, Value)])> {
        None
    }

    /// The misere quotient, as far as `heap` or as far as `work` reaches from heap 0. None for a
    /// game that has no such method.
    fn quotient(&self, _heap: u64, _work: u64, _: &Meter) -> Result<Option<Arc<Quotient>>> {
        Ok(None)
    }

    /// The memory of the tables that the game has computed so far.
    fn stored_bytes(&self) -> u64 {
        0
    }
}

/// What decides a game.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Ending {
    /// Who has no move left. A cycle is a fault of the rule.
    #[default]
    LastMove,
    /// The same, and endless play is a draw.
    LastMoveOrDraw,
    /// Who has more points when no move is left.
    Score,
}

/// What does not change for a game under one play. The defaults claim nothing.
#[derive(Clone, Copy, Default)]
pub(crate) struct Facts {
    pub(crate) ending: Ending,
    pub(crate) least_heap: u64,
    /// Each heap is a game of its own, so that Grundy values combine by XOR.
    pub(crate) is_sum: bool,
    /// The misere Nim rule is proved for the game.
    pub(crate) obeys_nim_rule: bool,
    /// Two listings of one state may give its options in different orders.
    pub(crate) order_may_vary: bool,
    /// Roughly the most work that a winner or Grundy value takes per heap, if that is bounded.
    pub(crate) cost_per_heap: Option<u64>,
}

/// A game on whole positions. Every method but `validate` may assume a valid position.
///
/// A rule states its moves. Each question that follows them gives `None` to leave it to the search,
/// and is asked only if the ending is [`Ending::LastMove`].
pub(crate) trait Rule: Theory {
    fn facts(&self, _: Play) -> Facts {
        Facts::default()
    }

    fn validate(&self, _position: &[u64]) -> Result<()> {
        Ok(())
    }

    /// The state that a position stands for. Each of the questions below applies this itself.
    fn start<'p>(&self, position: &'p [u64], _: &Call) -> Result<Cow<'p, [u64]>> {
        Ok(position.into())
    }

    /// Lists the legal moves in the game's order, without duplicates.
    fn moves(&self, position: &[u64], call: &Call, visit: &mut VisitMove) -> Flow;

    /// What a legal move does, where its numbers before and after would mislead.
    fn describe_move(&self, _: &Move) -> Option<String> {
        None
    }

    /// Whether one move leads to `next`, which may be any list at all.
    fn is_move(&self, position: &[u64], next: &[u64], call: &Call) -> Result<bool>;

    /// Replaces a position by the state that stands for all that play alike.
    fn simplify(&self, _position: &mut Vec<u64>, _: &Call) -> Result<()> {
        Ok(())
    }

    /// Lists the simplified next positions for the search. Repeats are allowed.
    fn next_states(&self, state: &[u64], call: &Call, pages: Pages) -> Flow {
        self.moves(state, call, &mut as_next_states(self, state, call, pages))
    }

    /// Lists the next states of a game that is played for points. Repeats are allowed.
    fn scored_options(&self, _state: &[u64], _: &Call, _: &mut VisitScored) -> Flow {
        Ok(())
    }

    fn first_wins(&self, _position: &[u64], _: &Call) -> Result<Option<bool>> {
        Ok(None)
    }

    /// Asked under normal play only.
    fn grundy(&self, _position: &[u64], _: &Call) -> Result<Option<u64>> {
        Ok(None)
    }

    /// Lists those of `moves` that leave the opponent lost. Known wherever `first_wins` is.
    fn winning_moves(&self, _position: &[u64], _: &Call, _: &mut VisitMove) -> Flow<Option<()>> {
        Ok(None)
    }

    /// Lists the best move, if any, where that is quicker than a winning move and then a legal one.
    fn best_move(&self, _position: &[u64], _: &Call, _: &mut VisitMove) -> Flow<Option<()>> {
        Ok(None)
    }

    /// Asked of a simplified state.
    fn game_length(&self, _state: &[u64], _: &Call) -> Result<Option<u64>> {
        Ok(None)
    }

    /// Validates each heap as a position of its own, and solves it.
    fn first_wins_each(&self, _heaps: &[u64], _: &Call) -> Result<Option<Vec<bool>>> {
        Ok(None)
    }

    fn grundy_each(&self, _heaps: &[u64], _: &Call) -> Result<Option<Vec<u64>>> {
        Ok(None)
    }
}

/// A visitor of the moves from `state`, which puts the simplified next positions in `pages`.
pub(crate) fn as_next_states<R: Rule + ?Sized>(
    rule: &R,
    state: &[u64],
    call: &Call,
    mut pages: Pages,
) -> impl FnMut(usize, &[u64], &[u64]) -> Flow {
    let mut next = Vec::new();
    move |index, before, after| {
        splice(state, index, before, after, &mut next)?;
        rule.simplify(&mut next, call)?;
        pages.push(&next)
    }
}

/// One heap of a game of independent heaps. An option is what the heap can become: a list of
/// heaps, largest first and never empty.
///
/// Winners and winning options are asked only where Grundy values settle the play.
pub(crate) trait HeapRule: Theory {
    const LEAST_HEAP: u64 = 0;
    /// Whether the misere Nim rule is proved for the game.
    const OBEYS_NIM_RULE: bool;
    /// As in [`Facts`].
    const COST_PER_HEAP: Option<u64> = None;

    /// Lists the options, lexicographically largest first, without duplicates. Each part of an
    /// option is smaller than the heap.
    fn options(&self, heap: u64, call: &Call, visit: &mut Visit) -> Flow;

    fn is_option(&self, heap: u64, parts: &[u64]) -> bool;

    /// The heap that stands for all that play alike, or none if the heap has no move.
    fn simplify(&self, heap: u64, _: &Call) -> Result<Option<u64>> {
        Ok((heap > 0).then_some(heap))
    }

    /// The Grundy value under normal play, whatever the call's play.
    fn grundy(&self, heap: u64, call: &Call) -> Result<u64>;

    fn grundy_each(&self, heaps: &[u64], call: &Call) -> Result<Vec<u64>>;

    /// Lists those of `options` whose Grundy value is `value`.
    fn options_worth(&self, heap: u64, value: u64, call: &Call, visit: &mut Visit) -> Flow;

    fn first_wins(&self, heap: u64, call: &Call) -> Result<bool> {
        Ok(self.grundy(heap, call)? != call.play.losing_value())
    }

    fn first_wins_each(&self, heaps: &[u64], call: &Call) -> Result<Vec<bool>> {
        let (values, losing) = (self.grundy_each(heaps, call)?, call.play.losing_value());
        batch::quick(&values, &call.meter, |value| value != losing)
    }

    fn winning_options(&self, heap: u64, call: &Call, visit: &mut Visit) -> Flow {
        self.options_worth(heap, call.play.losing_value(), call, visit)
    }

    /// As [`Rule::best_move`], for a position of one heap.
    fn best_option(&self, _heap: u64, _: &Call, _: &mut Visit) -> Flow<Option<()>> {
        Ok(None)
    }

    /// `None` leaves it to the search.
    fn game_length(&self, _heap: u64, _: &Call) -> Result<Option<u64>> {
        Ok(None)
    }
}
