//! Whether a large number has a factor up to its cube root, by a gcd with the product of the primes.
//!
//! The product is kept as [`blocks`](super::blocks) of some 2,000 primes, so it is never
//! multiplied out. Reducing them costs a fraction of a multiplication for each prime.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering};

use super::blocks::{Basis, Block, Reducer, WORDS};
use super::modular::Modulus;
use super::primes::{ROWS, UNTRIED};
use crate::budget::memory::{filled, room_for};

/// The cube root of 2^64, rounded down.
pub(super) const LARGEST_CUBE_ROOT: u64 = 2_642_245;

/// How many primes there are up to there.
pub(super) const PRIMES: usize = 192_725;
/// The product of the primes up to x, in this range, has fewer than 1.45 x bits.
const BLOCKS: usize = (LARGEST_CUBE_ROOT as usize * 145 / 100).div_ceil(64 * (WORDS - 1));

/// A gcd costs about as much as one block, and may save the rest.
const BLOCKS_PER_GCD: usize = 24;

/// Building the table takes about as long as factoring this many hard numbers without it.
const NUMBERS_BEFORE_BUILDING: u64 = 256;

/// The product of the primes from [`UNTRIED`] to [`LARGEST_CUBE_ROOT`]: about 900 kB.
pub(super) struct Primorial {
    basis: Basis,
    blocks: Vec<Block>,
    /// The least prime of each block.
    starts: Vec<u64>,
}

/// The table, for so many `numbers`, once it was asked for enough of them to repay the building.
///
/// Exactly one call builds it and no call waits for it, so a fork in the middle of the building
/// cannot block the child, which goes on without. So does a process that has no memory for it.
pub(super) fn shared(numbers: usize) -> Option<&'static Primorial> {
    static TABLE: OnceLock<Primorial> = OnceLock::new();
    static ASKED: AtomicU64 = AtomicU64::new(0);
    TABLE.get().or_else(|| {
        let before = ASKED.fetch_add(numbers as u64, Ordering::Relaxed);
        let builds = (before..before + numbers as u64).contains(&NUMBERS_BEFORE_BUILDING);
        let table = builds.then(Primorial::new)??;
        Some(TABLE.get_or_init(|| table))
    })
}

impl Primorial {
    /// None if the system refuses the memory.
    pub fn new() -> Option<Self> {
        let basis = Basis::new();
        let primes = untried_primes()?;
        let mut rest = primes.as_slice();
        let (mut blocks, mut starts) = (room_for(BLOCKS).ok()?, room_for(BLOCKS).ok()?);
        while let Some(&least_prime) = rest.first() {
            starts.push(least_prime.into());
            blocks.push(basis.block(&take_block(&mut rest)));
        }
        debug_assert!(blocks.len() <= BLOCKS);
        Some(Self {
            basis,
            blocks,
            starts,
        })
    }

    /// For each of 1 to `N` moduli, a divisor whose prime factors are primes of the table or divide
    /// another of the moduli. It is 1 only if no prime of the table up to the cube root is a factor.
    pub fn gcds<const N: usize>(&self, moduli: &[Modulus]) -> [u64; N] {
        #[cfg(target_arch = "x86_64")]
        if let Some(avx2) = super::avx2::Avx2::detect() {
            return avx2.run(
                #[inline(always)]
                || self.portable_gcds(moduli),
            );
        }
        self.portable_gcds(moduli)
    }

    #[inline(always)]
    pub fn portable_gcds<const N: usize>(&self, moduli: &[Modulus]) -> [u64; N] {
        let largest = moduli
            .iter()
            .fold(0, |largest, modulus| modulus.n.max(largest));
        let needed = self.starts.partition_point(|start| start.pow(3) <= largest);
        let mut reducer = Reducer::<N>::new(&self.basis, moduli);
        reducer.prepare();
        // The reductions bring in powers of two, which do not change a gcd.
        let (mut products, mut gcds) = ([1; N], [1; N]);
        for blocks in self.blocks[..needed].chunks(BLOCKS_PER_GCD * N) {
            for block in blocks {
                let residues = reducer.reduce(block);
                for (i, modulus) in moduli.iter().enumerate() {
                    products[i] = modulus.mul(products[i], residues[i]);
                }
            }
            for (i, modulus) in moduli.iter().enumerate() {
                gcds[i] = modulus.gcd(products[i]);
            }
            if !gcds[..moduli.len()].contains(&1) {
                break;
            }
        }
        gcds
    }
}

/// The primes of the table, by a sieve in which index i stands for 2i + 1.
fn untried_primes() -> Option<Vec<u32>> {
    let odd_numbers = LARGEST_CUBE_ROOT.div_ceil(2) as usize;
    let mut composite = filled(odd_numbers, false).ok()?;
    for prime in ROWS.iter().flat_map(|row| row.primes).map(usize::from) {
        for multiple in (prime * prime / 2..composite.len()).step_by(prime) {
            composite[multiple] = true;
        }
    }
    // Writing every candidate and keeping only the primes saves a mispredicted branch for each.
    let mut primes = filled(PRIMES, 0).ok()?;
    let mut count = 0;
    for (i, &composite) in composite.iter().enumerate().skip(UNTRIED as usize / 2) {
        primes[count] = 2 * i as u32 + 1;
        count += usize::from(!composite);
    }
    primes.truncate(count);
    Some(primes)
}

/// Takes primes from the front while their product surely fits a block, and gives its words.
fn take_block(primes: &mut &[u32]) -> [u64; WORDS] {
    let mut words = [0; WORDS];
    words[0] = 1;
    let mut len = 1;
    while len < WORDS && !primes.is_empty() {
        // Three primes up to the cube root of 2^64 fit a word.
        let (three, rest) = primes.split_at(primes.len().min(3));
        *primes = rest;
        let multiplier: u64 = three.iter().map(|&prime| u64::from(prime)).product();
        let mut carry = 0;
        for word in &mut words[..=len] {
            let product = u128::from(*word) * u128::from(multiplier) + carry;
            (*word, carry) = (product as u64, product >> 64);
        }
        len += usize::from(words[len] != 0);
    }
    words
}
