//! Times Grundy tables on one thread. Its argument is the program built from `mex.cpp`.

use std::collections::BTreeSet;
use std::io::Write;
use std::process::{Command, Stdio};
use std::time::Instant;

use ogs::{RC2Solver, RCSolver, Solver};
use stonegames::Game;

const REPEATS: usize = 3;
const OCTAL_HEAPS: usize = 1 << 20;
/// The solvers of ogs race over this many heaps for the right to be timed over all.
const TRIAL_HEAPS: usize = 1 << 16;
/// A run of ogs that takes longer, in seconds, is not repeated.
const LONG_RUN: f64 = 4.0;

/// Seconds, and the values.
type Run = (f64, Vec<u64>);
type OgsSolver = fn(&str, usize) -> Run;

/// The four sparse-space solvers. The fifth, the naive one, is quadratic.
const OGS_SOLVERS: [(&str, OgsSolver); 4] = [
    ("RC", run_ogs::<RCSolver<true>>),
    ("RC2", run_ogs::<RC2Solver<true>>),
    ("static RC", run_ogs::<RCSolver<false>>),
    ("static RC2", run_ogs::<RC2Solver<false>>),
];

/// A fresh game each time, so that nothing is cached.
fn run_ours(spec: &str, heaps: usize) -> Run {
    let heaps: Vec<u64> = (0..heaps as u64).collect();
    let start = Instant::now();
    let game = Game::new(&format!("{spec} threads=1")).expect("a valid spec");
    let values = game.grundy_each(&heaps).expect("within the default budget");
    (start.elapsed().as_secs_f64(), values)
}

fn run_ogs<S: Solver<Stats = ()>>(code: &str, heaps: usize) -> Run {
    let game = ogs::Game::from_ascii(code.as_bytes()).expect("a valid code");
    let start = Instant::now();
    let values: Vec<u16> = S::with_capacity(game, heaps).take(heaps).collect();
    let seconds = start.elapsed().as_secs_f64();
    (seconds, values.into_iter().map(u64::from).collect())
}

fn run_mex(program: &str, amounts: &[u64], last: usize) -> Run {
    let mut command = Command::new(program);
    command.stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut child = command.spawn().expect("the mex program starts");
    let input = format!("{last} {}", join(amounts, " "));
    let mut stdin = child.stdin.take().expect("a pipe");
    stdin.write_all(input.as_bytes()).expect("it reads");
    drop(stdin);
    let output = child.wait_with_output().expect("it ends");
    assert!(output.status.success(), "the mex program failed");
    let text = String::from_utf8(output.stdout).expect("text");
    let (seconds, values) = text.split_once('\n').expect("a time");
    let values = values.lines().map(|line| line.parse().expect("a value"));
    (seconds.parse().expect("a time"), values.collect())
}

fn join(numbers: &[u64], separator: &str) -> String {
    let numbers: Vec<String> = numbers.iter().map(u64::to_string).collect();
    numbers.join(separator)
}

/// The best time of each, over interleaved runs that must agree.
fn race(spec: &str, heaps: usize, peer: impl Fn() -> Run) -> (f64, f64) {
    let (mut ours, mut theirs) = (f64::INFINITY, f64::INFINITY);
    let mut expected = Vec::new();
    for repeat in 0..REPEATS {
        if repeat == 0 || theirs < LONG_RUN {
            let (seconds, values) = peer();
            (theirs, expected) = (theirs.min(seconds), values);
        }
        let (seconds, values) = run_ours(spec, heaps);
        assert!(values == expected, "the tables of {spec} differ");
        ours = ours.min(seconds);
    }
    (ours, theirs)
}

fn verdict(ratio: f64, goal: f64) -> &'static str {
    if ratio >= goal { "met" } else { "MISSED" }
}

/// Prints a row, and returns its ratio.
fn report(work: &str, peer: &str, (ours, theirs): (f64, f64), goal: f64) -> f64 {
    let ratio = theirs / ours;
    let verdict = verdict(ratio, goal);
    println!("| {work} | {ours:.3} s | {peer} | {theirs:.3} s | {ratio:.1} | {goal} | {verdict} |");
    ratio
}

fn subtraction_games(mex: &str) {
    let mut rng = fastrand::Rng::with_seed(1);
    let mut random = BTreeSet::new();
    while random.len() < 100 {
        random.insert(rng.u64(1..=1000));
    }
    let random: Vec<u64> = random.into_iter().collect();
    let is_prime = |&n: &u64| (2..=n.isqrt()).all(|d| n % d != 0);
    let primes = (2..=200_000).filter(is_prime).collect();
    let squares = (1..=1000).map(|n| n * n).collect();
    let listed = join(&random, ",");
    let games = [
        (
            "100 amounts up to 1000, to 1e6",
            listed.as_str(),
            random,
            1_000_000,
            8.0,
        ),
        ("primes to 2e5", "primes", primes, 200_000, 15.0),
        ("squares to 1e6", "squares", squares, 1_000_000, 6.0),
    ];
    for (work, set, amounts, last, goal) in games {
        let spec = format!("subtraction:{set}");
        let times = race(&spec, last + 1, || run_mex(mex, &amounts, last));
        report(work, "C++ mex loop", times, goal);
    }
}

fn octal_games() {
    let goals = [
        ("0.16", 1.0),
        ("0.56", 1.0),
        ("0.127", 1.0),
        ("0.376", 5.0),
        ("0.6", 1.0),
    ];
    let mut product = 1.0;
    for (code, goal) in goals {
        let trials = OGS_SOLVERS.map(|(name, solver)| (solver(code, TRIAL_HEAPS).0, name, solver));
        let best = trials.into_iter().min_by(|a, b| a.0.total_cmp(&b.0));
        let (_, name, solver) = best.expect("there are solvers");
        let times = race(&format!("octal:{code}"), OCTAL_HEAPS, || {
            solver(code, OCTAL_HEAPS)
        });
        product *= report(
            &format!("octal {code} to 2^20"),
            &format!("ogs {name}"),
            times,
            goal,
        );
    }
    let (mean, goal) = (product.powf(1.0 / goals.len() as f64), 1.5);
    let verdict = verdict(mean, goal);
    println!("| octal, geometric mean | | ogs | | {mean:.1} | {goal} | {verdict} |");
}

fn main() {
    let mex = std::env::args()
        .nth(1)
        .expect("the path of the mex program");
    println!("| Grundy table | stonegames | Peer | Peer's time | Ratio | Goal | |");
    println!("| --- | --: | --- | --: | --: | --: | --- |");
    subtraction_games(&mex);
    octal_games();
    println!(
        "\nEach time is that to deliver every value of the table on one thread, and the tables are \
         checked equal. stonegames runs `grundy_each` on a fresh game. It stops computing once it \
         has proved a period, which happens for 0.16, 0.56 and 0.127; the peers compute every \
         heap. The C++ loop is built with `-O2`. The solver of ogs 0.0.6 is the fastest of its four \
         sparse-space solvers over the first {TRIAL_HEAPS} heaps. Times are the best of {REPEATS}, \
         but a peer's run of over {LONG_RUN} s is made once."
    );
}
