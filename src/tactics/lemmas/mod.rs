//! Establishes lemmas for what a claim or a definition applies, by a list of tactics.

mod draws;
mod family;
mod frontier;
mod guessed;
mod induction;
mod kinds;
pub mod learned;
mod levels;
pub mod measures;
mod misere;
pub mod period;
mod rays;
mod reading;
mod recursion;
mod rows;
mod saltus;
mod stated;
#[cfg(test)]
mod tests;

use itertools::Itertools;

use super::session::Session;
use super::{Obstacle, cache};
use crate::kernel::{Hypothesis, Lemma, Procedure, Theorem};
use crate::logic::callee::{Callee, Subject};
use crate::logic::translate::{Application, Translation};

/// The search for lemmas that cover one callee.
struct Quest {
    callee: Callee,
    /// The inductions that have failed, and why.
    failures: Vec<(Hypothesis, Obstacle)>,
}

/// Has the kernel check its certificates and keeps the lemmas, or says what stood in its way.
type Tactic = fn(&mut Session, &mut Quest) -> Result<(), Obstacle>;

/// Each is tried in turn, until the callee is covered.
const TACTICS: [Tactic; 10] = [
    misere::by_quotient,
    by_full_values,
    period::by_period,
    stated::by_stated_formula,
    recursion::by_writing_out,
    guessed::by_guessed_formula,
    period::by_wider_theorems,
    rows::by_periodic_rows,
    learned::by_learned_values,
    frontier::up_to_first_failure,
];

/// For the outcomes of a loopy game, these take the place of all others.
const LOOPY_TACTICS: [Tactic; 4] = [
    stated::by_stated_formula,
    guessed::by_guessed_formula,
    learned::by_learned_values,
    first_failure,
];

/// What is tried next, where part of the values will do.
const PARTIAL_TACTICS: [Tactic; 5] = [
    family::by_family,
    recursion::by_termination,
    levels::by_levels,
    learned::by_learned_levels,
    levels::by_differences,
];

/// Establishes what it can about these applications, and returns the lemmas that bear on them.
pub fn gather(session: &mut Session, applied: &[Application]) -> Vec<Theorem<Lemma>> {
    gather_callees(session, applied.iter().map(|each| each.callee.clone()).collect(), None)
}

/// An induction names its `own` callee, which is not waited for.
fn gather_callees(
    session: &mut Session,
    callees: Vec<Callee>,
    own: Option<&Callee>,
) -> Vec<Theorem<Lemma>> {
    let mut callees: Vec<_> = callees.into_iter().unique().collect();
    let is_outermost = session.cache.visited.is_empty();
    let mut next = 0;
    while let Some(callee) = callees.get(next).cloned() {
        next += 1;
        if Some(&callee) != own {
            establish(session, &callee, false);
        }
        // What failed while another callee was under way may succeed now that it is done.
        if is_outermost {
            session.cache.visited.clear();
        }
        if session.mode.is_partial() {
            let further = brought_in_by(session, &callee);
            callees = callees.into_iter().chain(further).unique().collect();
        }
    }
    let mut lemmas: Vec<_> = callees
        .iter()
        .flat_map(|callee| session.cache.about(callee, session.mode))
        .unique_by(|lemma| (lemma.callee.clone(), lemma.formula.clone()))
        .collect();
    // A later lemma goes before an earlier one, so those that tell least come first.
    lemmas.sort_by_key(cache::how_much_it_tells);
    lemmas
}

/// What a callee's lemmas apply, or else its definition, which may be unfolded.
fn brought_in_by(session: &Session, callee: &Callee) -> Vec<Callee> {
    let lemmas = session.cache.about(callee, session.mode);
    let applied = lemmas.iter().flat_map(|lemma| lemma.formula.value.applications());
    let mut callees: Vec<_> = applied.map(|(other, _)| other.clone()).collect();
    if !session.cache.covers(callee) {
        callees.extend(
            session.kernel.definition(callee).applied.iter().map(|each| each.callee.clone()),
        );
        let outcome = callee.as_subject().and_then(Subject::outcome).map(Callee::from);
        callees.extend(outcome.filter(|outcome| session.cache.covers(outcome)));
    }
    callees
}

/// The first thing in a translation that has no term, or no lemma at all.
pub fn shortfall<T>(
    translation: &Translation<T>,
    uses: &[Theorem<Lemma>],
    own: Option<&Callee>,
) -> Option<Obstacle> {
    let is_unknown = |application: &&Application| {
        Some(&application.callee) != own
            && !uses.iter().any(|lemma| lemma.is_about(&application.callee))
    };
    let mut unknown = translation.applied.iter().filter(is_unknown);
    let call = unknown.clone().find(|application| application.callee.is_a_call());
    let subject = unknown.find_map(|application| application.callee.underlying_subject());
    (translation.gap.clone().map(Obstacle::Untranslated))
        .or(call.map(|call| Obstacle::Recursive(call.span)))
        .or(subject.cloned().map(Obstacle::NoFormula))
}

fn establish(session: &mut Session, callee: &Callee, needs_all_values: bool) {
    if let Callee::Period(part, subject) = callee {
        return period::establish_part(session, *part, subject);
    }
    let is_in_reach =
        !callee.is_a_call() || (session.mode.is_partial() && !callee.is_always_defined());
    if !is_in_reach
        || session.is_wary
        || session.cache.covers(callee)
        || !session.cache.visited.insert(callee.clone())
    {
        return;
    }
    let mut quest = Quest { callee: callee.clone(), failures: Vec::new() };
    let partial =
        PARTIAL_TACTICS.into_iter().filter(|_| session.mode.is_partial() && !needs_all_values);
    let tactics = match callee {
        Callee::MisereSum(_) => vec![misere::by_quotient as Tactic],
        _ if callee.is_loopy_outcome() => LOOPY_TACTICS.into(),
        _ => TACTICS.into_iter().chain(partial).collect_vec(),
    };
    for tactic in tactics {
        if session.cache.covers(callee) || session.kernel.budget().interrupt.check().is_err() {
            return;
        }
        if let Err(obstacle) = tactic(session, &mut quest) {
            session.note(obstacle);
        }
    }
}

/// Outcomes can be read off Grundy or misère values.
fn by_full_values(session: &mut Session, quest: &mut Quest) -> Result<(), Obstacle> {
    if let Some(subject) =
        quest.callee.as_subject().filter(|subject| subject.value_kind.is_outcome())
    {
        establish(session, &subject.full().into(), true);
    }
    Ok(())
}

fn first_failure(_: &mut Session, quest: &mut Quest) -> Result<(), Obstacle> {
    quest.failures.drain(..).next().map_or(Ok(()), |(_, obstacle)| Err(obstacle))
}

/// The periodic solver takes only claims, and no induction steps.
fn can_do_induction(session: &Session) -> bool {
    session.procedure() != Procedure::Periodic
}
