//! A whole input: the opening, and then case after case.

use std::mem;

use super::case::Case;
use super::definition::{Definition, Lane};
use crate::budget::cost::task as cost;
use crate::budget::meter::{Progress, REPORT_INTERVAL};
use crate::error::{Error, Result, error};
use crate::lang::format::Opening;
use crate::solvers::one_two_k::one_two_k_grundy;
use crate::solvers::prime::prime_first_wins;
use crate::text::{Layout, ReadOptions, Reader, Sink};

/// The bytes that are read between two calls of the monitor.
const PIECE: usize = (REPORT_INTERVAL / cost::INPUT_BYTE) as usize;

/// Judges an input that comes in chunks of any size. It keeps one case at a time.
pub struct JudgeStream {
    reader: Reader,
    cases: Cases,
    /// The answers that wait while the first column of the input may number its rows.
    held: Vec<u8>,
}

impl JudgeStream {
    pub(super) fn start(task: Definition, options: Option<ReadOptions>) -> Self {
        let items = &task.format.items;
        let width = items
            .iter()
            .all(|item| !item.is_list)
            .then_some(items.len());
        let (promised, layout) = match task.format.opening {
            Opening::Count => (None, Layout::Contest),
            Opening::OneCase => (Some(1), Layout::Contest),
            Opening::UntilEnd | Opening::UntilZero => (Some(u64::MAX), Layout::Uncounted { width }),
        };
        Self {
            reader: Reader::new(layout, options),
            held: Vec::new(),
            cases: Cases {
                left: promised.unwrap_or(0),
                lane: task.lane(),
                stones: None,
                winners: 0,
                count: 0,
                out: Vec::new(),
                promised,
                stop: None,
                zeros: 0,
                closing_zeros: task.format.closing_zeros(),
                last_line: 0,
                is_on_last_line: false,
                case: Case::new(task.clone()),
                task,
            },
        }
    }

    /// Reads more of the input. Appends the answer to each finished case, even those before a fault.
    pub fn feed(&mut self, chunk: &[u8], out: &mut Vec<u8>) -> Result<()> {
        chunk.chunks(PIECE).try_for_each(|piece| {
            self.answer(out, |reader, cases| {
                cases.case.work += cost::INPUT_BYTE * piece.len() as u64;
                reader.feed(piece, cases)?;
                cases.report().map_err(|error| cases.fail(error))
            })
        })
    }

    /// Ends the input, and checks that it held all its cases.
    pub fn finish(&mut self, out: &mut Vec<u8>) -> Result<()> {
        self.answer(out, |reader, cases| reader.finish(cases))?;
        let (opening, title) = (self.cases.task.format.opening, self.reader.title_line());
        let fault = match (self.reader.first_line(), self.cases.shortfall()) {
            (None, _) if opening == Opening::UntilEnd && title.is_none() => return Ok(()),
            (None, _) => "the input holds no numbers".to_owned(),
            (Some(_), None) => return Ok(()),
            (Some(first), Some(shortfall)) => {
                // A promise is broken on the line where it was made.
                let line = if opening == Opening::Count {
                    first
                } else {
                    self.cases.last_line
                };
                format!("line {line}: {shortfall}")
            }
        };
        Err(match title {
            Some(line) => error!(InvalidInput, "{fault} (line {line} was skipped as a title)"),
            None => error!(InvalidInput, "{fault}"),
        })
    }

    /// What was skipped since the last call, in words.
    pub fn take_notes(&mut self) -> Vec<String> {
        self.reader.take_notes()
    }

    /// Lets `read` supply numbers, and appends the answers to the cases that they finish.
    fn answer(
        &mut self,
        out: &mut Vec<u8>,
        read: impl FnOnce(&mut Reader, &mut Cases) -> Result<()>,
    ) -> Result<()> {
        let (start, cases) = (out.len(), &mut self.cases);
        out.append(&mut self.held);
        mem::swap(&mut cases.out, out);
        let (outcome, spelled) = (read(&mut self.reader, cases), cases.spell());
        mem::swap(&mut cases.out, out);
        if self.reader.is_in_doubt() {
            self.held = out.split_off(start);
        }
        outcome.and(spelled)
    }
}

/// Why no more numbers are taken.
enum Stop {
    ClosingZeros,
    /// The reader offers a refused number again, and must get the same refusal at no new cost.
    Fault(Error),
}

/// How far an input has got.
struct Cases {
    /// The cases still due. It is 0 too before the count, and after a stop.
    left: u64,
    lane: Lane,
    /// In the lane of take 1, 2 or k, the n whose k is still to come.
    stones: Option<u64>,
    /// A solver's lane gathers `count` winners before it prints them, bit i for case i. If it printed
    /// each at once, the address of every word would depend on the number before it, which is slow.
    winners: u64,
    count: u32,
    out: Vec<u8>,
    /// The count of cases once it is known, or `u64::MAX` if the format has none.
    promised: Option<u64>,
    stop: Option<Stop>,
    /// Under `0:`, the zeros that open this case. They wait here until another number shows that
    /// the case is a real one, or until there are `closing_zeros` of them.
    zeros: u64,
    closing_zeros: u64,
    /// The line of the last number that went to `case`, and whether that line is still to end.
    last_line: u64,
    is_on_last_line: bool,
    case: Case,
    task: Definition,
}

impl Cases {
    fn spell(&mut self) -> Result<()> {
        let (winners, count) = (mem::take(&mut self.winners), mem::take(&mut self.count));
        let done = self.found() - u64::from(count);
        let spelled = self
            .task
            .output
            .print_winners(winners, count, done, &mut self.out);
        spelled.map_err(|error| self.fail(error))
    }

