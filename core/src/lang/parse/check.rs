//! Refuses what parses, but would mean something else in Python.

use std::fmt::Display;
use std::sync::Arc;

use super::super::integer::{Comparison, Operator};
use super::super::primitive::Primitive;
use super::super::tree::{Brackets, Clause, Expr, Name};
use super::parser::Parser;
use super::tokens::{Kind, Token, tokens};
use crate::error::{Error, Result};

/// The largest function, with each call counted as the body that it runs.
pub(super) const MOST_NODES: usize = 10_000;

/// A name that a clause reads though the same or a later clause is the first to bind it. Python
/// would take it for the comprehension's own, with no value yet. Only the first list is exempt.
pub(super) fn read_too_early(clauses: &[Clause]) -> Option<Name> {
    let binds = |clauses: &[Clause], name: &Name| {
        clauses
            .iter()
            .any(|clause| matches!(clause, Clause::For(target, _) if target.names().contains(name)))
    };
    (1..clauses.len()).find_map(|index| {
        let (earlier, later) = clauses.split_at(index);
        let (Clause::For(_, part) | Clause::If(part)) = &later[0];
        part.free_names()
            .into_iter()
            .find(|name| binds(later, name) && !binds(earlier, name))
    })
}

/// A name that a comprehension binds twice. Python keeps one variable for both, so an inner loop
/// would change what the loops around it see.
fn bound_twice(clauses: &[Clause]) -> Option<Name> {
    let mut names = Vec::new();
    for clause in clauses {
        if let Clause::For(target, _) = clause {
            names.extend(target.names().into_iter().filter(|name| &**name != "_"));
        }
    }
    (0..names.len())
        .find(|&index| names[..index].contains(&names[index]))
        .map(|index| names[index].clone())
}

/// Whether these clauses mean the same in Python.
pub(super) fn is_well_scoped(clauses: &[Clause]) -> bool {
    read_too_early(clauses)
        .or_else(|| bound_twice(clauses))
        .is_none()
}

impl Parser<'_> {
    /// Checks what one clause has read. Only a function's result may be an iterator.
    pub(super) fn check(&self, expr: &Expr, is_function: bool) -> Result<()> {
        self.check_depth(expr.extent().depth)?;
        if let Some(name) = self
            .names
            .called
            .iter()
            .find(|name| self.names.bound.contains(name))
        {
            return Err(self.slip(
                name,
                format_args!("{name} is also a variable here; rename the variable"),
            ));
        }
        self.check_node(expr, is_function)
    }

    fn check_node(&self, expr: &Expr, may_be_iterator: bool) -> Result<()> {
        if !may_be_iterator && self.is_iterator(expr) {
            return Err(self.slip_at(
                expr,
                "Python can only loop over this, and only once; put list(...) around it",
            ));
        }
        match expr {
            Expr::Comprehension(_, _, clauses) => {
                if let Some(name) = read_too_early(clauses) {
                    let why = format!(
                        "{name} is used before the `for` that gives it a value; the outer loop comes first"
                    );
                    return Err(self.slip_at(expr, why));
                }
                if let Some(name) = bound_twice(clauses) {
                    return Err(self.slip_at(
                        expr,
                        format_args!("two loops use the name {name}; rename one"),
                    ));
                }
            }
            Expr::Binary(Operator::Add, pair) => {
                let is_unaddable = |part: &&Expr| {
                    matches!(part, Expr::Primitive(Primitive::Range | Primitive::Set, _))
                };
                if let Some(part) = pair.iter().find(is_unaddable) {
                    return Err(
                        self.slip_at(part, "only lists can be added; put list(...) around this")
                    );
                }
            }
            _ => {}
        }
        let parts = expr.parts();
        parts.iter().enumerate().try_for_each(|(index, part)| {
            let is_only_read = match expr {
                Expr::Star(_) => true,
                Expr::If(_) => index > 0 && may_be_iterator,
                Expr::Let(..) => index == parts.len() - 1 && may_be_iterator,
                Expr::Reduce(_) => index == 0,
                Expr::Comprehension(_, _, clauses) => {
                    matches!(clauses.get(index), Some(Clause::For(..)))
                }
                Expr::Compare(_, others) => {
                    index == others.len()
                        && matches!(others[index - 1].0, Comparison::In | Comparison::NotIn)
                }
                Expr::Primitive(primitive, _) => primitive.iterates(index, parts.len()),
                Expr::Call(function, _) => self
                    .library
                    .iter()
                    .any(|known| Arc::ptr_eq(known, function)),
                _ => false,
            };
            self.check_node(part, is_only_read)
        })
    }

    pub(super) fn is_iterator(&self, expr: &Expr) -> bool {
        match expr {
            Expr::Comprehension(brackets, ..) => *brackets == Brackets::Round,
            Expr::Primitive(primitive, _) => primitive.is_iterator(),
            Expr::Call(function, _) => self.generators.contains(&function.name),
            Expr::If(three) => three[1..].iter().any(|branch| self.is_iterator(branch)),
            Expr::Let(_, body) => self.is_iterator(body),
            _ => false,
        }
    }

    pub(super) fn too_large(&self, place: &str) -> Error {
        self.slip(place, format_args!("a function may have {MOST_NODES} parts at most, with those of each helper that it calls"))
    }

    /// An error about an expression that has been read. The tree keeps no places, so this looks for
    /// the last place where the first tokens of its text stand.
    pub(super) fn slip_at(&self, expr: &Expr, why: impl Display) -> Error {
        const COMPARED: usize = 12;
        let is_plain = |token: &&Token| {
            matches!(token.kind, Kind::Word | Kind::Number | Kind::Symbol)
                && !"()".contains(token.text)
        };
        let text = expr.to_string();
        let own = tokens(&text).unwrap_or_default();
        let wanted = Vec::from_iter(
            own.iter()
                .filter(is_plain)
                .take(COMPARED)
                .map(|token| token.text),
        );
        let read = Vec::from_iter(
            self.tokens[..self.next]
                .iter()
                .filter(is_plain)
                .map(|token| token.text),
        );
        let found = read
            .windows(wanted.len().max(1))
            .rfind(|window| *window == wanted);
        self.slip(
            found.map_or(self.tokens[self.next - 1].text, |window| window[0]),
            why,
        )
    }
}
