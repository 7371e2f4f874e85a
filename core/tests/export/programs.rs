//! Every template, in both languages, against the judge.

use std::process::Command;
use std::sync::LazyLock;

use fastrand::Rng;
use stonegames::host::{JudgeStream, export_conjecture, export_game};
use stonegames::{Game, Task, guess};

use crate::inputs::{case, lone_heaps, near_fibonacci_pairs, noise, number};
use crate::lists::{FAULTS, GAMES, SAMPLES, TASKS};
use crate::tools::{compile, run, write};

struct Program {
    name: String,
    cpp: String,
    python: String,
    runs: Vec<Run>,
}

struct Run {
    input: String,
    output: String,
    is_refused: bool,
}

impl Run {
    fn new(input: impl Into<String>, output: impl Into<String>, is_refused: bool) -> Self {
        Self {
            input: input.into(),
            output: output.into(),
            is_refused,
        }
    }

    fn judged(task: &Task, input: &str, is_refused: bool) -> Self {
        let (mut stream, mut output) = (JudgeStream::of_task(task, None).unwrap(), Vec::new());
        let read = stream
            .feed(input.as_bytes(), &mut output)
            .and_then(|()| stream.finish(&mut output));
        assert_eq!(read.is_err(), is_refused, "{task:?}: {read:?}");
        Self::new(input, String::from_utf8(output).unwrap(), is_refused)
    }
}

impl Program {
    fn new(
        name: String,
        export: impl Fn(&str) -> Result<String, stonegames::Error>,
        runs: Vec<Run>,
    ) -> Self {
        let [cpp, python] = ["cpp", "python"].map(|language| {
            let source = export(language).unwrap_or_else(|error| panic!("{name}: {error}"));
            assert!(source.is_ascii() && source.len() < 60_000, "{name}");
            source
        });
        Self {
            name,
            cpp,
            python,
            runs,
        }
    }

    fn of_task(task: &Task, up_to: Option<u64>, runs: Vec<Run>) -> Self {
        Self::new(
            format!("{task:?}"),
            |language| task.export(language, up_to),
            runs,
        )
    }

    fn check(&self, language: &str, command: &mut Command) {
        for expected in &self.runs {
            let done = run(language, command, &expected.input);
            let (name, input) = (&self.name, &expected.input[..expected.input.len().min(60)]);
            let (stdout, stderr) = (
                String::from_utf8_lossy(&done.stdout),
                String::from_utf8_lossy(&done.stderr),
            );
            let status = if expected.is_refused { 2 } else { 0 };
            assert_eq!(
                done.status.code(),
                Some(status),
                "{name} on {input}: {stderr}"
            );
            assert_eq!(stderr.is_empty(), !expected.is_refused, "{name}: {stderr}");
            let wrong = stdout
                .lines()
                .zip(expected.output.lines())
                .position(|(a, b)| a != b);
            assert!(
                stdout == expected.output,
                "{name} on {input}: case {wrong:?} differs"
            );
        }
    }
}

fn listed_task(spec: &str, format: &str, up_to: Option<u64>, random: &mut Rng) -> Program {
    let task = Task::new(spec, format).unwrap();
    let (opening, items) = format.split_once(": ").unwrap_or(("", format));
    let (least, most) = (
        spec.starts_with("divisor").into(),
        up_to.unwrap_or(u64::MAX),
    );
    let mut cases = Vec::from_iter((0..200).map(|_| case(random, items, least, most)));
    let heaps = lone_heaps(random, least, most);
    match items {
        // Each case is a run, so only the hard ones.
        "n" if opening.is_empty() => {
            cases = Vec::from_iter(
                [1, 4, 8]
                    .iter()
                    .chain(&heaps[1299..1308])
                    .map(u64::to_string),
            )
        }
        "n" => cases.extend(heaps.iter().map(|heap| format!("{heap}\n"))),
        "a b" | "b a" if up_to.is_none() => cases.extend(
            near_fibonacci_pairs()
                .iter()
                .map(|[a, b]| format!("{a} {b}\n")),
        ),
        _ => {}
    }
    cases.retain(|case| opening != "0" || !case.starts_with('0'));
    let inputs = match opening {
        "" => cases,
        "T" => vec![format!("{}\n{}", cases.len(), cases.concat())],
        "0" => vec![cases.concat() + "0 -1 junk"],
        _ => vec![cases.concat(), "\n".into()],
    };
    let mut runs = Vec::from_iter(inputs.iter().map(|input| Run::judged(&task, input, false)));
    let faults = FAULTS
        .iter()
        .filter(|fault| (fault.0, fault.1) == (spec, format));
    runs.extend(
        faults
            .flat_map(|fault| fault.2)
            .map(|input| Run::judged(&task, input, true)),
    );
    match (up_to, format) {
        (Some(last), "T: n") => runs.push(Run::new(format!("1 {}", last + 1), "", true)),
        (Some(last), "T: c a[c]") => runs.push(Run::new(format!("1 2 1 {}", last + 1), "", true)),
        _ => {}
    }
    Program::of_task(&task, up_to, runs)
}

