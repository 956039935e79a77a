//! A repair as edits to the document.

use serde_json::{Value as Json, json};

use super::analysis::Fix;
use super::places;
use super::protocol::TextEdit;
use crate::base::source::Span;
use crate::language::resolve::Loaded;
use crate::language::spec::{Claim, Spec};
use crate::language::syntax;
use crate::report::editor;
use crate::workbench::propose::Proposal;

/// `repaired` is the spec that the proposal has joined. In place, the claim keeps its name, citation
/// and expectations. Otherwise it stays as it is, and the repair follows it.
pub fn of(
    loaded: &Loaded,
    claim: usize,
    repaired: &Spec,
    proposal: &Proposal,
    is_in_place: bool,
) -> Option<Fix> {
    let spec = &loaded.rule_file.spec;
    let old = &spec.claims[claim];
    let whole = loaded.declaration_around(old.span)?;
    let edit = |span, new_text| TextEdit { range: places::range(&spec.sources, span), new_text };
    let empty_at = |offset| Span::new(whole.file, offset, offset);
    let title = editor::repair(repaired, proposal, is_in_place);
    if !is_in_place {
        // A comment may follow the claim on its last line, and so may another declaration.
        let file = spec.sources.file(whole.file);
        let (end, line_end) =
            (whole.range().end, file.line_range(file.line_of(whole.range().end)).end);
        let at = if syntax::words(&file.text[end..line_end]).is_empty() { line_end } else { end };
        return Some(Fix {
            title,
            edits: vec![edit(empty_at(at), format!("\n\n{}", proposal.text))],
        });
    }
    let new = &repaired.claims[proposal.result.claim];
    let before_name = &repaired.sources.file(new.span.file).text[..new.span.range().start];
    let helper = before_name.trim_end().strip_suffix("claim")?;
    let statement = repaired.sources.text(clauses_and_statement(repaired, new)?);
    let mut edits = vec![edit(clauses_and_statement(spec, old)?, statement.into())];
    if !helper.is_empty() {
        edits.insert(0, edit(empty_at(whole.range().start), helper.into()));
    }
    Some(Fix { title, edits })
}

/// With the space before them.
fn clauses_and_statement(spec: &Spec, claim: &Claim) -> Option<Span> {
    let words = syntax::words(spec.sources.text(claim.written));
    let heading = words.get(usize::from(claim.citation.is_some()))?;
    let written = claim.written.range();
    Some(Span::new(claim.written.file, written.start + heading.end, written.end))
}

pub fn code_actions(uri: &str, fixes: &[Fix]) -> Json {
    let action = |Fix { title, edits }: &Fix| json!({ "title": title, "kind": "quickfix", "edit": { "changes": { uri: edits } } });
    fixes.iter().map(action).collect()
}
