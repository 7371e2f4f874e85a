//! Compares each row with the first, so that a saved table does not gain a column of row numbers or
//! a row of column numbers, and so that no empty cell shifts its columns.
//!
//! While that takes more rows to decide, the table is *in doubt*, and its answers must wait.

use super::header::Header;
use super::interface::Layout;
use super::line::{Line, pattern};
use super::number;
use crate::error::{Result, error};

/// A first column that counts up through this many rows is refused without a look at the rest.
const ROWS_THAT_DECIDE: u64 = 1000;

pub(super) struct Table {
    first_line: u64,
    delimiter: Option<char>,
    /// The [`pattern`] that the rows must follow: the header's, or else the first row's.
    model: String,
    has_header: bool,
    /// While the first row may number the columns: its width, and whether it is indented.
    column_numbers: Option<(usize, bool)>,
    /// While the first column has counted up on every row: the number that is due next.
    next_number: Option<u64>,
    /// The rows that have counted up, and how many are evidence of row numbers.
    rows: u64,
    enough_rows: u64,
}

impl Table {
    /// Looks at the first row. Lists, and plain digits between single spaces, raise no doubt.
    pub(super) fn new(row: &Line, header: &Header) -> Self {
        let (layout, options, heaps) = (row.layout, row.options, row.heaps());
        let has_gap = |is_odd: fn(&str) -> bool| heaps.iter().any(|heap| is_odd(heap.gap));
        let is_indented = row.gap(0).starts_with([' ', '\t', ';', ',']);
        let is_padded = row.gap(0).starts_with(' ') || has_gap(|gap| gap.contains("  "));
        let is_table = is_indented || has_gap(|gap| !matches!(gap, "" | " "));
        let is_uneven =
            heaps.len() > 2 && heaps[1].gap.trim_matches(' ') != heaps[2].gap.trim_matches(' ');
        // R heads a single column with x.
        let may_be_names = header.names.len() > 1 || header.names == ["x"];
        let is_headed = (may_be_names && (header.fits || header.is_one_short))
            || (is_table && options.header == Some(true));

        let has_spare_column = match layout {
            Layout::Uncounted { width } => width.is_some_and(|width| heaps.len() > width),
            _ => layout.is_by_line() && heaps.len() > 1,
        };
        let may_number_rows =
            (is_table || is_headed) && has_spare_column && options.index.is_none();
        let is_unguarded = !matches!(layout, Layout::Contest | Layout::Typed);
        let may_number_columns = (is_table && is_unguarded && row.counts_from_0())
            && (!header.fits && options.header != Some(false) && options.index != Some(true));
        let first = number::parse(row.tokens[0].text).ok();

        let has_header = header.fits
            && header.delimiter.is_some()
            && options.index != Some(false)
            && !header.names.iter().skip(1).all(|name| name.is_empty());
        let own = pattern(&row.cells(row.delimiter));
        Self {
            first_line: row.number,
            delimiter: row.delimiter,
            model: match has_header {
                true => pattern(&header.names),
                false => own.replace(own.trim(), &"x".repeat(own.trim().len())),
            },
            has_header,
            column_numbers: may_number_columns.then_some((row.tokens.len(), is_indented)),
            next_number: first.filter(|&n| n <= 1 && may_number_rows && !row.tokens[0].in_list),
            rows: 0,
            enough_rows: 3 - u64::from(is_headed || is_padded || is_uneven),
        }
    }

    pub(super) fn is_in_doubt(&self) -> bool {
        self.column_numbers.is_some() || self.next_number.is_some()
    }

    /// The separator of the rows that the fast path may read unchecked, if there are such rows.
    pub(super) fn plain_separator(&self) -> Option<u8> {
        let separator = self.delimiter.unwrap_or(' ');
        (!self.is_in_doubt() && !self.model.starts_with(' ')).then_some(separator as u8)
    }

