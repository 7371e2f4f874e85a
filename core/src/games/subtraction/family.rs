//! The named infinite sets.

use std::fmt;
use std::iter::successors;

use crate::arith;
use crate::budget::cost::games as cost;
use crate::budget::meter::Meter;
use crate::error::Result;
use crate::games::spec::{NAMED_SETS, POWERS_OF};
use crate::model::formula::{Number, Takes};

/// In the order of a canonical spec.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Family {
    Squares,
    Cubes,
    Primes,
    PrimePowers,
    Powers(u64),
    Fibonacci,
    Factorials,
}

/// The numbers `first`, `first + step`, ... up to `last`.
#[derive(Clone, Copy)]
pub(super) struct Class {
    pub(super) first: u64,
    pub(super) step: u64,
    pub(super) last: u64,
    /// A prime that divides all of them, if there is one.
    pub(super) common_prime: Option<u64>,
}

impl Class {
    /// The least of the numbers from `floor` on.
    pub(super) fn at_least(self, floor: u64) -> Option<u64> {
        let steps = floor.saturating_sub(self.first).div_ceil(self.step);
        let number = self.first.checked_add(steps.checked_mul(self.step)?)?;
        (number <= self.last).then_some(number)
    }

    fn first_of(self, ascending: impl IntoIterator<Item = u64>) -> Option<u64> {
        let mut within = ascending
            .into_iter()
            .take_while(|&number| number <= self.last);
        within
            .find(|&number| number >= self.first && (number - self.first).is_multiple_of(self.step))
    }
}

impl Family {
    /// The family of a part that is one of [`NAMED_SETS`].
    pub(super) fn of(part: Takes) -> Self {
        use Family::{Cubes, Factorials, Fibonacci, PrimePowers, Primes, Squares};
        let mut named = [Squares, Cubes, Primes, PrimePowers, Fibonacci, Factorials].into_iter();
        named
            .find(|family| family.part() == part)
            .expect("the part is a named set")
    }

    pub(super) fn part(self) -> Takes {
        match self {
            Self::Squares => Takes::Squares,
            Self::Cubes => Takes::Cubes,
            Self::Primes => Takes::Primes,
            Self::PrimePowers => Takes::PrimePowers,
            Self::Powers(base) => Takes::Powers(Number::Fixed(base)),
            Self::Fibonacci => Takes::Fibonacci,
            Self::Factorials => Takes::Factorials,
        }
    }

    pub(super) fn least(self) -> u64 {
        if self == Self::Primes { 2 } else { 1 }
    }

    /// For a number of at least 1.
    pub(super) fn contains(self, number: u64) -> bool {
        match self {
            Self::Primes => arith::is_prime(number),
            Self::PrimePowers => is_prime_power(number),
            _ => self
                .first_sparse(Class {
                    first: number,
                    step: 1,
                    last: number,
                    common_prime: None,
                })
                .is_some(),
        }
    }

    pub(super) fn has_multiples_of_every_number(self) -> bool {
        matches!(
            self,
            Self::Squares | Self::Cubes | Self::Fibonacci | Self::Factorials
        )
    }

    /// Whether any member, however large, is a multiple of a number that has these prime factors
    /// and is no member itself.
    pub(super) fn has_multiple_of(self, primes: &[u64]) -> bool {
        match self {
            Self::Powers(base) => primes.iter().all(|&prime| base.is_multiple_of(prime)),
            _ => self.has_multiples_of_every_number(),
        }
    }

    /// The least member in a class.
    pub(super) fn first_in(self, class: Class, meter: &Meter) -> Result<Option<u64>> {
        match (self, class.common_prime) {
            (Self::Primes, Some(prime)) => Ok(class.first_of([prime])),
            (Self::PrimePowers, Some(prime)) => Ok(class.first_of(powers(prime))),
            // Any other class is dense in primes (Dirichlet), so testing its numbers in turn is quick.
            (Self::Primes | Self::PrimePowers, None) => {
                let candidates =
                    successors(Some(class.first), |number| number.checked_add(class.step));
                for number in candidates.take_while(|&number| number <= class.last) {
                    let tests = if self == Self::Primes { 1 } else { 2 };
                    meter.charge(tests * cost::primality(number))?;
                    if self.contains(number) {
                        return Ok(Some(number));
                    }
                }
                Ok(None)
            }
            _ => meter
                .charge(cost::SPARSE_MEMBER)
                .map(|()| self.first_sparse(class)),
        }
    }

    fn first_sparse(self, class: Class) -> Option<u64> {
        let perfect_powers = |exponent| {
            (root(class.first, exponent)..).map_while(move |base| base.checked_pow(exponent))
        };
        match self {
            Self::Squares => class.first_of(perfect_powers(2)),
            Self::Cubes => class.first_of(perfect_powers(3)),
            Self::Powers(base) => class.first_of(powers(base)),
            Self::Fibonacci => class.first_of(crate::games::fibonacci_nim::FIBONACCI),
            Self::Factorials => class.first_of((1..).scan(1, |product: &mut u64, factor| {
                *product = product.checked_mul(factor)?;
                Some(*product)
            })),
            Self::Primes | Self::PrimePowers => None,
        }
    }

    pub(super) fn in_words(self) -> String {
        match self {
            Self::Squares => "a square".into(),
            Self::Cubes => "a cube".into(),
            Self::Primes => "a prime".into(),
            Self::PrimePowers => "a prime power (1 included)".into(),
            Self::Powers(base) => format!("a power of {base} (1 included)"),
            Self::Fibonacci => "a Fibonacci number".into(),
            Self::Factorials => "a factorial".into(),
        }
    }
}

impl fmt::Display for Family {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Self::Powers(base) = self {
            return write!(f, "{POWERS_OF}{base}");
        }
        NAMED_SETS
            .iter()
            .filter(|(_, part)| *part == self.part())
            .try_for_each(|(name, _)| f.write_str(name))
    }
}

fn powers(base: u64) -> impl Iterator<Item = u64> {
    successors(Some(1), move |power: &u64| power.checked_mul(base))
}

/// The root, rounded down. In integers, so that a C program links without the maths library.
fn root(number: u64, exponent: u32) -> u64 {
    if exponent == 2 {
        return number.isqrt();
    }
    let fits = |base: u64| {
        base.checked_pow(exponent)
            .is_some_and(|power| power <= number)
    };
    let bits = (0..=number.ilog2() / exponent).rev();
    bits.fold(0, |root, bit| {
        if fits(root | 1 << bit) {
            root | 1 << bit
        } else {
            root
        }
    })
}

fn is_prime_power(number: u64) -> bool {
    if let Some(prime) = [2, 3, 5, 7, 11, 13]
        .into_iter()
        .find(|&prime| number.is_multiple_of(prime))
    {
        return powers(prime).any(|power| power == number);
    }
    // 17^16 exceeds 2^64, and a composite exponent is found one prime at a time.
    let is_power = |exponent| {
        let base = root(number, exponent);
        base.checked_pow(exponent) == Some(number) && is_prime_power(base)
    };
    number == 1 || arith::is_prime(number) || [2, 3, 5, 7, 11, 13].into_iter().any(is_power)
}
