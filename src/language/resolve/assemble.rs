//! Resolves every declaration, whether or not the others are right, and puts the spec together.

use std::collections::{BTreeSet, HashMap};
use std::path::Path;

use super::infer::infer;
use super::meanings::VariableUse;
use super::names::{Declared, Names};
use super::scope::{Attempt, Scope};
use super::users::Users;
use super::{Loaded, Loading, RuleFile, cycles, imports, literal, tables};
use crate::base::source::{Origin, Sources, Span};
use crate::language::diagnostic::Diagnostic;
use crate::language::spec::{
    Body, ConstId, Function, FunctionId, GameId, Item, Setting, SettingId, Spec, Value,
};
use crate::language::syntax::{self, tree};

pub fn load(name: &str, text: &str, loading: Loading) -> Loaded {
    let mut sources = Sources::default();
    let prelude = sources.add(Origin::Prelude, "prelude", include_str!("prelude.game"));
    let prelude = syntax::parse_file(&sources, prelude).declarations;
    let parsed = imports::load(&mut sources, loading.files, Path::new(name), text);
    let mut assembly = Assembly { errors: parsed.errors, ..Assembly::default() };
    let (mut names, mut declared) =
        Names::declare(&prelude, &parsed.declarations, parsed.lost, &mut assembly.errors);
    assembly.read_tables(&mut declared, &mut sources, loading);
    let bodies = infer(&mut names, &declared, &sources);
    assembly.add_definitions(bodies, &names, &declared);
    assembly.add_games_and_claims(&names, &declared, &sources);
    assembly.refuse_cycles(&declared);

    let Assembly { mut spec, mut errors, mut warnings, failed, variable_uses } = assembly;
    errors.retain(|error| !names.is_consequence(error, &sources));
    errors.sort_by_key(|error| error.span);
    errors.dedup();
    warnings.sort_by_key(|warning| warning.span);
    let is_claim = |declaration| matches!(declaration, &tree::Declaration::Claim(_));
    let definitions = parsed.declarations.iter().filter(|(own, _)| !is_claim(own));
    spec.definitions = definitions.map(|(_, span)| *span).collect();
    spec.symbols = names.symbols.clone();
    spec.tables = declared.tables;
    spec.sources = sources;
    let unresolved = Users::new(&spec).closure(failed);
    let declarations = parsed.declarations.iter().map(|(_, span)| *span).collect();
    let rule_file = RuleFile { name: name.to_owned(), spec, warnings, names };
    let mut loaded = Loaded { rule_file, errors, unresolved, declarations, variable_uses };
    loaded.drop_unresolved_claims();
    loaded
}

impl Loaded {
    fn drop_unresolved_claims(&mut self) {
        self.rule_file
            .spec
            .claims
            .retain(|claim| !claim.all_items().iter().any(|item| self.unresolved.contains(item)));
    }
}

#[derive(Default)]
struct Assembly {
    spec: Spec,
    errors: Vec<Diagnostic>,
    warnings: Vec<Diagnostic>,
    /// The declarations that have an error of their own.
    failed: BTreeSet<Item>,
    variable_uses: Vec<VariableUse>,
}

impl Assembly {
    fn read_tables(&mut self, declared: &mut Declared, sources: &mut Sources, loading: Loading) {
        for (index, (_, constant)) in declared.constants.iter().enumerate() {
            let id = ConstId(index);
            let read = match constant {
                tree::Constant::Expr(_) => continue,
                tree::Constant::Table(file) => {
                    tables::load(sources, file, loading, &mut self.warnings)
                        .map(|table| drop(declared.tables.insert(id, table)))
                }
                tree::Constant::Graphs(path) => super::graph_files::load(sources, path, loading)
                    .map(|graphs| drop(declared.graphs.insert(id, graphs))),
            };
            if let Err(error) = read {
                self.errors.push(error);
                self.failed.insert(Item::Const(id));
            }
        }
    }

    /// Settings, constants and functions.
    fn add_definitions(
        &mut self,
        mut bodies: HashMap<Item, Attempt<Body>>,
        names: &Names,
        declared: &Declared,
    ) {
        let mut body = |this: &mut Self, item, span| {
            let attempt = bodies.remove(&item).expect("inference tries every definition");
            this.keep_item(item, attempt).unwrap_or_else(|| stand_in(span))
        };
        for (index, setting) in declared.settings.iter().enumerate() {
            let item = Item::Setting(SettingId(index));
            let values = body(self, item, setting.name.span);
            self.spec.settings.push(Setting {
                name: setting.name.text.clone(),
                span: setting.name.span,
                value_type: names.type_of(item),
                values,
            });
        }
        for (index, (name, _)) in declared.constants.iter().enumerate() {
            let value = body(self, Item::Const(ConstId(index)), name.span);
            self.spec.constants.push(value);
        }
        for (index, function) in declared.functions.iter().enumerate() {
            let item = Item::Function(FunctionId(index));
            let body = body(self, item, function.name.span);
            let signature = &names.functions[index];
            self.spec.functions.push(Function {
                name: function.name.text.clone(),
                kind: signature.kind,
                parameters: function.parameters.iter().map(|own| own.name.text.clone()).collect(),
                result: names.type_of(item),
                body,
            });
        }
    }

    fn add_games_and_claims(&mut self, names: &Names, declared: &Declared, sources: &Sources) {
        for (index, tree) in declared.games.iter().enumerate() {
            let id = GameId(index);
            let mut scope = Scope::new(names, sources);
            let game = self.keep_item(Item::Game(id), scope.run(|scope| scope.game(id, tree)));
            self.spec.games.push(game.unwrap_or_else(|| scope.game_without_rules(id, tree)));
        }
        for tree in &declared.claims {
            let claim = self.keep(Scope::new(names, sources).run(|scope| scope.claim(tree)));
            self.spec.claims.extend(claim);
        }
    }

    fn refuse_cycles(&mut self, declared: &Declared) {
        for (item, error) in cycles::find(&self.spec, declared) {
            self.failed.insert(item);
            self.errors.push(error);
        }
    }

    fn keep<T>(&mut self, attempt: Attempt<T>) -> Option<T> {
        self.warnings.extend(attempt.warnings);
        self.variable_uses.extend(attempt.variable_uses);
        attempt.result.map_err(|errors| self.errors.extend(errors)).ok()
    }

    fn keep_item<T>(&mut self, item: Item, attempt: Attempt<T>) -> Option<T> {
        if attempt.result.is_err() {
            self.failed.insert(item);
        }
        self.keep(attempt)
    }
}

/// Holds the place of a definition that failed, so that the others keep their identifiers.
fn stand_in(span: Span) -> Body {
    Body { expr: literal(Value::List([].into()), span), slots: 0 }
}
