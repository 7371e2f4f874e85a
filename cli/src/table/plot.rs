//! A table as an SVG picture: of value against heap, or of the pairs that are lost.
//!
//! A few heaps get a dot each. Many are counted into [`Cells`].

use std::fs;
use std::ops::Range;
use std::path::Path;

use plotters::coord::types::RangedCoordf64;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};
use stonegames::{Outcome, Period};

use super::cells::{Cells, Run};
use super::heaps::Table;
use super::pairs::Pairs;
use crate::failure::{Failure, Result};
use crate::output::winner;

const SIZE: (u32, u32) = (720, 340);
const MOST_HEAPS: u64 = 100_000_000;
const MOST_DOTS: u64 = 1000;
/// A pair takes a pixel or more, and the square of pairs about so many pixels a side.
const MOST_PER_SIDE: u64 = 1000;
const USUAL_SIDE: u32 = 560;

const FONT: &str = "sans-serif";
const WINNING: RGBColor = RGBColor(0x1f, 0x66, 0xb0);
const LOSING: RGBColor = RGBColor(0xd6, 0x3b, 0x2f);
const DRAWN: RGBColor = RGBColor(0xe0, 0xa0, 0x20);
const PREPERIOD: RGBColor = RGBColor(0x55, 0x55, 0x55);

type Chart<'a, 'b> = ChartContext<'a, SVGBackend<'b>, Cartesian2d<RangedCoordf64, RangedCoordf64>>;
type Drawn = Result<(), DrawingAreaErrorKind<std::io::Error>>;

/// Refuses what cannot be drawn, before any work is done.
pub fn check(path: &Path, stop: u64, is_of_pairs: bool) -> Result {
    if path
        .extension()
        .is_some_and(|end| !end.eq_ignore_ascii_case("svg"))
    {
        let path = path.display();
        return Err(Failure::invalid(format!(
            "a plot is an SVG picture, so its file should end in .svg, and \"{path}\" does not"
        )));
    }
    let (most, of) = if is_of_pairs {
        (MOST_PER_SIDE, "numbers a side")
    } else {
        (MOST_HEAPS, "heaps")
    };
    if stop > most {
        let message = format!("a plot shows at most {most} {of}, not {stop}");
        return Err(Failure::unsupported(message));
    }
    Ok(())
}

fn save(path: &Path, is_empty: bool, stop: u64, draw: impl FnOnce(&mut String) -> Drawn) -> Result {
    if is_empty {
        return Err(Failure::invalid(format!(
            "there is no heap below {stop} to draw"
        )));
    }
    let mut svg = String::new();
    draw(&mut svg).expect("drawing into a string cannot fail");
    fs::write(path, svg).map_err(|cause| Failure::Io(format!("write {}", path.display()), cause))
}

fn colour(outcome: Outcome) -> RGBColor {
    match outcome {
        Outcome::Win => WINNING,
        Outcome::Loss => LOSING,
        Outcome::Draw => DRAWN,
    }
}

/// A long spec loses its middle.
fn shortened(caption: &str) -> String {
    const HALF: usize = 38;
    let mut caption: Vec<char> = caption.chars().collect();
    if caption.len() > 2 * HALF {
        caption.splice(HALF..caption.len() - HALF, ['…']);
    }
    caption.into_iter().collect()
}

fn whole(at: &f64) -> String {
    match at.fract() {
        0.0 => format!("{}", *at as i128),
        _ => String::new(),
    }
}

fn colours(has_draws: bool) -> &'static str {
    if has_draws {
        "red where Bob wins, amber for a draw"
    } else {
        "red where Bob wins"
    }
}

