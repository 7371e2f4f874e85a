//! Each emitter against the evaluator. Needs `g++`, `python3`, and a JDK such as Debian's `default-jdk`.

pub(crate) mod random;

use std::fs::{self, File};
use std::process::Command;
use std::sync::Arc;

use fastrand::Rng;

use super::snippets::{Snippets, files};
use super::types::{SIGNED, UNSIGNED};
use super::{Emitter, Language, Signature, Type};
use crate::budget::meter::Meter;
use crate::lang::eval::Evaluator;
use crate::lang::parse;
use crate::lang::tree::Function;
use crate::lang::value::Value;
use random::Generator;

const HELPERS: &str = "helper = lambda new, old: new - old if new > old else old % 5; spread = lambda x, *y: x + len(y)";
/// These must give a value or stop, exactly as the evaluator does.
#[rustfmt::skip]
const FIXED: &[&str] = &[
    "a // s", "s % b", "s // -1", "a ** (s % 9 - 2)", "a << s % 200 - 3", "a >> s", "v[s]", "v[-2]", "min(v)", "isqrt(s)",
    "digits(s)", "prime_factors(a)", "divisors(b % 10**12)", "is_prime(a)", "is_prime(a + b)", "count_primes(a % 10**8 - 9)",
    "put(v, s, a)", "v.index(a)", "list(range(0, 3, s))", "[x for x, y in [v]]", "spread(*v)", "v[::s]", "isqrt(a * (b >> 2))",
    "list(combinations(v, s))", "(a * s) // (b - 7)", "(a * s) % (b - 7)", "(-2**127 + a) // (s or 1)", "(s * 2**64) >> b % 130",
    "sum(v)", "gcd(a * s, b)", "digits(a * (b >> 1))", "s + -2**63", "(a * s).bit_count()", "s * 2**64",
];

fn function(expression: &str) -> Arc<Function> {
    let text = format!("lambda a, b, s, v: {expression}; {HELPERS}");
    parse::program(&text)
        .unwrap_or_else(|error| panic!("{error}"))
        .main
}

fn define(emitter: &mut Emitter, name: &str, function: &Function) {
    let [heap, signed] = [UNSIGNED, SIGNED].map(Type::Number);
    let types = [heap.clone(), heap, signed, Type::numbers(UNSIGNED)];
    let signature = Signature {
        name: name.into(),
        is_public: true,
        arguments: function.arguments.iter().cloned().zip(types).collect(),
        ..Signature::default()
    };
    let defined = emitter.define(signature, &mut |_, scope| {
        Ok((function.body.clone(), scope.clone()))
    });
    defined.unwrap_or_else(|error| panic!("{}: {error}", function.body));
}

fn shown(value: &Value) -> String {
    match value {
        Value::List(list) => format!(
            "[{}]",
            String::from_iter(list.items().iter().map(|item| shown(item) + " "))
        ),
        number => number.to_string(),
    }
}

/// Rows of `a`, `b`, `s`, the length of `v`, and `v`.
fn inputs(random: &mut Rng, most: u64) -> Vec<Vec<i128>> {
    let large = [
        most,
        most - 1,
        most / 2 + 1,
        1 << 32,
        4_294_967_291 * 2_147_483_647,
        3_215_031_751,
        (1 << 61) - 1,
    ];
    let row = |index: usize| {
        let mut number = || match random.usize(..24) {
            pick if index >= 12 && pick < large.len() => large[pick].into(),
            pick if index >= 12 && pick < 11 => random.u64(..=most).into(),
            pick => pick as i128 % 9,
        };
        let s = [number() - 4, -number() - 1, number()][index % 3].clamp(SIGNED.least, SIGNED.most);
        let head = [number(), number(), s, index as i128 % 5];
        Vec::from_iter(head.into_iter().chain((0..index % 5).map(|_| number())))
    };
    (0..32).map(row).collect()
}

/// Compiles the functions `f0`, `f1`, ... and gives a line for each of them on each row.
fn run(mut emitter: Emitter, count: usize, rows: &[Vec<i128>]) -> String {
    emitter.include("driver");
    let folder = std::env::temp_dir().join(format!(
        "stonegames-emit-{}-{:?}",
        std::process::id(),
        emitter.language
    ));
    fs::create_dir_all(&folder).unwrap();
    let (imports, output) = (emitter.imports().join("\n"), &emitter.output);
    let code = [&output.helpers[..], &output.public].concat().join("\n\n");
    let calls =
        |ending| String::from_iter((0..count).map(|index| format!("check(f{index}){ending}\n")));
    let (file, source, commands) = match emitter.language {
        Language::Cpp => (
            "main.cpp",
            format!("{imports}\n{code}\nint main() {{\n{}}}\n", calls(";")),
            vec![
                "g++ -std=c++11 -pedantic -Werror -Wsign-compare -Wparentheses -Wreturn-type -D_GLIBCXX_ASSERTIONS \
                 -fsanitize=undefined -fsanitize-undefined-trap-on-error main.cpp -o main.out".into(),
                "./main.out".into(),
            ],
        ),
        Language::Java => (
            "Main.java",
            format!("class Main {{\n{code}\n}}\n"),
            vec!["javac -J-XX:TieredStopAtLevel=1 Main.java".into(), format!("java -cp . Main {count}")],
        ),
        Language::Python => ("main.py", format!("{imports}\n{code}\n{}", calls("")), vec!["python3 main.py".into()]),
    };
    fs::write(folder.join(file), source).unwrap();
    let line = |row: &Vec<i128>| Vec::from_iter(row.iter().map(i128::to_string)).join(" ") + "\n";
    fs::write(
        folder.join("input"),
        String::from_iter(rows.iter().map(line)),
    )
    .unwrap();
    let mut printed = Vec::new();
    for command in &commands as &Vec<String> {
        let words = Vec::from_iter(command.split_whitespace());
        let program = words[0]
            .strip_prefix("./")
            .map_or(words[0].into(), |own| folder.join(own));
        let input = File::open(folder.join("input")).unwrap();
        let done = Command::new(program)
            .args(&words[1..])
            .current_dir(&folder)
            .stdin(input)
            .output();
        let done = done.unwrap_or_else(|error| {
            panic!(
                "{} is needed (on Debian: g++, python3, default-jdk-headless): {error}",
                words[0]
            )
        });
        let (at, why) = (
            done.stdout.split(|&byte| byte == b'\n').count() / rows.len(),
            String::from_utf8_lossy(&done.stderr),
        );
        assert!(done.status.success(), "{folder:?}, near f{at}: {why}");
        printed = done.stdout;
    }
    fs::remove_dir_all(folder).unwrap();
    String::from_utf8(printed).unwrap()
}

