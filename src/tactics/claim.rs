//! Settles a claim as arithmetic, once there are lemmas for what it applies.

use itertools::Itertools;

use super::session::Session;
use super::witness::Reply;
use super::{Findings, Held, Obstacle, Suspect, lemmas};
use crate::base::limits::Limit;
use crate::base::number::Int;
use crate::kernel::{
    Approach, Arithmetic, ClaimCertificate, Derivation, Evidence, Lemma, Oracle, Premises,
    Procedure, Theorem,
};
use crate::language::spec::{Claim, Value};
use crate::logic::callee::Callee;
use crate::logic::measure::Measure;
use crate::logic::query::Query;
use crate::logic::term::{Op, Term, coding, first_vars};
use crate::logic::translate::Application;
use crate::semantics::CaseOutcome;

/// How many cases that the lemmas leave open are settled one by one in the interpreter.
const MOST_EXCEPTIONS: usize = 6;
/// The same, where a case in doubt may be spurious. A large one is not even tried.
const MOST_UNORDERED_EXCEPTIONS: usize = 3;
const LONGEST_UNORDERED_EXCEPTION: u64 = 6;
/// A proof for fewer bits than this is not worth stating.
const FEWEST_BITS: u64 = 4;
const MOST_MEASURES: usize = 3;

pub fn settle(session: &mut Session, findings: &mut Findings) -> Result<(), Obstacle> {
    session.kernel.budget().interrupt.check()?;
    let translation = session.kernel.claim(session.goal);
    let lemmas = lemmas::gather(session, &translation.applied);
    let is_period = |lemma: &Theorem<Lemma>| {
        matches!(
            lemma.derivation,
            Derivation::Period(_) | Derivation::LeastPeriod | Derivation::Quotient(_)
        )
    };
    if session.procedure() == Procedure::Periodic && !lemmas.iter().any(is_period) {
        return Ok(());
    }
    let approach = Approach {
        goal: session.goal.clone(),
        uses: Premises::of(lemmas),
        measure: None,
        exceptions: Vec::new(),
    };
    Settling { session, findings, approach: approach.clone() }.try_failed_steps();
    if session.has_lists && !findings.is_open() {
        return Ok(());
    } else if session.mode.is_partial() {
        return settle_from_partial_values(session, findings, approach);
    }
    session.obstacles.extend(lemmas::shortfall(&translation, &approach.uses.lemmas, None));
    // A lemma that leaves something unknown is for the round that can use it.
    let lemmas = &approach.uses.lemmas;
    let is_for_later = |each: &Application| {
        session.cache.covers(&each.callee)
            && !lemmas.iter().any(|lemma| lemma.is_about(&each.callee))
    };
    let is_hopeless =
        (session.is_exhausted && lemmas.is_empty()) || translation.applied.iter().any(is_for_later);
    if is_hopeless || translation.value.is_none() {
        return Ok(());
    }
    let mut settling = Settling { session, findings, approach };
    if settling.session.finds_least_answers() {
        settling.in_order()
    } else {
        settling.in_any_order()
    }
}

/// Tries ever more: the lemmas alone, unfolded definitions, and induction on the claim itself.
fn settle_from_partial_values(
    session: &mut Session,
    findings: &mut Findings,
    mut approach: Approach,
) -> Result<(), Obstacle> {
    let is_learned = |lemma: &Theorem<Lemma>| {
        lemma.formula.value.subterms().any(|part| matches!(part.op(), Op::Output(_)))
    };
    // The last round has nothing new to try, unless it has learned something.
    if (session.is_exhausted || session.is_last_resort)
        && !approach.uses.lemmas.iter().any(is_learned)
    {
        return Ok(());
    }
    if session.has_lists && by_formulas_alone(session, findings, &mut approach) {
        return Ok(());
    }
    approach.uses.claims = session.mode.claims();
    let measures = claim_measures(session.claim()).into_iter().map(Some);
    let by_induction = measures.flat_map(|measure| [(1, measure.clone()), (2, measure)]);
    let mut all = [(0, None), (2, None)].into_iter().chain(by_induction).collect_vec();
    // A value over lists reads itself, and so nearly always needs the claim at smaller lists.
    if session.claim().has_open_list() {
        all.remove(1);
    }
    // On lists, only a user's value is worth unfolding.
    let applied = &session.kernel.claim(session.goal).applied;
    let is_brief = session.is_wary
        || (session.has_lists && applied.iter().all(|each| each.callee.as_subject().is_some()));
    for (unfoldings, measure) in all.into_iter().take(if is_brief { 1 } else { usize::MAX }) {
        approach.uses.unfoldings = Some(unfoldings);
        let approach = Approach { measure, ..approach.clone() };
        match (Settling { session, findings, approach }).in_any_order() {
            Err(obstacle) if obstacle.is_undecided() => {}
            outcome => return outcome,
        }
    }
    Err(Obstacle::NotDerived)
}

