//! Reads a `def`, and writes its statements as one expression.
//!
//! No assignment outlives a pass of its loop, so a generator is a comprehension in other words.
//! What follows an `if` that assigns or leaves is repeated in both of its branches.

use std::cell::Cell;

use super::super::integer::Operator;
use super::super::tree::{Brackets, Clause, Expr, Name, Target, has_star};
use super::check::{MOST_NODES, is_well_scoped};
use super::hints::{NO_CARRY, NO_CHANGE, NO_INDENT};
use super::parser::Parser;
use super::tokens::Kind;
use crate::error::Result;

/// An action, with its first token.
struct Statement<'t>(&'t str, Action<'t>);

enum Action<'t> {
    /// Gives the items of a list.
    Yield(Expr),
    Return(Option<Expr>),
    Continue,
    Assign(Target, Expr),
    If(Expr, [Vec<Statement<'t>>; 2]),
    For(Target, Expr, Vec<Statement<'t>>),
}

fn yields(block: &[Statement]) -> bool {
    block.iter().any(|Statement(_, action)| match action {
        Action::If(_, branches) => branches.iter().any(|branch| yields(branch)),
        Action::For(_, _, body) => yields(body),
        _ => matches!(action, Action::Yield(_)),
    })
}

impl<'t> Parser<'t> {
    /// Reads from `def` on. Gives the arguments, the body, and whether it yields.
    pub(super) fn def(&mut self) -> Result<(Vec<Name>, Option<Name>, Expr, bool)> {
        let indent = self.tokens[self.next - 1];
        if indent.kind != Kind::Line {
            return Err(self.slip(self.peek().text, "a def starts on a line of its own"));
        }
        self.expect("def")?;
        let name = self.name()?;
        self.expect("(")?;
        let (arguments, rest) = self.declared_arguments(")")?;
        if self.eat("->") {
            self.skip_annotation();
        }
        let block = self.block(indent.text)?;
        let is_generator = yields(&block);
        let writer = Writer {
            parser: self,
            name,
            is_generator,
            nodes: Cell::new(0),
        };
        let body = writer.write(&Vec::from_iter(&block), false, 0)?;
        // In Python, a name that a def assigns anywhere never means the parameter of that name.
        writer.refuse_use(
            &block,
            &body,
            &Vec::from_iter(arguments.iter().chain(&rest).cloned()),
            "is used where it may have none; a parameter's value goes on a line of its own, with no indent",
        )?;
        Ok((arguments, rest, body, is_generator))
    }

    /// Reads a colon, and the statements on its line or on the lines indented past `outer`.
    fn block(&mut self, outer: &str) -> Result<Vec<Statement<'t>>> {
        self.expect(":")?;
        let mut block = Vec::new();
        let first = self.peek();
        self.check_tabs(outer)?;
        if first.kind != Kind::Line {
            self.simple_statements(&mut block)?;
        } else if first.text.len() <= outer.len() {
            return Err(self.slip(self.ahead(1).text, NO_INDENT));
        }
        while self.peek().kind == Kind::Line && self.peek().text.len() > outer.len() {
            if first.kind != Kind::Line || self.take().text != first.text {
                let line = self.tokens[self.next..]
                    .iter()
                    .find(|token| token.kind != Kind::Line);
                return Err(self.slip(
                    line.unwrap_or(&first).text,
                    "this line's indent matches no line above it",
                ));
            }
            match self.peek().text {
                "if" | "for" => block.push(self.nested(|parser| parser.compound(first.text))?),
                _ => self.simple_statements(&mut block)?,
            }
            self.check_tabs(first.text)?;
        }
        Ok(block)
    }

    /// Refuses a next line whose indent can be compared with `other` only by the width of a tab.
    fn check_tabs(&self, other: &str) -> Result<()> {
        let line = self.peek();
        match line.kind == Kind::Line
            && !line.text.starts_with(other)
            && !other.starts_with(line.text)
        {
            true => Err(self.slip(
                self.ahead(1).text,
                "indent with tabs or with spaces, not both",
            )),
            false => Ok(()),
        }
    }

    /// Reads a `for`, or an `if` with its `elif` and `else`.
    fn compound(&mut self, indent: &str) -> Result<Statement<'t>> {
        let word = self.take().text;
        if word == "for" {
            let target = self.targets()?;
            self.expect("in")?;
            return Ok(Statement(
                word,
                Action::For(target, self.expressions()?, self.block(indent)?),
            ));
        }
        let (condition, then) = (self.expression()?, self.block(indent)?);
        let goes_on = self.peek().kind == Kind::Line && self.sees(indent);
        let otherwise = match self.ahead(1).text {
            "elif" if goes_on => {
                self.take();
                vec![self.nested(|parser| parser.compound(indent))?]
            }
            "else" if goes_on => {
                self.next += 2;
                self.block(indent)?
            }
            _ => Vec::new(),
        };
        Ok(Statement(word, Action::If(condition, [then, otherwise])))
    }

    fn simple_statements(&mut self, block: &mut Vec<Statement<'t>>) -> Result<()> {
        loop {
            let first = self.peek().text;
            block.extend(self.simple_action()?.map(|action| Statement(first, action)));
            if !self.sees_end() {
                return Err(self.unexpected("an operator or the end of the line"));
            }
            if !self.eat(";") || self.sees_end() {
                return Ok(());
            }
        }
    }

    fn simple_action(&mut self) -> Result<Option<Action<'t>>> {
        let (first, second) = (self.peek(), self.ahead(1).text);
        if first.kind == Kind::Quoted || first.text == "pass" {
            self.take();
            return Ok(None);
        }
        let operator = second.strip_suffix('=');
        let operator = Operator::ALL
            .into_iter()
            .find(|known| Some(known.symbol()) == operator);
        Ok(Some(if self.eat("continue") {
            Action::Continue
        } else if self.eat("return") {
            Action::Return((!self.sees_end()).then(|| self.expressions()).transpose()?)
        } else if self.eat("yield") {
            Action::Yield(match self.eat("from") {
                true => as_list(self.expression()?),
                false => Expr::List(Brackets::Square, vec![self.expressions()?]),
            })
        } else if let Some(operator) = operator {
            let name = self.binder()?;
            self.take();
            Action::Assign(
                Target::Name(name.clone()),
                Expr::Name(name).binary(operator, self.expressions()?),
            )
        } else {
            let why = match (first.text, second) {
                ("def", _) => Some("put a helper after the rule, with no indent"),
                ("else" | "elif", _) => Some("this line has no `if` above it with the same indent"),
                ("misere" | "draws" | "independent", _) if second != "=" => {
                    Some("put this word on a line of its own, with no indent")
                }
                (_, "[" | ".") => Some(NO_CHANGE),
                (word, "(") => Some(
                    super::hints::for_word(word)
                        .unwrap_or("this value is not used; write `yield` or `return` before it"),
                ),
                _ => None,
            };
            if let Some(why) = why {
                return Err(self.slip(first.text, why));
            }
            let target = self.targets()?;
            if self.eat(":") {
                self.skip_annotation();
            }
            self.expect("=")?;
            Action::Assign(target, self.expressions()?)
        }))
    }
}

