//! A table of every state in a box, filled in order, as a contestant's own loop would.
//!
//! It also meets states that play never reaches, so it reports no error of the rule. A state gets
//! no answer if the rule fails there, or if an option is outside the box, comes later or has no
//! answer itself. The search then has the last word.

use super::cell::{FIRST_STATE, FIRST_VALUE, LOST, NO_ANSWER, NO_OPTION, WON, mex, sum, winner};
use super::columns;
use super::layout::{Block, Layout, Obstacles, Sizes};
use super::listing::Listing;
use super::machine::{LANES, Machine};
use crate::budget::cost::lang as cost;
use crate::budget::memory;
use crate::budget::meter::Meter;
use crate::error::{ErrorKind, Result};
use crate::model::call::{Call, Play};
use crate::model::listing::{Halt, stop_if};

/// The machine's numbers are below this, and so is the number of states.
const MOST_STATES: u64 = 1 << 30;
/// With many options a state, the machine takes fewer states at once, to keep to about this many options.
const OPTIONS_AT_ONCE: usize = 1 << 18;
const FEWEST_LANES: usize = 16;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Question {
    FirstWins,
    Grundy,
}

pub(super) struct Table {
    question: Question,
    layout: Layout,
    /// The cells that are filled so far.
    cells: Vec<u32>,
    machine: Option<Machine>,
    obstacles: Obstacles,
    /// The work that a state took lately.
    work_per_state: u64,
    lanes: usize,
    /// For each Grundy value's cell, the last state that had an option of that value.
    seen_by: Vec<u32>,
}

impl Table {
    /// An empty table of the least box around `state`, if that is small enough.
    pub(super) fn around(
        listing: &Listing,
        question: Question,
        state: &[u64],
        meter: &Meter,
    ) -> Option<Self> {
        let sizes = state
            .iter()
            .map(|&number| u32::try_from(number).ok()?.checked_add(1));
        let layout = Layout {
            sizes: sizes.collect::<Option<_>>()?,
            is_reversed: false,
        };
        Self::new(listing, question, layout, meter)
    }

    fn new(
        listing: &Listing,
        question: Question,
        mut layout: Layout,
        meter: &Meter,
    ) -> Option<Self> {
        let states = layout
            .sizes
            .iter()
            .fold(1, |states: u64, &size| states.saturating_mul(size.into()));
        (states <= MOST_STATES && meter.has_room(4 * states)).then_some(())?;
        // The cells are filled only as far as they are asked for, so room in this number costs nothing.
        let slowest = layout.places().next()?;
        let room = (MOST_STATES / states).min(4) as u32;
        layout.sizes[slowest] *= room;
        let machine = meter.within(cost::COMPILING, || {
            columns::compile(listing, &layout.sizes, meter)
        });
        Some(Self {
            question,
            cells: vec![NO_OPTION, NO_ANSWER],
            obstacles: Obstacles::default(),
            work_per_state: if machine.is_some() {
                cost::COLUMN_STATE
            } else {
                cost::LISTING
            },
            lanes: FEWEST_LANES,
            seen_by: Vec::new(),
            layout,
            machine,
        })
    }

    /// This table if its box holds `state`, and otherwise a larger one.
    pub(super) fn covering(
        mut self,
        listing: &Listing,
        state: &[u64],
        meter: &Meter,
    ) -> Option<Self> {
        if self.layout.cell(state).is_some() {
            return Some(self);
        }
        let grown = |(&size, &number): (&u32, &u64)| match number < size.into() {
            true => Some(size),
            false => Some(
                u32::try_from(number)
                    .ok()?
                    .checked_add(1)?
                    .max(size + size / 2),
            ),
        };
        let sizes = self
            .layout
            .sizes
            .iter()
            .zip(state)
            .map(grown)
            .collect::<Option<Sizes>>()?;
        let (slowest, is_reversed) = (self.layout.places().next()?, self.layout.is_reversed);
        let keeps_cells = (0..sizes.len())
            .all(|place| place == slowest || sizes[place] == self.layout.sizes[place]);
        let mut layout = Layout { sizes, is_reversed };
        layout.sizes[slowest] = u32::try_from(state[slowest])
            .ok()?
            .checked_add(1)?
            .max(self.layout.sizes[slowest] / 4);
        let Some(mut table) = Self::new(listing, self.question, layout, meter) else {
            return Self::around(listing, self.question, state, meter);
        };
        if keeps_cells && self.obstacles.outside == 0 {
            (table.cells, table.obstacles) = (std::mem::take(&mut self.cells), self.obstacles);
        }
        Some(table)
    }

