//! Runs the engines, replays their evidence in the interpreter, and compares with `expect`.
//! Does not know how results look.

mod explain;
mod facts;
mod plan;
mod prove;
mod results;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;

use rayon::prelude::*;

pub use explain::Explanation;
pub use facts::Conflict;
pub use plan::{Plan, constant, first_settings, setting_values};
pub use results::{ClaimResult, Counterexample, Coverage, Engine, Proof, Verdict};

use crate::diagnostic::{Code, Diagnostic};
use crate::eval::{Interpreter, RuleUsage};
use crate::meter::Budget;
use crate::search::{Extent, Search, Searched};
use crate::spec::Spec;
use facts::Facts;
use plan::Run;

#[derive(Clone, Debug)]
pub struct Options {
    /// Overrides every claim's bound.
    pub upto: Option<u64>,
    pub bits: u32,
    /// `None` lets every engine run.
    pub engines: Option<Vec<Engine>>,
    pub budget: Budget,
    /// Whether each proof comes with its obligations as files for other tools.
    pub emit: bool,
}

impl Default for Options {
    fn default() -> Self {
        Self { upto: None, bits: 64, engines: None, budget: Budget::default(), emit: false }
    }
}

impl Options {
    fn allows(&self, engine: Engine) -> bool {
        self.engines.as_ref().is_none_or(|engines| engines.contains(&engine))
    }
}

/// Told what is going on, from any thread.
pub trait Progress: Sync {
    fn begin(&self, _runs: usize) {}
    fn working(&self, _claim: &str, _doing: std::fmt::Arguments) {}
    fn finished_one(&self) {}
}

/// Reports nothing.
impl Progress for () {}

/// One file's results, in file order.
#[derive(Debug)]
pub struct Checked {
    pub results: Vec<ClaimResult>,
    pub warnings: Vec<Diagnostic>,
}

struct Job<'a> {
    file: usize,
    plan: &'a Plan<'a>,
    run: &'a Run,
    searched: Searched,
    facts: Facts,
}

/// [`check`] for a single file.
pub fn check_one(
    plan: Plan,
    options: &Options,
    progress: &dyn Progress,
) -> Result<Vec<ClaimResult>, Conflict> {
    Ok(check(&[plan], options, progress)?.remove(0).results)
}

/// Every claim gets a brief search before any gets more, so a timeout leaves something for each.
pub fn check(
    plans: &[Plan],
    options: &Options,
    progress: &dyn Progress,
) -> Result<Vec<Checked>, Conflict> {
    let mut jobs = Vec::new();
    for (file, plan) in plans.iter().enumerate() {
        let selected = plan.runs.iter().filter(|run| run.is_selected);
        jobs.extend(selected.map(|run| Job {
            file,
            plan,
            run,
            searched: Searched::default(),
            facts: Facts::default(),
        }));
    }
    progress.begin(2 * jobs.len());
    jobs.par_iter_mut()
        .with_max_len(1)
        .for_each(|job| job.search(Extent::Brief, options, progress));
    // A search that `upto` asks for has to be done anyway, and may spare the provers a false claim.
    let is_asked_for =
        |job: &&mut Job| options.upto.or(job.run.upto).is_some() && job.needs_full_search(options);
    jobs.par_iter_mut()
        .with_max_len(1)
        .filter(is_asked_for)
        .for_each(|job| job.search(Extent::Full, options, progress));

    // Runs on the same games share lemmas, so they take turns, in file order.
    let mut groups: BTreeMap<_, Vec<&mut Job>> = BTreeMap::new();
    for (index, job) in jobs.iter_mut().enumerate() {
        let (games, settings) = job.plan.games_of(job.run);
        groups
            .entry((job.file, games.is_empty().then_some(index), games, settings))
            .or_default()
            .push(job);
    }
    Vec::from_iter(groups.into_values()).into_par_iter().with_max_len(1).for_each(|group| {
        crate::stack::ensure(|| {
            let mut prover = prove::Prover::new(group[0].plan, options);
            for job in group {
                if job.needs_proof(options) {
                    prover.prove(job.run, &mut job.facts, progress);
                }
                progress.finished_one();
            }
        });
    });

    let finish = |mut job: Job| {
        if job.needs_full_search(options) {
            job.search(Extent::Full, options, progress);
        }
        progress.finished_one();
        let ran_its_course =
            job.searched.bad.is_none() && job.searched.cases > 0 && job.facts.bad.is_empty();
        let usage = ran_its_course.then(|| job.searched.usage.clone());
        (job.file, usage, crate::stack::ensure(|| job.conclude(options)))
    };
    let mut checked: Vec<_> =
        plans.iter().map(|_| (Vec::new(), RuleUsage::default(), RuleUsage::default())).collect();
    for (file, usage, result) in
        jobs.into_par_iter().with_max_len(1).map(finish).collect::<Vec<_>>()
    {
        let (result, applied) = result?;
        checked[file].0.push(result);
        checked[file].1.absorb(&applied);
        checked[file].2.absorb(&usage.unwrap_or_default());
    }
    let with_warnings = |(plan, (results, applied, searched)): (&Plan, _)| Checked {
        results,
        warnings: unused_rules(plan.spec, &applied, &searched),
    };
    Ok(plans.iter().zip(checked).map(with_warnings).collect())
}

