//! The types of settings, constants and functions, which may depend on each other.

use super::names::{Declared, Names};
use super::scope::{Attempt, Scope, Typed};
use super::{Resolved, literal};
use crate::base::source::Sources;
use crate::language::diagnostic::{DeclarationProblem, Diagnostic, TypeProblem};
use crate::language::spec::{
    Body, ConstId, Expr, FunctionId, FunctionKind, Item, SettingId, Type, Value,
};
use crate::language::syntax::tree;
use std::collections::{BTreeSet, HashMap, VecDeque};

/// Infers the types of settings, constants and functions, and gives their bodies.
pub(super) fn infer(
    names: &mut Names,
    declared: &Declared,
    sources: &Sources,
) -> HashMap<Item, Attempt<Body>> {
    let has_error = |round: &HashMap<Item, Attempt<Body>>| {
        round.values().any(|attempt| attempt.result.is_err())
    };
    // The first round settles what recursion returns; only then can `sum` of nothing be an int.
    let first = widen(names, declared, sources);
    let first_types = names.types.clone();
    names.types_are_final = true;
    let second = widen(names, declared, sources);
    if has_error(&first) && has_error(&second) {
        // A definition that failed has no type, and taking it for an int would cause more errors.
        names.types = first_types;
        names.types_are_final = false;
        return first;
    }
    second
}

/// Each type starts as [`Type::Never`] and only widens. A declaration is resolved again whenever a
/// type that it read has changed.
fn widen(
    names: &mut Names,
    declared: &Declared,
    sources: &Sources,
) -> HashMap<Item, Attempt<Body>> {
    let settings = (0..declared.settings.len()).map(|index| Item::Setting(SettingId(index)));
    let constants = (0..declared.constants.len()).map(|index| Item::Const(ConstId(index)));
    let functions = (0..declared.functions.len()).map(|index| Item::Function(FunctionId(index)));
    let mut pending: VecDeque<Item> = settings.chain(constants).chain(functions).collect();
    let mut readers: HashMap<Item, BTreeSet<Item>> = HashMap::new();
    let mut attempts = HashMap::new();
    while let Some(item) = pending.pop_front() {
        let mut scope = Scope::new(names, sources);
        let mut inferred = Type::Never;
        let mut attempt = scope.run(|scope| {
            let (expr, found) = scope.definition(item, declared)?;
            inferred = found;
            Ok(scope.body(expr))
        });
        for read in scope.types_read {
            readers.entry(read).or_default().insert(item);
        }
        let earlier = names.type_of(item);
        match inferred.join(&earlier) {
            Some(wider) if wider != earlier => {
                names.types.insert(item, wider);
                pending.extend(readers.remove(&item).into_iter().flatten());
            }
            Some(_) => {}
            // Its users were checked against the earlier type, which would be wrong when they ran.
            None => {
                attempt.result = attempt.result.and_then(|body| {
                    let problem = TypeProblem::Unsettled { earlier, later: inferred };
                    Err(vec![Diagnostic::new(body.expr.span, problem)])
                })
            }
        }
        attempts.insert(item, attempt);
    }
    attempts
}

impl Scope<'_> {
    /// The expression that defines a setting, constant or function, and the type of its value.
    fn definition(&mut self, item: Item, declared: &Declared) -> Resolved<(Expr, Type)> {
        let typed = match item {
            Item::Setting(id) => return self.setting(id, declared),
            Item::Const(id) => match declared.constants[id.0].1 {
                tree::Constant::Expr(expr) => self.expression(expr)?,
                tree::Constant::Graphs(path) => {
                    let graphs = declared.graphs.get(&id).cloned();
                    let graphs = graphs.unwrap_or_else(|| Value::List([].into()));
                    let graph = Type::list(Type::list(Type::Int));
                    return Ok((literal(graphs, path.span), Type::list(graph)));
                }
                tree::Constant::Table(file) => {
                    // A table that cannot be read has the same type as any other.
                    let items = declared.tables.get(&id).map(|table| table.items.clone());
                    let items = items.unwrap_or_else(|| Value::List([].into()));
                    return Ok((literal(items, file.path.span), Type::list(Type::list(Type::Int))));
                }
            },
            Item::Function(id) => self.function_body(id, declared.functions[id.0])?,
            Item::Game(_) => unreachable!("a game has no type to infer"),
        };
        Ok((typed.expr, typed.ty))
    }

    pub(super) fn function_body(
        &mut self,
        id: FunctionId,
        function: &tree::Function,
    ) -> Resolved<Typed> {
        let signature = &self.names.functions[id.0];
        self.in_prelude = signature.kind == FunctionKind::Class;
        if let FunctionKind::Value(game) = signature.kind {
            self.current_games = vec![game];
        }
        let are_coordinates = signature.kind != FunctionKind::Plain;
        self.parameters(&function.parameters, &signature.parameters, are_coordinates)?;
        self.expression(&function.body)
    }

    fn setting(&mut self, id: SettingId, declared: &Declared) -> Resolved<(Expr, Type)> {
        let setting = &declared.settings[id.0];
        let Some(values) = setting.values else {
            let symbols = self.names.conventions[&id].iter().map(|symbol| Value::Symbol(*symbol));
            return Ok((literal(symbols.collect::<Value>(), setting.name.span), Type::Symbol));
        };
        let (list, item) = self.list(values)?;
        if item == Type::Bool || item == Type::Position || item == Type::Symbol {
            return Err(Diagnostic::new(list.span, DeclarationProblem::ParamOfType(item)));
        }
        Ok((list, item))
    }
}