fn by_lines(positions: &[Vec<u64>], first_wins: impl Fn(&[u64]) -> bool) -> Run {
    let line = |heaps: &Vec<u64>| {
        String::from_iter(heaps.iter().map(|heap| format!("{heap} "))) + "\r\n\n"
    };
    let word = |heaps: &Vec<u64>| {
        if first_wins(heaps) {
            "Alice\n"
        } else {
            "Bob\n"
        }
    };
    Run::new(
        String::from_iter(positions.iter().map(line)),
        String::from_iter(positions.iter().map(word)),
        false,
    )
}

fn listed_game(spec: &str, random: &mut Rng) -> Program {
    let game = Game::new(spec).unwrap();
    let least = (spec == "divisor").into();
    let mut positions = Vec::from_iter(
        lone_heaps(random, least, u64::MAX)
            .into_iter()
            .map(|heap| vec![heap]),
    );
    for count in (2..5).cycle().take(100) {
        positions.push(Vec::from_iter(
            (0..count).map(|_| number(random, least, u64::MAX)),
        ));
    }
    positions.extend(
        near_fibonacci_pairs()
            .into_iter()
            .map(Vec::from)
            .filter(|_| least == 0),
    );
    positions.retain(|heaps| game.first_wins(heaps).is_ok());
    let faults: &[&str] = match spec {
        "divisor" => &["-1", "18446744073709551616", "4 1x", "0"],
        "wythoff" | "fibonacci-nim" => &["1 2 3"],
        _ => &[],
    };
    let mut runs = vec![by_lines(&positions, |heaps| {
        game.first_wins(heaps).unwrap()
    })];
    runs.extend(faults.iter().map(|&input| Run::new(input, "", true)));
    Program::new(spec.into(), |language| game.export(language), runs)
}

/// A rule whose lost heaps are these, and 0.
fn losing_at(is_lost: impl Fn(u64) -> bool + Send + Sync + 'static) -> Game {
    Game::from_heap_rule(move |n| (n > 0 && !is_lost(n)).then_some(0), "").unwrap()
}

/// Each way to pack a table, checked at every heap.
fn own_rules() -> Vec<Program> {
    let [dense, sparse, repeating] = [60_000; 3].map(noise);
    let halve = |n: u64| {
        [n / 2, n.saturating_sub(1), n / 3]
            .into_iter()
            .filter(move |&left| left < n)
    };
    let halve = Game::from_heap_rule(halve, "").unwrap();
    let mut programs = Vec::new();
    for (game, format, last) in [
        (&losing_at(move |n| dense(n) % 2 == 0), "*: n", 20_000),
        (&losing_at(move |n| sparse(n) % 64 == 0), "*: n", 60_000),
        (
            &losing_at(move |n| repeating(n % 3001) % 3 == 0 || n == 15_000),
            "*: n",
            20_000,
        ),
        (&halve, "*: a b", 9_999),
    ] {
        let task = Task::from_game(game, format).unwrap();
        let input = String::from_iter((0..=last).map(|heap| format!("{heap}\n")));
        programs.push(Program::of_task(
            &task,
            Some(last),
            vec![Run::judged(&task, &input, false)],
        ));
    }
    let runs = vec![Run::new("1 2\n1\n100\n", "no\nyes\n", true)];
    let words = Some(["yes", "no"]);
    programs.push(Program::new(
        "lines".into(),
        |language| export_game(&losing_at(|_| false), language, words, Some(99)),
        runs,
    ));
    programs
}

