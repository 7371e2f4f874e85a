//! Games whose heaps are independent: a move changes one heap.
//!
//! Under normal play the position is lost exactly when the XOR of its Grundy values is 0
//! (Sprague and Grundy). Under misere play the Nim rule, where a game obeys it, makes the one
//! exception: if no value exceeds 1, the position is lost exactly when the XOR is 1.

use crate::budget::cost::games as cost;
use crate::budget::memory;
use crate::error::{Result, error};
use crate::model::call::{Call, Play};
use crate::model::listing::{Flow, Visit, VisitMove, sort_descending};
use crate::model::page::Pages;
use crate::model::rule::{Facts, HeapRule, Rule, as_next_states};

/// Lists the moves of a position, given a way to list the options of one heap.
pub(crate) fn moves(
    position: &[u64],
    options: impl Fn(u64, &mut Visit) -> Flow,
    call: &Call,
    visit: &mut VisitMove,
) -> Flow {
    position.iter().enumerate().try_for_each(|(index, &heap)| {
        call.meter.charge_input(cost::POSITION_HEAP)?;
        options(heap, &mut |parts| visit(index, &[heap], parts))
    })
}

/// Lists the next states of a sorted state, in which equal heaps have the same ones.
pub(crate) fn next_states(
    rule: &impl Rule,
    state: &[u64],
    options: impl Fn(u64, &mut Visit) -> Flow,
    call: &Call,
    pages: Pages,
) -> Flow {
    let mut visit = as_next_states(rule, state, call, pages);
    for (index, &heap) in state.iter().enumerate() {
        if index == 0 || heap != state[index - 1] {
            options(heap, &mut |parts| visit(index, &[heap], parts))?;
        }
    }
    Ok(())
}

/// Each way to read `next` as `position` with one heap replaced by some parts, starting with the
/// first heap that differs. The heaps before and after that one must match, which leaves few ways.
pub(crate) fn replacements<'a>(
    position: &'a [u64],
    next: &'a [u64],
    call: &'a Call,
) -> impl Iterator<Item = Result<(u64, Vec<u64>)>> {
    let same = |(old, new): &(&u64, &u64)| old == new;
    let prefix = position.iter().zip(next).take_while(same).count();
    let from_the_end = position.iter().rev().zip(next.iter().rev());
    let suffix = from_the_end.take_while(same).count();
    let added = next.len().checked_sub(position.len());
    let indices = position.len().saturating_sub(suffix + 1)..position.len().min(prefix + 1);
    indices.rev().map_while(move |index| {
        let parts = &next[index..=index + added?];
        Some(memory::copy_of(parts).and_then(|mut parts| {
            sort_descending(&mut parts);
            call.meter.charge(parts.len() as u64)?;
            Ok((position[index], parts))
        }))
    })
}

fn values_settle<H: HeapRule>(play: Play) -> bool {
    play == Play::Normal || H::OBEYS_NIM_RULE
}

/// The XOR of some Grundy values, and how many of them exceed 1.
#[derive(Clone, Copy, Default)]
struct Total {
    xor: u64,
    large: usize,
}

impl Total {
    fn of(values: impl IntoIterator<Item = u64>) -> Self {
        values
            .into_iter()
            .fold(Self::default(), |total, value| Self {
                xor: total.xor ^ value,
                large: total.large + usize::from(value > 1),
            })
    }

    fn without(self, value: u64) -> Self {
        Self {
            xor: self.xor ^ value,
            large: self.large - usize::from(value > 1),
        }
    }

    /// The one value that, added to these, makes a lost position.
    fn losing_complement(self, play: Play) -> u64 {
        self.xor ^ u64::from(play == Play::Misere && self.large == 0)
    }
}

/// The winner of heaps with these Grundy values. Under misere play it needs the Nim rule.
pub(crate) fn first_wins_by_values(values: impl IntoIterator<Item = u64>, play: Play) -> bool {
    Total::of(values).losing_complement(play) != 0
}

/// Refuses the first heap that the game does not allow.
fn check_heaps<H: HeapRule>(heaps: &[u64], names_index: bool) -> Result<()> {
    let least = H::LEAST_HEAP;
    let Some(index) = heaps.iter().position(|&heap| heap < least) else {
        return Ok(());
    };
    let error = error!(
        InvalidPosition,
        "the heap must be at least {least} in this game, not {}", heaps[index]
    );
    Err(if names_index {
        error.at_index(index)
    } else {
        error
    })
}

