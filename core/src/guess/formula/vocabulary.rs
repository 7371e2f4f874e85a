//! Every operation that a formula may use. A new one is one row here; [`Operation`] explains the fields.

use super::kernels::*;
use super::operation::Eval::{self, Fold, Lookup, View};
use super::operation::{
    COMMUTES, CONDITION, COUNTS, FACTORS, KernelResult, LOOPS, Natural, ORDERED, Operation, SIEVES,
    eval,
};
use crate::arith::{MOST_COUNTED, count_primes, is_prime};
use crate::lang::integer::gcd;

/// The operation of this name.
pub(in crate::guess) fn operation(name: &str) -> &'static Operation {
    let row = OPERATIONS.iter().find(|operation| operation.name == name);
    row.expect("an operation of the vocabulary")
}

const fn row(
    (name, cost, flags): (&'static str, u32, u8),
    source: &'static str,
    [wording, on_heaps]: [&'static str; 2],
    eval: Eval,
) -> Operation {
    Operation {
        name,
        cost,
        flags,
        source,
        wording,
        on_heaps,
        eval,
    }
}

/// Each row has the name, cost and flags, the source, the wording, and the search's kernel. Where two
/// operations make the same term at the same cost, the earlier is kept.
#[rustfmt::skip]
pub(in crate::guess) static OPERATIONS: &[Operation] = &[
    // Arithmetic.
    row(("modulo", 3, 0), "a % b", ["{0} mod {1}", ""], eval!(|a, b| a.checked_rem(b))),
    row(("times", 3, COMMUTES), "a * b", ["{0} * {1}", ""], eval!(|a, b| a.checked_mul(b))),
    row(("plus", 3, COMMUTES), "a + b", ["{0} + {1}", ""], eval!(|a, b| a.checked_add(b))),
    row(("minus", 4, 0), "a - b", ["{0} - {1}", ""], eval!(|a, b| a.checked_sub(b))),
    row(("over", 4, 0), "a // b", ["floor({0} / {1})", ""], eval!(|a, b| a.checked_div(b))),
    row(("difference", 6, COMMUTES), "abs(a - b)", ["|{0} - {1}|", ""], eval!(|a, b| a.abs_diff(b))),
    row(("smaller", 6, COMMUTES), "min(a, b)", ["min({0}, {1})", ""], eval!(|a, b| a.min(b))),
    row(("larger", 6, COMMUTES), "max(a, b)", ["max({0}, {1})", ""], eval!(|a, b| a.max(b))),
    row(("square_root", 8, LOOPS), "isqrt(n)", ["floor(sqrt({0}))", ""], eval!(|n| n.isqrt())),
    row(("triangular_root", 9, LOOPS), "(isqrt(8 * n + 1) - 1) // 2", ["floor((sqrt(8 * {0} + 1) - 1) / 2)", ""],
        eval!(|n| n.checked_mul(8).map(|n| ((n + 1).isqrt() - 1) / 2))),
    row(("times_phi", 7, LOOPS), "times_phi(n)", ["floor({0} * phi)", ""], eval!(|n| beatty(n, 1))),
    row(("times_root_2", 10, LOOPS), "times_root_2(n)", ["floor({0} * sqrt(2))", ""], eval!(|n| beatty(n, 2))),

    // Digits.
    row(("bit_xor", 6, COMMUTES), "a ^ b", ["{0} XOR {1}", ""], eval!(|a, b| a ^ b)),
    row(("bit_or", 8, COMMUTES), "a | b", ["{0} OR {1}", ""], eval!(|a, b| a | b)),
    row(("bit_and", 8, COMMUTES), "a & b", ["{0} AND {1}", ""], eval!(|a, b| a & b)),
    row(("bit_length", 6, COUNTS), "n.bit_length()", ["the bit length of {0}", ""], eval!(|n| Natural::BITS - n.leading_zeros())),
    row(("twos", 6, COUNTS), "(n & -n).bit_length() - 1", ["the exponent of 2 in {0}", ""],
        eval!(|n| (n > 0).then(|| n.trailing_zeros().into()))),
    row(("lowest_bit", 7, 0), "n & -n", ["the lowest set bit of {0}", ""], eval!(|n| n & n.wrapping_neg())),
    row(("odd_part", 7, 0), "n // (n & -n)", ["the odd part of {0}", ""], eval!(|n| n.checked_shr(n.trailing_zeros()))),
    row(("ones", 7, COUNTS), "n.bit_count()", ["the number of binary ones in {0}", ""], eval!(|n| n.count_ones())),
    row(("highest_bit", 9, 0), "(1 << n.bit_length()) // 2", ["the highest set bit of {0}", ""],
        eval!(|n| n.checked_ilog2().map_or(0, |bit| Natural::from(1u8) << bit))),
    row(("digit_sum", 9, LOOPS), "sum(digits(n))", ["the digit sum of {0}", ""], eval!(|n| digit_sum(n))),
    row(("fibonacci_floor", 11, LOOPS), "fibonacci_around(n)[0]", ["the largest Fibonacci number up to {0}", ""],
        eval!(|n| fibonacci_floor(n))),
    row(("zeckendorf_least", 9, LOOPS), "zeckendorf_least(n)", ["the least Zeckendorf term of {0}", ""],
        eval!(|n| std::iter::successors(Some(n), |&n| Some(n - fibonacci_floor(n)).filter(|&rest| rest > 0)).last())),

    // Divisors.
    row(("common_divisor", 7, COMMUTES | LOOPS), "gcd(a, b)", ["gcd({0}, {1})", ""], eval!(|a, b| gcd(a, b))),
    row(("count_factors", 6, COUNTS | FACTORS), "len(prime_factors(n))", ["the number of prime factors of {0}", ""],
        eval!(|n| with_factors(n, |primes| Some(primes.len() as u64)))),
    row(("count_distinct_factors", 8, COUNTS | FACTORS), "len(set(prime_factors(n)))", ["the number of distinct primes in {0}", ""],
        eval!(|n| with_factors(n, |primes| Some(primes.chunk_by(u64::eq).count() as u64)))),
    row(("count_divisors", 9, COUNTS | FACTORS), "len(divisors(n))", ["the number of divisors of {0}", ""],
        eval!(|n| with_factors(n, |primes| Some(primes.chunk_by(u64::eq).map(|run| run.len() as u64 + 1).product())))),
    row(("exponent_xor", 10, COUNTS | FACTORS), "xor(multiplicities(prime_factors(n)))", ["the XOR of the prime exponents of {0}", ""],
        eval!(|n| with_factors(n, |primes| Some(primes.chunk_by(u64::eq).fold(0, |sum, run| sum ^ run.len() as u64))))),
    row(("greatest_exponent", 10, COUNTS | FACTORS), "max([0] + multiplicities(prime_factors(n)))", ["the greatest prime exponent of {0}", ""],
        eval!(|n| with_factors(n, |primes| Some(primes.chunk_by(u64::eq).fold(0, |most, run| most.max(run.len() as u64)))))),
    row(("least_factor", 7, FACTORS), "prime_factors(n)[0]", ["the least prime factor of {0}", ""],
        eval!(|n| with_factors(n, |primes| primes.first().copied()))),
    row(("greatest_factor", 9, FACTORS), "prime_factors(n)[-1]", ["the greatest prime factor of {0}", ""],
        eval!(|n| with_factors(n, |primes| primes.last().copied()))),
    row(("count_primes", 7, COUNTS | SIEVES), "count_primes(n)", ["the number of primes up to {0}", ""],
        
        eval!(|n| (n <= MOST_COUNTED.into()).then(|| count_primes(n as u64).into()))),

    // Conditions on numbers.
    row(("is_odd", 2, CONDITION), "n % 2 == 1", ["{0} is odd", ""], eval!(|n| n % 2 == 1)),
    row(("equals", 2, CONDITION | COMMUTES), "a == b", ["{0} is {1}", ""], eval!(|a, b| a == b)),
    row(("is_less", 2, CONDITION), "a < b", ["{0} < {1}", ""], eval!(|a, b| a < b)),
    row(("is_a_prime", 5, CONDITION | FACTORS), "is_prime(n)", ["{0} is prime", ""],
        eval!(|n| u64::try_from(n).ok().and_then(|n| is_prime(n).value()))),
    row(("is_power", 4, CONDITION | LOOPS), "is_power(a, b)", ["{0} is a power of {1}", ""], eval!(|a, b| is_power(a, b))),
    row(("is_fibonacci", 7, CONDITION | LOOPS), "n == fibonacci_around(n)[0]", ["{0} is a Fibonacci number", ""],
        eval!(|n| fibonacci_floor(n) == n)),
    row(("is_square", 7, CONDITION | LOOPS), "isqrt(n) ** 2 == n", ["{0} is a square", ""], eval!(|n| n.isqrt().pow(2) == n)),

    // Numbers from a list.
    row(("length", 2, COUNTS), "len(v)", ["the number of {0}", "the number of heaps"], Fold(|v| v.len().value())),
    row(("total", 2, 0), "sum(v)", ["the sum of {0}", "sum"], Fold(|v| v.iter().try_fold(0, |sum, x| x.checked_add(sum)))),
    row(("nim_sum", 2, 0), "xor(v)", ["the XOR of {0}", "the XOR of the heaps"],
        Fold(|v| Some(v.iter().fold(0, |sum, x| sum ^ x)))),
    row(("greatest", 3, 0), "max(v)", ["the largest of {0}", "max"], Fold(|v| v.iter().max().copied())),
    row(("least", 3, 0), "min(v)", ["the smallest of {0}", "min"], Fold(|v| v.iter().min().copied())),
    row(("count_odd", 4, COUNTS), "sum(x % 2 for x in v)", ["the number of odd ones among {0}", "the number of odd heaps"],
        Fold(|v| v.iter().filter(|&x| x % 2 == 1).count().value())),
    row(("count_even", 5, COUNTS), "sum(1 - x % 2 for x in v)", ["the number of even ones among {0}", "the number of even heaps"],
        Fold(|v| v.iter().filter(|&x| x % 2 == 0).count().value())),
    row(("divisor_of_all", 6, 0), "gcd(*v)", ["the gcd of {0}", "the gcd of the heaps"],
        Fold(|v| Some(v.iter().fold(0, |all, &x| gcd(all, x))))),
    row(("mex", 6, 0), "mex(v)", ["the mex of {0}", "the mex of the heaps"], Fold(|v| Some(least_missing(v, 0)))),
    row(("mex_from_1", 6, 0), "mex([0, *v])", ["the least positive number missing from {0}", "the least positive number that is no heap"],
        Fold(|v| Some(least_missing(v, 1)))),
    row(("second_greatest", 6, 0), "sorted(v)[-2]", ["the second largest of {0}", "the second largest heap"],
        Fold(|v| in_order(v, v.len().checked_sub(2)?))),
    row(("second_least", 7, 0), "sorted(v)[1]", ["the second smallest of {0}", "the second smallest heap"],
        Fold(|v| in_order(v, 1))),
    row(("median", 7, 0), "sorted(v)[len(v) // 2]", ["the upper median of {0}", "the upper median"],
        Fold(|v| in_order(v, v.len() / 2))),
    row(("last", 5, ORDERED), "v[-1]", ["the last of {0}", "the last heap"], Fold(|v| v.last().copied())),
    row(("place_of_least", 6, COUNTS | ORDERED), "v.index(min(v))", ["the index from 0 of the first minimum of {0}", "the index from 0 of the first minimum"],
        Fold(|v| (0..v.len()).min_by_key(|&place| v[place])?.value())),
    row(("place_of_greatest", 7, COUNTS | ORDERED), "v.index(max(v))", ["the index from 0 of the first maximum of {0}", "the index from 0 of the first maximum"],
        Fold(|v| (0..v.len()).min_by_key(|&place| !v[place])?.value())),
    row(("leading_ones", 6, COUNTS | ORDERED), "count_leading(v, 1)", ["the number of leading 1s in {0}", "the number of leading 1s"],
        Fold(|v| v.iter().take_while(|&&x| x == 1).count().value())),
    row(("opening_run", 7, COUNTS | ORDERED), "count_leading(v, v[0])", ["the length of the opening run of {0}", "the length of the opening run of equal heaps"],
        Fold(|v| v.chunk_by(Natural::eq).next()?.len().value())),
    row(("count_of", 3, COUNTS), "v.count(n)", ["the number of {0} equal to {1}", "the number of heaps equal to {1}"],
        Lookup(|v, n| v.iter().filter(|&&x| x == n).count().value())),
    row(("item", 6, ORDERED), "v[n]", ["the entry at index {1} of {0}", ""],
        Lookup(|v, n| v.get(usize::try_from(n).ok()?).copied())),

    // Conditions on a list.
    row(("any_odd", 4, CONDITION), "any(x % 2 == 1 for x in v)", ["one of {0} is odd", "some heap is odd"],
        Fold(|v| v.iter().any(|x| x % 2 == 1).value())),
    row(("any_even", 5, CONDITION), "any(x % 2 == 0 for x in v)", ["one of {0} is even", "some heap is even"],
        Fold(|v| v.iter().any(|x| x % 2 == 0).value())),
    row(("all_equal", 5, CONDITION), "len(set(v)) <= 1", ["{0} are all equal", ""],
        Fold(|v| v.iter().all(|x| *x == v[0]).value())),
    row(("contains", 4, CONDITION), "n in v", ["{1} is one of {0}", "some heap is {1}"], Lookup(|v, n| v.contains(&n).value())),

    // Lists from a list. The wording is a step in making one.
    row(("ascending", 3, 0), "sorted(v)", ["sort them", "the sorted heaps"], View(|v| { v.sort_unstable(); Some(()) })),
    row(("multiplicities", 4, COUNTS), "multiplicities(v)", ["count how often each value occurs", "the multiplicities of the heap sizes"],
        View(multiplicities)),
    row(("distinct", 5, 0), "sorted(set(v))", ["keep one of each value, in rising order", "the distinct heap sizes"],
        View(|v| { v.sort_unstable(); v.dedup(); Some(()) })),
    row(("nonzero", 5, 0), "[x for x in v if x > 0]", ["drop the zeros", "the nonempty heaps"], View(|v| keep(v, |x, _| x > 0))),
    row(("odd_places", 4, ORDERED), "v[::2]", ["keep every other one, starting from the first", "the 1st, 3rd, 5th, ... heaps"],
        View(|v| keep(v, |_, place| place % 2 == 0))),
    row(("even_places", 4, ORDERED), "v[1::2]", ["keep every other one, starting from the second", "the 2nd, 4th, 6th, ... heaps"],
        View(|v| keep(v, |_, place| place % 2 == 1))),
    row(("odd_places_from_end", 4, ORDERED), "v[::-2]", ["keep every other one, starting from the last", "the 1st, 3rd, 5th, ... heaps from the end"],
        View(|v| { v.reverse(); keep(v, |_, place| place % 2 == 0) })),
    row(("backwards", 5, ORDERED), "v[::-1]", ["reverse them", "the heaps in reverse"], View(|v| { v.reverse(); Some(()) })),
    row(("but_first", 4, ORDERED), "v[1:]", ["drop the first", "the heaps after the first"],
        View(|v| keep(v, |_, place| place > 0))),
    row(("but_last", 6, ORDERED), "v[:-1]", ["drop the last", "the heaps before the last"], View(|v| { v.pop(); Some(()) })),
    row(("gaps", 4, ORDERED), "gaps(v)", ["take each one's distance from the one before (the first's from 0)", "the gaps between neighbours (the first from 0)"],
        View(|v| { let mut last = 0; change_each(v, |x, _| Some(x.abs_diff(std::mem::replace(&mut last, x)))) })),
    row(("less_index", 6, ORDERED), "[x - i for i, x in enumerate(v)]", ["subtract from each its index from 0", "the heaps, each less its index from 0,"],
        View(|v| change_each(v, Natural::checked_sub))),
    row(("indices_of_odd", 6, COUNTS | ORDERED), "[i for i, x in enumerate(v) if x % 2 == 1]", ["take the indices from 0 of the odd ones", "the indices from 0 of the odd heaps"],
        View(|v| { change_each(v, |x, place| Some(x % 2 * (place + 1)))?; v.retain(|x| *x > 0); change_each(v, |x, _| Some(x - 1)) })),
    row(("column_sums", 5, COUNTS), "column_sums(v)", ["write them in binary and count the ones in each column", "the column sums of the heaps in binary"],
        View(column_sums)),
];
