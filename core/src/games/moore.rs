//! Choose at most `k` heaps, and take any positive number from each.
//!
//! A position is lost exactly when every bit is set in a multiple of `k + 1` heaps (Moore, 1910).
//! A winning move is built from the top bit down. A heap that has lost a higher bit is free to
//! take any lower ones, and whatever was chosen above, each bit can be evened out: with the free
//! heaps if there are enough, else by freeing more. So moves are listed in that order, by bit
//! planes, and the listing of winning moves meets no dead end.
//!
//! Misere play differs only once no heap exceeds 1: the count of heaps must then be 1 mod `k + 1`.

use super::nim::Nim;
use crate::budget::cost::games as cost;
use crate::budget::memory;
use crate::error::{Result, error};
use crate::lang::tree::Expr;
use crate::model::call::{Call, Play};
use crate::model::formula::{Demand, Formula};
use crate::model::listing::{Flow, VisitMove};
use crate::model::period::{Period, Sequence};
use crate::model::rule::{Rule, Theory};

pub(crate) struct Moore {
    k: u64,
}

impl Moore {
    pub(crate) fn new(k: u64) -> Result<Self> {
        if k == 0 {
            return Err(error!(InvalidGame, "K must be at least 1, not 0"));
        }
        Ok(Self { k })
    }

    /// `k + 1`, or a smaller number that tells the same counts of these heaps apart.
    fn modulus(&self, position: &[u64]) -> u64 {
        self.k.min(position.len().max(1) as u64) + 1
    }

    fn is_nim(&self, position: &[u64]) -> bool {
        self.k == 1 || position.len() == 1
    }

    /// Lists the moves to positions that are lost if `modulus` is `k + 1`. With 1, that is all moves.
    fn list(&self, position: &[u64], modulus: u64, call: &Call, visit: &mut VisitMove) -> Flow {
        let mut planes = Planes {
            before: position,
            after: memory::copy_of(position)?,
            k: self.k,
            modulus,
            call,
        };
        let top = bits(position);
        planes.fill_below(top)?;
        loop {
            let changed = |&index: &usize| position[index] != planes.after[index];
            if let (Some(first), Some(last)) = (
                (0..position.len()).find(changed),
                (0..position.len()).rfind(changed),
            ) {
                visit(first, &position[first..=last], &planes.after[first..=last])?;
            }
            if !planes.advance(top)? {
                return Ok(());
            }
        }
    }
}

/// The number of bit planes in use.
fn bits(position: &[u64]) -> u32 {
    u64::BITS
        - position
            .iter()
            .fold(0, |all, heap| all | heap)
            .leading_zeros()
}

/// A next position, chosen one bit of one heap at a time.
struct Planes<'a> {
    before: &'a [u64],
    after: Vec<u64>,
    k: u64,
    modulus: u64,
    call: &'a Call<'a>,
}

/// What one heap may do in a plane.
#[derive(Clone, Copy, PartialEq)]
enum Cell {
    /// It has lost a higher bit, so this one is open.
    Free,
    /// It is whole so far and has the bit; clearing it spends one of the `k` heaps.
    Set,
    Clear,
}

/// The choices left in a plane, from some heap on.
#[derive(Clone, Copy)]
struct Choices {
    /// Heaps before this one that have the bit, less the count that is wanted, mod `modulus`.
    ones: u64,
    /// Further heaps that may change.
    spare: u64,
    free: u64,
    set: u64,
}

impl Choices {
    /// What is left after a heap takes the bit or goes without, if the plane can still be finished.
    fn after(mut self, cell: Cell, bit: bool, modulus: u64) -> Option<Self> {
        match cell {
            Cell::Free => self.free -= 1,
            Cell::Set => {
                self.set -= 1;
                self.spare = self.spare.checked_sub(u64::from(!bit))?;
            }
            Cell::Clear if bit => return None,
            Cell::Clear => {}
        }
        self.ones += u64::from(bit);
        let fewest = self.ones + self.set.saturating_sub(self.spare);
        let most = self.ones + self.set + self.free;
        (most - most % modulus >= fewest).then_some(self)
    }
}

