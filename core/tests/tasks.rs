//! Formats, and judging an input.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use stonegames::host::{self, JudgeStream, TaskGame};
use stonegames::{ErrorKind, Game, Task, guess};

/// The answers as letters: `A` for Alice and `B` for Bob.
fn answers(spec: &str, format: &str, text: &str) -> String {
    let task = Task::new(spec, format).unwrap().with_words("A", "B");
    task.judge(text).unwrap().replace('\n', "")
}

#[test]
fn each_opening_ends_where_it_should() {
    for (format, text, expected) in [
        ("T: n", "3 4\n5\n\n6", "BAA"),
        ("t:N", "0", ""),
        (" T : n ", "1 4", "B"),
        ("n", "7", "A"),
        ("*: n", "4 5\n0", "BAB"),
        ("*: n", " \n", ""),
        ("0: n", "4 5 0", "BA"),
        ("0: n", "0", ""),
        ("0: n", "4 0 0 # the end", "B"),
        ("0: a b", "0 5  0 4  0 0", "AB"),
        ("0: a b c", "0 0 1  0 0", "A"),
        ("0: n _ a[n]", "0 7  1 0 1  0 0", "BA"),
        (
            "T: n _ (_ a)[n] _[n]",
            "2  2 9 1 4 2 8 3 3  1 0 4 1 4",
            "BA",
        ),
        ("0: a b", "4 0  5 0  0", "BA"),
        ("0: a b", "1 1  0 0", "B"),
        ("0: n a[n]", "2 0 0  1 3  0\n", "BA"),
        ("T: n a[n]", "3  0  1 2  0", "BAB"),
        ("T a[T]", "2 1 2", "A"),
        ("*: a[2]", "1 5  1 2", "BA"),
        ("*: n m a[N * m - 1]", "2 2 1 2 3  1 1  1 2 7", "BBA"),
        ("0: n a[n-1]", "1  2 1  0", "BA"),
        ("0: n a[n+1]", "0 5  0 4  0 0", "AB"),
        ("len a[len]", "1 2", "A"),
    ] {
        assert_eq!(answers("prime", format, text), expected, "{format}: {text}");
    }
}

#[test]
fn the_spec_names_items() {
    for (spec, format, text, expected) in [
        ("One-Two-K:K", "T: N k", "2 3 3 3 4", "AB"),
        ("one-two-k:k", "T: k n", "2 3 3 4 3", "AB"),
        ("one-two-k:k misere", "T: n k", "2 1 3 0 3", "BA"),
        ("subtraction:1..m", "*: n m", "6 2  6 3", "BA"),
        ("subtraction: l .. r", "n l r a[n]", "2 2 3 2 8", "B"),
        ("subtraction:k", "*: n k", "5 3  6 3", "AB"),
        ("subtraction:s", "*: n m s[m]", "7 3 1 3 4  7 1 7", "BA"),
        ("subtraction:s,1", "*: n m s[m]", "2 0  2 1 2", "BA"),
        ("subtraction:powers-of-b", "*: b n", "2 3  3 3", "BA"),
        ("subtraction:squares,x", "*: n x", "2 2  2 3", "AB"),
        ("moore:k", "T: k a[k]", "2  2 1 1  1 0", "AB"),
        ("moore:k misere", "*: k a b", "2 1 0  2 1 1", "BA"),
        ("octal:d", "*: n m d[m]", "1 3 0 7 7  1 3 0 0 7", "AB"),
        ("wythoff", "T: n a[n]", "2  2 1 2  2 8 4", "BA"),
    ] {
        assert_eq!(answers(spec, format, text), expected, "{spec}");
    }
}

#[test]
fn parameters_give_the_answers_of_their_games() {
    let mut random = fastrand::Rng::with_seed(12);
    for (spec, play) in [
        "one-two-k:x",
        "subtraction:1,2,x",
        "subtraction:x..y",
        "subtraction:x,y,7",
        "moore:x",
        "subtraction:powers-of-x",
    ]
    .into_iter()
    .flat_map(|spec| [(spec, "normal"), (spec, "misere")])
    {
        let spec = format!("{spec} {play}");
        let names = if spec.contains('y') { "x y" } else { "x" };
        let is_closed = !spec.contains('7');
        let (mut text, mut expected) = (String::new(), String::new());
        for _ in 0..300 {
            let mut number = |least: u64| match is_closed && random.bool() {
                true => (u64::MAX >> random.u32(0..3))
                    .saturating_sub(random.u64(0..3))
                    .max(least),
                false => least.saturating_add(random.u64(0..7)),
            };
            let x = number(1 + u64::from(spec.contains("powers")));
            let (y, heaps) = (number(x), [number(0), number(0), number(0)]);
            let heaps = &heaps[..random.usize(0..=3)];
            let fill = |text: &str| {
                text.replace('x', &x.to_string())
                    .replace('y', &y.to_string())
            };
            text += &format!("{} {} {heaps:?}\n", fill(names), heaps.len());
            let first_wins = Game::new(&fill(&spec)).unwrap().first_wins(heaps).unwrap();
            expected.push(if first_wins { 'A' } else { 'B' });
        }
        assert_eq!(
            answers(&spec, &format!("*: {names} n a[n]"), &text),
            expected,
            "{spec}"
        );
    }
}

