//! The variables in view inside one declaration, and the check that a type is the one wanted.

use std::collections::HashMap;

use super::Resolved;
use super::meanings::VariableUse;
use super::names::{Names, Plain};
use crate::base::source::{Sources, Span};
use crate::language::diagnostic::{Diagnostic, Found, NameProblem, Remedy, TypeProblem, Wanted};
use crate::language::operator::Arithmetic;
use crate::language::spec::{Body, Expr, ExprKind, GameId, Item, Slot, Type};
use crate::language::syntax::tree::{Name, Parameter};

pub struct Typed {
    pub expr: Expr,
    pub ty: Type,
}

impl Typed {
    pub fn new(kind: ExprKind, span: Span, ty: Type) -> Self {
        Self { expr: Expr { kind, span }, ty }
    }

    pub fn found(&self) -> Found {
        let is_division = matches!(self.expr.kind, ExprKind::Arithmetic(Arithmetic::Divide, ..));
        Found { span: self.expr.span, ty: self.ty.clone(), is_division }
    }

    pub fn mismatch(&self, wanted: Wanted, remedy: Remedy) -> Diagnostic {
        let problem = TypeProblem::Mismatch { found: self.found(), wanted, remedy };
        Diagnostic::new(self.expr.span, problem)
    }

    pub fn is_not(&self, wanted: Type) -> Diagnostic {
        self.mismatch(Wanted::Type(wanted.clone()), Remedy::ConvertTo(wanted))
    }

    pub fn is_no_number(&self) -> Diagnostic {
        self.mismatch(Wanted::Number, Remedy::ConvertTo(Type::Real))
    }
}

pub struct Variable {
    pub name: Name,
    pub ty: Type,
    pub is_coordinate: bool,
}

/// What a called name means where the file declares a function of that name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Calls {
    AsInTheFile,
    BuiltIn,
}

/// What resolving one declaration gave.
pub struct Attempt<T> {
    pub result: Result<T, Vec<Diagnostic>>,
    pub warnings: Vec<Diagnostic>,
    pub variable_uses: Vec<VariableUse>,
}

pub struct Scope<'a> {
    pub names: &'a Names,
    pub sources: &'a Sources,
    /// Every variable of the declaration, by slot.
    pub variables: Vec<Variable>,
    /// The slots in view under each name, innermost last.
    in_view: HashMap<String, Vec<Slot>>,
    /// The slots in view, in order of binding.
    bound: Vec<Slot>,
    /// The games that bare coordinates could belong to; none means the file's.
    pub current_games: Vec<GameId>,
    /// In the prelude, the user's names are out of view.
    pub in_prelude: bool,
    pub calls: Calls,
    pub types_read: Vec<Item>,
    /// Each place where a variable is bound or read.
    pub mentions: Vec<(Span, Slot)>,
    /// Those that the declaration was resolved past.
    pub errors: Vec<Diagnostic>,
    pub warnings: Vec<Diagnostic>,
}

impl<'a> Scope<'a> {
    pub fn new(names: &'a Names, sources: &'a Sources) -> Self {
        Self {
            names,
            sources,
            variables: Vec::new(),
            in_view: HashMap::new(),
            bound: Vec::new(),
            current_games: Vec::new(),
            in_prelude: false,
            calls: Calls::AsInTheFile,
            types_read: Vec::new(),
            mentions: Vec::new(),
            errors: Vec::new(),
            warnings: Vec::new(),
        }
    }

    pub(super) fn run<T>(&mut self, resolve: impl FnOnce(&mut Self) -> Resolved<T>) -> Attempt<T> {
        let resolved = resolve(self).map_err(|error| self.errors.push(error)).ok();
        let errors = std::mem::take(&mut self.errors);
        let result = resolved.filter(|_| errors.is_empty()).ok_or(errors);
        let variable_use = |(span, slot): &(Span, Slot)| {
            let Variable { name, ty, .. } = &self.variables[*slot];
            VariableUse { span: *span, bound_at: name.span, ty: ty.clone() }
        };
        let variable_uses = self.mentions.iter().map(variable_use).collect();
        Attempt { result, warnings: std::mem::take(&mut self.warnings), variable_uses }
    }

    pub fn body(&self, expr: Expr) -> Body {
        Body { expr, slots: self.variables.len() }
    }

    pub fn type_of(&mut self, item: Item) -> Type {
        self.types_read.push(item);
        self.names.type_of(item)
    }

    pub fn bind(&mut self, name: &Name, ty: Type, is_coordinate: bool) -> Slot {
        let slot = self.variables.len();
        self.variables.push(Variable { name: name.clone(), ty, is_coordinate });
        self.in_view.entry(name.text.clone()).or_default().push(slot);
        self.bound.push(slot);
        // The resolver also binds variables of its own, which stand nowhere in the text.
        if self.sources.text(name.span) == name.text {
            self.mentions.push((name.span, slot));
        }
        slot
    }

    pub fn lookup(&self, name: &str) -> Option<Slot> {
        self.in_view.get(name)?.last().copied()
    }

    pub fn names_in_view(&self) -> impl Iterator<Item = &str> {
        self.bound.iter().map(|slot| self.variables[*slot].name.text.as_str())
    }

    /// Variables bound by `resolve` go out of view afterwards.
    pub fn nested<T>(&mut self, resolve: impl FnOnce(&mut Self) -> T) -> T {
        let outside = self.bound.len();
        let result = resolve(self);
        for slot in self.bound.drain(outside..) {
            self.in_view.get_mut(&self.variables[slot].name.text).and_then(Vec::pop);
        }
        result
    }

    pub fn parameters(
        &mut self,
        parameters: &[Parameter],
        types: &[Type],
        are_coordinates: bool,
    ) -> Resolved<()> {
        let slots = parameters
            .iter()
            .zip(types)
            .map(|(p, ty)| self.bind(&p.name, ty.clone(), are_coordinates));
        let slots: Vec<_> = slots.collect();
        self.refuse_repeats(&slots)
    }

    pub fn refuse_repeats(&self, slots: &[Slot]) -> Resolved<()> {
        let mut seen = HashMap::new();
        for name in slots.iter().map(|slot| &self.variables[*slot].name) {
            if let Some(first) = seen.insert(&name.text, name.span) {
                return Err(Diagnostic::new(name.span, NameProblem::BoundTwice { first }));
            }
        }
        Ok(())
    }

    pub fn global(&self, name: &str) -> Option<Plain> {
        let is_in_view = !self.in_prelude && !self.is_lost(name);
        self.names.plain.get(name).filter(|_| is_in_view).map(|(plain, _)| *plain)
    }

    /// Whether the name's declaration failed, so that nothing is known of what it means.
    pub fn is_lost(&self, name: &str) -> bool {
        !self.in_prelude && self.names.lost.declares(name)
    }

    pub fn require(&self, typed: Typed, wanted: &Type) -> Resolved<Expr> {
        if typed.ty.fits(wanted) { Ok(typed.expr) } else { Err(typed.is_not(wanted.clone())) }
    }
}
