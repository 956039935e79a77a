//! Diagnostics with source excerpts.

use std::ops::Range;

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};

use super::{messages, printable};
use crate::base::source::{Sources, Span};
use crate::language::diagnostic::{Diagnostic, Severity};

/// Of the errors in one file.
pub const MOST_SHOWN: usize = 20;

/// A longer excerpt is not shown.
const LONGEST_EXCERPT: usize = 4_000;

/// With colour codes, which the output stream removes unless it is a terminal.
pub fn render(sources: &Sources, diagnostic: &Diagnostic) -> String {
    let message = messages::diagnostic(sources, diagnostic);
    let level =
        if diagnostic.code().severity() == Severity::Error { Level::ERROR } else { Level::WARNING };
    let primary = (diagnostic.span, AnnotationKind::Primary, None);
    let related = message
        .related
        .iter()
        .map(|(span, role)| (*span, AnnotationKind::Context, Some(role.as_str())));
    let marks: Vec<_> = std::iter::once(primary).chain(related).collect();
    let mut group = annotate_snippets::Group::with_title(
        level.primary_title(&message.cause).id(diagnostic.code().name()),
    );
    for in_one_file in marks.chunk_by(|a, b| a.0.file == b.0.file) {
        let file = sources.file(in_one_file[0].0.file);
        let lines = |span: Span| {
            file.line_range(sources.line(span)).start
                ..file.line_range(file.line_of(span.range().end)).end
        };
        let is_short = |span: &Span| lines(*span).len() <= LONGEST_EXCERPT;
        if !is_short(&in_one_file[0].0) {
            group = group.element(
                annotate_snippets::Origin::path(printable(&messages::source_name(file)))
                    .line(sources.line(in_one_file[0].0))
                    .char_column(sources.column(in_one_file[0].0)),
            );
            continue;
        }
        let shown = in_one_file.iter().filter(|(span, ..)| is_short(span));
        let Range { start, end } = shown
            .clone()
            .map(|(span, ..)| lines(*span))
            .reduce(|a, b| a.start.min(b.start)..a.end.max(b.end))
            .unwrap_or_default();
        let annotations = shown.map(|(span, kind, role)| {
            kind.span(span.range().start - start..span.range().end - start).label(*role)
        });
        group = group.element(
            Snippet::source(&file.text[start..end])
                .path(printable(&messages::source_name(file)))
                .line_start(file.line_of(start))
                .annotations(annotations),
        );
    }
    if let Some(help) = &message.help {
        group = group.element(Level::HELP.message(printable(help)));
    }
    Renderer::styled().render(&[group])
}
