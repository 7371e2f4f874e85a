//! A table as a grid. Single heaps go in rows of one period so that the pattern shows in the columns.

use std::io::{self, Write};
use std::ops::Range;

use clap::builder::styling::{AnsiColor, Style};
use stonegames::Outcome;

use super::heaps::Table;
use super::kind::Kind;
use super::pairs::Pairs;
use crate::failure::Result;
use crate::output::{Output, winner};

/// The width of a grid that goes into a pipe.
const DEFAULT_WIDTH: usize = 80;
const LABEL: Style = Style::new().dimmed();
const LOSING: Style = AnsiColor::Red.on_default().bold();
/// The colours of the winning values, in a cycle.
const WINNING: [AnsiColor; 5] = [
    AnsiColor::Cyan,
    AnsiColor::Green,
    AnsiColor::Blue,
    AnsiColor::Yellow,
    AnsiColor::Magenta,
];

/// A value as it is shown, with a bracket or a space after it.
fn cell(kind: Kind, value: i128) -> (String, Style) {
    let (outcome, is_number) = (kind.outcome(value), kind.column().is_some());
    let text = if is_number {
        value.to_string()
    } else {
        winner(outcome)[..1].to_owned()
    };
    let colour = if kind == Kind::Scores {
        1
    } else {
        value.unsigned_abs() % WINNING.len() as u128
    };
    match outcome {
        Outcome::Loss => (format!("[{text}]"), LOSING),
        Outcome::Draw => (text + " ", Style::new()),
        Outcome::Win => (text + " ", WINNING[colour as usize].on_default()),
    }
}

/// Says what the cells mean. `positions` is a plural noun.
fn legend(kind: Kind, positions: &str) -> String {
    match kind {
        Kind::Grundy => format!("[0] marks the {positions} that Bob wins."),
        Kind::Winners => {
            format!("A marks the {positions} that Alice wins, [B] those that Bob wins.")
        }
        Kind::Outcomes => format!(
            "A marks the {positions} that Alice wins, [B] those that Bob wins, D the draws."
        ),
        Kind::Scores => format!("Brackets mark the {positions} that Bob wins, and 0 the draws."),
    }
}

/// The columns that the widest of the values takes, with a bracket or a space on each side.
fn cell_width(kind: Kind, values: impl Iterator<Item = i128>) -> usize {
    let widths = values
        .filter(|_| kind.column().is_some())
        .map(|value| value.to_string().len());
    widths.max().unwrap_or(1) + 2
}

pub fn write_heaps(table: &Table, out: &mut Output) -> Result {
    let (period, kind) = (table.quick_period(), table.kind);
    let cell_width = cell_width(
        kind,
        table.first_block()?.into_iter().map(|(_, value)| value),
    );
    let width = out.width().unwrap_or(DEFAULT_WIDTH);
    let mut grid = Grid::new(
        width,
        table.heaps.end,
        period.map(|p| p.period()),
        cell_width,
    );
    grid.line_text.coloured = out.is_coloured();
    writeln!(out, "{}.\n{}", table.caption(period), legend(kind, "heaps"))?;
    if table.heaps.is_empty() {
        return Ok(());
    }
    grid.heading(out)?;
    let mut next = 0;
    table.each(|heap, value| {
        grid.leave_blank(out, next..heap)?;
        next = heap + 1;
        let (text, style) = cell(kind, value);
        Ok(grid.put(out, heap, &text, style)?)
    })?;
    Ok(grid.leave_blank(out, next..table.heaps.end)?)
}

/// Whether a row of so many two-digit numbers fits the screen.
pub fn has_room_for_numbers(count: u64, out: &Output) -> bool {
    count <= (out.width().unwrap_or(DEFAULT_WIDTH) as u64).saturating_sub(4) / 4
}

