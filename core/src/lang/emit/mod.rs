//! Translates the tree into C++11, Java 8 or Python 3.8.
//!
//! An [`Emitter`] walks the tree once. For each node it infers a [type](types), adds the
//! [statements] that the node needs, and gives the rest as a [value]. Only the [syntax]
//! differs between the languages. What cannot be translated is a hand-written [snippet](snippets).
//!
//! A translated expression has the evaluator's value, or stops the program. Nothing wraps around:
//! C++ goes on in 128 bits where 64 may not do, and Java stops where a step leaves a `long`.

mod block;
mod expression;
mod facts;
mod functions;
mod iteration;
mod lists;
mod names;
mod numbers;
mod primitives;
pub(crate) mod snippets;
mod statements;
pub(crate) mod syntax;
#[cfg(test)]
pub(crate) mod tests;
pub(crate) mod types;
mod value;

use std::collections::HashMap;
use std::fmt::Display;
use std::sync::{Arc, LazyLock};

use super::interval::Interval;
use super::parse;
use super::tree::{Function, Name};
use crate::error::{Error, error};
use block::Block;
use snippets::Snippet;
pub(crate) use syntax::{Code, Language, Syntax};
use types::Storage;
pub(crate) use types::Type;
use value::Key;
pub(crate) use value::{Scope, Value};

/// The columns of a line of comments or of numbers.
pub(crate) const WIDTH: usize = 100;
/// A loop is translated once more to find its types, so the work doubles with each level of nesting.
/// This many nodes take about a second.
const MOST_NODES: usize = 300_000;

/// Why the translation of some code gave no result.
pub(crate) enum Stop {
    /// Control never gets to the end of that code, since it returns or stops the program.
    Left,
    Error(Error),
}

pub(crate) type Flow<T> = Result<T, Stop>;

impl From<Error> for Stop {
    fn from(error: Error) -> Self {
        Self::Error(error)
    }
}

impl Stop {
    /// For code outside any function, which control cannot leave.
    pub(crate) fn error(self) -> Error {
        match self {
            Self::Left => error!(InvalidGame, "a step fails whatever the position is"),
            Self::Error(error) => error,
        }
    }
}

/// None if control never gets to the end of the code that gave this.
fn arrival<T>(flow: Flow<T>) -> Flow<Option<T>> {
    match flow {
        Err(Stop::Left) => Ok(None),
        flow => flow.map(Some),
    }
}

/// What a function looks like from outside.
#[derive(Clone, Default)]
pub(crate) struct Signature {
    pub name: String,
    pub comment: String,
    /// A public function stands outside the helpers' namespace, where no helper can call it.
    pub is_public: bool,
    /// The parameters of the game that it is given, before its arguments.
    pub parameters: Vec<(Name, Type)>,
    pub arguments: Vec<(Name, Type)>,
    /// `Nothing`, for a function that returns nothing. None, to take the type of its body.
    pub result: Option<Type>,
}

/// A function that the program has.
#[derive(Clone)]
struct Callable {
    function: Arc<Function>,
    /// Whether every call goes to this version, and a formula may call it by its name.
    is_declared: bool,
    signature: Signature,
    snippet: Option<&'static str>,
    may_refuse: bool,
}

/// The definitions of a program, each after those that it uses.
#[derive(Clone, Default)]
pub(crate) struct Output {
    pub helpers: Vec<Arc<str>>,
    pub public: Vec<Arc<str>>,
    /// How many steps so far may stop the program.
    pub refusals: usize,
    /// The snippets and imports that it has.
    included: Vec<&'static str>,
    names: Vec<String>,
    constants: Vec<(Key, Storage)>,
}

pub(crate) struct Emitter {
    pub language: Language,
    pub syntax: Box<dyn Syntax>,
    pub output: Output,
    /// The value of each parameter here. Later ones hide earlier ones.
    pub parameters: Scope,
    /// What a public function puts before the name of a helper.
    pub prefix: &'static str,
    /// Whether public functions may be defined in several files of one program.
    pub is_header: bool,
    /// Whether C++ stops where a sum of signed numbers overflows, as Java does. That is much faster
    /// than going on in 128 bits.
    pub checks_sums: bool,
    snippets: Vec<Snippet>,
    prelude: Vec<Arc<Function>>,
    callables: Vec<Callable>,
    block: Block,
    /// Inside `any` or `all`, the condition on which its loops end early.
    until: Option<Value>,
    /// How often the current block runs, for each run of the list that is being surveyed.
    passes: Interval,
    keys: HashMap<(String, Vec<Key>), Key>,
    /// The variables that have been read.
    read: Vec<Key>,
    nodes: usize,
}

