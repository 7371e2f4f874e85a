//! The formula finder: what it finds, what it refuses, and what a conjecture answers.

mod games;
mod kinds;
mod rules;

use std::sync::atomic::{AtomicU32, Ordering};

use games::{count_factors, grid, values};
use stonegames::host::{self, Examples};
use stonegames::{Conjecture, Error, ErrorKind, guess, guess_grundy, guess_unordered};

fn heaps(count: u64) -> impl Iterator<Item = [u64; 1]> + Clone {
    (0..count).map(|heap| [heap])
}

fn assert_fails<T: std::fmt::Debug>(result: Result<T, Error>, kind: ErrorKind, phrase: &str) {
    let error = result.unwrap_err();
    assert_eq!(error.kind(), kind, "{error}");
    assert!(error.to_string().contains(phrase), "{error}");
}

fn of_winners(positions: &[Vec<u64>], wins: impl Fn(&[u64]) -> bool) -> Conjecture {
    let answers = positions.iter().map(|position| wins(position));
    guess(positions, answers).unwrap().unwrap()
}

#[test]
fn taking_a_square_has_no_formula() {
    let values = values(1000, |n, g| (1..=n.isqrt()).map(|k| g[n - k * k]).collect());
    assert_eq!(guess(heaps(1000), &values), Ok(None));
}

#[test]
fn grundys_game_has_no_formula() {
    // Its losing heaps pause from 53 to 270, which looks like a few exceptions.
    let values = values(260, |n, g| {
        (1..n.div_ceil(2)).map(|a| g[a] ^ g[n - a]).collect()
    });
    assert_eq!(
        guess(heaps(260), values.iter().map(|&value| value > 0)),
        Ok(None)
    );
}

#[test]
fn a_small_random_table_has_no_formula() {
    let mut random = fastrand::Rng::with_seed(1);
    assert_eq!(guess(heaps(24), (0..24).map(|_| random.bool())), Ok(None));
}

#[test]
fn a_few_rows_are_no_evidence() {
    assert_eq!(guess(heaps(5), (0..5).map(|n| n % 4 > 0)), Ok(None));
    assert_eq!(guess([[7]; 100], [true; 100]), Ok(None));
    assert_eq!(guess([[]], [false]), Ok(None));
}

#[test]
fn bad_examples_are_invalid_input() {
    let invalid = |result, phrase| assert_fails(result, ErrorKind::InvalidInput, phrase);
    invalid(guess(heaps(0), [true; 0]), "there are none");
    invalid(
        guess(heaps(3), [true; 2]),
        "more positions than the 2 answers",
    );
    invalid(
        guess(heaps(3), std::iter::repeat(true)),
        "more answers than the 3 positions",
    );
    invalid(
        guess([[1, 2], [3, 4], [1, 2]], [true, true, false]),
        "[1, 2] has two different answers",
    );
    invalid(guess([[5], [5]], [3, 4]), "the values 3 and 4");
    assert_fails(
        Examples::of_winners().push(&[1], 2),
        ErrorKind::InvalidInput,
        "1 or 0",
    );
}

#[test]
fn the_order_and_repeats_of_examples_change_only_the_count() {
    let mut positions = grid(&[1..=12, 1..=12, 1..=5]);
    let wins = |at: &[u64]| at[0] + at[2] % 2 > at[1];
    let found = of_winners(&positions, wins);
    fastrand::Rng::with_seed(2).shuffle(&mut positions);
    assert_eq!(of_winners(&positions, wins), found);
    positions.push(vec![1, 1, 1]);
    let again = of_winners(&positions, wins);
    assert_eq!(again.text(), found.text().replace("720", "721"));
    assert!(found.text().starts_with("Conjecture: ") && found.text().ends_with("is not proved."));
}

#[test]
fn a_million_examples_are_all_checked() {
    let wins = (0..1_000_000).map(|n| n % 4 > 0);
    let found = guess(heaps(1_000_000), wins).unwrap().unwrap();
    assert_eq!(found.checked(), 1_000_000);
}

#[test]
fn one_wrong_row_far_out_leaves_no_formula() {
    let wins = (0..100_000).map(|n| n % 4 > 0 || n == 90_000);
    assert_eq!(guess(heaps(100_000), wins), Ok(None));
}

#[test]
fn a_position_with_no_meaning_is_refused() {
    let found = of_winners(&grid(&[0..=30, 1..=9]), |at| at[0] / at[1] % 2 == 1);
    assert_eq!(found.first_wins(&[u64::MAX, 1]), Ok(true));
    assert_fails(
        found.first_wins(&[5]),
        ErrorKind::InvalidPosition,
        "positions of 2 numbers",
    );
    assert_fails(
        found.first_wins(&[5, 0]),
        ErrorKind::InvalidPosition,
        "no value at [5, 0]",
    );
    assert_fails(
        found.grundy(&[5, 1]),
        ErrorKind::Unsupported,
        "from winners",
    );
}

#[test]
fn nothing_wraps_around() {
    let lists: Vec<_> = (1..=4)
        .flat_map(|length| grid(&vec![1..=6; length]))
        .collect();
    let found = of_winners(&lists, |at| 2 * at.iter().max().unwrap() > at.iter().sum());
    assert_eq!(found.first_wins(&[u64::MAX, u64::MAX - 1]), Ok(true));
    assert_eq!(found.first_wins(&[u64::MAX, u64::MAX, 1]), Ok(false));
    let found = guess(heaps(50), 1..=50).unwrap().unwrap();
    assert_eq!(found.first_wins(&[u64::MAX]), Ok(true));
    assert_fails(
        found.grundy(&[u64::MAX]),
        ErrorKind::Unsupported,
        "above 2^64-1",
    );
}

