//! Answers each question by the rule where it can, and otherwise by the search.

use super::depth_first::Search;
use super::endings::Endings;
use super::memo::{Memo, Question};
use super::misere::{self, Found};
use crate::budget::cost::games as cost;
use crate::budget::{batch, memory};
use crate::error::Result;
use crate::model::call::{Call, Play};
use crate::model::listing::{Flow, VisitMove};
use crate::model::moves::{self, Move, Verdict, splice};
use crate::model::outcome::Outcome;
use crate::model::quotient::IDENTITY;
use crate::model::rule::{Ending, Facts, Rule};

/// A rule under one play, with what the search has learnt about it. Positions must be valid.
pub(crate) struct Solver {
    rule: Box<dyn Rule>,
    facts: Facts,
    memo: Memo,
    endings: Endings,
}

impl Solver {
    pub(crate) fn new(rule: Box<dyn Rule>, play: Play) -> Self {
        Self {
            facts: rule.facts(play),
            rule,
            memo: Memo::default(),
            endings: Endings::default(),
        }
    }

    pub(crate) fn rule(&self) -> &dyn Rule {
        &*self.rule
    }

    pub(crate) fn facts(&self) -> Facts {
        self.facts
    }

    /// The memory of the rule's tables and of the search's.
    pub(crate) fn stored_bytes(&self) -> u64 {
        self.rule.stored_bytes() + self.memo.lock().bytes() + self.endings.bytes()
    }

    /// Whether the game has neither scores nor draws.
    #[inline]
    fn is_plain(&self) -> bool {
        self.facts.ending == Ending::LastMove
    }

    pub(crate) fn outcome(&self, position: &[u64], call: &Call) -> Result<Outcome> {
        match self.is_plain() {
            true => self.first_wins(position, call).map(Outcome::of_winner),
            false => self.endings.outcome(self.rule(), position, call),
        }
    }

    /// The lead of the player to move, in a game that is played for points.
    pub(crate) fn score(&self, position: &[u64], call: &Call) -> Result<i64> {
        self.endings.score(self.rule(), position, call)
    }

    /// `Unsupported` at a drawn position.
    #[inline]
    pub(crate) fn first_wins(&self, position: &[u64], call: &Call) -> Result<bool> {
        if !self.is_plain() {
            return self.endings.first_wins(self.rule(), position, call);
        }
        match self.rule.first_wins(position, call)? {
            Some(first_wins) => Ok(first_wins),
            None if self.adds_heaps(position, call) => Ok(self.grundy(position, call)? != 0),
            None => self.search_first_wins(position, call, &mut self.new_search(call)),
        }
    }

    /// For normal play with neither scores nor draws only.
    #[inline]
    pub(crate) fn grundy(&self, position: &[u64], call: &Call) -> Result<u64> {
        match self.rule.grundy(position, call)? {
            Some(value) => Ok(value),
            None if self.adds_heaps(position, call) => Ok(xor(&self.grundy_each(position, call)?)),
            None => self.search(Question::Grundy, position, call),
        }
    }

    pub(crate) fn game_length(&self, position: &[u64], call: &Call) -> Result<u64> {
        if !self.is_plain() {
            return self.endings.game_length(self.rule(), position, call);
        }
        let mut state = memory::copy_of(position)?;
        self.rule.simplify(&mut state, call)?;
        match self.rule.game_length(&state, call)? {
            Some(length) => Ok(length),
            None => self.search(Question::GameLength, &state, call),
        }
    }

    /// Validates each heap as a position of its own, and solves it.
    pub(crate) fn first_wins_each(&self, heaps: &[u64], call: &Call) -> Result<Vec<bool>> {
        if !self.is_plain() {
            return batch::each(heaps, &call.meter, |heap| {
                self.rule.validate(&[heap])?;
                self.first_wins(&[heap], call)
            });
        }
        if let Some(winners) = self.rule.first_wins_each(heaps, call)? {
            return Ok(winners);
        }
        let mut search = self.new_search(call);
        let largest = [heaps.iter().copied().max().unwrap_or(0)];
        if let Found::Quotient(quotient) = self.take_turns(&largest, call, &mut search)? {
            return batch::quick(heaps, &call.meter, |heap| {
                !quotient.is_lost(IDENTITY, &[heap])
            });
        }
        batch::each(heaps, &call.meter, |heap| {
            self.rule.validate(&[heap])?;
            match self.rule.first_wins(&[heap], call)? {
                Some(first_wins) => Ok(first_wins),
                None => self.search_first_wins(&[heap], call, &mut search),
            }
        })
    }

    /// As [`first_wins_each`](Self::first_wins_each), for normal play only.
    pub(crate) fn grundy_each(&self, heaps: &[u64], call: &Call) -> Result<Vec<u64>> {
        if let Some(values) = self.rule.grundy_each(heaps, call)? {
            return Ok(values);
        }
        let mut search = self.new_search(call);
        batch::each(heaps, &call.meter, |heap| {
            self.rule.validate(&[heap])?;
            match self.rule.grundy(&[heap], call)? {
                Some(value) => Ok(value),
                None => search.solve(Question::Grundy, &[heap]),
            }
        })
    }

