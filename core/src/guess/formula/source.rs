//! A formula as C++11 or Python: the functions of the words that it uses, and `first_wins`.

use super::eval::Formula;
use super::expr::Expr;
use super::sequence::Sequence;
use super::vocabulary::WORDS;
use super::word::{CONDITION, Eval, Word};
use super::wording::cases;
use crate::guess::domain::{Domain, Limit};
use crate::model::call::Play;
use crate::source::{self, PRIMALITY, PRIME_FACTOR};
use crate::words::list;

#[derive(Clone, Copy, PartialEq)]
pub(in crate::guess) enum Language {
    Cpp,
    Python,
}

impl Language {
    fn pick<T>(self, cpp: T, python: T) -> T {
        match self {
            Self::Cpp => cpp,
            Self::Python => python,
        }
    }

    /// Source that defines `first_wins`.
    pub(in crate::guess) fn source(self, formula: &Formula, domain: &Domain) -> String {
        let frame = self.pick(include_str!("frame.cpp.in"), include_str!("frame.py.in"));
        let answer = match formula.shape.heaps {
            Some(1) if formula.shape.grundy => {
                let values = self.pick("each(heaps, formula)", "[formula(n) for n in heaps]");
                format!("nim_sum({values})")
            }
            Some(count) => {
                let call = if count == 1 {
                    "formula(heaps[0])"
                } else {
                    "formula(heaps)"
                };
                self.pick(
                    format!("heaps.size() == {count} ? {call} : no_answer()"),
                    format!("{call} if len(heaps) == {count} else no_answer()"),
                )
            }
            None => "formula(heaps)".into(),
        };
        let functions = self.with_helpers(self.formula(formula), &answer);
        frame
            .replace("@functions@\n", &functions)
            .replace("@answer@", &answer)
            .replace("@checks@\n", &self.checks(domain))
    }

    /// The statements that refuse `heaps` outside the domain, and sort them if it does.
    fn checks(self, domain: &Domain) -> String {
        let check = |limit: &Limit| {
            let length = self.pick("heaps.size()", "len(heaps)");
            let unsorted = |from, cpp_range: String, python_flag| {
                self.pick(
                    format!("{length} > {from} && !std::is_sorted({cpp_range})"),
                    format!("list(heaps[{from}:]) != sorted(heaps[{from}:]{python_flag})"),
                )
            };
            let is_outside = match *limit {
                Limit::OneHeap => format!("{length} != 1"),
                Limit::Exactly(count) => format!("{length} != {count}"),
                Limit::AtLeast(count) => format!("{length} < {count}"),
                Limit::AtMost(count) => format!("{length} > {count}"),
                Limit::RisingFrom(from) => {
                    unsorted(from, format!("heaps.begin() + {from}, heaps.end()"), "")
                }
                Limit::FallingFrom(from) => unsorted(
                    from,
                    format!("heaps.rbegin(), heaps.rend() - {from}"),
                    ", reverse=True",
                ),
            };
            let why = limit.refusal();
            self.pick(
                format!("    if ({is_outside})\n        conjecture::no_answer({why:?});\n"),
                format!("    if {is_outside}:\n        no_answer({why:?})\n"),
            )
        };
        let sort = self.pick(
            "    std::sort(heaps.begin(), heaps.end());\n",
            "    heaps = sorted(heaps)\n",
        );
        let checks = domain.limits.iter().map(check);
        checks.chain(domain.sorts.then(|| sort.into())).collect()
    }

    /// Puts before `source` every function that it or `caller` calls.
    pub(super) fn with_helpers(self, mut source: String, caller: &str) -> String {
        let words = (WORDS.iter().rev())
            .filter(|word| !self.code(word).contains("{0}"))
            .map(|word| (word.name, self.define(word)));
        let others = [
            ("prime_factors", self.prime_factors()),
            ("each", self.pick(include_str!("each.cpp.in"), "").into()),
        ];
        for (name, definition) in words.chain(others) {
            if calls(&source, name) || calls(caller, name) {
                source = definition + self.pick("\n", "\n\n") + &source;
            }
        }
        source
    }

    fn prime_factors(self) -> String {
        let language = self.pick(source::Language::Cpp, source::Language::Python);
        let writer = source::Writer::new(language, Play::Normal);
        let helpers = writer.definitions([PRIMALITY, PRIME_FACTOR].map(|text| writer.fill(text)));
        writer
            .with("helpers", helpers)
            .fill(include_str!("prime_factors.in"))
            + "\n"
    }

