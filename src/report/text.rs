//! Results for a terminal. The text has colour codes, which the output stream may remove.

use std::fmt::Write;

use anstyle::{AnsiColor, Style};
use itertools::Itertools;
use unicode_width::UnicodeWidthStr;

use super::printable;
use super::proof::{self, Argument, Numbering, prose};
use crate::language::spec::{Expected, Spec};
use crate::report::counts::{counted, grouped};
use crate::report::messages;
use crate::workbench::check::{ClaimResult, Counterexample, Standing, Verdict};

pub const BOLD: Style = Style::new().bold();
pub const DIM: Style = Style::new().dimmed();
pub const GOOD: Style = AnsiColor::Green.on_default();
const BOUNDED: Style = AnsiColor::Cyan.on_default();
const NOTABLE: Style = AnsiColor::Yellow.on_default();
const WRONG: Style = AnsiColor::Red.on_default().bold();
const PAGE_WIDTH: usize = 100;
const DETAIL: &str = "      ";

#[derive(Clone, Copy, Debug)]
pub struct Detail {
    pub with_argument: bool,
    /// False for claims that the user did not write, and so expects nothing of.
    pub with_expectations: bool,
}

pub(super) fn padded(text: &str, width: usize) -> String {
    format!("{text}{}", " ".repeat(width.saturating_sub(text.width())))
}

fn widest<'a>(texts: impl IntoIterator<Item = &'a String>) -> usize {
    texts.into_iter().map(|text| text.width()).max().unwrap_or(0)
}

/// How a verdict is coloured.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tone {
    Proved,
    /// True as far as a bound.
    Bounded,
    Notable,
    Wrong,
}

impl Tone {
    pub fn of(result: &ClaimResult, with_expectations: bool) -> Self {
        match result.verdict {
            _ if with_expectations && result.standing() == Standing::Failed => Self::Wrong,
            _ if result.cut_short.is_some() => Self::Notable,
            Verdict::Proved(_) => Self::Proved,
            Verdict::ProvedBelow { .. } | Verdict::Checked { .. } => Self::Bounded,
            _ => Self::Notable,
        }
    }

    pub fn style(self) -> Style {
        match self {
            Self::Proved => GOOD,
            Self::Bounded => BOUNDED,
            Self::Notable => NOTABLE,
            Self::Wrong => WRONG,
        }
    }
}

/// Only a proof for all sizes gets a tick.
pub fn mark(result: &ClaimResult) -> char {
    match result.verdict {
        _ if result.cut_short.is_some() => '?',
        Verdict::Proved(_) => '✓',
        Verdict::ProvedBelow { .. } => '◐',
        Verdict::Checked { .. } => '○',
        Verdict::Refuted(_) => '✗',
        Verdict::Error(_) => '!',
        Verdict::Vacuous(_) => '∅',
        Verdict::Unknown => '?',
    }
}

pub fn comment(spec: &Spec, result: &ClaimResult, with_expectations: bool) -> String {
    let claim = &spec.claims[result.claim];
    let mut parts = Vec::new();
    match (&result.verdict, result.proof(), result.coverage) {
        (Verdict::Refuted(found) | Verdict::Error(found), ..) => {
            parts.extend(
                (found.case.len() > 1).then(|| super::named_case(spec, claim, &found.case)),
            );
            parts.extend((!found.is_smallest).then(|| "perhaps not the smallest case".into()))
        }
        (Verdict::Vacuous(_), Some(_), _) if result.obstacle.is_none() => {
            parts.push("no case meets the clauses".into())
        }
        (Verdict::Vacuous(_), _, Some(coverage)) if !claim.is_closed() => parts
            .push(format!("no case up to {} meets the clauses", super::size(claim, coverage.upto))),
        (Verdict::Vacuous(_) | Verdict::Unknown, ..) => {}
        (_, Some(proof), _) => parts.push(proof::method(proof).into()),
        (_, None, _) if claim.variables.is_empty() => parts.push("by evaluation".into()),
        (Verdict::Proved(_), None, Some(coverage)) => {
            parts.push(format!("all {}", counted(coverage.cases as usize, "case")))
        }
        (_, None, coverage) => {
            parts.extend(coverage.map(|coverage| counted(coverage.cases as usize, "case")))
        }
    }
    if let Some(cut) = result.cut_short {
        parts.push(format!("{NOTABLE}cut short of {}{NOTABLE:#}", super::size(claim, cut.bound)));
    }
    match (&result.expectation, result.has_expected_verdict()) {
        _ if !with_expectations => {}
        (_, true) if !result.is_as_expected() => {}
        (Expected::Vacuous | Expected::Refuted(_) | Expected::Error(_), true) => {
            parts.push("as expected".into())
        }
        (_, true) => {}
        (Expected::Holds, false) if matches!(result.verdict, Verdict::Unknown) => {}
        (Expected::Holds, false) => parts.push(format!("{WRONG}expected to hold{WRONG:#}")),
        (expected, false) => {
            parts.push(format!("{WRONG}expected {}{WRONG:#}", super::expectation(spec, expected)))
        }
    }
    parts.join("; ")
}

