//! A table of values, in each format. It may have millions of rows, so it is written as it comes.

mod bfile;
mod layout;
mod level;
mod sheet;

use std::io::{self, BufReader, BufWriter, Seek, Write};

use tempfile::SpooledTempFile;

pub use self::bfile::Unfit;
use self::layout::Style;
use self::sheet::Sheet;
use super::{json, schema};
use crate::language::spec::Value;
use crate::semantics::Stop;
use crate::workbench::study::Study;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Text,
    Csv,
    Json,
    Latex,
    Markdown,
    /// The game must be on one number.
    Bfile,
}

#[derive(Debug)]
pub enum Failure {
    Stopped(Box<Stop>),
    NotABfile(Unfit),
    TemporaryFile(io::Error),
}

impl From<Box<Stop>> for Failure {
    fn from(stop: Box<Stop>) -> Self {
        Self::Stopped(stop)
    }
}

impl From<io::Error> for Failure {
    fn from(cause: io::Error) -> Self {
        Self::TemporaryFile(cause)
    }
}

/// The positions that a table lists.
#[derive(Clone, Copy)]
pub struct Rows<'a> {
    pub study: Study<'a>,
    pub upto: u64,
    /// Only those of this value.
    pub level: Option<u64>,
}

impl Rows<'_> {
    fn each(
        self,
        mut visit: impl FnMut(&[Value], Value) -> Result<(), Failure>,
    ) -> Result<(), Failure> {
        match self.level {
            None => each_row(self.study, self.upto, visit),
            Some(level) => {
                self.study.each_of_level(level, self.upto, &mut |own| visit(own, level.into()))
            }
        }
    }
}

/// Returns the text only once it is complete, so that a table that fails shows no part of itself.
pub fn table(rows: Rows, format: Format) -> Result<impl io::Read, Failure> {
    let Rows { study, upto, level } = rows;
    let mut out = spool(study);
    let mut lay_out = |style| match level {
        None => Ok(Sheet::of(study, upto)?.write(style, &mut out)?),
        Some(_) => level::write(rows, style, &mut out),
    };
    match format {
        Format::Text => lay_out(Style::Text)?,
        Format::Latex => lay_out(Style::Latex)?,
        Format::Markdown => lay_out(Style::Markdown)?,
        Format::Csv => write_csv(rows, &mut out)?,
        Format::Json => write_json(rows, &mut out)?,
        Format::Bfile if level.is_some() => level::write_bfile(rows, &mut out)?,
        Format::Bfile => bfile::write(study, upto, &mut out)?,
    }
    Ok(read_back(out)?)
}

/// Text that moves to an anonymous temporary file when it outgrows its share of the memory.
type Spool = BufWriter<SpooledTempFile>;

fn spool(study: Study) -> Spool {
    // Most of the cap is left for working out the values.
    let share = usize::try_from(study.budget.memory_bytes / 32).unwrap_or(usize::MAX);
    BufWriter::new(tempfile::spooled_tempfile(share))
}

fn read_back(spool: Spool) -> io::Result<BufReader<SpooledTempFile>> {
    let mut file = spool.into_inner()?;
    file.rewind()?;
    Ok(BufReader::new(file))
}

/// Visits each position's coordinates and value, until a visit fails.
fn each_row(
    study: Study,
    upto: u64,
    mut visit: impl FnMut(&[Value], Value) -> Result<(), Failure>,
) -> Result<(), Failure> {
    study.each_value(upto, &mut |_, coordinates, value| visit(coordinates, value))
}

fn write_csv(rows: Rows, out: &mut impl Write) -> Result<(), Failure> {
    let study = rows.study;
    let mut writer = csv::Writer::from_writer(out);
    let header = study.coordinate_names().chain([study.name()]);
    writer.write_record(header).map_err(io::Error::from)?;
    rows.each(|coordinates, value| {
        let record = coordinates.iter().chain([&value]).map(|each| study.spec.show(each));
        Ok(writer.write_record(record).map_err(io::Error::from)?)
    })?;
    Ok(writer.flush()?)
}

/// A position a line.
fn write_json(rows: Rows, out: &mut impl Write) -> Result<(), Failure> {
    let Rows { study, upto, .. } = rows;
    let head = schema::TableHead { format: schema::FORMAT, about: json::about(study), upto };
    // The object stays open for the results, which are too many to hold.
    let mut head = json::on_one_line(&head);
    head.pop();
    write!(out, "{head},\"results\":[")?;
    let mut separator = "";
    rows.each(|coordinates, value| {
        let row = schema::TableRow {
            position: json::coordinates(study, coordinates),
            value: json::value(study.spec, &value),
        };
        write!(out, "{separator}\n{}", json::on_one_line(&row))?;
        separator = ",";
        Ok(())
    })?;
    Ok(writeln!(out, "\n]}}")?)
}
