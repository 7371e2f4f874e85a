//! The odd primes below about 2^15 with their inverses, computed by the compiler.

use super::modular::word_inverse;

/// Primes in a [`Row`]: one for each bit of a mask.
pub(super) const ROW: usize = 64;
/// As many rows as keep every prime below 2^15, which the vector kernel needs.
const ROW_COUNT: usize = 54;
const COUNT: usize = ROW * ROW_COUNT;

/// The least prime after the first row: 317.
pub(super) const ROUGH: u64 = ODD_PRIMES[ROW] as u64;
/// The least prime after the last row.
pub(super) const UNTRIED: u64 = ODD_PRIMES[COUNT] as u64;

/// The primes of the rows and the next one, by the sieve of Eratosthenes.
const ODD_PRIMES: [u16; COUNT + 1] = {
    let mut composite = [false; 1 << 15];
    let mut primes = [0; COUNT + 1];
    let (mut candidate, mut count) = (3, 0);
    while count < primes.len() {
        if !composite[candidate] {
            primes[count] = candidate as u16;
            count += 1;
            let mut multiple = candidate * candidate;
            while multiple < composite.len() {
                composite[multiple] = true;
                multiple += 2 * candidate;
            }
        }
        candidate += 2;
    }
    primes
};

/// Consecutive odd primes, laid out for vector loads.
#[repr(C, align(64))]
pub(super) struct Row {
    pub primes: [u16; ROW],
    /// The inverses modulo 2^16.
    #[cfg_attr(not(target_arch = "x86_64"), allow(dead_code))]
    pub inverses: [u16; ROW],
}

pub(super) static ROWS: [Row; ROW_COUNT] = {
    let mut rows = [const {
        Row {
            primes: [0; ROW],
            inverses: [0; ROW],
        }
    }; ROW_COUNT];
    let mut i = 0;
    while i < COUNT {
        rows[i / ROW].primes[i % ROW] = ODD_PRIMES[i];
        rows[i / ROW].inverses[i % ROW] = word_inverse(ODD_PRIMES[i] as u64) as u16;
        i += 1;
    }
    rows
};

/// An odd prime, ready to divide by.
///
/// Multiplying by its inverse permutes the words and takes each multiple to its quotient, so
/// every other word goes to something above the largest quotient.
#[derive(Clone, Copy)]
pub(super) struct Divisor {
    inverse: u64,
    largest_quotient: u64,
}

impl Divisor {
    #[inline]
    pub fn divides(self, n: u64) -> bool {
        self.quotient(n) <= self.largest_quotient
    }

    /// Meaningful only for a multiple.
    #[inline]
    pub fn quotient(self, n: u64) -> u64 {
        n.wrapping_mul(self.inverse)
    }
}

/// The same primes as [`ROWS`], in the same places.
#[cfg(not(target_family = "wasm"))]
pub(super) static DIVISORS: Divisors = divisors();
/// The table does not compress, and would be a tenth of a page's download.
#[cfg(target_family = "wasm")]
pub(super) static DIVISORS: std::sync::LazyLock<Divisors> = std::sync::LazyLock::new(divisors);

type Divisors = [[Divisor; ROW]; ROW_COUNT];

const fn divisors() -> Divisors {
    let mut divisors = [[Divisor {
        inverse: 0,
        largest_quotient: 0,
    }; ROW]; ROW_COUNT];
    let mut i = 0;
    while i < COUNT {
        let prime = ROWS[i / ROW].primes[i % ROW] as u64;
        divisors[i / ROW][i % ROW] = Divisor {
            inverse: word_inverse(prime),
            largest_quotient: u64::MAX / prime,
        };
        i += 1;
    }
    divisors
}

/// The primes of one row that divide a number.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Hit {
    pub row: usize,
    /// Bit i stands for the row's prime i.
    pub mask: u64,
}

impl Hit {
    /// `n` divided once by the least prime of the hit, which is not empty.
    #[inline]
    pub fn cofactor(self, n: u64) -> u64 {
        DIVISORS[self.row][self.mask.trailing_zeros() as usize].quotient(n)
    }

    /// `n >= 1` without the primes of the hit, which go to `found`, ascending and with multiplicity.
    #[inline]
    pub fn divide_out(mut self, mut n: u64, found: &mut impl FnMut(u64)) -> u64 {
        while self.mask != 0 {
            let column = self.mask.trailing_zeros() as usize;
            let divisor = DIVISORS[self.row][column];
            n = divisor.quotient(n);
            found(ROWS[self.row].primes[column].into());
            self.mask ^= u64::from(!divisor.divides(n)) << column;
        }
        n
    }
}

/// How far a scan goes, if the rows last.
#[derive(Clone, Copy, Debug)]
pub(super) enum Reach {
    CubeRoot,
    SquareRoot,
}

impl Reach {
    /// Whether a scan of `n` must go on to a row that starts at `prime`.
    #[inline]
    pub fn includes(self, prime: u16, n: u64) -> bool {
        let prime = u64::from(prime);
        match self {
            Self::CubeRoot => prime.pow(3) <= n,
            Self::SquareRoot => prime.pow(2) <= n,
        }
    }
}
