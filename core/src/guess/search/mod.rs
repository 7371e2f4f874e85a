//! The search for the cheapest formula that fits a table.
//!
//! Terms and conditions are enumerated by cost on a sample of the rows, and joined into a formula
//! that fits the sample. The rows that it then gets wrong go into the next sample. Each stage does
//! that with more terms. Periods, recurrences and thresholds have constants that no enumeration would
//! reach, and are read off the table instead.

mod bank;
mod equations;
mod evidence;
mod families;
mod logic;
mod mixing;
mod residues;
mod rows;
mod sample;
mod seeds;
mod series;
mod table;
mod terms;
mod thresholds;
mod values;
mod views;
mod work;

use bank::{Bank, Truth};
use logic::{Best, EXCEPTION_COST, Fit};
use rows::Rows;
use sample::Sample;
use series::Series;
use table::{Allowance, Table};
pub(super) use terms::LARGEST_CONSTANT;

use super::examples::Examples;
use super::formula::eval::Formula;
use super::formula::operation::Column;
use super::formula::phrase::Phrase;
use crate::budget::memory::out_of_memory;
use crate::budget::meter::Meter;
use crate::error::{ErrorKind, Result};

/// The terms of each stage, and the samples that it may try. A term takes 2 kB, and its conditions
/// about 1 kB more.
const STAGES: [(usize, u32); 4] = [(600, 12), (3_000, 8), (16_000, 5), (90_000, 3)];
pub(super) const ALL_STAGES: usize = STAGES.len();
/// No formula of the enumeration costs more: a longer one is not worth reading.
const DEAREST: u32 = 80;
/// The fewest different examples that are searched.
const FEWEST_ROWS: usize = 8;
/// Fewer values of a number show no pattern in it.
const FEWEST_POINTS: usize = 12;
/// The most exceptions that a period may have.
const MOST_BEFORE_PERIOD: usize = 16;
/// The most exceptions of a formula that was read off the later rows, or is one of the families.
const MOST_LATE_EXCEPTIONS: usize = 8;
/// So many of the cheapest terms are tested for whether one of them alone decides the answer.
const DECIDING_TERMS: usize = 400;

/// How far a search goes.
#[derive(Clone, Copy)]
pub(super) struct Depth {
    /// The stages after which it gives up.
    pub stages: usize,
    /// Whether it goes on after it has found a long formula, to look for a shorter one.
    pub shortens: bool,
}

pub(super) fn find(examples: &Examples, meter: &Meter, depth: Depth) -> Result<Option<Formula>> {
    let table = Table::new(examples, meter)?;
    work::require_spare_memory()?;
    if table.shape.grundy
        && table.shape.heaps.is_none()
        && !table.is_of_game()
        && adds_by_xor(&table)?
    {
        let single = table.single_heaps()?;
        if let Some(mut formula) = Search::run(&single, depth, true)? {
            let mut fits = true;
            let walked = table.walk(&mut formula, |_, _, right| {
                fits = right;
                right
            });
            if within_budget(walked)? && fits {
                return Ok(Some(formula));
            }
        }
    }
    Search::run(&table, depth, true)
}

/// The work of a formula's kernels on one position.
pub(super) fn work_of(formula: &Formula, position: &[u64]) -> u64 {
    let most = position.iter().copied().max().unwrap_or(0);
    work::of_phrase(&formula.body, most).saturating_mul(position.len() as u64 + 1)
}

/// Whether the first lists whose heaps are all in the table have the XOR of their values.
fn adds_by_xor(table: &Table) -> Result<bool> {
    let single = table.single_heaps()?;
    let Some(series) = Series::new(&single, Phrase::Heap(0))? else {
        return Ok(false);
    };
    let value = |sum, heap: &u64| {
        let place = series.points.binary_search_by_key(heap, |point| point.0);
        Some(sum ^ series.points[place.ok()?].1)
    };
    let adds = |(heaps, answer): (&[u64], u64)| {
        heaps
            .iter()
            .try_fold(0, value)
            .is_none_or(|sum| sum == answer)
    };
    Ok(table.rows().take(1000).all(adds))
}

