//! The function `main`, which reads each case as the format says and prints its line.

use std::sync::Arc;

use super::functions::Functions;
use super::plan::Plan;
use super::request::{Judging, check_size};
use super::snippets::READING;
use crate::lang::emit::syntax::Heading;
use crate::lang::emit::types::{SIGNED, UNSIGNED};
use crate::lang::emit::{Code, Emitter, Flow, Language, Scope, Signature, Type, Value};
use crate::lang::format::{Format, Opening, Piece};
use crate::lang::interval::Interval;
use crate::lang::line::Part;
use crate::lang::tree::Function;
use crate::model::rule::Ending;

/// What the program reads, in words.
pub(super) fn describe(format: &Format) -> String {
    let text = format.to_string();
    let items = match format.opening {
        Opening::OneCase => &text,
        _ => text.split_once(": ").map_or("", |(_, items)| items),
    };
    match format.opening {
        Opening::OneCase => format!("It reads {items}."),
        Opening::Count => format!("It reads a count of cases, and then {items} for each."),
        Opening::UntilEnd => format!("It reads {items} for each case, until the input ends."),
        Opening::UntilZero => format!("It reads {items} for each case, until one of all zeros."),
    }
}

pub(super) struct Main<'a> {
    pub plan: &'a Plan,
    pub functions: &'a Functions,
    pub judging: Judging<'a>,
}