pub fn save_pairs(pairs: &Pairs, path: &Path) -> Result {
    // Each run of equal outcomes in a column is one rectangle.
    let mut runs: Vec<(u64, Range<u64>, Outcome)> = Vec::new();
    pairs.each(|[a, b], value| {
        let outcome = pairs.kind.outcome(value);
        match runs.last_mut() {
            Some((column, run, kind)) if (*column, run.end, *kind) == (a, b, outcome) => {
                run.end += 1
            }
            _ => runs.push((a, b..b + 1, outcome)),
        }
        Ok(())
    })?;
    save(path, runs.is_empty(), pairs.stop, |svg| {
        let side = (USUAL_SIDE / pairs.stop as u32).max(1) * pairs.stop as u32 + 1;
        let (width, labels) = (SIZE.0.max(side + 100), 56);
        let root = SVGBackend::with_string(svg, (width, side + labels + 44)).into_drawing_area();
        root.fill(&WHITE)?;
        root.margin(8, 0, 0, 0)
            .titled(&shortened(&pairs.caption()), (FONT, 18))?;
        let (left, axis) = ((width - side) / 2, -0.5..pairs.stop as f64 - 0.5);
        let mut chart = ChartBuilder::on(&root)
            .margin_top(44)
            .margin_left(left.saturating_sub(labels))
            .margin_right(width - side - left.max(labels))
            .set_left_and_bottom_label_area_size(labels)
            .build_cartesian_2d(axis.clone(), axis)?;
        let ticks = pairs.stop.min(10) as usize + 1;
        chart
            .configure_mesh()
            .disable_mesh()
            .x_labels(ticks)
            .y_labels(ticks)
            .x_label_formatter(&whole)
            .y_label_formatter(&whole)
            .x_desc(format!(
                "{} ({})",
                pairs.names[0],
                colours(pairs.kind.has_draws())
            ))
            .y_desc(&pairs.names[1])
            .label_style((FONT, 15))
            .draw()?;
        let edge = |number: u64| number as f64 - 0.5;
        chart.draw_series(runs.iter().map(|(a, run, outcome)| {
            let style = colour(*outcome).mix(if *outcome == Outcome::Win { 0.12 } else { 1.0 });
            Rectangle::new(
                [(edge(*a), edge(run.end)), (edge(a + 1), edge(run.start))],
                style.filled(),
            )
        }))?;
        root.present()
    })
}

pub fn save_heaps(table: &Table, path: &Path) -> Result {
    let picture = Picture::of(table)?;
    save(path, table.heaps.is_empty(), table.heaps.end, |svg| {
        picture.draw(svg)
    })
}

struct Picture<'a> {
    table: &'a Table,
    period: Option<Period>,
    /// The values on the axis, which always has 0 and 1.
    least: i128,
    largest: i128,
    marks: Marks,
}

enum Marks {
    /// Each heap with its value.
    Dots(Vec<(u64, i128)>),
    /// For the values from 0 up, and for the negative ones without their sign.
    Runs([Vec<Run>; 2]),
}

impl<'a> Picture<'a> {
    fn of(table: &'a Table) -> Result<Self> {
        let (mut least, mut largest, mut dots) = (0, 1, Vec::new());
        let few = table.heaps.end <= MOST_DOTS;
        table.each(|heap, value| {
            (least, largest) = (value.min(least), value.max(largest));
            dots.extend(few.then_some((heap, value)));
            Ok(())
        })?;
        let marks = if few {
            Marks::Dots(dots)
        } else {
            let mut cells =
                [largest, -least].map(|most| Cells::new(table.heaps.end, most.max(1) as u64));
            table.each(|heap, value| {
                cells[usize::from(value < 0)].add(heap, value.unsigned_abs() as u64);
                Ok(())
            })?;
            Marks::Runs(cells.map(Cells::into_runs))
        };
        Ok(Self {
            table,
            period: table.quick_period(),
            least,
            largest,
            marks,
        })
    }

