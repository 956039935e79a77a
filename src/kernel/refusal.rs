//! The ways in which a certificate can fail.

use super::Step;
use crate::base::limits::Limit;
use crate::base::number::Int;
use crate::logic::translate::{Gap, Translation};
use crate::solvers::GaveUp;

#[derive(Clone, Debug)]
pub enum Refusal {
    /// The solver neither confirmed a step nor broke it.
    GaveUp(GaveUp),
    /// What the certificate is about has no translation.
    Untranslated(Option<Gap>),
    MissingStep(Step),
    StepFails(Step),
    /// A term has the wrong sort or range, or a variable that means nothing there.
    IllFormed,
    /// A lemma was checked by another kernel.
    ForeignLemma,
    /// The interpreter finds the claim false, or the value undefined, at these numbers.
    FailsAt(Vec<Int>),
    /// No periodicity theorem covers these rules or this kind of value.
    OutsideFamily,
}

impl From<GaveUp> for Refusal {
    fn from(reason: GaveUp) -> Self {
        Self::GaveUp(reason)
    }
}

impl From<Limit> for Refusal {
    fn from(limit: Limit) -> Self {
        Self::GaveUp(limit.into())
    }
}

pub(super) fn translated<T>(translation: &Translation<T>) -> Result<&T, Refusal> {
    translation.value.as_ref().ok_or_else(|| Refusal::Untranslated(translation.gap.clone()))
}
