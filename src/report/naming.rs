//! What to call a valuation, a way to write numbers, or an automaton.

use itertools::Itertools;

use super::counts::counted;
use crate::base::number::{Digits, Irrational};
use crate::language::spec::{GameId, Spec};
use crate::logic::callee::Callee;
use crate::logic::term::Automaton;
use crate::semantics::ValueKind;

/// "Kayles and Nim"
pub fn games(spec: &Spec, games: &[GameId]) -> String {
    games.iter().map(|game| &spec[*game].name).join(" and ")
}

/// "the Grundy values of Nim"
pub fn valuation(spec: &Spec, callee: &Callee) -> String {
    if let Callee::MisereSum(kinds) = callee {
        return format!("the misère sums of {}", games(spec, &kinds.games));
    }
    let Some(subject) = callee.as_subject() else {
        return format!("the values of `{}`", callee.name());
    };
    let what = match subject.value_kind {
        ValueKind::Grundy => "Grundy values",
        ValueKind::Outcome => "P-positions",
        ValueKind::Misere => "misère values",
        ValueKind::MisereOutcome => "misère P-positions",
        ValueKind::Remoteness => "remoteness",
        ValueKind::LoopyOutcome => "outcomes",
    };
    format!("the {what} of {}", spec[subject.game].name)
}

pub fn digits(digits: &Digits) -> String {
    match digits {
        Digits::Base(base) => format!("base-{base} digits"),
        Digits::Ostrowski(own) if own.field == Irrational::GOLDEN => "Zeckendorf digits".into(),
        Digits::Ostrowski(own) => format!("Ostrowski digits for {}", own.field.real()),
    }
}

/// "an automaton of 19 states over Zeckendorf digits"
pub fn automaton(automaton: &Automaton) -> String {
    let states = counted(automaton.states().len(), "state");
    format!("an automaton of {states} over {}", digits(automaton.digits()))
}

/// "the Grundy values of Wythoff below 2"
pub fn capped_valuation(spec: &Spec, callee: &Callee, cap: Option<usize>) -> String {
    let values = valuation(spec, callee);
    cap.map_or(values.clone(), |cap| format!("{values} below {cap}"))
}