    /// For a table that has no answer for `state`: one that may have, if there is such a table.
    pub(super) fn mended(&self, listing: &Listing, state: &[u64], call: &Call) -> Option<Self> {
        let (mut layout, mut question) = (self.layout.clone(), self.question);
        let slowest = layout.places().next()?;
        layout.sizes[slowest] = state[slowest] as u32 + 1;
        if self.obstacles.has_split {
            (question == Question::FirstWins && call.play == Play::Normal).then_some(())?;
            question = Question::Grundy;
        } else if self.obstacles.has_later_option {
            (!layout.is_reversed && state.len() > 1).then_some(())?;
            layout.is_reversed = true;
        } else {
            let is_outside =
                |place: &usize| self.obstacles.outside >> place & 1 == 1 && *place != slowest;
            let places = Vec::from_iter((0..state.len()).filter(is_outside));
            (!places.is_empty()).then_some(())?;
            places
                .into_iter()
                .for_each(|place| layout.sizes[place] *= 2);
        }
        Self::new(listing, question, layout, &call.meter)
    }

    pub(super) fn is_fast(&self) -> bool {
        self.machine.is_some()
    }

    pub(super) fn bytes(&self) -> u64 {
        4 * self.cells.len() as u64
    }

    /// The Grundy value, or 1 for a win and 0 for a loss.
    #[inline]
    pub(super) fn get(&self, question: Question, state: &[u64]) -> Option<u64> {
        let cell = *self.cells.get(self.layout.cell(state)? as usize)?;
        match (self.question, question) {
            _ if cell == NO_ANSWER => None,
            (Question::Grundy, Question::Grundy) => Some((cell - FIRST_VALUE).into()),
            (Question::Grundy, Question::FirstWins) => Some((cell != FIRST_VALUE).into()),
            (Question::FirstWins, Question::FirstWins) => Some((cell == WON).into()),
            (Question::FirstWins, Question::Grundy) => None,
        }
    }

    /// The states that are still to be filled, up to one in the box.
    fn states_before(&self, state: &[u64]) -> u64 {
        let end = self.layout.cell(state).map_or(0, |cell| cell + 1);
        u64::from(end).saturating_sub(self.cells.len() as u64)
    }

    /// About the work that is left until `state` is filled, or 0 once it is.
    pub(super) fn work_until(&self, state: &[u64]) -> u64 {
        self.states_before(state)
            .saturating_mul(self.work_per_state)
    }

    /// Fills cells until `state` has one, or until the work left seems to be over `most_work`.
    pub(super) fn fill(
        &mut self,
        listing: &Listing,
        state: &[u64],
        most_work: u64,
        call: &Call,
    ) -> Result<()> {
        let meter = &call.meter;
        let end = FIRST_STATE as usize
            + self
                .layout
                .sizes
                .iter()
                .map(|&size| size as usize)
                .product::<usize>();
        let (mut options, mut splits) = (Vec::new(), Vec::new());
        while (1..=most_work).contains(&self.work_until(state)) {
            let (first, before) = (self.cells.len(), meter.done());
            let lanes = self.lanes.min(end - first);
            meter.expect(self.work_until(state));
            if self.cells.capacity() < first + lanes {
                let room = (self.states_before(state) as usize)
                    .min(8 * first)
                    .max(first / 8)
                    + LANES;
                meter.fits(4 * (first + room) as u64)?;
                self.cells
                    .try_reserve_exact(room)
                    .map_err(|_| memory::out_of_memory())?;
            }
            self.cells.resize(first + lanes, NO_ANSWER);
            let filled = match self.machine.is_some() {
                true => self.fill_by_machine(listing, first, [&mut options, &mut splits], call),
                false => self.fill_one_by_one(listing, first, call),
            };
            filled.inspect_err(|_| self.cells.truncate(first))?;
            self.work_per_state = (meter.done() - before).div_ceil(lanes as u64);
            if self.obstacles.has_split {
                break;
            }
        }
        Ok(())
    }

    /// Whether filling it further is of no use.
    pub(super) fn is_stuck(&self, state: &[u64]) -> bool {
        self.obstacles.has_split || self.states_before(state) == 0
    }

