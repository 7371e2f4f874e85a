//! Guessing from a game. Each result is held against the editorial's formula at large heaps.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use stonegames::{Conjecture, ErrorKind, Game, guess_game, host};

use crate::assert_fails;
use crate::games::{count_factors, grid, large_heaps, large_lists, singles};

const SOME_HEAPS: &str = "valid = lambda *a: len(a) >= 1 and min(a) >= 1";
const NIM: &str = "lambda *a: [put(a, i, m) for i in range(len(a)) for m in range(a[i])]";

fn found(rule: &str) -> Conjecture {
    guess_game(rule).unwrap().expect(rule)
}

fn check(rule: &str, proved: bool, positions: &[Vec<u64>], wins: fn(&[u64]) -> bool) -> Conjecture {
    let found = found(rule);
    assert_eq!(found.proved(), proved, "{found}");
    assert_eq!(found.text().starts_with("Conjecture: "), !proved, "{found}");
    for at in positions {
        assert_eq!(found.first_wins(at), Ok(wins(at)), "{at:?}: {found}");
    }
    found
}

fn heaps() -> Vec<Vec<u64>> {
    singles((1..40).chain(large_heaps()))
}

/// Each start, followed by a heap.
fn after(starts: &[&[u64]]) -> Vec<Vec<u64>> {
    let each =
        |start: &&[u64]| Vec::from_iter(heaps().iter().map(|heap| [start, &heap[..]].concat()));
    starts.iter().flat_map(each).collect()
}

fn xor(heaps: impl Iterator<Item = u64>) -> u64 {
    heaps.fold(0, |total, heap| total ^ heap)
}

#[test]
fn grundy_values_of_heaps_are_found_and_proved() {
    let values = |rule, truth: fn(u64) -> u64| {
        let found = found(rule);
        assert!(found.proved(), "{found}");
        for n in (0..40).chain(large_heaps()) {
            assert_eq!(found.grundy(&[n, 0]), Ok(truth(n)), "{n}: {found}");
        }
    };
    values(
        "lambda n: [n - t for t in range(1, n + 1) if t == 1 or is_prime(t)]",
        |n| n % 4,
    );
    values("lambda n: [a for a in range(n // 2 + 1) if n]", |n| {
        (64 - n.leading_zeros()).into()
    });
    values(
        "lambda n: [a for a in range(n)] + [(a, n - a) for a in range(1, n)]",
        |n| [n.saturating_sub(1), n, n, n + 1][n as usize % 4],
    );
    values("lambda n: [n - t for t in range(1, 101) if t <= n]", |n| {
        n % 101
    });
    values("subtraction:1,3,4", |n| {
        [0, 1, 0, 1, 2, 3, 2][n as usize % 7]
    });
}

#[test]
fn games_on_divisors_are_conjectures() {
    let rule = |options| format!("lambda n: {options}; valid = lambda n: n >= 1");
    let found = check(
        &(rule("[d for d in range(2, n) if n % d == 0]") + "; misere"),
        false,
        &heaps(),
        |at| count_factors(at[0]) != 2,
    );
    assert_fails(found.first_wins(&[0]), ErrorKind::InvalidPosition, "n >= 1");
    assert_fails(
        found.first_wins(&[4, 6]),
        ErrorKind::InvalidPosition,
        "single heaps",
    );
    check(
        &rule("[n // d for d in range(3, n + 1, 2) if n % d == 0] + [n - 1] * (n > 1)"),
        false,
        &heaps(),
        |at| at[0] == 2 || !at[0].is_power_of_two() && (at[0] % 4 != 2 || count_factors(at[0]) > 2),
    );
}

#[test]
fn parameters_come_first() {
    let found = check(
        "lambda n: [n - t for t in (1, 2, k) if t <= n]; valid = lambda n: k >= 3",
        false,
        &after(&[&[3], &[4], &[999], &[1000]]),
        |at| match (at[0], at[1]) {
            (k, n) if k % 3 > 0 => n % 3 > 0,
            (k, n) => n % (k + 1) % 3 > 0 || n % (k + 1) == k,
        },
    );
    assert_eq!(found.parameter_names(), ["k"]);
    let ranges = after(&[&[1, 1], &[2, 5], &[700, 12_345]]);
    check("subtraction:l..r", false, &ranges, |at| {
        at[2] % (at[0] + at[1]) >= at[0]
    });
}

#[test]
fn games_of_a_few_numbers_are_proved() {
    check(
        "lambda a, b: [(x, n - x) for n in (a, b) for x in range(1, n)]; valid = lambda a, b: a >= 1 and b >= 1",
        true,
        &after(&[&[1], &[2], &[u64::MAX]]),
        |at| at[0] % 2 == 0 || at[1] % 2 == 0,
    );
    check(
        "lambda a, b, c: [put((a, b, c), i, x) for i in range(3) for x in range((a, b, c)[i])]",
        true,
        &after(&[&[0, 0], &[5, 6], &[1 << 20, 3 << 20]]),
        |at| at[0] ^ at[1] != at[2],
    );
    let found = check(
        "lambda n, turn: [(n - t, 1 - turn) for t in ((1, 3) if turn else (1, 2)) if t <= n]; \
         valid = lambda n, turn: turn <= 1",
        true,
        &[
            grid(&[4..=9, 0..=1]),
            vec![vec![u64::MAX, 0], vec![u64::MAX, 1]],
        ]
        .concat(),
        |at| at[1] == 0,
    );
    assert!(found.text().contains("exactly when turn is 0."), "{found}");
}

