//! The table of a game, and the tests that a formula must pass outside it.

use std::collections::{BTreeMap, BTreeSet};

use super::positions::{RandomPositions, SmallPositions};
use super::subject::{Source, Subject, unless_faulty};
use crate::budget::cost::guess as cost;
use crate::error::{Result, error};
use crate::guess::examples::Examples;
use crate::guess::formula::eval::Formula;
use crate::guess::formula::operation::Natural;
use crate::guess::search::{self, Depth, LARGEST_CONSTANT};

/// The positions of a usual table.
pub(super) const TABLE_SIZE: usize = 3000;
/// The formulas that one table may lead to, each after the mistakes of the one before.
pub(super) const ROUNDS: u32 = 6;
/// The search stages that a quick try gets.
pub(super) const QUICK_STAGES: usize = 2;
/// A table with fewer positions is worth more than the usual work.
const FEWEST_POSITIONS: usize = 200;
/// The first test is on all positions of a table that is this many times as large.
const NEAR_TEST_SIZE: usize = 4;
/// The random positions of each size, and how many of them may be out of reach before a test ends.
const PROBES_PER_SIZE: u64 = 24;
const MOST_UNREACHED: u32 = 6;
/// The tries to make one that is valid, or that the formula calls lost.
const TRIES_PER_PROBE: u32 = 30;
/// Larger numbers slow the search down, so only the formula's first mistakes among them are learnt.
const LARGEST_LEARNT: u64 = 1 << 18;
const MOST_MISTAKES: usize = 64;
/// The most constants of a rule that the search is given.
const MOST_CONSTANTS: usize = 9;
/// The most bits of a random heap for a callback.
const CALLBACK_BITS: u64 = 13;
/// The smallest positions, whose options a formula must answer if it is to choose moves.
const POSITIONS_FOR_OPTIONS: usize = 200;

/// How a formula did outside its table.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Test {
    Passed,
    /// The formula is wrong at positions that are now in the table.
    Learnt,
    /// The formula is wrong, but no position that shows it could be solved.
    Refuted,
}

#[derive(Clone)]
pub(super) struct Learner<'a> {
    pub subject: Subject<'a>,
    pub grundy: bool,
    /// The positions that formulas are guessed from, and those that were solved only for tests.
    pub table: BTreeMap<Vec<u64>, u64>,
    tested: BTreeMap<Vec<u64>, u64>,
    pub small: SmallPositions,
    random: RandomPositions,
    /// How many formulas have been tested.
    trials: u32,
    /// The positions at which the last formula agreed with the moves, and their largest number.
    pub stepped: (u64, u64),
}

impl<'a> Learner<'a> {
    pub(super) fn new(subject: Subject<'a>, grundy: bool) -> Self {
        Self {
            small: SmallPositions::new(&subject),
            random: RandomPositions::default(),
            table: BTreeMap::new(),
            tested: BTreeMap::new(),
            trials: 0,
            stepped: (0, 0),
            subject,
            grundy,
        }
    }

    /// Every position that has been solved.
    pub(super) fn solved(&self) -> impl Iterator<Item = &Vec<u64>> + Clone {
        let others = self
            .tested
            .keys()
            .filter(|numbers| !self.table.contains_key(*numbers));
        self.table.keys().chain(others)
    }

    /// Solves small positions into the table or into `tested`, up to so many or so much work.
    pub(super) fn solve_small(&mut self, positions: usize, work: u64, is_test: bool) -> Result<()> {
        let (subject, known) = (
            &self.subject,
            if is_test {
                &mut self.tested
            } else {
                &mut self.table
            },
        );
        let mut solve = |numbers: &[u64]| {
            let answer = unless_faulty(subject.answer(numbers, self.grundy))?;
            known.extend(answer.map(|answer| (numbers.into(), answer)));
            Ok(())
        };
        subject
            .attempt(work, || self.small.list(subject, positions, &mut solve))
            .map(drop)
    }

    pub(super) fn tabulate(&mut self, positions: usize) -> Result<()> {
        self.solve_small(positions, cost::TABLE, false)?;
        self.solve_small(positions.min(FEWEST_POSITIONS), 4 * cost::TABLE, false)
    }

