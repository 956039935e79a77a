//! Quadratic irrationals that are small enough to multiply by quickly.

use crate::base::number::Real;
use crate::logic::term::Term;
use crate::logic::translate::Quadratic;

/// `(whole + surd·√radicand) / denominator`, for a squarefree radicand above 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Slope {
    pub whole: i16,
    pub surd: i16,
    pub radicand: u16,
    pub denominator: u16,
}

impl Slope {
    pub const PHI: Self = Self { whole: 1, surd: 1, radicand: 5, denominator: 2 };

    /// `None` unless that only cancels part of its denominator.
    pub fn times(self, factor: i16) -> Option<Self> {
        let factor = factor.unsigned_abs();
        let denominator = self.denominator / factor;
        self.denominator.is_multiple_of(factor).then_some(Self { denominator, ..self })
    }

    pub(super) fn floor_times(self, factor: i64) -> Option<i64> {
        let multiple = factor.checked_mul(self.surd.into())?;
        let square =
            u128::from(multiple.unsigned_abs()).pow(2).checked_mul(self.radicand.into())?;
        let root = u64::try_from(square)
            .map_or_else(|_| square.isqrt(), |small| small.isqrt().into())
            as i128;
        let floor = if multiple < 0 { -root - 1 } else { root };
        (floor + i128::from(factor) * i128::from(self.whole))
            .div_euclid(self.denominator.into())
            .try_into()
            .ok()
    }

    pub(super) fn real(self) -> Real {
        let [whole, surd, radicand, denominator] =
            [self.whole.into(), self.surd.into(), self.radicand.into(), self.denominator.into()]
                .map(|part: i64| part.into());
        Real::new(whole, surd, radicand, denominator)
    }

    pub(super) fn floor_times_term(self, factor: &Term) -> Term {
        let product = Quadratic::constant(&self.real()).times(&Quadratic::integer(factor.clone()));
        product.expect("an integer has no square root to clash").floor()
    }
}
