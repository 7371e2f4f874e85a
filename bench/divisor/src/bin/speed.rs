//! Times the divisor solver and its peers on five workloads, and compares all their answers.

use std::error::Error;
use std::hint::black_box;
use std::io::Write;
use std::process::{Command, Stdio};
use std::time::Instant;

use bench_divisor::flint::Flint;
use bench_divisor::numbers::Numbers;
use bench_divisor::{Summary, game};
use stonegames::{Game, Move, divisor_first_wins};

const REPEATS: usize = 5;
const TRILLION: u64 = 1_000_000_000_000;
/// The two-thread batch is the workload this many times over.
const LARGE_BATCH: usize = 5;
/// Two cores of a shared host are seldom quiet at once, so threads get more tries.
const THREAD_REPEATS: usize = 30;
/// The slow contenders get one heap in this many.
const SAMPLE: usize = 50;

struct Workload {
    name: &'static str,
    /// Too many for the branch predictor to learn.
    count: usize,
    heap: fn(&mut Numbers) -> u64,
    /// The goal for a winning move or a Grundy value.
    move_goal: f64,
}

const WORKLOADS: [Workload; 5] = [
    Workload {
        name: "uniform to 1e12",
        count: 200_000,
        heap: |numbers| numbers.rng.u64(1..=TRILLION),
        move_goal: 1.5,
    },
    Workload {
        name: "thirds near 1e12",
        count: 40_000,
        heap: |numbers| numbers.third(TRILLION),
        move_goal: 1.5,
    },
    Workload {
        name: "uniform u64",
        count: 20_000,
        heap: |numbers| numbers.rng.u64(1..),
        move_goal: 1.5,
    },
    Workload {
        name: "thirds near 2^64",
        count: 2000,
        heap: |numbers| numbers.third(u64::MAX),
        move_goal: 1.5,
    },
    Workload {
        name: "two 32-bit primes",
        count: 1000,
        heap: |numbers| numbers.prime(1 << 32) * numbers.prime(1 << 32),
        move_goal: 6.0,
    },
];

/// A contender's best time so far, in nanoseconds per heap.
#[derive(Clone, Copy)]
struct Best(f64);

impl Best {
    fn time<T>(&mut self, work: impl FnOnce() -> Vec<T>) -> Vec<T> {
        let start = Instant::now();
        let answers = black_box(work());
        self.0 = self
            .0
            .min(start.elapsed().as_secs_f64() * 1e9 / answers.len() as f64);
        answers
    }

    /// Times `solve` on each heap.
    fn each<T>(&mut self, heaps: &[u64], solve: impl Fn(u64) -> T) -> Vec<T> {
        self.time(|| heaps.iter().map(|&n| solve(black_box(n))).collect())
    }
}

fn machine_factor(n: u64) -> Summary {
    let found = machine_factor::factorize(n);
    Summary::of(
        found
            .factors
            .into_iter()
            .zip(found.powers.map(u64::from))
            .take(found.len),
    )
}

fn agree<T: PartialEq>(who: &str, answers: &[T], truth: &[Summary], right: fn(Summary) -> T) {
    let expected = truth.iter().copied().map(right).cycle();
    let wrong = answers
        .iter()
        .zip(expected)
        .position(|(answer, expected)| *answer != expected);
    assert_eq!(
        wrong, None,
        "{who} disagrees with FLINT on the heap at this index"
    );
}

fn heap_after(found: Result<Option<Move>, stonegames::Error>) -> Option<u64> {
    found.expect("a valid heap").map(|found| found.after()[0])
}

/// What a second core is worth just now: two threads that share nothing, with half a batch each.
fn in_halves(game: &Game, heaps: &[u64]) -> Vec<bool> {
    let winners = |heaps| game.first_wins_each(heaps).expect("valid heaps");
    let (first, second) = heaps.split_at(heaps.len() / 2);
    std::thread::scope(|scope| {
        let other = scope.spawn(|| winners(second));
        [winners(first), other.join().expect("no panic")].concat()
    })
}

/// Nanoseconds per heap of a program that times itself, as editorial.cpp describes.
fn external(command: &[String], heaps: &[u64], truth: &[Summary]) -> Result<f64, Box<dyn Error>> {
    let mut program = Command::new(&command[0]);
    program
        .args(&command[1..])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped());
    let mut child = program.spawn()?;
    let input: String = heaps.iter().map(|n| format!("{n}\n")).collect();
    child
        .stdin
        .take()
        .ok_or("no pipe")?
        .write_all(input.as_bytes())?;
    let output = String::from_utf8(child.wait_with_output()?.stdout)?;
    let mut lines = output.lines();
    let seconds: f64 = lines.next().ok_or("a peer printed nothing")?.parse()?;
    let answers: Vec<bool> = lines.map(|line| line == "1").collect();
    assert_eq!(answers.len(), heaps.len());
    agree(&command.join(" "), &answers, truth, Summary::first_wins);
    Ok(seconds * 1e9 / heaps.len() as f64)
}

