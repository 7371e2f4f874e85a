//! Reads a whole text: the first function, and the clauses after it.
//!
//! A clause may use one that comes later. So the clauses are found first, and each is read when
//! another needs it.

use std::sync::Arc;

use super::super::program::{Program, Settings};
use super::super::tree::{Expr, Function};
use super::check::MOST_NODES;
use super::hints;
use super::parser::{Definition, Parser};
use super::tokens::{Kind, number};
use crate::error::Result;
use crate::suggest::did_you_mean;

const MOST_CLAUSES: usize = 200;
const FLAGS: [&str; 4] = ["misere", "normal", "draws", "independent"];

impl<'t> Parser<'t> {
    pub(super) fn program(mut self) -> Result<Program> {
        self.take();
        let first = self.peek().text;
        if first != "lambda" && first != "def" {
            let why = "a rule starts with `lambda` or `def`, as in `lambda n: [n - 1] if n else []`; other clauses follow it";
            return Err(self.slip(first, hints::for_word(first).unwrap_or(why)));
        }
        let settings = self.find_clauses()?;
        self.read(0)?;
        let main = self.helpers.pop().expect("the first clause is a function");
        self.need("valid").and_then(|_| self.need("start"))?;
        // A misspelt clause is a definition that nothing uses, and would change the game in silence.
        for unused in self.definitions.iter().filter(|other| !other.is_begun) {
            let name = unused.name;
            let mut words = FLAGS
                .into_iter()
                .chain(["valid", "start", "effort", "threads"]);
            if let Some(word) =
                words.find(|word| strsim::osa_distance(&name.to_lowercase(), word) <= 1)
            {
                return Err(self.slip(
                    name,
                    format_args!("the rule never uses {name}; did you mean \"{word}\"?"),
                ));
            }
        }
        (1..self.definitions.len()).try_for_each(|index| self.read(index))?;
        let (helpers, values) = (self.helpers, self.values);
        Ok(Program {
            main,
            helpers,
            values,
            settings,
        })
    }

    /// Reads a text of nothing but definitions of functions.
    pub(super) fn functions(mut self) -> Result<Vec<Arc<Function>>> {
        self.find_clauses()?;
        (0..self.definitions.len()).try_for_each(|index| self.read(index))?;
        Ok(self.helpers)
    }

    pub(super) fn lone_expression(mut self) -> Result<Expr> {
        self.take();
        let (first, expr) = (self.peek().text, self.expression()?);
        if self.peek().kind != Kind::End {
            self.next += usize::from(self.peek().kind == Kind::Line);
            return Err(self.unexpected("an operator or the end"));
        }
        self.check(&expr, false)?;
        if expr.extent().nodes > MOST_NODES {
            return Err(self.too_large(first));
        }
        Ok(expr)
    }

    /// Notes where each definition starts, and reads the settings.
    fn find_clauses(&mut self) -> Result<Settings> {
        let (mut settings, mut is_normal) = (Settings::default(), false);
        loop {
            while self.peek().kind == Kind::Line || self.sees(";") {
                self.take();
            }
            let (start, first) = (self.next, self.peek().text);
            let is_first = self.definitions.is_empty();
            match (first, self.ahead(1).text) {
                ("", _) => return Ok(settings),
                ("lambda", _) if is_first => self.define(&first[..0], start, true)?,
                ("def", name) => {
                    self.define(name, start, true)?;
                    let indent = self.tokens[start - 1].text.len();
                    while !matches!(
                        (self.peek().kind, self.peek().text.len() <= indent),
                        (Kind::End, _) | (Kind::Line, true)
                    ) {
                        self.take();
                    }
                    if self.tokens[self.next - 1].text == ":" {
                        return Err(self.slip(self.ahead(1).text, hints::NO_INDENT));
                    }
                    continue;
                }
                ("effort", "=") => self.count(&mut settings.effort)?,
                ("threads", "=") => self.count(&mut settings.threads)?,
                (_, "=") if FLAGS.contains(&first) => {
                    return Err(
                        self.slip(first, format_args!("write {first} alone, with no value"))
                    );
                }
                (_, "=") => {
                    let name = self.name()?;
                    self.define(name, start, self.ahead(1).text == "lambda")?;
                }
                _ => {
                    *match first {
                        "misere" | "misère" => &mut settings.misere,
                        "normal" => &mut is_normal,
                        "draws" => &mut settings.draws,
                        "independent" => &mut settings.independent,
                        _ => return Err(self.unknown_clause()),
                    } = true;
                    self.take();
                    if settings.misere && is_normal {
                        return Err(self.slip(first, "a game is normal or misere, not both"));
                    }
                    self.end_clause()?;
                }
            }
            while !self.sees_end() {
                self.take();
            }
        }
    }

