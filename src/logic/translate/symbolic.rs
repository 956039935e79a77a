//! The language's values, made of terms.

use super::extreme::Extreme;
use super::reals::Quadratic;
use crate::base::number::Int;
use crate::language::spec::{Component, CoordinateKind, GameId, Position, Spec, SymbolId, Value};
use crate::logic::term::{Assignment, Binder, Linear, Term, Var, coding};

#[derive(Clone, Debug)]
pub enum Symbolic {
    Int(Term),
    /// An int.
    Extreme(Extreme),
    Real(Quadratic),
    Bool(Term),
    /// The symbol's number.
    Symbol(Term),
    /// A tuple, or a list whose length is known.
    Items(Vec<Symbolic>),
    Stream(Stream),
    /// A list of naturals, with its length if that is known wherever it is in scope.
    Coded {
        list: Term,
        length: Option<usize>,
    },
    /// The sum of a list of positions whose length varies.
    ManyParts(Stream),
    /// The Zeckendorf summands of a natural.
    Summands(Term),
    /// Sums of parts, under conditions of which exactly one holds.
    Position(Vec<(Term, Vec<Part>)>),
    /// Something with no symbolic form, which only the interpreter can use.
    Opaque(Value),
}

/// A component of a position, with its coordinates as written. A list with a negative item is -1.
#[derive(Clone, Debug)]
pub struct Part {
    pub game: GameId,
    pub coordinates: Vec<Term>,
}

/// A list whose length varies.
#[derive(Clone, Debug)]
pub struct Stream {
    pub branches: Vec<Branch>,
    pub fidelity: Fidelity,
}

/// How much of a list its branches keep, taken one after another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fidelity {
    /// Only which items it has.
    Members,
    /// Also how often it has each.
    Repeats,
    Order,
}

/// `item`, for each value of `binders` that satisfies `guard`.
#[derive(Clone, Debug)]
pub struct Branch {
    pub binders: Vec<Binder>,
    pub guard: Term,
    pub item: Symbolic,
}

/// A longer constant list is left to the interpreter.
const LONGEST_LIST: usize = 4096;

fn is_manageable(term: &Term) -> bool {
    const DEEPEST: usize = 1_000;
    const LONGEST_NUMBER_BITS: u64 = 1 << 14;
    let Linear { parts, constant } = term.linear();
    term.depth() <= DEEPEST
        && parts
            .iter()
            .map(|(factor, _)| factor)
            .chain([&constant])
            .all(|number| number.bits() <= LONGEST_NUMBER_BITS)
}

fn constant_list(list: &Term) -> Option<Value> {
    let is_constant =
        list.free().is_empty() && !list.has_application() && list.range().is_natural();
    let code = is_constant.then(|| Assignment::default().value(list).ok())??;
    Some(coding::decode(&code).into_iter().collect())
}

impl Stream {
    pub fn of(branch: Branch) -> Self {
        Self { branches: vec![branch], fidelity: Fidelity::Order }
    }

    pub fn keeps_repeats(&self) -> bool {
        self.fidelity >= Fidelity::Repeats
    }

    pub fn has_loop(&self) -> bool {
        self.branches.iter().any(|branch| !branch.binders.is_empty())
    }

    /// As its items, if all of them are always there.
    pub fn into_list(self) -> Symbolic {
        let is_there = |branch: &Branch| branch.guard.as_bool() == Some(true);
        if self.fidelity == Fidelity::Order
            && !self.has_loop()
            && self.branches.iter().all(is_there)
        {
            return Symbolic::Items(self.branches.into_iter().map(|branch| branch.item).collect());
        }
        Symbolic::Stream(self)
    }

    fn renamed(&self, fresh: &[(Var, Term)]) -> Self {
        Self {
            branches: self.branches.iter().map(|branch| branch.renamed(fresh)).collect(),
            ..*self
        }
    }
}

