//! Which of a file's other claims might serve as lemmas for one.

use super::Claims;
use crate::kernel::{Goal, Kernel};
use crate::logic::callee::Callee;
use crate::search::Extent;

/// How many runs of other claims are looked at, and how many of them are tried as lemmas.
const MOST_SOURCES: usize = 40;
const MOST_HELPERS: usize = 8;

/// The runs of other claims, under the same settings, that apply something that this one applies, or that a definition of that applies.
pub fn related<'a>(kernel: &Kernel, claims: Claims<'a>, goal: &'a Goal) -> Vec<&'a Goal> {
    let callees = |goal: &Goal| -> Vec<Callee> {
        kernel.claim(goal).applied.iter().map(|each| family(&each.callee)).collect()
    };
    let mut own = callees(goal);
    for callee in own.clone() {
        own.extend(kernel.definition(&callee).applied.iter().map(|each| family(&each.callee)));
    }
    let is_related = |other: &&Goal| {
        other.claim != goal.claim && callees(other).iter().any(|callee| own.contains(callee))
    };
    let agrees = |other: &&Goal| *other != goal && other.settings.agrees_with(&goal.settings);
    claims
        .goals
        .iter()
        .filter(agrees)
        .take(MOST_SOURCES)
        .filter(is_related)
        .take(MOST_HELPERS)
        .collect()
}

/// Whether each variable of the helper has a namesake in the goal.
pub fn shares_variables(claims: Claims, helper: &Goal, goal: &Goal) -> bool {
    let variables = |goal: &Goal| {
        claims.spec.claims[goal.claim].variables.iter().filter(|variable| variable.open.is_some())
    };
    variables(helper).all(|own| variables(goal).any(|other| other.name == own.name))
}

/// An outcome goes with the values that it is read from.
fn family(callee: &Callee) -> Callee {
    callee.as_subject().map_or_else(|| callee.clone(), |subject| subject.full().into())
}

/// Whether it survives a glance at the smallest cases.
pub fn is_plausible(kernel: &Kernel, goal: &Goal) -> bool {
    kernel.search(goal, None, Extent::Glance(4), None, &|_| ()).0.bad.is_none()
}
