//! Seeded random texts. `STONEGAMES_FUZZ_ROUNDS` sets how many, for a longer hunt.

use fastrand::Rng;

use super::*;
use crate::judge;

const LAYOUTS: [Layout; 7] = [
    Layout::Uncounted { width: Some(1) },
    Layout::Contest,
    Layout::Lines,
    Layout::Lines,
    Layout::Winners,
    Layout::Values,
    Layout::Typed,
];
const BLANKS: [&str; 8] = [" ", "\n", "\n", "\r\n", "\r", "\t", "  ", "\n\n"];
const ODDITIES: [&str; 36] = [
    ",",
    ",",
    ";",
    "[",
    "]",
    "[]",
    "\"",
    "'",
    "#",
    "\u{1a}",
    "+",
    "-",
    ".",
    "e",
    "^",
    "_",
    "a",
    "NaN",
    "#N/A",
    "输",
    "𐐀",
    "１",
    "，",
    "\u{a0}",
    "\u{202f}",
    "\u{feff}",
    "\u{2028}",
    "\u{c}",
    "\0",
    "/",
    ":",
    "0",
    "000",
    "666",
    "123,",
    "18446744073709551616",
];

fn rounds() -> impl Iterator<Item = Rng> {
    let count = std::env::var("STONEGAMES_FUZZ_ROUNDS").map_or(1500, |n| n.parse().unwrap());
    (0..count).map(Rng::with_seed)
}

