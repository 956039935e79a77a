//! A table that names the move which the step `reach` only says exists.
//!
//! Its lines are read from the top. Wherever the lemma needs a move, some line must apply, and the first
//! that does must give a legal move to the value that is needed.

use super::evidence::require_over;
use super::{Background, Derivation, Evidence, Kernel, Lemma, Obligation, Refusal, Step, Theorem};
use crate::logic::query::{Choice, Query, Variable};
use crate::logic::term::{Binder, Sort, Term, Var};

/// One line of a table. Its terms are over the variables of [`Aim::query`], [`Aim::value_var`] and the open binders.
#[derive(Clone, Debug)]
pub struct Play {
    /// The index of a move in the lemma's definition.
    pub choice: usize,
    /// The move's first binders may be left open: the player takes any values that meet the condition.
    pub open: usize,
    pub condition: Term,
    /// Whether the line also asks that its move be legal, and have the value that is needed.
    pub is_trial: bool,
    /// For the other binders.
    pub terms: Vec<Term>,
}

#[derive(Debug)]
pub struct Strategy {
    pub lemma: Theorem<Lemma>,
    pub plays: Vec<Play>,
    /// Stands for the lemma's formula.
    pub value_var: Var,
    pub obligations: Vec<Obligation>,
}

/// What a table has to do for one lemma.
pub struct Aim {
    /// Its premise says where a move is needed, and its choices which moves will do.
    pub query: Query,
    pub value: Term,
    pub value_var: Var,
    pub background: Background,
}

impl Lemma {
    /// The step that a table would spell out. In a loopy game it would not be enough to win.
    pub fn step_of_moves(&self) -> Option<&Obligation> {
        let Derivation::Induction(induction) = &self.derivation else { return None };
        let reach = induction.obligations.iter().find(|own| own.step == Step::Reach)?;
        let needs_a_move = reach.query.premise.as_bool() != Some(false);
        (needs_a_move && !self.callee.is_loopy_outcome()).then_some(reach)
    }
}

impl Aim {
    /// For each line but a trial, a query for a place where it applies and is wrong. Then one for a place
    /// where none applies.
    pub fn failures(&self, plays: &[Play]) -> Result<Vec<Query>, Refusal> {
        let with_value = |term: Term| term.substitute(&[(self.value_var, self.value.clone())]);
        let mut next_var = self.value_var.0 + 1;
        let mut left = Query::plain(self.query.variables.clone(), self.query.premise.clone());
        let mut failures = Vec::new();
        for play in plays {
            let (choice, open) = self.choice_of(play)?;
            let chosen = open.iter().map(|binder| binder.var.into()).chain(play.terms.clone());
            // A reader sees no clamps, so none may matter.
            let is_move = Term::all(play.terms.iter().map(Term::is_defined_as_shown))
                .and(&choice.made_with(&chosen.collect::<Vec<_>>()));
            let is_wrong = if play.is_trial { false.into() } else { is_move.not() };
            let is_unreadable = play.condition.is_defined_as_shown().not();
            let body = with_value(is_unreadable.or(&play.condition.and(&is_wrong)));
            failures.push(left.making(&Choice { binders: open.to_vec(), body }));
            let applies = play.condition.and(&if play.is_trial { is_move } else { true.into() });
            let applies = Term::exists(open, &with_value(applies));
            left = left.and(&applies.with_fresh_binders(&mut next_var).not());
        }
        failures.push(left);
        failures.retain(|query| query.premise.as_bool() != Some(false));
        Ok(failures)
    }

    /// With its open binders.
    fn choice_of(&self, play: &Play) -> Result<(&Choice, &[Binder]), Refusal> {
        let fits = |choice: &&Choice| choice.binders.len() == play.open + play.terms.len();
        let choice = self.query.choices.get(play.choice).filter(fits).ok_or(Refusal::IllFormed)?;
        let open = &choice.binders[..play.open];
        let unnamed = |var| Variable { var, name: String::new(), upper: None };
        let others = open.iter().map(|binder| binder.var).chain([self.value_var]).map(unnamed);
        let scope: Vec<_> = self.query.variables.iter().cloned().chain(others).collect();
        require_over(&play.condition, Sort::Truth, &scope)?;
        play.terms.iter().try_for_each(|term| require_over(term, Sort::Number, &scope))?;
        Ok((choice, open))
    }
}

impl Kernel<'_> {
    pub fn aim(&self, lemma: &Theorem<Lemma>) -> Result<Aim, Refusal> {
        self.seal.require_on(std::slice::from_ref(lemma))?;
        let (Derivation::Induction(induction), Some(reach)) =
            (&lemma.derivation, lemma.step_of_moves())
        else {
            return Err(Refusal::IllFormed);
        };
        let next_var = reach.query.next_var().max(induction.value.next_var());
        Ok(Aim {
            query: reach.query.clone(),
            value: induction.value.clone(),
            value_var: Var(next_var.max(induction.definition.spare.0 + 1)),
            background: self.background(&lemma.uses)?,
        })
    }

    /// `evidence` is for each of [`Aim::failures`].
    pub fn check_strategy(
        &self,
        lemma: &Theorem<Lemma>,
        plays: Vec<Play>,
        evidence: Vec<Evidence>,
    ) -> Result<Theorem<Strategy>, Refusal> {
        let aim = self.aim(lemma)?;
        let failures = aim.failures(&plays)?;
        if failures.len() != evidence.len() {
            return Err(Refusal::MissingStep(Step::Strategy));
        }
        let discharge =
            |(query, evidence)| self.discharge(&aim.background, Step::Strategy, query, evidence);
        let obligations =
            failures.into_iter().zip(evidence).map(discharge).collect::<Result<_, _>>()?;
        let strategy =
            Strategy { lemma: lemma.clone(), plays, value_var: aim.value_var, obligations };
        Ok(self.seal.theorem(strategy))
    }
}
