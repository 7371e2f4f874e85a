//! Writes C++ and Python by filling templates, each of which holds both languages.
//!
//! `${name}` stands for a value. Lines between `@if name` (or `@if !name`), `@else` and `@end` are
//! kept or dropped by whether the name has one. `@#` opens a comment. A value is never read again
//! as a template, so it may hold any text.

use std::fmt::Display;

use crate::model::call::Play;
use crate::model::period::Period;

const WIDTH: usize = 100;

/// The text of a file in the caller's `templates/`.
macro_rules! template {
    ($name:literal) => {
        include_str!(concat!("templates/", $name, ".in"))
    };
}
pub(crate) use template;

/// Defines `is_prime`, for a type `u64`.
pub(crate) const PRIMALITY: &str = template!("primality");
/// Defines `prime_factor`, after [`PRIMALITY`].
pub(crate) const PRIME_FACTOR: &str = template!("prime_factor");

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Language {
    Cpp,
    Python,
}

/// A language, and the values that templates may use.
#[derive(Clone)]
pub(crate) struct Writer {
    pub(crate) language: Language,
    values: Vec<(&'static str, String)>,
}

impl Writer {
    pub(crate) fn new(language: Language, play: Play) -> Self {
        let values = Vec::new();
        Self { language, values }
            .with(";", if language == Language::Cpp { ";" } else { "" })
            .flag("cpp", language == Language::Cpp)
            .flag("misere", play == Play::Misere)
    }

    pub(crate) fn with(&self, name: &'static str, value: impl Display) -> Self {
        let mut writer = self.clone();
        writer.values.push((name, value.to_string()));
        writer
    }

    pub(crate) fn flag(&self, name: &'static str, is_set: bool) -> Self {
        match is_set {
            true => self.with(name, ""),
            false => self.clone(),
        }
    }

    /// As [`with`](Self::with), but an empty value counts as none.
    pub(crate) fn with_any(&self, name: &'static str, value: String) -> Self {
        match value.is_empty() {
            true => self.clone(),
            false => self.with(name, value),
        }
    }

    /// The values for a table that ends at heap `last`, and perhaps repeats.
    pub(crate) fn with_period(&self, last: u64, period: Option<Period>) -> Self {
        let writer = self.with("last", last).with("size", last + 1);
        let Some(period) = period else { return writer };
        writer
            .with("period", period.period())
            .with("start", period.preperiod())
            .flag("preperiod", period.preperiod() > 0)
    }

    fn get(&self, name: &str) -> Option<&str> {
        let mut values = self.values.iter().rev();
        values.find_map(|(known, value)| (*known == name).then_some(&value[..]))
    }

    /// The result has no newline at its end.
    pub(crate) fn fill(&self, template: &str) -> String {
        let (mut conditions, mut lines) = (Vec::new(), Vec::new());
        for line in template.lines() {
            if let Some(name) = line.strip_prefix("@if ") {
                let is_set = self.get(name.trim_start_matches('!')).is_some();
                conditions.push(is_set != name.starts_with('!'));
            } else if line == "@else" || line == "@end" {
                let held = conditions.pop().expect("a template's @if comes first");
                conditions.extend((line == "@else").then_some(!held));
            } else if !conditions.contains(&false) {
                let filled = self.fill_line(&line.replace("@#", self.pick("//", "#")));
                // A line that held only an empty value goes.
                lines.extend((line.is_empty() || !filled.trim().is_empty()).then_some(filled));
            }
        }
        lines.join("\n")
    }

    /// Every line of a value is indented as its first is.
    fn fill_line(&self, line: &str) -> String {
        let new_line = format!("\n{}", &line[..line.len() - line.trim_start().len()]);
        let mut pieces = line.split("${");
        let mut filled = pieces.next().unwrap_or_default().to_owned();
        for piece in pieces {
            let (name, rest) = piece.split_once('}').expect("a template's name is closed");
            let value = self.get(name).expect("a template's name has a value");
            filled.extend([&value.replace('\n', &new_line), rest]);
        }
        filled
    }

