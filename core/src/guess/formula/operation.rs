//! What a row of the vocabulary holds.

use smallvec::SmallVec;

/// A natural number. It is wider than a heap, so that sums and products of heaps have a value.
pub(in crate::guess) type Natural = u128;
pub(in crate::guess) type List = SmallVec<[Natural; 8]>;

/// The examples that the search looks at together.
pub(in crate::guess) const ROWS: usize = 256;
/// A term's value on each of those examples.
pub(in crate::guess) type Column = [u64; ROWS];
/// Stands in a column where the term has no value, or one too large for it.
pub(in crate::guess) const NO_VALUE: u64 = u64::MAX;

/// One step that a formula may use, such as "mod" or "the sum of".
pub(in crate::guess) struct Operation {
    pub name: &'static str,
    /// About the bits that it takes to say it. What a person would try first costs least.
    pub cost: u32,
    pub flags: u8,
    /// Its meaning, as an expression of the rule language. The arguments are `n`, or `a` and `b`, or
    /// a list `v`, or `v` and `n`. None of them may stand inside a loop, where a name could hide it.
    pub source: &'static str,
    /// English, in which `{0}` and `{1}` are the arguments.
    pub wording: &'static str,
    /// For an operation on a list, its wording on the heaps themselves, if that is shorter.
    pub on_heaps: &'static str,
    pub eval: Eval,
}

/// The operation is true or false.
pub(in crate::guess) const CONDITION: u8 = 1;
/// Its two arguments may change places.
pub(in crate::guess) const COMMUTES: u8 = 2;
/// It depends on the order of a list.
pub(in crate::guess) const ORDERED: u8 = 4;
/// It tests or factors a number, so its time grows with the number.
pub(in crate::guess) const FACTORS: u8 = 8;
/// It counts primes, so its time grows faster still.
pub(in crate::guess) const SIEVES: u8 = 16;
/// It loops over the digits of a number.
pub(in crate::guess) const LOOPS: u8 = 32;
/// Its value is a count or an index, and not a number of stones.
pub(in crate::guess) const COUNTS: u8 = 64;

impl Operation {
    pub(in crate::guess) fn has(&self, flag: u8) -> bool {
        self.flags & flag != 0
    }
}

impl PartialEq for Operation {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl std::fmt::Debug for Operation {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(self.name)
    }
}

/// An operation's kernel. The search applies operations billions of times, which is too often for the
/// language's evaluator. A condition is 1 or 0. A kernel may give none, as for a negative
/// difference, but any value that it gives is that of the operation's source.
pub(in crate::guess) enum Eval {
    /// A function of one number. The kernel ignores its second argument.
    Unary(Kernel),
    Binary(Kernel),
    /// Turns a list into another.
    View(fn(&mut List) -> Option<()>),
    /// A number from a list, which it may reorder.
    Fold(fn(&mut [Natural]) -> Option<Natural>),
    /// A number from a list and a number.
    Lookup(fn(&[Natural], Natural) -> Option<Natural>),
}

/// One function, compiled for single numbers and for whole columns.
pub(in crate::guess) struct Kernel {
    pub one: fn(Natural, Natural) -> Option<Natural>,
    pub column: fn(&Column, &Column, &mut Column),
}

/// A value as a column holds it.
#[inline]
pub(in crate::guess) fn cell(value: Option<Natural>) -> u64 {
    value.map_or(NO_VALUE, |value| value.try_into().unwrap_or(NO_VALUE))
}

#[inline(always)]
pub(super) fn fill(
    first: &Column,
    second: &Column,
    out: &mut Column,
    one: impl Fn(Natural, Natural) -> Option<Natural>,
) {
    for ((out, &a), &b) in out.iter_mut().zip(first).zip(second) {
        let defined = a != NO_VALUE && b != NO_VALUE;
        *out = cell(defined.then(|| one(a.into(), b.into())).flatten());
    }
}

/// An [`Eval`] from a function of one number or of two. It may give a number, an optional number or
/// a `bool`.
macro_rules! eval {
    (|$n:ident| $value:expr) => {
        Eval::Unary(eval!(@kernel $n, _, $value))
    };
    (|$a:ident, $b:ident| $value:expr) => {
        Eval::Binary(eval!(@kernel $a, $b, $value))
    };
    (@kernel $a:pat, $b:pat, $value:expr) => {{
        use super::operation::{Kernel, Natural, KernelResult, fill};
        #[inline]
        fn one($a: Natural, $b: Natural) -> Option<Natural> {
            KernelResult::value($value)
        }
        Kernel { one, column: |first, second, out| fill(first, second, out, one) }
    }};
}
pub(super) use eval;

/// What an operation's function may give.
pub(super) trait KernelResult {
    fn value(self) -> Option<Natural>;
}

impl KernelResult for Option<Natural> {
    fn value(self) -> Option<Natural> {
        self
    }
}

macro_rules! plain_values {
    ($($type:ty),+) => {$(
        impl KernelResult for $type {
            fn value(self) -> Option<Natural> {
                Some(self as Natural)
            }
        }
    )+};
}
plain_values!(bool, u32, usize, Natural);
