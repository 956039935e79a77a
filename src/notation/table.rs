//! Printed tables of integers: b-files, CSV, Markdown and LaTeX.
//!
//! A line is passed over only if it stands before or after the numbers and cannot be a misprinted row of
//! them. Anything else that is not an integer is an error.

use super::cell::Cell;
use super::layout::Layout;
use crate::number::{Int, counted};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reading {
    Rows,
    /// With a header row and column: an entry `[row, column, value]` for each cell that is not empty.
    Grid,
}

#[derive(Debug, PartialEq, Eq)]
pub struct Entry {
    pub numbers: Vec<Int>,
    pub line: usize,
}

#[derive(Debug)]
pub struct Unreadable {
    pub line: usize,
    pub cause: String,
    pub help: &'static str,
}

impl Unreadable {
    pub(super) fn new(line: usize, cause: impl Into<String>, help: &'static str) -> Self {
        Self { line, cause: cause.into(), help }
    }
}

type Row = Vec<Cell>;

/// The text's line breaks must be `\n`.
pub fn read(text: &str, reading: Reading) -> Result<Vec<Entry>, Unreadable> {
    let Layout { mut rows, is_spaced } = Layout::of(text)?;
    let is_numbers = |row: &&Row| row.iter().all(|cell| cell.is_empty() || cell.label().is_some());
    let width = rows.iter().filter(is_numbers).map(Vec::len).max().unwrap_or(0);
    let is_prose = |row: &Row| {
        let mut filled = row.iter().filter(|cell| !cell.is_empty());
        let is_shaped_otherwise =
            if is_spaced { row.len() != width } else { width > 1 && filled.clone().count() == 1 };
        is_shaped_otherwise
            && !filled.clone().next().is_some_and(Cell::looks_numeric)
            && filled.any(|cell| cell.has_word() && !cell.text.contains('\n'))
    };
    rows.truncate(rows.iter().rposition(|row| !is_prose(row)).map_or(0, |last| last + 1));
    let is_heading = |row: &&Row| {
        is_prose(row) || !row.iter().any(|cell| cell.looks_numeric() || cell.label().is_some())
    };
    rows.drain(..rows.iter().take_while(is_heading).count());
    drop_empty_columns(&mut rows);
    let entries = match (reading, rows.split_first()) {
        (_, None) => Vec::new(),
        (Reading::Rows, Some((first, _))) => {
            rows.iter().map(|row| whole_row(row, first)).collect::<Result<_, _>>()?
        }
        (Reading::Grid, Some((header, body))) => grid(header, body, is_spaced)?,
    };
    if entries.is_empty() {
        return Err(Unreadable::new(
            1,
            "it holds no table of integers",
            "a table is a b-file, CSV, Markdown or a LaTeX `tabular`",
        ));
    }
    Ok(entries)
}

fn drop_empty_columns(rows: &mut [Row]) {
    let mut is_used = vec![false; rows.iter().map(Vec::len).max().unwrap_or(0)];
    for (column, cell) in rows.iter().flat_map(|row| row.iter().enumerate()) {
        is_used[column] |= !cell.is_empty();
    }
    for row in rows {
        let mut is_used = is_used.iter();
        row.retain(|_| is_used.next() == Some(&true));
    }
}

fn number(
    cell: &Cell,
    read: fn(&Cell) -> Option<Int>,
    help: &'static str,
) -> Result<Int, Unreadable> {
    read(cell).ok_or_else(|| {
        let shown: String = cell.text.chars().take(40).collect();
        let cause = if cell.is_empty() {
            "a cell is empty".into()
        } else {
            format!("the cell `{}` is not an integer", shown.replace('\n', " "))
        };
        Unreadable::new(cell.line, cause, help)
    })
}

