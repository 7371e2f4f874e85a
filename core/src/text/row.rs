//! Follows the brackets, to find where each row ends.
//!
//! A row is a line, or an inner list of a list of lists. The errors name no line; the scanner
//! adds it.

use std::mem;

use super::chars::{BEFORE_ANSWER, CLOSING, CTRL_Z, OPENING};
use super::interface::{Layout, Sink};
use super::line::{Line, depth_after};
use crate::error::{Result, error};
use crate::words::quoted;

#[derive(Default)]
pub(super) struct Row {
    layout: Layout,
    /// How many brackets are open.
    pub(super) depth: u64,
    /// In a list of lists, the depth of the rows. Otherwise 0.
    row_depth: u64,
    after_ctrl_z: bool,
    seen: Seen,
}

/// What the row has held so far.
#[derive(Default)]
struct Seen {
    numbers: u64,
    /// The lists that have closed, and the count of numbers up to the end of the last.
    lists: u64,
    listed: u64,
    has_opened_list: bool,
    /// A bracket has opened, and no number has followed it.
    list_is_empty: bool,
    /// A line has ended inside a list that should have ended on it.
    list_is_broken: bool,
    has_winner: bool,
    /// The line of the last number.
    line: Option<u64>,
}

impl Row {
    pub(super) fn new(layout: Layout) -> Self {
        Self {
            layout,
            ..Self::default()
        }
    }

    /// Whether plain numbers and line ends can follow without this type's checks.
    pub(super) fn is_plain(&self) -> bool {
        let has_no_list = self.depth + self.row_depth + self.seen.lists == 0;
        !self.after_ctrl_z
            && (self.layout.has_cases() || (self.layout == Layout::Lines && has_no_list))
    }

    /// Catches up with the fast path, which has stopped at the start of a line or else within one.
    pub(super) fn after_plain(&mut self, is_within_line: bool) {
        self.seen = Seen::default();
        self.seen.numbers = is_within_line.into();
    }

    /// Reads what stands between two tokens.
    pub(super) fn gap(&mut self, gap: &str, line: u64, sink: &mut impl Sink) -> Result<()> {
        for c in gap.chars() {
            self.after_ctrl_z |= c == CTRL_Z;
            match c {
                _ if self.layout.has_cases() => {}
                _ if OPENING.contains(&c) => self.open(line, sink)?,
                _ if CLOSING.contains(&c) || c == BEFORE_ANSWER => self.close(line, sink)?,
                _ => {}
            }
            self.depth = depth_after(self.depth, c);
        }
        Ok(())
    }

    /// Counts a number, or refuses it if the row should have ended before it.
    pub(super) fn number(&mut self, token: &str, is_winner: bool, line: u64) -> Result<()> {
        let seen = &mut self.seen;
        let cause = if self.after_ctrl_z {
            "text follows a Ctrl-Z, which may only end the input"
        } else if seen.list_is_broken {
            "this list began on an earlier line, so it may be one position or several; \
             write it on one line, or leave out its brackets"
        } else if seen.has_winner {
            &format!(
                "{} follows the winner, which must end the line",
                quoted(token)
            )
        } else if self.depth < self.row_depth {
            return self.refuse_as_several();
        } else {
            (seen.numbers, seen.line) = (seen.numbers + 1, Some(line));
            (seen.list_is_empty, seen.has_winner) = (false, is_winner);
            return Ok(());
        };
        Err(error!(InvalidInput, "{cause}"))
    }

    fn open(&mut self, line: u64, sink: &mut impl Sink) -> Result<()> {
        // An inner list of examples may be a whole example, or only its position. It was a whole
        // example if another list follows it.
        if self.layout.has_answers() && self.depth > 0 && self.seen.lists > 0 {
            self.row_depth = self.depth + 1;
            self.end(line, sink)?;
        }
        if self.layout.is_by_line() && self.seen.numbers > self.seen.listed {
            return self.refuse_as_several();
        }
        (self.seen.has_opened_list, self.seen.list_is_empty) = (true, true);
        Ok(())
    }

    fn close(&mut self, line: u64, sink: &mut impl Sink) -> Result<()> {
        let seen = &mut self.seen;
        let (length, has_answers) = (seen.numbers - seen.listed, self.layout.has_answers());
        seen.list_is_broken = false;
        if mem::take(&mut seen.list_is_empty) {
            sink.empty_list();
        } else if length == 0 || (has_answers && seen.lists > 0 && length == 1) {
            // The bracket closes an outer list, or follows an answer.
            return Ok(());
        }
        (seen.lists, seen.listed) = (seen.lists + 1, seen.numbers);
        if self.depth > 1 && !has_answers {
            self.row_depth = self.depth;
            self.end(line, sink)?;
        }
        Ok(())
    }

    pub(super) fn end_line(
        &mut self,
        line: &Line,
        is_last: bool,
        sink: &mut impl Sink,
    ) -> Result<()> {
        let (tail, line) = (line.tail, line.number);
        let seen = &mut self.seen;
        let is_unfinished = seen.numbers > seen.listed;
        // A matrix ends its rows with semicolons, or has its brackets on lines of their own.
        let is_matrix = tail.contains(';') || !(seen.has_opened_list || tail.contains(','));
        match self.depth {
            _ if self.layout.has_cases() => {}
            0 => self.row_depth = 0,
            2.. if is_last && is_unfinished => {
                return Err(error!(InvalidInput, "a list of the input is not closed"));
            }
            _ if is_last => {}
            2.. => return Ok(()),
            _ if self.layout.has_answers() && seen.lists > 0 => return Ok(()),
            _ if is_unfinished && !is_matrix => {
                seen.list_is_broken = true;
                return Ok(());
            }
            _ => {}
        }
        self.end(line, sink)
    }

    fn end(&mut self, line: u64, sink: &mut impl Sink) -> Result<()> {
        let seen = mem::take(&mut self.seen);
        let answers = u64::from(self.layout.has_answers());
        // Each heap may have brackets of its own, as in `(3) (4)`.
        let is_one_list =
            (seen.lists == 1 || seen.lists == seen.listed) && seen.numbers <= seen.listed + answers;
        if self.layout.is_by_line() && seen.lists > 0 && !is_one_list {
            return self.refuse_as_several();
        }
        let has_empty_position = seen.lists > 0 && seen.listed == 0;
        if answers > 0 && seen.numbers + u64::from(has_empty_position) == 1 {
            return Err(error!(
                InvalidInput,
                "a line needs a position and then its answer, such as \"3 4 5 1\""
            ));
        }
        sink.end_row(seen.line.filter(|_| answers > 0).unwrap_or(line));
        Ok(())
    }

    fn refuse_as_several(&self) -> Result<()> {
        let advice = match self.layout {
            Layout::Typed => "give one list",
            _ => {
                "give each position a line of its own, or pass --index if the first labels the line"
            }
        };
        Err(error!(
            InvalidInput,
            "the numbers do not form one list, so they may be one position or several; {advice}"
        ))
    }
}
