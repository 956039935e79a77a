//! One file's results for a terminal, a run at a time, so that each can be shown as soon as it is known.

use std::collections::BTreeMap;

use unicode_width::UnicodeWidthStr;

use super::proof::Argument;
use super::text::{self, BOLD, Detail, padded};
use super::{printable, printed};
use crate::language::spec::{Settings, Spec};
use crate::workbench::check::ClaimResult;

/// Room for the usual verdicts, since later ones are not yet known.
const USUAL_VERDICT_WIDTH: usize = 17;

pub struct Transcript<'a> {
    spec: &'a Spec,
    detail: Detail,
    claims: BTreeMap<usize, Runs>,
    /// The last verdict's name and obstacle. Runs that share one give it once, after the last of them.
    held_back: Option<(&'static str, String)>,
    /// For the table of claims by conventions.
    results: Vec<ClaimResult>,
}

#[derive(Default)]
struct Runs {
    count: usize,
    shown: usize,
    settings_width: usize,
    verdict_width: usize,
}

impl<'a> Transcript<'a> {
    /// `runs` gives the claim and the settings of every result that will come.
    pub fn new<'s>(
        spec: &'a Spec,
        runs: impl Iterator<Item = (usize, &'s Settings)>,
        detail: Detail,
    ) -> Self {
        let mut claims: BTreeMap<usize, Runs> = BTreeMap::new();
        for (claim, settings) in runs {
            let runs = claims.entry(claim).or_default();
            runs.count += 1;
            runs.settings_width = runs.settings_width.max(super::settings(spec, settings).width());
            runs.verdict_width = if runs.count > 1 { USUAL_VERDICT_WIDTH } else { 0 };
        }
        Self { spec, detail, claims, held_back: None, results: Vec::new() }
    }

    /// The whole text at once.
    pub fn of(spec: &'a Spec, results: &[ClaimResult], detail: Detail) -> String {
        let runs = results.iter().map(|result| (result.claim, &result.settings));
        let mut transcript = Self::new(spec, runs, detail);
        results.iter().map(|result| transcript.add(result)).collect()
    }

    pub fn is_at_start(&self) -> bool {
        self.results.is_empty()
    }

    /// The text that this result adds. After the last comes the table of claims by conventions.
    pub fn add(&mut self, result: &ClaimResult) -> String {
        let mut text = String::new();
        let obstacle = text::obstacle(self.spec, result).map(|line| (result.verdict.name(), line));
        if let Some((_, line)) =
            self.held_back.take().filter(|held| Some(held) != obstacle.as_ref())
        {
            text += &line;
        }
        text += &self.verdict_line(result);
        text += &text::evidence(self.spec, result);
        self.held_back = obstacle;
        let runs = &self.claims[&result.claim];
        let is_last = runs.shown == runs.count;
        let argument = Argument::of(self.spec, result).filter(|_| self.detail.with_argument);
        if is_last || argument.is_some() {
            text.extend(self.held_back.take().map(|(_, line)| line));
        }
        text.extend(argument.as_ref().map(text::argument));
        self.results.push(result.clone());
        if is_last {
            text += &self.after_claim(result.claim);
        }
        text
    }

    /// Under the claim's name, if it is the first.
    fn verdict_line(&mut self, result: &ClaimResult) -> String {
        let claim = &self.spec.claims[result.claim];
        let runs = self.claims.entry(result.claim).or_default();
        runs.shown += 1;
        let citation =
            claim.citation.as_ref().map(|citation| format!(" ({})", printable(citation)));
        let heading = match runs.shown {
            1 => format!("{BOLD}{}{BOLD:#}{}\n", claim.name, citation.unwrap_or_default()),
            _ => String::new(),
        };
        let settings = match runs.settings_width {
            0 => String::new(),
            width => padded(&super::settings(self.spec, &result.settings), width + 3),
        };
        let verdict = super::verdict(self.spec, result);
        runs.verdict_width = runs.verdict_width.max(verdict.width());
        let gap = padded("", runs.verdict_width + 3 - verdict.width());
        let style = text::Tone::of(result, self.detail.with_expectations).style();
        let mark = text::mark(result);
        let comment = text::comment(self.spec, result, self.detail.with_expectations);
        let line =
            format!("  {style}{mark}{style:#} {settings}{style}{verdict}{style:#}{gap}{comment}");
        format!("{heading}{}\n", line.trim_end())
    }

    fn after_claim(&self, claim: usize) -> String {
        let mut text = String::new();
        if self.detail.with_argument {
            for table in printed::tables_of(self.spec, &self.spec.claims[claim]) {
                text += &text::paragraph(&printed::sentences(self.spec, table));
            }
        }
        text.push('\n');
        if self.claims.keys().next_back() == Some(&claim) {
            text += &text::convention_table(self.spec, &self.results, self.detail);
        }
        text
    }
}