    /// Takes a row, the first one too, as evidence for or against the doubts.
    pub(super) fn weigh(&mut self, row: &Line) -> Result<()> {
        let line = self.first_line;
        if let Some((width, is_indented)) = self.column_numbers.take_if(|_| row.number > line) {
            let has_index = is_indented && row.tokens.len() == width + 1;
            let skip = match line {
                _ if has_index && row.layout.is_by_line() => "pass --index to skip it",
                1 if row.has_flags && !has_index => "pass --header to skip it",
                _ => "remove it",
            };
            let keep = match row.layout.is_by_line() {
                true => "pass --no-header if it is a position",
                false => "write it with single spaces if it is a case",
            };
            // A lone 0 is an everyday position, and `0,1` an everyday example.
            if has_index || width > 1 + usize::from(row.layout.has_answers()) {
                return Err(error!(
                    InvalidInput,
                    "line {line}: the first row may number the columns; {skip}, or {keep}"
                ));
            }
        }
        let Some(next) = self.next_number else {
            return Ok(());
        };
        match row.heaps().first().map(|first| number::parse(first.text)) {
            Some(Ok(first)) if first == next => self.next_number = Some(next + 1),
            // The row is about to be refused, and the doubt may be the better message.
            Some(Err(_)) => return Ok(()),
            _ => self.next_number = None,
        }
        self.rows += 1;
        // Very long rows decide early, since all of them would have to be kept.
        match self.rows == ROWS_THAT_DECIDE || row.goes_on {
            true => self.check_row_numbers(row.layout),
            false => Ok(()),
        }
    }

    /// Refuses the table if the rows so far are evidence enough of row numbers.
    pub(super) fn check_row_numbers(&self, layout: Layout) -> Result<()> {
        if self.next_number.is_none() || self.rows < self.enough_rows {
            return Ok(());
        }
        let (line, advice) = (self.first_line, layout.index_advice());
        Err(error!(
            InvalidInput,
            "line {line}: the first column counts up, so it may number the rows; {advice}"
        ))
    }

    /// Refuses an empty cell that would shift the columns after it, or make a heap the answer.
    pub(super) fn check_cells(&self, row: &Line) -> Result<()> {
        let Some(delimiter) = row.delimiter.or(self.delimiter) else {
            return Ok(());
        };
        // Of two rows that disagree, the fault is in the one with more empty cells.
        let refuse = |is_here: bool, what: &str| {
            let line = if is_here { row.number } else { self.first_line };
            let advice = "fill it in, or remove the line";
            Err(error!(InvalidInput, "line {line}: {what}; {advice}"))
        };
        let whole = pattern(&row.cells(Some(delimiter)));
        let (used, model) = (whole.trim_end(), self.model.trim_end());
        let (empty, usual) = (whole.len() - used.len(), self.model.len() - model.len());
        let has_hole = (used.match_indices(' ')).any(|(at, _)| model.get(at..=at) != Some(" "))
            || (row.goes_on && empty > 1)
            || (row.tokens.iter()).any(|token| token.in_list && token.gap.contains(",,"));
        let is_whole = row.cut_after.is_none() && !row.goes_on;
        let fills_hole = is_whole && whole.len() > 1 && whole.find('x') < model.find('x');
        if has_hole || fills_hole {
            return refuse(has_hole, "a cell is empty, which would shift the next ones");
        }
        // A delimiter may end every line, and then it leaves no answer out. Only a header shows that
        // a row with more of them than the others is complete.
        let is_ragged = match used.len() == model.len() {
            true => empty > usual && !self.has_header,
            false => empty != usual,
        };
        let is_short = self.has_header
            && row.tokens.len() < model.matches('x').count()
            && !row.text.contains(['[', '(']);
        if row.layout.has_answers() && is_whole && (is_ragged || is_short) {
            let is_here = empty > usual || self.has_header;
            return refuse(is_here, "the answer's cell is empty");
        }
        Ok(())
    }
}
