//! Functions to paste: their winners, values and moves against the library's.

use fastrand::Rng;
use stonegames::{Game, Outcome, Task, Verdict, guess_game};

use crate::inputs::{near_fibonacci_pairs, number};
use crate::tools::{Language, Program, Run, check, in_each_language};

const ANY: u64 = u64::MAX;

/// The spec, the functions beside the winner's, the lengths of a position, and the largest heap.
/// A letter `k` is a parameter, which is given as 6.
#[rustfmt::skip]
const GAMES: &[(&str, &str, &[usize], u64)] = &[
    ("prime", "grundy best_move", LISTS, ANY),
    ("prime misere", "best_move", LISTS, ANY),
    ("divisor", "best_move", LISTS, ANY),
    ("divisor-nim", "grundy best_move", LISTS, ANY),
    ("nim misere", "best_move", LISTS, ANY),
    ("one-two-k:k", "grundy best_move", LISTS, ANY),
    ("one-two-k:7 misere", "best_move", LISTS, ANY),
    ("one-two-k:18446744073709551615", "grundy best_move", LISTS, ANY),
    ("subtraction:3..10", "grundy best_move", LISTS, ANY),
    ("subtraction:2..k misere", "best_move", LISTS, ANY),
    ("subtraction:1..k", "grundy best_move", LISTS, ANY),
    ("subtraction:1000..18446744073709551615 misere", "best_move", LISTS, ANY),
    ("subtraction:powers-of-k misere", "best_move", LISTS, ANY),
    ("subtraction:powers-of-1000", "grundy best_move", LISTS, ANY),
    ("subtraction:1,4,10 misere", "best_move", LISTS, ANY),
    ("subtraction:1,8,31,38,39", "grundy best_move", LISTS, ANY),
    ("subtraction:2,k,9..11", "grundy best_move", LISTS, ANY),
    ("subtraction:squares,primes", "grundy best_move", LISTS, 500),
    ("octal:0.0", "grundy best_move", LISTS, ANY),
    ("octal:0.33 misere", "best_move", LISTS, ANY),
    ("kayles", "grundy best_move", LISTS, ANY),
    ("kayles misere", "best_move", LISTS, ANY),
    ("grundys-game", "grundy best_move", LISTS, 300),
    ("wythoff", "best_move", &[2], ANY),
    ("wythoff misere", "best_move", &[2], ANY),
    ("euclid", "grundy best_move", &[2], ANY),
    ("euclid misere", "best_move", &[2], ANY),
    ("fibonacci-nim", "best_move", &[1, 2], ANY),
    ("staircase", "grundy best_move", LISTS, 1 << 61),
    ("moore:k", "", &[0, 3, 7, 8], ANY),
    ("lambda n: [n - t for t in (1, 2, k) if t <= n]", "grundy best_move", LISTS, ANY),
    ("lambda n: [a for a in range(n)] + [(a, n - a) for a in range(1, n)]", "grundy best_move", LISTS, 60),
    ("lambda n: [(a, n - t - a) for t in (1, 2) for a in range(n - t + 1)]; misere", "best_move", LISTS, 6),
    ("lambda n: [d for d in range(2, n) if n % d == 0]", "grundy best_move", LISTS, 1 << 30),
    ("lambda a, b: [(x, b) for x in range(a)] + [(a - t, b - t) for t in range(1, min(a, b, k) + 1)] + [(a, y) for y in range(b)]; independent", "grundy best_move", &[0, 2, 4], 20),
    ("lambda n, m: [(n - t, 2 * t) for t in range(1, min(n, m) + 1)]", "grundy best_move", &[2], 50),
    ("lambda *a: [a[1:]] + [(*a[1:], m) for m in range(a[0])] if a else []", "grundy best_move", LISTS, 4),
    ("lambda n: [score(t, n - t) for t in (5, 7) if t <= n] + [score(-k, n // 2)] * (n > 9)", "score best_move", &[1], 3000),
    ("lambda n: [n - t for t in (3, k) if t <= n] + ([n + 1] if 0 < n % 7 < 3 else []); draws", "outcome best_move", &[1], 200),
    ("lambda n: [n - isqrt(n) ** 2, n + isqrt(n) ** 2] if n else []; draws", "outcome best_move", &[1], 100),
];
const LISTS: &[usize] = &[0, 1, 1, 2, 3, 4];

