//! Published games. A brute force here gives the examples, and the editorial's formula is held
//! against the conjecture at large heaps.

use std::collections::HashMap;
use std::ops::RangeInclusive;

use stonegames::{Conjecture, guess};

type Position = Vec<u64>;
type Moves<'a> = &'a dyn Fn(&[u64]) -> Vec<Position>;

/// Who wins each position. `stuck` is the answer where there is no move.
fn winners(positions: &[Position], stuck: bool, moves: Moves) -> Vec<bool> {
    fn wins(at: &[u64], stuck: bool, moves: Moves, memo: &mut HashMap<Position, bool>) -> bool {
        if let Some(&known) = memo.get(at) {
            return known;
        }
        let options = moves(at);
        let answer = options.is_empty() && stuck
            || options.iter().any(|next| !wins(next, stuck, moves, memo));
        memo.insert(at.into(), answer);
        answer
    }
    let mut memo = HashMap::new();
    (positions.iter().map(|at| wins(at, stuck, moves, &mut memo))).collect()
}

/// The Grundy values of the first heaps, where `options` gives the values one move away.
pub fn values(count: usize, options: impl Fn(usize, &[u64]) -> Vec<u64>) -> Vec<u64> {
    let mut values = Vec::new();
    for heap in 0..count {
        let reached = options(heap, &values);
        values.push((0..).find(|value| !reached.contains(value)).unwrap());
    }
    values
}

pub fn grid(ranges: &[RangeInclusive<u64>]) -> Vec<Position> {
    ranges.iter().fold(vec![vec![]], |starts, range| {
        let longer = |start: &Position| {
            range
                .clone()
                .map(|n| [start, &[n][..]].concat())
                .collect::<Vec<_>>()
        };
        starts.iter().flat_map(longer).collect()
    })
}

pub fn lists(longest: usize, heaps: RangeInclusive<u64>) -> Vec<Position> {
    (1..=longest)
        .flat_map(|length| grid(&vec![heaps.clone(); length]))
        .collect()
}

/// Heaps up to about 1e9, many of them of the kinds at which formulas differ.
pub fn large_heaps() -> Vec<u64> {
    let mut random = fastrand::Rng::with_seed(3);
    let near_powers = (1..30).flat_map(|k| [(1 << k) - 1, 1 << k, 3 << k]);
    let near_primes = [499_999_993, 2 * 499_999_993, 31_607 * 31_607];
    let plain = (0..100).map(|_| random.u64(1..=1_000_000_000));
    near_powers.chain(near_primes).chain(plain).collect()
}

pub fn large_lists() -> Vec<Position> {
    let mut random = fastrand::Rng::with_seed(4);
    let list = |_| {
        let pool = [
            1,
            1,
            2,
            4,
            2 * random.u64(1..500_000_000),
            random.u64(1..=1_000_000_000),
        ];
        let pool = &pool[random.usize(..3)..random.usize(3..=6)];
        (0..random.u8(1..12))
            .map(|_| pool[random.usize(..pool.len())])
            .collect()
    };
    (0..500)
        .map(list)
        .chain((1..12).map(|length| vec![1; length]))
        .collect()
}

pub fn singles(heaps: impl IntoIterator<Item = u64>) -> Vec<Position> {
    heaps.into_iter().map(|heap| vec![heap]).collect()
}

fn says(found: Option<Conjecture>, phrase: &str) -> Conjecture {
    let found = found.unwrap_or_else(|| panic!("nothing was found, not {phrase:?}"));
    assert!(found.text().contains(phrase), "no {phrase:?} in:\n{found}");
    found
}

fn check(
    small: &[Position],
    wins: &[bool],
    phrase: &str,
    large: &[Position],
    truth: impl Fn(&[u64]) -> bool,
) {
    let found = says(guess(small, wins).unwrap(), phrase);
    assert_eq!(found.checked(), small.len() as u64);
    for position in small.iter().chain(large) {
        assert_eq!(
            found.first_wins(position),
            Ok(truth(position)),
            "{position:?}: {found}"
        );
    }
}

