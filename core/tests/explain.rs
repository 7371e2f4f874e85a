//! What explanations claim.

use stonegames::{Explanation, Game};

fn assert_says(explanation: &Explanation, proved: bool, phrases: &[&str]) {
    assert_eq!(explanation.proved(), proved, "{explanation}");
    assert_eq!(
        explanation.text().contains("Not proved"),
        !proved,
        "{explanation}"
    );
    for phrase in phrases {
        assert!(
            explanation.text().contains(phrase),
            "no {phrase:?} in:\n{explanation}"
        );
    }
}

fn explained(spec: &str) -> Explanation {
    Game::new(spec).unwrap().explain(None).unwrap()
}

fn conjectured<I: IntoIterator<Item = u64>>(
    rule: impl Fn(u64) -> I + Send + Sync + 'static,
) -> Explanation {
    Game::from_heap_rule(rule, "")
        .unwrap()
        .explain(None)
        .unwrap()
}

#[test]
fn proofs_give_the_losing_heaps_and_the_argument() {
    for (spec, phrases) in [
        ("prime", &["n mod 4 is 0", "no multiple of 4"][..]),
        ("prime misere", &["n mod 4 is 1", "Ferguson"]),
        ("divisor", &["exactly two prime factors"]),
        ("one-two-k:6", &["Bob wins exactly when n mod 7 is 0 or 3."]),
        ("one-two-k:6 misere", &["n mod 7 is 1 or 4."]),
        (
            "one-two-k:18446744073709551615",
            &["n mod 18446744073709551616", "18446744073709551612"],
        ),
        (
            "subtraction:3..7",
            &["n mod 10 is below 3", "interval formula"],
        ),
        (
            "subtraction:1,3,4",
            &[
                "n mod 7 is 0 or 2.",
                "window of 4",
                "at heap 7",
                "0, 1, 0, 1, 2, 3, 2",
            ],
        ),
        (
            "kayles",
            &[
                "exactly when n is 0.",
                "period 12 from heap 71",
                "Guy-Smith",
            ],
        ),
        (
            "dawsons-chess",
            &["n mod 34 is 4, 8, 20, 24 or 28", "from n = 35"],
        ),
        ("wythoff", &["Wythoff's theorem"]),
        ("fibonacci-nim", &["Fibonacci number"]),
        ("moore:2", &["multiple of 3"]),
    ] {
        assert_says(&explained(spec), true, phrases);
    }
}

#[test]
fn runs_of_losing_heaps_are_given_by_their_ends() {
    for (spec, phrase) in [
        ("200,600,800", "n mod 1400 is 0 to 199 or 400 to 599."),
        (
            "1e9,3e9,4e9 misere",
            "n mod 7000000000 is 1000000000 to 1999999999 or 3000000000 to 3999999999.",
        ),
        // The set 2,4,7 loses at 0, 1 and from 6 on at the multiples of 3.
        (
            "2e4,4e4,7e4",
            "from n = 40000 on, Bob wins exactly when n mod 30000 is 0 to 9999. Below that, Bob wins at 0 to 19999.",
        ),
    ] {
        assert_says(&explained(&format!("subtraction:{spec}")), true, &[phrase]);
    }
}

#[test]
fn too_many_losing_heaps_are_settled_by_the_period() {
    assert_says(
        &explained("subtraction:1,1000"),
        true,
        &[
            "n + 1001 have the same winner",
            "the first 1001 heaps",
            "are 0, 2, 4, 6",
        ],
    );
}

#[test]
fn a_period_beyond_u64_is_no_proof() {
    for play in ["normal", "misere"] {
        assert_says(
            &explained(&format!("subtraction:1e19,18000000000000000001 {play}")),
            false,
            &["No period", "can take 10000000000000000000"],
        );
    }
}

#[test]
fn a_conjecture_comes_with_what_is_known_against_it() {
    for (spec, phrase) in [
        ("subtraction:2000,1e18", "can take 2000"),
        ("subtraction:1,primes,2000", "can take 2000"),
        ("subtraction:factorials", "No period lasts for ever"),
    ] {
        assert_says(&explained(spec), false, &[phrase]);
    }
    let far_take = |code| Game::new(&format!("octal:{code:0<2001}1 misere")).unwrap();
    assert_says(
        &far_take("0.07").explain(Some(30)).unwrap(),
        false,
        &["can take 2000"],
    );
    assert_says(
        &far_take("0.3").explain(None).unwrap(),
        true,
        &["from heap 2001"],
    );
}

#[test]
fn a_long_pattern_is_still_no_proof() {
    let factorials = Game::new("subtraction:factorials").unwrap();
    assert_says(
        &factorials.explain(Some(300)).unwrap(),
        false,
        &[
            "0 to 299",
            "Conjecture",
            "period 25",
            "tested up to heap 2499",
        ],
    );
    let longer = factorials.explain(None).unwrap();
    assert_says(&longer, false, &["0 to 999", "breaks at heap 5050"]);
    assert!(!longer.text().contains("period 25"), "{longer}");
    assert_says(
        &explained("subtraction:squares"),
        false,
        &["No pattern", "0, 2, 5, 7, 10, 12"],
    );
}