fn pick(rng: &mut Rng, choices: &[&'static str]) -> &'static str {
    choices[rng.usize(..choices.len())]
}

/// Every length is about as likely.
fn any_number(rng: &mut Rng) -> u64 {
    match rng.u64(..) >> rng.u32(..64) {
        FORBIDDEN => u64::MAX,
        number => number,
    }
}

fn spell(rng: &mut Rng, number: u64) -> String {
    let digits = number.to_string();
    let wide = |c: char| char::from_u32(u32::from(c) + 0xfee0).unwrap();
    match rng.u32(..24) {
        0 => format!("+{digits}"),
        1 => "0".repeat(rng.usize(..70)) + &digits,
        2 => format!("{digits}.00"),
        3 => format!("0.{digits}e{}", digits.len()),
        4 => format!("{digits}^1"),
        5 => format!("\"{digits}\","),
        6 => format!("[{digits}];"),
        7 => format!("{digits} # 5, or 6\n"),
        8 => digits.chars().map(wide).collect(),
        _ => digits,
    }
}

fn encode(rng: &mut Rng, text: &str) -> Vec<u8> {
    match rng.u32(..6) {
        0 => utf16(text, u16::to_le_bytes),
        1 => utf16(text, u16::to_be_bytes),
        _ => text.into(),
    }
}

#[test]
fn numbers_come_back_and_a_fault_names_its_line() {
    for mut rng in rounds() {
        let numbers: Vec<u64> = (0..rng.usize(1..80))
            .map(|_| any_number(&mut rng))
            .collect();
        let mut text = String::new();
        for &number in &numbers {
            text += &(spell(&mut rng, number) + pick(&mut rng, &BLANKS));
        }
        let line = 1 + text.replace("\r\n", "\n").matches(['\r', '\n']).count();
        let bad = pick(&mut rng, &["666", "-1", "18446744073709551616", "1,234"]);
        text += &format!("{bad}{}", " 1".repeat(50));
        let reading = read(Layout::Contest, encode(&mut rng, &text));
        assert_eq!(reading.numbers, numbers, "{text:?}");
        let fault = reading.fault.unwrap();
        assert!(
            fault.starts_with(&format!("line {line}: \"{bad}\"")),
            "{fault}"
        );
    }
}

#[test]
fn any_bytes_read_alike_in_every_way() {
    for mut rng in rounds() {
        let rarity = 1 << rng.u32(..7);
        let mut text = String::new();
        for _ in 0..rng.usize(..150) {
            match rng.u32(..rarity) {
                0 => text += pick(&mut rng, &ODDITIES),
                _ if rng.bool() => text += pick(&mut rng, &BLANKS),
                _ => text += &(any_number(&mut rng).to_string() + pick(&mut rng, &BLANKS)),
            }
        }
        let mut bytes = encode(&mut rng, &text);
        if !bytes.is_empty() && rng.bool() {
            let place = rng.usize(..bytes.len());
            bytes[place] = rng.u8(..);
        }
        let layout = rng.choice(LAYOUTS).unwrap();
        let options = ReadOptions {
            csv: rng.bool(),
            header: rng.choice([None, Some(true), Some(false)]).unwrap(),
            index: rng.choice([None, None, Some(true), Some(false)]).unwrap(),
        };
        read_with(layout, options, &bytes);
    }
}

/// Short numbers and sparse punctuation reach the checks of a row, right after the fast path.
#[test]
fn the_shape_of_a_row_is_judged_alike_in_every_way() {
    let plain = [
        "1 ", "12 ", "234 ", "05 ", "7\t", "3\n", "100\r\n", " ", "1", "234",
    ];
    let odd = [
        ";", ";", ",", "000 ", "[", "]", "[[", "]]", ". ", "\"", "#", "###\n", "2,5",
    ];
    for mut rng in rounds() {
        let mut text = "7\n".repeat(20);
        for _ in 0..120 {
            let choices: &[_] = if rng.u32(..25) == 0 { &odd } else { &plain };
            text += pick(&mut rng, choices);
        }
        read(Layout::Lines, text);
    }
}

/// Long stretches of clean rows reach the fast path, whatever their delimiter.
#[test]
fn a_table_is_judged_alike_in_every_way() {
    for mut rng in rounds().take(300) {
        let delimiter = pick(&mut rng, &[" ", "\t", ",", ",", ";"]);
        let mut text = format!("7{delimiter}7\n");
        for _ in 0..200 {
            text += match rng.u32(..100) {
                0 => pick(&mut rng, &["", "234", "000", "05", "2,5", "1 234"]),
                _ => pick(&mut rng, &["0", "5", "12", "3456"]),
            };
            text += pick(&mut rng, &[delimiter, delimiter, "\n", "\r\n"]);
        }
        let options = ReadOptions {
            csv: rng.bool(),
            ..ReadOptions::default()
        };
        read_with(Layout::Lines, options, text.as_bytes());
    }
}

#[test]
fn decimals_and_exponents_are_exact() {
    for mut rng in rounds() {
        let digits = u128::from(any_number(&mut rng)) * 10u128.pow(rng.u32(..4));
        let (places, exponent) = (rng.u32(1..12), rng.u32(..14));
        let (scale, width) = (10u128.pow(places), places as usize);
        let token = format!("{}.{:0width$}e{exponent}", digits / scale, digits % scale);
        let scaled = digits * 10u128.pow(exponent);
        let expected = u64::try_from(scaled / scale).ok();
        let expected = expected.filter(|_| scaled.is_multiple_of(scale));
        assert_eq!(
            super::super::number::parse(&token).ok(),
            expected,
            "{token}"
        );
    }
}

#[test]
fn long_contest_inputs_get_an_answer_a_case() {
    let mut rng = Rng::with_seed(7);
    let (mut text, mut expected) = (String::from("5000\n"), String::new());
    for _ in 0..5000 {
        let (n, k) = (rng.usize(..300), rng.usize(1..20));
        let mut wins = vec![false; n + 1];
        for heap in 1..=n {
            wins[heap] = [1, 2, k].iter().any(|&t| t <= heap && !wins[heap - t]);
        }
        text += &format!("{n} {k}\n");
        expected += if wins[n] { "Alice\n" } else { "Bob\n" };
    }
    assert_eq!(judge("one-two-k", text).unwrap(), expected);
}
