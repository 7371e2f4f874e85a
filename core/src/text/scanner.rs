//! The general path: gathers characters into lines, and takes each line through the rules.

use std::mem;

use super::chars::{BEFORE_ANSWER, THIN_SPACE, is_gap, is_quote, normal_form};
use super::header::Header;
use super::interface::{Layout, ReadOptions, Sink};
use super::line::{Line, without_first_cell};
use super::number::{self, Fault};
use super::plain;
use super::row::Row;
use super::table::Table;
use super::titles::Titles;
use crate::error::{Error, ErrorKind, Result, error};
use crate::words::quoted;

/// A line with more bytes than this is read in parts, so that memory stays bounded.
const PART: usize = 4096;

#[derive(Default)]
pub(super) struct Scanner {
    pub(super) layout: Layout,
    options: Option<ReadOptions>,
    line: u64,
    /// The last character was a CR, so an LF now ends no line.
    after_return: bool,
    /// The line of the first number.
    pub(super) first_line: Option<u64>,
    pub(super) titles: Titles,
    /// None before the first row, and after the last.
    pub(super) table: Option<Table>,
    row: Row,
    /// What has been gathered of the current line and not yet read, in normal form.
    text: String,
    /// The last character of the current line that has been read, if any has.
    cut_after: Option<char>,
    /// The rest of the line belongs to a long comment or title.
    skips_rest: bool,
    /// The line has a full-width comma, which is never a decimal comma.
    has_wide_comma: bool,
    /// The line of a row that was one empty cell.
    empty_cell: Option<u64>,
    /// Turns the fast path off. It cannot skip a column, and the tests compare the two paths.
    pub(super) general_only: bool,
}

impl Scanner {
    pub(super) fn new(layout: Layout, options: Option<ReadOptions>) -> Self {
        Self {
            layout,
            options,
            line: 1,
            row: Row::new(layout),
            general_only: options.is_some_and(|options| options.index == Some(true)),
            ..Self::default()
        }
    }

    pub(super) fn feed(&mut self, text: &str, sink: &mut impl Sink) -> Result<()> {
        let mut rest = text.chars();
        loop {
            let at = text.len() - rest.as_str().len();
            let Some(raw) = rest.next() else {
                return Ok(());
            };
            let c = match (normal_form(raw), self.layout) {
                (None, _) => continue,
                (Some('\n'), Layout::Typed) => ' ',
                // Samples pasted from the web are full of these, and the count of cases guards them.
                (Some(THIN_SPACE), Layout::Contest) => ' ',
                (Some(c), _) => c,
            };
            let after_return = mem::replace(&mut self.after_return, raw == '\r');
            if c == '\n' {
                if raw != '\n' || !after_return {
                    self.end_line(false, sink)?;
                }
                continue;
            }
            if self.may_cut_before(c) {
                self.read_text(None, sink)?;
            }
            if self.skips_rest {
                continue;
            }
            if self.text.is_empty() && raw.is_ascii_digit() {
                let end = self.read_plain(text.as_bytes(), at, sink);
                if end > at {
                    rest = text[end..].chars();
                    continue;
                }
            }
            self.has_wide_comma |= raw == '，';
            self.text.push(c);
            if raw.is_ascii_digit() {
                // More digits only lengthen the token, so they are taken in one copy.
                let digits = rest
                    .as_str()
                    .bytes()
                    .take(20)
                    .take_while(u8::is_ascii_digit);
                let (digits, after) = rest.as_str().split_at(digits.count());
                self.text.push_str(digits);
                rest = after.chars();
            }
        }
    }

    pub(super) fn finish(&mut self, sink: &mut impl Sink) -> Result<()> {
        self.end_line(true, sink)?;
        self.check_row_numbers()?;
        self.table = None;
        Ok(())
    }

    /// Whether the text so far should be read now, before `next`, though its line has not ended.
    /// A cut after a comma or before a 0 is put off, since it may hide a `2,5` or a `1 000`.
    #[inline]
    fn may_cut_before(&self, next: char) -> bool {
        let ends_with_gap = || self.text.ends_with(|c| is_gap(c) && !is_quote(c));
        match self.text.len() / PART {
            // Lines mean nothing in a contest input, so the fast path may take over after any space.
            0 if self.layout == Layout::Contest && self.text.ends_with(' ') => {
                next.is_ascii_digit() && self.first_line.is_some() && !self.text.contains('#')
            }
            0 => false,
            1 => matches!(next, '1'..='9') && ends_with_gap() && !self.text.ends_with(','),
            2 => matches!(next, '1'..='9') && ends_with_gap(),
            3 => ends_with_gap(),
            _ => true,
        }
    }

