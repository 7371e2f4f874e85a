//! A number for each state, in whichever of three forms suits the state.

use std::hash::BuildHasher;

use foldhash::HashMap;
use foldhash::fast::RandomState;
use hashbrown::HashTable;

use super::grid::{self, EMPTY, Grid};
use crate::budget::memory::out_of_memory;
use crate::error::Result;
use crate::model::page::{Page, list_at, push_list};

/// An entry's share of a hash table at its worst: while the table doubles, both copies exist.
const PACKED_BYTES: u64 = 86;
const LIST_BYTES: u64 = 72;
/// The bits of a packed key that hold heaps. The rest hold their width and their count.
const HEAP_BITS: usize = 114;

#[derive(Default)]
pub(crate) struct StateMap {
    /// For each short length from 1, the states that are dense enough. An entry here hides one in
    /// the hash tables.
    grids: [Grid; grid::MOST_HEAPS],
    /// States that fit in two words.
    packed: HashMap<(u64, u64), u64>,
    /// All other states: where each starts in `list_words`, and its number.
    lists: HashTable<(usize, u64)>,
    /// Each such state as its length and its heaps.
    list_words: Vec<u64>,
    hasher: RandomState,
    /// The search asks for the sizes at every state, so they are kept ready.
    grid_slots: u64,
    hashed_bytes: u64,
}

#[inline]
fn pack(state: &[u64]) -> Option<(u64, u64)> {
    let width = state.iter().fold(1, |bits, heap| bits | heap).ilog2() + 1;
    if state.len().saturating_mul(width as usize) > HEAP_BITS {
        return None;
    }
    let heaps = state
        .iter()
        .fold(0, |key, &heap| key << width | u128::from(heap));
    let key = (heaps << 7 | u128::from(width)) << 7 | state.len() as u128;
    Some((key as u64, (key >> 64) as u64))
}

/// Fills `state` from a key, if that holds as many heaps.
fn unpack((low, high): (u64, u64), state: &mut [u64]) -> bool {
    let (length, width) = (low % 128, low / 128 % 128);
    let mut heaps = (u128::from(high) << 64 | u128::from(low)) >> 14;
    for heap in state.iter_mut().rev() {
        (*heap, heaps) = ((heaps % (1 << width)) as u64, heaps >> width);
    }
    length == state.len() as u64
}

impl StateMap {
    #[inline(always)]
    pub(crate) fn get(&self, state: &[u64]) -> Option<u64> {
        let in_grid = match *state {
            [a] => self.grids[0].get(&[a]),
            [a, b] => self.grids[1].get(&[a, b]),
            [a, b, c] => self.grids[2].get(&[a, b, c]),
            [a, b, c, d] => self.grids[3].get(&[a, b, c, d]),
            _ => EMPTY,
        };
        match in_grid {
            EMPTY => self.get_hashed(state),
            number => Some(number),
        }
    }

    /// Appends the number of each state of a page, or [`EMPTY`] where no grid holds it. `numbers`
    /// has room for them.
    #[inline]
    pub(super) fn get_each_dense(&self, page: &Page, numbers: &mut Vec<u64>) {
        match page.width() {
            1 => self.grids[0].get_each::<1>(page.heaps(), numbers),
            2 => self.grids[1].get_each::<2>(page.heaps(), numbers),
            3 => self.grids[2].get_each::<3>(page.heaps(), numbers),
            4 => self.grids[3].get_each::<4>(page.heaps(), numbers),
            _ => numbers.resize(numbers.len() + page.len(), EMPTY),
        }
    }

    #[inline]
    pub(super) fn get_hashed(&self, state: &[u64]) -> Option<u64> {
        match self.packed.is_empty() && self.lists.is_empty() {
            true => None,
            false => self.find(state),
        }
    }

    fn find(&self, state: &[u64]) -> Option<u64> {
        if let Some(key) = pack(state) {
            return self.packed.get(&key).copied();
        }
        let is_state = |&(start, _): &_| list_at(&self.list_words, start) == state;
        Some(self.lists.find(self.hasher.hash_one(state), is_state)?.1)
    }

    #[inline(always)]
    pub(crate) fn insert(&mut self, state: &[u64], number: u64) -> Result<()> {
        match *state {
            [heap] if self.grids[0].try_insert(&[heap], number) => Ok(()),
            _ => self.insert_any(state, number),
        }
    }

    fn insert_any(&mut self, state: &[u64], number: u64) -> Result<()> {
        if let Some(grid) = self.grids.get_mut(state.len().wrapping_sub(1)) {
            let slots = grid.len();
            if grid.insert(state, number)? {
                if grid.len() > slots {
                    self.grid_slots += grid.len() - slots;
                    self.move_into_grid(state.len());
                }
                return Ok(());
            }
        }
        let inserted = self.insert_hashed(state, number);
        self.measure();
        inserted
    }

