//! Edits inside a function that a claim calls. The repair calls an edited copy, so the file's own keeps its meaning.

use itertools::Itertools;

use super::wording::Wording;
use super::{Edit, edits};
use crate::base::source::Span;
use crate::language::spec::{Claim, FunctionKind, Item, Spec};
use crate::workbench::propose::change::Change;

/// What stands for the copy's name, until the repair has one.
pub const COPY: &str = "mexcheck_edited_copy";

pub fn edits(spec: &Spec, claim: &Claim, wording: &Wording) -> Vec<Edit> {
    let mut all = Vec::new();
    for item in claim.items().into_iter().unique() {
        let Item::Function(id) = item else { continue };
        let function = &spec[id];
        let body = function.body.expr.span;
        let holds_it =
            |own: &&Span| own.file == body.file && own.range().contains(&body.range().start);
        let declared = spec.definitions.iter().find(holds_it);
        let Some(declared) = declared.filter(|_| function.kind != FunctionKind::Class) else {
            continue;
        };
        let whole = Wording::of_text(spec.sources.text(*declared)).calling(&function.name, COPY);
        let Some(equals) = whole.words.iter().position(|word| word.text == "=") else { continue };
        let header = whole.shown(1..equals + 1);
        let body = Wording::of_text(&whole.shown(equals + 1..whole.words.len()));
        all.extend(edits::all(&body, &function.parameters).into_iter().map(|edit| {
            let mut wording = wording.calling(&function.name, COPY);
            wording.preamble =
                format!("{header} {}\n", edit.wording.shown(1..edit.wording.words.len()));
            let change =
                Change::Within { function: function.name.clone(), change: edit.change.into() };
            Edit { wording, change, distance: edit.distance }
        }));
    }
    all
}

impl Change {
    pub(super) fn function(&self) -> Option<&str> {
        match self {
            Self::Within { function, .. } => Some(function),
            Self::Both(both) => both.iter().find_map(Self::function),
            _ => None,
        }
    }
}
