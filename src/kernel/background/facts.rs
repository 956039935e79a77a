//! Formulas that hold at all naturals, and which of their instances to use. Any instance would be sound.
//!
//! A lemma's formula may say anything where the arguments make no position. So a fact must hold whatever
//! the values are there.

use itertools::Itertools;

use super::Premises;
use crate::base::number::Int;
use crate::kernel::equation::{self, Equation};
use crate::kernel::{ClaimDerivation, ClaimHolds, Goal, Kernel, Refusal, refusal};
use crate::logic::callee::Callee;
use crate::logic::measure::Measure;
use crate::logic::query::{Query, Variable};
use crate::logic::term::{PartialValue, Term, first_vars};

#[derive(Clone)]
pub struct Fact {
    /// The first variables.
    variables: Vec<Variable>,
    formula: Term,
    /// For an induction hypothesis, which holds only where this is smaller than at the query's first variables.
    only_below: Option<Measure>,
}

impl Kernel<'_> {
    /// That the claim is true wherever it is settled, and is settled except at these cases.
    fn claim_formula(&self, goal: &Goal, unsettled: Option<&[Vec<Int>]>) -> Result<Fact, Refusal> {
        let translation = self.claim(goal);
        let claim = refusal::translated(&translation)?;
        let is_exception = unsettled
            .map_or(true.into(), |cases| Term::any(cases.iter().map(|case| Term::is_at(case))));
        let is_true = claim.is_false().not();
        let formula = is_exception
            .choose(&claim.is_settled.implies(&is_true), &claim.is_settled.and(&is_true));
        Ok(Fact { variables: self.open_variables(goal), formula, only_below: None })
    }

    pub(super) fn claim_as_fact(&self, theorem: &ClaimHolds) -> Result<Fact, Refusal> {
        match &theorem.derivation {
            _ if theorem.below_bits.is_some() => Err(Refusal::IllFormed),
            ClaimDerivation::Arithmetic { exceptions, .. } => {
                self.claim_formula(&theorem.goal, Some(exceptions))
            }
            ClaimDerivation::Search => self.claim_formula(&theorem.goal, None),
        }
    }

    /// What a proof of the claim by induction may assume.
    pub(in crate::kernel) fn claim_as_hypothesis(
        &self,
        goal: &Goal,
        exceptions: &[Vec<Int>],
        measure: &Measure,
    ) -> Result<Fact, Refusal> {
        Ok(Fact {
            only_below: Some(measure.clone()),
            ..self.claim_formula(goal, Some(exceptions))?
        })
    }

    /// A Grundy or misère value never exceeds the number of options, unless it is the 1 of a last position.
    pub(super) fn bound_as_fact(&self, callee: &Callee) -> Option<Fact> {
        let subject = callee.as_subject().filter(|own| own.outcome().is_some())?;
        let translation = self.definition(callee);
        let definition = translation.value.as_ref()?;
        let most =
            equation::most_options(definition.moves()).filter(|most| most.as_int().is_some())?;
        let most = most.max(&Term::int(u32::from(subject.value_kind.is_misere())));
        let own = PartialValue::applying(callee, &definition.arguments());
        let is_grounded = definition.is_argument.and(&definition.is_settled).and(&own.domain);
        let formula = is_grounded.implies(&own.value.at_most(&most));
        Some(Fact { variables: definition.parameters.clone(), formula, only_below: None })
    }

    /// Where all that a definition reads is defined, so is its own value, and it obeys the definition.
    /// That is true of a recursion that never ends too, since nothing then shows a call to be defined.
    pub(super) fn definition_as_fact(&self, callee: &Callee) -> Option<Fact> {
        let translation = self.definition(callee);
        let definition = translation.value.as_ref()?;
        let arguments = definition.arguments();
        let own = PartialValue::applying(callee, &arguments);
        let obeys = Equation {
            body: &definition.body,
            value: &own.value,
            spare: definition.spare,
            cap: None,
        }
        .holds();
        let mut formula = definition.is_grounded().implies(&own.domain.and(&obeys));
        if *callee == Callee::Fibonacci {
            formula = formula.and(&arguments[0].min(&Term::int(1)).at_most(&own.value));
        }
        Some(Fact { variables: definition.parameters.clone(), formula, only_below: None })
    }
}

