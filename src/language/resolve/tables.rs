//! Reads the files that `rows`, `grid` and `terms` name.

use super::{Loading, Resolved};
use crate::base::files::decode;
use crate::base::limits::LIST_ITEMS;
use crate::base::source::{FileId, Origin, Sources};
use crate::language::diagnostic::{Diagnostic, SheetChoice, TableProblem};
use crate::language::notation::table::{self, Doubt, Problem, workbook};
use crate::language::spec::{PrintedTable, Value};
use crate::language::syntax::tree::TableFile;

/// The path is relative to the file that declares the table.
pub fn load(
    sources: &mut Sources,
    declared: &TableFile,
    loading: Loading,
    warnings: &mut Vec<Diagnostic>,
) -> Resolved<PrintedTable> {
    let span = declared.path.span;
    let Opened { file, is_workbook, sheets } = open(sources, declared, loading)?;
    let text = &sources.file(file).text;
    let needed = table::memory_needed(text);
    if needed > loading.memory_bytes {
        return Err(Diagnostic::new(span, TableProblem::Memory { bytes_needed: needed }));
    }
    let refusal = |Problem { line, fault, other_reader }| {
        let problem =
            TableProblem::Refused { fault, other_reader, named: span, sheets: sheets.clone() };
        Diagnostic::new(sources.whole_line(file, line), problem)
    };
    let warning = |Doubt { line, reading }| {
        let problem = TableProblem::Doubtful { reading, named: span };
        Diagnostic::new(sources.whole_line(file, line), problem)
    };
    let read = if is_workbook { table::read_workbook } else { table::read };
    let table = read(text, declared.reading).map_err(refusal)?;
    if table.entries.iter().map(|entry| 1 + entry.numbers.len()).sum::<usize>() > LIST_ITEMS {
        return Err(Diagnostic::new(span, TableProblem::TooManyItems));
    }
    warnings.extend(sheets.map(|choice| Diagnostic::new(span, TableProblem::UnreadSheets(choice))));
    let doubtful_lines = table.doubts.iter().map(|doubt| doubt.line).collect();
    warnings.extend(table.doubts.into_iter().map(warning));
    Ok(PrintedTable {
        file,
        reading: declared.reading,
        account: table.account,
        doubtful_lines,
        places: table.entries.iter().map(|entry| sources.whole_line(file, entry.line)).collect(),
        items: table.entries.into_iter().map(|entry| Value::from_iter(entry.numbers)).collect(),
    })
}

struct Opened {
    file: FileId,
    is_workbook: bool,
    sheets: Option<SheetChoice>,
}

/// Adds the table's text to the sources.
fn open(sources: &mut Sources, declared: &TableFile, loading: Loading) -> Resolved<Opened> {
    let span = declared.path.span;
    let (name, sheet) = split_sheet(&declared.path.text);
    let (path, bytes) = loading.read_beside(sources, name, span)?;
    // An .xlsx file is a zip archive, which no text starts as.
    if !bytes.starts_with(b"PK\x03\x04") {
        let file = sources.add(Origin::File, &path.to_string_lossy(), &decode(&bytes));
        return Ok(Opened { file, is_workbook: false, sheets: None });
    }
    let sheet = workbook::sheet_as_text(&bytes, sheet).map_err(|cause| {
        Diagnostic::new(span, TableProblem::BadWorkbook { path: path.clone(), cause })
    })?;
    let file = sources.add(Origin::File, &path.to_string_lossy(), &sheet.text);
    let choice = SheetChoice { workbook: name.into(), read: sheet.name, others: sheet.others };
    Ok(Opened { file, is_workbook: true, sheets: (!choice.others.is_empty()).then_some(choice) })
}

/// `book.xlsx#Sheet2` names one sheet of a workbook.
fn split_sheet(written: &str) -> (&str, Option<&str>) {
    match written.to_ascii_lowercase().find(".xlsx#") {
        Some(start) => (&written[..start + 5], Some(&written[start + 6..])),
        None => (written, None),
    }
}
