//! Reads the files that `rows` and `grid` name.

use std::path::Path;

use super::Resolved;
use crate::diagnostic::{Code, Diagnostic};
use crate::limits::LIST_ITEMS;
use crate::notation::table::{self, Entry, Reading};
use crate::number::grouped;
use crate::source::Sources;
use crate::spec::PrintedTable;
use crate::syntax::tree::TableFile;

/// The path is relative to the file that declares the table.
pub fn load(sources: &mut Sources, declared: &TableFile) -> Resolved<PrintedTable> {
    let span = declared.path.span;
    let path = Path::new(&sources.file(span.file).name)
        .parent()
        .unwrap_or(Path::new(""))
        .join(&declared.path.text);
    let text = sources.read(&path).map_err(|cause| {
        Diagnostic::new(Code::Table, span, format!("cannot read `{}`: {cause}", path.display()))
            .help("the path is relative to the file that names it")
    })?;
    let file = sources.add(&path.to_string_lossy(), &text);
    let reading = if declared.is_grid { Reading::Grid } else { Reading::Rows };
    let entries = table::read(&sources.file(file).text, reading).map_err(|error| {
        Diagnostic::new(
            Code::Table,
            sources.whole_line(file, error.line),
            format!("cannot read the table: {}", error.cause),
        )
        .related(span, "named here")
        .help(error.help)
    })?;
    if entries.iter().map(|entry| 1 + entry.numbers.len()).sum::<usize>() > LIST_ITEMS {
        return Err(Diagnostic::new(
            Code::Limit,
            span,
            format!("this table passes the limit of {} items", grouped(LIST_ITEMS)),
        ));
    }
    Ok(PrintedTable {
        places: entries.iter().map(|entry| sources.whole_line(file, entry.line)).collect(),
        items: entries
            .into_iter()
            .map(|Entry { numbers, .. }| numbers.into_iter().collect::<crate::spec::Value>())
            .collect(),
    })
}
