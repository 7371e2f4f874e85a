//! Numbers and inputs that try the edges.

use fastrand::Rng;

/// Powers of primes, strong pseudoprimes, and products of large primes.
const HARD: [u64; 8] = [
    41 * 41,
    41 * 43 * 47,
    12_327_121,
    124_376_107_291,
    3_215_031_751,
    3_825_123_056_546_413_051,
    2_642_239 * 2_642_239 * 2_642_239,
    4_294_967_291 * 4_294_967_279,
];

/// Small, of any size, or at the top.
pub fn number(random: &mut Rng, least: u64, most: u64) -> u64 {
    let number = match random.u8(0..8) {
        0 | 1 => random.u64(0..3),
        2 | 3 => random.u64(0..30),
        4 => most.saturating_sub(random.u64(0..4)),
        5 => random.u64(..=most),
        _ => random.u64(..=most) >> random.u32(0..=most.max(1).ilog2()),
    };
    number.clamp(least, most)
}

/// Every small heap, the hard ones, and some of any size.
pub fn lone_heaps(random: &mut Rng, least: u64, most: u64) -> Vec<u64> {
    let heaps = (least..1300).chain(HARD).chain([most]);
    let others = (0..100).map(|_| number(random, least, most));
    heaps.filter(|&heap| heap <= most).chain(others).collect()
}

/// A case of these items. The letter says what each is: `c` and `d` are lengths, `k`, `l` and `r`
/// any parameters, `s`, `x` and `y` small parameters, and the rest are heaps. No number
/// exceeds `top`.
pub fn case(random: &mut Rng, items: &str, least: u64, most: u64, top: u64) -> String {
    let (mut numbers, mut length, mut l) = (Vec::new(), 0, 1);
    for item in items.split(' ') {
        for _ in 0..if item.contains(['[', '(']) { length } else { 1 } {
            numbers.push(match &item[..1] {
                "c" => random.u64(0..5),
                "d" => random.u64(1..4),
                "k" | "l" => number(random, 1, top),
                "r" => number(random, l, top),
                "s" | "x" => random.u64(2..12),
                "y" => random.u64(12..30),
                _ => number(random, least, most),
            });
        }
        match item {
            "c" | "d" => length = numbers[numbers.len() - 1],
            "l" => l = numbers[numbers.len() - 1],
            _ => {}
        }
    }
    String::from_iter(numbers.iter().map(|number| format!("{number} "))) + "\r\n"
}

/// Pairs at and beside the lost ones of Wythoff's game, where floats go wrong. They are also the
/// longest games of Euclid's, and the edges of Fibonacci Nim.
pub fn near_fibonacci_pairs() -> Vec<[u64; 2]> {
    let next = |&[a, b]: &[u64; 2]| Some([b, a.checked_add(b)?]);
    let pairs = std::iter::successors(Some([1, 1]), next);
    let small = (0..9).flat_map(|a| (0..9).map(move |b| [a, b]));
    let near = pairs.flat_map(|[a, b]| {
        [
            [a, b],
            [b, a],
            [a - 1, b],
            [a + 1, b + 1],
            [b, b],
            [b, b - 1],
        ]
    });
    small.chain(near).collect()
}

/// A function with no pattern, for numbers up to `last`.
pub fn noise(last: usize) -> impl Fn(u64) -> u8 + Clone + Send + Sync {
    let mut bytes = vec![0; last + 1];
    Rng::with_seed(1).fill(&mut bytes);
    move |n| bytes[n as usize]
}
