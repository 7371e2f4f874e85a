//! Prints the line of each case.

use std::io::Write;

use crate::budget::memory;
use crate::error::Result;
use crate::lang::line::{Line, Part};
use crate::model::outcome::Outcome;

/// The room for four short lines, which are copied at once.
const FOUR: usize = 32;
/// The characters of the longest `i128`.
const NUMBER_BYTES: usize = 40;

/// What is known of a case.
#[derive(Clone, Copy)]
pub(super) struct Answer {
    /// For the first player. The order of the outcomes is that of a task's words.
    outcome: Outcome,
    /// The Grundy value or the score; no game has both. It may be 0 if the line prints neither.
    value: i128,
}

impl Answer {
    pub(super) fn of_outcome(outcome: Outcome) -> Self {
        Self { outcome, value: 0 }
    }

    pub(super) fn of_winner(first_wins: bool) -> Self {
        Self::of_outcome(Outcome::of_winner(first_wins))
    }

    pub(super) fn of_grundy(value: u64) -> Self {
        let (outcome, value) = (Outcome::of_winner(value != 0), value.into());
        Self { outcome, value }
    }

    pub(super) fn of_score(lead: i64) -> Self {
        let (outcome, value) = (Outcome::of_lead(lead), lead.into());
        Self { outcome, value }
    }
}

pub(super) struct Output {
    /// For a win of the first player, a win of the second, and a draw.
    pub(super) words: [String; 3],
    pub(super) line: Line,
    /// For each four bits of winners, their lines, padded, and the length without the padding.
    /// None unless a line is one short word.
    fours: Option<[([u8; FOUR], usize); 16]>,
}

impl Output {
    pub(super) const USUAL_WORDS: [&str; 3] = ["Alice", "Bob", "Draw"];

    pub(super) fn new(words: [&str; 3], line: Line) -> Self {
        let four = |winners: usize| {
            let (mut text, mut used) = ([b'\n'; FOUR], 0);
            for case in 0..4 {
                let word = words[1 - (winners >> case & 1)];
                text[used..][..word.len()].copy_from_slice(word.as_bytes());
                used += word.len() + 1;
            }
            (text, used)
        };
        let is_short =
            line.parts == [Part::Winner] && words[..2].iter().all(|word| word.len() < FOUR / 4);
        Self {
            words: words.map(String::from),
            line,
            fours: is_short.then(|| std::array::from_fn(four)),
        }
    }

    pub(super) fn words(&self) -> [&str; 3] {
        self.words.each_ref().map(String::as_str)
    }

    /// Whether the line prints a Grundy value or a score.
    pub(super) fn needs_value(&self) -> bool {
        self.line.has(&Part::Grundy) || self.line.has(&Part::Score)
    }

    /// Appends the line of the case with this number.
    #[inline]
    pub(super) fn print(&self, case: u64, answer: Answer, out: &mut Vec<u8>) -> Result<()> {
        for part in &self.line.parts {
            match part {
                Part::Text(text) => append(text, out)?,
                Part::Winner => append(&self.words[answer.outcome as usize], out)?,
                Part::CaseNumber => append_number(case.into(), out)?,
                Part::Grundy | Part::Score => append_number(answer.value, out)?,
            }
        }
        memory::push(out, b'\n')
    }

    /// Appends the lines of `count` cases, which follow `done` earlier ones. Bit i of `winners` is
    /// set if the first player wins case i of them. The line must need no value.
    #[inline(never)]
    pub(super) fn print_winners(
        &self,
        mut winners: u64,
        count: u32,
        done: u64,
        out: &mut Vec<u8>,
    ) -> Result<()> {
        let Some(fours) = &self.fours else {
            return (0..u64::from(count)).try_for_each(|case| {
                self.print(
                    done + case + 1,
                    Answer::of_winner(winners >> case & 1 == 1),
                    out,
                )
            });
        };
        let (start, count, wins) = (out.len(), count as usize, winners.count_ones() as usize);
        let length = count + self.words[0].len() * wins + self.words[1].len() * (count - wins);
        // The last group of four is filled up with losses, which `truncate` cuts off again.
        memory::resize(out, start + length + FOUR, 0)?;
        let mut rest = &mut out[start..];
        for _ in 0..count.div_ceil(4) {
            let (text, used) = &fours[winners as usize % fours.len()];
            rest[..FOUR].copy_from_slice(text);
            rest = &mut rest[*used..];
            winners >>= 4;
        }
        out.truncate(start + length);
        Ok(())
    }
}

#[inline]
fn append(text: &str, out: &mut Vec<u8>) -> Result<()> {
    memory::reserve(out, text.len())?;
    out.extend_from_slice(text.as_bytes());
    Ok(())
}

fn append_number(number: i128, out: &mut Vec<u8>) -> Result<()> {
    memory::reserve(out, NUMBER_BYTES)?;
    write!(out, "{number}").map_err(|_| memory::out_of_memory())
}
