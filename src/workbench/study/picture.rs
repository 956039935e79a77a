//! The numbers that a plot shows.

use std::cmp::Ordering;

use rustc_hash::FxHashMap;

use super::Study;
use crate::base::limits::Limit;
use crate::base::number::{Int, Real};
use crate::language::spec::{Claim, ClaimClause, Component, Value};
use crate::language::undefined::Cause;
use crate::semantics::{CaseOutcome, Evaluated, Interpreter, Stop, Undefined, cases};

const MOST_SLICES: usize = 9;

/// An index into [`Picture::levels`].
pub type Level = u32;

pub struct Picture {
    pub upto: u64,
    /// The distinct values, ascending.
    pub levels: Vec<Value>,
    pub marks: Marks,
    /// The name of the claim whose failures are marked.
    pub claim: Option<String>,
}

/// One of the distinct values.
struct Distinct {
    height: f64,
    value: Value,
    /// Its place in the order in which the values were met.
    met: Level,
}

pub enum Marks {
    /// Against the heap, or against the size of a position that has a list.
    Scatter(Vec<Point>),
    /// Over the first two coordinates.
    Slices(Vec<Slice>),
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Point {
    pub size: u64,
    pub level: Level,
    pub fails: bool,
}

pub struct Slice {
    /// The values of the other coordinates.
    pub rest: Vec<u64>,
    /// The cell of (x, y) is `x * (upto + 1) + y`.
    pub cells: Vec<Option<Level>>,
    pub failures: Vec<usize>,
}

impl Picture {
    pub fn failures(&self) -> usize {
        match &self.marks {
            Marks::Scatter(points) => points.iter().filter(|point| point.fails).count(),
            Marks::Slices(slices) => slices.iter().map(|slice| slice.failures.len()).sum(),
        }
    }
}

/// A value's height, which is near enough for drawing.
pub fn height(value: &Value) -> f64 {
    const SCALE: i64 = 1 << 20;
    let approximate =
        |number: &Int| number.to_string().parse::<f64>().unwrap_or(0.0).clamp(-1e307, 1e307);
    match value {
        Value::Bool(truth) => u8::from(*truth).into(),
        Value::Infinite(_) | Value::Draw => f64::INFINITY,
        _ => value
            .real()
            .times(&Real::from(Int::from(SCALE)))
            .map_or(0.0, |scaled| approximate(&scaled.floor()) / SCALE as f64),
    }
}

impl Study<'_> {
    pub fn usual_plot_size(self) -> u64 {
        let game = &self.spec[self.game];
        match game.coordinates.len() {
            1 if game.is_on_numbers() => 200,
            2 if game.is_on_numbers() => 63,
            _ => 15,
        }
    }

    /// Whether the claim's open variables can stand for this game's coordinates.
    pub fn can_mark(self, claim: &Claim) -> bool {
        let is_other_game =
            |clause| matches!(clause, &ClaimClause::Every { game, .. } if game != self.game);
        claim.open_kinds().eq(self.axes().iter().map(|axis| axis.kind))
            && !claim.clauses.iter().any(is_other_game)
    }

    /// `claim` must be one that [`Self::can_mark`].
    pub fn picture(self, upto: u64, claim: Option<&Claim>) -> Evaluated<Picture> {
        let game = &self.spec[self.game];
        let axes = self.axes();
        let mut seen = FxHashMap::default();
        let mut look = |interpreter: &mut Interpreter,
                        coordinates: &[Value],
                        value: Value|
         -> Evaluated<(Level, bool)> {
            let value =
                if let Value::Infinite(_) = value { Value::Infinite([].into()) } else { value };
            if !matches!(value, Value::Int(_) | Value::Real(_) | Value::Bool(_))
                && !value.is_endless()
            {
                let cause = Cause::NotPlottable {
                    quantity: self.name().into(),
                    value: self.spec.show_briefly(&value),
                };
                let undefined = Undefined { span: game.span, cause, within: None };
                return Err(Box::new(Stop::Undefined(undefined)));
            }
            let fails = match claim {
                Some(claim) => matches!(
                    interpreter.try_claim(
                        claim,
                        Component::new(self.spec, self.game, coordinates).coordinates()
                    )?,
                    CaseOutcome::Bad(_)
                ),
                None => false,
            };
            let next = seen.len() as Level;
            Ok((*seen.entry(value).or_insert(next), fails))
        };
        let mut marks = if axes.len() == 1 || !game.is_on_numbers() {
            let mut points = Vec::new();
            self.each_value::<Box<Stop>>(upto, &mut |interpreter, coordinates, value| {
                let (level, fails) = look(interpreter, coordinates, value)?;
                points.push(Point {
                    size: cases::greatest_size(&axes, coordinates).to_u64().unwrap_or(0),
                    level,
                    fails,
                });
                Ok(())
            })?;
            Marks::Scatter(points)
        } else {
            let others = axes.len() as u32 - 2;
            let depth = (0..MOST_SLICES as u64)
                .take_while(|depth| (depth + 1).saturating_pow(others) <= MOST_SLICES as u64)
                .last()
                .unwrap_or(0);
            let bounds: Vec<_> =
                (0..axes.len()).map(|axis| if axis < 2 { upto } else { depth.min(upto) }).collect();
            let mut slices = std::collections::BTreeMap::new();
            self.each_in_box::<Box<Stop>>(
                &bounds,
                true,
                &mut |interpreter, coordinates, value| {
                    let (level, fails) = look(interpreter, coordinates, value)?;
                    let side = upto as usize + 1;
                    let number = |value: &Value| value.int().to_u64().unwrap_or(0);
                    let rest: Vec<_> = coordinates[2..].iter().map(number).collect();
                    let slice = slices.entry(rest).or_insert_with_key(|rest: &Vec<u64>| Slice {
                        rest: rest.clone(),
                        cells: vec![None; side * side],
                        failures: Vec::new(),
                    });
                    let cell =
                        number(&coordinates[0]) as usize * side + number(&coordinates[1]) as usize;
                    slice.cells[cell] = Some(level);
                    slice.failures.extend(fails.then_some(cell));
                    Ok(())
                },
            )?;
            Marks::Slices(slices.into_values().collect())
        };
        let distinct = |(value, met)| Distinct { height: height(&value), value, met };
        let mut levels: Vec<_> = seen.into_iter().map(distinct).collect();
        if levels.iter().any(|level| level.height.abs() > 1e300 && !level.value.is_endless()) {
            return Err(Limit::PlottedValue.into());
        }
        let is_integer = |level: &Distinct| matches!(level.value, Value::Int(_));
        levels.sort_by(|a, b| match (a.height.total_cmp(&b.height), &a.value, &b.value) {
            (Ordering::Equal, Value::Int(a), Value::Int(b)) => a.cmp(b),
            (order, ..) => order.then(is_integer(b).cmp(&is_integer(a))).then(a.met.cmp(&b.met)),
        });
        let mut ranks = vec![0; levels.len()];
        levels.iter().zip(0..).for_each(|(level, rank)| ranks[level.met as usize] = rank);
        let rank = |level: &mut Level| *level = ranks[*level as usize];
        match &mut marks {
            Marks::Scatter(points) => {
                points.iter_mut().map(|point| &mut point.level).for_each(rank)
            }
            Marks::Slices(slices) => {
                slices.iter_mut().flat_map(|slice| &mut slice.cells).flatten().for_each(rank)
            }
        }
        let levels = levels.into_iter().map(|level| level.value).collect();
        Ok(Picture { upto, levels, marks, claim: claim.map(|claim| claim.name.clone()) })
    }
}
