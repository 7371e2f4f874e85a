//! Turns bytes into text in WebAssembly, where every text arrives whole.
//!
//! encoding_rs would link the tables of all its encodings, which add 110 kB to the gzipped module.

use encoding::DecoderTrap;
use encoding::all::UTF_8;

use crate::error::Result;

pub(super) struct Decoder;

impl Decoder {
    pub(super) fn new() -> Self {
        Self
    }

    pub(super) fn feed(
        &mut self,
        whole: &[u8],
        _is_last: bool,
        take: impl FnOnce(&str) -> Result<()>,
    ) -> Result<()> {
        let (text, _) = encoding::decode(whole, DecoderTrap::Replace, UTF_8);
        take(&text.expect("bad bytes are replaced"))
    }
}
