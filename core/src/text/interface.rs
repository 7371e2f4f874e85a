//! What a caller tells the reader, and how it takes the numbers.

use crate::error::Result;

/// The command's flags that bear on reading.
#[derive(Clone, Copy, Debug, Default)]
pub struct ReadOptions {
    /// A comma separates numbers even where it might group thousands.
    pub csv: bool,
    /// Whether the first line is a header, to be skipped. None if the user has not said.
    pub header: Option<bool>,
    /// Whether the first column labels the rows, to be skipped. None if the user has not said.
    pub index: Option<bool>,
}

/// What the text is, which decides what may stand in it besides numbers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Layout {
    /// A contest input whose count of cases is known, so that a misread number would show.
    Contest,
    /// A contest input with no count of cases. `width` is the numbers in a case, if that is fixed.
    Uncounted { width: Option<usize> },
    /// One position a line.
    #[default]
    Lines,
    /// On each line, a position and then its winner, which may be a word.
    Winners,
    /// On each line, a position and then its Grundy value.
    Values,
    /// One position, typed as arguments or at a prompt: no titles, comments or line numbers.
    Typed,
}

impl Layout {
    /// Whether each line is a position. The commands that read such text have `--index`.
    pub(super) fn is_by_line(self) -> bool {
        self == Self::Lines || self.has_answers()
    }

    /// Whether the text is cases, which may be spread over lines and brackets in any way.
    pub(super) fn has_cases(self) -> bool {
        matches!(self, Self::Contest | Self::Uncounted { .. })
    }

    /// Whether the last number of a line is an answer, and no heap.
    pub(super) fn has_answers(self) -> bool {
        matches!(self, Self::Winners | Self::Values)
    }

    /// What to do about a first column that may number the rows.
    pub(super) fn index_advice(self) -> &'static str {
        match self.is_by_line() {
            true => "pass --index to skip it, or --no-index if it holds heaps",
            false => "remove it, or write plain numbers with single spaces between them",
        }
    }
}

/// Takes what the reader finds.
pub(crate) trait Sink {
    /// Takes a number, or says why not. A refusal must change nothing: the fast path stops at
    /// one, and the general path then offers the number again in order to name its token.
    fn number(&mut self, value: u64) -> Result<()>;

    /// Takes the number `-magnitude` and returns true, if a negative number may stand here.
    fn negative(&mut self, _magnitude: u64) -> Result<bool> {
        Ok(false)
    }

    /// Notes a pair of brackets with nothing between them.
    fn empty_list(&mut self) {}

    /// Notes the end of a line, or of an inner list of a list of lists.
    fn end_row(&mut self, _line: u64) {}
}
