//! The valid positions of one length, and a set of states that holds them and that no move leaves.

use super::diagram::{ALL, Diagrams, NONE, Set};
use super::layout::{ASKED, LOOPS, STATE, WIDTH, tracks};
use super::moves::{Moves, each_state};
use super::number::Number;
use super::translate::{Term, Translator, obstacle};
use crate::error::{Result, error};
use crate::lang::loops::Loops;
use crate::lang::primitive::Primitive;
use crate::lang::program::Program;
use crate::lang::tree::{Expr, Name};
use crate::words;

/// How many moves deep play is followed before the domain is guessed, besides one for each number.
const DEPTH: usize = 4;
/// Where heaps grow, play may still lower a sum with weights. These are its weights' exponents.
const WEIGHTS: [[usize; 3]; 6] = [
    [0, 0, 0],
    [1, 0, 0],
    [0, 1, 2],
    [2, 0, 0],
    [0, 2, 4],
    [4, 2, 0],
];

pub(super) struct Positions<'a> {
    d: &'a Diagrams<'a>,
    parameters: Vec<Name>,
    pub role: u32,
    pub numbers: Vec<Number>,
    pub valid: Set,
    /// With `start`, relates each valid position to its state.
    pub starts: Option<Set>,
    pub state_lengths: Vec<usize>,
}

impl<'a> Positions<'a> {
    /// None if no position of this length is valid.
    pub(super) fn new(
        t: &Translator<'a>,
        program: &Program,
        length: usize,
    ) -> Result<Option<Self>> {
        let (d, role) = (t.d, program.start().map_or(STATE, |_| ASKED));
        let numbers = d.numbers(role, length);
        let mut valid = d.and(d.has_length(role, length), !d.is_wider(&numbers, 64));
        let mut sources = Vec::from_iter(program.values.iter().map(|(_, value)| value));
        if let Some(function) = program.valid() {
            let scope = t.bind(function, numbers.iter().cloned().map(Term::Number))?;
            valid = d.and(valid, t.condition(&function.body, &scope, valid)?);
            sources.push(&function.body);
        }
        // Where `valid` or a parameter fails, nothing can be asked. That needs the faults to be exact.
        let faults = t.faults.replace(NONE);
        let ends_early =
            |node: &Expr| matches!(node, Expr::Primitive(Primitive::Any | Primitive::All, _));
        if let Some(source) = sources
            .iter()
            .find(|source| faults != NONE && source.any(ends_early))
        {
            return Err(obstacle(source, "may fail"));
        }
        valid = d.and(valid, !faults);
        let (mut starts, mut state_lengths) = (None, vec![length]);
        if let Some(start) = program.start().filter(|_| valid != NONE) {
            (starts, state_lengths) = (Some(NONE), Vec::new());
            let source = (&**start, &Loops::Yield(start.body.clone()));
            each_state(t, program, source, &numbers, valid, &mut |parts, reach| {
                let [state] = &parts[..] else {
                    return Err(obstacle(&start.body, "gives several games"));
                };
                t.fail(reach.path, d.is_wider(state, 64));
                let pairs = d.exists(LOOPS, reach.path, d.holds(STATE, state));
                starts = starts.map(|others| d.or(others, pairs));
                if !state_lengths.contains(&state.len()) {
                    state_lengths.push(state.len());
                }
                Ok(())
            })?;
        }
        d.check(0)?;
        let (parameters, failing) = (program.open_parameters(), t.faults.get());
        if failing != NONE {
            let position = shown(&parameters, &d.example(parameters.len(), role, failing));
            return Err(error!(Unsupported, "start may fail at {position}"));
        }
        Ok((valid != NONE).then_some(Self {
            d,
            parameters,
            role,
            numbers,
            valid,
            starts,
            state_lengths,
        }))
    }

    /// The values of the open parameters that go with some valid position.
    pub(super) fn valid_parameters(&self) -> Set {
        self.d.exists(tracks([self.role]), self.valid, ALL)
    }

