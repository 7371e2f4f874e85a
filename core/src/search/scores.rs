//! Games that are played for points: the lead of the player to move, by depth-first search.
//!
//! The lead of a state is the most, over its options, of the gain less the next state's lead. With
//! no move it is 0.

use super::depth_first::cycle_error;
use super::state_map::StateMap;
use crate::budget::cost::search as cost;
use crate::error::{Error, Result, error};
use crate::lang::integer::Int;
use crate::model::call::Call;
use crate::model::listing::completed;
use crate::model::page::{list_at, push_list};
use crate::model::rule::Rule;
use crate::words;

/// A state that waits for the leads of its options.
struct Frame {
    /// Where the state, and then its unsolved options, start in `words`.
    state: usize,
    options: usize,
    /// The next of those options.
    cursor: usize,
    best: Option<Int>,
}

/// The lead of a state. `leads` holds those that are known, each plus `i64::MAX`.
pub(super) fn lead(
    rule: &dyn Rule,
    root: &[u64],
    leads: &mut StateMap,
    call: &Call,
) -> Result<i64> {
    let meter = &call.meter;
    let known = |leads: &StateMap, state: &[u64]| {
        leads
            .get(state)
            .map(|lead| Int::from(lead) - Int::from(i64::MAX))
    };
    // Each option is two words of gain, and then its length and its numbers.
    let (mut words, mut frames) = (vec![0, 0], Vec::<Frame>::new());
    let (mut state, mut next) = (Vec::new(), Some(2));
    push_list(&mut words, root)?;
    loop {
        if let Some(start) = next
            .take()
            .filter(|&start| known(leads, list_at(&words, start)).is_none())
        {
            crate::budget::memory::copy_into(&mut state, list_at(&words, start))?;
            check_for_cycle(&frames, &words, &state)?;
            let (options, mut best) = (words.len(), None);
            let look_up = cost::look_up(leads.hashed_bytes());
            meter.charge(cost::SCORED_STATE + look_up)?;
            meter.fits(
                leads.bytes() + (size_of_val(&frames[..]) + size_of_val(&words[..])) as u64,
            )?;
            completed(rule.scored_options(&state, call, &mut |gain, option| {
                meter.charge(look_up)?;
                match known(leads, option) {
                    Some(lead) => best = best.max(Some(gain.saturating_sub(lead))),
                    None => {
                        meter.reserve(&mut words, 3 + option.len() as u64)?;
                        words.extend([gain as u64, (gain >> 64) as u64]);
                        push_list(&mut words, option)?;
                    }
                }
                Ok(())
            }))?;
            meter.reserve(&mut frames, 1)?;
            frames.push(Frame {
                state: start,
                options,
                cursor: options,
                best,
            });
        }
        let Some(frame) = frames.last_mut() else {
            return Ok(known(leads, root).unwrap_or_default() as i64);
        };
        if frame.cursor < words.len() {
            let option = list_at(&words, frame.cursor + 2);
            match known(leads, option) {
                Some(lead) => {
                    let gain =
                        Int::from(words[frame.cursor]) | Int::from(words[frame.cursor + 1]) << 64;
                    frame.best = frame.best.max(Some(gain.saturating_sub(lead)));
                    frame.cursor += 3 + option.len();
                }
                None => next = Some(frame.cursor + 2),
            }
            continue;
        }
        let (state, lead) = (list_at(&words, frame.state), frame.best.unwrap_or(0));
        if lead.unsigned_abs() > i64::MAX as u128 {
            return Err(too_large(state));
        }
        leads.insert(state, (lead + Int::from(i64::MAX)) as u64)?;
        words.truncate(frame.options);
        frames.pop();
    }
}

/// A search that has met a cycle goes round it for ever. So it is enough to compare each new state
/// with the one at the last depth that is a power of 2 (Brent's method).
fn check_for_cycle(frames: &[Frame], words: &[u64], state: &[u64]) -> Result<()> {
    let Some(earlier) = frames
        .len()
        .checked_ilog2()
        .map(|exponent| &frames[(1 << exponent) - 1..])
    else {
        return Ok(());
    };
    match list_at(words, earlier[0].state) == state {
        true => Err(cycle_error(
            earlier.iter().map(|frame| list_at(words, frame.state)),
            "",
        )),
        false => Ok(()),
    }
}

fn too_large(state: &[u64]) -> Error {
    error!(
        Unsupported,
        "the lead at position {} is past 2^63-1 points either way",
        words::position(state)
    )
}
