//! Formulas over a table's columns: their values, and their form for the provers.

use std::sync::Arc;

use super::primes::Arithmetical;
use crate::language::operator::Comparison;
use crate::logic::term::{Periodic, Term, Var};
use crate::tactics::enumeration::Operation;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Formula {
    Column(usize),
    Number(i64),
    /// With one operand or two.
    Applied(Operation, Vec<Formula>),
    Arithmetical(Arithmetical, Vec<Formula>),
    /// The values span less than 2^16, and the index is always in range.
    Lookup(Vec<i64>, Box<Formula>),
    If(Box<[Formula; 3]>),
    Compare(Comparison, Box<[Formula; 2]>),
    /// Whether the keys are `In` the rows, or `NotIn`.
    Among(Comparison, Vec<Formula>, Vec<Vec<i64>>),
    All(Vec<Formula>),
    Any(Vec<Formula>),
}

impl Formula {
    /// A unary operation ignores `b`.
    pub fn applied(operation: &Operation, a: Self, b: Self) -> Self {
        use Operation::*;
        match (operation, a, b) {
            (_, a, _) if operation.is_unary() => a.then(operation.clone()),
            (Add, a, Self::Number(constant)) | (Add, Self::Number(constant), a) => {
                a.then(Plus(constant))
            }
            (Subtract, a, Self::Number(constant)) => a.then(Plus(-constant)),
            // A sum has one constant, at its end.
            (Add | Subtract, Self::Applied(Plus(constant), mut inner), b) => {
                Self::applied(operation, inner.remove(0), b).then(Plus(constant))
            }
            (Add | Subtract, a, Self::Applied(Plus(constant), mut inner)) => {
                let constant = if *operation == Add { constant } else { -constant };
                Self::applied(operation, a, inner.remove(0)).then(Plus(constant))
            }
            // Reads better with the columns in their own order.
            (_, a, b) if operation.is_commutative() && b.first_column() < a.first_column() => {
                Self::Applied(operation.clone(), vec![b, a])
            }
            (_, a, b) => Self::Applied(operation.clone(), vec![a, b]),
        }
    }

    /// Applies a unary operation.
    pub fn then(self, operation: Operation) -> Self {
        use Operation::*;
        match (self, operation.clone()) {
            (same, Plus(0) | Times(1)) => same,
            (Self::Number(number), _) if let Some(value) = operation.apply(number, number) => {
                Self::Number(value)
            }
            (Self::Applied(Plus(a), mut inner), Plus(b)) if let Some(sum) = a.checked_add(b) => {
                inner.remove(0).then(Plus(sum))
            }
            (Self::Applied(Subtract, mut sides), Plus(added))
                if let Self::Number(first) = sides[0]
                    && let Some(sum) = first.checked_add(added).filter(|sum| *sum > 0) =>
            {
                Self::Applied(Subtract, vec![Self::Number(sum), sides.remove(1)])
            }
            (Self::Applied(Times(a), mut inner), Times(b)) if let Some(both) = a.checked_mul(b) => {
                inner.remove(0).then(Times(both))
            }
            (Self::Applied(Quotient(a), mut inner), Quotient(b))
                if let Some(both) = a.checked_mul(b) =>
            {
                inner.remove(0).then(Quotient(both))
            }
            (operand, _) => Self::Applied(operation, vec![operand]),
        }
    }

    pub fn compare(self, comparison: Comparison, other: Self) -> Self {
        Self::Compare(comparison, Box::new([self, other]))
    }

    pub fn choose(self, yes: Self, no: Self) -> Self {
        Self::If(Box::new([self, yes, no]))
    }

    pub fn all(parts: impl IntoIterator<Item = Self>) -> Self {
        let flat = parts
            .into_iter()
            .flat_map(|part| if let Self::All(inner) = part { inner } else { vec![part] });
        <[Self; 1]>::try_from(flat.collect::<Vec<_>>()).map_or_else(Self::All, |[only]| only)
    }

    pub fn any(parts: impl IntoIterator<Item = Self>) -> Self {
        Self::all(parts.into_iter().map(Self::negated)).negated()
    }

    /// Of a condition.
    pub fn negated(self) -> Self {
        match self {
            Self::Compare(comparison, sides) => Self::Compare(comparison.opposite(), sides),
            Self::Among(membership, keys, rows) => Self::Among(membership.opposite(), keys, rows),
            Self::All(parts) => Self::Any(parts.into_iter().map(Self::negated).collect()),
            Self::Any(parts) => Self::All(parts.into_iter().map(Self::negated).collect()),
            number => number.compare(Comparison::Equal, Self::Number(0)),
        }
    }

    pub fn parts(&self) -> &[Self] {
        match self {
            Self::Column(_) | Self::Number(_) => &[],
            Self::Lookup(_, index) => std::slice::from_ref(index),
            Self::If(parts) => &parts[..],
            Self::Compare(_, sides) => &sides[..],
            Self::Applied(_, parts)
            | Self::Arithmetical(_, parts)
            | Self::Among(_, parts, _)
            | Self::All(parts)
            | Self::Any(parts) => parts,
        }
    }

