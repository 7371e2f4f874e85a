//! Packs numbers into letters, for the snippet `unpack` to read.
//!
//! A number is some leading digits, which most lack, and a last digit of six bits. The letter
//! `COPY` after two numbers replaces them by a repeat of earlier ones, as in LZ77 (Ziv and Lempel,
//! 1977). So a table costs about a letter a number if it has no pattern, and far less if it has.

use foldhash::fast::RandomState;
use hashbrown::HashMap;

/// Printable ASCII, but for what a string literal would have to escape.
pub(super) const LETTERS: &str =
    "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ+-!#$%&'()*,./:;<=>@[]^_`{|}~";
pub(super) const LAST_DIGIT_BITS: u32 = 6;
const LAST_DIGITS: usize = 1 << LAST_DIGIT_BITS;
const COPY: usize = LETTERS.len() - 1;
const LEADING_DIGITS: usize = COPY - LAST_DIGITS;

/// A shorter repeat saves nothing.
const SHORTEST_REPEAT: usize = 8;
/// The earlier places that are tried for a repeat.
const MOST_TRIED: usize = 32;

/// The letters, or else how many of the numbers fit in `most` of them.
pub(super) fn pack(numbers: &[u32], most: usize) -> Result<String, usize> {
    // It gains a place for each letter at most, so `most` bounds it.
    let mut places = HashMap::<&[u32], Vec<usize>, RandomState>::default();
    let (mut letters, mut at) = (String::new(), 0);
    while at < numbers.len() {
        let (rest, mut best) = (&numbers[at..], None);
        if let Some(start) = rest.get(..SHORTEST_REPEAT) {
            let earlier = places.entry(start).or_default();
            let length = |from: usize| {
                rest.iter()
                    .zip(&numbers[from..])
                    .take_while(|(a, b)| a == b)
                    .count()
            };
            best = earlier
                .iter()
                .rev()
                .take(MOST_TRIED)
                .map(|&from| (length(from), from))
                .max();
            earlier.push(at);
        }
        match best {
            Some((length, from)) => {
                push_number(&mut letters, at - from);
                push_number(&mut letters, length);
                push_digit(&mut letters, COPY);
            }
            None => push_number(&mut letters, rest[0] as usize),
        }
        if letters.len() > most {
            return Err(at);
        }
        at += best.map_or(1, |(length, _)| length);
    }
    Ok(letters)
}

fn push_number(letters: &mut String, number: usize) {
    fn push_leading(letters: &mut String, number: usize) {
        if number > 0 {
            push_leading(letters, number / LEADING_DIGITS);
            push_digit(letters, LAST_DIGITS + number % LEADING_DIGITS);
        }
    }
    push_leading(letters, number / LAST_DIGITS);
    push_digit(letters, number % LAST_DIGITS);
}

fn push_digit(letters: &mut String, digit: usize) {
    letters.push(LETTERS.as_bytes()[digit].into());
}
