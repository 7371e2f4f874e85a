//! The parser's state, and its steps over single tokens.

use std::fmt::Display;
use std::sync::Arc;

use super::super::tree::{Expr, Function, Name};
use super::hints;
use super::tokens::{Kind, Token, slip, tokens};
use crate::error::{Error, Result};

/// The deepest tree, counting each operator of a row such as `a + b + c` as a level.
const MOST_DEPTH: usize = 100;
/// The most brackets, blocks and calls of helpers around a token. A level takes several frames to parse.
const MOST_NESTING: usize = 40;
const LONGEST_NAME: usize = 40;

/// A clause that gives a name its meaning.
pub(super) struct Definition<'t> {
    pub name: &'t str,
    /// The index of its first token.
    pub start: usize,
    pub is_function: bool,
    pub is_begun: bool,
}

/// The names that one clause binds and calls, each as the token that stands for it.
#[derive(Default)]
pub(super) struct Names<'t> {
    pub bound: Vec<&'t str>,
    pub called: Vec<&'t str>,
}

pub(super) struct Parser<'t> {
    source: &'t str,
    pub tokens: Vec<Token<'t>>,
    /// The index of the next token.
    pub next: usize,
    nesting: usize,
    pub library: &'t [Arc<Function>],
    pub definitions: Vec<Definition<'t>>,
    /// The definitions that have been read, each after those that it uses.
    pub helpers: Vec<Arc<Function>>,
    pub values: Vec<(Name, Expr)>,
    /// The helpers that are written with `yield`, and so give an iterator in Python.
    pub generators: Vec<Name>,
    pub names: Names<'t>,
}

impl<'t> Parser<'t> {
    pub(super) fn new(
        source: &'t str,
        library: &'t [Arc<Function>],
        helpers: &[Arc<Function>],
    ) -> Result<Self> {
        Ok(Self {
            source,
            tokens: tokens(source)?,
            next: 0,
            nesting: 0,
            library,
            definitions: Vec::new(),
            helpers: helpers.into(),
            values: Vec::new(),
            generators: Vec::new(),
            names: Names::default(),
        })
    }

    pub(super) fn peek(&self) -> Token<'t> {
        self.ahead(0)
    }

    /// The token so many after the next, or the end.
    pub(super) fn ahead(&self, count: usize) -> Token<'t> {
        self.tokens[(self.next + count).min(self.tokens.len() - 1)]
    }

    pub(super) fn take(&mut self) -> Token<'t> {
        let token = self.peek();
        self.next += usize::from(token.kind != Kind::End);
        token
    }

    pub(super) fn sees(&self, text: &str) -> bool {
        self.peek().text == text
    }

    /// Takes the next token if it is this one.
    pub(super) fn eat(&mut self, text: &str) -> bool {
        let is_next = self.sees(text);
        self.next += usize::from(is_next);
        is_next
    }

    pub(super) fn expect(&mut self, text: &str) -> Result<()> {
        match self.eat(text) {
            true => Ok(()),
            false => Err(self.unexpected(format_args!("`{text}`"))),
        }
    }

    /// Whether a statement or a clause ends here.
    pub(super) fn sees_end(&self) -> bool {
        matches!(self.peek().kind, Kind::Line | Kind::End) || self.sees(";")
    }

    pub(super) fn name(&mut self) -> Result<&'t str> {
        let Token { kind, text } = self.peek();
        if kind != Kind::Word || hints::is_keyword(text) {
            return Err(self.unexpected("a name"));
        }
        if !text.is_ascii() || text.len() > LONGEST_NAME {
            let power = text
                .find(['²', '³'])
                .and_then(|at| hints::for_symbol(&text[at..]));
            let why = format!("a name is up to {LONGEST_NAME} ASCII letters, digits and _");
            return Err(self.slip(text, power.unwrap_or(&why)));
        }
        Ok(self.take().text)
    }

    /// Reads a name that gets a value here.
    pub(super) fn binder(&mut self) -> Result<Name> {
        let name = self.name()?;
        self.names.bound.push(name);
        Ok(name.into())
    }

    /// Reads something inside a bracket, a block or a call.
    pub(super) fn nested<T>(&mut self, read: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        if self.nesting == MOST_NESTING {
            let why = format!("brackets, blocks and helpers may nest {MOST_NESTING} deep at most");
            return Err(self.slip(self.peek().text, why));
        }
        self.nesting += 1;
        let result = read(self);
        self.nesting -= 1;
        result
    }

    /// Refuses a tree that has grown too deep to walk by recursion.
    pub(super) fn check_depth(&self, depth: usize) -> Result<()> {
        match depth {
            ..=MOST_DEPTH => Ok(()),
            _ => Err(self.slip(
                self.tokens[self.next.saturating_sub(1)].text,
                format_args!("an expression may be {MOST_DEPTH} operations deep at most, with those of its helpers"),
            )),
        }
    }

    pub(super) fn slip(&self, place: &str, why: impl Display) -> Error {
        slip(self.source, place, why)
    }

    /// The error for a next token that is not what is `wanted`.
    pub(super) fn unexpected(&self, wanted: impl Display) -> Error {
        let (Token { kind, text }, last) =
            (self.peek(), self.tokens[self.next.saturating_sub(1)].text);
        let hint = match (kind, text) {
            (Kind::Line | Kind::End, _) => {
                return self.slip(
                    &last[last.len()..],
                    format_args!("expected {wanted} before the end of the line"),
                );
            }
            (Kind::Quoted, _) => Some(hints::NO_TEXT),
            (_, "=") => Some("write == to compare"),
            (_, "for") => Some(
                "a comprehension needs brackets, as in [n - t for t in (1, 2)]; so does an option of several numbers, as in [(a, b) for ...]",
            ),
            (_, "else") => Some("to choose an item, put `x if condition else y` before the `for`"),
            (_, "xor") => Some("write ^ for XOR"),
            _ => hints::for_word(text),
        };
        match hint {
            Some(hint) => self.slip(text, hint),
            None => self.slip(text, format_args!("expected {wanted} here")),
        }
    }
}
