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

use super::claim::{Claim, Failure, function_like};
use super::diagram::{ALL, Diagrams, NONE, Set};
use super::domain::Positions;
use super::ending::{self, Measure};
use super::layout::{NEXT, STATE, VALUE, tracks};
use super::moves::Moves;
use super::number::Number;
use super::strategy;
use super::theorem::Piece;
use super::translate::{Term, Translator};
use crate::budget::cost::prove as cost;
use crate::error::{Result, error};
use crate::lang::tree::{Expr, Function};

/// How often values outside `valid` are mended, besides once for each number of a position.
const MENDINGS: usize = 8;

pub(super) enum Verdict {
    /// No position of this length is valid.
    Vacuous,
    Proved(Piece),
    Failed(Failure),
}

struct Induction<'a> {
    t: Translator<'a>,
    claim: &'a Claim<'a>,
    positions: Positions<'a>,
    moves: Moves,
}

pub(super) fn attempt<'a>(d: &'a Diagrams<'a>, claim: &'a Claim, length: usize) -> Result<Verdict> {
    let (program, names) = (claim.program, claim.program.open_parameters());
    let open = d.parameters(names.len()).into_iter().map(Term::Number);
    let t = Translator::new(d, names.into_iter().zip(open).collect(), &program.values)?;
    let Some(positions) = Positions::new(&t, program, length)? else {
        return Ok(Verdict::Vacuous);
    };
    let moves = Moves::new(
        &t,
        program,
        positions.state_lengths.clone(),
        positions.valid_parameters(),
    )?;
    if moves.splits() && program.settings.misere {
        return Err(error!(
            Unsupported,
            "under misere play, the winners of single heaps do not settle a split"
        ));
    }
    Induction {
        t,
        claim,
        positions,
        moves,
    }
    .run()
}

