//! The proof for positions of one length.
//!
//! It finds a *domain* of states and a *value* for each, by any means, and then checks all that
//! the theorem rests on:
//! 1. The domain holds the state of each covered position, with the formula's value.
//! 2. In the domain the rule never fails, and no move leaves it.
//! 3. Play from it ends.
//! 4. No option has the value of its state, and each smaller value is that of an option.
//!
//! A winner is the value 1 or 0, and then only options of value 0 count.

use super::diagram::{ALL, Diagrams, NONE, Set};
use super::ending::{self, Measure};
use super::layout::{ASKED, LOOPS, NEXT, STATE, VALUE, tracks};
use super::moves::{self, Moves};
use super::number::Number;
use super::theorem::Piece;
use super::translate::{Term, Translator, obstacle};
use super::{Claim, Failure, strategy};
use crate::budget::cost::prove as cost;
use crate::error::{Result, error};
use crate::lang::loops::Loops;
use crate::lang::primitive::Primitive;
use crate::lang::tree::{Expr, Function};
use crate::words;

/// How many moves deep the states outside `valid` are followed, besides one for each number.
const ROUNDS: usize = 6;

pub(super) enum Verdict {
    /// No position of this length is valid.
    Vacuous,
    Proved(Piece),
    Failed(Failure),
}

pub(super) struct Induction<'a> {
    pub d: &'a Diagrams<'a>,
    pub t: Translator<'a>,
    pub claim: &'a Claim<'a>,
    pub moves: Moves,
    parameters: usize,
    /// The valid positions, and the role that they have.
    pub asked: Set,
    role: u32,
    /// With `start`, relates each valid position to its state.
    starts: Option<Set>,
}

pub(super) fn attempt<'a>(d: &'a Diagrams<'a>, claim: &'a Claim, length: usize) -> Result<Verdict> {
    let (program, names) = (claim.program, claim.program.open_parameters());
    let parameters = names.len();
    let open = names
        .into_iter()
        .zip(d.parameters(parameters).into_iter().map(Term::Number));
    let t = Translator::new(d, open.collect(), &program.values)?;
    let role = if program.start().is_some() {
        ASKED
    } else {
        STATE
    };
    let (position, mut asked) = (d.numbers(role, length), d.has_length(role, length));
    if let Some(valid) = program.valid() {
        let scope = t.bind(valid, position.iter().cloned().map(Term::Number))?;
        asked = d.and(asked, t.condition(&valid.body, &scope, asked)?);
    }
    // Where `valid` or a parameter fails, nothing can be asked. That needs the faults to be exact.
    let may_end_early = |expr: &Expr| {
        expr.any(|node| matches!(node, Expr::Primitive(Primitive::Any | Primitive::All, _)))
    };
    let mut sources = program
        .valid()
        .map(|valid| &valid.body)
        .into_iter()
        .chain(program.values.iter().map(|value| &value.1));
    if let Some(source) = sources.find(|source| t.faults.get() != NONE && may_end_early(source)) {
        return Err(obstacle(source, "may fail"));
    }
    asked = d.and(asked, !t.faults.replace(NONE));
    if asked == NONE {
        return Ok(Verdict::Vacuous);
    }
    let (mut starts, mut lengths) = (None, vec![length]);
    if let Some(start) = program.start() {
        lengths.clear();
        moves::each_state(
            &t,
            program,
            (start, &Loops::Yield(start.body.clone())),
            &position,
            asked,
            &mut |parts, reach| {
                let [state] = &parts[..] else {
                    return Err(obstacle(&start.body, "gives several games"));
                };
                t.fail(reach.path, moves::is_too_large(d, &parts));
                starts = Some(d.or(
                    starts.unwrap_or(NONE),
                    d.exists(LOOPS, reach.path, d.holds(STATE, state)),
                ));
                if !lengths.contains(&state.len()) {
                    lengths.push(state.len());
                }
                Ok(())
            },
        )?;
        if t.faults.get() != NONE || starts.is_none() {
            return Err(obstacle(&start.body, "fails at a valid position"));
        }
    }
    let moves = Moves::new(&t, program, lengths)?;
    Induction {
        d,
        t,
        claim,
        moves,
        parameters,
        asked,
        role,
        starts,
    }
    .run(&position)
}

