//! Reads expressions, by Python's precedence.

use super::super::integer::{Comparison, Operator, Precedence};
use super::super::primitive::Primitive;
use super::super::tree::{Brackets, Clause, Expr, Target};
use super::hints;
use super::parser::Parser;
use super::tokens::{Kind, Token, closing, number};
use crate::error::Result;

impl Parser<'_> {
    pub(super) fn expression(&mut self) -> Result<Expr> {
        let mut cases = Vec::new();
        let mut last = self.operation(Precedence::Or)?;
        while self.sees("if") {
            let word = self.take().text;
            let condition = self.operation(Precedence::Or)?;
            if self.sees("=") {
                return Err(self.unexpected("`else`"));
            }
            if !self.eat("else") {
                let why = "this `if` needs an `else`; to leave items out, put the `if` after the `for`, \
                     or write ([x] if condition else [])";
                return Err(self.slip(word, why));
            }
            cases.push((condition, last));
            self.check_depth(cases.len())?;
            last = self.operation(Precedence::Or)?;
        }
        let choose = |otherwise, (condition, then)| Expr::If([condition, then, otherwise].into());
        Ok(cases.into_iter().rev().fold(last, choose))
    }

    /// An expression, or several with commas between them, which make a tuple.
    pub(super) fn expressions(&mut self) -> Result<Expr> {
        let first = self.item()?;
        if !self.sees(",") {
            return self.unstarred(first);
        }
        let mut items = vec![first];
        while self.eat(",") && !self.sees_end() && !self.sees(":") {
            items.push(self.item()?);
        }
        Ok(Expr::List(Brackets::Round, items))
    }

    /// An item of a list or an argument of a call.
    pub(super) fn item(&mut self) -> Result<Expr> {
        match self.eat("*") {
            true => Ok(Expr::Star(self.expression()?.into())),
            false => self.expression(),
        }
    }

    fn unstarred(&self, item: Expr) -> Result<Expr> {
        match item {
            Expr::Star(_) => Err(self.slip_at(
                &item,
                "a * stands only among the items of a list or of a call",
            )),
            _ => Ok(item),
        }
    }

    /// An expression whose operators all bind at least as tightly as `least`.
    fn operation(&mut self, least: Precedence) -> Result<Expr> {
        let mut left = self.prefixed(least)?;
        let mut depth = None;
        loop {
            let (text, last) = (self.peek().text, self.tokens[self.next - 1]);
            let operator = Operator::ALL
                .into_iter()
                .find(|operator| operator.symbol() == text);
            let level = match (operator, text) {
                (Some(operator), _) => operator.precedence(),
                (_, "or") => Precedence::Or,
                (_, "and") => Precedence::And,
                _ if self.comparison().is_some() => Precedence::Compare,
                _ => return Ok(left),
            };
            if level < least {
                return Ok(left);
            }
            let before = depth.unwrap_or_else(|| left.extent().depth);
            left = match operator {
                None if level == Precedence::Compare => self.comparisons(left)?,
                Some(Operator::Xor)
                    if last.kind == Kind::Number && self.ahead(1).kind == Kind::Number =>
                {
                    let why = "^ is XOR, not a power; write ** for a power, or put one number in brackets for XOR";
                    return Err(self.slip(text, why));
                }
                _ => {
                    self.take();
                    let right = match operator {
                        Some(Operator::Power) => {
                            self.nested(|parser| parser.operation(Precedence::Sign))?
                        }
                        _ => self.nested(|parser| parser.operation(level.tighter()))?,
                    };
                    match (operator, level) {
                        (Some(operator), _) => left.binary(operator, right),
                        (_, Precedence::Or) => Expr::Or([left, right].into()),
                        _ => left.and(right),
                    }
                }
            };
            let parts = left.parts().into_iter().skip(1);
            let deepest = parts
                .map(|part| part.extent().depth)
                .fold(before, usize::max);
            self.check_depth(*depth.insert(deepest + 1))?;
        }
    }

    fn comparison(&self) -> Option<Comparison> {
        let symbol = match self.peek().text {
            "not" if self.ahead(1).text == "in" => "not in",
            text => text,
        };
        Comparison::ALL
            .into_iter()
            .find(|comparison| comparison.symbol() == symbol)
    }

    fn comparisons(&mut self, first: Expr) -> Result<Expr> {
        let mut others = Vec::new();
        while let Some(comparison) = self.comparison() {
            self.next += if comparison == Comparison::NotIn {
                2
            } else {
                1
            };
            others.push((
                comparison,
                self.nested(|parser| parser.operation(Precedence::BitOr))?,
            ));
        }
        Ok(Expr::Compare(first.into(), others))
    }

    fn prefixed(&mut self, least: Precedence) -> Result<Expr> {
        let sign = self.peek().text;
        let level = match sign {
            "not" if least <= Precedence::Not => Precedence::Not,
            "-" | "+" | "~" => Precedence::Sign,
            _ => return self.postfixed(),
        };
        self.take();
        Ok(
            match (sign, self.nested(|parser| parser.operation(level))?) {
                ("not", operand) => Expr::Not(operand.into()),
                ("~", operand) => Expr::Invert(operand.into()),
                ("-", Expr::Int(number)) => Expr::Int(-number),
                ("-", operand) => Expr::Negate(operand.into()),
                (_, Expr::Int(number)) => Expr::Int(number),
                (_, operand) => Expr::Int(0).binary(Operator::Add, operand),
            },
        )
    }

    fn postfixed(&mut self) -> Result<Expr> {
        let mut expr = self.atom()?;
        loop {
            expr = match self.peek().text {
                "[" => self.nested(|parser| parser.subscript(expr))?,
                "." => self.nested(|parser| parser.method(expr))?,
                "(" => {
                    return Err(self.slip(
                        self.peek().text,
                        "only a name can be called; write * to multiply",
                    ));
                }
                _ => return Ok(expr),
            };
            self.check_depth(expr.extent().depth)?;
        }
    }

    fn subscript(&mut self, list: Expr) -> Result<Expr> {
        self.expect("[")?;
        let start = (!self.sees(":")).then(|| self.expression()).transpose()?;
        let mut bounds = match start {
            Some(index) if self.eat("]") => return Ok(Expr::Index([list, index].into())),
            start => [start, None, None],
        };
        for bound in &mut bounds[1..] {
            if self.eat(":") && !self.sees(":") && !self.sees("]") {
                *bound = Some(self.expression()?);
            }
        }
        self.expect("]")?;
        Ok(Expr::Slice(list.into(), bounds.into()))
    }

    fn atom(&mut self) -> Result<Expr> {
        let Token { kind, text } = self.peek();
        match (kind, text) {
            (Kind::Number, _) => number(self.take().text)
                .map(Expr::Int)
                .map_err(|why| self.slip(text, why)),
            (_, "True" | "False") => Ok(Expr::Bool(self.take().text == "True")),
            (_, "(") if self.ahead(1).text == "lambda" => self.nested(Self::called_lambda),
            (_, "(" | "[" | "{") => self.nested(Self::bracketed),
            (_, "lambda") => Err(self.slip(
                text,
                "give a function a clause of its own, as in `; f = lambda x: ...`, or after a def on a line with no indent",
            )),
            (Kind::Word, _) if !hints::is_keyword(text) => match self.ahead(1).text {
                "(" => self.nested(Self::call),
                "." if text == "math" || text == "itertools" => Err(self.unexpected("a name")),
                _ => self.name().map(Expr::name),
            },
            _ => Err(self.unexpected("a number, a name or a list")),
        }
    }

    fn bracketed(&mut self) -> Result<Expr> {
        let opening = self.take().text;
        let brackets = if opening == "(" {
            Brackets::Round
        } else {
            Brackets::Square
        };
        let (mut items, mut has_comma) = (Vec::new(), false);
        while !self.sees(closing(opening)) {
            items.push(self.item()?);
            if !self.eat(",") {
                break;
            }
            has_comma = true;
        }
        let inside = match items.pop_if(|_| !has_comma) {
            Some(item) if self.sees("for") => self.comprehension(brackets, item)?,
            Some(item) if opening == "(" => self.unstarred(item)?,
            Some(item) => Expr::List(brackets, vec![item]),
            None => Expr::List(brackets, items),
        };
        if opening == "{" && self.sees(":") {
            return Err(self.slip(
                opening,
                "a rule has no dict; index a list, or write `x if condition else y`",
            ));
        }
        if !self.eat(closing(opening)) {
            return Err(self.unexpected(format_args!("an operator, `,` or `{}`", closing(opening))));
        }
        Ok(match opening {
            "{" => Expr::Primitive(Primitive::Set, vec![inside]),
            _ => inside,
        })
    }

    /// Reads the clauses that follow a comprehension's item.
    pub(super) fn comprehension(&mut self, brackets: Brackets, item: Expr) -> Result<Expr> {
        let (item, mut clauses) = (self.unstarred(item)?, Vec::new());
        loop {
            if self.eat("for") {
                let target = self.targets()?;
                self.expect("in")?;
                clauses.push(Clause::For(target, self.operation(Precedence::Or)?));
                if self.sees(",") {
                    return Err(self.slip(
                        self.peek().text,
                        "put brackets around the items, as in `for t in (1, 2)`",
                    ));
                }
            } else if self.eat("if") {
                clauses.push(Clause::If(self.operation(Precedence::Or)?));
            } else {
                return Ok(Expr::Comprehension(brackets, item.into(), clauses));
            }
            self.check_depth(clauses.len())?;
        }
    }

    /// The names that a `for` or an assignment binds.
    pub(super) fn targets(&mut self) -> Result<Target> {
        let mut targets = Vec::new();
        loop {
            let target = match self.peek().text {
                opening @ ("(" | "[") => {
                    self.take();
                    let inner = self.nested(Self::targets)?;
                    self.expect(closing(opening))?;
                    match inner {
                        Target::Name(_) if opening == "[" => Target::List(vec![inner]),
                        _ => inner,
                    }
                }
                star @ "*" => {
                    return Err(self.slip(star, "take the other items by a slice, as in a[1:]"));
                }
                _ => Target::Name(self.binder()?),
            };
            if !self.sees(",") && targets.is_empty() {
                return Ok(target);
            }
            targets.push(target);
            self.check_depth(targets.len())?;
            if !self.eat(",") || matches!(self.peek().text, "in" | "=" | ")" | "]") {
                return Ok(Target::List(targets));
            }
        }
    }
}
