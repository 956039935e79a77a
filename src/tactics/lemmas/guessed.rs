//! Induction on a formula that was guessed from a table, for values that no claim gives one for.

use super::{Quest, induction};
use crate::logic::term::PartialValue;
use crate::tactics::Obstacle;
use crate::tactics::hunches::Target;
use crate::tactics::session::Session;

pub(super) fn by_guessed_formula(session: &mut Session, quest: &mut Quest) -> Result<(), Obstacle> {
    let target = Target { callee: quest.callee.clone(), level: None };
    let is_due = session.mode.is_partial() && session.hunches.wanted.contains(&quest.callee);
    let guess = if is_due {
        session.hunches.guess(session.kernel, &target)
    } else {
        session.hunches.guesses.get(&target).cloned().flatten()
    };
    let Some(guess) = guess.filter(|_| session.allowed.tries_guesses_with(session.procedure()))
    else {
        return Ok(());
    };
    let formula = PartialValue::everywhere(guess.value.clone());
    let Some(hypothesis) = induction::hypothesis(session, &quest.callee, &formula) else {
        return Ok(());
    };
    induction::attempt(session, &hypothesis, guess.origin(), true).map_err(|why| {
        if why.false_step().is_some() && hypothesis.uses.unfoldings.is_none() {
            session.hunches.guesses.insert(target, None);
        }
        Obstacle::Guess {
            callee: quest.callee.clone(),
            text: guess.text,
            upto: guess.upto,
            why: why.into(),
        }
    })
}
