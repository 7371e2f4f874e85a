//! The positions that a conjecture speaks for: those of a kind that its examples showed.

use super::examples::Examples;
use super::formula::eval::Shape;
use crate::error::{Result, error};
use crate::lang::parse;
use crate::lang::tree::Function;
use crate::words;

/// Lists no longer than this fit many formulas that are false for longer ones.
const SHORT_LIST: usize = 3;
/// The most parameters that may stand before a sorted list.
const MOST_PARAMETERS: usize = 2;
/// The sorted lists that show an order after parameters. Fewer may be sorted by chance.
const SORTED_LISTS: usize = 16;

/// What all the examples have in common, and a position must therefore have too.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Limit {
    /// One heap, because answers of 0 and 1 may be winners, which do not add by XOR.
    OneHeap,
    /// One game of so many numbers, because the formula for a sum of games gives only winners.
    OnePart(usize),
    /// Any number of games, of so many numbers each.
    PartsOf(usize),
    Exactly(usize),
    AtLeast(usize),
    AtMost(usize),
    /// The numbers from this index on never fall.
    RisingFrom(usize),
    /// The numbers from this index on never rise.
    FallingFrom(usize),
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Domain {
    pub limits: Vec<Limit>,
    /// Whether a position is sorted before the formula sees it, as the examples were.
    pub sorts: bool,
    /// Whether the limits come from a game, so that more examples are no way out.
    pub is_of_game: bool,
}

impl Domain {
    /// The domain of a formula of this shape that fits these examples.
    pub(super) fn of(examples: &Examples, shape: Shape) -> Self {
        let lengths = examples.positions().map(<[u64]>::len);
        let shortest = lengths.clone().min().unwrap_or(0);
        let longest = lengths.max().unwrap_or(0);
        let mut limits = Vec::new();
        if shape.is_sum() && longest <= 1 {
            limits.extend(examples.may_be_winners().then_some(Limit::OneHeap));
        } else if shortest == longest {
            limits.push(Limit::Exactly(longest));
        } else {
            limits.extend((shortest > 0 && !shape.is_sum()).then_some(Limit::AtLeast(shortest)));
            limits.extend((longest <= SHORT_LIST).then_some(Limit::AtMost(longest)));
        }
        if !examples.are_unordered() {
            for order in [Limit::RisingFrom, Limit::FallingFrom] {
                let is_shown = |&from: &usize| {
                    let lists = examples.positions().filter(|list| list.len() >= from + 2);
                    lists.clone().all(|list| order(from).allows(list))
                        && lists.count() >= if from == 0 { 1 } else { SORTED_LISTS }
                };
                limits.extend((0..=MOST_PARAMETERS).find(is_shown).map(order));
            }
        }
        let sorts = examples.are_unordered() && longest > 1 && !shape.is_sum();
        Self {
            limits,
            sorts,
            is_of_game: false,
        }
    }

    pub(super) fn check(&self, position: &[u64]) -> Result<()> {
        match self.limits.iter().find(|limit| !limit.allows(position)) {
            Some(limit) => Err(error!(
                InvalidPosition,
                "no answer for {}: {}",
                words::position(position),
                self.refusal(*limit)
            )),
            None => Ok(()),
        }
    }

    /// The cause and the way out, for a position that a limit does not allow.
    pub(super) fn refusal(&self, limit: Limit) -> String {
        let about = format!("the conjecture is about {}", limit.positions());
        match limit {
            Limit::OnePart(_) => {
                format!("{about}, since its formula gives winners, which do not add by XOR")
            }
            _ if self.is_of_game => about,
            _ => format!("{about}, as its examples were; {}", limit.way_out()),
        }
    }

    /// A line for each thing that the formula's own wording leaves out.
    pub(super) fn wording(&self) -> String {
        let limits = (self.limits.iter())
            .filter(|limit| {
                !matches!(
                    limit,
                    Limit::Exactly(_) | Limit::PartsOf(_) | Limit::AtLeast(1)
                )
            })
            .map(|limit| format!("It is only about {}.\n", limit.positions()));
        let sorting = "A position is put in rising order first.\n".to_owned();
        limits.chain(self.sorts.then_some(sorting)).collect()
    }
}