/// Each name that a statement binds, with the place of that statement.
fn assigned<'a, 't>(block: &'a [Statement<'t>]) -> Box<dyn Iterator<Item = (&'t str, Name)> + 'a> {
    Box::new(block.iter().flat_map(|Statement(place, action)| {
        let (target, blocks) = match action {
            Action::Assign(target, _) => (Some(target), &[][..]),
            Action::For(target, _, body) => (Some(target), std::slice::from_ref(body)),
            Action::If(_, branches) => (None, &branches[..]),
            _ => (None, &[][..]),
        };
        let own = target
            .into_iter()
            .flat_map(Target::names)
            .map(|name| (*place, name));
        own.chain(blocks.iter().flat_map(|block| assigned(block)))
    }))
}

struct Writer<'a, 't> {
    parser: &'a Parser<'t>,
    name: &'t str,
    is_generator: bool,
    /// The nodes written so far. Repeated branches could make them grow without bound.
    nodes: Cell<usize>,
}

impl Writer<'_, '_> {
    /// The value of some statements, or the list that they yield.
    fn write(&self, block: &[&Statement], is_in_loop: bool, depth: usize) -> Result<Expr> {
        let slip = |place, why: &str| Err(self.parser.slip(place, why));
        let [first @ Statement(place, action), later @ ..] = block else {
            return match self.is_generator {
                true => Ok(nothing()),
                false => slip(
                    self.name,
                    "this function can reach its end with no `return` or `yield`; `return []` is no move",
                ),
            };
        };
        self.parser.check_depth(depth)?;
        let copy = |expr: &Expr| {
            self.nodes
                .set(self.nodes.get().saturating_add(expr.extent().nodes));
            match self.nodes.get() {
                ..=MOST_NODES => Ok(expr.clone()),
                _ => Err(self.parser.too_large(self.name)),
            }
        };
        let carried = || format!("is also used before this or after its loop; {NO_CARRY}");
        let inner = |block: &[&Statement]| self.write(block, is_in_loop, depth + 1);
        let yielded = match action {
            Action::Continue if !is_in_loop => return slip(place, "`continue` belongs in a loop"),
            Action::Continue => return Ok(nothing()),
            Action::Return(_) if is_in_loop => {
                return slip(
                    place,
                    "a loop cannot `return`; put the condition in an `if`, or use any, all, min or max",
                );
            }
            Action::Return(Some(value)) if self.is_generator && !is_nothing(value) => {
                return slip(
                    place,
                    "Python drops what a function with `yield` returns; `yield` the option, then `return`",
                );
            }
            Action::Return(_) if self.is_generator => return Ok(nothing()),
            Action::Return(None) => {
                return slip(place, "`return` needs a value; `return []` is no move");
            }
            Action::Return(Some(value)) => return copy(value),
            Action::Assign(target, value) => {
                return Ok(bind(target, copy(value)?, inner(later)?, self.is_generator));
            }
            Action::If(condition, branches) => {
                let is_repeated =
                    !self.is_generator || branches.iter().any(|branch| changes_later(branch));
                let repeated = if is_repeated { later } else { &[] };
                let [then, otherwise] = branches
                    .each_ref()
                    .map(|branch| Vec::from_iter(branch.iter().chain(repeated.iter().copied())));
                let choice = Expr::If([copy(condition)?, inner(&then)?, inner(&otherwise)?].into());
                if is_repeated {
                    return Ok(choice);
                }
                choice
            }
            Action::For(..) if !self.is_generator => return slip(place, NO_CARRY),
            Action::For(target, list, block) => {
                let body = self.write(&Vec::from_iter(block), true, depth + 1)?;
                self.refuse_use(block, &body, &target.names(), &carried())?;
                each(Clause::For(target.clone(), copy(list)?), body)
            }
            Action::Yield(list) => copy(list)?,
        };
        let rest = inner(later)?;
        self.refuse_use(std::slice::from_ref(first), &rest, &[], &carried())?;
        Ok(joined(yielded, rest))
    }

    /// Fails if `expr` takes from outside a name that `block` assigns, unless that name is `given`.
    fn refuse_use(
        &self,
        block: &[Statement],
        expr: &Expr,
        given: &[Name],
        why: &str,
    ) -> Result<()> {
        let free = expr.free_names();
        match assigned(block).find(|(_, name)| free.contains(name) && !given.contains(name)) {
            Some((place, name)) => Err(self
                .parser
                .slip(place, format_args!("{name} gets a value here, but {why}"))),
            None => Ok(()),
        }
    }
}

/// Whether the statements after these depend on whether these have run.
fn changes_later(block: &[Statement]) -> bool {
    block.iter().any(|Statement(_, action)| match action {
        Action::If(_, branches) => branches.iter().any(|branch| changes_later(branch)),
        Action::Yield(_) | Action::For(..) => false,
        _ => true,
    })
}

fn nothing() -> Expr {
    Expr::List(Brackets::Square, Vec::new())
}

fn is_nothing(list: &Expr) -> bool {
    matches!(list, Expr::List(_, items) if items.is_empty())
}

/// The same items, in a form that Python can add to a list.
fn as_list(items: Expr) -> Expr {
    match items {
        Expr::List(_, items) => Expr::List(Brackets::Square, items),
        Expr::Comprehension(_, item, clauses) => {
            Expr::Comprehension(Brackets::Square, item, clauses)
        }
        _ => Expr::List(Brackets::Square, vec![Expr::Star(items.into())]),
    }
}

/// The sum of two lists, grouped from the left so that it prints with no brackets.
fn joined(first: Expr, second: Expr) -> Expr {
    match (first, second) {
        (only, other) | (other, only) if is_nothing(&other) => only,
        (Expr::List(brackets, first), Expr::List(_, second)) => {
            Expr::List(brackets, [first, second].concat())
        }
        (first, Expr::Binary(Operator::Add, pair)) => {
            let [second, third] = *pair;
            joined(first, second).binary(Operator::Add, third)
        }
        (first, second) => first.binary(Operator::Add, second),
    }
}

fn bind(target: &Target, value: Expr, body: Expr, is_list: bool) -> Expr {
    let is_name = |target: &Target| matches!(target, Target::Name(_));
    let names = target.names();
    match (target, value) {
        (Target::Name(name), value) => Expr::Let(vec![(name.clone(), value)], body.into()),
        (Target::List(targets), Expr::List(_, values))
            if targets.iter().all(is_name)
                && targets.len() == values.len()
                && !has_star(&values)
                && (1..names.len()).all(|index| !names[..index].contains(&names[index])) =>
        {
            Expr::Let(names.into_iter().zip(values).collect(), body.into())
        }
        (_, value) => {
            let once = Clause::For(target.clone(), Expr::List(Brackets::Square, vec![value]));
            match is_list {
                true => each(once, body),
                false => Expr::Index(
                    [
                        Expr::Comprehension(Brackets::Square, body.into(), vec![once]),
                        Expr::Int(0),
                    ]
                    .into(),
                ),
            }
        }
    }
}

/// The items of `list` for each pass of a loop, in one comprehension where that means the same.
fn each(clause: Clause, mut list: Expr) -> Expr {
    let mut clauses = vec![clause];
    loop {
        let (more, inner) = match &list {
            Expr::If(three) if is_nothing(&three[2]) => {
                (vec![Clause::If(three[0].clone())], three[1].clone())
            }
            Expr::If(three) if is_nothing(&three[1]) => (
                vec![Clause::If(Expr::Not(three[0].clone().into()))],
                three[2].clone(),
            ),
            Expr::Let(bindings, body) if bindings.len() == 1 => {
                let (name, value) = bindings[0].clone();
                (
                    vec![Clause::For(
                        Target::Name(name),
                        Expr::List(Brackets::Square, vec![value]),
                    )],
                    (**body).clone(),
                )
            }
            Expr::Comprehension(_, item, more) => (
                more.clone(),
                Expr::List(Brackets::Square, vec![(**item).clone()]),
            ),
            _ => break,
        };
        let longer = [&clauses[..], &more].concat();
        if !is_well_scoped(&longer) {
            break;
        }
        (clauses, list) = (longer, inner);
    }
    let item = match list {
        Expr::List(_, mut items) if items.len() == 1 && !matches!(items[0], Expr::Star(_)) => {
            items.remove(0)
        }
        _ => {
            let mut name = String::from("option");
            let with_name = |name: &str| {
                [
                    &clauses[..],
                    &[Clause::For(Target::Name(name.into()), list.clone())],
                ]
                .concat()
            };
            while is_well_scoped(&clauses) && !is_well_scoped(&with_name(&name)) {
                name.push('_');
            }
            clauses = with_name(&name);
            Expr::name(&name)
        }
    };
    Expr::Comprehension(Brackets::Square, item.into(), clauses)
}
