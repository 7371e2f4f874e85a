//! Primality and factoring, exact over all of u64.
//!
//! Each question does only the work that settles it, cheapest first: [`trial`] division, one
//! [`primality`] test, and for the few numbers left a gcd with the [`primorial`], [`ecm`] and
//! [`rho`]. A number is *rough* here if it has no prime factor below [`primes::ROUGH`].

#[cfg(target_arch = "x86_64")]
mod avx2;
mod blocks;
mod counting;
mod ecm;
mod factor;
mod lanes;
mod lucas_parameter;
mod modular;
mod primality;
mod primes;
mod primorial;
mod queue;
mod rho;
mod semiprime;
mod split;
#[cfg(test)]
mod tests;
mod trial;

pub(crate) use counting::{LISTED_PRIMES, MOST_COUNTED, count_primes, divisors};
pub(crate) use factor::{best_divisor, count_factors, factor, largest_divisor};
pub(crate) use primality::is_prime;
pub(crate) use semiprime::{is_semiprime, is_semiprime_each};
