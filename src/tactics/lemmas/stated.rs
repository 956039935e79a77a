//! Induction on the formulas that the file's claims suggest.

use crate::tactics::hunches::Target;
use itertools::Itertools;

use super::reading::Unknown;
use super::{Quest, can_do_induction, draws, gather, induction};
use crate::kernel::Procedure;
use crate::kernel::{Goal, Origin};
use crate::logic::callee::Callee;
use crate::logic::term::PartialValue;
use crate::logic::term::Term;
use crate::tactics::samples::Samples;
use crate::tactics::session::Session;
use crate::tactics::{Obstacle, helpers};

/// How many runs of other claims are asked for a formula.
const MOST_SOURCES: usize = 40;

#[derive(Clone)]
pub struct Candidate {
    pub formula: PartialValue,
    pub claim: usize,
    /// Whether it says more than the claim does.
    pub is_extended: bool,
}

impl Candidate {
    pub fn origin(&self) -> Origin {
        Origin::Stated { claim: self.claim, is_extended: self.is_extended }
    }
}

pub(super) fn by_stated_formula(session: &mut Session, quest: &mut Quest) -> Result<(), Obstacle> {
    if !can_do_induction(session) {
        return Ok(());
    }
    for candidate in candidates(session, &Target { callee: quest.callee.clone(), level: None }) {
        if session.procedure() == Procedure::Nonlinear
            && by_pruned_formula(session, &quest.callee, &candidate)?
        {
            break;
        }
        let Some(hypothesis) = induction::hypothesis(session, &quest.callee, &candidate.formula)
        else {
            continue;
        };
        match induction::attempt(
            session,
            &hypothesis,
            candidate.origin(),
            candidate.formula.is_total(),
        ) {
            _ if session.cache.covers(&quest.callee) => break,
            Ok(()) => {}
            // The other candidates are variations, which would use up the budget again.
            Err(obstacle) if obstacle.exhausted_a_solver() => return Err(obstacle),
            Err(obstacle) => quest.failures.push((hypothesis, obstacle)),
        }
    }
    Ok(())
}

/// Says whether the candidate, less the branches that no sample takes, is proved everywhere.
fn by_pruned_formula(
    session: &mut Session,
    callee: &Callee,
    candidate: &Candidate,
) -> Result<bool, Obstacle> {
    let samples = session.hunches.samples(session.kernel, callee);
    let mut value = samples.pruned(&candidate.formula, &session.asker.examiner);
    if callee.range().is_natural() {
        value = value.max(&Term::int(0));
    }
    let formula = PartialValue::everywhere(value);
    let is_new = candidate.formula.is_total() && formula != candidate.formula;
    let Some(hypothesis) =
        is_new.then(|| induction::hypothesis(session, callee, &formula)).flatten()
    else {
        return Ok(false);
    };
    match induction::attempt(session, &hypothesis, candidate.origin(), true) {
        Err(obstacle) if obstacle.exhausted_a_solver() => Err(obstacle),
        outcome => Ok(outcome.is_ok()),
    }
}

/// The claims that run under the callee's settings, wherever they stand in the file. The present one comes first.
pub(super) fn sources<'a>(session: &Session<'a>, callee: &Callee) -> Vec<&'a Goal> {
    let claims = session.claims;
    let own = session.goal;
    let game = callee.game(claims.spec);
    let is_source = |goal: &&Goal| {
        let mut settings = callee.settings().into_iter().flat_map(|settings| &settings.0);
        game.is_none_or(|game| claims.games[goal.claim].contains(&game))
            && settings.all(|(id, value)| goal.settings.get(*id) == Some(value))
    };
    let others =
        claims.goals.iter().filter(is_source).filter(|goal| *goal != own).take(MOST_SOURCES);
    Some(own).filter(is_source).into_iter().chain(others).collect()
}

