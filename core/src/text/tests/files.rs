//! Positions as programs save them and people type them: each is read right, or refused.

use super::super::PositionStream;
use super::*;

/// What most texts here stand for.
const CLEAN: [[u64; 2]; 3] = [[3, 3], [1, 2], [5, 5]];

fn options(flags: &str) -> ReadOptions {
    let choice = |name| {
        flags
            .contains(name)
            .then(|| !flags.contains(&format!("--no-{name}")))
    };
    ReadOptions {
        csv: flags.contains("--csv"),
        header: choice("header"),
        index: choice("index"),
    }
}

/// What a stream hands over, a few bytes at a time.
#[derive(Default)]
struct Drained {
    rows: Vec<Vec<u64>>,
    lines: Vec<u64>,
    notes: Vec<String>,
    fault: Option<String>,
}

fn drain(mut stream: PositionStream, text: &str) -> Drained {
    let mut found = Drained::default();
    for chunk in text.as_bytes().chunks(3).chain([&[][..]]) {
        let read = if chunk.is_empty() {
            stream.finish()
        } else {
            stream.feed(chunk)
        };
        found.fault = read.err().map(|fault| fault.to_string());
        found.notes.extend(stream.take_notes());
        let take = |line, heaps: &[u64]| {
            found.lines.push(line);
            found.rows.push(heaps.to_vec());
            Result::Ok(())
        };
        stream.drain(take).unwrap();
    }
    found
}

fn positions(text: &str, flags: &str) -> Drained {
    read_with(Layout::Lines, options(flags), text.as_bytes());
    drain(PositionStream::new(0, options(flags)), text)
}

#[track_caller]
fn is_clean(text: &str, flags: &str) {
    for text in [text, &text.replace('\n', "\r\n")] {
        let found = positions(text, flags);
        assert_eq!(found.fault, None, "{text}");
        assert_eq!(found.rows, CLEAN, "{text}");
    }
}

/// Checks the message, and that no answer came before it.
#[track_caller]
fn is_refused(text: &str, flags: &str, cause: &str) {
    let found = positions(text, flags);
    let fault = found.fault.unwrap_or_default();
    assert!(
        fault.starts_with("line ") && fault.contains(cause),
        "{text}: {fault}"
    );
    assert!(found.rows.is_empty(), "{text}");
}

/// The clean rows below `heading`. In `row`, A and B are the heaps, and 0 and 1 count from there.
fn table(heading: &str, row: &str) -> String {
    let rows = (0u64..).zip(CLEAN).map(|(place, [a, b])| {
        let spell = |c| match c {
            '0' => place.to_string(),
            '1' => (place + 1).to_string(),
            'A' => a.to_string(),
            'B' => b.to_string(),
            other => other.to_string(),
        };
        row.chars().map(spell).collect::<String>() + "\n"
    });
    heading.to_owned() + &rows.collect::<String>()
}