    fn unknown_clause(&self) -> crate::error::Error {
        let first = self.peek();
        let why = match (first.kind, hints::for_word(first.text)) {
            (_, Some(hint)) => hint.into(),
            _ if self.ahead(1).text == "," => "a clause gives one name its value, as in `l = 2; r = 5`".into(),
            (Kind::Word, _) if !hints::is_keyword(first.text) => format!(
                "a later clause is `name = value`, or one of misere, draws and independent{}",
                did_you_mean(first.text, FLAGS)
            ),
            _ if first.text == "lambda" => "a rule has one function of options, which comes first; put helpers after it, each with a name, or add two lists with +".into(),
            _ => "a clause ends with its line; put brackets around an expression that goes on".into(),
        };
        self.slip(first.text, why)
    }

    /// Reads `effort = N` or `threads = N`.
    fn count(&mut self, slot: &mut Option<u64>) -> Result<()> {
        let name = self.take().text;
        self.take();
        let text = self.take().text;
        let count = crate::text::read_number(text)
            .ok()
            .or_else(|| number(text).ok()?.try_into().ok());
        match count.filter(|&count| count > 0 && self.sees_end()) {
            Some(count) if slot.replace(count).is_none_or(|old| old == count) => Ok(()),
            Some(_) => Err(self.slip(name, format_args!("{name} is given twice"))),
            None => Err(self.slip(text, format_args!("{name} must be a number of at least 1"))),
        }
    }

    fn define(&mut self, name: &'t str, start: usize, is_function: bool) -> Result<()> {
        let why = match name {
            _ if self.definitions.len() == MOST_CLAUSES => {
                format!("a rule may have {MOST_CLAUSES} clauses at most")
            }
            _ if self.definitions.iter().any(|other| other.name == name) => {
                format!("{name} is defined twice")
            }
            "valid" | "start" if !is_function => {
                format!("{name} is a function, as in `{name} = lambda n: ...`")
            }
            _ if FLAGS.contains(&name) || matches!(name, "set" | "effort" | "threads") => {
                format!("{name} has a meaning of its own; choose another name")
            }
            _ => {
                let is_begun = false;
                self.definitions.push(Definition {
                    name,
                    start,
                    is_function,
                    is_begun,
                });
                return Ok(());
            }
        };
        Err(self.slip(name, why))
    }

    fn end_clause(&self) -> Result<()> {
        match self.peek().text {
            _ if self.sees_end() => Ok(()),
            word if FLAGS.contains(&word) || self.ahead(1).text == "=" => {
                Err(self.slip(word, "put `;` before this clause"))
            }
            "," if self.ahead(2).text == "=" => {
                Err(self.slip(self.peek().text, "clauses have `;` between them"))
            }
            _ => Err(self.unexpected("an operator, `;` or the end")),
        }
    }

    /// The text's own function of this name, if it has one. `name` is the token that calls it.
    pub(super) fn helper(&mut self, name: &str) -> Result<Option<Arc<Function>>> {
        if let Some(index) = self.need(name)?
            && !self.definitions[index].is_function
        {
            return Err(self.slip(
                name,
                format_args!(
                    "{name} is no function; write {name}[i] for an item, or * to multiply"
                ),
            ));
        }
        Ok(self
            .helpers
            .iter()
            .find(|helper| *helper.name == *name)
            .cloned())
    }