#[test]
fn values_of_single_heaps_answer_a_list_by_xor() {
    let found = guess(heaps(60), (0..60).map(|n| n % 5)).unwrap().unwrap();
    assert_eq!(found.grundy(&[1_000_000_004, 3, 6]), Ok(4 ^ 3 ^ 1));
    assert_eq!(found.first_wins(&[7, 12]), Ok(false));
    assert_eq!(found.grundy(&[]), Ok(0));
}

#[test]
fn an_order_that_the_examples_never_showed_is_refused() {
    let refuses = |found: &Conjecture, position: &[u64], phrase| {
        assert_fails(
            found.first_wins(position),
            ErrorKind::InvalidPosition,
            phrase,
        );
    };
    // Take 1 to k from n.
    let mut pairs = grid(&[1..=12, 1..=40]);
    pairs.retain(|at| at[0] <= at[1]);
    let found = of_winners(&pairs, |at| at[1] % (at[0] + 1) > 0);
    assert_eq!(found.first_wins(&[99, 1000]), Ok(false));
    refuses(&found, &[2, 1], "unordered");
    assert!(
        found
            .text()
            .contains("only about positions in rising order")
    );

    pairs.iter_mut().for_each(|at| at.reverse());
    let found = of_winners(&pairs, |at| at[0] % (at[1] + 1) > 0);
    assert_eq!(found.first_wins(&[1000, 99]), Ok(false));
    refuses(&found, &[1, 2], "falling order");

    let mut triples = grid(&[0..=9, 0..=9, 0..=9]);
    triples.retain(|at| at[1] <= at[2]);
    let found = of_winners(&triples, |at| at[0] > at[2]);
    assert_eq!(found.first_wins(&[50, 20, 30]), Ok(true));
    refuses(&found, &[25, 30, 20], "after the first number");
}

#[test]
fn unordered_examples_stand_for_every_order() {
    let mut triples = grid(&[0..=12, 0..=12, 0..=12]);
    triples.retain(|at| at.iter().rev().is_sorted());
    let wins = triples.iter().map(|at| at[1] % 2 == 1);
    let found = guess_unordered(&triples, wins).unwrap().unwrap();
    for position in [[20, 31, 40], [31, 40, 20], [40, 20, 31]] {
        assert_eq!(found.first_wins(&position), Ok(true));
    }
    assert_fails(
        guess_unordered([[1, 2], [2, 1]], [true, false]),
        ErrorKind::InvalidInput,
        "two different answers",
    );
}

#[test]
fn answers_of_0_and_1_are_added_by_xor_only_if_called_grundy_values() {
    let answers = || (0..60).map(|n| u64::from(n % 4 > 0));
    let found = guess(heaps(60), answers()).unwrap().unwrap();
    assert_eq!(found.first_wins(&[1001]), Ok(true));
    assert_fails(
        found.first_wins(&[1, 2]),
        ErrorKind::InvalidPosition,
        "guess_grundy",
    );
    let found = guess_grundy(heaps(60), answers()).unwrap().unwrap();
    assert_eq!(found.grundy(&[5, 4, 0, 8]), Ok(1));
}

#[test]
fn a_length_that_the_examples_give_no_ground_for_is_refused() {
    let of_lengths = |lengths: std::ops::RangeInclusive<usize>| {
        let lists = Vec::from_iter(lengths.flat_map(|length| grid(&vec![1..=6; length])));
        of_winners(&lists, |at| at.iter().sum::<u64>() % 2 == 1)
    };
    let (short, long) = (of_lengths(1..=3), of_lengths(2..=4));
    assert_eq!(short.first_wins(&[9, 8, 8]), Ok(true));
    assert_fails(
        short.first_wins(&[1; 4]),
        ErrorKind::InvalidPosition,
        "at most 3 numbers",
    );
    assert_eq!(long.first_wins(&[1; 99]), Ok(true));
    assert_fails(
        long.first_wins(&[1]),
        ErrorKind::InvalidPosition,
        "at least 2 numbers",
    );
}

#[test]
fn a_monitor_can_cancel_a_formula_that_factors() {
    let found = guess(
        (1..200).map(|n| [n]),
        (1..200).map(|n| u64::from(count_factors(n))),
    )
    .unwrap()
    .unwrap();
    let semiprimes = vec![4_294_967_291 * 4_294_967_279; 1_000_000];
    let result = host::conjectured_winner(&found, &semiprimes, &|_| Err(host::cancelled()));
    assert_fails(result, ErrorKind::Cancelled, "cancelled");
}

#[test]
fn a_monitor_sees_progress_and_can_cancel() {
    static CALLS: AtomicU32 = AtomicU32::new(0);
    let (mut examples, mut random) = (Examples::of_winners(), fastrand::Rng::with_seed(5));
    for heap in heaps(300) {
        examples.push(&heap, random.u64(..2)).unwrap();
    }
    let result = examples.guess(Some(&|progress| {
        assert!(progress.done() <= progress.total());
        match CALLS.fetch_add(1, Ordering::Relaxed) {
            0..3 => Ok(()),
            _ => Err(host::cancelled()),
        }
    }));
    assert_fails(result, ErrorKind::Cancelled, "cancelled");
    assert_eq!(CALLS.load(Ordering::Relaxed), 4);
}
