//! Programs that hold a text rule, against the judge.

use fastrand::Rng;
use stonegames::Task;
use stonegames::host::export_task;

use crate::inputs::case;
use crate::tools::{Language, Program, Run, check, in_each_language};

const EITHER_END: &str = "lambda i, j: [score(v[i], (i + 1, j)), score(v[j - 1], (i, j - 1))] if i < j else []; start = lambda: (0, len(v))";
const FIRST_THREE: &str = "lambda i: [score(sum(v[i:i + t]), i + t) for t in (1, 2, 3) if i + t <= len(v)]; start = lambda: 0";
const EPSTEIN: &str = "lambda n: [n - isqrt(n) ** 2, n + isqrt(n) ** 2] if n else []; draws";

/// The rule, the items of a case, the least and the largest heap, the field that is printed, and words
/// of the note. `inputs::case` gives the letters their meanings.
#[rustfmt::skip]
const RULES: &[(&str, &str, [u64; 2], &str, &str)] = &[
    ("lambda n: [n - t for t in (1, 2, s) if t <= n]; valid = lambda n: s >= 2", "n s", [0, u64::MAX], "winner", "a formula"),
    ("lambda n: [n - t for t in range(x, y + 1) if t <= n]; misere", "x y c a[c]", [0, u64::MAX], "winner", "a formula"),
    ("lambda n: [n - t for t in (1, 3, 4) if t <= n]", "c a[c]", [0, u64::MAX], "grundy", "one proved period"),
    ("lambda n: [n - t for t in s if t <= n]", "n d s[d]", [0, u64::MAX], "winner", "until it repeats"),
    ("lambda n: [n - t for t in (1, m) if t <= n]; m = 2 * x", "n x", [0, u64::MAX], "grundy", "until it repeats"),
    ("lambda n: [n - t**3 - t - n % 2 for t in range(1, 68) if t**3 + t + n % 2 <= n]", "c a[c]", [0, 900], "grundy", "table that it fills from the rule"),
    ("lambda n: [n - t for t in (1, 4, x, n // 2) if 0 < t <= n]; misere", "n x", [0, 300], "winner", "table that it fills from the rule"),
    ("lambda a, b, c: [(x, b, c) for x in range(a)] + [(a, x, c) for x in range(b)] + [(a, b, x) for x in range(c)]
        + [(a - t, b - t, c - t) for t in range(1, min(a, b, c) + 1)]", "e f g", [0, 12], "grundy", "table that it fills from the rule"),
    ("lambda n: [(a, n - t - a) for t in (1, 2) for a in range(n - t + 1)]", "n", [0, 90], "winner", "table that it fills from the rule"),
    ("lambda w, b: [(w - 1, b)] * (w > 0) + [(w, t) for t in range(b)]; independent", "c w[c] b[c]", [0, 9], "grundy", "table that it fills from the rule"),
    ("lambda w, b: [(t, b) for t in range(w)] + [(w, b - 2)] * (b > 1); independent; misere", "c (w b)[c]", [0, 2], "winner", "search"),
    ("lambda n: [n - d for d in range(2, n) if n % d == 0]; valid = lambda n: n >= 1", "n", [1, 3000], "winner", "search"),
    ("lambda n: [n // t for t in (2, 3, x) if n]", "x c a[c]", [0, 1 << 40], "grundy", "search"),
    ("lambda n, turn: [(n - t, 1 - turn % 2) for t in ((1, 3) if turn % 2 else (1, 2)) if t <= n]", "n b", [0, 5000], "winner", "search"),
    ("lambda last, *a: [(i, *put(a, i, a[i] - 1)) for i in range(len(a)) if a[i] and i != last]; start = lambda *a: (len(a), *a)", "d a[d]", [0, 4], "winner", "search"),
    ("lambda *a: [b for b in product(*[(n, n - 1) for n in a]) if min(b) >= 0 and b != a]", "d a[d]", [0, 4], "grundy", "search"),
    ("lambda n, m: [(n - t, 2 * t) for t in range(1, min(n, m) + 1)]; start = lambda n: (n, n - 1); valid = lambda n: n > 0", "n", [1, 60], "winner", "search"),
    ("lambda n: [take(n, t) for t in (5, 7) if t <= n]; take = lambda n, t: score(t * w[n % 7], n - t); w = (1, -2, 3, 0, 9, -4, 2)", "n", [0, 9000], "score", "search"),
    (EITHER_END, "c v[c]", [0, 1 << 50], "score", "search"),
    (FIRST_THREE, "c v[c]", [0, 9], "score", "search"),
    ("lambda a, b: [(b, a), (a // 2, b)] if a % 3 else [(a - 1, b)] if a else []; draws; misere", "a b", [0, 50], "winner", "retrograde"),
];

fn task(rule: &str, format: &str, field: &str) -> Task {
    let task = Task::new(&rule.replace('\n', " "), format).unwrap();
    task.with_line(&format!("{{winner}} {{{field}}}")).unwrap()
}

fn rules_agree_with_the_judge(language: Language) {
    let (random, mut programs) = (&mut Rng::with_seed(2), Vec::new());
    for &(rule, items, [least, most], field, note) in RULES {
        let (task, up_to) = (
            task(rule, &format!("*: {items}"), field),
            (most < u64::MAX).then_some(most),
        );
        let export = export_task(&task, language.name(), up_to)
            .unwrap_or_else(|error| panic!("{rule}: {error}"));
        assert!(export.note.contains(note), "{rule}: {}", export.note);
        let input = String::from_iter((0..60).map(|_| {
            case(
                random,
                items,
                least,
                most.min(language.top()),
                language.top(),
            )
        }));
        programs.push(Program::of_task(
            &task,
            language,
            up_to,
            vec![Run::judged(&task, &input, false)],
        ));
    }
    let numbers =
        |count: i64| String::from_iter((0..count).map(|i| format!(" {}", i * i % 1009 - 500)));
    let (ends, three) = (
        format!("4 5 3 4 5 400{}", numbers(400)),
        format!("4 1 2 3 7 4 1 2 3 -9 4 1 2 3 6 50000{}", numbers(50_000)),
    );
    let epstein = String::from_iter((0..=100).map(|heap| format!("{heap} ")));
    for (rule, format, field, answered, refused) in [
        (
            EITHER_END,
            "*: n v[n]",
            "score",
            &*ends,
            "1 5 3 9223372036854775807 -9223372036854775807 9223372036854775807",
        ),
        (FIRST_THREE, "*: n v[n]", "score", &three, "2 1"),
        (EPSTEIN, "*: n", "winner", &*epstein, "-1"),
        // Far deeper than any stack, first in the array and then in the map.
        (
            "lambda n: [n + 1] if n < 200000 else []",
            "*: n",
            "winner",
            "200000 150001 0 1",
            "x",
        ),
        (
            "lambda n: [n - 1] if n > 1 else [1] if n else []",
            "*: n",
            "winner",
            "0",
            "0 5",
        ),
        (
            "lambda n: [n - 2] if n else []",
            "*: n",
            "winner",
            "4 6",
            "2 3",
        ),
        (
            "lambda n: [n - 12 // (n - 3) - 1] if 2 < n < 9 and n != 4 else []; valid = lambda n: n != 1",
            "*: n",
            "winner",
            "0 2 4",
            "2 1",
        ),
    ] {
        let task = task(rule, format, field);
        let runs = vec![
            Run::judged(&task, answered, false),
            Run::judged(&task, refused, true),
        ];
        programs.push(Program::of_task(&task, language, Some(1 << 62), runs));
    }
    check("rules", language, &programs);
}
in_each_language!(rules_agree_with_the_judge);

/// The rule fails at 2, so `n >= 4` is proved only from 3 on. It is wrong at 1.
#[test]
fn a_proved_formula_answers_no_heap_that_its_proof_leaves_out() {
    let rule = "lambda n: [-1] if n == 2 else [0] if n == 1 else \
                [m for m in range(3, n) if m == 3 or is_prime(n - m) and m % 7 > 2]";
    let (task, language) = (Task::new(rule, "*: c a[c]").unwrap(), Language::Python);
    let run = Run::new("1 0 1 1 1 3 1 4", "Bob\nAlice\nBob\nAlice\n", false);
    let program = Program::of_task(&task, language, None, vec![run]);
    check("narrowed", language, &[program]);
}
