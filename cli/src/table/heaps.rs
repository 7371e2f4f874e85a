//! The values of the single heaps, computed a block at a time.

use std::fmt::Display;
use std::ops::{ControlFlow, Range};
use std::sync::atomic::{AtomicU32, Ordering};

use stonegames::host::{error, failed_index, is_position, least_heap};
use stonegames::{Error, Game, Period};

use super::kind::Kind;
use crate::failure::Result;
use crate::progress::Bar;

const BLOCK: u64 = 1 << 16;
/// How many reports of progress, about 5 ms of work each, the search for a period may take.
const MOST_PERIOD_REPORTS: u32 = 60;

/// A heap that the rule's `valid` does not allow is left out.
pub struct Table {
    game: Game,
    pub heaps: Range<u64>,
    pub kind: Kind,
    title: String,
    bar: Bar,
}

impl Table {
    pub fn new(game: Game, title: String, stop: u64, bar: &Bar) -> Result<Self> {
        let first = least_heap(&game);
        let table = Self {
            heaps: first..stop.max(first),
            kind: Kind::of(&game),
            game,
            title,
            bar: bar.clone(),
        };
        // The last heap is asked first, so that a hopeless table fails before it prints, on one
        // budget and not on one a block.
        let mut last_heaps = table.heaps.clone().rev().take(BLOCK as usize);
        if let Some(last) = last_heaps.find(|&heap| is_position(&table.game, &[heap])) {
            table.values(last..last + 1)?;
        }
        Ok(table)
    }

    /// The first block of heaps, each with its value.
    pub fn first_block(&self) -> Result<Vec<(u64, i128)>> {
        self.values(self.heaps.start..self.heaps.end.min(BLOCK))
    }

    /// Hands `visit` each heap and its value, in order.
    pub fn each(&self, mut visit: impl FnMut(u64, i128) -> Result) -> Result {
        for start in self.heaps.clone().step_by(BLOCK as usize) {
            let block = start..start.saturating_add(BLOCK).min(self.heaps.end);
            for (heap, value) in self.values(block.clone())? {
                visit(heap, value)?;
            }
            self.bar.advance(block.end, self.heaps.end);
        }
        Ok(())
    }

    /// The period of the values, if a moment's work proves it.
    pub fn quick_period(&self) -> Option<Period> {
        let reports = AtomicU32::new(0);
        let limited = self.game.with_monitor(move |_| {
            if reports.fetch_add(1, Ordering::Relaxed) < MOST_PERIOD_REPORTS {
                ControlFlow::Continue(())
            } else {
                ControlFlow::Break(())
            }
        });
        if self.kind == Kind::Grundy {
            limited.grundy_period().ok()
        } else {
            limited.outcome_period().ok()
        }
    }

    /// What the values are, and their period if there is one.
    pub fn caption(&self, period: Option<Period>) -> String {
        let repeat = period.map_or(String::new(), |found| {
            format!(
                ": period {} from heap {} on",
                found.period(),
                found.preperiod()
            )
        });
        format!("{}s of {}{repeat}", self.kind.noun(), self.title)
    }

    fn values(&self, block: Range<u64>) -> Result<Vec<(u64, i128)>> {
        let heaps = Vec::from_iter(block.filter(|&heap| is_position(&self.game, &[heap])));
        let at_heap =
            |heap, kind, cause: &dyn Display| error(kind, format!("heap {heap}: {cause}"));
        // An index into a block means nothing to the user, so the message gets the heap instead.
        let in_batch = |fault: Error| match failed_index(&fault) {
            Some((index, cause)) => at_heap(heaps[index], fault.kind(), &cause),
            None => fault,
        };
        let values: Vec<i128> = match self.kind {
            Kind::Grundy => self
                .game
                .grundy_each(&heaps)
                .map_err(in_batch)?
                .into_iter()
                .map(i128::from)
                .collect(),
            Kind::Winners => self
                .game
                .first_wins_each(&heaps)
                .map_err(in_batch)?
                .into_iter()
                .map(i128::from)
                .collect(),
            kind => {
                let value = |&heap| {
                    kind.value(&self.game, &[heap])
                        .map_err(|fault| at_heap(heap, fault.kind(), &fault))
                };
                heaps.iter().map(value).collect::<Result<_, _>>()?
            }
        };
        Ok(heaps.into_iter().zip(values).collect())
    }
}
