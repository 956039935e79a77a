//! The order of work. Cheap stages are taken for every run before a costly one is taken for any, so
//! that a timeout leaves something for each. The rest goes in file order, so that results can be shown
//! as they come.

use std::collections::BTreeMap;
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::facts::Conflict;
use super::job::{Concluded, Job};
use super::plan::Plan;
use super::{Engine, Options, Progress, agenda};
use crate::tactics::Prover;

/// The share of the usual effort that counts as cheap.
const QUICK_EFFORT: f64 = 0.25;

#[derive(Clone, Copy)]
enum Stage {
    SearchFirst,
    ProveQuickly,
    SearchAsAsked,
    Prove,
    Conclude,
}

struct Schedule<'a> {
    jobs: Vec<Mutex<Job<'a>>>,
    /// The file that each job is from.
    files: Vec<usize>,
    groups: Vec<Mutex<Group<'a>>>,
    group_of: Vec<usize>,
    results: Mutex<Results>,
    options: &'a Options,
    progress: &'a dyn Progress,
}

/// Runs on the same games share lemmas, so they take turns with the provers, in file order.
#[derive(Default)]
struct Group<'a> {
    last_job: usize,
    quick: Option<Prover<'a>>,
    by_effort: Vec<Prover<'a>>,
}

struct Results {
    by_job: Vec<Option<Result<Concluded, Conflict>>>,
    /// How many have been passed on.
    shown: usize,
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// What each selected run came to, in file order, with the index of its file.
pub fn run(
    plans: &[Plan],
    options: &Options,
    progress: &dyn Progress,
) -> Result<Vec<(usize, Concluded)>, Conflict> {
    let schedule = Schedule::new(plans, options, progress);
    progress.begin(schedule.jobs.len());
    schedule.take(&[Stage::SearchFirst, Stage::ProveQuickly]);
    schedule.take(&[Stage::SearchAsAsked, Stage::Prove, Stage::Conclude]);
    let results = std::mem::take(&mut lock(&schedule.results).by_job);
    let with_file = |(file, result): (&usize, Option<Result<_, _>>)| {
        result.expect("every job is concluded").map(|concluded| (*file, concluded))
    };
    schedule.files.iter().zip(results).map(with_file).collect()
}

impl<'a> Schedule<'a> {
    fn new(plans: &'a [Plan], options: &'a Options, progress: &'a dyn Progress) -> Self {
        let mut jobs = Vec::new();
        let mut files = Vec::new();
        let mut group_of = Vec::new();
        let mut numbers = BTreeMap::new();
        for (file, plan) in plans.iter().enumerate() {
            for run in plan.runs.iter().filter(|run| run.is_selected) {
                let (games, settings) = plan.games_of(run);
                let alone = games.is_empty().then_some(jobs.len());
                let next = numbers.len();
                group_of.push(*numbers.entry((file, alone, games, settings)).or_insert(next));
                files.push(file);
                jobs.push(Mutex::new(Job::new(plan, run, options, progress)));
            }
        }
        let groups: Vec<Mutex<Group>> = numbers.values().map(|_| Mutex::default()).collect();
        for (job, group) in group_of.iter().enumerate() {
            lock(&groups[*group]).last_job = job;
        }
        let results = Mutex::new(Results { by_job: jobs.iter().map(|_| None).collect(), shown: 0 });
        Self { jobs, files, groups, group_of, results, options, progress }
    }

    /// Takes these stages for every job.
    fn take(&self, stages: &[Stage]) {
        let is_first_round = matches!(stages[0], Stage::SearchFirst);
        let jobs = 0..self.jobs.len();
        let tasks: Vec<(usize, usize)> = if is_first_round {
            itertools::iproduct!(0..stages.len(), jobs).map(|(stage, job)| (job, stage)).collect()
        } else {
            itertools::iproduct!(jobs, 0..stages.len()).collect()
        };
        let mut last_of_job = vec![None; self.jobs.len()];
        let mut last_proof_of_group = vec![None; self.groups.len()];
        let mut prerequisites = Vec::new();
        for (task, (job, stage)) in tasks.iter().enumerate() {
            let mut earlier = Vec::from_iter(last_of_job[*job].replace(task));
            if matches!(stages[*stage], Stage::ProveQuickly | Stage::Prove) {
                earlier.extend(last_proof_of_group[self.group_of[*job]].replace(task));
            }
            prerequisites.push(earlier);
        }
        agenda::run(&prerequisites, |task| {
            let (job, stage) = tasks[task];
            self.stage(job, stages[stage]);
        });
    }

    fn stage(&self, index: usize, stage: Stage) {
        if lock(&self.results).by_job[index].is_none() {
            let mut job = lock(&self.jobs[index]);
            self.advance(&mut job, index, stage);
            if job.is_done() || matches!(stage, Stage::Conclude) {
                self.record(index, job.conclude());
            }
        }
        if matches!(stage, Stage::ProveQuickly | Stage::Prove) {
            let mut group = lock(&self.groups[self.group_of[index]]);
            if group.last_job == index {
                *group = Group { last_job: index, ..Group::default() };
            }
        }
    }

    fn advance(&self, job: &mut Job<'a>, index: usize, stage: Stage) {
        let group = || lock(&self.groups[self.group_of[index]]);
        let plan = job.plan;
        let prover = |effort| self.options.with_effort(effort).prover(plan);
        let effort = self.options.budget.effort;
        match stage {
            Stage::SearchFirst => job.search_first(),
            // Without search there is nothing costly for a quick proof to go before.
            Stage::ProveQuickly if !self.options.allows(Engine::Search) => {}
            Stage::ProveQuickly => {
                let quick = || prover(QUICK_EFFORT * effort.min(1.0));
                job.prove_quickly(group().quick.get_or_insert_with(quick));
            }
            Stage::SearchAsAsked => job.search_as_asked(),
            Stage::Prove => {
                let mut group = group();
                if group.by_effort.is_empty() {
                    let next = |own: &f64| (*own < effort).then(|| effort.min(10.0 * own));
                    let efforts = std::iter::successors(Some(effort.min(1.0)), next);
                    group.by_effort = efforts.map(prover).collect();
                }
                job.prove(&mut group.by_effort);
            }
            Stage::Conclude => {}
        }
    }

    /// Passes on every result that now has none missing before it.
    fn record(&self, index: usize, result: Result<Concluded, Conflict>) {
        result.iter().for_each(|concluded| self.progress.finished_one(&concluded.result));
        let mut results = lock(&self.results);
        results.by_job[index] = Some(result);
        while let Some(Some(Ok(concluded))) = results.by_job.get(results.shown) {
            self.progress.next_result(self.files[results.shown], &concluded.result);
            results.shown += 1;
        }
    }
}
