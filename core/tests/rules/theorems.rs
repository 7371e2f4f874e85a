//! Text rules past the search's reach, against their published formulas.

use stonegames::{ErrorKind, Game, Verdict};

use super::game;

const HUGE: u64 = 1_000_000_000_000_000_000;
const LASKER: &str = "lambda n: [a for a in range(n)] + [(a, n - a) for a in range(1, n)]";
const HALF: &str = "lambda n: [a for a in range(n // 2 + 1) if n]";

fn lasker(heap: u64) -> u128 {
    match (u128::from(heap), heap % 4) {
        (0, _) => 0,
        (heap, 0) => heap - 1,
        (heap, 3) => heap + 1,
        (heap, _) => heap,
    }
}

/// Checks the winner, and that the best move is legal and leaves a lost position if there is one.
fn plays_by(game: &Game, position: &[u64], wins: impl Fn(&[u64]) -> bool) {
    assert_eq!(
        game.first_wins(position).unwrap(),
        wins(position),
        "{game} {position:?}"
    );
    let next = game
        .best_move(position)
        .unwrap()
        .unwrap()
        .apply(position)
        .unwrap();
    assert_eq!(wins(&next), !wins(position), "{game} {position:?} {next:?}");
    let verdict = if wins(position) {
        Verdict::Winning
    } else {
        Verdict::Losing
    };
    assert_eq!(game.check_move(position, &next).unwrap(), verdict);
}

#[test]
fn heap_rules_are_answered_at_any_size() {
    let (split, half) = (game(LASKER), game(HALF));
    let bits = |heap: u64| u128::from(64 - heap.leading_zeros());
    for (game, value) in [(&split, &lasker as &dyn Fn(u64) -> u128), (&half, &bits)] {
        let wins = |heaps: &[u64]| heaps.iter().fold(0, |xor, &heap| xor ^ value(heap)) != 0;
        for position in [
            &[HUGE][..],
            &[HUGE + 3, 7, HUGE / 9],
            &[HUGE, HUGE],
            &[u64::MAX],
        ] {
            plays_by(game, position, wins);
        }
        let heaps = [HUGE, 5, HUGE + 3];
        let values = game
            .grundy_each(&heaps)
            .unwrap()
            .into_iter()
            .map(u128::from);
        assert!(values.eq(heaps.map(value)));
    }
    assert_eq!(
        split.grundy(&[u64::MAX]).unwrap_err().kind(),
        ErrorKind::LimitExceeded
    );
    assert_eq!(
        half.check_move(&[HUGE], &[HUGE / 2 + 1]).unwrap(),
        Verdict::Illegal
    );
    assert_eq!(
        split
            .check_move(&[HUGE], &[HUGE / 2, HUGE / 2 + 1])
            .unwrap(),
        Verdict::Illegal
    );
}

#[test]
fn rules_of_several_numbers_are_answered_at_any_size() {
    let boxes = "lambda a, b: [(x, n - x) for n in (a, b) for x in range(1, n)]; valid = lambda a, b: a >= 1 and b >= 1";
    let misere_nim =
        "lambda *a: [put(a, i, m) for i in range(len(a)) for m in range(a[i])]; misere";
    let pairs = "lambda a, b: [(x, b) for x in range(a)] + [(a, y) for y in range(b)]; independent";
    let xor = |heaps: &[u64]| heaps.iter().fold(0, |xor, heap| xor ^ heap) != 0;
    let (boxes, misere_nim, pairs) = (game(boxes), game(misere_nim), game(pairs));
    for position in [[HUGE, HUGE + 1], [HUGE + 1, HUGE + 1], [3000, 1001]] {
        plays_by(&boxes, &position, |pair| {
            pair[0] % 2 == 0 || pair[1] % 2 == 0
        });
    }
    for position in [[HUGE, 12, HUGE / 7], [HUGE, 12, HUGE ^ 12]] {
        plays_by(&misere_nim, &position, xor);
        plays_by(
            &pairs,
            &[position[0], 5, position[1], 5, position[2], 0],
            xor,
        );
    }
}

#[test]
fn a_theorem_lists_the_moves_that_the_search_lists() {
    let (searched, proved) = (game(LASKER), game(LASKER));
    proved.grundy(&[HUGE]).unwrap();
    for position in (0..200).map(|seed| [seed, seed * 7 % 31, seed * seed % 53]) {
        for heaps in [&position[..], &position[..1]] {
            assert_eq!(
                proved.winning_moves(heaps, None).unwrap(),
                searched.winning_moves(heaps, None).unwrap()
            );
        }
    }
}

#[test]
fn a_rule_that_changes_far_out_is_not_answered_by_its_early_pattern() {
    // Up to 10^12 the lost heaps are the multiples of 3. Past it they are 4 apart.
    let rule = game("lambda n: [n - t for t in (1, 2, 3) if t <= n and (t < 3 or n > 10**12)]");
    let last_lost = 1_000_000_000_000 / 3 * 3;
    let heaps = [HUGE - 1, HUGE + 2];
    match rule.first_wins_each(&heaps) {
        Ok(wins) => assert_eq!(wins, heaps.map(|heap| (heap - last_lost) % 4 != 0)),
        Err(why) => assert_eq!(why.kind(), ErrorKind::LimitExceeded),
    }
}
