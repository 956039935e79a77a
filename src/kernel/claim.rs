//! A claim as arithmetic over lemmas.
//!
//! A case is in doubt unless the claim is settled and true there. If the only cases in doubt are
//! listed exceptions, and the interpreter finds the claim true at each, then it holds.
//!
//! With a measure, this is well-founded induction on the claim itself: at a least case in doubt, the
//! claim is known at all smaller ones.

use super::refusal;
use super::{ClaimDerivation, ClaimHolds, Goal};
use crate::logic::term::coding;
use itertools::Itertools;

use super::evidence::require_over;
use super::{Background, Premises};
use super::{Evidence, Kernel, Lemma, Oracle, Procedure, Refusal, Step, Theorem};
use crate::base::limits::Limit;
use crate::base::number::Int;
use crate::logic::measure::Measure;
use crate::logic::query::{Query, Variable};
use crate::logic::term::{Sort, Term};
use crate::logic::translate::ClaimFormula;
use crate::semantics::CaseOutcome;
use crate::solvers::Answer;

/// How a claim is to be shown.
#[derive(Clone, Debug)]
pub struct Approach {
    pub goal: Goal,
    pub uses: Premises,
    /// The claim may be assumed where this is smaller.
    pub measure: Option<Measure>,
    /// The cases that are left to the interpreter.
    pub exceptions: Vec<Vec<Int>>,
}

#[derive(Clone, Debug)]
pub struct ClaimCertificate {
    pub approach: Approach,
    pub below_bits: Option<u64>,
    /// The lemmas that the interpreter may take values from.
    pub for_exceptions: Vec<Theorem<Lemma>>,
    pub evidence: Evidence,
}

/// A claim with lemmas in place of its applications.
pub struct Arithmetic {
    pub variables: Vec<Variable>,
    pub background: Background,
    formula: ClaimFormula,
    is_exception: Term,
}

impl Arithmetic {
    /// Asks for a case, other than the exceptions, at which the claim is not known to be true.
    pub fn in_doubt(&self) -> Query {
        self.query(
            self.formula.is_settled.implies(&self.formula.is_false()).and(&self.is_exception.not()),
        )
    }

    /// Asks for a case at which the claim is known to be false.
    pub fn known_false(&self) -> Query {
        self.query(self.formula.is_settled.and(&self.formula.is_false()))
    }

    fn query(&self, premise: Term) -> Query {
        Query::plain(self.variables.clone(), premise)
    }
}

impl Procedure {
    /// Keeps a query's variables below 2^bits. Only bit-vectors need that as the variables' own bounds.
    pub fn bounded(self, query: Query, bits: Option<u64>) -> Query {
        match bits {
            None => query,
            Some(bits) if self == Self::BitVector => query.within_bits(bits),
            Some(bits) => {
                let is_small = |variable: &Variable| {
                    Term::from(variable.var).at_most(&Term::greatest_of_bits(bits))
                };
                query.and(&Term::all(query.variables.iter().map(is_small)))
            }
        }
    }
}

