//! Unfolds a user's values where they are compared, and forgets them.
//!
//! A bound on a greatest item is a bound on some item, or on all. So each comparison becomes one about
//! the values that the definition reads, under its quantifiers, with no variable for any value. Where
//! unfolding stops, a bound must not contradict the facts' opposite bounds.

use super::{Background, Kernel};
use crate::kernel::Derivation;
use crate::logic::callee::Callee;
use crate::logic::query::Query;
use crate::logic::term::{Bound, Op, Term};
use crate::logic::translate::{Body, Extreme};

struct Unfolding<'a> {
    kernel: &'a Kernel<'a>,
    background: &'a Background,
    next_var: u32,
}

/// A formula with no applications, which the query's own implies.
pub fn unfolded(kernel: &Kernel, background: &Background, query: &Query) -> Term {
    let mut unfolding = Unfolding { kernel, background, next_var: query.next_var() };
    let formula = query.formula().with_fresh_binders(&mut unfolding.next_var);
    unfolding.formula(&formula, background.premises.unfoldings.unwrap_or(0))
}

/// Drops each literal that has an application, unless it is a bound on just one.
fn with_bounds(formula: &Term, change: &mut dyn FnMut(Bound) -> Term) -> Term {
    let with_sides = formula.with_literals(&mut |literal| {
        if literal.has_application() { literal.as_inequalities() } else { literal.clone() }
    });
    with_sides.with_literals(&mut |literal| match literal.as_bound(&Term::has_application) {
        _ if !literal.has_application() => literal.clone(),
        Some(bound) if is_plain_application(&bound.part) => change(bound),
        _ => true.into(),
    })
}

fn is_plain_application(term: &Term) -> bool {
    matches!(term.op(), Op::Apply(_)) && !term.operands().iter().any(Term::has_application)
}

impl Unfolding<'_> {
    fn formula(&mut self, formula: &Term, depth: usize) -> Term {
        with_bounds(formula, &mut |bound| {
            let Op::Apply(callee) = bound.part.op() else { return true.into() };
            let by_definition =
                self.by_definition(callee, &bound, depth > 0).unwrap_or(true.into());
            match depth.checked_sub(1) {
                Some(depth) => self.formula(&by_definition, depth),
                None => self
                    .by_facts(callee, &bound)
                    .and(&with_bounds(&by_definition, &mut |_| true.into())),
            }
        })
    }

    /// `None` unless an induction has shown that the definition gives the value at every argument.
    fn by_definition(
        &mut self,
        callee: &Callee,
        bound: &Bound,
        enters_loops: bool,
    ) -> Option<Term> {
        let lemmas = &self.background.premises.lemmas;
        lemmas.iter().find(|lemma| {
            lemma.callee == *callee
                && lemma.formula.is_total()
                && matches!(lemma.derivation, Derivation::Induction(_))
        })?;
        let translation = self.kernel.definition(callee);
        let definition = translation.value.as_ref()?;
        let Body::Expression(body) = &definition.body else { return None };
        let arguments = bound.part.operands();
        let is_argument = Term::all(arguments.iter().map(Term::is_non_negative))
            .and(&definition.is_argument.at(arguments));
        self.next_var = self.next_var.max(translation.next_var);
        // Loops over one list must name its binders alike, so the arguments are left as they are.
        let body = body.map(&mut |term| term.with_fresh_binders(&mut self.next_var));
        let body = body.at(arguments, &mut self.next_var);
        let follows =
            is_argument.implies(&bounded(&body, bound.is_lower, &bound.level, enters_loops));
        Some(self.background.premises.applied_to(&follows))
    }

    fn by_facts(&self, callee: &Callee, bound: &Bound) -> Term {
        let instances = self
            .background
            .facts
            .iter()
            .flat_map(|fact| fact.instances_at(callee, bound.part.operands(), &[]));
        let captures = |term: &Term| matches!(term.op(), Op::Exists(var) if bound.level.mentions(*var) || bound.part.mentions(*var));
        let known = Term::all(instances.filter(|instance| !instance.subterms().any(captures)));
        with_bounds(&known, &mut |known| {
            let is_opposite = known.part == bound.part && known.is_lower != bound.is_lower;
            known.is_met_by(&bound.level).or(&(!is_opposite).into())
        })
    }
}

/// What follows if a settled value is at least a level, or at most that.
fn bounded(value: &Extreme, is_lower: bool, level: &Term, enters_loops: bool) -> Term {
    match value {
        Extreme::Number(number) if is_lower => level.at_most(number),
        Extreme::Number(number) => number.at_most(level),
        Extreme::Negated(inner) => bounded(inner, !is_lower, &-level, enters_loops),
        Extreme::Choice(condition, sides) => {
            let [yes, no] =
                sides.each_ref().map(|side| bounded(side, is_lower, level, enters_loops));
            condition.choose(&yes, &no)
        }
        Extreme::Greatest(_) if !enters_loops => true.into(),
        Extreme::Greatest(items) => {
            let meets = |item: &Extreme| bounded(item, is_lower, level, enters_loops);
            let some = Term::any(
                items
                    .iter()
                    .map(|item| Term::exists(&item.binders, &item.guard.and(&meets(&item.value)))),
            );
            let every = items
                .iter()
                .map(|item| Term::for_all(&item.binders, &item.guard.implies(&meets(&item.value))));
            // There is an item, and one of them is often enough.
            if is_lower { some } else { some.and(&Term::all(every)) }
        }
    }
}
