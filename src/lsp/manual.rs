//! What the language's page says of a built-in or a keyword. Its tables are the only copy of those words.

use std::sync::LazyLock;

use itertools::Itertools;

const PAGE: &str = include_str!("../../docs/language.md");
/// From here on, the page is about the built-ins. They also come up earlier, in passing.
const BUILT_INS: &str = "\n## Built-ins on numbers";

/// The reserved words, and those that have a meaning in one place.
#[rustfmt::skip]
pub const KEYWORDS: [&str; 47] = [
    "game", "claim", "convention", "param", "const", "fn", "value", "import",
    "move", "where", "terminal", "unordered", "loopy", "octal",
    "for", "in", "if", "then", "else", "let", "and", "or", "not", "xor", "div", "mod", "true", "false",
    "upto", "expect", "holds", "proved", "below", "refuted", "error", "vacuous", "at",
    "list", "bag", "heaps", "real", "bool", "position",
    "rows", "grid", "terms", "graph6",
];

/// A row of a table, as pairs of heading and cell.
type Row = Vec<(&'static str, &'static str)>;

/// The rows about built-ins come first.
static ROWS: LazyLock<Vec<Row>> = LazyLock::new(|| {
    let (earlier, built_ins) = PAGE.split_once(BUILT_INS).unwrap_or_default();
    rows(built_ins).chain(rows(earlier)).collect()
});

fn rows(text: &'static str) -> impl Iterator<Item = Row> {
    // A bar within a cell has a backslash before it, and not a space.
    let cells = |line: &'static str| line.trim_matches('|').split(" |").map(str::trim);
    let tables = text.split("\n\n").filter(|paragraph| paragraph.starts_with('|'));
    tables.flat_map(move |table| {
        let headings = table.lines().next().unwrap_or_default();
        table.lines().skip(2).map(move |line| cells(headings).zip(cells(line)).collect())
    })
}

/// In Markdown. The word must be a built-in or a keyword, since an example's variable would match too.
pub fn entry(word: &str) -> Option<String> {
    let first = ROWS.iter().find(|row| is_about(row, word))?;
    // One word may have several forms, which stand in one table.
    let forms = ROWS.iter().filter(|row| is_about(row, word));
    let forms = forms.filter(|row| row.iter().map(|own| own.0).eq(first.iter().map(|own| own.0)));
    Some(forms.map(paragraph).join("\n\n"))
}

/// Whether a form in its first cell starts with the word, or has it after `=`.
fn is_about(row: &Row, word: &str) -> bool {
    let starts = |form: &str| {
        let rest = form.strip_prefix(word);
        rest.is_some_and(|rest| rest.is_empty() || rest.starts_with([' ', '(']))
    };
    let mut forms = row[0].1.split('`').skip(1).step_by(2);
    forms.any(|form| form.split(" = ").any(starts))
}

fn paragraph(row: &Row) -> String {
    let cells = row[1..].iter().filter(|(_, cell)| !cell.is_empty());
    let sentence = |(heading, cell): &(&str, &str)| match *heading {
        "value" | "meaning" => without_links(cell),
        _ => format!("*{heading}:* {}", without_links(cell)),
    };
    std::iter::once(row[0].1.into()).chain(cells.map(sentence)).join("  \n").replace("\\|", "|")
}

/// The links are relative to the page, so they lead nowhere in an editor.
fn without_links(cell: &str) -> String {
    let Some((before, target_on)) = cell.split_once("](") else { return cell.into() };
    let (lead, label) = before.rsplit_once('[').unwrap_or(("", before));
    let rest = target_on.split_once(')').map_or("", |(_, rest)| rest);
    format!("{lead}{label}{}", without_links(rest))
}
