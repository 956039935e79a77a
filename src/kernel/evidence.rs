//! Queries that must have no answer, and how to see that they have none.

use super::{Refusal, Step};
use crate::logic::query::{Choice, Query, Variable, Witness};
use crate::logic::term::{Sort, Term};
use crate::solvers::lists::Treatment;
use crate::solvers::nonlinear::Relaxation;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Procedure {
    Periodic,
    Automata,
    Integer,
    Nonlinear,
    BitVector,
}

impl Procedure {
    /// The quickest first.
    pub const ALL: [Self; 5] =
        [Self::Periodic, Self::Automata, Self::Nonlinear, Self::Integer, Self::BitVector];
}

/// How to see that a query has no answer.
#[derive(Clone, Debug)]
pub struct Evidence {
    pub procedure: Procedure,
    pub choosing: Choosing,
    pub in_bit_vectors: Option<BitVectorCheck>,
}

/// How a query's choices are made.
#[derive(Clone, Debug)]
pub enum Choosing {
    BySolver,
    /// By the solver, in each of [`Query::cases`].
    BySolverInCases,
    /// The only ways that the solver has to consider.
    Witnesses(Vec<Witness>),
    /// Witnesses for each of [`Query::cases`].
    ByCases(Vec<Vec<Witness>>),
}

/// A second, bounded check of a query that outside SMT solvers cannot decide for all sizes.
#[derive(Clone, Debug)]
pub struct BitVectorCheck {
    pub bits: u64,
    pub choosing: Choosing,
}

/// A query that has no answer.
#[derive(Clone, Debug)]
pub struct Obligation {
    pub step: Step,
    pub query: Query,
    pub evidence: Evidence,
    /// What the solver found impossible.
    pub decided: Vec<Query>,
    /// For each of those, what the nonlinear solver weakened it to.
    pub relaxations: Vec<Vec<Relaxation>>,
    pub decided_in_bit_vectors: Vec<Query>,
    /// With lists, what was decided is a number of queries about numbers.
    pub lists: Treatment,
}

impl Evidence {
    pub fn by(procedure: Procedure) -> Self {
        Self { procedure, choosing: Choosing::BySolver, in_bit_vectors: None }
    }
}

impl Choosing {
    /// Queries such that every answer to this one gives an answer to one of them.
    pub fn applied_to(&self, query: &Query) -> Result<Vec<Query>, Refusal> {
        match self {
            Self::BySolver => Ok(vec![query.clone()]),
            Self::BySolverInCases => Ok(query.cases()),
            Self::Witnesses(witnesses) => Ok(vec![restricted(query, witnesses)?]),
            Self::ByCases(each) => {
                let cases = query.cases();
                if cases.len() != each.len() {
                    return Err(Refusal::IllFormed);
                }
                cases
                    .iter()
                    .zip(each)
                    .map(|(case, witnesses)| restricted(case, witnesses))
                    .collect()
            }
        }
    }
}

fn restricted(query: &Query, witnesses: &[Witness]) -> Result<Query, Refusal> {
    for witness in witnesses {
        let choice = query.choices.get(witness.choice);
        if choice.is_none_or(|choice| choice.binders.len() != witness.terms.len()) {
            return Err(Refusal::IllFormed);
        }
        for term in &witness.terms {
            require_over(term, Sort::Number, &query.variables)?;
        }
    }
    Ok(query.restricted_to(witnesses))
}

/// Accepts only a term of this sort, over these variables.
pub(super) fn require_over(term: &Term, sort: Sort, variables: &[Variable]) -> Result<(), Refusal> {
    let is_in_scope =
        term.free().iter().all(|var| variables.iter().any(|variable| variable.var == *var));
    if is_in_scope && term.has_sort(sort) { Ok(()) } else { Err(Refusal::IllFormed) }
}

impl Obligation {
    /// The ways of choosing that the solver was offered, as ways for the whole query.
    pub fn witnesses(&self) -> Vec<Witness> {
        let of_case = |(case, all): (Query, &Vec<Witness>)| {
            let first_binder = |choice: &Choice| choice.binders.first().map(|own| own.var);
            let in_whole = |own: &Witness| {
                let wanted = first_binder(&case.choices[own.choice])?;
                let mut choices = self.query.choices.iter();
                let choice = choices.position(|choice| first_binder(choice) == Some(wanted))?;
                Some(Witness { choice, terms: own.terms.clone() })
            };
            all.iter().filter_map(in_whole).collect::<Vec<_>>()
        };
        match &self.evidence.choosing {
            Choosing::Witnesses(all) => all.clone(),
            Choosing::ByCases(each) => {
                self.query.cases().into_iter().zip(each).flat_map(of_case).collect()
            }
            Choosing::BySolver | Choosing::BySolverInCases => Vec::new(),
        }
    }
}
