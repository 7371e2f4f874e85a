//! Writes a tree as text that parses back to it, and that Python reads in the same way.

use std::fmt::{self, Display, Formatter};

use super::integer::{Int, Operator, Precedence};
use super::tree::{Brackets, Clause, Expr, Function, Reduce, Target};

/// A function as `lambda a, b: body`.
pub(super) struct Lambda<'a>(pub &'a Function);

impl Display for Lambda<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Self(function) = self;
        let rest = function.rest.iter().map(|name| format!("*{name}"));
        let names = function.arguments.iter().map(ToString::to_string);
        lambda(f, names.chain(rest), &function.body)
    }
}

fn lambda(
    f: &mut Formatter<'_>,
    names: impl IntoIterator<Item: Display>,
    body: &Expr,
) -> fmt::Result {
    f.write_str("lambda")?;
    for (index, name) in names.into_iter().enumerate() {
        write!(f, "{} {name}", if index == 0 { "" } else { "," })?;
    }
    write!(f, ": {body}")
}

fn commas(f: &mut Formatter<'_>, items: impl IntoIterator<Item: Display>) -> fmt::Result {
    let mut items = items.into_iter().enumerate();
    items.try_for_each(|(index, item)| write!(f, "{}{item}", if index == 0 { "" } else { ", " }))
}

/// Writes the arguments of a call, with their brackets.
fn arguments(f: &mut Formatter<'_>, arguments: &[Expr]) -> fmt::Result {
    if let [generator @ Expr::Comprehension(Brackets::Round, ..)] = arguments {
        return generator.fmt(f);
    }
    f.write_str("(")?;
    commas(f, arguments)?;
    f.write_str(")")
}

/// An expression, in brackets if it binds more loosely than this level.
struct Operand<'a>(&'a Expr, Precedence);

impl Display for Operand<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match *self {
            Self(expr, least) if expr.precedence() < least => write!(f, "({expr})"),
            Self(expr, _) => expr.fmt(f),
        }
    }
}

impl Expr {
    pub(crate) fn precedence(&self) -> Precedence {
        match self {
            Self::If(_) => Precedence::If,
            Self::Or(_) => Precedence::Or,
            Self::And(_) => Precedence::And,
            Self::Not(_) => Precedence::Not,
            Self::Compare(..) => Precedence::Compare,
            Self::Binary(operator, _) => operator.precedence(),
            Self::Int(..0) | Self::Negate(_) | Self::Invert(_) => Precedence::Sign,
            _ => Precedence::Atom,
        }
    }

    /// The text in backquotes, cut short if it is long, for a message.
    pub(crate) fn quoted(&self) -> String {
        const SHOWN_BYTES: usize = 70;
        let text = self.to_string();
        match text.get(..SHOWN_BYTES) {
            Some(start) => format!("`{start}...`"),
            None => format!("`{text}`"),
        }
    }
}

fn binary(f: &mut Formatter<'_>, operator: Operator, [left, right]: &[Expr; 2]) -> fmt::Result {
    let (level, symbol) = (operator.precedence(), operator.symbol());
    let (left_level, right_level) = match operator {
        Operator::Power => (Precedence::Atom, Precedence::Sign),
        // Few readers know how tightly these bind, so other operators inside them get brackets.
        _ if level <= Precedence::Shift && left.precedence() == level => (level, Precedence::Atom),
        _ if level <= Precedence::Shift => (Precedence::Atom, Precedence::Atom),
        _ => (level, level.tighter()),
    };
    let last = match left {
        Expr::Binary(Operator::Xor, pair) => &pair[1],
        _ => left,
    };
    match (operator, last, right) {
        // The parser refuses `^` between two numbers, since it is usually meant as a power.
        (Operator::Xor, Expr::Int(0..), Expr::Int(0..)) => write!(f, "({left}) ^ {right}"),
        _ => write!(
            f,
            "{} {symbol} {}",
            Operand(left, left_level),
            Operand(right, right_level)
        ),
    }
}

