//! The work of the formula finder, and of the tables that `explain` makes.

/// Ordering one example among the others: about twenty comparisons that miss the cache.
pub(crate) const SORT_EXAMPLE: u64 = 300;
/// One node of a formula on one number, through the tree.
pub(crate) const NODE: u64 = 20;
/// Hashing a column or a set of rows, looking it up and storing it.
pub(crate) const KEEP_COLUMN: u64 = 900;
/// Comparing two columns, and keeping the rows where that holds.
pub(crate) const KEEP_CONDITION: u64 = 700;
/// An operation of one instruction, on one number of a column.
pub(crate) const QUICK_OPERATION: u64 = 3;
/// Copying one item of a list and folding it in.
pub(crate) const LIST_ITEM: u64 = 12;
/// Asking a game about one heap, besides what its answer takes.
pub(crate) const TABLE_HEAP: u64 = 50;
/// Testing one set of rows against a goal.
pub(crate) const TEST_ROWS: u64 = 6;
/// Trying an operation on two terms, up to the first example that it gets wrong.
pub(crate) const PROBE: u64 = 10;
/// Testing a rule for a residue or a sequence on one number.
pub(crate) const TEST_POINT: u64 = 10;

/// An operation that loops over the digits of a number up to `most`.
pub(crate) fn digit_operation(most: u64) -> u64 {
    6 + 3 * u64::from(most.max(1).ilog2())
}

/// Factoring a number up to `most`: trial division, and then about its fifth root.
pub(crate) fn factoring_operation(most: u64) -> u64 {
    50 + (3 << (most.max(1).ilog2() / 5))
}

/// Counting the primes up to `most` by a sieve, which takes about its power 3/4.
pub(crate) fn sieving_operation(most: u64) -> u64 {
    4 * most.isqrt() * most.isqrt().isqrt()
}

/// Making the game for one choice of the parameters.
pub(crate) const NEW_GAME: u64 = 5_000;
/// Making a random position, and asking a formula about it.
pub(crate) const RANDOM_POSITION: u64 = 600;
/// The most work for the table of a game, for each of the three tests of a formula, and for its proof.
pub(crate) const TABLE: u64 = 200_000_000;
pub(crate) const TEST: u64 = 150_000_000;
pub(crate) const PROOF: u64 = 1_500_000_000;
/// The most work to prove Grundy values where winners would do.
pub(crate) const EASY_PROOF: u64 = 200_000_000;
/// The most work to solve one random position, and to check the formula against its options.
pub(crate) const PROBE_SOLVE: u64 = 10_000_000;
pub(crate) const PROBE_STEP: u64 = 2_000_000;
/// The most work for each position whose outcome `explain` lists.
pub(crate) const SHOWN_OUTCOME: u64 = 50_000_000;
/// Guessing from a game may take so many times the budget of a call.
pub(crate) const BUDGETS_OF_A_GUESS: u64 = 3;
