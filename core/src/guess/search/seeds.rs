//! The terms that come straight from a position: its numbers, and numbers made from it as a list.

use foldhash::HashSet;

use super::rows::fingerprint;
use super::sample::Sample;
use super::table::Order;
use super::terms::Terms;
use super::views::View;
use crate::error::Result;
use crate::guess::formula::names::{FEW, MOST_NAMED};
use crate::guess::formula::operation::{COMMUTES, COUNTS, Column, Eval, ORDERED, Operation, ROWS};
use crate::guess::formula::phrase::{HEAP_COST, Phrase};
use crate::guess::formula::vocabulary::{OPERATIONS, operation};

/// The cost of the first or second number of a list.
const OPENING_COSTS: [u32; 2] = [3, 7];
/// The cost of the sum, the difference, the smaller or the larger of two numbers.
const PAIR_COST: u32 = 5;
/// The most steps that make a list.
const MOST_STEPS: u32 = 4;
/// The most items of all lists together. Each takes 16 bytes.
const MOST_ITEMS: usize = 3 << 20;
/// The terms that are made for the items of a list, with none, one and two parameters before it.
const ITEM_TERMS: [usize; 3] = [800, 400, 1000];
/// The operations that gather a term over a list's items, with what each adds to the cost.
const GATHERERS: [(&str, u32); 4] = [
    ("nim_sum", 1),
    ("total", 4),
    ("greatest", 5),
    ("all_equal", 5),
];
/// The operations that join the same term of two numbers, with what each adds to the term's cost.
const JOINERS: [(&str, u32); 6] = [
    ("equals", 3),
    ("bit_xor", 4),
    ("is_less", 5),
    ("plus", 5),
    ("smaller", 7),
    ("bit_or", 7),
];

/// Takes each seed with its values.
type Sink<'s> = dyn FnMut(Phrase, &Column) -> Result<()> + 's;

pub(super) struct Seeds<'a> {
    sample: &'a Sample<'a>,
    order: Order,
    /// Numbers that need no list, with their costs.
    numbers: Vec<(Phrase, u32)>,
    views: Vec<View>,
    seen: HashSet<u64>,
    /// Terms for each item of a list, with their costs.
    item_terms: Vec<(Phrase, u32)>,
    /// The lists after one and two parameters, each with the terms that use them.
    after_parameters: Vec<(View, Vec<(Phrase, u32)>)>,
}

impl<'a> Seeds<'a> {
    pub(super) fn new(sample: &'a Sample<'a>, order: Order, size: usize) -> Result<Self> {
        let (heaps, leading) = (sample.table.shape.unnamed(), sample.table.shape.leading);
        let mut seeds = Self {
            sample,
            order,
            numbers: numbers(leading, heaps, order),
            views: Vec::new(),
            seen: HashSet::default(),
            item_terms: Vec::new(),
            after_parameters: Vec::new(),
        };
        if heaps.is_some_and(|count| count < 2) {
            return Ok(seeds);
        }
        seeds.item_terms = item_terms(sample, 0, size)?;
        let parameters = 1..=leading.min(ITEM_TERMS.len() - 1);
        let with_parameters = parameters
            .map(|count| item_terms(sample, count, size))
            .collect::<Result<Vec<_>>>()?
            .concat();
        if heaps == Some(2) {
            for (term, cost) in seeds.item_terms.iter().chain(&with_parameters) {
                let both = [0, 1].map(|index| with_item(term, leading + index));
                let join = |(name, own)| (Phrase::call(name, both.clone()), cost + own);
                let symmetric = |joiner: &(&str, u32)| {
                    order == Order::Matters || operation(joiner.0).has(COMMUTES)
                };
                seeds
                    .numbers
                    .extend(JOINERS.into_iter().filter(symmetric).map(join));
            }
            return Ok(seeds);
        }

        let cost = if heaps.is_some_and(|count| count <= FEW) && order == Order::Matters {
            4
        } else {
            0
        };
        seeds.add_view(Phrase::Heaps, cost, 0)?;
        if leading > 0
            && let Some(view) = View::new(sample, Phrase::Heaps, cost, 0)?
        {
            seeds.after_parameters.push((view, with_parameters));
        }
        if order != Order::Matters {
            let sorted = Phrase::call("ascending", [Phrase::Heaps]);
            seeds.views.extend(View::new(sample, sorted, cost, 0)?);
        } else if heaps.is_none() && leading == 0 {
            // A table does not say whether its first numbers are parameters, so both are tried.
            let mut rest = Phrase::Heaps;
            for parameters in 1..ITEM_TERMS.len() {
                rest = Phrase::call("but_first", [rest]);
                if sample
                    .positions
                    .iter()
                    .all(|heaps| heaps.len() > parameters)
                    && let Some(view) = View::new(sample, rest.clone(), 0, 0)?
                {
                    seeds
                        .after_parameters
                        .push((view, item_terms(sample, parameters, size)?));
                }
            }
        }
        Ok(seeds)
    }

