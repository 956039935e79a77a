//! What an editor shows of a claim's results and of its repairs. The runs given are all of one claim.

use itertools::Itertools;

use super::counts::counted;
use super::{ci, guess, text};
use crate::language::spec::Spec;
use crate::workbench::check::ClaimResult;
use crate::workbench::propose::Proposal;

const MOST_RUNS_IN_FULL: usize = 12;

/// The first of those that stand worst against their expectations.
pub fn worst(runs: &[ClaimResult]) -> &ClaimResult {
    runs.iter().rev().max_by_key(|run| run.standing()).expect("a claim has a run")
}

/// A few words, for the end of the claim's line.
pub fn label(spec: &Spec, runs: &[ClaimResult]) -> String {
    let worst = worst(runs);
    if runs.len() > 1 && worst.is_as_expected() {
        return text::plain(&text::summary(runs.iter()));
    }
    format!("{} {}{}", text::mark(worst), settings(spec, worst), super::verdict(spec, worst))
}

/// The claim's diagnostic. It explains only what was not expected.
pub fn message(spec: &Spec, runs: &[ClaimResult]) -> String {
    let worst = worst(runs);
    match runs {
        [_] if worst.is_as_expected() => ci::headline(spec, worst),
        [_] => in_full(spec, worst),
        _ if worst.is_as_expected() => label(spec, runs),
        _ => format!("{}\n{}", in_full(spec, worst), text::plain(&text::summary(runs.iter()))),
    }
}

/// Each verdict with its counterexample or obstacle, the unexpected ones first.
pub fn account(spec: &Spec, runs: &[ClaimResult]) -> String {
    let ordered = runs.iter().sorted_by_key(|run| std::cmp::Reverse(run.standing()));
    let shown = ordered.take(MOST_RUNS_IN_FULL);
    let entry = |run| format!("{} {}", text::mark(run), in_full(spec, run).replace('\n', "\n    "));
    let left_out = runs.len().saturating_sub(MOST_RUNS_IN_FULL);
    let rest = (left_out > 0).then(|| format!("and {}", counted(left_out, "other run")));
    shown.map(entry).chain(rest).join("\n")
}

fn in_full(spec: &Spec, run: &ClaimResult) -> String {
    settings(spec, run) + &ci::whole_message(spec, run)
}

fn settings(spec: &Spec, run: &ClaimResult) -> String {
    let settings = super::settings(spec, &run.settings);
    if settings.is_empty() { settings } else { format!("[{settings}] ") }
}

/// The title of a quick fix, which either changes the claim or adds another.
pub fn repair(spec: &Spec, proposal: &Proposal, is_in_place: bool) -> String {
    format!(
        "{}: {} ({})",
        if is_in_place { "Repair" } else { "Add a repaired claim" },
        guess::difference(spec, proposal).unwrap_or_default(),
        super::verdict(spec, &proposal.result)
    )
}