#[test]
fn a_faulty_task_points_at_the_piece() {
    use ErrorKind::{InvalidGame, InvalidInput};
    for (spec, format, kind, message) in [
        ("nim", "", InvalidInput, "no items"),
        ("nim", "T:", InvalidInput, "no items"),
        ("nim", "Q: n", InvalidInput, "\"Q:\" is not an opening"),
        ("nim", "T n", InvalidInput, "\"T\" would be a heap"),
        ("nim", "T: n: k", InvalidInput, "\"n:\" is not an item"),
        ("nim", "T: n, k", InvalidInput, "\"n,\" is not an item"),
        ("nim", "n a[n", InvalidInput, "\"a[n\" is not an item"),
        ("nim", "n N", InvalidInput, "\"N\" repeats"),
        (
            "nim",
            "a[n] n",
            InvalidInput,
            "\"a[n]\" needs an earlier item",
        ),
        ("nim", "a[0]", InvalidInput, "a length of at least 1"),
        ("nim", "n a[n-m]", InvalidInput, "one number for m"),
        ("nim", "n a[n^2]", InvalidInput, "n**2"),
        ("nim", "n a[n/2]", InvalidInput, "//"),
        ("nim", "n a[]", InvalidInput, "faulty length"),
        ("nim", "n a[n] b[a]", InvalidInput, "\"b[a]\" needs"),
        ("wythoff", "a b c", InvalidInput, "2 heaps"),
        ("wythoff", "T: n", InvalidInput, "2 heaps"),
        ("euclid", "x y z n a[n]", InvalidInput, "2 heaps"),
        ("one-two-k:k", "T: k", InvalidInput, "no heap"),
        ("one-two-k:k", "n m k[m]", InvalidInput, "\"k\" is a list"),
        (
            "subtraction:1..s",
            "n m s[m]",
            InvalidInput,
            "\"s\" is a list",
        ),
        ("one-two-k:k", "T: n", InvalidGame, "make it an item"),
        ("subtraction:l..r", "T: n l", InvalidGame, "\"r\""),
        ("one-two-k", "T: n k", InvalidGame, "as in one-two-k:k"),
        ("subtraction:0,k", "T: n k", InvalidGame, "a take of 0"),
        ("subtraction:k,,2", "T: n k", InvalidGame, "missing"),
        ("nim:k", "T: n k", InvalidGame, "no arguments"),
        ("moore:1..k", "T: n k", InvalidGame, "K"),
        ("nim", "n (a b)", InvalidInput, "\"(a b)\" is not an item"),
        ("nim", "n ()[n]", InvalidInput, "is not an item"),
        ("nim", "n (a a)[n]", InvalidInput, "repeats"),
        ("nim", "_ a[_]", InvalidInput, "\"a[_]\" needs"),
        ("nim", "T: _", InvalidInput, "no heap"),
        ("moore:k misre", "T: n k", InvalidGame, "misere"),
    ] {
        let error = Task::new(spec, format).unwrap_err();
        assert_eq!(error.kind(), kind, "{spec} {format}: {error}");
        assert!(error.to_string().contains(message), "{error}");
    }
}

#[test]
fn a_case_that_starts_with_0_is_no_end() {
    assert_eq!(answers("wythoff", "0: a b", "1 2\n0 5\n3 5\n0 0"), "BAB");
    assert_eq!(answers("one-two-k:k", "0: n k", "0 3\n1 3\n0 0"), "BA");
}

/// CSES 1099, in which the balls on the first stair cannot move.
#[test]
fn the_stair_game_is_one_task() {
    let text = "3\n3\n0 2 1\n4\n1 1 1 1\n2\n5 3";
    assert_eq!(answers("staircase", "T: n _ a[n-1]", text), "ABA");
}

