//! Prints cells in right-aligned columns, as plain text, LaTeX or Markdown.

use std::borrow::Cow;
use std::io::{self, Write};

use unicode_width::UnicodeWidthStr;

use crate::report::latex;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Style {
    Text,
    Latex,
    Markdown,
}

impl Style {
    fn escape(self, cell: &str) -> Cow<'_, str> {
        match self {
            Self::Text => cell.into(),
            Self::Latex => latex::table_cell(cell).into(),
            // A cell is a name or a value, so it has no other special character.
            Self::Markdown => {
                cell.replace('\\', "\\\\").replace('*', "\\*").replace('_', "\\_").into()
            }
        }
    }

    fn before_cell(self, column: usize) -> &'static str {
        match (self, column) {
            (Self::Markdown, 0) => "| ",
            (Self::Markdown, _) => " | ",
            (Self::Latex, 1..) => " & ",
            (Self::Text, 1..) => "  ",
            (Self::Latex | Self::Text, 0) => "",
        }
    }
}

/// Takes the cells row by row, with the header first.
pub struct Printer<W> {
    style: Style,
    widths: Vec<usize>,
    out: W,
    column: usize,
    is_in_header: bool,
    /// Held back, so that a line of plain text does not end in spaces.
    owed_spaces: usize,
}

impl<W: Write> Printer<W> {
    /// LaTeX has a rule after the first `label_columns`.
    pub fn start(
        style: Style,
        widths: Vec<usize>,
        label_columns: usize,
        mut out: W,
    ) -> io::Result<Self> {
        if style == Style::Latex {
            let labels = "r".repeat(label_columns);
            let values = "r".repeat(widths.len() - label_columns);
            writeln!(out, "\\begin{{tabular}}{{{labels}|{values}}}")?;
        }
        Ok(Self { style, widths, out, column: 0, is_in_header: true, owed_spaces: 0 })
    }

    pub fn cell(&mut self, cell: &str) -> io::Result<()> {
        let escaped = self.style.escape(cell);
        let separator = self.style.before_cell(self.column);
        self.owed_spaces += self.widths[self.column].saturating_sub(escaped.width());
        if self.style == Style::Text && cell.is_empty() {
            self.owed_spaces += separator.len();
        } else {
            self.out.write_all(separator.as_bytes())?;
            let spaces = std::mem::take(&mut self.owed_spaces);
            self.out.write_all(" ".repeat(spaces).as_bytes())?;
            self.out.write_all(escaped.as_bytes())?;
        }
        self.column += 1;
        if self.column == self.widths.len() { self.end_row() } else { Ok(()) }
    }

    fn end_row(&mut self) -> io::Result<()> {
        self.column = 0;
        self.owed_spaces = 0;
        match (self.style, std::mem::take(&mut self.is_in_header)) {
            (Style::Text, _) => writeln!(self.out),
            (Style::Latex, true) => writeln!(self.out, " \\\\ \\hline"),
            (Style::Latex, false) => writeln!(self.out, " \\\\"),
            (Style::Markdown, true) => {
                write!(self.out, " |\n|")?;
                for width in &self.widths {
                    write!(self.out, "{}:|", "-".repeat(width + 1))?;
                }
                writeln!(self.out)
            }
            (Style::Markdown, false) => writeln!(self.out, " |"),
        }
    }

    pub fn finish(mut self) -> io::Result<()> {
        if self.style == Style::Latex { writeln!(self.out, "\\end{{tabular}}") } else { Ok(()) }
    }
}
