//! A formula as an expression of the rule language, written as a person would write it.

use super::eval::Formula;
use super::names::Names;
use super::operation::{Eval, ORDERED, Operation};
use super::phrase::Phrase;
use super::sequence::Sequence;
use crate::error::Result;
use crate::lang::integer::{Comparison, Operator};
use crate::lang::parse;
use crate::lang::tree::{Brackets, Clause, Expr, Name, Reduce, Target};

/// The formula in these names. If it `sorts`, it is about the position in rising order.
pub(in crate::guess) fn translate(formula: &Formula, names: &Names, sorts: bool) -> Result<Expr> {
    let nodes = formula.body.nodes();
    let needs_order = |node: &&Phrase| match node {
        Phrase::Apply(operation, parts) => {
            operation.has(ORDERED) && parts[0].as_call().0 != "ascending"
        }
        Phrase::Heap(_) => formula.shape.heaps != Some(2),
        _ => false,
    };
    let translator = Translator {
        formula,
        names,
        sorts_exceptions: sorts,
        sorts: sorts && nodes.iter().any(needs_order),
        earlier: names.unused(&["g"]),
    };
    let body = translator.with_exceptions(translator.answer(&formula.body)?)?;
    match nodes.iter().any(|node| matches!(node, Phrase::Recur(_))) {
        true => translator.recurrence(body),
        false => Ok(body),
    }
}

/// Parses `source`, and puts each value in place of its name.
fn fill<const N: usize>(source: &str, values: [(&str, Expr); N]) -> Result<Expr> {
    let mut expr = parse::expression(source, &[])?;
    expr.replace_free(&mut Vec::new(), &mut |name| {
        let found = values.iter().find(|value| value.0 == &**name);
        found.map(|value| value.1.clone())
    });
    Ok(expr)
}

fn numbers(brackets: Brackets, numbers: &[u64]) -> Expr {
    Expr::List(
        brackets,
        numbers
            .iter()
            .map(|&number| Expr::Int(number.into()))
            .collect(),
    )
}

fn opposite(condition: Expr) -> Expr {
    match condition {
        Expr::Bool(truth) => Expr::Bool(!truth),
        Expr::Compare(first, mut others) if others.len() == 1 => {
            let is_parity =
                matches!(&*first, Expr::Binary(Operator::Modulo, pair) if pair[1] == Expr::Int(2));
            match &mut others[0] {
                (Comparison::Equal, Expr::Int(bit @ 0..=1)) if is_parity => *bit ^= 1,
                (comparison, _) => *comparison = comparison.opposite(),
            }
            Expr::Compare(first, others)
        }
        Expr::And(pair) => {
            let [left, right] = pair.map(opposite);
            join(true, left, right)
        }
        _ => Expr::Not(condition.into()),
    }
}

/// `then if case else otherwise`, with `and` or `or` where a branch is True or False.
fn choice(case: Expr, then: Expr, otherwise: Expr) -> Expr {
    match (then, otherwise) {
        (Expr::Bool(true), Expr::Bool(false)) => case,
        (Expr::Bool(false), Expr::Bool(true)) => opposite(case),
        (Expr::Bool(true), otherwise) => join(true, case, otherwise),
        (Expr::Bool(false), otherwise) => join(false, opposite(case), otherwise),
        (then, otherwise) => Expr::If([case, then, otherwise].into()),
    }
}

/// `left or right`, or else `left and right`. A row of them groups from the left, so needs no brackets.
fn join(is_or: bool, left: Expr, right: Expr) -> Expr {
    match (is_or, right) {
        (true, Expr::Or(pair)) | (false, Expr::And(pair)) => {
            let [middle, last] = *pair;
            join(is_or, join(is_or, left, middle), last)
        }
        (true, right) => Expr::Or([left, right].into()),
        (false, right) => left.and(right),
    }
}

struct Translator<'a> {
    formula: &'a Formula,
    names: &'a Names,
    /// Whether the body, and whether the exceptions, see the position in rising order.
    sorts: bool,
    sorts_exceptions: bool,
    /// The name of the answer for a smaller heap, in a recurrence.
    earlier: Name,
}