    pub(crate) fn winning_moves(
        &self,
        position: &[u64],
        call: &Call,
        visit: &mut VisitMove,
    ) -> Flow {
        if !self.is_plain() {
            return self
                .endings
                .winning_moves(self.rule(), position, call, visit);
        }
        if self.rule.winning_moves(position, call, visit)?.is_some() {
            return Ok(());
        }
        if self.adds_heaps(position, call) {
            return self.moves_to_xor_0(position, call, visit);
        }
        let found = self.take_turns(position, call, &mut self.new_search(call))?;
        if let Found::Quotient(quotient) = found {
            return misere::winning_moves(self.rule(), &quotient, position, call, visit);
        }
        let (meter, mut next) = (&call.meter, Vec::new());
        self.rule
            .moves(position, call, &mut |index, before, after| {
                splice(position, index, before, after, &mut next)?;
                meter.charge(cost::MOVE + next.len() as u64)?;
                if meter.charging_input_too(|| self.first_wins(&next, call))? {
                    return Ok(());
                }
                visit(index, before, after)
            })
    }

    /// The first winning move. With draws it is the quickest, since another may never end the game.
    pub(crate) fn winning_move(&self, position: &[u64], call: &Call) -> Result<Option<Move>> {
        match self.facts.ending {
            Ending::LastMoveOrDraw if self.outcome(position, call)? == Outcome::Win => {
                self.endings.best_move(self.rule(), position, call)
            }
            _ => moves::first(|visit| self.winning_moves(position, call, visit)),
        }
    }

    /// The move that keeps the best score, or a win, or else a draw. Where all lose, the first legal one.
    pub(crate) fn best_move(&self, position: &[u64], call: &Call) -> Result<Option<Move>> {
        let mut is_settled = false;
        let best = match self.is_plain() {
            true => moves::first(|visit| {
                is_settled = self.rule.best_move(position, call, visit)?.is_some();
                if is_settled {
                    Ok(())
                } else {
                    self.winning_moves(position, call, visit)
                }
            }),
            false => self.endings.best_move(self.rule(), position, call),
        }?;
        if best.is_some() || is_settled {
            return Ok(best);
        }
        let (play, meter) = (call.play, call.meter.renewed());
        moves::first(|visit| self.rule.moves(position, &Call { play, meter }, visit))
    }

    /// `next` may be any list at all.
    pub(crate) fn check_move(
        &self,
        position: &[u64],
        next: &[u64],
        call: &Call,
    ) -> Result<Verdict> {
        if !self.rule.is_move(position, next, call)? {
            return Ok(Verdict::Illegal);
        }
        let wins = match self.is_plain() {
            true => !self.first_wins(next, call)?,
            false => self.endings.is_winning(self.rule(), position, next, call)?,
        };
        Ok(if wins {
            Verdict::Winning
        } else {
            Verdict::Losing
        })
    }

    /// The winning moves of a sum, found one heap at a time.
    fn moves_to_xor_0(&self, position: &[u64], call: &Call, visit: &mut VisitMove) -> Flow {
        let values = self.grundy_each(position, call)?;
        let total = xor(&values);
        if total == 0 {
            return Ok(());
        }
        for (index, (&heap, value)) in position.iter().zip(values).enumerate() {
            self.rule.moves(&[heap], call, &mut |_, before, after| {
                if self.grundy(after, call)? != value ^ total {
                    return Ok(());
                }
                visit(index, before, after)
            })?;
        }
        Ok(())
    }

    /// Whether the position is worth the XOR of the Grundy values of several heaps.
    fn adds_heaps(&self, position: &[u64], call: &Call) -> bool {
        self.facts.is_sum && call.play == Play::Normal && position.len() != 1
    }

    /// The winner by a misere quotient or by the search, whichever finds it first.
    #[inline]
    fn search_first_wins(
        &self,
        position: &[u64],
        call: &Call,
        search: &mut Search,
    ) -> Result<bool> {
        match self.take_turns(position, call, search)? {
            Found::Quotient(quotient) => Ok(!quotient.is_lost(IDENTITY, position)),
            Found::FirstWins(first_wins) => Ok(first_wins),
            Found::QuotientEndsAt(heap) => search.first_wins(position).map_err(|error| {
                error.reached(format_args!("the misere quotient reached heap {heap}"))
            }),
            Found::NoQuotient => search.first_wins(position),
        }
    }

    #[inline]
    fn take_turns(&self, position: &[u64], call: &Call, search: &mut Search) -> Result<Found> {
        match call.play {
            Play::Normal => Ok(Found::NoQuotient),
            Play::Misere => {
                misere::take_turns(self.rule(), position, call, || search.first_wins(position))
            }
        }
    }

    fn new_search<'a>(&'a self, call: &'a Call) -> Search<'a> {
        Search::new(self.rule(), self.facts, &self.memo, call)
    }

    fn search(&self, question: Question, position: &[u64], call: &Call) -> Result<u64> {
        self.new_search(call).solve(question, position)
    }
}

fn xor(values: &[u64]) -> u64 {
    values.iter().fold(0, |xor, value| xor ^ value)
}
