//! What an editor says of a built-in or a keyword. For the built-ins, it reads the tables of the language's page.

use std::sync::LazyLock;

use itertools::Itertools;

const PAGE: &str = include_str!("../../docs/language.md");
/// The headings between which the page is about the built-ins.
const BUILT_INS: [&str; 2] = ["\n## Built-ins on numbers", "\n## Undefined values"];

/// The reserved words, and those that have a meaning in one place.
#[rustfmt::skip]
pub const KEYWORDS: [(&[&str], &str); 33] = [
    (&["game"], "`game G(x, y) { RULES }` declares a game by its rules."),
    (&["octal"], "`game G = octal(\"0.77\")` declares a game by its take-and-break code."),
    (&["claim"], "`claim NAME CLAUSES: EXPR` says that EXPR is true for every way through the clauses."),
    (&["convention"], "`convention c in {a, b}` names the readings of a rule. Each claim is checked under each."),
    (&["param"], "`param k in LIST` is a setting. Each claim that depends on it is checked for each value."),
    (&["const"], "`const M = EXPR` declares a constant."),
    (&["fn"], "`fn f(a, xs: list) = EXPR` declares a function, which may recurse."),
    (&["value"], "`value V for G(x, y) = EXPR` declares a valuation of G, such as a score."),
    (&["import"], "`import \"other.game\"` brings in all that a file declares, but for its claims."),
    (&["move"], "`move TARGET CLAUSES` gives one move for each way through the clauses. A target that is no position is dropped."),
    (&["where"], "`where COND`: only coordinates that meet COND make a position."),
    (&["terminal"], "`terminal if COND`: a position that meets COND has no moves, though play may reach it."),
    (&["unordered"], "The game's coordinates are sorted whenever a position is built."),
    (&["loopy"], "Play may go on for ever, which is a draw."),
    (&["for"], "`for x in LIST` goes on once for each item. A claim may also have `for G(x, y)`, `for n in 3..` and `for xs: list`."),
    (&["in"], "`x in LIST` says whether x is an item. After `for` or a setting's name, it gives the values to run over."),
    (&["if", "then", "else"], "`if COND then A else B` is an expression. As a clause, `if COND` goes on only where COND is true."),
    (&["let"], "`let x = EXPR` names a value: as a clause, or before `;` and an expression."),
    (&["and", "or", "not"], "The logic of truths. For the bits of numbers, write `&`, `|` and `xor`."),
    (&["true", "false"], "The two truths."),
    (&["xor"], "The bitwise exclusive or of two naturals, which is their nim-sum."),
    (&["div", "mod"], "The quotient rounded down, and the remainder, which is never negative. The divisor must be positive."),
    (&["upto"], "`upto N`: search covers every case whose open variables have size at most N. It does not limit the provers."),
    (&["expect", "holds", "proved", "below", "vacuous"], "`expect holds`, `proved`, `proved below 2^W`, `vacuous`, `refuted` or `error` says which verdict is right. An `if` after it picks the settings."),
    (&["refuted", "error", "at"], "`expect refuted at CASE` or `expect error at CASE`: the smallest bad case is this one, and is false or undefined."),
    (&["list"], "A sequence, of integers unless `of` says otherwise."),
    (&["bag"], "A list of naturals that is kept sorted."),
    (&["heaps"], "A list of naturals that is kept sorted, with its zeros dropped."),
    (&["set"], "A list of naturals that is kept sorted, with its repeats dropped."),
    (&["int", "real", "bool", "position"], "A parameter's type: an integer, an exact real, a truth, or a position of any game."),
    (&["rows", "grid"], "`const T = rows(\"f\")` reads a printed table as a list of its rows, and `grid` as a list of `[row, column, value]`."),
    (&["terms"], "`const T = terms(\"f\")` reads a printed sequence as a list of `[n, value]`."),
    (&["graph6"], "`const L = graph6(\"f\")` reads a list of graphs."),
];

/// A row of a table, as pairs of heading and cell.
type Row = Vec<(&'static str, &'static str)>;

static ROWS: LazyLock<Vec<Row>> = LazyLock::new(|| {
    let from_the_first = PAGE.split_once(BUILT_INS[0]).unwrap_or_default().1;
    rows(from_the_first.split_once(BUILT_INS[1]).unwrap_or_default().0).collect()
});

fn rows(text: &'static str) -> impl Iterator<Item = Row> {
    let cells = |line: &'static str| line.trim_matches('|').split('|').map(str::trim);
    let tables = text.split("\n\n").filter(|paragraph| paragraph.starts_with('|'));
    tables.flat_map(move |table| {
        let headings = table.lines().next().unwrap_or_default();
        table.lines().skip(2).map(move |line| cells(headings).zip(cells(line)).collect())
    })
}

/// In Markdown.
pub fn keyword(word: &str) -> Option<String> {
    KEYWORDS.iter().find(|(words, _)| words.contains(&word)).map(|(_, text)| (*text).into())
}

/// In Markdown, with a paragraph for each of its forms.
pub fn built_in(name: &str) -> Option<String> {
    let text = ROWS.iter().filter(|row| is_about(row, name)).map(paragraph).join("\n\n");
    Some(text).filter(|text| !text.is_empty())
}

/// Whether its first cell has the name, alone or called.
fn is_about(row: &Row, name: &str) -> bool {
    let mut forms = row[0].1.split('`').skip(1).step_by(2);
    forms.any(|form| form.split('(').next() == Some(name))
}

fn paragraph(row: &Row) -> String {
    let cells = row[1..].iter().filter(|(_, cell)| !cell.is_empty());
    let sentence = |(heading, cell): &(&str, &str)| match *heading {
        "value" => without_links(cell),
        _ => format!("*{heading}:* {}", without_links(cell)),
    };
    std::iter::once(row[0].1.into()).chain(cells.map(sentence)).join("  \n")
}

/// The links are relative to the page, so they lead nowhere in an editor.
fn without_links(cell: &str) -> String {
    let Some((before, target_on)) = cell.split_once("](") else { return cell.into() };
    let (lead, label) = before.rsplit_once('[').unwrap_or(("", before));
    let rest = target_on.split_once(')').map_or("", |(_, rest)| rest);
    format!("{lead}{label}{}", without_links(rest))
}
