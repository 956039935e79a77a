//! Hover and go to definition: what the word under the cursor is.

use itertools::Itertools;
use serde_json::{Value as Json, json};

use super::analysis::Analysis;
use super::protocol::{Location, Markup, Position, Range};
use super::{manual, places};
use crate::base::source::Span;
use crate::language::resolve::Meaning;
use crate::report::editor;

const MOST_LINES_QUOTED: usize = 16;

pub fn hover(analysis: &Analysis, position: Position) -> Option<Json> {
    let index = word_at(analysis, position)?;
    let word = analysis.words[index];
    let text = analysis.sources().text(word);
    let claim = analysis.claim_around(word);
    let verdicts = || {
        let runs = analysis.verdicts.get(&claim?)?;
        Some(Markup::verbatim("text", &editor::account(analysis.spec(), runs)))
    };
    let keyword = || manual::keyword(text).map(Markup::markdown);
    let contents = match meaning(analysis, index) {
        Some(Meaning::Variable { ty, .. }) => Markup::verbatim("game", &format!("{text}: {ty}")),
        Some(Meaning::Declared(name)) => quoted(analysis, name)?,
        Some(Meaning::BuiltIn(name)) => Markup::markdown(manual::built_in(name)?),
        None if text == "claim" || !is_keyword(analysis, index) => verdicts().or_else(keyword)?,
        None => keyword()?,
    };
    Some(json!({ "contents": contents, "range": places::range(analysis.sources(), word) }))
}

pub fn definition(uri: &str, analysis: &Analysis, position: Position) -> Option<Location> {
    let index = word_at(analysis, position)?;
    if let Some(file) = analysis.file_named_by(analysis.words[index]) {
        return Some(Location { uri: places::uri_of(&file), range: Range::default() });
    }
    match meaning(analysis, index)? {
        Meaning::Variable { bound_at: name, .. } | Meaning::Declared(name) => {
            analysis.location(uri, name)
        }
        Meaning::BuiltIn(_) => None,
    }
}

/// Its index. Where a name and a mark meet, the cursor is on the name.
pub fn word_at(analysis: &Analysis, position: Position) -> Option<usize> {
    let place = analysis.place(position);
    let touching = analysis.words.iter().positions(|word| word.contains(place));
    touching.max_by_key(|index| is_name(analysis.sources().text(analysis.words[*index])))
}

pub fn is_name(word: &str) -> bool {
    word.starts_with(|first: char| first.is_alphabetic() || first == '_')
}

/// A claim may be named like a keyword.
fn is_keyword(analysis: &Analysis, index: usize) -> bool {
    let text = |word: &Span| analysis.sources().text(*word);
    let is_named = analysis.words[..index].last().map(text) == Some("claim");
    !is_named && manual::keyword(text(&analysis.words[index])).is_some()
}

fn meaning(analysis: &Analysis, index: usize) -> Option<Meaning<'_>> {
    let text = |index: usize| analysis.words.get(index).map(|word| analysis.sources().text(*word));
    let (before, after) = (index.checked_sub(1).and_then(text), text(index + 1));
    // Claims and rules have names of their own, which stand for nothing.
    if before == Some("claim") || (before == Some("move") && after == Some(":")) {
        return None;
    }
    let is_called = after == Some("(") || matches!(before, Some("game" | "value"));
    let meaning = analysis.loaded.meaning(analysis.words[index], is_called)?;
    // `terminal if` and `xs: set` are no calls of the built-ins.
    let is_keyword = matches!(meaning, Meaning::BuiltIn(name) if name != "phi" && !is_called);
    (!is_keyword).then_some(meaning)
}

/// The declaration of a name, under the comment that stands just above it.
fn quoted(analysis: &Analysis, name: Span) -> Option<Markup> {
    let sources = analysis.sources();
    let whole = analysis.loaded.declaration_around(name)?;
    let above = (1..sources.line(whole)).rev();
    let above = above.map(|line| sources.text(sources.whole_line(whole.file, line)).trim());
    let comment =
        above.take_while(|line| line.starts_with('#')).take(MOST_LINES_QUOTED).collect_vec();
    let mut lines = sources.text(whole).lines();
    let shown = lines.by_ref().take(MOST_LINES_QUOTED).collect_vec();
    let mut all = comment.into_iter().rev().chain(shown).chain(lines.next().map(|_| "…"));
    Some(Markup::verbatim("game", &all.join("\n")))
}
