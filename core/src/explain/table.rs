//! The answers for the first heaps of a game, and for further ones when a conjecture is tested.

use crate::budget::cost::guess as cost;
use crate::budget::meter::Meter;
use crate::error::{Error, ErrorKind, Result};
use crate::model::call::{Call, Play};
use crate::search::Solver;

const DEFAULT_HEAPS: u64 = 1000;
/// The fewest heaps worth a report when the budget cuts the default table short.
const FEWEST_HEAPS: usize = 16;
/// A heap's value, its outcome and what the pattern finders keep for it.
const HEAP_BYTES: u64 = 32;
/// A test goes this much further than asked, so that 4 times 1000 heaps pass 4096.
const TEST_MARGIN: u64 = 100;

pub(super) struct Table<'a> {
    solver: &'a Solver,
    values: &'a [u64],
    /// The values of the heaps after those, as far as tests have needed them.
    further: Vec<u64>,
    /// The call whose budget pays for further heaps. None once no more can be solved.
    call: Option<&'a Call<'a>>,
}

/// How a conjecture did on heaps past the table.
pub(super) enum Trial {
    HoldsTo(u64),
    BreaksAt(u64),
}

impl<'a> Table<'a> {
    /// Grundy values, or under misere play 1 for a win and 0 for a loss; and whether the budget ended
    /// the default table early.
    pub(super) fn first_values(
        solver: &Solver,
        heaps: Option<u64>,
        call: &Call,
    ) -> Result<(Vec<u64>, bool)> {
        let count = heaps.unwrap_or(DEFAULT_HEAPS);
        let too_many = |error: Error| error.reached(format_args!("a table of {count} heaps"));
        call.meter
            .fits(count.saturating_mul(HEAP_BYTES))
            .map_err(too_many)?;
        let mut values = Vec::new();
        call.meter.reserve(&mut values, count)?;
        for heap in 0..count {
            match value(solver, heap, call) {
                Ok(value) => values.push(value),
                Err(error) if heaps.is_none() && values.len() >= FEWEST_HEAPS => {
                    error.unless_out_of_reach()?;
                    break;
                }
                Err(error) => return Err(error.reached(format_args!("heap {heap}"))),
            }
        }
        let is_cut_short = (values.len() as u64) < count;
        Ok((values, is_cut_short))
    }

    pub(super) fn new(
        solver: &'a Solver,
        values: &'a [u64],
        is_cut_short: bool,
        call: &'a Call,
    ) -> Self {
        Self {
            solver,
            values,
            further: Vec::new(),
            call: (!is_cut_short).then_some(call),
        }
    }

    /// Tests `holds` on each heap and its value, up to `times` the table where the budget allows.
    pub(super) fn test(
        &mut self,
        times: u64,
        meter: &Meter,
        holds: impl Fn(u64, u64) -> bool,
    ) -> Result<Trial> {
        let end = self.values.len() as u64 * times + TEST_MARGIN;
        for heap in 0..end {
            meter.charge_input(cost::TABLE_HEAP)?;
            match self.get(heap)? {
                Some(value) if holds(heap, value) => {}
                Some(_) => return Ok(Trial::BreaksAt(heap)),
                None => return Ok(Trial::HoldsTo(heap - 1)),
            }
        }
        Ok(Trial::HoldsTo(end - 1))
    }

    /// The value of a known heap, or of the next one.
    fn get(&mut self, heap: u64) -> Result<Option<u64>> {
        let known = self.values.iter().chain(&self.further).nth(heap as usize);
        let (None, Some(call)) = (known, self.call) else {
            return Ok(known.copied());
        };
        let room = call.meter.reserve(&mut self.further, 1);
        match room.and_then(|()| value(self.solver, heap, call)) {
            Ok(value) => {
                self.further.push(value);
                Ok(Some(value))
            }
            Err(error) if error.kind() == ErrorKind::Cancelled => Err(error),
            // Nobody asked about this heap, so the budget or a fault of the rule only ends the test.
            Err(_) => {
                self.call = None;
                Ok(None)
            }
        }
    }
}

fn value(solver: &Solver, heap: u64, call: &Call) -> Result<u64> {
    call.meter.charge(cost::TABLE_HEAP)?;
    // A text rule's `valid` often leaves out heap 0, though play reaches it.
    if solver.rule().program().is_none() {
        solver.rule().validate(&[heap])?;
    }
    call.meter.charging_input_too(|| match call.play {
        Play::Normal => solver.grundy(&[heap], call),
        Play::Misere => solver.first_wins(&[heap], call).map(u64::from),
    })
}
