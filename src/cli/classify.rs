//! `mexcheck classify`

use std::path::PathBuf;

use super::progress::Bar;
use super::resources::Resources;
use super::status::{Reported, Status};
use super::subject::{self, Opened};
use super::{flags, output};
use crate::report::json;
use crate::report::text::Detail;
use crate::report::transcript::Transcript;
use crate::workbench::check::Options;

#[derive(clap::Args)]
pub struct Arguments {
    /// A rule file, or - for standard input
    file: PathBuf,
    /// Search up to this size
    #[arg(long, value_name = "N", value_parser = flags::size)]
    upto: Option<u64>,
    /// Give the argument of each proof
    #[arg(long)]
    explain: bool,
    #[command(flatten)]
    subject: subject::GameFlags,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    resources: Resources,
}

pub fn run(arguments: &Arguments) -> Reported<Status> {
    let mut opened = Opened::load(&arguments.file, &arguments.subject.set, &arguments.resources)?;
    let game = arguments.subject.game.as_deref();
    let options = Options {
        upto: arguments.upto,
        budget: opened.budget.clone(),
        explain: arguments.explain,
        ..Options::default()
    };
    let classified = opened.ask(|session, _| session.classify(game, &options, &Bar::new()))?;
    let spec = opened.session.spec();
    if arguments.json {
        let file = &opened.session.rule_file.name;
        output::print_results(json::classes(file, spec, &classified, arguments.explain))?;
    } else {
        let detail = Detail { with_argument: arguments.explain, with_expectations: false };
        let text = Transcript::of(spec, &classified.results, detail);
        output::print(&format!("{}\n", text.trim_end()))?;
    }
    Ok(Status::of(classified.standings()))
}