/// On lists, a value is either given by a formula or unfolded, and never a bit of each. This tries the
/// formulas. If they do not settle the claim, it leaves out those whose callees can be unfolded.
fn by_formulas_alone(
    session: &mut Session,
    findings: &mut Findings,
    approach: &mut Approach,
) -> bool {
    let (unknown, formulas): (Vec<_>, Vec<_>) = approach
        .uses
        .lemmas
        .iter()
        .cloned()
        .partition(|lemma| lemma.formula.value.has_application());
    let is_unfolded = |callee: &Callee| {
        callee.as_subject().is_none() && unknown.iter().any(|lemma| lemma.callee == *callee)
    };
    // What failed on the way to these lemmas no longer stands in the way.
    session.obstacles.retain(|obstacle| {
        !matches!(obstacle, Obstacle::StepFails { formula, .. } if is_unfolded(&formula.callee))
    });
    approach.uses.lemmas.retain(|lemma| unknown.contains(lemma) || !is_unfolded(&lemma.callee));
    let approach = Approach { uses: Premises::of(formulas), ..approach.clone() };
    !approach.uses.lemmas.is_empty()
        && !session.claim().has_open_list()
        && (Settling { session, findings, approach }).in_any_order().is_ok()
}

fn claim_measures(claim: &Claim) -> Vec<Measure> {
    if claim.has_open_list() {
        return lemmas::measures::over_lists(&claim.open_kinds().collect_vec())
            .into_iter()
            .take(2)
            .collect();
    }
    let variables = first_vars(claim.open_variables().count());
    let sizes = [Term::sum(variables.iter().cloned())].into_iter().chain(variables.iter().cloned());
    sizes
        .unique()
        .take(MOST_MEASURES.min(2 * variables.len()))
        .map(|size| Measure::new([size]))
        .collect()
}

struct Settling<'a, 'b> {
    session: &'a mut Session<'b>,
    findings: &'a mut Findings,
    approach: Approach,
}

impl Settling<'_, '_> {
    /// Cases are taken in order, so all before the next one in doubt are true.
    fn in_order(&mut self) -> Result<(), Obstacle> {
        let (case, obstacle) = loop {
            let Some(case) = self.case_in_doubt()? else { return Ok(()) };
            match self.is_bad(&case) {
                Ok(true) => {
                    self.suspect(case, true);
                    return Ok(());
                }
                Ok(false) if self.approach.exceptions.len() < MOST_EXCEPTIONS => {
                    self.approach.exceptions.push(case)
                }
                Ok(false) => break (case.clone(), Obstacle::CaseLeftOpen(self.values(&case))),
                Err(limit @ (Limit::Timeout | Limit::Interrupted)) => break (case, limit.into()),
                Err(_) => break (case.clone(), Obstacle::CaseTooLarge(self.values(&case))),
            }
        };
        self.session.note(obstacle);
        self.prove_below(&case)?;
        self.look_for_later_suspect()
    }

    fn in_any_order(&mut self) -> Result<(), Obstacle> {
        while let Some(case) = self.case_in_doubt()? {
            let is_small = case.iter().all(|value| value.bits() <= LONGEST_UNORDERED_EXCEPTION);
            // Where values are unknown, the doubts seldom end, unless they are an induction's first cases.
            let is_worth_a_replay =
                !self.session.mode.is_partial() || (is_small && self.approach.measure.is_some());
            match is_worth_a_replay.then(|| self.is_bad(&case)) {
                Some(Ok(true)) => {
                    self.suspect(case, false);
                    break;
                }
                Some(Ok(false)) if self.approach.exceptions.len() < MOST_UNORDERED_EXCEPTIONS => {
                    self.approach.exceptions.push(case)
                }
                _ => return Err(Obstacle::CaseLeftOpen(self.values(&case))),
            }
        }
        Ok(())
    }

