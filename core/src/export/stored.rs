//! A table that the program holds: as plain numbers if it is short, and else packed into letters.

use super::pack::{LAST_DIGIT_BITS, LETTERS, pack};
use crate::budget::memory;
use crate::error::Result;
use crate::lang::emit::{Code, Emitter, Flow, Type, Value, WIDTH};
use crate::lang::interval::Interval;
use crate::model::period::Period;

/// The most values, and the most lost heaps, that are written as plain numbers.
const MOST_PLAIN_VALUES: usize = 2000;
const MOST_PLAIN_HEAPS: usize = 500;
/// With their quotes, they leave a few kB for the rest of the program.
pub(super) const MOST_LETTERS: usize = 52_000;
const ROW_LETTERS: usize = 200;

/// A list of numbers, in the form in which the program holds it.
pub(super) struct Stored {
    text: Text,
    count: usize,
    largest: u32,
}

enum Text {
    Plain(String),
    Packed(String),
    /// Rising numbers, as the packed steps from each to the next.
    Steps(String),
}

impl Stored {
    /// Gives how many of the numbers fit, if not all do in `most` letters.
    pub(super) fn of(numbers: &[u32], most: usize) -> std::result::Result<Self, usize> {
        let text = match numbers.len() {
            ..=MOST_PLAIN_VALUES => {
                Text::Plain(Vec::from_iter(numbers.iter().map(u32::to_string)).join(", "))
            }
            _ => Text::Packed(pack(numbers, most)?),
        };
        let largest = numbers.iter().copied().max().unwrap_or(0);
        Ok(Self {
            text,
            count: numbers.len(),
            largest,
        })
    }

    pub(super) fn letters(&self) -> usize {
        let (Text::Plain(text) | Text::Packed(text) | Text::Steps(text)) = &self.text;
        text.len()
    }

    pub(super) fn write(&self, emitter: &mut Emitter, name: &str, comment: &str) -> Flow<Value> {
        let code = match &self.text {
            Text::Plain(numbers) => emitter
                .syntax
                .table_items(&textwrap::fill(numbers, WIDTH - 8)),
            Text::Packed(letters) | Text::Steps(letters) => {
                let rows = letters.as_bytes().chunks(ROW_LETTERS);
                let rows = Vec::from_iter(rows.map(|row| {
                    emitter
                        .syntax
                        .text(&String::from_utf8_lossy(row))
                        .to_string()
                }));
                let texts = [
                    emitter.syntax.text(LETTERS),
                    emitter.syntax.long_text(&rows),
                ];
                let [letters, packed] =
                    texts.map(|text| emitter.opaque(text, Type::numbers(Interval::TRUTH)));
                let call = match self.text {
                    Text::Steps(_) => "running_sums(unpack(letters, packed))",
                    _ => "unpack(letters, packed)",
                };
                let call = emitter.formula(call, &[("letters", &letters), ("packed", &packed)])?;
                emitter.code_of(call)?.to_string()
            }
        };
        Ok(declare(
            emitter,
            name,
            comment,
            &Code::atom(code),
            self.count,
            self.largest,
        ))
    }
}

/// Adds a table of `count` numbers outside any function.
pub(super) fn declare(
    emitter: &mut Emitter,
    name: &str,
    comment: &str,
    value: &Code,
    count: usize,
    largest: u32,
) -> Value {
    let definition = emitter.comment(comment) + &emitter.syntax.table(name, &value.to_string());
    emitter.add(definition, false);
    let item = Type::Number(Interval::new(0, largest.into()));
    emitter.global(name, Type::list(item, Interval::of(count as i128)))
}

/// The heap up to `last` that has the same entry as the heap `n`.
pub(super) fn folded(last: u64, period: Option<Period>) -> String {
    match period.map(|period| (period.preperiod(), period.period())) {
        None => "n".into(),
        Some((0, length)) => format!("n % {length}"),
        Some((start, length)) => {
            format!("n if n <= {last} else {start} + (n - {start}) % {length}")
        }
    }
}

/// The answers of single heaps.
pub(super) struct Answers {
    pub stored: Stored,
    /// What the table holds, in words that go before "up to N".
    pub what: String,
    /// The answer of the heap `i`, from `table`.
    pub look_up: String,
}

/// `values` are Grundy values, or else winners, with 1 for a heap that is won. Where they do not
/// fit, it gives about the last heap of a table that would.
pub(super) fn answers(
    values: &[u32],
    are_winners: bool,
) -> Result<std::result::Result<Answers, u64>> {
    let lost = || {
        (0..)
            .zip(values)
            .filter_map(|(heap, &value)| (value == 0).then_some(heap))
    };
    let lost_count = lost().count();
    let few_are_lost = are_winners && (1..=values.len() / 4).contains(&lost_count);
    let of_lost = |stored| Answers {
        stored,
        what: "The lost heaps".into(),
        look_up: "not is_listed(table, i)".into(),
    };
    if few_are_lost && lost_count <= MOST_PLAIN_HEAPS {
        return Ok(Stored::of(&Vec::from_iter(lost()), MOST_LETTERS)
            .map(of_lost)
            .map_err(|_| 0));
    }

    // In a long table, small values share a letter.
    let bits = values.iter().fold(1, |all, value| all | value).ilog2() + 1;
    let share = match values.len() {
        ..=MOST_PLAIN_VALUES => 1,
        _ => (LAST_DIGIT_BITS / bits).max(1) as usize,
    };
    let join = |values: &[u32]| {
        values
            .iter()
            .rfold(0, |all: u32, value| all.wrapping_shl(bits) | value)
    };
    let by_values = Stored::of(
        &memory::collect(values.chunks(share).map(join))?,
        MOST_LETTERS,
    );

    // A list of the lost heaps takes more memory in the program, so it must save a third.
    let most = by_values
        .as_ref()
        .map_or(MOST_LETTERS, |stored| stored.letters() * 2 / 3);
    let mut reach = 0;
    if few_are_lost && most > MOST_PLAIN_VALUES {
        let steps = lost()
            .zip([0].into_iter().chain(lost()))
            .map(|(heap, before)| heap - before);
        match pack(&memory::collect(steps)?, most) {
            Ok(letters) => {
                let (text, largest) = (Text::Steps(letters), values.len() as u32);
                return Ok(Ok(of_lost(Stored {
                    text,
                    count: lost_count,
                    largest,
                })));
            }
            Err(count) => reach = lost().nth(count).unwrap_or(0),
        }
    }
    let what = if are_winners {
        "1 for each won heap"
    } else {
        "The Grundy value of each heap"
    };
    let (what, look_up) = match share {
        1 => (what.into(), "table[i]".into()),
        _ => (
            format!("{what}, with {share} in each number from its lowest bits on,"),
            format!(
                "table[i // {share}] >> i % {share} * {bits} & {}",
                (1 << bits) - 1
            ),
        ),
    };
    let look_up = if are_winners {
        format!("({look_up}) == 1")
    } else {
        look_up
    };
    Ok(by_values
        .map(|stored| Answers {
            stored,
            what,
            look_up,
        })
        .map_err(|count| u64::from(reach).max((count * share) as u64)))
}