    /// Gives `sink` the numbers and conditions of this cost. Costs must come in rising order.
    pub(super) fn of_cost(&mut self, cost: u32, sink: &mut Sink) -> Result<()> {
        self.add_views(cost)?;
        let sample = self.sample;
        for (number, _) in self.numbers.iter().filter(|number| number.1 == cost) {
            sink(number.clone(), &sample.column(number)?)?;
        }
        for view in &self.views {
            for operation in OPERATIONS
                .iter()
                .filter(|operation| self.applies(operation, view))
            {
                // After each step, only the commonest operations stay likely.
                let base = view.cost + operation.cost + view.steps * (operation.cost - 2) / 2;
                match operation.eval {
                    Eval::Fold(_) if base == cost => {
                        let seed = Phrase::Apply(operation, vec![view.phrase.clone()]);
                        sink(seed, &view.fold(sample, operation)?)?;
                    }
                    Eval::Lookup(_) if !operation.has(ORDERED) && view.steps <= 1 => {
                        for (number, _) in sought(view).filter(|number| base + number.1 == cost) {
                            let seed = Phrase::Apply(operation, vec![view.phrase.clone(), number]);
                            let column = sample.column(&seed)?;
                            sink(seed, &column)?;
                        }
                    }
                    _ => {}
                }
            }
            self.over_items(view, &self.item_terms, false, cost, sink)?;
        }
        for (view, terms) in &self.after_parameters {
            self.over_items(view, terms, true, cost, sink)?;
        }
        Ok(())
    }

    fn over_items(
        &self,
        view: &View,
        terms: &[(Phrase, u32)],
        per_row: bool,
        cost: u32,
        sink: &mut Sink,
    ) -> Result<()> {
        for (name, own) in GATHERERS {
            let base = view.cost + 2 * view.steps + own;
            for (term, _) in terms.iter().filter(|term| base + term.1 == cost) {
                let column = view.fold_each(self.sample, operation(name), term, per_row)?;
                let each = Phrase::Each([view.phrase.clone(), term.clone()].into());
                sink(Phrase::call(name, [each]), &column)?;
            }
        }
        Ok(())
    }

    /// Where order does not matter, operations that depend on it apply to the sorted heaps alone, and the
    /// others to the heaps as they are.
    fn applies(&self, operation: &Operation, view: &View) -> bool {
        self.order == Order::Matters
            || view.steps > 0
            || operation.has(ORDERED) == (view.phrase != Phrase::Heaps)
    }

    fn add_views(&mut self, cost: u32) -> Result<()> {
        let few = self
            .sample
            .table
            .shape
            .unnamed()
            .is_some_and(|count| count <= FEW);
        let most_steps = if few { 1 } else { MOST_STEPS };
        for parent in 0..self.views.len() {
            for operation in OPERATIONS
                .iter()
                .filter(|operation| matches!(operation.eval, Eval::View(_)))
            {
                let view = &self.views[parent];
                // The cheapest operation on a list costs 2. Counts and indices are made from the heaps
                // themselves, and are not made into more lists.
                let due = view.cost + operation.cost + 2 == cost && view.steps < most_steps;
                let counted = matches!(view.phrase, Phrase::Apply(last, _) if last.has(COUNTS));
                if due
                    && !counted
                    && !(operation.has(COUNTS) && view.steps > 0)
                    && self.applies(operation, view)
                {
                    let phrase = Phrase::Apply(operation, vec![view.phrase.clone()]);
                    self.add_view(phrase, view.cost + operation.cost, view.steps + 1)?;
                }
            }
        }
        Ok(())
    }

    fn add_view(&mut self, phrase: Phrase, cost: u32, steps: u32) -> Result<()> {
        let items: usize = self.views.iter().map(View::size).sum();
        if items as u64 + self.sample.numbers <= MOST_ITEMS as u64
            && let Some(view) = View::new(self.sample, phrase, cost, steps)?
            && self.seen.insert(view.fingerprint())
        {
            self.views.push(view);
        }
        Ok(())
    }
}

