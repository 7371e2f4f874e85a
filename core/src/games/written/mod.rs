//! A user's rule as text. `docs/rules.md` describes it.
//!
//! A [`Template`] is what the text says whatever its parameters are, and [`Written`] is one game of
//! it. [`method`] chooses between the catalogue, a dense table and the search.

mod amounts;
mod answers;
mod cell;
mod columns;
mod dense;
mod layout;
mod listing;
mod machine;
mod method;
mod rule;
mod template;
mod theorems;

pub(crate) use rule::Written;
pub(crate) use template::Template;