impl Part {
    pub fn map(&self, change: impl FnMut(&Term) -> Term) -> Self {
        Self { game: self.game, coordinates: self.coordinates.iter().map(change).collect() }
    }

    pub fn constant(&self, spec: &Spec) -> Option<Component> {
        let kinds = spec[self.game].kinds();
        let constant = |(kind, term): (_, &Term)| match term.as_int() {
            _ if kind == CoordinateKind::Number => term.as_int().cloned().map(Value::Int),
            Some(code) if code.is_negative() => None,
            _ => constant_list(term),
        };
        let coordinates: Option<Vec<_>> = kinds.zip(&self.coordinates).map(constant).collect();
        Some(Component::new(spec, self.game, coordinates?))
    }
}

impl Symbolic {
    pub fn single(part: Part) -> Self {
        Self::Position(vec![(true.into(), vec![part])])
    }

    pub fn is_extreme(&self) -> bool {
        matches!(self, Self::Extreme(_))
    }

    pub fn of(value: &Value) -> Self {
        let part = |component: &Component| {
            let natural =
                |item: &Value| (!item.int().is_negative()).then(|| Term::int(item.int().clone()));
            let number = |value: &Value| match value {
                Value::Int(number) => Some(Term::int(number.clone())),
                list => list.items().iter().map(natural).collect::<Option<_>>().map(Term::list),
            };
            Some(Part {
                game: component.game,
                coordinates: component.coordinates().iter().map(number).collect::<Option<_>>()?,
            })
        };
        match value {
            Value::Int(number) => Self::Int(Term::int(number.clone())),
            Value::Real(real) => Self::Real(Quadratic::constant(real)),
            Value::Bool(truth) => Self::Bool((*truth).into()),
            Value::Symbol(symbol) => Self::Symbol(Term::int(symbol.0)),
            Value::Infinite(_) | Value::Draw => Self::Opaque(value.clone()),
            _ if value.weight() > LONGEST_LIST => Self::Opaque(value.clone()),
            Value::Tuple(items) | Value::List(items) => {
                Self::Items(items.iter().map(Self::of).collect())
            }
            Value::Position(position) => match position.components().iter().map(part).collect() {
                Some(parts) => Self::Position(vec![(true.into(), parts)]),
                None => Self::Opaque(value.clone()),
            },
        }
    }

    /// Its value, if it has no variables. A tuple comes back as a list, which evaluates alike.
    pub fn constant(&self, spec: &Spec) -> Option<Value> {
        Some(match self {
            Self::Int(term) => term.as_int()?.clone().into(),
            Self::Real(real) => real.as_constant()?.into(),
            Self::Bool(term) => Value::Bool(term.as_bool()?),
            Self::Symbol(term) => Value::Symbol(SymbolId(term.as_int().and_then(Int::to_usize)?)),
            Self::Items(items) => {
                Value::List(items.iter().map(|item| item.constant(spec)).collect::<Option<_>>()?)
            }
            Self::Position(alternatives) => {
                let [(_, parts)] = alternatives.as_slice() else { return None };
                Value::Position(Position::sum(
                    parts.iter().map(|part| part.constant(spec)).collect::<Option<_>>()?,
                ))
            }
            Self::Opaque(value) => value.clone(),
            Self::Coded { list, .. } => constant_list(list)?,
            Self::Stream(_) | Self::ManyParts(_) | Self::Summands(_) | Self::Extreme(_) => {
                return None;
            }
        })
    }