    pub(crate) fn pick<T>(&self, cpp: T, python: T) -> T {
        match self.language {
            Language::Cpp => cpp,
            Language::Python => python,
        }
    }

    pub(crate) fn number(&self, value: u64) -> String {
        let suffix = if value > i32::MAX as u64 { "ULL" } else { "" };
        format!("{value}{}", self.pick(suffix, ""))
    }

    /// Numbers with commas between them, on as many lines as they need.
    pub(crate) fn numbers(&self, values: impl IntoIterator<Item = u64>) -> String {
        let values: Vec<_> = values.into_iter().map(|n| self.number(n)).collect();
        textwrap::fill(&values.join(", "), WIDTH - 8)
    }

    /// A string literal. It is ASCII, so the encoding of the file makes no difference.
    pub(crate) fn text(&self, text: &str) -> String {
        let mut literal = String::from('"');
        for c in text.chars() {
            match (c, self.language) {
                ('"' | '\\', _) => literal.extend(['\\', c]),
                ('\n', _) => literal += "\\n",
                // Two question marks may open a trigraph.
                ('?', Language::Cpp) if literal.ends_with('?') => literal += "\\?",
                (' '..='~', _) => literal.push(c),
                (_, Language::Cpp) => {
                    literal.extend(c.to_string().bytes().map(|byte| format!("\\{byte:03o}")));
                }
                ('\0'..='\u{ffff}', _) => literal += &format!("\\u{:04x}", u32::from(c)),
                _ => literal += &format!("\\U{:08x}", u32::from(c)),
            }
        }
        literal.push('"');
        match self.language {
            Language::Cpp if text.contains('\0') => {
                format!("std::string({literal}, {})", text.len())
            }
            _ => literal,
        }
    }

    /// For text of our own: ASCII, with no backslash.
    pub(crate) fn comment(&self, text: &str) -> String {
        let options =
            textwrap::Options::new(WIDTH - 3).word_splitter(textwrap::WordSplitter::NoHyphenation);
        textwrap::indent(&textwrap::fill(text, options), self.pick("// ", "# "))
    }

    /// Definitions, with the language's usual space between them.
    pub(crate) fn definitions(&self, all: impl IntoIterator<Item = String>) -> String {
        let all: Vec<_> = all.into_iter().filter(|text| !text.is_empty()).collect();
        all.join(self.pick("\n\n", "\n\n\n"))
    }

    /// The includes or imports that `code` needs.
    pub(crate) fn imports(&self, code: &str) -> String {
        let needs: &[(&str, &[&str])] = match self.language {
            Language::Cpp => &[
                (
                    "#include <algorithm>",
                    &["std::binary_search", "std::equal", "std::m", "std::sort"],
                ),
                ("#include <cstdlib>", &["std::exit"]),
                ("#include <iostream>", &["std::cout"]),
                ("#include <iterator>", &["std::begin"]),
                ("#include <numeric>", &["std::partial_sum"]),
                ("#include <sstream>", &["std::istringstream"]),
                ("#include <stdexcept>", &["std::invalid_argument"]),
                ("#include <string>", &["std::string"]),
                ("#include <utility>", &["std::swap"]),
                ("#include <vector>", &["std::vector"]),
            ],
            Language::Python => &[
                ("import sys", &["sys."]),
                ("from itertools import accumulate", &["accumulate("]),
                ("from math import gcd", &[" = gcd("]),
                ("from typing import List", &["List["]),
            ],
        };
        let is_needed = |uses: &[&str]| uses.iter().any(|text| code.contains(text));
        let lines = needs
            .iter()
            .filter(|(line, uses)| is_needed(uses) && !code.lines().any(|own| own == *line));
        lines.map(|&(line, _)| line).collect::<Vec<_>>().join("\n")
    }
}
