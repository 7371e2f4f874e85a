//! Lists the options of many states at once.
//!
//! A register is a column with one lane for each state, so the cost of interpreting a step is
//! shared by all of them. A loop runs until it has ended in every lane, and a mask says in which
//! lanes a step counts. The other lanes hold nonsense, on which no step can fail.

use std::ops::Range;

use smallvec::SmallVec;

use crate::budget::cost::lang as cost;
use crate::budget::memory;
use crate::budget::meter::Meter;
use crate::error::{ErrorKind, Result};
use crate::lang::eval::{Evaluator, Scope};
use crate::lang::integer::Comparison;
use crate::lang::interval::Interval;
use crate::lang::tree::{Expr, Name};
use crate::lang::value::Value;
use crate::tables::widest;

pub(super) const LANES: usize = 256;

pub(super) type Register = usize;

#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Column(pub [i32; LANES]);

#[derive(Clone, Copy)]
pub(super) enum Operation {
    Add,
    Subtract,
    Multiply,
    Divide,
    Modulo,
    And,
    Or,
    Xor,
    ShiftRight,
    Min,
    Max,
}

/// A step writes only to registers that come after those that it reads.
pub(super) enum Step {
    Binary {
        into: Register,
        operation: Operation,
        a: Register,
        b: Register,
    },
    /// Gives the lanes of `mask` in which the comparison holds.
    Compare {
        into: Register,
        comparison: Comparison,
        a: Register,
        b: Register,
        mask: Register,
    },
    /// Asks the plain evaluator for each lane. A state is given up unless it gives an `allowed` number.
    Plain {
        into: Register,
        expr: Expr,
        variables: Vec<(Name, Register)>,
        mask: Register,
        allowed: Interval,
    },
    /// Gives up the states of this mask.
    GiveUp(Register),
    Range {
        variable: Register,
        running: Register,
        start: Register,
        stop: Register,
        by: i32,
        mask: Register,
        body: Vec<Step>,
    },
    /// Runs the body once for each row of constants.
    Each {
        variables: Range<Register>,
        rows: Vec<i32>,
        body: Vec<Step>,
    },
    Yield {
        numbers: Vec<Register>,
        mask: Register,
    },
}

/// Takes what the machine finds.
pub(super) trait Sink {
    /// One option for each lane of the mask.
    fn options(&mut self, numbers: &[&[i32]], mask: &[i32]) -> Result<()>;
    /// The state of this lane is left to the search, which reports the error if play reaches it.
    fn give_up(&mut self, lane: usize);
}

pub(super) struct Machine {
    steps: Vec<Step>,
    /// The first hold the numbers of the states.
    pub registers: Vec<Column>,
}

impl Machine {
    pub(super) fn new(
        steps: Vec<Step>,
        registers: usize,
        constants: &[(Register, i32)],
    ) -> Option<Self> {
        let mut registers = memory::filled(registers, Column([0; LANES])).ok()?;
        for &(register, number) in constants {
            registers[register].0.fill(number);
        }
        Some(Self { steps, registers })
    }

    /// Lists the options of the states in the first `lanes` lanes.
    pub(super) fn run(
        &mut self,
        lanes: usize,
        evaluator: &Evaluator,
        meter: &Meter,
        sink: &mut impl Sink,
    ) -> Result<()> {
        let registers = &mut self.registers;
        Run {
            registers,
            lanes,
            evaluator,
            meter,
            sink,
        }
        .steps(&self.steps)
    }
}

struct Run<'a, S> {
    registers: &'a mut [Column],
    lanes: usize,
    evaluator: &'a Evaluator<'a>,
    meter: &'a Meter<'a>,
    sink: &'a mut S,
}