fn print_row(work: &str, ours: Best, (peer, theirs): (&str, f64), goal: Option<f64>) {
    let ratio = theirs / ours.0;
    let verdict = match goal {
        Some(goal) => format!("{goal} | {}", if ratio >= goal { "met" } else { "MISSED" }),
        None => "- | -".into(),
    };
    println!(
        "| {work} | {:.0} | {peer} | {theirs:.0} | {ratio:.2} | {verdict} |",
        ours.0
    );
}

fn measure(workload: &Workload, flint: &Flint, others: &[String]) -> Result<(), Box<dyn Error>> {
    let mut numbers = Numbers::new(flint, 1);
    let heaps: Vec<u64> = (0..workload.count)
        .map(|_| (workload.heap)(&mut numbers))
        .collect();
    let large = heaps.repeat(LARGE_BATCH);
    let [one, two, normal] = ["divisor threads=1", "divisor threads=2", "divisor normal"].map(game);
    let winners = |game: &Game, heaps| game.first_wins_each(heaps).expect("valid heaps");

    let [mut by_flint, mut by_machine, mut batch, mut calls] = [Best(f64::INFINITY); 4];
    let [mut winning, mut best, mut grundy, mut serial, mut parallel] = [Best(f64::INFINITY); 5];
    let mut halves = Best(f64::INFINITY);
    let mut truth = Vec::new();
    for _ in 0..REPEATS {
        truth = by_flint.each(&heaps, |n| flint.factor(n));
        let found = by_machine.each(&heaps, machine_factor);
        let moves: Vec<_> = found.into_iter().map(Summary::best_move).collect();
        agree("machine-factor", &moves, &truth, Summary::best_move);
        let wins = batch.time(|| winners(&one, &heaps));
        agree("first_wins_each", &wins, &truth, Summary::first_wins);
        let wins = calls.each(&heaps, |n| divisor_first_wins(n).expect("a valid heap"));
        agree("divisor_first_wins", &wins, &truth, Summary::first_wins);
        let moves = winning.each(&heaps, |n| heap_after(one.winning_move(&[n])));
        agree("winning_move", &moves, &truth, Summary::winning_move);
        let moves = best.each(&heaps, |n| heap_after(one.best_move(&[n])));
        agree("best_move", &moves, &truth, Summary::best_move);
        let values = grundy.each(&heaps, |n| normal.grundy(&[n]).expect("a valid heap"));
        agree("grundy", &values, &truth, Summary::grundy);
    }
    for _ in 0..THREAD_REPEATS {
        agree(
            "one thread",
            &serial.time(|| winners(&one, &large)),
            &truth,
            Summary::first_wins,
        );
        agree(
            "two threads",
            &parallel.time(|| winners(&two, &large)),
            &truth,
            Summary::first_wins,
        );
        let wins = halves.time(|| in_halves(&one, &large));
        agree("two halves", &wins, &truth, Summary::first_wins);
    }

    let mut peers = [("FLINT", by_flint.0), ("machine-factor", by_machine.0)];
    peers.sort_by(|a, b| a.1.total_cmp(&b.1));
    let [faster, slower] = peers;
    let sample = &heaps[..heaps.len() / SAMPLE];
    let (editorial, sympy) = others.split_at(1);
    let row = |work, ours, peer, goal| {
        print_row(&format!("{}: {work}", workload.name), ours, peer, goal);
    };
    row("winner, batch", batch, faster, Some(20.0));
    row("winner, call by call", calls, faster, Some(12.0));
    row("winning move", winning, faster, Some(workload.move_goal));
    row("Grundy value", grundy, faster, Some(workload.move_goal));
    row("best move", best, faster, Some(3.0));
    row(
        "winner, two threads",
        parallel,
        ("one thread", serial.0),
        Some(1.7),
    );
    row(
        "control, two halves",
        halves,
        ("one thread", serial.0),
        None,
    );
    row("winner, call by call", calls, slower, None);
    row(
        "winner, call by call",
        calls,
        ("sympy", external(sympy, sample, &truth)?),
        None,
    );
    // On a 64-bit prime, trial division takes many seconds.
    if heaps.iter().all(|&n| n <= TRILLION) {
        let time = external(editorial, sample, &truth)?;
        row(
            "winner, call by call",
            calls,
            ("trial division, C++", time),
            None,
        );
    }
    Ok(())
}

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().collect();
    let [_, library, _, _, _] = arguments.as_slice() else {
        return Err("usage: speed LIBFLINT EDITORIAL PYTHON SYMPY_SCRIPT".into());
    };
    let flint = Flint::load(library)?;
    println!(
        "Nanoseconds per heap, best of {REPEATS}, or of {THREAD_REPEATS} for threads. FLINT is version {}.",
        flint.version
    );
    println!(
        "The peers factor fully. A goal is set beside the faster of FLINT and machine-factor."
    );
    println!("sympy and trial division run once, on one heap in {SAMPLE}.\n");
    println!("| Work | stonegames | Peer | Peer's time | Ratio | Goal | Result |");
    println!("| --- | --: | --- | --: | --: | --: | --- |");
    WORKLOADS
        .iter()
        .try_for_each(|workload| measure(workload, &flint, &arguments[2..]))
}
