//! The lines above the first number: titles and the header, which are skipped.

use std::mem;

use super::chars::{CLOSING, DELIMITERS, words};
use super::header::{Title, is_index_name};
use super::interface::Layout;
use super::line::{Line, Token};
use super::number;
use crate::error::{Result, error};
use crate::words::quoted;

/// The titles that get a note each.
const MOST_NOTES: u64 = 10;
/// What programs print in the place of a number. Case does not matter.
const MISSING_VALUES: &str =
    "nan nat na n/a n.a. null nil none undefined missing inf infinity true false";

#[derive(Default)]
pub(super) struct Titles {
    /// The last title, which may be the header, and the one before it.
    pub(super) last: Title,
    pub(super) before_last: Title,
    /// The last line that was skipped and might have been meant as numbers.
    pub(super) last_line: Option<u64>,
    /// The last title that gives a number, as `T=3` does.
    labelled: Title,
    /// The first comment such as `#1 3 3`.
    numbered_line: Option<u64>,
    count: u64,
    pub(super) notes: Vec<String>,
}

impl Titles {
    /// Skips a line if it is a title or the header, and says whether it was.
    pub(super) fn skip(&mut self, line: &Line, comment: &str) -> Result<bool> {
        check_kind_of_file(line)?;
        let (text, has_index) = (line.text, line.options.index == Some(true));
        if line.number == 1 && line.options.header == Some(true) && text.len() + comment.len() > 0 {
            self.add(&format!("{text}{comment}"), true, 1);
            return Ok(true);
        }
        let Some(first) = line.tokens.first() else {
            // NumPy writes its header as a comment, and a spreadsheet may name a column "#".
            if words(comment.trim_start_matches("# "))
                .next()
                .is_some_and(is_index_name)
            {
                self.keep(comment, line.number);
            } else if comment.starts_with("#1") && words(&comment[2..]).any(number::all_digits) {
                self.numbered_line.get_or_insert(line.number);
            }
            return Ok(false);
        };
        let is_word = |token: &Token| token.text.starts_with(char::is_alphabetic);
        let heads_index = line.tokens.iter().all(is_word)
            || text.split(DELIMITERS).next().is_some_and(is_index_name)
            || (first.gap.starts_with([' ', '\t', ';', ',']) && line.counts_from_0());
        // R heads the columns of a matrix with [,1] [,2].
        let is_header = first.gap.ends_with(" [,") || (has_index && heads_index);
        if !is_header && (has_index || !is_word(first) || first.gap.contains(CLOSING)) {
            return Ok(false);
        }
        // With no count of cases, nothing would show that a row had been skipped as a title.
        let is_missing = |token: &Token| {
            (MISSING_VALUES.split(' ')).any(|word| word.eq_ignore_ascii_case(token.text))
        };
        let has_digit = !is_header && text.contains(char::is_numeric);
        if line.layout != Layout::Contest && (has_digit || line.tokens.iter().all(is_missing)) {
            let advice = match has_digit && is_missing(first) {
                true => "; fill in the missing value, or remove the line",
                false => line.advice_above_numbers(),
            };
            let word = quoted(first.text);
            return Err(error!(InvalidInput, "{word} is not a number{advice}"));
        }
        self.add(text, is_header, line.number);
        Ok(true)
    }

    fn add(&mut self, text: &str, is_header: bool, line: u64) {
        self.keep(text, line);
        if !is_header && labelled_number(text).is_some() {
            self.labelled = self.last.clone();
        }
        (self.count, self.last_line) = (self.count + 1, Some(line));
        let role = if is_header { "the header" } else { "a title" };
        if self.count <= MOST_NOTES {
            let text = quoted(text.trim());
            (self.notes).push(format!("skipped line {line} as {role}: {text}"));
        } else if self.count == MOST_NOTES + 1 {
            (self.notes).push(format!("skipped more titles from line {line} on"));
        }
    }

    fn keep(&mut self, text: &str, line: u64) {
        // pandas prints the name of its index on a line of its own, below the header.
        if words(text).count() > 1 || !text.ends_with("  ") {
            let text = text.trim_start_matches("# ").to_owned();
            self.before_last = mem::replace(&mut self.last, Title { line, text });
        }
    }

    /// Refuses a title that may hold the count of cases, given the `first` number below it.
    ///
    /// If a count of n were skipped, a first case of n - 1 would pass for the count of the others.
    pub(super) fn check_first_number(&self, first: &str) -> Result<()> {
        let Title { line, text } = &self.labelled;
        match (labelled_number(text), number::parse(first)) {
            (Some((value, is_assignment)), Ok(first))
                if first != value && (is_assignment || value.checked_sub(1) == Some(first)) =>
            {
                Err(error!(
                    InvalidInput,
                    "line {line}: {} may be a title, or the first number of the input; \
                     write {value} alone, or start the line with \"# \"",
                    quoted(text.trim())
                ))
            }
            _ => Ok(()),
        }
    }

    /// Refuses a text without positions, if something that was skipped may have been one.
    pub(super) fn check_no_positions(&self) -> Result<()> {
        match (self.numbered_line, self.last_line) {
            (Some(line), _) => Err(error!(
                InvalidInput,
                "line {line}: a # starts a comment, so no position is left; \
                 if the lines are numbered, remove each # and pass --index"
            )),
            (None, Some(line)) => Err(error!(
                InvalidInput,
                "line {line}: no numbers follow this line, which was skipped as a title; \
                 write each position as numbers on a line of its own"
            )),
            (None, None) => Ok(()),
        }
    }
}

/// Refuses a line that shows the file to be of a kind that cannot be read.
fn check_kind_of_file(line: &Line) -> Result<()> {
    let has_key = line.text.contains("\":") || line.text.contains("':");
    let is_object = has_key && line.tokens[0].in_list && line.text.contains(char::is_numeric);
    let cause = if line.text.starts_with("PK\u{3}\u{4}") {
        "this is a zip file, such as an Excel workbook (xlsx), and not text; save the sheet as CSV"
    } else if is_object {
        "this is JSON or JSON Lines with objects, whose fields cannot be read; \
         write each position as a list, such as [3, 4], or save the table as CSV"
    } else {
        return Ok(());
    };
    Err(error!(InvalidInput, "{cause}"))
}

/// The number in `T=3`, `T 3`, `cases: 3` or `cases,3`, but not in `Sample Input 3` or `P3`. With it
/// comes whether the label is one letter and `=` or `:`, which no real title is.
fn labelled_number(title: &str) -> Option<(u64, bool)> {
    let (label, rest) = title.split_at(title.find(|c: char| c.is_ascii_digit())?);
    let name = label.trim_end_matches([' ', '\t', '"', '=', ':', ',', ';']);
    let joint = &label[name.len()..];
    let is_letter = name.trim_start_matches([' ', '\t', '"']).len() == 1;
    let is_labelled = !joint.trim_matches(' ').is_empty() || (is_letter && !joint.is_empty());
    let value = number::parse(words(rest).next()?).ok()?;
    is_labelled.then_some((value, is_letter && joint.contains(['=', ':'])))
}
