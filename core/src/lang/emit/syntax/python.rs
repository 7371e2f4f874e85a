//! Python 3.8. Its integers have no limit, and every list of the language is a `list`.

use super::super::types::{Scalar, Storage};
use super::{Code, Context, Counting, Heading, Syntax, commas, indent, quoted, signed_literal};
use crate::lang::integer::{Comparison, Int, Operator, Precedence};
use crate::lang::interval::Interval;

pub(crate) struct Python(pub Context);

impl Python {
    fn heading_with(&self, heading: &Heading, result: &str) -> String {
        let argument =
            |(name, storage): &(String, Storage)| format!("{name}: {}", self.type_name(*storage));
        let arguments = Vec::from_iter(heading.arguments.iter().map(argument));
        format!("def {}({}) -> {result}", heading.name, commas(&arguments))
    }
}

impl Syntax for Python {
    fn context(&self) -> &Context {
        &self.0
    }

    fn limits(&self) -> Interval {
        Interval::ANY
    }

    fn type_name(&self, storage: Storage) -> String {
        match storage.scalar {
            _ if storage.depth > 0 => {
                self.need("<typing.List>");
                format!("List[{}]", self.type_name(storage.item()))
            }
            Scalar::Truth => "bool".into(),
            _ => "int".into(),
        }
    }

    fn literal(&self, number: Int, _: Option<Scalar>) -> Code {
        signed_literal(number.to_string(), number)
    }

    fn text(&self, text: &str) -> Code {
        Code::atom(quoted(text, |character| match character {
            '?' => "?".into(),
            '\0'..='\u{ffff}' => format!("\\u{:04x}", u32::from(character)),
            _ => format!("\\U{:08x}", u32::from(character)),
        }))
    }

    fn cast(&self, code: &Code, from: Scalar, _: Scalar) -> Code {
        match from {
            Scalar::Truth => Code::atom(format!("int({code})")),
            _ => code.clone(),
        }
    }

    fn truth(&self, truth: bool) -> Code {
        Code::atom(if truth { "True" } else { "False" })
    }

    fn not(&self, code: &Code) -> Code {
        Code::new(format!("not {}", code.tight()), Precedence::Not)
    }

    fn and(&self, a: &Code, b: &Code) -> Code {
        a.infix("and", Precedence::And, b)
    }

    fn or(&self, a: &Code, b: &Code) -> Code {
        a.infix("or", Precedence::Or, b)
    }

    fn choice(&self, condition: &Code, then: &Code, otherwise: &Code) -> Code {
        let [condition, then] = [condition, then].map(|part| part.at(Precedence::Or));
        Code::new(
            format!("{then} if {condition} else {otherwise}"),
            Precedence::If,
        )
    }

    fn operation(&self, operator: Operator, _: Scalar, a: &Code, b: &Code) -> Code {
        a.infix(operator.symbol(), operator.precedence(), b)
    }

    fn exact_operation(&self, operator: Operator, scalar: Scalar, a: &Code, b: &Code) -> Code {
        self.operation(operator, scalar, a, b)
    }

    fn extreme(&self, name: &str, _: Scalar, a: &Code, b: &Code) -> Code {
        Code::atom(format!("{name}({a}, {b})"))
    }

    fn extreme_item(&self, name: &str, list: &Code) -> Code {
        Code::atom(format!("{name}({list})"))
    }

    fn length(&self, list: &Code) -> Code {
        Code::atom(format!("len({list})"))
    }

    fn list(&self, _: Storage, items: &[Code]) -> Code {
        Code::atom(format!("[{}]", commas(items)))
    }

    fn loop_items(&self, _: Storage, items: &[Code]) -> Code {
        let comma = if items.len() == 1 { "," } else { "" };
        Code::atom(format!("({}{comma})", commas(items)))
    }

    fn copy(&self, list: &Code) -> Code {
        Code::atom(format!("list({list})"))
    }

    fn compare_lists(&self, a: &Code, comparison: Comparison, b: &Code, _: usize) -> Code {
        a.compare(comparison, b)
    }

    fn growing_list(&self, name: &str, _: Storage) -> String {
        format!("{name} = []")
    }

    fn push(&self, name: &str, item: &Code) -> String {
        format!("{name}.append({item})")
    }

    fn sort(&self, name: &str, _: Storage) -> String {
        format!("{name}.sort()")
    }

    fn constant_list(&self, name: &str, _: Storage, items: &str) -> String {
        format!("{name} = [\n{}\n]", indent(items))
    }

    fn statement(&self, code: Code) -> String {
        code.text
    }

    fn declare(&self, _: &str, _: Storage) -> Option<String> {
        None
    }

    fn define(&self, name: &str, _: Storage, value: &Code, _: bool) -> String {
        format!("{name} = {value}")
    }

    fn each_loop(&self, name: &str, _: Storage, list: &Code) -> String {
        format!("for {name} in {list}")
    }

    fn counting_loop(&self, counting: &Counting) -> String {
        let one = Code::atom("1");
        let stop = match counting.goes_on {
            Comparison::AtMost => counting.end.infix("+", Precedence::Sum, &one),
            _ => counting.end.clone(),
        };
        let step = match (&counting.stride, counting.rises()) {
            (stride, true) => stride.clone(),
            (stride, false) => Some(stride.as_ref().unwrap_or(&one).negated()),
        };
        let start =
            Some(counting.start.clone()).filter(|start| start.text != "0" || step.is_some());
        let bounds = Vec::from_iter([start, Some(stop), step].into_iter().flatten());
        format!("for {} in range({})", counting.name, commas(&bounds))
    }

    fn while_loop(&self, condition: &Code) -> String {
        format!("while {condition}")
    }

    fn if_line(&self, condition: &Code, follows_else: bool) -> String {
        format!("{} {condition}", if follows_else { "elif" } else { "if" })
    }

    fn compound(&self, branches: &[(String, String)]) -> String {
        let branches = branches.iter().map(|(first, body)| {
            let body = if body.is_empty() { "pass" } else { body };
            format!("{first}:\n{}", indent(body))
        });
        Vec::from_iter(branches).join("\n")
    }

    fn short_compound(&self, first: String, statement: String) -> String {
        self.compound(&[(first, statement)])
    }

    fn table(&self, name: &str, value: &str) -> String {
        format!("{name} = {value}")
    }

    fn table_items(&self, items: &str) -> String {
        format!("[\n{}\n]", indent(items))
    }

    fn closure(&self, argument: &str, result: &Code) -> Code {
        Code::atom(format!("lambda {argument}: {result}"))
    }

    fn print_line(&self, parts: &[Code]) -> String {
        let joint = if parts.len() > 1 { ", sep=\"\"" } else { "" };
        format!("print({}{joint})", commas(parts))
    }

    fn optional_heading(&self, heading: &Heading) -> String {
        self.need("<typing.Optional>");
        self.heading_with(heading, "Optional[List[int]]")
    }

    fn optional(&self, list: Option<Code>) -> Code {
        list.unwrap_or(Code::atom("None"))
    }

    fn heading(&self, heading: &Heading) -> String {
        let result = heading.result.map(|result| self.type_name(result));
        self.heading_with(heading, result.as_deref().unwrap_or("None"))
    }

    fn comment_mark(&self) -> &'static str {
        "#"
    }

    fn gap(&self) -> &'static str {
        "\n\n\n"
    }
}
