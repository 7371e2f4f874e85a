//! A number for each state of one length, in an array, as far as the states are dense.

use crate::budget::memory;
use crate::error::Result;

/// The most heaps of a state in a grid.
pub(super) const MOST_HEAPS: usize = 4;
/// A slot that holds nothing. No stored number is this large.
pub(super) const EMPTY: u64 = u64::MAX;
/// A grid may have this many slots for each entry, which is about what a hash table would take.
const SLOTS_PER_ENTRY: u64 = 12;
const FREE_SLOTS: u64 = 256;
/// A larger grid keeps the sizes of its rows, since it exists twice while they change.
const MOST_MOVED_SLOTS: usize = 1 << 24;

#[derive(Default)]
pub(super) struct Grid {
    /// Each heap of a state in the grid is below its size here.
    sizes: [u64; MOST_HEAPS],
    /// In lexicographic order of the states.
    slots: Vec<u64>,
    /// The states that were offered and not taken back, whether or not they fitted.
    insertions: u64,
}

#[inline]
fn slot(sizes: &[u64; MOST_HEAPS], state: &[u64]) -> Option<usize> {
    let step = |slot: u64, (&heap, &size): (&u64, &u64)| (heap < size).then(|| slot * size + heap);
    Some(state.iter().zip(sizes).try_fold(0, step)? as usize)
}

impl Grid {
    /// The number of a state, or [`EMPTY`].
    #[inline]
    pub(super) fn get(&self, state: &[u64]) -> u64 {
        slot(&self.sizes, state).map_or(EMPTY, |slot| self.slots[slot])
    }

    /// Appends [`get`](Self::get) of each state in `heaps`. `numbers` has room for them.
    #[inline]
    pub(super) fn get_each<const LENGTH: usize>(&self, heaps: &[u64], numbers: &mut Vec<u64>) {
        let (sizes, slots) = (self.sizes, &self.slots[..]);
        let get = |state: &[u64; LENGTH]| {
            // A single heap is its own slot, and one test of its size will do.
            let slot = match LENGTH {
                1 => usize::try_from(state[0]).ok(),
                _ => slot(&sizes, state),
            };
            *slot.and_then(|slot| slots.get(slot)).unwrap_or(&EMPTY)
        };
        numbers.extend(heaps.as_chunks().0.iter().map(get));
    }

    /// Returns whether the state has a slot, and does nothing if not.
    #[inline]
    pub(super) fn try_insert(&mut self, state: &[u64], number: u64) -> bool {
        let Some(slot) = slot(&self.sizes, state) else {
            return false;
        };
        (self.slots[slot], self.insertions) = (number, self.insertions + 1);
        true
    }

    /// Returns whether the state has a slot, or is dense enough to get one.
    #[inline]
    pub(super) fn insert(&mut self, state: &[u64], number: u64) -> Result<bool> {
        self.insertions += 1;
        let found = match slot(&self.sizes, state) {
            None => self.grow(state)?,
            found => found,
        };
        Ok(found.map(|slot| self.slots[slot] = number).is_some())
    }

    /// Gives a state that has a slot this number, unless it has one. Returns whether it has a slot.
    pub(super) fn adopt(&mut self, state: &[u64], number: u64) -> bool {
        let found = slot(&self.sizes, state);
        if let Some(slot) = found.filter(|&slot| self.slots[slot] == EMPTY) {
            self.slots[slot] = number;
        }
        found.is_some()
    }

    /// Takes back an insertion, and returns whether its state was here.
    #[inline]
    pub(super) fn remove(&mut self, state: &[u64]) -> bool {
        self.insertions -= 1;
        slot(&self.sizes, state)
            .is_some_and(|slot| std::mem::replace(&mut self.slots[slot], EMPTY) != EMPTY)
    }

    pub(super) fn len(&self) -> u64 {
        self.slots.len() as u64
    }

    /// Makes a slot for `state`, unless the grid would be too sparse. A size grows by a share of
    /// itself, so that the copies are linear in all.
    fn grow(&mut self, state: &[u64]) -> Result<Option<usize>> {
        let (length, mut sizes) = (state.len(), self.sizes);
        for (index, (size, &heap)) in sizes.iter_mut().zip(state).enumerate() {
            if heap >= *size {
                let share = if index == 0 { 8 } else { 2 };
                *size = heap.saturating_add(1).max(*size + *size / share);
            }
        }
        let count = sizes[..length]
            .iter()
            .fold(1, |count, &size| size.saturating_mul(count));
        let is_dense = count <= FREE_SLOTS + SLOTS_PER_ENTRY * self.insertions;
        let (true, Ok(count)) = (is_dense, usize::try_from(count)) else {
            return Ok(None);
        };
        if sizes[1..] == self.sizes[1..] || self.slots.is_empty() {
            memory::resize(&mut self.slots, count, EMPTY)?;
        } else if count > MOST_MOVED_SLOTS {
            return Ok(None);
        } else {
            let mut slots = memory::filled(count, EMPTY)?;
            let row_size = self.sizes[length - 1] as usize;
            for (mut rest, row) in (0..).zip(self.slots.chunks(row_size)) {
                let mut first = [0; MOST_HEAPS];
                for (heap, size) in first[..length - 1].iter_mut().zip(self.sizes).rev() {
                    (*heap, rest) = (rest % size, rest / size);
                }
                let start = slot(&sizes, &first[..length]).expect("no size has shrunk");
                slots[start..][..row_size].copy_from_slice(row);
            }
            self.slots = slots;
        }
        self.sizes = sizes;
        Ok(slot(&sizes, state))
    }
}
