//! What a game gives to be exported.

/// How a game is solved, in a form that can be written out as source code.
#[derive(Clone)]
pub(crate) enum Formula {
    Nim,
    /// The set holds 1 to `modulus - 1` and no multiple of `modulus`.
    Residue {
        modulus: u64,
        set: Vec<Takes>,
    },
    Interval {
        least: Number,
        most: Number,
    },
    OneTwoK {
        k: Number,
    },
    /// A move drops any prime factors, but keeps at least `kept`, which is 0 or 1.
    PrimeFactors {
        kept: u64,
    },
    Wythoff,
    Euclid,
    FibonacciNim,
    Staircase,
    Moore {
        k: Number,
    },
    /// A set with no closed form. Like the two below, it needs a table.
    Subtraction(Vec<Takes>),
    /// The digits of the code, from the one before the point.
    Octal(Vec<u8>),
    Unknown,
}

/// A number of a spec.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Number {
    Fixed(u64),
    /// Each case gives it, as the parameter with this index.
    Item(usize),
}

/// A part of a subtraction set.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Takes {
    /// With both its ends, which are equal for a single amount.
    Range(Number, Number),
    /// The parameter with this index, which is a list.
    List(usize),
    Squares,
    Cubes,
    Primes,
    PrimePowers,
    Powers(Number),
    Fibonacci,
    Factorials,
}
