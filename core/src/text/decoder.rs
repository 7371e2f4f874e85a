//! Turns a stream of bytes into text, a piece at a time.

use encoding_rs::{CoderResult, UTF_8};

use crate::error::Result;

/// The most text that is decoded at a time. It stays in the cache until it is scanned.
const PIECE: usize = 128 << 10;
/// The bytes of one call to the decoder. glibc copies more than about 2 KiB with `rep movsb`, which
/// on AMD processors can be so slow that it takes a third of the judge's time.
const STEP: usize = 2 << 10;
/// The room for decoded text beyond a chunk's length, for a character that the last chunk began.
const SPARE: usize = 32;

pub(super) struct Decoder {
    stream: encoding_rs::Decoder,
    piece: String,
}

impl Decoder {
    pub(super) fn new() -> Self {
        Self {
            stream: UTF_8.new_decoder(),
            piece: String::new(),
        }
    }

    /// Hands `take` the text of the next bytes.
    pub(super) fn feed(
        &mut self,
        mut bytes: &[u8],
        is_last: bool,
        mut take: impl FnMut(&str) -> Result<()>,
    ) -> Result<()> {
        loop {
            if self.piece.is_empty() {
                self.piece.reserve_exact(bytes.len().min(PIECE) + SPARE);
            }
            let step = &bytes[..bytes.len().min(STEP)];
            let (result, read, _) = self.stream.decode_to_string(step, &mut self.piece, is_last);
            bytes = &bytes[read..];
            if bytes.is_empty() || result == CoderResult::OutputFull {
                take(&self.piece)?;
                self.piece.clear();
            }
            if bytes.is_empty() && result == CoderResult::InputEmpty {
                return Ok(());
            }
        }
    }
}
