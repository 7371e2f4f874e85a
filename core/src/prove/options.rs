//! Picks out the options of one position, however many it has.
//!
//! A diagram over the loop variables holds the candidates. Where a condition was only bounded, the
//! evaluator confirms each of them, so the results are exact.

use std::collections::HashSet;

use super::diagram::{ALL, Diagrams, NONE, Set};
use super::layout::{MOST_PARTS, NEXT, PARAMETERS, tracks};
use super::moves::{self, each_state};
use super::number::Number;
use super::theorem::Theorem;
use super::translate::loops::Reach;
use super::translate::{Term, Translator};
use crate::budget::cost::prove as cost;
use crate::budget::memory::{self, out_of_memory};
use crate::budget::meter::Meter;
use crate::error::{Result, error};
use crate::lang::integer::Int;
use crate::lang::loops::Loops;
use crate::lang::program::Program;

/// The nodes that listing may leave behind before they are freed.
const SPARE_NODES: usize = 1 << 17;

/// The options that one place in the rule gives.
struct Source {
    reach: Reach,
    candidates: Set,
    numbers: Vec<Number>,
    /// Whether candidates were left out for a number past 2^64-1.
    overflows: bool,
}

/// Receives an option, and gives whether to go on.
type VisitOption<'v> = dyn FnMut(&[u64]) -> Result<bool> + 'v;

/// A candidate's place in the order, and its numbers if it is an option.
type Candidate = (Vec<Int>, Option<Vec<u64>>);

fn constants(numbers: &[u64]) -> Vec<Number> {
    numbers
        .iter()
        .map(|&number| Number::of(number.into()))
        .collect()
}

/// Reads the rule at one position. `wanted` takes an option's parts, for a heap the largest first.
fn sources<'a>(
    d: &'a Diagrams<'a>,
    program: &Program,
    numbers: &[u64],
    wanted: impl Fn(&[Vec<Number>]) -> Result<Set>,
) -> Result<(Translator<'a>, Vec<Source>)> {
    let (names, numbers) = (program.open_parameters(), constants(numbers));
    let (given, state) = numbers.split_at(names.len().min(numbers.len()));
    let t = Translator::new(
        d,
        names
            .into_iter()
            .zip(given.iter().cloned().map(Term::Number))
            .collect(),
        &program.values,
    )?;
    let (main, mut sources) = (&program.main, Vec::new());
    each_state(
        &t,
        program,
        (main, &Loops::of(&main.body)),
        state,
        ALL,
        &mut |mut parts, reach| {
            let mut reach = reach.clone();
            if program.is_of_heap() {
                for index in (1..parts.len()).flat_map(|last| (1..=last).rev()) {
                    let (a, b) = (&parts[index - 1][0], &parts[index][0]);
                    (parts[index - 1], parts[index]) = (vec![d.max(a, b)], vec![d.min(a, b)]);
                }
                // An inverted heap is negative, so the 0 puts an option after those that extend it.
                reach.order.splice(
                    ..0,
                    parts
                        .iter()
                        .map(|part| part[0].inverted())
                        .chain([Number::of(0)]),
                );
            }
            let candidates = d.and(reach.path, wanted(&parts)?);
            let numbers = parts.concat();
            let fits = !d.is_wider(&numbers, 64);
            let source = Source {
                reach,
                candidates: d.and(candidates, fits),
                numbers,
                overflows: d.meet(candidates, !fits),
            };
            memory::push(&mut sources, source)
        },
    )?;
    d.check(0)?;
    match t.faults.get() {
        NONE => Ok((t, sources)),
        _ => Err(error!(Unsupported, "the rule may fail")),
    }
}

impl Source {
    /// The first candidate after this place in the order.
    fn next(&self, t: &Translator, after: Option<&[Int]>) -> Result<Option<Candidate>> {
        let (d, order) = (t.d, &self.reach.order);
        let is_later = after.map_or(ALL, |after| {
            order
                .iter()
                .zip(after)
                .rev()
                .fold(NONE, |tied, (own, &last)| {
                    d.choose(d.is(own, last), tied, d.less(&Number::of(last), own))
                })
        });
        let point = order
            .iter()
            .fold(d.and(self.candidates, is_later), |set, key| {
                d.least(key, set).1
            });
        let place = order.iter().map(|key| t.int_at(key, point)).collect();
        let mut option = Some(
            self.numbers
                .iter()
                .map(|number| t.int_at(number, point) as u64)
                .collect(),
        );
        for doubt in self.reach.doubts.iter().filter(|_| point != NONE) {
            let (condition, scope, truth) = &**doubt;
            if option.is_some() && t.holds_at(condition, scope, point)? != *truth {
                option = None;
            }
        }
        d.check(cost::TRANSLATION)?;
        Ok((point != NONE).then_some((place, option)))
    }
}