impl<S: Sink> Run<'_, S> {
    fn steps(&mut self, steps: &[Step]) -> Result<()> {
        widest(
            #[inline(always)]
            || {
                self.meter
                    .charge(cost::column_steps(steps.len() + 1, self.lanes))?;
                for step in steps {
                    self.step(step)?;
                }
                Ok(())
            },
        )
    }

    #[inline(always)]
    fn step(&mut self, step: &Step) -> Result<()> {
        let lanes = self.lanes;
        match *step {
            Step::Binary {
                into,
                operation,
                a,
                b,
            } => {
                let (earlier, later) = self.registers.split_at_mut(into);
                binary(
                    operation,
                    &earlier[a].0[..lanes],
                    &earlier[b].0[..lanes],
                    &mut later[0].0[..lanes],
                );
            }
            Step::Compare {
                into,
                comparison,
                a,
                b,
                mask,
            } => {
                let (earlier, later) = self.registers.split_at_mut(into);
                let [a, b, mask] = [a, b, mask].map(|register| &earlier[register].0[..lanes]);
                compare(comparison, a, b, mask, &mut later[0].0[..lanes]);
            }
            Step::Plain {
                into,
                ref expr,
                ref variables,
                mask,
                allowed,
            } => self.plain(into, expr, variables, mask, allowed)?,
            Step::GiveUp(mask) => {
                let mask = &self.registers[mask].0[..lanes];
                if any(mask) {
                    (0..lanes)
                        .filter(|&lane| mask[lane] != 0)
                        .for_each(|lane| self.sink.give_up(lane));
                }
            }
            Step::Range {
                variable,
                running,
                start,
                stop,
                by,
                mask,
                ref body,
            } => {
                (self.registers[variable], self.registers[running]) =
                    (self.registers[start], self.registers[mask]);
                let (mut step, sign) = (0, by >> 31);
                loop {
                    let (earlier, later) = self.registers.split_at_mut(variable);
                    let (variable, later) = later.split_at_mut(running - variable);
                    let (mut is_running, columns) =
                        (0, variable[0].0[..lanes].iter_mut().zip(&mut later[0].0));
                    for ((variable, running), &stop) in columns.zip(&earlier[stop].0) {
                        *variable = variable.wrapping_add(step);
                        // A comparison here is compiled to a masked store, which is slow on some processors.
                        let excess = (variable.wrapping_sub(stop) ^ sign).wrapping_sub(sign);
                        *running &= excess >> 31;
                        is_running |= *running;
                    }
                    if is_running == 0 {
                        break;
                    }
                    self.steps(body)?;
                    step = by;
                }
            }
            Step::Each {
                ref variables,
                ref rows,
                ref body,
            } => {
                for row in rows.chunks(variables.len()) {
                    for (register, &number) in variables.clone().zip(row) {
                        self.registers[register].0[..lanes].fill(number);
                    }
                    self.steps(body)?;
                }
            }
            Step::Yield { ref numbers, mask } => {
                let column = |register: Register| &self.registers[register].0[..lanes];
                if any(column(mask)) {
                    let numbers =
                        SmallVec::<[_; 4]>::from_iter(numbers.iter().map(|&number| column(number)));
                    self.sink.options(&numbers, column(mask))?;
                }
            }
        }
        Ok(())
    }

    /// Neighbouring lanes often have the same variables, as in a test of a loop's own variable.
    #[inline(never)]
    fn plain(
        &mut self,
        into: Register,
        expr: &Expr,
        variables: &[(Name, Register)],
        mask: Register,
        allowed: Interval,
    ) -> Result<()> {
        let (mut last, mut result) = (None, None);
        self.meter.charge(self.lanes as u64)?;
        for lane in 0..self.lanes {
            let at = |register: Register, lane: usize| self.registers[register].0[lane];
            if at(mask, lane) == 0 {
                continue;
            }
            if last.is_none_or(|last| {
                variables
                    .iter()
                    .any(|&(_, register)| at(register, lane) != at(register, last))
            }) {
                let bound = variables
                    .iter()
                    .map(|(name, register)| (&**name, Value::Int(at(*register, lane).into())));
                result = match self
                    .evaluator
                    .int(expr, &Scope::new(&SmallVec::<[_; 4]>::from_iter(bound)))
                {
                    Err(error) if error.kind() != ErrorKind::InvalidGame => return Err(error),
                    Err(_) => self.meter.charge(cost::FAULT).map(|()| None)?,
                    Ok(number) => allowed.contains(number).then_some(number as i32),
                };
                last = Some(lane);
            }
            match result {
                Some(number) => self.registers[into].0[lane] = number,
                None => {
                    self.registers[into].0[lane] = 0;
                    self.sink.give_up(lane);
                }
            }
        }
        Ok(())
    }
}

#[inline(always)]
fn any(mask: &[i32]) -> bool {
    mask.iter().fold(0, |all, lane| all | lane) != 0
}

#[inline(always)]
fn binary(operation: Operation, a: &[i32], b: &[i32], into: &mut [i32]) {
    macro_rules! each {
        ($result:expr) => {
            for ((into, &a), &b) in into.iter_mut().zip(a).zip(b) {
                *into = $result(a, b);
            }
        };
    }
    match operation {
        Operation::Add => each!(i32::wrapping_add),
        Operation::Subtract => each!(i32::wrapping_sub),
        Operation::Multiply => each!(i32::wrapping_mul),
        Operation::Divide => each!(|a, b| divide(a, b).0),
        Operation::Modulo => each!(|a, b| divide(a, b).1),
        Operation::And => each!(|a: i32, b: i32| a & b),
        Operation::Or => each!(|a: i32, b: i32| a | b),
        Operation::Xor => each!(|a: i32, b: i32| a ^ b),
        Operation::ShiftRight => each!(|a: i32, b: i32| a >> (b & 31)),
        Operation::Min => each!(i32::min),
        Operation::Max => each!(i32::max),
    }
}

/// Python's `//` and `%`. Processors have no vector division of integers, so this divides floats.
/// The quotient rounded to the nearest integer is the floor or one more, and the remainder shows which.
#[inline(always)]
fn divide(a: i32, b: i32) -> (i32, i32) {
    /// Adding this leaves a float's nearest integer in its low bits.
    const ROUNDER: f64 = (3_u64 << 51) as f64;
    let nearest = (f64::from(a) / f64::from(b) + ROUNDER).to_bits() as i32;
    let remainder = a.wrapping_sub(nearest.wrapping_mul(b));
    let is_over = -i32::from((remainder != 0) & ((remainder ^ b) < 0));
    (
        nearest.wrapping_add(is_over),
        remainder.wrapping_add(b & is_over),
    )
}

#[inline(always)]
fn compare(comparison: Comparison, a: &[i32], b: &[i32], mask: &[i32], into: &mut [i32]) {
    macro_rules! each {
        ($operator:tt) => {
            for (((into, a), b), mask) in into.iter_mut().zip(a).zip(b).zip(mask) {
                *into = mask & -i32::from(a $operator b);
            }
        };
    }
    match comparison {
        Comparison::Less => each!(<),
        Comparison::AtMost => each!(<=),
        Comparison::Greater => each!(>),
        Comparison::AtLeast => each!(>=),
        Comparison::Equal | Comparison::In => each!(==),
        Comparison::Unequal | Comparison::NotIn => each!(!=),
    }
}
