//! The C interface of stonegames. It converts values and errors, and holds no game logic.
//!
//! `include/stonegames.h` is generated from this crate, so doc comments on public items are
//! written for a C reader. The conventions that open the header are in `cbindgen.toml`. They are
//! the safety contract of every function here.

#![allow(non_camel_case_types, reason = "types carry their C names")]
#![allow(clippy::missing_safety_doc, reason = "the contract is stated once")]

mod boundary;

// The header lists functions in the order of these groups.
mod solvers;

mod game;
mod methods;
mod moves;

mod guess;
mod proof;
mod task;

mod callbacks;
mod catalogue;
mod error;
mod text;