/// Within this block, a method of `self` is the [`HeapRule`]'s.
impl<H: HeapRule> Rule for H {
    fn facts(&self, _: Play) -> Facts {
        Facts {
            least_heap: H::LEAST_HEAP,
            is_sum: true,
            obeys_nim_rule: H::OBEYS_NIM_RULE,
            cost_per_heap: H::COST_PER_HEAP,
            ..Facts::default()
        }
    }

    fn validate(&self, position: &[u64]) -> Result<()> {
        check_heaps::<H>(position, position.len() > 1)
    }

    fn moves(&self, position: &[u64], call: &Call, visit: &mut VisitMove) -> Flow {
        let options = |heap, visit: &mut Visit| self.options(heap, call, visit);
        moves(position, options, call, visit)
    }

    /// A move shrinks its heap, so the first heap that differs is the one that moved.
    fn is_move(&self, position: &[u64], next: &[u64], call: &Call) -> Result<bool> {
        let first = replacements(position, next, call).next().transpose()?;
        Ok(first.is_some_and(|(heap, parts)| self.is_option(heap, &parts)))
    }

    fn simplify(&self, position: &mut Vec<u64>, call: &Call) -> Result<()> {
        let mut kept = 0;
        for index in 0..position.len() {
            if let Some(heap) = self.simplify(position[index], call)? {
                position[kept] = heap;
                kept += 1;
            }
        }
        position.truncate(kept);
        sort_descending(position);
        Ok(())
    }

    fn next_states(&self, state: &[u64], call: &Call, pages: Pages) -> Flow {
        let options = |heap, visit: &mut Visit| self.options(heap, call, visit);
        next_states(self, state, options, call, pages)
    }

    fn first_wins(&self, position: &[u64], call: &Call) -> Result<Option<bool>> {
        Ok(match position {
            _ if !values_settle::<H>(call.play) => None,
            &[heap] => Some(self.first_wins(heap, call)?),
            _ => Some(first_wins_by_values(
                self.grundy_each(position, call)?,
                call.play,
            )),
        })
    }

    fn grundy(&self, position: &[u64], call: &Call) -> Result<Option<u64>> {
        Ok(Some(match position {
            &[heap] => self.grundy(heap, call)?,
            _ => Total::of(self.grundy_each(position, call)?).xor,
        }))
    }

    fn winning_moves(
        &self,
        position: &[u64],
        call: &Call,
        visit: &mut VisitMove,
    ) -> Flow<Option<()>> {
        if !values_settle::<H>(call.play) {
            return Ok(None);
        }
        if let [heap] = *position {
            let visit = &mut |parts: &[u64]| visit(0, position, parts);
            return self.winning_options(heap, call, visit).map(Some);
        }
        let values = self.grundy_each(position, call)?;
        let total = Total::of(values.iter().copied());
        for (index, (&heap, &value)) in position.iter().zip(&values).enumerate() {
            let wanted = total.without(value).losing_complement(call.play);
            if wanted != value {
                call.meter.charge_input(cost::POSITION_HEAP)?;
                let visit = &mut |parts: &[u64]| visit(index, &[heap], parts);
                self.options_worth(heap, wanted, call, visit)?;
            }
        }
        Ok(Some(()))
    }

    fn best_move(&self, position: &[u64], call: &Call, visit: &mut VisitMove) -> Flow<Option<()>> {
        match *position {
            [heap] => self.best_option(heap, call, &mut |parts| visit(0, position, parts)),
            _ => Ok(None),
        }
    }

    fn game_length(&self, state: &[u64], call: &Call) -> Result<Option<u64>> {
        match *state {
            [heap] => self.game_length(heap, call),
            _ => Ok(None),
        }
    }

    fn first_wins_each(&self, heaps: &[u64], call: &Call) -> Result<Option<Vec<bool>>> {
        check_heaps::<H>(heaps, true)?;
        let winners = values_settle::<H>(call.play).then(|| self.first_wins_each(heaps, call));
        winners.transpose()
    }

    fn grundy_each(&self, heaps: &[u64], call: &Call) -> Result<Option<Vec<u64>>> {
        check_heaps::<H>(heaps, true)?;
        self.grundy_each(heaps, call).map(Some)
    }
}