#[test]
fn row_numbers_are_refused_until_index_skips_them() {
    for (heading, row) in [
        // pandas
        (",a,b\n", "0,A,B"),
        ("\ta\tb\n", "70\tA\tB"),
        (",0,1\n", "0,A,B"),
        ("\t0\t1\n", "0\tA\tB"),
        (" 0 1\n", "0 A B"),
        ("   0  1\n", "0  A  B"),
        ("    a  b\n", "70  A  B"),
        ("    a  b\nid      \n", "0   A  B"),
        ("index,a,b\n", "0,A,B"),
        ("a,b\n", "0,A,B"),
        // R
        ("\"\",\"a\",\"b\"\n", "\"1\",A,B"),
        ("\"a\" \"b\"\n", "\"71\" A B"),
        ("a b\n", "1 A B"),
        ("", "\"1\" A B"),
        ("     [,1] [,2]\n", "[1,]    A    B"),
        // NumPy and spreadsheets
        ("# id a b\n", "0 A B"),
        ("id,a,b\n", "71,A,B"),
        ("ID left right\n", "71 A B"),
        ("#,a,b\n", "1,A,B"),
        ("#\ta\tb\n", "1\tA\tB"),
        ("序号，甲，乙\n", "1，A，B"),
        ("sep=;\nNr.;a;b\n", "1;A;B"),
        ("Row,a,b\n", "1,A,B"),
        ("case_id,a,b\n", "1,A,B"),
        ("name,a,b\n", "game 1,A,B"),
        // nl, grep -n and people
        ("", "     1\tA B"),
        ("", "     1\tA\tB"),
        ("", "     1\tA,B"),
        ("", "1     \tA B"),
        ("", "     1 A B"),
        ("", "1\tA B"),
        ("", "1:A B"),
        ("", "1: A B"),
        ("", "1. A B"),
        ("", "1. [A, B]"),
        ("", "1) A B"),
        ("", "(1) A B"),
        ("", "（1）A B"),
        ("", "1、A B"),
        ("", "1 [A, B]"),
        ("", "case 1: A B"),
        ("", "第1组：A B"),
    ] {
        let text = table(heading, row);
        is_refused(&text, "", "--index");
        is_clean(&text, "--index");
    }
    for heading in [
        ",a,b\n",
        ",0,1\n",
        ",V1,V2\n",
        "Unnamed: 0,a,b\n",
        "id,x1,x2\n",
    ] {
        is_refused(&table(heading, "0,A,B"), "--header", "--index");
        is_clean(&table(heading, "0,A,B"), "--header --index");
    }
    is_refused("     1\t5\n", "", "--index");
    is_clean(&table("Unnamed: 0,0,1\n", "0,A,B"), "--index");
    is_refused(&table("", "#1 A B"), "", "--index");
    is_refused(&table("a,b,id\n", "A,B,1"), "", "remove it");
    is_refused(&table(",,a,b\n", "0,0,A,B"), "--index", "remove it");
    is_refused(&table(",index,a,b\n", "0,0,A,B"), "--index", "remove it");
    is_refused(&table("", "[0, A, B]"), "--index", "no first column");
    assert!(positions("3\n4\n", "--index").fault.is_some());
    let wide = format!("{}\n0{}\n", ",heap".repeat(900), ",7".repeat(900));
    is_refused(&wide, "", "--index");
    assert_eq!(positions(&wide, "--index").rows, [[7; 900]]);
}

#[test]
fn good_files_are_not_mistaken_for_numbered_ones() {
    for (heading, row) in [
        ("a,b\n", "A,B"),
        ("row,col\n", "A,B"),
        (",a,b\n", ",A,B"),
        ("\ta\tb\n", "\tA\tB"),
        ("\tMy title\n", "A B"),
        ("Test cases\n", "A B"),
        ("# id is left out\n", "A B"),
        (
            "########\n#TODO\n#a,b\n#1,2\n### 2 heaps\n#注释\n",
            "A B #ok",
        ),
        ("", "A,B,# note"),
        ("", "A,B;"),
        ("", "{A,B},"),
        ("", "(A) (B)"),
        ("", "[A. B.]"),
        ("", "     A\t     B"),
    ] {
        is_clean(&table(heading, row), "");
    }
    for (text, rows) in [
        ("1,2\n2,3\n", 2),
        ("a,b\n1,2\n2,3\n3,5\n7,7\n", 4),
        ("0 3 3\n1 5 5\n2 7 7\n", 3),
        ("[0,1]\n[1,5]\n[2,7]\n", 3),
        ("n\n0\n1\n2\n", 3),
        ("Heaps\n\"\"\nn\n4\n", 1),
        ("sep=,\nn\n4\n", 1),
        ("0,1,2\n", 1),
        ("a,b\n0,1\n3,3\n", 2),
        ("heaps\n1 1\n2 2\n3 3\n", 3),
        ("Nim positions\n1 2 3\n", 1),
        ("Nim positions\n1 2 3\n2 4 6\n4 4 4\n", 3),
        ("1\t2 3\n7\t2 3\n", 2),
        ("     1\t     2 # a\n     5\t     3\n", 2),
        ("1,2 3\n1, 2; 3\n5 07\n001 000\n", 4),
    ] {
        let found = positions(text, "");
        assert_eq!((found.rows.len(), found.fault), (rows, None), "{text}");
    }
}

#[test]
fn a_contest_input_has_no_row_numbers_either() {
    for text in [",n\n0,5\n", "id,n\n1,5\n", "     1\t5\n"] {
        let fault = read(Layout::Contest, text).fault.unwrap();
        assert!(
            fault.starts_with("line 1: ") && fault.contains("remove it"),
            "{fault}"
        );
    }
    for text in [" Input\n1 1000\n", "n k\n1\t2 3\n2\t3 4\n", "  0\n1 2\n"] {
        assert_eq!(read(Layout::Contest, text).fault, None);
    }
}

