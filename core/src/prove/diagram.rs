//! Binary decision diagrams: reduced, ordered and shared, so that equal sets are equal handles.
//!
//! A variable is one bit of a *track*, which holds one number. The order interleaves the tracks,
//! top bit first. An operation that runs out of work or memory records the error, and from then on
//! all results are meaningless. So nothing may be concluded before [`Diagrams::check`] has passed.

use std::cell::RefCell;
use std::ops::Not;

use crate::budget::cost::prove as cost;
use crate::budget::memory;
use crate::budget::meter::Meter;
use crate::error::{Error, Result, error};

/// With its tables, a node takes about 28 bytes.
const MOST_NODES: usize = 1 << 23;
const MOST_CACHED: usize = 1 << 20;
const STEPS_PER_CHARGE: u64 = 1024;

/// A set of assignments: twice the index of a node, plus 1 for the complement.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Set(u32);

pub(super) const ALL: Set = Set(0);
pub(super) const NONE: Set = Set(1);

impl Not for Set {
    type Output = Self;

    fn not(self) -> Self {
        Self(self.0 ^ 1)
    }
}

impl Set {
    pub(super) fn of(truth: bool) -> Self {
        if truth { ALL } else { NONE }
    }

    fn index(self) -> usize {
        (self.0 >> 1) as usize
    }

    /// The complement of this set if `other` is a complement.
    fn signed_as(self, other: Self) -> Self {
        Self(self.0 ^ (other.0 & 1))
    }

    /// Whether it holds the assignment that gives the value of each track and bit.
    pub(super) fn holds(mut self, nodes: &[Node], bit: impl Fn(u32, u32) -> bool) -> bool {
        while self.index() > 0 {
            let Node { level, low, high } = nodes[self.index()];
            let is_high = bit(level & 127, 255 - (level >> 7));
            self = if is_high { high } else { low }.signed_as(self);
        }
        self == ALL
    }
}

/// One bit for each of the 128 tracks.
pub(super) type Tracks = u128;

/// `high` is never a complement, which makes each set's form unique.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Node {
    level: u32,
    low: Set,
    high: Set,
}

const LEAF: Node = Node {
    level: u32::MAX,
    low: ALL,
    high: ALL,
};

/// The third word of a cache key is a set for `choose`, and has one of these bits otherwise.
const EXISTS: u32 = 1 << 31;
const SHIFT: u32 = 1 << 30;

struct Store<'m> {
    meter: &'m Meter<'m>,
    nodes: Vec<Node>,
    /// The index of each node, by open addressing. 0 is a free slot.
    slots: Vec<u32>,
    cache: Vec<([u32; 3], Set)>,
    /// The groups of tracks that cache keys refer to.
    groups: Vec<Tracks>,
    steps: u64,
    /// The operations that have not been charged yet.
    operations: u64,
    /// The reading of the meter at which to give up.
    deadline: u64,
    error: Option<Error>,
}

fn hash([a, b, c]: [u32; 3]) -> usize {
    let mixed =
        (u64::from(a) << 32 | u64::from(b)) ^ u64::from(c).wrapping_mul(0xC2B2_AE3D_27D4_EB4F);
    ((mixed ^ mixed >> 29).wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 36) as usize
}

pub(super) fn too_large() -> Error {
    error!(LimitExceeded, "the diagrams grow too large")
}

