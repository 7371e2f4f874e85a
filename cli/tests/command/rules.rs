//! Rules as text: files, scores, draws, formulas and proofs.

use std::fs;

use serde_json::json;

use crate::{command, feed, finish, run, scratch_file};

const HALF: &str = "lambda~n:[m~for~m~in~range(n//2+1)if~n]";
const EPSTEIN: &str = "lambda~n:[n-isqrt(n)**2,n+isqrt(n)**2]if~n~else[];draws";
const POINTS: &str = "lambda~n:[score(t,n-t)for~t~in(-1,2)if~0<t<=n]+[score(-3,0)]*(n%2)";

#[test]
fn a_file_holds_a_rule_however_it_was_saved() {
    let text = "# 取石子\r\ndef moves(n):\r\n\tif n > 1:\r\n\t\tyield n - 2\r\n";
    let utf16 = format!("\u{feff}{text}")
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    let gbk = [b"# \xc8\xa1", &text.as_bytes()[11..]].concat();
    let path = scratch_file("rule.py");
    for bytes in [
        text.into(),
        format!("\u{feff}{text}").into_bytes(),
        utf16,
        gbk,
    ] {
        fs::write(&path, bytes).unwrap();
        let ran = finish(
            command("solve").arg(format!("@{}", path.display())),
            b"5\n6\n",
        );
        assert_eq!(ran.succeeds(), "Bob\nAlice\n");
    }
    run("solve @no-such-rule.py 5").fails(1, "cannot read no-such-rule.py");
}

#[test]
fn solve_shows_draws_and_leads() {
    let answers = feed(&format!("solve {EPSTEIN} --move"), "5\n11\n2\n").succeeds();
    assert_eq!(
        answers,
        "Bob\nAlice heap 1: 11 -> 20\nDraw heap 1: 2 -> 3\n"
    );
    assert_eq!(
        feed(&format!("solve {POINTS}"), "0\n1\n2\n").succeeds(),
        "Draw 0\nBob -3\nAlice 2\n"
    );
    assert_eq!(
        run(&format!("solve {POINTS} 1 --json")).json(),
        [json!({"position": [1], "winner": "Bob", "score": -3})]
    );
    let ends = "lambda~i,j:[score(v[i],(i+1,j)),score(v[j-1],(i,j-1))]if~i<j~else[];start=lambda:(0,len(v));v=(5,3,4,5)";
    assert_eq!(
        feed(&format!("solve {ends}"), "this is not read").succeeds(),
        "Alice 1\n"
    );
}

#[test]
fn a_table_shows_draws_and_leads_and_leaves_out_invalid_heaps() {
    assert_eq!(
        run(&format!("table {EPSTEIN} 3")).succeeds(),
        "heap\twinner\n0\tBob\n1\tAlice\n2\tDraw\n"
    );
    assert_eq!(
        run(&format!("table {POINTS} 3")).succeeds(),
        "heap\tscore\twinner\n0\t0\tDraw\n1\t-3\tBob\n2\t2\tAlice\n"
    );
    assert!(
        run(&format!("table {POINTS} 3 --grid"))
            .succeeds()
            .ends_with("   0    0 [-3]  2\n")
    );
    assert_eq!(
        run(&format!("table {HALF};valid=lambda~n:n%3==1 6")).succeeds(),
        "heap\tgrundy\twinner\n1\t1\tAlice\n4\t3\tAlice\n"
    );
    run("table lambda~a,b,c:[] 3").fails(3, "one number or two");
}

#[test]
fn pairs_have_a_table_a_grid_and_a_picture() {
    let mut lost = vec![
        (0, 0),
        (1, 2),
        (3, 5),
        (4, 7),
        (6, 10),
        (8, 13),
        (9, 15),
        (11, 18),
    ];
    lost.extend(lost.clone().into_iter().map(|(a, b)| (b, a)));
    let table = run("table wythoff 20").succeeds();
    assert!(table.starts_with("a\tb\tgrundy\twinner\n0\t0\t0\tBob\n0\t1\t1\tAlice\n"));
    let (rows, grid) = (
        Vec::from_iter(table.lines().skip(1)),
        run("table wythoff 20 --grid").succeeds(),
    );
    let grid = Vec::from_iter(
        grid.lines()
            .skip(3)
            .map(|line| Vec::from_iter(line.split_whitespace())),
    );
    assert_eq!((rows.len(), grid.len()), (400, 20));
    for (a, b) in (0..400).map(|index| (index / 20, index % 20)) {
        assert!(rows[20 * a + b].starts_with(&format!("{a}\t{b}\t")));
        assert_eq!(rows[20 * a + b].ends_with("Bob"), lost.contains(&(a, b)));
        assert_eq!(grid[a][1 + b] == "B", lost.contains(&(a, b)));
    }
    let path = scratch_file("pairs.svg");
    finish(command("table wythoff 20 --plot").arg(&path), b"").succeeds();
    assert_eq!(
        fs::read_to_string(path).unwrap().matches("#D63B2F").count(),
        15
    );
    let named = run("table lambda~x,y:[(y,x)];draws;valid=lambda~x,y:x<y 2 --json").json();
    assert_eq!(named, [json!({"position": [0, 1], "winner": "Draw"})]);
    run("table wythoff 1e18").fails(3, "at most 10000");
}

#[test]
fn play_counts_points_and_keeps_a_draw() {
    let game = feed(&format!("play {POINTS} 3"), "hint\n1\n").out;
    assert!(
        game.contains("Hint: heap 1: 3 -> 1, leaving 1, which changes your lead by +5"),
        "{game}"
    );
    assert!(
        game.ends_with("Points: you 2, I -3\nPosition: 0\nYou cannot move. You win.\n"),
        "{game}"
    );
    assert!(
        feed(&format!("play {POINTS} 4"), "2\n")
            .out
            .ends_with("It is a draw.\n")
    );
    assert!(
        feed(&format!("play {EPSTEIN} 2"), "hint\n")
            .out
            .contains("leaving 3, which keeps the draw")
    );
}

#[test]
fn guess_and_prove_start_from_the_game() {
    let found = &run(&format!("guess --game {HALF} --json")).json()[0];
    assert_eq!(
        (&found["formula"], &found["proved"]),
        (&json!("n.bit_length()"), &json!(true))
    );
    assert!(run("prove prime n%4!=0").succeeds().contains("Proved"));
    let wrong = run("prove prime n%2!=0 --json");
    assert!(
        wrong.status == 4
            && wrong
                .out
                .starts_with(r#"{"proved":false,"counterexample":[2],"#),
        "{wrong:?}"
    );
    let golden = run("prove wythoff min(a,b)!=(abs(a-b)+isqrt(5*(a-b)**2))//2");
    assert!(
        golden.status == 3 && golden.out.starts_with("Undecided"),
        "{golden:?}"
    );
    run("prove prime m%4").fails(2, "m");
}

#[test]
fn play_may_leave_the_valid_positions() {
    let rule = format!("{HALF};valid=lambda~n:n>=4");
    let game = feed(&format!("play {rule} 9"), "hint\n3\n").out;
    assert!(
        game.ends_with("Position: 0\nYou cannot move. I win.\n"),
        "{game}"
    );
    run(&format!("play {rule} 3")).fails(2, "valid");
}