#[test]
fn a_probable_slip_is_refused_with_both_readings() {
    let values = guess(
        Vec::from_iter((0..60_u64).map(|n| [n])),
        (0..60).map(|n| n % 3 != 0),
    );
    let (found, fixed) = (
        values.unwrap().unwrap(),
        Game::new("moore:2 misere").unwrap(),
    );
    for (game, format, readings) in [
        (
            TaskGame::Spec("one-two-k:3"),
            "T: n K",
            "already fixed, or one more heap",
        ),
        (
            TaskGame::Game(&fixed),
            "n k a[n]",
            "write the spec as moore:k",
        ),
        (
            TaskGame::Spec("nim"),
            "n k a[n]",
            "k may be a parameter, or one more heap",
        ),
        (
            TaskGame::Spec("subtraction:1..m misere"),
            "n m a[n] k",
            "k may be a parameter",
        ),
        (
            TaskGame::Conjecture(&found),
            "n k a[n]",
            "k may be a parameter",
        ),
        (
            TaskGame::Spec("nim"),
            "n w[n] b[n]",
            "w and b may be pairs, or two lists",
        ),
        (
            TaskGame::Spec("kayles"),
            "n (w b)[n]",
            "w and b may be pairs",
        ),
    ] {
        let stored = host::stored_task(game, Some(format)).unwrap();
        for error in [
            host::new_task(game, Some(format)).unwrap_err(),
            stored.judge("1 1 1").unwrap_err(),
            stored.with_words("A", "B").export("cpp", None).unwrap_err(),
        ] {
            assert_eq!(error.kind(), ErrorKind::InvalidInput, "{error}");
            assert!(error.to_string().contains(readings), "{error}");
        }
    }
    assert_eq!(answers("one-two-k:3", "T: n _", "1  3 3"), "A");
    assert_eq!(answers("staircase", "*: n x a[n]", "1 0 5  1 5 0"), "BA");
}

#[test]
fn the_powers_of_a_base_need_no_table() {
    for base in 2..=12_usize {
        let mut values = Vec::new();
        for heap in 0..300 {
            let takes = (0..)
                .map(|power| base.pow(power))
                .take_while(|&take| take <= heap);
            let reached = Vec::from_iter(takes.map(|take| values[heap - take]));
            values.push((0..).find(|value| !reached.contains(value)).unwrap());
        }
        let game = Game::new(&format!("subtraction:1,powers-of-{base}")).unwrap();
        assert_eq!(game.grundy_each(&Vec::from_iter(0..300)).unwrap(), values);
    }
    // 1000 is -1 mod 1001, so its odd powers have the value 2 and its even ones 1.
    let text = "1e9 1000  1e18 1000  1001e15 1000";
    assert_eq!(answers("subtraction:powers-of-k", "*: n k", text), "AAB");
}

#[test]
fn a_line_prints_its_fields_and_keeps_its_text() {
    for (spec, format, line, text, expected) in [
        (
            "prime",
            "T: n",
            "Case #{i}: {winner}",
            "2 4 5",
            "Case #1: Bob\nCase #2: Alice\n",
        ),
        (
            "prime",
            "T: n",
            "{grundy} {winner}",
            "2 4 7",
            "0 Bob\n3 Alice\n",
        ),
        ("one-two-k:k", "T: n k", "{grundy}", "2 3 3 3 4", "3\n0\n"),
        (
            "nim",
            "0: a b",
            "{i}{{{grundy}}}",
            "1 2  0 4  0",
            "1{3}\n2{4}\n",
        ),
        (
            "nim",
            "n",
            "{{i}} {} { %d\\u \"é\" }",
            "1",
            "{i} {} { %d\\u \"é\" }\n",
        ),
    ] {
        let task = Task::new(spec, format).unwrap().with_line(line).unwrap();
        assert_eq!(task.judge(text).unwrap(), expected);
    }
    let numbered = Task::new("prime", "*: n")
        .unwrap()
        .with_line("{i}")
        .unwrap();
    let expected = String::from_iter((1..=200).map(|case| format!("{case}\n")));
    assert_eq!(numbered.judge("7\n".repeat(200)).unwrap(), expected);
    for (spec, line, kind, message) in [
        ("nim", "{winer}", ErrorKind::InvalidInput, "did you mean"),
        ("nim misere", "{grundy}", ErrorKind::Unsupported, "misere"),
        (
            "nim",
            "{score}",
            ErrorKind::Unsupported,
            "score(gain, next)",
        ),
    ] {
        let error = Task::new(spec, "n").unwrap().with_line(line).unwrap_err();
        assert_eq!(error.kind(), kind, "{error}");
        assert!(error.to_string().contains(message), "{error}");
    }
}

