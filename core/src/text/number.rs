//! The value of one token, in exact integer arithmetic.

use super::chars::ascii_form;

/// The longest token, in bytes of UTF-8.
const LONGEST_TOKEN: usize = 256;
/// Floating-point numbers hold every integer below this one.
const EXACT_IN_A_DOUBLE: u64 = 1 << 53;
/// `%g`, R and streams round to six digits by default, so they write any lower number exactly.
const EXACT_IN_SIX_DIGITS: u64 = 1_000_000;
/// The words for a win of the player to move, and for a loss.
const WINNERS: [(&str, &str); 7] = [
    ("alice", "bob"),
    ("true", "false"),
    ("yes", "no"),
    ("win", "lose"),
    ("win", "loss"),
    ("first", "second"),
    ("n", "p"),
];

/// Why a token is not a heap.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Fault {
    Text,
    TooLong,
    /// With the magnitude, if that is a heap.
    Negative(Option<u64>),
    Fraction,
    TooLarge,
    Rounded,
    /// Such as `1.000` or `1'000`.
    Grouped,
}

impl Fault {
    /// The cause and the way out, to follow the quoted token.
    pub(super) fn describe(self, token: &str) -> &'static str {
        match self {
            Self::Text if token.contains('\0') => {
                "is not a number; save the text as UTF-8, or as UTF-16 with a byte order mark"
            }
            Self::Text if token.contains('\u{fffd}') => {
                "is not a number, and holds bytes that are not text; save the text as UTF-8, or a workbook as CSV"
            }
            Self::Text if token.contains(|c| "⁰¹²³⁴⁵⁶⁷⁸⁹".contains(c)) => {
                "is not a number; write a power with ^, as in 10^18"
            }
            Self::Text => "is not a number",
            Self::TooLong => "is over 256 bytes long, which is too long for a number",
            Self::Negative(_) => "is negative; numbers start at 0",
            Self::Fraction => "is fractional; only whole numbers are allowed",
            Self::TooLarge => "is too large; the largest number is 18446744073709551615",
            Self::Rounded => {
                "may be a number that a spreadsheet or printf has rounded; write out all its digits"
            }
            Self::Grouped => {
                "may be one number with thousands separators; write it with digits alone"
            }
        }
    }
}

/// The value of one token, or why it has none, in words that follow the token.
pub(crate) fn read_number(token: &str) -> Result<u64, &'static str> {
    parse(token).map_err(|fault| fault.describe(token))
}

/// 1 for a word that says that the first player wins, and 0 for one that says that she loses.
pub(super) fn winner(token: &str) -> Option<u64> {
    let is = |word: &str| word.eq_ignore_ascii_case(token);
    let found = WINNERS.iter().find(|(win, loss)| is(win) || is(loss));
    found.map(|(win, _)| is(win).into())
}

/// Reads `5`, `+5`, `007`, `5.0`, `1_000`, `1.5e9` or `10^9`.
pub(super) fn parse(token: &str) -> Result<u64, Fault> {
    if token.len() > LONGEST_TOKEN {
        return Err(Fault::TooLong);
    }
    if let Ok(value) = token.parse() {
        return Ok(value);
    }
    let token: String = token.chars().map(ascii_form).collect();
    if let Some(magnitude) = token.strip_prefix('-') {
        return match unsigned(magnitude) {
            Err(Fault::Text) => Err(Fault::Text),
            magnitude => Err(Fault::Negative(magnitude.ok())),
        };
    }
    unsigned(token.strip_prefix('+').unwrap_or(&token))
}

/// Whether `groups` are the thousands of one number.
pub(super) fn is_grouped<'a>(mut groups: impl Iterator<Item = &'a str>) -> bool {
    let is_full = |group: &str| group.len() == 3 && all_digits(group);
    let first = groups.next().unwrap_or("");
    ((1..=3).contains(&first.len()) && all_digits(first) && !first.starts_with('0'))
        && groups.next().is_some_and(is_full)
        && groups.all(is_full)
}

pub(super) fn is_zero_padded(text: &str) -> bool {
    text.len() > 1 && text.starts_with('0') && all_digits(text)
}

pub(super) fn all_digits(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_digit())
}

fn unsigned(token: &str) -> Result<u64, Fault> {
    if is_grouped(token.split('.')) || is_grouped(token.split('\'')) {
        return Err(Fault::Grouped);
    }
    if let Some((base, exponent)) = token.split_once('^') {
        return power(&digits(base)?, &digits(exponent)?);
    }
    let (mantissa, exponent) = token.split_once(['e', 'E']).unwrap_or((token, "0"));
    let (whole, decimals) = match mantissa.split_once('.') {
        None => (digits(mantissa)?, String::new()),
        Some((whole, "")) => (digits(whole)?, String::new()),
        Some(("", decimals)) => (String::new(), digits(decimals)?),
        Some((whole, decimals)) => (digits(whole)?, digits(decimals)?),
    };
    if let Some(size) = exponent.strip_prefix(['+', '-']) {
        // Only programs sign an exponent, and they may have rounded unless they show every digit.
        // A spreadsheet's 1.23E+05 and printf's 1.20e+05 have a fixed width, so they may be too.
        let size = saturated(&digits(size)?);
        let has_fixed_width =
            !decimals.is_empty() && (token.contains('E') || decimals.ends_with('0'));
        let limit = match size <= decimals.len() as u32 {
            _ if exponent.starts_with('-') => 0,
            true => EXACT_IN_A_DOUBLE,
            false if has_fixed_width => 0,
            false => EXACT_IN_SIX_DIGITS,
        };
        return match scaled(whole, &decimals, size) {
            Ok(value) if value < limit => Ok(value),
            Err(Fault::Fraction) => Err(Fault::Fraction),
            _ => Err(Fault::Rounded),
        };
    }
    scaled(whole, &decimals, saturated(&digits(exponent)?))
}

/// The digits of `text`, which may have single underscores between them.
fn digits(text: &str) -> Result<String, Fault> {
    let sound = |group: &str| !group.is_empty() && all_digits(group);
    if text.split('_').all(sound) {
        Ok(text.replace('_', ""))
    } else {
        Err(Fault::Text)
    }
}

/// An exponent. All that do not fit give the same result as the largest that does.
fn saturated(digits: &str) -> u32 {
    digits.parse().unwrap_or(u32::MAX)
}

fn power(base: &str, exponent: &str) -> Result<u64, Fault> {
    let base: u64 = base.parse().map_err(|_| Fault::TooLarge)?;
    match (base, saturated(exponent)) {
        (0, 0) => Err(Fault::Text),
        (base, exponent) => base.checked_pow(exponent).ok_or(Fault::TooLarge),
    }
}

/// The value of `whole.decimals` times ten to the `exponent`.
fn scaled(whole: String, decimals: &str, exponent: u32) -> Result<u64, Fault> {
    let decimals = decimals.trim_end_matches('0');
    let zeros = exponent.checked_sub(decimals.len() as u32);
    let zeros = zeros.ok_or(Fault::Fraction)?;
    let significant = whole + decimals;
    if significant.bytes().all(|digit| digit == b'0') {
        return Ok(0);
    }
    let value = significant.parse::<u64>().ok();
    value
        .and_then(|value| value.checked_mul(10u64.checked_pow(zeros)?))
        .ok_or(Fault::TooLarge)
}
