//! The fast path: ASCII digits between spaces, line ends and one delimiter, 64 bytes at a time.
//!
//! It takes only tokens that it has seen the end of, and never reports a fault. It stops before
//! anything unusual, and the general path goes on from there.

use super::interface::Sink;
use super::kernel::{last_digits, non_digits};

const BLOCK: usize = 64;
/// Digits are loaded backwards from a token's end, so this much must precede a block.
const MARGIN: usize = 32;
/// The digits of `u64::MAX`.
const MOST_DIGITS: usize = 20;
/// A bit for each separator but LF. As arms of a `match` they would cost an indirect jump.
const OTHER_SEPARATORS: u64 = 1 << b' ' | 1 << b'\t' | 1 << b'\r';

/// How much of `text` needs no check of its shape: whole lines of numbers with `separator` between
/// them, and no leading zero, empty cell or `,234`. Of a line over `long_line` bytes, a part counts.
pub(super) fn safe_length(text: &[u8], separator: u8, is_csv: bool, long_line: usize) -> usize {
    // These operators do not branch, so the compiler checks a block in vectors.
    let is_odd = |before: u8, bytes: &[u8]| {
        let (byte, is_digit) = (bytes[0], |at: usize| bytes[at].is_ascii_digit());
        let is_allowed = is_digit(0) | (byte == b'\n') | (byte == b'\r') | (byte == separator);
        let opens_badly = ((byte == b'0') & is_digit(1)) | ((byte == separator) & (byte != b' '));
        let may_group = !is_csv & (byte == b',') & is_digit(2) & is_digit(3) & !is_digit(4);
        !is_allowed | may_group | (!before.is_ascii_digit() & opens_badly)
    };
    let mut end = 0;
    while let Some(block) = text[end..].first_chunk::<{ BLOCK + 5 }>() {
        let first = end == 0 && is_odd(b'\n', block);
        if (0..BLOCK).fold(first, |odd, at| odd | is_odd(block[at], &block[at + 1..])) {
            break;
        }
        end += BLOCK;
    }
    let line_end = text[..end].iter().rposition(|byte| b"\r\n".contains(byte));
    let whole_lines = line_end.map_or(0, |last| last + 1);
    if end - whole_lines > long_line {
        end
    } else {
        whole_lines
    }
}

/// Reads from `at`, which follows a separator, for as long as the text is plain. Returns the
/// offset of the first byte that is still to be read. `separator` is allowed besides white space.
#[inline(never)]
pub(super) fn read(
    text: &[u8],
    mut at: usize,
    separator: u8,
    line: &mut u64,
    sink: &mut impl Sink,
) -> usize {
    if at < MARGIN {
        return at;
    }
    let separators = OTHER_SEPARATORS | 1 << separator;
    let (mut block, mut number) = (at, *line);
    'blocks: while let Some(window) = text[block - MARGIN..].first_chunk::<{ MARGIN + BLOCK }>() {
        let mut stops = non_digits(window.last_chunk().expect("a window ends with a block"));
        while stops != 0 {
            let end = stops.trailing_zeros() as usize;
            stops &= stops - 1;
            let (previous, byte) = (window[MARGIN + end - 1], window[MARGIN + end]);
            let ends_line = match byte {
                b'\n' => previous != b'\r',
                ..64 if separators >> byte & 1 == 1 => byte == b'\r',
                _ => break 'blocks,
            };
            let length = block + end - at;
            if length > 0 && value(window, end, length).is_none_or(|n| sink.number(n).is_err()) {
                break 'blocks;
            }
            if ends_line {
                sink.end_row(number);
                number += 1;
            }
            at = block + end + 1;
        }
        block += BLOCK;
    }
    *line = number;
    at
}

/// The value of the `length` digits before offset `end` of the block, if it fits.
#[inline(always)]
fn value(window: &[u8; MARGIN + BLOCK], end: usize, length: usize) -> Option<u64> {
    let before = |end: usize| window[..end].last_chunk().expect("the margin is wide");
    let end = MARGIN + end;
    if length <= 16 {
        return Some(last_digits(before(end), length));
    }
    if length > MOST_DIGITS {
        return None;
    }
    last_digits(before(end - 16), length - 16)
        .checked_mul(10u64.pow(16))?
        .checked_add(last_digits(before(end), 16))
}