    /// The states of those of these positions that are valid.
    pub(super) fn states_of(&self, positions: Set) -> Set {
        match self.starts {
            Some(starts) => self.d.exists(tracks([ASKED]), starts, positions),
            None => self.d.and(self.valid, positions),
        }
    }

    /// The valid positions that have these states.
    pub(super) fn with_states(&self, states: Set) -> Set {
        match self.starts {
            Some(starts) => self.d.exists(tracks([STATE]), starts, states),
            None => self.d.and(self.valid, states),
        }
    }

    /// The parameters and the numbers of one of these positions.
    pub(super) fn example(&self, positions: Set) -> Option<Vec<u64>> {
        (positions != NONE).then(|| self.d.example(self.parameters.len(), self.role, positions))
    }

    /// A member of a set, for a message.
    pub(super) fn shown(&self, role: u32, set: Set) -> String {
        shown(
            &self.parameters,
            &self.d.example(self.parameters.len(), role, set),
        )
    }

    /// Checks 1 and 2: a set that holds the valid positions' states, in which the rule never fails,
    /// and that no move leaves.
    pub(super) fn domain(&self, moves: &Moves) -> Result<Set> {
        let (d, first) = (self.d, self.states_of(ALL));
        let is_safe = |states: Set| !d.meet(states, d.or(moves.faults, moves.overflows));
        let where_each = |test: &dyn Fn(&[Number]) -> Set| {
            let of_length = |&length: &usize| {
                d.and(d.has_length(STATE, length), test(&d.numbers(STATE, length)))
            };
            d.any(moves.lengths.iter().map(of_length))
        };
        let fits = where_each(&|numbers| !d.is_wider(numbers, 64));
        let mut reached = first;
        for _ in 0..DEPTH + moves.lengths[0] {
            if d.meet(reached, moves.faults) {
                let state = self.shown(STATE, d.and(reached, moves.faults));
                return Err(error!(Unsupported, "the rule may fail at {state}"));
            }
            match d.or(reached, moves.after(d, reached)) {
                more if more == reached && is_safe(reached) => return Ok(reached),
                more => reached = more,
            }
            if d.meet(reached, !fits) {
                break;
            }
        }
        // Take all states where the rule works, but keep any number that has been 0 or 1 as that.
        let flags = where_each(&|numbers| {
            let wide = numbers
                .iter()
                .map(|number| d.is_wider(std::slice::from_ref(number), 1));
            !d.any(wide.filter(|&wide| !d.meet(reached, wide)))
        });
        let widest = d.and(flags, !moves.faults);
        let is_below = |weights: &[usize; 3]| {
            where_each(&|numbers| {
                let terms = numbers
                    .iter()
                    .zip(weights.iter().cycle())
                    .map(|(number, &shift)| number.shifted_left(shift));
                !d.is_wider(&[d.sum(terms)], WIDTH)
            })
        };
        let sums = WEIGHTS.iter().take(if moves.lengths[0] <= 3 {
            WEIGHTS.len()
        } else {
            1
        });
        for bound in [fits].into_iter().chain(sums.map(is_below)) {
            let states = d.or(first, d.and(widest, bound));
            if !d.meet(reached, !states)
                && is_safe(states)
                && !d.meet(moves.after(d, states), !states)
            {
                return Ok(states);
            }
        }
        Err(error!(
            Unsupported,
            "play may lead to numbers that grow without bound, or to a state where the rule fails"
        ))
    }
}

/// `[3, 4] with k = 5`, given the parameters' values and then a position.
pub(crate) fn shown(parameters: &[Name], numbers: &[u64]) -> String {
    let given = parameters
        .iter()
        .zip(numbers)
        .map(|(name, value)| format!("{name} = {value}"));
    match words::position(&numbers[parameters.len()..]) {
        position if parameters.is_empty() => position,
        position => format!("{position} with {}", words::list(given)),
    }
}
