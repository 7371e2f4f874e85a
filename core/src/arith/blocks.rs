//! Reduces fixed numbers of thousands of bits, the blocks, modulo a word n, or several at once.
//!
//! A block is congruent to X, the dot product of its limbs with the powers of the radix modulo n,
//! and those powers serve every block. Three ideas make the dot product cheap.
//!
//! - **Residues.** X is fixed by its residues modulo a few dozen primes m near 2^29. Each prime has
//!   a lane of its own, and a limb of 13 words costs one small product in each. With M the product
//!   of the primes, a lane holds its powers divided by M / m. So if its dot product is S, then X is
//!   the sum of the S M / m, less t M. X / M is tiny, which makes t the integer nearest to the sum
//!   of the S / m (Bernstein, "Multidigit modular multiplication with the explicit Chinese
//!   remainder theorem", 1995).
//! - **Groups.** Each modulus scales its powers by the product of the other moduli, and one dot
//!   product takes the sums of those. Modulo one n, the terms of all the others vanish. Eight moduli
//!   need only half as many lanes again as one does.
//! - **Pairs.** a x + b y = (a + y)(b + x) - a b - x y. The sum of the a b belongs to the block and
//!   that of the x y to the moduli, so each is computed once, and two terms cost one multiplication
//!   (Winograd, "A new algorithm for inner product", 1968). Partial sums may wrap, since S fits a word.

use std::array::from_fn;

use super::lanes::{LANES, LIMBS, Lanes, PRIME_BITS, Pairs, Primes, low_product};
use super::modular::Modulus;
use super::primality::is_prime;

const LIMB_WORDS: usize = 13;
/// The length of a block.
pub(super) const WORDS: usize = LIMBS * LIMB_WORDS;
/// The most moduli of a group.
pub(super) const GROUP: usize = 8;
/// A bank is [`LANES`] primes. A group needs all the banks, and a single modulus all but one.
pub(super) const BANKS: usize = 3;
const _: () = {
    /// Whether X / M is below 1/4. M is above half of its bound.
    const fn suffice(banks: usize, moduli: usize) -> bool {
        let x_bits =
            64 * (LIMB_WORDS + moduli) as u32 + (LIMBS * moduli).next_power_of_two().ilog2();
        x_bits + 3 <= (banks * LANES) as u32 * PRIME_BITS
    }
    assert!(suffice(BANKS, GROUP) && suffice(BANKS - 1, 1));
};

/// A word is cut into pieces of so many bits, so that thousands of their products with residues
/// add up within a word.
const PIECE_BITS: usize = 22;
const PIECES: usize = 3;

#[inline(always)]
fn piece(word: u64, index: usize) -> u64 {
    word >> (index * PIECE_BITS) & ((1 << PIECE_BITS) - 1)
}

/// One side of the dot products of one bank.
pub(super) struct Operand {
    pub pairs: Pairs,
    /// The sums of a b, or of x y.
    own: Lanes,
}

impl Operand {
    const ZERO: Self = Self {
        pairs: Pairs([[0; LANES]; LIMBS / 2]),
        own: [0; LANES],
    };

    /// Sets a pair of terms, once.
    #[inline(always)]
    fn set(&mut self, pair: usize, low: Lanes, high: Lanes) {
        for lane in 0..LANES {
            self.pairs.0[pair][lane] = high[lane] << 32 | low[lane];
            self.own[lane] += low_product(low[lane], high[lane]);
        }
    }
}

/// The residues of a block.
pub(super) type Block = [Operand; BANKS];

/// The primes of the lanes.
pub(super) struct Basis {
    banks: [Primes; BANKS],
    /// m / M modulo m: for a single modulus, and for a group.
    scales: [[Lanes; BANKS]; 2],
}

impl Basis {
    pub fn new() -> Self {
        let mut found = (0..1 << PRIME_BITS).rev().filter(|&m| is_prime(m));
        let mut next = |_| found.next().expect("there are enough primes");
        let primes: [Lanes; BANKS] = from_fn(|_| from_fn(&mut next));
        let scale = |m: u64, banks: usize| {
            let others = primes[..banks]
                .as_flattened()
                .iter()
                .filter(|&&other| other != m);
            let cofactor = others.fold(1, |product, other| product * other % m);
            let m = Modulus::new(m);
            m.reduce(m.reciprocal(cofactor as u32), 0)
        };
        Self {
            banks: primes.map(Primes::new),
            scales: [BANKS - 1, BANKS]
                .map(|banks| primes.map(|bank| bank.map(|m| scale(m, banks)))),
        }
    }