    /// Reads the definition of this name first, if there is one, and gives its index.
    fn need(&mut self, name: &str) -> Result<Option<usize>> {
        let Some(index) = self
            .definitions
            .iter()
            .position(|definition| definition.name == name)
        else {
            return Ok(None);
        };
        if self.definitions[index].is_begun && !self.is_known(name) {
            let is_in_later_clause =
                (self.definitions.get(1)).is_some_and(|second| self.next > second.start);
            let why = match index == 0 && is_in_later_clause {
                true => {
                    "is the first function, so it is the rule and nothing may call it; put helpers after the rule"
                }
                false => {
                    "cannot use itself; a rule only lists the options of one position, and the search does the rest"
                }
            };
            return Err(self.slip(name, format_args!("{name} {why}")));
        }
        self.nested(|parser| parser.read(index))
            .map(|()| Some(index))
    }

    /// Whether a definition has been read to its end. The first function is never known to the others.
    fn is_known(&self, name: &str) -> bool {
        let helpers = self.helpers.iter().map(|helper| &helper.name);
        helpers
            .chain(self.values.iter().map(|(name, _)| name))
            .any(|known| **known == *name)
    }

    fn read(&mut self, index: usize) -> Result<()> {
        let Definition {
            name,
            start,
            is_function,
            is_begun: false,
        } = self.definitions[index]
        else {
            return Ok(());
        };
        self.definitions[index].is_begun = true;
        let (next, names) = (
            std::mem::replace(&mut self.next, start),
            std::mem::take(&mut self.names),
        );
        let (arguments, rest, body, yields) = if self.sees("def") {
            self.def()?
        } else {
            self.next += if name.is_empty() { 0 } else { 2 };
            match is_function {
                true => self
                    .lambda()
                    .map(|(arguments, rest, body)| (arguments, rest, body, false))?,
                false => (Vec::new(), None, self.expressions()?, false),
            }
        };
        self.end_clause()?;
        self.check(&body, is_function)?;
        if is_function && body.extent().nodes > MOST_NODES {
            return Err(self.too_large(self.tokens[start].text));
        }
        let is_generator = yields || self.is_iterator(&body);
        let function = Function::new(name.into(), arguments, rest, body);
        self.need_parameters(&function.body, start)?;
        self.generators
            .extend(is_generator.then(|| function.name.clone()));
        match is_function {
            true => self.helpers.push(Arc::new(function)),
            false => self.values.push((function.name, function.body)),
        }
        (self.next, self.names) = (next, names);
        Ok(())
    }

    /// Reads the values that the clause at `start` uses. Those of the helpers that it calls are read already.
    fn need_parameters(&mut self, expr: &Expr, start: usize) -> Result<()> {
        let Expr::Parameter(name) = expr else {
            return expr
                .parts()
                .into_iter()
                .try_for_each(|part| self.need_parameters(part, start));
        };
        let is_word = |word: &str| matches!(word, "true" | "false");
        let defined = self
            .definitions
            .iter()
            .find(|definition| *definition.name == **name);
        if defined.map_or(!is_word(name), |defined| {
            !defined.is_function && self.is_known(name)
        }) {
            return Ok(());
        }
        let place = self.tokens[start..self.next]
            .iter()
            .rfind(|token| *token.text == **name);
        let place = place.map_or(self.tokens[start].text, |token| token.text);
        match defined {
            Some(defined) if defined.is_function => Err(self.slip(
                place,
                format_args!("{name} is a function; call it, as in {name}(n)"),
            )),
            Some(_) => self.need(place).map(drop),
            None => Err(self.slip(place, hints::for_word(name).unwrap_or_default())),
        }
    }
}
