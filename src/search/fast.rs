//! All the fast paths together, as values that an interpreter may take without play.
//!
//! Each waits until it has been asked enough to repay setting it up. Whatever none of them can tell,
//! the interpreter works out as it would have done anyway.

use std::cell::RefCell;

use super::boards::Boards;
use super::dense::{DenseTables, RunningFolds, SharedTables};
use super::packed::OnDemand;
use crate::base::meter::{Budget, Meter};
use crate::base::number::Int;
use crate::language::spec::{Component, Expr, FunctionId, Settings, Spec, Value};
use crate::semantics::{Established, Evaluated, Frame, Interpreter, RuleUsage, ValueKind};

pub struct FastPaths<'a> {
    pub dense: DenseTables<'a>,
    boards: RefCell<Boards<'a>>,
    words: RefCell<OnDemand<'a>>,
    folds: RunningFolds,
    /// For the boards and the words.
    meter: RefCell<Meter>,
}

impl<'a> FastPaths<'a> {
    pub fn new(
        spec: &'a Spec,
        settings: &'a Settings,
        budget: &'a Budget,
        shared: &'a SharedTables,
    ) -> Self {
        Self {
            dense: DenseTables::new(spec, settings, budget, shared),
            boards: Boards::new(spec, settings, budget).into(),
            words: OnDemand::new(spec, settings, budget).into(),
            folds: RunningFolds::default(),
            meter: budget.meter(2 * Budget::STEPS_PER_CASE).into(),
        }
    }

    /// Allows this many steps from now on, besides what dense tables take.
    pub fn allow(&self, steps: u64) {
        self.meter.borrow_mut().allow(steps);
    }

    /// What has been spent in answering the interpreter.
    pub fn work(&self) -> u64 {
        self.dense.work_on_demand() + self.meter.borrow().work()
    }

    pub fn add_usage_to(&self, usage: &mut RuleUsage) {
        self.dense.snapshot().add_usage_to(usage);
        usage.absorb(&self.boards.borrow().usage);
        usage.absorb(&self.words.borrow().usage);
    }
}

impl Established for FastPaths<'_> {
    fn value(&self, kind: ValueKind, position: &Component) -> Option<Int> {
        let full = Some(kind.full()).filter(|full| *full != ValueKind::LoopyOutcome)?;
        let on_board = || {
            let value =
                self.boards.borrow_mut().value(full, position, &mut self.meter.borrow_mut());
            value.map(|value| Int::from(u32::from(value)))
        };
        let on_words =
            || self.words.borrow_mut().value(full, position, &mut self.meter.borrow_mut());
        let value = (self.dense.filled_value(full, position))
            .or_else(on_board)
            .or_else(|| self.dense.value(full, position))
            .or_else(|| (!self.dense.may_reach(full, position)).then(on_words)?)?;
        Some(kind.of_full(value))
    }

    fn result(&self, function: FunctionId, arguments: &[Value]) -> Option<Value> {
        self.words.borrow_mut().result(function, arguments, &mut self.meter.borrow_mut())
    }

    fn over_options(
        &self,
        expr: &Expr,
        interpreter: &mut Interpreter,
        frame: &mut Frame,
    ) -> Evaluated<Option<Value>> {
        self.folds.value(&self.dense, expr, interpreter, frame)
    }
}
