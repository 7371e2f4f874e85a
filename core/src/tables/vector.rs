//! Vector kernels.
//!
//! They are safe loops over fixed-size arrays, which [`widest`] compiles twice: for the baseline
//! processor, and for AVX2.

/// The heaps that a bit kernel handles at once: eight AVX2 registers.
pub(super) const TILE: usize = 2048;
pub(super) const TILE_WORDS: usize = TILE / 64;
pub(super) const TILE_BYTES: usize = TILE / 8;

/// One bit for each heap of a tile, aligned so that no vector straddles two cache lines.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub(super) struct Tile(pub(super) [u64; TILE_WORDS]);

#[cfg(test)]
thread_local! {
    /// Makes [`widest`] use the baseline twin.
    pub(super) static BASELINE_ONLY: std::cell::Cell<bool> = const { std::cell::Cell::new(false) };
}

/// Runs `kernel` with the widest vectors of this processor. The kernel and all that is hot in it
/// must be `#[inline(always)]`.
#[inline(always)]
pub(crate) fn widest<R>(kernel: impl FnOnce() -> R) -> R {
    #[cfg(test)]
    if BASELINE_ONLY.get() {
        return kernel();
    }
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("avx2")
        && is_x86_feature_detected!("bmi1")
        && is_x86_feature_detected!("bmi2")
    {
        #[target_feature(enable = "avx2,bmi1,bmi2")]
        fn with_avx2<R>(kernel: impl FnOnce() -> R) -> R {
            kernel()
        }
        // SAFETY: the processor has the features that `with_avx2` is compiled for.
        return unsafe { with_avx2(kernel) };
    }
    kernel()
}

/// ORs the little-endian words that start at `bytes[at]` into `words`.
#[inline(always)]
pub(super) fn or_bytes<const N: usize>(words: &mut [u64; N], bytes: &[u8], at: usize) {
    let source = bytes[at..at + 8 * N].as_chunks::<8>().0;
    let mut merged = *words;
    for (word, source) in merged.iter_mut().zip(source) {
        *word |= u64::from_le_bytes(*source);
    }
    *words = merged;
}
