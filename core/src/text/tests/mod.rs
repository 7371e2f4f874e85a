//! Tests of the reader. Each text is read whole, in chunks and with the fast path off.

mod cases;
mod files;
mod properties;

use super::{Layout, ReadOptions, Reader, Sink};
use crate::error::{ErrorKind, Result, error};

/// The number that [`Reading`] refuses, as a game refuses a heap.
const FORBIDDEN: u64 = 666;

/// All that a reader made of a text.
#[derive(Debug, Default, PartialEq)]
struct Reading {
    numbers: Vec<u64>,
    /// For each line, its number and the count of numbers up to its end.
    line_ends: Vec<(u64, usize)>,
    empty_lists: usize,
    notes: Vec<String>,
    fault: Option<String>,
}

impl Sink for Reading {
    fn number(&mut self, value: u64) -> Result<()> {
        if value == FORBIDDEN {
            return Err(error!(InvalidPosition, "forbidden"));
        }
        self.numbers.push(value);
        Ok(())
    }

    fn empty_list(&mut self) {
        self.empty_lists += 1;
    }

    fn end_row(&mut self, line: u64) {
        self.line_ends.push((line, self.numbers.len()));
    }
}

fn read_chunks<'a>(mut reader: Reader, chunks: impl IntoIterator<Item = &'a [u8]>) -> Reading {
    let mut sink = Reading::default();
    // Feeding on after a fault must change nothing.
    for chunk in chunks {
        let _ = reader.feed(chunk, &mut sink);
    }
    let fault = reader.finish(&mut sink).err();
    assert!(fault.iter().all(|f| f.kind() == ErrorKind::InvalidInput));
    Reading {
        notes: reader.take_notes(),
        fault: fault.map(|fault| fault.to_string()),
        ..sink
    }
}

/// Reads `text` in every way, and checks that they all agree.
fn read_with(layout: Layout, options: ReadOptions, text: &[u8]) -> Reading {
    let reader = || Reader::new(layout, Some(options));
    let mut general = reader();
    general.scanner.general_only = true;
    let expected = read_chunks(general, [text]);
    let shown = text.escape_ascii();
    for size in [1, 2, 3, 7, 131, 257, usize::MAX] {
        let chunks = text.chunks(size).flat_map(|chunk| [chunk, &[]]);
        assert_eq!(read_chunks(reader(), chunks), expected, "{shown}");
    }
    expected
}

fn read(layout: Layout, text: impl AsRef<[u8]>) -> Reading {
    read_with(layout, ReadOptions::default(), text.as_ref())
}

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    let units = [0xfeff].into_iter().chain(text.encode_utf16());
    units.flat_map(bytes).collect()
}
