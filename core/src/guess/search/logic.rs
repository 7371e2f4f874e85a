//! The cheapest way to tell two sets of rows apart, by conditions joined with "and", "or" and "if".

use super::bank::{Bank, Truth};
use super::rows::Rows;
use crate::budget::cost::guess as cost;
use crate::error::Result;
use crate::guess::formula::phrase::{CASE_COST, JOIN_COST, Phrase};

/// The cost of listing one small position as an exception.
pub(super) const EXCEPTION_COST: u32 = 6;
/// No condition costs less.
const CHEAPEST: u32 = 4;
/// How many conditions are tried as the first part of an "or". So many of the cheapest are, and as
/// many again that each settle half of the rows.
const OPENERS: usize = 20;
/// The openers after which a longer formula is looked for.
const FOLLOWED: usize = 10;
/// The conditions that are tried as a case split.
const SPLITS: usize = 1200;
/// The fewest conditions that are tried on the easier side of a split.
const BRIEF_REACH: usize = 1500;
/// How many splits get every condition for their harder side: first where the easier side has few
/// rows, then where it has many. Later splits get fewer conditions.
const EARNEST: [usize; 2] = [6, 24];
/// The fewest rows on each side of a split.
const FEWEST_IN_CASE: u32 = 4;

/// A phrase with its cost, which includes that of its exceptions.
#[derive(Clone)]
pub(super) struct Fit {
    pub phrase: Phrase,
    pub cost: u32,
}

/// The cheapest fit so far.
pub(super) struct Best {
    pub fit: Option<Fit>,
    /// What a better fit must cost less than.
    pub limit: u32,
}

impl Best {
    pub(super) fn below(limit: u32) -> Self {
        Self { fit: None, limit }
    }

    pub(super) fn offer(&mut self, cost: u32, phrase: impl FnOnce() -> Phrase) {
        if cost < self.limit {
            (self.fit, self.limit) = (
                Some(Fit {
                    phrase: phrase(),
                    cost,
                }),
                cost,
            );
        }
    }
}

/// A condition of the bank, or its opposite.
#[derive(Clone, Copy)]
struct Literal {
    index: u32,
    opposite: bool,
}

