//! Reads text into a tree. All that is outside the subset is `InvalidGame`, with its line, a caret
//! and the nearest thing that works.

mod calls;
mod check;
mod clauses;
mod def;
mod expression;
mod hints;
mod parser;
mod tokens;

use std::sync::{Arc, LazyLock};

use super::program::Program;
use super::tree::{Expr, Function};
use crate::error::{Error, Result};
use parser::Parser;

/// The definitions in one of our own Python files.
pub(super) fn after_imports(file: &str) -> &str {
    &file[file.find("\ndef ").unwrap_or(0)..]
}

/// The builtins that `library.py` defines.
pub(crate) fn library() -> &'static [Arc<Function>] {
    static FUNCTIONS: LazyLock<Vec<Arc<Function>>> = LazyLock::new(|| {
        let text = after_imports(include_str!("../library.py"));
        let functions = Parser::new(text, &[], &[]).and_then(Parser::functions);
        functions.expect("the library parses")
    });
    &FUNCTIONS
}

/// Whether a spec is meant as a rule. A spec of the catalogue has its one colon first, so
/// `moore:lambda` names a task's parameter.
pub(crate) fn is_rule(spec: &str) -> bool {
    let head = spec.rfind([':', '：']).map_or(spec, |colon| &spec[..colon]);
    let mut words = head.split(|c: char| !c.is_alphanumeric());
    words.any(|word| word == "lambda" || word == "def")
}

/// A function, and the clauses after it.
pub(crate) fn program(text: &str) -> Result<Program> {
    Parser::new(&tokens::plain(text)?, library(), &[])?.program()
}

/// One expression, which may call these helpers. Each name that it does not bind is an [`Expr::Name`].
pub(crate) fn expression(text: &str, helpers: &[Arc<Function>]) -> Result<Expr> {
    Parser::new(&tokens::plain(text)?, library(), helpers)?.lone_expression()
}

/// An error that points to a name in a text that parses.
pub(crate) fn slip_at_name(text: &str, name: &str, why: String) -> Error {
    let text = &tokens::plain(text).unwrap_or_default();
    let all = tokens::tokens(text).unwrap_or_default();
    let place = all.iter().find(|token| token.text == name);
    tokens::slip(text, place.map_or(text, |token| token.text), why)
}
