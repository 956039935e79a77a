//! The positions of one value, a position a line.

use std::io::Write;

use unicode_width::UnicodeWidthStr;

use super::layout::{Printer, Style};
use super::{Failure, Rows};

/// The columns are as wide as their names and the bound.
pub fn write(rows: Rows, style: Style, out: &mut impl Write) -> Result<(), Failure> {
    let study = rows.study;
    let names: Vec<_> = study.coordinate_names().chain([study.name()]).collect();
    let mut widths: Vec<_> =
        names.iter().map(|name| name.width().max(rows.upto.to_string().len())).collect();
    widths.splice(names.len() - 1.., [study.name().width()]);
    let mut printer = Printer::start(style, widths, names.len() - 1, out)?;
    names.iter().try_for_each(|name| printer.cell(name))?;
    rows.each(|coordinates, value| {
        let mut cells = coordinates.iter().chain([&value]);
        Ok(cells.try_for_each(|cell| printer.cell(&study.spec.show(cell)))?)
    })?;
    Ok(printer.finish()?)
}

/// The heaps, numbered from 1.
pub fn write_bfile(rows: Rows, out: &mut impl Write) -> Result<(), Failure> {
    let mut number = 0u64;
    rows.each(|heap, _| {
        number += 1;
        Ok(writeln!(out, "{number} {}", rows.study.spec.show(&heap[0]))?)
    })
}
