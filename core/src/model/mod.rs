//! The vocabulary that games, searches and explanations share.

pub(crate) mod call;
pub(crate) mod formula;
pub(crate) mod listing;
pub(crate) mod moves;
pub(crate) mod outcome;
pub(crate) mod page;
pub(crate) mod period;
pub(crate) mod period_wording;
pub(crate) mod quotient;
pub(crate) mod rule;
pub(crate) mod winners;
