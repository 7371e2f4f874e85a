//! The mistakes that a learner makes, and texts that try to break the parser or the evaluator.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicU32, Ordering};

use stonegames::{Error, ErrorKind, Game};

fn failure(rule: &str) -> Error {
    let answer = Game::new(rule).and_then(|game| {
        game.grundy(&[5]).or_else(|error| match error.kind() {
            ErrorKind::InvalidPosition => game.grundy(&[5, 2]),
            _ => Err(error),
        })
    });
    answer.expect_err(rule)
}

#[test]
fn a_slip_is_shown_at_its_place() {
    let error = failure("def moves(n):\n    if n:\n        yield n / 2");
    assert_eq!(
        error.to_string(),
        "line 3: `/` gives a fraction; write // to divide whole numbers\n    yield n / 2\n            ^"
    );
    let error = failure("lambda heap: [haep - 1] if heap else []").to_string();
    assert!(error.ends_with("did you mean \"heap\"?\n    lambda heap: [haep - 1] if heap else []\n                  ^"), "{error}");
}

#[test]
fn each_slip_names_the_nearest_thing_that_works() {
    #[rustfmt::skip]
    let slips = [
        ("lambda n: [n - t for t in (1, 2)]", "at position 1: the option `n - t` holds the negative number -1"),
        ("lambda n: [n - t for t in range(n + 1)]", "cycle, so play may never end: 5 -> 5"),
        ("lambda n: [n - 1e9]", "write 10**9"),
        ("lambda n: [n - 10^9]", "write ** for a power"),
        ("lambda n: [n - 2n]", "write * between"),
        ("lambda n: [n - 007]", "write 7"),
        ("lambda n: [int(n ** 0.5)]", "rounds down"),
        ("lambda n: [math.isqrt(n)]", "no module"),
        ("from math import isqrt\nlambda n: []", "no import"),
        ("k = 3; lambda n: [n - k]", "starts with `lambda`"),
        ("lambda n: [t for t in range(n) if isprime(t)]", "did you mean \"is_prime\""),
        ("lambda n: [t for t in range(n) if t = 1]", "write =="),
        ("lambda n: [t for t in range(n) if t > 1 && t < 4]", "`and`"),
        ("lambda n: [n - 1 if n > 0]", "needs an `else`"),
        ("lambda n: [n - t for t in 1, 2]", "for t in (1, 2)"),
        ("lambda n: n - t for t in (1, 2)", "needs brackets"),
        ("lambda a, b: [a - t, b for t in (1, 2)]", "[(a, b) for"),
        ("lambda n: [n - 1", "never closed"),
        ("lambda n: n - 1", "gives the number 4, where a list is needed"),
        ("lambda n: [n - k]", "k has no value"),
        ("lambda n: [] misere", "put `;`"),
        ("lambda n: []; miser", "did you mean \"misere\""),
        ("lambda n: range(n) + [0]", "list(...)"),
        ("lambda n: [len(x for x in range(n))]", "list(...)"),
        ("lambda n: [x for x in range(t) for t in range(n)]", "t has no value"),
        ("lambda n: [x for y in (1,) for x in range(t) for t in range(n)]", "the outer loop comes first"),
        ("lambda n: [f(n)]; f = lambda x: g(x); g = lambda x: f(x)", "cannot use itself"),
        ("lambda n: [k]; k = k + 1", "cannot use itself"),
        ("lambda n: [max(t for t in range(n) if t > 9)]", "default=0"),
        ("lambda a, b: [a - 1]", "the tuple (a, b)"),
        ("lambda *a: [put(a, 2, 0)]", "the index 2 in a list of length 1"),
        ("lambda n: [[[1]]]", "should be a number, but is the list [1]"),
        ("lambda n: [n ** 200]", "past 2**127"),
        ("lambda n: []; valid = lambda a, b: a", "same arguments"),
        ("def f(n):\n out = []\n for t in (1, 2):\n  out.append(n - t)\n return out", "yield gives an option"),
        ("def f(n):\n t = 1\n for i in range(9):\n  yield n - t\n  t *= 2", "cannot carry"),
        ("def f(n):\n for i in range(9):\n  t = i\n yield t", "cannot carry"),
        ("def f(n):\n for i in range(9):\n  if i: yield t\n  t = i", "cannot carry"),
        ("def f(n):\n while n: yield 0", "no `while`"),
        ("def f(n):\n if n > 1: yield 1\n return [0]", "Python drops"),
        ("def f(n):\n if n: return [0]", "can reach its end"),
        ("def f(n):\nyield 0", "indented"),
        ("def f(n):\n  yield 0\n   yield 1", "indent matches no line"),
        ("def f(n):\n yield from f(n - 1)", "cannot use itself"),
        ("def ok(t):\n return t > 0\ndef f(n):\n return [t for t in range(n) if ok(t)]", "put helpers after the rule"),
        ("def ok(t):\n return t > 0\nlambda n: [t for t in range(n) if ok(t)]", "put helpers after it"),
        ("def f(heaps):\n for i, x in enumerate(heaps):\n  yield put(heaps, i, 0)", "write *heaps"),
        ("def f(state):\n a, b = state\n yield a, 0", "write *state"),
        ("lambda s: [(s[0] - 1, s[1])]", "write *s"),
        ("def f(n):\n out = set()\n out.add(0)\n return out", "yield gives an option"),
        ("def f(n):\n assert n > 0\n yield 0", "valid = lambda"),
        ("lambda n: [m for t in (1, 2) if (m := n - t) >= 0]", "for m in [value]"),
        ("lambda n: {0: [], 1: [0]}[n]", "no dict"),
        ("lambda n: {n // 2, n // 3} - {n}", "x not in b"),
        ("lambda n: sum([[0], [1]], [])", "to join lists"),
        ("lambda a, b: [score(1, a - 1, b)]", "score(gain, (a, b))"),
        ("lambda n: [n - 2**k for k in range(200) if 2**k <= n and n % 9]", "keep the exponent small"),
        ("lambda n: range(n); strat = lambda n: n + 1", "never uses strat; did you mean \"start\""),
        ("lambda n: range(n); draw = True", "did you mean \"draws\""),
        ("def f(n): return range(k); k = 2", "on a line of its own"),
        ("def f(n):\n\tif n:\n        yield 0", "tabs or with spaces"),
        ("def f(n):\n    yield 0\n\tyield 1", "tabs or with spaces"),
        ("lambda n: range(l, r); l, r = 1, 2", "one name its value"),
        ("lambda n: [max([0], default=items(n))]; items = lambda x: 0", "on one line"),
    ];
    for (rule, advice) in slips {
        let error = failure(rule);
        assert!(
            error.kind() == ErrorKind::InvalidGame && error.to_string().contains(advice),
            "{rule}\n{error}"
        );
    }
}

