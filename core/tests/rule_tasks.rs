//! Tasks on rules that are written as text.

use stonegames::{ErrorKind, Game, Task};

const ONE_TWO_K: &str = "lambda n: [n - t for t in (1, 2, k) if t <= n]";
/// Take one stone from w, or any number from b. The value is (w mod 2) XOR b.
const PAIR: &str = "lambda w, b: [(w - 1, b)] * (w > 0) + [(w, x) for x in range(b)]";
const FIRST_THREE: &str = "lambda i: [score(sum(v[i:i + t]), i + t) for t in (1, 2, 3) if i + t <= len(v)]; start = lambda: 0";

/// The lines of the answer, with spaces between them.
fn printed(rule: &str, format: &str, line: &str, text: &str) -> String {
    let task = Task::new(rule, format).unwrap().with_line(line).unwrap();
    task.judge(text).unwrap().trim_end().replace('\n', " ")
}

#[test]
fn a_parameter_may_be_called_lambda() {
    let answers = printed("one-two-k:lambda", "*: n lambda", "{winner}", "3 3  3 4");
    assert_eq!(answers, "Alice Bob");
}

#[test]
fn items_fill_arguments_by_name_or_else_in_order() {
    let pairs = &*format!("{PAIR}; independent");
    let last = "lambda last, *a: [(x, *a) for x in range(min(last, sum(a)))]";
    for (rule, format, text, values) in [
        (PAIR, "*: w b", "3 4  4 3", "5 3"),
        (PAIR, "*: B _ W", "3 9 4  4 9 3", "3 5"),
        (PAIR, "*: b x", "3 4", "5"),
        (PAIR, "*: a[2]", "3 4", "5"),
        (PAIR, "*: b _[b] w", "2 7 7 1", "3"),
        (pairs, "n (w b)[n]", "2  3 4  2 8", "13"),
        (pairs, "n (b w)[n]", "2  4 3  8 2", "13"),
        (pairs, "n w[n] b[n]", "2  3 2  4 8", "13"),
        (pairs, "n b[n] _[n] w[n]", "2  4 8  0 0  3 2", "13"),
        (pairs, "n x[n] y[n]", "2  3 2  4 8", "13"),
        (pairs, "n a[2*n]", "2  3 4  2 8", "13"),
        (pairs, "p q r s", "3 4  2 8", "13"),
        (pairs, "*: n w[n] b[n]", "0  1 1 2", "0 3"),
        (last, "*: n a[n] last", "2 3 4 5  0 5", "5 0"),
        (last, "*: x n y[n]", "5 2 1 1", "2"),
        (ONE_TWO_K, "T: k n a[n]", "2  3 2 3 1  4 2 3 1", "2 1"),
        (
            "lambda n: [n - T for T in S if T <= n]",
            "*: m s[m] n",
            "1 2 2  2 1 2 2",
            "1 2",
        ),
    ] {
        assert_eq!(
            printed(rule, format, "{grundy}", text),
            values,
            "{rule} with {format}"
        );
    }
    let game = Game::new(PAIR).unwrap();
    let task = Task::from_game(&game, "b w").unwrap();
    assert_eq!(task.judge("0 2").unwrap(), "Bob\n");
}

#[test]
fn a_rule_with_a_parameter_answers_as_the_catalogue_does() {
    let mut random = fastrand::Rng::with_seed(3);
    let case = |_| {
        format!(
            "{} {}\n",
            random.u64(..) >> random.u32(..64),
            random.u64(1..2000)
        )
    };
    let text = String::from_iter((0..3000).map(case));
    for (rule, spec) in [
        (ONE_TWO_K, "one-two-k:k"),
        (&format!("{ONE_TWO_K}; misere"), "one-two-k:k misere"),
    ] {
        assert_eq!(
            printed(rule, "*: n k", "{winner}", &text),
            printed(spec, "*: n k", "{winner}", &text)
        );
    }
}

