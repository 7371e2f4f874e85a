//! What a game gives to be exported.

use super::call::Play;
use crate::lang::emit::snippets::Snippets;
use crate::lang::integer::Comparison;
use crate::lang::tree::Expr;

/// What the exported source will be asked. A game may know a shorter formula for less.
#[derive(Clone, Copy)]
pub(crate) struct Demand {
    pub play: Play,
    /// Only the winner of a single heap.
    pub is_lone: bool,
    /// The whole input is one position.
    pub is_once: bool,
}

/// A game's solution, as text in the expression language. Export makes a table for a game of single
/// heaps that gives neither `wins` nor `grundy`.
#[derive(Default)]
pub(crate) struct Formula {
    /// The names of the numbers of one game. With none, they are the list `heaps`.
    pub arguments: &'static [&'static str],
    /// The other names that the texts use. Their values may use the parameters of a task.
    pub values: Vec<(&'static str, Expr)>,
    /// The hand-written functions that the texts call.
    pub snippets: Option<&'static Snippets>,
    /// Conditions on the parameters, each with the message for a case that fails it.
    pub requirements: Vec<(Expr, String)>,
    /// The same for a position.
    pub limit: Option<(&'static str, &'static str)>,
    /// Whether the player to move wins the whole position.
    pub wins: Option<String>,
    /// The Grundy value of one game. Under misere play, it is given only if the Nim rule holds.
    pub grundy: Option<String>,
    /// Legal options of one game, with at least one if it has any, and a winning one if there is one.
    /// In a sum, that is an option worth `wanted`, where the heap is worth `value`. A table's game
    /// need try no amount, and no smaller part of a split, past `reach`.
    pub options: Option<String>,
    /// Whether one move turns the heap into the list `parts`.
    pub is_option: Option<String>,
    /// For a subtraction game with no closed form, its amounts.
    pub amounts: Option<Amounts>,
    /// For a game with a misere quotient, the most stones that a move takes.
    pub longest_take: u64,
    /// The rules and the reason for the formula, where no single game can state them.
    pub about: String,
}

pub(crate) struct Amounts {
    /// A list with all the amounts up to `last`, and perhaps repeats and larger ones.
    pub list: String,
    /// Whether the list is short whatever `last` is.
    pub is_short: bool,
}

impl Formula {
    pub(crate) fn of_heap() -> Self {
        Self {
            arguments: &["n"],
            ..Self::default()
        }
    }

    /// The same formula, for parameters with `low <= high`.
    pub(crate) fn requiring(mut self, low: &Expr, high: &Expr) -> Self {
        let holds = high.clone().compare(Comparison::AtLeast, low.clone());
        self.requirements
            .push((holds, format!("{high} must be at least {low}")));
        self
    }
}

/// Gives the value of the parameter with an index.
pub(crate) type Items<'a> = dyn Fn(usize) -> Expr + 'a;

/// A number of a spec.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Number {
    Fixed(u64),
    /// Each case gives it, as the parameter with this index.
    Item(usize),
}

impl Number {
    pub(crate) fn expr(self, items: &Items) -> Expr {
        match self {
            Self::Fixed(value) => Expr::Int(value.into()),
            Self::Item(index) => items(index),
        }
    }
}

/// A part of a subtraction set.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Takes {
    /// With both its ends, which are equal for a single amount.
    Range(Number, Number),
    /// The parameter with this index, which is a list.
    List(usize),
    Squares,
    Cubes,
    Primes,
    PrimePowers,
    Powers(Number),
    Fibonacci,
    Factorials,
}