struct Trial {
    game: Game,
    functions: &'static str,
    positions: Vec<Vec<u64>>,
}

impl Trial {
    fn new(
        spec: &str,
        functions: &'static str,
        lengths: &[usize],
        most: u64,
        random: &mut Rng,
    ) -> Self {
        let game = match spec.starts_with("lambda") {
            true => Game::new(&format!("{spec}; k = 6")),
            false => Game::new(
                &spec
                    .replace(":k", ":6")
                    .replace("..k", "..6")
                    .replace(",k", ",6")
                    .replace("of-k", "of-6"),
            ),
        };
        let least = spec.starts_with("divisor").into();
        let heaps =
            |&length: &usize| Vec::from_iter((0..length).map(|_| number(random, least, most)));
        let mut positions = Vec::from_iter(lengths.iter().cycle().take(150).map(heaps));
        if lengths.ends_with(&[2]) && most > 1 << 61 {
            // A move of Fibonacci Nim doubles its take, which must fit.
            let most = if lengths.len() > 1 && most < ANY {
                most / 2
            } else {
                most
            };
            positions.extend(near_fibonacci_pairs().into_iter().map(Vec::from));
            positions.retain(|pair| pair.iter().all(|&heap| heap <= most));
        }
        Self {
            game: game.unwrap(),
            functions,
            positions,
        }
    }

    fn program(
        &self,
        task: &Task,
        language: Language,
        up_to: Option<u64>,
        arguments: &str,
    ) -> Program {
        let line = |heaps: &Vec<u64>| {
            format!(
                "{}{}\n",
                heaps.len(),
                String::from_iter(heaps.iter().map(|heap| format!(" {heap}")))
            )
        };
        let input = String::from_iter(self.positions.iter().map(line));
        let mut program = Program::of_task(
            task,
            language,
            up_to,
            vec![Run {
                input,
                output: None,
                is_refused: false,
            }],
        );
        assert!(!program.source.contains("main("), "{}", program.name);
        let driver = [
            include_str!("drivers/calls.cpp"),
            include_str!("drivers/calls.java"),
            include_str!("drivers/calls.txt"),
        ];
        let winner = match language {
            _ if self.has("score") || self.has("outcome") => "outcome",
            Language::Java => "firstWins",
            _ => "first_wins",
        };
        let value = ["grundy", "score"].into_iter().find(|name| self.has(name));
        let is_called = |line: &&str| {
            (value.is_some() || !line.contains("VALUE"))
                && (self.has("best_move") || !line.contains("best"))
        };
        let driver = Vec::from_iter(driver[language as usize].lines().filter(is_called)).join("\n");
        let driver = driver
            .replace("WINNER", winner)
            .replace("VALUE", value.unwrap_or(""))
            .replace("ARGUMENTS", arguments);
        program.source = match language {
            Language::Java => format!("public class Main {{\n{}{driver}}}\n", program.source),
            _ => format!("{}{driver}\n", program.source),
        };
        program
    }

    fn has(&self, function: &str) -> bool {
        self.functions.contains(function)
    }

