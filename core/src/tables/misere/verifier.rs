//! Proves a quotient right for any number of heaps up to some size. Nothing else certifies one.
//!
//! Two tests must pass: no move joins two lost positions, and every other position that has a move
//! has one to a lost position. Both see a heap only through its element and the set of its
//! options' elements.
//!
//! Positions are lists of heaps, largest first, and are compared lexicographically. Every move
//! goes down in that order, so the least position that fails a test has the wrong winner.

use std::sync::Arc;

use super::set;
use crate::budget::cost::misere as cost;
use crate::budget::memory::{self, out_of_memory};
use crate::budget::meter::Meter;
use crate::error::Result;
use crate::model::quotient::{Element, IDENTITY, Monoid};
use crate::tables::octal::Code;

/// The end of a chain of summaries.
const NONE: u32 = u32::MAX;

/// A position, as its element and the set of its options' elements.
struct Summary {
    element: Element,
    /// The position is that of an earlier summary, and one more heap.
    parent: u32,
    heap: u32,
    /// The next summary with the same element.
    next: u32,
}

pub(super) enum Verdict {
    Proved(Verifier),
    /// The least position that fails. It is empty if the table itself is at fault.
    FailsAt(Vec<usize>),
}

/// The proof for the heaps so far.
pub(super) struct Verifier {
    monoid: Arc<Monoid>,
    words: usize,
    /// For each element, the set of those whose product with it is lost.
    losing_partners: Vec<u64>,
    /// The empty position, and then others in ascending order. Any position that has a move has the
    /// element of one of those others, and all of its options' elements. So it passes if they do.
    summaries: Vec<Summary>,
    option_sets: Vec<u64>,
    /// For each element, its first summary that has a move.
    first: Vec<u32>,
}

impl Verifier {
    /// Runs both tests on the heaps that `elements` lists.
    pub(super) fn verify(
        code: &Code,
        monoid: &Arc<Monoid>,
        elements: &[Element],
        meter: &Meter,
    ) -> Result<Verdict> {
        let mut verifier = Self::new(monoid, meter)?;
        // For each element, the least heap that has a move from lost to lost beside it.
        let mut clashes = memory::filled(monoid.order(), None)?;
        for (heap, &element) in elements.iter().enumerate() {
            let options = verifier.options(code, elements, heap, meter)?;
            if set::is_empty(&options) {
                if element != IDENTITY {
                    return Ok(Verdict::FailsAt(vec![heap]));
                }
                continue;
            }
            let mut rests = verifier.rests_of_winning_moves(&options, meter)?;
            let partners = verifier.losing_partners(element);
            (rests.iter_mut().zip(partners)).for_each(|(rests, partners)| *rests &= partners);
            set::for_each(&rests, |rest| {
                clashes[usize::from(rest)].get_or_insert(heap);
            });
            let unanswered = verifier.walk(heap, element, &options, meter)?;
            let unanswered = unanswered.map(|summary| verifier.position(summary));
            meter.charge(cost::ELEMENT * monoid.order() as u64)?;
            let clashing = (0..=Element::MAX).zip(&clashes).filter_map(|(rest, heap)| {
                let (heap, rest) = ((*heap)?, verifier.least_summary(rest)?);
                let mut position = verifier.position(rest);
                position.insert(position.partition_point(|&other| other > heap), heap);
                Some(position)
            });
            if let Some(position) = clashing.chain(unanswered).min() {
                return Ok(Verdict::FailsAt(position));
            }
        }
        Ok(match verifier.is_table_sound(elements, meter)? {
            true => Verdict::Proved(verifier),
            false => Verdict::FailsAt(Vec::new()),
        })
    }

    fn new(monoid: &Arc<Monoid>, meter: &Meter) -> Result<Self> {
        let (order, words) = (monoid.order(), set::words(monoid.order()));
        let mut losing_partners = memory::filled(order * words, 0)?;
        for (x, partners) in (0..=Element::MAX).zip(losing_partners.chunks_mut(words)) {
            meter.charge(cost::PRODUCT * order as u64)?;
            for (word, products) in partners.iter_mut().zip(monoid.row(x).chunks(64)) {
                let bit = |&product| u64::from(monoid.is_lost[usize::from(product)]);
                *word = products.iter().rfold(0, |word, y| word << 1 | bit(y));
            }
        }
        Ok(Self {
            monoid: Arc::clone(monoid),
            words,
            losing_partners,
            summaries: vec![Summary {
                element: IDENTITY,
                parent: NONE,
                heap: 0,
                next: NONE,
            }],
            option_sets: set::empty(order)?,
            first: memory::filled(order, NONE)?,
        })
    }

