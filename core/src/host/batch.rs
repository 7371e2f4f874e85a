//! A batch in pieces.
//!
//! Where a heap takes a few nanoseconds, copying the whole batch in and the answers out would
//! cost more than the answers. A piece at a time, both stay in the processor's cache.

use std::ops::Range;

use crate::error::Result;
use crate::game::Game;

/// The heaps of a piece. They fill 32 KiB, the size of a first-level cache.
pub const PIECE: usize = 4096;
/// Up to this many nanoseconds a heap, the copies are a large part of a batch's cost.
const CHEAP_HEAP: u64 = 50;

/// Roughly the most nanoseconds that a winner or a Grundy value takes per heap. None where a table
/// or the search may run.
pub fn cost_per_heap(game: &Game) -> Option<u64> {
    game.solver().facts().cost_per_heap
}

/// Whether a batch of this game should be cut into pieces. Other batches go to core whole, which
/// then builds a table once, shares the heaps among threads and reports the progress of them all.
pub fn is_cheap_per_heap(game: &Game) -> bool {
    cost_per_heap(game).is_some_and(|cost| cost <= CHEAP_HEAP)
}

/// Calls `step` with each piece of a batch of `count` items, in order.
///
/// Where the step's error names an index in its piece, the result names the index in the batch.
/// An empty batch is one empty piece, as it can still be an error.
pub fn in_pieces(count: usize, mut step: impl FnMut(Range<usize>) -> Result<()>) -> Result<()> {
    (0..count.max(1)).step_by(PIECE).try_for_each(|start| {
        step(start..count.min(start.saturating_add(PIECE)))
            .map_err(|error| error.offset_index(start))
    })
}
