//! The expression language, a strict subset of Python. `docs/rules.md` describes it for users.
//!
//! Rules, guessed formulas, closed forms and the lengths in a format are all values of one
//! [`tree`]. [`parse`] reads it, [`print`] writes it back, and [`eval`] gives it its meaning.
//! A builtin is either a [`primitive`] or a function of `library.py`.
//! A task has two small notations of its own: its input [`format`](mod@format), and the [`line`](mod@line) that it prints.

mod divisor_loops;
pub(crate) mod emit;
pub(crate) mod eval;
pub(crate) mod format;
pub(crate) mod integer;
pub(crate) mod interval;
pub(crate) mod line;
pub(crate) mod linear;
pub(crate) mod loops;
pub(crate) mod parse;
pub(crate) mod primitive;
mod print;
pub(crate) mod program;
pub(crate) mod tree;
pub(crate) mod value;