    pub(super) fn monoid(&self) -> &Arc<Monoid> {
        &self.monoid
    }

    pub(super) fn bytes(&self) -> u64 {
        let sets = self.losing_partners.len() + self.option_sets.len();
        (8 * sets + size_of_val(&self.summaries[..])) as u64
    }

    /// Extends the proof to the heap that follows `elements`, if some element passes both tests for it.
    pub(super) fn find_element(
        &mut self,
        code: &Code,
        elements: &[Element],
        meter: &Meter,
    ) -> Result<Option<Element>> {
        let heap = elements.len();
        let options = self.options(code, elements, heap, meter)?;
        if set::is_empty(&options) {
            return Ok(Some(IDENTITY));
        }
        let rests = self.rests_of_winning_moves(&options, meter)?;
        meter.charge(cost::ELEMENT * self.monoid.order() as u64)?;
        let all = (0..=Element::MAX).take(self.monoid.order());
        let candidates = all.filter(|&element| !set::meet(self.losing_partners(element), &rests));
        let candidates = memory::collect(candidates)?;
        // Nearly every heap plays like a position that has passed already, and needs no walk.
        for &element in &candidates {
            if self.place_for(element, &options, meter)?.is_none() {
                return Ok(Some(element));
            }
        }
        let proved = self.summaries.len();
        for element in candidates {
            let failure = self.walk(heap, element, &options, meter);
            if matches!(failure, Ok(None)) {
                return Ok(Some(element));
            }
            self.truncate(proved);
            failure?;
            meter.charge(proved as u64)?;
        }
        Ok(None)
    }

    /// The set of the elements of a heap's options.
    fn options(
        &self,
        code: &Code,
        elements: &[Element],
        heap: usize,
        meter: &Meter,
    ) -> Result<Vec<u64>> {
        let (monoid, mut options) = (&*self.monoid, set::empty(self.monoid.order())?);
        meter.charge(cost::HEAP)?;
        code.options(heap, cost::PRODUCT, meter, |large, small| {
            set::insert(&mut options, monoid.times(elements[large], elements[small]));
        })?;
        Ok(options)
    }

    fn losing_partners(&self, element: Element) -> &[u64] {
        &self.losing_partners[usize::from(element) * self.words..][..self.words]
    }

    /// The elements beside which a heap with these options has a move to a lost position.
    fn rests_of_winning_moves(&self, options: &[u64], meter: &Meter) -> Result<Vec<u64>> {
        let mut rests = set::empty(self.monoid.order())?;
        let count = set::for_each(options, |option| {
            let partners = self.losing_partners(option);
            (rests.iter_mut().zip(partners)).for_each(|(rests, partners)| *rests |= partners);
        });
        meter.charge(count * (cost::ELEMENT + self.words as u64))?;
        Ok(rests)
    }

    /// The second test: adds the heap to each summary, new ones included. Gives the first result
    /// that is not lost, and has no move to a lost position.
    fn walk(
        &mut self,
        heap: usize,
        element: Element,
        options: &[u64],
        meter: &Meter,
    ) -> Result<Option<u32>> {
        let (monoid, mut sum) = (Arc::clone(&self.monoid), set::empty(self.monoid.order())?);
        let heap = u32::try_from(heap).map_err(|_| out_of_memory())?;
        let mut parent = 0;
        while let Some(summary) = self.summaries.get(parent as usize) {
            let (times_rest, times_heap) = (monoid.row(summary.element), monoid.row(element));
            sum.fill(0);
            let mut add_products = |options: &[u64], row: &[Element]| {
                set::for_each(options, |x| set::insert(&mut sum, row[usize::from(x)]))
            };
            let products = add_products(options, times_rest)
                + add_products(self.option_set(parent), times_heap);
            meter.charge(cost::summary(self.words) + cost::SET_PRODUCT * products)?;
            let product = times_rest[usize::from(element)];
            match self.place_for(product, &sum, meter)? {
                // The heap alone plays like a smaller position, so it does in every sum.
                None if parent == 0 => break,
                None => {}
                Some(last) => {
                    let new = self.push(product, &sum, [parent, heap, last], meter)?;
                    let has_winning_move = set::meet(&sum, self.losing_partners(IDENTITY));
                    if !monoid.is_lost[usize::from(product)] && !has_winning_move {
                        return Ok(Some(new));
                    }
                }
            }
            parent += 1;
        }
        Ok(None)
    }