impl Main<'_> {
    pub(super) fn write(&self, emitter: &mut Emitter) -> Flow<()> {
        let Judging {
            format,
            words,
            line,
        } = self.judging;
        check_size(words.iter().map(|word| word.len()).sum())?;
        emitter.use_snippets(&READING);
        let heading = |emitter: &Emitter, _: &Heading| {
            [
                "int main()",
                "static void solve() throws IOException",
                "def main() -> None",
            ][emitter.language as usize]
                .into()
        };
        let is_ascii = words.iter().all(|word| word.is_ascii())
            && line
                .parts
                .iter()
                .all(|part| !matches!(part, Part::Text(text) if !text.is_ascii()));
        let signature = Signature {
            is_public: true,
            ..Signature::default()
        };
        emitter.function(&signature, &heading, &mut |emitter, _| {
            for name in &["open_streams", "open_utf8"][..2 - usize::from(is_ascii)] {
                let statement = emitter.snippet_text(name);
                if !statement.is_empty() {
                    emitter.line(statement);
                }
            }
            let condition = match format.opening {
                Opening::OneCase => {
                    let first = emitter.number(1);
                    return self.case(emitter, &first);
                }
                Opening::Count => {
                    let cases = emitter.formula("read_number()", &[])?;
                    let cases = emitter.named(cases, "cases")?;
                    let (numbers, scope) =
                        emitter.parsed("range(1, cases + 1)", &[("cases", &cases)])?;
                    return emitter.each(&numbers, &scope, "test", &mut |emitter, number| {
                        self.case(emitter, &number)
                    });
                }
                Opening::UntilEnd => "has_input()".into(),
                Opening::UntilZero if self.ends_at_first_item() => "True".into(),
                Opening::UntilZero => format!(
                    "not zeros_follow({})",
                    format.closing_zeros().min(i32::MAX as u64)
                ),
            };
            let (mut number, counts) = (emitter.number(0), line.has(&Part::CaseNumber));
            if counts {
                number =
                    emitter.mutable("test", &Type::Number(Interval::new(0, 1 << 56)), number)?;
            }
            emitter.repeat_while(&condition, |emitter| {
                if counts {
                    emitter.increment(&number)?;
                }
                self.case(emitter, &number)
            })
        })?;
        let runner = emitter.snippet_text("run_main");
        emitter.add(runner, true);
        Ok(())
    }

    /// Whether a first item of 0 is the whole case that ends the input.
    fn ends_at_first_item(&self) -> bool {
        let format = self.judging.format;
        format.opening == Opening::UntilZero
            && format.closing_zeros() == 1
            && !(format.items[0].is_list || format.items[0].is_ignored())
    }

    fn case(&self, emitter: &mut Emitter, number: &Value) -> Flow<()> {
        let format = self.judging.format;
        // Each item is an expression in the variables that were read.
        let (mut variables, mut lengths) = (Scope::new(), Scope::new());
        let mut items = vec![String::new(); format.items.len()];
        let mut groups = Vec::new();
        for piece in &format.pieces {
            let kept = Vec::from_iter(
                piece
                    .items
                    .clone()
                    .filter(|&item| !format.items[item].is_ignored()),
            );
            let Some(value) = self.read(emitter, piece, &kept, &lengths)? else {
                continue;
            };
            if piece.items.start == 0 && self.ends_at_first_item() {
                let is_zero = emitter.formula("n == 0", &[("n", &value)])?;
                emitter.when(is_zero, |emitter| emitter.leave("break"))?;
            }
            let variable = format!("v{}", variables.len());
            for (column, &item) in kept.iter().enumerate() {
                items[item] = match kept.len() {
                    1 => variable.clone(),
                    columns => format!("{variable}[{column}::{columns}]"),
                };
            }
            lengths.push((format.items[kept[0]].name.as_str().into(), value.clone()));
            variables.push((variable.as_str().into(), value));
            groups.push((kept, variable));
        }
        for ((name, _), &item) in self.plan.parameters.open.iter().zip(&format.parameters) {
            let value = emitter.formula_in(&items[item], &variables)?;
            let value = emitter.named(value, name)?;
            emitter.parameters.push((name.clone(), value));
        }
        let run_text = |run: &Vec<usize>| match groups.iter().find(|(kept, _)| kept == run) {
            Some((_, variable)) => variable.clone(),
            None if run.len() == 1 => items[run[0]].clone(),
            None => format!(
                "[x for row in zip({}) for x in row]",
                Vec::from_iter(run.iter().map(|&item| &*items[item])).join(", ")
            ),
        };
        let starred = |run: &Vec<usize>| {
            format!(
                "{}{}",
                if format.items[run[0]].is_list {
                    "*"
                } else {
                    ""
                },
                run_text(run)
            )
        };
        let texts = match &format.position[..] {
            runs if format.heap_count().is_some() => runs.iter().map(run_text).collect(),
            [list] => vec![run_text(list)],
            runs => vec![format!(
                "[{}]",
                Vec::from_iter(runs.iter().map(starred)).join(", ")
            )],
        };
        let mut position = Vec::new();
        for text in texts {
            let value = emitter.formula_in(&text, &variables)?;
            position.push(emitter.named(value, "heaps")?);
        }
        self.print(emitter, number, position)
    }

    /// Reads one number, or the `kept` columns of some rows as one list. None if it keeps nothing.
    fn read(
        &self,
        emitter: &mut Emitter,
        piece: &Piece,
        kept: &[usize],
        lengths: &Scope,
    ) -> Flow<Option<Value>> {
        let format = self.judging.format;
        let may_be_negative = |((_, ty), item): (&(_, Type), &usize)| {
            kept.contains(item) && [Type::Number(SIGNED), Type::numbers(SIGNED)].contains(ty)
        };
        let (reader, range) = match self
            .plan
            .parameters
            .open
            .iter()
            .zip(&format.parameters)
            .any(may_be_negative)
        {
            true => ("read_signed()", SIGNED),
            false => ("read_number()", UNSIGNED),
        };
        let read_row =
            |emitter: &mut Emitter, keep: &mut dyn FnMut(&mut Emitter, Value) -> Flow<()>| {
                piece
                    .items
                    .clone()
                    .try_for_each(|item| match kept.contains(&item) {
                        true => emitter
                            .formula(reader, &[])
                            .and_then(|number| keep(emitter, number)),
                        false => emitter.perform_formula("skip_number()", &[]),
                    })
            };
        let (name, mut read) = (
            kept.first().map_or("", |&item| &format.items[item].name),
            None,
        );
        let Some(length) = &piece.length else {
            read_row(emitter, &mut |emitter, number| {
                emitter
                    .named(number, name)
                    .map(|number| read = Some(number))
            })?;
            return Ok(read);
        };
        let length = emitter.value(length, lengths)?;
        let length = emitter.require_of(length, "x >= 0", "a length cannot be negative")?;
        let (rows, scope) = emitter.parsed("range(length)", &[("length", &length)])?;
        if kept.is_empty() {
            emitter.each(&rows, &scope, "i", &mut |emitter, _| {
                read_row(emitter, &mut |_, _| Ok(()))
            })?;
            return Ok(None);
        }
        let name = if kept.len() > 1 { "rows" } else { name };
        // No room is made in advance, since a faulty length may be 1e18.
        let list = emitter.grow(
            if emitter.language == Language::Java {
                "read"
            } else {
                name
            },
            &Type::numbers(range),
            &mut |emitter, push| {
                emitter.each(&rows, &scope, "i", &mut |emitter, _| {
                    read_row(emitter, push)
                })
            },
        )?;
        emitter.named(list, name).map(Some)
    }

    fn print(&self, emitter: &mut Emitter, number: &Value, position: Vec<Value>) -> Flow<()> {
        let Judging { words, line, .. } = self.judging;
        let ask = |emitter: &mut Emitter, function: &Option<Arc<Function>>, name: Option<&str>| {
            let answer = function
                .as_ref()
                .map(|function| emitter.call(function, position.clone()));
            match (answer.transpose()?, name) {
                (Some(answer), Some(name)) => emitter.named(answer, name).map(Some),
                (answer, _) => Ok(answer),
            }
        };
        // A refusal must not leave half a line.
        let is_plain = line.parts.len() == 1;
        let has_draws = self.plan.ending != Ending::LastMove;
        let winner_name = if has_draws {
            Some("result")
        } else {
            (!is_plain).then_some("wins")
        };
        let winner = ask(emitter, &self.functions.winner, winner_name)?;
        let value = ask(
            emitter,
            &self.functions.value,
            (!is_plain).then_some("value"),
        )?;
        let mut parts = Vec::new();
        for part in &line.parts {
            parts.push(match (part, &winner, &value) {
                (Part::Text(text), ..) => emitter.syntax.text(text),
                (Part::CaseNumber, ..) => emitter.code_of(number.clone())?,
                (Part::Winner, Some(winner), _) => word(emitter, winner, words, has_draws)?,
                (_, _, Some(value)) => emitter.code_of(value.clone())?,
                _ => {
                    return Err(emitter
                        .unsupported("this game has no formula for the {grundy} of the line"));
                }
            });
        }
        emitter.line(emitter.syntax.print_line(&parts));
        Ok(())
    }
}

/// The word for a truth, or for an outcome if the game `has_draws`.
fn word(emitter: &mut Emitter, winner: &Value, words: [&str; 3], has_draws: bool) -> Flow<Code> {
    let conditions: &[&str] = if has_draws {
        &["x > 0", "x < 0"]
    } else {
        &["x"]
    };
    let mut code = emitter.syntax.text(words[conditions.len()]);
    for (condition, word) in conditions.iter().zip(words).rev() {
        let holds = emitter.formula(condition, &[("x", winner)])?;
        let holds = emitter.code_of(holds)?;
        code = emitter
            .syntax
            .choice(&holds, &emitter.syntax.text(word), &code);
    }
    Ok(code)
}