    /// With these in place of its columns.
    pub fn at(&self, columns: &[Self]) -> Self {
        let mut copy = self.clone();
        let parts: &mut [Self] = match &mut copy {
            Self::Column(index) => return columns[*index].clone(),
            Self::Number(_) => &mut [],
            Self::Lookup(_, index) => std::slice::from_mut(index),
            Self::If(parts) => &mut parts[..],
            Self::Compare(_, sides) => &mut sides[..],
            Self::Applied(_, parts)
            | Self::Arithmetical(_, parts)
            | Self::Among(_, parts, _)
            | Self::All(parts)
            | Self::Any(parts) => parts,
        };
        parts.iter_mut().for_each(|part| *part = part.at(columns));
        copy
    }

    /// `None` for no parts.
    pub fn fold(operation: &Operation, parts: impl IntoIterator<Item = Self>) -> Option<Self> {
        parts.into_iter().reduce(|a, b| Self::applied(operation, a, b))
    }

    fn first_column(&self) -> usize {
        match self {
            Self::Column(index) => *index,
            _ => self.parts().iter().map(Self::first_column).min().unwrap_or(usize::MAX),
        }
    }

    /// As the language evaluates it, with 1 for true. `None` if it is undefined, or overflows.
    pub fn value(&self, point: &[i64]) -> Option<i64> {
        Some(match self {
            Self::Column(index) => point[*index],
            Self::Number(number) => *number,
            Self::Applied(operation, operands) => {
                let first = operands[0].value(point)?;
                operation.apply(
                    first,
                    operands.get(1).map_or(Some(first), |second| second.value(point))?,
                )?
            }
            Self::Arithmetical(function, operands) => function
                .value(&operands.iter().map(|own| own.value(point)).collect::<Option<Vec<_>>>()?)?,
            Self::Lookup(values, index) => {
                *values.get(usize::try_from(index.value(point)?).ok()?)?
            }
            Self::If(parts) => {
                parts[if parts[0].value(point)? == 1 { 1 } else { 2 }].value(point)?
            }
            Self::Compare(comparison, sides) => {
                comparison.accepts(sides[0].value(point)?.cmp(&sides[1].value(point)?)).into()
            }
            Self::Among(membership, keys, rows) => {
                let keys = keys.iter().map(|key| key.value(point)).collect::<Option<Vec<_>>>()?;
                (rows.contains(&keys) == (*membership == Comparison::In)).into()
            }
            Self::All(parts) | Self::Any(parts) => {
                let decisive = i64::from(matches!(self, Self::Any(_)));
                for part in parts {
                    if part.value(point)? == decisive {
                        return Some(decisive);
                    }
                }
                1 - decisive
            }
        })
    }

    /// Over the first variables. It has the formula's value wherever that has one. Number theory has no terms.
    pub fn term(&self) -> Option<Term> {
        let parts: Vec<_> = self.parts().iter().map(Self::term).collect::<Option<_>>()?;
        Some(match self {
            Self::Arithmetical(..) => return None,
            Self::Column(index) => Var(*index as u32).into(),
            Self::Number(number) => Term::int(*number),
            Self::Applied(operation, _) => operation.term(&parts[0], &parts[parts.len() - 1]),
            Self::Lookup(values, _) => {
                let least = values.iter().copied().min().unwrap_or(0);
                let table = Periodic {
                    values: values.iter().map(|value| (value - least) as u16).collect(),
                    period: values.len(),
                };
                // The table wraps round by itself, and the solver for periods wants a bare index.
                let index = match &self.parts()[0] {
                    Self::Applied(Operation::Residue(modulus), heap)
                        if *modulus == values.len() as i64
                            && matches!(heap[0], Self::Column(_)) =>
                    {
                        heap[0].term()?
                    }
                    _ => parts[0].clone(),
                };
                index.looked_up_in(&Arc::new(table)).plus(least)
            }
            Self::If(_) => parts[0].choose(&parts[1], &parts[2]),
            Self::Compare(comparison, _) => match comparison {
                Comparison::Less => parts[0].less_than(&parts[1]),
                Comparison::AtMost => parts[0].at_most(&parts[1]),
                Comparison::Equal | Comparison::In => parts[0].equals(&parts[1]),
                _ => self.clone().negated().term()?.not(),
            },
            Self::Among(membership, _, rows) => {
                let is_row = |row: &Vec<i64>| {
                    Term::all_equal(&parts, &row.iter().copied().map(Term::int).collect::<Vec<_>>())
                };
                let found = Term::any(rows.iter().map(is_row));
                if *membership == Comparison::In { found } else { found.not() }
            }
            Self::All(_) => Term::all(parts),
            Self::Any(_) => Term::any(parts),
        })
    }
}
