//! Results for continuous integration: JUnit XML, and GitHub's annotations.

use std::fmt::Write;

use super::{FileResults, markup, printable, text};
use crate::check::{ClaimResult, Verdict};
use crate::diagnostic::{Diagnostic, Severity};
use crate::source::{Sources, Span};
use crate::spec::Spec;

/// `formula [heaps = positive]`
fn run_name(spec: &Spec, result: &ClaimResult) -> String {
    let (name, settings) =
        (&spec.claims[result.claim].name, super::settings(spec, &result.settings));
    if settings.is_empty() { name.clone() } else { format!("{name} [{settings}]") }
}

/// The citation, the verdict and what was expected, on one line.
fn headline(spec: &Spec, result: &ClaimResult) -> String {
    let citation = spec.claims[result.claim]
        .citation
        .as_ref()
        .map(|citation| format!("{}: ", printable(citation)));
    let comment = text::plain(&text::comment(spec, result, true));
    format!(
        "{}{}{}{comment}",
        citation.unwrap_or_default(),
        super::verdict(spec, result),
        if comment.is_empty() { "" } else { "; " }
    )
}

/// A suite for each file and a test for each run. A claim that is `unknown` is an error, and any other
/// unmet expectation a failure.
pub fn junit(files: &[FileResults]) -> String {
    let counts = |results: &mut dyn Iterator<Item = &ClaimResult>| {
        let (mut tests, mut failures, mut errors) = (0, 0, 0);
        for result in results {
            tests += 1;
            *(if let Verdict::Unknown = result.verdict { &mut errors } else { &mut failures }) +=
                usize::from(!result.is_as_expected());
        }
        format!(r#"tests="{tests}" failures="{failures}" errors="{errors}""#)
    };
    let mut xml = format!(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"mexcheck\" {}>\n",
        counts(&mut files.iter().flat_map(|file| file.results))
    );
    for FileResults { name, spec, results } in files {
        let file = markup(&printable(name));
        let _ = writeln!(xml, r#"  <testsuite name="{file}" {}>"#, counts(&mut results.iter()));
        for result in *results {
            let (name, line) = (
                markup(&run_name(spec, result)),
                spec.sources.line(spec.claims[result.claim].span),
            );
            let (headline, details) =
                (markup(&headline(spec, result)), markup(&text::plain_details(spec, result)));
            let inside = match (result.is_as_expected(), &result.verdict) {
                (true, _) => format!(
                    "<system-out>{}</system-out>",
                    [headline, details].join("\n").trim_end()
                ),
                (false, Verdict::Unknown) => {
                    format!(r#"<error type="unknown" message="{headline}">{details}</error>"#)
                }
                (false, verdict) => format!(
                    r#"<failure type="{}" message="{headline}">{details}</failure>"#,
                    verdict.name()
                ),
            };
            let _ = writeln!(
                xml,
                "    <testcase name=\"{name}\" classname=\"{file}\" file=\"{file}\" line=\"{line}\">\n      {inside}\n    </testcase>"
            );
        }
        xml += "  </testsuite>\n";
    }
    xml + "</testsuites>\n"
}

fn annotation(level: &str, sources: &Sources, span: Span, title: &str, message: &str) -> String {
    let data = |text: &str| text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A");
    let property = |text: &str| data(&printable(text)).replace(':', "%3A").replace(',', "%2C");
    let file = property(sources.file(span.file).name.trim_start_matches("./"));
    format!(
        "::{level} file={file},line={},title={}::{}",
        sources.line(span),
        property(title),
        data(message.trim_end())
    )
}

/// For an unmet expectation: one at the claim, and one at each line of a table that it read.
pub fn annotations(spec: &Spec, result: &ClaimResult) -> Vec<String> {
    let cells =
        result.verdict.counterexample().into_iter().flat_map(|found| &found.explanation.cells);
    let message = format!("{}\n{}", headline(spec, result), text::plain_details(spec, result));
    let places = std::iter::once(&spec.claims[result.claim].span)
        .chain(cells)
        .filter(|_| !result.is_as_expected());
    places
        .map(|span| annotation("error", &spec.sources, *span, &run_name(spec, result), &message))
        .collect()
}

pub fn diagnostic_annotation(sources: &Sources, diagnostic: &Diagnostic) -> String {
    let level = if diagnostic.code.severity() == Severity::Error { "error" } else { "warning" };
    let message = format!(
        "{}\n{}",
        printable(&diagnostic.message),
        printable(diagnostic.help.as_deref().unwrap_or_default())
    );
    annotation(level, sources, diagnostic.span, diagnostic.code.name(), &message)
}