fn conjectures() -> Vec<Program> {
    let any_is_odd = |heaps: &[u64]| heaps.iter().any(|heap| heap % 2 == 1);
    let digits = |code: u64| {
        Vec::from_iter(
            code.to_string()
                .bytes()
                .map(|digit| u64::from(digit - b'0')),
        )
    };
    let positions = Vec::from_iter((0..3000).map(digits));
    let found = guess(&positions, positions.iter().map(|heaps| any_is_odd(heaps)))
        .unwrap()
        .unwrap();
    let task = Task::from_conjecture(&found, "T: n a[n]")
        .unwrap()
        .with_words("first", "second");
    let sample = Run::new(
        "3\n3\n1 2 3\n2\n2 2\n4\n5 5 4 5",
        "first\nsecond\nfirst\n",
        false,
    );
    let lines = by_lines(&positions, any_is_odd);
    let programs = vec![
        Program::of_task(&task, None, vec![sample]),
        Program::new(
            "conjecture".into(),
            |language| export_conjecture(&found, language, None),
            vec![lines],
        ),
    ];
    assert!(
        programs
            .iter()
            .all(|program| program.cpp.starts_with("// Conjecture")
                && program.python.starts_with("# Conjecture"))
    );
    programs
}

static PROGRAMS: LazyLock<Vec<Program>> = LazyLock::new(|| {
    let random = &mut Rng::with_seed(8);
    let mut programs = Vec::from_iter(
        TASKS
            .iter()
            .map(|&(spec, format, up_to)| listed_task(spec, format, up_to, random)),
    );
    programs.extend(GAMES.map(|spec| listed_game(spec, random)));
    for (spec, format, [first, second], input, output) in SAMPLES {
        let task = Task::new(spec, format).unwrap().with_words(first, second);
        assert_eq!(task.judge(input).unwrap(), output);
        let up_to = task.export("cpp", None).is_err().then_some(1000);
        programs.push(Program::of_task(
            &task,
            up_to,
            vec![Run::new(input, output, false)],
        ));
    }
    for [first, second] in [
        ["\"%s\\ ??/ */ ${case} @end\n", "'{}\t\r\0"],
        ["先手 gagné 🎲1", ""],
    ] {
        let task = Task::new("nim", "*: n").unwrap().with_words(first, second);
        programs.push(Program::of_task(
            &task,
            None,
            vec![Run::new("1 0", format!("{first}\n{second}\n"), false)],
        ));
    }
    programs.extend(own_rules().into_iter().chain(conjectures()));
    programs
});

/// The compiler's time goes to the standard headers, so all programs share one file.
#[test]
fn cpp_programs_agree_with_the_library() {
    let is_include = |line: &&str| line.starts_with("#include");
    let lines = PROGRAMS.iter().flat_map(|program| program.cpp.lines());
    let mut source = Vec::from_iter(lines.filter(is_include)).join("\n");
    let mut calls = String::new();
    for (index, program) in PROGRAMS.iter().enumerate() {
        write(&format!("{index}.cpp"), &program.cpp);
        let code = Vec::from_iter(program.cpp.lines().filter(|line| !is_include(line))).join("\n");
        // The later programs do as a 32-bit judge would.
        source += if index == TASKS.len() {
            "\n#undef __SIZEOF_INT128__"
        } else {
            ""
        };
        source += &format!(
            "\nnamespace p{index} {{\n{}\n}}",
            code.replace("int main()", "void run()")
        );
        calls += &format!("if (std::atoi(argv[1]) == {index}) p{index}::run();\n");
    }
    let binary = compile(
        "all",
        &format!("{source}\nint main(int, char** argv) {{\n{calls}}}\n"),
    );
    for (index, program) in PROGRAMS.iter().enumerate() {
        program.check("cpp", Command::new(&binary).arg(index.to_string()));
    }
}

#[test]
fn python_programs_agree_with_the_library() {
    // `python3` may be a slow wrapper.
    let found = Command::new("python3")
        .args(["-c", "import sys; print(sys.executable)"])
        .output()
        .unwrap();
    let python = String::from_utf8(found.stdout).unwrap();
    for (index, program) in PROGRAMS.iter().enumerate() {
        let source = write(&format!("{index}.py"), &program.python);
        let mut command = Command::new(python.trim());
        command
            .args(["-S", "-Werror"])
            .arg(source)
            .env("PYTHONIOENCODING", "ascii");
        program.check("python", &mut command);
    }
}

#[test]
fn a_program_stands_alone_beside_a_contestants_names() {
    let program = &PROGRAMS[1];
    let names = "#include <cstdint>\nusing namespace std;\nusing u64 = uint64_t;\nint is_prime, count_factors, refuse;\n";
    let own_use = "bool (*const own_use)(unsigned long long) = first_wins;\n";
    let binary = compile("alone", &format!("{names}{}{own_use}", program.cpp));
    program.check("alone", &mut Command::new(binary));
}

#[test]
fn the_prime_game_is_short() {
    let is_code = |line: &&str| !line.trim().is_empty() && !line.trim().starts_with("//");
    assert!(PROGRAMS[0].cpp.lines().filter(is_code).count() <= 17);
}
