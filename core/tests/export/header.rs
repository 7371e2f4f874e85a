//! `cpp-header`: winners, moves and verdicts against the library's.

use std::process::Command;

use fastrand::Rng;
use stonegames::{Game, Verdict};

use crate::inputs::number;
use crate::tools::{compile, printed, run, write};

const SPECS: [&str; 21] = [
    "prime",
    "prime misere",
    "divisor",
    "divisor normal",
    "divisor-nim misere",
    "one-two-k:6 misere",
    "one-two-k:1",
    "one-two-k:18446744073709551615",
    "nim",
    "nim misere",
    "subtraction:prime-powers misere",
    "subtraction:powers-of-2,7",
    "subtraction:3..10 misere",
    "subtraction:1000..18446744073709551615",
    "subtraction:2,5..7,13 misere",
    "kayles",
    "octal:4.07",
    "octal:0.127",
    "kayles misere",
    "octal:0.123 misere",
    "octal:4.56 misere",
];

/// For each position and next position it prints the winner, the verdict and the best move.
const DRIVER: &str = r#"
#include <iostream>
typedef std::vector<unsigned long long> numbers;
numbers read_list() {
    std::size_t count = 0;
    std::cin >> count;
    numbers list(count);
    for (auto& number : list) std::cin >> number;
    return list;
}
#define ANSWER(space) { \
    numbers best; \
    std::cout << space::first_wins(heaps) << ' ' << space::check_move(heaps, next) << ' ' << space::best_move(heaps, best); \
    for (auto number : best) std::cout << ' ' << number; \
    std::cout << '\n'; }
static_assert(sizeof(int) == sizeof(long long), "the header gives the macro back");
signed main() {
    for (int game; std::cin >> game;) {
        const numbers heaps = read_list(), next = read_list();
"#;

/// Legal moves, near misses and nonsense.
fn next_positions(game: &Game, heaps: &[u64], random: &mut Rng) -> Vec<Vec<u64>> {
    let moves = game
        .moves(heaps, Some(3))
        .unwrap()
        .into_iter()
        .chain(game.winning_move(heaps).unwrap());
    let mut all = Vec::from_iter(moves.map(|step| step.apply(heaps).unwrap()));
    all.extend([heaps.to_vec(), Vec::new()]);
    for _ in 0..if heaps.is_empty() { 0 } else { 6 } {
        let (mut next, index) = (heaps.to_vec(), random.usize(..heaps.len()));
        let part = number(random, 0, u64::MAX);
        match random.u8(0..4) {
            0 => next[index] = next[index].wrapping_sub(part),
            1 => next[index] /= part.max(1),
            2 => next[index] = part,
            _ => drop(
                next.splice(
                    index..=index,
                    [
                        part,
                        heaps[index]
                            .wrapping_sub(part)
                            .wrapping_sub(random.u64(0..3)),
                    ],
                ),
            ),
        }
        all.push(next);
    }
    all
}

#[test]
fn headers_agree_with_the_library() {
    let games = SPECS.map(|spec| Game::new(spec).unwrap());
    let header = |index: usize| games[index].export("cpp-header").unwrap();
    // The first header stands twice, below the macro and above any standard header.
    let mut source = format!(
        "#define int long long\n{0}{0}#undef int\n#include <stdexcept>\n#include <string>\n#include <utility>\n#include <iostream>\n#define int long long\n",
        header(0)
    );
    let mut calls = String::from("if (game == 0) ANSWER(stonegames_export)\n");
    for index in 1..games.len() {
        write(&format!("{index}.h"), &header(index));
        source += &format!("namespace h{index} {{\n{}}}\n", header(index));
        calls += &format!("if (game == {index}) ANSWER(h{index}::stonegames_export)\n");
    }
    let binary = compile("headers", &format!("{source}{DRIVER}{calls}}}}}\n"));

    let (random, mut input, mut questions) = (&mut Rng::with_seed(3), String::new(), Vec::new());
    let list = |heaps: &[u64]| {
        String::from_iter(
            [heaps.len() as u64]
                .iter()
                .chain(heaps)
                .map(|n| format!(" {n}")),
        )
    };
    for (index, game) in games.iter().enumerate() {
        let least = SPECS[index].starts_with("divisor").into();
        for count in (0..4).cycle().take(200) {
            let heaps = Vec::from_iter((0..count).map(|_| number(random, least, u64::MAX)));
            for next in next_positions(game, &heaps, random) {
                input += &format!("{index}{}{}\n", list(&heaps), list(&next));
                questions.push((game, heaps.clone(), next));
            }
        }
    }
    let output = printed(&run("headers", &mut Command::new(binary), &input).stdout);
    assert_eq!(output.lines().count(), questions.len());
    for ((game, heaps, next), line) in questions.iter().zip(output.lines()) {
        let numbers = Vec::from_iter(line.split(' ').map(|word| word.parse::<u64>().unwrap()));
        let verdict = [Verdict::Illegal, Verdict::Losing, Verdict::Winning][numbers[1] as usize];
        let best = (numbers[2] == 1).then(|| game.check_move(heaps, &numbers[3..]).unwrap());
        let first_wins = game.first_wins(heaps).unwrap();
        let has_move = !game.moves(heaps, Some(1)).unwrap().is_empty();
        let expected_best = has_move.then_some(if first_wins {
            Verdict::Winning
        } else {
            Verdict::Losing
        });
        assert_eq!(
            (numbers[0] == 1, verdict, best),
            (
                first_wins,
                game.check_move(heaps, next).unwrap(),
                expected_best
            ),
            "{game} from {heaps:?} to {next:?}"
        );
    }
}
