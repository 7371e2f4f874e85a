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

/// Which line the reader is on.
#[derive(Clone, Copy)]
pub(super) struct Place {
    pub(super) line: u64,
    /// The last character was a CR, so an LF now ends no line.
    pub(super) after_return: bool,
}

/// Reads from `at`, which follows a separator, for as long as the text is plain. Returns the
/// offset of the first byte that is still to be read.
#[inline(never)]
pub(super) fn read<S: Sink>(text: &[u8], mut at: usize, place: &mut Place, sink: &mut S) -> usize {
    if at < MARGIN {
        return at;
    }
    let (mut block, mut line) = (at, place.line);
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
            // Among positions, `000` may be the end of a number such as `1 000`.
            let is_group = |n: u64| S::TAKES_POSITIONS && n | (length as u64 ^ 3) == 0;
            let is_refused = |n| is_group(n) || sink.number(n).is_err();
            if length > 0 && value(window, end, length).is_none_or(is_refused) {
                break 'blocks;
            }
            if ends_line {
                sink.end_row(line);
                line += 1;
            }
            at = block + end + 1;
        }
        block += BLOCK;
    }
    let after_return = text[at - 1] == b'\r';
    *place = Place { line, after_return };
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
