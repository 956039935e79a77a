//! Weakens "d divides n", for a varying d, to what the digits of a base can tell.
//!
//! A divisor has no more factors of the base than n has, and is no larger. A power of the base that has
//! no more is a divisor, and so are 1 and n. That settles a claim which depends only on those factors.

use crate::base::number::Int;
use crate::logic::query::Query;
use crate::logic::term::{Op, Term};

/// Every answer to the query is an answer to the result. `None` if it has nothing to weaken.
pub fn weakened(query: &Query) -> Option<Query> {
    let formula = query.formula();
    formula.subterms().find_map(as_division)?;
    let base = formula.subterms().find_map(|term| match term.op() {
        Op::Multiplicity(base) => Some(base.clone()),
        _ => None,
    });
    let base = base.unwrap_or(2.into());
    let weaker = formula.with_literals(&mut |literal| {
        if let Some((number, divisor)) = as_division(literal) {
            may_divide(divisor, &number.abs(), &base)
        } else if let Some((number, divisor)) = as_division(&literal.not()) {
            surely_divides(divisor, &number.abs(), &base).not()
        } else {
            literal.clone()
        }
    });
    Some(Query::plain(query.variables.clone(), weaker))
}

/// The divisor is at least 1.
fn as_division(formula: &Term) -> Option<(&Term, &Term)> {
    let (Op::IsZero, [remainder]) = (formula.op(), formula.operands()) else { return None };
    let (Op::Remainder, [number, divisor]) = (remainder.op(), remainder.operands()) else {
        return None;
    };
    let is_readable =
        divisor.range().few_values(64).is_some() || matches!(divisor.op(), Op::Power(_));
    (!is_readable).then_some((number, divisor))
}

fn factors(number: &Term, base: &Int) -> Term {
    Term::unary(Op::Multiplicity(base.clone()), number)
}

fn may_divide(divisor: &Term, number: &Term, base: &Int) -> Term {
    let fits = divisor.at_most(number).and(&factors(divisor, base).at_most(&factors(number, base)));
    number.is_zero().or(&fits)
}

fn surely_divides(divisor: &Term, number: &Term, base: &Int) -> Term {
    let is_power = Term::power_of(base, &factors(divisor, base)).equals(divisor);
    let fits = factors(divisor, base).at_most(&factors(number, base));
    Term::any([number.is_zero(), number.equals(divisor), is_power.and(&fits)])
}