    pub(super) fn search(&self, depth: Depth) -> Result<Option<Formula>> {
        let mut examples = if self.grundy {
            Examples::of_grundy_values()
        } else {
            Examples::of_winners()
        };
        examples.shape = Some(self.subject.shape(self.grundy));
        // A period or a bound is often a constant of the rule, or one off.
        let near = |&constant: &u64| constant.saturating_sub(1)..=constant.saturating_add(1);
        let suggested = BTreeSet::from_iter(self.subject.constants.iter().flat_map(near));
        let large = suggested.range(LARGEST_CONSTANT + 1..).take(MOST_CONSTANTS);
        examples.constants = large.copied().collect();
        self.table
            .iter()
            .try_for_each(|(numbers, &answer)| examples.push(numbers, answer))?;
        let find = || search::find(&examples, self.subject.meter(), depth);
        Ok(if examples.is_empty() {
            None
        } else {
            self.subject.attempt(u64::MAX, find)?.flatten()
        })
    }

    /// Holds a formula against the positions just past the table, then against ever larger ones.
    pub(super) fn test(&mut self, formula: &Formula) -> Result<Test> {
        self.trials += 1;
        let positions = match self.subject.source {
            Source::Callback => (NEAR_TEST_SIZE * self.table.len()).min(1 << CALLBACK_BITS),
            _ => NEAR_TEST_SIZE * self.table.len().min(1 << 15),
        };
        self.solve_small(positions, cost::TEST / 2, true)?;
        if self.learn_from_mistakes(formula) {
            return Ok(Test::Learnt);
        }
        self.probe(formula, true, cost::PROBE_SOLVE, Self::solve_for_test)?;
        if self.learn_from_mistakes(formula) {
            return Ok(Test::Learnt);
        }
        let mut suspects = Vec::new();
        if self.subject.lists_options() {
            self.stepped = (0, 0);
            self.probe(formula, false, cost::PROBE_STEP, |learner, numbers| {
                // A winning move leads to a lost position, which chance alone would seldom make.
                match suspects
                    .is_empty()
                    .then(|| learner.step(formula, numbers, &mut suspects))
                {
                    Some(Ok(Some(lost))) => learner.step(formula, &lost, &mut suspects).map(drop),
                    other => other.transpose().map(drop),
                }
            })?;
        }
        self.examine(formula, &suspects, !suspects.is_empty())
    }

    /// Solves positions at which a formula may be wrong. It is wrong somewhere if `is_certain`.
    pub(super) fn examine(
        &mut self,
        formula: &Formula,
        suspects: &[Vec<u64>],
        is_certain: bool,
    ) -> Result<Test> {
        let subject = self.subject.clone();
        let mut solve = |numbers: &Vec<u64>| match subject.is_valid(numbers)? {
            true => self.solve_for_test(numbers),
            false => Ok(()),
        };
        subject.attempt(cost::TEST, || suspects.iter().try_for_each(&mut solve))?;
        Ok(match (self.learn_from_mistakes(formula), is_certain) {
            (true, _) => Test::Learnt,
            (false, true) => Test::Refuted,
            (false, false) => Test::Passed,
        })
    }

    fn solve_for_test(&mut self, numbers: &[u64]) -> Result<()> {
        let answer = unless_faulty(self.subject.answer(numbers, self.grundy))?;
        self.tested
            .extend(answer.map(|answer| (numbers.into(), answer)));
        Ok(())
    }

    /// If the formula is wrong at a tested position, moves the tested positions into the table.
    fn learn_from_mistakes(&mut self, formula: &Formula) -> bool {
        // A formula that lists its answers has no value past the end of that list. The first two
        // times, that counts as a mistake, because a longer list may show a pattern.
        let may_end = self.trials > 2
            && formula
                .body
                .nodes()
                .iter()
                .any(|node| node.as_call().0 == "item");
        let is_wrong = |(numbers, answer): &(&Vec<u64>, &u64)| {
            formula
                .answer(numbers)
                .map_or(!may_end, |value| value != Natural::from(**answer))
        };
        let mut mistakes = Vec::from_iter(self.tested.iter().filter(is_wrong));
        if mistakes.is_empty() {
            return false;
        }
        mistakes.sort_by_key(|(numbers, _)| numbers.iter().max());
        let is_small =
            |row: &(&Vec<u64>, &u64)| row.0.iter().all(|&number| number <= LARGEST_LEARNT);
        let learnt = mistakes
            .into_iter()
            .take(MOST_MISTAKES)
            .chain(self.tested.iter().filter(is_small));
        self.table
            .extend(learnt.map(|(numbers, &answer)| (numbers.clone(), answer)));
        true
    }

