//! `Game::prove` on each kind of game: its verdicts, its words and its errors.

use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use stonegames::host::prove_spec;
use stonegames::{ErrorKind, Game, Proof};

const TAKE_1_3_4: &str = "lambda n: [n - t for t in (1, 3, 4) if t <= n]";
const TAKE_UP_TO_K: &str = "lambda n: [n - t for t in range(1, k + 1) if t <= n]";
/// Its diagrams grow without end.
const HALVES: (&str, &str) = (
    "lambda n: [n - t for t in range(1, n // 2 + 1)]",
    "n >> ((n + 1) & ~n).bit_length()",
);

fn proof(spec: &str, formula: &str) -> Proof {
    prove_spec(spec, formula, None).unwrap_or_else(|error| panic!("{spec}: {formula}\n{error}"))
}

#[test]
fn the_known_formulas_are_proved() {
    let rows = include_str!("games.tsv")
        .lines()
        .skip(1)
        .map(|line| Vec::from_iter(line.split('\t')));
    let rows = Vec::from_iter(rows.filter(|row| row[1] == "proved"));
    assert!(rows.len() > 30);
    for row in rows {
        let proof = proof(row[2], row[3]);
        assert!(
            proof.proved() && proof.counterexample().is_none(),
            "{}: {proof}",
            row[0]
        );
    }
}

#[test]
fn the_catalogue_is_proved_by_induction_or_by_a_period() {
    let claims = [
        ("prime", "n % 4 != 0", "induction"),
        ("nim", "a ^ b ^ c", "induction"),
        ("nim misere", "n != 1", "induction"),
        ("one-two-k:1000000000", "n % 3", "induction"),
        ("subtraction:2..4,8", "n % 6 > 1", "induction"),
        ("staircase", "a ^ c", "induction"),
        ("moore:2", "not a == b == c", "induction"),
        ("subtraction:prime-powers", "n % 6", "period 6"),
        ("divisor-nim", "n > 1", "period 1"),
        (
            "dawsons-kayles",
            "n % 34 not in (5, 9, 21, 25, 29) and n not in (0, 1, 15, 35)",
            "period 34",
        ),
    ];
    for (spec, formula, method) in claims {
        let found = proof(spec, formula);
        assert!(
            found.proved() && found.text().contains(method),
            "{spec}: {found}"
        );
    }
}

#[test]
fn a_false_formula_gets_its_smallest_wrong_position() {
    let claims: [(&str, &str, &[u64]); 11] = [
        (TAKE_1_3_4, "n % 7 != 0", &[2]),
        ("prime", "n % 4 != 0 or n == 2**40", &[1 << 40]),
        ("prime", "n % 4 - 4 * (n == 2**64 - 1)", &[u64::MAX]),
        ("prime", "n % 4 + 0 // (n != 2**50)", &[1 << 50]),
        ("kayles", "0 < n < 2**64 - 1", &[u64::MAX]),
        ("kayles", "n > 0 and n != 10**15", &[1_000_000_000_000_000]),
        ("wythoff", "a + b > 0", &[1, 2]),
        ("nim", "max(a) > 0", &[1, 1]),
        ("divisor", "not is_prime(n)", &[2]),
        (TAKE_UP_TO_K, "n % 4 != 0 and k > 0", &[1, 2]),
        (
            "lambda n: [n - 1, n + 1] if n else []; draws",
            "n == 1",
            &[2],
        ),
    ];
    for (spec, formula, wrong) in claims {
        let proof = proof(spec, formula);
        assert_eq!(
            (proof.proved(), proof.counterexample()),
            (false, Some(wrong)),
            "{spec}: {proof}"
        );
    }
}

#[test]
fn a_callback_is_refuted_or_undecided() {
    let nim = Game::from_heap_rule(|n| 0..n, "normal").unwrap();
    assert_eq!(
        nim.prove("n % 50").unwrap().counterexample(),
        Some(&[50][..])
    );
    let proof = nim.prove("n").unwrap();
    assert!(
        !proof.proved() && proof.counterexample().is_none(),
        "{proof}"
    );
}

#[test]
fn an_undecided_formula_names_what_was_in_the_way() {
    let claims = [
        (
            TAKE_UP_TO_K,
            "n % (k + 1)",
            "`n % (k + 1)` has a divisor that varies",
        ),
        (HALVES.0, HALVES.1, "the diagrams grow too large"),
        ("nim", "xor(a)", "only some lengths"),
        (
            "lambda n, m: [(n - t, t) for t in range(1, min(n, m) + 1)]; start = lambda n: (n, max(n - 1, 0))",
            "n & (n - 1) != 0",
            "all states that play reaches",
        ),
        (
            "lambda n: []; start = lambda n: n + 1",
            "False",
            "start may fail at 18446744073709551615",
        ),
        // A slow `valid` is charged, or this would take hours.
        (
            "lambda n: []; valid = lambda n: sum(range(10**5)) < isqrt(n)",
            "False",
            "makes a long list",
        ),
    ];
    for (spec, formula, obstacle) in claims {
        let proof = proof(spec, formula);
        assert!(
            !proof.proved() && proof.counterexample().is_none(),
            "{proof}"
        );
        assert!(
            proof.text().starts_with("Undecided") && proof.text().contains(obstacle),
            "{proof}"
        );
    }
}

