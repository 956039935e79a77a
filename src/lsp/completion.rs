//! The words that may stand at the cursor. The editor narrows them down by what has been typed.

use std::ops::Range;

use itertools::Itertools;
use serde::Serialize;

use super::analysis::Analysis;
use super::lookup::{is_name, word_at};
use super::manual::{self, KEYWORDS};
use super::protocol::{Markup, Position};
use crate::base::source::Span;
use crate::language::resolve::NameKind;
use crate::language::syntax::{self, DECLARATIONS};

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
    if is_in_prose(analysis, analysis.place(position)) {
        return Vec::new();
    }
    let own = |(label, kind)| Item { label, kind, documentation: None };
    let built_in = |(label, kind)| Item {
        label,
        kind,
        documentation: manual::built_in(label).map(Markup::markdown),
    };
    let keywords = KEYWORDS.iter().flat_map(|(words, text)| {
        let documentation = || Some(Markup::markdown((*text).into()));
        words.iter().map(move |label| Item { label, kind: KEYWORD, documentation: documentation() })
    });
    let numbered = |(name, kind)| (name, number_of(kind));
    let loaded = &analysis.loaded;
    let variables = words_nearby(analysis, analysis.place(position))
        .filter(|word| Some(*word) != typed)
        .map(|word| (analysis.sources().text(word), VARIABLE));
    (loaded.declared_names().map(numbered).map(own))
        .chain(
            loaded.built_in_names().filter(|(name, _)| is_word(name)).map(numbered).map(built_in),
        )
        .chain(keywords)
        .chain(variables.map(own))
        .unique_by(|item| item.label)
        .sorted_by_key(|item| item.label)
        .collect()
}

/// Operators such as `xs[i]` are built-ins too.
fn is_word(name: &str) -> bool {
    name.chars().all(|mark| mark.is_alphanumeric() || mark == '_')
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

/// In a comment, or in a string, which may not be closed yet.
fn is_in_prose(analysis: &Analysis, cursor: Span) -> bool {
    let (file, offset) = (analysis.source(), cursor.range().start);
    let line = &file.text[file.line_range(file.line_of(offset)).start..offset];
    let words = syntax::words(line);
    let is_open_quote = |word: &Range<usize>| matches!(&line[word.clone()], "\"" | "“" | "„" | "”");
    let after_the_words = &line[words.last().map_or(0, |word| word.end)..];
    words.iter().any(is_open_quote) || after_the_words.contains('#')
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
