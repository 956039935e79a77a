//! A fragment to `\input`. It is ASCII, needs no package and defines no command.

use itertools::Itertools;

use super::Paper;
use super::blocks::{Block, Inline, Text};
use super::math::Math;
use crate::report::FileResults;
use crate::report::latex::{escape, prose};

/// In letters. Wider cases have each condition run on after its value, so that lines can break.
const WIDEST_CASES: usize = 56;
const WIDEST_TABLE: usize = 72;
/// A `tabular` stays on one page, so a larger table is set in parts.
const ROWS_PER_PART: usize = 20;
const COLUMNS_PER_PART: usize = 3;
const DIGITS_PER_PIECE: usize = 20;

pub fn fragment(files: &[FileResults], version: &str) -> String {
    let preface = format!(
        "What follows was written by mexcheck {version}. It found each proof, and decided by machine \
         each step that says so, including that every rule and formula is defined where it is used. \
         It evaluated each counterexample from the rules."
    );
    let mut blocks = vec![Block::Paragraph(vec![preface.into()])];
    for file in files {
        blocks.extend((files.len() > 1).then(|| Block::Heading(file.name.into())));
        blocks.extend(Paper::new(file.spec).whole(file));
    }
    framed(&blocks)
}

/// For a check that gave no results.
pub fn failure(message: &str) -> String {
    let lines = message.lines().map(|line| Block::Paragraph(vec![Inline::Code(line.into())]));
    framed(&[Block::Heading("No results".into())].into_iter().chain(lines).collect_vec())
}

fn framed(blocks: &[Block]) -> String {
    let body = blocks.iter().map(block).join("\n\n");
    // Formulas leave few places at which a line can break.
    format!(
        "\\begingroup\\raggedright\\setlength{{\\parskip}}{{\\smallskipamount}}\n\n{body}\n\n\\endgroup\n"
    )
}

fn block(block: &Block) -> String {
    match block {
        Block::Heading(heading) => format!("\\subsection*{{{}}}", escape(heading)),
        Block::Paragraph(own) if matches!(own.first(), Some(Inline::Strong(_))) => {
            format!("\\medskip\n{}", text(own))
        }
        Block::Paragraph(own) => text(own),
        Block::Display(own) => {
            format!("\\nopagebreak{{\\centering $\\displaystyle {}$\\par}}", math(own))
        }
        Block::List(items) if items.is_empty() => String::new(),
        Block::List(items) => {
            let items = items.iter().map(|item| format!("\\item\\relax {}\n", text(item))).join("");
            format!("\\begin{{itemize}}\n{items}\\end{{itemize}}")
        }
        Block::Table { headings, rows } => table(headings, rows),
    }
}

/// Each part repeats the first column and the headings.
fn table(headings: &[Text], rows: &[Vec<Text>]) -> String {
    let others = (1..rows.first().map_or(0, Vec::len)).collect_vec();
    let parts = others.chunks(COLUMNS_PER_PART).cartesian_product(rows.chunks(ROWS_PER_PART));
    let part = |(others, rows): (&[usize], &[Vec<Text>])| {
        let columns = [&[0], others].concat();
        let all =
            || rows.iter().map(Vec::as_slice).chain((!headings.is_empty()).then_some(headings));
        let widest = |column: &usize| all().map(|row| width(&row[*column])).max().unwrap_or(0) + 2;
        let total: usize = columns.iter().map(widest).sum();
        let format = |column: &usize| match total <= WIDEST_TABLE {
            true => "l".into(),
            false => {
                let share =
                    (widest(column) as f64 / total as f64 + 1.0 / columns.len() as f64) / 2.0;
                format!("p{{{:.2}\\linewidth}}", share * (0.98 - 0.04 * columns.len() as f64))
            }
        };
        let line = |row: &[Text]| {
            let mut cells = columns.iter().map(|own| format!("\\raggedright {}", text(&row[*own])));
            format!("{} \\tabularnewline\n", cells.join(" & "))
        };
        let head = if headings.is_empty() { String::new() } else { line(headings) + "\\hline\n" };
        format!(
            "{{\\centering\\renewcommand{{\\arraystretch}}{{1.3}}\\begin{{tabular}}{{{}}}\n{head}{}\\end{{tabular}}\\par}}",
            columns.iter().map(format).join(""),
            rows.iter().map(|row| line(row)).join("")
        )
    };
    parts.map(part).join("\n\n")
}

