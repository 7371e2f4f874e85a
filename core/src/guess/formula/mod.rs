//! What the search builds formulas from, and how one that it finds is put into English and into
//! the rule language.

pub(super) mod eval;
mod kernels;
pub(super) mod names;
pub(super) mod operation;
pub(super) mod phrase;
pub(super) mod sequence;
#[cfg(test)]
mod tests;
pub(super) mod translation;
pub(super) mod vocabulary;
pub(super) mod wording;
