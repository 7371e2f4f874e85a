//! Evaluation and both exported languages agree, on every word and every kind of node. Needs `g++`
//! and `python3`.

use std::fmt::Write;
use std::fs;
use std::path::PathBuf;
use std::process::Command;

use super::eval::{Formula, Scope, Shape};
use super::expr::Expr;
use super::sequence::Sequence;
use super::source::Language;
use super::vocabulary::WORDS;
use super::word::{CONDITION, Eval, NO_VALUE, ROWS, cell};
use super::wording::wording;
use crate::guess::domain::Domain;

fn positions() -> Vec<Vec<u64>> {
    let mut random = fastrand::Rng::with_seed(14);
    // A square, a pseudoprime to many bases, two 32-bit primes, a prime and a Fibonacci number.
    let hard = [
        101 * 101,
        1_299_709,
        3_825_123_056_546_413_051,
        4_294_967_291 * 4_294_967_279,
        u64::MAX - 58,
        12_200_160_415_121_876_738,
    ];
    let edges = [
        0,
        1,
        2,
        3,
        4,
        9,
        64,
        1 << 40,
        1 << 63,
        u64::MAX - 1,
        u64::MAX,
    ];
    let mut all: Vec<_> = (0..70).chain(hard).map(|n| vec![n]).collect();
    all.extend(edges.iter().flat_map(|&a| edges.map(|b| vec![a, b])));
    all.extend(edges.map(|n| vec![n]));
    all.extend((0..200).map(|_| {
        let most = [2, 5, 1000][random.usize(..3)];
        (0..random.u8(..8)).map(|_| random.u64(..=most)).collect()
    }));
    all
}

fn formula(heaps: Option<usize>, body: Expr) -> Formula {
    Formula {
        shape: Shape {
            grundy: false,
            heaps,
        },
        body,
        exceptions: Vec::new(),
    }
}

fn formulas() -> Vec<Formula> {
    let (a, b) = (Expr::Heap(0), Expr::Heap(1));
    let mut all = Vec::new();
    for word in WORDS {
        let term = Expr::Apply(
            word,
            match word.eval {
                Eval::Unary(_) => vec![a.clone()],
                Eval::Binary(_) => vec![a.clone(), b.clone()],
                Eval::View(_) | Eval::Fold(_) => vec![Expr::Heaps],
                Eval::Lookup(_) => vec![Expr::Heaps, a.clone()],
            },
        );
        let bodies = match word.eval {
            Eval::View(_) => vec![
                Expr::call("length", [term.clone()]),
                Expr::call("item", [term, a.clone()]),
            ],
            _ if word.has(CONDITION) => vec![term.clone(), term.negated()],
            _ => vec![term],
        };
        all.extend(bodies.into_iter().map(|body| formula(None, body)));
    }
    let odd = Expr::call("is_odd", [a.clone()]);
    let xor = Expr::call("bit_xor", [a.clone(), b.clone()]);
    let ratio = Expr::call("over", [a.clone(), b.clone()]);
    let guarded = Expr::Or([b.clone().with("equals", 0), ratio.with("is_less", 2)].into());
    let nested = Expr::And([odd.clone(), guarded].into());
    let pairs = [
        nested
            .clone()
            .choose(xor.clone().with("modulo", 3), Expr::Number(u64::MAX)),
        nested.negated(),
        xor.clone().with("equals", 1).negated(),
        Expr::call("contains", [Expr::Numbers(vec![0, 3]), xor]).negated(),
    ];
    all.extend(pairs.map(|body| formula(Some(2), body)));
    let term = Expr::call("modulo", [Expr::Item, a.clone().with("plus", 1)]);
    let each = Expr::Each([Expr::Heaps, term].into());
    all.push(Formula {
        exceptions: vec![(vec![], 7), (vec![1], 8)],
        ..formula(None, Expr::call("nim_sum", [each]))
    });
    for (lag, factor, adds_previous, offset, divisor) in [
        (2, 18, false, -17, 1),
        (1, 3, false, 2, 2),
        (3, 1, true, 0, 1),
    ] {
        let sequence = Sequence {
            start: vec![2, 3, 10],
            lag,
            factor,
            adds_previous,
            offset,
            divisor,
        };
        let terms = Expr::Terms(sequence.into(), a.clone().into());
        all.push(formula(Some(1), Expr::call("length", [terms])));
    }
    let half = a.clone().with("over", 2);
    let mut recurrence = formula(Some(1), odd.choose(Expr::Recur(half.clone().into()), half));
    recurrence.shape.grundy = true;
    recurrence.exceptions.push((vec![1], 5));
    all.push(recurrence);
    // At heap 0 this asks for itself.
    let endless = Expr::Recur(a.clone().with("over", 2).into());
    all.push(formula(
        Some(1),
        Expr::Or([a.with("equals", 4), endless].into()),
    ));
    all.push(formula(Some(3), Expr::Number(1)));
    all
}

