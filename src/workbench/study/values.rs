//! A quantity at every position up to a size.

use std::ops::ControlFlow::{Break, Continue};

use super::Study;
use crate::base::limits::{Limit, SHOWN_POSITIONS};
use crate::base::meter::Budget;
use crate::language::spec::{Component, Position, Value};
use crate::search::dense::DenseTables;
use crate::semantics::cases::{self, Axis};
use crate::semantics::{Interpreter, Stop};

pub const USUAL_TABLE_SIZE: u64 = 15;

/// Given each position's coordinates and value. An error ends the walk.
pub type Visit<'a, E> = &'a mut dyn FnMut(&mut Interpreter, &[Value], Value) -> Result<(), E>;

fn stopped<E: From<Box<Stop>>>(limit: Limit) -> E {
    Box::<Stop>::from(limit).into()
}

impl Study<'_> {
    pub fn axes(self) -> Vec<Axis> {
        cases::axes_of(&self.spec[self.game])
    }

    /// Numbers go in dictionary order, and lists in order of size.
    pub fn each_value<E: From<Box<Stop>>>(self, upto: u64, visit: Visit<E>) -> Result<(), E> {
        if self.spec[self.game].is_on_numbers() {
            return self.each_in_box(&vec![upto; self.axes().len()], false, visit);
        }
        let axes = self.axes();
        if cases::count(&axes, upto) > SHOWN_POSITIONS as f64 {
            return Err(stopped(Limit::ShownPositions));
        }
        self.with_interpreter(|interpreter, _| {
            let mut each = |coordinates: &[Value]| {
                self.visit(interpreter, coordinates, false, visit).map_or_else(Break, Continue)
            };
            (0..=upto)
                .try_for_each(|size| cases::each_of_size(&axes, size, &mut each))
                .break_value()
                .map_or(Ok(()), Err)
        })
    }

    /// Each coordinate, a number, runs from 0 to its bound. An unordered game's positions come once,
    /// unless every order is asked for.
    pub fn each_in_box<E: From<Box<Stop>>>(
        self,
        bounds: &[u64],
        in_every_order: bool,
        visit: Visit<E>,
    ) -> Result<(), E> {
        let is_sorted = self.spec[self.game].unordered && !in_every_order;
        let whole_box: f64 = bounds.iter().map(|bound| *bound as f64 + 1.0).product();
        let greatest = bounds.iter().copied().max().unwrap_or(0);
        let count = if is_sorted { cases::count(&self.axes(), greatest) } else { whole_box };
        if count.min(whole_box) > SHOWN_POSITIONS as f64 {
            return Err(stopped(Limit::ShownPositions));
        }
        self.with_interpreter(|interpreter, tables| {
            self.fill(tables, bounds, 40 * Budget::STEPS_PER_CASE).map_err(stopped::<E>)?;
            let mut point = vec![0; bounds.len()];
            loop {
                let coordinates: Vec<_> = point.iter().copied().map(Value::from).collect();
                self.visit(interpreter, &coordinates, in_every_order, visit)?;
                let Some(wheel) = point.iter().zip(bounds).rposition(|(own, bound)| own < bound)
                else {
                    return Ok(());
                };
                point[wheel] += 1;
                let restart = if is_sorted { point[wheel] } else { 0 };
                for (own, bound) in point.iter_mut().zip(bounds).skip(wheel + 1) {
                    *own = restart.min(*bound);
                }
            }
        })
    }

    /// Fills the table of a box, unless it is too large to keep.
    pub(super) fn fill(
        self,
        tables: &DenseTables,
        bounds: &[u64],
        steps: u64,
    ) -> Result<(), Limit> {
        let Some(kind) = self.quantity.value_kind() else { return Ok(()) };
        let extents: Vec<_> = bounds.iter().map(|own| (*own).min(1 << 40) as i64 + 1).collect();
        match tables.fill(self.game, kind.full(), &extents, &mut self.budget.meter(steps)) {
            Err(Limit::Memory) => Ok(()),
            outcome => outcome,
        }
    }

    fn visit<E: From<Box<Stop>>>(
        self,
        interpreter: &mut Interpreter,
        coordinates: &[Value],
        in_every_order: bool,
        visit: Visit<E>,
    ) -> Result<(), E> {
        let position = if in_every_order {
            Some(Position::Single(Component::new(self.spec, self.game, coordinates)))
        } else {
            Position::if_sorted(self.spec, self.game, coordinates)
        };
        interpreter.meter.allow(self.budget.scaled(Budget::STEPS_PER_CASE));
        interpreter.meter.spend(20).map_err(stopped::<E>)?;
        if let Some(position) = position
            && interpreter.is_position(&position)?
        {
            let value = self.value(interpreter, &position)?;
            visit(interpreter, coordinates, value)?;
        }
        Ok(())
    }
}
