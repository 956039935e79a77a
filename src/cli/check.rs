//! `mexcheck check`

use std::path::PathBuf;
use std::sync::{Mutex, OnceLock, PoisonError};

use super::progress::Bar;
use super::reports::Reports;
use super::resources::Resources;
use super::status::{Reported, Status};
use super::{flags, input, output, watch};
use crate::base::files::{Disk, Files};
use crate::base::meter::{Budget, Interrupt};
use crate::language::resolve::Loading;
use crate::report::program::{self, Trouble};
use crate::report::schema::{Document, ShardHeader};
use crate::report::transcript::Transcript;
use crate::report::{self, FileResults, text::Detail};
use crate::workbench::check::{self, Activity, ClaimResult, Engine, Options, Plan, Progress};
use crate::workbench::session::{self, Assignment, Session};
use crate::workbench::shard::Shard;

#[derive(clap::Args)]
pub struct Arguments {
    /// Rule files, folders to search for .game files, or - for standard input
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Check only this claim; may be repeated
    #[arg(long, value_name = "NAME")]
    claim: Vec<String>,
    /// Fix a convention or param; may be repeated
    #[arg(long, value_name = "NAME=VALUE", value_parser = flags::assignment)]
    set: Vec<Assignment>,
    /// Search every claim up to this size
    #[arg(long, value_name = "N", value_parser = flags::size)]
    upto: Option<u64>,
    /// Bit-vector proofs cover numbers below 2^W
    #[arg(long, value_name = "W", default_value_t = 64, value_parser = clap::value_parser!(u32).range(1..=512))]
    bits: u32,
    /// Use only these engines; an expected proof then counts as `holds`
    #[arg(long, value_name = "ENGINE,...", value_delimiter = ',')]
    engine: Option<Vec<Engine>>,
    /// Give the argument of each proof
    #[arg(long)]
    explain: bool,
    #[command(flatten)]
    reports: Reports,
    /// Annotate unmet expectations for GitHub Actions [default: when running there]
    #[arg(long)]
    github: bool,
    /// Check again whenever a rule file, an import or a table is saved
    #[arg(long)]
    watch: bool,
    /// Do only the I-th of N shares of the runs; `merge` joins the JSON
    #[arg(long, value_name = "I/N", value_parser = flags::shard)]
    shard: Option<Shard>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    resources: Resources,
}

pub fn run(arguments: &Arguments) -> Reported<Status> {
    if arguments.github || std::env::var_os("GITHUB_ACTIONS").is_some_and(|value| value == "true") {
        output::turn_on_annotations();
    }
    arguments.reports.require_distinct()?;
    let budget = arguments.resources.budget();
    if !arguments.watch {
        return once(arguments, &Disk, budget);
    }
    let timeout = arguments.resources.timeout();
    watch::repeat(&arguments.paths, &budget.interrupt, timeout, |files, interrupt| {
        once(arguments, files, Budget { interrupt, ..budget.clone() })
    })
}

fn once(arguments: &Arguments, files: &dyn Files, budget: Budget) -> Reported<Status> {
    arguments.reports.mark_as_unfinished()?;
    let give_up = |status: Status| {
        let _ = arguments.reports.write_failure(output::take_errors().trim_end());
        status
    };
    let sessions = load(arguments, files, &budget).map_err(give_up)?;
    let mut plans = plan(&sessions, arguments, &budget).map_err(give_up)?;
    let options = Options {
        upto: arguments.upto,
        bits: arguments.bits,
        engines: arguments.engine.clone(),
        budget,
        emit: arguments.reports.emits(),
        explain: arguments.explain || arguments.reports.shows_proofs(),
    };
    let shard = arguments.shard.map(|shard| {
        let header = report::shards::header(shard, &plans, &options, arguments.explain);
        shard.select(&mut plans);
        header
    });
    let threads = crate::base::stack::threads(arguments.resources.jobs)
        .map_err(|cause| give_up(output::trouble(Trouble::Threads { cause: &cause })))?;
    let live = Live::new(&sessions, &plans, arguments, &options.budget.interrupt);
    let checked = threads.install(|| check::check(&plans, &options, &live));
    let shown = live.finish();
    let checked =
        checked.map_err(|conflict| give_up(output::error(sessions[0].spec(), conflict)))?;
    if options.budget.interrupt.is_dropped() {
        return Ok(Status::Unknown);
    }
    let mut files = Vec::new();
    for (Session { rule_file, .. }, checked) in sessions.iter().zip(&checked) {
        output::diagnostics(&rule_file.spec.sources, &checked.warnings);
        files.push(FileResults {
            name: &rule_file.name,
            spec: &rule_file.spec,
            results: &checked.results,
            is_partial: !arguments.set.is_empty() || arguments.shard.is_some(),
        });
    }
    // The reports are written even if the terminal has gone.
    let printed = shown.and_then(|()| print_ending(&files, shard, arguments));
    arguments.reports.write(&files, &options.budget).and(printed)?;
    Ok(Status::of(files.iter().flat_map(|file| file.results).map(ClaimResult::standing)))
}

