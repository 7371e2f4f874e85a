//! The primitives on lists.

use super::super::diagram::{ALL, NONE, Set};
use super::super::number::Number;
use super::lists::MOST_ITEMS;
use super::{Term, Translator, fixed};
use crate::error::Result;
use crate::lang::integer::{Comparison, Operator};
use crate::lang::primitive::Primitive;
use crate::lang::tree::Expr;

impl Translator<'_> {
    /// Sorts by exchanges of neighbours. The items that are not there go last.
    fn sorted(&self, expr: &Expr, items: &[(Set, Term)]) -> Result<Vec<(Set, Term)>> {
        let (d, mut items) = (self.d, items.to_vec());
        for index in (1..items.len()).flat_map(|last| (1..=last).rev()) {
            let ((has_a, a), (has_b, b)) = (items[index - 1].clone(), items[index].clone());
            let swaps = d.and(
                has_b,
                d.or(!has_a, self.compare(expr, Comparison::Less, &b, &a)?),
            );
            items[index - 1] = (d.or(has_a, has_b), self.select(expr, swaps, &b, &a)?);
            items[index] = (d.and(has_a, has_b), self.select(expr, swaps, &a, &b)?);
        }
        Ok(items)
    }

    pub(super) fn primitive(
        &self,
        expr: &Expr,
        primitive: Primitive,
        arguments: &[Term],
        path: Set,
    ) -> Result<Term> {
        let d = self.d;
        let items = |index: usize| self.items(expr, &arguments[index], path);
        let number = |index: usize| arguments[index].number(expr);
        let list = match (primitive, arguments) {
            (Primitive::Range, [_]) => {
                return Ok(Term::Range(Number::of(0), number(0)?.clone(), 1));
            }
            (Primitive::Range, _) => {
                let step =
                    self.step(expr, (arguments.len() == 3).then(|| number(2)).transpose()?)?;
                return Ok(Term::Range(number(0)?.clone(), number(1)?.clone(), step));
            }
            (Primitive::Len, _) => {
                return Ok(Term::Number(
                    d.sum(items(0)?.iter().map(|item| Number::unsigned([item.0]))),
                ));
            }
            (Primitive::Count, [list, wanted]) => {
                let matches = self.matches(expr, list.plain(expr)?, wanted)?;
                return Ok(Term::Number(
                    d.sum(matches.into_iter().map(|set| Number::unsigned([set]))),
                ));
            }
            (Primitive::Index, [list, wanted]) => {
                let (matches, indices) = (
                    self.matches(expr, list.plain(expr)?, wanted)?,
                    self.indices(list.plain(expr)?)?,
                );
                self.fail(path, !d.any(matches.iter().copied()));
                return self.first(
                    expr,
                    matches
                        .into_iter()
                        .zip(indices.into_iter().map(Term::Number)),
                );
            }
            (Primitive::Sum, _) => {
                return items(0)?.iter().try_fold(Term::of(0), |sum, (has, item)| {
                    let item = d.select(*has, item.number(expr)?, &Number::of(0));
                    self.binary(expr, Operator::Add, sum.number(expr)?, &item, path)
                });
            }
            (Primitive::Min | Primitive::Max, _) => {
                let items = if arguments.len() == 1 {
                    items(0)?
                } else {
                    arguments.iter().map(|item| (ALL, item.clone())).collect()
                };
                let better = if primitive == Primitive::Min {
                    Comparison::Less
                } else {
                    Comparison::Greater
                };
                let (mut found, mut best) = items.first().cloned().unwrap_or((NONE, Term::of(0)));
                for (has, item) in items.iter().skip(1) {
                    let replaces =
                        d.and(*has, d.or(!found, self.compare(expr, better, item, &best)?));
                    (found, best) = (d.or(found, *has), self.select(expr, replaces, item, &best)?);
                }
                self.fail(path, !found);
                return Ok(best);
            }
            (Primitive::Set, _) => {
                let sorted = self.sorted(expr, &items(0)?)?;
                let mut distinct = sorted.clone();
                for index in 1..sorted.len() {
                    let is_new = self.compare(
                        expr,
                        Comparison::Unequal,
                        &sorted[index - 1].1,
                        &sorted[index].1,
                    )?;
                    distinct[index].0 = d.and(sorted[index].0, is_new);
                }
                return Ok(Term::Distinct(distinct.into()));
            }
            (Primitive::Tuple | Primitive::List, _) => items(0)?.to_vec(),
            (Primitive::Sorted, _) => self.sorted(expr, &items(0)?)?,
            (Primitive::Reversed, [Term::List(_) | Term::Range(..)]) => {
                items(0)?.iter().rev().cloned().collect()
            }
            (Primitive::Put, [list, _, new]) => {
                let old = list.plain(expr)?;
                let put = |(place, (has, item)): (Set, &(Set, Term))| {
                    Ok((*has, self.select(expr, place, new, item)?))
                };
                self.places(old, number(1)?, path)?
                    .into_iter()
                    .zip(old.iter())
                    .map(put)
                    .collect::<Result<_>>()?
            }
            (Primitive::Enumerate, _) => {
                let (items, start) = (
                    items(0)?,
                    if arguments.len() == 2 {
                        number(1)?.clone()
                    } else {
                        Number::of(0)
                    },
                );
                let counts = Vec::from_iter(
                    self.indices(&items)?
                        .iter()
                        .map(|index| self.limited(d.add(index, &start), path)),
                );
                items
                    .iter()
                    .zip(counts)
                    .map(|((has, item), count)| (*has, Term::list([count, item.clone()])))
                    .collect()
            }
            (Primitive::Zip, _) => {
                let copy = |index| {
                    let items = items(index)?;
                    self.spend(items.len())?;
                    fixed(expr, &items)
                };
                let lists = (0..arguments.len()).map(copy).collect::<Result<Vec<_>>>()?;
                let tuple = |index: usize| {
                    (
                        ALL,
                        Term::list(lists.iter().map(|list| list[index].clone())),
                    )
                };
                (0..lists.iter().map(Vec::len).min().unwrap_or(0))
                    .map(tuple)
                    .collect()
            }
            (Primitive::Combinations, _)
                if matches!(number(1)?.constant(), Some(0..=MOST_ITEMS)) =>
            {
                let (items, mut chosen) = (items(0)?, vec![(ALL, Vec::new(), 0)]);
                for _ in 0..number(1)?.constant().unwrap_or(0) {
                    for (has_all, tuple, from) in std::mem::take(&mut chosen) {
                        self.spend((items.len() - from) * (tuple.len() + 1))?;
                        for (index, (has, item)) in items.iter().enumerate().skip(from) {
                            chosen.push((
                                d.and(has_all, *has),
                                [&tuple[..], std::slice::from_ref(item)].concat(),
                                index + 1,
                            ));
                        }
                    }
                }
                chosen
                    .into_iter()
                    .map(|(has, tuple, _)| (has, Term::list(tuple)))
                    .collect()
            }
            _ => return self.on_numbers(expr, primitive, arguments, path),
        };
        self.collect(expr, list, path)
    }
}
