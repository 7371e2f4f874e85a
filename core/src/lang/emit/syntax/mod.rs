//! How each language spells a step. The trait's own methods are what C++ and Java share.

pub(super) mod cpp;
pub(super) mod java;
pub(super) mod python;

use std::cell::{Cell, RefCell};
use std::fmt;

use super::types::{Scalar, Storage};
use crate::lang::integer::{Comparison, Int, Operator, Precedence};
use crate::lang::interval::Interval;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Language {
    Cpp,
    Java,
    Python,
}

/// An expression of the target language.
#[derive(Clone, Debug)]
pub(crate) struct Code {
    text: String,
    level: Precedence,
    /// For `a + b` and the like, its three parts, so that `a = a + b` can be written `a += b`.
    parts: Option<Box<[String; 3]>>,
}

impl Code {
    pub(crate) fn new(text: impl Into<String>, level: Precedence) -> Self {
        let (text, parts) = (text.into(), None);
        Self { text, level, parts }
    }

    pub(crate) fn atom(text: impl Into<String>) -> Self {
        Self::new(text, Precedence::Atom)
    }

    /// The text, in brackets if it binds more loosely than this level.
    fn at(&self, least: Precedence) -> String {
        match self.level < least {
            true => format!("({self})"),
            false => self.text.clone(),
        }
    }

    fn tight(&self) -> String {
        self.at(Precedence::Atom)
    }

    pub(super) fn negated(&self) -> Self {
        Self::new(format!("-{}", self.tight()), Precedence::Sign)
    }

    /// The languages rank the operators on bits differently, so their operands get brackets.
    fn infix(&self, symbol: &str, level: Precedence, right: &Self) -> Self {
        use Precedence::{Atom, BitOr, Compare, Not, Or, Power, Shift, Sign, Sum};
        let levels = match level {
            Power => [Atom, Atom],
            Compare => [Sum, Sum],
            _ if level < Compare => [self, right].map(|part| match part.level {
                own if own == level && own >= Or => own,
                _ => Not,
            }),
            _ if (BitOr..=Shift).contains(&level) && self.level == level => [level, Sign],
            _ if (BitOr..=Shift).contains(&level) => [Sign, Sign],
            _ => [level, level.tighter()],
        };
        let text = format!("{} {symbol} {}", self.at(levels[0]), right.at(levels[1]));
        let parts = [self.text.clone(), symbol.into(), right.text.clone()];
        let parts = (level > Compare).then(|| parts.into());
        Self { text, level, parts }
    }

    pub(crate) fn compare(&self, comparison: Comparison, right: &Self) -> Self {
        self.infix(comparison.symbol(), Precedence::Compare, right)
    }
}

impl fmt::Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

pub(super) fn commas(items: &[impl fmt::Display]) -> String {
    Vec::from_iter(items.iter().map(ToString::to_string)).join(", ")
}

/// What spelling depends on, and what it leaves behind.
#[derive(Default)]
pub(crate) struct Context {
    /// The snippets, and the imports in angle brackets, that the code so far relies on.
    pub(super) needs: RefCell<Vec<&'static str>>,
    /// What stands before a helper's name here, such as its namespace.
    pub(super) prefix: Cell<&'static str>,
    /// A public function uses no type name of ours, so that its heading explains itself.
    pub(super) is_public: Cell<bool>,
}

/// A loop over `start`, `start + step`, ... that ends at `end`, or just before it.
pub(crate) struct Counting<'a> {
    pub name: &'a str,
    pub scalar: Scalar,
    pub start: Code,
    /// How the variable compares with `end` for as long as the loop goes on.
    pub goes_on: Comparison,
    pub end: Code,
    /// The step without its sign. None is 1.
    pub stride: Option<Code>,
    /// Whether a step may leave the scalar's range.
    pub may_overflow: bool,
}

impl Counting<'_> {
    fn rises(&self) -> bool {
        self.goes_on != Comparison::Greater
    }
}

/// The first line of a function. With no result, it returns nothing.
pub(crate) struct Heading<'a> {
    pub name: &'a str,
    pub arguments: &'a [(String, Storage)],
    pub result: Option<Storage>,
    pub is_inline: bool,
}