/// The terms that need no list, with their costs, for so many leading numbers and heaps after them.
fn numbers(leading: usize, heaps: Option<usize>, order: Order) -> Vec<(Phrase, u32)> {
    let mut numbers: Vec<_> = match (heaps, order) {
        (None, Order::Matters) => (leading..).map(Phrase::Heap).zip(OPENING_COSTS).collect(),
        (None | Some(2), Order::Rising) | (None, Order::Free) => Vec::new(),
        (Some(count), _) => {
            // In a rising table, the smallest and the largest are the safer names.
            let cost = HEAP_COST + count.clamp(2, MOST_NAMED) as u32 / 2 - 1;
            let cost = if order == Order::Rising && count > 2 {
                cost + 3
            } else {
                cost
            };
            (0..count.min(MOST_NAMED))
                .map(|index| (Phrase::Heap(leading + index), cost))
                .collect()
        }
    };
    numbers.extend((0..leading).map(|index| (Phrase::Heap(index), HEAP_COST)));
    let (pairs, extremes, sums): (&[_], _, _) = match (heaps, order) {
        (Some(2), Order::Rising) => (&[[0, 1]], HEAP_COST, PAIR_COST),
        (Some(2), Order::Free) => (&[[0, 1]], PAIR_COST - 1, PAIR_COST),
        (Some(2), Order::Matters) => (&[[0, 1]], PAIR_COST + 1, PAIR_COST + 1),
        (Some(3), Order::Matters) => (&[[0, 1], [1, 2], [0, 2]], PAIR_COST + 3, PAIR_COST + 2),
        _ => (&[], 0, 0),
    };
    for pair in pairs {
        let operations = [
            ("plus", sums),
            ("smaller", extremes),
            ("larger", extremes),
            ("difference", sums),
        ];
        numbers.extend(operations.map(|(name, cost)| {
            (
                Phrase::call(name, pair.map(|index| Phrase::Heap(leading + index))),
                cost,
            )
        }));
    }
    numbers
}

/// A term of an item, said of the position's number at this index.
fn with_item(term: &Phrase, index: usize) -> Phrase {
    let mut term = term.clone();
    term.replace(&Phrase::Item, &Phrase::Heap(index));
    term
}

/// The numbers that are looked for in a list, with their costs.
fn sought(view: &View) -> impl Iterator<Item = (Phrase, u32)> {
    let own = [("greatest", 3), ("least", 3), ("nim_sum", 5)];
    let own = own.map(|(name, cost)| (Phrase::call(name, [view.phrase.clone()]), cost));
    let small = [(1, 2), (0, 3), (2, 4)].map(|(number, cost)| (Phrase::Number(number), cost));
    small.into_iter().chain(own)
}

/// The cheapest terms of an item that use it and each of the position's first `parameters` numbers.
fn item_terms(sample: &Sample, parameters: usize, size: usize) -> Result<Vec<(Phrase, u32)>> {
    let most = ITEM_TERMS[parameters].min(size / 4);
    let mut terms = Terms::new(ROWS, most, sample.table)?;
    let items: Vec<_> = sample
        .positions
        .iter()
        .filter_map(|heaps| heaps.last())
        .collect();
    while terms.len() < most && terms.next_cost() < 24 && !items.is_empty() {
        if terms.next_cost() == HEAP_COST {
            terms.add_seed(
                Phrase::Item,
                &std::array::from_fn(|row| *items[row % items.len()]),
            );
            for index in 0..parameters {
                let small = |row: usize| 1 + fingerprint(&[row as u64, index as u64]) % 5;
                terms.add_seed(Phrase::Heap(index), &std::array::from_fn(small));
            }
        }
        terms.finish_level(most)?;
    }
    let needed: Vec<_> = (0..parameters)
        .map(Phrase::Heap)
        .chain([Phrase::Item])
        .collect();
    let useful = |(phrase, _): &(Phrase, u32)| {
        let nodes = phrase.nodes();
        nodes.len() > 1 && needed.iter().all(|name| nodes.contains(&name))
    };
    // Parameters are the reason for such a table, so they are not paid for.
    let cost = |cost: u32| cost.saturating_sub(HEAP_COST * parameters as u32);
    let all = (0..)
        .zip(&terms.terms)
        .map(|(index, term)| (terms.phrase(index), cost(term.cost)));
    Ok(all.filter(useful).collect())
}
