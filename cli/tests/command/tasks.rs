//! `judge --format` and `export`.

use stonegames::Game;

use crate::{feed, run, run_python};

#[test]
fn judge_reads_any_format() {
    for (arguments, input, answers) in [
        (
            "nim --format T:~n~a[n]",
            "2\n2 3 3\n3 1 2 4",
            "Bob\nAlice\n",
        ),
        (
            "subtraction:l..r --format *:~l~r~n",
            "1 3 8\n1 3 9",
            "Bob\nAlice\n",
        ),
        ("wythoff --format a~b --words 1,0", "3 5", "0\n"),
        (
            "prime --words W,L,D --line Case~#{i}:~{winner}",
            "2 5 4",
            "Case #1: W\nCase #2: L\n",
        ),
        (
            "staircase --format T:~n~_~a[n-1] --line -{grundy}",
            "1 3 9 2 1",
            "-2\n",
        ),
        ("prime --words -1,否", "2 5 4", "-1\n否\n"),
        ("prime --words 是，否", "2 5 4", "是\n否\n"),
        (
            "prime --words Yes,~I~win --words No",
            "2 5 4",
            "Yes, I win\nNo\n",
        ),
    ] {
        assert_eq!(
            feed(&format!("judge {arguments}"), input).succeeds(),
            answers
        );
    }
    let printed = feed("judge one-two-k:k --format T:~n~k", "2\n3 3\n3 0").fails(2, "line 3");
    assert_eq!(printed, "Alice\n");
    feed("judge grundys-game --format n", "1e18").fails(3, "line 1");
    run("judge one-two-k:3 --format T:~n~k").fails(2, "two readings");
    run("judge prime --line {winer}").fails(2, "{winner}");
    run("judge nim").fails(2, "pass --format");
    run("judge nim --format a[n]").fails(2, "a[n]");
    for words in ["Yes", "a,b,c,d", "Yes,~I~win,No"] {
        run(&format!("judge prime --words {words}")).fails(2, "two words");
    }
}

/// The source, which the command says answers by this `kind` of thing.
fn exported(line: &str, kind: &str) -> String {
    let ran = run(line);
    assert_eq!(
        (ran.status, &ran.err),
        (0, &format!("stonegames: this source answers by {kind}\n"))
    );
    ran.out
}

#[test]
fn the_command_says_what_a_user_must_know_of_the_source() {
    let ran = run("export lambda~n:[n//t~for~t~in(2,3)if~n] --format n --up-to 1e18 --lang java");
    assert!(
        ran.err.contains("a search") && ran.err.contains("2 million states"),
        "{ran:?}"
    );
    let ran = run(&format!(
        "export nim --format n --words {},B --lang cpp",
        "é".repeat(6500)
    ));
    assert!(
        ran.status == 0 && ran.err.contains("only 50 kB"),
        "{}",
        ran.err
    );
}

#[test]
fn an_exported_task_is_a_whole_solution() {
    let line = "export one-two-k:k --format T:~n~k --words first,second --lang python";
    assert_eq!(
        run_python(&exported(line, "a formula"), "2\n3 3\n3 4\n"),
        "first\nsecond\n"
    );
    let line = "export subtraction:squares --format *:~n --lang python";
    assert_eq!(run(line).status, 3);
    let source = exported(
        &format!("{line} --up-to 1e2"),
        "a table of the heaps up to 100",
    );
    assert_eq!(run_python(&source, "9 10"), "Alice\nBob\n");
}

#[test]
fn without_a_format_the_command_says_that_there_is_no_main() {
    for language in ["cpp", "java", "python"] {
        let ran = run(&format!("export prime --lang {language}"));
        assert_eq!(
            ran.out,
            Game::new("prime").unwrap().export(language).unwrap()
        );
        assert_eq!(ran.status, 0);
        assert!(ran.err.contains("no main") && ran.err.contains("\"T: n\""));
    }
    run("export prime --words A,B --lang cpp").fails(2, "give a format");
    run("export one-two-k --format n~k --lang cpp").fails(2, "one-two-k:k");
    run("export prime --lang cobol").fails(2, "cobol");
}

#[test]
fn a_header_takes_no_flags_of_a_task() {
    let expected = Game::new("nim").unwrap().export("cpp-header").unwrap();
    assert_eq!(
        exported("export nim --lang cpp-header", "a formula"),
        expected
    );
    for flag in ["--format n", "--words a,b", "--up-to 9"] {
        assert_eq!(
            run(&format!("export nim --lang cpp-header {flag}")).status,
            2
        );
    }
}
