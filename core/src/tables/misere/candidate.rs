//! Makes a new quotient from an old one, by giving some heaps a counter in place of their element.
//!
//! The old monoid times the counters tells more positions apart. Each of its states takes the
//! winner of its least position, and states that no added heaps can tell apart are merged. The
//! result is a guess until the verifier accepts it.

use std::sync::Arc;

use foldhash::HashMap;

use crate::budget::cost::misere as cost;
use crate::budget::memory::{self, out_of_memory};
use crate::budget::meter::Meter;
use crate::error::Result;
use crate::model::quotient::{Element, IDENTITY, Monoid};
use crate::tables::octal::Code;

/// A state that is not reached.
const NONE: u32 = u32::MAX;
/// What is kept for each state, in all tables together.
const STATE_BYTES: u64 = 64;
/// What an entry of a multiplication table counts as. Three tables may exist at once, beside the
/// memo of a search that has the same budget.
const PRODUCT_BYTES: u64 = 32;

/// A quotient that is not verified.
pub(super) struct Candidate {
    pub(super) monoid: Arc<Monoid>,
    pub(super) elements: Vec<Element>,
}

/// Counts the heaps of one size: exactly below `index`, and from there on modulo `period`.
#[derive(Clone, Copy)]
pub(super) struct Counter {
    pub(super) heap: usize,
    pub(super) index: usize,
    pub(super) period: usize,
}

/// An old element, and the readings of all counters as one number.
#[derive(Clone, Copy)]
struct State(Element, u32);

const START: State = State(IDENTITY, 0);

/// What a heap or an option multiplies a state by: an old element, and a step of up to two
/// counters. They are numbered from 1.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Factor(Element, [u8; 2]);

/// A state that some position has. The least is that of `parent` and one more generator.
struct Reached {
    state: State,
    parent: u32,
    generator: u32,
    is_lost: bool,
}

/// A heap whose state no smaller heaps reach.
struct Generator {
    factor: Factor,
    options: Vec<Factor>,
}

/// The old monoid times the counters, with a winner for each state.
pub(super) struct Product<'a> {
    old: &'a Candidate,
    counters: &'a [Counter],
    /// The number of readings, and each reading after a step of no counter and of each counter.
    readings: usize,
    steps: Vec<u32>,
    generators: Vec<Generator>,
    /// In the order of their least positions.
    reached: Vec<Reached>,
    /// The place of each state in `reached`.
    places: Vec<u32>,
}

impl<'a> Product<'a> {
    pub(super) fn new(
        code: &Code,
        old: &'a Candidate,
        counters: &'a [Counter],
        meter: &Meter,
    ) -> Result<Self> {
        let sizes = counters
            .iter()
            .map(|counter| counter.index + counter.period);
        let readings = sizes.fold(1, usize::saturating_mul);
        let states = readings.saturating_mul(old.monoid.order());
        meter.fits(STATE_BYTES.saturating_mul(states as u64))?;
        u32::try_from(states).map_err(|_| out_of_memory())?;
        meter.charge(states as u64 + cost::STATE * readings as u64)?;
        let mut product = Self {
            old,
            counters,
            readings,
            steps: steps(counters, readings)?,
            generators: Vec::new(),
            reached: Vec::new(),
            places: memory::filled(states, NONE)?,
        };
        product.reach(START, NONE)?;
        for heap in 0..old.elements.len() {
            meter.charge(cost::STATE)?;
            if product.place(product.times(START, product.factor(heap, 0))) == NONE {
                product.add_generator(code, heap, meter)?;
            }
        }
        Ok(product)
    }

    pub(super) fn is_lost(&self, position: &[usize]) -> bool {
        let times = |state, &heap| self.times(state, self.factor(heap, 0));
        self.is_state_lost(position.iter().fold(START, times))
    }

    /// The factor of two heaps, of which either may be 0.
    fn factor(&self, large: usize, small: usize) -> Factor {
        let [(x, one), (y, other)] = [large, small].map(|heap| {
            match self
                .counters
                .iter()
                .position(|counter| counter.heap == heap)
            {
                Some(counter) => (IDENTITY, counter as u8 + 1),
                None => (self.old.elements[heap], 0),
            }
        });
        Factor(self.old.monoid.times(x, y), [one, other])
    }

    #[inline]
    fn times(&self, State(x, reading): State, Factor(y, counters): Factor) -> State {
        let step =
            |reading, counter| self.steps[usize::from(counter) * self.readings + reading as usize];
        State(
            self.old.monoid.times(y, x),
            counters.into_iter().fold(reading, step),
        )
    }

    #[inline]
    fn slot(&self, State(element, reading): State) -> usize {
        reading as usize * self.old.monoid.order() + usize::from(element)
    }

    #[inline]
    fn place(&self, state: State) -> u32 {
        self.places[self.slot(state)]
    }

    fn is_state_lost(&self, state: State) -> bool {
        self.reached[self.place(state) as usize].is_lost
    }

    /// Lists a new state, as won.
    fn reach(&mut self, state: State, parent: u32) -> Result<()> {
        let slot = self.slot(state);
        self.places[slot] = self.reached.len() as u32;
        let reached = Reached {
            state,
            parent,
            generator: self.generators.len().saturating_sub(1) as u32,
            is_lost: false,
        };
        memory::push(&mut self.reached, reached)
    }