fn agrees_with_the_evaluator(language: Language) {
    let seed = std::env::var("STONEGAMES_SEED").map_or(1, |seed| seed.parse().unwrap());
    let variables = ["s", "b", "a"].map(String::from).into();
    let mut generator = Generator {
        random: Rng::with_seed(seed),
        variables,
    };
    let mut texts = Vec::from_iter(FIXED.iter().map(|&text| text.to_owned()));
    for builtin in parse::library() {
        let mut names = ["a % 10**6", "b % 9"].into_iter().cycle();
        let arguments = builtin.arguments.iter().map(|name| {
            if &**name == "v" {
                "v"
            } else {
                names.next().unwrap()
            }
        });
        texts.push(format!(
            "{}({})",
            builtin.name,
            Vec::from_iter(arguments).join(", ")
        ));
    }
    let kinds = "NNNCLLM".chars().cycle().zip((1..4).cycle()).take(250);
    texts.extend(kinds.map(|(kind, depth)| generator.expression(kind, depth)));

    let functions = Vec::from_iter(texts.iter().map(|text| function(text)));
    let mut emitter = Emitter::new(language);
    emitter.use_snippets(&Snippets {
        files: files!("driver"),
        functions: &[],
    });
    for (index, function) in functions.iter().enumerate() {
        emitter.nodes = 0;
        define(&mut emitter, &format!("f{index}"), function);
    }
    let most = emitter.syntax.limits().most.min(UNSIGNED.most) as u64;
    let rows = inputs(&mut generator.random, most);
    let printed = run(emitter, functions.len(), &rows);
    assert_eq!(printed.lines().count(), functions.len() * rows.len());

    let (mut lines, mut agreed, meter) = (printed.lines(), 0, Meter::new(1000, None, None));
    for (index, function) in functions.iter().enumerate() {
        for (row, line) in rows.iter().zip(&mut lines) {
            let numbers = row[..3].iter().map(|&number| Value::Int(number));
            let arguments =
                Vec::from_iter(numbers.chain([Value::list(row[4..].to_vec()).unwrap()]));
            let expected = Evaluator::new(&[], &meter).call(function, &arguments);
            let is_past_long = line.ends_with("overflow")
                || line.ends_with("overflows")
                || line.ends_with("in a long");
            let is_right = match &expected {
                Ok(_) if language == Language::Java && is_past_long => continue,
                Ok(value) => line == shown(value),
                Err(_) if line.starts_with("refused") => continue,
                Err(error)
                    if language == Language::Python && error.to_string().contains("2**127") =>
                {
                    continue;
                }
                // A random expression may fail in a part that cannot change its value, which no program evaluates.
                Err(_) => index >= FIXED.len(),
            };
            assert!(
                is_right,
                "{} on {row:?} gives {line}, not {expected:?}",
                function.body
            );
            agreed += usize::from(expected.is_ok());
        }
    }
    assert!(
        agreed * 2 > functions.len() * rows.len(),
        "only {agreed} values were compared"
    );
}

#[test]
fn cpp_agrees_with_the_evaluator() {
    agrees_with_the_evaluator(Language::Cpp);
}

#[test]
fn java_agrees_with_the_evaluator() {
    agrees_with_the_evaluator(Language::Java);
}

#[test]
fn python_agrees_with_the_evaluator() {
    agrees_with_the_evaluator(Language::Python);
}

#[test]
fn a_step_that_cannot_fail_has_no_check() {
    for (expression, statement) in [
        ("a % 4 != 0", "return a % 4 != 0;"),
        ("a - b if b <= a else 0", "if (b <= a) return a - b;"),
        ("a if a <= b else a % (b + 1)", "return a % (b + 1);"),
        (
            "a if a < b or a - b < v[0] else a % (b + v[0])",
            "return a % (b + v[0]);",
        ),
        ("xor(v[i] for i in range(len(v)))", "total ^= v["),
    ] {
        for language in [Language::Cpp, Language::Java] {
            let mut emitter = Emitter::new(language);
            define(&mut emitter, "f", &function(expression));
            assert!(
                emitter.output.public[0].contains(statement),
                "{}",
                emitter.output.public[0]
            );
        }
    }
}