fn width(text: &Text) -> usize {
    let of = |inline: &Inline| match inline {
        Inline::Math(own) => own.width(),
        Inline::Plain(own) | Inline::Strong(own) | Inline::Emphasised(own) | Inline::Code(own) => {
            own.chars().count()
        }
    };
    text.iter().map(of).sum()
}

fn text(text: &Text) -> String {
    let of = |inline: &Inline| match inline {
        Inline::Plain(own) => prose(own),
        Inline::Strong(own) => format!("\\textbf{{{}}}", escape(own)),
        Inline::Emphasised(own) => format!("\\emph{{{}}}", escape(own)),
        Inline::Code(own) => format!("\\texttt{{{}}}", escape(own)),
        Inline::Math(own) => format!("${}$", math(own)),
    };
    text.iter().map(of).join("")
}

fn math(formula: &Math) -> String {
    let is_letter = |name: &str| name.len() == 1 && name != "_";
    crate::base::stack::ensure(|| match formula {
        Math::Row(parts) if parts.is_empty() => "{}".into(),
        Math::Row(parts) => parts.iter().map(math).join(""),
        Math::Number(digits) => digits
            .as_bytes()
            .chunks(DIGITS_PER_PIECE)
            .map(String::from_utf8_lossy)
            .join("\\allowbreak "),
        Math::Variable(name) if is_letter(name) => name.clone(),
        Math::Variable(name) => format!("\\textit{{{}\\/}}", escape(name)),
        Math::Name(name) => format!("\\textrm{{{}}}", escape(name)),
        Math::Words("\u{a0}") => "\\ ".into(),
        Math::Words(words) => format!("\\textrm{{{}}}\\allowbreak ", escape(words)),
        Math::Symbol(symbol) => symbol.latex.into(),
        Math::Subscript(parts) => format!("{}_{{{}}}", base(&parts[0]), math(&parts[1])),
        Math::Superscript(parts) => format!("{}^{{{}}}", base(&parts[0]), math(&parts[1])),
        Math::Fraction(parts) => format!("\\frac{{{}}}{{{}}}", math(&parts[0]), math(&parts[1])),
        Math::Root(inner) => format!("\\sqrt{{{}}}", math(inner)),
        Math::Tall([left, right], inner) => {
            format!("\\left{}{}\\right{}", left.latex, math(inner), right.latex)
        }
        Math::Cases(rows) => cases(rows, formula.width() > WIDEST_CASES),
    })
}

/// A script goes on the last part of a row, so that a line can still break within it.
fn base(formula: &Math) -> String {
    let last = if let Math::Row(parts) = formula { parts.last() } else { Some(formula) };
    match last {
        Some(Math::Subscript(_) | Math::Superscript(_)) => format!("{{{}}}", math(formula)),
        _ => math(formula),
    }
}

fn cases(rows: &[[Math; 2]], is_wide: bool) -> String {
    let row = |[value, when]: &[Math; 2]| match is_wide {
        true => format!("\\raggedright\\hangindent=2em ${}$,\\quad ${}$", math(value), math(when)),
        false => format!("{{}}{} & {}", math(value), math(when)),
    };
    format!(
        "\\left\\{{\\renewcommand{{\\arraystretch}}{{1.2}}\\begin{{array}}{{{}}}\n{}\n\\end{{array}}\\right.",
        if is_wide { "p{.72\\linewidth}" } else { "ll" },
        rows.iter().map(row).join(" \\tabularnewline\n")
    )
}
