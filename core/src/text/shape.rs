//! Refuses a line that has two meanings: digits that may be one number, a first number that may
//! label the line, or a comment that may be a cell. The errors name no line; the scanner adds it.

use std::ops::Range;

use super::chars::{BEFORE_ANSWER, CLOSING, OPENING, THIN_SPACE, is_bracket, is_gap, is_quote};
use super::interface::Layout;
use super::line::{Line, Token};
use super::number::{all_digits, is_grouped, is_zero_padded};
use crate::error::{Result, error};
use crate::words::quoted;

/// A longer run of tokens is a list, whatever it looks like.
const MOST_GROUPS: usize = 64;
/// The errors of spreadsheets, in any language, that are shaped neither like `#REF!` nor `#N/A`.
const UNMARKED_ERRORS: &str = "NV YOK HIÁNYZIK NEDOSTUPNÝ NENÍ_K_DISPOZICI GETTING_DATA";

impl<'a> Line<'a> {
    /// Applies the rules for a whole line. Where a count of cases guards the text, that is only
    /// the rule on labels, and the scanner checks the runs with commas as it comes to them.
    pub(super) fn check_shape(&self, may_have_decimals: bool) -> Result<()> {
        self.check_label()?;
        if self.layout == Layout::Contest {
            return Ok(());
        }
        for joint in [THIN_SPACE, ',', ' '] {
            (self.runs(joint)).try_for_each(|run| self.check_groups(run, joint))?;
        }
        if may_have_decimals {
            self.check_decimal_commas()?;
        }
        let cells = self.tokens.chunk_by(|_, next| !divides(next, &[';']));
        if !self.layout.has_cases() && cells.filter(|cell| cell.len() > 1).count() > 1 {
            return Err(error!(
                InvalidInput,
                "the semicolons may separate heaps or whole positions; \
                 write one position a line, and separate all its heaps alike"
            ));
        }
        Ok(())
    }

    /// Splits the places of the tokens into runs, within which `joint` alone stands between them.
    pub(super) fn runs(&self, joint: char) -> impl Iterator<Item = Range<usize>> {
        let runs = (self.tokens).chunk_by(move |_, next| next.gap.chars().eq([joint]));
        runs.scan(0, |end, run| {
            *end += run.len();
            Some(*end - run.len()..*end)
        })
    }

    /// Refuses a run that may be one number with its digits in groups.
    pub(super) fn check_groups(&self, run: Range<usize>, joint: char) -> Result<()> {
        let (tokens, is_guarded) = (&self.tokens[run.clone()], self.layout == Layout::Contest);
        // Quotes are how a CSV file says that a comma does not separate.
        let csv_decides = joint == ',' && !self.is_quoted(&run);
        let is_list = is_guarded && csv_decides && tokens[0].in_list;
        if tokens.len() == 1 || is_list || (csv_decides && self.options.csv) {
            return Ok(());
        }
        // `1 234` and `[1,234]` are everyday positions, but `1 234;5` and `[1,234, 5]` are not.
        let may_be_one = || match joint {
            ' ' => self.is_quoted(&run) || self.has_gap_with(&['\t', ';', ',']),
            _ => !csv_decides || !self.is_whole_list(&run),
        };
        let are_thousands = self.is_uncut(&run, joint)
            && tokens.len() <= MOST_GROUPS
            && is_grouped(tokens.iter().enumerate().map(|(place, token)| match place {
                0 => token.text.trim_start_matches('+'),
                _ => whole_part(token),
            }))
            && may_be_one();
        // A leading zero gives a group away, unless the numbers look padded to one width.
        let is_group = |pair: &[Token]| {
            let (before, group) = (pair[0].text, whole_part(&pair[1]));
            is_zero_padded(group)
                && !is_zero_padded(before)
                && (joint != ',' || !is_zero_padded(tokens[0].text))
                && match (joint, group.len()) {
                    _ if is_guarded => whole_part(&tokens[tokens.len() - 1]).len() == 3,
                    (',', 2) => before.len() != 2 || tokens.len() == 2 || tokens[2].text.len() == 3,
                    (',', length) => length <= 4 || before.len() != length,
                    (_, length) => matches!(length, 3 | 4) && before.len() <= length,
                }
        };
        let shown = match tokens.windows(2).find(|pair| is_group(pair)) {
            None if !are_thousands => return Ok(()),
            Some(pair) if !are_thousands && (joint != ',' || tokens.len() > 8) => pair,
            _ => tokens,
        };
        let parts: Vec<_> = shown.iter().map(|token| token.text).collect();
        if matches!(parts[..], [_, decimals] if decimals.len() == 2) {
            return decimal_comma(shown, csv_decides && self.has_flags);
        }
        Err(error!(
            InvalidInput,
            "{} may be one number or {}; write {} or \"{}\"{}",
            quoted(&parts.join(if joint == ',' { "," } else { " " })),
            if parts.len() == 2 { "two" } else { "several" },
            parts.concat(),
            parts.join(", "),
            csv_advice(csv_decides && self.has_flags)
        ))
    }

    /// Refuses a pair such as `2,5` where something other than that comma separates the numbers.
    fn check_decimal_commas(&self) -> Result<()> {
        let tokens = &self.tokens;
        let pairs = self.runs(',').filter(|run| {
            run.len() == 2
                && tokens[run.clone()]
                    .iter()
                    .all(|token| all_digits(token.text))
                && !self.gap(run.end).starts_with(',')
                && !self.gap(run.start).ends_with(',')
                && !self.is_whole_list(run)
                && self.is_uncut(run, ',')
        });
        let has_cells = self.has_gap_with(&['\t', ';']);
        for (place, run) in pairs.enumerate() {
            let is_cell = has_cells || self.is_quoted(&run);
            if is_cell || (place > 0 && self.layout != Layout::Typed && !self.options.csv) {
                return decimal_comma(&tokens[run], !is_cell && self.has_flags);
            }
        }
        Ok(())
    }