    /// From the words of a block, least significant first.
    pub fn block(&self, words: &[u64; WORDS]) -> Block {
        let limbs = words.as_chunks::<LIMB_WORDS>().0;
        self.banks.each_ref().map(|primes| {
            let append =
                |residues: Lanes, half: u64| primes.reduce(residues.map(|r| r << 32 | half));
            let halves = |&word: &u64| [word >> 32, word & u64::from(u32::MAX)];
            let residues = |i: usize| {
                limbs[i]
                    .iter()
                    .rev()
                    .flat_map(halves)
                    .fold([0; LANES], append)
            };
            let mut operand = Operand::ZERO;
            (0..LIMBS / 2)
                .for_each(|pair| operand.set(pair, residues(2 * pair), residues(2 * pair + 1)));
            operand
        })
    }
}

fn powers_of_radix(modulus: Modulus) -> [u64; LIMBS] {
    let word = modulus.residue(modulus.one);
    let mut powers = [modulus.one; LIMBS];
    powers[1] = (1..LIMB_WORDS).fold(word, |power, _| modulus.mul(power, word));
    for i in 2..LIMBS {
        powers[i] = modulus.mul(powers[i / 2], powers[i - i / 2]);
    }
    powers
}

/// For each modulus, the residues of `scale` times the other moduli, times the weight of each piece.
#[inline(always)]
fn weights(primes: &Primes, scale: Lanes, moduli: &[Modulus], weights: &mut [[Lanes; PIECES]]) {
    weights.iter_mut().for_each(|weights| weights[0] = scale);
    for (other, modulus) in moduli.iter().enumerate() {
        let residues = primes.reduce([modulus.n; LANES]);
        for i in (0..moduli.len()).filter(|&i| i != other) {
            weights[i][0] = primes.mul(weights[i][0], residues);
        }
    }
    for weights in weights {
        for piece in 1..PIECES {
            weights[piece] = primes.mul(weights[piece - 1], [1 << PIECE_BITS; LANES]);
        }
    }
}

/// The residues of a sum over the moduli: its power for this limb, times its weight.
#[inline(always)]
fn scaled_sum(
    primes: &Primes,
    weights: &[[Lanes; PIECES]],
    powers: &[[u64; LIMBS]],
    limb: usize,
) -> Lanes {
    let mut sums = [0; LANES];
    for (weights, powers) in weights.iter().zip(powers) {
        for (index, weights) in weights.iter().enumerate() {
            let piece = piece(powers[limb], index);
            for lane in 0..LANES {
                sums[lane] += low_product(piece, weights[lane]);
            }
        }
    }
    primes.reduce(sums)
}

/// Each M / m, and -M, modulo n and times one power of two.
#[derive(Clone, Copy, Default)]
struct Cofactors {
    of_primes: [[Lanes; BANKS]; PIECES],
    minus_whole: u64,
}

impl Cofactors {
    #[inline(always)]
    fn set(&mut self, modulus: Modulus, banks: &[Primes]) {
        let count = banks.len() * LANES;
        let prime = |i: usize| banks[i / LANES].get(i % LANES);
        // Each cofactor takes the primes before it and those after it, in as many multiplications.
        let (mut before, mut after) = ([modulus.one; BANKS * LANES], [modulus.one; BANKS * LANES]);
        for (up, down) in (1..count).zip((0..count - 1).rev()) {
            before[up] = modulus.mul(before[up - 1], prime(up - 1));
            after[down] = modulus.mul(after[down + 1], prime(down + 1));
        }
        for i in 0..count {
            let cofactor = modulus.mul(before[i], after[i]);
            for (index, pieces) in self.of_primes.iter_mut().enumerate() {
                pieces.as_flattened_mut()[i] = piece(cofactor, index);
            }
        }
        let whole = modulus.mul(modulus.mul(before[0], after[0]), modulus.residue(prime(0)));
        self.minus_whole = modulus.sub(0, whole);
    }
}