impl Translator<'_> {
    /// A phrase that gives the formula's answer. A constant winner is True or False.
    fn answer(&self, phrase: &Phrase) -> Result<Expr> {
        match phrase {
            Phrase::Number(truth) if !self.formula.shape.grundy => Ok(Expr::Bool(*truth != 0)),
            Phrase::If(parts) => Ok(choice(
                self.expr(&parts[0])?,
                self.answer(&parts[1])?,
                self.answer(&parts[2])?,
            )),
            _ => self.expr(phrase),
        }
    }

    fn with_exceptions(&self, mut body: Expr) -> Result<Expr> {
        let Formula {
            shape, exceptions, ..
        } = self.formula;
        let mut answers = Vec::from_iter(exceptions.iter().map(|exception| exception.1));
        answers.sort_unstable();
        answers.dedup();
        for &answer in answers.iter().rev() {
            let places = exceptions.iter().filter(|exception| exception.1 == answer);
            let mut places =
                Vec::from_iter(
                    places.map(|(at, _)| match (shape.heaps, self.sorts_exceptions) {
                        (Some(1), _) => Expr::Int(at[0].into()),
                        (_, true) => numbers(Brackets::Square, at),
                        (_, false) => numbers(Brackets::Round, at),
                    }),
                );
            let position = match shape.heaps {
                Some(1) => self.heap(0)?,
                _ => self.numbers_from(0, self.sorts_exceptions)?,
            };
            let case = match places.len() {
                1 => position.compare(Comparison::Equal, places.remove(0)),
                _ => position.compare(Comparison::In, Expr::List(Brackets::Round, places)),
            };
            body = choice(case, self.answer(&Phrase::Number(answer))?, body);
        }
        Ok(body)
    }

    /// The numbers of the position from this index on, as a list.
    fn numbers_from(&self, index: usize, sorts: bool) -> Result<Expr> {
        let named = self.names.numbers[index..].iter().cloned().map(Expr::Name);
        let list = match self.names.list.clone().map(Expr::Name) {
            Some(list) if named.len() == 0 => list,
            list => Expr::List(
                Brackets::Round,
                named
                    .chain(list.map(|list| Expr::Star(list.into())))
                    .collect(),
            ),
        };
        fill(if sorts { "sorted(v)" } else { "v" }, [("v", list)])
    }

    fn heap(&self, index: usize) -> Result<Expr> {
        let named = if self.sorts {
            &[][..]
        } else {
            &self.names.numbers
        };
        if let Some(name) = named.get(index) {
            return Ok(Expr::Name(name.clone()));
        }
        let list = self.numbers_from(named.len(), self.sorts)?;
        Ok(Expr::Index(
            [list, Expr::Int((index - named.len()) as _)].into(),
        ))
    }

    fn expr(&self, phrase: &Phrase) -> Result<Expr> {
        Ok(match phrase {
            Phrase::Number(number) => Expr::Int((*number).into()),
            Phrase::Heap(index) => self.heap(*index)?,
            Phrase::Heaps => self.numbers_from(self.formula.shape.leading, self.sorts)?,
            Phrase::Item => Expr::Name(self.names.item()),
            Phrase::Numbers(all) => numbers(Brackets::Round, all),
            Phrase::Sequence(sequence, most) => self.sequence(sequence, self.expr(most)?)?,
            Phrase::Each(parts) => {
                let each = Clause::For(Target::Name(self.names.item()), self.expr(&parts[0])?);
                Expr::Comprehension(Brackets::Round, self.expr(&parts[1])?.into(), vec![each])
            }
            Phrase::Apply(operation, parts) => self.operation(operation, parts)?,
            Phrase::Recur(_) => Expr::Name(self.earlier.clone()),
            Phrase::Not(condition) => opposite(self.expr(condition)?),
            Phrase::And(parts) => join(false, self.expr(&parts[0])?, self.expr(&parts[1])?),
            Phrase::Or(parts) => join(true, self.expr(&parts[0])?, self.expr(&parts[1])?),
            Phrase::If(parts) => choice(
                self.expr(&parts[0])?,
                self.expr(&parts[1])?,
                self.expr(&parts[2])?,
            ),
        })
    }

    fn operation(&self, operation: &Operation, parts: &[Phrase]) -> Result<Expr> {
        if let (Some(heaps), [Phrase::Heaps]) = (self.names.few_heaps(), parts) {
            match operation.name {
                "total" => return fill(&heaps.join(" + "), []),
                "nim_sum" => return fill(&heaps.join(" ^ "), []),
                "least" | "greatest" => {
                    return fill(&format!("{}({})", operation.on_heaps, heaps.join(", ")), []);
                }
                _ => {}
            }
        }
        // A few uses of an operation have a plainer source, which the prover can read too.
        let (source, parts) = match (operation.name, parts) {
            ("is_less", [Phrase::Number(_), _]) => ("b > a", parts),
            ("is_odd", [product]) if product.as_call().0 == "times" => {
                let is_odd =
                    |factor: &Phrase| self.operation(operation, std::slice::from_ref(factor));
                let factors = product.parts();
                return Ok(join(false, is_odd(&factors[0])?, is_odd(&factors[1])?));
            }
            ("is_power", [_, Phrase::Number(2)]) => ("a.bit_count() == 1", parts),
            ("is_power", [power, Phrase::Number(4)]) => match power.as_call() {
                ("times", half @ [Phrase::Number(2), _]) => {
                    ("b.bit_count() == 1 and b.bit_length() % 2 == 0", half)
                }
                _ => ("a.bit_count() == 1 and a.bit_length() % 2 == 1", parts),
            },
            _ => (operation.source, parts),
        };
        let (first, last) = (self.expr(&parts[0])?, self.expr(&parts[parts.len() - 1])?);
        match operation.eval {
            Eval::Binary(_) => fill(source, [("a", first), ("b", last)]),
            _ => fill(source, [("v", first), ("n", last)]),
        }
    }

    /// The terms up to `most`. The loop has enough passes to get past any sum of heaps.
    fn sequence(&self, sequence: &Sequence, most: Expr) -> Result<Expr> {
        let Sequence {
            lag,
            factor,
            offset,
            divisor,
            ..
        } = *sequence;
        let [s, t, unused] = ["s", "t", "_"].map(|name| self.names.unused(&[name]));
        let mut next = match sequence.adds_previous {
            true => format!("{s}[-1] + {s}[-{lag}]"),
            false => format!("{factor} * {s}[-{lag}]"),
        };
        if offset != 0 {
            next += &format!(" {} {}", if offset > 0 { '+' } else { '-' }, offset.abs());
        }
        if divisor > 1 {
            next = format!("({next}) // {divisor}");
        }
        let passes = sequence.up_to(1 << 96).map_or(0, |terms| terms.len());
        let step = format!("{s} + [{next}] if {s}[-1] < MOST else {s}");
        let terms = format!("reduce(lambda {s}, {unused}: {step}, range({passes}), START)");
        let start = numbers(Brackets::Square, &sequence.start);
        fill(
            &format!("[{t} for {t} in {terms} if {t} <= MOST]"),
            [("MOST", most), ("START", start)],
        )
    }

    /// The language has no recursion. So this lists the chain of ever smaller heaps that the answer
    /// depends on, and applies `body` to each, from the smallest up.
    fn recurrence(&self, body: Expr) -> Result<Expr> {
        let (n, nodes) = (&self.names.numbers[0], self.formula.body.nodes());
        let half = Phrase::Recur(Phrase::Heap(0).with("over", 2).into());
        let list = if nodes
            .iter()
            .all(|node| !matches!(node, Phrase::Recur(_)) || **node == half)
        {
            let i = self.names.unused(&["i"]);
            fill(
                &format!("[{n} >> {i} for {i} in range({n}.bit_length(), -1, -1)]"),
                [],
            )?
        } else {
            let [s, unused] = ["s", "_"].map(|name| self.names.unused(&[name]));
            let mut link = self.next_link(&self.formula.body)?;
            for (at, _) in &self.formula.exceptions {
                link = fill(
                    &format!("[] if {n} == {} else LINK", at[0]),
                    [("LINK", link)],
                )?;
            }
            // A link takes a sixth off the heap, but for the last few.
            let passes = format!("range(4 * {n}.bit_length() + 10)");
            let step = format!("(lambda {n}: LINK)({s}[0]) + {s}");
            fill(
                &format!("reduce(lambda {s}, {unused}: {step}, {passes}, [{n}])"),
                [("LINK", link)],
            )?
        };
        let (total, item, start) = (
            self.earlier.clone(),
            n.clone(),
            self.answer(&Phrase::Number(0))?,
        );
        Ok(Expr::Reduce(
            Reduce {
                total,
                item,
                step: body,
                list,
                start,
            }
            .into(),
        ))
    }

    /// A list of the one heap whose answer the phrase asks for, or an empty list where it asks for none.
    fn next_link(&self, phrase: &Phrase) -> Result<Expr> {
        let asked = |phrase: &Phrase| {
            let mut nodes = phrase.nodes().into_iter();
            nodes
                .find(|node| matches!(node, Phrase::Recur(_)))
                .map(|node| self.expr(&node.parts()[0]))
        };
        match phrase {
            Phrase::If(parts) if asked(&parts[0]).is_none() => Ok(choice(
                self.expr(&parts[0])?,
                self.next_link(&parts[1])?,
                self.next_link(&parts[2])?,
            )),
            _ => Ok(Expr::List(
                Brackets::Square,
                Vec::from_iter(asked(phrase).transpose()?),
            )),
        }
    }
}
