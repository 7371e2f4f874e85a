//! The builtins that the evaluator and each emitter must know. All others are in the library.

use std::ops::RangeInclusive;

const ANY: usize = usize::MAX;

/// States each primitive once: its variant, its name and how many arguments it takes.
macro_rules! primitives {
    ($($(#[$doc:meta])* $variant:ident $name:literal $arguments:expr,)+) => {
        /// Those without a description mean what Python's builtins and library do.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum Primitive {
            $($(#[$doc])* $variant,)+
        }

        impl Primitive {
            pub(crate) const ALL: &[Self] = &[$(Self::$variant,)+];

            /// A method's name starts with its dot.
            pub(crate) fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name,)+
                }
            }

            /// For a method, what stands before the dot counts as one.
            pub(crate) fn arguments(self) -> RangeInclusive<usize> {
                match self {
                    $(Self::$variant => $arguments,)+
                }
            }
        }
    };
}

primitives! {
    Range "range" 1..=3,
    Len "len" 1..=1,
    Min "min" 1..=ANY,
    Max "max" 1..=ANY,
    Abs "abs" 1..=1,
    Sum "sum" 1..=1,
    Any "any" 1..=1,
    All "all" 1..=1,
    Zip "zip" 1..=ANY,
    Enumerate "enumerate" 1..=2,
    Sorted "sorted" 1..=1,
    Reversed "reversed" 1..=1,
    Tuple "tuple" 1..=1,
    List "list" 1..=1,
    /// Its items come in rising order.
    Set "set" 1..=1,
    Count ".count" 2..=2,
    Index ".index" 2..=2,
    BitLength ".bit_length" 1..=1,
    BitCount ".bit_count" 1..=1,
    Gcd "gcd" 1..=ANY,
    Isqrt "isqrt" 1..=1,
    Product "product" 1..=ANY,
    Combinations "combinations" 2..=2,
    /// False below 2. Like the next two, it fails from 2^64 on.
    IsPrime "is_prime" 1..=1,
    /// In rising order, and none below 1.
    Divisors "divisors" 1..=1,
    /// In rising order, each as often as it divides. It fails below 1.
    PrimeFactors "prime_factors" 1..=1,
    /// The number of primes up to n. It fails past 2^36.
    CountPrimes "count_primes" 1..=1,
    /// The decimal digits as they are written, so `[0]` for 0. It fails below 0.
    Digits "digits" 1..=1,
    /// `put(list, i, value)` is a copy of the list after `copy[i] = value`.
    Put "put" 3..=3,
    /// `score(gain, next)` is an option that gives the mover points.
    Score "score" 2..=2,
}

impl Primitive {
    pub(crate) fn named(name: &str) -> Option<Self> {
        Self::ALL
            .iter()
            .copied()
            .find(|primitive| primitive.name() == name)
    }

    pub(crate) fn is_condition(self) -> bool {
        matches!(self, Self::Any | Self::All | Self::IsPrime)
    }

    /// Whether Python gives an iterator, which can be read only once.
    pub(crate) fn is_iterator(self) -> bool {
        use Primitive::*;
        matches!(self, Zip | Enumerate | Reversed | Product | Combinations)
    }

    /// Whether it only reads through its argument at `index`, of `count`, so an iterator will do.
    pub(crate) fn iterates(self, index: usize, count: usize) -> bool {
        use Primitive::*;
        match self {
            Min | Max => count == 1,
            Zip | Product => true,
            Sum | Any | All | Enumerate | Sorted | Tuple | List | Set | Combinations => index == 0,
            _ => false,
        }
    }
}