/// Every file's errors are shown before giving up.
fn load(arguments: &Arguments, files: &dyn Files, budget: &Budget) -> Reported<Vec<Session>> {
    let loading = Loading { files, ..arguments.resources.loading() };
    let paths = input::rule_files(&arguments.paths)?;
    let loaded: Vec<_> = paths.iter().map(|path| input::load(path, loading)).collect();
    let mut sessions = loaded.into_iter().collect::<Reported<Vec<_>>>()?;
    input::fix_settings(&mut sessions, &arguments.set, budget)?;
    Ok(sessions)
}

fn plan<'a>(
    sessions: &'a [Session],
    arguments: &Arguments,
    budget: &Budget,
) -> Reported<Vec<Plan<'a>>> {
    session::require_claims(sessions, &arguments.claim).map_err(output::mistake)?;
    let plan = |session: &'a Session| {
        session.plan(&arguments.claim, budget).map_err(|error| output::error(session.spec(), error))
    };
    sessions.iter().map(plan).collect()
}

/// Shows the progress bar, and each result as it comes.
struct Live<'a> {
    bar: Bar,
    sessions: &'a [Session],
    /// One for each file, or none if the output is JSON.
    transcripts: Vec<Mutex<Transcript<'a>>>,
    interrupt: &'a Interrupt,
    failure: OnceLock<Status>,
}

impl<'a> Live<'a> {
    fn new(
        sessions: &'a [Session],
        plans: &[Plan<'a>],
        arguments: &Arguments,
        interrupt: &'a Interrupt,
    ) -> Self {
        let detail = Detail { with_argument: arguments.explain, with_expectations: true };
        let transcript = |plan: &Plan<'a>| {
            let runs = plan.runs.iter().filter(|run| run.is_selected);
            Mutex::new(Transcript::new(
                plan.spec,
                runs.map(|run| (run.claim, &run.settings)),
                detail,
            ))
        };
        let transcripts = plans.iter().filter(|_| !arguments.json).map(transcript).collect();
        Self { bar: Bar::new(), sessions, transcripts, interrupt, failure: OnceLock::new() }
    }

    /// Clears the bar, and says whether all could be printed.
    fn finish(self) -> Reported<()> {
        self.failure.into_inner().map_or(Ok(()), Err)
    }

    fn print(&self, file: usize, result: &ClaimResult) -> Reported<()> {
        let Some(transcript) = self.transcripts.get(file) else { return Ok(()) };
        let mut transcript = transcript.lock().unwrap_or_else(PoisonError::into_inner);
        if transcript.is_at_start() && self.sessions.len() > 1 {
            output::print(&program::file_heading(&self.sessions[file].rule_file.name))?;
        }
        output::print(&transcript.add(result))
    }
}

impl Progress for Live<'_> {
    fn begin(&self, runs: usize) {
        self.bar.begin(runs);
    }

    fn working(&self, claim: &str, doing: Activity) {
        self.bar.working(claim, doing);
    }

    fn finished_one(&self, result: &ClaimResult) {
        self.bar.finished_one(result);
    }

    fn next_result(&self, file: usize, result: &ClaimResult) {
        if self.interrupt.is_dropped() {
            return;
        }
        self.bar.suspend(|| {
            let spec = self.sessions[file].spec();
            output::annotate(|workspace| report::ci::annotations(workspace, spec, result));
            if self.failure.get().is_none()
                && let Err(status) = self.print(file, result)
            {
                self.failure.get_or_init(|| status);
            }
        });
    }
}

/// All the JSON, or the last lines of text.
fn print_ending(
    files: &[FileResults],
    shard: Option<ShardHeader>,
    arguments: &Arguments,
) -> Reported<()> {
    if arguments.json {
        let results = files.iter().flat_map(|file| {
            let json =
                |result| report::json::result(file.name, file.spec, result, arguments.explain);
            file.results.iter().map(json)
        });
        return output::print_json(&Document { shard, ..Document::new(results) });
    }
    let hint = program::repair_hint(files, &arguments.set).unwrap_or_default();
    let summary = report::text::summary(files.iter().flat_map(|file| file.results));
    output::print(&format!("{hint}{summary}\n"))
}
