//! Moves, and lists of them.

use std::fmt;

use smallvec::SmallVec;

use super::listing::{Flow, Halt, VisitMove, completed, stop_if};
use crate::budget::cost::games as cost;
use crate::budget::memory::{self, out_of_memory};
use crate::budget::meter::Meter;
use crate::error::{Result, error};
use crate::words;

/// The longest list of moves that is made without a `limit`.
const MOST_MOVES: usize = 1_000_000;
/// A stored move besides its heaps: the struct, and the allocator's share of two lists.
const MOVE_BYTES: u64 = 104;

/// A move: the run of heaps starting at `index` that read `before` now reads `after`.
///
/// An emptied heap stays, as 0. A split lists its parts largest first.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Move {
    index: usize,
    before: Run,
    after: Run,
}

/// Most runs have one heap or two, and need no allocation.
type Run = SmallVec<[u64; 2]>;

impl Move {
    /// None if the system has no memory for it.
    #[inline]
    pub(crate) fn new(index: usize, before: &[u64], after: &[u64]) -> Option<Self> {
        let run = |heaps: &[u64]| {
            let mut run = Run::new();
            if heaps.len() <= run.inline_size() {
                return Some(Run::from_slice(heaps));
            }
            run.try_reserve_exact(heaps.len()).ok()?;
            run.extend_from_slice(heaps);
            Some(run)
        };
        Some(Self {
            index,
            before: run(before)?,
            after: run(after)?,
        })
    }

    /// Where the run starts in the position, counting from 0.
    pub fn index(&self) -> usize {
        self.index
    }

    /// The run of heaps before the move.
    pub fn before(&self) -> &[u64] {
        &self.before
    }

    /// The run of heaps after the move.
    pub fn after(&self) -> &[u64] {
        &self.after
    }

    /// The position after this move. `InvalidPosition` unless `position` reads `before` at `index`.
    pub fn apply(&self, position: &[u64]) -> Result<Vec<u64>> {
        let rest = position.get(self.index..);
        if !rest.is_some_and(|rest| rest.starts_with(&self.before)) {
            return Err(error!(
                InvalidPosition,
                "the move needs {} at index {}, but the position is {}",
                words::position(&self.before),
                self.index,
                words::position(position)
            ));
        }
        let mut next = Vec::new();
        splice(position, self.index, &self.before, &self.after, &mut next)?;
        Ok(next)
    }
}

/// For people, so heaps count from 1: `heap 3: 9 -> 5`, `heaps 1-2: 8 6 -> 5 3`.
impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let first = self.index as u128 + 1;
        match self.before.len() {
            0 | 1 => write!(f, "heap {first}:")?,
            count => write!(f, "heaps {first}-{}:", first + count as u128 - 1)?,
        }
        self.before
            .iter()
            .try_for_each(|heap| write!(f, " {heap}"))?;
        f.write_str(" ->")?;
        self.after.iter().try_for_each(|heap| write!(f, " {heap}"))
    }
}

/// What a proposed move is worth to the player who makes it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Verdict {
    /// Legal, and the opponent loses.
    Winning,
    /// Legal, but the opponent can win or draw.
    Losing,
    /// Not a move of the game.
    Illegal,
}

impl Verdict {
    /// `winning`, `losing` or `illegal`.
    pub fn as_str(&self) -> &'static str {
        match self {
            Self::Winning => "winning",
            Self::Losing => "losing",
            Self::Illegal => "illegal",
        }
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

/// Writes the position after a move into `next`.
pub(crate) fn splice(
    position: &[u64],
    index: usize,
    before: &[u64],
    after: &[u64],
    next: &mut Vec<u64>,
) -> Result<()> {
    next.clear();
    memory::reserve(next, position.len() - before.len() + after.len())?;
    next.extend_from_slice(&position[..index]);
    next.extend_from_slice(after);
    next.extend_from_slice(&position[index + before.len()..]);
    Ok(())
}

/// Keeps the first move of a listing.
#[inline]
pub(crate) fn first(list: impl FnOnce(&mut VisitMove) -> Flow) -> Result<Option<Move>> {
    let mut first = None;
    completed(list(&mut |index, before, after| {
        first = Some(Move::new(index, before, after).ok_or_else(out_of_memory)?);
        Err(Halt::Enough)
    }))?;
    Ok(first)
}

/// Keeps the first `limit` moves of a listing.
pub(crate) fn collect(
    limit: Option<usize>,
    meter: &Meter,
    list: impl FnOnce(&mut VisitMove) -> Flow,
) -> Result<Vec<Move>> {
    let mut moves = Vec::new();
    if limit == Some(0) {
        return Ok(moves);
    }
    let (mut bytes, mut is_out_of_memory) = (0, false);
    let flow = list(&mut |index, before, after| {
        if limit.is_none() && moves.len() == MOST_MOVES {
            let why = "there are more than a million moves; pass a limit, as effort does not lift this bound";
            return Err(error!(LimitExceeded, "{why}").into());
        }
        let heaps = (before.len() + after.len()) as u64;
        bytes += MOVE_BYTES + 8 * heaps;
        meter.fits(bytes)?;
        meter.charge(cost::MOVE + heaps)?;
        let (Ok(()), Some(made)) = (moves.try_reserve(1), Move::new(index, before, after)) else {
            is_out_of_memory = true;
            return Err(Halt::Enough);
        };
        moves.push(made);
        stop_if(Some(moves.len()) == limit)
    });
    let failure = completed(flow).err();
    if failure.is_none() && !is_out_of_memory {
        return Ok(moves);
    }
    // Long moves are many small allocations, which may leave no room for a message until they go.
    let count = moves.len();
    drop(moves);
    let error = failure.unwrap_or_else(out_of_memory);
    Err(match count {
        0 => error,
        _ => error.reached(format_args!("after {count} moves")),
    })
}
