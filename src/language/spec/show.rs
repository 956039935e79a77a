//! Values as a user would write them.

use itertools::Itertools;

use super::{Component, GameId, Position, Spec, Value};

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
            Value::Infinite(values) if values.is_empty() => "∞".into(),
            Value::Infinite(values) => format!("∞({})", values.iter().join(",")),
            Value::Draw => "draw".into(),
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

    /// A single position of `game` is just its coordinates.
    pub fn show_within(&self, game: GameId, position: &Position) -> String {
        match position {
            Position::Single(own) if own.game == game => self.show_case(own.coordinates()),
            _ => self.show_position(position),
        }
    }

    pub fn show_position(&self, position: &Position) -> String {
        self.show_parts(position, Self::show_several, 6)
    }

    /// With nothing cut short.
    pub fn show_in_full(&self, position: &Position) -> String {
        self.show_parts(position, Self::show_all, usize::MAX)
    }

    /// A part that comes at least `fewest_counted` times is written once, with its count.
    fn show_parts(
        &self,
        position: &Position,
        coordinates: fn(&Self, &[Value]) -> String,
        fewest_counted: usize,
    ) -> String {
        let show = |part: &Component| {
            format!("{}({})", self[part.game].name, coordinates(self, part.coordinates()))
        };
        let with_repeats = |(count, part): (usize, &Component)| match count {
            _ if count < fewest_counted => vec![show(part); count].join(" + "),
            _ => format!("{count} × {}", show(part)),
        };
        match position.components() {
            [] => "the empty sum".into(),
            parts => parts.iter().dedup_with_count().map(with_repeats).join(" + "),
        }
    }
}
