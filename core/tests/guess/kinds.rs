//! Tables whose formula is easy to miss, or to say in a way that helps nobody.

use stonegames::guess;

use crate::games::{count_factors, grid, lists, singles};

/// The conjecture from `small` has the phrase, and is right at `large`.
fn check(small: &[Vec<u64>], wins: impl Fn(&[u64]) -> bool, phrase: &str, large: &[&[u64]]) {
    let found = guess(small, small.iter().map(|at| wins(at)))
        .unwrap()
        .expect(phrase);
    assert!(found.text().contains(phrase), "no {phrase:?} in:\n{found}");
    for at in large {
        assert_eq!(found.first_wins(at), Ok(wins(at)), "{at:?}: {found}");
    }
}

#[test]
fn few_losing_positions() {
    check(
        &singles(0..100),
        |at| at[0] > 0,
        "when n > 0.",
        &[&[1 << 40]],
    );
    check(
        &singles(0..100),
        |at| at[0] >= 5,
        "when n >= 5.",
        &[&[1 << 40]],
    );
}

#[test]
fn a_number_with_few_values() {
    check(
        &grid(&[0..=40, 0..=2]),
        |at| at[0] != at[1],
        "when a is not b.",
        &[&[99, 99]],
    );
    check(
        &grid(&[0..=40, 0..=3]),
        |at| at[1] > 1,
        "when b > 1.",
        &[&[5, 8]],
    );
}

#[test]
fn exceptions_that_are_not_the_smallest() {
    let wins = |at: &[u64]| at[0].is_multiple_of(3) == [7, 30, 61, 110, 200, 290].contains(&at[0]);
    check(
        &singles(0..2000),
        wins,
        "Bob wins at 7, 61, 110, 200, 290.",
        &[&[3 << 40], &[1 << 40]],
    );
}

#[test]
fn a_table_of_a_simple_term() {
    let value = |n| [0, 1, 3, 1, 4, 0, 5, 9, 2, 6, 5, 3][count_factors(n) as usize];
    let found = guess(singles(1..3000), (1..3000).map(|n| -> u64 { value(n) }))
        .unwrap()
        .unwrap();
    assert!(
        found.text().contains("By the number of prime factors of n"),
        "{found}"
    );
    assert_eq!(found.grundy(&[3_u64.pow(7)]), Ok(9));
    assert_eq!(found.grundy(&[5_u64.pow(9)]), Ok(6));
}

#[test]
fn other_beatty_pairs() {
    // The pairs that lose are floor(m * sqrt(2)) and 2 * m more.
    let wins = |at: &[u64]| {
        let (gap, least) = (at[0].abs_diff(at[1]), at[0].min(at[1]));
        gap % 2 == 1 || least != (gap * gap / 2).isqrt()
    };
    let large: [&[u64]; 2] = [&[1_414_213, 3_414_213], &[1_414_214, 3_414_214]];
    check(&grid(&[0..=60, 0..=60]), wins, "sqrt(2)", &large);
}

#[test]
fn misere_nim_from_few_special_cases() {
    let wins =
        |at: &[u64]| (at.iter().fold(0, |total, x| total ^ x) != 0) != at.iter().all(|&x| x == 1);
    check(
        &lists(4, 1..=9),
        wins,
        "XOR",
        &[&[1; 7], &[1; 8], &[1, 1, 99]],
    );
}

#[test]
fn parities_are_said_plainly() {
    let pairs = grid(&[1..=30, 1..=30]);
    let found = guess(&pairs, pairs.iter().map(|at| at[0] * at[1] % 2 == 0))
        .unwrap()
        .unwrap();
    assert_eq!(found.formula(), "a % 2 == 0 or b % 2 == 0");
    let found = guess(singles(0..60), (0..60).map(|n| (n + 2) % 3))
        .unwrap()
        .unwrap();
    assert_eq!(found.formula(), "(n + 2) % 3");
}
