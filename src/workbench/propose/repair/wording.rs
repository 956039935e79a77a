//! A claim as its words and marks, so that an edit keeps the user's own spelling.

use std::ops::Range;

use crate::language::spec::{Claim, Spec};
use crate::language::syntax;

#[derive(Clone, Debug)]
pub struct Word {
    pub text: String,
    is_spaced: bool,
}

#[derive(Clone, Debug)]
pub struct Wording {
    /// The clauses, the colon and the statement.
    pub words: Vec<Word>,
    /// The `upto`, if there is one.
    ending: String,
    /// A function that stands before the claim, with its line break.
    pub preamble: String,
}

impl Word {
    pub fn opens(&self) -> bool {
        matches!(&*self.text, "(" | "[" | "⌊" | "⌈")
    }

    pub fn closes(&self) -> bool {
        matches!(&*self.text, ")" | "]" | "⌋" | "⌉")
    }

    /// A name, a number or a reserved word.
    pub fn is_alphanumeric(&self) -> bool {
        self.text.starts_with(|first: char| first.is_alphanumeric() || first == '_')
    }

    pub fn is_operand(&self) -> bool {
        self.is_alphanumeric() && !syntax::is_reserved(&self.text)
    }
}

fn words(text: &str) -> Vec<Word> {
    let mut end = 0;
    let word = |range: Range<usize>| Word {
        is_spaced: range.start > std::mem::replace(&mut end, range.end),
        text: text[range].into(),
    };
    syntax::words(text).into_iter().map(word).collect()
}

fn joined(words: &[Word]) -> String {
    let spaced = words.iter().enumerate().map(|(index, word)| {
        let would_merge = index > 0 && word.is_alphanumeric() && words[index - 1].is_alphanumeric();
        format!(
            "{}{}",
            if index > 0 && word.is_spaced || would_merge { " " } else { "" },
            word.text
        )
    });
    spaced.collect()
}

impl Wording {
    /// Without the name, the citation and what is expected, none of which would be true of a repair.
    pub fn of(spec: &Spec, claim: &Claim) -> Self {
        let mut all = words(spec.sources.text(claim.written));
        let ending = claim.upto.as_ref().map(|bound| {
            format!("\n  upto {}", joined(&words(spec.sources.text(bound.expr.span))))
        });
        Self {
            words: all.split_off(1 + usize::from(claim.citation.is_some())),
            ending: ending.unwrap_or_default(),
            preamble: String::new(),
        }
    }

    /// Any text as a statement with no clauses.
    pub fn of_text(text: &str) -> Self {
        Self { words: words(&format!(": {text}")), ending: String::new(), preamble: String::new() }
    }

    /// With each call of one function made a call of another.
    pub fn calling(&self, old: &str, new: &str) -> Self {
        let mut edited = self.clone();
        for (word, next) in edited.words.iter_mut().zip(self.words.iter().skip(1)) {
            if word.text == old && (next.text == "(" || next.text == "for") {
                word.text = new.into();
            }
        }
        edited
    }

    /// The same clauses, with another statement and no `upto`.
    pub fn stating(&self, statement: &str) -> Self {
        let edited = self.replacing(self.statement()..self.words.len(), statement);
        Self { ending: String::new(), ..edited }
    }

    /// Where the statement starts. A clause may have a colon too, but a statement has none.
    pub fn statement(&self) -> usize {
        self.words.iter().rposition(|word| word.text == ":").map_or(0, |colon| colon + 1)
    }

    pub fn text(&self, name: &str) -> String {
        let (clauses, statement) = self.words.split_at(self.statement());
        format!(
            "{}claim {name}{}{}\n  {}{}",
            self.preamble,
            if clauses.len() > 1 { " " } else { "" },
            joined(clauses),
            joined(statement),
            self.ending
        )
    }

    pub fn shown(&self, range: Range<usize>) -> String {
        joined(&self.words[range])
    }

    /// The new words take over the space before the old. With no old ones, they bring their own.
    pub fn replacing(&self, range: Range<usize>, text: &str) -> Self {
        let mut edited = self.clone();
        let mut new = words(text);
        let was_spaced = self.words.get(range.start).is_some_and(|word| word.is_spaced);
        match (new.first_mut(), edited.words.get_mut(range.end)) {
            (Some(first), _) if !range.is_empty() => first.is_spaced = was_spaced,
            (None, Some(next)) => next.is_spaced |= was_spaced,
            _ => {}
        }
        edited.words.splice(range, new);
        edited
    }

    pub fn guarded(&self, condition: &str) -> Self {
        let colon = self.statement() - 1;
        self.replacing(colon..colon, &format!(" if {condition}"))
    }

    /// The place of the bracket that closes the one here.
    pub fn closer(&self, opener: usize) -> Option<usize> {
        let mut depth = 0;
        (opener..self.words.len()).find(|place| {
            depth += i32::from(self.words[*place].opens()) - i32::from(self.words[*place].closes());
            depth == 0
        })
    }
}