fn check_heap(
    heaps: RangeInclusive<u64>,
    stuck: bool,
    moves: impl Fn(u64) -> Vec<u64>,
    phrase: &str,
    truth: impl Fn(u64) -> bool,
) {
    let small = singles(heaps);
    let wins = winners(&small, stuck, &|at| singles(moves(at[0])));
    check(&small, &wins, phrase, &singles(large_heaps()), |at| {
        truth(at[0])
    });
}

fn check_values(values: &[u64], phrase: &str, truth: impl Fn(u64) -> u64) {
    let found = says(
        guess(singles(0..values.len() as u64), values).unwrap(),
        phrase,
    );
    for heap in (0..values.len() as u64).chain(large_heaps()) {
        assert_eq!(found.grundy(&[heap]), Ok(truth(heap)), "{heap}: {found}");
    }
}

fn check_lists(
    small: &[Position],
    stuck: bool,
    moves: Moves,
    phrase: &str,
    truth: impl Fn(&[u64]) -> bool,
) {
    check(
        small,
        &winners(small, stuck, moves),
        phrase,
        &large_lists(),
        truth,
    );
}

pub fn count_factors(n: u64) -> u32 {
    match (2..=n.isqrt()).find(|&d| n.is_multiple_of(d)) {
        Some(d) => 1 + count_factors(n / d),
        None => u32::from(n > 1),
    }
}

fn inner_divisors(n: u64) -> impl Iterator<Item = u64> {
    (2..n).filter(move |&d| n.is_multiple_of(d))
}

fn xor<'a>(heaps: impl IntoIterator<Item = &'a u64>) -> u64 {
    heaps.into_iter().fold(0, |sum, heap| sum ^ heap)
}

/// The position with one number changed.
fn with(at: &[u64], index: usize, heap: u64) -> Position {
    [&at[..index], &[heap], &at[index + 1..]].concat()
}

fn sorted(mut heaps: Position) -> Position {
    heaps.retain(|&heap| heap > 0);
    heaps.sort_unstable();
    heaps
}

fn nim(at: &[u64], may_move: impl Fn(u64) -> bool) -> Vec<Position> {
    let options = |i: usize| (0..at[i]).map(move |left| sorted(with(at, i, left)));
    (0..at.len())
        .filter(|&i| may_move(at[i]))
        .flat_map(options)
        .collect()
}

#[test]
fn take_one_or_a_prime() {
    let moves = |n| {
        (1..=n)
            .filter(|&take| count_factors(take) < 2)
            .map(|take| n - take)
            .collect()
    };
    check_heap(
        0..=399,
        false,
        moves,
        "exactly when n mod 4 is not 0.",
        |n| n % 4 > 0,
    );
}

#[test]
fn the_divisor_game() {
    let phrase = "the number of prime factors of n is not 2.";
    check_heap(
        1..=999,
        true,
        |n| inner_divisors(n).collect(),
        phrase,
        |n| count_factors(n) != 2,
    );
}

#[test]
fn take_one_two_or_k() {
    let small = grid(&[0..=79, 3..=27]);
    let moves = |at: &[u64]| {
        let left = [1, 2, at[1]]
            .into_iter()
            .filter_map(|take| at[0].checked_sub(take));
        left.map(|left| with(at, 0, left)).collect()
    };
    let near_cycles = |k: u64| (0..5).map(move |back| vec![7 * (k + 1) - back, k]);
    let large: Vec<_> = large_heaps()
        .into_iter()
        .flat_map(|k| near_cycles(k + 2))
        .collect();
    check(
        &small,
        &winners(&small, false, &moves),
        "where r = a mod (b + 1).",
        &large,
        |at| {
            let (n, k) = (at[0], at[1]);
            match k % 3 {
                0 => n % (k + 1) % 3 > 0 || n % (k + 1) == k,
                _ => n % 3 > 0,
            }
        },
    );
}

#[test]
fn take_l_to_r() {
    let mut small = grid(&[0..=39, 1..=8, 1..=12]);
    small.retain(|at| at[1] <= at[2]);
    let moves = |at: &[u64]| {
        (at[1]..=at[2].min(at[0]))
            .map(|take| with(at, 0, at[0] - take))
            .collect()
    };
    let heaps = large_heaps();
    let large: Vec<_> = heaps
        .windows(3)
        .map(|n| vec![n[0], n[1].min(n[2]), n[1].max(n[2])])
        .collect();
    let truth = |at: &[u64]| at[0] % (at[1] + at[2]) >= at[1];
    check(
        &small,
        &winners(&small, false, &moves),
        "a mod (b + c) >= b.",
        &large,
        truth,
    );
}

