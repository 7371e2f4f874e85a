//! Operations put together, as the search builds and prices them. A phrase that wins is
//! [translated](super::translation) into the language's tree, and only that is kept.

use super::operation::{CONDITION, Operation};
use super::sequence::Sequence;
use super::vocabulary::operation;

/// The cost of naming one number of the position.
pub(in crate::guess) const HEAP_COST: u32 = 2;
/// The cost of "and" or "or".
pub(in crate::guess) const JOIN_COST: u32 = 3;
/// The cost of "if" with "otherwise".
pub(in crate::guess) const CASE_COST: u32 = 7;
/// The cost of applying a term to each item of a list.
const EACH_COST: u32 = 1;
/// The cost of a formula's use of itself, or of a sequence before its numbers.
const RECURRENCE_COST: u32 = 6;

/// A number, a list or a condition. A condition is the number 1 or 0.
#[derive(Clone, Debug, PartialEq)]
pub(in crate::guess) enum Phrase {
    Number(u64),
    /// The number at this index of the position.
    Heap(usize),
    /// The numbers of the position as a list, without the leading ones.
    Heaps,
    /// The item that the enclosing `Each` is at.
    Item,
    Numbers(Vec<u64>),
    /// The terms of a sequence up to a number.
    Sequence(Box<Sequence>, Box<Phrase>),
    /// A list, and the term that replaces each of its items.
    Each(Box<[Phrase; 2]>),
    Apply(&'static Operation, Vec<Phrase>),
    /// The whole formula's answer for a smaller heap.
    Recur(Box<Phrase>),
    /// The opposite of an `Apply` or a `Recur`.
    Not(Box<Phrase>),
    /// These three work out only the parts that they need, from the left.
    And(Box<[Phrase; 2]>),
    Or(Box<[Phrase; 2]>),
    If(Box<[Phrase; 3]>),
}

/// The cost of a constant: small ones and 10 are the likeliest.
pub(in crate::guess) fn number_cost(number: u64) -> u32 {
    match number {
        0 | 1 => 1,
        2..=4 => number as u32,
        5 | 6 | 10 => 5,
        _ => 2 * number.ilog2() + 1,
    }
}

impl Phrase {
    /// Applies the operation of this name.
    pub(in crate::guess) fn call<const N: usize>(name: &str, arguments: [Self; N]) -> Self {
        Self::Apply(operation(name), arguments.into())
    }

    /// Applies the operation of this name to `self` and a constant.
    pub(in crate::guess) fn with(self, name: &str, number: u64) -> Self {
        Self::call(name, [self, Self::Number(number)])
    }

    /// The operation's name and arguments, or an empty name if this is not an operation.
    pub(in crate::guess) fn as_call(&self) -> (&'static str, &[Self]) {
        match self {
            Self::Apply(operation, arguments) => (operation.name, arguments),
            _ => ("", &[]),
        }
    }

    /// The opposite condition.
    pub(in crate::guess) fn negated(self) -> Self {
        match self {
            Self::Number(truth) => Self::Number(u64::from(truth == 0)),
            Self::Not(condition) => *condition,
            Self::And(parts) => Self::Or(parts.map(Self::negated).into()),
            Self::Or(parts) => Self::And(parts.map(Self::negated).into()),
            Self::If(parts) => {
                let [case, then, otherwise] = *parts;
                Self::If([case, then.negated(), otherwise.negated()].into())
            }
            condition => Self::Not(condition.into()),
        }
    }

    /// `then` where `self` holds and `otherwise` elsewhere, with further cases kept to the end.
    pub(in crate::guess) fn choose(self, then: Self, otherwise: Self) -> Self {
        match (&then, &otherwise) {
            (Self::If(_), Self::If(_)) => Self::If([self, then, otherwise].into()),
            (Self::If(_), _) => Self::If([self.negated(), otherwise, then].into()),
            _ => Self::If([self, then, otherwise].into()),
        }
    }

    /// Puts a condition into the plainest of the forms that the search prices about alike.
    /// `is_bit` says whether the number at an index of the position is always 0 or 1.
    pub(in crate::guess) fn tidy(&mut self, is_bit: &dyn Fn(usize) -> bool) {
        if let Some((&Self::Heap(index), is_odd)) = self.as_parity()
            && is_bit(index)
        {
            *self = Self::Heap(index).with("equals", is_odd.into());
        }
        self.parts_mut()
            .iter_mut()
            .for_each(|part| part.tidy(is_bit));
        if let Self::Not(condition) = self {
            *self = condition.clone().negated();
        }
        if let Some(plainer) = self.plainer() {
            *self = plainer;
            self.tidy(is_bit);
        }
    }

