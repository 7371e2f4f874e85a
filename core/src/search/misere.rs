//! Misere play of a game that has a quotient.
//!
//! A quotient answers any number of heaps at once, but may be costly or infinite where a search is
//! quick. So the two take turns, each longer than the last, and each keeps what it has learnt.

use std::sync::Arc;

use crate::budget::cost::games as cost;
use crate::budget::memory;
use crate::error::Result;
use crate::model::call::Call;
use crate::model::listing::{Flow, VisitMove, completed, stop_if};
use crate::model::period::Period;
use crate::model::quotient::{Element, IDENTITY, Quotient};
use crate::model::rule::Rule;

/// The work of the first turns. It finds most quotients that have a period.
const FIRST_TURN: u64 = 2_000_000;
const TURN_GROWTH: u64 = 4;

/// What the turns have found out about a position.
pub(super) enum Found {
    Quotient(Arc<Quotient>),
    FirstWins(bool),
    /// The quotient stops at this heap, so only a full search is left.
    QuotientEndsAt(u64),
    NoQuotient,
}

pub(super) fn take_turns(
    rule: &dyn Rule,
    position: &[u64],
    call: &Call,
    mut search: impl FnMut() -> Result<bool>,
) -> Result<Found> {
    let largest = position.iter().copied().max().unwrap_or(0);
    let (mut work, most) = (FIRST_TURN, call.meter.quotient_share());
    while let Some(quotient) = rule.quotient(largest, work, &call.meter)? {
        if quotient.covers(largest) {
            return Ok(Found::Quotient(quotient));
        }
        work = work.max(quotient.too_little_work);
        if work >= most {
            return Ok(Found::QuotientEndsAt(quotient.last_heap()));
        }
        match call.meter.within(work, &mut search) {
            Ok(first_wins) => return Ok(Found::FirstWins(first_wins)),
            Err(error) => error.unless_out_of_reach()?,
        }
        work = work.saturating_mul(TURN_GROWTH).min(most);
    }
    Ok(Found::NoQuotient)
}

pub(super) fn winning_moves(
    rule: &dyn Rule,
    quotient: &Quotient,
    position: &[u64],
    call: &Call,
    visit: &mut VisitMove,
) -> Flow {
    if quotient.is_lost(IDENTITY, position) {
        return Ok(());
    }
    let mut after = memory::filled(position.len(), IDENTITY)?;
    for index in (1..position.len()).rev() {
        after[index - 1] = quotient.product(after[index], &position[index..=index]);
    }
    // A heap past the verified ones has the element and the options of one in their last period.
    let count = quotient.last_heap() + 1;
    let alike =
        (quotient.period).map(|period| Period::new(count - period.period(), period.period()));
    let (mut before, mut has_none) = (IDENTITY, memory::filled(quotient.elements.len(), false)?);
    for (index, (&heap, after)) in position.iter().zip(after).enumerate() {
        call.meter.charge_input(cost::POSITION_HEAP)?;
        let has_none = &mut has_none[alike.map_or(heap, |alike| alike.fold(heap)) as usize];
        if !*has_none {
            *has_none = true;
            let rest = quotient.monoid.times(before, after);
            winning_options(rule, quotient, heap, rest, call, &mut |_, before, after| {
                *has_none = false;
                visit(index, before, after)
            })?;
        }
        before = quotient.product(before, &[heap]);
    }
    Ok(())
}

/// Lists the moves of a heap that leave a lost position, beside heaps whose product is `rest`.
///
/// Options come by their larger part, descending. Once more stones have left that part than there
/// are verified heaps, the options repeat with the period, so a whole period without one is the end.
fn winning_options(
    rule: &dyn Rule,
    quotient: &Quotient,
    heap: u64,
    rest: Element,
    call: &Call,
    visit: &mut VisitMove,
) -> Flow {
    let period = quotient.period.map_or(u64::MAX, |period| period.period());
    let (mut idle_from, mut is_end) = (quotient.last_heap(), false);
    let listing = rule.moves(&[heap], call, &mut |index, before, after| {
        call.meter.charge(cost::OCTAL_SPLIT)?;
        let gone = heap - after[0];
        if quotient.is_lost(rest, after) {
            idle_from = idle_from.max(gone);
            return visit(index, before, after);
        }
        is_end = gone.saturating_sub(idle_from) > period;
        stop_if(is_end)
    });
    stop_if(!completed(listing)? && !is_end)
}
