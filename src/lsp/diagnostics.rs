//! Errors, warnings and verdicts, each at its place in the document.

use std::path::Path;

use serde::Serialize;
use serde_json::{Value as Json, json};

use super::analysis::Analysis;
use super::places;
use super::protocol::{Location, Range};
use crate::base::files::{Disk, Files};
use crate::base::source::Span;
use crate::language::diagnostic::{Diagnostic, Severity};
use crate::report::{editor, messages, printable};
use crate::workbench::check::{ClaimResult, Standing};

const MOST_ERRORS: usize = 200;

/// The protocol's numbers for severities.
const ERROR: u8 = 1;
const WARNING: u8 = 2;
const HINT: u8 = 4;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Published {
    range: Range,
    severity: u8,
    source: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    code: Option<&'static str>,
    message: String,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    related_information: Vec<Related>,
}

#[derive(Serialize)]
struct Related {
    location: Location,
    message: String,
}

impl Published {
    fn new(range: Range, severity: u8, message: String) -> Self {
        let related_information = Vec::new();
        Self { range, severity, source: "mexcheck", code: None, message, related_information }
    }
}

pub fn all(uri: &str, analysis: &Analysis) -> Vec<Published> {
    let loaded = &analysis.loaded;
    let placed = loaded.errors.iter().chain(&loaded.rule_file.warnings);
    let placed = placed.chain(&analysis.late_diagnostics).take(MOST_ERRORS);
    let failure = |message: &String| Published::new(Range::default(), ERROR, message.clone());
    (analysis.failures.iter().map(failure))
        .chain(placed.map(|diagnostic| of_diagnostic(uri, analysis, diagnostic)))
        .chain(analysis.verdicts.values().map(|runs| of_verdicts(uri, analysis, runs)))
        .collect()
}

fn of_diagnostic(uri: &str, analysis: &Analysis, diagnostic: &Diagnostic) -> Published {
    let sources = analysis.sources();
    let mut worded = messages::diagnostic(sources, diagnostic);
    let mut message = printable(&worded.cause);
    let mut place = diagnostic.span;
    if place.file != analysis.file {
        message = format!("in {}: {message}", printable(&sources.place(place)));
        worded.related.insert(0, (place, worded.cause));
        place = way_to(analysis, place);
    }
    message.extend(worded.help.map(|help| format!("\nhelp: {}", printable(&help))));
    let severity = if diagnostic.code().severity() == Severity::Error { ERROR } else { WARNING };
    Published {
        code: Some(diagnostic.code().name()),
        related_information: related(uri, analysis, worded.related),
        ..Published::new(places::range(sources, place), severity, message)
    }
}

/// Where the document names the file that a place is in, or else names any file.
fn way_to(analysis: &Analysis, elsewhere: Span) -> Span {
    let wanted = Disk.identity(Path::new(&analysis.sources().file(elsewhere.file).name));
    let named =
        analysis.words.iter().filter_map(|word| Some((analysis.file_named_by(*word)?, *word)));
    let best = named.min_by_key(|(file, _)| *file != wanted);
    best.map_or(Span::new(analysis.file, 0, 0), |(_, word)| word)
}

fn of_verdicts(uri: &str, analysis: &Analysis, runs: &[ClaimResult]) -> Published {
    let spec = analysis.spec();
    let worst = editor::worst(runs);
    let severity = match worst.standing() {
        Standing::Met => HINT,
        Standing::Unsettled => WARNING,
        Standing::Failed => ERROR,
    };
    let cells = worst.verdict.counterexample().into_iter().flat_map(|own| &own.explanation.cells);
    let cells = cells.map(|cell| (*cell, "the table's entry".into()));
    let range = places::range(&spec.sources, spec.claims[worst.claim].span);
    Published {
        related_information: related(uri, analysis, cells),
        ..Published::new(range, severity, editor::message(spec, runs))
    }
}

fn related(
    uri: &str,
    analysis: &Analysis,
    places: impl IntoIterator<Item = (Span, String)>,
) -> Vec<Related> {
    let related =
        |(span, message)| Some(Related { location: analysis.location(uri, span)?, message });
    places.into_iter().filter_map(related).collect()
}

/// Each verdict in a few words, at the end of the line that names its claim.
pub fn inlay_hints(analysis: &Analysis, wanted: Range) -> Json {
    let spec = analysis.spec();
    let hint = |(claim, runs): (&usize, &Vec<ClaimResult>)| {
        let line =
            spec.sources.whole_line(analysis.file, spec.sources.line(spec.claims[*claim].span));
        let position = places::range(&spec.sources, line).end;
        (wanted.start.line..=wanted.end.line).contains(&position.line).then(|| {
            json!({ "position": position, "label": editor::label(spec, runs), "paddingLeft": true })
        })
    };
    analysis.verdicts.iter().filter_map(hint).collect()
}
