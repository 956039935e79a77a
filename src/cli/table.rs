//! `mexcheck table`

use std::path::PathBuf;

use super::resources::{self, Resources};
use super::{Reported, Status, output, subject};
use crate::report::table::{Format, table};

#[derive(clap::Args)]
pub struct Arguments {
    /// A rule file, or - for standard input
    file: PathBuf,
    /// The greatest size of a coordinate
    #[arg(long, value_name = "N", default_value = "15", value_parser = resources::size)]
    upto: u64,
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
    /// Write to this file, which the rules themselves may read
    #[arg(long, short, value_name = "FILE", value_parser = output::path)]
    output: Option<PathBuf>,
    #[command(flatten)]
    subject: subject::Flags,
    /// The same as --format json
    #[arg(long, conflicts_with = "format")]
    json: bool,
    #[command(flatten)]
    resources: Resources,
}

pub fn run(arguments: &Arguments) -> Reported<Status> {
    let opened = arguments.subject.game.open(&arguments.file, &arguments.resources)?;
    let chosen = arguments.subject.choose_game(&opened)?;
    let format = if arguments.json { Format::Json } else { arguments.format };
    if format == Format::Bfile {
        opened.require_one_heap(chosen.game, "a b-file")?;
    }
    let text = opened.reported(table(opened.study(&chosen), arguments.upto, format))?;
    match &arguments.output {
        Some(path) => output::write_file(path, text.as_bytes())?,
        None => output::print(&text)?,
    }
    Ok(Status::Success)
}
