//! Values and positions.

use std::cmp::Ordering;
use std::sync::Arc;

use crate::base::number::{Int, MixedRoots, Real};

/// Games are numbered in order of name, which is how options are sorted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct GameId(pub usize);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct SymbolId(pub usize);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum CoordinateKind {
    Number,
    List,
    Bag,
    Heaps,
}

impl CoordinateKind {
    /// Whether it is a list that is stored in ascending order.
    pub fn is_sorted(self) -> bool {
        matches!(self, Self::Bag | Self::Heaps)
    }
}

/// A whole number is always an `Int`, never a `Real`, so each number has one form.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Value {
    Int(Int),
    Real(Arc<Real>),
    Bool(bool),
    Symbol(SymbolId),
    Tuple(Arc<[Value]>),
    List(Arc<[Value]>),
    Position(Position),
    /// What a table shows where a loopy game has no finite value, with the finite values of the options.
    /// No expression has this value, nor the next.
    Infinite(Arc<[Int]>),
    /// What a table shows for an outcome that is neither P nor N.
    Draw,
}

/// Coordinates in one game. They need not make a legal position.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Component {
    pub game: GameId,
    coordinates: Arc<[Value]>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Position {
    Single(Component),
    /// Sorted, and never of exactly one component.
    Sum(Arc<[Component]>),
}

// The accessors rely on the type checker: a wrong type here is a fault in mexcheck.
impl Value {
    #[inline]
    pub fn int(&self) -> &Int {
        match self {
            Self::Int(value) => value,
            _ => unreachable!("{self:?} was checked to be an int"),
        }
    }

    pub fn real(&self) -> Real {
        match self {
            Self::Real(value) => (**value).clone(),
            _ => self.int().clone().into(),
        }
    }

    #[inline]
    pub fn is_true(&self) -> bool {
        matches!(self, Self::Bool(true))
    }

    pub fn is_endless(&self) -> bool {
        matches!(self, Self::Infinite(_) | Self::Draw)
    }

    pub fn items(&self) -> &[Self] {
        match self {
            Self::Tuple(items) | Self::List(items) => items,
            _ => unreachable!("{self:?} was checked to be a list"),
        }
    }

    pub fn into_position(self) -> Position {
        match self {
            Self::Position(position) => position,
            _ => unreachable!("{self:?} was checked to be a position"),
        }
    }

    /// The order of two values of comparable types: by size for numbers, else dictionary order.
    #[inline]
    pub fn compare(&self, other: &Self) -> Result<Ordering, MixedRoots> {
        match (self, other) {
            (Self::Int(a), Self::Int(b)) => Ok(a.cmp(b)),
            _ => self.compare_compound(other),
        }
    }

    fn compare_compound(&self, other: &Self) -> Result<Ordering, MixedRoots> {
        match (self, other) {
            (Self::Bool(a), Self::Bool(b)) => Ok(a.cmp(b)),
            (Self::Symbol(a), Self::Symbol(b)) => Ok(a.cmp(b)),
            (Self::Position(a), Self::Position(b)) => Ok(a.cmp(b)),
            (Self::Tuple(a) | Self::List(a), Self::Tuple(b) | Self::List(b)) => compare_all(a, b),
            _ => self.real().compare(&other.real()),
        }
    }

    /// The cells of memory that it takes, counting shared parts each time.
    pub fn weight(&self) -> usize {
        let total = |values: &[Self]| 1 + values.iter().map(Self::weight).sum::<usize>();
        match self {
            Self::Int(Int::Small(_)) | Self::Bool(_) | Self::Symbol(_) | Self::Draw => 1,
            Self::Infinite(values) => 1 + values.len(),
            Self::Int(big) => 3 + big.bits() as usize / 256,
            Self::Real(real) => 4 + real.bits() as usize / 64,
            Self::Tuple(items) | Self::List(items) => total(items),
            Self::Position(position) => position.weight(),
        }
    }

