//! How results and diagnostics look. Does not know how they were reached.

pub mod automaton;
pub mod compare;
mod conventions;
mod counts;
pub mod diagnostics;
mod explanation;
pub mod graph;
pub mod guess;
pub mod json;
pub mod messages;
mod naming;
pub mod obstacle;
pub mod period;
pub mod position;
mod printed;
pub mod proof;
pub mod quotient;
pub mod requests;
pub mod schema;
pub mod text;
pub mod transcript;

#[cfg(feature = "cli")]
pub mod ci;
#[cfg(feature = "cli")]
pub mod editor;
#[cfg(feature = "cli")]
pub mod emit;
#[cfg(feature = "cli")]
pub mod html;
#[cfg(feature = "cli")]
pub mod junit;
#[cfg(feature = "cli")]
mod latex;
#[cfg(feature = "cli")]
pub mod paper;
#[cfg(feature = "cli")]
pub mod plot;
#[cfg(feature = "cli")]
pub mod program;
#[cfg(feature = "cli")]
pub mod shards;
#[cfg(feature = "cli")]
pub mod table;

use itertools::Itertools;

use crate::language::spec::{Claim, CoordinateKind, Expected, GameId, Settings, Spec, Value};
use crate::workbench::check::{Activity, ClaimResult, Conflict, Verdict};
use counts::grouped;

pub struct FileResults<'a> {
    pub name: &'a str,
    pub spec: &'a Spec,
    pub results: &'a [ClaimResult],
    /// Whether `--set` or `--shard` may have left some of a claim's runs out.
    pub is_partial: bool,
}

/// Text from a user, made safe to print on a terminal.
pub fn printable(text: &str) -> String {
    text.chars()
        .map(|character| if character.is_control() { '\u{fffd}' } else { character })
        .collect()
}

/// Without the characters that XML has no way to write.
fn legible(text: &str) -> String {
    let is_illegible = |mark: char| {
        (mark.is_control() && !"\n\t".contains(mark)) || "\u{fffe}\u{ffff}".contains(mark)
    };
    text.replace(is_illegible, "\u{fffd}")
}

/// Rules by their labels, or else as they are written.
fn rules(spec: &Spec, rules: &[(GameId, usize)]) -> Vec<String> {
    let name = |(game, index): &(GameId, usize)| {
        let rule = &spec[*game].rules[*index];
        printable(
            &rule
                .label
                .as_ref()
                .map_or_else(|| spec.sources.one_line(rule.span), messages::rule_label),
        )
    };
    rules.iter().map(name).collect()
}

/// `heaps = positive, k = 2`
pub fn settings(spec: &Spec, settings: &Settings) -> String {
    let mut each = settings
        .0
        .iter()
        .map(|(id, value)| format!("{} = {}", spec[*id].name, spec.show_briefly(value)));
    each.join(", ")
}

/// `x = 1, y = 2`
fn named_case(spec: &Spec, claim: &Claim, case: &[Value]) -> String {
    let each = claim.variables.iter().zip(case);
    each.map(|(variable, value)| format!("{} = {}", variable.name, spec.show_briefly(value)))
        .join(", ")
}

/// `refuted at (1, 1)`
pub fn verdict(spec: &Spec, result: &ClaimResult) -> String {
    match &result.verdict {
        Verdict::ProvedBelow { bits, .. } => format!("proved below 2^{bits}"),
        Verdict::Checked { upto } => {
            format!("checked up to {}", size(&spec.claims[result.claim], *upto))
        }
        Verdict::Refuted(found) | Verdict::Error(found) if !found.case.is_empty() => {
            format!("{} at {}", result.verdict.name(), spec.show_case(&found.case))
        }
        other => other.name().into(),
    }
}

fn size(claim: &Claim, upto: u64) -> String {
    let has_list = claim.open_variables().any(|(_, kind)| kind != CoordinateKind::Number);
    let number = if upto < 10_000 { upto.to_string() } else { grouped(upto) };
    if has_list { format!("total size {number}") } else { number }
}

/// As it is written after `expect`.
pub fn expectation(spec: &Spec, expected: &Expected<u64, Value>) -> String {
    let at = |case: &Option<Value>| {
        case.as_ref().map(|case| format!(" at {}", spec.show_briefly(case))).unwrap_or_default()
    };
    match expected {
        Expected::Holds => "holds".into(),
        Expected::ProvedBelow(bits) => format!("proved below 2^{bits}"),
        Expected::Proved => "proved".into(),
        Expected::Vacuous => "vacuous".into(),
        Expected::Refuted(case) => format!("refuted{}", at(case)),
        Expected::Error(case) => format!("error{}", at(case)),
    }
}

pub fn activity(activity: Activity) -> String {
    match activity {
        Activity::SearchedUpTo(size) => format!("searched up to {size}"),
        Activity::Trying(engine) => format!("trying {}", engine.name()),
        Activity::Guessing => "guessing a formula".into(),
    }
}

pub fn conflict(Conflict { engines: [one, other], claim, case }: &Conflict) -> String {
    let what = case
        .as_ref()
        .map_or("over whether any case meets its clauses".into(), |case| format!("at {case}"));
    format!("{} and {} disagree on the claim `{claim}` {what}", one.name(), other.name())
}