#[test]
fn notes_say_what_was_read() {
    let note = "skipped line 1 as a title: \"k,a,b\"; 3 columns are read as heaps";
    assert_eq!(positions("k,a,b\n1,3,3\n", "").notes, [note]);
    assert!(positions("0 1\n3 3\n", "").notes.is_empty());
}

#[test]
fn each_inner_list_is_a_position() {
    for text in [
        "[[3,3],[1,2],[5,5]]",
        "[(3, 3), (1, 2), (5, 5)]",
        "[[3 3]\n [1 2]\n [5 5]]",
        "[\n [\n  3,\n  3\n ],\n [\n  1,\n  2\n ],\n [5,\n5]\n]\n",
        "p = [\n [3, 3],\n [1, 2],\n [5, 5]\n]",
        "[3 3;\n 1 2;\n 5 5]",
        "[\n3 3\n1 2\n5 5\n]",
    ] {
        is_clean(text, "");
    }
    assert_eq!(positions("[[],[7]]", "").rows, [vec![], vec![7]]);
    for text in ["[3,3],[1,2]", "[5,[3,3]]", "3 3 [1]", "[3,3] 1"] {
        is_refused(text, "", "line 1: the ");
    }
    is_refused("[\n 3,\n 4\n]", "", "began on an earlier line");
    is_refused("[1 2 3\n 4 5]", "", "began on an earlier line");
    is_refused("[[3,\n3", "", "not closed");
    is_refused("[3 3; 1 2]", "", "semicolons");
    assert!(positions("[[3,3],5]", "").fault.is_some());
}

#[test]
fn error_cells_are_no_comments() {
    let marked = "#N/A #DIV/0! #SPILL! #NAME? #NV #WERT! #¡VALOR! #¿NOMBRE? #Н/Д #ЗНАЧ! #名前? #GETTING_DATA";
    for cell in marked.split(' ') {
        for row in ["X", "3 X", "X 3", "X X 3", "3\tX"] {
            is_refused(&row.replace('X', cell), "", cell);
        }
    }
    for cell in marked.split(' ').chain(["########", "###", "#NEW"]) {
        for row in ["3,X,3", "X,1,2", "3;X", "X\t3", "3\tX\t3", "\"3\",\"X\""] {
            is_refused(&row.replace('X', cell), "", cell);
        }
    }
    for text in [
        "3 ######## 3",
        "######## 3",
        "3\t########",
        "########,########",
    ] {
        is_refused(text, "", "########");
    }
    for text in ["3,#n/a,3", "3,##,3", "#value!,3"] {
        is_refused(text, "", "is not a number");
    }
    let found = positions("3,3\n#NV,1,2\n", "");
    assert_eq!(found.rows, [[3, 3]]);
    assert!(found.fault.unwrap().starts_with("line 2: \"#NV\""));
}

#[test]
fn commas_and_spaces_inside_numbers() {
    for flags in ["", "--csv"] {
        for text in [
            "2,5;2,5",
            "3;2,5",
            "2,5\t3",
            "3\t2,5",
            "\"2,5\",3",
            "\"2,5\"",
        ] {
            is_refused(
                text,
                flags,
                "\"2,5\" may be one number with a decimal comma",
            );
        }
        for text in ["1 000 000", "5;1 234", "1 234;5"] {
            is_refused(text, flags, "may be one number or two");
        }
    }
    for text in [
        "2,5 3,5",
        "3,00",
        "[1,000,000]",
        "[1,050]",
        "5,1,000",
        "[1,234, 5]",
    ] {
        is_refused(text, "", "may be one number");
        assert_eq!(positions(text, "--csv").fault, None, "{text}");
    }
    let late = "3 3\n".repeat(99) + "12 000\n" + &"3 3\n".repeat(99);
    assert!(
        positions(&late, "")
            .fault
            .unwrap()
            .starts_with("line 100: \"12 000\"")
    );
}

