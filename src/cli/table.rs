//! `mexcheck table`

use std::path::{Path, PathBuf};

use super::resources::Resources;
use super::status::{Reported, Status};
use super::subject::{self, Opened};
use super::{flags, output};
use crate::report::program::Trouble;
use crate::report::table::{Failure, Format, Rows, table};
use crate::workbench::error::OneHeapPurpose;
use crate::workbench::study::values::USUAL_TABLE_SIZE;

#[derive(clap::Args)]
pub struct Arguments {
    /// A rule file, or - for standard input
    file: PathBuf,
    /// The greatest size of a coordinate
    #[arg(long, value_name = "N", default_value_t = USUAL_TABLE_SIZE, value_parser = flags::size)]
    upto: u64,
    /// List only the positions of this Grundy or misère value
    #[arg(long, value_name = "K", value_parser = flags::size)]
    level: Option<u64>,
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
    /// Write to this file, which the rules themselves may read
    #[arg(long, short, value_name = "FILE", value_parser = flags::file_to_write)]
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
    let mut opened =
        Opened::load(&arguments.file, &arguments.subject.game.set, &arguments.resources)?;
    let format = if arguments.json { Format::Json } else { arguments.format };
    let chosen =
        opened.ask(|session, context| session.choose(arguments.subject.wanted(), context))?;
    if arguments.level.is_some() {
        chosen.require_levels(opened.session.spec()).map_err(output::mistake)?;
    }
    if format == Format::Bfile {
        opened
            .session
            .require_one_heap(chosen.game, OneHeapPurpose::Bfile)
            .map_err(output::mistake)?;
    }
    let show = |failure| match failure {
        Failure::Stopped(stop) => output::error(opened.session.spec(), stop),
        Failure::NotABfile(unfit) => output::trouble(Trouble::NotABfile(&unfit)),
        Failure::TemporaryFile(cause) => {
            output::trouble(Trouble::TemporaryFile { folder: &std::env::temp_dir(), cause: &cause })
        }
    };
    let rows = Rows { study: opened.study(&chosen), upto: arguments.upto, level: arguments.level };
    let mut text = table(rows, format).map_err(show)?;
    output::write_from(arguments.output.as_deref().unwrap_or(Path::new("-")), &mut text)?;
    Ok(Status::Success)
}
