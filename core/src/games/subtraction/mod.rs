//! Take an amount from a fixed set.
//!
//! A set with a [`ClosedForm`] needs no table; any other is tabulated. Every such game obeys the
//! misere Nim rule, because a heap of value 0 that has a move has one to value 1 (Ferguson, 1974).

mod closed_form;
mod family;
pub(super) mod formula;
mod lengths;
mod set;
mod solved;
mod tabulated;

pub(crate) use closed_form::ClosedForm;
pub(crate) use set::TakeSet;
pub(crate) use solved::Solved;

use crate::model::rule::Rule;

/// The game of this set, with the best solution that the set allows.
pub(crate) fn rule(set: TakeSet) -> Box<dyn Rule> {
    match ClosedForm::of(&set) {
        Some(form) => Box::new(Solved::new(set, form)),
        None => Box::new(tabulated::Tabulated::new(set)),
    }
}
