//! Reads calls, and the arguments that a function declares.

use std::sync::Arc;

use super::super::integer::Operator;
use super::super::primitive::Primitive;
use super::super::tree::{Brackets, Expr, Function, Name, Reduce, has_star};
use super::hints;
use super::parser::Parser;
use super::tokens::Kind;
use crate::error::{Error, Result};
use crate::suggest::did_you_mean;

/// The arguments of a call, and the one that is given by a keyword.
type Arguments<'t> = (Vec<Expr>, Option<(&'t str, Expr)>);

impl<'t> Parser<'t> {
    /// Reads `name(...)`. The text's own function of that name comes before a builtin.
    pub(super) fn call(&mut self) -> Result<Expr> {
        let name = self.name()?;
        self.names.called.push(name);
        let in_library = || {
            self.library
                .iter()
                .find(|function| *function.name == *name)
                .cloned()
        };
        let (in_library, primitive) = (in_library(), Primitive::named(name));
        match (self.helper(name)?.or(in_library), primitive) {
            (Some(function), _) => self.call_of(name, function),
            (_, Some(primitive)) => self.call_of_primitive(name, primitive, None),
            _ if name == "reduce" => self.reduce(),
            _ => Err(self.unknown_function(name, name)),
        }
    }

    pub(super) fn method(&mut self, owner: Expr) -> Result<Expr> {
        self.expect(".")?;
        let word = self.name()?;
        let name = format!(".{word}");
        let primitive =
            Primitive::named(&name).ok_or_else(|| self.unknown_function(word, &name))?;
        self.call_of_primitive(word, primitive, Some(owner))
    }

    fn unknown_function(&self, place: &str, name: &str) -> Error {
        let functions = self
            .library
            .iter()
            .chain(&self.helpers)
            .map(|function| &*function.name);
        let defined = self.definitions.iter().map(|definition| definition.name);
        let known = Primitive::ALL
            .iter()
            .map(|primitive| primitive.name())
            .chain(functions)
            .chain(defined);
        match hints::for_word(name) {
            Some(hint) => self.slip(place, hint),
            None if self.names.bound.contains(&name) => self.slip(
                place,
                format_args!(
                    "{name} is no function; write * to multiply, or {name}[i] for an item"
                ),
            ),
            None => self.slip(
                place,
                format_args!("there is no function {name}{}", did_you_mean(name, known)),
            ),
        }
    }

    fn call_of(&mut self, name: &str, function: Arc<Function>) -> Result<Expr> {
        let (arguments, keyword) = self.arguments()?;
        if let Some((keyword, _)) = keyword {
            return Err(self.slip(keyword, "give the arguments in order, with no names"));
        }
        if !has_star(&arguments) && !function.takes(arguments.len()) {
            let why = format!(
                "{name} takes ({}), but is given {}",
                function.argument_names(),
                arguments.len()
            );
            return Err(self.slip(name, why));
        }
        Ok(Expr::Call(function, arguments))
    }

    /// A keyword argument is written out in other terms, so that the tree has none.
    fn call_of_primitive(
        &mut self,
        name: &str,
        primitive: Primitive,
        owner: Option<Expr>,
    ) -> Result<Expr> {
        use Primitive::{Enumerate, List, Max, Min, Product, Score, Set, Sorted, Sum, Tuple};
        let (mut arguments, keyword) = self.arguments()?;
        if arguments.is_empty() && matches!(primitive, List | Set | Tuple) {
            arguments.push(Expr::List(Brackets::Square, Vec::new()));
        }
        let (given, is_method) = (arguments.len(), usize::from(owner.is_some()));
        arguments.splice(..0, owner);
        if !has_star(&arguments) && !primitive.arguments().contains(&arguments.len()) {
            let (least, most) = primitive.arguments().into_inner();
            let wanted = match most - is_method {
                1 if least == most => "1 argument".into(),
                count if least == most => format!("{count} arguments"),
                ..=3 => format!("{least} to {most} arguments"),
                _ => format!("{least} or more arguments"),
            };
            let hint = match primitive {
                Score => "; write score(gain, (a, b)) for a next position of several numbers",
                Sum => {
                    "; write a + b to add numbers, and [x for part in parts for x in part] to join lists"
                }
                _ => "",
            };
            return Err(self.slip(
                name,
                format_args!("{name} takes {wanted}, not {given}{hint}"),
            ));
        }
        let list = |items| Expr::List(Brackets::Square, items);
        let copy = |of: &Expr| match of {
            Expr::Comprehension(_, item, clauses) => {
                Expr::Comprehension(Brackets::Square, item.clone(), clauses.clone())
            }
            _ => list(vec![Expr::Star(of.clone().into())]),
        };
        let call = |arguments| Expr::Primitive(primitive, arguments);
        Ok(match (primitive, keyword, &arguments[..]) {
            (_, None, _) => call(arguments),
            (_, Some(_), _) if has_star(&arguments) => {
                return Err(self.slip(name, "a call cannot have both * and a keyword"));
            }
            (Min | Max, Some(("default", default)), [items]) => {
                let or_default =
                    |items, default| call(vec![Expr::Or([items, list(vec![default])].into())]);
                match default {
                    Expr::Int(_) | Expr::Name(_) => or_default(copy(items), default),
                    // Python evaluates the default even where it is not needed.
                    _ => {
                        let body = or_default(Expr::name("items"), Expr::name("default"));
                        Expr::Let(
                            vec![("items".into(), copy(items)), ("default".into(), default)],
                            body.into(),
                        )
                    }
                }
            }
            (Enumerate, Some(("start", start)), [items]) => call(vec![items.clone(), start]),
            (Sorted, Some(("reverse", Expr::Bool(false))), _) => call(arguments),
            (Sorted, Some(("reverse", Expr::Bool(true))), _) => Expr::Slice(
                call(arguments).into(),
                [None, None, Some(Expr::Int(-1))].into(),
            ),
            (Product, Some(("repeat", count)), lists) => {
                let repeated =
                    list(lists.iter().map(copy).collect()).binary(Operator::Multiply, count);
                call(vec![Expr::Star(repeated.into())])
            }
            (_, Some((keyword, _)), _) => {
                let why = "the only keywords are default= for min and max, reverse=True for sorted, \
                     start= for enumerate and repeat= for product";
                return Err(self.slip(keyword, why));
            }
        })
    }

