//! Witnesses that come of solving a move's own conditions for its binder.
//!
//! The moves that meet a condition form runs, and a run ends where some comparison changes. So the
//! places where comparisons change are the moves worth trying.

use itertools::Itertools;

use crate::base::number::Int;
use crate::logic::query::Query;
use crate::logic::term::{Op, Term, Var};

const MOST_TERMS: usize = 40;
const DEEPEST: usize = 8;

/// For the choices that have one binder.
pub fn boundaries(query: &Query) -> Vec<Term> {
    let mut terms = Vec::new();
    for choice in &query.choices {
        let [binder] = &choice.binders[..] else { continue };
        let atoms =
            choice.body.subterms().filter(|own| matches!(own.op(), Op::IsZero | Op::NonNegative));
        terms.extend(atoms.flat_map(|atom| zeros(&atom.operands()[0], binder.var, DEEPEST)));
        terms.push(binder.upper.clone());
    }
    terms.retain(|term| query.covers(term) && !term.has_quantifier() && !term.has_application());
    terms
        .into_iter()
        .unique()
        .sorted_by_key(|term| term.subterms().count())
        .take(MOST_TERMS)
        .collect()
}

/// Values of the variable at or next to which a difference may reach zero.
fn zeros(difference: &Term, var: Var, depth: usize) -> Vec<Term> {
    let Some(depth) = depth.checked_sub(1).filter(|_| difference.mentions(var)) else {
        return Vec::new();
    };
    let is_compound =
        |part: &Term| part.mentions(var) && !matches!(part.op(), Op::Var(_) | Op::Product);
    let Some((factor, part)) =
        difference.linear().parts.into_iter().find(|(_, part)| is_compound(part))
    else {
        return linear_zeros(difference, var);
    };
    let rest = difference - &part.scaled(&factor);
    let of_each = |all: &[Term]| all.iter().flat_map(|own| zeros(own, var, depth)).collect();
    if let Some((_, yes, no)) = part.as_choice() {
        return of_each(&[yes, no].map(|side| &rest + &side.scaled(&factor)));
    }
    // The value that the part must have.
    let level = rest.scaled(&-&factor);
    let levels = [level.clone(), level.plus(1)];
    match (part.op(), part.operands()) {
        _ if factor.abs() != Int::ONE => Vec::new(),
        (Op::Quotient, [dividend, divisor]) => {
            of_each(&levels.map(|own| dividend - &(divisor * &own)))
        }
        (Op::Isqrt, [square]) => {
            of_each(&levels.map(|own| square.unclamped(&Int::ZERO) - &(&own * &own)))
        }
        (Op::Remainder, [dividend, divisor]) => {
            Vec::from_iter((dividend - &level).solved_for(var).map(|own| own.remainder(divisor)))
        }
        _ => Vec::new(),
    }
}

/// As if the difference were linear in the variable. Examples will show if it is not.
fn linear_zeros(difference: &Term, var: Var) -> Vec<Term> {
    if let Some(exact) = difference.solved_for(var) {
        return vec![exact];
    }
    let [start, next] = [0, 1].map(|value| difference.substitute(&[(var, Term::int(value))]));
    let rise = &next - &start;
    vec![start.quotient(&-&rise), (-&start).quotient(&rise)]
}
