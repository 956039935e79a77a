//! `mexcheck graph`

use std::path::PathBuf;

use super::resources::Resources;
use super::{Reported, Status, output, subject};
use crate::report;

#[derive(clap::Args)]
pub struct Arguments {
    /// A rule file, or - for standard input
    file: PathBuf,
    /// For example 'DeleteNim(2, 3)', a sum of such, or bare coordinates
    position: String,
    /// Follow at most this many moves from the start
    #[arg(long, value_name = "N")]
    depth: Option<usize>,
    #[command(flatten)]
    subject: subject::Flags,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    resources: Resources,
}

pub fn run(arguments: &Arguments) -> Reported<Status> {
    let mut opened = arguments.subject.game.open(&arguments.file, &arguments.resources)?;
    let (chosen, position) = arguments.subject.choose_position(&mut opened, &arguments.position)?;
    let study = opened.study(&chosen);
    let graph = opened.reported(study.graph(position, arguments.depth))?;
    if arguments.json {
        output::print_result(report::graph::json(study, &graph))?;
    } else {
        output::print(&report::graph::dot(study, &graph))?;
    }
    Ok(Status::Success)
}