/// Checks a program's lines: each formula's answer on each position, in hexadecimal, or `-`.
fn compare(program: &mut Command, may_refuse: impl Fn(&[u64]) -> bool) {
    let output = program.output().unwrap();
    let stdout = String::from_utf8(output.stdout).unwrap();
    let mut lines = stdout.lines();
    for formula in formulas() {
        for position in positions() {
            let fits = |count| count == position.len() || formula.shape.is_sum();
            let answer = formula.answer(&position).ok();
            let expected = (answer.filter(|_| formula.shape.heaps.is_none_or(fits)))
                .map_or("-".into(), |answer| format!("{answer:032x}"));
            let line = lines.next();
            assert!(
                line == Some(&expected) || line == Some("-") && may_refuse(&position),
                "{:?} at {position:?} gives {line:?}, not {expected}\n{}",
                formula.body,
                String::from_utf8_lossy(&output.stderr)
                    .lines()
                    .last()
                    .unwrap_or("")
            );
        }
    }
}

fn scratch(name: &str) -> PathBuf {
    let test = std::env::current_exe().unwrap();
    test.with_file_name(format!("vocabulary-{name}"))
}

#[test]
fn cpp_agrees_with_evaluation() {
    // The macros let all of the formulas share one program, and let it go on after a refusal.
    let mut source = "#include <algorithm>\n#include <cstdio>\n#include <cstdlib>\n#include <exception>\n#include <vector>\n\
         #define exit(status) rethrow_exception(std::make_exception_ptr(status))\n"
        .to_owned();
    let mut calls = String::new();
    for (index, formula) in formulas().iter().enumerate() {
        let own = Language::Cpp.source(formula, &Domain::default());
        let own = (own.replace("namespace conjecture", &format!("namespace c{index}")))
            .replace("conjecture::", &format!("c{index}::"));
        source += &own.replace("first_wins", &format!("first_wins{index}"));
        writeln!(calls, "show(c{index}::answer);").unwrap();
    }
    let row = |heaps: &Vec<u64>| {
        heaps
            .iter()
            .map(|heap| format!("{heap}ULL,"))
            .collect::<String>()
    };
    let rows: Vec<_> = positions().iter().map(row).collect();
    write!(
        source,
        "void show(c0::number (*answer)(const c0::list&)) {{
            static const std::initializer_list<unsigned long long> positions[] = {{{{{}}}}};
            for (auto heaps : positions) try {{
                const c0::number n = answer(c0::list(heaps.begin(), heaps.end()));
                std::printf(\"%016llx%016llx\\n\", (unsigned long long)(n >> 32 >> 32), (unsigned long long)n);
            }} catch (int) {{ std::puts(\"-\"); }}
        }}
        int main() {{ {calls} }}",
        rows.join("},{")
    )
    .unwrap();
    fs::write(scratch("source.cpp"), source).unwrap();
    for (narrow, flag) in [(false, "-pedantic"), (true, "-U__SIZEOF_INT128__")] {
        let built = Command::new("g++")
            .args([
                "-std=c++11",
                "-Wall",
                "-Wextra",
                "-Wshadow",
                "-Wconversion",
                "-Werror",
                flag,
                "-o",
            ])
            .args([scratch("program"), scratch("source.cpp")])
            .output()
            .unwrap();
        assert!(
            built.status.success(),
            "{}",
            String::from_utf8_lossy(&built.stderr)
        );
        // With no 128-bit type, a step past 64 bits is refused.
        let large = |heaps: &[u64]| narrow && heaps.iter().any(|&heap| heap >> 32 > 0);
        compare(&mut Command::new(scratch("program")), large);
    }
}

#[test]
fn python_agrees_with_evaluation() {
    let sources: Vec<_> = formulas()
        .iter()
        .map(|formula| Language::Python.source(formula, &Domain::default()))
        .collect();
    // With `bool` as `int`, `first_wins` gives the formula's whole value.
    let program = format!(
        "from math import gcd\nfrom typing import List
for source in {sources:?}:
    names = {{'gcd': gcd, 'List': List, 'bool': int}}
    exec(source, names)
    for heaps in {:?}:
        try:
            print('%032x' % names['first_wins'](heaps))
        except SystemExit:
            print('-')",
        positions()
    );
    fs::write(scratch("source.py"), program).unwrap();
    compare(Command::new("python3").arg(scratch("source.py")), |_| false);
}

#[test]
fn columns_agree_with_evaluation() {
    let mut pairs: Vec<_> = positions()
        .into_iter()
        .filter(|heaps| heaps.len() == 2)
        .collect();
    pairs.retain(|pair| !pair.contains(&NO_VALUE));
    let pair = |row: usize| &pairs[row % pairs.len()];
    let [first, second] = [0, 1].map(|side| std::array::from_fn(|row| pair(row)[side]));
    for word in WORDS {
        if let Eval::Unary(kernel) | Eval::Binary(kernel) = &word.eval {
            let mut column = [0; ROWS];
            (kernel.column)(&first, &second, &mut column);
            let term = Expr::Apply(word, vec![Expr::Heap(0), Expr::Heap(1)]);
            let value = |row| cell(Scope::of(pair(row)).number(&term).ok());
            assert_eq!(column, std::array::from_fn(value), "{word:?}");
        }
    }
}

#[test]
fn no_two_formulas_read_alike() {
    let mut texts: Vec<_> = formulas().iter().map(wording).collect();
    texts.sort();
    for pair in texts.windows(2) {
        assert_ne!(pair[0], pair[1]);
    }
    assert!(
        texts
            .iter()
            .all(|text| text.is_ascii() && !text.contains(['{', '\\']))
    );
}
