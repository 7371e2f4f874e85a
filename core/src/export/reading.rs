//! The function `main`: it reads the input, refuses what has no answer, and prints the words.

use super::request::{Request, Subject};
use super::solution::Solution;
use super::takes::{self, USUAL_LIMIT};
use crate::lang::format::{Format, Opening};
use crate::model::formula::{Formula, Number, Takes};
use crate::source::{Writer, template};

/// What the program reads and prints, in words.
pub(super) fn describe(request: &Request) -> String {
    let limit = request
        .up_to
        .map(|last| format!(" No heap may exceed {last}."));
    let input = request
        .format
        .map_or("one position a line".into(), |format| {
            let text = format.to_string();
            let items = text.rsplit(": ").next().unwrap_or_default();
            match format.opening {
                Opening::OneCase => items.to_owned(),
                Opening::Count => format!("a count of cases, and then {items} for each"),
                Opening::UntilEnd => format!("{items} for each case, until the input ends"),
                Opening::UntilZero => format!("{items} for each case, until one starts with 0"),
            }
        });
    format!(
        "Reads {input}, and prints who wins.{}",
        limit.unwrap_or_default()
    )
}

pub(super) fn main(
    writer: &Writer,
    subject: &Subject,
    formula: &Formula,
    request: &Request,
    solution: &Solution,
    words: [&str; 2],
) -> String {
    let mut case = Statements {
        writer,
        lines: Vec::new(),
        has_checks: false,
    };
    let mut arguments = vec!["heaps".to_owned()];
    if let Some(format) = request.format {
        if !solution.takes_list {
            arguments = format.heaps().map(|item| variable(&item.name)).collect();
        }
        case.read(format, formula, solution.takes_list);
    }
    let least = subject.least_heap();
    if solution.takes_list {
        case.check_list(formula, least, request);
    } else {
        arguments
            .iter()
            .for_each(|heap| case.check_heap(heap, heap, least, request.up_to));
    }
    if let (Subject::Family { .. }, Some(format)) = (subject, request.format) {
        case.parameters(format, formula, request.up_to);
        arguments.extend(
            solution
                .items
                .iter()
                .map(|&item| variable(&format.items[format.parameters[item]].name)),
        );
        arguments.extend(matches!(formula, Formula::Subtraction(_)).then(|| "takes".into()));
    }
    let [first, second] =
        words.map(|word| writer.text(&format!("{word}{}", writer.pick("\n", ""))));
    let first_wins = format!("first_wins({})", arguments.join(", "));
    case.add(
        format!("std::cout << ({first_wins} ? {first} : {second});"),
        format!("print({first} if {first_wins} else {second})"),
    );
    let opening = request.format.map(|format| format.opening);
    writer
        .flag("checks", case.has_checks)
        .flag("lines", opening.is_none())
        .flag("one_case", opening == Some(Opening::OneCase))
        .flag("count", opening == Some(Opening::Count))
        .flag("until_end", opening == Some(Opening::UntilEnd))
        .flag("until_zero", opening == Some(Opening::UntilZero))
        .flag("beyond_ascii", !words.iter().all(|word| word.is_ascii()))
        .with("case", case.lines.join("\n"))
        .fill(template!("main"))
}

/// The variable of an item. Only a letter with digits is sure to be no keyword, macro or name of ours.
fn variable(name: &str) -> String {
    let is_safe = name.bytes().skip(1).all(|byte| byte.is_ascii_digit());
    format!("{name}{}", if is_safe { "" } else { "_" })
}

/// The statements of one case.
struct Statements<'a> {
    writer: &'a Writer,
    lines: Vec<String>,
    has_checks: bool,
}

