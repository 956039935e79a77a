//! What the names in a rule file stand for, for an editor.

use super::Loaded;
use super::names::{Called, PHI, Plain};
use crate::base::source::Span;
use crate::language::spec::Type;

/// A place where a variable is bound or read.
#[derive(Debug)]
pub struct VariableUse {
    pub span: Span,
    pub bound_at: Span,
    pub ty: Type,
}

#[derive(Debug)]
pub enum Meaning<'a> {
    Variable {
        bound_at: Span,
        ty: &'a Type,
    },
    /// By the file or an import, with the place of the name there.
    Declared(Span),
    /// Under its usual spelling.
    BuiltIn(&'a str),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NameKind {
    Game,
    Function,
    Setting,
    Symbol,
    Constant,
}

impl Loaded {
    /// `is_called` says whether the word stands where a game or function would. If it names nothing of
    /// that sort, it may be of the other, as the game in `period(G)` is.
    pub fn meaning(&self, word: Span, is_called: bool) -> Option<Meaning<'_>> {
        if let Some(own) = self.variable_uses.iter().find(|own| own.span == word) {
            return Some(Meaning::Variable { bound_at: own.bound_at, ty: &own.ty });
        }
        let names = &self.rule_file.names;
        let text = self.rule_file.spec.sources.text(word);
        let plain = || match names.plain.get(text) {
            Some((_, declared)) => Some(Meaning::Declared(*declared)),
            None => PHI.contains(&text).then_some(Meaning::BuiltIn(PHI[0])),
        };
        let called = || match names.called.get(text) {
            Some((_, declared)) => Some(Meaning::Declared(*declared)),
            None => names.built_in_calls().find(|own| *own == text).map(Meaning::BuiltIn),
        };
        if is_called { called().or_else(plain) } else { plain().or_else(called) }
    }

    /// The whole of the declaration that a place is in.
    pub fn declaration_around(&self, place: Span) -> Option<Span> {
        self.declarations.iter().copied().find(|whole| whole.contains(place))
    }

    /// What the file and its imports declare, in no order.
    pub fn declared_names(&self) -> impl Iterator<Item = (&str, NameKind)> {
        let names = &self.rule_file.names;
        let plain = names.plain.iter().map(|(name, (meaning, _))| match meaning {
            Plain::Setting(_) => (name.as_str(), NameKind::Setting),
            Plain::Const(_) => (name.as_str(), NameKind::Constant),
            Plain::Symbol(_) => (name.as_str(), NameKind::Symbol),
        });
        let called = names.called.iter().map(|(name, (meaning, _))| match meaning {
            Called::Function(_) => (name.as_str(), NameKind::Function),
            Called::Game(_) => (name.as_str(), NameKind::Game),
        });
        plain.chain(called)
    }

    /// Those that no declaration hides, in no order.
    pub fn built_in_names(&self) -> impl Iterator<Item = (&str, NameKind)> {
        let names = &self.rule_file.names;
        let called = names.built_in_calls().filter(|name| !names.called.contains_key(*name));
        let phi = Some(PHI[0]).filter(|name| !names.plain.contains_key(*name));
        (called.map(|name| (name, NameKind::Function)))
            .chain(phi.map(|name| (name, NameKind::Constant)))
    }
}