/// Whether some work ended before the budget did. Any other failure is passed on.
fn within_budget(result: Result<()>) -> Result<bool> {
    match result {
        Err(error) if error.kind() == ErrorKind::LimitExceeded && error != out_of_memory() => {
            Ok(false)
        }
        _ => result.map(|()| true),
    }
}

struct Search<'a> {
    table: &'a Table<'a>,
    /// The cheapest formula so far that fits and is believed.
    best: Option<Formula>,
    /// What a better one must cost less than.
    limit: u32,
    /// Rows that refuted earlier formulas.
    mistakes: Vec<usize>,
}

impl<'a> Search<'a> {
    fn run(table: &'a Table<'a>, depth: Depth, tries_tail: bool) -> Result<Option<Formula>> {
        let mut search = Self {
            table,
            best: None,
            limit: DEAREST,
            mistakes: Vec::new(),
        };
        if table.len() >= FEWEST_ROWS {
            within_budget(search.stages(depth, tries_tail))?;
        }
        if let Some(formula) = &mut search.best {
            let is_bit = |index| table.rows().all(|row| row.0.get(index) <= Some(&1));
            formula.body.tidy(&is_bit);
        }
        Ok(search.best)
    }

    fn stages(&mut self, depth: Depth, tries_tail: bool) -> Result<()> {
        let table = self.table;
        let one_heap = table.shape.heaps == Some(1);
        if one_heap {
            self.read_series(Phrase::Heap(0))?;
        }
        // Misere play changes the answers of a few small pairs.
        let is_pair = table.shape.heaps == Some(2);
        let allowance = Allowance {
            rows: (table.len() / 25).min(16) * usize::from(is_pair),
            count: MOST_LATE_EXCEPTIONS,
        };
        for fit in families::candidates(table.shape) {
            self.consider(fit, EXCEPTION_COST, allowance)?;
        }
        self.mistakes.clear();
        let order = table.order()?;
        for (stage, (size, samples)) in STAGES.into_iter().enumerate() {
            let mut reached = 0;
            for round in 0..samples {
                let sample = Sample::new(table, &self.mistakes);
                let bank = Bank::new(&sample, order, size, self.limit)?;
                reached = bank.complete_below;
                if (stage, round) == (0, 0) && self.best.is_none() {
                    let terms = (0..).zip(&bank.terms.columns).take(DECIDING_TERMS);
                    for (term, _) in terms.filter(|term| decides(&sample, term.1)).take(3) {
                        self.read_series(bank.terms.phrase(term))?;
                    }
                }
                let Some(fit) = self.fit_sample(&bank)? else {
                    break;
                };
                if self.consider(fit, 0, table.allowance())? {
                    break;
                }
            }
            if stage == 1 && tries_tail && self.best.is_none() {
                self.read_tail()?;
            }
            // A long formula may be a roundabout way to say what one more stage says briefly.
            let is_done = match self.best {
                Some(_) => !depth.shortens || self.limit <= reached + 8 || stage >= 2,
                None => stage + 1 >= depth.stages,
            };
            if is_done {
                break;
            }
        }
        Ok(())
    }

    /// Tries the formula of the later rows, with its few mistakes among the earlier ones as exceptions.
    /// Lists get no such chance, since their special cases, such as heaps of all 1s, all come early.
    fn read_tail(&mut self) -> Result<()> {
        let rows = self.table.len() * 2 / 5;
        let depth = Depth {
            stages: 1,
            shortens: false,
        };
        if self.table.shape.heaps.is_some()
            && let Some(Formula { body, .. }) = Search::run(&self.table.tail(rows)?, depth, false)?
            && let Ok(formula) = self.table.fit(
                body,
                Allowance {
                    rows,
                    count: MOST_LATE_EXCEPTIONS,
                },
            )?
        {
            let cost = formula.body.cost() + EXCEPTION_COST * formula.exceptions.len() as u32;
            if cost < self.limit && evidence::suffices(self.table, &formula, cost, 0)? {
                (self.best, self.limit) = (Some(formula), cost);
            }
        }
        Ok(())
    }

