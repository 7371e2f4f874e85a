//! The syntax tree. Each node means what the Python that it prints as would mean.

use std::sync::Arc;

use smallvec::SmallVec;

use super::integer::{Comparison, Int, Operator};
use super::primitive::Primitive;

pub(crate) type Name = Arc<str>;

/// How a list or a comprehension is written. Lists and tuples are one type, so this only matters to
/// the printer, except that `any` and `all` stop early in a comprehension with round brackets.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Brackets {
    Round,
    Square,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Expr {
    Int(Int),
    /// `True` and `False`, which are the numbers 1 and 0.
    Bool(bool),
    /// An argument of the enclosing function, or a variable that is bound inside it.
    Name(Name),
    /// A name that has one value throughout a game. [`Function::new`] makes each free name one.
    Parameter(Name),
    Negate(Box<Expr>),
    Invert(Box<Expr>),
    Not(Box<Expr>),
    Binary(Operator, Box<[Expr; 2]>),
    /// A comparison, or a chain of them such as `1 <= l <= r`.
    Compare(Box<Expr>, Vec<(Comparison, Expr)>),
    /// `and` and `or` give one of their operands, and evaluate the second only if they need it.
    And(Box<[Expr; 2]>),
    Or(Box<[Expr; 2]>),
    /// The condition, the value where it holds, and the value elsewhere.
    If(Box<[Expr; 3]>),
    List(Brackets, Vec<Expr>),
    /// `*list`. It stands only among the items of a list or the arguments of a call.
    Star(Box<Expr>),
    /// A list and an index, which counts from the end if it is negative.
    Index(Box<[Expr; 2]>),
    /// A list, and the start, stop and step of a slice of it.
    Slice(Box<Expr>, Box<[Option<Expr>; 3]>),
    /// The first clause is a `for`.
    Comprehension(Brackets, Box<Expr>, Vec<Clause>),
    /// Binds all the names at once, for the body. It is written `(lambda a, b: body)(x, y)`.
    Let(Vec<(Name, Expr)>, Box<Expr>),
    Reduce(Box<Reduce>),
    /// For a method, the first argument is what stands before the dot.
    Primitive(Primitive, Vec<Expr>),
    /// A call holds its function, so nothing can be recursive.
    Call(Arc<Function>, Vec<Expr>),
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Clause {
    For(Target, Expr),
    If(Expr),
}

/// What a `for` binds each item to.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Target {
    Name(Name),
    /// Unpacks a list of exactly this length.
    List(Vec<Target>),
}

/// `reduce(lambda total, item: step, list, start)`: the one loop that carries a value along.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Reduce {
    pub total: Name,
    pub item: Name,
    pub step: Expr,
    pub list: Expr,
    pub start: Expr,
}

/// A function whose body uses only its arguments and parameters.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Function {
    pub name: Name,
    pub arguments: Vec<Name>,
    /// The `a` of `*a`, which holds any further arguments as a list.
    pub rest: Option<Name>,
    pub body: Expr,
    extent: Extent,
}

/// The nodes and the depth of an expression, with each call counted as the body that it runs.
/// The parser limits both, so any walk of a parsed tree may recurse, into its calls too.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Extent {
    pub nodes: usize,
    pub depth: usize,
}

impl Function {
    pub(crate) fn new(
        name: Name,
        arguments: Vec<Name>,
        rest: Option<Name>,
        mut body: Expr,
    ) -> Self {
        let mut bound = Vec::from_iter(arguments.iter().chain(&rest).cloned());
        body.replace_free(&mut bound, &mut |name| Some(Expr::Parameter(name.clone())));
        Self {
            extent: body.extent(),
            name,
            arguments,
            rest,
            body,
        }
    }

    /// Whether it can be called with so many arguments.
    pub(crate) fn takes(&self, count: usize) -> bool {
        count == self.arguments.len() || (self.rest.is_some() && count > self.arguments.len())
    }

    /// The arguments as they are declared: `last, *a`.
    pub(crate) fn argument_names(&self) -> String {
        let rest = self.rest.iter().map(|rest| format!("*{rest}"));
        Vec::from_iter(self.arguments.iter().map(ToString::to_string).chain(rest)).join(", ")
    }