impl Job<'_> {
    fn search(&mut self, extent: Extent, options: &Options, progress: &dyn Progress) {
        if self.run.is_excluded {
            return;
        }
        let (spec, claim) = (self.plan.spec, self.plan.claim(self.run));
        let report = |size| progress.working(&claim.name, format_args!("searched up to {size}"));
        let upto = options.upto.or(self.run.upto);
        let search = Search {
            spec,
            claim,
            settings: &self.run.settings,
            upto,
            budget: &options.budget,
            // The brief search is the interpreter alone, so that it checks everything else.
            tables: (extent == Extent::Full).then_some(&self.plan.tables),
            progress: &report,
        };
        let searched = crate::stack::ensure(|| search.run(extent));
        // A search that was cut short may have got less far than the brief one.
        let was_cut_short = searched.bad.is_none() && searched.completed < self.searched.completed;
        self.searched = if was_cut_short {
            Searched { stopped: searched.stopped, is_final: true, ..self.searched.clone() }
        } else {
            searched
        };
    }

    fn needs_proof(&self, options: &Options) -> bool {
        let is_decided = self.searched.bad.is_some()
            || (self.searched.is_final && self.plan.claim(self.run).is_closed());
        !(self.run.is_excluded || (is_decided && options.allows(Engine::Search)))
    }

    fn needs_full_search(&self, options: &Options) -> bool {
        options.allows(Engine::Search)
            && !self.searched.is_final
            && !self.facts.has_smallest_bad_case()
            && !self.facts.is_beyond_search()
    }

    fn conclude(mut self, options: &Options) -> Result<(ClaimResult, RuleUsage), Conflict> {
        let (spec, claim) = (self.plan.spec, self.plan.claim(self.run));
        let explain = |bad: &_| {
            let mut interpreter = Interpreter::new(
                spec,
                self.run.settings.clone(),
                options.budget.meter(Budget::STEPS_PER_CASE),
            );
            if let Some(tables) = &self.searched.tables {
                interpreter = interpreter.trusting(tables);
            }
            explain::counterexample(&mut interpreter, claim, bad, true)
        };
        self.facts.add_search(claim, &self.searched, explain);
        let result = self.facts.merge(spec, claim, self.run, options)?;
        Ok((result, self.searched.usage))
    }
}

/// A search that stopped early counts in a rule's favour, but not against it.
fn unused_rules(spec: &Spec, applied: &RuleUsage, searched: &RuleUsage) -> Vec<Diagnostic> {
    const ENOUGH_POSITIONS: u64 = 50;
    let mut warnings = Vec::new();
    for (id, _) in searched.0.iter().filter(|(_, usage)| usage.positions >= ENOUGH_POSITIONS) {
        let is_unused = |(index, _): &(usize, _)| {
            applied.0.get(id).is_none_or(|usage| usage.applied.get(*index) != Some(&true))
        };
        for (_, rule) in spec[*id].rules.iter().enumerate().filter(is_unused) {
            let message =
                format!("this rule of `{}` never gave a legal move in the search", spec[*id].name);
            warnings.push(Diagnostic::new(Code::UnusedRule, rule.span, message).help(
                "a move is illegal if a coordinate of its target is negative or `where` rules the target out; check that, and the clauses",
            ));
        }
    }
    warnings.sort_by_key(|warning| warning.span);
    warnings.dedup();
    warnings
}
