//! Values and positions.

use std::cmp::Ordering;
use std::sync::Arc;

use super::{CoordinateKind, GameId, Spec, SymbolId};
use crate::number::{Int, MixedRoots, Real};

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
            Self::Int(Int::Small(_)) | Self::Bool(_) | Self::Symbol(_) => 1,
            Self::Int(big) => 3 + big.bits() as usize / 256,
            Self::Real(real) => 4 + real.bits() as usize / 64,
            Self::Tuple(items) | Self::List(items) => total(items),
            Self::Position(position) => position.weight(),
        }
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
    pub fn new(spec: &Spec, id: GameId, coordinates: impl Into<Arc<[Value]>>) -> Self {
        let (game, mut coordinates) = (&spec[id], coordinates.into());
        if game.unordered && !coordinates.is_sorted_by_key(Value::int) {
            Arc::make_mut(&mut coordinates).sort_unstable_by(|a, b| a.int().cmp(b.int()));
        }
        for (index, coordinate) in game.coordinates.iter().enumerate() {
            if let CoordinateKind::Bag | CoordinateKind::Heaps = coordinate.kind {
                let mut items = coordinates[index].items().to_vec();
                items
                    .retain(|item| coordinate.kind == CoordinateKind::Bag || !item.int().is_zero());
                items.sort_unstable_by(|a, b| a.int().cmp(b.int()));
                Arc::make_mut(&mut coordinates)[index] = Value::List(items.into());
            }
        }
        Self { game: id, coordinates }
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

/// Values as a user would write them.
impl Spec {
    pub fn show(&self, value: &Value) -> String {
        match value {
            Value::Int(number) => number.to_string(),
            Value::Real(number) => number.to_string(),
            Value::Bool(truth) => truth.to_string(),
            Value::Symbol(symbol) => self[*symbol].clone(),
            Value::Tuple(items) => format!("({})", self.show_all(items)),
            Value::List(items) => format!("[{}]", self.show_all(items)),
            Value::Position(position) => self.show_in_full(position),
        }
    }

    fn show_all(&self, values: &[Value]) -> String {
        values.iter().map(|value| self.show(value)).collect::<Vec<_>>().join(", ")
    }

    /// For a message: long lists are cut short, and 1099511627775 reads `2^40 - 1`.
    pub fn show_briefly(&self, value: &Value) -> String {
        match value {
            Value::Int(number) if number.bits() > 400 && number.readable().len() > 100 => {
                format!("a number of {} bits", number.bits())
            }
            Value::Int(number) => number.readable(),
            Value::Tuple(items) => format!("({})", self.show_several(items)),
            Value::List(items) => format!("[{}]", self.show_several(items)),
            Value::Position(position) => self.show_position(position),
            _ => self.show(value),
        }
    }

    /// Briefly, with commas between and no brackets around.
    pub fn show_several(&self, values: &[Value]) -> String {
        const MOST: usize = 40;
        let mut shown: Vec<_> = values.iter().take(MOST).map(|v| self.show_briefly(v)).collect();
        if values.len() > MOST {
            shown.push(format!("… {} more", values.len() - MOST));
        }
        shown.join(", ")
    }

    /// A tuple, or bare if there is one value: how a case or coordinates are written.
    pub fn show_case(&self, values: &[Value]) -> String {
        match values {
            [only] => self.show_briefly(only),
            _ => format!("({})", self.show_several(values)),
        }
    }

    pub fn show_position(&self, position: &Position) -> String {
        self.show_parts(position, Self::show_several)
    }

    /// With nothing cut short.
    pub fn show_in_full(&self, position: &Position) -> String {
        self.show_parts(position, Self::show_all)
    }

    fn show_parts(
        &self,
        position: &Position,
        coordinates: fn(&Self, &[Value]) -> String,
    ) -> String {
        let show = |part: &Component| {
            format!("{}({})", self[part.game].name, coordinates(self, part.coordinates()))
        };
        match position.components() {
            [] => "the empty sum".into(),
            parts => parts.iter().map(show).collect::<Vec<_>>().join(" + "),
        }
    }
}