#[test]
fn one_position_a_line() {
    let found = positions("a,b\n1,2\n\n# none\n[]\n[\n30 40 50\n]\n6", "");
    assert_eq!(found.rows, [vec![1, 2], vec![], vec![30, 40, 50], vec![6]]);
    assert_eq!(found.lines, [2, 5, 7, 9]);
    for text in ["", "\n# none\n#3 3\n"] {
        let found = positions(text, "");
        assert!(found.rows.is_empty() && found.fault.is_none());
    }
    is_refused("NaN,3,3\n", "", "missing value");
    is_refused("hello\n", "", "no numbers");
}

#[test]
fn examples_end_with_their_answers() {
    let examples = |text: &str, are_winners| {
        drain(PositionStream::of_examples(are_winners, options("")), text)
    };
    for text in [
        "1 4 1\n2 4 0\n[] 0",
        "n,k,winner\n1,4,Alice\n2,4,bob\n(),Bob",
        "(1, 4) True\n(2, 4) False\n() False",
        "([1, 4], True)\n([2, 4], False)\n([], False)",
        "1, 4 -> 1\n2, 4 -> 0\n[] -> 0",
        "1,4\t1\n2,4\t0\n[]\t0",
        "1 4 yes\n2 4 NO\n[] no",
        "1 4 win\n2 4 lose\n[] Loss",
        "1 4 First\n2 4 Second\n[] second",
        "1 4 N\n2 4 P\n[] P",
        "n,k,wins,\n1,4,1,\n2,4,0,\n[],0,",
        "[[[1, 4], true], [[2, 4], false], [[], false]]",
        "[[1, 4, true], [2, 4, false], [[], 0]]",
        "[\n [\n  1,\n  4,\n  true\n ],\n [\n  [2, 4],\n  false\n ],\n [[], 0]\n]\n",
        "1 4: 1\n2 4 -> Bob\n[]: 0",
    ] {
        let found = examples(text, true);
        assert_eq!(found.fault, None, "{text}");
        assert_eq!(found.rows, [vec![1, 4, 1], vec![2, 4, 0], vec![0]]);
    }
    assert_eq!(examples("[] Bob\n(5,) 1\n[5] 1", true).rows.len(), 3);
    for (text, are_winners, cause) in [
        ("5", true, "a position and then its answer"),
        ("[]", true, "a position and then its answer"),
        ("5 Alice 3", true, "follows the winner"),
        ("5 Carol", true, "a winner is 1, 0, Alice or Bob"),
        ("5 Alice", false, "leave out --grundy"),
        ("1: 3 3 0", true, "--index"),
        (",n,wins\n0,5,True", true, "--index"),
        ("heap\tgrundy\twinner\n0\t0\tBob", true, "two answers"),
        ("5;1,0", false, "decimal comma"),
        ("((1,2),(3,4)) 1", true, "one list"),
    ] {
        let fault = examples(text, are_winners).fault.unwrap_or_default();
        assert!(
            fault.starts_with("line 1: ") && fault.contains(cause),
            "{text}: {fault}"
        );
    }
}

#[test]
fn a_table_in_doubt_is_refused_until_a_flag_settles_it() {
    for (heading, row) in [
        ("", "0,A,B"),
        ("", "1;A;B"),
        ("", "0\tA\tB"),
        ("", "0    A    B"),
        ("i,a,b\n", "1,A,B"),
        ("i a b\n", "0 A B"),
        (" a b\n", "70 A B"),
    ] {
        let text = table(heading, row);
        is_refused(&text, "", "--index to skip it, or --no-index");
        is_clean(&text, "--index");
        assert_eq!(positions(&text, "--no-index").rows[2][1..], [5, 5]);
    }
    is_refused("0    4\n1    8\n", "", "--no-index");
    is_refused("0    4\n1    8\ndtype: int64\n", "", "--no-index");
    is_refused("\u{fffd}\u{fffd}\n1,3,3\n2,5,5\n", "--header", "--no-index");
    assert_eq!(
        positions("0,0,1\n1,3,3\n", "--index").rows,
        [[0, 1], [3, 3]]
    );
    assert_eq!(positions("id,a\n7,7\n", "--no-index").rows, [[7, 7]]);

    for (heading, row) in [("0,1\n", "A,B"), ("0\t1\n", "A\tB"), (" 0  1\n", " A  B")] {
        let text = table(heading, row);
        is_refused(&text, "", "--header to skip it, or pass --no-header");
        is_clean(&text, "--header");
        assert_eq!(positions(&text, "--no-header").rows[1..], CLEAN);
    }

    // The first thousand rows decide, so an endless table is refused too.
    let mut stream = PositionStream::new(0, options(""));
    let fed = (0..).take_while(|row| stream.feed(format!("{row},7\n").as_bytes()).is_ok());
    assert_eq!(fed.count(), 999);
}