    /// Adds a heap to each state, new ones included.
    fn add_generator(&mut self, code: &Code, heap: usize, meter: &Meter) -> Result<()> {
        let (mut options, mut room) = (Vec::new(), Ok(()));
        code.options(heap, cost::STATE, meter, |large, small| {
            if room.is_ok() {
                room = memory::push(&mut options, self.factor(large, small));
            }
        })?;
        room?;
        options.sort_unstable();
        options.dedup();
        let factor = self.factor(heap, 0);
        memory::push(&mut self.generators, Generator { factor, options })?;
        let (mut parent, mut removed) = (0, Vec::new());
        while let Some(reached) = self.reached.get(parent as usize) {
            let state = self.times(reached.state, factor);
            meter.charge(cost::STATE_PRODUCT)?;
            if self.place(state) == NONE {
                self.reach(state, parent)?;
                let new = self.reached.len() - 1;
                self.reached[new].is_lost = !self.has_lost_option(new, &mut removed, meter)?;
            }
            parent += 1;
        }
        Ok(())
    }

    /// Whether the least position of a state has a lost option. Its options are smaller positions,
    /// so their states have their winners. `removed` is room to work in.
    fn has_lost_option(
        &self,
        place: usize,
        removed: &mut Vec<Factor>,
        meter: &Meter,
    ) -> Result<bool> {
        removed.clear();
        let mut reached = &self.reached[place];
        while let Some(parent) = self.reached.get(reached.parent as usize) {
            let Generator { factor, options } = &self.generators[reached.generator as usize];
            if removed.last() != Some(factor) {
                let products = (removed.len() + options.len()) as u64;
                meter.charge(cost::STATE + cost::STATE_PRODUCT * products)?;
                let times = |state, &factor| self.times(state, factor);
                let rest = removed.iter().fold(parent.state, times);
                if options
                    .iter()
                    .any(|option| self.is_state_lost(times(rest, option)))
                {
                    return Ok(true);
                }
            }
            memory::push(removed, *factor)?;
            reached = parent;
        }
        Ok(false)
    }

    /// The place of each state's product with a factor, for the states at `places`.
    fn successors(&self, places: impl Iterator<Item = usize>, factor: Factor) -> Result<Vec<u32>> {
        memory::collect(
            places.map(|place| self.place(self.times(self.reached[place].state, factor))),
        )
    }

    /// Splits the won and the lost states into classes that every generator maps to classes, as for
    /// a finite automaton. Generators commute, so a later one keeps what an earlier one has settled.
    /// The classes are numbered by their first states.
    fn classes(&self, meter: &Meter) -> Result<Vec<u32>> {
        let mut classes =
            memory::collect(self.reached.iter().map(|state| u32::from(state.is_lost)))?;
        let (mut count, mut numbers) = (0, HashMap::default());
        for generator in &self.generators {
            let successors = self.successors(0..classes.len(), generator.factor)?;
            loop {
                meter.charge(cost::STATE * classes.len() as u64)?;
                numbers.clear();
                let mut finer = memory::room_for(classes.len())?;
                for (&class, &successor) in classes.iter().zip(&successors) {
                    numbers.try_reserve(1).map_err(|_| out_of_memory())?;
                    let unused = numbers.len() as u32;
                    let pair = u64::from(class) << 32 | u64::from(classes[successor as usize]);
                    finer.push(*numbers.entry(pair).or_insert(unused));
                }
                classes = finer;
                if std::mem::replace(&mut count, numbers.len()) == numbers.len() {
                    break;
                }
            }
        }
        Ok(classes)
    }

    /// The least monoid that gives every position the same winner.
    pub(super) fn minimised(&self, meter: &Meter) -> Result<Candidate> {
        let classes = self.classes(meter)?;
        let mut firsts = Vec::new();
        for (place, &class) in classes.iter().enumerate() {
            if class as usize == firsts.len() {
                memory::push(&mut firsts, place)?;
            }
        }
        let order = firsts.len();
        let last = Element::try_from(order - 1).map_err(|_| out_of_memory())?;
        let element = |place: u32| classes[place as usize] as Element;
        meter.fits(PRODUCT_BYTES * order as u64 * order as u64)?;
        let mut products = memory::room_for(order.saturating_mul(order))?;
        products.extend(0..=last);
        // A class is an earlier one times a generator, and so is its row.
        let (mut generator, mut times_generator) = (NONE, Vec::new());
        for reached in firsts[1..].iter().map(|&place| &self.reached[place]) {
            meter.charge(cost::PRODUCT * order as u64)?;
            if std::mem::replace(&mut generator, reached.generator) != generator {
                let factor = self.generators[generator as usize].factor;
                let successors = self.successors(firsts.iter().copied(), factor)?;
                times_generator = memory::collect(successors.into_iter().map(element))?;
            }
            let (earlier, new) = (usize::from(element(reached.parent)) * order, products.len());
            products.extend_from_within(earlier..earlier + order);
            (products[new..].iter_mut()).for_each(|x| *x = times_generator[usize::from(*x)]);
        }
        let is_lost = memory::collect(firsts.iter().map(|&place| self.reached[place].is_lost))?;
        let heaps = 0..self.old.elements.len();
        let states = heaps.map(|heap| self.times(START, self.factor(heap, 0)));
        Ok(Candidate {
            monoid: Arc::new(Monoid { products, is_lost }),
            elements: memory::collect(states.map(|state| element(self.place(state))))?,
        })
    }
}

/// A reading has a digit for each counter, the first counter's lowest.
fn steps(counters: &[Counter], readings: usize) -> Result<Vec<u32>> {
    let mut steps = memory::room_for((1 + counters.len()) * readings)?;
    steps.extend(0..readings as u32);
    let mut unit = 1;
    for &Counter { index, period, .. } in counters {
        let size = index + period;
        steps.extend(
            (0..readings).map(|reading| match reading / unit % size + 1 == size {
                true => (reading - (period - 1) * unit) as u32,
                false => (reading + unit) as u32,
            }),
        );
        unit *= size;
    }
    Ok(steps)
}