    /// Whether a coordinate of this kind stores this list as it is.
    pub fn is_stored_as(&self, kind: CoordinateKind) -> bool {
        let least = Int::from(u32::from(kind == CoordinateKind::Heaps));
        let is_in_order = !kind.is_sorted() || self.items().is_sorted_by_key(Self::int);
        is_in_order && self.items().iter().all(|item| *item.int() >= least)
    }

    /// The size of a coordinate, which orders cases.
    pub fn size(&self, kind: CoordinateKind) -> Int {
        let total = || self.items().iter().fold(Int::ZERO, |sum, item| &sum + item.int());
        match kind {
            CoordinateKind::Number => self.int().clone(),
            CoordinateKind::Heaps => total(),
            CoordinateKind::List | CoordinateKind::Bag => &total() + &self.items().len().into(),
        }
    }
}

fn compare_all(a: &[Value], b: &[Value]) -> Result<Ordering, MixedRoots> {
    for (a, b) in a.iter().zip(b) {
        let order = a.compare(b)?;
        if order.is_ne() {
            return Ok(order);
        }
    }
    Ok(a.len().cmp(&b.len()))
}

impl<T: Into<Int>> From<T> for Value {
    fn from(value: T) -> Self {
        Self::Int(value.into())
    }
}

impl From<Real> for Value {
    fn from(real: Real) -> Self {
        real.as_int().cloned().map_or_else(|| Self::Real(Arc::new(real)), Self::Int)
    }
}

impl<T: Into<Value>> FromIterator<T> for Value {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        Self::List(items.into_iter().map(Into::into).collect())
    }
}

impl Component {
    /// The one place where coordinates are put in order.
    pub fn sorted(
        game: GameId,
        is_unordered: bool,
        kinds: impl Iterator<Item = CoordinateKind>,
        mut coordinates: Arc<[Value]>,
    ) -> Self {
        if is_unordered && !coordinates.is_sorted_by_key(Value::int) {
            Arc::make_mut(&mut coordinates).sort_unstable_by(|a, b| a.int().cmp(b.int()));
        }
        for (index, kind) in kinds.enumerate() {
            if kind.is_sorted() {
                let mut items = coordinates[index].items().to_vec();
                items.retain(|item| kind == CoordinateKind::Bag || !item.int().is_zero());
                items.sort_unstable_by(|a, b| a.int().cmp(b.int()));
                Arc::make_mut(&mut coordinates)[index] = Value::List(items.into());
            }
        }
        Self { game, coordinates }
    }

    pub fn coordinates(&self) -> &[Value] {
        &self.coordinates
    }

    pub fn has_negative_coordinate(&self) -> bool {
        self.coordinates.iter().any(|coordinate| match coordinate {
            Value::Int(number) => number.is_negative(),
            list => list.items().iter().any(|item| item.int().is_negative()),
        })
    }
}

impl Ord for Component {
    fn cmp(&self, other: &Self) -> Ordering {
        let coordinates = || compare_all(&self.coordinates, &other.coordinates);
        self.game.cmp(&other.game).then_with(|| coordinates().expect("coordinates are integers"))
    }
}

impl PartialOrd for Component {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Position {
    pub fn sum(mut components: Vec<Component>) -> Self {
        components.sort_unstable();
        match <[Component; 1]>::try_from(components) {
            Ok([only]) => Self::Single(only),
            Err(components) => Self::Sum(components.into()),
        }
    }

    pub fn components(&self) -> &[Component] {
        match self {
            Self::Single(component) => std::slice::from_ref(component),
            Self::Sum(components) => components,
        }
    }

    pub fn weight(&self) -> usize {
        let coordinates = self.components().iter().flat_map(Component::coordinates);
        1 + self.components().len() + coordinates.map(Value::weight).sum::<usize>()
    }
}

impl Ord for Position {
    fn cmp(&self, other: &Self) -> Ordering {
        self.components().cmp(other.components())
    }
}

impl PartialOrd for Position {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}
