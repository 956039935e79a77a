//! Queries that still apply valuations or functions whose values no lemma gives.
//!
//! Such a query is made into one that a solver can take, in such a way that every answer survives.
//! What is known is added for the applications that occur: their definitions, and proved claims.
//! The applications are then forgotten. So "impossible" carries over, but an answer may be spurious.

mod bounds;
mod facts;
mod projection;
mod variables;

use super::Premises;
use rustc_hash::FxHashSet;

use super::lemma::known_value;
use super::{Kernel, Lemma, Procedure, Refusal, Theorem};
use crate::logic::callee::Callee;
use crate::logic::query::Query;
use crate::logic::term::{PartialValue, Replacer, Term};
use crate::solvers::GaveUp;
pub(super) use facts::Fact;

/// Nothing is added about the applications past this many.
const MOST_APPLICATIONS: usize = 120;

/// Premises that have been checked, as formulas.
#[derive(Clone, Default)]
pub struct Background {
    premises: Premises,
    facts: Vec<Fact>,
}

impl Premises {
    pub fn of(lemmas: Vec<Theorem<Lemma>>) -> Self {
        Self { lemmas, ..Self::default() }
    }

    /// What stands for an application.
    pub(super) fn value(&self, callee: &Callee, arguments: &[Term]) -> PartialValue {
        let otherwise = match self.unfoldings {
            None => PartialValue::nowhere(),
            Some(_) => unknown(callee, arguments),
        };
        known_value(&self.lemmas, callee, arguments).or_else(&otherwise)
    }

    pub(super) fn replacer(
        &self,
    ) -> Replacer<impl FnMut(&Callee, &[Term]) -> Option<PartialValue>> {
        Replacer::new(|callee, arguments| Some(self.value(callee, arguments)))
    }

    /// For a formula that is assumed. To take what no lemma gives for undefined only adds answers to a
    /// query, but it could make an assumption false, and that would remove them.
    fn applied_to(&self, assumption: &Term) -> Term {
        let value = |callee: &Callee, arguments: &[Term]| {
            Some(known_value(&self.lemmas, callee, arguments).or_else(&unknown(callee, arguments)))
        };
        Replacer::new(value).replace(assumption)
    }
}

fn unknown(callee: &Callee, arguments: &[Term]) -> PartialValue {
    let mut application = PartialValue::applying(callee, arguments);
    if callee.is_always_defined() {
        application.domain = Term::all(arguments.iter().map(Term::is_non_negative));
    }
    application
}

impl Kernel<'_> {
    pub(super) fn background(&self, premises: &Premises) -> Result<Background, Refusal> {
        self.seal.require_on(&premises.lemmas)?;
        self.seal.require_on(&premises.claims)?;
        let mut background = Background { premises: premises.clone(), facts: Vec::new() };
        for claim in &premises.claims {
            background.assume(self.claim_as_fact(claim)?);
        }
        Ok(background)
    }
}

impl Background {
    pub(super) fn assume(&mut self, fact: Fact) {
        self.facts.push(fact.with_premises(&self.premises));
    }

    /// What the solver is asked in place of the query.
    pub(super) fn prepare(
        &self,
        kernel: &Kernel,
        query: &Query,
        procedure: Procedure,
    ) -> Result<Query, GaveUp> {
        let by_name = Term::all(self.facts.iter().flat_map(|fact| fact.instances_by_name(query)));
        let query = query.and(&by_name);
        if !query.formula().has_application() {
            return Ok(query);
        }
        let applies_a_value = |(callee, _): (&Callee, _)| {
            callee.as_subject().is_none() && callee.takes_list(kernel.spec)
        };
        if query.formula().applications().any(applies_a_value) {
            return Ok(Query::plain(
                query.variables.clone(),
                bounds::unfolded(kernel, self, &query),
            ));
        }
        let links = facts::outcome_links(kernel, &query, &self.facts, &self.premises);
        let facts: Vec<_> = self.facts.iter().chain(&links).collect();
        let mut query = self.with_instances(kernel, &facts, query)?;
        let instances = |callee: &Callee, arguments: &[Term]| {
            Term::all(facts.iter().flat_map(|fact| fact.instances_at(callee, arguments, &[])))
        };
        query.premise =
            projection::without_bound_applications(&query.premise, &instances, query.next_var());
        // The nonlinear solver adds congruence itself, and only where it is needed.
        if procedure == Procedure::Nonlinear {
            Ok(query)
        } else {
            variables::without_applications(query, procedure)
        }
    }

    /// Each round takes the applications that the last one brought in.
    fn with_instances(
        &self,
        kernel: &Kernel,
        facts: &[&Fact],
        query: Query,
    ) -> Result<Query, GaveUp> {
        let variables = query.variables.clone();
        let mut query = opened(&query);
        let mut seen = FxHashSet::default();
        for unfoldings_left in (0..=self.premises.unfoldings.unwrap_or(0)).rev() {
            kernel.budget.interrupt.check()?;
            let mut instances = Vec::new();
            for (callee, arguments) in query.premise.applications() {
                if seen.len() < MOST_APPLICATIONS
                    && arguments.iter().all(|argument| query.covers(argument))
                    && seen.insert((callee.clone(), arguments.to_vec()))
                {
                    instances.extend(
                        facts
                            .iter()
                            .flat_map(|fact| fact.instances_at(callee, arguments, &variables)),
                    );
                    let bound =
                        kernel.bound_as_fact(callee).filter(|_| callee.takes_list(kernel.spec));
                    instances
                        .extend(bound.map(|fact| fact.with_premises(&self.premises).at(arguments)));
                    // Each unfolding of a rule with binders brings in new variables.
                    let may_unfold = unfoldings_left > 0
                        && (Some(unfoldings_left) == self.premises.unfoldings
                            || !has_binders(kernel, callee));
                    let definition =
                        may_unfold.then(|| kernel.definition_as_fact(callee)).flatten();
                    instances.extend(
                        definition.map(|fact| fact.with_premises(&self.premises).at(arguments)),
                    );
                }
            }
            query = opened(&query.and(&Term::all(instances)));
        }
        Ok(query)
    }
}

/// Skolemised, with applications in the premise alone. Each variable's bound is there as well.
fn opened(query: &Query) -> Query {
    let mut opened = query.skolemised();
    for variable in &mut opened.variables {
        variable.upper.take_if(|upper| upper.has_application());
    }
    opened
}

fn has_binders(kernel: &Kernel, callee: &Callee) -> bool {
    let translation = kernel.definition(callee);
    translation.value.iter().any(|definition| definition.calls_are_defined.has_quantifier())
}
