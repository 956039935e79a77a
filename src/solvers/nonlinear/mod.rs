//! Shows that a query with products, or with division by a variable, has no answer.
//!
//! No method decides these. The query is weakened, so that every answer to it survives, until z3 can
//! decide what is left: real arithmetic after [`scaling`], or linear arithmetic with [`products`] of
//! known facts. A model of a weakened query means nothing, unless the query itself holds there.

mod encoding;
mod hints;
mod lowering;
mod polynomial;
mod powers;
mod problem;
mod products;
mod scaling;
#[cfg(test)]
mod tests;

use std::time::Duration;

use super::smt::worker::{self, Heartbeat};
use super::{Answer, GaveUp, Solver, Unsupported};
use crate::base::meter::Budget;
use crate::logic::query::Query;
use crate::logic::term::{Assignment, Term};
use encoding::Resources;
use problem::Problem;

/// z3's resource units for each method, and the processor time for one check, since z3 does not count all its work.
const SCALING_RESOURCES: u64 = 16_000_000;
const PRODUCT_RESOURCES: u64 = 7_000_000;
const MOST_SECONDS: f64 = 2.5;
/// Later versions than 4.8 take longer over the same count of work.
const MOST_SECONDS_AFTER_Z3_4_8: f64 = 7.5;

pub struct Nonlinear<'a> {
    budget: &'a Budget,
    /// What z3 found impossible in place of the last query.
    pub relaxations: Vec<Relaxation>,
}

/// A weakened query, as a whole SMT-LIB script.
#[derive(Clone, Debug)]
pub struct Relaxation {
    pub method: Method,
    pub script: String,
}

#[derive(Clone, Copy, Debug)]
pub enum Method {
    Scaling,
    Products,
}

impl Solver for Nonlinear<'_> {
    /// An application may be any function of its arguments. It never finds a least answer.
    fn solve(&mut self, query: &Query, least: &[Term]) -> Result<Answer, GaveUp> {
        match self.any_answer(query)? {
            None => Ok(Answer::Impossible),
            Some(at) if least.is_empty() => Ok(Answer::Found(at)),
            Some(_) => Err(Unsupported::NonlinearUndecided.into()),
        }
    }
}

impl<'a> Nonlinear<'a> {
    pub fn new(budget: &'a Budget) -> Self {
        Self { budget, relaxations: Vec::new() }
    }

    fn any_answer(&mut self, query: &Query) -> Result<Option<Assignment>, GaveUp> {
        let opened = query.skolemised();
        if opened.premise.as_bool() == Some(false) {
            return Ok(None);
        }
        let mut problem = lowering::lower(&opened)?;
        hints::add_rational_roots(&mut problem);
        hints::add_splits(&mut problem);
        let budget = self.budget.clone();
        let is_old = super::smt::z3_version().starts_with("4.8.");
        let seconds = if is_old { MOST_SECONDS } else { MOST_SECONDS_AFTER_Z3_4_8 };
        let most_time = Duration::try_from_secs_f64(seconds * budget.effort.max(1.0));
        let decide = move |heartbeat| decide(problem, &opened, &budget, &heartbeat);
        let (mut found, relaxations) =
            worker::run(most_time.unwrap_or(Duration::MAX), self.budget, decide)?;
        self.relaxations = relaxations;
        let is_asked_for = |var: &_| query.has_variable(*var);
        found.iter_mut().for_each(|at| at.0.retain(|var, _| is_asked_for(var)));
        Ok(found)
    }
}

fn decide(
    mut problem: Problem,
    query: &Query,
    budget: &Budget,
    heartbeat: &Heartbeat,
) -> Result<(Option<Assignment>, Vec<Relaxation>), GaveUp> {
    let resources = |units| Resources::new(budget.scaled(units), heartbeat.clone());
    let mut scaled = resources(SCALING_RESOURCES);
    if scaling::refutes(&mut problem, &mut scaled)? {
        return Ok((None, relaxations(Method::Scaling, scaled, &problem, query)));
    }
    let mut linear = resources(PRODUCT_RESOURCES);
    let found = products::solve(&mut problem, query, &mut linear, &budget.interrupt)?;
    Ok((found, relaxations(Method::Products, linear, &problem, query)))
}

fn relaxations(
    method: Method,
    used: Resources,
    problem: &Problem,
    query: &Query,
) -> Vec<Relaxation> {
    let named = |(index, info): (usize, &problem::UnknownInfo)| {
        let variable = query.variables.iter().find(|own| Some(own.var) == info.var)?;
        Some(format!("; x{index} stands for {}\n", variable.name.escape_default()))
    };
    let names: String = problem.unknowns.iter().enumerate().filter_map(named).collect();
    let (logic, check) = match method {
        Method::Scaling => ("QF_NRA", "(check-sat-using qfnra-nlsat)"),
        Method::Products => ("QF_LIA", "(check-sat)"),
    };
    let script = |assertions| format!("{names}(set-logic {logic})\n{assertions}{check}\n");
    used.refuted.into_iter().map(|own| Relaxation { method, script: script(own) }).collect()
}
