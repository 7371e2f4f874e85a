//! `table` and its pictures.

use std::fs;

use serde_json::json;

use crate::{command, finish, run, scratch_file};

fn plot(arguments: &str, name: &str) -> String {
    let path = scratch_file(name);
    let ran = finish(
        command(&format!("table {arguments} --plot")).arg(&path),
        b"",
    );
    assert_eq!(ran.succeeds(), "");
    fs::read_to_string(path).unwrap()
}

#[test]
fn a_pipe_gets_tsv() {
    let expected = "heap\tgrundy\twinner\n0\t0\tBob\n1\t1\tAlice\n";
    assert_eq!(run("table prime 2").succeeds(), expected);
    let expected = "heap\twinner\n1\tAlice\n2\tAlice\n3\tAlice\n4\tBob\n";
    assert_eq!(run("table divisor 5").succeeds(), expected);
    assert_eq!(run("table divisor 0").succeeds(), "heap\twinner\n");
    let expected = json!({"heap": 0, "grundy": 0, "winner": "Bob"});
    assert_eq!(run("table nim 1 --json").json(), [expected]);
}

#[test]
fn no_heap_is_lost_between_blocks() {
    let printed = run("table nim 2e5").succeeds();
    let values = printed
        .lines()
        .skip(1)
        .map(|row| row.split('\t').nth(1).unwrap());
    assert!(
        values
            .map(|value| value.parse::<u64>().unwrap())
            .eq(0..200_000)
    );
}

#[test]
fn a_grid_has_rows_of_one_period() {
    let printed = run("table one-two-k:6 16 --grid").succeeds();
    let rows = "\
heap + 0  1  2  3  4  5  6
   0  [0] 1  2 [0] 1  2  3
   7  [0] 1  2 [0] 1  2  3
  14  [0] 1
";
    assert!(printed.ends_with(rows), "{printed}");
}

#[test]
fn a_long_period_is_folded_to_the_width() {
    let printed = run("table dawsons-kayles 200 --grid").succeeds();
    assert!(printed.contains("period 34") && printed.contains("\n\n  34 "));
    assert!(printed.lines().all(|line| line.len() <= 80), "{printed}");
}

#[test]
fn a_table_needs_no_period() {
    let printed = run("table octal:0.6~effort=1000 40 --grid").succeeds();
    assert!(!printed.contains("period"), "{printed}");
}

#[test]
fn impossible_tables_print_nothing() {
    assert_eq!(run("table grundys-game 1e15").fails(3, "effort"), "");
    run("table nim 10 --plot picture.png").fails(2, ".svg");
    run("table nim 0 --plot picture.svg").fails(2, "no heap");
    run("table nim 1e18 --plot picture.svg").fails(3, "at most");
    run("table nim 9 --plot no/such/folder.svg").fails(1, "no/such/folder.svg");
}

#[test]
fn a_plot_has_a_dot_a_heap_and_marks_the_preperiod() {
    let svg = plot("kayles 120", "kayles.svg");
    assert_eq!(svg.matches("<circle").count(), 120);
    assert!(svg.contains("preperiod 71"));
    assert_eq!(plot("divisor 2", "one.svg").matches("<circle").count(), 1);
}

#[test]
fn a_plot_of_a_million_heaps_is_small() {
    for game in ["nim", "divisor-nim", "subtraction:squares", "prime~misere"] {
        let svg = plot(&format!("{game} 1e6"), "million.svg");
        assert!(
            svg.len() < 300_000 && svg.matches("<rect").count() > 2,
            "{game}"
        );
    }
}