#[test]
fn codeforces_1537d() {
    let moves = |n| inner_divisors(n).map(|d| n - d).collect();
    let truth = |n: u64| n.is_multiple_of(2) && !(n.is_power_of_two() && n.ilog2() % 2 == 1);
    check_heap(
        1..=2499,
        false,
        moves,
        "n is even, and n is not an odd power of 2.",
        truth,
    );
}

#[test]
fn codeforces_1370c() {
    let moves = |n| {
        let odd = inner_divisors(n)
            .chain([n])
            .filter(|&d| d > 1 && d % 2 == 1);
        odd.map(|d| n / d).chain((n > 1).then(|| n - 1)).collect()
    };
    let truth =
        |n: u64| n == 2 || !(n.is_power_of_two() || n.is_multiple_of(2) && count_factors(n) == 2);
    check_heap(1..=2499, false, moves, "n is not a power of 2", truth);
}

#[test]
fn laskers_nim() {
    let values = values(300, |n, g| {
        (1..n)
            .map(|a| g[a] ^ g[n - a])
            .chain(g.iter().copied())
            .collect()
    });
    check_values(&values, "n + 1, if n mod 4 is 3;", |n| match n % 4 {
        0 => n.saturating_sub(1),
        3 => n + 1,
        _ => n,
    });
}

#[test]
fn take_at_least_half() {
    let values = values(600, |n, g| g.iter().copied().take(n / 2 + 1).collect());
    check_values(&values, "is the bit length of n.", |n| {
        (64 - n.leading_zeros()).into()
    });
}

#[test]
fn wythoff() {
    let small = grid(&[0..=49, 0..=49]);
    let moves = |at: &[u64]| {
        let both = (1..=at[0].min(at[1])).map(|take| vec![at[0] - take, at[1] - take]);
        let one = (0..2).flat_map(|i| (0..at[i]).map(move |left| with(at, i, left)));
        one.chain(both).collect()
    };
    let lower = |d: u64| (d + (5 * u128::from(d).pow(2)).isqrt() as u64) / 2;
    let near = |d| [0, 1].map(|more| vec![lower(d) + d + more, lower(d) + more]);
    let large: Vec<_> = large_heaps().into_iter().flat_map(near).collect();
    let truth = |at: &[u64]| at[0].min(at[1]) != lower(at[0].abs_diff(at[1]));
    let phrase = "min(a, b) is not floor(|a - b| * phi).";
    check(
        &small,
        &winners(&small, false, &moves),
        phrase,
        &large,
        truth,
    );
}

#[test]
fn empty_and_divide() {
    let small = grid(&[1..=50, 1..=50]);
    let moves = |at: &[u64]| {
        at.iter()
            .flat_map(|&n| (1..n).map(move |a| vec![a, n - a]))
            .collect()
    };
    let large: Vec<_> = large_heaps().windows(2).map(Vec::from).collect();
    let truth = |at: &[u64]| at.iter().any(|n| n % 2 == 0);
    check(
        &small,
        &winners(&small, false, &moves),
        "is even",
        &large,
        truth,
    );
}

#[test]
fn misere_nim() {
    let truth = |at: &[u64]| (xor(at) == 0) == at.iter().all(|&heap| heap == 1);
    check_lists(
        &lists(5, 1..=7),
        true,
        &|at| nim(at, |_| true),
        "if max < 2, ",
        truth,
    );
}

#[test]
fn staircase() {
    let moves = |at: &[u64]| {
        let lower = |i: usize, take| match with(at, i, at[i] - take) {
            next if i == 0 => next,
            next => with(&next, i - 1, at[i - 1] + take),
        };
        (0..at.len())
            .flat_map(|i| (1..=at[i]).map(move |take| lower(i, take)))
            .collect()
    };
    let phrase = "the XOR of the 1st, 3rd, 5th, ... heaps is not 0.";
    check_lists(&lists(5, 0..=3), false, &moves, phrase, |at| {
        xor(at.iter().step_by(2)) > 0
    });
}