    /// Refuses a first number that a mark, quotes, or padding before a tab set apart from the rest.
    fn check_label(&self) -> Result<()> {
        let [first, second, ..] = &self.tokens[..] else {
            return Ok(());
        };
        let is_settled = self.options.index.is_some();
        if is_settled || self.layout == Layout::Typed || self.cut_after.is_some() {
            return Ok(());
        }
        let gap = second.gap;
        // NumPy ends every number of a row with a point, and a numbered line only the first.
        let has_point = (first.text.ends_with('.') && !second.text.contains('.'))
            && !first.in_list
            && !gap.contains(',');
        let has_mark = !second.in_list && (gap.contains(CLOSING) || gap.contains(BEFORE_ANSWER));
        let has_quotes = first.gap.ends_with(is_quote)
            && gap.starts_with(is_quote)
            && gap.matches(is_quote).count() == 1;
        let is_padded = (first.gap.ends_with("  ") || gap.starts_with("  "))
            && !first.in_list
            && gap.trim_start_matches(' ') == "\t"
            && !self.gap(2).starts_with("  ");
        let is_label = match self.layout {
            Layout::Contest => is_padded && first.text == "1",
            _ => has_point || (self.heaps().len() > 1 && (has_mark || has_quotes || is_padded)),
        };
        if is_label {
            let advice = self.layout.index_advice();
            return Err(error!(
                InvalidInput,
                "the first number is set apart, so it may number the line; {advice}"
            ));
        }
        Ok(())
    }

    /// Refuses a `comment` that is really a cell of a spreadsheet, such as `#N/A` or `#####`.
    pub(super) fn check_comment(&self, comment: &str) -> Result<()> {
        if comment.is_empty() {
            return Ok(());
        }
        let follows_number = self.cut_after.is_some() || !self.tokens.is_empty();
        let (cell, rest) = comment.split_at(comment.find(is_gap).unwrap_or(comment.len()));
        let name = &cell[1..];
        let (has_words, has_digits) = (
            rest.contains(char::is_alphabetic),
            rest.contains(char::is_numeric),
        );
        let is_delimited = rest.starts_with([',', ';', '\t', '"']);
        let is_error = !name.contains(char::is_lowercase)
            && name.contains(char::is_alphabetic)
            && (name.ends_with(['!', '?'])
                || (name.chars().count() == 3 && name.contains('/'))
                || UNMARKED_ERRORS.split(' ').any(|known| known == name));
        // A cell that is too narrow for its number. Up to three also open a Markdown heading.
        let is_hashes = name.len() > 2 && name.bytes().all(|byte| byte == b'#');
        let is_cell = if is_error {
            is_delimited || !has_words || rest.trim_start().starts_with('#')
        } else if self.text.ends_with([',', ';', '"']) {
            !name.is_empty() && (is_delimited || rest.is_empty())
        } else if is_delimited {
            let is_commented_row = name.is_empty() || name.starts_with(char::is_numeric);
            !is_commented_row && !has_words && (has_digits || (is_hashes && rest.contains('#')))
        } else {
            is_hashes && !has_words && !rest.contains('#') && (has_digits || follows_number)
        };
        if is_cell {
            return Err(error!(
                InvalidInput,
                "{} is not a number; mend that cell of the spreadsheet, or start a comment with \"# \"",
                quoted(cell)
            ));
        }
        Ok(())
    }

    /// Whether one of `delimiters` stands between two heaps. Anything may stand before an answer.
    fn has_gap_with(&self, delimiters: &[char]) -> bool {
        let heaps = self.heaps();
        heaps.iter().skip(1).any(|next| divides(next, delimiters))
    }

    fn is_quoted(&self, run: &Range<usize>) -> bool {
        self.gap(run.start).ends_with(is_quote) && self.gap(run.end).starts_with(is_quote)
    }

    /// Whether the run is in a list, and no other token of that list is beside it.
    fn is_whole_list(&self, run: &Range<usize>) -> bool {
        self.tokens[run.start].in_list
            && (run.start == 0 || self.gap(run.start).contains(OPENING))
            && (run.end == self.tokens.len() || self.gap(run.end).contains(CLOSING))
    }

    /// Whether all of the run is in this part of a long line.
    fn is_uncut(&self, run: &Range<usize>, joint: char) -> bool {
        (run.start > 0 || self.cut_after != Some(joint))
            && (run.end < self.tokens.len() || !self.goes_on || !self.tail.starts_with(joint))
    }
}

/// Whether one of `delimiters` stands before `token`, other than between two lists.
fn divides(token: &Token, delimiters: &[char]) -> bool {
    token.gap.contains(delimiters) && !token.gap.contains(is_bracket)
}

fn whole_part<'a>(token: &Token<'a>) -> &'a str {
    (token.text.split_once('.')).map_or(token.text, |(whole, _)| whole)
}

fn csv_advice(csv_decides: bool) -> &'static str {
    if csv_decides { ", or pass --csv" } else { "" }
}

fn decimal_comma(pair: &[Token], csv_decides: bool) -> Result<()> {
    let (whole, decimals) = (pair[0].text, pair[1].text);
    Err(error!(
        InvalidInput,
        "{} may be one number with a decimal comma, or two; \
         write whole numbers without decimals, or \"{whole}, {decimals}\"{}",
        quoted(&format!("{whole},{decimals}")),
        csv_advice(csv_decides)
    ))
}
