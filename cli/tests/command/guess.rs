//! `guess`.

use crate::{feed, run, run_python};

/// A line for each heap below 200 of the game in which a move takes 1, 2 or 3.
fn examples(line: impl Fn(u64, u64) -> String) -> String {
    (0..200).map(|heap| line(heap, heap % 4) + "\n").collect()
}

fn winners() -> String {
    examples(|heap, value| format!("{heap} {}", u8::from(value != 0)))
}

/// Random winners, which no formula fits.
pub fn noise(count: u64) -> String {
    let mut rng = fastrand::Rng::with_seed(1);
    let line = |n| format!("{} {} {}\n", n / 150, n % 150, rng.u8(..2));
    (0..count).map(line).collect()
}

#[test]
fn every_way_to_write_a_winner_gives_the_same_conjecture() {
    let text = feed("guess", winners()).succeeds();
    assert!(
        text.starts_with("Conjecture") && text.contains("mod 4"),
        "{text}"
    );
    let named =
        examples(|heap, value| format!("{heap}\t{}", if value == 0 { "Bob" } else { "Alice" }));
    assert_eq!(feed("guess -", named).succeeds(), text);
    let saved = examples(|heap, value| format!("{heap},{heap},{}\r", value != 0));
    assert_eq!(
        feed("guess --index", format!(",n,wins\r\n{saved}")).out,
        text
    );
    let object = &feed("guess --json", winners()).json()[0];
    assert_eq!(object["text"], text.trim_end());
    assert_eq!(object["checked"], 200);
}

#[test]
fn grundy_values_need_their_flag() {
    let values = examples(|heap, value| format!("{heap} {value}"));
    feed("guess", &values).fails(2, "line 3: the line ends with 2");
    let text = feed("guess --grundy", &values).succeeds();
    assert!(
        text.contains("Grundy value") && text.contains("mod 4"),
        "{text}"
    );
}

#[test]
fn a_conjecture_is_exported() {
    let ran = feed(
        "guess --lang python --format T:~n --words Yes,No",
        winners(),
    );
    assert!(
        ran.err.contains("Conjecture") && ran.out.contains("Conjecture"),
        "{ran:?}"
    );
    assert_eq!(
        run_python(&ran.out, "2\n1000000000\n1000000001\n"),
        "No\nYes\n"
    );
    let ran = feed("guess --lang python", winners());
    assert!(ran.err.contains("no main"), "{ran:?}");
    let calls = format!("{}print(first_wins([8]), first_wins([9]))", ran.out);
    assert_eq!(run_python(&calls, ""), "False True\n");
}

#[test]
fn faults_and_finding_nothing() {
    assert_eq!(
        feed("guess --json", noise(12)).fails(3, "no simple formula"),
        ""
    );
    run("guess").fails(2, "example");
    feed("guess", "3 1\n4 0\n3 0\n").fails(2, "3");
    feed("guess", "3 1\n4\n").fails(2, "line 2: ");
    run("guess no-such-file").fails(1, "cannot read");
    // The flags are checked before the file is opened.
    run("guess no-such-file --lang cobol").fails(2, "cobol");
    run("guess no-such-file --lang cpp --format a[n]").fails(2, "a[n]");
    for flags in ["--format n", "--words a,b", "--json --lang cpp"] {
        assert_eq!(feed(&format!("guess {flags}"), winners()).status, 2);
    }
}

#[test]
fn examples_in_rising_order_say_nothing_of_other_orders_unless_told() {
    let pairs = (0..20).flat_map(|a| (a..20).map(move |b| format!("{a} {b} {}\n", a != b)));
    let examples: String = pairs.collect();
    assert!(feed("guess", &examples).succeeds().contains("rising order"));
    let ran = feed("guess --unordered --lang python --format *:~a~b", &examples);
    assert_eq!(run_python(&ran.out, "50 7\n50 50\n"), "Alice\nBob\n");
}