    /// Runs `test` on ever larger random positions, each for so much work, until they are out of reach.
    /// If it `shares_bits`, the size is that of all numbers together, as it is for the work of a search.
    fn probe(
        &mut self,
        formula: &Formula,
        shares_bits: bool,
        work: u64,
        mut test: impl FnMut(&mut Self, &[u64]) -> Result<()>,
    ) -> Result<()> {
        let subject = self.subject.clone();
        let (mut bits, mut unreached) = (if shares_bits { 6 } else { 2 }, 0);
        let most_bits = match subject.source {
            Source::Callback => CALLBACK_BITS,
            _ if shares_bits && subject.shape(false).unnamed() != Some(1) => 400,
            _ => 62,
        };
        let run = || {
            while bits <= most_bits && unreached < MOST_UNREACHED {
                unreached = 0;
                for turn in 0..PROBES_PER_SIZE {
                    let mut chosen = None;
                    for _ in 0..TRIES_PER_PROBE {
                        subject.meter().charge(cost::RANDOM_POSITION)?;
                        let numbers = self.random.next(&subject, bits, shares_bits);
                        if subject.is_valid(&numbers)?
                            && (turn % 3 > 0 || formula.answer(&numbers) == Some(0))
                        {
                            chosen = Some(numbers);
                            break;
                        }
                    }
                    if let (Some(numbers), true) = (chosen, unreached < MOST_UNREACHED) {
                        unreached +=
                            u32::from(subject.attempt(work, || test(self, &numbers))?.is_none());
                    }
                }
                bits += if bits < 64 { 1 } else { bits / 8 };
            }
            Ok(())
        };
        subject.attempt(cost::TEST, run).map(drop)
    }

    /// Checks one step of an induction: no option has the formula's value, and each smaller value is
    /// reached. That needs no search, so it goes much further. Where it fails, the position and its
    /// options become suspects. It gives an option that the formula calls lost, if there is one.
    fn step(
        &mut self,
        formula: &Formula,
        numbers: &[u64],
        suspects: &mut Vec<Vec<u64>>,
    ) -> Result<Option<Vec<u64>>> {
        let (subject, Some(claimed)) = (&self.subject, formula.answer(numbers)) else {
            return Ok(None);
        };
        let (mut values, mut all, mut lost) = (Vec::new(), vec![numbers.to_vec()], None);
        let listed = subject.options(numbers, &mut |parts| {
            let mut value = (self.grundy || parts.len() == 1).then_some(0);
            for part in parts {
                subject.meter().charge(search::work_of(formula, part))?;
                let own = if subject.is_valid(part)? {
                    formula.answer(part)
                } else {
                    None
                };
                value = value.zip(own).map(|(sum, own)| sum ^ own);
            }
            if let (Some(0), [part]) = (value, parts) {
                lost = Some(part.clone());
            }
            all.extend_from_slice(parts);
            values.push(value);
            Ok(())
        });
        if unless_faulty(listed)?.is_none() {
            return Ok(None);
        }
        values.sort_unstable();
        values.dedup();
        let is_claimed_lost = claimed == 0;
        let holds = match &values[..] {
            [] if subject.program.settings.misere => !is_claimed_lost,
            _ if (self.grundy || is_claimed_lost) && values.contains(&Some(claimed)) => false,
            [None, ..] => true,
            _ => values.partition_point(|&value| value < Some(claimed)) as Natural == claimed,
        };
        if holds {
            self.stepped = (
                self.stepped.0 + 1,
                numbers
                    .iter()
                    .fold(self.stepped.1, |most, &number| most.max(number)),
            );
        } else {
            *suspects = all;
        }
        Ok(lost)
    }

    /// Whether the formula also answers the options of the smallest positions, which may lie outside
    /// `valid`. If it does not, those options are now in the table. None if no formula could.
    pub(super) fn covers_options(&mut self, formula: &Formula) -> Result<Option<bool>> {
        let (subject, mut outside) = (self.subject.clone(), Vec::new());
        let mut visit = |parts: &[Vec<u64>]| {
            for part in parts {
                if !subject.is_valid(part)? {
                    outside.push((part.clone(), subject.answer(part, self.grundy)?));
                }
            }
            match self.grundy || parts.len() == 1 {
                true => Ok(()),
                false => Err(error!(InvalidGame, "winners do not answer a split")),
            }
        };
        let list = || {
            SmallPositions::new(&subject).list(&subject, POSITIONS_FOR_OPTIONS, &mut |numbers| {
                subject.options(numbers, &mut visit)
            })
        };
        if !subject.lists_options()
            || unless_faulty(subject.attempt(cost::TEST, list))?
                .flatten()
                .is_none()
        {
            return Ok(None);
        }
        let covers = outside
            .iter()
            .all(|(part, answer)| formula.answer(part) == Some(Natural::from(*answer)));
        self.table.extend(outside.into_iter().filter(|_| !covers));
        Ok(Some(covers))
    }
}
