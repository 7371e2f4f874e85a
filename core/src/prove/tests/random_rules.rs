//! Random rules, each with a formula that fits its first positions, held against brute force.

use std::collections::{BTreeSet, HashMap};

use fastrand::Rng;

use super::super::{Attempt, Theorem, each_option, is_option};
use super::{attempt, meter, rule};
use crate::game::Game;
use crate::lang::eval::Evaluator;
use crate::lang::program::Program;
use crate::lang::value::{ListKind, Value};

/// In a form, each `K` is a small number and each `B` a larger one.
const OF_HEAP: &[&str] = &[
    "[n - t for t in (K, K) if t <= n]",
    "[n - t for t in range(K, 6) if t <= n]",
    "[n - t for t in range(1, n + 1) if t % 3 == K]",
    "([n - K - 1] if n > B else [])",
    "([n // 2] if 0 < n < B else [])",
    "([()] if n == B else [])",
    "[(n - t - 1, 1) for t in (K,) if t < n]",
    "[(x, n - x) for x in range(1, n)]",
    "[n - t for t in range(2, n + 1) if is_prime(t)]",
    "[n - d for d in divisors(n) if d > K - 1]",
];
const OF_PAIR: &[&str] = &[
    "[(a - t, b) for t in (K, K) if t <= a]",
    "[(a, b - t) for t in (K, K) if t <= b]",
    "[(a - 1, b - t) for t in (K,) if a and t <= b]",
    "([(a + 1, b - 2)] if b > 1 else [])",
    "([(a - 1, b % 2)] if a > B else [])",
    "[(x, b) for x in range(a) if x % 2 == K % 2]",
];

fn numbers(state: &Value) -> Vec<u64> {
    let items = state
        .as_list(ListKind::Plain)
        .unwrap_or(std::slice::from_ref(state));
    let numbers = Vec::from_iter(items.iter().map(|item| item.as_int().unwrap() as u64));
    if numbers.is_empty() { vec![0] } else { numbers }
}

/// Solves by the definitions. An option is a list of games, and a game a list of numbers.
struct BruteForce<'a> {
    program: &'a Program,
    values: HashMap<Vec<u64>, u64>,
}

impl BruteForce<'_> {
    fn options(&self, game: &[u64]) -> Vec<Vec<u64>> {
        let all = Evaluator::new(&[], &meter())
            .call_on(&self.program.main, game)
            .unwrap();
        all.as_list(ListKind::Plain)
            .unwrap()
            .iter()
            .map(numbers)
            .collect()
    }

    fn answer(&mut self, position: &[u64]) -> u64 {
        let start = self.program.start().map(|start| {
            Evaluator::new(&[], &meter())
                .call_on(start, position)
                .unwrap()
        });
        self.value(&start.map_or(position.into(), |state| numbers(&state)))
    }

    /// The Grundy value of some games, or under misere play the winner of one.
    fn value(&mut self, games: &[u64]) -> u64 {
        let width = self.program.main.arguments.len();
        if games.len() > width {
            return games
                .chunks(width)
                .fold(0, |total, game| total ^ self.value(game));
        }
        if !self.values.contains_key(games) {
            let reached =
                BTreeSet::from_iter(self.options(games).iter().map(|option| self.value(option)));
            let mex = (0..).find(|value| !reached.contains(value)).unwrap();
            let value = if self.program.settings.misere {
                u64::from(mex > 0 || reached.is_empty())
            } else {
                mex
            };
            self.values.insert(games.into(), value);
        }
        self.values[games]
    }
}