#[test]
fn lists_are_proved_only_for_some_lengths() {
    let found = check(
        &format!("{NIM}; {SOME_HEAPS}; misere"),
        false,
        &large_lists(),
        |at| (xor(at.iter().copied()) != 0) != at.iter().all(|&heap| heap == 1),
    );
    assert!(found.text().contains("of length 1, 2, 3"), "{found}");
    check(
        &format!(
            "lambda last, *a: [(i, *put(a, i, a[i] - 1)) for i in range(len(a)) if a[i] and i != last]; \
             start = lambda *a: (len(a), *a); {SOME_HEAPS}"
        ),
        false,
        &large_lists(),
        |at| at.iter().sum::<u64>() % 2 == 1 || 2 * at.iter().max().unwrap() > at.iter().sum(),
    );
}

#[test]
fn a_list_of_independent_heaps_is_read_from_single_ones() {
    check(
        "lambda *a: [put(a, i, a[i] - t) for i in range(len(a)) for t in (1, 3, 4) if t <= a[i]]",
        false,
        &large_lists(),
        |at| {
            xor(at
                .iter()
                .map(|heap| [0, 1, 0, 1, 2, 3, 2][*heap as usize % 7]))
                != 0
        },
    );
}

#[test]
fn a_rule_that_changes_late_is_not_answered_by_its_early_pattern() {
    let rule = "lambda n: [n - t for t in (1, 2) if t <= n] + [0] * (n > 10**12)";
    let found = check(rule, false, &heaps(), |at| at[0] % 3 > 0);
    let late = found.first_wins(&[3_000_000_000_000]);
    assert_fails(late, ErrorKind::InvalidPosition, "n < 1000000000000");
    // No constant gives this change away, so the tests or the prover must find it.
    let rule = "lambda n: [n - t for t in (1, 2) if t <= n] + [0] * (n.bit_length() > 40)";
    let late = guess_game(rule)
        .unwrap()
        .map(|found| found.first_wins(&[3 << 50]));
    assert_ne!(late, Some(Ok(false)));
}

#[test]
fn winners_that_stop_changing_are_listed() {
    let rule = "lambda n, t: [(n - t, t - 1)] if 0 < t <= n else []; start = lambda n: (n, 10)";
    let found = found(rule);
    for n in (0..70).chain(large_heaps()) {
        let moves = (1..=10)
            .filter(|&moves| (11 - moves..=10).sum::<u64>() <= n)
            .count();
        assert_eq!(found.first_wins(&[n]), Ok(moves % 2 == 1), "{n}: {found}");
    }
}

#[test]
fn a_scoring_rule_needs_to_have_no_draws() {
    // Only heap 0 is drawn, and it is left out.
    let rule = "lambda n: [score(n == t, n - t) for t in (1, 2, 3) if t <= n]";
    let found = check(rule, false, &heaps(), |at| at[0] % 4 > 0);
    assert_fails(found.first_wins(&[0]), ErrorKind::InvalidPosition, "n >= 1");
    let refused = |rule, phrase| assert_fails(guess_game(rule), ErrorKind::Unsupported, phrase);
    refused(
        "lambda n: [score(t, n - t) for t in (5, 7) if t <= n]",
        "is a draw",
    );
    refused(
        "lambda n: [n - isqrt(n) ** 2, n + isqrt(n) ** 2] if n else []; draws",
        "is a draw",
    );
    refused(
        "lambda i: [score(1, i - 1)] * (i > 0); start = lambda: 5",
        "only one",
    );
    refused(
        "lambda n: [n - 1]; valid = lambda n: n == 10**9",
        "allows none",
    );
}

#[test]
fn a_faulty_rule_is_an_error() {
    let faulty = |rule, phrase| assert_fails(guess_game(rule), ErrorKind::InvalidGame, phrase);
    faulty("lambda n: [n - t for t in v if t <= n]", "here v = 0");
    faulty("lambda n: [n - 5] if n else []", "negative");
}

#[test]
fn a_callback_is_asked_only_about_small_heaps() {
    let largest = Arc::new(AtomicU64::new(0));
    let seen = largest.clone();
    let halve = move |n: u64| {
        seen.fetch_max(n, Ordering::Relaxed);
        (n > 0).then_some(n / 2)
    };
    let found = guess_game(&Game::from_heap_rule(halve, "").unwrap())
        .unwrap()
        .unwrap();
    assert!(!found.proved() && largest.load(Ordering::Relaxed) < 1 << 14);
    assert_eq!(found.grundy(&[1 << 40]), Ok(1));
    assert_eq!(found.grundy(&[1 << 41]), Ok(0));
}

#[test]
fn a_monitor_can_cancel_at_any_stage() {
    for calls in [0, 3, 10, 30, 100] {
        let count = AtomicU64::new(0);
        let monitor = move |_: &_| match count.fetch_add(1, Ordering::Relaxed) == calls {
            true => Err(host::cancelled()),
            false => Ok(()),
        };
        let result = host::guess_spec(NIM, Some(Arc::new(monitor)));
        assert_fails(result, ErrorKind::Cancelled, "cancelled");
    }
}