#[test]
fn a_text_past_a_limit_is_refused() {
    let helpers = String::from_iter(
        (1..60).map(|index| format!("; f{index} = lambda x: f{0}(x) + f{0}(x)", index - 1)),
    );
    let branches = "\n if n: n += 1\n else: n += 2".repeat(40);
    let texts = [
        format!("lambda n: {}", "[".repeat(100_000) + &"]".repeat(100_000)),
        format!("lambda n: [{}n]", "-".repeat(100_000)),
        format!("lambda n: [n{}]", " + 1".repeat(100_000)),
        format!("lambda n: [n{}]", " ** n".repeat(100_000)),
        format!("lambda n: [n{}]", "[0]".repeat(100_000)),
        format!("lambda n: [{}n]", "1 if n else ".repeat(50_000)),
        format!("lambda n: [n{}]", " for _ in (1,)".repeat(50_000)),
        format!("lambda n: [{}]", "n, ".repeat(400_000)),
        format!("lambda n: [f59(n)]; f0 = lambda x: x{helpers}"),
        format!("def f(n):{branches}\n yield n"),
        format!("def f(n):{}\n return []", "\n n += 1".repeat(50)),
        format!("def f(n):{}", "\n yield from n".repeat(50_000)),
        format!(
            "def f(n):\n if n: yield 0{}",
            "\n elif n: yield 0".repeat(50_000)
        ),
        "lambda n: [reduce(lambda s, x: [s], range(10**6), 0)]".into(),
    ];
    for text in texts {
        let error = failure(&text);
        assert!(
            error.kind() == ErrorKind::InvalidGame && error.to_string().contains("at most"),
            "{:.60}\n{error}",
            text
        );
    }
    for huge in [
        "list(range(10**18))",
        "[0] * 10**18",
        "sorted(product(range(9), repeat=30))",
        "list(zip(range(10**15), range(10**15)))",
    ] {
        assert_eq!(
            failure(&format!("lambda n: [len({huge})]")).kind(),
            ErrorKind::LimitExceeded,
            "{huge}"
        );
    }
}

