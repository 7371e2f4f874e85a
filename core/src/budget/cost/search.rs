//! The weights of the exact search.

/// Solving a state of this many heaps, besides its options: a new entry in the memo, with its
/// share of the rehashing.
pub(crate) fn state(heaps: usize) -> u64 {
    300 + 10 * heaps as u64
}

/// A state that must wait for its options: a frame, and the check for a cycle.
pub(crate) const FRAME: u64 = 300;

/// Passing over options that an earlier listing gave. They are made, but not looked up.
pub(crate) fn skipped_options(options: usize, heaps: usize) -> u64 {
    20 * options as u64 + heaps as u64
}

/// Making, sorting and hashing one heap of an option.
pub(crate) const OPTION_HEAP: u64 = 11;

/// A look-up in hash tables of this many bytes. From 2 MiB it usually misses the processor's
/// nearer caches, and from 16 MiB all of them.
pub(crate) fn look_up(table_bytes: u64) -> u64 {
    match table_bytes >> 20 {
        0..2 => 30,
        2..16 => 80,
        _ => 138,
    }
}

/// A state of a game that is played for points, besides listing it: its frame, and its entry in the memo.
pub(crate) const SCORED_STATE: u64 = 120;
/// One state or move in a round of retrograde analysis, which reads it in no useful order four times.
pub(crate) const RETROGRADE_STEP: u64 = 60;
