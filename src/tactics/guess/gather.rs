//! Fills a table, within a budget.

use std::ops::ControlFlow::{Break, Continue};

use itertools::Itertools;

use super::{Features, SampleTable};
use crate::base::limits::Limit;
use crate::base::meter::Budget;
use crate::base::number::Int;
use crate::language::spec::{
    CoordinateKind, ExprKind, GameId, Item, Position, Settings, Spec, Value,
};
use crate::search::FastPaths;
use crate::search::dense::SharedTables;
use crate::semantics::cases::{self, Axis};
use crate::semantics::{Evaluated, Interpreter, Stop, ValueKind};

/// How far each heap is followed alone, and how many other points are drawn, beyond the whole sizes.
const DEEP_HEAPS: u64 = 300;
const DEEP_POINTS: u64 = 3_000;

/// How large a table to try for.
#[derive(Clone, Copy, Debug)]
pub struct Extent {
    points: usize,
    /// For one number, where each point tends to cost more than the last.
    heaps: usize,
    steps: u64,
    /// For three numbers or more, the cells of a larger box from which some further points are drawn.
    deep_cells: usize,
}

impl Extent {
    pub const BRIEF: Self = Self { points: 4_000, heaps: 2_048, steps: 5_000_000, deep_cells: 0 };
    pub const MEDIUM: Self = Self { points: 4_000, heaps: 2_048, steps: 40_000_000, deep_cells: 0 };
    pub const LARGE: Self =
        Self { points: 60_000, heaps: 16_384, steps: 60_000_000, deep_cells: 3_000_000 };

    /// For each of this many tables that are to make one.
    pub fn shared(self, tables: usize) -> Self {
        let share = |whole: usize| whole / tables.min(16);
        Self {
            points: share(self.points),
            heaps: share(self.heaps),
            steps: self.steps / 4,
            deep_cells: 0,
        }
    }
}

/// `None` if it is neither a truth nor a machine integer.
pub fn cell(value: &Value) -> Option<i64> {
    match value {
        Value::Bool(truth) => Some((*truth).into()),
        Value::Int(number) => number.to_i64().filter(|number| number.unsigned_abs() < 1 << 62),
        _ => None,
    }
}

/// Where values come from.
pub struct Source<'a> {
    pub spec: &'a Spec,
    pub settings: &'a Settings,
    pub budget: &'a Budget,
    pub extent: Extent,
    pub features: &'a Features,
}

