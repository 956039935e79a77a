//! An induction that failed: on which formula, whose that was, and what to try.

use crate::kernel::{Origin, Step};
use crate::language::spec::Spec;
use crate::logic::callee::Callee;
use crate::logic::term::Term;
use crate::report::naming::valuation;
use crate::tactics::TriedFormula;

pub fn failed_step(spec: &Spec, formula: &TriedFormula, step: Step) -> String {
    let callee = &formula.callee;
    let valuation = valuation(spec, callee);
    let game = callee.as_subject().map(|subject| &spec[subject.game].name);
    let name = callee.name();
    match (step, game) {
        (Step::Defined, Some(game)) => {
            format!("the rules of {game} could not be shown to be defined everywhere")
        }
        (Step::Ends, Some(game)) if callee.is_loopy_outcome() => {
            format!(
                "no measure was found that falls along the winner's moves in {game}, so a win might be a draw"
            )
        }
        (Step::Ends, Some(game)) => {
            format!("no measure was found to show that play in {game} ends")
        }
        (Step::Ends, None) => {
            format!("no measure was found to show that the recursion of `{name}` ends")
        }
        (Step::Defined | Step::Closed, None) => format!(
            "`{name}` could not be shown to be defined, with arguments that stay natural; a claim's `if` can say where it is"
        ),
        (Step::Closed, _) => format!(
            "play leaves the positions on which a formula for {valuation} is known; a claim about the others would serve as a lemma"
        ),
        _ => format!(
            "induction does not confirm `{}` for {valuation}; {}",
            shown(formula),
            whose(spec, &formula.origin)
        ),
    }
}

/// Outcomes and truths are shown as conditions, and the positions of one value as the condition for that.
fn shown(TriedFormula { callee, value, cap, parameters, .. }: &TriedFormula) -> String {
    let names: Vec<_> = parameters.iter().map(|each| (each.var, each.name.clone())).collect();
    match (callee, cap) {
        (_, Some(cap)) => {
            let arguments: Vec<_> = parameters.iter().map(|each| each.name.as_str()).collect();
            let is_level = value.equals(&Term::int(*cap).plus(-1)).show_in_full(&names);
            format!(
                "{}({}) == {} <=> {is_level}",
                callee.name(),
                arguments.join(", "),
                cap.saturating_sub(1)
            )
        }
        _ if callee.is_loopy_outcome() => {
            let [p, n] =
                [0, 1].map(|outcome| value.equals(&Term::int(outcome)).show_in_full(&names));
            format!("P <=> {p}` and `N <=> {n}")
        }
        (Callee::Valuation(_), _) if callee.is_binary() => value.is_zero().show_in_full(&names),
        _ if callee.is_binary() => value.is_zero().not().show_in_full(&names),
        _ => value.show_in_full(&names),
    }
}

fn whose(spec: &Spec, origin: &Origin) -> String {
    const ADVICE: &str = "a claim that gives them at every position would serve as a lemma";
    match origin {
        Origin::Stated { claim, is_extended: false } => format!(
            "the formula is from the claim `{}`, but a failed step is no counterexample; a larger --upto may find one",
            spec.claims[*claim].name
        ),
        Origin::Stated { claim, is_extended: true } => format!(
            "the formula is mexcheck's own extension of the claim `{}`, so that is no mark against the claim; {ADVICE}",
            spec.claims[*claim].name
        ),
        _ => format!(
            "the formula is mexcheck's own guess, so that is no mark against the claim; {ADVICE}"
        ),
    }
}