    /// Moves the hashed states that a grid now has slots for, unless that would cost more than the
    /// grid's growth did.
    #[cold]
    fn move_into_grid(&mut self, length: usize) {
        let grid = &mut self.grids[length - 1];
        if self.packed.capacity() as u64 > grid.len() {
            return;
        }
        let state = &mut [0; grid::MOST_HEAPS][..length];
        (self.packed)
            .retain(|&key, &mut number| !(unpack(key, state) && grid.adopt(state, number)));
        if self.packed.is_empty() {
            self.packed = HashMap::default();
        }
        self.measure();
    }

    fn insert_hashed(&mut self, state: &[u64], number: u64) -> Result<()> {
        if let Some(key) = pack(state) {
            self.packed.try_reserve(1).map_err(|_| out_of_memory())?;
            self.packed.insert(key, number);
        } else {
            self.insert_list(state, number)?;
        }
        Ok(())
    }

    fn insert_list(&mut self, state: &[u64], number: u64) -> Result<()> {
        let (words, hash) = (&mut self.list_words, self.hasher.hash_one(state));
        let is_state = |&(start, _): &_| list_at(words, start) == state;
        if let Some(entry) = self.lists.find_mut(hash, is_state) {
            entry.1 = number;
            return Ok(());
        }
        let start = words.len();
        push_list(words, state)?;
        let rehash = |&(start, _): &_| self.hasher.hash_one(list_at(words, start));
        self.lists
            .try_reserve(1, rehash)
            .map_err(|_| out_of_memory())?;
        self.lists.insert_unique(hash, (start, number), rehash);
        Ok(())
    }

    /// Takes back the latest insertion that is not yet taken back, which was of this new state.
    pub(crate) fn remove_latest(&mut self, state: &[u64]) {
        let grid = self.grids.get_mut(state.len().wrapping_sub(1));
        if grid.is_some_and(|grid| grid.remove(state)) {
            return;
        }
        if let Some(key) = pack(state) {
            self.packed.remove(&key);
        } else {
            let latest = self.list_words.len() - 1 - state.len();
            let hash = self.hasher.hash_one(state);
            if let Ok(entry) = self.lists.find_entry(hash, |&(start, _)| start == latest) {
                entry.remove();
            }
            self.list_words.truncate(latest);
        }
        self.measure();
    }

    pub(crate) fn bytes(&self) -> u64 {
        8 * self.grid_slots + self.hashed_bytes()
    }

    /// The part of [`bytes`](Self::bytes) in which a look-up lands at random.
    pub(crate) fn hashed_bytes(&self) -> u64 {
        self.hashed_bytes
    }

    fn measure(&mut self) {
        self.hashed_bytes = PACKED_BYTES * self.packed.len() as u64
            + LIST_BYTES * self.lists.len() as u64
            + 8 * self.list_words.len() as u64;
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use super::StateMap;

    fn random_state(random: &mut fastrand::Rng) -> Vec<u64> {
        let shapes = [
            (1, 0, 20_000),
            (2, 0, 150),
            (3, 0, 30),
            (4, 0, 9),
            (5, 0, 4),
            (3, 1 << 60, 8),
            (0, 0, 1),
        ];
        let (heaps, least, spread) = shapes[random.usize(..shapes.len())];
        let spread = random.u64(1..=spread);
        (0..heaps).map(|_| least + random.u64(..spread)).collect()
    }

    #[test]
    fn agrees_with_a_plain_map_as_the_grids_grow() {
        let mut random = fastrand::Rng::with_seed(1);
        let (mut map, mut plain) = (StateMap::default(), BTreeMap::new());
        for number in 0..30_000 {
            let state = random_state(&mut random);
            assert_eq!(map.get(&state), plain.get(&state).copied());
            map.insert(&state, number).unwrap();
            plain.insert(state, number);
        }
    }

    #[test]
    fn a_shallow_stack_stays_small_however_many_states_pass_through_it() {
        let mut map = StateMap::default();
        for state in (0..100_000).map(|n| [n / 300, n % 300]) {
            map.insert(&state, 0).unwrap();
            map.remove_latest(&state);
        }
        assert!(map.bytes() < 4000, "{}", map.bytes());
    }

    #[test]
    fn serves_as_a_stack() {
        let mut random = fastrand::Rng::with_seed(2);
        let (mut map, mut stack) = (StateMap::default(), Vec::new());
        for _ in 0..10_000 {
            let state = random_state(&mut random);
            let depth = stack.iter().position(|open| *open == state);
            assert_eq!(map.get(&state), depth.map(|depth| depth as u64));
            if depth.is_none() && random.u8(..5) < 3 {
                map.insert(&state, stack.len() as u64).unwrap();
                stack.push(state);
            } else if let Some(latest) = stack.pop() {
                map.remove_latest(&latest);
            }
        }
    }
}