/// A row for each first number. Columns that do not fit the screen go into further grids below.
pub fn write_pairs(pairs: &Pairs, out: &mut Output) -> Result {
    let (kind, stop, [down, across]) = (pairs.kind, pairs.stop, &pairs.names);
    let (label_width, width) = (
        digits(stop.saturating_sub(1)) + 1,
        out.width().unwrap_or(DEFAULT_WIDTH),
    );
    let room = width.saturating_sub(label_width).max(10);
    let has_numbers = kind.column().is_some();
    let (cell_width, legend) = if has_numbers {
        let mut values = Vec::new();
        pairs.each(|_, value| {
            values.push(value);
            Ok(())
        })?;
        (
            cell_width(kind, values.into_iter()).max(label_width + 1),
            legend(kind, "pairs"),
        )
    } else {
        let draws = if kind.has_draws() {
            ", and D the draws"
        } else {
            ""
        };
        (
            if stop <= room as u64 / 2 { 2 } else { 1 },
            format!("B marks the pairs that Bob wins{draws}."),
        )
    };
    writeln!(
        out,
        "{}.\n{legend} {down} runs down, and {across} across.",
        pairs.caption()
    )?;
    let mut line = Line {
        coloured: out.is_coloured(),
        text: String::new(),
    };
    // Marks are too narrow for a heading each, so every fifth column has one.
    let step = if has_numbers { 1 } else { 5 };
    let band = (room / cell_width).max(step);
    let band = if stop <= band as u64 {
        band
    } else {
        band / step * step
    };
    for first in (0..stop).step_by(band) {
        let columns = first..stop.min(first + band as u64);
        if first > 0 {
            writeln!(out)?;
        }
        line.push(
            "",
            label_width + if has_numbers { 0 } else { cell_width - 1 },
            LABEL,
        );
        for b in columns.clone().step_by(step) {
            let heading = if has_numbers {
                format!("{b} ")
            } else {
                format!("{b:<0$}", step * cell_width)
            };
            line.push(&heading, cell_width, LABEL);
        }
        line.end(out)?;
        for a in 0..stop {
            line.push(&format!("{a} "), label_width, LABEL);
            for b in columns.clone() {
                let (text, style) = match pairs.value([a, b])? {
                    None => (String::new(), Style::new()),
                    Some(value) if has_numbers => cell(kind, value),
                    Some(value) => match kind.outcome(value) {
                        Outcome::Win => (".".into(), LABEL),
                        Outcome::Draw => ("D".into(), Style::new()),
                        Outcome::Loss => ("B".into(), LOSING),
                    },
                };
                line.push(&text, cell_width, style);
            }
            line.end(out)?;
        }
    }
    Ok(())
}

/// A row that is too wide for the screen is folded into lines, with a blank line after it.
struct Grid {
    stop: u64,
    row: u64,
    line: u64,
    label_width: usize,
    cell_width: usize,
    line_text: Line,
}

impl Grid {
    fn new(width: usize, stop: u64, period: Option<u64>, cell_width: usize) -> Self {
        let label_width = digits(stop).max("heap".len());
        let room = width.saturating_sub(label_width + 2) / cell_width;
        let room = room.clamp(1, 100) as u64;
        let (row, line) = match period.filter(|&period| period > 1 && period < stop) {
            Some(period) => (period, period.div_ceil(period.div_ceil(room))),
            None => {
                let round = [20, 10, 5].into_iter().find(|&count| count <= room);
                (round.unwrap_or(room), round.unwrap_or(room))
            }
        };
        Self {
            stop,
            row,
            line,
            label_width,
            cell_width,
            line_text: Line::default(),
        }
    }

    /// Heads each column with what it adds to the heap that labels a line.
    fn heading(&mut self, out: &mut impl Write) -> io::Result<()> {
        self.line_text.push("heap", self.label_width, LABEL);
        self.line_text.push("+", 2, LABEL);
        for offset in 0..self.line.min(self.stop) {
            self.line_text
                .push(&format!("{offset} "), self.cell_width, LABEL);
        }
        self.line_text.end(out)
    }

    fn put(&mut self, out: &mut impl Write, heap: u64, cell: &str, style: Style) -> io::Result<()> {
        let offset = heap % self.row;
        if offset.is_multiple_of(self.line) {
            if offset == 0 && heap > 0 && self.line < self.row {
                writeln!(out)?;
            }
            self.line_text
                .push(&format!("{heap}  "), self.label_width + 2, LABEL);
        }
        self.line_text.push(cell, self.cell_width, style);
        if heap + 1 == self.stop || offset + 1 == self.row || (offset + 1).is_multiple_of(self.line)
        {
            self.line_text.end(out)?;
        }
        Ok(())
    }

    fn leave_blank(&mut self, out: &mut impl Write, mut heaps: Range<u64>) -> io::Result<()> {
        heaps.try_for_each(|heap| self.put(out, heap, "", Style::new()))
    }
}

/// The line that is being filled.
#[derive(Default)]
struct Line {
    coloured: bool,
    text: String,
}

impl Line {
    /// Adds `text`, aligned to the right of `width` columns.
    fn push(&mut self, text: &str, width: usize, style: Style) {
        let style = if self.coloured { style } else { Style::new() };
        self.text += &format!("{style}{text:>width$}{style:#}");
    }

    fn end(&mut self, out: &mut impl Write) -> io::Result<()> {
        writeln!(out, "{}", self.text.trim_end())?;
        self.text.clear();
        Ok(())
    }
}

fn digits(number: u64) -> usize {
    number.to_string().len()
}