impl Planes<'_> {
    fn cell(&self, index: usize, plane: u32) -> Cell {
        let before = self.before[index] >> plane;
        if before >> 1 != self.after[index] >> plane >> 1 {
            Cell::Free
        } else if before & 1 == 1 {
            Cell::Set
        } else {
            Cell::Clear
        }
    }

    fn opening(&self, plane: u32) -> Choices {
        let count = |kind| {
            (0..self.before.len())
                .filter(|&index| self.cell(index, plane) == kind)
                .count() as u64
        };
        let free = count(Cell::Free);
        let is_endgame = plane == 0 && self.call.play == Play::Misere && bits(&self.after) <= 1;
        Choices {
            ones: if is_endgame { self.modulus - 1 } else { 0 },
            spare: self.k - free,
            free,
            set: count(Cell::Set),
        }
    }

    /// Gives the bit to every heap from `start` on that can take it.
    fn fill(&mut self, plane: u32, start: usize, mut choices: Choices) -> Result<()> {
        self.call
            .meter
            .charge_input(cost::MOORE_BIT * self.before.len() as u64)?;
        for index in start..self.before.len() {
            let cell = self.cell(index, plane);
            let with_bit = choices.after(cell, true, self.modulus);
            self.after[index] =
                self.after[index] & !(1 << plane) | u64::from(with_bit.is_some()) << plane;
            choices = with_bit
                .or_else(|| choices.after(cell, false, self.modulus))
                .unwrap_or(choices);
        }
        Ok(())
    }

    fn fill_below(&mut self, plane: u32) -> Result<()> {
        (0..plane)
            .rev()
            .try_for_each(|plane| self.fill(plane, 0, self.opening(plane)))
    }

    /// Clears the last bit that can go, and refills all after it. False if none can.
    fn advance(&mut self, top: u32) -> Result<bool> {
        for plane in 0..top {
            // Each heap is tried with its bit and without.
            self.call
                .meter
                .charge(2 * cost::MOORE_BIT * self.before.len() as u64)?;
            let (mut choices, mut last) = (self.opening(plane), None);
            for index in 0..self.before.len() {
                let (cell, bit) = (self.cell(index, plane), self.after[index] >> plane & 1 == 1);
                if bit && let Some(cleared) = choices.after(cell, false, self.modulus) {
                    last = Some((index, cleared));
                }
                choices = choices.after(cell, bit, self.modulus).unwrap_or(choices);
            }
            if let Some((index, cleared)) = last {
                self.after[index] &= !(1 << plane);
                self.fill(plane, index + 1, cleared)?;
                self.fill_below(plane)?;
                return Ok(true);
            }
        }
        Ok(false)
    }
}

/// What the games give to be exported, where `k` may be a parameter of a task.
pub(super) fn formula(k: &Expr, demand: Demand) -> Formula {
    let by_bits = "any(sum(n >> bit & 1 for n in heaps) % modulus != 0 for bit in range(64))";
    let wins = match demand.play {
        _ if demand.is_lone => format!("heaps[0] != {}", demand.play.losing_value()),
        Play::Normal => by_bits.into(),
        Play::Misere => {
            format!("heaps.count(1) % modulus != 1 if all(n <= 1 for n in heaps) else {by_bits}")
        }
    };
    let formula = Formula {
        values: vec![("k", k.clone())],
        wins: Some(format!("(lambda modulus: {wins})(min(k, len(heaps)) + 1)")),
        about: format!(
            "A move takes any positive numbers from up to {k} heaps. A position is lost exactly when every \
             bit is set in a multiple of {k} + 1 heaps (Moore, 1910). Misere play differs only once no heap exceeds 1."
        ),
        ..Formula::default()
    };
    formula.requiring(&Expr::Int(1), k)
}

impl Theory for Moore {
    fn describe(&self) -> String {
        format!(
            "choose at most {} of the heaps, and take any positive number from each",
            self.k
        )
    }

    fn period(&self, sequence: Sequence, call: &Call) -> Result<Period> {
        Nim.period(sequence, call)
    }

    fn proof(&self, call: &Call) -> Result<Option<String>> {
        let (k, modulus) = (self.k, u128::from(self.k) + 1);
        let endgame = match call.play {
            Play::Normal => String::new(),
            Play::Misere => format!(
                "\nOne exception: if no heap exceeds 1, Bob wins exactly when their sum is 1 mod {modulus}. \
                 The player who can first leave such heaps can leave that sum."
            ),
        };
        Ok(Some(format!(
            "Write the heaps in binary. Bob wins exactly when every bit is set in a multiple of {modulus} heaps.\n\
             Why (Moore's theorem): a move lowers the count of the highest bit it changes by 1 to {k}, \
             and any other position can be evened out from the top bit down, changing no more heaps than allowed.{endgame}"
        )))
    }

    fn formula(&self, demand: Demand) -> Result<Option<Formula>> {
        Ok(Some(formula(&Expr::Int(self.k.into()), demand)))
    }
}

impl Rule for Moore {
    fn moves(&self, position: &[u64], call: &Call, visit: &mut VisitMove) -> Flow {
        self.list(position, 1, call, visit)
    }

    fn is_move(&self, position: &[u64], next: &[u64], _: &Call) -> Result<bool> {
        let pairs = || position.iter().zip(next);
        let lowered = pairs().filter(|(old, new)| new < old).count() as u64;
        Ok(position.len() == next.len()
            && pairs().all(|(old, new)| new <= old)
            && (1..=self.k).contains(&lowered))
    }

    fn simplify(&self, position: &mut Vec<u64>, call: &Call) -> Result<()> {
        Nim.simplify(position, call)
    }

    fn first_wins(&self, position: &[u64], call: &Call) -> Result<Option<bool>> {
        if self.is_nim(position) {
            return Nim.first_wins(position, call);
        }
        let modulus = self.modulus(position);
        if call.play == Play::Misere && bits(position) <= 1 {
            return Ok(Some(position.iter().sum::<u64>() % modulus != 1));
        }
        for plane in 0..bits(position) {
            call.meter.charge_input(position.len() as u64)?;
            if position.iter().map(|heap| heap >> plane & 1).sum::<u64>() % modulus != 0 {
                return Ok(Some(true));
            }
        }
        Ok(Some(false))
    }

    fn grundy(&self, position: &[u64], call: &Call) -> Result<Option<u64>> {
        if self.is_nim(position) {
            return Nim.grundy(position, call);
        }
        Ok(None)
    }

    fn winning_moves(
        &self,
        position: &[u64],
        call: &Call,
        visit: &mut VisitMove,
    ) -> Flow<Option<()>> {
        self.list(position, self.modulus(position), call, visit)
            .map(Some)
    }
}