    /// A call as an expression with no call in its place. None if an argument has a star.
    pub(crate) fn inlined(&self, arguments: &[Expr]) -> Option<Expr> {
        if has_star(arguments) {
            return None;
        }
        let (named, others) = arguments.split_at_checked(self.arguments.len())?;
        let rest =
            (self.rest.clone()).map(|name| (name, Expr::List(Brackets::Round, others.into())));
        let bindings = self.arguments.iter().cloned().zip(named.iter().cloned());
        Some(Expr::Let(
            bindings.chain(rest).collect(),
            self.body.clone().into(),
        ))
    }
}

/// Whether an item of a list or an argument of a call is starred, so that their number is not known.
pub(crate) fn has_star(items: &[Expr]) -> bool {
    items.iter().any(|item| matches!(item, Expr::Star(_)))
}

impl Target {
    pub(crate) fn names(&self) -> Vec<Name> {
        match self {
            Self::Name(name) => vec![name.clone()],
            Self::List(targets) => targets.iter().flat_map(Self::names).collect(),
        }
    }
}

/// Lists the direct parts of an expression, by shared or by mutable reference.
macro_rules! parts {
    ($expr:expr, $iter:ident $(, $mut:tt)?) => {{
        let mut parts = SmallVec::new();
        match $expr {
            Expr::Int(_) | Expr::Bool(_) | Expr::Name(_) | Expr::Parameter(_) => {}
            Expr::Negate(part) | Expr::Invert(part) | Expr::Not(part) | Expr::Star(part) => {
                parts.push(&$($mut)? **part)
            }
            Expr::Binary(_, pair) | Expr::And(pair) | Expr::Or(pair) | Expr::Index(pair) => {
                parts.extend(pair.$iter())
            }
            Expr::If(three) => parts.extend(three.$iter()),
            Expr::List(_, all) | Expr::Primitive(_, all) | Expr::Call(_, all) => parts.extend(all),
            Expr::Compare(first, others) => {
                parts.push(&$($mut)? **first);
                parts.extend(others.$iter().map(|(_, other)| other));
            }
            Expr::Slice(list, bounds) => {
                parts.push(&$($mut)? **list);
                parts.extend(bounds.$iter().flatten());
            }
            Expr::Comprehension(_, item, clauses) => {
                parts.extend(clauses.$iter().map(|(Clause::For(_, part) | Clause::If(part))| part));
                parts.push(&$($mut)? **item);
            }
            Expr::Let(bindings, body) => {
                parts.extend(bindings.$iter().map(|(_, value)| value));
                parts.push(&$($mut)? **body);
            }
            Expr::Reduce(reduce) => {
                let Reduce { list, start, step, .. } = &$($mut)? **reduce;
                parts.extend([list, start, step]);
            }
        }
        parts
    }};
}

impl Expr {
    pub(crate) fn name(name: &str) -> Self {
        Self::Name(name.into())
    }

    pub(crate) fn binary(self, operator: Operator, right: Self) -> Self {
        Self::Binary(operator, [self, right].into())
    }

    pub(crate) fn compare(self, comparison: Comparison, right: Self) -> Self {
        Self::Compare(self.into(), vec![(comparison, right)])
    }

    pub(crate) fn and(self, right: Self) -> Self {
        Self::And([self, right].into())
    }

    /// The direct parts, in the order of evaluation. The body of a called function is not one.
    pub(crate) fn parts(&self) -> SmallVec<[&Self; 4]> {
        parts!(self, iter)
    }

    pub(crate) fn parts_mut(&mut self) -> SmallVec<[&mut Self; 4]> {
        parts!(self, iter_mut, mut)
    }

    /// Visits every node before its parts, and the body of a function at each call of it.
    pub(crate) fn walk<'a>(&'a self, visit: &mut impl FnMut(&'a Self)) {
        visit(self);
        self.parts().into_iter().for_each(|part| part.walk(visit));
        if let Self::Call(function, _) = self {
            function.body.walk(visit);
        }
    }

    /// Whether a node that [`walk`](Self::walk) visits passes the test.
    pub(crate) fn any(&self, test: impl Fn(&Self) -> bool) -> bool {
        let mut is_found = false;
        self.walk(&mut |node| is_found = is_found || test(node));
        is_found
    }

    /// The variables that are used here and bound outside. Parameters are not among them.
    pub(crate) fn free_names(&self) -> Vec<Name> {
        let mut names = Vec::new();
        self.clone().replace_free(&mut Vec::new(), &mut |name| {
            if !names.contains(name) {
                names.push(name.clone());
            }
            None
        });
        names
    }

