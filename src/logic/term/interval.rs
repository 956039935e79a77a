//! Bounds on a term's value. Simplification relies on them, and so do bit-vector widths.

use crate::base::number::Int;

/// `None` is unbounded.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Interval {
    pub low: Option<Int>,
    pub high: Option<Int>,
}

/// A bound longer than this is dropped.
const LONGEST_BOUND: u64 = 4096;

fn both(a: &Option<Int>, b: &Option<Int>, combine: impl Fn(&Int, &Int) -> Int) -> Option<Int> {
    Some(combine(a.as_ref()?, b.as_ref()?))
}

impl Interval {
    /// A formula is 1 or 0.
    pub const TRUTHS: Self = Self { low: Some(Int::ZERO), high: Some(Int::ONE) };

    pub fn exactly(value: &Int) -> Self {
        Self { low: Some(value.clone()), high: Some(value.clone()) }
    }

    pub fn naturals(high: Option<Int>) -> Self {
        Self { low: Some(Int::ZERO), high }
    }

    pub fn is_at_least(&self, bound: &Int) -> bool {
        self.low.as_ref().is_some_and(|low| low >= bound)
    }

    pub fn is_at_most(&self, bound: &Int) -> bool {
        self.high.as_ref().is_some_and(|high| high <= bound)
    }

    pub fn contains(&self, other: &Self) -> bool {
        self.low.as_ref().is_none_or(|low| other.is_at_least(low))
            && self.high.as_ref().is_none_or(|high| other.is_at_most(high))
    }

    pub fn is_natural(&self) -> bool {
        self.is_at_least(&Int::ZERO)
    }

    /// All its values, if they are few enough to list.
    pub fn few_values(&self, most: i64) -> Option<std::ops::RangeInclusive<i64>> {
        let low = self.low.as_ref()?.to_i64()?;
        let high = self.high.as_ref()?.to_i64()?;
        (high.checked_sub(low)? < most).then_some(low..=high)
    }

    fn scaled(&self, factor: &Int) -> Self {
        let [low, high] = [&self.low, &self.high].map(|end| end.as_ref().map(|end| end * factor));
        if factor.is_negative() { Self { low: high, high: low } } else { Self { low, high } }
    }

    pub(super) fn hull(&self, other: &Self) -> Self {
        Self {
            low: both(&self.low, &other.low, |a, b| a.min(b).clone()),
            high: both(&self.high, &other.high, |a, b| a.max(b).clone()),
        }
    }

    /// Of an operand that its domain keeps natural.
    pub(super) fn greatest_natural(&self) -> Option<Int> {
        self.high.clone().map(|high| high.max(Int::ZERO))
    }

    /// The naturals up to a bound that never falls as this natural operand grows.
    pub(super) fn up_to(&self, bound: impl FnOnce(&Int) -> Int) -> Self {
        Self::naturals(self.greatest_natural().as_ref().map(bound))
    }

    pub(super) fn linear(factors: &[Int], parts: &[&Self], constant: &Int) -> Self {
        let multiples = parts.iter().zip(factors).map(|(part, factor)| part.scaled(factor));
        multiples.fold(Self::exactly(constant), |sum, part| Self {
            low: both(&sum.low, &part.low, |a, b| a + b),
            high: both(&sum.high, &part.high, |a, b| a + b),
        })
    }

    pub(super) fn times(&self, other: &Self) -> Self {
        match (&other.low, &other.high) {
            _ if self.is_natural() && other.is_natural() => Self {
                low: both(&self.low, &other.low, |a, b| a * b),
                high: both(&self.high, &other.high, |a, b| a * b),
            },
            (Some(low), Some(high)) => self.scaled(low).hull(&self.scaled(high)),
            _ => Self { low: None, high: None },
        }
    }

    pub(super) fn quotient(&self, divisor: &Self) -> Self {
        let least_divisor = divisor.low.clone().unwrap_or(Int::ONE).max(Int::ONE);
        let divided = |end: &Int| end.div_floor(&least_divisor);
        Self {
            low: self.low.as_ref().map(|low| divided(low).min(Int::ZERO)),
            high: self.high.as_ref().map(|high| divided(high).max(Int::ZERO)),
        }
    }

    pub(super) fn remainder(&self, divisor: &Self) -> Self {
        let below_divisor = divisor.up_to(|high| (high - &Int::ONE).max(Int::ZERO)).high;
        let dividend = self.greatest_natural().filter(|_| self.is_natural());
        Self::naturals([below_divisor, dividend].into_iter().flatten().min())
    }

    pub(super) fn lesser(&self, other: &Self) -> Self {
        let high = [&self.high, &other.high].into_iter().flatten().min().cloned();
        Self { high, ..self.hull(other) }
    }

    pub(super) fn greater(&self, other: &Self) -> Self {
        let low = [&self.low, &other.low].into_iter().flatten().max().cloned();
        Self { low, ..self.hull(other) }
    }

    /// With exponents in this range.
    pub(super) fn powers_of(&self, base: &Int) -> Self {
        let exponent = self
            .greatest_natural()
            .and_then(|high| high.to_u64())
            .filter(|high| high.saturating_mul(base.bits()) <= 2 * LONGEST_BOUND);
        Self { low: Some(Int::ONE), high: exponent.map(|exponent| base.pow(exponent)) }
    }

    pub(super) fn without_long_bounds(self) -> Self {
        let short = |end: Option<Int>| end.filter(|end| end.bits() <= LONGEST_BOUND);
        // Dropping a positive lower bound must not lose the sign.
        let sign = self.is_natural().then_some(Int::ZERO);
        Self { low: short(self.low).or(sign), high: short(self.high) }
    }
}