impl Kernel<'_> {
    pub(super) fn open_variables(&self, goal: &Goal) -> Vec<Variable> {
        let open = self.spec.claims[goal.claim]
            .variables
            .iter()
            .filter(|variable| variable.open.is_some());
        Variable::first(open.map(|variable| &variable.name))
    }

    pub fn arithmetic(
        &self,
        Approach { goal, uses, measure, exceptions }: &Approach,
    ) -> Result<Arithmetic, Refusal> {
        let translation = self.claim(goal);
        let formula = refusal::translated(&translation)?;
        let variables = self.open_variables(goal);
        let is_natural_case =
            |case: &Vec<Int>| case.len() == variables.len() && !case.iter().any(Int::is_negative);
        if !exceptions.iter().all(is_natural_case) {
            return Err(Refusal::IllFormed);
        }
        let mut background = self.background(uses)?;
        if let Some(measure) = measure {
            measure
                .terms()
                .iter()
                .try_for_each(|term| require_over(term, Sort::Number, &variables))?;
            background.assume(self.claim_as_hypothesis(goal, exceptions, measure)?);
        }
        let mut by_lemmas = uses.replacer();
        Ok(Arithmetic {
            variables,
            background,
            formula: formula.map(|term| by_lemmas.replace(term)),
            is_exception: Term::any(exceptions.iter().map(|case| Term::is_at(case))),
        })
    }

    pub fn check_claim(
        &self,
        certificate: ClaimCertificate,
    ) -> Result<Theorem<ClaimHolds>, Refusal> {
        let ClaimCertificate { approach, below_bits, for_exceptions, evidence } = certificate;
        self.seal.require_on(&for_exceptions)?;
        let arithmetic = self.arithmetic(&approach)?;
        let Approach { goal, mut uses, measure, exceptions } = approach;
        let below_bits = below_bits.filter(|_| !arithmetic.variables.is_empty());
        // A case that is smaller by the measure need not be within the bound, and a list
        // has no bits.
        if below_bits.is_some()
            && (measure.is_some() || self.spec.claims[goal.claim].has_open_list())
        {
            return Err(Refusal::IllFormed);
        }
        let procedure = evidence.procedure;
        let query = procedure.bounded(arithmetic.in_doubt(), below_bits);
        let obligation =
            self.discharge(&arithmetic.background, Step::Claim, query, evidence)?.into();

        let oracle = Oracle::new(self.spec, &goal.settings, &for_exceptions);
        let mut has_exceptional_case = false;
        for case in &exceptions {
            let is_inside =
                below_bits.is_none_or(|bits| case.iter().all(|value| value.bits() <= bits));
            match self.replay(&goal, case, &oracle)? {
                CaseOutcome::Holds(ways) => has_exceptional_case |= is_inside && ways > 0,
                CaseOutcome::Bad(_) => return Err(Refusal::FailsAt(case.clone())),
            }
        }
        let has_case = if has_exceptional_case {
            Some(true)
        } else {
            self.has_case(&goal, &arithmetic, procedure, below_bits)
        };
        uses.lemmas = uses.lemmas.into_iter().chain(oracle.consulted()).unique().collect();
        Ok(self.seal.theorem(ClaimHolds {
            goal,
            below_bits,
            has_case,
            uses,
            derivation: ClaimDerivation::Arithmetic { obligation, exceptions, measure },
        }))
    }

    /// What the interpreter makes of one case.
    pub fn replay(&self, goal: &Goal, case: &[Int], oracle: &Oracle) -> Result<CaseOutcome, Limit> {
        let open = coding::values_of(self.spec.claims[goal.claim].open_kinds(), case);
        Ok(self
            .interpreter(&goal.settings, oracle)
            .try_claim(&self.spec.claims[goal.claim], &open)?)
    }

    fn has_case(
        &self,
        goal: &Goal,
        arithmetic: &Arithmetic,
        procedure: Procedure,
        below_bits: Option<u64>,
    ) -> Option<bool> {
        // The claim is settled in all other cases, and no exception meets the clauses.
        let premise = arithmetic.is_exception.not().and(&arithmetic.formula.meets_clauses());
        let query = procedure.bounded(arithmetic.query(premise), below_bits);
        let Answer::Found(found) = self.ask(&Background::default(), procedure, &query, &[]).ok()?
        else {
            return Some(false);
        };
        if !query.premise.has_application() {
            return Some(true);
        }
        // The answer may be spurious, so it counts only if the interpreter meets the case.
        let oracle = Oracle::new(self.spec, &goal.settings, &[]);
        matches!(
            self.replay(goal, &found.first(arithmetic.variables.len()), &oracle),
            Ok(CaseOutcome::Holds(1..))
        )
        .then_some(true)
    }
}