    /// Lets the fast path read from `at`, if nothing there needs a check. Returns where it stopped.
    fn read_plain(&mut self, text: &[u8], at: usize, sink: &mut impl Sink) -> usize {
        let is_csv = self.options.is_some_and(|options| options.csv);
        let (end, separator) = match self.table.as_ref().and_then(Table::plain_separator) {
            _ if self.general_only || self.empty_cell.is_some() || !self.row.is_plain() => {
                return at;
            }
            _ if self.layout == Layout::Contest && self.first_line.is_some() => (text.len(), b' '),
            Some(byte) => (
                at + plain::safe_length(&text[at..], byte, is_csv, PART),
                byte,
            ),
            None => return at,
        };
        let end = plain::read(&text[..end], at, separator, &mut self.line, sink);
        if end > at {
            self.cut_after = Some(text[end - 1].into()).filter(|c| !matches!(c, '\n' | '\r'));
            self.after_return = text[end - 1] == b'\r';
            self.row.after_plain(self.cut_after.is_some());
        }
        end
    }

    fn end_line(&mut self, is_last: bool, sink: &mut impl Sink) -> Result<()> {
        self.read_text(Some(is_last), sink)?;
        (self.cut_after, self.skips_rest, self.has_wide_comma) = (None, false, false);
        self.line += 1;
        Ok(())
    }

    /// Reads what has been gathered. `end` is none within a line, and else whether it is the last.
    fn read_text(&mut self, end: Option<bool>, sink: &mut impl Sink) -> Result<()> {
        let mut text = mem::take(&mut self.text);
        // Row numbers come earlier in the text than a later fault, and often explain it.
        (self.read_part(&text, end, sink))
            .or_else(|fault| self.check_row_numbers().and(Err(fault)))?;
        self.cut_after = text.chars().next_back();
        text.clear();
        self.text = text;
        Ok(())
    }

    fn check_row_numbers(&self) -> Result<()> {
        (self.table.iter()).try_for_each(|table| table.check_row_numbers(self.layout))
    }

    fn read_part(&mut self, text: &str, end: Option<bool>, sink: &mut impl Sink) -> Result<()> {
        let hash = text.find('#').filter(|_| self.layout != Layout::Typed);
        let (text, mut comment) = text.split_at(hash.unwrap_or(text.len()));
        self.skips_rest |= hash.is_some();
        let marked;
        let mut line = Line {
            number: self.line,
            layout: self.layout,
            options: self.options.unwrap_or_default(),
            has_flags: self.options.is_some(),
            cut_after: self.cut_after,
            goes_on: end.is_none(),
            depth: self.row.depth,
            ..Line::default()
        };
        line.set_text(text);
        (self.skip_labels(&mut line, &mut comment)).map_err(|fault| self.locate(fault))?;
        if self.layout.has_answers() && line.text.contains([':', '>']) {
            let mark = BEFORE_ANSWER.to_string();
            marked = line.text.replace("->", &mark).replace(':', &mark);
            line.set_text(&marked);
        }
        // pandas saves a missing value in a single column as "". It counts once a row has followed,
        // since a spreadsheet writes the same for an empty line between a title and the header.
        if text == "\"\"" && self.layout != Layout::Contest {
            self.empty_cell = Some(self.line);
        }
        if !line.tokens.is_empty() && (self.layout != Layout::Contest || self.table.is_none()) {
            (line.check_shape(!self.has_wide_comma)).map_err(|fault| self.locate(fault))?;
            self.check_table(&line)?;
        }
        (self.read_tokens(&line, comment, end, sink)).map_err(|fault| self.locate(fault))
    }