impl Induction<'_> {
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
        let (t, function) = (&self.t, function_like(of, formula));
        let scope = t.bind(&function, numbers.iter().cloned().map(Term::Number))?;
        let value = t.number(&function.body, &scope, path)?;
        if self.claim.formula.is_condition() {
            return Ok(Number::unsigned([!t.d.is(&value, 0)]));
        }
        t.fail(path, value.sign());
        Ok(value.low_bits(value.width() - 1))
    }

    /// Relates each state to the values, on the track `VALUE`, that its options surely have and may have.
    fn reached(&self, value: &Number, wanted: &Number) -> [Set; 2] {
        let d = self.t.d;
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

    /// Check 4. Gives the states of the domain where it surely fails, and where it may.
    fn failures(
        &self,
        domain: Set,
        value: &Number,
        wanted: &Number,
        reached: [Set; 2],
    ) -> [Set; 2] {
        let d = self.t.d;
        let (is_own, is_smaller) = (d.equal(wanted, value), d.less(wanted, value));
        [0, 1].map(|side| {
            let repeats = d.exists(1 << VALUE, reached[side], is_own);
            let skips = d.exists(1 << VALUE, !reached[1 - side], is_smaller);
            d.and(domain, d.or(repeats, skips))
        })
    }

    /// The least value that each state does not reach.
    fn mex(&self, wanted: &Number, reached: Set) -> Number {
        let (d, mut missing, mut bits) = (self.t.d, !reached, vec![NONE; wanted.width()]);
        for index in (0..wanted.width()).rev() {
            bits[index] = !d.exists(1 << VALUE, missing, !wanted.bit(index));
            missing = d.and(missing, !d.xor(bits[index], wanted.bit(index)));
        }
        Number::new(bits)
    }

    /// Those of the failing states whose options seem to settle them: none fails, or one is a sound loss.
    fn ready(&self, failing: Set, value: &Number) -> Set {
        let (d, moves) = (self.t.d, &self.moves);
        let waiting = moves.before(d, failing);
        let wins = match self.claim.formula.is_condition() {
            true => moves.before(d, !d.any([value.bit(0), failing, waiting])),
            false => NONE,
        };
        d.and(failing, d.or(!waiting, wins))
    }

    fn failure(&self, positions: Set, is_certain: bool, obstacle: String) -> Verdict {
        let suspects = Vec::from_iter(self.positions.example(positions));
        Verdict::Failed(Failure {
            suspects,
            is_certain,
            obstacle,
        })
    }

    /// All states after the lowest failure pass the check, so their values are right. If the check
    /// surely fails there, the formula is wrong there.
    fn refute(&self, [surely, maybe]: [Set; 2], measures: &[Measure]) -> Verdict {
        let (d, positions) = (self.t.d, &self.positions);
        let lowest = measures
            .iter()
            .fold(maybe, |set, measure| d.least(&measure.number, set).1);
        let state = positions.shown(STATE, lowest);
        let obstacle = match positions.with_states(lowest) {
            NONE => format!(
                "the proof needs the values of all states that play reaches, such as {state}, and the formula does not give them"
            ),
            _ => format!("the step of the induction could not be shown at {state}"),
        };
        match positions.with_states(d.and(lowest, surely)) {
            NONE => self.failure(positions.with_states(maybe), false, obstacle),
            wrong => self.failure(wrong, true, obstacle),
        }
    }

    fn run(&self) -> Result<Verdict> {
        let Self {
            t,
            claim,
            positions,
            moves,
        } = self;
        let (d, program, valid) = (t.d, claim.program, positions.valid);
        let (domain, known) = (positions.domain(moves)?, positions.states_of(valid));
        let of_states = |formula| {
            moves.by_length(d, |numbers, is_length| {
                self.claimed(formula, &program.main, numbers, d.and(domain, is_length))
            })
        };
        let claimed = match positions.starts {
            None => of_states(claim.formula)?,
            Some(_) => self.claimed(claim.formula, program.asked(), &positions.numbers, valid)?,
        };
        let faults = t.faults.replace(NONE);
        if d.meet(valid, faults) {
            let failing = d.and(valid, faults);
            let obstacle = format!(
                "the formula may fail at {}",
                positions.shown(positions.role, failing)
            );
            return Ok(self.failure(failing, false, obstacle));
        }
        let mut value = claimed.clone();
        if let Some(starts) = positions.starts {
            let others = claim.of_states.map_or(Ok(Number::of(0)), of_states)?;
            let own = Number::new(claimed.bits().iter().map(|&bit| positions.states_of(bit)));
            value = d.select(known, &own, &others);
            let differ = d.exists(tracks([STATE]), starts, !d.equal(&value, &claimed));
            if differ != NONE {
                return Ok(self.failure(
                    differ,
                    false,
                    "the formula gives one state two values".into(),
                ));
            }
        }
        let measures = ending::measures(d, &program.main, moves, domain)?;
        let mut mendings = 0;
        loop {
            let wanted = d.wanted_value(value.width());
            let reached = self.reached(&value, &wanted);
            let failures = self.failures(domain, &value, &wanted, reached);
            if failures[1] == NONE {
                break;
            }
            // Where the formula claims nothing, a state that fails may take its value from its options.
            let unclaimed = d.and(failures[1], !known);
            if unclaimed == NONE || mendings == MENDINGS + positions.numbers.len() {
                return Ok(self.refute(failures, &measures));
            }
            value = d.select(
                self.ready(unclaimed, &value),
                &self.mex(&wanted, reached[1]),
                &value,
            );
            mendings += 1;
        }
        let (answered, answers) = positions
            .starts
            .map_or((domain, &value), |_| (valid, &claimed));
        let sets = [answered].into_iter().chain(answers.bits().iter().copied());
        let mut sets = Vec::from_iter(sets.map(|set| d.recast(positions.role, STATE, set)));
        let nodes = d.keep(&mut sets)?;
        d.limit(cost::STRATEGY);
        let strategy = strategy::find(t, claim, moves, valid, &value);
        Ok(Verdict::Proved(Piece {
            length: positions.numbers.len(),
            nodes,
            domain: sets.remove(0),
            value: sets,
            holds_in_play: positions.starts.is_none() && mendings == 0 && faults == NONE,
            is_exact: moves.is_exact(),
            splits: moves.splits(),
            ending: ending::reason(&measures, moves.splits()),
            strategy: strategy.or_else(|error| error.unless_out_of_reach().map(|()| None))?,
        }))
    }
}
