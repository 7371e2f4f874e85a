//! C++11, with no extension: a number that may need more than 64 bits is a `Wide`.

use super::super::types::{SIGNED, Scalar, Storage, UNSIGNED};
use super::{Code, Context, Heading, Syntax};
use super::{SHORT_LINE, commas, indent, machine_operation, quoted, signed_literal};
use crate::lang::integer::{Comparison, Int, Operator, Precedence};
use crate::lang::interval::Interval;

pub(crate) struct Cpp(pub Context);

impl Cpp {
    fn heading_with(&self, heading: &Heading, result: &str, last: Option<String>) -> String {
        let argument =
            |(name, storage): &(String, Storage)| format!("{} {name}", self.reader(*storage));
        let arguments = Vec::from_iter(heading.arguments.iter().map(argument).chain(last));
        let inline = if heading.is_inline { "inline " } else { "" };
        format!("{inline}{result} {}({})", heading.name, commas(&arguments))
    }

    /// The type of a variable that is only read.
    fn reader(&self, storage: Storage) -> String {
        match storage.depth {
            0 => self.type_name(storage),
            _ => format!("const {}&", self.type_name(storage)),
        }
    }
}

impl Syntax for Cpp {
    fn context(&self) -> &Context {
        &self.0
    }

    fn limits(&self) -> Interval {
        Interval::ANY
    }

    fn scalar_for(&self, range: Interval) -> Scalar {
        match range {
            _ if range.is_within(UNSIGNED) => Scalar::Unsigned,
            _ if range.is_within(SIGNED) => Scalar::Signed,
            _ => Scalar::Wide,
        }
    }

    fn type_name(&self, storage: Storage) -> String {
        match storage.scalar {
            _ if storage.depth > 0 => {
                self.need("<vector>");
                format!("std::vector<{}>", self.type_name(storage.item()))
            }
            Scalar::Truth => "bool".into(),
            Scalar::Signed => "long long".into(),
            Scalar::Length | Scalar::Unsigned if self.0.is_public.get() => {
                "unsigned long long".into()
            }
            Scalar::Length | Scalar::Unsigned => {
                self.need("u64");
                "u64".into()
            }
            Scalar::Wide => {
                self.need("wide");
                self.helper("Wide")
            }
        }
    }

    fn literal(&self, number: Int, scalar: Option<Scalar>) -> Code {
        let wide = || self.type_name(Storage::of(Scalar::Wide));
        let suffix = match scalar {
            _ if number <= SIGNED.least || number > UNSIGNED.most => {
                let high = self.literal(
                    (number >> 64) + Int::from(number >> 64 == SIGNED.least),
                    None,
                );
                let high = match number >> 64 == SIGNED.least {
                    true => format!("{high} - 1"),
                    false => high.text,
                };
                return match scalar {
                    Some(Scalar::Signed) => Code::atom(format!("({}LL - 1)", number + 1)),
                    _ => Code::atom(format!("{}({high}, {}ULL)", wide(), number as u64)),
                };
            }
            Some(Scalar::Wide) => {
                return Code::atom(format!("{}({})", wide(), self.literal(number, None)));
            }
            Some(Scalar::Signed) => "LL",
            Some(_) => "ULL",
            None if number > SIGNED.most => "ULL",
            None => "",
        };
        signed_literal(format!("{number}{suffix}"), number)
    }

    fn text(&self, text: &str) -> Code {
        // Two question marks may open a trigraph.
        let has_trigraph = text.contains("??");
        let literal = quoted(text, |character| match character {
            '?' if has_trigraph => "\\?".into(),
            '?' => "?".into(),
            _ => String::from_iter(
                character
                    .to_string()
                    .bytes()
                    .map(|byte| format!("\\{byte:03o}")),
            ),
        });
        if !text.contains('\0') {
            return Code::atom(literal);
        }
        self.need("<string>");
        Code::atom(format!("std::string({literal}, {})", text.len()))
    }

    fn cast(&self, code: &Code, from: Scalar, to: Scalar) -> Code {
        let name = self.type_name(Storage::of(to));
        match (from, to) {
            (Scalar::Wide, Scalar::Unsigned) => Code::atom(format!("{}.low", code.tight())),
            (Scalar::Wide, _) => {
                Code::new(format!("({name}) {}.low", code.tight()), Precedence::Sign)
            }
            (_, Scalar::Wide) => Code::atom(format!("{name}({code})")),
            _ => Code::new(format!("({name}) {}", code.tight()), Precedence::Sign),
        }
    }