/// This holds for optimised code, as the dev profile makes it.
#[test]
fn the_deepest_rules_run_on_a_small_stack() {
    let loops =
        String::from_iter((0..90).map(|index| format!(" for a{index} in range(n % 1 + 1)")));
    let helpers =
        String::from_iter((1..19).map(|index| format!("; f{index} = lambda x: f{}(x)", index - 1)));
    let rules = [
        format!(
            "lambda n: [{}n - 1{}] if n else []",
            "abs(".repeat(37),
            ")".repeat(37)
        ),
        format!("lambda n: [n - 1{}] if n else []", " + n % 1".repeat(95)),
        format!("lambda n: [n - 1{loops} if n]"),
        format!("lambda n: [max(n - 1{loops})] if n else []"),
        format!("lambda n: [f18(n)] if n else []; f0 = lambda x: x - 1{helpers}"),
    ];
    let solve = move || rules.map(|rule| super::game(&rule).grundy_each(&[3000, 3001]));
    let thread = std::thread::Builder::new().stack_size(512 << 10);
    for values in thread.spawn(solve).unwrap().join().unwrap() {
        assert_eq!(values, Ok(vec![0, 1]));
    }
}

/// Mutates good rules token by token. Whatever parses must print as a spec of the same game, and no
/// question may panic or outlast its monitor.
#[test]
fn no_mutated_rule_breaks_the_library() {
    let rules = [
        "lambda n : [ n - t for t in ( 1 , 2 , k ) if t <= n ] ; k = 6 ; misere",
        "lambda * a : [ put ( a , i , m ) for i , x in enumerate ( a ) for m in range ( x ) ] ; valid = lambda * a : min ( a ) >= 0",
        "def f ( a , b ) : \n\t for t in range ( 1 , a + 1 ) : \n\t\t if a % t == 0 : yield a - t , b \n\t\t else : continue \n\t c , d = b , 0 \n\t yield from [ ( a , d ) ] [ : c ] \n draws",
        "lambda i : [ score ( sum ( v [ i : i + t ] ) , i + t ) for t in { 1 , 2 } if i + t <= len ( v ) ] ; v = ( 1 , - 2 ) ; start = lambda n : n",
    ];
    let words = Vec::from_iter(rules.iter().flat_map(|rule| rule.split(' ')).chain([
        "**", "<<", "2**64", "not", "or", ".", "count", "'", "é", "\\", "#", "reduce", "zip",
        "return",
    ]));
    let (mut random, mut parsed) = (fastrand::Rng::with_seed(22), 0);
    for _ in 0..20_000 {
        let mut tokens = Vec::from_iter(random.choice(rules).unwrap().split(' '));
        for _ in 0..random.usize(1..3) {
            let place = random.usize(..tokens.len());
            tokens.splice(
                place..place + random.usize(0..2),
                random
                    .choice(words.iter().copied())
                    .filter(|_| random.u8(..4) > 0),
            );
        }
        let Ok(game) = Game::new(&tokens.join(" ")) else {
            continue;
        };
        parsed += 1;
        assert_eq!(
            Game::new(&game.to_string()).as_ref(),
            Ok(&game),
            "{}",
            tokens.join(" ")
        );
        let reports = AtomicU32::new(0);
        let watched = game.with_monitor(move |_| match reports.fetch_add(1, Ordering::Relaxed) {
            0 => ControlFlow::Continue(()),
            _ => ControlFlow::Break(()),
        });
        let _ = (watched.best_move(&[3]), watched.outcome(&[3, 2]));
    }
    assert!(parsed > 500, "{parsed}");
}