/// A method that gives a `String` gives a statement, or the first line of a compound one.
pub(crate) trait Syntax {
    fn context(&self) -> &Context;
    /// The numbers that a value can be. A step that leaves them stops the program.
    fn limits(&self) -> Interval;
    fn type_name(&self, storage: Storage) -> String;
    /// With a scalar, the literal has that type even where nothing else in the step has.
    fn literal(&self, number: Int, scalar: Option<Scalar>) -> Code;
    /// A string literal. It is ASCII, so the encoding of the file makes no difference.
    fn text(&self, text: &str) -> Code;
    /// For a value that the new type holds.
    fn cast(&self, code: &Code, from: Scalar, to: Scalar) -> Code;
    /// `min` or `max` of two numbers.
    fn extreme(&self, name: &str, scalar: Scalar, a: &Code, b: &Code) -> Code;
    /// `min` or `max` of a list of numbers that is not empty.
    fn extreme_item(&self, name: &str, list: &Code) -> Code;
    fn length(&self, list: &Code) -> Code;
    fn list(&self, storage: Storage, items: &[Code]) -> Code;
    fn compare_lists(&self, a: &Code, comparison: Comparison, b: &Code, depth: usize) -> Code;
    /// Declares an empty list that [`push`](Self::push) adds to.
    fn growing_list(&self, name: &str, storage: Storage) -> String;
    fn push(&self, name: &str, item: &Code) -> String;
    fn sort(&self, name: &str, storage: Storage) -> String;
    /// Declares a list outside any function. `items` may have several lines.
    fn constant_list(&self, name: &str, storage: Storage, items: &str) -> String;
    /// Declares a table of 32-bit numbers outside any function.
    fn table(&self, name: &str, value: &str) -> String;
    fn heading(&self, heading: &Heading) -> String;
    /// A function of one list, as an argument of a call.
    fn closure(&self, argument: &str, result: &Code) -> Code;
    /// Prints texts and numbers, and then a newline.
    fn print_line(&self, parts: &[Code]) -> String;

    /// The first line of a function that gives a list, or none.
    fn optional_heading(&self, heading: &Heading) -> String {
        self.heading(heading)
    }

    /// What follows `return` in such a function.
    fn optional(&self, list: Option<Code>) -> Code;

    /// The value of a [`table`](Self::table) that is written out. `items` may have several lines.
    fn table_items(&self, items: &str) -> String {
        format!("{{\n{}}}", indent(items))
    }

    /// One string from several literals, each on a line of its own.
    fn long_text(&self, literals: &[String]) -> Code {
        Code::atom(format!("\n{}", indent(&literals.join("\n"))))
    }

    fn function(&self, heading: String, body: String, _is_one_statement: bool) -> String {
        self.compound(&[(heading, body)])
    }

    /// Stops the program, with this message.
    fn refuse(&self, why: &str) -> String {
        self.statement(self.call_snippet("refuse", &[self.text(why)]))
    }

    fn need(&self, name: &'static str) {
        self.context().needs.borrow_mut().push(name);
    }

    /// A name with underscores, in the language's own style.
    fn spell(&self, name: &str) -> String {
        name.into()
    }

    fn helper(&self, name: &str) -> String {
        format!("{}{name}", self.context().prefix.get())
    }

    fn call_snippet(&self, name: &'static str, arguments: &[Code]) -> Code {
        self.need(name);
        let name = self.helper(&self.spell(name));
        Code::atom(format!("{name}({})", commas(arguments)))
    }

    fn scalar_for(&self, _: Interval) -> Scalar {
        Scalar::Signed
    }

    fn truth(&self, truth: bool) -> Code {
        Code::atom(truth.to_string())
    }

    fn not(&self, code: &Code) -> Code {
        Code::new(format!("!{}", code.tight()), Precedence::Sign)
    }

    fn and(&self, a: &Code, b: &Code) -> Code {
        a.infix("&&", Precedence::And, b)
    }

    fn or(&self, a: &Code, b: &Code) -> Code {
        a.infix("||", Precedence::Or, b)
    }

    fn choice(&self, condition: &Code, then: &Code, otherwise: &Code) -> Code {
        let [condition, then] = [condition, then].map(|part| part.at(Precedence::Or));
        Code::new(
            format!("{condition} ? {then} : {otherwise}"),
            Precedence::If,
        )
    }

    /// For operands of type `scalar`, on which the machine's operation means what Python's does.
    fn operation(&self, operator: Operator, _scalar: Scalar, a: &Code, b: &Code) -> Code {
        machine_operation(operator, a, b)
    }

    /// An operation that needs more than the machine's: a power, a division of negative numbers,
    /// or a step that may overflow.
    fn exact_operation(&self, operator: Operator, scalar: Scalar, a: &Code, b: &Code) -> Code;

    fn item(&self, list: &Code, index: &Code, _scalar_of_index: Scalar) -> Code {
        Code::atom(format!("{}[{index}]", list.tight()))
    }

    /// A list that may be changed without changing this one.
    fn copy(&self, list: &Code) -> Code {
        list.clone()
    }

