//! `judge` and `solve`.

use std::fs;

use serde_json::json;

use crate::{command, feed, finish, run, scratch_file};

#[test]
fn judge_answers_the_three_problems() {
    assert_eq!(feed("judge prime", "2 4 7").succeeds(), "Bob\nAlice\n");
    assert_eq!(feed("judge divisor -", "9773").succeeds(), "Bob\n");
    assert_eq!(
        feed("judge one-two-k", "2 0 3 3 3").succeeds(),
        "Bob\nAlice\n"
    );
    run("judge divisr").fails(2, "did you mean \"divisor\"?");
}

#[test]
fn answers_before_a_fault_are_printed() {
    let input = format!("300000\n{}-4\n", "4\n5\n".repeat(100_000));
    let printed = feed("judge prime", input).fails(2, "line 200002: \"-4\" is negative");
    assert!(printed == "Bob\nAlice\n".repeat(100_000));
    assert_eq!(
        feed("judge prime", "3 4 7").fails(2, "2 found"),
        "Bob\nAlice\n"
    );
    assert_eq!(
        feed("solve divisor", "6\n7 0").fails(2, "line 2: \"0\""),
        "Bob\n"
    );
    assert_eq!(
        feed("solve wythoff", "1 2\n\n3").fails(2, "line 3: "),
        "Bob\n"
    );
    assert_eq!(
        feed("solve grundys-game", "4\n1e18").fails(3, "effort"),
        "Bob\n"
    );
}

#[test]
fn files_are_read_with_their_flags() {
    let path = scratch_file("positions.csv");
    fs::write(&path, "1st,2nd\r\n100,100\r\n\"3\",\"4\"\r\n").unwrap();
    let with = |line| finish(command(line).arg(&path), b"");
    let ran = with("solve nim --csv --header --input");
    assert_eq!((ran.status, &*ran.out), (0, "Bob\nAlice\n"));
    assert_eq!(
        ran.err,
        "stonegames: skipped line 1 as the header: \"1st,2nd\"; 2 columns are read as heaps\n"
    );
    with("solve nim --input").fails(2, "--header");
    with("judge prime").fails(2, "line 1");
    assert_eq!(feed("judge prime --csv", "1,100").succeeds(), "Bob\n");
    assert_eq!(run("solve nim").succeeds(), "");
}

#[test]
fn arguments_are_read_like_text() {
    assert_eq!(run("solve nim 1e18 10^18").succeeds(), "Bob\n");
    assert_eq!(run("solve nim [1, 2, 3]").succeeds(), "Bob\n");
    assert_eq!(run("solve nim --csv 100,100").succeeds(), "Bob\n");
    run("solve nim 3 -5").fails(2, "\"-5\" is negative");
    run("solve nim 2^64").fails(2, "too large");
    run("solve nim 1,234").fails(2, "--csv");
    run("solve nim five").fails(2, "\"five\" is not a number");
    run("solve nim 3 ~").fails(2, "empty");
    run("solve nim misere 1").fails(2, "\"nim misere\"");
    run("solve nimm 1").fails(2, "did you mean");
    assert_eq!(run("solve nim 1 --input file").status, 2);
}

#[test]
fn a_move_is_added_where_one_wins() {
    let printed = feed("solve nim --move", "3 4 5\n2 2").succeeds();
    assert_eq!(printed, "Alice heap 1: 3 -> 1\nBob\n");
    assert_eq!(run("solve divisor 7 --move").succeeds(), "Alice\n");
}

#[test]
fn json_keeps_every_digit() {
    let input = "9007199254740991 9007199254740993\n1 1";
    let (safe, unsafe_) = (9_007_199_254_740_991u64, "9007199254740993");
    let step = json!({"index": 1, "before": [unsafe_], "after": [safe]});
    let expected = [
        json!({"position": [safe, unsafe_], "winner": "Alice", "move": step}),
        json!({"position": [1, 1], "winner": "Bob", "move": null}),
    ];
    assert_eq!(feed("solve nim --move --json", input).json(), expected);
}

#[test]
fn row_numbers_are_skipped_on_request() {
    let saved = ",a,b\n0,3,3\n1,2,2\n2,5,4\n";
    let refused = feed("solve nim --header", saved);
    assert_eq!((refused.status, &*refused.out), (2, ""));
    assert!(refused.err.contains("pass --index"), "{refused:?}");
    let read = feed("solve nim --index", saved);
    assert_eq!((read.status, &*read.out), (0, "Bob\nBob\nAlice\n"));
    assert_eq!(
        feed("solve nim", "[[3,3],[1,2]]").succeeds(),
        "Bob\nAlice\n"
    );
    assert_eq!(run("solve nim 1 2 --index").status, 2);
}

#[test]
fn flags_settle_a_table_in_doubt() {
    let (numbered, headed) = ("0,3,3\n1,5,5\n2,7,7\n", "0,1\n3,3\n1,2\n");
    assert_eq!(feed("solve nim", numbered).fails(2, "--no-index"), "");
    assert_eq!(
        feed("solve nim --index", numbered).succeeds(),
        "Bob\nBob\nBob\n"
    );
    assert_eq!(
        feed("solve nim --no-index", numbered).succeeds(),
        "Bob\nAlice\nAlice\n"
    );
    assert_eq!(feed("solve nim", headed).fails(2, "--no-header"), "");
    assert_eq!(feed("solve nim --header", headed).out, "Bob\nAlice\n");
    assert_eq!(
        feed("solve nim --no-header", headed).succeeds(),
        "Alice\nBob\nAlice\n"
    );
    assert_eq!(run("solve nim --index --no-index").status, 2);
}

#[test]
fn formats_without_a_count_refuse_what_solve_refuses() {
    for format in ["*:~n", "0:~n"] {
        let line = format!("judge prime --format {format}");
        for (text, cause) in [
            ("1 000\n", "one number or two"),
            ("1. 4\n2. 8\n", "set apart"),
            ("NaN\n4\n", "not a number"),
            ("1,4\n2,8\n3,9\n", "counts up"),
        ] {
            assert_eq!(feed(&line, text).fails(2, cause), "");
        }
        assert_eq!(
            feed(&line, "1,4\n2,8\n5,0\n").out.lines().nth(4),
            Some("Alice")
        );
    }
}

#[test]
fn an_ignored_number_may_be_negative() {
    let judge = |text| feed("judge prime --format 0:~n~_", text);
    assert_eq!(judge("5 -3\n0 -1\n0 0\n").succeeds(), "Alice\nBob\n");
    judge("-5 3\n0 0\n").fails(2, "negative");
}
