//! Exact solvers for stone games: the winner, the move and the proof, for heaps up to 2^64-1.
//!
//! Three functions answer the three best-known games:
//!
//! ```
//! assert!(stonegames::prime_first_wins(7)); // take 1 or a prime
//! assert!(stonegames::divisor_first_wins(30)?); // replace n by a divisor
//! assert!(!stonegames::one_two_k_first_wins(3, 4)?); // take 1, 2 or k
//! # Ok::<(), stonegames::Error>(())
//! ```
//!
//! [`Game`] answers every other question, about those and the rest of [`games`], or about a rule
//! of your own. An answer is exact, or it is an [`Error`].

mod arith;
mod budget;
mod error;
mod explain;
mod export;
mod game;
mod games;
mod guess;
mod guess_game;
#[doc(hidden)]
pub mod host;
mod lang;
mod model;
mod own_rule;
mod proof;
mod prove;
mod search;
mod solvers;
mod suggest;
mod tables;
mod task;
mod text;
mod words;

pub use budget::meter::Progress;
pub use error::{Error, ErrorKind};
pub use explain::Explanation;
pub use game::Game;
pub use games::catalogue::{GameInfo, games};
pub use guess::{Answer, Conjecture, guess, guess_grundy, guess_unordered};
pub use guess_game::{GameOrSpec, guess_game};
pub use model::moves::{Move, Verdict};
pub use model::outcome::Outcome;
pub use model::period::Period;
pub use proof::Proof;
pub use solvers::divisor::divisor_first_wins;
pub use solvers::one_two_k::{one_two_k_first_wins, one_two_k_first_wins_each};
pub use solvers::prime::prime_first_wins;
pub use task::{Task, judge};

/// The Rust page of the manual runs as a test.
#[cfg(doctest)]
#[doc = include_str!(concat!("../", env!("CARGO_PKG_README")))]
struct Manual;
