//! What the two methods share in talking to z3.

use rustc_hash::FxHashMap;
use z3::ast::Bool;
use z3::{Model, Params, SatResult, Solver};

use super::problem::Condition;
use crate::logic::term::Op;
use crate::solvers::smt::resources_used;
use crate::solvers::smt::worker::Heartbeat;
use crate::solvers::{GaveUp, Resource, Unsupported};

pub fn flag(index: usize) -> Bool {
    Bool::new_const(format!("flag{index}"))
}

#[derive(Default)]
pub struct Conditions(FxHashMap<Condition, Bool>);

impl Conditions {
    pub fn encode(&mut self, condition: &Condition) -> Bool {
        if let Some(known) = self.0.get(condition) {
            return known.clone();
        }
        let mut parts = || -> Vec<Bool> {
            crate::base::stack::ensure(|| {
                condition.operands().iter().map(|part| self.encode(part)).collect()
            })
        };
        let encoded = match condition.op() {
            Op::Bool(truth) => Bool::from_bool(*truth),
            Op::Not => parts()[0].not(),
            Op::And => Bool::and(&parts()),
            Op::Or => Bool::or(&parts()),
            _ => flag(condition.free()[0].0 as usize),
        };
        self.0.insert(condition.clone(), encoded.clone());
        encoded
    }
}

pub fn is_true(model: &Model, formula: &Bool) -> bool {
    model.eval(formula, true).and_then(|truth| truth.as_bool()) == Some(true)
}

/// z3's resource units for any number of checks on this thread.
pub struct Resources {
    left: u64,
    heartbeat: Heartbeat,
    /// The problems that were unsatisfiable, as SMT-LIB declarations and assertions.
    pub refuted: Vec<String>,
}

impl Resources {
    pub fn new(units: u64, heartbeat: Heartbeat) -> Self {
        Self { left: units, heartbeat, refuted: Vec::new() }
    }

    /// Counts work of our own, or fails if nothing is left.
    pub fn spend(&mut self, units: u64) -> Result<(), GaveUp> {
        self.left = self.left.saturating_sub(units);
        if self.left == 0 { Err(Resource::NonlinearWork.into()) } else { Ok(()) }
    }

    /// `None` if the assertions are unsatisfiable.
    pub fn check(&mut self, solver: &Solver) -> Result<Option<Model>, GaveUp> {
        self.spend(1)?;
        let mut params = Params::new();
        params.set_u32("rlimit", u32::try_from(self.left).unwrap_or(u32::MAX));
        // Otherwise z3 takes over the process's Ctrl-C handler during a check.
        params.set_bool("ctrl_c", false);
        solver.set_params(&params);
        let before = resources_used(solver);
        let result = solver.check();
        self.heartbeat.beat();
        self.left = self.left.saturating_sub(resources_used(solver).saturating_sub(before));
        match result {
            SatResult::Unsat => {
                // A solver that has worked prints its own notes too.
                let copy = Solver::new_for_logic("QF_LIA").unwrap_or_default();
                solver.get_assertions().iter().for_each(|assertion| copy.assert(assertion));
                self.refuted.push(copy.to_string());
                Ok(None)
            }
            SatResult::Unknown => Err(Resource::NonlinearWork.into()),
            SatResult::Sat => solver.get_model().map(Some).ok_or(Unsupported::Z3UnreadModel.into()),
        }
    }
}
