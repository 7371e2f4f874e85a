//! What is kept of one listing, to compare it with a later one.

/// In the place of a hash: the listing ran to its end, so only its count matters.
const WHOLE: u32 = u32::MAX - 1;

/// How many options a listing gave, and a 31-bit hash of them in their order.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Record {
    pub(super) count: u32,
    hash: u32,
}

impl Record {
    #[inline]
    pub(super) fn add(&mut self, option: &[u64]) {
        /// 2^64 over the golden ratio, as in Fibonacci hashing.
        const MULTIPLIER: u64 = 0x9E37_79B9_7F4A_7C15;
        let mix = |hash: u64, heap: &u64| (hash ^ heap).wrapping_mul(MULTIPLIER).rotate_left(32);
        let start = u64::from(self.hash) << 32 | option.len() as u64;
        self.hash = option.iter().fold(start, mix) as u32 >> 1;
        self.count = self.count_with(1);
    }

    /// The record of a listing that gave so many more options, and ended.
    pub(super) fn ended_after(self, more: usize) -> Self {
        Self {
            count: self.count_with(more as u32),
            hash: WHOLE,
        }
    }

    pub(super) fn is_whole(self) -> bool {
        self.hash == WHOLE
    }

    /// A map cannot store a word of all ones.
    fn count_with(self, more: u32) -> u32 {
        self.count.saturating_add(more).min(u32::MAX - 1)
    }

    /// A record whose hash matches no listing, so that the next comparison fails. It has the larger
    /// of the two counts.
    pub(super) fn unmatchable(self, count: u32) -> Self {
        Self {
            count: self.count.max(count),
            hash: u32::MAX,
        }
    }

    pub(super) fn from_word(word: u64) -> Self {
        let (count, hash) = ((word >> 32) as u32, word as u32);
        Self { count, hash }
    }

    pub(super) fn to_word(self) -> u64 {
        u64::from(self.count) << 32 | u64::from(self.hash)
    }
}
