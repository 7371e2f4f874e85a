//! Java 8. Every number is a `long`, and no name needs an import. A step with no value throws an
//! `ArithmeticException`, as `Math.addExact` does.

use super::super::types::{SIGNED, Scalar, Storage};
use super::{Code, Context, Heading, Syntax, commas, indent, quoted, signed_literal};
use crate::lang::integer::{Comparison, Int, Operator, Precedence};
use crate::lang::interval::Interval;

pub(crate) struct Java(pub Context);

impl Syntax for Java {
    fn context(&self) -> &Context {
        &self.0
    }

    fn limits(&self) -> Interval {
        SIGNED
    }

    fn spell(&self, name: &str) -> String {
        let mut words = name.split('_');
        let mut spelt = words.next().unwrap_or_default().to_owned();
        for word in words {
            match word.split_at_checked(1) {
                Some((first, rest)) => spelt.extend([&first.to_uppercase(), rest]),
                None => spelt.push('_'),
            }
        }
        spelt
    }

    fn type_name(&self, storage: Storage) -> String {
        match storage.scalar {
            Scalar::Truth => "boolean".into(),
            _ => format!("long{}", "[]".repeat(storage.depth)),
        }
    }

    fn literal(&self, number: Int, scalar: Option<Scalar>) -> Code {
        let is_long = scalar.is_some() || i32::try_from(number).is_err();
        signed_literal(
            format!("{number}{}", if is_long { "L" } else { "" }),
            number,
        )
    }

    fn text(&self, text: &str) -> Code {
        // The compiler expands a Unicode escape before all else, so one for a line's end would end the line.
        Code::atom(quoted(text, |character| match character {
            '?' => "?".into(),
            '\0'..='\x7f' => format!("\\{:03o}", u32::from(character)),
            _ => {
                let mut units = [0; 2];
                let units = character.encode_utf16(&mut units).iter();
                String::from_iter(units.map(|unit| format!("\\u{unit:04x}")))
            }
        }))
    }

    fn cast(&self, code: &Code, from: Scalar, _: Scalar) -> Code {
        match from {
            Scalar::Truth => self.choice(code, &Code::atom("1L"), &Code::atom("0")),
            _ => Code::new(format!("(long) {}", code.tight()), Precedence::Sign),
        }
    }

    fn exact_operation(&self, operator: Operator, _: Scalar, a: &Code, b: &Code) -> Code {
        let name = match operator {
            Operator::Add => "addExact",
            Operator::Subtract => "subtractExact",
            Operator::Multiply => "multiplyExact",
            Operator::Divide => "floorDiv",
            Operator::Modulo => "floorMod",
            _ => return self.call_snippet("power", &[a.clone(), b.clone()]),
        };
        Code::atom(format!("Math.{name}({a}, {b})"))
    }

    fn extreme(&self, name: &str, _: Scalar, a: &Code, b: &Code) -> Code {
        Code::atom(format!("Math.{name}({a}, {b})"))
    }

    fn extreme_item(&self, name: &str, list: &Code) -> Code {
        let snippet = if name == "min" { "smallest" } else { "largest" };
        self.call_snippet(snippet, std::slice::from_ref(list))
    }

    fn length(&self, list: &Code) -> Code {
        Code::atom(format!("{}.length", list.tight()))
    }

    fn item(&self, list: &Code, index: &Code, scalar: Scalar) -> Code {
        Code::atom(match scalar {
            Scalar::Length => format!("{}[{index}]", list.tight()),
            _ => format!("{}[(int) {}]", list.tight(), index.tight()),
        })
    }

    fn list(&self, storage: Storage, items: &[Code]) -> Code {
        let text = format!("new {} {{{}}}", self.type_name(storage), commas(items));
        Code::new(text, Precedence::Sign)
    }

    fn copy(&self, list: &Code) -> Code {
        Code::atom(format!("{}.clone()", list.tight()))
    }

    fn compare_lists(&self, a: &Code, comparison: Comparison, b: &Code, depth: usize) -> Code {
        let name = if depth == 1 { "equals" } else { "deepEquals" };
        let equal = Code::atom(format!("java.util.Arrays.{name}({a}, {b})"));
        match comparison {
            Comparison::Equal => equal,
            Comparison::Unequal => self.not(&equal),
            _ => (self.call_snippet("compare_lists", &[a.clone(), b.clone()]))
                .compare(comparison, &Code::atom("0")),
        }
    }

    fn growing_list(&self, name: &str, storage: Storage) -> String {
        if storage.depth == 1 {
            self.need("growing_list");
            let class = self.helper("GrowingList");
            return format!("{class} {name} = new {class}();");
        }
        let item = self.type_name(storage.item());
        format!("java.util.List<{item}> {name} = new java.util.ArrayList<>();")
    }

    fn push(&self, name: &str, item: &Code) -> String {
        format!("{name}.add({item});")
    }

    fn grown_list(&self, name: &str, storage: Storage) -> Code {
        Code::atom(match storage.depth {
            1 => format!("{name}.toArray()"),
            depth => format!("{name}.toArray(new long[0]{})", "[]".repeat(depth - 1)),
        })
    }

    fn sort(&self, name: &str, storage: Storage) -> String {
        if storage.depth == 1 {
            // Arrays.sort of Java 8 is quadratic on a `long[]` that was made against it.
            return self.statement(self.call_snippet("shuffle_and_sort", &[Code::atom(name)]));
        }
        self.statement(self.call_snippet("sort_lists", &[Code::atom(name)]))
    }

    fn constant_list(&self, name: &str, storage: Storage, items: &str) -> String {
        let list = self.type_name(storage);
        format!("static final {list} {name} = {{\n{}}};", indent(items))
    }

    fn refuse(&self, why: &str) -> String {
        format!("throw new ArithmeticException({});", self.text(why))
    }

    fn table(&self, name: &str, value: &str) -> String {
        format!("static final int[] {name} = {value};")
    }

    fn long_text(&self, literals: &[String]) -> Code {
        Code::atom(format!("\n{}", indent(&literals.join(" +\n"))))
    }

    fn closure(&self, argument: &str, result: &Code) -> Code {
        Code::atom(format!("{argument} -> {result}"))
    }

    /// Unlike `println`, it ends a line in the same way on every system.
    fn print_line(&self, parts: &[Code]) -> String {
        // Two numbers at the start would be added, and not joined.
        let start = if parts.len() < 2 { "" } else { "\"\" + " };
        let parts = String::from_iter(parts.iter().map(|part| part.tight() + " + "));
        format!("OUT.print({start}{parts}\"\\n\");")
    }

    fn optional(&self, list: Option<Code>) -> Code {
        list.unwrap_or(Code::atom("null"))
    }

    fn heading(&self, heading: &Heading) -> String {
        let argument =
            |(name, storage): &(String, Storage)| format!("{} {name}", self.type_name(*storage));
        format!(
            "static {} {}({})",
            heading
                .result
                .map_or("void".into(), |result| self.type_name(result)),
            heading.name,
            commas(&Vec::from_iter(heading.arguments.iter().map(argument)))
        )
    }
}
