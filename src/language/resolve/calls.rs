//! Calls: of functions, games, valuations and built-ins.

use super::Resolved;
use super::names::Called;
use super::names::PHI;
use super::scope::{Calls, Scope, Typed};
use crate::base::source::Span;
use crate::language::builtins::{Builtin, Shape, Signature};
use crate::language::diagnostic::{
    Arity, Diagnostic, NameProblem, Remedy, TypeProblem, UnknownCall, Wanted,
};
use crate::language::spec::{
    CoordinateKind, Coordinates, Expr, ExprKind, FunctionId, FunctionKind, GameId, Item,
    PeriodPart, Type, Valuation,
};
use crate::language::syntax::tree::{self, Name};

impl Scope<'_> {
    pub fn call(&mut self, name: &Name, arguments: &[tree::Expr], span: Span) -> Resolved<Typed> {
        if self.is_lost(&name.text) {
            return Err(self.unknown_function(name));
        }
        let declared = self
            .names
            .called
            .get(&name.text)
            .filter(|(called, _)| {
                !self.in_prelude
                    && (self.calls == Calls::AsInTheFile || matches!(called, Called::Game(_)))
            })
            .map(|(called, _)| *called);
        let called =
            declared.or_else(|| self.names.prelude.get(&name.text).copied().map(Called::Function));
        match (called, Valuation::named(&name.text), Builtin::named(&name.text)) {
            (Some(Called::Game(game)), ..) => {
                let coordinates = self.each(arguments)?;
                Ok(Typed { expr: self.position(game, coordinates, span)?, ty: Type::Position })
            }
            (Some(Called::Function(function)), ..) => {
                self.function(name, function, arguments, span)
            }
            (_, Some(valuation), _) => {
                let ty = match valuation {
                    Valuation::Options | Valuation::Components => Type::list(Type::Position),
                    Valuation::Grundy | Valuation::Misere | Valuation::Remoteness => Type::Int,
                    Valuation::Genus => Type::Tuple(vec![Type::Int, Type::list(Type::Int)]),
                    _ => Type::Bool,
                };
                let position = self.valued_position(name, None, arguments, span)?;
                Ok(Typed::new(ExprKind::Valuation(valuation, position.into()), span, ty))
            }
            (.., Some(builtin)) => self.builtin_on(builtin, &Vec::from_iter(arguments), span),
            _ => match PeriodPart::ALL.into_iter().find(|part| part.name() == name.text) {
                Some(part) => self.period(part, arguments, span),
                None => Err(self.unknown_function(name)),
            },
        }
    }

    fn period(&self, part: PeriodPart, arguments: &[tree::Expr], span: Span) -> Resolved<Typed> {
        let misused =
            || Diagnostic::new(span, NameProblem::NeedsOneHeapGame { function: part.name() });
        let [tree::Expr { kind: tree::ExprKind::Name(name), .. }] = arguments else {
            return Err(misused());
        };
        let game = self.names.game_named(name)?;
        match &self.names.games[game.0].coordinates[..] {
            [only] if only.kind == CoordinateKind::Number => {
                Ok(Typed::new(ExprKind::Period(part, game), span, Type::Int))
            }
            _ => Err(misused()),
        }
    }

    pub fn callable_names(&self) -> impl Iterator<Item = &str> {
        self.names.called.keys().map(String::as_str).chain(self.names.built_in_calls())
    }

    fn unknown_function(&self, name: &Name) -> Diagnostic {
        let text = name.text.as_str();
        let is_value =
            self.lookup(text).is_some() || self.global(text).is_some() || PHI.contains(&text);
        let unknown = match is_value {
            true => UnknownCall::IsValue,
            false => {
                UnknownCall::Other { nearest: self.names.nearest(text, self.callable_names()) }
            }
        };
        Diagnostic::new(name.span, NameProblem::NoSuchFunction(unknown))
    }

    fn function(
        &mut self,
        name: &Name,
        id: FunctionId,
        arguments: &[tree::Expr],
        span: Span,
    ) -> Resolved<Typed> {
        let signature = &self.names.functions[id.0];
        let arguments = match signature.kind {
            FunctionKind::Value(game) => {
                vec![self.valued_position(name, Some(game), arguments, span)?]
            }
            FunctionKind::Class => vec![self.valued_position(name, None, arguments, span)?],
            FunctionKind::Plain => {
                let count = signature.parameters.len();
                if arguments.len() != count {
                    let problem = TypeProblem::ArgumentCount {
                        function: name.text.clone(),
                        wanted: Arity::Exactly(count),
                        given: arguments.len(),
                        declared: Some(self.names.called[&name.text].1),
                    };
                    return Err(Diagnostic::new(span, problem));
                }
                let argument = |(argument, ty): (&tree::Expr, &Type)| {
                    let typed = self.expression(argument)?;
                    let could_be_marked = *ty == Type::Int
                        && !matches!(typed.ty, Type::Tuple(_) | Type::Symbol | Type::Real);
                    if could_be_marked && !typed.ty.fits(ty) {
                        let remedy = Remedy::MarkParameter { function: name.text.clone() };
                        return Err(typed.mismatch(Wanted::Type(Type::Int), remedy));
                    }
                    self.require(typed, ty)
                };
                arguments
                    .iter()
                    .zip(&signature.parameters)
                    .map(argument)
                    .collect::<Resolved<_>>()?
            }
        };
        Ok(Typed::new(ExprKind::Call(id, arguments), span, self.type_of(Item::Function(id))))
    }

    /// A valuation's argument: a position, or coordinates in `own` game or the current one.
    fn valued_position(
        &mut self,
        name: &Name,
        own: Option<GameId>,
        arguments: &[tree::Expr],
        span: Span,
    ) -> Resolved<Expr> {
        let mut arguments = self.each(arguments)?;
        if let [Typed { ty: Type::Position | Type::Never, .. }] = arguments.as_slice() {
            return Ok(arguments.remove(0).expr);
        }
        let game = match (own, self.current_games.as_slice(), self.names.games.len()) {
            (Some(game), ..) | (None, &[game], _) => game,
            (None, [], 1) if !self.names.lost.may_declare_game() => GameId(0),
            (None, _, 0) => {
                let problem = NameProblem::NoGame { valuation: name.text.clone() };
                return Err(Diagnostic::new(span, problem));
            }
            (None, candidates, _) => {
                let example = &self.names.games[candidates.first().map_or(0, |game| game.0)].name;
                let problem = NameProblem::UnclearGame {
                    valuation: name.text.clone(),
                    example: example.clone(),
                    coordinates: arguments.iter().map(|argument| argument.expr.span).collect(),
                };
                return Err(Diagnostic::new(span, problem));
            }
        };
        self.position(game, arguments, span)
    }

    /// A position from one value for each coordinate, or from one tuple or list of them all.
    pub fn position(&mut self, game: GameId, mut given: Vec<Typed>, span: Span) -> Resolved<Expr> {
        let wanted: Vec<_> =
            self.names.games[game.0].coordinates.iter().map(|c| c.kind.value_type()).collect();
        let position = |coordinates| Expr { kind: ExprKind::Position(game, coordinates), span };
        let is_packed = |typed: &mut Typed| match typed.ty {
            Type::Tuple(_) => true,
            Type::List(_) | Type::Never => wanted.len() > 1,
            _ => false,
        };
        let alone = given.len() == 1;
        if let Some(packed) = given.pop_if(|typed| alone && is_packed(typed)) {
            match (packed.expr.kind, packed.ty) {
                (ExprKind::Tuple(items), Type::Tuple(types)) => {
                    given =
                        items.into_iter().zip(types).map(|(expr, ty)| Typed { expr, ty }).collect();
                }
                (kind, ty) => {
                    match (&kind, &ty) {
                        (_, Type::Tuple(types)) => {
                            self.names.require_arity(game, types.len(), span)?
                        }
                        (ExprKind::List(items), _) => {
                            self.names.require_arity(game, items.len(), span)?
                        }
                        _ => {}
                    }
                    let is_list =
                        matches!(ty, Type::List(_)) && wanted.iter().all(|each| *each == wanted[0]);
                    let shape =
                        if is_list { Type::list(wanted[0].clone()) } else { Type::Tuple(wanted) };
                    let packed = self.require(Typed::new(kind, packed.expr.span, ty), &shape)?;
                    if self.names.games[game.0].coordinates.iter().any(|own| own.is_set) {
                        return Ok(self.unpacked(game, packed, span));
                    }
                    return Ok(position(Coordinates::Packed(packed.into())));
                }
            }
        }
        self.names.require_arity(game, given.len(), span)?;
        let each = given.into_iter().zip(&wanted).map(|(typed, ty)| self.require(typed, ty));
        Ok(self.with_sets(game, each.collect::<Resolved<_>>()?, span))
    }

    pub fn builtin_on(
        &mut self,
        builtin: Builtin,
        arguments: &[&tree::Expr],
        span: Span,
    ) -> Resolved<Typed> {
        let arguments =
            arguments.iter().map(|argument| self.expression(argument)).collect::<Resolved<_>>()?;
        self.builtin(builtin, arguments, span)
    }

    pub fn builtin(&self, builtin: Builtin, arguments: Vec<Typed>, span: Span) -> Resolved<Typed> {
        let is_of_positions =
            |first: &Typed| first.ty == Type::Position || first.ty == Type::list(Type::Position);
        let first_known = arguments.iter().find(|argument| argument.ty != Type::Never);
        let builtin = match builtin {
            Builtin::Sum if first_known.is_some_and(is_of_positions) => Builtin::DisjunctiveSum,
            other => other,
        };
        let signature = builtin.signature();
        let most = signature.parameters.len();
        let count = arguments.len();
        let shapes = match signature.parameters {
            [Shape::List(item)] if signature.spreads && count >= 2 => vec![**item; count],
            _ if builtin == Builtin::Sqrt && count == 1 && arguments[0].ty == Type::Real => {
                return Err(arguments[0].mismatch(Wanted::Type(Type::Int), Remedy::MoveRootUp));
            }
            _ if signature.spreads && count == 1 && arguments[0].ty == Type::Int => {
                return Err(arguments[0].mismatch(Wanted::ListOrNumbers, Remedy::GiveSeveral));
            }
            all if (most - signature.optional..=most).contains(&count) => all.to_vec(),
            _ => {
                let problem = TypeProblem::ArgumentCount {
                    function: builtin.name().into(),
                    wanted: arity(signature),
                    given: count,
                    declared: None,
                };
                return Err(Diagnostic::new(span, problem));
            }
        };
        let mut variable = Type::Never;
        for (argument, shape) in arguments.iter().zip(&shapes) {
            if !unify(*shape, &argument.ty, &mut variable) {
                let ty = instantiate(*shape, &variable);
                return Err(match shape {
                    Shape::Number | Shape::Real => argument.is_no_number(),
                    Shape::List(Shape::Number) => {
                        argument.mismatch(Wanted::ListOfNumbers, Remedy::ConvertTo(ty))
                    }
                    _ => argument.is_not(ty),
                });
            }
        }
        // `sum([])` is 0, so it cannot pass for a value of just any type. But until the types are final,
        // the items may yet turn out to be positions.
        if builtin == Builtin::Sum || builtin == Builtin::Product {
            let is_empty_list =
                arguments.iter().all(|argument| argument.ty == Type::list(Type::Never));
            if is_empty_list && self.names.types_are_final {
                variable = Type::Int;
            }
        }
        let arguments = arguments.into_iter().map(|argument| argument.expr).collect();
        Ok(Typed::new(
            ExprKind::Builtin(builtin, arguments),
            span,
            instantiate(signature.result, &variable),
        ))
    }
}