    /// Takes out of a line what is not to be read: all of a title, or the cell that `--index` skips.
    fn skip_labels(&mut self, line: &mut Line, comment: &mut &str) -> Result<()> {
        let is_start = self.cut_after.is_none() && self.layout != Layout::Typed;
        if is_start && self.first_line.is_none() && self.titles.skip(line, comment)? {
            (*comment, self.skips_rest) = ("", true);
            line.set_text("");
        }
        if self.layout != Layout::Contest {
            line.check_comment(mem::take(comment))?;
        }
        if !is_start || line.options.index != Some(true) || line.tokens.is_empty() {
            return Ok(());
        }
        let (text, rest) = (line.text.trim(), without_first_cell(line.text));
        line.set_text(rest.unwrap_or(""));
        // A label such as `Case 1:` may have a line of its own.
        if line.tokens.is_empty() && !line.tail.contains(']') {
            self.titles.last_line = Some(self.line);
            if rest.is_none() || !text.ends_with([':', ')', '.']) {
                return Err(error!(
                    InvalidInput,
                    "--index finds no first column with a position after it in {}; \
                     start each line with its number or name, or leave out --index",
                    quoted(text)
                ));
            }
        }
        Ok(())
    }

    fn check_table(&mut self, row: &Line) -> Result<()> {
        if let Some(line) = self
            .empty_cell
            .take()
            .filter(|&line| line > self.titles.last.line)
        {
            return Err(error!(
                InvalidInput,
                "line {line}: the cell is empty; fill it in, or remove the line"
            ));
        }
        let table = match &mut self.table {
            Some(table) => table,
            none => {
                self.titles.check_first_number(row.tokens[0].text)?;
                let header = Header::new(&self.titles.last, row);
                header.check(row, &self.titles.before_last)?;
                none.insert(Table::new(row, &header))
            }
        };
        if row.cut_after.is_none() {
            table.weigh(row)?;
        }
        match self.layout {
            Layout::Contest | Layout::Typed => Ok(()),
            _ => table.check_cells(row),
        }
    }

    /// Passes on the numbers. A contest input is checked only as far as it has been read, so that
    /// the cases before a fault are answered however they are spread over lines.
    fn read_tokens(
        &mut self,
        line: &Line,
        comment: &str,
        end: Option<bool>,
        sink: &mut impl Sink,
    ) -> Result<()> {
        for run in line.runs(',') {
            if self.layout == Layout::Contest {
                line.check_groups(run.clone(), ',')?;
            }
            for place in run {
                self.read_token(line, place, sink)?;
                self.first_line.get_or_insert(self.line);
            }
        }
        line.check_comment(comment)?;
        self.row.gap(line.tail, self.line, sink)?;
        end.map_or(Ok(()), |is_last| self.row.end_line(line, is_last, sink))
    }

    fn read_token(&mut self, line: &Line, place: usize, sink: &mut impl Sink) -> Result<()> {
        let (text, value) = (
            line.tokens[place].text,
            number::parse(line.tokens[place].text),
        );
        let winner = value.err().and_then(|_| number::winner(text));
        self.row.gap(line.gap(place), self.line, sink)?;
        self.row.number(text, winner.is_some(), self.line)?;
        let refused = |fault: Error| fault.at(quoted(text));
        let fault = match (value, winner, self.layout) {
            (Ok(value), ..) | (_, Some(value), Layout::Winners) => {
                return sink.number(value).map_err(refused);
            }
            (Err(Fault::Negative(Some(size))), ..) if sink.negative(size).map_err(refused)? => {
                return Ok(());
            }
            (Err(fault), ..) => fault,
        };
        let advice = match (self.layout, winner) {
            _ if fault != Fault::Text || text.chars().all(char::is_numeric) => "",
            (Layout::Values, Some(_)) => "; leave out --grundy if the answers are winners",
            (Layout::Winners, _) if place > 0 => "; a winner is 1, 0, Alice or Bob",
            _ if self.first_line.is_none() => line.advice_above_numbers(),
            _ => "",
        };
        let (token, cause) = (quoted(text), fault.describe(text));
        Err(error!(InvalidInput, "{token} {cause}{advice}"))
    }

    /// Opens `fault` with its line. A heap that the sink refuses is a fault of the input.
    #[cold]
    fn locate(&self, fault: Error) -> Error {
        let fault = match fault.kind() {
            ErrorKind::InvalidPosition => error!(InvalidInput, "{fault}"),
            _ => fault,
        };
        match self.layout {
            Layout::Typed => fault,
            _ => fault.at(format_args!("line {}", self.line)),
        }
    }
}
