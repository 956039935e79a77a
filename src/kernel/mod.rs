//! The proof rules. A tactic proposes a certificate, and only checking it here makes a [`Theorem`].
//!
//! | Rule | Shows |
//! | --- | --- |
//! | [`induction`] | A formula for a valuation or a recursive function |
//! | [`period`] | That a one-heap game's values repeat, and their least period |
//! | [`quotient`] | The misère outcome of every sum of some positions |
//! | [`evaluation`] | The value of one position, or a claim with finitely many cases |
//! | [`claim`] | A claim, as arithmetic over lemmas, perhaps by induction on itself |
//! | [`strategy`] | That a table of cases names the moves which an induction needs |
//!
//! [`background`] is how `induction` and `claim` deal with values that no lemma gives.
//!
//! The kernel makes no choices and words nothing. It trusts the translation, the solvers, the
//! interpreter and search, and nothing that it is handed.

mod background;
mod claim;
mod equation;
mod evaluation;
mod evidence;
mod family;
mod heaps;
mod induction;
mod lemma;
mod period;
mod quotient;
mod refusal;
mod solving;
mod statements;
mod step;
mod strategy;
#[cfg(test)]
mod tests;
mod theorem;

use std::cell::RefCell;
use std::sync::Arc;

use rustc_hash::FxHashMap;

pub use background::Background;
pub use claim::{Approach, Arithmetic, ClaimCertificate};
pub use equation::{choices, unreached};
pub use evaluation::STEPS_PER_REPLAY;
pub use evidence::{BitVectorCheck, Choosing, Evidence, Obligation, Procedure};
pub use family::Family;
pub use heaps::HeapRules;
pub use induction::{Hypothesis, Induction, InductionCertificate};
pub use lemma::{Oracle, known_value, with_dependencies};
pub use period::{LeastPeriod, SaltusCertificate, ShiftCertificate};
pub use quotient::{Census, QuotientCertificate, winning_contexts};
pub use refusal::Refusal;
pub use statements::{
    ByInduction, ByPeriod, ClaimDerivation, ClaimHolds, Derivation, Goal, Lemma, Origin,
    PeriodArgument, Premises, Quotient, Reach, Split,
};
pub use step::Step;
pub use strategy::{Aim, Play, Strategy};
pub use theorem::Theorem;

use crate::base::meter::Budget;
use crate::language::spec::Spec;
use crate::logic::callee::Callee;
use crate::logic::term::Term;
use crate::logic::translate::{self, ClaimFormula, Definition, Translation};
use crate::solvers::automata::Library;
use crate::solvers::lists::Reduction;
use crate::solvers::nonlinear::Relaxation;
use crate::solvers::{Answer, GaveUp};
use solving::Question;
use theorem::Seal;

/// Checks certificates about one file. It remembers what it has translated and what the solvers
/// have answered, so checking a step that a tactic has just tried costs nothing.
pub struct Kernel<'a> {
    spec: &'a Spec,
    budget: Budget,
    seal: Seal,
    automata: Library,
    answers: RefCell<FxHashMap<Question, Result<Answer, GaveUp>>>,
    /// For a question about lists, the queries about numbers that settled it.
    reductions: RefCell<FxHashMap<Question, Reduction>>,
    /// For a formula that the nonlinear solver found impossible, what it gave z3.
    relaxations: RefCell<FxHashMap<Term, Vec<Relaxation>>>,
    definitions: RefCell<FxHashMap<Callee, Arc<Translation<Definition>>>>,
    claims: RefCell<FxHashMap<Goal, Arc<Translation<ClaimFormula>>>>,
}

impl<'a> Kernel<'a> {
    pub fn new(spec: &'a Spec, budget: Budget) -> Self {
        Self {
            spec,
            budget,
            seal: Seal::new(),
            automata: Library::default(),
            answers: RefCell::default(),
            reductions: RefCell::default(),
            relaxations: RefCell::default(),
            definitions: RefCell::default(),
            claims: RefCell::default(),
        }
    }

    /// It accepts this kernel's theorems, but shares none of its work. So using it changes no later result here.
    pub fn aside(&self, budget: Budget) -> Self {
        Self { seal: self.seal, ..Self::new(self.spec, budget) }
    }

    pub fn spec(&self) -> &'a Spec {
        self.spec
    }

    pub fn budget(&self) -> &Budget {
        &self.budget
    }

    pub fn definition(&self, callee: &Callee) -> Arc<Translation<Definition>> {
        let translate = || Arc::new(translate::definition(self.spec, callee, &self.budget));
        self.definitions.borrow_mut().entry(callee.clone()).or_insert_with(translate).clone()
    }

    pub fn claim(&self, goal: &Goal) -> Arc<Translation<ClaimFormula>> {
        let claim = &self.spec.claims[goal.claim];
        let translate =
            || Arc::new(translate::claim(self.spec, claim, &goal.settings, &self.budget));
        self.claims.borrow_mut().entry(goal.clone()).or_insert_with(translate).clone()
    }
}
