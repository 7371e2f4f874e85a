//! No formula that differs from a true one is proved, and no rule that differs far out.

use super::super::{Attempt, Claim, Failure, prove};
use super::{attempt, meter, rule};
use crate::budget::meter::Meter;
use crate::lang::eval::Evaluator;
use crate::lang::parse;

/// Rules of `a`, or of `a, b`, with a true formula whose parts stand between spaces.
const GAMES: [(&str, &str); 9] = [
    (
        "lambda a: [a - t for t in range(1, a + 1) if t == 1 or is_prime(t)]",
        "a % 4 != 0",
    ),
    (
        "lambda a: [x for x in range(a)] + [(x, a - x) for x in range(1, a)]",
        "a + 1 if a % 4 == 3 else a - 1 if a % 4 == 0 and a > 0 else a",
    ),
    (
        "lambda a: [x for x in range(a // 2 + 1) if a]",
        "( a + 0 ).bit_length()",
    ),
    (
        "lambda a: [a - t for t in (1, 2, 3) if t <= a]; misere",
        "a % 4 != 1",
    ),
    (
        "lambda a: [(x, a - t - x) for t in (1, 2) for x in range(a - t + 1)]",
        "a > 0",
    ),
    (
        "lambda n, m: [(n - t, m) for t in (1, 2) if t <= n]; start = lambda a: (a, 7)",
        "a % 3",
    ),
    (
        "lambda a, b: [(x, n - x) for n in (a, b) for x in range(1, n)]; valid = lambda a, b: a >= 1 and b >= 1",
        "a % 2 == 0 or b % 2 == 0",
    ),
    (
        "lambda a, b: [(x, b) for x in range(a)] + [(a, x) for x in range(b)]",
        "a ^ b",
    ),
    (
        "lambda a, b: [(a - 2 * t, b + t) for t in range(1, a // 2 + 1)] + [(a + t, b - 2 * t) for t in range(1, b // 2 + 1)]",
        "abs( a - b ) > 1",
    ),
];
/// Each word may become any other of its row.
const SWAPS: [&[&str]; 5] = [
    &["0", "1", "2", "3", "4"],
    &["+", "-", "^", "|", "%"],
    &["==", "!=", ">", ">="],
    &["and", "or"],
    &["a", "(a + 1)", "min(a, 2**40)", "(a % 2**63)"],
];

fn failure(spec: &str, formula: &str) -> Failure {
    match attempt(&rule(spec), formula) {
        Attempt::Proved(_) => panic!("{formula} was proved for {spec}"),
        Attempt::Failed(failure) => failure,
    }
}

/// What a formula claims at small and large positions, or none where it fails.
fn claims(formula: &str) -> Vec<Option<i128>> {
    let (program, meter) = (rule(&format!("lambda a, b: {formula}")), &meter());
    let numbers = || (1..20).chain([1 << 40, (1 << 40) + 1, 1 << 63, u64::MAX - 1, u64::MAX]);
    let at = |a, b| {
        Evaluator::new(&[], meter)
            .call_on(&program.main, &[a, b])
            .ok()?
            .as_int()
    };
    numbers()
        .flat_map(|a| numbers().map(move |b| at(a, b)))
        .collect()
}

#[test]
fn no_mutant_is_proved() {
    let mut count = 0;
    for (spec, formula) in GAMES {
        assert!(
            matches!(attempt(&rule(spec), formula), Attempt::Proved(_)),
            "{spec}"
        );
        let (words, truth) = (Vec::from_iter(formula.split(' ')), claims(formula));
        for (index, word) in words.iter().enumerate() {
            for other in SWAPS
                .iter()
                .filter(|row| row.contains(word))
                .copied()
                .flatten()
            {
                let mutant = [&words[..index], &[other], &words[index + 1..]]
                    .concat()
                    .join(" ");
                if claims(&mutant) != truth {
                    failure(spec, &mutant);
                    count += 1;
                }
            }
        }
    }
    assert!(count > 150, "{count}");
}

#[test]
fn a_formula_that_is_wrong_at_one_far_position_is_refuted_there() {
    for (spec, formula) in GAMES {
        let has_b = rule(spec).asked().arguments.len() == 2;
        let is_winner = parse::expression(formula, &[]).unwrap().is_condition();
        for far in [1 << 40, u64::MAX] {
            let here = format!("a == {far}{}", if has_b { " and b == 5" } else { "" });
            let mutant = format!(
                "({formula}) {} ({here})",
                if is_winner { "!=" } else { "^" }
            );
            let failure = failure(spec, &mutant);
            assert!(failure.is_certain, "{mutant}");
            assert_eq!(
                failure.suspects,
                [&[far, 5][..=usize::from(has_b)]],
                "{mutant}"
            );
        }
    }
}