    pub(crate) fn uses(&self, name: &str) -> bool {
        self.free_names().iter().any(|free| **free == *name)
    }

    /// Puts what `replace` gives in place of each variable that is neither in `bound` nor bound
    /// here. The caller sees to it that no name in a replacement is bound here.
    pub(crate) fn replace_free(
        &mut self,
        bound: &mut Vec<Name>,
        replace: &mut dyn FnMut(&Name) -> Option<Self>,
    ) {
        let outer = bound.len();
        match self {
            Self::Name(name) if !bound.contains(name) => {
                if let Some(replacement) = replace(name) {
                    *self = replacement;
                }
            }
            Self::Comprehension(_, item, clauses) => {
                for clause in clauses {
                    let (Clause::For(_, part) | Clause::If(part)) = clause;
                    part.replace_free(bound, replace);
                    if let Clause::For(target, _) = clause {
                        bound.extend(target.names());
                    }
                }
                item.replace_free(bound, replace);
            }
            Self::Let(bindings, body) => {
                for (_, value) in &mut *bindings {
                    value.replace_free(bound, replace);
                }
                bound.extend(bindings.iter().map(|(name, _)| name.clone()));
                body.replace_free(bound, replace);
            }
            Self::Reduce(reduce) => {
                reduce.list.replace_free(bound, replace);
                reduce.start.replace_free(bound, replace);
                bound.extend([reduce.total.clone(), reduce.item.clone()]);
                reduce.step.replace_free(bound, replace);
            }
            _ => {
                for part in self.parts_mut() {
                    part.replace_free(bound, replace);
                }
            }
        }
        bound.truncate(outer);
    }

    /// Conditions that all hold exactly where this one does: the operands of a row of `and`, and
    /// the single comparisons of a chain.
    pub(crate) fn conjuncts(&self) -> Vec<Self> {
        match self {
            Self::And(pair) => pair.iter().flat_map(Self::conjuncts).collect(),
            Self::Compare(first, others) => {
                let lefts = std::iter::once(&**first).chain(others.iter().map(|(_, other)| other));
                let pairs = lefts.zip(others);
                pairs
                    .map(|(left, (comparison, right))| {
                        left.clone().compare(*comparison, right.clone())
                    })
                    .collect()
            }
            Self::Not(operand) => match &**operand {
                Self::Not(inner) => inner.conjuncts(),
                Self::Or(pair) => pair
                    .iter()
                    .flat_map(|part| Self::Not(part.clone().into()).conjuncts())
                    .collect(),
                Self::Compare(left, others) if others.len() == 1 => {
                    vec![
                        (**left)
                            .clone()
                            .compare(others[0].0.opposite(), others[0].1.clone()),
                    ]
                }
                _ => vec![self.clone()],
            },
            _ => vec![self.clone()],
        }
    }

    /// Whether Python would give `True` or `False` here, and not another number.
    pub(crate) fn is_condition(&self) -> bool {
        match self {
            Self::Bool(_) | Self::Not(_) | Self::Compare(..) => true,
            Self::And(pair) | Self::Or(pair) => pair.iter().all(Self::is_condition),
            Self::Binary(Operator::And | Operator::Or | Operator::Xor, pair) => {
                pair.iter().all(Self::is_condition)
            }
            Self::If(three) => three[1..].iter().all(Self::is_condition),
            Self::Let(_, body) => body.is_condition(),
            Self::Reduce(reduce) => reduce.start.is_condition(),
            Self::Primitive(primitive, _) => primitive.is_condition(),
            Self::Call(function, _) => function.body.is_condition(),
            _ => false,
        }
    }

    pub(crate) fn extent(&self) -> Extent {
        let own = match self {
            Self::Call(function, _) => function.extent,
            _ => Extent { nodes: 0, depth: 0 },
        };
        let parts = self.parts().into_iter().map(Self::extent);
        let Extent { nodes, depth } = parts.fold(own, |all, part| Extent {
            nodes: all.nodes.saturating_add(part.nodes),
            depth: all.depth.max(part.depth),
        });
        // The clauses of a comprehension run inside one another.
        let levels = match self {
            Self::Comprehension(_, _, clauses) => 1 + clauses.len(),
            _ => 1,
        };
        Extent {
            nodes: nodes.saturating_add(1),
            depth: depth + levels,
        }
    }
}