#[test]
fn a_task_with_no_format_judges_nothing() {
    let task = Task::without_format("one-two-k:k").unwrap();
    assert_eq!(task.judge("1").unwrap_err().kind(), ErrorKind::Unsupported);
    let error = task.with_words("A", "B").export("cpp", None).unwrap_err();
    assert!(error.to_string().contains("takes no words"), "{error}");
}

#[test]
fn a_faulty_input_names_the_line_and_the_item() {
    for (spec, format, text, message) in [
        (
            "one-two-k:k",
            "T: n k",
            "2\n1 1\n5 0",
            "line 3: \"0\": with k = 0: k must be",
        ),
        (
            "one-two-k:k",
            "T: k n",
            "1\n0\n5",
            "line 2: \"0\": with k = 0: k must be",
        ),
        (
            "subtraction:l..r",
            "l r n",
            "5 2\n7",
            "line 1: \"2\": with l = 5, r = 2: the range",
        ),
        (
            "subtraction:s",
            "n m s[m]",
            "5\n0",
            "line 2: \"0\": with s = []: ",
        ),
        (
            "subtraction:s",
            "n m s[m]",
            "5 2 1 0",
            "with s = [1, 0]: a take of 0",
        ),
        (
            "divisor",
            "n a[n]",
            "3\n4\n0\n4",
            "line 3: \"0\": the heap a[2] must be at least 1",
        ),
        (
            "wythoff",
            "n a[n]",
            "3\n1 2 3",
            "line 2: \"3\": in a: wythoff is played on 2",
        ),
        (
            "nim",
            "T: n a[n]",
            "1\n1e18 4 5",
            "line 1: 1 case promised, 0 found, and then n = 1000000000000000000 with only 2 of",
        ),
        (
            "nim",
            "*: a b",
            "1 2\n3\n\n",
            "line 2: the input ends in case 2: a = 3 without its b",
        ),
        (
            "one-two-k:k",
            "*: n k",
            "1 2 3",
            "case 2: n = 3 without its k",
        ),
        ("nim", "0: n", "1 2", "after 2 cases, without its closing 0"),
        ("nim", "0: n", "", "no numbers"),
        ("nim", "n a[n-1]", "0", "the length of a, n - 1, is -1"),
        ("nim", "n a[n*n]", "1e10", "above 2^64-1"),
        ("nim", "n a[n**n]", "1e10", "has no value"),
        ("nim", "n a[9//n]", "0", "has no value"),
        (
            "nim",
            "n a[sum(i*i for i in range(n))]",
            "1e12",
            "has no value",
        ),
        (
            "nim",
            "0: n",
            "4 0\n5",
            "line 2: \"5\": a number after the case of zeros",
        ),
        (
            "nim",
            "0: a b",
            "1 2\n0 0\n0 3",
            "line 3: \"3\": a number after",
        ),
        ("nim", "0: a b c", "0 2", "in case 1: a = 0 without its c"),
        ("divisor", "0: a b", "0 2", "the heap a must be at least 1"),
        ("nim", "*: n", "five", "no numbers"),
        ("nim", "a b", "1 2\n3", "line 2: \"3\": one number too many"),
    ] {
        let error = Task::new(spec, format).unwrap().judge(text).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::InvalidInput, "{error}");
        assert!(error.to_string().contains(message), "{error}");
    }
}

#[test]
fn a_games_own_failure_keeps_its_kind() {
    let error = Task::new("grundys-game", "*: n")
        .unwrap()
        .judge("5\n1e15")
        .unwrap_err();
    assert_eq!(error.kind(), ErrorKind::LimitExceeded);
    assert!(error.to_string().starts_with("line 2: "), "{error}");
    let circle = Game::from_heap_rule(|n| [n], "").unwrap();
    let error = Task::from_game(&circle, "n")
        .unwrap()
        .judge("5")
        .unwrap_err();
    assert_eq!(error.kind(), ErrorKind::InvalidGame);
}

