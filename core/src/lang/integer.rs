//! Python's operators on integers, exact up to 128 bits with sign.

use std::cmp::Ordering;

pub(crate) type Int = i128;

/// Why an operation has no value, as the end of a sentence about it.
pub(crate) type Fault = &'static str;

pub(crate) const TOO_LARGE: Fault = "is past 2**127, the limit of one step";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Operator {
    Add,
    Subtract,
    Multiply,
    /// `//`, which rounds down.
    Divide,
    /// `%`, whose result has the sign of the divisor.
    Modulo,
    Power,
    And,
    Or,
    Xor,
    ShiftLeft,
    ShiftRight,
}

impl Operator {
    pub(crate) const ALL: [Self; 11] = {
        use Operator::*;
        [
            Add, Subtract, Multiply, Divide, Modulo, Power, And, Or, Xor, ShiftLeft, ShiftRight,
        ]
    };

    pub(crate) fn symbol(self) -> &'static str {
        ["+", "-", "*", "//", "%", "**", "&", "|", "^", "<<", ">>"][self as usize]
    }

    pub(crate) fn precedence(self) -> Precedence {
        match self {
            Self::Or => Precedence::BitOr,
            Self::Xor => Precedence::BitXor,
            Self::And => Precedence::BitAnd,
            Self::ShiftLeft | Self::ShiftRight => Precedence::Shift,
            Self::Add | Self::Subtract => Precedence::Sum,
            Self::Multiply | Self::Divide | Self::Modulo => Precedence::Product,
            Self::Power => Precedence::Power,
        }
    }

    #[inline]
    pub(crate) fn apply(self, a: Int, b: Int) -> Result<Int, Fault> {
        let exact = match self {
            Self::Add => a.checked_add(b),
            Self::Subtract => a.checked_sub(b),
            Self::Multiply => a.checked_mul(b),
            Self::Divide | Self::Modulo if b == 0 => return Err("divides by 0"),
            Self::Divide => divide(a, b).map(|(quotient, _)| quotient),
            Self::Modulo => Some(divide(a, b).map_or(0, |(_, remainder)| remainder)),
            Self::Power if b < 0 => return Err("has a negative exponent"),
            // From 128 on, only the powers of 0, 1 and -1 fit, and those depend on the parity alone.
            Self::Power => a.checked_pow(b.min(128 + b % 2) as u32),
            Self::And => Some(a & b),
            Self::Or => Some(a | b),
            Self::Xor => Some(a ^ b),
            Self::ShiftLeft | Self::ShiftRight if b < 0 => {
                return Err("shifts by a negative count");
            }
            Self::ShiftLeft if b >= 128 => (a == 0).then_some(0),
            Self::ShiftLeft => Some(a << b).filter(|shifted| shifted >> b == a),
            Self::ShiftRight => Some(a >> b.min(127)),
        };
        exact.ok_or(match self {
            Self::Power | Self::ShiftLeft => "is past 2**127, the limit of one step; keep the exponent small, as range(n.bit_length()) does",
            _ => TOO_LARGE,
        })
    }
}

/// The quotient, rounded down, and the remainder.
#[inline]
fn divide(a: Int, b: Int) -> Option<(Int, Int)> {
    // A 128-bit division is a call that takes several times as long.
    if let (Ok(a), Ok(b)) = (u32::try_from(a), u32::try_from(b)) {
        return Some(((a / b).into(), (a % b).into()));
    }
    let quotient = a.checked_div(b)?;
    Some(match a - quotient * b {
        remainder if remainder != 0 && (remainder < 0) != (b < 0) => (quotient - 1, remainder + b),
        remainder => (quotient, remainder),
    })
}

pub(crate) fn gcd(mut a: u128, mut b: u128) -> u128 {
    while b != 0 {
        (a, b) = (b, a % b);
    }
    a
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Comparison {
    Less,
    AtMost,
    Greater,
    AtLeast,
    Equal,
    Unequal,
    In,
    NotIn,
}

impl Comparison {
    pub(crate) const ALL: [Self; 8] = {
        use Comparison::*;
        [Less, AtMost, Greater, AtLeast, Equal, Unequal, In, NotIn]
    };

    pub(crate) fn symbol(self) -> &'static str {
        ["<", "<=", ">", ">=", "==", "!=", "in", "not in"][self as usize]
    }

    /// The comparison that holds exactly where this one does not.
    pub(crate) fn opposite(self) -> Self {
        use Comparison::*;
        [AtLeast, Greater, AtMost, Less, Unequal, Equal, NotIn, In][self as usize]
    }

    /// The same comparison with its sides exchanged. None for `in` and `not in`.
    pub(crate) fn mirrored(self) -> Option<Self> {
        use Comparison::*;
        [Greater, AtLeast, Less, AtMost, Equal, Unequal]
            .get(self as usize)
            .copied()
    }

    /// Whether it holds between two values in this order. For `in`, the second is an item.
    #[inline]
    pub(crate) fn holds(self, order: Ordering) -> bool {
        match self {
            Self::Less => order.is_lt(),
            Self::AtMost => order.is_le(),
            Self::Greater => order.is_gt(),
            Self::AtLeast => order.is_ge(),
            Self::Equal | Self::In => order.is_eq(),
            Self::Unequal | Self::NotIn => order.is_ne(),
        }
    }
}

/// How tightly Python binds an expression's parts, from the loosest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Precedence {
    If,
    Or,
    And,
    Not,
    Compare,
    BitOr,
    BitXor,
    BitAnd,
    Shift,
    Sum,
    Product,
    Sign,
    Power,
    Atom,
}

impl Precedence {
    /// The level of the right operand of an operator that groups from the left.
    pub(crate) fn tighter(self) -> Self {
        use Precedence::*;
        let next = [
            Or, And, Not, Compare, BitOr, BitXor, BitAnd, Shift, Sum, Product, Sign, Power,
        ];
        next.get(self as usize).copied().unwrap_or(Atom)
    }
}