/// For a level, each formula is 0 where the callee has that value, and else 1.
pub(super) fn candidates(session: &mut Session, target: &Target) -> Vec<Candidate> {
    let mut read = Vec::new();
    let mut goals = sources(session, &target.callee);
    if target.callee.is_loopy_outcome() {
        let claim = session.goal.claim;
        let formulas = draws::formulas(session, &target.callee, &std::mem::take(&mut goals));
        read.extend(
            formulas
                .into_iter()
                .map(|formula| (false, Candidate { formula, claim, is_extended: true })),
        );
    }
    for goal in goals {
        read.extend(read_off(session, goal, target).map(|formula| {
            (goal == session.goal, Candidate { formula, claim: goal.claim, is_extended: false })
        }));
    }
    let samples = match (read.is_empty(), target.level) {
        (true, _) => Samples::none(),
        (_, None) => session.hunches.samples(session.kernel, &target.callee).clone(),
        (_, Some(level)) => session.hunches.samples(session.kernel, &target.callee).of_level(level),
    };
    let examiner = &session.asker.examiner;
    let mut plausible: Vec<Candidate> = Vec::new();
    let mut own_false = None;
    for (is_own, candidate) in
        read.into_iter().unique_by(|(_, candidate)| candidate.formula.clone())
    {
        if samples.agree_with(&candidate.formula, examiner) {
            plausible.push(candidate);
        } else if is_own
            && target.level.is_none()
            && !helpers::is_plausible(session.kernel, session.goal)
        {
            // Were the claim true there, the formula would be a misreading of it.
            own_false = Some(candidate);
        }
    }
    let is_stated =
        own_false.is_some() || plausible.iter().any(|candidate| candidate.formula.is_total());
    if !is_stated
        && target.level.is_none()
        && session.allowed.tries_guesses_with(session.procedure())
    {
        session.hunches.wanted.push(target.callee.clone());
    }
    let partial = plausible.iter().filter(|candidate| !candidate.formula.is_total()).cloned();
    plausible.extend(partial.reduce(|a, b| Candidate {
        formula: a.formula.or_else(&b.formula),
        is_extended: true,
        ..a
    }));
    let extended = |candidate: &Candidate, formula: PartialValue| {
        let is_same =
            formula.value == candidate.formula.value && samples.all_meet(&candidate.formula.domain);
        Candidate {
            formula,
            claim: candidate.claim,
            is_extended: candidate.is_extended || !is_same,
        }
    };
    let completions = plausible.iter().flat_map(|candidate| {
        samples
            .completions(&candidate.formula, examiner)
            .into_iter()
            .map(|formula| extended(candidate, formula))
    });
    let own_false =
        own_false.map(|own| extended(&own, PartialValue::everywhere(own.formula.value.clone())));
    completions
        .chain(plausible.iter().cloned())
        .chain(own_false)
        .unique_by(|candidate| candidate.formula.clone())
        .collect()
}

/// Other values are established only if the claim gives this one in terms of them.
fn read_off(session: &mut Session, goal: &Goal, target: &Target) -> Option<PartialValue> {
    let translation = session.kernel.claim(goal);
    let unknown = Unknown::in_claim(&translation, &target.callee)?;
    let is_circular = |formula: &PartialValue| {
        let mut applied =
            [&formula.domain, &formula.value].into_iter().flat_map(Term::applications);
        applied.any(|(callee, _)| *callee == target.callee)
    };
    let solve = |session: &Session, keeps_calls| {
        unknown
            .solve(target.level, &|callee| session.cache.about(callee, session.mode), keeps_calls)
            .filter(|formula| !is_circular(formula))
    };
    if let Some(formula) = solve(session, false) {
        return Some(formula);
    }
    // What another claim needs, and lacks, is not what stands in this claim's way.
    let reported = session.obstacles.len();
    gather(session, &unknown.other_applications());
    session.obstacles.truncate(reported);
    solve(session, session.mode.is_partial())
}