impl Display for Expr {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        use Precedence as P;
        match self {
            Self::Int(Int::MIN) => write!(f, "~{}", Int::MAX),
            Self::Int(number) => write!(f, "{number}"),
            Self::Bool(truth) => f.write_str(if *truth { "True" } else { "False" }),
            Self::Name(name) | Self::Parameter(name) => f.write_str(name),
            Self::Negate(operand) => write!(f, "-{}", Operand(operand, P::Sign)),
            Self::Invert(operand) => write!(f, "~{}", Operand(operand, P::Sign)),
            Self::Not(operand) => write!(f, "not {}", Operand(operand, P::Not)),
            Self::Star(list) => write!(f, "*{}", Operand(list, P::BitOr)),
            Self::Binary(operator, pair) => binary(f, *operator, pair),
            Self::Compare(first, others) => {
                Operand(first, P::Shift).fmt(f)?;
                others.iter().try_for_each(|(comparison, other)| {
                    write!(f, " {} {}", comparison.symbol(), Operand(other, P::Shift))
                })
            }
            Self::And(pair) => write!(
                f,
                "{} and {}",
                Operand(&pair[0], P::And),
                Operand(&pair[1], P::Not)
            ),
            Self::Or(pair) => write!(
                f,
                "{} or {}",
                Operand(&pair[0], P::Or),
                Operand(&pair[1], P::And)
            ),
            Self::If(three) => {
                let [condition, then, otherwise] = &**three;
                write!(
                    f,
                    "{} if {} else {otherwise}",
                    Operand(then, P::Or),
                    Operand(condition, P::Or)
                )
            }
            Self::List(brackets, items) => {
                f.write_str(brackets.pair()[0])?;
                commas(f, items)?;
                if *brackets == Brackets::Round && items.len() == 1 {
                    f.write_str(",")?;
                }
                f.write_str(brackets.pair()[1])
            }
            Self::Index(pair) => write!(f, "{}[{}]", Operand(&pair[0], P::Atom), pair[1]),
            Self::Slice(list, bounds) => {
                let text =
                    |bound: &Option<Self>| bound.as_ref().map_or(String::new(), Self::to_string);
                let [start, stop, step] = bounds.each_ref().map(text);
                let colon = if step.is_empty() { "" } else { ":" };
                write!(f, "{}[{start}:{stop}{colon}{step}]", Operand(list, P::Atom))
            }
            Self::Comprehension(brackets, item, clauses) => {
                write!(f, "{}{item}", brackets.pair()[0])?;
                clauses
                    .iter()
                    .try_for_each(|clause| write!(f, " {clause}"))?;
                f.write_str(brackets.pair()[1])
            }
            Self::Let(bindings, body) => {
                f.write_str("(")?;
                lambda(f, bindings.iter().map(|(name, _)| name), body)?;
                f.write_str(")(")?;
                commas(f, bindings.iter().map(|(_, value)| value))?;
                f.write_str(")")
            }
            Self::Reduce(reduce) => {
                let Reduce {
                    total,
                    item,
                    step,
                    list,
                    start,
                } = &**reduce;
                write!(f, "reduce(lambda {total}, {item}: {step}, {list}, {start})")
            }
            Self::Primitive(primitive, all) => match (primitive.name(), &all[..]) {
                (method, [owner, others @ ..]) if method.starts_with('.') => {
                    match owner {
                        Self::Int(_) => write!(f, "({owner}){method}")?,
                        _ => write!(f, "{}{method}", Operand(owner, P::Atom))?,
                    }
                    arguments(f, others)
                }
                (name, _) => f.write_str(name).and_then(|()| arguments(f, all)),
            },
            Self::Call(function, all) => {
                f.write_str(&function.name).and_then(|()| arguments(f, all))
            }
        }
    }
}

impl Brackets {
    fn pair(self) -> [&'static str; 2] {
        match self {
            Self::Round => ["(", ")"],
            Self::Square => ["[", "]"],
        }
    }
}

impl Display for Clause {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::For(target, list) => {
                write!(f, "for {target} in {}", Operand(list, Precedence::Or))
            }
            Self::If(condition) => write!(f, "if {}", Operand(condition, Precedence::Or)),
        }
    }
}

impl Display for Target {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let targets = match self {
            Self::Name(name) => return f.write_str(name),
            Self::List(targets) => targets,
        };
        commas(
            f,
            targets.iter().map(|target| match target {
                Self::Name(name) => name.to_string(),
                Self::List(_) => format!("({target})"),
            }),
        )?;
        f.write_str(if targets.len() == 1 { "," } else { "" })
    }
}
