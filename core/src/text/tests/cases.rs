//! Texts with their right readings.

use super::super::{PositionStream, read_numbers};
use super::*;
use crate::judge;

#[track_caller]
fn reads_as(text: impl AsRef<[u8]>, numbers: &[u64]) {
    for layout in [Layout::Contest, Layout::Lines] {
        let reading = read(layout, &text);
        assert_eq!((&reading.numbers[..], reading.fault), (numbers, None));
    }
}

/// Checks the fault of a token on line 2, after a sound line.
#[track_caller]
fn is_refused(token: &str, cause: &str) {
    let reading = read(Layout::Contest, format!("7\r\n{token}\r\n8"));
    assert_eq!(reading.numbers, [7], "{token}");
    let fault = reading.fault.unwrap();
    let shown: String = token.chars().map(super::super::ascii_form).collect();
    assert!(fault.starts_with(&format!("line 2: {shown:?}")), "{fault}");
    assert!(fault.contains(cause), "{fault}");
}

#[test]
fn layouts_of_one_input() {
    for text in [
        "2\n10\n345\n",
        "2\r\n10\r\n345",
        "2\r10\r345\r",
        "\u{feff}2 10\t345\u{1a}",
        "\n\n2\u{a0}10\u{3000}345\r\n\u{1a}\r\n",
        "# size\n2# cases\n10 # 11\n345\n#",
        "２，１０；３４５",
        "[2, 10, 345]",
        "(2,10,345)",
        "\"2\",\"10\",\"345\"",
        "'2';'10';'345';;\n;;;\n",
        "2, 10;345,",
        "```\n2\n1\u{200b}0\n“345”\n```",
        "Input\n输入：\n\"a\";\"b\"\n[Sample]\nВвод\n2 10 345",
    ] {
        reads_as(text, &[2, 10, 345]);
        reads_as(utf16(text, u16::to_le_bytes), &[2, 10, 345]);
        reads_as(utf16(text, u16::to_be_bytes), &[2, 10, 345]);
    }
    reads_as(b"Entr\xe9e\n2 # \xff\xfe\xe4\n10 345", &[2, 10, 345]);
    reads_as(utf16("𐐀 title\n2", u16::to_le_bytes), &[2]);
}

#[test]
fn spellings_of_a_number() {
    for (token, value) in [
        ("+5", 5),
        ("007", 7),
        ("5.0", 5),
        ("5.", 5),
        ("0.000", 0),
        ("1000.000", 1000),
        ("1_000", 1000),
        ("1e9", 1_000_000_000),
        ("2.50E3", 2500),
        ("1.000e3", 1000),
        (".5e1", 5),
        ("0e99999999999999999999", 0),
        ("3E+00", 3),
        ("1e+05", 100_000),
        ("1.5e+05", 150_000),
        ("1.200000000000000000e+03", 1200),
        ("10^9", 1_000_000_000),
        ("2^63", 1 << 63),
        ("7^0", 1),
        ("1^99999999999999999999", 1),
        ("＋１ｅ２", 100),
        ("9007199254740993.0", 9_007_199_254_740_993),
        ("18446744073709551615", u64::MAX),
        ("1.8446744073709551615e19", u64::MAX),
        ("00000000018446744073709551615", u64::MAX),
    ] {
        reads_as(token, &[value]);
    }
    reads_as("0".repeat(255) + "1", &[1]);
}

#[test]
fn tokens_that_are_no_heap() {
    let faults: [(&str, &[&str]); 7] = [
        ("negative", &["-4", "−4", "-1e3", "-0.5", "-2^64"]),
        (
            "fractional",
            &["2.5", ".5", "1.25e1", "5.0000000000000000001"],
        ),
        (
            "too large",
            &[
                "18446744073709551616",
                "2^64",
                "1e20",
                "2e19",
                "1e4294967296",
            ],
        ),
        (
            "rounded",
            &[
                "1.23457E+11",
                "1E+12",
                "1e+06",
                "1.23E+05",
                "1.0e+02",
                "9.007199254740993000e+15",
                "10e-1",
            ],
        ),
        (
            "thousands separators",
            &["1.000", "12.345", "1.000.000", "1'000", "1’000"],
        ),
        (
            "one number or",
            &["1,234", "１，２３４", "12,345,678", "+1,000.00", "1,00,000"],
        ),
        (
            "not a number",
            &[
                "x", "NaN", "4x", "0x10", "1e", "e5", "1__0", "_1", "1_", "+", "-", ".", "++1",
            ],
        ),
    ];
    for (cause, tokens) in faults {
        tokens.iter().for_each(|token| is_refused(token, cause));
    }
    for token in [
        "10^9+7", "2^3^2", "2^-1", "0^0", "2*10^5", "1-2", "1'2", "٣", "10⁹",
    ] {
        is_refused(token, "not a number");
    }
    is_refused("666", ": forbidden");
}