fn whole_row(row: &Row, first: &Row) -> Result<Entry, Unreadable> {
    const HELP: &str = "write plain digits, or start a line that is no row with `#`; a table with a header row and column is read by `grid`";
    let numbers =
        row.iter().map(|cell| number(cell, Cell::integer, HELP)).collect::<Result<_, _>>()?;
    if row.len() != first.len() {
        let cause = format!(
            "this row has {}, but the one at line {} has {}",
            counted(row.len(), "cell"),
            first[0].line,
            first.len()
        );
        return Err(Unreadable::new(
            row[0].line,
            cause,
            "every row needs every cell; `grid` allows empty ones",
        ));
    }
    Ok(Entry { numbers, line: row[0].line })
}

fn grid(header: &Row, body: &[Row], is_spaced: bool) -> Result<Vec<Entry>, Unreadable> {
    const LABELS: &str = "a grid's first row and first column hold integers, except for the corner; a plain table is read by `rows`";
    let columns = match header[0].integer() {
        None => &header[1..],
        Some(_) if is_spaced && body.iter().all(|row| row.len() == header.len() + 1) => &header[..],
        Some(_) => {
            return Err(Unreadable::new(
                header[0].line,
                "the grid has no header row, since its corner is a number",
                LABELS,
            ));
        }
    };
    let columns = columns
        .iter()
        .map(|cell| number(cell, Cell::label, LABELS))
        .collect::<Result<Vec<_>, _>>()?;
    let mut entries = Vec::new();
    for row in body {
        let (label, cells) = (number(&row[0], Cell::label, LABELS)?, &row[1..]);
        if cells.len() > columns.len() || (is_spaced && cells.len() < columns.len()) {
            let cause = format!(
                "this row has {}, but the header has {}",
                counted(cells.len(), "value"),
                counted(columns.len(), "column")
            );
            return Err(Unreadable::new(
                row[0].line,
                cause,
                "each value needs its column; to leave cells empty, part them with commas or tabs",
            ));
        }
        for (column, cell) in columns.iter().zip(cells).filter(|(_, cell)| !cell.is_empty()) {
            let value = number(
                cell,
                Cell::integer,
                "write plain digits, or leave the cell empty if it has no value",
            )?;
            entries.push(Entry {
                numbers: vec![label.clone(), column.clone(), value],
                line: cell.line,
            });
        }
    }
    Ok(entries)
}

#[cfg(test)]
mod tests {
    use super::Reading::{Grid, Rows};
    use super::*;

    fn shown(text: &str, reading: Reading) -> String {
        let entry =
            |entry: &Entry| entry.numbers.iter().map(Int::to_string).collect::<Vec<_>>().join(" ");
        match read(text, reading) {
            Ok(entries) => entries.iter().map(entry).collect::<Vec<_>>().join(", "),
            Err(Unreadable { line, cause, .. }) => format!("line {line}: {cause}"),
        }
    }

    #[test]
    fn rows_read_the_same_in_every_layout() {
        for text in [
            "# A000000\n0 5\n\n1 -12 # odd\n",
            "Values of the game, part 2\nn g\n---- ---\n0\u{a0}5\n1  −12\n",
            "n,g(n)\n0, 5\n\"1\",\"-12\"\n,\n",
            "sep=;\n\"Table 2, in full\";;\n;n;g\n;0;5.0;\n;1;-12.0;\nSource: page 3;;",
            "Table 1\nn\tg\n0\t5\n1\t-12",
            "## Title\n\nSome |x| words.\n\n| n | g |\n|:-|-:|\n| **0** | $5$ |\n| `1` | <b>-12</b> |\n\nMore words here.",
            "n | g\n--- | ---\n0 | 5\n1 | -12",
            "\\begin{tabular}[t]{@{}c|p{2cm}}\\toprule $n$ & $g_1$ \\\\ \\cmidrule(lr){1-2}\n{\\bf 0} & \\cellcolor{red!5}5 \\\\[2pt] % 7 & 7\n\\multicolumn{1}{c}{1} & $\\mathbf{-12}$\n\\end{tabular}",
            "\\multirow{2}{*}{$n$} & $\\mathcal{G}_{1}$ \\\\ \\phantom{0}0 & \\large 5 \\\\ 1 & -12 \\\\",
            "0 & 5 \\\\ 1 & -12 \\\\ \\hline",
        ] {
            assert_eq!(shown(text, Rows), "0 5, 1 -12", "{text}");
        }
        assert_eq!(shown("Values, in order\ng\n3\n4\n", Rows), "3, 4");
    }