    fn fill_by_machine(
        &mut self,
        listing: &Listing,
        first: usize,
        [options, splits]: [&mut Vec<u32>; 2],
        call: &Call,
    ) -> Result<()> {
        let (lanes, meter) = (self.cells.len() - first, &call.meter);
        let Some(machine) = &mut self.machine else {
            return Ok(());
        };
        let mut state = self.layout.state(first as u32);
        for lane in 0..lanes {
            for (register, &number) in machine.registers.iter_mut().zip(&state) {
                register.0[lane] = number as i32;
            }
            self.layout.advance(&mut state);
        }
        options.clear();
        splits.clear();
        // A stride that is a power of 2 would put a state's options in the same few sets of the cache.
        let stride = lanes.next_multiple_of(16) | 16;
        let mut block = Block {
            layout: &self.layout,
            obstacles: &mut self.obstacles,
            first: first as u32,
            is_given_up: [false; LANES],
            stride,
            options,
            splits,
            meter,
        };
        machine.run(lanes, &listing.evaluator(meter), meter, &mut block)?;
        let is_given_up = block.is_given_up;
        let count = (options.len() + splits.len()) / stride;
        meter.charge((cost::COLUMN_STATE + cost::COLUMN_OPTION * count as u64) * lanes as u64)?;
        self.lanes = (OPTIONS_AT_ONCE / count.max(1)).clamp(FEWEST_LANES, LANES);
        self.obstacles.has_split |= !splits.is_empty() && self.question == Question::FirstWins;
        self.make_room_for_values(count)?;
        let mut values = memory::room_for(count)?;
        for lane in (0..lanes).filter(|&lane| !is_given_up[lane] && !self.obstacles.has_split) {
            let cells = &self.cells[..];
            let read = move |column: &[u32]| cells[column[lane] as usize];
            self.cells[first + lane] = match self.question {
                Question::FirstWins => {
                    // An iterator would cost a call for each option in WebAssembly, which is compiled for size.
                    let (mut all, mut at) = (0, lane);
                    while at < options.len() {
                        all |= cells[options[at] as usize];
                        at += stride;
                    }
                    winner(all, call.play)
                }
                Question::Grundy => {
                    // All are read before any is marked. A processor may hold a read back
                    // until it knows the address of each write before it.
                    values.clear();
                    values.extend(options.chunks_exact(stride).map(read));
                    let pairs = splits.chunks_exact(2 * stride);
                    values.extend(pairs.map(|pair| sum(read(pair), read(&pair[stride..]))));
                    mex(&values, (first + lane) as u32, &mut self.seen_by)
                }
            };
        }
        Ok(())
    }

    fn fill_one_by_one(&mut self, listing: &Listing, first: usize, call: &Call) -> Result<()> {
        let (mut state, mut options) = (self.layout.state(first as u32), Vec::new());
        let is_of_heap = listing.template.program.is_of_heap();
        for cell in first..self.cells.len() {
            options.clear();
            let flow = listing.options(&state, &call.meter, &mut |_, next| {
                let mut read = |next: &[u64]| match self.layout.cell(next) {
                    Some(other) if (other as usize) < cell => self.cells[other as usize],
                    other => {
                        self.obstacles.has_later_option |= other.is_some();
                        let outside = next
                            .iter()
                            .zip(&self.layout.sizes)
                            .map(|(&number, &size)| number >= size.into());
                        (0..).zip(outside).for_each(|(place, is_outside)| {
                            self.obstacles.outside |= u128::from(is_outside) << place
                        });
                        NO_ANSWER
                    }
                };
                let option = match (is_of_heap && next.len() > 1, self.question) {
                    (false, _) => read(next),
                    (true, Question::Grundy) => next.chunks(1).map(read).fold(FIRST_VALUE, sum),
                    (true, Question::FirstWins) => {
                        self.obstacles.has_split = true;
                        NO_ANSWER
                    }
                };
                call.meter.reserve(&mut options, 1)?;
                options.push(option);
                stop_if(
                    option == NO_ANSWER || (self.question, option) == (Question::FirstWins, LOST),
                )
            });
            match flow {
                Err(Halt::Failed(error)) if error.kind() != ErrorKind::InvalidGame => {
                    return Err(error);
                }
                Err(Halt::Failed(_)) => call.meter.charge(cost::FAULT)?,
                _ if self.question == Question::FirstWins => {
                    self.cells[cell] =
                        winner(options.iter().fold(0, |all, cell| all | cell), call.play)
                }
                _ => {
                    self.make_room_for_values(options.len())?;
                    self.cells[cell] = mex(&options, cell as u32, &mut self.seen_by);
                }
            }
            self.layout.advance(&mut state);
        }
        Ok(())
    }

    /// A state's Grundy value is at most its number of options.
    fn make_room_for_values(&mut self, options: usize) -> Result<()> {
        let len = self.seen_by.len().max(FIRST_VALUE as usize + options + 1);
        memory::resize(&mut self.seen_by, len, 0)
    }
}
