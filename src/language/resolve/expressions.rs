//! Literals, names, lists and conditionals.

use super::names::PHI;
use super::names::Plain;
use super::scope::{Scope, Typed};
use super::{Resolved, literal};
use crate::base::limits::{NUMBER_BITS, TYPE_PARTS};
use crate::base::number::{Int, Real};
use crate::base::source::Span;
use crate::language::builtins::Builtin;
use crate::language::diagnostic::{
    Diagnostic, NameProblem, Parts, SyntaxProblem, TypeProblem, UnknownValue,
};
use crate::language::operator::Arithmetic;
use crate::language::spec::{Expr, ExprKind, Item, SettingId, Type, Value};
use crate::language::syntax::tree::{self, ExprKind as Syntax, Infix, Name};

/// Of a convention's symbols, in the error for a name that is none of them.
const MOST_SYMBOLS_NAMED: usize = 40;

impl Scope<'_> {
    pub fn expression(&mut self, tree: &tree::Expr) -> Resolved<Typed> {
        let span = tree.span;
        let typed = match &tree.kind {
            Syntax::Number(digits, decimals) => number(digits, *decimals, span)?,
            Syntax::Bool(truth) => {
                Typed { expr: literal(Value::Bool(*truth), span), ty: Type::Bool }
            }
            Syntax::Name(name) => self.name(name)?,
            Syntax::Call(name, arguments) => self.call(name, arguments, span)?,
            Syntax::Parenthesised(inner) => self.expression(inner)?,
            Syntax::Tuple(items) => {
                let (items, types) =
                    self.each(items)?.into_iter().map(|item| (item.expr, item.ty)).unzip();
                Typed::new(ExprKind::Tuple(items), span, Type::Tuple(types))
            }
            Syntax::List(items) => {
                let items = self.each(items)?;
                self.list_of(items, span)?
            }
            Syntax::Comprehension(item, clauses) => self.nested(|scope| {
                let clauses = scope.clauses(clauses)?;
                let item = scope.expression(item)?;
                Ok(Typed::new(
                    ExprKind::Comprehension(item.expr.into(), clauses),
                    span,
                    Type::list(item.ty),
                ))
            })?,
            Syntax::Floor(inner) => self.builtin_on(Builtin::Floor, &[inner], span)?,
            Syntax::Ceiling(inner) => self.builtin_on(Builtin::Ceil, &[inner], span)?,
            Syntax::Index(list, index) => self.index(list, index, span)?,
            Syntax::Not(inner) => {
                Typed::new(ExprKind::Not(self.typed(inner, &Type::Bool)?.into()), span, Type::Bool)
            }
            Syntax::Negate(inner) => {
                let inner = self.expression(inner)?;
                let ty = inner.ty.clone();
                let zero = literal(0, span);
                let operand = self.require_number(inner)?;
                Typed::new(
                    ExprKind::Arithmetic(Arithmetic::Subtract, zero.into(), operand.into()),
                    span,
                    ty,
                )
            }
            Syntax::Binary(operator, at, left, right) => {
                self.binary(*operator, *at, left, right, span)?
            }
            Syntax::Chain(first, rest) => self.chain(first, rest, span)?,
            Syntax::If(condition, yes, no) => {
                let condition = self.typed(condition, &Type::Bool)?;
                let yes = self.expression(yes)?;
                let no = self.expression(no)?;
                let ty = self.common_type(Parts::Branches, [&yes, &no])?;
                Typed::new(
                    ExprKind::If(condition.into(), yes.expr.into(), no.expr.into()),
                    span,
                    ty,
                )
            }
            Syntax::Let(pattern, value, body) => self.nested(|scope| {
                let binding = scope.binding(pattern, value)?;
                let body = scope.expression(body)?;
                Ok(Typed::new(ExprKind::Let(binding.into(), body.expr.into()), span, body.ty))
            })?,
        };
        if typed.ty.size() > TYPE_PARTS {
            return Err(Diagnostic::new(span, TypeProblem::TooLarge));
        }
        Ok(typed)
    }

    pub fn each(&mut self, trees: &[tree::Expr]) -> Resolved<Vec<Typed>> {
        trees.iter().map(|tree| self.expression(tree)).collect()
    }

    pub fn typed(&mut self, tree: &tree::Expr, wanted: &Type) -> Resolved<Expr> {
        let typed = self.expression(tree)?;
        self.require(typed, wanted)
    }

    pub fn require_number(&self, typed: Typed) -> Resolved<Expr> {
        if typed.ty.fits(&Type::Real) { Ok(typed.expr) } else { Err(typed.is_no_number()) }
    }

    /// A list, and the type of its items.
    pub fn list(&mut self, tree: &tree::Expr) -> Resolved<(Expr, Type)> {
        let list = self.expression(tree)?;
        match list.ty.item() {
            Some(item) => Ok((list.expr, item)),
            None => Err(list.is_not(Type::list(Type::Never))),
        }
    }

    fn list_of(&self, items: Vec<Typed>, span: Span) -> Resolved<Typed> {
        let ty = Type::list(self.common_type(Parts::Items, &items)?);
        Ok(Typed::new(ExprKind::List(items.into_iter().map(|item| item.expr).collect()), span, ty))
    }

    pub fn common_type<'t>(
        &self,
        role: Parts,
        parts: impl IntoIterator<Item = &'t Typed>,
    ) -> Resolved<Type> {
        let mut common = Type::Never;
        let mut witness = None;
        for part in parts {
            let Some(joined) = common.join(&part.ty) else {
                let problem = TypeProblem::Disagreement {
                    parts: role,
                    found: part.ty.clone(),
                    earlier: common,
                    witness,
                };
                return Err(Diagnostic::new(part.expr.span, problem));
            };
            if joined != common {
                common = joined;
                witness = Some(part.expr.span);
            }
        }
        Ok(common)
    }

    fn name(&mut self, name: &Name) -> Resolved<Typed> {
        let (kind, ty) = match (self.lookup(&name.text), self.global(&name.text)) {
            (Some(slot), _) => {
                self.mentions.push((name.span, slot));
                (ExprKind::Local(slot), self.variables[slot].ty.clone())
            }
            (_, Some(Plain::Setting(id))) => {
                (ExprKind::Setting(id), self.type_of(Item::Setting(id)))
            }
            (_, Some(Plain::Const(id))) => (ExprKind::Const(id), self.type_of(Item::Const(id))),
            (_, Some(Plain::Symbol(id))) => (ExprKind::Literal(Value::Symbol(id)), Type::Symbol),
            _ if self.is_lost(&name.text) => return Err(self.unknown_name(name)),
            _ if PHI.contains(&name.text.as_str()) => {
                (ExprKind::Literal(Real::phi().into()), Type::Real)
            }
            _ => return Err(self.unknown_name(name)),
        };
        Ok(Typed::new(kind, name.span, ty))
    }

    fn unknown_name(&self, name: &Name) -> Diagnostic {
        let text = name.text.as_str();
        let is_variable = |letter: char| self.lookup(letter.encode_utf8(&mut [0; 4])).is_some();
        let unknown = if self.callable_names().any(|called| called == text) {
            UnknownValue::IsFunction
        } else if text.chars().all(is_variable) {
            UnknownValue::IsProduct
        } else {
            let known = self.names_in_view().chain(self.names.plain.keys().map(String::as_str));
            let nearest = self.names.nearest(text, known.chain(["phi", "true", "false"]));
            UnknownValue::Other { nearest }
        };
        Diagnostic::new(name.span, NameProblem::NoSuchValue(unknown))
    }

    /// The setting that an operand names, if it is one.
    pub fn setting_named(&self, tree: &tree::Expr) -> Option<SettingId> {
        let Syntax::Name(name) = &tree.without_parentheses().kind else { return None };
        match self.global(&name.text) {
            Some(Plain::Setting(id)) if self.lookup(&name.text).is_none() => Some(id),
            _ => None,
        }
    }

    /// An operand that meets a setting. Beside a convention, a name must be one of its symbols.
    pub fn beside_setting(
        &mut self,
        tree: &tree::Expr,
        setting: Option<SettingId>,
    ) -> Resolved<Typed> {
        let Some(symbols) = setting.and_then(|setting| self.names.conventions.get(&setting)) else {
            return self.expression(tree);
        };
        let spelt =
            |symbol: &crate::language::spec::SymbolId| self.names.symbols[symbol.0].as_str();
        match &tree.without_parentheses().kind {
            Syntax::List(items) => {
                let items = items
                    .iter()
                    .map(|item| self.beside_setting(item, setting))
                    .collect::<Resolved<_>>()?;
                self.list_of(items, tree.span)
            }
            Syntax::Name(name) => {
                if let Some(symbol) = symbols.iter().find(|symbol| spelt(symbol) == name.text) {
                    return Ok(Typed {
                        expr: literal(Value::Symbol(*symbol), name.span),
                        ty: Type::Symbol,
                    });
                }
                if self.lookup(&name.text).is_some()
                    || matches!(self.global(&name.text), Some(Plain::Setting(_) | Plain::Const(_)))
                {
                    return self.expression(tree);
                }
                let known = symbols.iter().map(spelt);
                let problem = NameProblem::NoSuchSymbol {
                    nearest: self.names.nearest(&name.text, known.clone()),
                    symbols: known.take(MOST_SYMBOLS_NAMED).map(String::from).collect(),
                };
                Err(Diagnostic::new(name.span, problem))
            }
            _ => self.expression(tree),
        }
    }

    fn index(&mut self, list: &tree::Expr, index: &tree::Expr, span: Span) -> Resolved<Typed> {
        if let Syntax::Binary(Infix::Range, _, first, last) = &index.without_parentheses().kind {
            return self.builtin_on(Builtin::Slice, &[list, first, last], span);
        }
        let mut list = self.expression(list)?;
        let index = self.expression(index)?;
        if let Type::Tuple(types) = &list.ty {
            let fixed = match &index.expr.kind {
                ExprKind::Literal(Value::Int(place)) => {
                    place.to_usize().and_then(|place| types.get(place).cloned())
                }
                _ => None,
            };
            let common = || types.iter().try_fold(Type::Never, |common, next| common.join(next));
            list.ty = fixed.or_else(common).map_or(list.ty.clone(), Type::list);
        }
        self.builtin(Builtin::Index, vec![list, index], span)
    }
}

fn number(digits: &str, decimals: usize, span: Span) -> Resolved<Typed> {
    // A decimal is reduced to lowest terms at once, which takes quadratic time.
    let longest = if decimals == 0 { NUMBER_BITS as usize * 3 / 10 } else { 10_000 };
    let whole = Some(digits)
        .filter(|digits| digits.len() <= longest)
        .and_then(|digits| Int::parse(digits, 10));
    let Some(whole) = whole else {
        return Err(Diagnostic::new(span, SyntaxProblem::NumberLength { most_digits: longest }));
    };
    Ok(match decimals {
        0 => Typed { expr: literal(whole, span), ty: Type::Int },
        _ => Typed {
            expr: literal(Real::ratio(whole, Int::from(10).pow(decimals as u64)), span),
            ty: Type::Real,
        },
    })
}
