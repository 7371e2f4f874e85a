//! The one text reader: bytes go in, in chunks of any size, and numbers come out.
//!
//! [`reader`] decodes the bytes. [`scanner`] gathers them into lines, but leaves stretches of
//! plain digits to the fast path in [`plain`]. Any other line goes through these steps:
//!
//! 1. [`line`] splits it into tokens, and [`titles`] skips it if it is text above the first number.
//! 2. [`shape`] refuses a line that has two meanings, such as `1 000` or `(1) 3 3`.
//! 3. [`header`] and [`table`] compare it with the names and the rows above it.
//! 4. [`number`] reads each token, and [`row`] follows the brackets to find where a position ends.
//!
//! Every buffer has a fixed bound.

mod chars;
#[cfg_attr(target_family = "wasm", path = "decoder_wasm.rs")]
mod decoder;
mod header;
mod interface;
mod kernel;
mod line;
mod number;
mod plain;
mod positions;
mod reader;
mod row;
mod scanner;
mod shape;
mod table;
#[cfg(test)]
mod tests;
mod titles;

pub(crate) use chars::ascii_form;
pub use interface::ReadOptions;
pub(crate) use interface::{Layout, Sink};
pub(crate) use number::read_number;
pub use positions::{PositionStream, read_numbers};
pub(crate) use reader::Reader;