impl Emitter {
    pub(crate) fn new(language: Language) -> Self {
        static PRELUDE: LazyLock<Vec<Arc<Function>>> = LazyLock::new(|| {
            let text = parse::after_imports(include_str!("prelude.py"));
            parse::program(&format!("lambda: 0{text}"))
                .expect("the prelude parses")
                .helpers
        });
        let files = snippets::BUILTINS.iter();
        Self {
            language,
            syntax: match language {
                Language::Cpp => Box::new(syntax::cpp::Cpp(Default::default())),
                Language::Java => Box::new(syntax::java::Java(Default::default())),
                Language::Python => Box::new(syntax::python::Python(Default::default())),
            },
            output: Output::default(),
            parameters: Scope::new(),
            prefix: "",
            is_header: false,
            checks_sums: false,
            snippets: files
                .flat_map(|files| snippets::read(files, language))
                .collect(),
            prelude: PRELUDE.clone(),
            callables: Vec::new(),
            block: Block::default(),
            until: None,
            passes: Interval::of(1),
            keys: HashMap::new(),
            read: Vec::new(),
            nodes: 0,
        }
    }

    /// The includes or imports that the program needs, in order.
    pub(crate) fn imports(&self) -> Vec<String> {
        let needs = self
            .output
            .included
            .iter()
            .filter(|need| need.starts_with('<'));
        let mut lines = Vec::from_iter(needs.map(|need| snippets::import(need, self.language)));
        lines.sort_by_key(|line| (line.starts_with("from"), line.clone()));
        // Python's names from one module share a line.
        lines.dedup_by(|next, line| match next.split_once(" import ") {
            Some((from, name)) if line.starts_with(&format!("{from} ")) => {
                line.extend([", ", name]);
                true
            }
            _ => false,
        });
        lines
    }

    /// The text of a snippet that is not a definition, such as a statement. Its needs are noted.
    pub(crate) fn snippet_text(&self, name: &str) -> String {
        let snippet = self.snippets.iter().find(|snippet| snippet.name == name);
        let snippet = snippet.unwrap_or_else(|| panic!("there is no snippet {name}"));
        snippet.needs.iter().for_each(|need| self.syntax.need(need));
        snippet.text.clone()
    }

    /// Adds a snippet to the helpers, after those that it needs, unless it is among them.
    pub(crate) fn include(&mut self, name: &'static str) {
        if !self.output.included.contains(&name) {
            self.output.included.push(name);
            if !name.starts_with('<') {
                self.add_helper(|this| this.snippet_text(name));
            }
        }
    }

    /// Adds a definition that `write` spells to the helpers.
    pub(crate) fn add_helper(&mut self, write: impl FnOnce(&Self) -> String) {
        let context = self.syntax.context();
        let (needs, prefix) = (context.needs.take(), context.prefix.take());
        self.add(write(self), false);
        self.syntax.context().needs.replace(needs);
        self.syntax.context().prefix.set(prefix);
    }

    /// Adds a definition, after all that was needed to spell it.
    pub(crate) fn add(&mut self, definition: String, is_public: bool) {
        for need in self.syntax.context().needs.take() {
            self.include(need);
        }
        let all = if is_public {
            &mut self.output.public
        } else {
            &mut self.output.helpers
        };
        all.extend((!definition.is_empty()).then(|| definition.into()));
    }

    /// Lines of comment, each with its newline. Whatever the text is, it stays a comment: a
    /// backslash, which could join lines or open one of Java's escapes, is written as `&#92;`.
    pub(crate) fn comment(&self, text: &str) -> String {
        let safe = text.replace("??/", "?? /");
        let safe = String::from_iter(safe.chars().map(|character| match character {
            '\n' | ' '..='[' | ']'..='~' => character.to_string(),
            _ => format!("&#{};", u32::from(character)),
        }));
        let options =
            textwrap::Options::new(WIDTH - 3).word_splitter(textwrap::WordSplitter::NoHyphenation);
        let mark = self.syntax.comment_mark();
        let lines = textwrap::wrap(&safe, options)
            .into_iter()
            .filter(|_| !text.is_empty());
        String::from_iter(lines.map(|line| format!("{mark} {line}").trim_end().to_owned() + "\n"))
    }

    /// Gives what `write` finds, and leaves the program as it was. None if control leaves that code.
    pub(crate) fn dry_run<T>(
        &mut self,
        write: impl FnOnce(&mut Self) -> Flow<T>,
    ) -> Flow<Option<T>> {
        let (output, needs) = (self.output.clone(), self.syntax.context().needs.take());
        let (callables, read, until) = (self.callables.len(), self.read.len(), self.until.take());
        let result = self
            .inner(&[], write)
            .and_then(|(_, result)| result.ok_or(Stop::Left));
        self.syntax.context().needs.replace(needs);
        self.callables.truncate(callables);
        self.read.truncate(read);
        (self.output, self.until) = (output, until);
        arrival(result)
    }

    fn count_node(&mut self) -> Flow<()> {
        self.nodes += 1;
        match self.nodes {
            ..=MOST_NODES => Ok(()),
            _ => Err(self.unsupported("its lists and loops nest too deeply")),
        }
    }

    pub(crate) fn unsupported(&self, why: impl Display) -> Stop {
        error!(Unsupported, "this cannot be written as source code: {why}").into()
    }
}
