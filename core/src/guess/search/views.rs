//! Lists made from the positions of a sample, such as their gaps, and numbers made from those.

use super::rows::fingerprint;
use super::sample::Sample;
use super::work;
use crate::budget::cost::guess as cost;
use crate::budget::memory::{self, room_for};
use crate::error::Result;
use crate::guess::formula::operation::{
    Column, Eval, List, NO_VALUE, Natural, Operation, ROWS, cell,
};
use crate::guess::formula::phrase::Phrase;

/// A term's value on an item below this is worked out once for the whole sample.
const SMALL_ITEMS: usize = 64;

/// One list for each row of a sample.
pub(super) struct View {
    pub phrase: Phrase,
    pub cost: u32,
    pub steps: u32,
    items: Vec<Natural>,
    /// Where each row's list ends among the items.
    ends: Vec<usize>,
}

impl View {
    /// None if some row has no such list.
    pub(super) fn new(
        sample: &Sample,
        phrase: Phrase,
        cost: u32,
        steps: u32,
    ) -> Result<Option<Self>> {
        sample.charge(&phrase)?;
        let (mut items, mut ends) = (Vec::new(), room_for(ROWS)?);
        for heaps in &sample.positions {
            let Some(list) = sample.table.scope(heaps).list(&phrase) else {
                return Ok(None);
            };
            memory::reserve(&mut items, list.len())?;
            items.extend_from_slice(&list);
            ends.push(items.len());
        }
        Ok(Some(Self {
            phrase,
            cost,
            steps,
            items,
            ends,
        }))
    }

    pub(super) fn size(&self) -> usize {
        self.items.capacity()
    }

    fn lists(&self) -> impl Iterator<Item = &[Natural]> {
        let starts = std::iter::once(&0).chain(&self.ends);
        starts
            .zip(&self.ends)
            .map(|(&start, &end)| &self.items[start..end])
    }

    pub(super) fn fingerprint(&self) -> u64 {
        let mix = |print, &item| fingerprint(&[print, cell(Some(item))]);
        let each = self.lists().map(|list| list.iter().fold(0, mix));
        fingerprint(&each.collect::<Vec<_>>())
    }

    /// An operation that makes a number from a list, on each row.
    pub(super) fn fold(&self, sample: &Sample, operation: &Operation) -> Result<Column> {
        self.fold_with(sample, operation, 0, |item, _| Some(item))
    }

    /// The same after `term` has replaced each item. It names a number of the position if `per_row`.
    pub(super) fn fold_each(
        &self,
        sample: &Sample,
        operation: &Operation,
        term: &Phrase,
        per_row: bool,
    ) -> Result<Column> {
        let work = work::of_phrase(term, sample.most);
        let value = |item, row: usize| {
            sample
                .table
                .scope(sample.positions[row])
                .at_item(item)
                .number(term)
        };
        if per_row || sample.most >= SMALL_ITEMS as u64 {
            return self.fold_with(sample, operation, work, value);
        }
        sample.table.meter.charge(work * SMALL_ITEMS as u64)?;
        let known: [_; SMALL_ITEMS] = std::array::from_fn(|item| value(item as Natural, 0));
        self.fold_with(sample, operation, 0, |item, row| {
            match item < SMALL_ITEMS as Natural {
                true => known[item as usize],
                false => value(item, row),
            }
        })
    }

    fn fold_with(
        &self,
        sample: &Sample,
        operation: &Operation,
        work: u64,
        change: impl Fn(Natural, usize) -> Option<Natural>,
    ) -> Result<Column> {
        let steps = (self.items.len() + 2 * ROWS) as u64;
        sample
            .table
            .meter
            .charge(steps.saturating_mul(cost::LIST_ITEM + work))?;
        let Eval::Fold(fold) = operation.eval else {
            unreachable!("{operation:?} makes a number from a list");
        };
        let (mut column, mut copy) = ([NO_VALUE; ROWS], List::new());
        for (row, list) in self.lists().enumerate() {
            copy.clear();
            copy.try_reserve(list.len())
                .map_err(|_| memory::out_of_memory())?;
            copy.extend(list.iter().map_while(|&item| change(item, row)));
            if copy.len() == list.len() {
                column[row] = cell(fold(&mut copy));
            }
        }
        Ok(column)
    }
}
