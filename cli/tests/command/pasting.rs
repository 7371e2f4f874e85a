//! `examples/paste`, each with the output of its command in place. Needs `g++` and a JDK.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;

/// Writes the example as it would be submitted, with `more` below it, into a folder of its own.
fn pasted(example: &str, file: &str, more: &str) -> PathBuf {
    let text = fs::read_to_string(
        Path::new(env!("CARGO_MANIFEST_DIR"))
            .join("../examples/paste")
            .join(example),
    )
    .unwrap();
    let line = text
        .lines()
        .find(|line| line.contains("Paste here: "))
        .unwrap();
    let [_, game, flags] = Vec::from_iter(line.split('"'))[..] else {
        panic!("{line}")
    };
    let mut command = Command::new(env!("CARGO_BIN_EXE_stonegames"));
    let functions = output(
        command
            .args(["export", game])
            .args(flags.split_whitespace()),
    );
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(example);
    fs::create_dir_all(&folder).unwrap();
    fs::write(folder.join(file), text.replace(line, &functions) + more).unwrap();
    folder
}

fn output(command: &mut Command) -> String {
    let done = command
        .output()
        .expect("g++ and a JDK are needed, such as Debian's default-jdk-headless");
    assert!(done.status.success(), "{done:?}");
    String::from_utf8(done.stdout)
        .unwrap()
        .replace("\r\n", "\n")
}

#[test]
fn codeforces_150a_prints_a_winning_move() {
    let folder = pasted("cf_150a.cpp", "a.cpp", "");
    output(
        Command::new("g++")
            .args(["-std=c++11", "a.cpp", "-o", "a.exe"])
            .current_dir(&folder),
    );
    for (q, answer) in [
        ("6", "2\n"),
        ("30", "1\n6\n"),
        ("1", "1\n0\n"),
        ("9999999999971", "1\n0\n"),
        ("8796093022208", "1\n4\n"),
    ] {
        fs::write(folder.join("q"), q).unwrap();
        assert_eq!(
            output(Command::new(folder.join("a.exe")).stdin(File::open(folder.join("q")).unwrap())),
            answer
        );
    }
}

#[test]
fn leetcodes_stone_games_answer_their_samples() {
    for (example, method, rows, answers) in [
        (
            "leetcode_877.java",
            "stoneGame",
            "{5, 3, 4, 5}, {3, 7, 2, 3}, {1, 9, 1}",
            "true true false ",
        ),
        (
            "leetcode_1406.java",
            "stoneGameIII",
            "{1, 2, 3, 7}, {1, 2, 3, -9}, {1, 2, 3, 6}",
            "Bob Alice Tie ",
        ),
    ] {
        let main = format!(
            "class Main {{ public static void main(String[] args) {{
                for (int[] row : new int[][] {{{rows}}}) System.out.print(new Solution().{method}(row) + \" \"); }} }}"
        );
        let folder = pasted(example, "Main.java", &main);
        output(Command::new("javac").arg("Main.java").current_dir(&folder));
        assert_eq!(
            output(
                Command::new("java")
                    .args(["-cp", ".", "Main"])
                    .current_dir(&folder)
            ),
            answers
        );
    }
}