    /// Whether it is small enough to go on with. `room` is how many more parts it may have.
    pub fn fits(&self, room: &mut usize) -> bool {
        let mut take = |parts: usize| room.checked_sub(parts).map(|left| *room = left).is_some();
        take(1)
            && match self {
                Self::Int(term)
                | Self::Bool(term)
                | Self::Symbol(term)
                | Self::Summands(term)
                | Self::Coded { list: term, .. } => is_manageable(term),
                Self::Real(real) => real.terms().into_iter().all(is_manageable),
                Self::Items(items) => items.iter().all(|item| item.fits(room)),
                Self::Stream(stream) | Self::ManyParts(stream) => {
                    stream.branches.iter().all(|branch| branch.item.fits(room))
                }
                Self::Position(alternatives) => {
                    alternatives.iter().all(|(_, parts)| take(parts.len()))
                }
                Self::Extreme(extreme) => {
                    extreme.terms().iter().all(|term| take(1) && is_manageable(term))
                }
                Self::Opaque(_) => true,
            }
    }

    /// What the user calls a variable that is free within it.
    fn name_of(&self, var: Var) -> Option<&str> {
        match self {
            Self::Int(term)
            | Self::Bool(term)
            | Self::Symbol(term)
            | Self::Summands(term)
            | Self::Coded { list: term, .. } => term.name_of(var),
            Self::Real(real) => real.terms().into_iter().find_map(|term| term.name_of(var)),
            Self::Items(items) => items.iter().find_map(|item| item.name_of(var)),
            Self::Stream(stream) | Self::ManyParts(stream) => {
                stream.branches.iter().find_map(|branch| branch.name_of(var))
            }
            Self::Position(alternatives) => {
                let parts = alternatives.iter().flat_map(|(_, parts)| parts);
                parts.flat_map(|part| &part.coordinates).find_map(|term| term.name_of(var))
            }
            Self::Opaque(_) | Self::Extreme(_) => None,
        }
    }

    /// The replacements must be fresh variables, so that no inner binder captures one.
    pub fn renamed(&self, fresh: &[(Var, Term)]) -> Self {
        let rename = |term: &Term| term.substitute(fresh);
        match self {
            Self::Int(term) => Self::Int(rename(term)),
            Self::Extreme(extreme) => Self::Extreme(extreme.map(&mut |term| rename(term))),
            Self::Real(real) => Self::Real(real.map(rename)),
            Self::Bool(term) => Self::Bool(rename(term)),
            Self::Symbol(term) => Self::Symbol(rename(term)),
            Self::Summands(term) => Self::Summands(rename(term)),
            Self::Items(items) => {
                Self::Items(items.iter().map(|item| item.renamed(fresh)).collect())
            }
            Self::Stream(stream) => Self::Stream(stream.renamed(fresh)),
            Self::ManyParts(stream) => Self::ManyParts(stream.renamed(fresh)),
            Self::Coded { list, length } => Self::Coded { list: rename(list), length: *length },
            Self::Position(alternatives) => {
                let part = |part: &Part| part.map(rename);
                Self::Position(
                    alternatives
                        .iter()
                        .map(|(when, parts)| (rename(when), parts.iter().map(part).collect()))
                        .collect(),
                )
            }
            Self::Opaque(_) => self.clone(),
        }
    }
}

impl Branch {
    pub fn always(item: Symbolic) -> Self {
        Self { binders: Vec::new(), guard: true.into(), item }
    }

    /// What the user calls one of its binders, or a variable that is free within it.
    pub fn name_of(&self, var: Var) -> Option<&str> {
        let uppers = self.binders.iter().map(|binder| &binder.upper);
        let in_clauses =
            std::iter::once(&self.guard).chain(uppers).find_map(|term| term.name_of(var));
        in_clauses.or_else(|| self.item.name_of(var))
    }

    /// Renames its own binders too, if they are among the replaced.
    pub fn renamed(&self, fresh: &[(Var, Term)]) -> Self {
        let binder = |binder: &Binder| Binder {
            var: Term::from(binder.var).substitute(fresh).as_var().unwrap_or(binder.var),
            upper: binder.upper.substitute(fresh),
        };
        Self {
            binders: self.binders.iter().map(binder).collect(),
            guard: self.guard.substitute(fresh),
            item: self.item.renamed(fresh),
        }
    }
}