#[test]
fn greedy_nim() {
    let moves = |at: &[u64]| nim(at, |heap| Some(&heap) == at.iter().max());
    let truth = |at: &[u64]| {
        at.iter()
            .filter(|&heap| Some(heap) == at.iter().max())
            .count()
            % 2
            == 1
    };
    check_lists(
        &lists(4, 1..=7),
        false,
        &moves,
        "the number of heaps equal to the largest heap is odd.",
        truth,
    );
}

#[test]
fn cses_2208() {
    let moves = |at: &[u64]| {
        let choices: Vec<_> = at.iter().map(|&heap| heap - 1..=heap).collect();
        grid(&choices)
            .into_iter()
            .filter(|next| next != at)
            .map(sorted)
            .collect()
    };
    let truth = |at: &[u64]| at.iter().any(|heap| heap % 2 == 1);
    check_lists(&lists(4, 1..=7), false, &moves, "some heap is odd.", truth);
}

#[test]
fn codeforces_1396b() {
    // A state starts with the heap just used.
    let moves = |at: &[u64]| {
        let take = |i: usize| [vec![at[i] - 1], sorted(with(&at[1..], i - 1, at[0]))].concat();
        (1..at.len()).map(take).collect()
    };
    let small = lists(4, 1..=9);
    let starts: Vec<_> = small
        .iter()
        .map(|heaps| [&[0], &heaps[..]].concat())
        .collect();
    let phrase = "exactly when the sum is odd, or 2 * max > sum.";
    check(
        &small,
        &winners(&starts, false, &moves),
        phrase,
        &large_lists(),
        |at| {
            let sum: u64 = at.iter().sum();
            sum % 2 == 1 || at.iter().any(|heap| 2 * heap > sum)
        },
    );
}

#[test]
fn codeforces_1695b() {
    let moves = |at: &[u64]| {
        (0..at[0])
            .map(|left| [&at[1..], &[left]].concat())
            .collect()
    };
    let truth =
        |at: &[u64]| at.len() % 2 == 1 || (0..at.len()).min_by_key(|&i| at[i]).unwrap() % 2 == 1;
    check_lists(
        &lists(5, 1..=5),
        false,
        &moves,
        "the first minimum is odd.",
        truth,
    );
}

/// Codeforces 603C with an odd k: take one, or replace 2n by n.
#[test]
fn a_recurrence() {
    fn truth(n: u64) -> u64 {
        match n {
            0..5 => [0, 1, 0, 1, 2][n as usize],
            _ if n % 2 == 1 => 0,
            _ => 1 + u64::from(truth(n / 2) == 1),
        }
    }
    let values = values(400, |n, g| match n {
        0 => vec![],
        _ => vec![g[n - 1], g[if n % 2 == 0 { n / 2 } else { n - 1 }]],
    });
    check_values(&values, "2, if g(floor(n / 2)) is 1;", truth);
}

/// Take up to a third: the losing heaps grow by half.
#[test]
fn thresholds_that_grow() {
    let losing = || std::iter::successors(Some(0), |n| Some(n * 3 / 2 + 1));
    let truth = |n| losing().find(|&lost| lost >= n) != Some(n);
    let small = singles(0..600);
    let wins = winners(&small, false, &|at| singles(at[0] - at[0] / 3..at[0]));
    let large = singles(losing().take(50).chain(large_heaps()));
    check(
        &small,
        &wins,
        "S is 0, 1, 2, 4, 7, 11, 17, 26, ...",
        &large,
        |at| truth(at[0]),
    );
}

#[test]
fn kayles_has_a_period_with_exceptions() {
    let values = values(300, |n, g| {
        let rests = (1..=n.min(2)).map(|take| n - take);
        rests
            .flat_map(|rest| (0..=rest).map(move |a| g[a] ^ g[rest - a]))
            .collect()
    });
    let fold = |n: u64| if n < 72 { n } else { 72 + n % 12 };
    check_values(&values, "g(57) = 4, g(70) = 6.", |n| {
        values[fold(n) as usize]
    });
}
