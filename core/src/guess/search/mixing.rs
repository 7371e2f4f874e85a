//! Which operations a person would put together. Odd mixtures, such as a count divided by a sum, are hard
//! to read, and when they fit a table it is mostly by chance. So they cost more, or are never made.

use crate::arith::LISTED_PRIMES;
use crate::guess::formula::operation::{CONDITION, COUNTS, Eval, Operation, SIEVES};
use crate::guess::formula::phrase::Phrase;

/// What an odd mixture costs, on top of its operations.
pub(super) const SURCHARGE: u32 = 5;
/// An operation on one number is a rare one from this cost on.
const RARE_COST: u32 = 5;

/// What a term measures.
#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Constant,
    /// A number of stones.
    Size,
    /// One size divided by another.
    Ratio,
    /// A count of heaps, digits or factors, or an index.
    Count,
    /// The remainder by a constant.
    Residue,
    /// Two numbers joined bit by bit.
    Bits,
    /// The XOR of a list.
    NimSum,
}

/// What is known of a term, to judge the operations on it.
#[derive(Clone, Copy)]
pub(super) struct Nature {
    kind: Kind,
    /// Whether it is a number of the position, or a constant.
    plain: bool,
    /// Whether a maximum, or a rare operation on one number, went into it. A remainder by that hides a test.
    is_poor_divisor: bool,
    /// A bit for each number of the position that it names.
    names: u16,
    /// Its largest value on the sample.
    pub most: u64,
}

impl Nature {
    pub(super) fn of_seed(seed: &Phrase, most: u64) -> Self {
        let kind = match seed {
            Phrase::Number(_) => Kind::Constant,
            Phrase::Apply(operation, _) if operation.name == "nim_sum" => Kind::NimSum,
            Phrase::Apply(operation, _)
                if operation.name.starts_with("bit_") && !operation.has(COUNTS) =>
            {
                Kind::Bits
            }
            Phrase::Apply(operation, _) if operation.has(COUNTS) => Kind::Count,
            Phrase::Apply(_, parts) if matches!(parts[0], Phrase::Apply(operation, _) if operation.has(COUNTS)) => {
                Kind::Count
            }
            _ => Kind::Size,
        };
        let name = |node: &Phrase| match node {
            Phrase::Heap(index) => 1 << (index % 16),
            _ => 0,
        };
        Self {
            kind,
            plain: seed.parts().is_empty(),
            is_poor_divisor: matches!(seed.as_call().0, "greatest" | "larger"),
            names: seed
                .nodes()
                .into_iter()
                .map(name)
                .fold(0, |all, one| all | one),
            most,
        }
    }

    pub(super) fn of_call(operation: &Operation, first: Self, second: Self, most: u64) -> Self {
        let kind = match (operation.name, first.kind, second.kind) {
            _ if operation.has(COUNTS) => Kind::Count,
            ("modulo", _, Kind::Constant) => Kind::Residue,
            ("over", Kind::Size, Kind::Size) => Kind::Ratio,
            ("bit_xor" | "bit_or" | "bit_and", ..) => Kind::Bits,
            ("plus" | "minus", Kind::Bits, Kind::Constant) => Kind::Size,
            (_, Kind::Size, _) | ("plus" | "times", _, Kind::Size) => Kind::Size,
            (_, kind, _) => kind,
        };
        Self {
            kind,
            plain: false,
            is_poor_divisor: first.is_poor_divisor
                || second.is_poor_divisor
                || matches!(operation.eval, Eval::Unary(_)) && operation.cost >= RARE_COST,
            names: first.names | second.names,
            most,
        }
    }

    pub(super) fn is_constant(self) -> bool {
        self.kind == Kind::Constant
    }

    /// The modulus, if this is a remainder by a constant.
    pub(super) fn modulus(self) -> Option<u64> {
        (self.kind == Kind::Residue).then(|| self.most.saturating_add(1))
    }

    /// Whether the values go well past a constant. If not, the table cannot show that the constant is right.
    fn passes(self, constant: Self) -> bool {
        self.kind == Kind::Residue
            || constant.most < 2
            || 2 * constant.most <= self.most
            || self.has_few_values() && constant.most <= self.most
    }

    /// Whether it is a number of the position with so few values that only a comparison is plain.
    fn has_few_values(self) -> bool {
        self.plain && self.most <= 3
    }
}

/// The extra cost of an operation on these terms, or none if it is never made.
/// For an operation on one number, both terms are the same.
pub(super) fn surcharge(operation: &Operation, first: Nature, second: Nature) -> Option<u32> {
    use Kind::{Count, NimSum, Ratio, Residue, Size};
    let natural = if let Eval::Unary(_) = operation.eval {
        let slow = operation.has(SIEVES) && first.most > LISTED_PRIMES;
        match first.kind {
            Kind::Constant | Residue => return None,
            _ if slow || first.has_few_values() && operation.cost >= RARE_COST => return None,
            Kind::Bits if operation.name == "is_odd" => return None,
            Size | Kind::Bits => true,
            kind => operation.cost < RARE_COST && kind != NimSum,
        }
    } else if first.is_constant() {
        (operation.name == "is_less" && !second.is_constant() && second.passes(first))
            .then_some(())?;
        !matches!(second.kind, Ratio | NimSum)
    } else if second.is_constant() {
        let shown = match operation.name {
            "is_less" | "equals" | "smaller" | "larger" | "difference" => first.passes(second),
            "modulo" | "over" => second.most < first.most.max(3),
            _ => true,
        };
        shown.then_some(())?;
        match (first.kind, operation.name) {
            (Residue | NimSum, "is_power") => return None,
            (_, "is_power") if first.has_few_values() => return None,
            (NimSum, name) => name == "equals" && second.most < 2,
            (_, "bit_xor" | "bit_or" | "bit_and" | "smaller" | "larger") => false,
            (Ratio, _) => !operation.has(CONDITION),
            (Residue, name) => matches!(name, "equals" | "is_less" | "times" | "over" | "plus"),
            (Count, name) => name != "is_power" && operation.cost < RARE_COST,
            _ => true,
        }
    } else {
        match (operation.name, first.kind, second.kind) {
            ("is_power", ..) if !second.plain => return None,
            // The table does not show what dividing by so large a number does.
            ("modulo" | "over", ..) if second.most / 3 > first.most => return None,
            // Such as a mod (a * b), which is a disguised test of b.
            ("modulo" | "over", ..) if first.plain && first.names & second.names != 0 => false,
            (_, NimSum, _) | (_, _, NimSum) => false,
            ("modulo" | "over", _, divisor) if divisor != Size => false,
            ("modulo", ..) if second.is_poor_divisor => false,
            ("plus" | "minus", ..) => true,
            (_, Kind::Bits, Size) | (_, Size, Kind::Bits) => true,
            (_, one, other) => one == other,
        }
    };
    Some(if natural { 0 } else { SURCHARGE })
}
