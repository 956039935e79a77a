//! The cells of a LaTeX `tabular`, with or without the environment around it.

use nom::branch::alt;
use nom::bytes::complete::{tag, take_until};
use nom::character::complete::{alpha1, char, digit1, multispace0};
use nom::combinator::{opt, recognize, value, verify};
use nom::multi::many0_count;
use nom::sequence::{delimited, preceded};
use nom::{IResult, Parser};

use super::cell::Cell;
use super::table::Unreadable;

const ENVIRONMENTS: [&str; 5] = ["tabular", "tabular*", "tabularx", "longtable", "array"];
const RULES: [&str; 8] = [
    "hline",
    "toprule",
    "midrule",
    "bottomrule",
    "addlinespace",
    "endhead",
    "endfirsthead",
    "hdashline",
];
const RULES_WITH_ARGUMENT: [&str; 7] =
    ["cline", "cmidrule", "hhline", "rowcolor", "noalign", "caption", "label"];

pub fn is_latex(text: &str) -> bool {
    let mut lines = text.lines().filter(|line| !line.trim_start().starts_with('#'));
    lines.any(|line| line.contains("\\begin{") || (line.contains('&') && line.contains("\\\\")))
}

pub fn rows(text: &str) -> Result<Vec<Vec<Cell>>, Unreadable> {
    let text = text.split('\n').map(without_comment).collect::<Vec<_>>().join("\n");
    let breaks: Vec<_> = text.match_indices('\n').map(|(offset, _)| offset).collect();
    let line = |rest: &str| 1 + breaks.partition_point(|offset| *offset < text.len() - rest.len());
    let mut starts = text
        .match_indices("\\begin{")
        .filter_map(|(offset, _)| Some((&text[offset..], opening(&text[offset..]).ok()?.0)));
    let mut rest = starts.next().map_or(&text[..], |(_, body)| body);
    if let Some((second, _)) = starts.next() {
        return Err(Unreadable::new(
            line(second),
            "a second table starts here",
            "give each table a file of its own",
        ));
    }
    let (mut rows, mut row) = (Vec::new(), Vec::new());
    loop {
        rest = rules(rest).map_or(rest, |(after, _)| after);
        let (written, after) = rest.split_at(cell_length(rest));
        match spanning(written) {
            // A number that spans columns belongs to none of them.
            Ok((left, (count, inner)))
                if left.trim().is_empty()
                    && let Ok(count) = count.parse::<u8>()
                    && (count == 1 || Cell::new(inner, 0).integer().is_none()) =>
            {
                row.push(Cell::new(inner, line(rest)));
                row.extend((1..count).map(|_| Cell::new("", line(rest))));
            }
            _ => row.push(Cell::new(written, line(rest))),
        }
        if let Some(next) = after.strip_prefix('&') {
            rest = next;
            continue;
        }
        rows.push(std::mem::take(&mut row));
        match row_end(after) {
            Ok((next, ())) => rest = next,
            Err(_) => return Ok(rows),
        }
    }
}

fn without_comment(line: &str) -> &str {
    let is_comment = |(offset, _): &(usize, _)| {
        line[..*offset].chars().rev().take_while(|c| *c == '\\').count() % 2 == 0
    };
    &line[..line.match_indices('%').find(is_comment).map_or(line.len(), |(offset, _)| offset)]
}

/// Up to the `&`, row end or `\end` that is outside all braces.
fn cell_length(text: &str) -> usize {
    let (mut depth, mut characters) = (0usize, text.char_indices());
    while let Some((offset, character)) = characters.next() {
        match character {
            '{' => depth += 1,
            '}' => depth = depth.saturating_sub(1),
            '&' if depth == 0 => return offset,
            '\\' if depth == 0
                && (row_end(&text[offset..]).is_ok() || text[offset..].starts_with("\\end{")) =>
            {
                return offset;
            }
            '\\' => drop(characters.next()),
            _ => {}
        }
    }
    text.len()
}

/// The inside of a group in braces, which may nest.
fn group(input: &str) -> IResult<&str, &str> {
    let (inside, _) = (multispace0, char('{')).parse(input)?;
    let mut depth = 1;
    let closes = |character| {
        depth += i64::from(character == '{') - i64::from(character == '}');
        depth == 0
    };
    let (inner, rest) = inside.split_at(inside.find(closes).unwrap_or(inside.len()));
    value(inner, char('}')).parse(rest)
}

fn option(input: &str) -> IResult<&str, Option<&str>> {
    let length = |text: &str| text.len() < 40 && !text.contains(['&', '\n']);
    opt(verify(
        alt((
            delimited(char('['), take_until("]"), char(']')),
            delimited(char('('), take_until(")"), char(')')),
        )),
        length,
    ))
    .parse(input)
}

fn opening(input: &str) -> IResult<&str, ()> {
    let (input, name) =
        preceded(tag("\\begin"), verify(group, |name: &str| ENVIRONMENTS.contains(&name)))
            .parse(input)?;
    let (input, _) =
        nom::combinator::cond(matches!(name, "tabular*" | "tabularx"), group).parse(input)?;
    value((), (option, group)).parse(input)
}

fn row_end(input: &str) -> IResult<&str, ()> {
    let named =
        preceded(char('\\'), verify(alpha1, |name: &str| matches!(name, "cr" | "tabularnewline")));
    value((), (alt((recognize((tag("\\\\"), opt(char('*')))), named)), option)).parse(input)
}

fn rules(input: &str) -> IResult<&str, usize> {
    let command = |names: &'static [&str]| {
        (char('\\'), verify(alpha1, move |name: &str| names.contains(&name)), option)
    };
    let rule = alt((recognize(command(&RULES)), recognize((command(&RULES_WITH_ARGUMENT), group))));
    preceded(multispace0, many0_count((rule, multispace0))).parse(input)
}

/// `\multicolumn{count}{alignment}{inner}`
fn spanning(input: &str) -> IResult<&str, (&str, &str)> {
    (delimited(tag("\\multicolumn{"), digit1, char('}')), preceded(group, group)).parse(input)
}
