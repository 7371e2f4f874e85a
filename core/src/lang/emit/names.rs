//! Names for variables and functions that no keyword, macro or other name of the program has.
//!
//! A variable's name is in lower case, which keeps it clear of nearly all macros, of our constants
//! and of every class. A function that the user wrote ends with `_`, which no variable does.

use super::Emitter;
use crate::lang::parse;

/// The keywords of the three languages, C's macros in lower case, and the builtins that we call.
const RESERVED: &str = include_str!("reserved.txt");

/// Letters and digits in lower case, with single underscores between words.
fn plain(name: &str) -> String {
    let words = name.split(|character: char| !character.is_ascii_alphanumeric());
    let name = Vec::from_iter(words.filter(|word| !word.is_empty())).join("_");
    match name.starts_with(|first: char| first.is_ascii_alphabetic()) {
        true => name.to_ascii_lowercase(),
        false => "x".into(),
    }
}

impl Emitter {
    fn is_taken(&self, name: &str) -> bool {
        let is_spelt = |other: &str| self.syntax.spell(other) == name;
        let library = parse::library().iter().chain(&self.prelude);
        self.block.names.iter().any(|local| local == name)
            || self.output.names.iter().any(|global| global == name)
            || RESERVED.split_whitespace().any(|word| word == name)
            || self.snippets.iter().any(|snippet| is_spelt(snippet.name))
            || library.into_iter().any(|function| is_spelt(&function.name))
    }

    /// The first of `hint`, `hint2`, `hint3`, ... that is free, once `ending` is put after it.
    fn free_name(&self, hint: &str, ending: &str) -> String {
        let stem = self.syntax.spell(&plain(hint));
        let joint = if stem.ends_with(|last: char| last.is_ascii_digit()) {
            "_"
        } else {
            ""
        };
        let numbered = (2..).map(|number| format!("{stem}{joint}{number}{ending}"));
        let mut names = [format!("{stem}{ending}")].into_iter().chain(numbered);
        names.find(|name| !self.is_taken(name)).unwrap_or_default()
    }

    /// A name for a variable of the current block.
    pub(crate) fn variable_name(&mut self, hint: &str) -> String {
        let name = self.free_name(hint, "");
        self.block.names.push(name.clone());
        name
    }

    /// A name for a function or a variable outside any function, from a name of the user's.
    pub(crate) fn global_name(&mut self, hint: &str) -> String {
        let name = self.free_name(hint, "_");
        self.output.names.push(name.clone());
        name
    }

    /// The name for one version of a builtin. The first version has the builtin's own.
    pub(super) fn builtin_name(&mut self, builtin: &str) -> String {
        let name = self.syntax.spell(builtin);
        let is_keyword = RESERVED.split_whitespace().any(|word| word == name);
        let is_snippet = self.snippets.iter().any(|snippet| snippet.name == builtin);
        if is_keyword || is_snippet || self.output.names.contains(&name) {
            return self.global_name(builtin);
        }
        self.output.names.push(name.clone());
        name
    }

    /// Keeps these names from all variables that are made from now on.
    pub(crate) fn reserve_names(&mut self, names: &[&str]) {
        let spelt = names.iter().map(|name| self.syntax.spell(name));
        self.output.names.extend(spelt);
    }
}
