//! Runs the engines, replays their evidence in the interpreter, and compares with `expect`.
//! Does not know how results look.

mod agenda;
mod explain;
pub mod explanation;
mod facts;
mod job;
mod plan;
mod results;
mod schedule;
#[cfg(test)]
mod tests;

pub use facts::Conflict;
pub use plan::{Plan, constant, first_settings, setting_values};
pub use results::{ClaimResult, Counterexample, Coverage, Engine, Shortfall, Standing, Verdict};

use crate::base::meter::Budget;
use crate::kernel::Procedure;
use crate::language::diagnostic::{Diagnostic, RunProblem};
use crate::language::spec::Spec;
use crate::semantics::RuleUsage;
use crate::tactics::{Allowed, Claims, Prover};

#[derive(Clone, Debug)]
pub struct Options {
    /// Overrides every claim's bound.
    pub upto: Option<u64>,
    pub bits: u32,
    /// `None` lets every engine run.
    pub engines: Option<Vec<Engine>>,
    pub budget: Budget,
    /// Whether proofs are to be written out for other tools.
    pub emit: bool,
    /// Whether proofs are to be shown, with their tables of moves.
    pub explain: bool,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            upto: None,
            bits: 64,
            engines: None,
            budget: Budget::default(),
            emit: false,
            explain: false,
        }
    }
}

impl Options {
    fn with_effort(&self, effort: f64) -> Self {
        Self { budget: Budget { effort, ..self.budget.clone() }, ..self.clone() }
    }

    fn prover<'a>(&self, plan: &'a Plan) -> Prover<'a> {
        let procedures =
            Procedure::ALL.into_iter().filter(|each| self.allows((*each).into())).collect();
        let allowed = Allowed { procedures, bits: self.bits, wants_bit_vector_checks: self.emit };
        let claims = Claims { spec: plan.spec, goals: &plan.goals, games: &plan.games };
        Prover::new(claims, allowed, self.budget.clone())
    }

    fn allows(&self, engine: Engine) -> bool {
        self.engines.as_ref().is_none_or(|engines| engines.contains(&engine))
    }
}

#[derive(Clone, Copy, Debug)]
pub enum Activity {
    SearchedUpTo(u64),
    Trying(Engine),
    Guessing,
}

/// Told what is going on, from any thread.
pub trait Progress: Sync {
    fn begin(&self, _runs: usize) {}
    fn working(&self, _claim: &str, _doing: Activity) {}
    /// Each result as soon as it is known, in any order.
    fn finished_one(&self, _result: &ClaimResult) {}
    /// Each result in file order, as soon as it and all before it are known.
    fn next_result(&self, _file: usize, _result: &ClaimResult) {}
}

/// Reports nothing.
impl Progress for () {}

/// One file's results, in file order.
#[derive(Debug)]
pub struct Checked {
    pub results: Vec<ClaimResult>,
    pub warnings: Vec<Diagnostic>,
}

/// [`check`] for a single file.
pub fn check_one(
    plan: Plan,
    options: &Options,
    progress: &dyn Progress,
) -> Result<Vec<ClaimResult>, Conflict> {
    Ok(check(&[plan], options, progress)?.remove(0).results)
}

/// Gives every selected run its verdict.
pub fn check(
    plans: &[Plan],
    options: &Options,
    progress: &dyn Progress,
) -> Result<Vec<Checked>, Conflict> {
    let mut all = schedule::run(plans, options, progress)?.into_iter().peekable();
    let of_file = |(index, plan): (usize, &Plan)| {
        let mut results = Vec::new();
        let mut applied = RuleUsage::default();
        let mut searched = RuleUsage::default();
        while let Some((_, concluded)) = all.next_if(|(file, _)| *file == index) {
            applied.absorb(&concluded.usage);
            if concluded.ran_its_course {
                searched.absorb(&concluded.usage);
            }
            results.push(concluded.result);
        }
        Checked { results, warnings: unused_rules(plan.spec, &applied, &searched) }
    };
    Ok(plans.iter().enumerate().map(of_file).collect())
}

/// A search that stopped early counts in a rule's favour, but not against it.
fn unused_rules(spec: &Spec, applied: &RuleUsage, searched: &RuleUsage) -> Vec<Diagnostic> {
    const ENOUGH_POSITIONS: u64 = 50;
    let mut warnings = Vec::new();
    for (id, _) in searched.0.iter().filter(|(_, usage)| usage.positions >= ENOUGH_POSITIONS) {
        let is_unused = |(index, _): &(usize, _)| !applied.has_applied(*id, *index);
        for (_, rule) in spec[*id].rules.iter().enumerate().filter(is_unused) {
            let problem = RunProblem::UnusedRule { game: spec[*id].name.clone() };
            warnings.push(Diagnostic::new(rule.span, problem));
        }
    }
    warnings.sort_by_key(|warning| warning.span);
    warnings.dedup();
    warnings
}