    #[test]
    fn grids_read_the_same_in_every_layout() {
        for text in [
            "x\\y,4,5\n0,7,8\n1,,9",
            "Title here\n\t4\t5\n0\t7\t8\n1\t\t9",
            "| | y=4 | y = 5 |\n|-|-|-|\n| x=0 | 7 | 8 |\n| x=1 | | 9 |",
            "\\begin{array}{ccc} & \\multicolumn{2}{c}{y} \\\\ \\diagbox{x}{y} & 4 & 5 \\\\ 0 & 7 & 8 \\\\ 1 & ~ & 9 \\end{array}",
        ] {
            assert_eq!(shown(text, Grid), "0 4 7, 0 5 8, 1 5 9", "{text}");
        }
        assert_eq!(shown("  4 5\n0 7 8", Grid), "0 4 7, 0 5 8");
    }

    #[test]
    fn nothing_doubtful_is_passed_over() {
        for (text, reading, expected) in [
            ("O 0\n1 1\n2 2", Rows, "line 1: the cell `O` is not an integer"),
            ("n,g\n\n\n0,0\n1,1\n2,x\n", Rows, "line 6: the cell `x` is not an integer"),
            ("0,0\nand so on\n2,2", Rows, "line 2: the cell `and so on` is not an integer"),
            ("0;0\n1;1.000\n2;2", Rows, "line 2: the cell `1.000` is not an integer"),
            ("1,000\n2,000", Rows, "line 1: the cell `000` is not an integer"),
            ("0,0\n1,1\n#REF!,2", Rows, "line 3: the cell `#REF!` is not an integer"),
            ("0,0\n1,1\nTotal,1", Rows, "line 3: the cell `Total` is not an integer"),
            ("0,0\n1,\n2,2", Rows, "line 2: this row has 1 cell, but the one at line 1 has 2"),
            (
                "0,0\n1,1\n\"see below\n2,2",
                Rows,
                "line 3: the cell `see below 2,2` is not an integer",
            ),
            ("0 & 1 \\\\\n2 &\n $2^3$ \\\\", Rows, "line 3: the cell `2^3` is not an integer"),
            (
                "0,0\n1,1\n2 7 (corrected)",
                Rows,
                "line 3: the cell `2 7 (corrected)` is not an integer",
            ),
            (
                "\\foo{red}{8} & \\foo 7 \\\\ 1 & 1 \\\\",
                Rows,
                "line 1: the cell `\\foo{red}{8}` is not an integer",
            ),
            (
                "0 & 0 \\\\\n2 \\quad 3 \\\\",
                Rows,
                "line 2: the cell `2 \\quad 3` is not an integer",
            ),
            ("<s>0</s> | <s>7</s>\n1 | 1", Rows, "line 1: the cell `<s>0</s>` is not an integer"),
            ("|n|g|\n|-|-|\n|0|0|\n|-|-|\n|1|1|", Rows, "line 4: the cell `-` is not an integer"),
            (
                "x & 0 & 1 \\\\ 0 & \\multicolumn{300}{c}{} & 5",
                Grid,
                "line 1: the cell `\\multicolumn{300}{c}{}` is not an integer",
            ),
            ("x,0,l\n0,1,2", Grid, "line 1: the cell `l` is not an integer"),
            (
                "0,1,2\n1,3,4",
                Grid,
                "line 1: the grid has no header row, since its corner is a number",
            ),
            (
                "x 0 1\n0 1 2\n1 3",
                Grid,
                "line 3: this row has 1 value, but the header has 2 columns",
            ),
            ("x,0\n0,1,2", Grid, "line 2: this row has 2 values, but the header has 1 column"),
            ("x,0,1\n0,1,-\n1,2,2", Grid, "line 2: the cell `-` is not an integer"),
            ("# nothing\n", Rows, "line 1: it holds no table of integers"),
        ] {
            assert_eq!(shown(text, reading), expected, "{text}");
        }
    }
}