impl Bank<'_> {
    /// Looks for a cheaper phrase that is true on `goal.yes` and false on `goal.no`.
    pub(super) fn separate(&self, goal: Truth, best: &mut Best) -> Result<()> {
        self.chain(goal, self.truths.len(), 2, best)?;
        self.split(goal, self.truths.len(), best)
    }

    /// A phrase for the goal with no case split, which costs less than `limit`. It joins up to
    /// `2 + depth` of the bank's first `reach` conditions.
    pub(super) fn joined(
        &self,
        goal: Truth,
        limit: u32,
        reach: usize,
        depth: u32,
    ) -> Result<Option<Fit>> {
        let mut best = Best::below(limit);
        self.chain(goal, reach, depth, &mut best)?;
        Ok(best.fit)
    }

    fn truth(&self, literal: Literal) -> Truth {
        let truth = self.truths[literal.index as usize];
        if literal.opposite {
            truth.opposite()
        } else {
            truth
        }
    }

    fn cost(&self, literal: Literal) -> u32 {
        self.costs[literal.index as usize]
    }

    fn literal(&self, literal: Literal) -> Phrase {
        self.condition(literal.index as usize, literal.opposite)
    }

    /// Looks for `a`, `a or b`, `a or (b and c)` and so on, and their opposites.
    fn chain(&self, goal: Truth, reach: usize, depth: u32, best: &mut Best) -> Result<()> {
        let small = self.sample.small;
        for (answer, wrong) in [(1, goal.no), (0, goal.yes)] {
            if wrong.within(small) {
                best.offer(penalty(wrong), || Phrase::Number(answer));
            }
        }
        // "a and b" is the opposite of an "or" for the opposite goal.
        let goals = [goal, goal.opposite()];
        let safe = self.scan(goal, reach, best)?;
        let finish =
            |side: usize, phrase: Phrase| if side == 0 { phrase } else { phrase.negated() };
        let mut openers = [Vec::new(), Vec::new()];
        for side in 0..2 {
            openers[side] = self.openers(goals[side], &safe[side]);
            for &opener in &openers[side] {
                let (rest, spent) = self.after(goals[side], opener);
                let mut tried = 0;
                for &other in safe[side].iter() {
                    if spent + self.cost(other) >= best.limit {
                        break;
                    }
                    tried += 1;
                    let truth = self.truth(other);
                    if (rest.yes - small).within(truth.yes) {
                        let cost = spent + self.cost(other) + penalty(truth.mistakes(rest));
                        let parts = || [opener, other].map(|literal| self.literal(literal));
                        best.offer(cost, || finish(side, Phrase::Or(parts().into())));
                    }
                }
                self.sample
                    .table
                    .meter
                    .charge(tried * 2 * cost::TEST_ROWS)?;
            }
        }
        for side in (0..2).filter(|_| depth > 0) {
            for (rank, &opener) in openers[side].iter().take(FOLLOWED).enumerate() {
                let (rest, spent) = self.after(goals[side], opener);
                let limit = best.limit.saturating_sub(spent);
                if limit > CHEAPEST
                    && let Some(fit) =
                        self.joined(rest, limit, reach / (4 + 2 * rank), depth - 1)?
                    && !matches!(fit.phrase, Phrase::Number(_))
                {
                    let parts = [self.literal(opener), fit.phrase];
                    best.offer(spent + fit.cost, || finish(side, Phrase::Or(parts.into())));
                }
            }
        }
        Ok(())
    }

    /// Offers each condition that meets the goal alone. Lists those that hold only where they
    /// should, for the goal and for its opposite.
    fn scan(&self, goal: Truth, reach: usize, best: &mut Best) -> Result<[Vec<Literal>; 2]> {
        let hard = [goal.yes, goal.no].map(|rows| rows - self.sample.small);
        let mut safe = [Vec::new(), Vec::new()];
        let mut index = 0;
        while index < reach.min(self.truths.len()) && self.costs[index] < best.limit {
            for opposite in [false, true] {
                let literal = Literal {
                    index: index as u32,
                    opposite,
                };
                let truth = self.truth(literal);
                for side in 0..2 {
                    if !hard[1 - side].within(truth.no) || (hard[side] & truth.yes).is_empty() {
                        continue;
                    }
                    self.sample.table.meter.reserve(&mut safe[side], 1)?;
                    safe[side].push(literal);
                    if side == 0 && hard[0].within(truth.yes) {
                        let cost = self.cost(literal) + penalty(truth.mistakes(goal));
                        best.offer(cost, || self.literal(literal));
                    }
                }
            }
            index += 1;
        }
        let steps = index + 4 * (safe[0].len() + safe[1].len());
        self.sample
            .table
            .meter
            .charge(steps as u64 * 2 * cost::TEST_ROWS)?;
        Ok(safe)
    }

    /// The safe conditions that are worth putting first, the most promising at the front. None is
    /// implied by a cheaper one.
    fn openers(&self, goal: Truth, safe: &[Literal]) -> Vec<Literal> {
        let wanted = goal.yes - self.sample.small;
        let mut kept: Vec<(Literal, Rows)> = Vec::new();
        let (mut record, mut halves) = (0, 0);
        for &literal in safe {
            let truth = self.truth(literal);
            let settled = wanted & truth.yes;
            let half = 2 * settled.count() >= wanted.count();
            let due = kept.len() < OPENERS || settled.count() > record || half && halves < OPENERS;
            if due
                && settled != wanted
                && wanted.within(truth.yes | truth.no)
                && !kept.iter().any(|other| settled.within(other.1))
            {
                (record, halves) = (record.max(settled.count()), halves + usize::from(half));
                kept.push((literal, settled));
            }
        }
        // Settling all of the rows would be worth about a condition of middling cost.
        kept.sort_by_key(|&(literal, settled)| {
            self.cost(literal) * wanted.count() + 10 * (wanted - settled).count()
        });
        kept.into_iter().map(|opener| opener.0).collect()
    }

    /// What is left of a goal after `opener or`, and the cost so far.
    fn after(&self, goal: Truth, opener: Literal) -> (Truth, u32) {
        let truth = self.truth(opener);
        let wrong = (goal.no - truth.no) | (goal.yes - truth.yes - truth.no);
        let spent = self.cost(opener) + JOIN_COST + penalty(wrong);
        (inside(goal, truth.no), spent)
    }

    /// Looks for `if c then f else g`. One side is tried briefly, and only if it fits is the other
    /// tried in earnest.
    fn split(&self, goal: Truth, reach: usize, best: &mut Best) -> Result<()> {
        let (all, small) = (goal.yes | goal.no, self.sample.small);
        // The earnest tries so far, after an easy side that was small and one that was large.
        let mut earnest = [0, 0];
        for index in 0..SPLITS.min(reach / 16).min(self.truths.len()) {
            let truth = self.truths[index];
            let spent = self.costs[index] + CASE_COST + penalty(all - truth.yes - truth.no);
            let sides = [inside(goal, truth.yes), inside(goal, truth.no)];
            let mixed = |side: &Truth| {
                !side.yes.within(small)
                    && !side.no.within(small)
                    && (side.yes | side.no).count() >= FEWEST_IN_CASE
            };
            if !(all - small).within(truth.yes | truth.no) || !sides.iter().all(mixed) {
                continue;
            }
            let brief_reach = (reach / (8 + index)).max(BRIEF_REACH.min(reach / 16));
            for easy in 0..2 {
                let limit = best.limit.saturating_sub(spent + CHEAPEST);
                // A few rows are told apart by many conditions, so they must be told apart cheaply.
                let rarer = sides[easy].yes.count().min(sides[easy].no.count());
                let brief = limit.min(CHEAPEST + 3 * rarer);
                let Some(first) = self.joined(sides[easy], brief, brief_reach, 0)? else {
                    continue;
                };
                let large =
                    usize::from(5 * (sides[easy].yes | sides[easy].no).count() >= 2 * all.count());
                earnest[large] += 1;
                let limit = limit + CHEAPEST - first.cost;
                let reach = reach / (1 + earnest[large] / EARNEST[large]);
                if let Some(second) = self.joined(sides[1 - easy], limit, reach, 0)? {
                    let cost = spent + first.cost + second.cost;
                    // The case with the shorter answer goes first.
                    let (opposite, parts) = match first.cost <= second.cost {
                        true => (easy == 1, [first, second]),
                        false => (easy == 0, [second, first]),
                    };
                    let [then, otherwise] = parts.map(|fit| fit.phrase);
                    best.offer(cost, || {
                        self.condition(index, opposite).choose(then, otherwise)
                    });
                }
            }
        }
        Ok(())
    }
}

fn inside(goal: Truth, rows: Rows) -> Truth {
    Truth {
        yes: goal.yes & rows,
        no: goal.no & rows,
    }
}

/// The cost of getting these rows wrong, all of which may be exceptions.
pub(super) fn penalty(wrong: Rows) -> u32 {
    EXCEPTION_COST * wrong.count()
}