impl Source<'_> {
    /// A table over a game's positions, whose coordinates have these names.
    /// `value_kind` is what the values are read from, if that is known.
    pub fn of_game(
        &self,
        game: GameId,
        names: &[String],
        value_kind: Option<ValueKind>,
        value: impl Fn(&mut Interpreter, &Position) -> Evaluated<Value>,
    ) -> Evaluated<SampleTable> {
        let axes = cases::axes_of(&self.spec[game]);
        let shared = SharedTables::default();
        let fast = FastPaths::new(self.spec, self.settings, self.budget, &shared);
        fast.allow(self.budget.scaled(self.extent.steps));
        let tables = &fast.dense;
        let mut filled = tables.snapshot();
        let mut interpreter = self.interpreter();
        let mut filled_side = 0;
        if let Some(value_kind) = value_kind.filter(|_| self.spec[game].is_on_numbers()) {
            let side = self.side(axes.len());
            let mut meter = self.budget.meter(2 * self.extent.steps);
            // A box that is too dear leaves the one before it.
            let deep = (self.extent.deep_cells as f64).powf(1.0 / axes.len() as f64) as usize;
            let deeper =
                [(side + deep) / 2, deep].into_iter().filter(|own| axes.len() > 2 && *own > side);
            for side in [side / 16, side / 4, side / 2, side].into_iter().chain(deeper) {
                if tables
                    .fill(game, value_kind.full(), &vec![side as i64 + 2; axes.len()], &mut meter)
                    .is_err()
                {
                    break;
                }
                filled = tables.snapshot();
                filled_side = if filled.is_empty() { 0 } else { side as u64 };
            }
            interpreter = interpreter.trusting(&filled);
        } else {
            interpreter = interpreter.trusting(&fast);
        }
        let of_case = |interpreter: &mut Interpreter, case: &[Value]| match Position::if_sorted(
            self.spec, game, case,
        ) {
            Some(position) if interpreter.is_position(&position)? => {
                value(interpreter, &position).map(Some)
            }
            _ => Ok(None),
        };
        let mut table =
            self.of_cases(&axes, names, [Item::Game(game)], &mut interpreter, of_case)?;
        if self.extent.deep_cells > 0 && axes.len() > 2 && table.names_points && table.len() > 0 {
            interpreter.meter.allow(self.budget.scaled(self.extent.steps / 8));
            let is_unordered = self.spec[game].unordered;
            let stored = |point: Vec<i64>| {
                if is_unordered { point.into_iter().sorted().collect() } else { point }
            };
            for point in deep_points(&table, filled_side).into_iter().map(stored).unique() {
                let case = point.iter().copied().map(Value::from).collect_vec();
                match of_case(&mut interpreter, &case) {
                    Ok(found) => found
                        .as_ref()
                        .and_then(cell)
                        .into_iter()
                        .for_each(|own| table.push(&point, own)),
                    Err(_) => break,
                }
            }
        }
        Ok(table)
    }

    pub fn interpreter(&self) -> Interpreter<'_> {
        Interpreter::new(self.spec, self.settings.clone(), self.budget.meter(self.extent.steps))
    }

    fn side(&self, axes: usize) -> usize {
        ((self.extent.points as f64).powf(1.0 / axes as f64) as usize).min(self.extent.heaps)
    }

    /// A table of whole sizes, up to the extent, the budget, or a value that does not fit.
    /// `value` gives `None` for what is no case. Constants are borrowed from `items`.
    pub fn of_cases(
        &self,
        axes: &[Axis],
        names: &[String],
        items: impl IntoIterator<Item = Item>,
        interpreter: &mut Interpreter,
        value: impl Fn(&mut Interpreter, &[Value]) -> Evaluated<Option<Value>>,
    ) -> Evaluated<SampleTable> {
        let is_on_numbers = axes.iter().all(|axis| axis.kind == CoordinateKind::Number);
        let mut table = SampleTable::new(self.features.columns(axes, names), is_on_numbers);
        table.constants = self.constants(items);
        let first = axes.iter().map(|axis| axis.least).max().unwrap_or(0);
        let mut last = first + if is_on_numbers { self.side(axes.len()) as u64 } else { 200 };
        let mut last_with_a_point = first;
        for size in first.. {
            let whole = table.len();
            let flow = cases::each_of_size(axes, size, &mut |case| {
                let found = interpreter
                    .meter
                    .spend(20)
                    .map_err(Box::from)
                    .and_then(|()| value(interpreter, case));
                match found {
                    Ok(None) => {}
                    // With many coordinates, one size can be vastly larger than the last.
                    Ok(Some(_)) if table.len() > 8 * self.extent.points => return Break(None),
                    Ok(Some(found)) => {
                        let Some((point, cell)) = self.features.point(case).zip(cell(&found))
                        else {
                            return Break(None);
                        };
                        table.is_of_truths = matches!(found, Value::Bool(_));
                        table.push(&point, cell);
                    }
                    Err(stop) => return Break(Some(stop)),
                }
                Continue(())
            });
            match flow {
                Continue(()) => table.upto = size,
                Break(Some(stop))
                    if whole == 0 || !matches!(*stop, Stop::Limit(Limit::Work | Limit::Memory)) =>
                {
                    return Err(stop);
                }
                Break(_) => {
                    table.truncate(whole);
                    break;
                }
            }
            if table.len() > whole {
                last_with_a_point = size;
            }
            table.is_whole = table.len() > 0 && size >= last && 2 * last_with_a_point < size;
            // A `where` may rule out all of the first sizes.
            last += u64::from(table.len() == 0);
            if size >= last || table.len() >= self.extent.points {
                break;
            }
        }
        Ok(table)
    }

    /// The settings' numbers, then those that are written in the rules.
    pub fn constants(&self, items: impl IntoIterator<Item = Item>) -> Vec<i64> {
        const MOST: usize = 4;
        let written = self
            .spec
            .closure(items)
            .into_iter()
            .flat_map(|item| self.spec.expressions(item))
            .flat_map(|expr| expr.descendants());
        let written = written.filter_map(|expr| {
            if let ExprKind::Literal(value) = &expr.kind { Some(value) } else { None }
        });
        let set = self.settings.0.iter().map(|(_, value)| value);
        let numbers = set.chain(written).filter_map(|value| {
            if let Value::Int(number) = value { Int::to_i64(number) } else { None }
        });
        numbers.filter(|number| (2..1 << 40).contains(number)).unique().take(MOST).collect()
    }
}

/// Points beyond the table's whole sizes: first spread over a box, and then along each axis.
fn deep_points(table: &SampleTable, side: u64) -> Vec<Vec<i64>> {
    let count = table.columns.len();
    // Steps by irrational shares of the side line up with no period.
    let spread = |step: u64| {
        let coordinate =
            |root: usize| (step as f64 * (root as f64 + 2.0).cbrt().sqrt()).fract() * side as f64;
        (0..count).map(|axis| coordinate(axis) as i64).collect_vec()
    };
    let along = |(axis, heap): (usize, u64)| {
        let mut point = table.point(0).to_vec();
        point[axis] = heap as i64;
        point
    };
    let is_beyond = |point: &Vec<i64>| point.iter().any(|own| *own > table.upto as i64);
    let is_off_the_axes =
        |point: &Vec<i64>| point.iter().zip(table.point(0)).filter(|(a, b)| a != b).count() > 1;
    let within = (1..=DEEP_POINTS).map(spread).filter(is_off_the_axes);
    let on_axes = itertools::iproduct!(0..count, table.upto + 1..=DEEP_HEAPS).map(along);
    within.chain(on_axes).filter(is_beyond).collect()
}
