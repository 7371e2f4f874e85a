//! The weights of listing and solving a game's own moves.

/// A closed form on one heap: at most a division or two.
pub(crate) const CLOSED_FORM: u64 = 2;
/// One heap of a batch that is answered by a call of its own, with a result to check.
pub(crate) const BATCH_HEAP: u64 = 20;
/// Starting on one heap of a position, whether or not it turns out to have a move.
pub(crate) const POSITION_HEAP: u64 = 10;
/// Making a move and the position after it, besides a unit for each heap copied.
pub(crate) const MOVE: u64 = 80;

/// One divisor of a number: its product, and its share of the sort.
pub(crate) const DIVISOR: u64 = 30;

/// Factoring a hard number of this size: by a table, by trial division, or by elliptic curves.
pub(crate) const fn factoring(number: u64) -> u64 {
    match number {
        0..0x1_0000 => 50,
        0x1_0000..0x400_0000_0000 => 500,
        _ => 20_000,
    }
}

/// The test of one candidate for being prime. Most fail early, so the mean is two units a bit.
pub(crate) fn primality(number: u64) -> u64 {
    2 * u64::from(number.ilog2()) + 2
}

/// Finding the next member of one range of a subtraction set: a division.
pub(crate) const RANGE_MEMBER: u64 = 6;
/// Finding the next square, power, Fibonacci number or factorial: a root, or a short walk.
pub(crate) const SPARSE_MEMBER: u64 = 60;
/// Starting a listing of takes again past a run of heaps: two binary searches.
pub(crate) const SKIPPED_RUN: u64 = 100;
/// One heap of a table of game lengths, besides a unit for each of its takes.
pub(crate) const LENGTH_HEAP: u64 = 4;

/// One larger part of an octal game's splits, and again each take that can leave it. Both look
/// values up through a period, which takes a division.
pub(crate) const OCTAL_SPLIT: u64 = 10;
/// One split of Grundy's game: two reads of a table, in order.
pub(crate) const UNEQUAL_SPLIT: u64 = 3;

/// Choosing one bit of one heap in Moore's Nim: a division, and a branch that is hard to predict.
pub(crate) const MOORE_BIT: u64 = 10;

/// The work inside a user's rule. It cannot be counted, so these are the times of ordinary rules.
#[derive(Clone, Copy)]
pub(crate) struct RuleWeights {
    pub(crate) call: u64,
    /// An option of up to one heap, of two, and of more.
    pub(crate) option: [u64; 3],
    /// Each heap of an option, besides that.
    pub(crate) heap: u64,
}

impl RuleWeights {
    /// A compiled rule. It also fits a Python rule of one heap, whose options are a sum or two.
    pub(crate) const PLAIN: Self = Self {
        call: 200,
        option: [40; 3],
        heap: 1,
    };
    /// A Python rule of a position. It writes out a pair, but builds a longer tuple by slices or
    /// by a loop.
    pub(crate) const PYTHON_POSITION: Self = Self {
        call: 700,
        option: [60, 200, 640],
        heap: 20,
    };
    /// A JavaScript rule, which computes in bigints, and crosses into the library for each option.
    pub(crate) const JAVASCRIPT: Self = Self {
        call: 600,
        option: [200, 500, 700],
        heap: 50,
    };

    #[inline]
    pub(crate) fn of_option(&self, heaps: usize) -> u64 {
        self.option[heaps.clamp(1, 3) - 1] + self.heap * heaps as u64
    }
}

/// Looking an option up among those that a listing has met.
pub(crate) const SEEN_OPTION: u64 = 40;
/// Keeping an option that a listing has not met before: a new hash entry, and its share of a sort.
pub(crate) const DISTINCT_OPTION: u64 = 200;
