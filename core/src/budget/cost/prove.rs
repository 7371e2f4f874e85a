//! The weights and the limits of the prover.

/// One step of an operation on diagrams: a look in the cache, and perhaps a new node.
pub(crate) const DIAGRAM_STEP: u64 = 55;
/// The same from so many nodes on, when most looks miss the processor's caches.
pub(crate) const LARGE_DIAGRAM_STEP: u64 = 160;
pub(crate) const LARGE_DIAGRAM: usize = 1 << 20;
/// Each operation besides its steps. One on constants has no step at all.
pub(crate) const DIAGRAM_OPERATION: u64 = 6;
/// One node of a tree or one item of a list, apart from its steps on diagrams.
pub(crate) const TRANSLATION: u64 = 300;
/// The most work for one proof.
pub(crate) const PROOF: u64 = 2_500_000_000;
/// A longer list is tried only while less than this is spent. Each costs about three times the last.
pub(crate) const SHORTER_LISTS: u64 = 300_000_000;
/// The most work in all, once a length has been proved.
pub(crate) const LISTS: u64 = 1_000_000_000;
/// The most work for finding the winning move as a rule, which a proof can do without.
pub(crate) const STRATEGY: u64 = 130_000_000;

/// Comparing a formula with a game at one position, besides the work of each.
pub(crate) const TRIAL: u64 = 400;
/// Making the game for some values of a rule's parameters.
pub(crate) const TRIAL_GAME: u64 = 20_000;
/// The search for a small counterexample, before the proof and after one that has failed.
pub(crate) const FIRST_TRIAL: u64 = 20_000_000;
pub(crate) const LAST_TRIAL: u64 = 300_000_000;
/// The proof by a period, which follows a failed induction.
pub(crate) const PERIOD: u64 = 1_000_000_000;
/// The exact answer at a position where a proof has failed.
pub(crate) const SUSPECT: u64 = 300_000_000;