impl Store<'_> {
    /// The slot that holds this node, or the free one where it belongs.
    fn slot(&self, node: Node) -> usize {
        let mut slot = hash([node.low.0, node.high.0, node.level]);
        loop {
            slot &= self.slots.len() - 1;
            match self.slots[slot] as usize {
                index if index == 0 || self.nodes[index] == node => return slot,
                _ => slot += 1,
            }
        }
    }

    /// Makes the tables anew, with room for more nodes.
    fn rebuild(&mut self) -> Result<()> {
        let room = (self.nodes.len() + 1).next_power_of_two().max(1 << 11);
        if room > MOST_NODES {
            return Err(too_large());
        }
        let more = room - self.nodes.len();
        self.meter.reserve(&mut self.nodes, more as u64)?;
        self.cache = memory::filled(room.min(MOST_CACHED), ([u32::MAX; 3], NONE))?;
        self.slots = memory::filled(2 * room, 0)?;
        for index in 1..self.nodes.len() {
            let slot = self.slot(self.nodes[index]);
            self.slots[slot] = index as u32;
        }
        Ok(())
    }

    fn node(&mut self, level: u32, low: Set, high: Set) -> Set {
        if low == high || self.error.is_some() {
            return low;
        }
        let node = Node {
            level,
            low: low.signed_as(high),
            high: high.signed_as(high),
        };
        let slot = self.slot(node);
        let mut index = self.slots[slot];
        if index == 0 {
            index = self.nodes.len() as u32;
            self.slots[slot] = index;
            self.nodes.push(node);
            if 2 * self.nodes.len() == self.slots.len() {
                self.error = self.rebuild().err();
            }
        }
        Set(2 * index).signed_as(high)
    }

    fn level(&self, set: Set) -> u32 {
        self.nodes[set.index()].level
    }

    /// The set where the variable of this level is 0, and where it is 1.
    fn halves(&self, set: Set, level: u32) -> (Set, Set) {
        match self.nodes[set.index()] {
            node if node.level == level => (node.low.signed_as(set), node.high.signed_as(set)),
            _ => (set, set),
        }
    }

    fn charge(&mut self, units: u64) {
        let units = units + std::mem::take(&mut self.operations) * cost::DIAGRAM_OPERATION;
        let is_late = self.meter.done() > self.deadline;
        self.error = (self.error.take())
            .or_else(|| self.meter.charge(units).err())
            .or_else(|| is_late.then(too_large));
    }

    #[inline(always)]
    fn cached(&mut self, key: [u32; 3], compute: impl FnOnce(&mut Self) -> Set) -> Set {
        self.steps += 1;
        if self.steps.is_multiple_of(STEPS_PER_CHARGE) {
            let step = match self.nodes.len() {
                ..cost::LARGE_DIAGRAM => cost::DIAGRAM_STEP,
                _ => cost::LARGE_DIAGRAM_STEP,
            };
            self.charge(STEPS_PER_CHARGE * step);
        }
        match self.cache[hash(key) & (self.cache.len() - 1)] {
            (found, set) if found == key || self.error.is_some() => set,
            _ => {
                let set = compute(self);
                let place = hash(key) & (self.cache.len() - 1);
                self.cache[place] = (key, set);
                set
            }
        }
    }

    fn choose(&mut self, test: Set, yes: Set, no: Set) -> Set {
        let known = |set: Set, truth: Set| match set.index() == test.index() {
            true => truth.signed_as(set).signed_as(test),
            false => set,
        };
        match (test, known(yes, ALL), known(no, NONE)) {
            (ALL, ..) => yes,
            (NONE, ..) => no,
            (_, yes, no) if yes == no => yes,
            (_, ALL, NONE) => test,
            (_, NONE, ALL) => !test,
            (_, yes, no) => {
                // Of the four ways to write one choice, the cache holds one.
                let (test, yes, no) = if test.0 & 1 == 0 {
                    (test, yes, no)
                } else {
                    (!test, no, yes)
                };
                let (sign, yes, no) = (yes, yes.signed_as(yes), no.signed_as(yes));
                let set = self.cached([test.0, yes.0, no.0], |store| {
                    let level = store.level(test).min(store.level(yes)).min(store.level(no));
                    let (test, yes, no) = (
                        store.halves(test, level),
                        store.halves(yes, level),
                        store.halves(no, level),
                    );
                    let low = store.choose(test.0, yes.0, no.0);
                    let high = store.choose(test.1, yes.1, no.1);
                    store.node(level, low, high)
                });
                set.signed_as(sign)
            }
        }
    }

    fn group(&mut self, tracks: Tracks) -> u32 {
        if !self.groups.contains(&tracks) {
            self.groups.push(tracks);
        }
        self.groups
            .iter()
            .take_while(|&&other| other != tracks)
            .count() as u32
    }

    fn is_in(&self, group: u32, level: u32) -> bool {
        self.groups[group as usize] >> (level & 127) & 1 == 1
    }

    fn exists(&mut self, group: u32, a: Set, b: Set) -> Set {
        if a == NONE || b == NONE || a == !b || (a == ALL && b == ALL) {
            return Set::of(a == ALL && b == ALL);
        }
        self.cached([a.0, b.0, EXISTS | group], |store| {
            let level = store.level(a).min(store.level(b));
            let (a, b) = (store.halves(a, level), store.halves(b, level));
            match (store.exists(group, a.0, b.0), store.is_in(group, level)) {
                (ALL, true) => ALL,
                (low, is_bound) => match store.exists(group, a.1, b.1) {
                    high if is_bound => store.choose(low, ALL, high),
                    high => store.node(level, low, high),
                },
            }
        })
    }

    fn shift(&mut self, group: u32, by: i32, set: Set) -> Set {
        if set.index() == 0 {
            return set;
        }
        let shifted = self.cached([set.0 & !1, by as u32, SHIFT | group], |store| {
            let Node {
                mut level,
                low,
                high,
            } = store.nodes[set.index()];
            let (low, high) = (store.shift(group, by, low), store.shift(group, by, high));
            if store.is_in(group, level) {
                level = level.wrapping_add_signed(by);
            }
            assert!(store.error.is_some() || level < store.level(low).min(store.level(high)));
            store.node(level, low, high)
        });
        shifted.signed_as(set)
    }
}