    fn plainer(&self) -> Option<Self> {
        let has_parity = |term: &Self, is_odd: bool| {
            let odd = Self::call("is_odd", [term.clone()]);
            if is_odd { odd } else { odd.negated() }
        };
        match (self, self.as_call()) {
            (_, ("is_less", [Self::Number(0), term])) => {
                let has_no_size = matches!(term.as_call().0, "nim_sum" | "bit_xor" | "modulo");
                has_no_size.then(|| term.clone().with("equals", 0).negated())
            }
            (_, ("equals", [term, Self::Number(bit @ 0..=1)])) => match term.as_call() {
                ("modulo", [number, Self::Number(2)]) => Some(has_parity(number, *bit == 1)),
                _ => None,
            },
            // One parity that flips with another is the parity of a sum.
            (Self::If(parts), _) if parts[1] == parts[2].clone().negated() => {
                let ((a, is_odd), (b, is_also_odd)) =
                    (parts[0].as_parity()?, parts[1].as_parity()?);
                let sum = Self::call("plus", [b.clone(), a.clone()]);
                Some(has_parity(&sum, is_odd != is_also_odd))
            }
            _ => None,
        }
    }

    /// The number and true for "is odd", or the number and false for "is even".
    fn as_parity(&self) -> Option<(&Self, bool)> {
        match (self, self.as_call()) {
            (Self::Not(condition), _) => condition.as_parity().map(|(term, odd)| (term, !odd)),
            (_, ("is_odd", [term])) => Some((term, true)),
            _ => None,
        }
    }

    pub(in crate::guess) fn is_condition(&self) -> bool {
        match self {
            Self::Apply(operation, _) => operation.has(CONDITION),
            _ => matches!(self, Self::Not(_) | Self::And(_) | Self::Or(_)),
        }
    }

    pub(in crate::guess) fn parts(&self) -> &[Self] {
        match self {
            Self::Number(_) | Self::Heap(_) | Self::Heaps | Self::Item | Self::Numbers(_) => &[],
            Self::Sequence(_, part) | Self::Recur(part) | Self::Not(part) => {
                std::slice::from_ref(part)
            }
            Self::Each(parts) | Self::And(parts) | Self::Or(parts) => &parts[..],
            Self::If(parts) => &parts[..],
            Self::Apply(_, arguments) => arguments,
        }
    }

    fn parts_mut(&mut self) -> &mut [Self] {
        match self {
            Self::Number(_) | Self::Heap(_) | Self::Heaps | Self::Item | Self::Numbers(_) => {
                &mut []
            }
            Self::Sequence(_, part) | Self::Recur(part) | Self::Not(part) => {
                std::slice::from_mut(part)
            }
            Self::Each(parts) | Self::And(parts) | Self::Or(parts) => &mut parts[..],
            Self::If(parts) => &mut parts[..],
            Self::Apply(_, arguments) => arguments,
        }
    }

    /// Puts `new` wherever `old` stands.
    pub(in crate::guess) fn replace(&mut self, old: &Self, new: &Self) {
        match self == old {
            true => *self = new.clone(),
            false => self
                .parts_mut()
                .iter_mut()
                .for_each(|part| part.replace(old, new)),
        }
    }

    /// This and all that is in it, each before its parts.
    pub(in crate::guess) fn nodes(&self) -> Vec<&Self> {
        let inner = self.parts().iter().flat_map(Self::nodes);
        std::iter::once(self).chain(inner).collect()
    }

    /// About the bits that it takes to say this.
    pub(in crate::guess) fn cost(&self) -> u32 {
        let numbers = |numbers: &[u64]| numbers.iter().map(|&n| number_cost(n)).sum::<u32>();
        let own = match self {
            Self::Number(number) => number_cost(*number),
            Self::Heap(_) | Self::Item => HEAP_COST,
            Self::Heaps | Self::Not(_) => 0,
            Self::Numbers(all) => numbers(all),
            Self::Sequence(sequence, _) => {
                let rule = [
                    sequence.lag as u64,
                    sequence.factor,
                    sequence.offset.unsigned_abs(),
                    sequence.divisor,
                ];
                RECURRENCE_COST + numbers(&sequence.start) + numbers(&rule)
            }
            Self::Each(_) => EACH_COST,
            Self::Apply(operation, _) => operation.cost,
            Self::Recur(_) => RECURRENCE_COST,
            Self::And(_) | Self::Or(_) => JOIN_COST,
            Self::If(_) => CASE_COST,
        };
        own + self.parts().iter().map(Self::cost).sum::<u32>()
    }
}
