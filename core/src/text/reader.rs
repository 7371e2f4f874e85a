//! The reader as a whole: a decoder in front of the scanner.

use super::decoder::Decoder;
use super::interface::{Layout, ReadOptions, Sink};
use super::scanner::Scanner;
use crate::error::{Error, Result};

/// Reads one text: UTF-8, or UTF-16 with a byte order mark. What cannot be decoded becomes U+FFFD,
/// which is harmless in a comment and a fault in a token.
///
/// After a fault, every later call reports that fault again.
pub(crate) struct Reader {
    /// None once the text has ended.
    decoder: Option<Decoder>,
    pub(super) scanner: Scanner,
    fault: Option<Error>,
}

impl Reader {
    /// Without `options`, messages suggest no flag of the command.
    pub(crate) fn new(layout: Layout, options: Option<ReadOptions>) -> Self {
        Self {
            decoder: Some(Decoder::new()),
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

    fn scan(&mut self, bytes: &[u8], is_last: bool, sink: &mut impl Sink) -> Result<()> {
        match &mut self.decoder {
            Some(decoder) => decoder.feed(bytes, is_last, |text| self.scanner.feed(text, sink)),
            None => Ok(()),
        }
    }

    fn unless_failed(&mut self, step: impl FnOnce(&mut Self) -> Result<()>) -> Result<()> {
        if self.fault.is_none() {
            self.fault = step(self).err();
        }
        self.fault.clone().map_or(Ok(()), Err)
    }
}
