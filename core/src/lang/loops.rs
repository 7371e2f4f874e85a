//! A list expression as the nested loops that make its items, one at a time.
//!
//! Whatever reads a rule's options works on this form, and so never builds the list itself.

use super::integer::Operator;
use super::primitive::Primitive;
use super::tree::{Clause, Expr, Name, Target};

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Loops {
    /// One item.
    Yield(Expr),
    For(Target, Expr, Box<Loops>),
    /// The loops where the condition holds, and those elsewhere.
    If(Expr, Box<[Loops; 2]>),
    /// Binds all the names at once.
    Let(Vec<(Name, Expr)>, Box<Loops>),
    /// One after another. With none, there is no item.
    Sequence(Vec<Loops>),
}

impl Loops {
    pub(crate) const NOTHING: Self = Self::Sequence(Vec::new());

    pub(crate) fn of(list: &Expr) -> Self {
        match list {
            Expr::List(_, items) => Self::sequence(items.iter().map(|item| match item {
                Expr::Star(list) => Self::of(list),
                _ => Self::item(item),
            })),
            Expr::Binary(Operator::Add, pair) => Self::sequence(pair.iter().map(Self::of)),
            Expr::If(three) => Self::If(
                three[0].clone(),
                [Self::of(&three[1]), Self::of(&three[2])].into(),
            ),
            Expr::Let(bindings, body) => Self::Let(bindings.clone(), Self::of(body).into()),
            Expr::Comprehension(_, item, clauses) => {
                let wrap = |body, clause: &Clause| match clause {
                    Clause::If(condition) => {
                        Self::If(condition.clone(), [body, Self::NOTHING].into())
                    }
                    Clause::For(target, list) => Self::each(target, list, body),
                };
                clauses.iter().rev().fold(Self::item(item), wrap)
            }
            Expr::Primitive(Primitive::List | Primitive::Tuple, only)
                if !matches!(only[0], Expr::Star(_)) =>
            {
                Self::of(&only[0])
            }
            // A function that an emitter has declared has no body to look into.
            Expr::Call(function, _) if matches!(function.body, Expr::Star(_)) => Self::read(list),
            Expr::Call(function, arguments) => match function.inlined(arguments) {
                Some(inlined) => Self::of(&inlined),
                None => Self::read(list),
            },
            _ => Self::read(list),
        }
    }

    /// The plain loop over a list whose making is not looked into.
    fn read(list: &Expr) -> Self {
        let item = Self::Yield(Expr::name("item"));
        Self::For(Target::Name("item".into()), list.clone(), item.into())
    }

    fn item(item: &Expr) -> Self {
        match item {
            Expr::If(three) => Self::If(
                three[0].clone(),
                [Self::item(&three[1]), Self::item(&three[2])].into(),
            ),
            _ => Self::Yield(item.clone()),
        }
    }

    fn each(target: &Target, list: &Expr, body: Self) -> Self {
        match (target, list, &body) {
            (Target::Name(name), _, Self::Yield(Expr::Name(item))) if name == item => match list {
                Expr::Primitive(..) => Self::For(target.clone(), list.clone(), body.into()),
                _ => Self::of(list),
            },
            (Target::Name(name), Expr::List(_, items), _)
                if items.len() == 1 && !matches!(items[0], Expr::Star(_)) =>
            {
                Self::Let(vec![(name.clone(), items[0].clone())], body.into())
            }
            _ => Self::For(target.clone(), list.clone(), body.into()),
        }
    }

    fn sequence(parts: impl Iterator<Item = Self>) -> Self {
        let mut all = Vec::new();
        for part in parts {
            match part {
                Self::Sequence(parts) => all.extend(parts),
                part => all.push(part),
            }
        }
        match all.len() {
            1 => all.remove(0),
            _ => Self::Sequence(all),
        }
    }
}
