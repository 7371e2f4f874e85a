//! Winners for a task whose parameters change in every case, without the cost of making a game.
//!
//! Each gives none if the parameters are faulty. What answers the empty position answers every other.

use super::moore::Moore;
use super::subtraction::ClosedForm;
use crate::budget::meter::Meter;
use crate::model::call::{Call, Play};
use crate::model::rule::Rule;
use crate::search::sum;

pub(crate) fn one_two_k(k: u64, heaps: &[u64], play: Play) -> Option<bool> {
    (k > 0).then(|| first_wins(ClosedForm::OneTwoK { k }, heaps, play))
}

pub(crate) fn interval(least: u64, most: u64, heaps: &[u64], play: Play) -> Option<bool> {
    let form = ClosedForm::Interval { least, most };
    (1..=most)
        .contains(&least)
        .then(|| first_wins(form, heaps, play))
}

pub(crate) fn moore(k: u64, heaps: &[u64], play: Play) -> Option<bool> {
    let meter = Meter::new(1, None, None);
    Moore::new(k)
        .ok()?
        .first_wins(heaps, &Call { play, meter })
        .ok()?
}

fn first_wins(form: ClosedForm, heaps: &[u64], play: Play) -> bool {
    sum::first_wins_by_values(heaps.iter().map(|&heap| form.grundy(heap)), play)
}
