//! Splits a text into rows of cells, whichever of the usual ways it is laid out.

use super::cell::Cell;
use super::latex;
use super::table::Unreadable;

pub struct Layout {
    /// None is blank, or ends in an empty cell.
    pub rows: Vec<Vec<Cell>>,
    /// Only spaces part the cells, so an empty one leaves no trace.
    pub is_spaced: bool,
}

impl Layout {
    /// The text's line breaks must be `\n`.
    pub fn of(text: &str) -> Result<Self, Unreadable> {
        if latex::is_latex(text) {
            return Ok(Self::new(latex::rows(text)?, false));
        }
        let lines =
            || text.split('\n').map(|line| if is_comment(line) { "" } else { line }).zip(1..);
        let uncommented = lines().map(|(line, _)| line).collect::<Vec<_>>().join("\n");
        let candidate = |delimiter: Option<u8>| match delimiter {
            Some(b'|') => {
                // Only the line under the header may be of single dashes; any other is a row of them.
                let alignment =
                    lines().find(|(line, _)| is_alignment(line)).map(|(_, number)| number);
                let rows =
                    lines().filter(|(line, number)| Some(*number) != alignment && !is_rule(line));
                Self::new(rows.map(|(line, number)| markdown_row(line, number)).collect(), false)
            }
            Some(delimiter) => Self::new(delimited_rows(&uncommented, delimiter), false),
            None => {
                Self::new(lines().map(|(line, number)| spaced_row(line, number)).collect(), true)
            }
        };
        // Spaces come last, since tabs are spaces too. A misprint or a title must not sway the choice.
        let delimiters = b"|\t;,"
            .iter()
            .filter(|mark| uncommented.as_bytes().contains(mark))
            .map(|mark| Some(*mark))
            .chain([None]);
        let scores: Vec<_> = delimiters
            .map(|delimiter| (delimiter, candidate(delimiter).numbers_in_clean_rows()))
            .collect();
        let best = scores.iter().map(|(_, score)| *score).max().unwrap_or(0);
        let has_one_column = best == 0
            && candidate(None)
                .rows
                .iter()
                .any(|row| matches!(&row[..], [only] if only.integer().is_some()));
        Ok(candidate(
            scores
                .iter()
                .find(|(_, score)| 2 * score >= best && !has_one_column)
                .and_then(|(delimiter, _)| *delimiter),
        ))
    }

    fn new(mut rows: Vec<Vec<Cell>>, is_spaced: bool) -> Self {
        for row in &mut rows {
            row.truncate(row.iter().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1));
        }
        rows.retain(|row| !row.is_empty());
        Self { rows, is_spaced }
    }

    fn numbers_in_clean_rows(&self) -> usize {
        let is_clean = |row: &&Vec<Cell>| {
            row.len() > 1 && row.iter().all(|cell| cell.is_empty() || cell.integer().is_some())
        };
        self.rows.iter().filter(is_clean).flatten().filter(|cell| !cell.is_empty()).count()
    }
}

fn is_comment(line: &str) -> bool {
    const SPREADSHEET_ERRORS: [&str; 8] =
        ["#N/A", "#REF!", "#VALUE!", "#NUM!", "#DIV/0!", "#NAME?", "#NULL!", "#######"];
    let line = line.trim_start();
    let is_error = SPREADSHEET_ERRORS.iter().any(|error| line.starts_with(error))
        && line.contains(|c: char| c.is_ascii_digit());
    ["#", "%", "//", "<!--", "```"].iter().any(|mark| line.starts_with(mark)) && !is_error
}

fn is_rule(line: &str) -> bool {
    line.contains("--") && line.chars().all(|c| "-:|+= \t".contains(c))
}

fn markdown_row(line: &str, number: usize) -> Vec<Cell> {
    let line = line.trim().replace("\\|", "¦");
    let inner = line.strip_prefix('|').and_then(|rest| rest.strip_suffix('|')).unwrap_or(&line);
    inner.split('|').map(|cell| Cell::new(cell, number)).collect()
}

fn is_alignment(line: &str) -> bool {
    line.trim()
        .trim_matches('|')
        .split('|')
        .all(|cell| cell.contains('-') && cell.chars().all(|c| "-: ".contains(c)))
}

fn spaced_row(line: &str, number: usize) -> Vec<Cell> {
    let before_comment = line
        .split_once(" #")
        .filter(|(_, comment)| comment.starts_with(' '))
        .map_or(line, |(before, _)| before);
    before_comment
        .split_whitespace()
        .filter(|_| !is_rule(line))
        .map(|cell| Cell::new(cell, number))
        .collect()
}

fn delimited_rows(text: &str, delimiter: u8) -> Vec<Vec<Cell>> {
    let mut reader = csv::ReaderBuilder::new()
        .delimiter(delimiter)
        .has_headers(false)
        .flexible(true)
        .from_reader(text.as_bytes());
    // Reading a string in memory, with rows of any length, cannot fail.
    let row = |record: csv::StringRecord| {
        // A record's position is before the blank lines that precede it.
        let (byte, line) = record
            .position()
            .map_or((0, 1), |start| (start.byte() as usize, start.line() as usize));
        let line = line + text.as_bytes()[byte..].iter().take_while(|byte| **byte == b'\n').count();
        record.iter().map(|cell| Cell::new(cell, line)).collect()
    };
    reader.records().flatten().map(row).collect()
}
