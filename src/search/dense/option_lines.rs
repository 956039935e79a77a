//! The targets of a position's moves as lines of points, for a game whose every rule follows one.

use rustc_hash::FxHashMap;

use super::machine::{LANES, LaneMachine};
use super::plans::{MovePlans, PLAYABLE};
use super::store::DenseTables;
use super::table::Shape;
use crate::language::spec::{Component, GameId, Position, Spec, Value};
use crate::semantics::ValueKind;

/// The box is never stored, so it may have nearly as many cells as a [`Shape`] can count.
const BITS_OF_A_CELL: usize = 39;

/// Evenly spaced points, of which some may be ruled out by `where`.
pub struct OptionLine {
    pub rule: usize,
    /// The first cell and the stride, which together name the line.
    pub first: i64,
    pub stride: i64,
    pub count: usize,
    /// Whether the points are still to be sorted, so that two may be one position.
    pub is_mirrored: bool,
    start: Vec<i64>,
    step: Vec<i64>,
}

impl OptionLine {
    fn point(&self, index: usize) -> impl Iterator<Item = i64> {
        self.start.iter().zip(&self.step).map(move |(start, step)| start + step * index as i64)
    }

    pub fn ends(&self) -> [Vec<i64>; 2] {
        [0, self.count - 1].map(|index| self.point(index).collect())
    }

    pub fn target(&self, spec: &Spec, game: GameId, index: usize) -> Position {
        let coordinates: Vec<_> = self.point(index).map(Value::from).collect();
        Position::Single(Component::new(spec, game, coordinates))
    }
}

pub struct OptionLines {
    shape: Shape,
    plans: MovePlans,
    is_unordered: bool,
    /// The plans' outputs for a block of lanes, by its first cell.
    blocks: FxHashMap<i64, Vec<i64>>,
}

impl OptionLines {
    pub fn new(tables: &DenseTables, game: GameId) -> Option<Self> {
        // As in misère play, no move may lead to a sum.
        let ruleset = tables.ruleset(game, ValueKind::Misere)?;
        let count = ruleset.coordinates.len();
        let shape = Shape::new(vec![1 << (BITS_OF_A_CELL / count).min(24); count])?;
        let is_unordered = tables.spec[game].unordered;
        let plans = MovePlans::new(&ruleset, &shape, is_unordered)?;
        plans.are_lines().then(|| Self { shape, plans, is_unordered, blocks: FxHashMap::default() })
    }

    pub fn bytes(&self) -> u64 {
        (self.blocks.len() * self.plans.bytecode.outputs.len() * LANES * size_of::<i64>()) as u64
    }

    /// `None` unless the point is a position whose rules are defined.
    pub fn at(&mut self, point: &[i64]) -> Option<Vec<OptionLine>> {
        let Self { shape, plans, is_unordered, blocks } = self;
        point.iter().zip(&shape.extents).all(|(own, extent)| own < extent).then_some(())?;
        let last = point.len() - 1;
        let lanes = LANES.min(shape.extents[last] as usize);
        let lane = point[last] as usize % lanes;
        let outputs = blocks.entry(shape.index(point) - lane as i64).or_insert_with(|| {
            let mut inputs: Vec<_> = point.iter().map(|own| (*own, 0)).collect();
            inputs[last] = (point[last] - lane as i64, 1);
            let mut outputs = Vec::new();
            LaneMachine::new(&plans.bytecode).run(&inputs, lanes, &[], &mut outputs);
            outputs
        });
        let output = |column: usize| outputs[column * lanes + lane];
        let point_of = |cell: i64| Vec::from_iter(shape.point(cell));
        let line = |plan: usize| {
            let count = usize::try_from(output(1 + 3 * plan)).ok().filter(|count| *count > 0)?;
            let (first, stride) = (output(2 + 3 * plan), output(3 + 3 * plan));
            let start = point_of(first);
            let second = point_of(if count > 1 { first + stride } else { first });
            let step = second.iter().zip(&start).map(|(second, start)| second - start).collect();
            let rule = plans.plans[plan].0;
            Some(OptionLine { rule, first, stride, count, is_mirrored: *is_unordered, start, step })
        };
        (output(0) == PLAYABLE).then(|| (0..plans.plans.len()).filter_map(line).collect())
    }
}
