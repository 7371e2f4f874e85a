//! A candidate formula, and its answer for an example by the kernels of its operations.

use super::operation::{Eval, List, Natural};
use super::phrase::Phrase;
use crate::lang::integer::Int;

/// What the positions and the answers of a table are like.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::guess) struct Shape {
    /// Whether the answers are Grundy values. If not, they are winners.
    pub grundy: bool,
    /// How many numbers every position has, if they all agree.
    pub heaps: Option<usize>,
    /// How many of the first numbers are parameters, or are named before a list.
    pub leading: usize,
}

impl Shape {
    /// How many numbers follow the leading ones, if that is fixed.
    pub(in crate::guess) fn unnamed(self) -> Option<usize> {
        self.heaps.map(|count| count - self.leading)
    }

    /// Whether a list is answered by the XOR of its heaps' answers.
    pub(in crate::guess) fn is_sum(self) -> bool {
        self.grundy && self.heaps == Some(1)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(in crate::guess) struct Formula {
    pub shape: Shape,
    pub body: Phrase,
    /// The positions that the body does not speak for, with their answers.
    pub exceptions: Vec<(Vec<u64>, u64)>,
}

impl Formula {
    /// The Grundy value, or 1 if Alice wins and 0 if not. The position must have the formula's shape.
    pub(in crate::guess) fn answer(&self, position: &[u64]) -> Option<Natural> {
        if !self.shape.is_sum() {
            return self.answer_of_part(position);
        }
        let add = |sum, &heap| Some(sum ^ self.answer_of_part(&[heap])?);
        position.iter().try_fold(0, add)
    }

    fn answer_of_part(&self, numbers: &[u64]) -> Option<Natural> {
        if let Some(&(_, answer)) = self.exceptions.iter().find(|(at, _)| at == numbers) {
            return Some(answer.into());
        }
        let mut scope = Scope::of(numbers, self.shape);
        scope.formula = Some(self);
        scope.number(&self.body)
    }
}

/// What the leaves of a phrase stand for.
#[derive(Clone, Copy)]
pub(in crate::guess) struct Scope<'a> {
    numbers: &'a [u64],
    leading: usize,
    item: Natural,
    formula: Option<&'a Formula>,
}

impl<'a> Scope<'a> {
    pub(in crate::guess) fn of(numbers: &'a [u64], shape: Shape) -> Self {
        Self {
            numbers,
            leading: shape.leading,
            item: 0,
            formula: None,
        }
    }

    pub(in crate::guess) fn at_item(self, item: Natural) -> Self {
        Self { item, ..self }
    }

    pub(in crate::guess) fn number(self, phrase: &Phrase) -> Option<Natural> {
        let holds = |condition| Some(self.number(condition)? != 0);
        let value = match phrase {
            Phrase::Number(number) => (*number).into(),
            Phrase::Heap(index) => (*self.numbers.get(*index)?).into(),
            Phrase::Item => self.item,
            Phrase::Apply(operation, arguments) => match &operation.eval {
                Eval::Unary(kernel) => (kernel.one)(self.number(&arguments[0])?, 0)?,
                Eval::Binary(kernel) => {
                    (kernel.one)(self.number(&arguments[0])?, self.number(&arguments[1])?)?
                }
                eval => self.number_from_list(eval, arguments)?,
            },
            Phrase::Recur(heap) => match (self.number(heap)?, self.numbers) {
                (smaller, &[heap]) if smaller < heap.into() => {
                    self.formula?.answer_of_part(&[smaller as u64])?
                }
                _ => return None,
            },
            Phrase::Not(condition) => (!holds(condition)?).into(),
            Phrase::And(parts) => (holds(&parts[0])? && holds(&parts[1])?).into(),
            Phrase::Or(parts) => (holds(&parts[0])? || holds(&parts[1])?).into(),
            Phrase::If(parts) => self.number(&parts[if holds(&parts[0])? { 1 } else { 2 }])?,
            Phrase::Heaps | Phrase::Numbers(_) | Phrase::Sequence(..) | Phrase::Each(_) => {
                return None;
            }
        };
        // The language has no larger number.
        (value <= Int::MAX as Natural).then_some(value)
    }

    /// Kept out of `number`, so that a deep recurrence has no lists on its stack.
    #[inline(never)]
    fn number_from_list(self, eval: &Eval, arguments: &[Phrase]) -> Option<Natural> {
        let mut list = self.list(&arguments[0])?;
        match eval {
            Eval::Fold(fold) => fold(&mut list),
            Eval::Lookup(lookup) => lookup(&list, self.number(&arguments[1])?),
            _ => None,
        }
    }

    pub(in crate::guess) fn list(self, phrase: &Phrase) -> Option<List> {
        match phrase {
            Phrase::Heaps => widen(self.numbers.get(self.leading..)?),
            Phrase::Numbers(numbers) => widen(numbers),
            Phrase::Sequence(sequence, most) => sequence.up_to(self.number(most)?),
            Phrase::Each(parts) => {
                let mut list = self.list(&parts[0])?;
                for item in &mut list {
                    *item = self.at_item(*item).number(&parts[1])?;
                }
                Some(list)
            }
            Phrase::Apply(operation, arguments) => {
                let (mut list, Eval::View(view)) = (self.list(&arguments[0])?, &operation.eval)
                else {
                    return None;
                };
                view(&mut list).map(|()| list)
            }
            _ => None,
        }
    }
}

fn widen(numbers: &[u64]) -> Option<List> {
    let mut list = List::new();
    list.try_reserve_exact(numbers.len()).ok()?;
    list.extend(numbers.iter().map(|&number| Natural::from(number)));
    Some(list)
}