/// What stands under a verdict, with no colour and no margin.
pub fn plain_details(spec: &Spec, result: &ClaimResult) -> String {
    let text = evidence(spec, result) + &obstacle(spec, result).unwrap_or_default();
    plain(&text).lines().map(|line| line.strip_prefix(DETAIL).unwrap_or(line)).join("\n")
}

pub fn plain(styled: &str) -> String {
    anstream::adapter::strip_str(styled).to_string()
}

/// The counterexample explained, or the cases that were done.
pub(super) fn evidence(spec: &Spec, result: &ClaimResult) -> String {
    let mut text = String::new();
    if let Some(found) = result.verdict.counterexample() {
        counterexample(&mut text, spec, found);
    }
    if let Some(unfinished) = &result.unfinished {
        let done = match unfinished.cases as usize {
            0 => "no case was finished".into(),
            1 => "it holds in the first case".into(),
            cases => format!("it holds in the first {}", counted(cases, "case")),
        };
        let at = super::named_case(spec, &spec.claims[result.claim], &unfinished.at);
        let stopped = if at.is_empty() { at } else { format!("; work stopped at {at}") };
        let _ = writeln!(text, "{DETAIL}{done}{stopped}");
    }
    text
}

pub(super) fn obstacle(spec: &Spec, result: &ClaimResult) -> Option<String> {
    let is_short_of_a_proof = result.verdict.holds() && result.cut_short.is_none();
    let lead = if is_short_of_a_proof { "not proved for all sizes: " } else { "" };
    Some(format!("{DETAIL}{DIM}{lead}{}{DIM:#}\n", printable(&super::obstacle::of(spec, result)?)))
}

pub(super) fn argument(argument: &Argument) -> String {
    let aligned = |rows: Vec<[String; 2]>| {
        let width = widest(rows.iter().map(|[case, _]| case));
        rows.iter().map(|[case, then]| format!("  {}   {then}", padded(case, width))).collect()
    };
    let paragraphs = argument.paragraphs(&mut Numbering::default());
    paragraphs.iter().map(|own| paragraph(&own.plain_lines(aligned))).collect()
}

/// A sentence a line, with all but the first set in.
pub(super) fn paragraph(sentences: &[String]) -> String {
    format!("{DETAIL}{}\n", sentences.join(&format!("\n{DETAIL}  ")))
}

