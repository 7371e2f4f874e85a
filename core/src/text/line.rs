//! A line as tokens, and as the cells of a table.

use super::chars::{CLOSING, DELIMITERS, OPENING, THIN_SPACE, is_gap, is_quote, words};
use super::interface::{Layout, ReadOptions};

/// A line without its comment, in normal form. A very long line comes as several of these.
#[derive(Default)]
pub(super) struct Line<'a> {
    pub(super) number: u64,
    pub(super) layout: Layout,
    pub(super) options: ReadOptions,
    /// Whether the user can pass the command's flags, so that a message may suggest one.
    pub(super) has_flags: bool,
    /// The character before `text`, if that is not the start of its line.
    pub(super) cut_after: Option<char>,
    /// More of the line follows `text`.
    pub(super) goes_on: bool,
    /// The brackets that are open where `text` starts.
    pub(super) depth: u64,
    pub(super) text: &'a str,
    pub(super) tokens: Vec<Token<'a>>,
    /// What follows the last token.
    pub(super) tail: &'a str,
    /// What separates the cells, if anything does. A tab that only indents the line does not.
    pub(super) delimiter: Option<char>,
}

pub(super) struct Token<'a> {
    /// What stands between this token and the one before it.
    pub(super) gap: &'a str,
    pub(super) text: &'a str,
    pub(super) in_list: bool,
}

impl<'a> Line<'a> {
    /// Makes `text` the line's text. The delimiter stays, since `--index` may have cut it off.
    pub(super) fn set_text(&mut self, text: &'a str) {
        let (mut tail, mut open) = (text, self.depth);
        self.tokens.clear();
        while let Some(start) = tail.find(|c| !is_gap(c)) {
            let (gap, rest) = tail.split_at(start);
            // A quote inside a token, as in 1'000, is part of it.
            let ends = |&(at, c): &(usize, char)| {
                is_gap(c) && !(is_quote(c) && rest[at + 1..].starts_with(|c| !is_gap(c)))
            };
            let end = rest.char_indices().find(ends);
            let (text, rest) = rest.split_at(end.map_or(rest.len(), |(at, _)| at));
            (open, tail) = (gap.chars().fold(open, depth_after), rest);
            let in_list = open > 0;
            self.tokens.push(Token { gap, text, in_list });
        }
        let delimiter = DELIMITERS.into_iter().find(|&c| text.trim().contains(c));
        (self.text, self.tail, self.delimiter) = (text, tail, self.delimiter.or(delimiter));
    }

    /// The gap before token `place`, or the tail if that is past the last token.
    pub(super) fn gap(&self, place: usize) -> &'a str {
        self.tokens.get(place).map_or(self.tail, |token| token.gap)
    }

    /// The tokens, but for the answer at the end if the layout has one.
    pub(super) fn heaps(&self) -> &[Token<'a>] {
        let answers = usize::from(self.layout.has_answers() && !self.goes_on);
        &self.tokens[..self.tokens.len().saturating_sub(answers)]
    }

    pub(super) fn cells(&self, delimiter: Option<char>) -> Vec<&'a str> {
        cells(self.text, delimiter, self.depth)
    }

    /// The way out for a word in or above the first row.
    pub(super) fn advice_above_numbers(&self) -> &'static str {
        let may_label = self.layout.is_by_line() && self.options.index.is_none();
        let has_numbers = self
            .tokens
            .last()
            .is_some_and(|last| last.text.starts_with(char::is_numeric));
        match (
            self.number,
            may_label && (has_numbers || self.text.contains(':')),
        ) {
            _ if !self.has_flags || self.layout == Layout::Typed => "",
            (1, true) => "; pass --header if the line is a header, or --index if it has a label",
            (1, false) => "; if the line is a header, pass --header",
            (_, true) => "; start a title with \"# \", or pass --index if the line has a label",
            (_, false) => "; if the line is a title, start it with \"# \"",
        }
    }

    /// Whether the line is 0, 1, 2 and so on, as pandas heads columns that have no names.
    pub(super) fn counts_from_0(&self) -> bool {
        let is_place = |(place, token): (usize, &Token)| token.text == place.to_string();
        self.tokens.first().is_some_and(|first| !first.in_list)
            && self.tokens.iter().enumerate().all(is_place)
    }
}

/// The text between the delimiters that are outside quotes and brackets, without its padding.
pub(super) fn cells(text: &str, delimiter: Option<char>, mut depth: u64) -> Vec<&str> {
    let Some(delimiter) = delimiter else {
        return words(text).collect();
    };
    let mut in_quotes = false;
    let cells = text.split(|c| {
        (depth, in_quotes) = (depth_after(depth, c), in_quotes != (c == '"'));
        c == delimiter && depth == 0 && !in_quotes
    });
    let padding = [' ', '\t', '"', '\'', THIN_SPACE];
    cells.map(|cell| cell.trim_matches(padding)).collect()
}

/// An `x` for each filled cell, and a space for each empty one.
pub(super) fn pattern(cells: &[&str]) -> String {
    let mark = |cell: &&str| if cell.is_empty() { ' ' } else { 'x' };
    cells.iter().map(mark).collect()
}

/// How many brackets are open after `c`.
pub(super) fn depth_after(depth: u64, c: char) -> u64 {
    (depth + u64::from(OPENING.contains(&c))).saturating_sub(CLOSING.contains(&c).into())
}

/// `text` without its first cell, which is a number, a name, or a label such as `(1)` or `Case 1:`.
/// None if the line opens with a list or a quote that cannot be such a cell.
pub(super) fn without_first_cell(text: &str) -> Option<&str> {
    let text = text.trim_start_matches(' ');
    let first_word_end = text.find(|c| is_gap(c) || c == ':').unwrap_or(text.len());
    let rest = match text.chars().next()? {
        quote if is_quote(quote) => text[1..].split_once(quote)?.1,
        '(' | '[' | '{' => {
            let (label, rest) = text[1..].split_once(CLOSING)?;
            (words(label).count() == 1 && !label.contains(OPENING)).then_some(rest)?
        }
        // A name may have several words, if something marks its end.
        first if first.is_alphabetic() => {
            let end = text.split(OPENING).next()?.find([':', ')', ',', ';', '\t']);
            &text[end.unwrap_or(first_word_end)..]
        }
        _ => &text[first_word_end..],
    };
    let rest = rest.trim_start_matches([':', ')', '.', ' ']);
    Some(rest.strip_prefix(DELIMITERS).unwrap_or(rest))
}
