//! Finds the formula of a list rule whose heaps are independent games, from the values of single heaps.
//!
//! The search over lists tries only short terms for each heap. This reaches periods and cases too.

use super::learner::{Learner, QUICK_STAGES};
use crate::budget::cost::guess as cost;
use crate::error::Result;
use crate::guess::formula::eval::Formula;
use crate::guess::formula::phrase::Phrase;
use crate::guess::search::Depth;

/// The single heaps that are solved, counted once for each choice of the parameters.
const SINGLE_HEAPS: usize = 3000;

/// "The XOR of g(x) over the heaps is not 0", if that fits the learner's table of winners.
pub(super) fn xor_of_heaps(lists: &Learner) -> Result<Option<Formula>> {
    let mut subject = lists.subject.clone();
    let (shape, parameters) = (subject.shape(false), subject.names.parameters);
    let is_normal = subject.is_won_by_last_move() && !subject.program.settings.misere;
    let Some(heap) = subject
        .names
        .list
        .take()
        .filter(|_| is_normal && shape.leading == parameters)
    else {
        return Ok(None);
    };
    subject.names.numbers.push(heap);
    let mut single = Learner::new(subject, true);
    single.solve_small(SINGLE_HEAPS, cost::TEST, false)?;
    let disagrees = |(numbers, &wins): (&Vec<u64>, &u64)| {
        let (given, heaps) = numbers.split_at(parameters);
        let value = |&heap: &u64| single.table.get(&[given, &[heap]].concat());
        let total = heaps
            .iter()
            .try_fold(0, |total, heap| Some(total ^ value(heap)?));
        total.is_some_and(|total| total.min(1) != wins)
    };
    if lists.table.iter().any(disagrees) {
        return Ok(None);
    }
    let depth = Depth {
        stages: QUICK_STAGES + 1,
        shortens: true,
    };
    let Some(term) = single
        .search(depth)?
        .and_then(|values| term_of_item(values, parameters))
    else {
        return Ok(None);
    };
    let total = Phrase::call("nim_sum", [Phrase::Each([Phrase::Heaps, term].into())]);
    let formula = Formula {
        shape,
        body: total.with("equals", 0).negated(),
        exceptions: Vec::new(),
    };
    let fits = |(numbers, &wins): (&Vec<u64>, &u64)| formula.answer(numbers) == Some(wins.into());
    Ok(lists.table.iter().all(fits).then_some(formula))
}

/// A formula for the heap at this index, with its exceptions, as a term for each item of a list.
fn term_of_item(values: Formula, index: usize) -> Option<Phrase> {
    let recurs = |node: &&Phrase| matches!(node, Phrase::Recur(_) | Phrase::Sequence(..));
    if values.body.nodes().iter().any(recurs) {
        return None;
    }
    let mut term = values.body;
    term.replace(&Phrase::Heap(index), &Phrase::Item);
    for (numbers, value) in values.exceptions {
        let [heap] = numbers[..] else { return None };
        term = Phrase::If(
            [
                Phrase::Item.with("equals", heap),
                Phrase::Number(value),
                term,
            ]
            .into(),
        );
    }
    Some(term)
}
