//! A user's own rule: a function that lists options, solved by the search.

mod callback;
mod distinct;
mod record;
mod rules;
mod running;
mod sink;

pub(crate) use callback::Callback;
pub(crate) use rules::{Lister, rule};
pub use sink::OptionSink;