    fn check(&self, output: &str) {
        let game = &self.game;
        assert_eq!(output.lines().count(), self.positions.len(), "{game}");
        for (heaps, line) in self.positions.iter().zip(output.lines()) {
            let (outcome, mut words) = (game.outcome(heaps).unwrap(), line.split_whitespace());
            let is_signed = self.has("score") || self.has("outcome");
            let given = match words.next().unwrap() {
                "1" | "true" | "True" => Outcome::Win,
                "0" if is_signed => Outcome::Draw,
                _ => Outcome::Loss,
            };
            assert_eq!(given, outcome, "{game} at {heaps:?}");
            if self.has("grundy") {
                assert_eq!(
                    words.next(),
                    Some(&*game.grundy(heaps).unwrap().to_string()),
                    "{game} at {heaps:?}"
                );
            } else if self.has("score") {
                assert_eq!(
                    words.next(),
                    Some(&*game.score(heaps).unwrap().to_string()),
                    "{game} at {heaps:?}"
                );
            }
            if !self.has("best_move") {
                continue;
            }
            let next = words
                .map(|word| word.parse().ok())
                .collect::<Option<Vec<u64>>>();
            let verdict = next
                .as_ref()
                .map(|next| game.check_move(heaps, next).unwrap());
            let best = if outcome == Outcome::Win {
                Verdict::Winning
            } else {
                Verdict::Losing
            };
            let has_move = !game.moves(heaps, Some(1)).unwrap().is_empty();
            assert_eq!(
                verdict,
                has_move.then_some(best),
                "{game} from {heaps:?} to {next:?}"
            );
            match next {
                Some(next) if self.has("score") => {
                    let gain = if let take @ (5 | 7) = heaps[0] - next[0] {
                        take as i64
                    } else {
                        -6
                    };
                    assert_eq!(
                        gain - game.score(&next).unwrap(),
                        game.score(heaps).unwrap(),
                        "{game} at {heaps:?}"
                    );
                }
                Some(next) if outcome == Outcome::Draw => {
                    assert_eq!(game.outcome(&next).unwrap(), outcome, "{game} at {heaps:?}")
                }
                _ => {}
            }
        }
    }
}

fn functions_agree_with_the_library(language: Language) {
    let (random, mut trials, mut programs) = (&mut Rng::with_seed(5), Vec::new(), Vec::new());
    for &(spec, functions, lengths, most) in GAMES {
        let trial = Trial::new(spec, functions, lengths, most.min(language.top()), random);
        let has_parameter = spec
            .split(|c: char| !c.is_alphabetic())
            .any(|word| word == "k")
            && !spec.starts_with("one-two-k:")
            || spec == "one-two-k:k";
        let (task, arguments) = (
            Task::without_format(spec).unwrap(),
            if has_parameter { "6, heaps" } else { "heaps" },
        );
        programs.push(trial.program(&task, language, (most < 1 << 40).then_some(most), arguments));
        trials.push(trial);
    }
    // With no bound, a rule exports its proved formula. A conjecture from a rule has its moves too.
    let (halves, piles) = (
        "lambda n: [a for a in range(n // 2 + 1) if n]",
        "lambda *a: [put(a, i, m) for i in range(len(a)) for m in range(a[i])]",
    );
    let found = guess_game(piles).unwrap().unwrap();
    for (spec, task, functions, words) in [
        (
            halves,
            Task::without_format(halves).unwrap(),
            "grundy best_move",
            "by a proved formula",
        ),
        (piles, Task::from(&found), "best_move", "by a conjecture"),
    ] {
        let trial = Trial::new(spec, functions, &[1, 2, 3], 9, random);
        programs.push(trial.program(&task, language, None, "heaps"));
        assert!(programs[trials.len()].source.contains(words), "{spec}");
        trials.push(trial);
    }
    for (trial, output) in trials.iter().zip(check("functions", language, &programs)) {
        trial.check(&output);
    }
}
in_each_language!(functions_agree_with_the_library);

#[test]
fn cpp_functions_stand_beside_a_contestants_names() {
    let names = "#include <cstdint>\nusing namespace std;\nusing u64 = uint64_t;\nint is_prime, prime_factors, refuse;\n";
    let functions = Game::new("divisor").unwrap().export("cpp").unwrap();
    let source = format!(
        "{names}{functions}int main() {{ return first_wins({{6}}) || !first_wins({{8}}); }}\n"
    );
    assert!(
        std::process::Command::new(crate::tools::compile("alone", &source))
            .status()
            .unwrap()
            .success()
    );
}