fn arity(signature: Signature) -> Arity {
    match signature.parameters {
        _ if signature.spreads => Arity::ListOrNumbers,
        [Shape::List(_)] => Arity::OneList,
        all if signature.optional > 0 => Arity::LastOptional(all.len()),
        all => Arity::Exactly(all.len()),
    }
}

/// Whether a type has a shape. Widens the signature's type variable to fit.
fn unify(shape: Shape, ty: &Type, variable: &mut Type) -> bool {
    match shape {
        Shape::Number if !ty.fits(&Type::Real) => false,
        Shape::Item | Shape::Number => variable.join(ty).map(|joined| *variable = joined).is_some(),
        Shape::Pair if ty.fits(&Type::list(Type::Int)) => true,
        Shape::List(inner) => ty.item().is_some_and(|item| unify(*inner, &item, variable)),
        fixed => ty.fits(&instantiate(fixed, variable)),
    }
}

fn instantiate(shape: Shape, variable: &Type) -> Type {
    match shape {
        Shape::Int => Type::Int,
        Shape::Real => Type::Real,
        Shape::Bool => Type::Bool,
        Shape::Position => Type::Position,
        Shape::Pair => Type::Tuple(vec![Type::Int; 2]),
        Shape::Item | Shape::Number => variable.clone(),
        Shape::List(item) => Type::list(instantiate(*item, variable)),
    }
}
