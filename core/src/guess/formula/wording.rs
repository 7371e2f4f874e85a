//! A formula in English, as a person would write it.

use std::cell::RefCell;

use super::eval::Formula;
use super::names::Names;
use super::operation::{Eval, Operation};
use super::phrase::Phrase;
use super::sequence::Sequence;
use crate::lang::tree::Name;
use crate::words::{either, list, position};

/// A repeated term gets a name from this cost on.
const NAMED_COST: u32 = 9;
/// The terms of a sequence that are shown.
const SHOWN_TERMS: usize = 8;

/// How a piece of text binds, which decides where it needs brackets.
#[derive(Clone, Copy, PartialEq)]
enum Form {
    Tight,
    Product,
    Sum,
    /// Such as `n mod 4`, whose precedence a reader may not know.
    Operator,
    /// Such as `the odd part of n`.
    Prose,
}

/// The formula as sentences, the first with a small letter, for "Conjecture: " to open.
pub(in crate::guess) fn wording(formula: &Formula, names: &Names) -> String {
    let writer = Writer {
        formula,
        names,
        term_name: names.unused(&["r", "t", "u"]),
        named: repeated_term(&formula.body),
        notes: RefCell::default(),
    };
    let mut text = String::new();
    let is_named = |node: &&Phrase| matches!(node, Phrase::Heap(_));
    let count = names.numbers.len() + usize::from(names.list.is_some());
    if count > 1 && (count <= 4 || formula.body.nodes().iter().any(is_named)) {
        let heaps = names.list.as_ref().map(|_| "the heaps");
        text += &format!(
            "at ({}), ",
            list(names.numbers.iter().map(|name| &**name).chain(heaps))
        );
    }
    text += &match formula.shape.grundy {
        true => writer.values(),
        false => writer.winners(),
    };
    if let Some(term) = writer.named {
        text += &format!(", where {} = {}", writer.term_name, writer.unnamed(term).0);
    }
    text += ".";
    for note in writer.exceptions().into_iter().chain(writer.notes.take()) {
        text += &format!("\n{note}");
    }
    text
}

/// Spells out the short names that suit only an equation.
fn in_prose(term: String) -> String {
    match &*term {
        "sum" => "the sum".into(),
        "min" => "the smallest heap".into(),
        "max" => "the largest heap".into(),
        _ => term,
    }
}

/// The largest number that is worked out twice, if it is worth a name.
fn repeated_term(body: &Phrase) -> Option<&Phrase> {
    let nodes = body.nodes();
    let is_number = |node: &Phrase| match node {
        Phrase::Apply(operation, _) => {
            !node.is_condition() && !matches!(operation.eval, Eval::View(_))
        }
        _ => false,
    };
    (nodes.iter().copied())
        .filter(|node| is_number(node) && !node.nodes().contains(&&Phrase::Item))
        .filter(|node| node.cost() >= NAMED_COST && node.nodes().len() > 3)
        .filter(|node| nodes.iter().filter(|other| *other == node).count() > 1)
        .max_by_key(|node| node.cost())
}

struct Writer<'a> {
    formula: &'a Formula,
    names: &'a Names,
    /// A repeated term, and the name that stands for it.
    named: Option<&'a Phrase>,
    term_name: Name,
    /// Sentences that explain a name in the formula.
    notes: RefCell<Vec<String>>,
}

