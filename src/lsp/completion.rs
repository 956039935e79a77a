//! The words that may stand at the cursor. The editor narrows them down by what has been typed.

use itertools::Itertools;
use serde::Serialize;

use super::analysis::Analysis;
use super::lookup::{is_name, word_at};
use super::manual::{self, KEYWORDS};
use super::protocol::{Markup, Position};
use crate::base::source::Span;
use crate::language::resolve::NameKind;
use crate::language::syntax::DECLARATIONS;

/// The protocol's numbers for the kinds of item.
const FUNCTION: u8 = 3;
const VARIABLE: u8 = 6;
const CLASS: u8 = 7;
const ENUM: u8 = 13;
const KEYWORD: u8 = 14;
const ENUM_MEMBER: u8 = 20;
const CONSTANT: u8 = 21;

#[derive(Serialize)]
pub struct Item<'a> {
    label: &'a str,
    kind: u8,
    #[serde(skip_serializing_if = "Option::is_none")]
    documentation: Option<Markup>,
}

pub fn items(analysis: &Analysis, position: Position) -> Vec<Item<'_>> {
    let typed = word_at(analysis, position).map(|index| analysis.words[index]);
    if is_in_prose(analysis, analysis.place(position), typed) {
        return Vec::new();
    }
    let own = |(label, kind)| Item { label, kind, documentation: None };
    let documented = |(label, kind)| Item {
        label,
        kind,
        documentation: manual::entry(label).map(Markup::markdown),
    };
    let numbered = |(name, kind)| (name, number_of(kind));
    let loaded = &analysis.loaded;
    let variables = words_nearby(analysis, analysis.place(position))
        .filter(|word| Some(*word) != typed)
        .map(|word| (analysis.sources().text(word), VARIABLE));
    (loaded.declared_names().map(numbered).map(own))
        .chain(loaded.built_in_names().map(numbered).map(documented))
        .chain(KEYWORDS.into_iter().map(|word| (word, KEYWORD)).map(documented))
        .chain(variables.map(own))
        .unique_by(|item| item.label)
        .sorted_by_key(|item| item.label)
        .collect()
}

fn number_of(kind: NameKind) -> u8 {
    match kind {
        NameKind::Game => CLASS,
        NameKind::Function => FUNCTION,
        NameKind::Setting => ENUM,
        NameKind::Symbol => ENUM_MEMBER,
        NameKind::Constant => CONSTANT,
    }
}

/// In a comment or a string.
fn is_in_prose(analysis: &Analysis, cursor: Span, touched: Option<Span>) -> bool {
    let offset = cursor.range().start;
    if let Some(word) = touched {
        let is_string = analysis.sources().text(word).starts_with(['"', '“', '„', '”']);
        return is_string && word.range().start < offset && offset < word.range().end;
    }
    let last_word = analysis.words.iter().map(|word| word.range().end).rfind(|end| *end <= offset);
    let gap = &analysis.source().text[last_word.unwrap_or(0)..offset];
    gap.rsplit('\n').next().is_some_and(|line| line.contains('#'))
}

/// The uncalled names in the declaration that is being typed. Being unfinished, it seldom parses, so
/// the resolver does not know its variables.
fn words_nearby(analysis: &Analysis, cursor: Span) -> impl Iterator<Item = Span> {
    let words = &analysis.words;
    let text = move |word: &Span| analysis.sources().text(*word);
    let starts_declaration = |word: &Span| DECLARATIONS.contains(&text(word));
    let here = words.partition_point(|word| word.range().start < cursor.range().start);
    // The keyword and the declaration's own name are left out.
    let first = words[..here].iter().rposition(starts_declaration).map_or(0, |keyword| keyword + 2);
    let end =
        words[here..].iter().position(starts_declaration).map_or(words.len(), |next| here + next);
    let is_called = move |index: usize| words.get(index + 1).is_some_and(|next| text(next) == "(");
    (first..end)
        .filter(move |index| is_name(text(&words[*index])) && !is_called(*index))
        .map(|index| words[index])
}