/// An outcome marks where a Grundy or misère value is 0, and the two are defined together. This says
/// so wherever the value is applied and something speaks of the outcome.
pub fn outcome_links(
    kernel: &Kernel,
    query: &Query,
    facts: &[Fact],
    premises: &Premises,
) -> Vec<Fact> {
    let formulas: Vec<_> =
        facts.iter().map(|fact| fact.formula.clone()).chain([query.formula()]).collect();
    let applied: Vec<_> = formulas
        .iter()
        .flat_map(Term::applications)
        .map(|(callee, arguments)| (callee, arguments.len()))
        .unique()
        .collect();
    let known = applied
        .iter()
        .map(|(callee, _)| *callee)
        .chain(premises.lemmas.iter().map(|lemma| &lemma.callee));
    let outcomes = known
        .filter_map(Callee::as_subject)
        .filter(|subject| subject.value_kind.is_outcome())
        .unique();
    let links = outcomes.filter_map(|outcome| {
        let (full, arity) =
            applied.iter().find(|(callee, _)| callee.as_subject() == Some(&outcome.full()))?;
        let translation = kernel.definition(full);
        let definition = translation.value.as_ref()?;
        let is_position = definition.is_argument.and(&definition.is_settled);
        let [own, full] = [&outcome.clone().into(), *full]
            .map(|callee| PartialValue::applying(callee, &first_vars(*arity)));
        let agree = full.domain.implies(&own.value.is_zero().equals(&full.value.is_zero()));
        let variables = Variable::first(&vec![String::new(); *arity]);
        Some(Fact {
            variables,
            formula: is_position.implies(&own.domain.equals(&full.domain).and(&agree)),
            only_below: None,
        })
    });
    links.map(|link| link.with_premises(premises)).collect()
}

impl Fact {
    pub(super) fn with_premises(self, premises: &Premises) -> Self {
        Self { formula: premises.applied_to(&self.formula), ..self }
    }

    pub(super) fn at(&self, values: &[Term]) -> Term {
        let are_natural = Term::all(values.iter().map(Term::is_non_negative));
        let is_smaller =
            self.only_below.as_ref().map_or(true.into(), |measure| measure.falls_at(values));
        are_natural.and(&is_smaller).implies(&self.formula.at(values))
    }

    /// With each variable at the query's own of that name. A hypothesis is taken one step back in each number.
    pub(super) fn instances_by_name(&self, query: &Query) -> Vec<Term> {
        let Some(values) = self.completed(vec![None; self.variables.len()], &query.variables)
        else {
            return Vec::new();
        };
        if self.only_below.is_none() {
            return vec![self.at(&values)];
        }
        let one_back = |index: usize| {
            let mut earlier = values.clone();
            earlier[index] = earlier[index].plus(-1);
            self.at(&earlier)
        };
        let lists = self.formula.list_variables();
        (0..values.len())
            .filter(|index| !lists.contains(&self.variables[*index].var))
            .map(one_back)
            .collect()
    }

    /// The instances that apply the callee to these arguments. A variable that this does not fix is
    /// taken from `named`.
    pub(super) fn instances_at(
        &self,
        callee: &Callee,
        arguments: &[Term],
        named: &[Variable],
    ) -> Vec<Term> {
        let patterns = self
            .formula
            .applications()
            .filter(|(own, _)| *own == callee)
            .map(|(_, pattern)| pattern)
            .unique();
        let matches = patterns.filter_map(|pattern| {
            let solve = |variable: &Variable| {
                pattern.iter().zip(arguments).find_map(|(part, argument)| {
                    let (factor, offset) = part.split_off(variable.var)?;
                    (factor == Int::ONE && offset.as_int().is_some()).then(|| argument - &offset)
                })
            };
            let values: Vec<_> = self.variables.iter().map(solve).collect();
            self.completed(values.clone(), named).filter(|_| values.iter().any(Option::is_some))
        });
        matches.unique().map(|values| self.at(&values)).collect()
    }

    fn completed(&self, values: Vec<Option<Term>>, named: &[Variable]) -> Option<Vec<Term>> {
        let namesake = |own: &Variable| {
            named.iter().find(|other| other.name == own.name).map(|other| other.var.into())
        };
        self.variables
            .iter()
            .zip(values)
            .map(|(own, value)| value.or_else(|| namesake(own)))
            .collect()
    }
}
