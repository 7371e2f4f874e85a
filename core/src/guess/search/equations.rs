//! A win or a loss exactly where two terms are equal. Terms that agree on those rows are found by
//! sorting, so this reaches every pair of the bank, where conditions reach only the cheap pairs.

use super::bank::{Bank, Truth};
use super::logic::{Best, penalty};
use super::rows::fingerprint;
use super::terms::Application;
use crate::budget::cost::guess as cost;
use crate::budget::memory::room_for;
use crate::error::Result;
use crate::guess::formula::vocabulary::operation;

/// The rows by which terms are sorted.
const KEY_ROWS: usize = 12;
/// Of the terms that agree on them, the cheapest this many are paired.
const PAIRED: usize = 12;

pub(super) fn find(bank: &Bank, goal: Truth, best: &mut Best) -> Result<()> {
    let (terms, equals) = (&bank.terms, operation("equals"));
    for (goal, opposite) in [(goal, false), (goal.opposite(), true)] {
        let rows: Vec<_> = (goal.yes - bank.sample.small).iter().collect();
        let keys: Vec<_> = rows.iter().step_by(rows.len() / KEY_ROWS + 1).collect();
        bank.sample
            .table
            .meter
            .charge(terms.len() as u64 * cost::KEEP_COLUMN)?;
        let mut sorted = room_for(terms.len())?;
        for (term, column) in (0..).zip(&terms.columns).filter(|_| !keys.is_empty()) {
            let mix = |print, &&row: &&usize| fingerprint(&[print, column[row]]);
            sorted.push((keys.iter().fold(0, mix), term));
        }
        sorted.sort_unstable();
        for alike in sorted.chunk_by(|a, b| a.0 == b.0) {
            let alike = &alike[..alike.len().min(PAIRED)];
            for (place, &(_, second)) in alike.iter().enumerate() {
                for &(_, first) in &alike[..place] {
                    let call = Application {
                        operation: equals,
                        first,
                        second,
                    };
                    let Some(extra) = terms.surcharge(call) else {
                        continue;
                    };
                    let [a, b] = [first, second].map(|term| terms.terms[term as usize].cost);
                    let spent = a + b + equals.cost + extra;
                    if spent >= best.limit {
                        continue;
                    }
                    let wrong = bank.truth_of(call)?.mistakes(goal);
                    if wrong.within(bank.sample.small) {
                        let equation = terms.call_phrase(call);
                        let phrase = if opposite {
                            equation.negated()
                        } else {
                            equation
                        };
                        best.offer(spent + penalty(wrong), || phrase);
                    }
                }
            }
        }
    }
    Ok(())
}