fn random_rule(random: &mut Rng, is_pair: bool) -> String {
    let (forms, names, last) = if is_pair {
        (OF_PAIR, "a, b", "b")
    } else {
        (OF_HEAP, "n", "n")
    };
    let lists = Vec::from_iter((0..random.usize(1..4)).map(|_| forms[random.usize(..forms.len())]))
        .join(" + ");
    let splits = lists.contains("1, 1)") || lists.contains("n - x)");
    let clause = match random.u8(..5) {
        0 if !splits => "; misere".into(),
        1 => format!("; valid = lambda {names}: {last} >= K"),
        2 if is_pair => "; start = lambda a, b: (b, max(a, K))".into(),
        2 => "; start = lambda n: max(n - K, K)".into(),
        _ => String::new(),
    };
    let fill = |letter| match letter {
        'K' => random.u8(1..4).to_string(),
        'B' => random.u8(4..22).to_string(),
        _ => String::from(letter),
    };
    format!("lambda {names}: {lists}{clause}")
        .chars()
        .map(fill)
        .collect()
}

fn grid(width: usize, end: u64) -> Vec<Vec<u64>> {
    let numbers = |index| [index / end, index % end][2 - width..].into();
    (0..end.pow(width as u32)).map(numbers).collect()
}

/// A table in which each number repeats from some point on, and which fits the numbers below 14.
fn fitted(brute: &mut BruteForce, is_winner: bool) -> Option<String> {
    let names = brute.program.main.arguments.clone();
    let mut value = |position: &[u64]| {
        brute
            .answer(position)
            .min(if is_winner { 1 } else { u64::MAX })
    };
    let (first, period) = (1..8)
        .flat_map(|period| (0..5).map(move |first| (first, period)))
        .find(|&(first, period)| {
            let fold = |&n: &u64| {
                if n < first {
                    n
                } else {
                    first + (n - first) % period
                }
            };
            grid(names.len(), 14)
                .iter()
                .all(|at| value(at) == value(&Vec::from_iter(at.iter().map(fold))))
        })?;
    let table = Vec::from_iter(grid(names.len(), first + period).iter().map(|at| value(at)));
    let fold = |n| format!("({n} if {n} < {first} else {first} + ({n} - {first}) % {period})");
    let index = Vec::from_iter(names.iter().map(fold)).join(&format!(" * {} + ", first + period));
    Some(format!(
        "{table:?}[{index}]{}",
        if is_winner { " == 1" } else { "" }
    ))
}

/// The options by diagram are those by brute force, in the order of the game's moves.
fn check_options(theorem: &Theorem, brute: &mut BruteForce, game: &Game, position: &[u64]) {
    let options = brute.options(position);
    for next in grid(position.len(), 6)
        .iter()
        .step_by(5)
        .chain(options.last())
    {
        assert_eq!(
            is_option(brute.program, position, next, &meter()),
            Ok(Some(options.contains(next))),
            "{game} {position:?} {next:?}"
        );
    }
    let moves = game.moves(position, None).unwrap();
    let listed = Vec::from_iter(moves.iter().map(|made| made.apply(position).unwrap()));
    let (mut all, mut found) = (Vec::new(), Vec::new());
    let keep = |all: &mut Vec<Vec<u64>>, option: &[u64]| {
        all.push(option.to_vec());
        Ok(true)
    };
    assert_eq!(
        each_option(brute.program, position, &meter(), &mut |option| keep(
            &mut all, option
        )),
        Ok(true)
    );
    assert_eq!(all, listed, "{game} {position:?}");
    if theorem
        .options_worth(position, 0, &meter(), &mut |option| {
            keep(&mut found, option)
        })
        .unwrap()
    {
        all.retain(|option| brute.value(option) == 0);
        assert_eq!(found, all, "{game} {position:?}");
    } else {
        let splits = options.iter().any(|option| option.len() > position.len());
        assert!(!theorem.gives_grundy() && splits, "{game}");
    }
}