impl Induction<'_> {
    /// The states of these positions.
    fn states_of(&self, positions: Set) -> Set {
        self.starts.map_or(positions, |starts| {
            self.d.exists(tracks([ASKED]), starts, positions)
        })
    }

    /// The valid positions that have these states.
    fn positions_of(&self, states: Set) -> Set {
        let of_start = |starts| self.d.exists(tracks([STATE]), starts, states);
        self.starts
            .map_or_else(|| self.d.and(self.asked, states), of_start)
    }

    fn shown(&self, role: u32, set: Set) -> String {
        let numbers = self.d.example(self.parameters, role, set);
        let names = self.claim.program.open_parameters();
        let given = names
            .iter()
            .zip(&numbers)
            .map(|(name, value)| format!(" with {name} = {value}"));
        words::position(&numbers[self.parameters..]) + &String::from_iter(given)
    }

    fn failure(&self, positions: Set, is_certain: bool, obstacle: String) -> Verdict {
        let suspect =
            (positions != NONE).then(|| self.d.example(self.parameters, self.role, positions));
        Verdict::Failed(Failure {
            suspects: Vec::from_iter(suspect),
            is_certain,
            obstacle,
        })
    }

    /// A set that holds these states and that no move leaves, if it stays within the bound.
    fn close(&self, first: Set, bound: Set) -> Result<Option<Set>> {
        let (d, moves) = (self.d, &self.moves);
        let lengths = d.any(
            moves
                .lengths
                .iter()
                .map(|&length| d.has_length(STATE, length)),
        );
        let widest = d.and(d.and(lengths, bound), d.exists(tracks([STATE]), first, ALL));
        let (mut domain, rounds) = (first, ROUNDS + moves.lengths[0]);
        for round in 0..=rounds {
            domain = if round == rounds { widest } else { domain };
            if d.meet(domain, moves.faults) {
                let state = self.shown(STATE, d.and(domain, moves.faults));
                return Err(error!(Unsupported, "the rule may fail at {state}"));
            }
            if d.meet(domain, d.or(moves.overflows, !bound)) {
                break;
            }
            match d.or(domain, moves.after(d, domain)) {
                same if same == domain => return Ok(Some(domain)),
                larger => domain = larger,
            }
        }
        Ok(None)
    }

    /// The domain, and if heaps grow, the words for the sum that it keeps below 2^64.
    fn domain(&self) -> Result<(Set, Option<String>)> {
        let (d, first, main) = (self.d, self.states_of(self.asked), &self.claim.program.main);
        if let Some(domain) = self.close(first, ALL)? {
            return Ok((domain, None));
        }
        let is_few = main.rest.is_none() && main.arguments.len() <= 3;
        for shifts in [[0, 0, 0], [0, 2, 4], [2, 0, 0], [4, 2, 0]]
            .iter()
            .take(if is_few { 4 } else { 1 })
        {
            let sum = self.moves.by_length(d, |numbers, _| {
                Ok(d.sum(
                    numbers
                        .iter()
                        .zip(shifts.iter().cycle())
                        .map(|(number, &shift)| number.shifted_left(shift)),
                ))
            })?;
            let bound = d.less(&sum, &Number::of(1 << 64));
            if d.meet(first, bound)
                && let Some(domain) = self.close(d.and(first, bound), bound)?
            {
                let term = |(name, &shift)| {
                    if shift == 0 {
                        format!("{name}")
                    } else {
                        format!("{} * {name}", 1 << shift)
                    }
                };
                let terms = Vec::from_iter(main.arguments.iter().zip(shifts).map(term));
                return Ok((
                    domain,
                    Some(if is_few {
                        terms.join(" + ")
                    } else {
                        "the sum".into()
                    }),
                ));
            }
        }
        Err(error!(Unsupported, "a heap may grow past 2^64-1"))
    }

    /// A formula's claim about these numbers. A negative Grundy value is a fault.
    fn claimed(
        &self,
        formula: &Expr,
        of: &Function,
        numbers: &[Number],
        path: Set,
    ) -> Result<Number> {
        if path == NONE {
            return Ok(Number::of(0));
        }
        let function = Function::new(
            "the formula".into(),
            of.arguments.clone(),
            of.rest.clone(),
            formula.clone(),
        );
        let scope = self
            .t
            .bind(&function, numbers.iter().cloned().map(Term::Number))?;
        let value = self.t.number(&function.body, &scope, path)?;
        if self.claim.formula.is_condition() {
            return Ok(Number::unsigned([!self.d.is(&value, 0)]));
        }
        self.t.fail(path, value.sign());
        Ok(value.low_bits(value.width() - 1))
    }

    /// Relates each state to the values, on the track `VALUE`, that its options surely have and may have.
    fn reached(&self, value: &Number, wanted: &Number) -> [Set; 2] {
        let d = self.d;
        let mut reached = [NONE; 2];
        for (bounds, last) in self
            .moves
            .bounds
            .iter()
            .zip(NEXT..)
            .filter(|(bounds, _)| bounds[1] != NONE)
        {
            let values = Vec::from_iter((NEXT..=last).map(|role| d.in_role(role, value)));
            let total = values.iter().fold(Number::of(0), |total, value| {
                d.bitwise(&total, value, Diagrams::xor)
            });
            let mut has_it = [d.equal(&total, wanted); 2];
            if self.claim.formula.is_condition() {
                // A sum is lost if its won parts are none, or two equal heaps. One won part wins it.
                let won = d.sum(values);
                let pairs = (NEXT..=last).flat_map(|b| (NEXT..b).map(move |a| (a, b)));
                let is_won_twice =
                    |(a, b)| d.and(d.in_role(a, value).bit(0), d.holds(b, &d.numbers(a, 1)));
                let mirrors = d.and(d.is(&won, 2), d.any(pairs.map(is_won_twice)));
                has_it = [d.or(d.is(&won, 0), mirrors), !d.is(&won, 1)]
                    .map(|lost| d.and(lost, d.is(wanted, 0)));
            }
            for side in 0..2 {
                reached[side] = d.or(
                    reached[side],
                    d.exists(tracks(NEXT..=last), bounds[side], has_it[side]),
                );
            }
        }
        if self.claim.program.settings.misere {
            // To have no move is as good as to have one to a lost state.
            let is_stuck = |side: usize| {
                d.and(
                    d.is(wanted, 0),
                    !d.exists(tracks([NEXT]), self.moves.bounds[0][side], ALL),
                )
            };
            reached = [d.or(reached[0], is_stuck(1)), d.or(reached[1], is_stuck(0))];
        }
        reached
    }

    /// The states of the domain where check 4 surely fails and may fail, and the value that each
    /// state's options would give it.
    fn step(&self, domain: Set, value: &Number) -> ([Set; 2], impl Fn() -> Number) {
        let (d, wanted) = (self.d, self.d.unknown(VALUE, value.width()));
        let reached = self.reached(value, &wanted);
        let (is_own, is_smaller) = (d.equal(&wanted, value), d.less(&wanted, value));
        let fails = |side: usize| {
            let repeats = d.exists(1 << VALUE, reached[side], is_own);
            d.and(
                domain,
                d.or(
                    repeats,
                    d.exists(1 << VALUE, !reached[1 - side], is_smaller),
                ),
            )
        };
        ([fails(0), fails(1)], move || {
            let (mut missing, mut bits) = (!reached[1], vec![NONE; wanted.width()]);
            for index in (0..wanted.width()).rev() {
                bits[index] = !d.exists(1 << VALUE, missing, !wanted.bit(index));
                missing = d.and(missing, !d.xor(bits[index], wanted.bit(index)));
            }
            Number::new(bits)
        })
    }

    /// All states after the lowest failure pass the check, so their values are right. If the check
    /// surely fails there, the formula is wrong there.
    fn refute(&self, [surely, maybe]: [Set; 2], measures: &[Measure]) -> Verdict {
        let lowest = measures
            .iter()
            .fold(maybe, |set, measure| self.d.least(&measure.number, set).1);
        let obstacle = format!(
            "the step of the induction does not go through at {}",
            self.shown(STATE, lowest)
        );
        match self.positions_of(self.d.and(lowest, surely)) {
            NONE => self.failure(self.positions_of(maybe), false, obstacle),
            wrong => self.failure(wrong, true, obstacle),
        }
    }

    fn run(&self, position: &[Number]) -> Result<Verdict> {
        let (d, claim, program) = (self.d, self.claim, self.claim.program);
        if self.moves.splits() && program.settings.misere {
            return Err(error!(
                Unsupported,
                "under misere play, the winners of single heaps do not settle a split"
            ));
        }
        let (domain, bound) = self.domain()?;
        let covered = self.positions_of(domain);
        let known = self.states_of(covered);
        let of_states = |formula| {
            let at = |numbers: &[Number], is_length| {
                self.claimed(formula, &program.main, numbers, d.and(domain, is_length))
            };
            self.moves.by_length(d, at)
        };
        let claimed = match self.starts {
            None => of_states(claim.formula)?,
            Some(_) => self.claimed(claim.formula, program.asked(), position, covered)?,
        };
        let faults = self.t.faults.replace(NONE);
        if d.meet(covered, faults) {
            let failing = d.and(covered, faults);
            let obstacle = format!(
                "the formula has no fit value at {}",
                self.shown(self.role, failing)
            );
            return Ok(self.failure(failing, false, obstacle));
        }
        let mut value = claimed.clone();
        if let Some(starts) = self.starts {
            let others = claim.of_states.map_or(Ok(Number::of(0)), of_states)?;
            let own = Number::new(
                claimed
                    .bits()
                    .iter()
                    .map(|&bit| self.states_of(d.and(covered, bit))),
            );
            value = d.select(known, &own, &others);
            let differ = d.exists(
                tracks([STATE]),
                d.and(starts, covered),
                !d.equal(&value, &claimed),
            );
            if differ != NONE {
                return Ok(self.failure(
                    differ,
                    false,
                    "the formula gives one state two values".into(),
                ));
            }
        }
        let measures = ending::measures(d, &program.main, &self.moves, domain)?;
        // Where the formula claims nothing, a state takes its value from its options.
        let mut round = 0;
        loop {
            let (fails, from_options) = self.step(domain, &value);
            if fails[1] == NONE {
                break;
            }
            if !d.meet(fails[1], !known) || round == ROUNDS + position.len() {
                return Ok(self.refute(fails, &measures));
            }
            let mended = d.select(known, &value, &from_options());
            drop(from_options);
            (value, round) = (mended, round + 1);
        }
        let (answers, answered) = if self.starts.is_some() {
            (&claimed, covered)
        } else {
            (&value, domain)
        };
        let sets = [answered].into_iter().chain(answers.bits().iter().copied());
        let mut sets = Vec::from_iter(sets.map(|set| d.recast(self.role, STATE, set)));
        let nodes = d.keep(&mut sets)?;
        d.limit(cost::STRATEGY);
        let strategy = strategy::find(self, covered, &value)
            .or_else(|error| error.unless_out_of_reach().map(|()| None))?;
        Ok(Verdict::Proved(Piece {
            length: position.len(),
            nodes,
            domain: sets.remove(0),
            value: sets,
            holds_in_play: self.starts.is_none() && round == 0 && faults == NONE,
            is_exact: self.moves.is_exact(),
            splits: self.moves.splits(),
            measures: measures.into_iter().map(|measure| measure.words).collect(),
            bound,
            strategy,
        }))
    }
}