impl Writer<'_> {
    fn note(&self, note: String) {
        if !self.notes.borrow().contains(&note) {
            self.notes.borrow_mut().push(note);
        }
    }

    fn winners(&self) -> String {
        let claim = |phrase: &Phrase| match phrase {
            Phrase::Number(0) => "Bob wins".into(),
            Phrase::Number(_) => "Alice wins".into(),
            _ => format!("Alice wins exactly when {}", self.condition(phrase)),
        };
        match cases(&self.formula.body) {
            (cases, last @ Phrase::Number(_)) if cases.is_empty() => claim(last) + " everywhere",
            (cases, last) if cases.is_empty() => claim(last),
            (cases, last) => {
                let case =
                    |(case, then)| format!("if {}, {};\n", self.condition(case), claim(then));
                cases.into_iter().map(case).collect::<String>() + "otherwise " + &claim(last)
            }
        }
    }

    fn values(&self) -> String {
        let subject = match self.formula.shape.is_sum() {
            true => format!("the Grundy value g({}) is", self.heap(0)),
            false => "the Grundy value is".into(),
        };
        let (cases, last) = cases(&self.formula.body);
        if let ("item", [Phrase::Numbers(cycle), index]) = last.as_call()
            && cases.is_empty()
        {
            let opening = match index.as_call() {
                ("modulo", [_, Phrase::Number(period)]) => format!("have period {period}. By"),
                _ => "depend on one number alone. By".into(),
            };
            return format!(
                "the Grundy values {opening} {}, from 0 on, they are {}",
                self.number(index).0,
                list(cycle)
            );
        }
        let last = self.number(last).0;
        if cases.is_empty() {
            return format!("{subject} {last}");
        }
        let case =
            |(case, then)| format!("  {}, if {};\n", self.number(then).0, self.condition(case));
        let cases: String = cases.into_iter().map(case).collect();
        format!("{subject}\n{cases}  {last} otherwise")
    }

    fn exceptions(&self) -> Option<String> {
        let Formula {
            shape, exceptions, ..
        } = self.formula;
        let place = |at: &[u64]| match shape.heaps {
            Some(1) => position(at),
            _ => format!("({})", list(at)),
        };
        let clauses: Vec<_> = if shape.grundy {
            let value = |(at, value): &(Vec<u64>, u64)| format!("g({}) = {value}", list(at));
            exceptions.iter().map(value).collect()
        } else {
            let clause = |(winner, answer)| {
                let places = exceptions.iter().filter(|example| example.1 == answer);
                let places = list(places.map(|(at, _)| place(at)));
                (!places.is_empty()).then(|| format!("{winner} wins at {places}"))
            };
            let winners = [("Alice", 1), ("Bob", 0)];
            winners.into_iter().filter_map(clause).collect()
        };
        let joint = if shape.grundy { ", " } else { "; " };
        let plural = if exceptions.len() == 1 { "" } else { "s" };
        (!clauses.is_empty()).then(|| format!("Exception{plural}: {}.", clauses.join(joint)))
    }

    fn heap(&self, index: usize) -> String {
        match (
            self.names.numbers.get(index),
            index == self.names.numbers.len(),
        ) {
            (Some(name), _) => name.to_string(),
            (None, true) => "the first heap".into(),
            (None, false) => "the second heap".into(),
        }
    }

    fn condition(&self, phrase: &Phrase) -> String {
        match phrase {
            Phrase::And(_) | Phrase::Or(_) => self.joined(phrase, false),
            Phrase::If(parts) => {
                let [case, then, otherwise] = parts.each_ref().map(|part| self.condition(part));
                format!("({then}, if {case}; otherwise {otherwise})")
            }
            Phrase::Not(opposite) => self.test(opposite, false),
            _ => self.test(phrase, true),
        }
    }

    fn joined(&self, phrase: &Phrase, nested: bool) -> String {
        let any = matches!(phrase, Phrase::Or(_));
        let mut parts = Vec::new();
        let mut rest = phrase;
        while let (Phrase::Or(pair), true) | (Phrase::And(pair), false) = (rest, any) {
            parts.push(&pair[0]);
            rest = &pair[1];
        }
        parts.push(rest);
        let parts = parts.into_iter().map(|part| match part {
            Phrase::And(_) | Phrase::Or(_) => self.joined(part, true),
            _ => self.condition(part),
        });
        let parts: Vec<_> = parts.collect();
        match (nested, any) {
            (false, true) => parts.join(", or "),
            (false, false) => parts.join(", and "),
            (true, true) => format!("({})", parts.join(" or ")),
            (true, false) => format!("({})", parts.join(" and ")),
        }
    }

    /// A condition with no "and" or "or" in it, or its opposite.
    fn test(&self, phrase: &Phrase, holds: bool) -> String {
        let pick = |yes, no| if holds { yes } else { no };
        let subject = |term: &Phrase| in_prose(self.number(term).0);
        if let ("is_power", [twice, Phrase::Number(4)]) = phrase.as_call()
            && let ("times", [Phrase::Number(2), term]) = twice.as_call()
        {
            return format!(
                "{} {} an odd power of 2",
                subject(term),
                pick("is", "is not")
            );
        }
        match phrase.as_call() {
            ("is_odd", [product]) if product.as_call().0 == "times" => {
                let [a, b] = [0, 1].map(|place| subject(&product.parts()[place]));
                match holds {
                    true => format!("both {a} and {b} are odd"),
                    false => format!("{a} or {b} is even"),
                }
            }
            ("is_odd", [term]) => format!("{} is {}", subject(term), pick("odd", "even")),
            ("is_less", [small, large]) => {
                let (left, right, sign) = match (small, large) {
                    (Phrase::Number(_), _) => (large, small, pick(">", "<=")),
                    (_, Phrase::Number(_)) => (small, large, pick("<", ">=")),
                    _ if small.cost() < large.cost() => (large, small, pick(">", "<=")),
                    _ => (small, large, pick("<", ">=")),
                };
                format!("{} {sign} {}", self.number(left).0, self.number(right).0)
            }
            ("contains", [Phrase::Numbers(numbers), term]) => match &numbers[..] {
                _ if holds => format!("{} is {}", subject(term), either(numbers)),
                [a, b] => format!("{} is neither {a} nor {b}", subject(term)),
                _ => format!("{} is none of {}", subject(term), list(numbers)),
            },
            ("contains", [Phrase::Sequence(sequence, _), term]) => {
                let verb = pick("is a term", "is no term");
                format!("{} {verb} of {}", subject(term), self.sequence(sequence))
            }
            ("any_odd", [sizes]) if *sizes == Phrase::call("multiplicities", [Phrase::Heaps]) => {
                format!(
                    "{} heap size occurs an odd number of times",
                    pick("some", "no")
                )
            }
            _ => match (phrase, self.unnamed(phrase).0) {
                (Phrase::Recur(heap), _) => {
                    format!("she {} at {}", pick("wins", "loses"), self.number(heap).0)
                }
                (_, text) if holds => text,
                (_, text) if text.starts_with("some ") => text.replacen("some ", "no ", 1),
                (_, text) if text.starts_with("one of ") => text.replacen("one", "none", 1),
                (_, text) if text.ends_with(" all equal") => {
                    text.replace(" all equal", " not all equal")
                }
                (_, text) => text.replacen(" is ", " is not ", 1),
            },
        }
    }

    fn number(&self, phrase: &Phrase) -> (String, Form) {
        match self.named {
            Some(named) if named == phrase => (self.term_name.to_string(), Form::Tight),
            _ => self.unnamed(phrase),
        }
    }

    fn unnamed(&self, phrase: &Phrase) -> (String, Form) {
        let text = match phrase {
            Phrase::Apply(operation, arguments) => return self.operation(operation, arguments),
            Phrase::Number(number) => number.to_string(),
            Phrase::Heap(index) => self.heap(*index),
            Phrase::Item => self.names.item().to_string(),
            Phrase::Recur(heap) => format!("g({})", self.number(heap).0),
            Phrase::If(parts) => {
                let (then, otherwise) = (self.number(&parts[1]).0, self.number(&parts[2]).0);
                format!(
                    "({then} if {}, else {otherwise})",
                    self.condition(&parts[0])
                )
            }
            _ => self.list(phrase),
        };
        let is_prose = text.starts_with("the ");
        (text, if is_prose { Form::Prose } else { Form::Tight })
    }

    fn operation(&self, operation: &Operation, arguments: &[Phrase]) -> (String, Form) {
        if let (Some(names), [Phrase::Heaps]) = (self.names.few_heaps(), arguments) {
            match operation.name {
                "total" => return (names.join(" + "), Form::Sum),
                "nim_sum" => return (names.join(" XOR "), Form::Operator),
                "least" | "greatest" => {
                    return (
                        format!("{}({})", operation.on_heaps, list(names)),
                        Form::Tight,
                    );
                }
                _ => {}
            }
        }
        let mut text = match arguments[0] {
            Phrase::Heaps if !operation.on_heaps.is_empty() => operation.on_heaps,
            _ => operation.wording,
        }
        .to_owned();
        let form = match operation.name {
            "times" => Form::Product,
            "plus" | "minus" => Form::Sum,
            _ if text.starts_with("the ") || text.contains(" is ") => Form::Prose,
            _ if text.ends_with("{1}") => Form::Operator,
            _ => Form::Tight,
        };
        let on_list = !matches!(operation.eval, Eval::Unary(_) | Eval::Binary(_));
        let is_call = text.contains("{0}, {1}") || text.contains("({0})");
        let is_claim = text.contains(" is ");
        for (place, argument) in arguments.iter().enumerate() {
            let (inner, inner_form) = match place {
                0 if on_list => (self.list(argument), Form::Tight),
                _ => self.number(argument),
            };
            let bare = match (form, inner_form) {
                (_, Form::Tight) | (Form::Prose, Form::Prose) => true,
                (Form::Sum, Form::Product) => true,
                (Form::Sum, Form::Sum) | (Form::Product, Form::Product) => place == 0,
                _ => is_call || is_claim,
            };
            let inner = match (bare, form) {
                (true, Form::Prose) => in_prose(inner),
                (true, _) => inner,
                (false, _) => format!("({inner})"),
            };
            text = text.replace(["{0}", "{1}"][place], &inner);
        }
        if operation.name == "length" {
            text = text.replacen("number of the ", "number of ", 1);
        }
        match operation.name {
            "times_phi" => self.note("Here phi is the golden ratio, (1 + sqrt(5)) / 2.".into()),
            "count_factors" => self.note("Equal prime factors each count.".into()),
            _ => {}
        }
        (text, form)
    }

    /// A list as a noun. One that takes several steps gets a name, and a sentence of its own.
    fn list(&self, phrase: &Phrase) -> String {
        match (phrase, phrase.parts()) {
            (Phrase::Numbers(numbers), _) => format!("[{}]", list(numbers)),
            (Phrase::Sequence(sequence, most), _) => {
                let terms = self.sequence(sequence);
                format!("terms of {terms} up to {}", self.number(most).0)
            }
            (Phrase::Apply(operation, _), [Phrase::Heaps]) => operation.on_heaps.into(),
            (Phrase::Each(_), [items, term]) if self.steps(items).len() <= 1 => {
                let items = match items {
                    Phrase::Heaps => format!("the heaps {}", self.names.item()),
                    _ => format!("{} in {}", self.names.item(), self.list(items)),
                };
                match self.number(term) {
                    (term, Form::Tight) => format!("the values {term} for {items}"),
                    (term, _) => format!("the values ({term}) for {items}"),
                }
            }
            (Phrase::Heaps, _) => "the heaps".into(),
            _ => {
                let steps = self.steps(phrase).join(", then ");
                let made = |note: &&String| note.starts_with("To make ");
                let notes = self.notes.borrow().clone();
                let others = notes.iter().filter(made);
                let place = others.take_while(|note| !note.ends_with(&format!("and {steps}.")));
                let name = format!("list {}", char::from(b'A' + place.count() as u8));
                self.note(format!("To make {name}, take the heaps and {steps}."));
                format!("the items of {name}")
            }
        }
    }

    fn steps(&self, phrase: &Phrase) -> Vec<String> {
        let step = match phrase {
            Phrase::Apply(operation, _) => operation.wording.into(),
            Phrase::Each(parts) => format!(
                "replace each {} by {}",
                self.names.item(),
                self.number(&parts[1]).0
            ),
            _ => return Vec::new(),
        };
        [self.steps(&phrase.parts()[0]), vec![step]].concat()
    }

    fn sequence(&self, sequence: &Sequence) -> String {
        let back = match sequence.lag {
            1 => "the one before".into(),
            lag => format!("the one {lag} places back"),
        };
        let mut rule = match (sequence.adds_previous, sequence.factor) {
            (true, _) => format!("the one before plus {back}"),
            (false, factor) => format!("{factor} times {back}"),
        };
        match sequence.offset {
            0 => {}
            more @ 1.. => rule += &format!(", plus {more}"),
            less => rule += &format!(", minus {}", less.unsigned_abs()),
        }
        if sequence.divisor > 1 {
            rule += &format!(", divided by {} and rounded down", sequence.divisor);
        }
        let last = sequence.start[sequence.start.len() - 1];
        let mut terms = sequence.up_to(u64::MAX.into()).unwrap_or_default();
        terms.truncate(SHOWN_TERMS.max(sequence.start.len() + 2));
        let terms = list(terms);
        self.note(format!(
            "S is {terms}, ...: after {last}, each term is {rule}."
        ));
        "the sequence S".into()
    }
}

/// The conditions and results of a chain of cases, and the result where none holds.
pub(super) fn cases(mut phrase: &Phrase) -> (Vec<(&Phrase, &Phrase)>, &Phrase) {
    let mut cases = Vec::new();
    while let Phrase::If(parts) = phrase {
        cases.push((&parts[0], &parts[1]));
        phrase = &parts[2];
    }
    (cases, phrase)
}
