//! Positions from text: one a line, or one typed by hand.

use std::mem;

use super::interface::{Layout, ReadOptions, Sink};
use super::reader::Reader;
use crate::budget::memory::out_of_memory;
use crate::error::{Result, error};

const MOST_HEAPS: usize = 10_000_000;
/// Typed text is read in chunks of this size, so that its rows cannot pile up.
const TYPED_CHUNK: usize = 64 << 10;

/// Reads one position a line, from chunks of any size.
pub struct PositionStream {
    reader: Reader,
    rows: Rows,
}

impl PositionStream {
    /// A heap below `least_heap` is a fault.
    pub fn new(least_heap: u64, options: ReadOptions) -> Self {
        Self {
            reader: Reader::new(Layout::Lines, Some(options)),
            rows: Rows {
                least_heap,
                ..Rows::default()
            },
        }
    }

    /// Reads examples: each position has its answer as one more number at its end. A winner may be
    /// a word, and is read as 1 for Alice and 0 for Bob.
    pub fn of_examples(are_winners: bool, options: ReadOptions) -> Self {
        let layout = if are_winners {
            Layout::Winners
        } else {
            Layout::Values
        };
        Self {
            reader: Reader::new(layout, Some(options)),
            rows: Rows::default(),
        }
    }

    /// Reads more of the text. The positions before a fault can still be drained.
    pub fn feed(&mut self, chunk: &[u8]) -> Result<()> {
        self.reader.feed(chunk, &mut self.rows)
    }

    /// Ends the text, and with it the last line.
    pub fn finish(&mut self) -> Result<()> {
        self.reader.finish(&mut self.rows)?;
        match self.rows.first_width {
            Some(_) => Ok(()),
            None => self.reader.scanner.titles.check_no_positions(),
        }
    }

    /// Hands over each finished position with its line number, and forgets them all. They wait
    /// while the first column may number the rows, or the first row the columns.
    pub fn drain<E>(
        &mut self,
        mut take: impl FnMut(u64, &[u64]) -> std::result::Result<(), E>,
    ) -> std::result::Result<(), E> {
        if self.reader.is_in_doubt() {
            return Ok(());
        }
        let finished = mem::take(&mut self.rows.line_start);
        let Rows { heaps, ends, .. } = &mut self.rows;
        let mut start = 0;
        let outcome = (ends.drain(..))
            .try_for_each(|(end, line)| take(line, &heaps[mem::replace(&mut start, end)..end]));
        heaps.drain(..finished);
        outcome
    }

    /// What was skipped, in words. The notes wait for the first position, since the last of them
    /// says how many columns it has.
    pub fn take_notes(&mut self) -> Vec<String> {
        let answers = self.reader.scanner.layout.has_answers().into();
        let width = self.rows.first_width.filter(|_| !self.reader.is_in_doubt());
        let heaps = width.map(|width| width.saturating_sub(answers));
        if heaps.is_none() && !self.reader.is_over() {
            return Vec::new();
        }
        let mut notes = self.reader.take_notes();
        match (notes.last_mut(), heaps) {
            (Some(note), Some(1)) => *note += "; 1 column is read as a heap",
            (Some(note), Some(count)) => *note += &format!("; {count} columns are read as heaps"),
            _ => {}
        }
        notes
    }
}

/// Reads the numbers of an argument or of a line typed at a prompt. `[]` is the empty list.
///
/// `options` is `None` where the user has no `--csv` to pass.
pub fn read_numbers(text: &[u8], options: Option<ReadOptions>) -> Result<Vec<u64>> {
    let mut reader = Reader::new(Layout::Typed, options);
    let mut rows = Rows::default();
    for chunk in text.chunks(TYPED_CHUNK) {
        reader.feed(chunk, &mut rows)?;
        rows.ends.truncate(2);
    }
    reader.finish(&mut rows)?;
    match rows.ends.len() {
        0 => Err(error!(InvalidInput, "no numbers were given")),
        1 => Ok(rows.heaps),
        _ => Err(error!(
            InvalidInput,
            "a list of lists is several positions, and only one may be given here"
        )),
    }
}

/// The positions that have not been drained, end to end.
#[derive(Default)]
struct Rows {
    least_heap: u64,
    heaps: Vec<u64>,
    /// For each finished position, its end in `heaps` and its line.
    ends: Vec<(usize, u64)>,
    /// Where the unfinished line starts in `heaps`.
    line_start: usize,
    /// The unfinished line is a position even if it holds no heap.
    has_empty_list: bool,
    /// The length of the first position, once there is one.
    first_width: Option<usize>,
}

impl Sink for Rows {
    #[inline]
    fn number(&mut self, heap: u64) -> Result<()> {
        let least = self.least_heap;
        if heap < least {
            return Err(error!(InvalidInput, "the heap must be at least {least}"));
        }
        let room = MOST_HEAPS - (self.heaps.len() - self.line_start);
        if room == 0 {
            return Err(error!(
                InvalidInput,
                "a position may have at most ten million heaps"
            ));
        }
        if self.heaps.len() == self.heaps.capacity() {
            // Doubling past the limit would not fit the longest position into 128 MB.
            let more = self.heaps.len().max(8).min(room);
            self.heaps
                .try_reserve_exact(more)
                .map_err(|_| out_of_memory())?;
        }
        self.heaps.push(heap);
        Ok(())
    }

    fn empty_list(&mut self) {
        self.has_empty_list = true;
    }

    #[inline]
    fn end_row(&mut self, line: u64) {
        if mem::take(&mut self.has_empty_list) || self.heaps.len() > self.line_start {
            self.first_width.get_or_insert(self.heaps.len());
            self.line_start = self.heaps.len();
            self.ends.push((self.line_start, line));
        }
    }
}
