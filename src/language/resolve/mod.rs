//! Names, types and warnings: from syntax trees to a [`Spec`]. Knows no engine.

mod additions;
mod assemble;
mod calls;
mod claims;
mod clauses;
mod cycles;
mod expressions;
mod games;
mod graph_files;
mod imports;
mod infer;
mod meanings;
mod names;
mod octal;
mod operators;
mod scope;
mod sets;
mod tables;
#[cfg(test)]
mod tests;
mod users;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use crate::base::files::{Disk, Files};
use crate::base::meter::Budget;
use crate::base::source::{Origin, Sources, Span};
use crate::language::diagnostic::{DeclarationProblem, Diagnostic, SyntaxProblem, TableProblem};
use crate::language::spec::{Body, Expr, ExprKind, GameId, Item, SettingId, Spec, Type, Value};
use crate::language::syntax::{self, tree};
use meanings::VariableUse;
pub use meanings::{Meaning, NameKind};
use names::Names;
pub use scope::Calls;
use scope::Scope;

type Resolved<T> = Result<T, Diagnostic>;

/// A rule file with all that it imports.
#[derive(Clone, Debug)]
pub struct RuleFile {
    /// The file's name, as given.
    pub name: String,
    pub spec: Spec,
    pub warnings: Vec<Diagnostic>,
    names: Names,
}

/// A rule file as far as it could be resolved, which is what an editor needs.
#[derive(Debug)]
pub struct Loaded {
    /// It has only the claims that are right and use nothing unresolved.
    pub rule_file: RuleFile,
    /// Those of the file in order, then those of each import and table.
    pub errors: Vec<Diagnostic>,
    /// The declarations that have an error, or use one that has. They must not be evaluated.
    pub unresolved: BTreeSet<Item>,
    /// The whole of each declaration that could be parsed.
    declarations: Vec<Span>,
    variable_uses: Vec<VariableUse>,
}

/// The errors in a rule file, and the texts that they point into.
#[derive(Debug)]
pub struct Refusal {
    pub sources: Sources,
    pub errors: Vec<Diagnostic>,
}

/// Where a rule file's imports and tables come from, and what reading a table may cost.
#[derive(Clone, Copy)]
pub struct Loading<'a> {
    pub files: &'a dyn Files,
    pub memory_bytes: u64,
}

impl Loading<'_> {
    /// The whole path and the bytes of a file that is named relative to the one in which `named` stands.
    fn read_beside(
        self,
        sources: &Sources,
        name: &str,
        named: Span,
    ) -> Resolved<(PathBuf, Vec<u8>)> {
        let folder = Path::new(&sources.file(named.file).name).parent().unwrap_or(Path::new(""));
        let path = folder.join(name);
        match self.files.read(&path) {
            Ok(bytes) => Ok((path, bytes)),
            Err(cause) => Err(Diagnostic::new(named, TableProblem::Unreadable { path, cause })),
        }
    }
}

impl Default for Loading<'_> {
    fn default() -> Self {
        Self { files: &Disk, memory_bytes: Budget::default().memory_bytes }
    }
}

impl Loaded {
    /// Imports are found relative to `name`, read as a path.
    pub fn new(name: &str, text: &str, loading: Loading) -> Self {
        assemble::load(name, text, loading)
    }
}

impl RuleFile {
    /// As [`Loaded::new`], but only a file without errors is given.
    pub fn new(name: &str, text: &str, loading: Loading) -> Result<Self, Refusal> {
        let Loaded { rule_file, errors, .. } = Loaded::new(name, text, loading);
        if errors.is_empty() {
            Ok(rule_file)
        } else {
            Err(Refusal { sources: rule_file.spec.sources, errors })
        }
    }

    /// Reads an expression that uses this file's declarations, with its warnings. `label` names it in messages.
    pub fn expression(&mut self, label: &str, text: &str) -> Resolved<(Body, Vec<Diagnostic>)> {
        let file = self.spec.sources.add(Origin::Snippet, label, text);
        let tree = syntax::parse_expression(&self.spec.sources, file)?;
        let mut scope = Scope::new(&self.names, &self.spec.sources);
        let typed = scope.expression(&tree)?;
        Ok((scope.body(typed.expr), scope.warnings))
    }

    /// Reads a position, or bare coordinates in `game`.
    pub fn position(&mut self, label: &str, text: &str, game: Option<GameId>) -> Resolved<Body> {
        let file = self.spec.sources.add(Origin::Snippet, label, text);
        let tree = syntax::parse_expression(&self.spec.sources, file)?;
        let mut scope = Scope::new(&self.names, &self.spec.sources);
        let expr = match (scope.expression(&tree)?, game) {
            (typed, Some(game)) if typed.ty != Type::Position => {
                scope.position(game, vec![typed], tree.span)?
            }
            (typed, _) => scope.require(typed, &Type::Position)?,
        };
        Ok(scope.body(expr))
    }

    /// Adds one claim after the others, and returns its index. A function for it to call may come first.
    pub fn add_claim(&mut self, label: &str, text: &str, calls: Calls) -> Resolved<usize> {
        let file = self.spec.sources.add(Origin::Snippet, label, text);
        let parsed = syntax::parse_file(&self.spec.sources, file);
        if let Some(error) = parsed.errors.into_iter().next() {
            return Err(error);
        }
        let claim = match &parsed.declarations[..] {
            [(tree::Declaration::Claim(claim), _)] => claim,
            [(tree::Declaration::Function(function), _), (tree::Declaration::Claim(claim), _)] => {
                self.add_function(function)?;
                claim
            }
            _ => {
                let line = self.spec.sources.whole_line(file, 1);
                return Err(Diagnostic::new(line, SyntaxProblem::NotOneClaim));
            }
        };
        let mut scope = Scope::new(&self.names, &self.spec.sources);
        scope.calls = calls;
        self.spec.claims.push(scope.claim(claim)?);
        Ok(self.spec.claims.len() - 1)
    }

    /// Whether the file declares a game, `fn` or `value` of this name.
    pub fn declares_called(&self, name: &str) -> bool {
        self.names.called.contains_key(name)
    }

    /// Names for a claim to bind to a game's coordinates: their own, unless the file has given one another meaning.
    pub fn variables_for(&self, game: GameId) -> Vec<String> {
        let mut names: Vec<String> = Vec::new();
        for coordinate in &self.spec[game].coordinates {
            let mut name = coordinate.name.clone();
            while self.names.plain.contains_key(&name) || names.contains(&name) {
                name.push('_');
            }
            names.push(name);
        }
        names
    }

    /// Reads a value for a setting.
    pub fn setting_value(&mut self, setting: SettingId, text: &str) -> Resolved<Body> {
        let name = self.spec[setting].name.clone();
        let file = self.spec.sources.add(Origin::SettingValue, &name, text);
        let tree = syntax::parse_expression(&self.spec.sources, file)?;
        let mut scope = Scope::new(&self.names, &self.spec.sources);
        let typed = scope.beside_setting(&tree, Some(setting))?;
        let expr = scope.require(typed, &self.spec[setting].value_type)?;
        if !self.spec.settings_of(expr.items()).is_empty() {
            return Err(Diagnostic::new(expr.span, DeclarationProblem::ValueUsesSetting));
        }
        Ok(scope.body(expr))
    }
}

fn literal(value: impl Into<Value>, span: Span) -> Expr {
    Expr { kind: ExprKind::Literal(value.into()), span }
}
