//! One page for a co-author or referee. It has no scripts, and loads nothing.

use itertools::Itertools;
use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::paper::{Paper, mathml};
use super::plot::Scene;
use super::{FileResults, conventions, legible, text};
use crate::language::spec::Spec;
use crate::workbench::check::ClaimResult;

/// The arguments of a claim with more runs than this start folded.
const MOST_OPEN_PROOFS: usize = 3;

const MEANINGS: [(&str, &str); 7] = [
    ("Proved", "true in every case"),
    ("Proved below 2^W", "true wherever the open variables are all below that"),
    ("Checked up to N", "true in every case of size at most N, with no proof beyond"),
    ("Refuted", "false in the case shown"),
    ("Vacuous", "no case met the clauses"),
    ("Error", "undefined in the case shown"),
    ("Unknown", "a limit was reached first"),
];

/// `plots` has those of each file.
pub fn page(files: &[FileResults], plots: &[Vec<Scene>], version: &str) -> String {
    let title = match files {
        [only] => only.name.into(),
        _ => format!("{} rule files", files.len()),
    };
    let body = html! {
        h1 { "Claims in " (title) }
        p { (text::plain(&text::summary(files.iter().flat_map(|file| file.results)))) "." }
        @if files.len() > 1 {
            @for (index, file) in files.iter().enumerate() {
                div {
                    a href={ "#file-" (index) } { (file.name) }
                    ": " (text::plain(&text::summary(file.results.iter())))
                }
            }
        }
        @for (index, (file, plots)) in files.iter().zip(plots).enumerate() {
            h2 id={ "file-" (index) } { (file.name) }
            (section(file, plots))
        }
        footer {
            p { @for (verdict, meaning) in MEANINGS { em { (verdict) } ": " (meaning) ". " } }
            p { "Written by mexcheck " (version) "." }
        }
    };
    document(&title, &body)
}

/// For a check that gave no results.
pub fn failure(message: &str) -> String {
    document("no results", &html! { h1 { "No results" } pre { (message) } })
}

fn document(title: &str, body: &Markup) -> String {
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { "mexcheck: " (title) }
                style { (PreEscaped(include_str!("page.css"))) }
            }
            body { (body) }
        }
    };
    legible(&page.into_string()) + "\n"
}

fn section(file: &FileResults, plots: &[Scene]) -> Markup {
    let spec = file.spec;
    let paper = Paper::new(spec);
    let rules = mathml::blocks(&paper.rules());
    let each_claim = file.results.chunk_by(|a, b| a.claim == b.claim);
    let claims = each_claim.map(|runs| claim(spec, &paper, runs)).collect_vec();
    html! {
        (mathml::blocks(paper.notation().as_slice()))
        @if !spec.definitions.is_empty() {
            h3 { "Rules" }
            (rules)
            (as_written(&spec.definitions.iter().map(|span| spec.sources.text(*span)).join("\n\n")))
        }
        @if let Some(table) = conventions::table(spec, file.results) {
            h3 { "Claims by conventions" }
            div.wide { (convention_table(spec, &table)) }
        }
        h3 { "Claims" }
        @for claim in claims { (claim) }
        @if !plots.is_empty() {
            h3 { "Plots" }
            div.plots { @for plot in plots { (PreEscaped(super::plot::svg(plot))) } }
        }
        @for source in spec.sources.user_files() {
            details { summary { "All of " (source.name) } pre { (source.text) } }
        }
    }
}

fn convention_table(spec: &Spec, table: &conventions::ConventionTable) -> Markup {
    html! {
        table {
            tr { @for heading in &table.headings { th scope="col" { (heading) } } }
            @for row in &table.rows {
                tr {
                    th scope="row" { (row.name) }
                    @for cell in &row.cells {
                        td { @if let Some(result) = cell { (verdict(spec, result)) } @else { "·" } }
                    }
                }
            }
        }
    }
}

fn as_written(text: &str) -> Markup {
    html! { details { summary { "As written" } pre { (text) } } }
}

fn claim(spec: &Spec, paper: &Paper, runs: &[ClaimResult]) -> Markup {
    let claim = &spec.claims[runs[0].claim];
    html! {
        h4 {
            (claim.name)
            @if let Some(citation) = &claim.citation { " " cite { "(" (citation) ")" } }
        }
        (mathml::blocks(&paper.statement(runs[0].claim, Vec::new())))
        (as_written(&format!("claim {}", spec.sources.text(claim.written))))
        @for result in runs { (run(spec, paper, result, runs.len() <= MOST_OPEN_PROOFS)) }
    }
}

fn run(spec: &Spec, paper: &Paper, result: &ClaimResult, is_open: bool) -> Markup {
    let settings = super::settings(spec, &result.settings);
    let details = text::plain_details(spec, result);
    html! {
        p.verdict {
            @if !settings.is_empty() { (settings) ": " }
            (verdict(spec, result))
            " \u{2002}"
            span.comment { (text::plain(&text::comment(spec, result, true))) }
        }
        @if !details.is_empty() { pre.why { (details) } }
        @if result.proof().is_some() {
            details open[is_open] {
                summary { "The argument" }
                (mathml::blocks(&paper.argument(result)))
            }
        }
    }
}

fn verdict(spec: &Spec, result: &ClaimResult) -> Markup {
    let class = match text::Tone::of(result, true) {
        text::Tone::Proved => "good",
        text::Tone::Bounded => "bounded",
        text::Tone::Notable => "notable",
        text::Tone::Wrong => "wrong",
    };
    html! { span class=(class) { (text::mark(result)) " " (super::verdict(spec, result)) } }
}