#[test]
fn the_text_gives_the_argument_and_the_winning_move() {
    assert_eq!(
        proof(TAKE_1_3_4, "n % 7 not in (0, 2)").text(),
        "Alice wins exactly when n % 7 not in (0, 2).\n\
         Proved by induction for every single heap, up to 2^64-1.\n\
         Play ends, since each move lowers n.\n\
         From a position that the formula calls lost, every move leads to one that it calls won.\n\
         From a position that it calls won, some move leads to one that it calls lost.\n\
         To win, take 1 if n % 7 is 1 or 3; 3 if it is 5; 4 if it is 4 or 6."
    );
    let late = "lambda n: [n - t for t in (1, 2, 3 if n > 10**12 else 1) if t <= n]";
    assert!(
        proof(late, "n % 3 != 0")
            .text()
            .starts_with("Wrong at 1000000000002: the formula says that Bob wins, but ")
    );
}

#[test]
fn the_text_says_how_many_heaps_of_a_catalogue_game_it_covers() {
    let claims = [
        ("nim", "n", "every position,", true),
        ("nim", "a != b", "every position of 2 heaps,", false),
        ("moore:2", "n", "every single heap,", false),
        ("staircase", "n", "every single heap,", false),
        ("staircase", "a ^ c", "every position of 3 heaps,", false),
    ];
    for (spec, formula, covered, adds_by_xor) in claims {
        let text = proof(spec, formula).to_string();
        assert!(text.contains(covered), "{spec}: {text}");
        assert_eq!(text.contains("XOR"), adds_by_xor, "{spec}: {text}");
    }
}

/// Each condition is reached only at large heaps, so that the prover meets it before the evaluator.
#[test]
fn long_or_deep_work_on_constants_is_given_up() {
    let often = |test| format!("any({test} for i in range(100) for j in range(100))");
    let loops = String::from_iter((0..35).map(|index| format!(" for x{index} in f([1])")));
    let wrapped = format!("{}v{}", "list(".repeat(30), ")".repeat(30));
    let claims = [
        (often("len(v) == 0"), "grow too large"),
        (often("(n % 2 + 2**120) % 2047 == 3000"), "grow too large"),
        (often("v == [1]"), "too long to write out"),
        (format!("any(1{loops})"), "nest too deeply"),
    ];
    for (condition, obstacle) in claims {
        let rule = format!(
            "lambda n: [n - 1] if n > 2**40 and {condition} else []; v = [0] * 4000; f = lambda v: {wrapped}"
        );
        let proof = proof(&rule, "False");
        assert!(proof.text().contains(obstacle), "{condition}: {proof}");
    }
}

#[test]
fn a_bad_formula_is_an_error_that_names_the_cause() {
    let slips = [
        ("prime", "n %", ErrorKind::InvalidInput, "in the formula"),
        (
            "prime",
            "m % 4",
            ErrorKind::InvalidInput,
            "write n for one heap",
        ),
        (
            TAKE_1_3_4,
            "k > 0",
            ErrorKind::InvalidInput,
            "this rule's names are n",
        ),
        (
            "prime",
            "[n]",
            ErrorKind::InvalidInput,
            "a condition or a number",
        ),
        (
            "wythoff",
            "n > 0",
            ErrorKind::InvalidInput,
            "write a, b for two numbers",
        ),
        (
            "nim misere",
            "n",
            ErrorKind::Unsupported,
            "this game has none",
        ),
        (
            "lambda n: [n - 1]",
            "n > 0",
            ErrorKind::InvalidGame,
            "negative",
        ),
    ];
    for (spec, formula, kind, cause) in slips {
        let error = prove_spec(spec, formula, None).unwrap_err();
        assert!(
            error.kind() == kind && error.to_string().contains(cause),
            "{spec}: {formula}: {error}"
        );
    }
}

#[test]
fn one_request_to_cancel_ends_a_proof_at_any_stage() {
    let claims = [
        (
            "lambda n: [n - t for t in range(1, 21) if t <= n]",
            "n % 21 != 0",
        ),
        ("subtraction:1..30", "n % 31"),
    ];
    for (spec, formula) in claims {
        for stop in 0.. {
            let calls = Arc::new(AtomicU64::new(0));
            let counted = Arc::clone(&calls);
            let game = Game::new(spec).unwrap().with_monitor(move |_| {
                match counted.fetch_add(1, Ordering::Relaxed) == stop {
                    true => ControlFlow::Break(()),
                    false => ControlFlow::Continue(()),
                }
            });
            let result = game.prove(formula);
            if calls.load(Ordering::Relaxed) <= stop {
                assert!(stop > 4 && result.unwrap().proved());
                break;
            }
            assert_eq!(
                result.map_err(|error| error.kind()),
                Err(ErrorKind::Cancelled),
                "{spec}, call {stop}"
            );
        }
    }
}
