//! The reader as a whole: a decoder in front of the scanner.

use encoding_rs::CoderResult;
#[cfg(not(target_family = "wasm"))]
use encoding_rs::Decoder;

use super::interface::{Layout, ReadOptions, Sink};
use super::scanner::Scanner;
#[cfg(target_family = "wasm")]
use super::small_decoder::Decoder;
use crate::error::{Error, Result};

/// The most text that is decoded at a time. It stays in the cache until it is scanned.
const PIECE: usize = 128 << 10;
/// The bytes of one call to the decoder. glibc copies more than about 2 KiB with `rep movsb`, which
/// on AMD processors can be so slow that it takes a third of the judge's time.
const STEP: usize = 2 << 10;
/// The room for decoded text beyond a chunk's length, for a character that the last chunk began.
const SPARE: usize = 32;

/// Reads one text: UTF-8, or UTF-16 with a byte order mark. What cannot be decoded becomes U+FFFD,
/// which is harmless in a comment and a fault in a token.
///
/// After a fault, every later call reports that fault again.
pub(crate) struct Reader {
    /// None once the text has ended.
    decoder: Option<Decoder>,
    decoded: String,
    pub(super) scanner: Scanner,
    fault: Option<Error>,
}

impl Reader {
    /// Without `options`, messages suggest no flag of the command.
    pub(crate) fn new(layout: Layout, options: Option<ReadOptions>) -> Self {
        Self {
            #[cfg(not(target_family = "wasm"))]
            decoder: Some(encoding_rs::UTF_8.new_decoder()),
            #[cfg(target_family = "wasm")]
            decoder: Some(Decoder::default()),
            decoded: String::new(),
            scanner: Scanner::new(layout, options),
            fault: None,
        }
    }

    pub(crate) fn feed(&mut self, chunk: &[u8], sink: &mut impl Sink) -> Result<()> {
        self.unless_failed(|reader| reader.scan(chunk, false, sink))
    }

    pub(crate) fn finish(&mut self, sink: &mut impl Sink) -> Result<()> {
        self.unless_failed(|reader| {
            reader.scan(&[], true, sink)?;
            reader.decoder = None;
            reader.scanner.finish(sink)
        })
    }

    /// The line of the first number, once there is one.
    pub(crate) fn first_line(&self) -> Option<u64> {
        self.scanner.first_line
    }

    /// The line of the latest title that was skipped.
    pub(crate) fn title_line(&self) -> Option<u64> {
        self.scanner.titles.last_line
    }

    /// What was skipped since the last call, in words.
    pub(crate) fn take_notes(&mut self) -> Vec<String> {
        std::mem::take(&mut self.scanner.titles.notes)
    }

    /// Whether the rows so far may yet be refused together, so that their answers must wait.
    pub(crate) fn is_in_doubt(&self) -> bool {
        self.scanner.table.iter().any(|table| table.is_in_doubt())
    }

    /// Whether the text has ended, or a fault has stopped the reading.
    pub(super) fn is_over(&self) -> bool {
        self.decoder.is_none() || self.fault.is_some()
    }

    fn scan(&mut self, mut bytes: &[u8], is_last: bool, sink: &mut impl Sink) -> Result<()> {
        while let Some(decoder) = &mut self.decoder {
            if self.decoded.is_empty() {
                self.decoded.reserve_exact(bytes.len().min(PIECE) + SPARE);
            }
            let step = &bytes[..bytes.len().min(STEP)];
            let (result, read, _) = decoder.decode_to_string(step, &mut self.decoded, is_last);
            bytes = &bytes[read..];
            if bytes.is_empty() || result == CoderResult::OutputFull {
                self.scanner.feed(&self.decoded, sink)?;
                self.decoded.clear();
            }
            if bytes.is_empty() && result == CoderResult::InputEmpty {
                break;
            }
        }
        Ok(())
    }

    fn unless_failed(&mut self, step: impl FnOnce(&mut Self) -> Result<()>) -> Result<()> {
        if self.fault.is_none() {
            self.fault = step(self).err();
        }
        self.fault.clone().map_or(Ok(()), Err)
    }
}