fn counterexample(text: &mut String, spec: &Spec, found: &Counterexample) {
    const WIDEST_ALIGNED: usize = 44;
    if let Some(undefined) = &found.undefined {
        let expression = spec.sources.one_line(undefined.span);
        let place = printable(&spec.sources.place(undefined.span));
        let _ = writeln!(
            text,
            "{DETAIL}`{expression}` is undefined, at {place}\n{DETAIL}{}",
            messages::undefined(undefined)
        );
    }
    let rows = super::explanation::rows(spec, &found.explanation);
    let left = widest(
        rows.iter()
            .map(|row| &row.expression)
            .filter(|expression| expression.width() <= WIDEST_ALIGNED),
    );
    let right = widest(rows.iter().filter(|row| row.remark.is_some()).map(|row| &row.value));
    for row in &rows {
        let start = format!("{DETAIL}{} = ", padded(&row.expression, left));
        let _ = match &row.remark {
            None => writeln!(text, "{start}{}", row.value),
            Some(remark) if start.width() + right + 3 + remark.width() <= PAGE_WIDTH => {
                writeln!(text, "{start}{}   {remark}", padded(&row.value, right))
            }
            Some(remark) => writeln!(text, "{start}{}\n{DETAIL}  {remark}", row.value),
        };
    }
    for cell in &found.explanation.cells {
        let _ = writeln!(
            text,
            "{DETAIL}the table has this at {}",
            printable(&spec.sources.place(*cell))
        );
    }
    for note in found.lemmas.iter().filter_map(|lemma| proof::of_point(spec, lemma)) {
        let _ = writeln!(text, "{DETAIL}{}", prose::plain(&note));
    }
}

pub(super) fn convention_table(spec: &Spec, results: &[ClaimResult], detail: Detail) -> String {
    let Some(table) = super::conventions::table(spec, results) else { return String::new() };
    let cell = |result: Option<&ClaimResult>| match result {
        Some(result) => (
            format!("{} {}", mark(result), super::verdict(spec, result)),
            Tone::of(result, detail.with_expectations).style(),
        ),
        None => ("·".into(), DIM),
    };
    let rows = table.rows.into_iter().map(|row| {
        std::iter::once((row.name, Style::new())).chain(row.cells.into_iter().map(cell)).collect()
    });
    let grid: Vec<_> =
        std::iter::once(table.headings.into_iter().map(|heading| (heading, BOLD)).collect())
            .chain(rows)
            .collect();
    columns(&grid, "") + "\n"
}

/// Lines of cells that line up on the left.
pub fn columns(grid: &[Vec<(String, Style)>], indent: &str) -> String {
    let widths: Vec<_> = (0..grid.iter().map(Vec::len).max().unwrap_or(0))
        .map(|column| widest(grid.iter().filter_map(|row| Some(&row.get(column)?.0))) + 3)
        .collect();
    let line = |row: &Vec<(String, Style)>| {
        let cells = row.iter().zip(&widths).map(|((text, style), width)| {
            let style = if text.is_empty() { Style::new() } else { *style };
            format!("{style}{text}{style:#}{}", padded("", width - text.width()))
        });
        format!("{indent}{}\n", cells.collect::<String>().trim_end())
    };
    grid.iter().map(line).collect()
}

/// The last line of a run.
pub fn summary<'a>(results: impl Iterator<Item = &'a ClaimResult> + Clone) -> String {
    let words = |name| match name {
        "proved_below" => "proved below a bound",
        "error" => "undefined",
        other => other,
    };
    let kinds = Verdict::NAMES.map(|name| (name, words(name)));
    let count = |name: &str| results.clone().filter(|result| result.verdict.name() == name).count();
    let counts: Vec<_> = kinds
        .iter()
        .filter(|(name, _)| count(name) > 0)
        .map(|(name, words)| format!("{} {words}", grouped(count(name))))
        .collect();
    let having = |standing| results.clone().filter(|result| result.standing() == standing).count();
    let ending = match (having(Standing::Failed), having(Standing::Unsettled)) {
        _ if counts.is_empty() => return "no claims to check".into(),
        (0, 0) => format!("{GOOD}all as expected{GOOD:#}"),
        (0, _) => format!("{NOTABLE}none failed, but not all are settled{NOTABLE:#}"),
        (failed, _) => format!("{WRONG}{} not as expected{WRONG:#}", grouped(failed)),
    };
    let cut_short = match results.filter(|result| result.cut_short.is_some()).count() {
        0 => String::new(),
        count => format!(" ({} cut short)", grouped(count)),
    };
    format!("{}{cut_short}: {ending}", counts.join(", "))
}