/// What all blocks share for up to `N` moduli. `N` is 1 or [`GROUP`].
pub(super) struct Reducer<'a, const N: usize> {
    basis: &'a Basis,
    moduli: &'a [Modulus],
    pub powers: [Operand; BANKS],
    cofactors: [Cofactors; N],
}

impl<'a, const N: usize> Reducer<'a, N> {
    const BANKS: usize = if N == 1 { BANKS - 1 } else { BANKS };

    #[inline(always)]
    pub fn new(basis: &'a Basis, moduli: &'a [Modulus]) -> Self {
        Self {
            basis,
            moduli,
            powers: [Operand::ZERO; BANKS],
            cofactors: [Cofactors::default(); N],
        }
    }

    /// Fills a new reducer where it stands, since it is too large to move.
    #[inline(always)]
    pub fn prepare(&mut self) {
        let banks = &self.basis.banks[..Self::BANKS];
        let count = self.moduli.len().min(N);
        let mut powers = [[0; LIMBS]; N];
        for (i, &modulus) in self.moduli.iter().enumerate() {
            powers[i] = powers_of_radix(modulus);
            self.cofactors[i].set(modulus, banks);
        }
        let mut scaled = [[[0; LANES]; PIECES]; N];
        for (bank, primes) in banks.iter().enumerate() {
            let scale = self.basis.scales[usize::from(N > 1)][bank];
            weights(primes, scale, self.moduli, &mut scaled[..count]);
            for pair in 0..LIMBS / 2 {
                let x = scaled_sum(primes, &scaled[..count], &powers, 2 * pair);
                let y = scaled_sum(primes, &scaled[..count], &powers, 2 * pair + 1);
                self.powers[bank].set(pair, y, x);
            }
        }
    }

    /// The block modulo each modulus, times the other moduli and a power of two that is the same
    /// for all blocks.
    #[inline(always)]
    pub fn reduce(&self, block: &Block) -> [u64; N] {
        let mut sums = [[0; LANES]; BANKS];
        for (bank, powers) in self.powers[..Self::BANKS].iter().enumerate() {
            let mut lanes = paired_sums(&block[bank].pairs, &powers.pairs);
            for (lane, sum) in lanes.iter_mut().enumerate() {
                *sum = sum.wrapping_sub(block[bank].own[lane].wrapping_add(powers.own[lane]));
            }
            sums[bank] = self.basis.banks[bank].reduce(lanes);
        }
        // Each m is so near to 2^29 that dividing by that instead errs by less than 2^-12 in all.
        let t = (sums.as_flattened().iter().sum::<u64>() + (1 << (PRIME_BITS - 1))) >> PRIME_BITS;
        let mut residues = [0; N];
        for (i, (modulus, cofactors)) in self.moduli.iter().zip(&self.cofactors).enumerate() {
            let mut x = u128::from(t) * u128::from(cofactors.minus_whole);
            for (index, pieces) in cofactors.of_primes.iter().enumerate() {
                let terms = sums[..Self::BANKS]
                    .as_flattened()
                    .iter()
                    .zip(pieces.as_flattened());
                let sum: u64 = terms.map(|(&sum, &piece)| low_product(sum, piece)).sum();
                x += u128::from(sum) << (index * PIECE_BITS);
            }
            residues[i] = modulus.reduce(x as u64, (x >> 64) as u64);
        }
        residues
    }
}

/// The sums of (a + y)(b + x).
#[inline(always)]
pub(super) fn paired_sums(limbs: &Pairs, powers: &Pairs) -> Lanes {
    #[cfg(target_arch = "x86_64")]
    if let Some(avx2) = super::avx2::Avx2::detect() {
        return avx2.paired_sums(limbs, powers);
    }
    portable_paired_sums(limbs, powers)
}

pub(super) fn portable_paired_sums(limbs: &Pairs, powers: &Pairs) -> Lanes {
    let rows = limbs.0.iter().zip(&powers.0);
    rows.fold([0; LANES], |sums, (limbs, powers)| {
        from_fn(|lane| {
            let pair = limbs[lane] + powers[lane];
            sums[lane].wrapping_add(low_product(pair, pair >> 32))
        })
    })
}