/// The judge answers these by a closed form where it can, and by the rule's game elsewhere.
#[test]
fn subtraction_rules_agree_with_a_plain_table() {
    let rule = "lambda n: [n - t for t in range(l + 1, 2 * r) if t <= n]";
    for (play, is_end_won) in [("", false), ("; misere", true)] {
        let (mut text, mut expected) = (String::new(), Vec::new());
        // Where 2 * r <= l + 1, there is no amount at all.
        for (l, r) in (0..4).flat_map(|l| (-1..5).map(move |r| (l, r))) {
            let mut wins: Vec<bool> = Vec::new();
            for n in 0..25 {
                let options = Vec::from_iter(
                    (l + 1..2 * r)
                        .filter(|&t| t <= n)
                        .map(|t| wins[(n - t) as usize]),
                );
                wins.push(if options.is_empty() {
                    is_end_won
                } else {
                    options.contains(&false)
                });
                text += &format!("{n} {l} {r}\n");
            }
            expected.extend(wins.iter().map(|&wins| if wins { "Alice" } else { "Bob" }));
        }
        let text = format!("{}\n{text}", expected.len());
        assert_eq!(
            printed(&format!("{rule}{play}"), "T: n l r", "{winner}", &text),
            expected.join(" ")
        );
    }
}

#[test]
fn scores_and_draws_are_printed() {
    let text = "3  4 1 2 3 7  4 1 2 3 -9  4 1 2 3 6";
    assert_eq!(
        printed(FIRST_THREE, "T: n v[n]", "{winner}:{score}", text),
        "Bob:-1 Alice:15 Draw:0"
    );
    let task = Task::new(FIRST_THREE, "T: n v[n]").unwrap();
    assert_eq!(
        task.with_draw_word("Tie")
            .with_words("A", "B")
            .judge(text)
            .unwrap(),
        "B\nA\nTie\n"
    );
    let from_the_end = "lambda n: [score(v[n - 1], n - 1)] if n else []";
    assert_eq!(printed(from_the_end, "n v[n]", "{score}", "3  1 -2 4"), "7");
    let epstein = "lambda n: [n - isqrt(n) ** 2, n + isqrt(n) ** 2] if n else []; draws";
    assert_eq!(
        printed(epstein, "*: n", "{winner}", "5\n11\n2"),
        "Bob Alice Draw"
    );
    for rule in [FIRST_THREE, epstein] {
        let error = Task::without_format(rule)
            .unwrap()
            .with_line("{grundy}")
            .unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Unsupported, "{error}");
    }
}

#[test]
fn a_format_that_does_not_suit_the_rule_is_refused() {
    use ErrorKind::{InvalidGame, InvalidInput};
    let (pairs, fixed) = (
        &*format!("{PAIR}; independent"),
        &*format!("{ONE_TWO_K}; k = 3"),
    );
    for (rule, format, kind, message) in [
        (ONE_TWO_K, "T: n", InvalidGame, "k has no value"),
        (ONE_TWO_K, "T: k", InvalidInput, "every item is a parameter"),
        (
            ONE_TWO_K,
            "k n x a[n]",
            InvalidInput,
            "x may be a parameter",
        ),
        (fixed, "T: n k", InvalidInput, "drop the clause"),
        (
            "lambda n: [n - N] if n >= N else []",
            "n",
            InvalidGame,
            "N and n",
        ),
        (
            PAIR,
            "a b c",
            InvalidInput,
            "(w, b), but the items left for it are a, b, c",
        ),
        (
            PAIR,
            "n (w b)[n]",
            InvalidInput,
            "add the clause independent",
        ),
        (pairs, "n m w[n] b[m]", InvalidInput, "one length"),
        (
            pairs,
            "n (x y z)[n]",
            InvalidInput,
            "any number of games (w, b)",
        ),
        (pairs, "n k (w b)[n]", InvalidInput, "k, w[], b[]"),
        (
            FIRST_THREE,
            "n k v[n]",
            InvalidInput,
            "start takes no position",
        ),
    ] {
        let error = Task::new(rule, format).unwrap_err();
        assert_eq!(error.kind(), kind, "{error}");
        assert!(error.to_string().contains(message), "{error}");
    }
}

#[test]
fn a_faulty_case_is_named() {
    let limited = &*format!("{ONE_TWO_K}; valid = lambda n: k >= 3");
    for (rule, format, text, message) in [
        (
            limited,
            "T: n k",
            "2\n5 3\n5 2",
            "with k = 2: in n: the rule's valid",
        ),
        (ONE_TWO_K, "T: n k", "1\n-5 3", "negative"),
        (ONE_TWO_K, "k a[k]", "-1", "a length cannot be negative"),
        ("one-two-k:k", "n k", "5 -3", "negative"),
    ] {
        let error = Task::new(rule, format).unwrap().judge(text).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::InvalidInput, "{error}");
        assert!(error.to_string().contains(message), "{error}");
    }
}