    fn code(self, word: &Word) -> &'static str {
        self.pick(word.cpp, word.python)
    }

    fn define(self, word: &Word) -> String {
        let parameters: &[_] = match word.eval {
            Eval::Unary(_) => &["n"],
            Eval::Binary(_) => &["a", "b"],
            Eval::View(_) | Eval::Fold(_) => &["v"],
            Eval::Lookup(_) => &["v", "n"],
        };
        let result = match word.eval {
            Eval::View(_) => self.pick("list", "List[int]"),
            _ if word.has(CONDITION) => "bool",
            _ => self.pick("number", "int"),
        };
        self.function(result, word.name, parameters, self.code(word))
    }

    fn function(self, result: &str, name: &str, parameters: &[&str], body: &str) -> String {
        // A C++ function that changes its list gets a copy.
        let changes = ["sort(", "v = ", "v.erase", "v.p", "v[i] = ", "v[i - 1] = "];
        let copies = changes.iter().any(|change| body.contains(change));
        let parameter = |&name: &&str| match (self, name) {
            (Self::Cpp, "v") if copies => "list v".into(),
            (Self::Cpp, "v" | "heaps") => format!("const list& {name}"),
            (Self::Cpp, _) => format!("number {name}"),
            (Self::Python, "v" | "heaps") => format!("{name}: List[int]"),
            (Self::Python, _) => format!("{name}: int"),
        };
        let parameters = list(parameters.iter().map(parameter));
        let indent = |line: &str| format!("    {line}").trim_end().to_owned() + "\n";
        let body: String = body.lines().map(indent).collect();
        self.pick(
            format!("inline {result} {name}({parameters}) {{\n{body}}}\n"),
            format!("def {name}({parameters}) -> {result}:\n{body}"),
        )
    }

    /// The function `formula`, after that of its sequence if it has one.
    fn formula(self, formula: &Formula) -> String {
        let writer = Writer {
            language: self,
            heaps: formula.shape.heaps,
        };
        let branch = |case: String, then: String| {
            self.pick(
                format!("if ({case}) return {then};\n"),
                format!("if {case}:\n    return {then}\n"),
            )
        };
        let mut body = String::new();
        for (at, answer) in &formula.exceptions {
            let case = match (formula.shape.heaps, &at[..]) {
                (Some(1), &[heap]) => format!("n == {}", self.constant(heap)),
                _ => format!("heaps == {}", self.constants(at)),
            };
            body += &branch(case, self.constant(*answer));
        }
        let (cases, last) = cases(&formula.body);
        for (case, then) in cases {
            body += &branch(writer.expr(case), writer.expr(then));
        }
        body += &format!("return {}{}", writer.expr(last), self.pick(";", ""));
        let parameter = if formula.shape.heaps == Some(1) {
            "n"
        } else {
            "heaps"
        };
        if self == Self::Cpp && formula.exceptions.is_empty() && formula.body.parts().is_empty() {
            body = format!("(void){parameter};\n{body}");
        }
        let function = self.function(self.pick("number", "int"), "formula", &[parameter], &body);
        let sequence = formula
            .body
            .nodes()
            .into_iter()
            .find_map(|node| match node {
                Expr::Terms(sequence, _) => Some(self.sequence(sequence) + self.pick("\n", "\n\n")),
                _ => None,
            });
        sequence.unwrap_or_default() + &function
    }

    fn sequence(self, sequence: &Sequence) -> String {
        let back = |lag| self.pick(format!("v[v.size() - {lag}]"), format!("v[-{lag}]"));
        let apply = |name, a: String, b: String| {
            self.apply(super::vocabulary::word(name), &[(a, true), (b, true)])
                .0
        };
        let mut next = match sequence.adds_previous {
            true => apply("plus", back(1), back(sequence.lag)),
            false => apply("times", self.constant(sequence.factor), back(sequence.lag)),
        };
        if sequence.offset != 0 {
            let name = if sequence.offset > 0 { "plus" } else { "minus" };
            next = apply(name, next, self.constant(sequence.offset.unsigned_abs()));
        }
        if sequence.divisor > 1 {
            next = format!("({next}) {} {}", self.pick("/", "//"), sequence.divisor);
        }
        let start = self.constants(&sequence.start);
        let body = self.pick(
            format!(
                "list v = {start};\nwhile (v.back() <= n) v.push_back({next});\n\
                 v.erase(std::upper_bound(v.begin(), v.end(), n), v.end());\nreturn v;"
            ),
            format!(
                "v = {start}\nwhile v[-1] <= n:\n    v.append({next})\n\
                 return [x for x in v if x <= n]"
            ),
        );
        self.function(self.pick("list", "List[int]"), "terms_up_to", &["n"], &body)
    }

    fn constant(self, number: u64) -> String {
        let large = self == Self::Cpp && number > i32::MAX as u64;
        format!("{number}{}", if large { "ULL" } else { "" })
    }

    fn constants(self, numbers: &[u64]) -> String {
        let numbers: Vec<_> = numbers.iter().map(|&n| self.constant(n)).collect();
        let numbers = numbers.join(", ");
        self.pick(format!("list{{{numbers}}}"), format!("[{numbers}]"))
    }

    /// A word on its arguments. Each comes, as the result does, with whether it needs no brackets.
    pub(super) fn apply(self, word: &Word, arguments: &[(String, bool)]) -> (String, bool) {
        let code = self.code(word);
        if !code.contains("{0}") {
            let arguments = list(arguments.iter().map(|argument| &argument.0));
            return (format!("{}({arguments})", word.name), true);
        }
        let is_call = code.contains("({0})") || code.contains("({0}, {1})");
        // Python compares after all of its arithmetic.
        let compares = self == Self::Python && word.has(CONDITION) && !code.contains('%');
        let mut text = code.to_owned();
        for (hole, (argument, tight)) in ["{0}", "{1}"].into_iter().zip(arguments) {
            let bare = *tight || is_call || compares;
            text = text.replace(hole, &bracketed(argument, bare));
        }
        (text, code.ends_with(')'))
    }
}