#[test]
fn a_rule_that_changes_far_out_is_not_proved_by_its_early_pattern() {
    let late = "lambda n: [n - t for t in (1, 2, 3 if n > 10**12 else 1) if t <= n]";
    assert_eq!(failure(late, "n % 3 != 0").suspects, [[1_000_000_000_002]]);
    let whole = "n % 3 != 0 if n < 10**12 else (n - 10**12) % 4 != 3";
    assert!(matches!(attempt(&rule(late), whole), Attempt::Proved(_)));
    let by_parameter = "lambda n: [n - t for t in (1, 2 if k == 2**50 else 1) if t <= n]";
    assert_eq!(failure(by_parameter, "n % 2 == 1").suspects, [[1 << 50, 2]]);
}

#[test]
fn a_rule_that_fails_or_loops_far_out_is_not_proved() {
    let far = [
        (
            "[n - 1 + 0 // (n != 10**15)]",
            "the rule may fail at 1000000000000000",
        ),
        (
            "[n - 1, -1 if n == 2**64 - 1 else n - 1]",
            "the rule may fail at 18446744073709551615",
        ),
        (
            "[(n - 1,)[n >> 60]]",
            "the rule may fail at 1152921504606846976",
        ),
        (
            "[n - 1 + (n << 70) * 0]",
            "the rule may fail at 144115188075855872",
        ),
        (
            "[n - 1] + [n] * (n == 2**40 + 1)",
            "no simple measure shows that play ends",
        ),
        (
            "[n - 1] + [n + 2] * (n > 2**40 and n % 2)",
            "grow without bound",
        ),
    ];
    for (options, obstacle) in far {
        let failure = failure(&format!("lambda n: {options} if n else []"), "n % 2 == 1");
        assert!(
            failure.obstacle.contains(obstacle) && !failure.is_certain,
            "{options}: {failure:?}"
        );
    }
}

#[test]
fn running_out_of_work_at_any_step_proves_nothing() {
    for (spec, formula) in GAMES {
        let mutant = format!("({formula}) if a != 2**40 else (({formula}) == 0)");
        let (program, mutant) = (rule(spec), parse::expression(&mutant, &[]).unwrap());
        for work in std::iter::successors(Some(1000), |work| Some(work + work / 4)).take(40) {
            let result = prove(&Claim::new(&program, &mutant), &Meter::with_only(work));
            assert!(
                matches!(result, Ok(Attempt::Failed(_))),
                "{spec} with {work}"
            );
        }
    }
}

#[test]
fn a_product_under_a_modulus_is_read_by_its_residues() {
    let (empty_and_divide, _) = GAMES[6];
    for formula in [
        "a * b % 2 == 0",
        "(3 * (a + 2) * b * b - a * (a + 1)) % 6 in (0, 2, 4)",
    ] {
        assert!(
            matches!(
                attempt(&rule(empty_and_divide), formula),
                Attempt::Proved(_)
            ),
            "{formula}"
        );
    }
    assert!(failure(empty_and_divide, "a * b % 4 == 0").is_certain);
    // By the residues of a and b alone, the first would be the true formula.
    failure(empty_and_divide, "(a * b // 2) % 2 == 0 and a * b % 2 == 0");
    failure("lambda n: [n - 1 + n * n % 1] if n else []", "n % 2 == 1");
}

#[test]
fn an_empty_start_is_not_heap_0() {
    failure(
        "lambda n: [1] if n == 0 else []; start = lambda m: ()",
        "m >= 0",
    );
}

#[test]
fn a_list_is_proved_only_for_the_lengths_that_hold() {
    let nim =
        "lambda *a: [put(a, i, m) for i in range(len(a)) for m in range(a[i])]; valid = lambda *a:";
    let wrong = failure(&format!("{nim} len(a) <= 3"), "xor(a[:2])");
    assert_eq!(wrong.suspects, [[0, 0, 1]]);
    for (valid, is_complete) in [
        ("1 <= len(a) < 4", true),
        ("len(a) == 3 or len(a) == 99", false),
    ] {
        let Attempt::Proved(theorem) = attempt(&rule(&format!("{nim} {valid}")), "xor(a[:3])")
        else {
            panic!("{valid}");
        };
        assert_eq!(theorem.is_complete(), is_complete);
        assert_eq!(
            theorem.value(&[u64::MAX, 5, 1]),
            Some((u64::MAX - 4).into())
        );
        assert!(theorem.value(&[1; 4]).is_none() && theorem.value(&[1; 35]).is_none());
    }
}