    #[cold]
    fn fail(&mut self, error: Error) -> Error {
        self.stop(Stop::Fault(error.clone()));
        error
    }

    /// Takes no more cases, and leaves the count of those found as it is.
    fn stop(&mut self, why: Stop) {
        (self.promised, self.left, self.stop) = (Some(self.found()), 0, Some(why));
    }

    fn found(&self) -> u64 {
        self.promised.unwrap_or(0) - self.left
    }

    /// Calls the monitor, if that is due.
    #[inline]
    fn report(&mut self) -> Result<()> {
        let (Some(monitor), REPORT_INTERVAL..) = (&self.task.monitor, self.case.work) else {
            return Ok(());
        };
        self.case.work = 0;
        let total = self.promised.filter(|&count| count < u64::MAX);
        monitor(&Progress::new(self.found(), total.unwrap_or(0)))
    }

    #[inline(always)]
    fn record(&mut self, first_wins: bool) -> Result<()> {
        self.left -= 1;
        self.winners |= u64::from(first_wins) << self.count;
        self.count += 1;
        if self.count == u64::BITS {
            return self.spell();
        }
        Ok(())
    }

    /// Takes a number when no case is due: it is the count, or else one too many.
    #[cold]
    fn take_outside_a_case(&mut self, value: u64) -> Result<()> {
        let format = &self.task.format;
        match (&self.stop, self.promised) {
            (Some(Stop::Fault(error)), _) => Err(error.clone()),
            (Some(Stop::ClosingZeros), _) if value == 0 => Ok(()),
            (Some(Stop::ClosingZeros), _) => Err(error!(
                InvalidInput,
                "a number after the case of zeros that ends the input; if that is a real case, open the format with \"*:\""
            )),
            (None, None) => {
                (self.promised, self.left) = (Some(value), value);
                Ok(())
            }
            (None, _) if format.opening == Opening::OneCase => Err(error!(
                InvalidInput,
                "one number too many; the input is a single case, \"{format}\", with no count of cases"
            )),
            (None, Some(count)) => Err(error!(
                InvalidInput,
                "{} promised, more found",
                count_of_cases(count)
            )),
        }
    }

    #[inline(never)]
    fn take_item(&mut self, value: i128) -> Result<()> {
        if self.task.format.opening == Opening::UntilZero && !self.case.has_begun() {
            if value == 0 {
                self.zeros += 1;
                if self.zeros == self.closing_zeros {
                    self.stop(Stop::ClosingZeros);
                }
                return Ok(());
            }
            self.pass_zeros()?;
        }
        self.pass_to_case(value)
    }

    fn pass_zeros(&mut self) -> Result<()> {
        (0..mem::take(&mut self.zeros)).try_for_each(|_| self.pass_to_case(0))
    }

    fn pass_to_case(&mut self, value: i128) -> Result<()> {
        self.is_on_last_line = true;
        let taken = self.case.take(value).and_then(|answer| {
            let Some(answer) = answer else { return Ok(()) };
            self.left -= 1;
            self.task
                .output
                .print(self.found(), answer, &mut self.out)?;
            self.report()
        });
        taken.map_err(|error| self.fail(error))
    }

    /// What the input lacks, if it ends here.
    fn shortfall(&mut self) -> Option<String> {
        if let Some(stones) = self.stones.take() {
            self.take_item(stones.into()).ok()?;
        }
        let found = self.found();
        let begun = self.case.shortfall();
        match (self.task.format.opening, begun) {
            _ if self.left == 0 || self.zeros > 0 => None,
            (Opening::Count, begun) => Some(format!(
                "{} promised, {found} found{}",
                count_of_cases(found + self.left),
                begun.map_or(String::new(), |begun| format!(", and then {begun}"))
            )),
            (_, Some(begun)) => Some(format!("the input ends in case {}: {begun}", found + 1)),
            (Opening::UntilZero, None) => Some(format!(
                "the input ends after {}, without its closing 0",
                count_of_cases(found)
            )),
            (_, None) => None,
        }
    }
}

fn count_of_cases(count: u64) -> String {
    format!("{count} case{}", if count == 1 { "" } else { "s" })
}

impl Sink for Cases {
    #[inline(always)]
    fn number(&mut self, value: u64) -> Result<()> {
        if self.left == 0 {
            return self.take_outside_a_case(value);
        }
        let first_wins = match self.lane {
            Lane::Prime => return self.record(prime_first_wins(value)),
            Lane::OneTwoK => match self.stones.take() {
                None => {
                    self.stones = Some(value);
                    return Ok(());
                }
                Some(stones) if value > 0 => one_two_k_grundy(stones, value) != 0,
                // The usual path words the fault.
                Some(stones) => {
                    return self
                        .take_item(stones.into())
                        .and_then(|()| self.take_item(value.into()));
                }
            },
            Lane::Items => return self.take_item(value.into()),
        };
        self.record(first_wins)
    }

    fn negative(&mut self, magnitude: u64) -> Result<bool> {
        if self.left == 0 || !matches!(self.lane, Lane::Items) {
            return Ok(false);
        }
        self.pass_zeros()?;
        if !self.case.takes_negative() {
            return Ok(false);
        }
        self.pass_to_case(-i128::from(magnitude)).map(|()| true)
    }

    #[inline(always)]
    fn end_row(&mut self, line: u64) {
        if self.is_on_last_line {
            (self.last_line, self.is_on_last_line) = (line, false);
        }
    }
}