    fn arguments(&mut self) -> Result<Arguments<'t>> {
        self.expect("(")?;
        let (mut arguments, mut keyword) = (Vec::new(), None);
        while !self.sees(")") && keyword.is_none() {
            if self.peek().kind == Kind::Word && self.ahead(1).text == "=" {
                let name = self.take().text;
                self.take();
                let value = match self.sees("lambda") {
                    true => {
                        return Err(
                            self.slip(name, "there is no key=; compare tuples such as (key, item)")
                        );
                    }
                    false => self.expression()?,
                };
                keyword = Some((name, value));
            } else {
                let item = self.item()?;
                let is_generator = self.sees("for") && arguments.is_empty();
                arguments.push(if is_generator {
                    self.comprehension(Brackets::Round, item)?
                } else {
                    item
                });
            }
            if !self.eat(",") {
                break;
            }
        }
        self.expect(")").map(|()| (arguments, keyword))
    }

    /// Reads `(lambda a, b: body)(x, y)`.
    pub(super) fn called_lambda(&mut self) -> Result<Expr> {
        self.expect("(")?;
        let word = self.peek().text;
        let (names, rest, body) = self.lambda()?;
        self.expect(")")?;
        match self.arguments()? {
            (values, None)
                if rest.is_none() && values.len() == names.len() && !has_star(&values) =>
            {
                Ok(Expr::Let(
                    names.into_iter().zip(values).collect(),
                    body.into(),
                ))
            }
            _ => Err(self.slip(
                word,
                "this lambda needs one value for each of its names, with no *",
            )),
        }
    }

    fn reduce(&mut self) -> Result<Expr> {
        let opening = self.take().text;
        let form = |parser: &Self| {
            parser.slip(
                opening,
                "write reduce(lambda total, item: ..., items, start)",
            )
        };
        if !self.sees("lambda") {
            return Err(form(self));
        }
        let (names, rest, step) = self.lambda()?;
        let (Ok([total, item]), None, true) = (<[Name; 2]>::try_from(names), rest, self.eat(","))
        else {
            return Err(form(self));
        };
        let list = self.expression()?;
        if !self.eat(",") {
            return Err(form(self));
        }
        let start = self.expression()?;
        self.eat(",");
        self.expect(")")?;
        Ok(Expr::Reduce(
            Reduce {
                total,
                item,
                step,
                list,
                start,
            }
            .into(),
        ))
    }

    /// Reads `lambda a, *rest: body`.
    pub(super) fn lambda(&mut self) -> Result<(Vec<Name>, Option<Name>, Expr)> {
        self.expect("lambda")?;
        if self.sees("(") {
            return Err(self.slip(
                self.peek().text,
                "a lambda's arguments have no brackets, as in `lambda a, b: ...`",
            ));
        }
        let (names, rest) = self.declared_arguments(":")?;
        Ok((names, rest, self.expression()?))
    }

    /// Reads a function's own arguments, and the token that ends them.
    pub(super) fn declared_arguments(&mut self, end: &str) -> Result<(Vec<Name>, Option<Name>)> {
        let (mut names, mut rest) = (Vec::new(), None);
        while !self.sees(end) && rest.is_none() {
            let is_rest = self.eat("*");
            let (place, name) = (self.peek().text, self.binder()?);
            if names.contains(&name) {
                return Err(self.slip(place, format_args!("two arguments are named {name}")));
            }
            if end == ")" && self.eat(":") {
                self.skip_annotation();
            }
            if self.sees("=") {
                return Err(self.slip(
                    place,
                    format_args!("give a parameter its value in a clause, as in `; {name} = 3`"),
                ));
            }
            if is_rest {
                rest = Some(name);
            } else {
                names.push(name);
            }
            self.check_depth(names.len())?;
            if !self.eat(",") {
                break;
            }
        }
        self.expect(end).map(|()| (names, rest))
    }

    /// Passes over a type, which Python ignores too.
    pub(super) fn skip_annotation(&mut self) {
        let mut open = 0;
        while !self.sees_end() && (open > 0 || !matches!(self.peek().text, "," | ")" | ":" | "=")) {
            match self.take().text {
                "(" | "[" => open += 1,
                ")" | "]" => open -= 1,
                _ => {}
            }
        }
    }
}
