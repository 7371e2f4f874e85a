//! Hand-written source, cut into named snippets that each say what they need.
//!
//! A file is valid source of its language. In it, a comment such as `//: is_prime needs mul_mod
//! <vector>` opens a snippet, which runs to the next such comment. A need in angle brackets is an
//! include or an import. What stands before the first snippet, or in one named `end`, is only there
//! to make the file whole.

use super::syntax::Language;
use super::types::{SIGNED, Type, UNSIGNED};

/// The text of one file for each language, in the order of [`Language`].
pub(crate) type Files = [&'static str; 3];

/// The [`Files`] of this name in the folder `snippets/` beside the caller.
macro_rules! files {
    ($name:literal) => {
        [
            include_str!(concat!("snippets/", $name, ".hpp")),
            include_str!(concat!("snippets/", $name, ".java")),
            include_str!(concat!("snippets/", $name, ".py")),
        ]
    };
}
pub(crate) use files;

/// The type of an argument or of the result of a snippet.
#[derive(Clone, Copy)]
pub(crate) enum Kind {
    Nothing,
    Truth,
    Natural,
    Signed,
    Naturals,
    SignedList,
}

impl Kind {
    pub(super) fn ty(self) -> Type {
        match self {
            Self::Nothing => Type::Nothing,
            Self::Truth => Type::Truth,
            Self::Natural => Type::Number(UNSIGNED),
            Self::Signed => Type::Number(SIGNED),
            Self::Naturals => Type::numbers(UNSIGNED),
            Self::SignedList => Type::numbers(SIGNED),
        }
    }
}

/// Hand-written source, and the name, arguments and result of each snippet that a formula may call.
pub(crate) struct Snippets {
    pub files: Files,
    pub functions: &'static [(&'static str, &'static [Kind], Kind)],
}

/// A snippet with the name of a function of `library.py` stands in for it on natural numbers, where
/// its translation would be slow, or would leave a Java `long` on the way.
pub(super) const BUILTINS: [Files; 3] = [
    files!("integers"),
    files!("primes"),
    [include_str!("snippets/wide.hpp"), "", ""],
];

#[derive(Clone)]
pub(super) struct Snippet {
    pub name: &'static str,
    pub needs: Vec<&'static str>,
    pub text: String,
}

pub(super) fn read(files: &Files, language: Language) -> Vec<Snippet> {
    let mut snippets: Vec<Snippet> = Vec::new();
    for line in files[language as usize].lines() {
        let opening = ["//: ", "#: "].map(|mark| line.trim_start().strip_prefix(mark));
        if let [Some(opening), _] | [_, Some(opening)] = opening {
            let mut words = opening.split(' ').filter(|&word| word != "needs");
            snippets.push(Snippet {
                name: words.next().unwrap_or_default(),
                needs: words.collect(),
                text: String::new(),
            });
        } else if let Some(snippet) = snippets.last_mut() {
            snippet.text.extend([line, "\n"]);
        }
    }
    for snippet in &mut snippets {
        snippet.text = textwrap::dedent(&snippet.text).trim().into();
    }
    snippets
}

/// The line for a need such as `<vector>`, `<sys>` or `<math.gcd>`.
pub(super) fn import(need: &str, language: Language) -> String {
    let name = need.trim_matches(['<', '>']);
    match (language, name.split_once('.')) {
        (Language::Cpp, _) => format!("#include {need}"),
        (Language::Python, Some((module, name))) => format!("from {module} import {name}"),
        (Language::Python, None) => format!("import {name}"),
        (Language::Java, _) => format!("import {name};"),
    }
}
