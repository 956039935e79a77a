//! Shapes of term that a person would write in a shorter way.

use itertools::Itertools;

use super::{Op, Term, Var};
use crate::base::number::Int;
use crate::language::operator::Comparison;

/// That some keys are together one of several rows, or else that one of the other alternatives holds.
pub struct Membership {
    pub keys: Vec<Term>,
    pub rows: Vec<Vec<Int>>,
    pub others: Vec<Term>,
}

/// A test against zero, with its subtracted parts moved to the right.
pub fn comparison(formula: &Term) -> Option<(Term, Comparison, Term)> {
    match (formula.op(), formula.operands()) {
        (Op::IsZero, [difference]) => {
            let (left, right) = difference.sides();
            Some((left, Comparison::Equal, right))
        }
        (Op::NonNegative, [difference]) => {
            let (left, right) = difference.sides();
            let is_strict = right.as_int().is_none() && right.linear().constant == Int::ONE;
            Some(match is_strict {
                true => (left, Comparison::Greater, right.plus(-1)),
                false => (left, Comparison::AtLeast, right),
            })
        }
        (Op::Not, [inner]) => Some(match comparison(inner)? {
            (left, Comparison::AtLeast, _)
                if *inner == left.is_positive() && left.range().is_natural() =>
            {
                (left, Comparison::Equal, Term::int(0))
            }
            (left, comparison, right) => (left, comparison.opposite(), right),
        }),
        _ => None,
    }
}

/// Of alternatives, of which at least two fix the same terms at constants.
pub fn membership(alternatives: &[Term]) -> Option<Membership> {
    let fixed = |atom: &Term| match comparison(atom)? {
        (key, Comparison::Equal, value) => Some((key, value.as_int()?.clone())),
        _ => None,
    };
    let point = |alternative: &Term| -> Option<(Vec<Term>, Vec<Int>)> {
        alternative.conjuncts().iter().map(fixed).collect()
    };
    let points = alternatives.iter().map(point).collect_vec();
    let keys = points.iter().flatten().map(|(keys, _)| keys).duplicates().next()?.clone();
    let mut listed = Membership { keys, rows: Vec::new(), others: Vec::new() };
    for (alternative, point) in alternatives.iter().zip(points) {
        match point {
            Some((keys, row)) if keys == listed.keys => listed.rows.push(row),
            _ => listed.others.push(alternative.clone()),
        }
    }
    listed.rows.sort();
    Some(listed)
}

/// The operands of nested uses of one operation. An absolute value is one operand.
pub fn run<'a>(op: &Op, term: &'a Term) -> Vec<&'a Term> {
    match term.operands() {
        [a, b] if term.op() == op && *b != -a => [run(op, a), run(op, b)].concat(),
        _ => vec![term],
    }
}

/// For a loop over a list's indices that only reads the list there: the list, and the body over `item`.
pub fn over_items(term: &Term, item: Var) -> Option<(&Term, Term)> {
    let (index, [upper, body]) = (term.op().bound_var()?, term.operands()) else { return None };
    let (list, Int::Small(0)) = upper.as_last_index()? else { return None };
    let body = body.rewritten(&[(list.item(&index.into()), item.into())].into_iter().collect());
    (!body.mentions(index)).then_some((list, body))
}

/// The list, index and item of what the language calls `replace`.
pub fn replacement(term: &Term) -> Option<[Term; 3]> {
    let (Op::Gather(var), [upper, guard, item]) = (term.op(), term.operands()) else { return None };
    let (list, Int::Small(0)) = upper.as_last_index()? else { return None };
    let item = item.unclamped(&Int::ZERO);
    let (Op::Choose, [is_place, new, old]) = (item.op(), item.operands()) else {
        return None;
    };
    let (Op::IsZero, [difference]) = (is_place.op(), is_place.operands()) else { return None };
    let index = difference.solved_for(*var)?;
    let fits = guard.as_bool() == Some(true) && *old == list.item(&(*var).into());
    (fits && !new.mentions(*var)).then(|| [list.clone(), index, new.clone()])
}
