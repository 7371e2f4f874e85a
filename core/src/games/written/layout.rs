//! Where a dense table keeps each state, and the cells of the options that the machine lists.

use smallvec::SmallVec;

use super::cell::{FIRST_STATE, NO_ANSWER};
use super::machine::{LANES, Sink};
use crate::budget::meter::Meter;
use crate::error::Result;
use crate::tables::widest;

pub(super) type Sizes = SmallVec<[u32; 4]>;

/// Where each state of the box is kept.
#[derive(Clone, PartialEq, Eq)]
pub(super) struct Layout {
    /// Each number of a state is below its size.
    pub sizes: Sizes,
    /// Whether states are ordered by their last number first, and not by their first.
    pub is_reversed: bool,
}

impl Layout {
    /// The places of a state's numbers, from the one that changes most slowly.
    #[inline(always)]
    pub(super) fn places(&self) -> impl DoubleEndedIterator<Item = usize> + use<> {
        let (count, is_reversed) = (self.sizes.len(), self.is_reversed);
        (0..count).map(move |place| {
            if is_reversed {
                count - 1 - place
            } else {
                place
            }
        })
    }

    #[inline]
    pub(super) fn cell(&self, state: &[u64]) -> Option<u32> {
        let step = |index: u32, place: usize| {
            let size = self.sizes[place];
            (state[place] < size.into()).then(|| index * size + state[place] as u32)
        };
        Some(FIRST_STATE + self.places().try_fold(0, step)?)
    }

    pub(super) fn state(&self, cell: u32) -> SmallVec<[u64; 4]> {
        let (mut state, mut index) = (SmallVec::from_elem(0, self.sizes.len()), cell - FIRST_STATE);
        for place in self.places().rev() {
            (state[place], index) = (
                (index % self.sizes[place]).into(),
                index / self.sizes[place],
            );
        }
        state
    }

    /// Moves on to the state of the next cell.
    #[inline]
    pub(super) fn advance(&self, state: &mut [u64]) {
        for place in self.places().rev() {
            state[place] += 1;
            if state[place] < self.sizes[place].into() {
                return;
            }
            state[place] = 0;
        }
    }
}

/// What stood in the way of an answer, for the next table to mend.
#[derive(Default)]
pub(super) struct Obstacles {
    /// Bit i is set if an option's number i was past the box.
    pub outside: u128,
    pub has_later_option: bool,
    /// A winner of split heaps needs their Grundy values.
    pub has_split: bool,
}

/// The options of the states that the machine lists at once, as columns of cell indices.
pub(super) struct Block<'a> {
    pub layout: &'a Layout,
    pub obstacles: &'a mut Obstacles,
    /// The cell of the state in the first lane.
    pub first: u32,
    pub is_given_up: [bool; LANES],
    pub stride: usize,
    pub options: &'a mut Vec<u32>,
    /// Two columns for each option.
    pub splits: &'a mut Vec<u32>,
    pub meter: &'a Meter<'a>,
}

impl Block<'_> {
    #[inline(always)]
    fn add_column(&mut self, numbers: &[&[i32]], mask: &[i32], is_split: bool) -> Result<()> {
        let all = if is_split {
            &mut *self.splits
        } else {
            &mut *self.options
        };
        let start = all.len();
        self.meter.reserve(all, self.stride as u64)?;
        all.resize(start + self.stride, 0);
        let cells = &mut all[start..start + mask.len()];
        // Outside the box, an index is made one that no step of this loop can bring back.
        for place in self.layout.places() {
            let (size, mut is_outside) = (self.layout.sizes[place], 0);
            for ((index, &number), &mask) in cells.iter_mut().zip(numbers[place]).zip(mask) {
                let is_lost = -i32::from((number as u32 >= size) | (*index == u32::MAX));
                is_outside |= mask & -i32::from(number >= size as i32);
                *index = index.wrapping_mul(size).wrapping_add(number as u32) | is_lost as u32;
            }
            self.obstacles.outside |= u128::from(is_outside != 0) << place;
        }
        let mut is_later = 0;
        for ((cell, &mask), own) in cells
            .iter_mut()
            .zip(mask)
            .zip(self.first - FIRST_STATE..u32::MAX)
        {
            is_later |= mask & -i32::from((*cell >= own) & (*cell != u32::MAX));
            *cell = (if *cell < own {
                cell.wrapping_add(FIRST_STATE)
            } else {
                NO_ANSWER
            }) & mask as u32;
        }
        self.obstacles.has_later_option |= is_later != 0;
        Ok(())
    }
}

impl Sink for Block<'_> {
    fn options(&mut self, numbers: &[&[i32]], mask: &[i32]) -> Result<()> {
        widest(
            #[inline(always)]
            || {
                let width = self.layout.sizes.len();
                for part in numbers.chunks(width) {
                    self.add_column(part, mask, numbers.len() > width)?;
                }
                Ok(())
            },
        )
    }

    fn give_up(&mut self, lane: usize) {
        self.is_given_up[lane] = true;
    }
}