    /// `None` once the claim is proved.
    fn case_in_doubt(&mut self) -> Result<Option<Vec<Int>>, Obstacle> {
        let bits = self.session.mode.bits();
        let arithmetic = self.session.kernel.arithmetic(&self.approach)?;
        let mut evidence = match self.ask(&arithmetic, arithmetic.in_doubt())? {
            Reply::Found(found) => return Ok(Some(found.first(arithmetic.variables.len()))),
            Reply::Impossible(evidence) => evidence,
        };
        for index in (0..self.approach.uses.claims.len()).rev() {
            let mut leaner = self.approach.clone();
            leaner.uses.claims.remove(index);
            let arithmetic = self.session.kernel.arithmetic(&leaner)?;
            if let Ok(Reply::Impossible(enough)) = self.ask(&arithmetic, arithmetic.in_doubt()) {
                self.approach = leaner;
                evidence = enough;
            }
        }
        let held = self.submit(&arithmetic, bits.map(u64::from), evidence)?;
        self.findings.held.push(held);
        self.session.obstacles = Vec::from_iter(bits.map(Obstacle::BitVectorWidth));
        Ok(None)
    }

    /// For the first case, if the solver can find that.
    fn ask(&mut self, arithmetic: &Arithmetic, query: Query) -> Result<Reply, Obstacle> {
        let query =
            self.session.procedure().bounded(query, self.session.mode.bits().map(u64::from));
        let order = Measure::case_order(&first_vars(arithmetic.variables.len()));
        let least = if self.session.finds_least_answers() { order.terms() } else { &[] };
        Ok(self.session.asker.ask(&arithmetic.background, &query, least)?)
    }

    fn submit(
        &self,
        arithmetic: &Arithmetic,
        below_bits: Option<u64>,
        evidence: Evidence,
    ) -> Result<Held, Obstacle> {
        let session = &*self.session;
        let query = session.procedure().bounded(arithmetic.in_doubt(), below_bits);
        let certificate = ClaimCertificate {
            approach: self.approach.clone(),
            below_bits,
            for_exceptions: session.cache.all(),
            evidence: session.with_bit_vector_check(&query, evidence),
        };
        Ok(Held {
            theorem: session.kernel.check_claim(certificate)?,
            procedure: session.procedure(),
            is_trial: session.mode.bits().is_some_and(|bits| bits != session.allowed.bits),
        })
    }

    /// What is true below the first case that is left open.
    fn prove_below(&mut self, case: &[Int]) -> Result<(), Obstacle> {
        let bits = case.iter().max().map_or(0, Int::bits).saturating_sub(1);
        let arithmetic = self.session.kernel.arithmetic(&self.approach)?;
        if bits >= FEWEST_BITS
            && let Ok(held) =
                self.submit(&arithmetic, Some(bits), Evidence::by(self.session.procedure()))
            && held.has_case() == Some(true)
        {
            self.findings.held.push(held);
        }
        Ok(())
    }

    /// A later case may be known to be false, though it is not known to be the first.
    fn look_for_later_suspect(&mut self) -> Result<(), Obstacle> {
        let arithmetic = self.session.kernel.arithmetic(&self.approach)?;
        if let Reply::Found(found) = self.ask(&arithmetic, arithmetic.known_false())? {
            let case = found.first(arithmetic.variables.len());
            if self.is_bad(&case) == Ok(true) {
                self.suspect(case, false);
            }
        }
        Ok(())
    }

    fn values(&self, case: &[Int]) -> Vec<Value> {
        coding::values_of(self.session.claim().open_kinds(), case)
    }

    /// Where an induction step failed, a claim on the same coordinates may well be false.
    fn try_failed_steps(&mut self) {
        let spec = self.session.claims.spec;
        for (game, point) in self.session.hunches.failed_at.clone() {
            if self.findings.is_open()
                && spec[game].kinds().eq(self.session.claim().open_kinds())
                && self.is_bad(&point) == Ok(true)
            {
                self.suspect(point, false);
            }
        }
    }

    fn is_bad(&self, case: &[Int]) -> Result<bool, Limit> {
        let Session { kernel, goal, cache, .. } = &*self.session;
        let oracle = Oracle::new(kernel.spec(), &goal.settings, &cache.all());
        Ok(matches!(kernel.replay(goal, case, &oracle)?, CaseOutcome::Bad(_)))
    }

    fn suspect(&mut self, case: Vec<Int>, is_smallest: bool) {
        self.findings.suspects.push(Suspect {
            case,
            lemmas: self.session.cache.all(),
            uses: self.approach.uses.lemmas.clone(),
            procedure: self.session.procedure(),
            is_smallest,
        });
    }
}