    /// The list that a growing list has become.
    fn grown_list(&self, name: &str, _: Storage) -> Code {
        Code::atom(name)
    }

    /// A list of numbers that is only looped over.
    fn loop_items(&self, storage: Storage, items: &[Code]) -> Code {
        self.list(storage, items)
    }

    fn statement(&self, code: Code) -> String {
        format!("{code};")
    }

    /// None if the language needs no declaration.
    fn declare(&self, name: &str, storage: Storage) -> Option<String> {
        Some(format!("{} {name};", self.type_name(storage)))
    }

    fn define(&self, name: &str, storage: Storage, value: &Code, _is_constant: bool) -> String {
        format!("{} {name} = {value};", self.type_name(storage))
    }

    fn assign(&self, place: &Code, value: &Code, scalar: Scalar) -> String {
        self.statement(Code::atom(match value.parts.as_deref() {
            Some([left, symbol, right]) if *left == place.text && scalar != Scalar::Wide => {
                format!("{place} {symbol}= {right}")
            }
            _ => format!("{place} = {value}"),
        }))
    }

    /// Keeps the compiler from warning of a variable that is never read.
    fn discard(&self, _name: &str) -> Option<String> {
        None
    }

    fn each_loop(&self, name: &str, storage: Storage, list: &Code) -> String {
        format!("for ({} {name} : {list})", self.type_name(storage))
    }

    fn counting_loop(&self, counting: &Counting) -> String {
        let Counting { name, scalar, .. } = *counting;
        let (variable, one) = (Code::atom(name), Code::atom("1"));
        let operator = match counting.rises() {
            true => Operator::Add,
            false => Operator::Subtract,
        };
        let (symbol, stride) = (operator.symbol(), counting.stride.as_ref());
        let step = match stride {
            _ if counting.may_overflow => {
                let stride = stride.unwrap_or(&one);
                let next = self.exact_operation(operator, scalar, &variable, stride);
                format!("{name} = {next}")
            }
            _ if scalar == Scalar::Wide => {
                let next = machine_operation(operator, &variable, stride.unwrap_or(&one));
                format!("{name} = {next}")
            }
            Some(stride) => format!("{name} {symbol}= {stride}"),
            None => format!("{name}{symbol}{symbol}"),
        };
        format!(
            "for ({} {name} = {}; {}; {step})",
            self.type_name(Storage::of(scalar)),
            counting.start,
            variable.compare(counting.goes_on, &counting.end)
        )
    }

    fn while_loop(&self, condition: &Code) -> String {
        format!("while ({condition})")
    }

    fn if_line(&self, condition: &Code, follows_else: bool) -> String {
        let opening = if follows_else { "else " } else { "" };
        format!("{opening}if ({condition})")
    }

    /// A compound statement from the first line and the body of each of its branches.
    fn compound(&self, branches: &[(String, String)]) -> String {
        let branches = branches.iter().map(|(first, body)| match body.is_empty() {
            true => format!("{first} {{}}"),
            false => format!("{first} {{\n{}\n}}", indent(body)),
        });
        Vec::from_iter(branches).join(" ")
    }

    /// A loop or an `if` whose body is one simple statement.
    fn short_compound(&self, first: String, statement: String) -> String {
        match first.len() + statement.len() < SHORT_LINE {
            true => format!("{first} {statement}"),
            false => self.compound(&[(first, statement)]),
        }
    }

    /// What opens a comment.
    fn comment_mark(&self) -> &'static str {
        "//"
    }

    /// The blank lines between two definitions.
    fn gap(&self) -> &'static str {
        "\n\n"
    }
}

/// With the usual indents, a line of this length stays within 100 columns.
const SHORT_LINE: usize = 88;

pub(crate) fn indent(text: &str) -> String {
    textwrap::indent(text, "    ")
}

fn machine_operation(operator: Operator, a: &Code, b: &Code) -> Code {
    let symbol = match operator {
        Operator::Divide => "/",
        _ => operator.symbol(),
    };
    a.infix(symbol, operator.precedence(), b)
}

fn signed_literal(text: String, number: Int) -> Code {
    match number {
        ..0 => Code::new(text, Precedence::Sign),
        _ => Code::atom(text),
    }
}

/// A string in double quotes. `escape` spells each character that is not printable ASCII.
fn quoted(text: &str, escape: impl Fn(char) -> String) -> String {
    let spelt = text.chars().map(|character| match character {
        '"' | '\\' => format!("\\{character}"),
        '\n' => "\\n".into(),
        ' '..='~' if character != '?' => character.into(),
        _ => escape(character),
    });
    format!("\"{}\"", String::from_iter(spelt))
}
