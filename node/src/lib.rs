//! The backend of `node/lib`, which is its only caller.
//!
//! One source builds both the Node addon and the WebAssembly module: napi and wasm-bindgen each
//! export the functions that carry their attribute, and `transport` holds what differs between
//! them. The addon needs `catch_unwind`, without which a panic would abort Node.
//!
//! The JavaScript side checks types and ranges, and owns the public classes. Numbers cross as
//! bigints and typed arrays, since an Array crosses a hundred times more slowly. A slice of a typed
//! array may be the array itself, so the JavaScript side passes a copy wherever a rule, a monitor
//! or another thread could reach the original during the call.

// In WebAssembly most of the transport's types are aliases, so converting to them does nothing.
#![cfg_attr(not(addon), allow(clippy::useless_conversion))]

pub mod failure;
pub mod game;
pub mod guess;
pub mod hooks;
pub mod playground;
pub mod solvers;
pub mod task;
#[cfg_attr(addon, path = "transport/addon.rs")]
#[cfg_attr(not(addon), path = "transport/wasm.rs")]
pub mod transport;