    fn option_set(&self, summary: u32) -> &[u64] {
        &self.option_sets[summary as usize * self.words..][..self.words]
    }

    /// The end of the element's chain, unless a summary there has only some of these options.
    fn place_for(&self, element: Element, options: &[u64], meter: &Meter) -> Result<Option<u32>> {
        let (mut last, mut next, mut work) = (NONE, self.first[usize::from(element)], 0);
        while next != NONE && !set::is_subset(self.option_set(next), options) {
            (last, next) = (next, self.summaries[next as usize].next);
            work += cost::SUBSET_TEST;
        }
        meter.charge(work + cost::SUBSET_TEST)?;
        Ok((next == NONE).then_some(last))
    }

    fn push(
        &mut self,
        element: Element,
        options: &[u64],
        [parent, heap, last]: [u32; 3],
        meter: &Meter,
    ) -> Result<u32> {
        let new = u32::try_from(self.summaries.len()).unwrap_or(NONE);
        if new == NONE {
            return Err(out_of_memory());
        }
        meter.fits(self.bytes())?;
        memory::reserve(&mut self.option_sets, options.len())?;
        let summary = Summary {
            element,
            parent,
            heap,
            next: NONE,
        };
        memory::push(&mut self.summaries, summary)?;
        self.option_sets.extend_from_slice(options);
        match last {
            NONE => self.first[usize::from(element)] = new,
            _ => self.summaries[last as usize].next = new,
        }
        Ok(new)
    }

    /// Takes back all but the first `count` summaries.
    fn truncate(&mut self, count: usize) {
        self.summaries.truncate(count);
        self.option_sets.truncate(count * self.words);
        let links = self.summaries.iter_mut().map(|summary| &mut summary.next);
        let stale = links.chain(&mut self.first);
        stale
            .filter(|link| **link as usize >= count)
            .for_each(|link| *link = NONE);
    }

    /// The summary of the least position with this element, if the walk has reached one.
    fn least_summary(&self, element: Element) -> Option<u32> {
        match element {
            IDENTITY => Some(0),
            _ => Some(self.first[usize::from(element)]).filter(|&first| first != NONE),
        }
    }

    fn position(&self, mut summary: u32) -> Vec<usize> {
        let mut heaps = Vec::new();
        while summary != 0 {
            let Summary { parent, heap, .. } = self.summaries[summary as usize];
            heaps.push(heap as usize);
            summary = parent;
        }
        heaps
    }

    /// Whether the table is a commutative monoid that the heaps generate, and the empty position
    /// is won. By Light's test, a table is associative if it is so around each generator.
    fn is_table_sound(&self, elements: &[Element], meter: &Meter) -> Result<bool> {
        let (monoid, order) = (&*self.monoid, self.monoid.order());
        let all = || (0..=Element::MAX).take(order);
        if monoid.is_lost[usize::from(IDENTITY)]
            || !all().eq(monoid.row(IDENTITY).iter().copied())
            || all().any(|x| self.least_summary(x).is_none())
        {
            return Ok(false);
        }
        let mut generators = set::empty(order)?;
        for summary in all().filter_map(|x| self.least_summary(x)) {
            let heap = self.summaries[summary as usize].heap;
            set::insert(&mut generators, elements[heap as usize]);
        }
        for x in all() {
            let row = monoid.row(x);
            let mut holds = all().zip(row).all(|(y, &xy)| xy == monoid.times(y, x));
            let count = set::for_each(&generators, |middle| {
                let right_first = monoid.row(middle).iter().map(|&y| &row[usize::from(y)]);
                holds &= right_first.eq(monoid.row(monoid.times(x, middle)));
            });
            meter.charge(cost::PRODUCT * (1 + count) * order as u64)?;
            if !holds {
                return Ok(false);
            }
        }
        Ok(true)
    }
}
