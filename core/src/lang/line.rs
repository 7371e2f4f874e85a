//! What a task prints for each case, such as `Case #{i}: {winner}`.

use crate::error::{Result, error};
use crate::suggest::{did_you_mean, short_lowercase};
use crate::words::quoted;

/// Far beyond any real line. It bounds the memory of a parsed one.
const MOST_BYTES: usize = 10_000;
const FIELDS: [(&str, Part); 4] = [
    ("i", Part::CaseNumber),
    ("winner", Part::Winner),
    ("grundy", Part::Grundy),
    ("score", Part::Score),
];

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Part {
    /// Never empty, and never next to more text.
    Text(String),
    /// From 1.
    CaseNumber,
    /// One of the task's three words.
    Winner,
    Grundy,
    Score,
}

/// The parts are printed in order, and then a newline.
#[derive(Clone, PartialEq, Eq)]
pub(crate) struct Line {
    pub(crate) parts: Vec<Part>,
}

impl Default for Line {
    fn default() -> Self {
        let parts = vec![Part::Winner];
        Self { parts }
    }
}

impl Line {
    /// `{{` and `}}` are braces. A word in braces must be a field, so that a misspelt one is not
    /// printed in silence. All else is text.
    pub(crate) fn parse(line: &str) -> Result<Self> {
        if line.len() > MOST_BYTES {
            return Err(error!(
                InvalidInput,
                "a line may have {MOST_BYTES} bytes at most"
            ));
        }
        let (mut parts, mut rest) = (Vec::new(), line);
        while let Some(first) = rest.chars().next() {
            let mut used = first.len_utf8();
            if rest.starts_with("{{") || rest.starts_with("}}") {
                used = 2;
            } else if let Some(name) = word_in_braces(rest) {
                parts.push(field(name)?);
                rest = &rest[name.len() + 2..];
                continue;
            }
            match parts.last_mut() {
                Some(Part::Text(text)) => text.push(first),
                _ => parts.push(Part::Text(first.into())),
            }
            rest = &rest[used..];
        }
        Ok(Self { parts })
    }

    pub(crate) fn has(&self, part: &Part) -> bool {
        self.parts.contains(part)
    }
}

fn word_in_braces(text: &str) -> Option<&str> {
    let (word, _) = text.strip_prefix('{')?.split_once('}')?;
    let is_word = !word.is_empty() && word.chars().all(|c| c.is_ascii_alphabetic());
    is_word.then_some(word)
}

fn field(name: &str) -> Result<Part> {
    let found = FIELDS.into_iter().find(|(known, _)| *known == name);
    found.map(|(_, part)| part).ok_or_else(|| {
        error!(
            InvalidInput,
            "in the line, {} is not a field (the fields are {{i}}, {{winner}}, {{grundy}} and {{score}}, \
             and {{{{ and }}}} print braces){}",
            quoted(&format!("{{{name}}}")),
            did_you_mean(&short_lowercase(name), FIELDS.map(|(known, _)| known))
        )
    })
}
