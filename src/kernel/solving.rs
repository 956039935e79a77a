//! The one place where solvers are asked.

use super::evidence::require_over;
use super::{
    Background, BitVectorCheck, Choosing, Evidence, Kernel, Obligation, Procedure, Refusal, Step,
};
use crate::logic::query::Query;
use crate::logic::term::{Sort, Term};
use crate::solvers::Unsupported;
use crate::solvers::automata::Automata;
use crate::solvers::finite::FiniteStates;
use crate::solvers::lists::{Lists, Reduction, Treatment};
use crate::solvers::nonlinear::Nonlinear;
use crate::solvers::periodic::Periods;
use crate::solvers::smt::{Theory, Z3};
use crate::solvers::{Answer, GaveUp, Solver};

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Question {
    procedure: Procedure,
    formula: Term,
    least: Vec<Term>,
}

impl Kernel<'_> {
    /// Tactics may ask anything. A found assignment makes the `least` terms as small as they can be.
    pub fn ask(
        &self,
        background: &Background,
        procedure: Procedure,
        query: &Query,
        least: &[Term],
    ) -> Result<Answer, GaveUp> {
        self.solve(procedure, &background.prepare(self, query, procedure)?, least)
    }

    fn solve(&self, procedure: Procedure, query: &Query, least: &[Term]) -> Result<Answer, GaveUp> {
        let formula = query.formula();
        // That there is no answer at all does not depend on which answer was asked for.
        let any = Question { procedure, formula, least: Vec::new() };
        let question = Question { least: least.to_vec(), ..any.clone() };
        if let Some(Ok(Answer::Impossible)) = self.answers.borrow().get(&any) {
            return Ok(Answer::Impossible);
        }
        if let Some(answer) = self.answers.borrow().get(&question) {
            return answer.clone();
        }
        let budget = &self.budget;
        let automata = || Automata { budget, library: &self.automata };
        let answer = match procedure {
            Procedure::Periodic if any.formula.has_list() || query.variables.len() > 1 => {
                FiniteStates { budget }.solve(query, least)
            }
            // A width means nothing for a list's code.
            Procedure::BitVector if any.formula.has_list() => {
                Err(Unsupported::ListsOfAnyLength.into())
            }
            _ if any.formula.has_list() => {
                let solve_numbers =
                    |query: &Query, least: &[Term]| self.solve(procedure, query, least);
                let mut lists =
                    Lists::new(&solve_numbers, automata(), procedure == Procedure::Automata);
                let answer = lists.solve(query, least);
                self.reductions.borrow_mut().insert(any.clone(), lists.into_reduction());
                answer
            }
            Procedure::Periodic => Periods { budget }.solve(query, least),
            Procedure::Automata => automata().solve(query, least),
            Procedure::Integer => Z3 { theory: Theory::Integer, budget }.solve(query, least),
            Procedure::Nonlinear => {
                let mut solver = Nonlinear::new(budget);
                let answer = solver.solve(query, least);
                self.relaxations.borrow_mut().insert(any.formula.clone(), solver.relaxations);
                answer
            }
            Procedure::BitVector => Z3 { theory: Theory::BitVector, budget }.solve(query, least),
        };
        let key = if let Ok(Answer::Impossible) = answer { any } else { question };
        self.answers.borrow_mut().insert(key, answer.clone());
        answer
    }

    /// For a step that rests on nothing else.
    pub(super) fn by_automata(&self, step: Step, query: Query) -> Result<Obligation, Refusal> {
        self.discharge(&Background::default(), step, query, Evidence::by(Procedure::Automata))
    }

    pub(super) fn discharge(
        &self,
        background: &Background,
        step: Step,
        query: Query,
        evidence: Evidence,
    ) -> Result<Obligation, Refusal> {
        let decide = |procedure: Procedure, choosing: &Choosing, query: &Query| {
            let mut all = Reduction { decided: Vec::new(), treatment: Treatment::NoLists };
            for case in choosing.applied_to(query)? {
                let prepared = background.prepare(self, &case, procedure)?;
                require_over(&prepared.formula(), Sort::Truth, &prepared.variables)?;
                if let Answer::Found(_) = self.solve(procedure, &prepared, &[])? {
                    return Err(Refusal::StepFails(step));
                }
                let question =
                    Question { procedure, formula: prepared.formula(), least: Vec::new() };
                match self.reductions.borrow().get(&question) {
                    None => all.decided.push(prepared),
                    Some(reduction) => {
                        all.decided.extend_from_slice(&reduction.decided);
                        all.treatment = all.treatment.max(reduction.treatment);
                    }
                }
            }
            Ok(all)
        };
        let Reduction { decided, treatment: lists } =
            decide(evidence.procedure, &evidence.choosing, &query)?;
        let decided_in_bit_vectors = match &evidence.in_bit_vectors {
            Some(BitVectorCheck { bits, choosing }) => {
                decide(Procedure::BitVector, choosing, &query.within_bits(*bits))?.decided
            }
            None => Vec::new(),
        };
        let relaxed = |own: &Query| self.relaxations.borrow().get(&own.formula()).cloned();
        let relaxations = decided.iter().map(|own| relaxed(own).unwrap_or_default()).collect();
        Ok(Obligation {
            step,
            query,
            evidence,
            decided,
            relaxations,
            decided_in_bit_vectors,
            lists,
        })
    }
}