    fn fit_sample(&self, bank: &Bank) -> Result<Option<Fit>> {
        if self.table.shape.grundy {
            return values::find(bank, self.limit);
        }
        let [no, yes] =
            [0, 1].map(|answer| Rows::holding(&bank.sample.answers, answer) & bank.sample.all);
        let (goal, mut best) = (Truth { yes, no }, Best::below(self.limit));
        bank.separate(goal, &mut best)?;
        equations::find(bank, goal, &mut best)?;
        Ok(best.fit)
    }

    /// Tries the patterns of a number that decides the answer alone.
    fn read_series(&mut self, number: Phrase) -> Result<()> {
        let (table, meter) = (self.table, self.table.meter);
        let Some(series) = Series::new(table, number)? else {
            return Ok(());
        };
        if let Some(fit) = series.as_table(table.len()) {
            self.consider(fit, EXCEPTION_COST, table.allowance())?;
        }
        if series.points.len() < FEWEST_POINTS {
            return Ok(());
        }
        let one_heap = table.shape.heaps == Some(1) && series.number == Phrase::Heap(0);
        let before_period = match one_heap {
            true => Allowance {
                rows: residues::preperiod(table.len()),
                count: MOST_BEFORE_PERIOD,
            },
            false => table.allowance(),
        };
        if let Some(fit) = residues::period(&series, meter)? {
            self.consider(fit, EXCEPTION_COST / 2, before_period)?;
        }
        if one_heap && let Some(fit) = residues::recurrence(&series, meter)? {
            let rows = residues::STARTING_POINTS;
            self.consider(fit, EXCEPTION_COST / 2, Allowance { rows, count: rows })?;
        }
        if let Some(fit) = thresholds::find(&series, meter)? {
            self.consider(fit, EXCEPTION_COST, table.allowance())?;
        }
        // A list of runs is no shorter than its evidence, so only the tests on a game can support it.
        if one_heap
            && table.is_of_game()
            && let Some(fit) = thresholds::early_runs(&series).filter(|fit| fit.cost < self.limit)
            && let Ok(formula) = table.fit(fit.phrase, Allowance { rows: 0, count: 0 })?
        {
            (self.best, self.limit) = (Some(formula), fit.cost);
        }
        Ok(())
    }

    /// Makes a phrase the best if it fits the whole table, is cheaper, and has evidence enough.
    /// Each exception adds `per_exception` to its cost. False if its mistakes call for a new sample.
    fn consider(&mut self, fit: Fit, per_exception: u32, allowance: Allowance) -> Result<bool> {
        if fit.cost >= self.limit {
            return Ok(true);
        }
        let formula = match self.table.fit(fit.phrase, allowance)? {
            Ok(formula) => formula,
            Err(mistakes) => {
                let known = mistakes.iter().all(|row| self.mistakes.contains(row));
                self.mistakes.extend(mistakes);
                // The same sample would only give the same phrase again.
                return Ok(known);
            }
        };
        let cost = fit.cost + per_exception * formula.exceptions.len() as u32;
        let believed = evidence::suffices(self.table, &formula, cost, allowance.rows)?;
        // Any rival would have to list most of a period's first values too.
        let cost = cost.min(fit.cost + 2 * EXCEPTION_COST);
        if cost < self.limit && believed {
            (self.best, self.limit) = (Some(formula), cost);
        }
        Ok(true)
    }
}

/// Whether rows with the same value in this column have the same answer, and many rows share one.
fn decides(sample: &Sample, column: &Column) -> bool {
    let hard = (sample.all - sample.small).iter();
    let mut pairs: Vec<_> = hard.map(|row| (column[row], sample.answers[row])).collect();
    let rows = pairs.len();
    pairs.sort_unstable();
    pairs.dedup();
    2 * pairs.len() <= rows && pairs.windows(2).all(|pair| pair[0].0 != pair[1].0)
}