fn bracketed(text: &str, bare: bool) -> String {
    if bare {
        text.into()
    } else {
        format!("({text})")
    }
}

/// Whether `source` calls the function `name`.
fn calls(source: &str, name: &str) -> bool {
    let in_name = |c: char| c.is_alphanumeric() || "_.:".contains(c);
    let call = format!("{name}(");
    let mut places = source.match_indices(&call);
    places.any(|(place, _)| !source[..place].ends_with(in_name))
}

struct Writer {
    language: Language,
    heaps: Option<usize>,
}

impl Writer {
    fn expr(&self, expr: &Expr) -> String {
        self.piece(expr).0
    }

    /// Source, and whether it needs no brackets as an operand.
    fn piece(&self, expr: &Expr) -> (String, bool) {
        let language = self.language;
        let operand = |part: &Expr| {
            let (text, tight) = self.piece(part);
            bracketed(
                &text,
                tight || matches!(part, Expr::Apply(..) | Expr::Not(_)),
            )
        };
        let tight = match expr {
            Expr::Number(number) => language.constant(*number),
            Expr::Heap(index) => match (self.heaps, language) {
                (Some(1), _) => "n".into(),
                (None, Language::Cpp) => format!("item(heaps, {index})"),
                _ => format!("heaps[{index}]"),
            },
            Expr::Heaps => "heaps".into(),
            Expr::Item => "x".into(),
            Expr::Numbers(numbers) => language.constants(numbers),
            Expr::Terms(_, most) => format!("terms_up_to({})", self.expr(most)),
            Expr::Each(parts) => {
                let (list, term) = (self.expr(&parts[0]), self.expr(&parts[1]));
                language.pick(
                    format!("each({list}, [&](number x) -> number {{ return {term}; }})"),
                    format!("[{term} for x in {list}]"),
                )
            }
            Expr::Apply(word, arguments) => {
                let arguments: Vec<_> = arguments.iter().map(|part| self.piece(part)).collect();
                return language.apply(word, &arguments);
            }
            Expr::Recur(heap) => {
                let heap = operand(heap);
                language.pick(
                    format!("formula({heap} < n ? {heap} : no_answer())"),
                    format!("formula({heap} if {heap} < n else no_answer())"),
                )
            }
            Expr::Not(condition) => return (self.opposite(condition), false),
            Expr::And(parts) | Expr::Or(parts) => {
                let joint = match expr {
                    Expr::And(_) => language.pick(" && ", " and "),
                    _ => language.pick(" || ", " or "),
                };
                return (parts.each_ref().map(operand).join(joint), false);
            }
            Expr::If(parts) => {
                let [case, then, otherwise] = parts.each_ref().map(operand);
                let text = language.pick(
                    format!("{case} ? number({then}) : number({otherwise})"),
                    format!("{then} if {case} else {otherwise}"),
                );
                return (text, false);
            }
        };
        (tight, true)
    }

    fn opposite(&self, condition: &Expr) -> String {
        let (text, tight) = self.piece(condition);
        match condition.as_call().0 {
            "equals" => text.replacen(" == ", " != ", 1),
            "is_less" => text.replacen(" < ", " >= ", 1),
            "is_odd" => text.replacen(" == 1", " == 0", 1),
            _ => self.language.pick("!", "not ").to_owned() + &bracketed(&text, tight),
        }
    }
}
