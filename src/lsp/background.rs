//! Checks and repairs, each on a thread of its own, so that the editor never waits for one.

use std::collections::{BTreeMap, HashMap};
use std::num::NonZeroUsize;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Mutex, PoisonError};
use std::thread::{Builder, Scope};
use std::time::Duration;

use crossbeam_channel::Sender;

use super::analysis::{Analysis, Fix};
use super::fixes;
use crate::base::meter::{Budget, Interrupt};
use crate::base::stack;
use crate::language::diagnostic::Diagnostic;
use crate::language::resolve::Loaded;
use crate::language::spec::Settings;
use crate::report::messages::no_threads;
use crate::report::program::{self, Trouble};
use crate::report::requests::{self, Worded};
use crate::workbench::check::{self, ClaimResult, Options, Progress};
use crate::workbench::error::Error;
use crate::workbench::session::Session;

/// No check starts while the edits come faster than this.
const PAUSE_IN_TYPING: Duration = Duration::from_millis(250);

/// What one check or one repair may spend.
pub struct Allowance {
    pub budget: Budget,
    pub timeout: Option<Duration>,
    pub jobs: Option<NonZeroUsize>,
}

pub enum Finding {
    /// All the runs of one claim.
    Verdicts(Vec<ClaimResult>),
    Diagnostics(Vec<Diagnostic>),
    Failure(String),
    Repairs {
        claim: usize,
        fixes: Vec<Fix>,
    },
}

pub struct News {
    pub uri: String,
    /// That of the analysis that it is about. If it is dropped, the news is stale.
    pub interrupt: Interrupt,
    pub finding: Finding,
}

pub struct Background<'scope, 'env> {
    pub scope: &'scope Scope<'scope, 'env>,
    pub allowance: &'env Allowance,
    pub sender: Sender<News>,
}

impl Background<'_, '_> {
    /// A file with an error gets no verdict, as on the command line.
    pub fn check(&self, uri: &str, analysis: &Analysis) {
        if !analysis.loaded.errors.is_empty() || analysis.spec().claims.is_empty() {
            return;
        }
        self.start(uri, analysis, PAUSE_IN_TYPING, None, |_, session, budget, reporter| {
            let plan = session.plan(&[], budget)?;
            let mut settings: BTreeMap<usize, Vec<_>> = BTreeMap::new();
            for run in plan.runs.iter().filter(|run| run.is_selected) {
                settings.entry(run.claim).or_default().push(run.settings.clone());
            }
            let by_claim = ByClaim { reporter, settings, runs: Mutex::default() };
            let options = Options { budget: budget.clone(), ..Options::default() };
            let checked = check::check(&[plan], &options, &by_claim)?;
            Ok(Finding::Diagnostics(checked.into_iter().flat_map(|file| file.warnings).collect()))
        });
    }

    pub fn repair(&self, uri: &str, analysis: &Analysis, claim: usize) {
        let may_replace = fixes::may_replace(&analysis.verdicts[&claim]);
        let search =
            move |loaded: &Loaded, session: &mut Session, budget: &Budget, _: &Reporter| {
                let name = &loaded.rule_file.spec.claims[claim].name;
                let proposals = session.repair(name, budget, None)?.proposals;
                let fix =
                    |proposal| fixes::of(loaded, claim, session.spec(), proposal, may_replace);
                Ok(Finding::Repairs { claim, fixes: proposals.iter().filter_map(fix).collect() })
            };
        self.start(uri, analysis, Duration::ZERO, Some(claim), search);
    }

    /// `awaited` is the claim whose repairs somebody waits for.
    fn start(
        &self,
        uri: &str,
        analysis: &Analysis,
        delay: Duration,
        awaited: Option<usize>,
        job: impl FnOnce(&Loaded, &mut Session, &Budget, &Reporter) -> Result<Finding, Error>
        + Send
        + 'static,
    ) {
        let reporter = Reporter {
            uri: uri.into(),
            interrupt: analysis.interrupt.clone(),
            sender: self.sender.clone(),
        };
        let (loaded, allowance) = (analysis.loaded.clone(), self.allowance);
        let own_reporter = reporter.clone();
        let work = move || {
            std::thread::sleep(delay);
            if reporter.interrupt.is_dropped() {
                return;
            }
            let done = run(allowance, &reporter.interrupt, |budget| {
                job(&loaded, &mut Session::of(loaded.rule_file.clone()), budget, &reporter)
            });
            match done {
                Ok(finding) => reporter.tell(finding),
                Err(failure) => reporter.fail(failure, awaited),
            }
        };
        if let Err(cause) = Builder::new().stack_size(stack::THREAD).spawn_scoped(self.scope, work)
        {
            own_reporter.fail(Finding::Failure(no_threads(&cause)), awaited);
        }
    }
}

/// The error is a finding too, and says what went wrong.
fn run(
    Allowance { budget, timeout, jobs }: &Allowance,
    interrupt: &Interrupt,
    job: impl FnOnce(&Budget) -> Result<Finding, Error> + Send,
) -> Result<Finding, Finding> {
    let interrupt =
        timeout.map_or_else(|| interrupt.clone(), |timeout| interrupt.extended(timeout));
    let budget = Budget { interrupt, ..budget.clone() };
    let threads = stack::threads(*jobs).map_err(|cause| Finding::Failure(no_threads(&cause)))?;
    let done = catch_unwind(AssertUnwindSafe(|| threads.install(|| job(&budget))))
        .map_err(|_| Finding::Failure(program::trouble(Trouble::Panic).message))?;
    done.map_err(|error| match requests::error(error) {
        Worded::Placed(diagnostic) => Finding::Diagnostics(vec![diagnostic]),
        Worded::Unplaced(complaint) => Finding::Failure(complaint.message),
    })
}

#[derive(Clone)]
struct Reporter {
    uri: String,
    interrupt: Interrupt,
    sender: Sender<News>,
}

impl Reporter {
    fn fail(&self, failure: Finding, awaited: Option<usize>) {
        self.tell(failure);
        if let Some(claim) = awaited {
            self.tell(Finding::Repairs { claim, fixes: Vec::new() });
        }
    }

    fn tell(&self, finding: Finding) {
        let news = News { uri: self.uri.clone(), interrupt: self.interrupt.clone(), finding };
        // Nobody listens once the server has stopped.
        let _ = self.sender.send(news);
    }
}

/// Holds a claim's results back until all are in, since one setting's verdict is not the claim's.
struct ByClaim<'a> {
    reporter: &'a Reporter,
    /// Those of each claim's runs, in order.
    settings: BTreeMap<usize, Vec<Settings>>,
    runs: Mutex<BTreeMap<usize, Vec<ClaimResult>>>,
}

impl Progress for ByClaim<'_> {
    fn finished_one(&self, result: &ClaimResult) {
        let mut by_claim = self.runs.lock().unwrap_or_else(PoisonError::into_inner);
        let runs = by_claim.entry(result.claim).or_default();
        runs.push(result.clone());
        let order = &self.settings[&result.claim];
        if runs.len() == order.len() {
            let places: HashMap<_, _> = order.iter().zip(0..).collect();
            runs.sort_by_key(|run| places.get(&run.settings).copied());
            self.reporter.tell(Finding::Verdicts(std::mem::take(runs)));
        }
    }
}
