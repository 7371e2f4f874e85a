//! The translation, held against the evaluator.

use std::collections::BTreeSet;

use fastrand::Rng;

use super::super::diagram::{ALL, Diagrams, NONE, Set};
use super::super::layout::{NEXT, STATE};
use super::super::moves::Moves;
use super::super::number::Number;
use super::super::translate::{Term, Translator};
use super::{meter, rule};
use crate::error::ErrorKind;
use crate::lang::emit::tests::random::Generator;
use crate::lang::eval::Evaluator;
use crate::lang::integer::Int;
use crate::lang::primitive::Primitive;
use crate::lang::tree::Expr;
use crate::lang::value::{ListKind, Value};

const HELPERS: &str =
    "helper = lambda p, q: p - 2 * q if p > q else q; spread = lambda p, *q: p + len(q)";

fn constants(numbers: &[Int]) -> Vec<Number> {
    numbers.iter().map(|&number| Number::of(number)).collect()
}

/// Compares an expression of `a`, `b` and `s` at these points. Gives false if so much work
/// gives it no diagram.
fn compare(text: &str, width: usize, work: u64, points: &[[u64; 3]]) -> bool {
    let source = format!("lambda a, b, s: (lambda v: {text})([s, a, 2][:b % 4]); {HELPERS}");
    let program = rule(&source);
    let (main, meter) = (&program.main, &meter());
    let d = &Diagrams::new(&[], work, meter).unwrap();
    let t = Translator::new(d, Vec::new(), &[]).unwrap();
    let numbers = Vec::from_iter(
        d.numbers(STATE, 3)
            .iter()
            .map(|number| number.low_bits(width)),
    );
    let scope = t
        .bind(main, numbers.iter().cloned().map(Term::Number))
        .unwrap();
    let (Ok(term), Ok(())) = (t.value(&main.body, &scope, ALL), d.check(0)) else {
        return false;
    };
    d.limit(u64::MAX);
    let ends_early = main
        .body
        .any(|node| matches!(node, Expr::Primitive(Primitive::Any | Primitive::All, _)));
    for numbers_at in points {
        let point = d.all_equal(&numbers, &constants(&numbers_at.map(Int::from)));
        let fails = d.meet(point, t.faults.get());
        let meter = &super::meter();
        match meter.within(1_000_000, || {
            Evaluator::new(&[], meter).call_on(main, numbers_at)
        }) {
            Ok(_) if fails => assert!(ends_early, "{text} does not fail at {numbers_at:?}"),
            Ok(value) => {
                let translated = t.value_at(&term, point).unwrap();
                assert_eq!(
                    translated.to_string(),
                    value.to_string(),
                    "{text} at {numbers_at:?}"
                );
            }
            Err(error) if error.kind() == ErrorKind::LimitExceeded => {}
            Err(error) => assert!(fails, "{text} at {numbers_at:?}: {error}"),
        }
    }
    d.check(0).unwrap();
    true
}

/// Gives how many of so many random expressions had a diagram.
fn compare_random(seed: u64, count: usize, width: usize, points: &[[u64; 3]]) -> usize {
    let variables = ["s", "b", "a"].map(String::from).into();
    let mut generator = Generator {
        random: Rng::with_seed(seed),
        variables,
    };
    let kinds = "NCNLCM"
        .chars()
        .cycle()
        .zip([1, 2, 2, 3, 3].into_iter().cycle());
    let texts = kinds
        .take(count)
        .map(|(kind, depth)| generator.expression(kind, depth));
    texts
        .filter(|text| compare(text, width, 20_000_000, points))
        .count()
}

fn all_points(width: usize) -> Vec<[u64; 3]> {
    let mask = (1 << width) - 1;
    (0..1 << (3 * width))
        .map(|all| [0, 1, 2].map(|index| all >> (index * width) & mask))
        .collect()
}

fn wide_points() -> Vec<[u64; 3]> {
    let mut random = Rng::with_seed(2);
    let mut number = || match random.u8(..5) {
        0 => random.u64(..6),
        1 => u64::MAX - random.u64(..3),
        2 => (1 << random.u32(1..64)) - 1 + random.u64(..3),
        _ => random.u64(..) >> random.u32(..64),
    };
    (0..40).map(|_| [number(), number(), number()]).collect()
}

#[test]
fn random_expressions_agree_everywhere_at_a_small_width() {
    assert!(compare_random(1, 2000, 2, &all_points(2)) > 1400);
    assert!(compare_random(2, 300, 3, &all_points(3)) > 200);
}

#[test]
fn random_expressions_agree_at_64_bits() {
    assert!(compare_random(3, 400, 64, &wide_points()) > 150);
}

#[test]
fn long_loops_and_the_ends_of_128_bits_agree() {
    let texts = [
        "any(x + x == a for x in range(b))",
        "all(x != s for x in range(a, b, 3))",
        "any(x == s - 5 for x in range(a, -b, -2))",
        "any(all(x + y != s for y in range(b)) for x in range(a))",
        "any(any(x == y + s for y in range(b)) and any(y == x + 1 for y in range(s)) for x in range(a))",
        "any(x > y + s for x, y in product(range(a), range(b, a)))",
        "(a << 63) + (b << 63)",
        "-(a << 63) - (b << 63)",
        "abs(~(a << 63) - b)",
        "a << 64",
        "(a - b) // 12",
        "(a - b) % -12",
        "(a - b) // -7",
        "(a - b) * -5",
        "(a - b).bit_length()",
        "(a - b).bit_count()",
        "(a - b) >> s % 5",
    ];
    for text in texts {
        assert!(compare(text, 64, 1 << 30, &wide_points()), "{text}");
    }
}

#[test]
fn the_true_moves_lie_between_the_bounds() {
    let conditions = [
        "is_prime(t)",
        "not is_prime(n - t)",
        "n % t == 0",
        "(n - 40) % (t - 300) != 0",
        "n % t and t > 2",
        "t == 1 or is_prime(t - 9) and not n % t",
        "not (is_prime(t) or is_prime(n))",
    ];
    let lists =
        conditions.map(|condition| format!("[n - t for t in range(1, n + 1) if {condition}]"));
    for list in lists
        .iter()
        .map(String::as_str)
        .chain(["[n - d for d in divisors(n)]"])
    {
        let (program, meter) = (rule(&format!("lambda n: {list}")), &meter());
        let d = &Diagrams::new(&[], u64::MAX, meter).unwrap();
        let t = Translator::new(d, Vec::new(), &[]).unwrap();
        let [surely, maybe] = Moves::new(&t, &program, vec![1], ALL).unwrap().bounds[0];
        assert_ne!(surely, NONE, "{list}");
        for n in (0..70).chain([128, 210, 256, 289, 299]) {
            let options = Evaluator::new(&[], meter)
                .call_on(&program.main, &[n])
                .unwrap();
            let options = BTreeSet::from_iter(
                options
                    .as_list(ListKind::Plain)
                    .unwrap()
                    .iter()
                    .filter_map(Value::as_int),
            );
            for next in 0..=Int::from(n) {
                let link = d.and(
                    d.holds(STATE, &constants(&[n.into()])),
                    d.holds(NEXT, &constants(&[next])),
                );
                let has = |set: Set| d.meet(link, set);
                let is_between = if options.contains(&next) {
                    has(maybe)
                } else {
                    !has(surely)
                };
                assert!(is_between, "{list} from {n} to {next}");
            }
        }
        d.check(0).unwrap();
    }
}
