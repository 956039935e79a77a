//! The operators, which the syntax tree and the typed spec share.

use std::cmp::Ordering;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Connective {
    Iff,
    Implies,
    Or,
    And,
}

impl Connective {
    /// `right` is asked only if the result depends on it.
    #[inline(always)]
    pub fn apply<E>(self, left: bool, right: impl FnOnce() -> Result<bool, E>) -> Result<bool, E> {
        Ok(match self {
            Self::Iff => left == right()?,
            Self::Implies => !left || right()?,
            Self::Or => left || right()?,
            Self::And => left && right()?,
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Comparison {
    Equal,
    NotEqual,
    Less,
    AtMost,
    Greater,
    AtLeast,
    In,
    NotIn,
}

impl Comparison {
    pub fn is_membership(self) -> bool {
        matches!(self, Self::In | Self::NotIn)
    }

    pub fn is_equality(self) -> bool {
        matches!(self, Self::Equal | Self::NotEqual)
    }

    pub fn symbol(self) -> &'static str {
        match self {
            Self::Equal => "==",
            Self::NotEqual => "!=",
            Self::Less => "<",
            Self::AtMost => "<=",
            Self::Greater => ">",
            Self::AtLeast => ">=",
            Self::In => "in",
            Self::NotIn => "not in",
        }
    }

    pub fn opposite(self) -> Self {
        match self {
            Self::Equal => Self::NotEqual,
            Self::NotEqual => Self::Equal,
            Self::Less => Self::AtLeast,
            Self::AtLeast => Self::Less,
            Self::AtMost => Self::Greater,
            Self::Greater => Self::AtMost,
            Self::In => Self::NotIn,
            Self::NotIn => Self::In,
        }
    }

    /// Whether it holds of operands in this order. For membership, `Equal` means found.
    pub fn accepts(self, order: Ordering) -> bool {
        match self {
            Self::Equal | Self::In => order.is_eq(),
            Self::NotEqual | Self::NotIn => order.is_ne(),
            Self::Less => order.is_lt(),
            Self::AtMost => order.is_le(),
            Self::Greater => order.is_gt(),
            Self::AtLeast => order.is_ge(),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Arithmetic {
    Add,
    Subtract,
    Multiply,
    Divide,
    FloorDivide,
    Remainder,
    Power,
    BitOr,
    BitAnd,
    Xor,
    ShiftLeft,
    ShiftRight,
}
