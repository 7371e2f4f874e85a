//! A rule or a formula as a whole: a function, and the clauses that follow it.

use std::fmt;
use std::sync::Arc;

use super::primitive::Primitive;
use super::print::Lambda;
use super::tree::{Expr, Function, Name};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Program {
    /// A rule's options, or a formula's value.
    pub main: Arc<Function>,
    /// The functions that the text defines, each after those that it calls. `valid` and `start`
    /// are among them.
    pub helpers: Vec<Arc<Function>>,
    /// The parameters that have a value, each after those that its value uses.
    pub values: Vec<(Name, Expr)>,
    pub settings: Settings,
}

/// The clauses of a rule that are not Python.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Settings {
    pub independent: bool,
    pub draws: bool,
    pub misere: bool,
    pub effort: Option<u64>,
    pub threads: Option<u64>,
}

impl Program {
    pub(crate) fn helper(&self, name: &str) -> Option<&Arc<Function>> {
        self.helpers.iter().find(|helper| *helper.name == *name)
    }

    /// Says which positions may be asked.
    pub(crate) fn valid(&self) -> Option<&Arc<Function>> {
        self.helper("valid")
    }

    /// Gives the state that an asked position stands for.
    pub(crate) fn start(&self) -> Option<&Arc<Function>> {
        self.helper("start")
    }

    /// The function whose arguments an asked position fills.
    pub(crate) fn asked(&self) -> &Arc<Function> {
        self.start().unwrap_or(&self.main)
    }

    /// Whether the rule's one argument is a heap.
    pub(crate) fn is_of_heap(&self) -> bool {
        self.main.arguments.len() == 1 && self.main.rest.is_none()
    }

    /// Whether the rule is played for points.
    pub(crate) fn scores(&self) -> bool {
        (self.main.body).any(|node| matches!(node, Expr::Primitive(Primitive::Score, _)))
    }

    /// The parameters that are used and have no value, in alphabetical order.
    pub(crate) fn open_parameters(&self) -> Vec<Name> {
        let functions = [Some(&self.main), self.valid(), self.start()];
        let bodies = functions
            .into_iter()
            .flatten()
            .map(|function| &function.body);
        let mut names = Vec::new();
        for expr in bodies.chain(self.values.iter().map(|(_, value)| value)) {
            expr.walk(&mut |node| match node {
                Expr::Parameter(name) if !names.contains(name) => names.push(name.clone()),
                _ => {}
            });
        }
        names.retain(|name| self.values.iter().all(|(other, _)| other != name));
        names.sort_by_key(|name| (name.to_ascii_lowercase(), name.clone()));
        names
    }
}

/// The canonical text, on one line. It parses back to a program that prints the same.
impl fmt::Display for Program {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Lambda(&self.main).fmt(f)?;
        let mut values = Vec::from_iter(&self.values);
        values.sort_by_key(|(name, _)| name);
        for (name, value) in values {
            write!(f, "; {name} = {value}")?;
        }
        let mut helpers = Vec::from_iter(&self.helpers);
        helpers.sort_by_key(|helper| &helper.name);
        for helper in helpers {
            write!(f, "; {} = {}", helper.name, Lambda(helper))?;
        }
        let settings = self.settings;
        let flags = [
            ("independent", settings.independent),
            ("draws", settings.draws),
            ("misere", settings.misere),
        ];
        for (word, _) in flags.iter().filter(|(_, is_set)| *is_set) {
            write!(f, "; {word}")?;
        }
        let effort = settings.effort.filter(|&effort| effort != 1);
        for (word, count) in [("effort", effort), ("threads", settings.threads)] {
            if let Some(count) = count {
                write!(f, "; {word} = {count}")?;
            }
        }
        Ok(())
    }
}
