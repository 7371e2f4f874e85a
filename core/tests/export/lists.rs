//! What is exported: between them, these reach every formula and table.

const ANY: Option<u64> = None;

/// The spec, the format, and `up_to`. `inputs::case` gives the letters their meanings.
pub const TASKS: &[(&str, &str, Option<u64>)] = &[
    ("prime", "T: n", ANY),
    ("divisor", "n", ANY),
    ("one-two-k:k", "T: n k", ANY),
    ("divisor", "T: n", ANY),
    ("divisor normal", "*: n", ANY),
    ("divisor-nim", "0: n", ANY),
    ("divisor-nim misere", "T: n", ANY),
    ("divisor-nim misere", "T: c a[c]", Some(1 << 40)),
    ("nim", "0: c a[c]", ANY),
    ("one-two-k:k misere", "*: k c a[c]", ANY),
    ("subtraction:1..k", "T: n k", ANY),
    ("subtraction:l..r", "T: c l r a[c]", ANY),
    ("subtraction:l..r misere", "T: l r if int read", ANY),
    ("subtraction:k", "T: n k", ANY),
    ("subtraction:powers-of-x", "T: n x", ANY),
    ("moore:k", "T: c k a[c]", ANY),
    ("moore:c", "0: c a[c] b[c]", ANY),
    ("moore:k", "T: n k", ANY),
    ("moore:x misere", "T: c x a[c]", ANY),
    ("staircase", "T: g c a[c]", ANY),
    ("staircase misere", "T: n", ANY),
    ("wythoff", "T: b a", ANY),
    ("wythoff misere", "T: a b", ANY),
    ("euclid", "T: a b", ANY),
    ("fibonacci-nim", "T: n", ANY),
    ("fibonacci-nim", "T: a b", ANY),
    // Tables from the amounts of each case.
    ("subtraction:s", "*: n d s[d]", ANY),
    ("subtraction:s misere", "*: n d s[d]", ANY),
    ("subtraction:1..3,x,s misere", "T: d s[d] x c a[c]", ANY),
    ("subtraction:x..y,powers-of-s", "T: x y s a b", Some(300)),
    // Tables of one period.
    ("subtraction:1,3,4", "T: n", ANY),
    ("subtraction:1,10,37,46,47", "T: n", ANY),
    ("octal:0.127", "T: a b", ANY),
    // Tables that a loop fills.
    ("subtraction:squares", "T: n", Some(100_000)),
    ("subtraction:fibonacci", "T: a b f", Some(1000)),
    ("subtraction:primes,cubes misere", "T: n", Some(3000)),
    (
        "subtraction:6,40..44,prime-powers,factorials,powers-of-10",
        "T: a b",
        Some(2000),
    ),
    // Stored tables.
    ("grundys-game", "T: n", Some(20_000)),
    ("grundys-game", "T: c a[c]", Some(5000)),
    ("kayles misere", "T: n", Some(20)),
    ("subtraction:squares", "T: n", Some(0)),
    // Misere quotients.
    ("kayles misere", "T: n", ANY),
    ("kayles misere", "T: c a[c]", ANY),
    ("octal:0.644 misere", "T: a b f", ANY),
    ("dawsons-kayles misere", "T: c a[c]", Some(33)),
    ("grundys-game misere", "T: a b", Some(28)),
    // As a 32-bit judge compiles it.
    ("divisor", "*: n", ANY),
];

/// The spec, the format, the line, inputs that are answered, and inputs that are refused.
type Shape = (
    &'static str,
    &'static str,
    &'static str,
    &'static [&'static str],
    &'static [&'static str],
);

#[rustfmt::skip]
pub const SHAPES: [Shape; 9] = [
    ("staircase", "T: n _ p[n-1]", "{winner}", &["3 3 0 2 1 4 1 1 1 1 2 5 3"], &["1 0 5", "1 2 1"]),
    ("nim", "T: n (a _)[n] _[2]", "Case #{i}: {winner} {grundy}", &["2 2 5 -7 6 1 0 -1 0 3 3"], &["1 1 5 x 0 0"]),
    ("nim", "*: r c a[r*c]", "{i}{grundy}", &["2 2 1 2 4 8 0 7 1 1 3"], &[]),
    ("wythoff", "0: a b", "{i}. {winner}", &["1 2\n0 5\n3 5\n0 0\n", "5 0 00 1 0\n", "0 0"], &["1 2", "0 1 3", ""]),
    ("subtraction:1..k", "0: n k a[n]", "{winner}", &["0 3 2 3 4 8 0 0", "1 2 4 0"], &["1 0 4 0 0"]),
    ("subtraction:s", "n (s a)[n]", "{grundy}", &["3 1 10 3 11 4 1000000000000"], &["1 0 5"]),
    ("staircase", "n (a b)[n] c", "{grundy}", &["2 1 2 4 8 16"], &[]),
    ("euclid", "n a[n]", "{grundy}", &["2 5 38"], &["3 1 2 3"]),
    ("fibonacci-nim", "*: n a[n]", "{winner}", &["1 13 2 13 13"], &["0", "3 1 2 3"]),
];

/// The samples of published problems: the spec, the format, the words, the input and the output.
#[rustfmt::skip]
pub const SAMPLES: [(&str, &str, [&str; 2], &str, &str); 7] = [
    ("one-two-k:k", "T: n k", ["Alice", "Bob"], "4\n0 3\n3 3\n3 4\n4 4", "Bob\nAlice\nBob\nAlice\n"),
    ("nim", "T: n a[n]", ["first", "second"], "3\n4\n5 7 2 5\n2\n4 1\n3\n3 5 6", "first\nfirst\nsecond\n"),
    ("grundys-game", "T: n", ["first", "second"], "3\n6\n7\n8", "first\nsecond\nfirst\n"),
    ("subtraction:prime-powers", "T: n", ["October wins!", "Roy wins!"], "2\n4\n9", "October wins!\nOctober wins!\n"),
    ("wythoff", "a b", ["1", "0"], "8 4", "1\n"),
    ("nim misere", "T: n a[n]", ["John", "Brother"], "2\n3\n3 5 1\n1\n1", "John\nBrother\n"),
    ("subtraction:squares", "n", ["true", "false"], "2", "false\n"),
];

/// Inputs that the judge and the program both refuse, after the same answers.
pub const FAULTS: [(&str, &str, &[&str]); 7] = [
    (
        "prime",
        "T: n",
        &["", "2 4", "2 4 -1", "1 2.5", "1 18446744073709551616"],
    ),
    ("divisor", "n", &["0"]),
    ("one-two-k:k", "T: n k", &["2 1 1 5 0", "1 5"]),
    ("nim", "0: c a[c]", &["1 5", "1 5 1000000000000000000 1"]),
    ("subtraction:l..r", "T: c l r a[c]", &["1 0 0 3", "1 0 4 3"]),
    (
        "subtraction:s",
        "*: n d s[d]",
        &["5 1 1 5 0", "5 2 1 0", "5 1 1 5"],
    ),
    (
        "subtraction:x..y,powers-of-s",
        "T: x y s a b",
        &["1 3 2 2 1 1", "1 2 3 1 1 1"],
    ),
];
