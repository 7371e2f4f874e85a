//! A rule's moves as relations between a state and the parts of its option.

use super::diagram::{ALL, Diagrams, NONE, Set};
use super::layout::{LOOPS, MOST_NUMBERS, MOST_PARTS, NEXT, STATE, WIDTH, tracks};
use super::number::Number;
use super::translate::loops::Reach;
use super::translate::{Term, Translator, obstacle};
use crate::error::Result;
use crate::lang::loops::Loops;
use crate::lang::program::Program;
use crate::lang::tree::Function;

/// Receives the parts of an option, each as its numbers. Only a heap can become several parts.
type VisitOption<'v> = dyn FnMut(Vec<Vec<Number>>, &Reach) -> Result<()> + 'v;

/// Reads what `source` gives for these numbers as states of the rule. A negative number is a fault.
pub(super) fn each_state(
    t: &Translator,
    program: &Program,
    (source, loops): (&Function, &Loops),
    numbers: &[Number],
    path: Set,
    visit: &mut VisitOption,
) -> Result<()> {
    let (body, is_heap) = (&source.body, program.is_of_heap());
    let scope = t.bind(source, numbers.iter().cloned().map(Term::Number))?;
    t.run(
        loops,
        &scope,
        &Reach::of_options(path),
        &mut |option, reach| {
            let items = match option {
                Term::Number(_) if is_heap => [(ALL, option)].into(),
                Term::List(items) => items,
                _ => return Err(obstacle(body, "gives something that is no position")),
            };
            t.each_form(body, &items, Vec::new(), reach, &mut |numbers, reach| {
                t.fail(reach.path, t.d.any(numbers.iter().map(Number::sign)));
                let most_parts = if program.settings.draws {
                    1
                } else {
                    MOST_PARTS as usize
                };
                let parts = match numbers.len() {
                    // An empty option is heap 0, but an empty start is no heap at all.
                    0 if is_heap && std::ptr::eq(source, &*program.main) => {
                        vec![vec![Number::of(0)]]
                    }
                    count if is_heap && (1..=most_parts).contains(&count) => {
                        numbers.into_iter().map(|heap| vec![heap]).collect()
                    }
                    count if count <= MOST_NUMBERS && program.main.takes(count) => vec![numbers],
                    count => {
                        return Err(obstacle(
                            body,
                            format_args!("gives a list of {count} numbers"),
                        ));
                    }
                };
                visit(parts, reach)
            })
        },
    )
}

/// Where the roles from `NEXT` on hold these parts.
pub(super) fn is_option(d: &Diagrams, parts: &[Vec<Number>]) -> Set {
    (parts.iter().zip(NEXT..)).fold(ALL, |all, (part, role)| d.and(all, d.holds(role, part)))
}

pub(super) struct Moves {
    /// For one part, two parts and so on: the moves that surely exist, and those that may.
    pub bounds: [[Set; 2]; MOST_PARTS as usize],
    /// Relates a state to each part of each option that it may have, as `NEXT`.
    pub links: Set,
    /// The lengths of the states whose moves these are. No move leads to another length.
    pub lengths: Vec<usize>,
    /// The states at which the rule may fail, and those that may have an option past `WIDTH` bits.
    pub faults: Set,
    pub overflows: Set,
}

impl Moves {
    /// Takes the lengths of the first states. Outside `parameters`, every state counts as a fault.
    pub(super) fn new(
        t: &Translator,
        program: &Program,
        mut lengths: Vec<usize>,
        parameters: Set,
    ) -> Result<Self> {
        let (d, loops) = (t.d, Loops::of(&program.main.body));
        let (mut bounds, mut overflows, mut done) = ([[NONE; 2]; MOST_PARTS as usize], NONE, 0);
        while let Some(&length) = lengths.get(done) {
            let (state, path) = (
                d.numbers(STATE, length),
                d.and(parameters, d.has_length(STATE, length)),
            );
            each_state(
                t,
                program,
                (&program.main, &loops),
                &state,
                path,
                &mut |parts, reach| {
                    if parts[0].len() > length {
                        return Err(obstacle(&program.main.body, "makes the list longer"));
                    }
                    if !lengths.contains(&parts[0].len()) {
                        lengths.push(parts[0].len());
                    }
                    overflows = d.or(
                        overflows,
                        d.exists(LOOPS, reach.path, d.is_wider(&parts.concat(), WIDTH)),
                    );
                    let option = is_option(d, &parts);
                    for (all, reached) in bounds[parts.len() - 1].iter_mut().zip(reach.bounds) {
                        *all = d.or(*all, d.exists(LOOPS, d.and(path, reached), option));
                    }
                    Ok(())
                },
            )?;
            done += 1;
        }
        let links = d.any(bounds.iter().zip(NEXT..).flat_map(|([_, maybe], last)| {
            (NEXT..=last).map(move |role| {
                let others = tracks((NEXT..=last).filter(|&other| other != role));
                d.recast(role, NEXT, d.exists(others, *maybe, ALL))
            })
        }));
        Ok(Self {
            bounds,
            links,
            lengths,
            faults: d.or(!parameters, t.faults.replace(NONE)),
            overflows,
        })
    }

    pub(super) fn is_exact(&self) -> bool {
        self.bounds.iter().all(|[surely, maybe]| surely == maybe)
    }

    pub(super) fn splits(&self) -> bool {
        self.bounds[1..].iter().any(|[_, maybe]| *maybe != NONE)
    }

    /// The states that one move may lead to from these.
    pub(super) fn after(&self, d: &Diagrams, states: Set) -> Set {
        d.recast(NEXT, STATE, d.exists(tracks([STATE]), states, self.links))
    }

    /// The states from which one move may lead to these.
    pub(super) fn before(&self, d: &Diagrams, states: Set) -> Set {
        d.exists(tracks([NEXT]), d.recast(STATE, NEXT, states), self.links)
    }

    /// Joins a number that is given for the states of each length.
    pub(super) fn by_length(
        &self,
        d: &Diagrams,
        of: impl Fn(&[Number], Set) -> Result<Number>,
    ) -> Result<Number> {
        self.lengths
            .iter()
            .try_fold(Number::of(0), |others, &length| {
                let is_length = d.has_length(STATE, length);
                Ok(d.select(
                    is_length,
                    &of(&d.numbers(STATE, length), is_length)?,
                    &others,
                ))
            })
    }
}
