//! The questions about a game that is played for points or may be drawn.

use std::sync::{Mutex, MutexGuard, PoisonError};

use super::state_map::StateMap;
use super::{draws, scores};
use crate::budget::memory;
use crate::error::{Result, error};
use crate::lang::integer::Int;
use crate::model::call::Call;
use crate::model::listing::{Flow, VisitMove, completed};
use crate::model::moves::{self, Move};
use crate::model::outcome::Outcome;
use crate::model::rule::{Ending, Rule};
use crate::words;

/// The leads or the outcomes that are known. A call takes them out while it works, so that it holds no lock.
#[derive(Default)]
pub(super) struct Endings(Mutex<StateMap>);

fn scores(rule: &dyn Rule, call: &Call) -> bool {
    rule.facts(call.play).ending == Ending::Score
}

impl Endings {
    pub(super) fn bytes(&self) -> u64 {
        self.lock().bytes()
    }

    fn lock(&self) -> MutexGuard<'_, StateMap> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// What is known is dropped if it has filled the memory, so that it does not fail later calls.
    fn with_known<T>(
        &self,
        call: &Call,
        work: impl FnOnce(&mut StateMap) -> Result<T>,
    ) -> Result<T> {
        let mut known = std::mem::take(&mut *self.lock());
        let result = call.meter.charging_input_too(|| work(&mut known));
        if result.is_ok()
            || (call.meter.has_room(2 * known.bytes()) && memory::is_available(known.bytes()))
        {
            *self.lock() = known;
        }
        result
    }

    pub(super) fn outcome(
        &self,
        rule: &dyn Rule,
        position: &[u64],
        call: &Call,
    ) -> Result<Outcome> {
        match scores(rule, call) {
            true => self.score(rule, position, call).map(Outcome::of_lead),
            false => self
                .play(rule, position, false, call)
                .map(|found| found.outcome),
        }
    }

    pub(super) fn first_wins(
        &self,
        rule: &dyn Rule,
        position: &[u64],
        call: &Call,
    ) -> Result<bool> {
        match self.outcome(rule, position, call)? {
            Outcome::Draw => {
                let position = words::position(position);
                Err(error!(
                    Unsupported,
                    "position {position} is a draw, so neither player wins; ask for its outcome"
                ))
            }
            outcome => Ok(outcome == Outcome::Win),
        }
    }

    pub(super) fn score(&self, rule: &dyn Rule, position: &[u64], call: &Call) -> Result<i64> {
        if !scores(rule, call) {
            return Err(error!(
                Unsupported,
                "this game has no score; for one that has, write a rule whose options are score(gain, next)"
            ));
        }
        let state = rule.start(position, call)?;
        self.with_known(call, |leads| scores::lead(rule, &state, leads, call))
    }

    fn play(
        &self,
        rule: &dyn Rule,
        position: &[u64],
        wants_play: bool,
        call: &Call,
    ) -> Result<draws::Found> {
        let state = rule.start(position, call)?;
        self.with_known(call, |known| {
            draws::solve(rule, &state, wants_play, known, call)
        })
    }

    pub(super) fn game_length(
        &self,
        rule: &dyn Rule,
        position: &[u64],
        call: &Call,
    ) -> Result<u64> {
        let why = match scores(rule, call) {
            true => "players who play for points do not hurry or stall",
            false if self.outcome(rule, position, call)? == Outcome::Draw => {
                "it is a draw, and play never ends"
            }
            false => {
                return self
                    .play(rule, position, true, call)
                    .map(|found| found.length);
            }
        };
        Err(error!(
            Unsupported,
            "position {} has no game length: {why}",
            words::position(position)
        ))
    }

    /// Gives `visit` each option of a scoring game, with the mover's lead after it.
    fn each_lead(
        &self,
        rule: &dyn Rule,
        position: &[u64],
        call: &Call,
        visit: &mut dyn FnMut(Int, &[u64]),
    ) -> Result<()> {
        completed(rule.scored_options(position, call, &mut |gain, next| {
            visit(
                gain.saturating_sub(self.score(rule, next, call)?.into()),
                next,
            );
            Ok(())
        }))
        .map(drop)
    }

    /// Whether a legal move wins. Where two options lead to `next`, the mover takes the larger gain.
    pub(super) fn is_winning(
        &self,
        rule: &dyn Rule,
        position: &[u64],
        next: &[u64],
        call: &Call,
    ) -> Result<bool> {
        if !scores(rule, call) {
            return Ok(self.outcome(rule, next, call)? == Outcome::Loss);
        }
        let mut wins = false;
        self.each_lead(rule, position, call, &mut |lead, option| {
            wins |= lead > 0 && option == next
        })?;
        Ok(wins)
    }

    pub(super) fn winning_moves(
        &self,
        rule: &dyn Rule,
        position: &[u64],
        call: &Call,
        visit: &mut VisitMove,
    ) -> Flow {
        require_moves(rule, position, call)?;
        if self.outcome(rule, position, call)? != Outcome::Win {
            return Ok(());
        }
        rule.moves(position, call, &mut |index, before, after| match self
            .is_winning(rule, position, after, call)?
        {
            true => visit(index, before, after),
            false => Ok(()),
        })
    }

    /// None where there is no move, or where every move loses a game with draws.
    pub(super) fn best_move(
        &self,
        rule: &dyn Rule,
        position: &[u64],
        call: &Call,
    ) -> Result<Option<Move>> {
        require_moves(rule, position, call)?;
        let best = match scores(rule, call) {
            true => {
                let (wanted, mut best) = (self.score(rule, position, call)?.into(), None);
                self.each_lead(rule, position, call, &mut |lead, next| {
                    if lead == wanted && best.is_none() {
                        best = Some(memory::copy_of(next));
                    }
                })?;
                best.transpose()?
            }
            false if self.outcome(rule, position, call)? == Outcome::Loss => None,
            false => self.play(rule, position, true, call)?.best,
        };
        best.map(|next| Move::new(0, position, &next).ok_or_else(memory::out_of_memory))
            .transpose()
    }
}

/// Fails for a rule that gives no moves, because its states are not positions.
fn require_moves(rule: &dyn Rule, position: &[u64], call: &Call) -> Result<()> {
    match rule
        .program()
        .is_some_and(|(program, _)| program.start().is_some())
    {
        true => moves::first(|visit| rule.moves(position, call, visit)).map(drop),
        false => Ok(()),
    }
}
