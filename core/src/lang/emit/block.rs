//! The statements of a function, and their text.

use super::syntax::{Code, Syntax};
use super::value::{Fact, Key};

#[derive(Clone)]
pub(super) enum Statement {
    Simple(String),
    /// It needs braces around it, even as the only statement of a body.
    Declaration(String),
    /// It is written only if the value with this key is never read.
    IfUnread(Key, String),
    If(Code, [Vec<Statement>; 2]),
    /// A first line, and a body.
    Compound(String, Vec<Statement>),
}

/// The statements of one block so far, and the names and facts that hold at its end.
#[derive(Clone, Default)]
pub(super) struct Block {
    pub statements: Vec<Statement>,
    pub names: Vec<String>,
    pub facts: Vec<Fact>,
}

impl Block {
    pub(super) fn is_empty(&self) -> bool {
        self.statements.is_empty()
    }

    pub(super) fn is_one_line(&self) -> bool {
        let is_optional = |statement: &&Statement| matches!(statement, Statement::IfUnread(..));
        let mut others = self.statements.iter().filter(|line| !is_optional(line));
        matches!(
            [others.next(), others.next()],
            [Some(Statement::Simple(_)), None]
        )
    }

    pub(super) fn len(&self) -> usize {
        self.statements.len()
    }

    pub(super) fn text(&self, syntax: &dyn Syntax, read: &[Key]) -> String {
        text(&self.statements, syntax, read)
    }
}

fn written<'a>(statements: &'a [Statement], read: &[Key]) -> Vec<&'a Statement> {
    let is_dropped = |statement: &Statement| matches!(statement, Statement::IfUnread(key, _) if read.contains(key));
    Vec::from_iter(statements.iter().filter(|statement| !is_dropped(statement)))
}

fn text(statements: &[Statement], syntax: &dyn Syntax, read: &[Key]) -> String {
    let compound = |first: String, body: &[Statement]| match written(body, read)[..] {
        [Statement::Simple(only)] => syntax.short_compound(first, only.clone()),
        _ => syntax.compound(&[(first, text(body, syntax, read))]),
    };
    let one = |mut statement: &Statement| match statement {
        Statement::Simple(line) | Statement::Declaration(line) | Statement::IfUnread(_, line) => {
            line.clone()
        }
        Statement::Compound(first, body) => compound(first.clone(), body),
        Statement::If(condition, [then, otherwise]) if otherwise.is_empty() => {
            compound(syntax.if_line(condition, false), then)
        }
        Statement::If(..) => {
            let mut branches = Vec::new();
            while let Statement::If(condition, [then, otherwise]) = statement {
                let first = syntax.if_line(condition, !branches.is_empty());
                branches.push((first, text(then, syntax, read)));
                match &otherwise[..] {
                    [next @ Statement::If(..)] => statement = next,
                    [] => break,
                    _ => {
                        branches.push(("else".into(), text(otherwise, syntax, read)));
                        break;
                    }
                }
            }
            syntax.compound(&branches)
        }
    };
    Vec::from_iter(written(statements, read).into_iter().map(one)).join("\n")
}
