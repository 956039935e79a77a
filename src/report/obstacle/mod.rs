//! What stood in the way of a stronger verdict.

mod gap;
mod induction;
mod solver;

use super::naming::valuation;

use super::{messages, naming};
use crate::base::number::Int;
use crate::kernel::Refusal;
use crate::language::spec::{Spec, Value};
use crate::logic::translate::{Gap, Lack};
use crate::report::counts::{counted, grouped};
use crate::tactics::Obstacle;
use crate::workbench::check::{ClaimResult, Shortfall};

const NOT_DERIVED: &str = "it does not follow from the definitions, by induction on itself, or from \
    the other claims; a stronger claim, or one that gives the values, would serve as a lemma";
const NO_MARK: &str =
    "that is no mark against the claim, and a claim that gives them would serve as a lemma";

pub fn of(spec: &Spec, result: &ClaimResult) -> Option<String> {
    result.obstacle.as_ref().map(|why| shortfall(spec, why))
}

pub fn shortfall(spec: &Spec, why: &Shortfall) -> String {
    match why {
        Shortfall::Proof(why) => obstacle(spec, why),
        Shortfall::SearchStopped(limit) => messages::limit(limit),
        Shortfall::SearchStoppedEarly(limit) => format!("search stopped early: {}", messages::limit(limit)),
        Shortfall::NoSettingsLeft => "no combination of settings is left to run it under".into(),
        Shortfall::NoEngineApplies => "the chosen engines do not apply to this claim; --engine chooses others".into(),
        Shortfall::NoPeriodicityTheorem => "no periodicity theorem settles these values, and no formula that repeats could be proved for them".into(),
        Shortfall::OnlyFits { upto, why } => format!("it fits the positions up to {upto}, but {}", shortfall(spec, why)),
    }
}

/// Of something that mexcheck itself has fitted to a table.
pub fn why_unproved(spec: &Spec, why: &Obstacle) -> String {
    if why.false_step().is_some() { "not for ever".into() } else { obstacle(spec, why) }
}

fn obstacle(spec: &Spec, why: &Obstacle) -> String {
    let case = |numbers: &[Int]| {
        spec.show_case(&numbers.iter().cloned().map(Value::Int).collect::<Vec<_>>())
    };
    match why {
        Obstacle::Solver(reason) => solver::gave_up(reason),
        Obstacle::Untranslated(gap) => gap::gap(spec, gap),
        Obstacle::Recursive(span) => gap::gap(spec, &Gap::At(*span, Lack::Recursive)),
        Obstacle::NoFormula(subject) => format!(
            "no formula for {} was stated or could be guessed, so there is nothing to do induction on",
            valuation(spec, &subject.clone().into())
        ),
        Obstacle::StepFails { formula, step } => induction::failed_step(spec, formula, *step),
        Obstacle::NotDerived => NOT_DERIVED.into(),
        Obstacle::Guess { callee, text, upto, why } => {
            let reason = why_unproved(spec, why);
            let values = valuation(spec, callee);
            format!(
                "{values} fit mexcheck's own guess `{text}` up to {upto}, but {reason}; {NO_MARK}"
            )
        }
        Obstacle::Learned { callee, cap, learned, why } => format!(
            "{} fit {} up to {}, but {}; {NO_MARK}",
            naming::capped_valuation(spec, callee, *cap),
            naming::automaton(&learned.automaton),
            grouped(learned.upto),
            why_unproved(spec, why)
        ),
        Obstacle::CaseLeftOpen(case) => {
            format!("what could be proved leaves the case {} open", spec.show_case(case))
        }
        Obstacle::CaseTooLarge(case) => {
            format!(
                "the case {} may well be false, but is too large for the interpreter to replay",
                spec.show_case(case)
            )
        }
        Obstacle::BitVectorWidth(bits) => {
            format!("bit-vectors reach only as far as --bits, which is {bits}")
        }
        Obstacle::NoPeriod { subject, heaps, was_bound_given } => format!(
            "the first {} values of {} prove no period; {} looks further",
            grouped(*heaps),
            spec[subject.game].name,
            if *was_bound_given { "--upto" } else { "--effort" }
        ),
        Obstacle::NoWholeQuotient { games, upto, order } => format!(
            "the misère quotient of {} has {} at heap {}, and no period shows; --effort looks further",
            naming::games(spec, games),
            counted(*order, "element"),
            upto.unwrap_or(0)
        ),
        Obstacle::UndefinedPlay { subject, heap } => {
            format!(
                "play from {}({}) is undefined or does not end",
                spec[subject.game].name,
                case(heap)
            )
        }
        Obstacle::Refused(refusal) => {
            let reason = match refusal {
                Refusal::GaveUp(reason) => solver::gave_up(reason),
                Refusal::Untranslated(_) => "its subject has no translation".into(),
                Refusal::MissingStep(step) => format!("the step `{}` is missing", step.name()),
                Refusal::StepFails(step) => format!("the step `{}` fails", step.name()),
                Refusal::IllFormed => "a term in it is ill-formed".into(),
                Refusal::ForeignLemma => "it uses a lemma from elsewhere".into(),
                Refusal::FailsAt(numbers) => format!("it fails at {}", case(numbers)),
                Refusal::OutsideFamily => "no periodicity theorem applies".into(),
            };
            format!("a proof was proposed, but the kernel refused it: {reason}")
        }
    }
}