#[test]
fn finds_a_period() {
    let explanation = conjectured(|n| {
        [1, 3, 4]
            .into_iter()
            .filter_map(move |take| n.checked_sub(take))
    });
    assert_says(
        &explanation,
        false,
        &["n mod 7 is 0 or 2.", "0, 1, 0, 1, 2, 3, 2"],
    );
}

/// Codeforces 1537D: subtract a divisor other than 1 and n.
#[test]
fn finds_a_formula() {
    let explanation = conjectured(|n| (2..n).filter(move |d| n % d == 0).map(move |d| n - d));
    assert_says(
        &explanation,
        false,
        &[
            "n is even, and n is not an odd power of 2.",
            "tested up to heap 4099",
        ],
    );
    // Take at most half: the losing heaps are 0, 1, 3, 7, 15, 31 and so on.
    let explanation = conjectured(|n| n - n / 2..n);
    assert_says(&explanation, false, &["n + 1 is not a power of 2."]);
}

#[test]
fn a_pattern_that_breaks_past_the_table_is_not_given() {
    let explanation = conjectured(|n| n.checked_sub(if n == 1024 { 2 } else { 1 }));
    assert_says(&explanation, false, &["breaks at heap 1024"]);
    assert!(!explanation.text().contains("Conjecture"), "{explanation}");
}

/// Codeforces 255E: leave between the fourth root and the square root.
#[test]
fn runs_are_given_by_their_ends() {
    let game = Game::from_heap_rule(
        |n: u64| (0..=n.isqrt()).filter(move |left| left.pow(4) >= n && *left < n),
        "",
    );
    assert_says(
        &game.unwrap().explain(Some(10_000)).unwrap(),
        false,
        &["0 to 3, 82 to 6723.", "2 at 16 to 81, 0 at 82 to 6723"],
    );
}

#[test]
fn a_rule_that_is_no_game_past_the_table_is_still_explained() {
    let explanation = conjectured(|n| if n < 1500 { n.checked_sub(1) } else { Some(n) });
    assert_says(
        &explanation,
        false,
        &["n mod 2 is 0", "tested up to heap 1499"],
    );
}

#[test]
fn finds_a_constant_increase_and_finitely_many_losses() {
    let explanation = conjectured(|n| (0..n.saturating_sub(2)).rev());
    assert_says(
        &explanation,
        false,
        &["finitely many", "only at 0 to 2.", "g(n + 3) = g(n) + 1"],
    );
}

#[test]
fn tiny_tables_are_explained_too() {
    let game = Game::new("subtraction:squares").unwrap();
    for heaps in (1..10).chain([16, 39]) {
        assert_says(
            &game.explain(Some(heaps)).unwrap(),
            false,
            &[&format!("0 to {}", heaps - 1)],
        );
    }
}

#[test]
fn a_text_rule_is_proved_where_a_formula_is() {
    let lasker = explained("lambda n: [a for a in range(n)] + [(a, n - a) for a in range(1, n)]");
    assert_says(
        &lasker,
        true,
        &["n + 1, if n mod 4 is 3", "Proved by induction"],
    );
    // Its Grundy values have no proof, and its winners have one.
    let at_most_half = explained("lambda n: [n - t for t in range(1, n // 2 + 1)]");
    let phrases = [
        "n + 1 is not a power of 2",
        "only a conjecture: the Grundy value",
    ];
    assert_says(&at_most_half, true, &phrases);
    let late = explained("lambda n: [n - t for t in (1, 2) if t <= n] + [0] * (n > 10**12)");
    assert!(
        !late.proved() && late.text().contains("n < 1000000000000"),
        "{late}"
    );
}

#[test]
fn draws_and_leads_are_shown_as_such() {
    // Epstein's game, OEIS A005240.
    let epstein = explained("lambda n: [n - isqrt(n) ** 2, n + isqrt(n) ** 2] if n else []; draws");
    assert_says(
        &epstein,
        false,
        &["Bob wins at 0, 5, 20.", "a draw at 2, 3, 6, 7,"],
    );
    let points = explained("lambda n: [score(t, n - t) for t in (5, 7) if t <= n]");
    assert_says(&points, false, &["a draw at 0, 1, 2, 3, 4, 14,", "5 at 19"]);
    assert!(!points.text().contains("Bob"), "{points}");
    let ends = explained(
        "lambda i, j: [score(v[i], (i + 1, j)), score(v[j - 1], (i, j - 1))] if i < j else []; \
         start = lambda: (0, len(v)); v = (5, 3, 4, 5)",
    );
    assert!(
        ends.text().ends_with("Alice wins.\nAlice's lead is 1."),
        "{ends}"
    );
}
