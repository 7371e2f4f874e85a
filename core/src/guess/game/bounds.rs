//! Narrows a game's `valid` to the positions of which a formula can speak.

use super::learner::Learner;
use super::positions::SmallPositions;
use super::subject::Subject;
use crate::budget::cost::guess as cost;
use crate::error::{Error, ErrorKind, Result, error};
use crate::lang::integer::Comparison;

/// The positions that show where the rule has no meaning, and the highest bound that may exclude them.
const SURVEYED: usize = 300;
const HIGHEST_LOWER_BOUND: u64 = 3;
/// The errors that say nothing about one position.
const ENDS_SURVEY: [ErrorKind; 3] = [
    ErrorKind::LimitExceeded,
    ErrorKind::Cancelled,
    ErrorKind::CallbackFailed,
];
/// Any table and its tests show the effect of a constant up to this.
const SMALL_CONSTANT: u64 = 30;
/// The most positions of a table that is made larger to pass a constant.
const LARGEST_TABLE: u64 = 60_000;

/// Excludes the least values of a number, where the rule has no meaning or is drawn at those, as
/// at k = 0 in "take k". Any other such position is an error.
pub(super) fn exclude_faults(subject: &mut Subject) -> Result<()> {
    let mut surveyed = survey(subject)?;
    if let Some((first, Some(fault))) = surveyed.first()
        && surveyed.iter().all(|row| row.1.is_some())
    {
        return Err(subject.with_parameters(fault.clone(), first));
    }
    let named = subject.names.numbers.len();
    // The index past the named numbers stands for the least heap of the list.
    let value = |numbers: &[u64], index: usize| match index < named {
        true => numbers.get(index).copied(),
        false => numbers[named..].iter().min().copied(),
    };
    let mut bounds = vec![0; named + 1];
    while let Some((faulty, Some(fault))) = surveyed.iter().find(|row| row.1.is_some()).cloned() {
        // The number to bound is the one whose small values are most often faulty.
        let share = |index: usize| {
            let least = value(&faulty, index).filter(|&least| least < HIGHEST_LOWER_BOUND)?;
            let rows = surveyed
                .iter()
                .filter(|row| value(&row.0, index) <= Some(least));
            let percent = 100 * rows.clone().filter(|row| row.1.is_some()).count() / rows.count();
            (percent >= 25).then_some((percent, index, least))
        };
        let Some((_, index, least)) = (0..=named).filter_map(share).max() else {
            return Err(subject.with_parameters(fault, &faulty));
        };
        surveyed.retain(|row| value(&row.0, index) > Some(least));
        if surveyed.is_empty() {
            return Err(subject.with_parameters(fault, &faulty));
        }
        bounds[index] = least + 1;
    }
    let mut raised = bounds.into_iter().enumerate().filter(|bound| bound.1 > 0);
    raised.try_for_each(|(index, bound)| subject.narrow(index, Comparison::AtLeast, bound))
}

/// The smallest positions, each with the rule's error there or its refusal of a draw.
fn survey(subject: &Subject) -> Result<Vec<(Vec<u64>, Option<Error>)>> {
    let mut surveyed = Vec::new();
    let mut solve = |numbers: &[u64]| {
        let fault = match subject.answer(numbers, false) {
            Err(why) if ENDS_SURVEY.contains(&why.kind()) => return Err(why),
            answer => answer.err(),
        };
        surveyed.push((numbers.to_vec(), fault));
        Ok(())
    };
    let list = || SmallPositions::new(subject).list(subject, SURVEYED, &mut solve);
    match subject.attempt(cost::TABLE, list)? {
        Some(()) if surveyed.is_empty() => Err(error!(
            Unsupported,
            "guess learns from small positions, and `valid` allows none; widen it"
        )),
        _ => Ok(surveyed),
    }
}

/// The size of a table that goes well past the rule's constants, if that is more than `usual`.
pub(super) fn table_size(subject: &Subject, usual: usize) -> usize {
    let numbers = subject.shape(false).heaps.unwrap_or(64) as u32;
    let sizes = subject
        .constants
        .iter()
        .map(|constant| constant.saturating_mul(4).saturating_pow(numbers));
    let size = sizes.filter(|&size| size <= LARGEST_TABLE).max();
    usual.max(size.unwrap_or(0) as usize)
}

/// A rule may change at a large constant, where no test is likely to notice. So a conjecture keeps
/// below each constant that its table does not pass twice. Only a proof speaks of the rest.
///
/// This gives the narrowed game and a sentence on the reason, if there is such a constant.
pub(super) fn below_constants<'a>(learner: &Learner<'a>) -> Result<Option<(Subject<'a>, String)>> {
    let mut subject = learner.subject.clone();
    let shown = SMALL_CONSTANT.max(learner.small.reach() / 2);
    let Some(&constant) = subject.constants.iter().find(|&&constant| constant > shown) else {
        return Ok(None);
    };
    for index in 0..=subject.names.numbers.len() {
        subject.narrow(index, Comparison::Less, constant)?;
    }
    let why =
        format!("The rule may change at its constant {constant}, which is too large to test.");
    Ok(Some((subject, why)))
}