#[test]
fn no_cell_is_left_out() {
    for text in [
        "a,b,c\n3,,3",
        "3;;3",
        "3\t\t3",
        "a,b,c\n,3,3",
        "3,\"\",3",
        "[3,,3]",
    ] {
        is_refused(text, "", "a cell is empty");
    }
    for text in ["4\n\"\"\n3", "4,4\n,3", ",3\n4,4", "4\t4\n\t3"] {
        assert!(positions(text, "").fault.unwrap().contains("is empty"));
    }
    for text in [
        "n\nunknown\n4",
        "a,b\nx,y\n3,3",
        "NaN\n4",
        "NaT\n4",
        "#N/A\n4",
    ] {
        is_refused(text, "", "is not a number");
    }
    is_refused("0,,\n1,3,3", "--index", "with a position after it");
    is_clean(&table("a,,b\n", "A,,B"), "");
    assert_eq!(
        positions("a,b,c\n3,3,\n4,,\n", "").rows,
        [&[3, 3][..], &[4]]
    );

    for (text, line) in [
        ("n,k,g\n2,1,0\n3,1,\n", 3),
        ("n,k,g\n3,1,\n", 2),
        ("n,k,g\n2,1,0\n3,1\n", 3),
        ("3,1,\n2,1,0\n", 1),
        ("2,1\n3,1,\n", 2),
        ("2\t1\t0\n3\t1\t\n", 2),
        ("p,g\n\"[3, 1]\",\n", 2),
    ] {
        let fault = drain(PositionStream::of_examples(false, options("")), text).fault;
        let expected = format!("line {line}: the answer's cell is empty");
        assert!(fault.unwrap().starts_with(&expected), "{text}");
    }
}

#[test]
fn a_group_with_a_leading_zero_is_refused() {
    for text in [
        "12,0000",
        "1，0000，0000",
        "12 0000",
        "1 050",
        "7 1,0500",
        "10,00",
        "1,00,000",
    ] {
        is_refused(text, "", "may be one number");
    }
    for text in ["03,05", "10,05,03", "10 05", "0012 0000", "12,3456"] {
        assert_eq!(positions(text, "").fault, None, "{text}");
    }
}

#[test]
fn cases_without_a_count_are_checked_like_positions() {
    let fault = |text, width| read(Layout::Uncounted { width }, text).fault;
    for text in [
        "1 000",
        "1. 4\n2. 8",
        "(1) 4",
        "NaN\n4",
        "Case 1: 4\n8",
        "1\u{a0}200",
        "2,5;3",
        "3,,3",
        "0,1\n3,3",
        "0,4\n1,8\n2,9",
    ] {
        assert!(fault(text, Some(1)).is_some(), "{text}");
    }
    for text in ["1,2\n2,3\n3,5", "3 3; 1 2", "[3,3] [1,2]", "Input\n3\n3"] {
        assert_eq!(fault(text, Some(2)), None, "{text}");
    }
    assert_eq!(fault("1,5\n2,3,3\n3,1,2,3", None), None);
}

#[test]
fn other_kinds_of_file_are_named() {
    for flags in ["", "--header", "--index"] {
        is_refused("PK\u{3}\u{4}\u{14}\0", flags, "xlsx");
        is_refused("{\"a\": 3, \"b\": 3}\n", flags, "JSON Lines");
    }
    is_refused("[\n {\n  \"a\": 3\n }\n]", "", "JSON");
}

#[test]
fn a_long_line_is_checked_wherever_it_is_cut() {
    for length in 2040..2056 {
        for (separator, odd) in [(" ", "1 000"), (",", "1,,1"), (";", "2,5")] {
            let start = format!("7{separator}").repeat(length);
            let text = format!("7\n{start}{odd}{separator}{start}");
            assert!(
                read_chunks(Reader::new(Layout::Lines, None), [text.as_bytes()])
                    .fault
                    .is_some()
            );
        }
    }
    for length in 2044..2052 {
        let reading = read(Layout::Lines, "100,".repeat(length) + "100");
        assert_eq!((reading.numbers.len(), reading.fault), (length + 1, None));
    }
}