/// The sets of one proof. None is freed before all are.
pub(super) struct Diagrams<'m> {
    store: RefCell<Store<'m>>,
    pub meter: &'m Meter<'m>,
}

impl<'m> Diagrams<'m> {
    /// Starts from the nodes that [`keep`](Self::keep) gave, or from none.
    pub(super) fn new(kept: &[Node], work: u64, meter: &'m Meter<'m>) -> Result<Self> {
        let mut store = Store {
            meter,
            nodes: memory::copy_of(if kept.is_empty() { &[LEAF] } else { kept })?,
            slots: Vec::new(),
            cache: Vec::new(),
            groups: Vec::new(),
            steps: 0,
            operations: 0,
            deadline: meter.done().saturating_add(work),
            error: None,
        };
        meter.charge(kept.len() as u64 * cost::DIAGRAM_STEP)?;
        store.rebuild()?;
        Ok(Self {
            store: store.into(),
            meter,
        })
    }

    /// Charges other work, and fails if any result so far is meaningless.
    pub(super) fn check(&self, units: u64) -> Result<()> {
        let mut store = self.store.borrow_mut();
        store.charge(units);
        store.error.clone().map_or(Ok(()), Err)
    }

    /// Allows only so much more work.
    pub(super) fn limit(&self, work: u64) {
        self.store.borrow_mut().deadline = self.meter.done().saturating_add(work);
    }

    /// Where one bit of a track is 1. Bits go up to 255.
    pub(super) fn variable(&self, track: u32, bit: u32) -> Set {
        self.store
            .borrow_mut()
            .node((255 - bit) << 7 | track, NONE, ALL)
    }

    /// `yes` inside `test`, and `no` outside.
    pub(super) fn choose(&self, test: Set, yes: Set, no: Set) -> Set {
        let mut store = self.store.borrow_mut();
        store.operations += 1;
        store.choose(test, yes, no)
    }

    pub(super) fn and(&self, a: Set, b: Set) -> Set {
        self.choose(a, b, NONE)
    }

    pub(super) fn or(&self, a: Set, b: Set) -> Set {
        self.choose(a, ALL, b)
    }

    pub(super) fn xor(&self, a: Set, b: Set) -> Set {
        self.choose(a, !b, b)
    }

    pub(super) fn any(&self, sets: impl IntoIterator<Item = Set>) -> Set {
        sets.into_iter().fold(NONE, |all, set| self.or(all, set))
    }

    /// Where some values of these tracks lie in both sets.
    pub(super) fn exists(&self, tracks: Tracks, a: Set, b: Set) -> Set {
        let mut store = self.store.borrow_mut();
        let group = store.group(tracks);
        store.operations += 1;
        store.exists(group, a, b)
    }

    /// Whether the sets overlap. It makes no nodes.
    pub(super) fn meet(&self, a: Set, b: Set) -> bool {
        self.exists(Tracks::MAX, a, b) == ALL
    }

    /// Renumbers these tracks. None may pass another track of the set.
    pub(super) fn shift(&self, tracks: Tracks, by: i32, set: Set) -> Set {
        let mut store = self.store.borrow_mut();
        let group = store.group(tracks);
        store.shift(group, by, set)
    }

    pub(super) fn size(&self) -> usize {
        self.store.borrow().nodes.len()
    }

    /// Frees all sets that were made since [`size`](Self::size) gave this.
    pub(super) fn shrink(&self, size: usize) -> Result<()> {
        self.check(0)?;
        let mut store = self.store.borrow_mut();
        store.nodes.truncate(size);
        store.rebuild()
    }

    /// Gives the nodes of these sets alone, and changes the sets to refer to them.
    pub(super) fn keep(&self, sets: &mut [Set]) -> Result<Vec<Node>> {
        fn copy(set: Set, old: &[Node], places: &mut [u32], new: &mut Vec<Node>) -> Result<Set> {
            if set.index() > 0 && places[set.index()] == 0 {
                let Node { level, low, high } = old[set.index()];
                let (low, high) = (copy(low, old, places, new)?, copy(high, old, places, new)?);
                places[set.index()] = new.len() as u32;
                memory::push(new, Node { level, low, high })?;
            }
            Ok(Set(2 * places[set.index()]).signed_as(set))
        }
        self.check(0)?;
        let old = &self.store.borrow().nodes;
        let (mut places, mut new) = (memory::filled(old.len(), 0)?, vec![LEAF]);
        for set in sets {
            *set = copy(*set, old, &mut places, &mut new)?;
        }
        Ok(new)
    }
}
