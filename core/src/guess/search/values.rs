//! The cheapest formula for Grundy values: one term, or a few terms with the cases that they serve.

use foldhash::HashSet;

use super::bank::{Bank, Truth};
use super::logic::{Best, Fit, penalty};
use super::rows::Rows;
use super::terms::kernel;
use crate::budget::cost::guess as cost;
use crate::budget::memory::{out_of_memory, room_for};
use crate::error::Result;
use crate::guess::formula::operation::{CONDITION, FACTORS, LOOPS, ROWS, SIEVES, cell};
use crate::guess::formula::phrase::CASE_COST;
use crate::guess::formula::vocabulary::OPERATIONS;

/// The terms that are tried for the first case, for the second and for the third.
const BRANCHES: [usize; 3] = [24, 8, 3];
/// How many tries `one_more_operation` may make, for each term of the bank.
const PROBES_PER_TERM: usize = 400;

pub(super) fn find(bank: &Bank, limit: u32) -> Result<Option<Fit>> {
    let mut matches = room_for(bank.terms.len())?;
    let mut seen = HashSet::default();
    seen.try_reserve(bank.terms.len())
        .map_err(|_| out_of_memory())?;
    for (term, column) in (0..).zip(&bank.terms.columns) {
        bank.sample.table.meter.charge(cost::KEEP_COLUMN)?;
        let rows = bank.sample.matches(column);
        if !rows.is_empty() && seen.insert(rows.fingerprint()) {
            matches.push((term, rows));
        }
    }
    let search = Search { bank, matches };
    let mut best = Best::below(limit);
    search.one_term(bank.sample.all, &mut best)?;
    search.one_more_operation(&mut best)?;
    search.cases(bank.sample.all, 0, &mut best)?;
    Ok(best.fit)
}

struct Search<'a> {
    bank: &'a Bank<'a>,
    /// Terms in order of cost, with the rows whose answers they give.
    matches: Vec<(u32, Rows)>,
}

impl Search<'_> {
    fn cost(&self, term: u32) -> u32 {
        self.bank.terms.terms[term as usize].cost
    }

    /// The terms that cost less than `limit`.
    fn below(&self, limit: u32) -> Result<&[(u32, Rows)]> {
        let count = self
            .matches
            .partition_point(|&(term, _)| self.cost(term) < limit);
        let meter = self.bank.sample.table.meter;
        meter.charge(count as u64 * 2 * cost::TEST_ROWS)?;
        Ok(&self.matches[..count])
    }

    fn one_term(&self, rows: Rows, best: &mut Best) -> Result<()> {
        for &(term, right) in self.below(best.limit)? {
            if (rows - right).within(self.bank.sample.small) {
                let cost = self.cost(term) + penalty(rows - right);
                best.offer(cost, || self.bank.terms.phrase(term));
            }
        }
        Ok(())
    }

    /// Tries an operation on the bank's terms past the cost at which the bank is full. Nearly every try
    /// ends at the first row, so this reaches much further than keeping the terms would.
    fn one_more_operation(&self, best: &mut Best) -> Result<()> {
        let Bank { terms, sample, .. } = self.bank;
        let hard = sample.all - sample.small;
        let mut rows: Vec<_> = hard.iter().collect();
        rows.sort_by_key(|&row| !sample.answers[row]);
        let probes = [0, 1, 2, 3].map(|quarter| rows[quarter * rows.len() / 8]);
        let mut values = room_for(terms.len())?;
        values.extend(
            terms
                .columns
                .iter()
                .map(|column| probes.map(|row| column[row])),
        );
        let (mut tries, mut column) = (0, [0; ROWS]);
        let mut total = self.bank.complete_below;
        while total < best.limit.min(2 * terms.next_cost()) && tries < PROBES_PER_TERM * terms.len()
        {
            for operation in OPERATIONS
                .iter()
                .filter(|operation| !operation.has(CONDITION | SIEVES | FACTORS | LOOPS))
            {
                let before = tries;
                for (call, extra) in terms.calls(operation, total) {
                    tries += 1;
                    let (a, b) = (&values[call.first as usize], &values[call.second as usize]);
                    let value =
                        |at: usize| cell((kernel(operation).one)(a[at].into(), b[at].into()));
                    if (0..4).all(|at| value(at) == sample.answers[probes[at]])
                        && terms.surcharge(call) == Some(extra)
                    {
                        terms.evaluate(call, &mut column)?;
                        let wrong = sample.all - sample.matches(&column);
                        if wrong.within(sample.small) {
                            best.offer(total + penalty(wrong), || terms.call_phrase(call));
                        }
                    }
                }
                sample
                    .table
                    .meter
                    .charge((tries - before) as u64 * cost::PROBE)?;
            }
            total += 1;
        }
        Ok(())
    }

    /// Takes a term that gives many of the answers, fits the other rows, and tells the two apart.
    fn cases(&self, rows: Rows, depth: usize, best: &mut Best) -> Result<()> {
        let (bank, small) = (self.bank, self.bank.sample.small);
        for (rank, (term, right)) in self
            .branches(rows, depth, best.limit)?
            .into_iter()
            .enumerate()
        {
            let spent = self.cost(term) + CASE_COST;
            let mut rest = Best::below(best.limit.saturating_sub(spent + CASE_COST));
            self.one_term(rows - right - small, &mut rest)?;
            if depth + 1 < BRANCHES.len() && rank < BRANCHES[depth] / 2 {
                self.cases(rows - right - small, depth + 1, &mut rest)?;
            }
            let Some(other) = rest.fit else { continue };
            let also = bank.sample.matches(&bank.sample.column(&other.phrase)?);
            let goal = Truth {
                yes: rows & (right - also),
                no: rows & (also - right),
            };
            let spent = spent + other.cost + penalty(rows - right - also);
            let reach = bank.truths.len() / (1 + rank + 16 * depth);
            if let Some(case) = bank.joined(goal, best.limit.saturating_sub(spent), reach, 0)?
                && case.phrase.is_condition()
            {
                let then = bank.terms.phrase(term);
                best.offer(spent + case.cost, || {
                    match then.cost() <= other.phrase.cost() {
                        true => case.phrase.choose(then, other.phrase),
                        false => case.phrase.negated().choose(other.phrase, then),
                    }
                });
            }
        }
        Ok(())
    }

    /// The terms that give the most of these rows for their cost.
    fn branches(&self, rows: Rows, depth: usize, limit: u32) -> Result<Vec<(u32, Rows)>> {
        let hard = rows - self.bank.sample.small;
        let mut ranked = Vec::new();
        for &(term, right) in self.below(limit.saturating_sub(2 * CASE_COST))? {
            let missed = (hard - right).count();
            if missed > 0 && 4 * missed <= 3 * hard.count() {
                self.bank.sample.table.meter.reserve(&mut ranked, 1)?;
                ranked.push((self.cost(term) * hard.count() + 30 * missed, term, right));
            }
        }
        ranked.sort_unstable();
        let mut kept: Vec<(u32, Rows)> = Vec::new();
        for (_, term, right) in ranked {
            let beaten = |other: &(u32, Rows)| other.0 < term && (hard & right).within(other.1);
            if kept.len() < BRANCHES[depth] && !kept.iter().any(beaten) {
                kept.push((term, right));
            }
        }
        Ok(kept)
    }
}
