//! Terms rewritten for a reader. The translation leaves clamps and choices in them that nobody would write.

use itertools::Itertools;

use super::{Context, Linear, Op, Term};
use crate::base::number::Int;

/// Splitting into cases can double a term again and again, so a larger one is left as it is.
const LARGEST_TIDIED: usize = 3_000;
const MOST_SPLITS: usize = 24;

impl Term {
    /// A term that has the same value wherever `given` holds.
    pub fn tidied(&self, given: &Self) -> Self {
        if self.written_size() > LARGEST_TIDIED {
            return self.clone();
        }
        Tidier { splits_left: MOST_SPLITS }.tidy(self, given)
    }
}

struct Tidier {
    splits_left: usize,
}

impl Tidier {
    fn tidy(&mut self, term: &Term, given: &Term) -> Term {
        let term = context(given).simplified(term);
        crate::base::stack::ensure(|| match (term.op(), term.operands()) {
            (op, _) if op.bound_var().is_some() => term.clone(),
            (Op::And, parts) => self.conjunction(parts.to_vec(), given),
            (Op::Or, parts) => self.disjunction(parts.to_vec(), given),
            (Op::Not, [inner]) => match (inner.op(), inner.operands().iter().map(Term::not)) {
                (Op::And, negated) => self.disjunction(negated.collect(), given),
                (Op::Or, negated) => self.conjunction(negated.collect(), given),
                _ => negation(&self.tidy(inner, given)),
            },
            (Op::Choose, [condition, yes, no]) => {
                let condition = self.tidy(condition, given);
                let yes = self.tidy(yes, &given.and(&condition));
                let no = self.tidy(no, &given.and(&condition.not()));
                let is_sign = [yes.is_non_negative(), yes.is_positive()].contains(&condition);
                if is_sign && yes == -&no { yes.abs() } else { condition.choose(&yes, &no) }
            }
            (_, operands) => {
                let operands = operands.iter().map(|own| self.tidy(own, given)).collect();
                let term = term.with_operands(operands);
                match self.by_cases(&term) {
                    Some(split) => self.tidy(&split, given),
                    None => without_idle_steps(&term),
                }
            }
        })
    }

    fn conjunction(&mut self, parts: Vec<Term>, given: &Term) -> Term {
        let add = |all: Term, part: &Term| all.and(&self.tidy(part, &given.and(&all)));
        parts.iter().fold(true.into(), add)
    }

    /// The plain alternatives come first, since they often make part of another needless.
    fn disjunction(&mut self, mut parts: Vec<Term>, given: &Term) -> Term {
        parts.sort_by_key(|part| part.subterms().any(|own| !is_linear(own)));
        let add = |any: Term, part: &Term| any.or(&self.tidy(part, &given.and(&negation(&any))));
        parts.iter().fold(false.into(), add)
    }

    /// A comparison of one choice, as a choice between two comparisons.
    fn by_cases(&mut self, atom: &Term) -> Option<Term> {
        let (Op::NonNegative | Op::IsZero, [difference]) = (atom.op(), atom.operands()) else {
            return None;
        };
        let mut choices = difference.linear().parts;
        choices.retain(|(_, part)| *part.op() == Op::Choose);
        let [(factor, choice)] = &choices[..] else { return None };
        self.splits_left = self.splits_left.checked_sub(1)?;
        let (condition, yes, no) = choice.as_choice()?;
        let with =
            |side: &Term| atom.with_operands(vec![difference + &(side - choice).scaled(factor)]);
        Some(condition.choose(&with(yes), &with(no)))
    }
}

fn is_linear(term: &Term) -> bool {
    matches!(term.op(), Op::Var(_) | Op::Sum(..) | Op::NonNegative | Op::IsZero | Op::Not)
}

/// With the `not` on the atoms.
fn negation(formula: &Term) -> Term {
    let negated = formula.operands().iter().map(negation);
    match formula.op() {
        Op::And => Term::any(negated),
        Op::Or => Term::all(negated),
        _ => formula.not(),
    }
}

fn context(given: &Term) -> Context {
    let mut context = Context::default();
    let mut pending = given.conjuncts().to_vec();
    while let Some(fact) = pending.pop() {
        context.assume(&fact);
        if let Some(bound) = fact.as_bound(&|part| *part.op() == Op::Min).filter(|own| own.is_lower)
        {
            pending.extend(bound.part.operands().iter().map(|each| bound.is_met_by(each)));
        }
    }
    context
}

/// Drops a clamp that cannot bite, operands of `xor` that cancel, and a division that is exact.
fn without_idle_steps(term: &Term) -> Term {
    match (term.op(), term.operands()) {
        (Op::Max, [inner, least]) if *least == Term::int(0) && is_natural(inner) => inner.clone(),
        (Op::Xor, _) => {
            let all = super::idioms::run(&Op::Xor, term);
            let is_odd = |own: &&Term| all.iter().filter(|other| *other == own).count() % 2 == 1;
            let kept = all.iter().copied().unique().filter(is_odd).cloned().collect_vec();
            // One operand alone would lose its clamp.
            let is_shorter = (2..all.len()).contains(&kept.len());
            let shorter = kept.into_iter().reduce(|a, b| term.with_operands(vec![a, b]));
            shorter.filter(|_| is_shorter).unwrap_or_else(|| term.clone())
        }
        (op @ (Op::Quotient | Op::Remainder), [dividend, divisor])
            if let Some(divisor) = divisor.as_int()
                && let Linear { parts, constant } = dividend.linear()
                && parts.iter().all(|(factor, _)| factor.mod_floor(divisor).is_zero()) =>
        {
            let divided = |(factor, part): (Int, Term)| (factor.div_floor(divisor), part);
            let parts = parts.into_iter().map(divided).collect();
            match op {
                Op::Quotient => Linear { parts, constant: constant.div_floor(divisor) }.term(),
                _ => Term::int(constant.mod_floor(divisor)),
            }
        }
        _ => term.clone(),
    }
}

fn is_natural(term: &Term) -> bool {
    match (term.op(), term.operands()) {
        (Op::Max, [a, b]) if *b == -a => true,
        (Op::Quotient, [dividend, _]) => is_natural(dividend),
        _ => term.range().is_natural(),
    }
}
