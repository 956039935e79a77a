//! Induction on an automaton that was learned from a table, for values that have no formula.

use super::{Quest, induction, levels};
use crate::kernel::{self, Background, Hypothesis, Origin, Procedure};
use crate::logic::callee::Callee;
use crate::logic::measure::Measure;
use crate::logic::query::Query;
use crate::logic::term::{PartialValue, Term};
use crate::logic::translate::Definition;
use crate::tactics::Obstacle;
use crate::tactics::learn::{Learned, Learner, Lesson, digits_needed_by};
use crate::tactics::session::Session;

/// How often a failed induction sends the learner back to a larger table.
const MOST_CORRECTIONS: usize = 3;

pub(super) fn by_learned_values(session: &mut Session, quest: &mut Quest) -> Result<(), Obstacle> {
    learn(session, quest, None).map(drop)
}

/// The positions of each value that the claim tells from the next.
pub(super) fn by_learned_levels(session: &mut Session, quest: &mut Quest) -> Result<(), Obstacle> {
    let has_mex_rule = quest.callee.as_subject().is_some_and(|own| own.outcome().is_some());
    match levels::highest_level(session, &quest.callee).filter(|level| has_mex_rule && *level > 0) {
        Some(level) if !session.cache.has_cap(&quest.callee, level + 1, &true.into()) => {
            learn(session, quest, Some(level + 1)).map(drop)
        }
        _ => Ok(()),
    }
}

/// An automaton for its own sake, with what stands in the way of its proof.
pub fn automaton(
    session: &mut Session,
    callee: &Callee,
    cap: Option<usize>,
) -> Option<(Learned, Option<Obstacle>)> {
    session.cache.visited.insert(callee.clone());
    match learn(session, &mut Quest { callee: callee.clone(), failures: Vec::new() }, cap) {
        Ok(learned) => learned.map(|learned| (learned, None)),
        Err(Obstacle::Learned { learned, why, .. }) => Some((learned, Some(*why))),
        Err(_) => None,
    }
}

/// `Ok(None)` if nothing was learned.
fn learn(
    session: &mut Session,
    quest: &mut Quest,
    cap: Option<usize>,
) -> Result<Option<Learned>, Obstacle> {
    let kernel = session.kernel;
    let translation = kernel.definition(&quest.callee);
    let is_due = session.is_last_resort
        && session.procedure() == Procedure::Automata
        && translation.gap.is_none()
        && !quest.callee.takes_list(kernel.spec())
        && translation.value.as_ref().is_some_and(|own| automata_can_read(session, own));
    if !is_due {
        return Ok(None);
    }
    let claimed =
        Vec::from_iter(kernel.claim(session.goal).value.as_ref().map(|own| own.is_false()));
    let lesson = Lesson { callee: quest.callee.clone(), cap, digits: digits_needed_by(&claimed) };
    let mut corrections = 0..MOST_CORRECTIONS;
    loop {
        let Some(learned) = learner(session, &lesson).and_then(|own| own.best()) else {
            return Ok(None);
        };
        let formula = PartialValue::everywhere(learned.term());
        let Some(hypothesis) = induction::hypothesis(session, &quest.callee, &formula) else {
            return Ok(None);
        };
        let hypothesis = Hypothesis { cap, ..hypothesis };
        let origin = Origin::Learned { upto: learned.upto };
        let Err(why) = induction::attempt(session, &hypothesis, origin, cap.is_none()) else {
            return Ok(Some(learned));
        };
        let size = corrections.next().and_then(|_| size_of_failure(session, &hypothesis, &why));
        let is_corrected = size
            .zip(learner(session, &lesson))
            .is_some_and(|(size, learner)| learner.correct_at(kernel, size));
        if is_corrected {
            continue;
        }
        if cap.is_none() {
            quest.failures.push((hypothesis, why.clone()));
        }
        return Err(Obstacle::Learned { callee: lesson.callee, cap, learned, why: why.into() });
    }
}

fn learner<'a>(session: &'a mut Session, lesson: &Lesson) -> Option<&'a mut Learner> {
    let new = || Learner::new(session.kernel, lesson);
    session.hunches.learners.entry(lesson.clone()).or_insert_with(new).as_mut()
}

/// Learning is wasted on rules that multiply, say.
fn automata_can_read(session: &Session, definition: &Definition) -> bool {
    let moves = kernel::choices(definition.moves(), &|_| true.into());
    let stuck =
        Query { choices: moves, ..Query::plain(definition.parameters.clone(), true.into()) };
    stuck.formula().has_application()
        || session.kernel.ask(&Background::default(), Procedure::Automata, &stuck, &[]).is_ok()
}

/// The least size at which the automaton breaks the step that failed.
fn size_of_failure(session: &mut Session, hypothesis: &Hypothesis, why: &Obstacle) -> Option<u64> {
    let step = why.false_step()?;
    let induction = session.kernel.induction(hypothesis).ok()?;
    let size = Term::greatest(&induction.definition.arguments());
    let query = induction.failure(step, &Measure::new([]));
    let found = session.asker.find(&induction.background, &query, std::slice::from_ref(&size));
    found.ok()??.value(&size).ok()?.to_u64()
}