#[test]
fn damaged_text() {
    let fault = |text: &[u8]| read(Layout::Contest, text).fault.unwrap();
    assert!(fault(b"3\0\n\0").contains("byte order mark"));
    assert!(fault(b"1\n2\xa03").starts_with("line 2: \"2\u{fffd}3\""));
    assert!(fault(b"4\xe2\x80").contains("save the text as UTF-8"));
    assert!(fault(b"\xff").contains("save the text as UTF-8"));
    assert!(fault(b"\xff\xfe4\x005").contains("\"4\u{fffd}\""));
    assert!(fault(b"1\n\x1a2").starts_with("line 2: text follows a Ctrl-Z"));
    assert!(fault(b"1 \x1b[2J").contains("\"\\u{1b}\""));
    assert!(fault(b"1\n#N/A\n2").starts_with("line 2: \"#N/A\" is not a number"));
    assert!(fault("0".repeat(257).as_bytes()).contains("over 256 bytes"));
}

#[test]
fn commas_that_separate() {
    reads_as("1,2,3", &[1, 2, 3]);
    reads_as("1, 234", &[1, 234]);
    reads_as("1234,567\n0,123 1,234,5", &[1234, 567, 0, 123, 1, 234, 5]);
    reads_as("[1,234]\n{\n5,678}", &[1, 234, 5, 678]);
    reads_as("\"[1,234]\"\n\"1\",\"234\"", &[1, 234, 1, 234]);
    let mixed = read(Layout::Contest, "2,10;345 [1,234] {5,678} \"1,2\" 1 000");
    assert_eq!(mixed.numbers, [2, 10, 345, 1, 234, 5, 678, 1, 2, 1, 0]);
    reads_as("100,".repeat(500), &[100; 500]);
    reads_as("0".repeat(256) + ",1,234", &[0, 1, 234]);
    let csv = ReadOptions {
        csv: true,
        ..ReadOptions::default()
    };
    assert_eq!(read_with(Layout::Lines, csv, b"1,234").numbers, [1, 234]);
    for text in ["\"1,234\"", "5,\"1,234\",6", "[\"1,234\"]"] {
        let fault = read_with(Layout::Lines, csv, text.as_bytes()).fault;
        assert!(fault.unwrap().ends_with("write 1234 or \"1, 234\""));
    }
    for text in ["[1,2] 1,234", "1,234, 5", "5;1,234;6", "[a]\n1,234"] {
        assert!(read(Layout::Lines, text).fault.unwrap().ends_with("--csv"));
    }
}

#[test]
fn no_break_spaces_may_group_thousands_where_no_count_guards() {
    for text in [
        "1\u{a0}200;5",
        "1\u{202f}200",
        "1\u{a0}200,00",
        "5,1\u{2009}200",
    ] {
        for csv in [false, true] {
            let options = ReadOptions {
                csv,
                ..ReadOptions::default()
            };
            let fault = read_with(Layout::Lines, options, text.as_bytes()).fault;
            assert!(
                fault.unwrap().ends_with("write 1200 or \"1, 200\""),
                "{text}"
            );
        }
    }
    assert_eq!(read(Layout::Contest, "1\u{a0}200").numbers, [1, 200]);
    reads_as(
        "\u{a0}Title\n1,\u{a0}200\u{a0}\u{a0}300 1\u{a0}20",
        &[1, 200, 300, 1, 20],
    );
}