    fn draw(&self, svg: &mut String) -> Drawn {
        let root = SVGBackend::with_string(svg, SIZE).into_drawing_area();
        root.fill(&WHITE)?;
        let below_title = root
            .margin(8, 0, 0, 0)
            .titled(&shortened(&self.table.caption(self.period)), (FONT, 18))?;
        let (stop, least, largest) = (
            self.table.heaps.end as f64,
            self.least as f64,
            self.largest as f64,
        );
        let margin = ((largest - least) * 0.03).max(0.5);
        let (bottom, top) = (least - margin, largest + margin);
        let digits = self
            .largest
            .to_string()
            .len()
            .max(self.least.to_string().len());
        let mut chart = ChartBuilder::on(&below_title)
            .margin(10)
            .margin_top(20)
            .margin_right(36)
            .x_label_area_size(40)
            .y_label_area_size(40 + 7 * digits as u32)
            .build_cartesian_2d(-0.5..stop, bottom..top)?;
        self.draw_axes(&mut chart)?;
        self.draw_marks(&mut chart)?;
        let start = self.period.map_or(0, |period| period.preperiod());
        if (1..self.table.heaps.end).contains(&start) {
            draw_preperiod(&mut chart, start)?;
        }
        root.present()
    }

    fn draw_axes(&self, chart: &mut Chart) -> Drawn {
        let kind = self.table.kind;
        let value = |at: &f64| match kind.column() {
            None if at.fract() == 0.0 => winner(kind.outcome(*at as i128)).to_owned(),
            _ => whole(at),
        };
        chart
            .configure_mesh()
            .disable_x_mesh()
            .y_max_light_lines(0)
            .bold_line_style(BLACK.mix(0.08))
            .x_labels(self.table.heaps.end.min(8) as usize + 1)
            .y_labels((self.largest - self.least).min(10) as usize + 1)
            .x_label_formatter(&whole)
            .y_label_formatter(&value)
            .x_desc(format!("Heap ({})", colours(kind.has_draws())))
            .y_desc(kind.noun())
            .label_style((FONT, 15))
            .draw()
    }

    fn draw_marks(&self, chart: &mut Chart) -> Drawn {
        let colour = |value| colour(self.table.kind.outcome(value));
        match &self.marks {
            Marks::Dots(dots) => {
                let radius = if dots.len() <= 150 { 3 } else { 2 };
                chart.draw_series(dots.iter().map(|&(heap, value)| {
                    Circle::new((heap as f64, value as f64), radius, colour(value).filled())
                }))?;
            }
            Marks::Runs([above, below]) => {
                // A row is some pixels thick, however few or many values there are.
                let hundredth = (self.largest - self.least) as f64 / 100.0;
                // Backwards, so that the losing heaps are on top.
                let runs = below
                    .iter()
                    .map(|run| (run, -1))
                    .chain(above.iter().rev().map(|run| (run, 1)));
                chart.draw_series(runs.map(|(run, sign)| {
                    let ends = [run.values.0, run.values.1].map(|value| sign * i128::from(value));
                    let half = if run.values.1 == 0 {
                        hundredth
                    } else {
                        hundredth.min(0.5)
                    };
                    let corners = [
                        (run.heaps.0 as f64, ends[0].max(ends[1]) as f64 + half),
                        (run.heaps.1 as f64 + 1.0, ends[0].min(ends[1]) as f64 - half),
                    ];
                    Rectangle::new(corners, colour(ends[1]).mix(run.opacity).filled())
                }))?;
            }
        }
        Ok(())
    }
}

fn draw_preperiod(chart: &mut Chart, start: u64) -> Drawn {
    let (x, heights) = (start as f64 - 0.5, chart.y_range());
    let ends = [(x, heights.start), (x, heights.end)];
    chart.draw_series(DashedLineSeries::new(ends, 6, 4, PREPERIOD.into()))?;
    let label = (FONT, 14).into_font().color(&PREPERIOD);
    let label = label.pos(Pos::new(HPos::Center, VPos::Bottom));
    let label = Text::new(format!("preperiod {start}"), (0, -2), label);
    chart
        .plotting_area()
        .draw(&(EmptyElement::at(ends[1]) + label))
}
