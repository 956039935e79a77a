use std::fmt;

use super::Value;
use crate::language::resolve::RuleFile;
use crate::report::{self, json, text};
use crate::workbench::check::{self, ClaimResult};

/// What is known of a claim.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Verdict {
    /// True in every case.
    Proved,
    /// True in every case whose open variables are all below 2^`bits`.
    ProvedBelow {
        /// The width.
        bits: u64,
    },
    /// True in every case of at most this size.
    Checked {
        /// The size.
        upto: u64,
    },
    /// False at the [counterexample](Outcome::counterexample).
    Refuted,
    /// No case met the clauses.
    Vacuous,
    /// Undefined at the [counterexample](Outcome::counterexample), or play from it does not end.
    Error,
    /// A limit came before anything was established.
    Unknown,
}

impl Verdict {
    pub(super) fn new(verdict: &check::Verdict) -> Self {
        match *verdict {
            check::Verdict::Proved(_) => Self::Proved,
            check::Verdict::ProvedBelow { bits, .. } => Self::ProvedBelow { bits },
            check::Verdict::Checked { upto } => Self::Checked { upto },
            check::Verdict::Refuted(_) => Self::Refuted,
            check::Verdict::Vacuous(_) => Self::Vacuous,
            check::Verdict::Error(_) => Self::Error,
            check::Verdict::Unknown => Self::Unknown,
        }
    }
}

/// The result for one claim under one combination of settings. It displays as the verdict with its
/// explanation, in wording that may change.
#[derive(Clone, Debug)]
pub struct Outcome {
    claim: String,
    settings: Vec<(String, Value)>,
    verdict: Verdict,
    counterexample: Option<Vec<(String, Value)>>,
    is_as_expected: bool,
    is_cut_short: bool,
    text: String,
    json: String,
}

impl Outcome {
    pub(super) fn new(rule_file: &RuleFile, result: &ClaimResult) -> Self {
        let spec = &rule_file.spec;
        let claim = &spec.claims[result.claim];
        let named = |name: &String, value| (name.clone(), Value::new(spec, value));
        Self {
            claim: claim.name.clone(),
            settings: Value::of_settings(spec, &result.settings),
            verdict: Verdict::new(&result.verdict),
            counterexample: result.verdict.counterexample().map(|found| {
                claim
                    .variables
                    .iter()
                    .zip(&found.case)
                    .map(|(variable, value)| named(&variable.name, value))
                    .collect()
            }),
            is_as_expected: result.is_as_expected(),
            is_cut_short: result.cut_short.is_some(),
            text: format!(
                "{}\n{}",
                report::verdict(spec, result),
                text::plain_details(spec, result)
            )
            .trim_end()
            .into(),
            json: json::on_one_line(&json::result(&rule_file.name, spec, result, true)),
        }
    }

    /// The claim's name.
    pub fn claim(&self) -> &str {
        &self.claim
    }

    /// The settings that the claim depends on, by name.
    pub fn settings(&self) -> &[(String, Value)] {
        &self.settings
    }

    /// It never depends on the claim's `expect`.
    pub fn verdict(&self) -> Verdict {
        self.verdict
    }

    /// The `for`-bound variables of the bad case, by name.
    pub fn counterexample(&self) -> Option<&[(String, Value)]> {
        self.counterexample.as_deref()
    }

    /// Whether the verdict meets the claim's `expect`, which by default is that it holds. Stopping
    /// short of the claim's own `upto` does not meet it.
    pub fn is_as_expected(&self) -> bool {
        self.is_as_expected
    }

    /// Whether neither search nor a proof reached the bound that was asked for.
    pub fn is_cut_short(&self) -> bool {
        self.is_cut_short
    }

    /// Everything that is known: one of the `results` that `check --json --explain` prints. It has
    /// strategies only if [they were asked for](super::Options::strategies).
    pub fn to_json(&self) -> String {
        self.json.clone()
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}