#[test]
fn each_verdict_on_a_random_rule_agrees_with_brute_force() {
    let (mut random, mut proved, mut refuted) = (Rng::with_seed(4), 0, 0);
    for round in 0..400 {
        let spec = random_rule(&mut random, round % 4 == 0);
        let program = &rule(&spec);
        let (is_winner, width) = (
            program.settings.misere || random.bool(),
            program.main.arguments.len(),
        );
        let mut brute = BruteForce {
            program,
            values: HashMap::new(),
        };
        let Some(formula) = fitted(&mut brute, is_winner) else {
            continue;
        };
        let function = rule(&format!(
            "lambda {}: {formula}",
            program.main.argument_names()
        ))
        .main;
        let claimed = |at: &[u64]| {
            Evaluator::new(&[], &meter())
                .call_on(&function, at)
                .unwrap()
                .as_int()
                .unwrap() as u64
        };
        let most = if is_winner { 1 } else { u64::MAX };
        match attempt(program, &formula) {
            Attempt::Proved(theorem) => {
                for at in grid(width, if width == 1 { 200 } else { 30 }) {
                    let (truth, is_valid) = (
                        brute.answer(&at).min(most),
                        at[width - 1] >= 3 || program.valid().is_none(),
                    );
                    assert!(
                        !is_valid || (claimed(&at) == truth && theorem.value(&at).is_some()),
                        "{spec}: {formula} at {at:?}"
                    );
                    assert!(
                        theorem.value(&at).is_none_or(|value| value == truth.into()),
                        "{spec} at {at:?}"
                    );
                }
                let position =
                    Vec::from_iter((0..width).map(|_| random.u64(3..200 / width.pow(3) as u64)));
                if program.start().is_none() {
                    check_options(&theorem, &mut brute, &Game::new(&spec).unwrap(), &position);
                }
                proved += 1;
            }
            Attempt::Failed(failure) if failure.is_certain => {
                let at = &failure.suspects[0];
                assert_ne!(
                    claimed(at),
                    brute.answer(at).min(most),
                    "{spec}: {formula} at {at:?}"
                );
                refuted += 1;
            }
            Attempt::Failed(_) => {}
        }
    }
    assert!(
        proved > 100 && refuted > 15,
        "{proved} proved, {refuted} refuted"
    );
}

#[test]
fn options_are_found_among_more_than_could_be_listed() {
    let first = |spec, formula, position: &[u64], value| {
        let (program, mut found) = (rule(spec), None);
        let Attempt::Proved(theorem) = attempt(&program, formula) else {
            panic!("{spec}");
        };
        let mut keep = |option: &[u64]| {
            found = Some(option.to_vec());
            Ok(false)
        };
        assert_eq!(
            theorem.options_worth(position, value, &meter(), &mut keep),
            Ok(true)
        );
        assert_eq!(
            is_option(&program, position, found.as_ref()?, &meter()),
            Ok(Some(true))
        );
        found
    };
    let prime = "lambda n: [n - t for t in range(1, n + 1) if t == 1 or is_prime(t)]";
    assert_eq!(
        first(prime, "n % 4", &[u64::MAX], 0),
        Some(vec![u64::MAX - 3])
    );
    assert_eq!(first(prime, "n % 4", &[1 << 60], 0), None);
    // 2^61-1 is prime, and 2^59-1 is not, though it has no small factor.
    for (take, is_prime) in [((1 << 61) - 1, true), ((1 << 59) - 1, false)] {
        assert_eq!(
            is_option(&rule(prime), &[u64::MAX], &[u64::MAX - take], &meter()),
            Ok(Some(is_prime))
        );
    }
    let nim = "lambda a, b: [(x, b) for x in range(a)] + [(a, x) for x in range(b)]";
    assert_eq!(
        first(nim, "a ^ b", &[1 << 50, u64::MAX], 6),
        Some(vec![1 << 50, (1 << 50) + 6])
    );
    // The first option worth 0 would have a heap past 2^64-1.
    let stairs = "lambda a, b: [(a + t, b - t) for t in range(1, b + 1) if b > 9] + [(a, x) for x in range(b)]";
    assert_eq!(
        first(stairs, "b", &[u64::MAX, 10], 0),
        Some(vec![u64::MAX, 0])
    );
}
