//! A function that is added to a rule file after it has been read, and taking additions back.

use super::names::Called;
use super::scope::Scope;
use super::{Resolved, RuleFile};
use crate::language::diagnostic::{Diagnostic, TypeProblem};
use crate::language::spec::{Body, Function, FunctionId, Item, Type};
use crate::language::syntax::tree;

/// How many claims and functions a file had.
#[derive(Clone, Copy)]
pub struct Mark {
    claims: usize,
    functions: usize,
}

impl RuleFile {
    pub fn mark(&self) -> Mark {
        Mark { claims: self.spec.claims.len(), functions: self.spec.functions.len() }
    }

    /// Forgets what has been added since.
    pub fn rewind(&mut self, Mark { claims, functions }: Mark) {
        self.spec.claims.truncate(claims);
        for function in self.spec.functions.drain(functions..) {
            self.names.called.remove(&function.name);
        }
        self.names.functions.truncate(functions);
    }

    /// It takes over its name from any that was added earlier.
    pub(super) fn add_function(&mut self, function: &tree::Function) -> Resolved<()> {
        let id = FunctionId(self.spec.functions.len());
        let name = &function.name;
        let signature = self.names.signature(function)?;
        let kind = signature.kind;
        self.names.functions.push(signature);
        self.names.called.insert(name.text.clone(), (Called::Function(id), name.span));
        let (body, result) = self.typed_body(id, function).inspect_err(|_| {
            self.names.functions.pop();
            self.names.called.remove(&name.text);
        })?;
        let parameters = function.parameters.iter().map(|own| own.name.text.clone()).collect();
        let name = name.text.clone();
        self.spec.functions.push(Function { name, kind, parameters, result, body });
        Ok(())
    }

    /// A recursive function is read again until its type stops widening.
    fn typed_body(&mut self, id: FunctionId, function: &tree::Function) -> Resolved<(Body, Type)> {
        let mut earlier = Type::Never;
        loop {
            self.names.types.insert(Item::Function(id), earlier.clone());
            let mut scope = Scope::new(&self.names, &self.spec.sources);
            let typed = scope.function_body(id, function)?;
            match typed.ty.join(&earlier) {
                Some(wider) if wider == earlier => return Ok((scope.body(typed.expr), earlier)),
                Some(wider) => earlier = wider,
                None => {
                    let problem = TypeProblem::Unsettled { earlier, later: typed.ty };
                    return Err(Diagnostic::new(function.body.span, problem));
                }
            }
        }
    }
}
