//! A repair as edits to the document.

use serde_json::{Value as Json, json};

use super::analysis::{Analysis, Fix};
use super::places;
use super::protocol::{Position, TextEdit};
use crate::base::source::Span;
use crate::language::resolve::Loaded;
use crate::language::spec::{Claim, Expected, Spec};
use crate::language::syntax;
use crate::report::editor;
use crate::workbench::check::ClaimResult;
use crate::workbench::propose::Proposal;

/// The claim at a position, if it has a counterexample. One that is expected is repaired only on request.
pub fn claim_to_repair(
    analysis: &Analysis,
    position: Position,
    is_automatic: bool,
) -> Option<usize> {
    let claim = analysis.claim_around(analysis.place(position))?;
    let mut runs = analysis.verdicts.get(&claim)?.iter();
    let refuted = runs.find(|run| run.verdict.counterexample().is_some())?;
    (!is_automatic || !refuted.is_as_expected()).then_some(claim)
}

/// A claim that is there to be refuted must stay.
pub fn may_replace(runs: &[ClaimResult]) -> bool {
    !runs.iter().any(|run| matches!(run.expectation, Expected::Refuted(_) | Expected::Error(_)))
}

/// `repaired` is the spec that the proposal has joined. In place, the claim keeps its name, citation
/// and expectations. Otherwise it stays as it is, and the repair follows it.
pub fn of(
    loaded: &Loaded,
    claim: usize,
    repaired: &Spec,
    proposal: &Proposal,
    may_replace: bool,
) -> Option<Fix> {
    let spec = &loaded.rule_file.spec;
    let old = &spec.claims[claim];
    let whole = loaded.declaration_around(old.span)?;
    let edit = |span, new_text| TextEdit { range: places::range(&spec.sources, span), new_text };
    let old_words = clauses_and_statement(spec, old)?;
    // A repair has no comments, so it cannot take the place of text that has.
    let is_in_place = may_replace && !spec.sources.text(old_words).contains('#');
    let title = editor::repair(repaired, proposal, is_in_place);
    let after_it = |text: &str| edit(end_of(spec, whole), format!("\n\n{}", text.trim_end()));
    if !is_in_place {
        return Some(Fix { title, edits: vec![after_it(&proposal.text)] });
    }
    let new = &repaired.claims[proposal.result.claim];
    let before_name = &repaired.sources.file(new.span.file).text[..new.span.range().start];
    let helper = before_name.trim_end().strip_suffix("claim").filter(|text| !text.is_empty());
    let new_words = repaired.sources.text(clauses_and_statement(repaired, new)?);
    let edits = std::iter::once(edit(old_words, new_words.into())).chain(helper.map(after_it));
    Some(Fix { title, edits: edits.collect() })
}

/// The empty place after a declaration, and after any comment on its last line.
fn end_of(spec: &Spec, declaration: Span) -> Span {
    let file = spec.sources.file(declaration.file);
    let end = declaration.range().end;
    let line_end = file.line_range(file.line_of(end)).end;
    let at = if syntax::words(&file.text[end..line_end]).is_empty() { line_end } else { end };
    Span::new(declaration.file, at, at)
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
