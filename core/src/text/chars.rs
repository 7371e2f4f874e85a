//! What each character means to the reader.

/// Stands for every no-break or thin space. Many locales group thousands with one.
pub(super) const THIN_SPACE: char = '\u{a0}';
/// DOS ends a file with this.
pub(super) const CTRL_Z: char = '\u{1a}';
/// Replaces the `:` or `->` before an answer. A line cannot hold this character otherwise.
pub(super) const BEFORE_ANSWER: char = '\n';
pub(super) const OPENING: [char; 3] = ['(', '[', '{'];
pub(super) const CLOSING: [char; 3] = [')', ']', '}'];
/// What spreadsheets put between cells, the least ambiguous first.
pub(super) const DELIMITERS: [char; 3] = ['\t', ';', ','];

/// The ASCII for a full-width or typographic form, or else `c`.
pub(crate) fn ascii_form(c: char) -> char {
    match c {
        _ if c.is_ascii() => c,
        // The full-width forms mirror printable ASCII.
        '\u{ff01}'..='\u{ff5e}' => char::from((u32::from(c) - 0xfee0) as u8),
        '\u{2212}' | '\u{2013}' => '-',
        '‘' | '’' => '\'',
        '“' | '”' | '„' | '«' | '»' | '「' | '」' => '"',
        '、' => ',',
        '【' => '[',
        '】' => ']',
        _ if c.is_whitespace() => ' ',
        _ => c,
    }
}

/// The form in which a line stores `c`, or none if `c` has no width, like the byte order mark.
#[inline]
pub(super) fn normal_form(c: char) -> Option<char> {
    Some(match c {
        '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}' | '\u{feff}' => return None,
        '\r' | '\u{85}' | '\u{2028}' | '\u{2029}' => '\n',
        '\u{b}' | '\u{c}' => ' ',
        '\u{a0}' | '\u{2007}' | '\u{2009}' | '\u{202f}' => THIN_SPACE,
        // The ideographic comma never groups digits.
        '、' => ';',
        _ => ascii_form(c),
    })
}

/// Whether `c`, in its normal form, stands between tokens.
#[inline]
pub(super) fn is_gap(c: char) -> bool {
    matches!(c, ' ' | '\t' | ',' | ';' | THIN_SPACE | CTRL_Z)
        || c == BEFORE_ANSWER
        || is_quote(c)
        || is_bracket(c)
}

pub(super) fn is_quote(c: char) -> bool {
    matches!(c, '"' | '\'' | '`')
}

pub(super) fn is_bracket(c: char) -> bool {
    matches!(c, '(' | '[' | '{' | ')' | ']' | '}')
}

/// The tokens of a title or a comment.
pub(super) fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(is_gap).filter(|word| !word.is_empty())
}
