//! Statements that fill the list `takes` with the amounts of a subtraction set.

use crate::model::formula::{Number, Takes};
use crate::source::{Writer, template};

/// The end of the longest range that a program lists without being told how large the heaps are.
pub(super) const USUAL_LIMIT: u64 = 100_000;

/// Whether the set can be listed only up to some largest heap.
pub(super) fn need_a_limit(set: &[Takes]) -> bool {
    !set.iter().all(|takes| match *takes {
        Takes::Range(least, most) if least == most => true,
        Takes::Range(_, Number::Fixed(most)) => most <= USUAL_LIMIT,
        Takes::List(_) => true,
        _ => false,
    })
}

/// The single amounts, and the least of each range, as expressions.
pub(super) fn singles(set: &[Takes], number: &dyn Fn(Number) -> String) -> Vec<String> {
    let least = |takes: &Takes| match *takes {
        Takes::Range(least, _) => Some(number(least)),
        _ => None,
    };
    set.iter().filter_map(least).collect()
}

/// Adds the other amounts up to `limit`, but for those of lists. An amount may come twice.
pub(super) fn loops(
    writer: &Writer,
    set: &[Takes],
    limit: u64,
    number: &dyn Fn(Number) -> String,
) -> String {
    // Every family then has a member.
    let limit = limit.max(2);
    let writer = writer.with("limit", limit).with("past_limit", limit + 1);
    // So that no loop overflows.
    let at_most = |value: Number, bound: u64| match value {
        Number::Fixed(value) => value.min(bound).to_string(),
        item => format!(
            "{}({}, {})",
            writer.pick("std::min", "min"),
            number(item),
            writer.pick(format!("{bound}ULL"), bound.to_string())
        ),
    };
    let mut loops = Vec::new();
    for takes in set {
        let kind = match *takes {
            Takes::Range(least, most) if least != most => writer
                .with("range", number(least))
                .with("most", at_most(most, limit)),
            Takes::Powers(base) => writer.with("base", at_most(base, limit + 1)),
            Takes::Squares => writer.with("root_to", "root * root"),
            Takes::Cubes => writer.with("root_to", "root * root * root"),
            Takes::Primes if !set.contains(&Takes::PrimePowers) => writer.flag("primes", true),
            Takes::PrimePowers => writer.flag("primes", true).flag("powers", true),
            Takes::Fibonacci => writer.flag("fibonacci", true),
            Takes::Factorials => writer.flag("factorials", true),
            _ => continue,
        };
        let code = kind.fill(template!("takes"));
        if !loops.contains(&code) {
            loops.push(code);
        }
    }
    loops.join("\n")
}