#[test]
fn words_of_any_length_survive_any_chunks() {
    let heaps = Vec::from_iter((0..700_u64).map(|n| n * n / 3));
    let text = format!(
        "700\n{}",
        String::from_iter(heaps.iter().map(|n| format!("{n}\n")))
    );
    for [first, second] in [
        ["", "x"],
        ["seven77", ""],
        ["eight888", "no"],
        ["先手\n", "\0%\"\\"],
    ] {
        let line = |n: &u64| format!("{}\n", if n.is_multiple_of(4) { second } else { first });
        let task = Task::new("prime", "T: n")
            .unwrap()
            .with_words(first, second);
        for size in [1, 7, 1000, 1 << 20] {
            let (mut stream, mut out) = (JudgeStream::of_task(&task, None).unwrap(), Vec::new());
            for chunk in text.as_bytes().chunks(size) {
                stream.feed(chunk, &mut out).unwrap();
            }
            stream.finish(&mut out).unwrap();
            assert_eq!(
                String::from_utf8(out).unwrap(),
                String::from_iter(heaps.iter().map(line))
            );
        }
    }
}

/// The calls of a monitor measure work, whatever the machine.
#[test]
fn equal_parameters_reuse_their_tables() {
    let work = |cases: usize| {
        let calls = Arc::new(AtomicU64::new(0));
        let counter = Arc::clone(&calls);
        let task = Task::new("subtraction:squares,x", "*: x a b").unwrap();
        let task = host::task_with_monitor(&task, move |_| {
            counter.fetch_add(1, Ordering::Relaxed);
            Ok(())
        });
        task.judge("2 100000 1  3 100000 1\n".repeat(cases))
            .unwrap();
        calls.load(Ordering::Relaxed)
    };
    let once = work(1);
    assert!(once > 0 && work(20) < 2 * once);
}

#[test]
fn a_monitor_stops_a_long_input() {
    for (spec, format) in [
        ("prime", "*: n"),
        ("divisor", "*: n"),
        ("subtraction:1,4,x", "*: n x"),
    ] {
        let task = Task::new(spec, format).unwrap();
        let task = host::task_with_monitor(&task, |_| Err(host::cancelled()));
        let error = task.judge("7 9\n".repeat(1 << 20)).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Cancelled, "{spec}");
    }
}

#[test]
fn a_conjecture_answers_positions_of_its_shape() {
    let pairs = Vec::from_iter((0..20_u64).flat_map(|a| (0..20).map(move |b| [a, b])));
    let found = guess(&pairs, pairs.iter().map(|[a, b]| a % 2 == 1 && b % 3 != 0))
        .unwrap()
        .unwrap();
    let task = Task::from_conjecture(&found, "T: a b").unwrap();
    assert_eq!(task.judge("2 101 100 101 99").unwrap(), "Alice\nBob\n");
    let error = Task::from_conjecture(&found, "a b c").unwrap_err();
    assert_eq!(error.kind(), ErrorKind::InvalidInput);
}

/// A format is refused, or else it reads an input that is made from it by the documented rules.
#[test]
fn random_formats_are_refused_or_read() {
    const PIECES: [&str; 24] = [
        "T:", "*:", "0:", " ", " ", " ", " n", " k", " m", " x1", " a[n]", " b[m]", " s[k]", "[",
        "]", ":", "N", "é", "\0", "1", "_", ",", "\n", "\u{3000}",
    ];
    let (mut random, mut accepted) = (fastrand::Rng::with_seed(5), 0);
    for _ in 0..20_000 {
        let format =
            String::from_iter((0..random.u8(0..7)).map(|_| PIECES[random.usize(..PIECES.len())]));
        let task = match Task::new("staircase", &format) {
            Ok(task) => task,
            Err(error) => {
                assert_eq!(error.kind(), ErrorKind::InvalidInput, "{format:?}");
                continue;
            }
        };
        // If every number is 1, each list has one too.
        let (opening, items) = format.split_once(':').unwrap_or(("", &format));
        let lower = items.to_lowercase();
        let items = Vec::from_iter(lower.split_whitespace());
        let is_heap = |item: &&&str| {
            **item != "_" && !item.starts_with("_[") && !lower.contains(&format!("[{item}]"))
        };
        let heaps = vec![1; items.iter().filter(is_heap).count()];
        let case = "1 ".repeat(items.len());
        let text = match opening.trim() {
            "T" => format!("1 {case}"),
            "0" => format!("{case} 0"),
            _ => case,
        };
        let first_wins = Game::new("staircase").unwrap().first_wins(&heaps).unwrap();
        let expected = if first_wins { "Alice\n" } else { "Bob\n" };
        assert_eq!(task.judge(text).unwrap(), expected, "{format:?}");
        if accepted % 20 == 0 {
            task.export("python", None).unwrap();
        }
        accepted += 1;
    }
    assert!(accepted > 1000, "{accepted}");
}
