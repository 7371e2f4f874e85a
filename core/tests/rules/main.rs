//! Rules as text, held against CPython, and their errors and limits.

mod endings;
mod reach;
mod slips;
mod theorems;

use std::process::Command;

use stonegames::{Error, Game};

fn game(spec: &str) -> Game {
    Game::new(spec).unwrap_or_else(|error| panic!("{spec}\n{error}"))
}

fn ask(game: &Game, method: &str, position: &[u64]) -> Result<String, Error> {
    let words = |numbers: &[u64]| Vec::from_iter(numbers.iter().map(u64::to_string)).join(" ");
    Ok(match method {
        "outcome" => game.outcome(position)?.to_string(),
        "grundy" => game.grundy(position)?.to_string(),
        "score" => game.score(position)?.to_string(),
        "game_length" => game.game_length(position)?.to_string(),
        _ => Vec::from_iter(
            game.moves(position, None)?
                .iter()
                .map(|made| words(made.after())),
        )
        .join(";"),
    })
}

/// Puts the questions of one part of `cpython.py` to the game that each rule's canonical spec gives.
fn agrees_with_cpython(part: &str, fewest_rules: usize) {
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/rules/cpython.py");
    let python = if cfg!(windows) { "python" } else { "python3" };
    let output = Command::new(python)
        .args(["-W", "ignore", script, part])
        .output()
        .unwrap();
    assert!(
        output.status.success(),
        "{}",
        String::from_utf8_lossy(&output.stderr)
    );
    let text = String::from_utf8(output.stdout).unwrap();
    let lines = Vec::from_iter(text.lines().map(|line| Vec::from_iter(line.split('\t'))));
    let rules = Vec::from_iter(lines.chunk_by(|a, b| a[0] == b[0]));
    assert!(rules.len() >= fewest_rules, "only {} rules", rules.len());
    for questions in rules {
        let rule = questions[0][0].replace("\\n", "\n");
        let written = game(&rule);
        let printed = game(&written.to_string());
        assert_eq!(written, printed, "{rule}");
        for question in questions {
            let position = Vec::from_iter(
                question[2]
                    .split_whitespace()
                    .map(|heap| heap.parse().unwrap()),
            );
            for game in [&written, &printed] {
                let answer = ask(game, question[1], &position);
                let shown = answer.as_deref().unwrap_or("error");
                assert_eq!(
                    shown, question[3],
                    "{} of {position:?} in\n{rule}\n{printed}\n{answer:?}",
                    question[1]
                );
            }
        }
    }
}

#[test]
fn random_expressions() {
    agrees_with_cpython("expressions", 1300);
}

#[test]
fn random_defs() {
    agrees_with_cpython("defs", 350);
}

#[test]
fn published_games() {
    agrees_with_cpython("published", 21);
}

#[test]
fn shortcuts_and_their_near_misses() {
    agrees_with_cpython("shortcuts", 700);
}

#[test]
fn random_rules_in_dense_tables() {
    agrees_with_cpython("tables", 60);
}

#[test]
fn random_scoring_rules() {
    agrees_with_cpython("scores", 70);
}

#[test]
fn random_graphs_with_draws() {
    agrees_with_cpython("draws", 140);
}
