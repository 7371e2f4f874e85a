//! A table that the program holds: as plain numbers if it is short, and else packed into letters.

use super::pack::{LAST_DIGIT_BITS, LETTERS, pack};
use crate::budget::memory;
use crate::error::Result;
use crate::source::{Writer, template};

/// The most values, and the most lost heaps, that are written as plain numbers.
pub(super) const MOST_PLAIN_VALUES: usize = 2000;
const MOST_PLAIN_HEAPS: usize = 500;
/// With their quotes, they leave a few kB for the rest of the program.
pub(super) const MOST_LETTERS: usize = 54_000;
const ROW_LETTERS: usize = 200;

/// The helpers that define a table, or else about the last heap of one that would fit.
pub(super) type Fitted = std::result::Result<Vec<String>, u64>;

/// `values` are Grundy values, or else winners, with 1 for a heap that is won.
pub(super) fn write(writer: &Writer, values: &[u32], are_winners: bool) -> Result<Fitted> {
    let lost = || {
        (0..)
            .zip(values)
            .filter_map(|(heap, &value)| (value == 0).then_some(heap))
    };
    let lost_count = lost().count();
    let few_are_lost = are_winners && (1..=values.len() / 4).contains(&lost_count);
    let plain = |writer: &Writer, numbers| {
        Ok(Ok(vec![
            writer.with("plain", numbers).fill(template!("table")),
        ]))
    };
    if few_are_lost && lost_count <= MOST_PLAIN_HEAPS {
        return plain(&writer.flag("lost", true), writer.numbers(lost()));
    }
    if values.len() <= MOST_PLAIN_VALUES {
        return plain(
            writer,
            writer.numbers(values.iter().map(|&value| value.into())),
        );
    }

    // Small values share a letter.
    let bits = values.iter().fold(1, |all, value| all | value).ilog2() + 1;
    let share = (LAST_DIGIT_BITS / bits).max(1) as usize;
    let join = |values: &[u32]| {
        values
            .iter()
            .rfold(0, |all: u32, value| all.wrapping_shl(bits) | value)
    };
    let by_values = pack(
        &memory::collect(values.chunks(share).map(join))?,
        MOST_LETTERS,
    );

    // A list of the lost heaps takes more memory in the program, so it must save a third.
    let most = by_values
        .as_ref()
        .map_or(MOST_LETTERS, |letters| letters.len() * 2 / 3);
    let mut reach = 0;
    if few_are_lost && most > MOST_PLAIN_VALUES {
        let befores = [0].into_iter().chain(lost());
        let gaps = lost()
            .zip(befores)
            .map(|(heap, before)| (heap - before) as u32);
        match pack(&memory::collect(gaps)?, most) {
            Ok(letters) => return Ok(Ok(packed(&writer.flag("lost", true), &letters))),
            Err(count) => reach = lost().nth(count).unwrap_or(0),
        }
    }
    let writer = match share {
        1 => writer.clone(),
        _ => writer
            .with("share", share)
            .with("bits", bits)
            .with("mask", (1 << bits) - 1),
    };
    Ok(match by_values {
        Ok(letters) => Ok(packed(&writer, &letters)),
        Err(count) => Err(reach.max((count * share) as u64)),
    })
}

fn packed(writer: &Writer, letters: &str) -> Vec<String> {
    let rows = letters.as_bytes().chunks(ROW_LETTERS);
    let rows = Vec::from_iter(rows.map(|row| writer.text(&String::from_utf8_lossy(row))));
    let writer = writer
        .with("letters", writer.text(LETTERS))
        .with("packed", rows.join("\n"));
    vec![
        writer.fill(template!("unpack")),
        writer.fill(template!("table")),
    ]
}
