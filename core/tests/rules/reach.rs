//! What each method makes reachable, and the clauses that shape a position.

use stonegames::{ErrorKind, Verdict};

use super::game;

const HUGE: u64 = 1_000_000_000_000_000_000;

#[test]
fn a_subtraction_rule_is_answered_as_the_catalogue_answers_it() {
    let rules = [
        (
            "lambda n: [n - t for t in (1, 2, k) if t <= n]; k = 3 * 10**17",
            "one-two-k:3e17",
        ),
        (
            "lambda n: [n - t for t in range(1, n + 1) if t == 1 or is_prime(t)]",
            "prime",
        ),
        (
            "lambda n: [n - t for t in range(l, r + 1) if t <= n]; l = 10**9; r = 10**15",
            "subtraction:1e9..1e15",
        ),
        (
            "lambda n: [m for m in (n - 1, n - 3, n - 4) if m >= 0]; misere",
            "subtraction:1,3,4 misere",
        ),
        ("lambda n: range(n)", "nim"),
        ("lambda n: range(max(0, n - 7), n)", "subtraction:1..7"),
        (
            "lambda n: [n - 2**i for i in range(70) if 2**i <= n]",
            "subtraction:powers-of-2",
        ),
        (
            "def f(n):\n for t in s:\n  if t > n: continue\n  yield n - t\ns = {2, 5, 7}",
            "subtraction:2,5,7",
        ),
    ];
    for (rule, spec) in rules {
        let (rule, known) = (game(rule), game(spec));
        for heaps in (HUGE..HUGE + 9).map(|heap| [heap, 5]) {
            assert_eq!(
                rule.best_move(&heaps).unwrap(),
                known.best_move(&heaps).unwrap(),
                "{rule}"
            );
        }
        assert_eq!(
            rule.outcome_period().ok(),
            known.outcome_period().ok(),
            "{rule}"
        );
    }
}

#[test]
fn the_divisor_rule_lists_only_divisors() {
    let (rule, known) = (
        game("lambda n: [d for d in range(2, n) if n % d == 0]; valid = lambda n: n >= 1; misere"),
        game("divisor"),
    );
    for heap in [
        1,
        999_966_000_289,
        999_999_999_989,
        1_000_000_000_000,
        963_761_198_400,
    ] {
        assert_eq!(
            rule.best_move(&[heap]).unwrap(),
            known.best_move(&[heap]).unwrap()
        );
    }
    assert_eq!(
        rule.first_wins(&[6, 0]).unwrap_err().kind(),
        ErrorKind::InvalidPosition
    );
}

#[test]
fn a_state_that_play_never_reaches_raises_nothing() {
    let game =
        game("lambda n: [n - 2 + 0 // (n % 2 - 1), n - 4 + n % 3 // 2 * 2] if n > 3 else []");
    assert_eq!(
        game.first_wins_each(&Vec::from_iter((0..9000).step_by(2)))
            .unwrap()
            .len(),
        4500
    );
    let error = game.grundy(&[7]).unwrap_err().to_string();
    assert_eq!(error, "at position 7: `0 // (n % 2 - 1)` divides by 0");
}

#[test]
fn independent_pairs_add_up() {
    let rule = "lambda a, b: [(x, b) for x in range(a)] + [(a, y) for y in range(b)]; independent";
    for play in ["", "; misere"] {
        let (pairs, nim) = (
            game(&format!("{rule}{play}")),
            game(&format!("nim {}", play.trim_start_matches(';'))),
        );
        for heaps in [[1, 2, 4, 6], [1, 1, 1, 0], [3, 1, 2, 0], [0, 0, 5, 2]] {
            assert_eq!(pairs.first_wins(&heaps), nim.first_wins(&heaps));
            let next = |game: &stonegames::Game| {
                Vec::from_iter(
                    game.winning_moves(&heaps, None)
                        .unwrap()
                        .iter()
                        .map(|made| made.apply(&heaps).unwrap()),
                )
            };
            assert_eq!(next(&pairs), next(&nim));
            assert!(
                next(&nim)
                    .iter()
                    .all(|next| pairs.check_move(&heaps, next) == Ok(Verdict::Winning))
            );
        }
        assert_eq!(
            pairs.first_wins(&[1, 2, 3]).unwrap_err().kind(),
            ErrorKind::InvalidPosition
        );
    }
}

#[test]
fn start_gives_the_state_of_an_asked_position() {
    let rule = game(
        "lambda n, most: [(n - t, 2 * t) for t in range(1, min(n, most) + 1)]; start = lambda n: (n, n - 1); valid = lambda n: n >= 2",
    );
    let heaps = Vec::from_iter(2..150);
    assert_eq!(
        rule.first_wins_each(&heaps),
        game("fibonacci-nim").first_wins_each(&heaps)
    );
    assert_eq!(
        rule.moves(&[5], None).unwrap_err().kind(),
        ErrorKind::Unsupported
    );
    assert_eq!(
        rule.first_wins(&[5, 4]).unwrap_err().kind(),
        ErrorKind::InvalidPosition
    );
}

#[test]
fn the_canonical_spec_is_one_line_whatever_the_spelling() {
    let typed = "\u{feff}  # Take one or k\r\n  def moves（n: int) -> list[int]:\r\n  \t\"\"\"Doc.\"\"\"\r\n  \tfor t in 1, k:  # amounts\r\n  \t\tif t<=n: yield n-t\r\n\r\n  misere ; k=0x10; effort = 1e1\r\n";
    assert_eq!(
        game(typed).to_string(),
        "lambda n: [n - t for t in (1, k) if t <= n]; k = 16; misere; effort = 10"
    );
    assert_eq!(
        game("lambda n: [(n - 10) ^ 9, (1) ^ 2]").to_string(),
        "lambda n: [(n - 10) ^ 9, (1) ^ 2]"
    );
}
