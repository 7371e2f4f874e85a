//! What a formula calls the numbers of a position.

use super::eval::Shape;
use crate::lang::tree::{Expr, Function, Name};

/// A position of up to so many heaps is more readily spelt out than taken as a list.
pub(in crate::guess) const FEW: usize = 4;

/// The most numbers of a table that are named one by one.
pub(in crate::guess) const MOST_NAMED: usize = 12;

#[derive(Clone, Debug, PartialEq)]
pub(in crate::guess) struct Names {
    /// The numbers that have a name each. The first `parameters` of them are parameters.
    pub numbers: Vec<Name>,
    pub parameters: usize,
    /// The list of all further numbers, if there may be any.
    pub list: Option<Name>,
}

impl Names {
    /// The names for a table, which has none of its own.
    pub(in crate::guess) fn of_shape(shape: Shape) -> Self {
        let numbers = match shape.heaps {
            Some(1) => vec!["n".into()],
            Some(count @ ..=6) => (0..count)
                .map(|index| "abcdef"[index..=index].into())
                .collect(),
            Some(count @ ..=MOST_NAMED) => (1..=count)
                .map(|place| format!("h{place}").into())
                .collect(),
            _ => Vec::new(),
        };
        let list = numbers.is_empty().then(|| "heaps".into());
        Self {
            numbers,
            parameters: 0,
            list,
        }
    }

    /// The numbers after the parameters, if there are few and no list.
    pub(super) fn few_heaps(&self) -> Option<&[Name]> {
        Some(&self.numbers[self.parameters..])
            .filter(|heaps| heaps.len() <= FEW && self.list.is_none())
    }

    /// The first of these names that is free, or else the first with enough `_` after it.
    pub(super) fn unused(&self, wanted: &[&str]) -> Name {
        let is_taken = |name: &str| {
            self.numbers
                .iter()
                .chain(&self.list)
                .any(|other| **other == *name)
        };
        let mut name = wanted
            .iter()
            .find(|name| !is_taken(name))
            .unwrap_or(&wanted[0])
            .to_string();
        while is_taken(&name) {
            name.push('_');
        }
        name.into()
    }

    /// The name of one item of a list.
    pub(super) fn item(&self) -> Name {
        self.unused(&["x", "h"])
    }

    /// A function of a position, in which the parameters are [`Expr::Parameter`].
    pub(in crate::guess) fn function(&self, name: &str, body: Expr) -> Function {
        Function::new(
            name.into(),
            self.numbers[self.parameters..].into(),
            self.list.clone(),
            body,
        )
    }
}
