//! Finding a formula for a game's values, and repairing a refuted claim.

use super::check::{self, ClaimResult, Verdict};
use super::choose::{Chosen, Wanted};
use super::context::{Context, Note};
use super::error::{Error, Mistake};
use super::learn::Offer;
use super::propose::formulas::Tried;
use super::propose::repair::Repaired;
use super::propose::tabulate::Target;
use super::propose::{Announce, Failure, Proposal, Proposer};
use super::session::Session;
use super::study::Quantity;
use crate::base::limits::Limit;
use crate::base::meter::Budget;
use crate::language::spec::FunctionKind;
use crate::semantics::Stop;

pub struct Guessed {
    /// Their claims stay in the session, since the results refer to them.
    pub proposals: Vec<Proposal>,
    pub searched: Searched,
    /// Only where no formula is proved, or one was asked for.
    pub automaton: Option<Offer>,
    /// The timeout or signal that ended the search.
    pub interruption: Option<Limit>,
}

#[derive(Clone, Copy, Default)]
pub struct Learning {
    /// Describe only the positions of this Grundy or misère value.
    pub level: Option<usize>,
    /// Whether an automaton is wanted even if there is a formula.
    pub is_asked_for: bool,
}

/// What was covered in looking for proposals.
pub enum Searched {
    Formulas(Tried),
    Repairs(Box<Repaired>),
    /// A limit came before there was a table of values.
    Nothing(Limit),
}

impl Guessed {
    /// Whether a proposal holds, or the claim needed no repair.
    pub fn has_answer(&self) -> bool {
        let is_proved = self.automaton.as_ref().is_some_and(|offer| offer.obstacle.is_none());
        is_proved || self.answers().any(|result| result.verdict.holds())
    }

    fn has_proof(&self) -> bool {
        self.answers().any(|result| matches!(result.verdict, Verdict::Proved(_)))
    }

    fn answers(&self) -> impl Iterator<Item = &ClaimResult> {
        let original = match &self.searched {
            Searched::Repairs(repaired) => Some(&repaired.original),
            Searched::Formulas(_) | Searched::Nothing(_) => None,
        };
        self.proposals.iter().map(|proposal| &proposal.result).chain(original)
    }
}

impl Session {
    pub fn guess(
        &mut self,
        wanted: Wanted,
        learning: Learning,
        context: Context,
        announce: Option<Announce>,
    ) -> Result<Guessed, Error> {
        let chosen = self.choose(wanted, Context::quiet(context.budget))?;
        let Chosen { game, quantity, ref settings } = chosen;
        let spec = self.spec();
        if learning.level.is_some() {
            chosen.require_levels(spec)?;
        }
        let is_own =
            matches!(quantity, Quantity::Function(id) if spec[id].kind != FunctionKind::Class);
        if !is_own && self.rule_file.declares_called(wanted.quantity) {
            return Err(Mistake::HiddenBuiltin { name: wanted.quantity.into() }.into());
        }
        // A claim for a value that the file does not declare would be vacuous there.
        for (setting, value) in &settings.0 {
            let declared = check::setting_values(spec, *setting, settings, context.budget);
            if declared.is_ok_and(|declared| !declared.contains(value)) {
                self.note(context, Note::UndeclaredValue { setting: *setting, value });
            }
        }
        let own_claims = spec.claims.len();
        let choices = vec![settings.clone()];
        let target =
            Target { game, quantity, level: learning.level, parameters: Vec::new(), choices };
        let formulas = |session: &mut Self, target: &Target| {
            session.propose(context.budget, announce, |own| {
                own.formulas(target).map(Searched::Formulas)
            })
        };
        let across =
            target.across(spec, &self.fixed, context.budget).filter(|_| !learning.is_asked_for);
        // The rules may be undefined for some value, which is no reason to give up on the first.
        if let Some(across) = across
            && let Ok(guessed) = formulas(self, &across)
            && (guessed.has_answer() || guessed.interruption.is_some())
        {
            let ids: Vec<_> = across.constant_settings().0.iter().map(|(id, _)| *id).collect();
            self.note_first_values(&settings.restricted_to(&ids), context);
            return Ok(guessed);
        }
        self.note_first_values(settings, context);
        let mut guessed = formulas(self, &target)?;
        if guessed.interruption.is_none() && (learning.is_asked_for || !guessed.has_proof()) {
            // The proposals are no part of the file, so they suggest no lemma.
            let proposed = self.rule_file.spec.claims.split_off(own_claims);
            guessed.automaton = self.learn(&chosen, learning.level, context.budget);
            self.rule_file.spec.claims.extend(proposed);
            guessed.interruption = context.budget.interrupt.check().err();
        }
        Ok(guessed)
    }

    /// The nearest claims to this one that survive.
    pub fn repair(
        &mut self,
        claim: &str,
        budget: &Budget,
        announce: Option<Announce>,
    ) -> Result<Guessed, Error> {
        let claim = self.claim(claim)?;
        self.propose(budget, announce, |proposer| {
            proposer.repairs(claim).map(Box::new).map(Searched::Repairs)
        })
    }

    /// Climbs the budget's ladder until something is proved, so that more effort costs nothing where
    /// less is enough.
    fn propose(
        &mut self,
        budget: &Budget,
        announce: Option<Announce>,
        search: impl Fn(&mut Proposer) -> Result<Searched, Failure>,
    ) -> Result<Guessed, Error> {
        let ladder = budget.ladder();
        // A proposal that a later step may replace is not announced.
        let at_once = announce.filter(|_| ladder.len() == 1);
        let mut proposer = Proposer::new(&mut self.rule_file, &self.fixed, budget, at_once);
        let mut step = |budget| {
            proposer.budget = budget;
            let searched = covered(search(&mut proposer))?;
            let proposals = std::mem::take(&mut proposer.proposals);
            Ok::<_, Error>(Guessed {
                proposals,
                searched,
                automaton: None,
                interruption: budget.interrupt.check().err(),
            })
        };
        let mut guessed = step(&ladder[0])?;
        for budget in &ladder[1..] {
            if guessed.has_proof() || guessed.interruption.is_some() {
                break;
            }
            let further = step(budget)?;
            // A step that is cut short may find less than the one before it.
            if further.interruption.is_some() && guessed.has_answer() && !further.has_proof() {
                break;
            }
            guessed = further;
        }
        Ok(guessed)
    }
}

fn covered(outcome: Result<Searched, Failure>) -> Result<Searched, Error> {
    outcome.or_else(|failure| match failure {
        Failure::Stopped(stop) => match *stop {
            Stop::Limit(limit) => Ok(Searched::Nothing(limit)),
            _ => Err(stop.into()),
        },
        Failure::Refused(error) => Err(error.into()),
        Failure::Conflict(conflict) => Err(conflict.into()),
    })
}
