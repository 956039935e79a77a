//! `mexcheck check`

use std::num::NonZeroUsize;
use std::path::PathBuf;

use super::input::{self, Assignment};
use super::progress::Bar;
use super::resources::{self, Resources};
use super::shard::Shard;
use super::{Reported, Status, emit, output, page, watch};
use crate::check::{self, Engine, Options, Plan, Verdict};
use crate::meter::Budget;
use crate::report::{self, FileResults, printable, text::Detail};

#[derive(clap::Args)]
pub struct Arguments {
    /// Rule files, folders to search for .game files, or - for standard input
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Check only this claim; may be repeated
    #[arg(long, value_name = "NAME")]
    claim: Vec<String>,
    /// Fix a convention or param; may be repeated
    #[arg(long, value_name = "NAME=VALUE")]
    set: Vec<Assignment>,
    /// Search every claim up to this size
    #[arg(long, value_name = "N", value_parser = resources::size)]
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
    /// Write each proof's obligations under this folder, as SMT-LIB 2 and MONA input
    #[arg(long, value_name = "DIR")]
    emit: Option<PathBuf>,
    /// Write one self-contained HTML page, with the rules, verdicts and plots
    #[arg(long, value_name = "FILE", value_parser = output::path)]
    report: Option<PathBuf>,
    /// Write the results as JUnit XML
    #[arg(long, value_name = "FILE", value_parser = output::path)]
    junit: Option<PathBuf>,
    /// Annotate unmet expectations for GitHub Actions [default: when running there]
    #[arg(long)]
    github: bool,
    /// Check again whenever a rule file, an import or a table is saved
    #[arg(long)]
    watch: bool,
    /// Do only the I-th of N shares of the runs; `merge` joins the JSON
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    resources: Resources,
    /// How many threads to use [default: one for each core]
    #[arg(long, short, value_name = "J")]
    jobs: Option<NonZeroUsize>,
}

pub fn run(arguments: &Arguments) -> Reported<Status> {
    if arguments.github || std::env::var_os("GITHUB_ACTIONS").is_some_and(|value| value == "true") {
        output::turn_on_annotations();
    }
    if arguments.report.is_some() && arguments.report == arguments.junit {
        return Err(output::error("--report and --junit name the same file", None));
    }
    let budget = arguments.resources.budget();
    if !arguments.watch {
        return once(arguments, budget, &mut Vec::new());
    }
    watch::repeat(&arguments.paths, &budget.interrupt, |used| {
        once(
            arguments,
            Budget {
                interrupt: budget.interrupt.renewed(arguments.resources.timeout()),
                ..budget.clone()
            },
            used,
        )
    })
}

fn once(arguments: &Arguments, budget: Budget, used: &mut Vec<PathBuf>) -> Reported<Status> {
    // Every file's errors are shown before giving up.
    let loaded: Vec<_> = input::rule_files(&arguments.paths)?
        .iter()
        .map(|path| input::load_noting(path, used))
        .collect();
    let mut programs = loaded.into_iter().collect::<Reported<Vec<_>>>()?;
    let fixed = input::fix_settings(&mut programs, &arguments.set, &budget)?;
    input::require_claims(&programs, &arguments.claim)?;
    let plans = programs.iter().zip(&fixed).map(|(program, fixed)| {
        let plan = Plan::new(
            &program.spec,
            fixed,
            |index| {
                arguments.claim.is_empty()
                    || arguments.claim.contains(&program.spec.claims[index].name)
            },
            &budget,
        );
        plan.map_err(|error| output::diagnostics(&program.spec.sources, &[error]))
    });
    let mut plans = plans.collect::<Reported<Vec<_>>>()?;
    let options = Options {
        upto: arguments.upto,
        bits: arguments.bits,
        engines: arguments.engine.clone(),
        budget,
        emit: arguments.emit.is_some(),
    };
    let shard = arguments.shard.map(|shard| shard.select(&mut plans, &options, arguments.explain));
    let threads = crate::stack::threads(arguments.jobs)
        .map_err(|cause| output::error(&cause, Some("ask for fewer with --jobs".into())))?;
    let checked = threads
        .install(|| check::check(&plans, &options, &Bar::new()))
        .map_err(|conflict| output::internal_error(&conflict.0))?;

    let mut files = Vec::new();
    for (program, checked) in programs.iter().zip(&checked) {
        output::diagnostics(&program.spec.sources, &checked.warnings);
        output::annotate(|| {
            checked
                .results
                .iter()
                .flat_map(|result| report::ci::annotations(&program.spec, result))
                .collect()
        });
        files.push(FileResults {
            name: &program.name,
            spec: &program.spec,
            results: &checked.results,
        });
    }
    print(&files, shard, arguments)?;
    write_files(&files, arguments, &options.budget)?;
    let results = checked.iter().flat_map(|checked| &checked.results);
    Ok(Status::of(
        results.map(|result| (result.is_as_expected(), matches!(result.verdict, Verdict::Unknown))),
    ))
}

fn print(
    files: &[FileResults],
    shard: Option<serde_json::Value>,
    arguments: &Arguments,
) -> Reported<()> {
    if arguments.json {
        let results = files.iter().flat_map(|file| {
            file.results
                .iter()
                .map(|result| report::json::result(file.name, file.spec, result, arguments.explain))
        });
        let mut document = report::json::document(results.collect());
        shard.into_iter().for_each(|header| document["shard"] = header);
        return output::print_json(&document);
    }
    for file in files.iter().filter(|file| !file.results.is_empty()) {
        let heading = if files.len() > 1 {
            format!("── {} ──\n\n", printable(file.name))
        } else {
            String::new()
        };
        let detail = Detail { with_argument: arguments.explain, with_expectations: true };
        output::print(&(heading + &report::text::file(file.spec, file.results, detail)))?;
    }
    output::print(
        &report::text::repair_hint(
            files,
            &Vec::from_iter(arguments.set.iter().map(ToString::to_string)),
        )
        .unwrap_or_default(),
    )?;
    output::print(&(report::text::summary(files.iter().flat_map(|file| file.results)) + "\n"))
}

fn write_files(files: &[FileResults], arguments: &Arguments, budget: &Budget) -> Reported<()> {
    if let Some(path) = &arguments.junit {
        output::write_file(path, report::ci::junit(files).as_bytes())?;
    }
    if let Some(path) = &arguments.report {
        let plots: Vec<_> = files.iter().map(|file| page::plots(file, budget)).collect();
        output::write_file(path, report::html::page(files, &plots, &super::version()).as_bytes())?;
    }
    arguments.emit.as_ref().map_or(Ok(()), |folder| emit::write(files, folder))
}