/// Merges the sources' options, for as long as `visit` gives true.
fn list(t: &Translator, sources: &[Source], visit: &mut VisitOption) -> Result<()> {
    let (size, mut seen) = (t.d.size(), HashSet::new());
    let mut heads = sources
        .iter()
        .map(|source| source.next(t, None))
        .collect::<Result<Vec<_>>>()?;
    while let Some(index) = (0..heads.len())
        .filter(|&index| heads[index].is_some())
        .min_by_key(|&index| &heads[index])
        && let Some((place, option)) = heads[index].take()
    {
        seen.try_reserve(1).map_err(|_| out_of_memory())?;
        if let Some(option) = option
            && seen.insert(option.clone())
            && !visit(&option)?
        {
            return Ok(());
        }
        if t.d.size() > 2 * size + SPARE_NODES {
            t.d.shrink(size)?;
        }
        t.d.check(heads.len() as u64 * cost::DIAGRAM_STEP)?;
        heads[index] = sources[index].next(t, Some(&place))?;
    }
    match sources.iter().any(|source| source.overflows) {
        true => Err(error!(
            LimitExceeded,
            "an option has a number that is past 2^64-1"
        )),
        false => Ok(()),
    }
}

/// Visits the options whose parts are `wanted`. Gives false, having visited none, if the rule has no diagram.
fn visit_wanted<'a>(
    d: &'a Diagrams<'a>,
    program: &Program,
    numbers: &[u64],
    wanted: impl Fn(&[Vec<Number>]) -> Result<Set>,
    visit: &mut VisitOption,
) -> Result<bool> {
    match sources(d, program, numbers, wanted) {
        Ok((t, sources)) => {
            d.limit(u64::MAX);
            list(&t, &sources, visit).map(|()| true)
        }
        Err(error) => error.unless_out_of_reach().map(|()| false),
    }
}

/// Visits the options of a game's state, in the game's order and each once. `numbers` has the open
/// parameters first. Gives false, having visited none, if the rule has no diagram.
pub(crate) fn each_option(
    program: &Program,
    numbers: &[u64],
    meter: &Meter,
    visit: &mut VisitOption,
) -> Result<bool> {
    let d = &Diagrams::new(&[], cost::PROOF, meter)?;
    visit_wanted(d, program, numbers, |_| Ok(ALL), visit)
}

/// Whether one move leads from a game's state to `next`: for a heap, the heaps that it becomes, in
/// any order. `numbers` has the open parameters first. None if the rule has no diagram.
pub(crate) fn is_option(
    program: &Program,
    numbers: &[u64],
    next: &[u64],
    meter: &Meter,
) -> Result<Option<bool>> {
    let mut next = memory::copy_of(next)?;
    if program.is_of_heap() {
        next.sort_unstable_by(|a, b| b.cmp(a));
    }
    let (d, mut is_found) = (&Diagrams::new(&[], cost::PROOF, meter)?, false);
    let is_next = |parts: &[Vec<Number>]| match parts.concat() {
        option if option.len() == next.len() => Ok(d.all_equal(&option, &constants(&next))),
        _ => Ok(NONE),
    };
    let has_diagram = visit_wanted(d, program, numbers, is_next, &mut |_| {
        is_found = true;
        Ok(false)
    })?;
    Ok(has_diagram.then_some(is_found))
}

impl Theorem {
    /// Visits the options of one game that have this value, in the game's order and each once, for
    /// as long as `visit` gives true. Gives false, having visited none, if it cannot list them.
    pub(crate) fn options_worth(
        &self,
        numbers: &[u64],
        value: u128,
        meter: &Meter,
        visit: &mut VisitOption,
    ) -> Result<bool> {
        let split = numbers
            .split_at_checked(self.parameters)
            .filter(|_| self.program.start().is_none());
        let Some((parameters, piece)) =
            split.and_then(|(given, state)| Some((given, self.piece(given, state)?)))
        else {
            return Ok(false);
        };
        let d = &Diagrams::new(&piece.nodes, cost::PROOF, meter)?;
        let is_given = d.all_equal(&d.parameters(self.parameters), &constants(parameters));
        let own = Number::new(
            piece
                .value
                .iter()
                .map(|&bit| d.exists(PARAMETERS, bit, is_given)),
        );
        let value = Number::unsigned((0..128).map(|bit| Set::of(value >> bit & 1 == 1)));
        let is_worth = |parts: &[Vec<Number>]| {
            if parts.len() > 1 && !self.gives_grundy() {
                return Err(error!(Unsupported, "winners do not settle a split"));
            }
            let values = (NEXT..).take(parts.len()).map(|role| d.in_role(role, &own));
            let total = values.fold(Number::of(0), |total, value| {
                d.bitwise(&total, &value, Diagrams::xor)
            });
            Ok(d.exists(
                tracks(NEXT..=MOST_PARTS),
                moves::is_option(d, parts),
                d.equal(&total, &value),
            ))
        };
        visit_wanted(d, &self.program, numbers, is_worth, visit)
    }
}
