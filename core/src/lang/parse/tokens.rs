//! Cuts text into tokens, and points to a place in it.

use std::fmt::Display;

use super::super::integer::Int;
use super::hints;
use crate::budget::memory::{self, out_of_memory};
use crate::error::{Error, Result, error};
use crate::text::ascii_form;

/// Room for a list of 50,000 large numbers.
const MOST_BYTES: usize = 1_000_000;
/// The tokens and the tree of one byte of text, at most.
const BYTES_PER_BYTE: u64 = 160;

/// Longest first, so that the first match is the right one.
#[rustfmt::skip]
const SYMBOLS: &[&str] = &[
    "**=", "//=", "<<=", ">>=", "**", "//", "<<", ">>", "<=", ">=", "==", "!=", "->", "+=", "-=", "*=", "%=", "&=", "|=", "^=",
    "+", "-", "*", "%", "&", "|", "^", "~", "<", ">", "=", "(", ")", "[", "]", "{", "}", ",", ":", ";", ".",
];

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Word,
    Number,
    Symbol,
    /// Text in quotes, which only a docstring may be.
    Quoted,
    /// Opens each line outside brackets. Its text is the line's indent.
    Line,
    End,
}

/// Its text is a part of the source, which gives its place.
#[derive(Clone, Copy)]
pub(super) struct Token<'t> {
    pub kind: Kind,
    pub text: &'t str,
}

/// The text with ASCII in place of full-width forms, with one kind of line end, and with no
/// invisible marks.
pub(super) fn plain(text: &str) -> Result<String> {
    if text.len() > MOST_BYTES {
        return Err(error!(
            InvalidGame,
            "a rule may have {MOST_BYTES} bytes at most, not {}",
            text.len()
        ));
    }
    if !memory::is_available(BYTES_PER_BYTE * text.len() as u64) {
        return Err(out_of_memory());
    }
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    let visible = text
        .chars()
        .filter(|c| !matches!(c, '\u{feff}' | '\u{200b}'));
    Ok(visible.map(ascii_form).collect())
}

/// An error about `place`, which is a part of `source`: the cause, the line, and a caret under it.
pub(super) fn slip(source: &str, place: &str, why: impl Display) -> Error {
    const SHOWN_AROUND: usize = 60;
    let (before, after) = source.split_at(place.as_ptr().addr() - source.as_ptr().addr());
    let shown = |text: &mut dyn Iterator<Item = char>| {
        let line = text
            .take_while(|&c| c != '\n')
            .map(|c| if c.is_control() { ' ' } else { c });
        let mut shown = Vec::from_iter(line.take(SHOWN_AROUND + 1));
        if shown.len() > SHOWN_AROUND {
            shown.extend(['.'; 3]);
        }
        shown
    };
    let left = String::from_iter(shown(&mut before.chars().rev()).into_iter().rev());
    let (left, right) = (
        left.trim_start(),
        String::from_iter(shown(&mut after.chars())),
    );
    let (line, column) = (before.matches('\n').count() + 1, left.chars().count());
    error!(
        InvalidGame,
        "line {line}: {why}\n    {left}{right}\n    {:column$}^", ""
    )
}

pub(super) fn tokens(source: &str) -> Result<Vec<Token<'_>>> {
    let (mut tokens, mut open, mut rest) = (Vec::<Token>::new(), Vec::new(), source);
    let mut is_line_start = true;
    loop {
        let start = rest.trim_start_matches([' ', '\t', '\x0c']);
        let indent = &rest[..rest.len() - start.len()];
        let Some(first) = start.chars().next() else {
            break;
        };
        let word_len = || {
            start
                .find(|c: char| !c.is_alphanumeric() && c != '_')
                .unwrap_or(start.len())
        };
        let (kind, len) = match first {
            '\n' | '#' => {
                is_line_start |= open.is_empty();
                rest = start
                    .split_once('\n')
                    .map_or(&start[start.len()..], |(_, rest)| rest);
                continue;
            }
            '\\' if start[1..].starts_with('\n') => {
                rest = &start[2..];
                continue;
            }
            '0'..='9' => (Kind::Number, number_len(start)),
            '"' | '\'' => {
                let quote = &start[..if start.as_bytes().starts_with(&[first as u8; 3]) {
                    3
                } else {
                    1
                }];
                let inside = start[quote.len()..]
                    .find(quote)
                    .ok_or_else(|| slip(source, start, hints::NO_TEXT))?;
                (Kind::Quoted, inside + 2 * quote.len())
            }
            _ if first.is_alphabetic() || first == '_' => (Kind::Word, word_len()),
            _ => match (
                hints::for_symbol(start),
                SYMBOLS.iter().find(|symbol| start.starts_with(**symbol)),
            ) {
                (Some(hint), _) => return Err(slip(source, start, hint)),
                (_, Some(symbol)) => (Kind::Symbol, symbol.len()),
                _ => {
                    return Err(slip(
                        source,
                        start,
                        format_args!("{first:?} has no meaning in a rule"),
                    ));
                }
            },
        };
        let text;
        (text, rest) = start.split_at(len);
        match text {
            "(" | "[" | "{" => open.push(text),
            ")" | "]" | "}" => match open.pop() {
                Some(opening) if closing(opening) == text => {}
                Some(opening) => {
                    return Err(slip(
                        source,
                        text,
                        format_args!("expected `{}` before this `{text}`", closing(opening)),
                    ));
                }
                None => {
                    return Err(slip(
                        source,
                        text,
                        format_args!("this `{text}` closes nothing"),
                    ));
                }
            },
            _ => {}
        }
        if std::mem::take(&mut is_line_start) {
            tokens.push(Token {
                kind: Kind::Line,
                text: indent,
            });
        }
        tokens.push(Token { kind, text });
    }
    if let Some(opening) = open.pop() {
        return Err(slip(
            source,
            opening,
            format_args!("this `{opening}` is never closed"),
        ));
    }
    let last = tokens.last().map_or(&source[..0], |token| token.text);
    tokens.push(Token {
        kind: Kind::End,
        text: &last[last.len()..],
    });
    Ok(tokens)
}

pub(super) fn closing(opening: &str) -> &'static str {
    match opening {
        "(" => ")",
        "[" => "]",
        _ => "}",
    }
}

/// A fraction and any letters count as part of the number, so that [`number`] can name the slip.
fn number_len(text: &str) -> usize {
    let end = text.find(|c: char| !c.is_ascii_alphanumeric() && c != '_' && c != '.');
    end.unwrap_or(text.len())
}

/// The value of a number token, or the reason that it has none.
pub(super) fn number(text: &str) -> std::result::Result<Int, String> {
    let lower = text.to_ascii_lowercase();
    let (radix, digits) = match lower.split_at_checked(2) {
        Some(("0x", digits)) => (16, digits),
        Some(("0o", digits)) => (8, digits),
        Some(("0b", digits)) => (2, digits),
        _ => (10, &*lower),
    };
    let is_group = |group: &str| !group.is_empty() && group.chars().all(|c| c.is_digit(radix));
    if !digits.split('_').all(is_group) {
        return Err(hints::for_number(&lower));
    }
    match Int::from_str_radix(&digits.replace('_', ""), radix) {
        Ok(number @ 1..) if radix == 10 && digits.starts_with('0') => {
            Err(format!("a number cannot start with 0; write {number}"))
        }
        Ok(number) => Ok(number),
        Err(_) => Err("this number is past 2**127, the limit of one step".into()),
    }
}
