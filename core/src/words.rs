//! Numbers and lists as messages and explanations show them.

use std::fmt::Display;
use std::ops::RangeInclusive;

/// The items of a list that a sentence shows.
pub(crate) const SHOWN: usize = 100;

/// `5` for one heap and `[5, 9]` for any other position, cut short if it is long.
pub(crate) fn position(heaps: &[impl Display]) -> String {
    const SHOWN_HEAPS: usize = 12;
    match heaps {
        [heap] => heap.to_string(),
        _ => format!("[{}]", cut(heaps.iter(), SHOWN_HEAPS, ", ")),
    }
}

/// `1 stone` or `3 stones`.
pub(crate) fn stones(count: u64) -> String {
    format!("{count} stone{}", if count == 1 { "" } else { "s" })
}

/// `1, 3, 4`, cut short if it is long.
pub(crate) fn list(items: impl IntoIterator<Item: Display>) -> String {
    cut(items.into_iter(), SHOWN, ", ")
}

/// `1, 3 or 4`, cut short if it is long.
pub(crate) fn either(items: impl IntoIterator<Item: Display>) -> String {
    cut(items.into_iter(), SHOWN, " or ")
}

/// The numbers of some ranges, with each run of three or more as its ends around `joint`.
pub(crate) fn runs(ranges: &[RangeInclusive<u64>], joint: &str) -> impl Iterator<Item = String> {
    ranges
        .iter()
        .flat_map(move |range| match range.end() - range.start() {
            0 | 1 => range.clone().map(|number| number.to_string()).collect(),
            _ => vec![format!("{}{joint}{}", range.start(), range.end())],
        })
}

fn cut(mut items: impl Iterator<Item: Display>, most: usize, last_joint: &str) -> String {
    let shown: Vec<_> = items
        .by_ref()
        .take(most)
        .map(|item| item.to_string())
        .collect();
    match (&shown[..], items.count()) {
        ([others @ .., last], 0) if !others.is_empty() => {
            format!("{}{last_joint}{last}", others.join(", "))
        }
        (_, 0) => shown.concat(),
        (_, hidden) => format!("{}, ... ({} in all)", shown.join(", "), most + hidden),
    }
}

/// A user's word in quotes, cut short if it is long.
pub(crate) fn quoted(word: &str) -> String {
    const SHOWN_CHARACTERS: usize = 40;
    match word.char_indices().nth(SHOWN_CHARACTERS) {
        Some((end, _)) => format!("{:?}...", &word[..end]),
        None => format!("{word:?}"),
    }
}
