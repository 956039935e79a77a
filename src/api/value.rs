use std::fmt;

use itertools::Itertools;

use crate::base::number::Int;
use crate::language::spec::{self, Settings, Spec};

/// A value of the language. It displays as it is written there, which is exact for integers of any
/// size, reals, symbols and positions.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Value(Kind);

#[derive(Clone, Debug, PartialEq, Eq)]
enum Kind {
    Integer(Int),
    /// In lowest terms, and as it is written.
    Fraction(Box<([Int; 2], String)>),
    Truth(bool),
    Tuple(Vec<Value>),
    List(Vec<Value>),
    Written(String),
}

impl Value {
    pub(super) fn new(spec: &Spec, value: &spec::Value) -> Self {
        let each = |items: &[spec::Value]| items.iter().map(|item| Self::new(spec, item)).collect();
        Self(match value {
            spec::Value::Int(number) => Kind::Integer(number.clone()),
            spec::Value::Real(real) if real.is_rational() => {
                let parts = [real.whole.clone(), real.denominator.clone()];
                Kind::Fraction(Box::new((parts, spec.show(value))))
            }
            spec::Value::Bool(truth) => Kind::Truth(*truth),
            spec::Value::Tuple(items) => Kind::Tuple(each(items)),
            spec::Value::List(items) => Kind::List(each(items)),
            _ => Kind::Written(spec.show(value)),
        })
    }

    pub(super) fn of_integer(number: Int) -> Self {
        Self(Kind::Integer(number))
    }

    pub(super) fn of_truth(truth: bool) -> Self {
        Self(Kind::Truth(truth))
    }

    pub(super) fn of_settings(spec: &Spec, settings: &Settings) -> Vec<(String, Self)> {
        settings.0.iter().map(|(id, own)| (spec[*id].name.clone(), Self::new(spec, own))).collect()
    }

    /// If it is an integer that fits.
    pub fn as_i64(&self) -> Option<i64> {
        if let Kind::Integer(number) = &self.0 { number.to_i64() } else { None }
    }

    /// If it is an integer of any size: its two's complement, lowest byte first.
    pub fn to_signed_bytes_le(&self) -> Option<Vec<u8>> {
        match &self.0 {
            Kind::Integer(Int::Small(number)) => Some(number.to_le_bytes().into()),
            Kind::Integer(Int::Big(number)) => Some(number.to_signed_bytes_le()),
            _ => None,
        }
    }

    /// If it is rational and not an integer: its numerator and its positive denominator, in lowest terms.
    pub fn to_fraction(&self) -> Option<[Self; 2]> {
        let Kind::Fraction(fraction) = &self.0 else { return None };
        Some(fraction.0.clone().map(Self::of_integer))
    }

    /// Whether its [items](Self::items) are those of a tuple, and not of a list.
    pub fn is_tuple(&self) -> bool {
        matches!(self.0, Kind::Tuple(_))
    }

    /// If it is `true` or `false`.
    pub fn as_bool(&self) -> Option<bool> {
        if let Kind::Truth(truth) = self.0 { Some(truth) } else { None }
    }

    /// If it is a list or a tuple.
    pub fn items(&self) -> Option<&[Self]> {
        if let Kind::Tuple(items) | Kind::List(items) = &self.0 { Some(items) } else { None }
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Kind::Integer(number) => number.fmt(f),
            Kind::Fraction(fraction) => fraction.1.fmt(f),
            Kind::Truth(truth) => truth.fmt(f),
            Kind::Tuple(items) => write!(f, "({})", items.iter().join(", ")),
            Kind::List(items) => write!(f, "[{}]", items.iter().join(", ")),
            Kind::Written(text) => text.fmt(f),
        }
    }
}
