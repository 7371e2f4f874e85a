//! Whole programs for the catalogue, callbacks and conjectures, against the judge.

use fastrand::Rng;
use stonegames::{Game, Task, guess};

use crate::inputs::{case, lone_heaps, near_fibonacci_pairs, noise};
use crate::lists::{FAULTS, SAMPLES, SHAPES, TASKS};
use crate::tools::{Language, Program, Run, check, in_each_language};

fn listed_task(
    spec: &str,
    format: &str,
    up_to: Option<u64>,
    language: Language,
    random: &mut Rng,
) -> Program {
    let task = Task::new(spec, format).unwrap();
    let (opening, items) = format.split_once(": ").unwrap_or(("", format));
    let (least, most) = (
        spec.starts_with("divisor").into(),
        up_to.unwrap_or(language.top()),
    );
    let mut cases =
        Vec::from_iter((0..200).map(|_| case(random, items, least, most, language.top())));
    let heaps = lone_heaps(random, least, most);
    match items {
        // Each case is a run, so only the hard ones.
        "n" if opening.is_empty() => {
            cases = Vec::from_iter(
                [1, 4, 8]
                    .iter()
                    .chain(heaps[1299..].iter().take(9))
                    .map(u64::to_string),
            )
        }
        "n" => cases.extend(heaps.iter().map(|heap| format!("{heap}\n"))),
        "a b" | "b a" if up_to.is_none() => cases.extend(
            near_fibonacci_pairs()
                .iter()
                .filter(|pair| pair.iter().all(|&heap| heap <= most))
                .map(|[a, b]| format!("{a} {b}\n")),
        ),
        _ => {}
    }
    cases.retain(|case| opening != "0" || !case.starts_with('0'));
    let inputs = match opening {
        "" => cases,
        "T" => vec![format!("{}\n{}", cases.len(), cases.concat())],
        "0" => vec![cases.concat() + "0"],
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
    Program::of_task(&task, language, up_to, runs)
}

/// A rule whose lost heaps are these, and 0.
fn losing_at(is_lost: impl Fn(u64) -> bool + Send + Sync + 'static) -> Game {
    Game::from_heap_rule(move |n| (n > 0 && !is_lost(n)).then_some(0), "").unwrap()
}

/// Each way to pack a table, checked at every heap.
fn own_rules(language: Language) -> Vec<Program> {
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
            language,
            Some(last),
            vec![Run::judged(&task, &input, false)],
        ));
    }
    programs
}

/// Each answers what its conjecture answers, and refuses what it refuses.
fn conjectures(language: Language) -> Vec<Program> {
    let digits = |code: u64| {
        Vec::from_iter(
            code.to_string()
                .bytes()
                .map(|digit| u64::from(digit - b'0')),
        )
    };
    let any_is_odd = |heaps: &Vec<u64>| heaps.iter().any(|heap| heap % 2 == 1);
    let lists = Vec::from_iter((0..3000).map(digits));
    let rising = Vec::from_iter(
        lists
            .iter()
            .filter(|list| list.len() < 4 && list.is_sorted())
            .cloned(),
    );
    let each = [
        (lists, "0"),
        (rising.clone(), "2 2 1"),
        (rising, "4 1 2 3 4"),
    ]
    .map(|(positions, refused)| {
        let found = guess(&positions, positions.iter().map(any_is_odd))
            .unwrap()
            .unwrap();
        let task = Task::from_conjecture(&found, "*: n a[n]").unwrap();
        let answered = Run::new(
            format!("3 1 2 3 2 2 2 2 4 {}", language.top()),
            "Alice\nBob\nAlice\n",
            false,
        );
        let program = Program::of_task(
            &task,
            language,
            None,
            vec![answered, Run::judged(&task, refused, true)],
        );
        assert!(
            program
                .source
                .lines()
                .next()
                .unwrap()
                .contains(" Conjecture")
        );
        program
    });
    each.into()
}

fn programs_agree_with_the_judge(language: Language) {
    let random = &mut Rng::with_seed(8);
    let mut programs = Vec::from_iter(
        TASKS
            .iter()
            .map(|&(spec, format, up_to)| listed_task(spec, format, up_to, language, random)),
    );
    for (spec, format, [first, second], input, output) in SAMPLES {
        let task = Task::new(spec, format).unwrap().with_words(first, second);
        assert_eq!(task.judge(input).unwrap(), output);
        let up_to = matches!(spec, "grundys-game" | "subtraction:squares").then_some(1000);
        programs.push(Program::of_task(
            &task,
            language,
            up_to,
            vec![Run::new(input, output, false)],
        ));
    }
    for (spec, format, line, answered, refused) in SHAPES {
        let task = Task::new(spec, format).unwrap().with_line(line).unwrap();
        let answered = answered
            .iter()
            .map(|input| Run::judged(&task, input, false));
        let runs = answered.chain(refused.iter().map(|input| Run::judged(&task, input, true)));
        programs.push(Program::of_task(&task, language, None, runs.collect()));
    }
    for [first, second] in [
        ["\"%s\\ ??/ */ {i} \\u000a \\u0022\n", "'{}\t\r\0"],
        ["先手 gagné 🎲1", ""],
    ] {
        let task = Task::new("nim", "*: n").unwrap().with_words(first, second);
        let output = format!("{first}\n{second}\n");
        programs.push(Program::of_task(
            &task,
            language,
            None,
            vec![Run::new("1 0", output, false)],
        ));
    }
    let task = Task::new("nim", "T: n")
        .unwrap()
        .with_line("\"%d\" {{{i}}} \\u0041 é {winner}")
        .unwrap();
    let mut runs = vec![Run::new("1 1", "\"%d\" {1} \\u0041 é Alice\n", false)];
    runs.extend((language == Language::Java).then(|| Run::new("1 9223372036854775808", "", true)));
    programs.push(Program::of_task(&task, language, None, runs));
    programs.extend(own_rules(language).into_iter().chain(conjectures(language)));
    check("programs", language, &programs);
}
in_each_language!(programs_agree_with_the_judge);

#[test]
fn the_prime_game_is_short() {
    let is_code = |line: &&str| !line.trim().is_empty() && !line.trim().starts_with("//");
    let source = Task::new("prime", "T: n")
        .unwrap()
        .export("cpp", None)
        .unwrap();
    assert!(source.lines().filter(is_code).count() <= 17);
}
