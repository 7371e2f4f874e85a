//! A whole formula, and its answer for a position.

use super::expr::Expr;
use super::word::{Eval, FACTORS, List, Natural, SIEVES, Word};

/// The answer that a table holds, and the positions that it holds it for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::guess) struct Shape {
    /// Grundy values, or else winners.
    pub grundy: bool,
    /// How many numbers every position has, if they all agree.
    pub heaps: Option<usize>,
}

impl Shape {
    /// Whether a list is answered by the XOR of its heaps' answers.
    pub(in crate::guess) fn is_sum(self) -> bool {
        self.grundy && self.heaps == Some(1)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(in crate::guess) struct Formula {
    pub shape: Shape,
    pub body: Expr,
    /// The positions that the body does not speak for, with their answers.
    pub exceptions: Vec<(Vec<u64>, u64)>,
}

/// Why there is no answer.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::guess) enum Fault {
    NoValue,
    NoMemory,
}

/// Is told of each slow word and its argument, and gives false to stop with no value.
type Watch<'a> = &'a dyn Fn(&Word, Natural) -> bool;

impl Formula {
    /// The Grundy value, or 1 if Alice wins and 0 if not. The position must have the formula's shape.
    pub(in crate::guess) fn answer(&self, position: &[u64]) -> Result<Natural, Fault> {
        self.watched_answer(position, &|_, _| true)
    }

    pub(in crate::guess) fn watched_answer(
        &self,
        position: &[u64],
        watch: Watch,
    ) -> Result<Natural, Fault> {
        if !self.shape.is_sum() {
            return self.one(position, watch);
        }
        let add = |sum, &heap| Ok(sum ^ self.one(&[heap], watch)?);
        position.iter().try_fold(0, add)
    }

    fn one(&self, heaps: &[u64], watch: Watch) -> Result<Natural, Fault> {
        match self.exceptions.iter().find(|(at, _)| at == heaps) {
            Some(&(_, answer)) => Ok(answer.into()),
            None => Scope {
                formula: Some(self),
                watch,
                ..Scope::of(heaps)
            }
            .number(&self.body),
        }
    }
}

/// What the names in an expression stand for.
#[derive(Clone, Copy)]
pub(in crate::guess) struct Scope<'a> {
    heaps: &'a [u64],
    item: Natural,
    formula: Option<&'a Formula>,
    watch: Watch<'a>,
}

impl<'a> Scope<'a> {
    pub(in crate::guess) fn of(heaps: &'a [u64]) -> Self {
        Self {
            heaps,
            item: 0,
            formula: None,
            watch: &|_, _| true,
        }
    }

    pub(in crate::guess) fn at_item(self, item: Natural) -> Self {
        Self { item, ..self }
    }

    pub(in crate::guess) fn number(self, expr: &Expr) -> Result<Natural, Fault> {
        let holds = |condition| Ok(self.number(condition)? != 0);
        let value = match expr {
            Expr::Number(number) => Some((*number).into()),
            Expr::Heap(index) => self.heaps.get(*index).map(|&heap| heap.into()),
            Expr::Item => Some(self.item),
            Expr::Apply(word, arguments) => match &word.eval {
                Eval::Unary(kernel) => {
                    let number = self.number(&arguments[0])?;
                    if word.has(FACTORS | SIEVES) && !(self.watch)(word, number) {
                        return Err(Fault::NoValue);
                    }
                    (kernel.one)(number, 0)
                }
                Eval::Binary(kernel) => {
                    (kernel.one)(self.number(&arguments[0])?, self.number(&arguments[1])?)
                }
                Eval::Fold(_) | Eval::Lookup(_) => return self.of_list(&word.eval, arguments),
                Eval::View(_) => None,
            },
            Expr::Recur(heap) => match (self.number(heap)?, self.heaps, self.formula) {
                (smaller, &[heap], Some(formula)) if smaller < heap.into() => {
                    return formula.one(&[smaller as u64], self.watch);
                }
                _ => None,
            },
            Expr::Not(condition) => Some((!holds(condition)?).into()),
            Expr::And(parts) => Some((holds(&parts[0])? && holds(&parts[1])?).into()),
            Expr::Or(parts) => Some((holds(&parts[0])? || holds(&parts[1])?).into()),
            Expr::If(parts) => return self.number(&parts[if holds(&parts[0])? { 1 } else { 2 }]),
            Expr::Heaps | Expr::Numbers(_) | Expr::Terms(..) | Expr::Each(_) => None,
        };
        value.ok_or(Fault::NoValue)
    }

    /// Kept out of `number`, so that a deep recurrence has no lists on its stack.
    #[inline(never)]
    fn of_list(self, eval: &Eval, arguments: &[Expr]) -> Result<Natural, Fault> {
        let mut list = self.list(&arguments[0])?;
        let value = match eval {
            Eval::Fold(fold) => fold(&mut list),
            Eval::Lookup(lookup) => lookup(&list, self.number(&arguments[1])?),
            _ => None,
        };
        value.ok_or(Fault::NoValue)
    }

    pub(in crate::guess) fn list(self, expr: &Expr) -> Result<List, Fault> {
        match expr {
            Expr::Heaps => widen(self.heaps),
            Expr::Numbers(numbers) => widen(numbers),
            Expr::Terms(sequence, most) => sequence.up_to(self.number(most)?).ok_or(Fault::NoValue),
            Expr::Each(parts) => {
                let mut list = self.list(&parts[0])?;
                for item in &mut list {
                    *item = self.at_item(*item).number(&parts[1])?;
                }
                Ok(list)
            }
            Expr::Apply(word, arguments) => {
                let mut list = self.list(&arguments[0])?;
                let Eval::View(view) = word.eval else {
                    return Err(Fault::NoValue);
                };
                view(&mut list).map(|()| list).ok_or(Fault::NoValue)
            }
            _ => Err(Fault::NoValue),
        }
    }
}

fn widen(numbers: &[u64]) -> Result<List, Fault> {
    let mut list = List::new();
    list.try_reserve_exact(numbers.len())
        .map_err(|_| Fault::NoMemory)?;
    list.extend(numbers.iter().map(|&number| Natural::from(number)));
    Ok(list)
}