#[test]
fn titles() {
    for title in [
        "Sample Input 1",
        "NaN",
        "na,NA",
        "\"null\"",
        "N/A",
        "heap１",
    ] {
        let text = format!("{title}\n6");
        assert_eq!(read(Layout::Contest, &text).numbers, [6]);
        let fault = read(Layout::Lines, &text).fault.unwrap();
        assert!(fault.starts_with("line 1") && fault.contains("--header"));
        let header = ReadOptions {
            header: Some(true),
            ..ReadOptions::default()
        };
        let reading = read_with(Layout::Lines, header, text.as_bytes());
        assert_eq!(reading.numbers, [6]);
        assert!(reading.notes[0].starts_with("skipped line 1 as the header"));
    }
    let reading = read(Layout::Lines, "\nheaps # 2 of them\n6");
    assert_eq!(reading.notes, ["skipped line 2 as a title: \"heaps\""]);
    assert_eq!(read(Layout::Lines, "title\n".repeat(99)).notes.len(), 11);
}

#[test]
fn a_position_has_at_most_ten_million_heaps() {
    let mut stream = PositionStream::new(0, ReadOptions::default());
    let chunk = "1 ".repeat(100_000);
    (0..100).for_each(|_| stream.feed(chunk.as_bytes()).unwrap());
    let fault = stream.feed(chunk.as_bytes()).unwrap_err().to_string();
    assert!(fault.starts_with("line 1") && fault.contains("ten million"));
}

#[test]
fn typed_numbers_have_no_titles_or_comments() {
    assert_eq!(read_numbers(b"1e3 [2,345]", None).unwrap(), [1000, 2, 345]);
    assert_eq!(read_numbers(b"[]", None).unwrap(), []);
    for text in ["", ",", "five", "#5", "3 #5"] {
        assert!(read_numbers(text.as_bytes(), None).is_err(), "{text}");
    }
    assert_eq!(read_numbers(b"1,2 3,4\n5", None).unwrap(), [1, 2, 3, 4, 5]);
    for text in ["[[3,3],[1,2]]", "[1,000,000]", "2,5;2,5"] {
        assert!(read_numbers(text.as_bytes(), None).is_err(), "{text}");
    }
}

#[test]
fn contest_inputs() {
    assert_eq!(judge("prime", "3 4 7 9").unwrap(), "Bob\nAlice\nAlice\n");
    assert_eq!(judge("Prime", "0").unwrap(), "");
    assert_eq!(judge("divisor", "6").unwrap(), "Bob\n");
    assert_eq!(judge("one-two-k", "2\n0\n3 3\n3").unwrap(), "Bob\nAlice\n");
    for (problem, text, message) in [
        ("prime", "\n3\n4\n7\n", "line 2: 3 cases promised, 2 found"),
        (
            "prime",
            "1e18 4",
            "1000000000000000000 cases promised, 1 found",
        ),
        (
            "prime",
            "1\n4\n5",
            "line 3: \"5\": 1 case promised, more found",
        ),
        ("prime", "", "no numbers"),
        (
            "divisor",
            "n = 6",
            "no numbers (line 1 was skipped as a title)",
        ),
        ("divisor", "0", "line 1: \"0\": "),
        ("divisor", "1\n6", "line 2: \"6\": one number too many"),
        ("one-two-k", "1\n5 0", "line 2: \"0\": "),
        ("one-two-k", "1\n5", "n = 5 without its k"),
    ] {
        let fault = judge(problem, text).unwrap_err();
        assert_eq!(fault.kind(), ErrorKind::InvalidInput);
        assert!(fault.to_string().contains(message), "{fault}");
    }
    let fault = judge("prime", "1 1,234").unwrap_err();
    assert!(!fault.to_string().contains("--csv"));
    let fault = judge("prme", "1 1").unwrap_err();
    assert_eq!(fault.kind(), ErrorKind::InvalidGame);
    assert!(fault.to_string().ends_with("did you mean \"prime\"?"));
}

#[test]
fn a_labelled_count_is_no_title() {
    for title in [
        "T=3",
        "t = 3 # cases",
        "T：3",
        "T 3",
        "cases: 3",
        "tests,3",
        "T=3\nInput",
    ] {
        let fault = judge("prime", format!("{title}\n2\n5\n8\n")).unwrap_err();
        assert_eq!(fault.kind(), ErrorKind::InvalidInput);
        assert!(fault.to_string().starts_with("line 1: "), "{fault}");
        assert!(fault.to_string().contains("write 3 alone"), "{fault}");
    }
    assert!(judge("divisor", "n=6\n7").is_err());
    for title in ["Sample Input 3", "P3", "T=2", "Time limit: 1 s", "# T=3"] {
        let answers = judge("prime", format!("{title}\n2\n5\n8\n"));
        assert_eq!(answers.unwrap(), "Alice\nBob\n", "{title}");
    }
}