impl Limit {
    fn allows(self, position: &[u64]) -> bool {
        let tail = |from| position.iter().skip(from);
        match self {
            Self::RisingFrom(from) => tail(from).is_sorted(),
            Self::FallingFrom(from) => tail(from).rev().is_sorted(),
            _ => self.allows_length(position.len()),
        }
    }

    pub(super) fn allows_length(self, length: usize) -> bool {
        match self {
            Self::OneHeap => length == 1,
            Self::Exactly(count) | Self::OnePart(count) => length == count,
            Self::PartsOf(count) => length.is_multiple_of(count),
            Self::AtLeast(count) => length >= count,
            Self::AtMost(count) => length <= count,
            Self::RisingFrom(_) | Self::FallingFrom(_) => true,
        }
    }

    /// The same test as a function of the language, whose arguments are the whole position.
    pub(super) fn function(self) -> Function {
        let tail = |from| match from {
            0 => "heaps".into(),
            _ => format!("heaps[{from}:]"),
        };
        let condition = match self {
            Self::OneHeap => "len(heaps) == 1".into(),
            Self::Exactly(count) | Self::OnePart(count) => format!("len(heaps) == {count}"),
            Self::PartsOf(count) => format!("len(heaps) % {count} == 0"),
            Self::AtLeast(count) => format!("len(heaps) >= {count}"),
            Self::AtMost(count) => format!("len(heaps) <= {count}"),
            Self::RisingFrom(from) => format!("list({0}) == sorted({0})", tail(from)),
            Self::FallingFrom(from) => format!("list({0}) == sorted({0})[::-1]", tail(from)),
        };
        let body = parse::expression(&condition, &[]).expect("a limit parses");
        Function::new("allows".into(), Vec::new(), Some("heaps".into()), body)
    }

    /// The positions that it allows, in English.
    fn positions(self) -> String {
        let numbers = |count| format!("{count} number{}", if count == 1 { "" } else { "s" });
        let after = |from| match from {
            0 => String::new(),
            1 => " after the first number".into(),
            _ => format!(" after the first {from} numbers"),
        };
        match self {
            Self::OneHeap | Self::OnePart(1) => "single heaps".into(),
            Self::OnePart(count) => format!("single games of {count} numbers"),
            Self::PartsOf(count) => format!("games of {count} numbers each"),
            Self::Exactly(count) => format!("positions of {}", numbers(count)),
            Self::AtLeast(count) => format!("lists of at least {}", numbers(count)),
            Self::AtMost(count) => format!("lists of at most {}", numbers(count)),
            Self::RisingFrom(from) => format!("positions in rising order{}", after(from)),
            Self::FallingFrom(from) => format!("positions in falling order{}", after(from)),
        }
    }

    /// What other examples would lift it.
    fn way_out(self) -> &'static str {
        match self {
            Self::OneHeap => {
                "their answers, all 0 or 1, may be winners, which do not add by XOR. If they are \
                 Grundy values, guess with the option grundy (grundy=True, guess_grundy)"
            }
            Self::Exactly(1) => {
                "add examples of lists, or give the heaps' Grundy values (--grundy), which add by XOR"
            }
            Self::Exactly(_) | Self::AtLeast(_) | Self::OnePart(_) | Self::PartsOf(_) => {
                "add examples of this length"
            }
            Self::AtMost(_) => "add examples of 4 numbers or more",
            Self::RisingFrom(0) | Self::FallingFrom(0) => {
                "add examples in other orders or, if order does not matter, guess with the option \
                 unordered (unordered=True, --unordered, guess_unordered)"
            }
            Self::RisingFrom(_) | Self::FallingFrom(_) => {
                "add examples in other orders or, if order does not matter there, sort those numbers"
            }
        }
    }
}