    fn operation(&self, operator: Operator, scalar: Scalar, a: &Code, b: &Code) -> Code {
        if scalar == Scalar::Wide {
            self.need(match operator {
                Operator::Add | Operator::Subtract => "wide",
                Operator::Multiply | Operator::Power => "wide_product",
                Operator::Divide | Operator::Modulo => "wide_quotient",
                _ => "wide_bits",
            });
        }
        machine_operation(operator, a, b)
    }

    fn exact_operation(&self, operator: Operator, scalar: Scalar, a: &Code, b: &Code) -> Code {
        let plain = self.operation(operator, scalar, a, b);
        let name = match operator {
            Operator::Power => "power",
            Operator::Divide => "floor_divide",
            Operator::Modulo => "floor_modulo",
            _ if scalar == Scalar::Wide => return plain,
            Operator::Add => "add_exact",
            _ => "subtract_exact",
        };
        self.call_snippet(name, &[a.clone(), b.clone()])
    }

    fn extreme(&self, name: &str, scalar: Scalar, a: &Code, b: &Code) -> Code {
        self.need("<algorithm>");
        match scalar {
            Scalar::Wide => {
                let wide = self.type_name(Storage::of(scalar));
                Code::atom(format!("std::{name}<{wide}>({a}, {b})"))
            }
            _ => Code::atom(format!("std::{name}({a}, {b})")),
        }
    }

    fn extreme_item(&self, name: &str, list: &Code) -> Code {
        self.need("<algorithm>");
        let text = format!("*std::{name}_element({list}.begin(), {list}.end())");
        Code::new(text, Precedence::Sign)
    }

    fn length(&self, list: &Code) -> Code {
        Code::atom(format!("{}.size()", list.tight()))
    }

    fn list(&self, storage: Storage, items: &[Code]) -> Code {
        Code::atom(format!("{}{{{}}}", self.type_name(storage), commas(items)))
    }

    fn loop_items(&self, _: Storage, items: &[Code]) -> Code {
        self.need("<initializer_list>");
        Code::atom(format!("{{{}}}", commas(items)))
    }

    fn compare_lists(&self, a: &Code, comparison: Comparison, b: &Code, _: usize) -> Code {
        a.compare(comparison, b)
    }

    fn growing_list(&self, name: &str, storage: Storage) -> String {
        format!("{} {name};", self.type_name(storage))
    }

    fn push(&self, name: &str, item: &Code) -> String {
        format!("{name}.push_back({item});")
    }

    fn sort(&self, name: &str, _: Storage) -> String {
        self.need("<algorithm>");
        format!("std::sort({name}.begin(), {name}.end());")
    }

    fn constant_list(&self, name: &str, storage: Storage, items: &str) -> String {
        let list = self.type_name(storage);
        format!("const {list} {name} = {{\n{}}};", indent(items))
    }

    fn define(&self, name: &str, storage: Storage, value: &Code, is_constant: bool) -> String {
        let constant = if is_constant { "const " } else { "" };
        format!("{constant}{} {name} = {value};", self.type_name(storage))
    }

    fn discard(&self, name: &str) -> Option<String> {
        Some(format!("(void) {name};"))
    }

    fn each_loop(&self, name: &str, storage: Storage, list: &Code) -> String {
        format!("for ({} {name} : {list})", self.reader(storage))
    }

    fn table(&self, name: &str, value: &str) -> String {
        self.need("<vector>");
        format!("const std::vector<unsigned> {name} = {value};")
    }

    fn closure(&self, argument: &str, result: &Code) -> Code {
        Code::atom(format!(
            "[&](const std::vector<u64>& {argument}) {{ return {result}; }}"
        ))
    }

    fn print_line(&self, parts: &[Code]) -> String {
        let parts = String::from_iter(parts.iter().map(|part| format!(" << {}", part.tight())));
        format!("std::cout{parts} << '\\n';")
    }

    /// The list goes to a last argument, and the result says whether there is one.
    fn optional_heading(&self, heading: &Heading) -> String {
        let list = heading.result.map(|list| self.type_name(list) + "& next");
        self.heading_with(heading, "bool", list)
    }

    fn optional(&self, list: Option<Code>) -> Code {
        Code::atom(list.map_or("false".into(), |list| format!("next = {list}, true")))
    }

    fn function(&self, heading: String, body: String, is_one_statement: bool) -> String {
        match is_one_statement
            && body.lines().count() == 1
            && heading.len() + body.len() < SHORT_LINE
        {
            true => format!("{heading} {{ {body} }}"),
            false => self.compound(&[(heading, body)]),
        }
    }

    fn heading(&self, heading: &Heading) -> String {
        let result = heading.result.map(|result| self.type_name(result));
        self.heading_with(heading, result.as_deref().unwrap_or("void"), None)
    }
}