impl Statements<'_> {
    fn add(&mut self, cpp: impl Into<String>, python: impl Into<String>) {
        self.lines.push(self.writer.pick(cpp.into(), python.into()));
    }

    fn refuse_if(&mut self, condition: &str, why: &str) {
        self.has_checks = true;
        self.add(
            format!("if ({condition}) refuse(\"{why}\");"),
            format!("if {condition}:\n    refuse(\"{why}\")"),
        );
    }

    fn append(&mut self, list: &str, value: &str) {
        self.add(
            format!("{list}.push_back({value});"),
            format!("{list}.append({value})"),
        );
    }

    fn read(&mut self, format: &Format, formula: &Formula, takes_list: bool) {
        let lists = [
            ("heaps", takes_list),
            (
                "takes",
                matches!(formula, Formula::Subtraction(_)) && !format.parameters.is_empty(),
            ),
        ];
        for (list, _) in lists.iter().filter(|(_, is_used)| *is_used) {
            self.add(
                format!("std::vector<unsigned long long> {list};"),
                format!("{list}: List[int] = []"),
            );
        }
        for piece in &format.pieces {
            let index = piece.items.start;
            let is_heap = format.position.contains(&vec![index]);
            let name = variable(&format.items[index].name);
            if let Some(length) = &piece.length {
                let length = variable(&length.to_string());
                let list = if is_heap { "heaps" } else { "takes" };
                // No room is made in advance, since a faulty length may be 1e18.
                self.add(
                    format!(
                        "for (auto left = {length}; left > 0; --left) {list}.push_back(read());"
                    ),
                    format!("{list}.extend(read() for _ in range({length}))"),
                );
                continue;
            }
            self.add(
                format!("const auto {name} = read();"),
                format!("{name} = read()"),
            );
            if index == 0 && format.opening == Opening::UntilZero {
                self.add(
                    format!("if ({name} == 0) break;"),
                    format!("if {name} == 0:\n    break"),
                );
            }
            if is_heap && takes_list {
                self.append("heaps", &name);
            }
        }
    }

    fn check_heap(&mut self, heap: &str, name: &str, least: u64, up_to: Option<u64>) {
        if least > 0 {
            self.refuse_if(
                &format!("{heap} < {least}"),
                &format!("{name} must be at least {least}"),
            );
        }
        if let Some(last) = up_to.filter(|&last| last < u64::MAX) {
            let condition = format!("{heap} > {}", self.writer.number(last));
            self.refuse_if(&condition, &format!("{name} must be at most {last}"));
        }
    }

    fn check_list(&mut self, formula: &Formula, least: u64, request: &Request) {
        let count = self.writer.pick("heaps.size()", "len(heaps)");
        match formula {
            _ if request.heap_count().is_some() => {}
            Formula::Wythoff | Formula::Euclid => {
                self.refuse_if(&format!("{count} != 2"), "there must be 2 heaps")
            }
            Formula::FibonacciNim => {
                let condition = self.writer.pick(
                    "heaps.empty() || heaps.size() > 2",
                    "not 1 <= len(heaps) <= 2",
                );
                self.refuse_if(condition, "a position is n, or n and the largest take");
            }
            _ => {}
        }
        let start = self.lines.len();
        self.check_heap("heap", "a heap", least, request.up_to);
        if self.lines.len() > start {
            let checks = textwrap::indent(&self.lines.split_off(start).join("\n"), "    ");
            self.add(
                format!("for (const auto heap : heaps) {{\n{checks}\n}}"),
                format!("for heap in heaps:\n{checks}"),
            );
        }
    }

    /// Checks the parameters, and finishes the list `takes` if the formula has one.
    fn parameters(&mut self, format: &Format, formula: &Formula, up_to: Option<u64>) {
        let writer = self.writer;
        let number = |number| match number {
            Number::Fixed(value) => writer.number(value),
            Number::Item(item) => variable(&format.items[format.parameters[item]].name),
        };
        let mut require_order = |low: Number, high: Number| {
            if low != high && !matches!((low, high), (Number::Fixed(_), Number::Fixed(_))) {
                let (low, high) = (number(low), number(high));
                let why = format!("{high} must be at least {low}").replace("ULL", "");
                self.refuse_if(&format!("{high} < {low}"), &why);
            }
        };
        match *formula {
            Formula::OneTwoK { k } | Formula::Moore { k } => require_order(Number::Fixed(1), k),
            Formula::Interval { least, most } => {
                require_order(Number::Fixed(1), least);
                require_order(least, most);
            }
            Formula::Subtraction(ref set) => {
                for takes in set {
                    match *takes {
                        Takes::Range(least, most) => require_order(least, most),
                        Takes::Powers(base) => require_order(Number::Fixed(2), base),
                        _ => {}
                    }
                }
                let singles = takes::singles(set, &number).join(", ");
                if !singles.is_empty() {
                    self.add(
                        format!("takes.insert(takes.end(), {{{singles}}});"),
                        format!("takes += [{singles}]"),
                    );
                }
                let limit = up_to
                    .filter(|_| takes::need_a_limit(set))
                    .unwrap_or(USUAL_LIMIT);
                let loops = takes::loops(writer, set, limit, &number);
                self.lines.extend((!loops.is_empty()).then_some(loops));
                self.add("std::sort(takes.begin(), takes.end());", "takes.sort()");
                let condition = writer.pick(
                    "takes.empty() || takes[0] == 0",
                    "not takes or takes[0] == 0",
                );
                self.refuse_if(condition, "there must be amounts, each at least 1");
            }
            _ => {}
        }
    }
}
