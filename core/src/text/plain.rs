//! The fast path: ASCII digits between spaces, tabs and line ends, 64 bytes at a time.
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

/// How much of `text` needs no check of its shape: whole lines of numbers without leading zeros,
/// with `separator` between them and no empty cell. Of a line over `long_line` bytes, a part counts.
pub(super) fn safe_length(text: &[u8], separator: u8, long_line: usize) -> usize {
    // The operators do not branch, so that a block is checked in vectors.
    let is_odd = |before: u8, byte: u8, after: u8| {
        let is_allowed =
            byte.is_ascii_digit() | (byte == b'\n') | (byte == b'\r') | (byte == separator);
        let opens_badly = ((byte == b'0') & after.is_ascii_digit()) | (byte == b'\t');
        !is_allowed | (!before.is_ascii_digit() & opens_badly)
    };
    let mut end = 0;
    while let Some(block) = text[end..].first_chunk::<{ BLOCK + 2 }>() {
        let opens_badly = end == 0 && is_odd(b'\n', block[0], block[1]);
        if (0..BLOCK).fold(opens_badly, |odd, i| {
            odd | is_odd(block[i], block[i + 1], block[i + 2])
        }) {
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
/// offset of the first byte that is still to be read.
#[inline(never)]
pub(super) fn read(text: &[u8], mut at: usize, line: &mut u64, sink: &mut impl Sink) -> usize {
    if at < MARGIN {
        return at;
    }
    let (mut block, mut number) = (at, *line);
    'blocks: while let Some(window) = text[block - MARGIN..].first_chunk::<{ MARGIN + BLOCK }>() {
        let mut stops = non_digits(window.last_chunk().expect("a window ends with a block"));
        while stops != 0 {
            let end = stops.trailing_zeros() as usize;
            stops &= stops - 1;
            let (previous, byte) = (window[MARGIN + end - 1], window[MARGIN + end]);
            let ends_line = match byte {
                b'\n' => previous != b'\r',
                ..64 if OTHER_SEPARATORS >> byte & 1 == 1 => byte == b'\r',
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
