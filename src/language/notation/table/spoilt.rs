//! A property test: a true table in any shape and layout reads whole, and with one cell spoilt it
//! never reads as true.

use itertools::Itertools;
use proptest::prelude::*;
use proptest::sample::{Index, select};

use super::{Reading, read};
use crate::testing::for_all;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Form {
    Columns,
    Tuples,
    Grid,
    NamedGrid,
    Triangle,
    AxisBelow,
    GridInBlocks,
    TwoColumns,
    Across,
    Offsets,
    Bare,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Style {
    Spaces,
    Padded,
    Commas,
    Semicolons,
    Tabs,
    Markdown,
    OnePipe,
    Latex,
}

/// No two positions have the same value, so any cell that is moved or changed makes a false entry.
fn truth(position: &[i64]) -> i64 {
    position.iter().fold(3, |total, coordinate| 41 * total + coordinate * coordinate + 7)
}

/// The rows, in which each cell that carries data starts with `!`, and how many entries they give.
fn cells(form: Form, height: i64, width: i64, has_header: bool) -> (Vec<Vec<String>>, i64) {
    let data = |number: i64| format!("!{number}");
    let words = |names: &[&str]| names.iter().map(|name| name.to_string()).collect_vec();
    let header = |names: &[&str]| Vec::from_iter(has_header.then(|| words(names)));
    let after = |first: &str, rest: Vec<String>| [vec![first.to_owned()], rest].concat();
    let corner = if has_header { "x\\y" } else { "" };
    let grid = |columns: std::ops::Range<i64>, x_name: &str, y_name: &str| {
        let axis = after(corner, columns.clone().map(|y| format!("!{y_name}{y}")).collect());
        let cell = |x, y| {
            if form == Form::Triangle && y < x - 1 { "--".into() } else { data(truth(&[x, y])) }
        };
        let row =
            |x| after(&format!("!{x_name}{x}"), columns.clone().map(|y| cell(x, y)).collect());
        std::iter::once(axis).chain((0..height).map(row)).collect_vec()
    };
    let terms =
        |row: i64| (row * width..(row + 1) * width).map(|n| data(truth(&[n]))).collect_vec();
    let rows: Vec<Vec<String>> = match form {
        Form::Columns | Form::Tuples => {
            let row = |(x, y)| match form {
                Form::Tuples => vec![format!("!({x}, {y})"), data(truth(&[x, y]))],
                _ => vec![data(x), data(y), data(truth(&[x, y]))],
            };
            let names =
                if form == Form::Tuples { &["position", "g"][..] } else { &["x", "y", "g"] };
            [header(names), (0..height).cartesian_product(0..width).map(row).collect()].concat()
        }
        Form::Grid | Form::Triangle => grid(0..width, "", ""),
        Form::NamedGrid => grid(0..width, "left=", "right="),
        Form::AxisBelow => grid(0..width, "", "").into_iter().rev().collect(),
        Form::GridInBlocks => [grid(0..2, "", ""), grid(2..width, "", "")].concat(),
        Form::TwoColumns => {
            let rows = (0..height * width).map(|n| vec![data(n), data(truth(&[n]))]);
            [header(&["n", "g(n)"]), rows.collect()].concat()
        }
        Form::Across => (0..height)
            .flat_map(|row| {
                let indices = (row * width..(row + 1) * width).map(data).collect();
                [after(if has_header { "heap" } else { "n" }, indices), after("g", terms(row))]
            })
            .collect(),
        Form::Offsets => {
            (0..height).map(|row| after(&format!("!{}+", row * width), terms(row))).collect()
        }
        Form::Bare => (0..height).map(terms).collect(),
    };
    let values = rows.iter().flatten().filter(|cell| *cell == "--").count() as i64;
    (rows, height * width - values)
}

fn printed(rows: &[Vec<String>], style: Style, has_margins: bool) -> String {
    let line = |(index, row): (usize, &Vec<String>)| {
        let mut cells = row.iter().map(|cell| cell.strip_prefix('!').unwrap_or(cell));
        let rule = if index == 0 { "\n|---|---|" } else { "" };
        match style {
            Style::Spaces => {
                cells.map(|cell| if cell.is_empty() { "       " } else { cell }).join(" ")
            }
            Style::Padded => cells.map(|cell| format!("{cell:>12}")).join(""),
            Style::Commas => cells.join(","),
            Style::Semicolons => cells.join(";"),
            Style::Tabs => cells.join("\t"),
            Style::Markdown => format!("| {} |{rule}", cells.join(" | ")),
            Style::OnePipe => format!("| {}{rule}", cells.join(" | ")),
            Style::Latex => {
                format!("{} \\\\ \\hline", cells.map(|cell| format!("${cell}$")).join(" & "))
            }
        }
    };
    let body = rows.iter().enumerate().map(line).join("\n");
    match style {
        _ if !has_margins => body,
        Style::Latex => {
            format!("\\caption{{Table 2}}\n\\begin{{tabular}}{{c}}\n{body}\n\\end{{tabular}}")
        }
        _ => format!(
            "Table 2: the values that were found for this game by us\n\n{body}\n\nSource: our own work on this game as it is played here\n"
        ),
    }
}

/// What stands in a cell instead of `own`.
fn spoilings(own: &str) -> Vec<String> {
    let fixed =
        ["l", "O", "x", "?", "abc", "#####", "#N/A", "#REF!", "1.5", "2 or 3", "n/a", "777777"];
    let changed =
        [format!("{own}?"), format!("{own} (corrected)"), format!("~{own}x"), format!("{own}.5")];
    fixed.into_iter().map(String::from).chain(changed).collect()
}

/// These make a line that cannot be told from a comment or a note, so a warning is all there can be.
fn spoilings_that_pass_for_text(own: &str) -> Vec<String> {
    vec!["#".into(), "%".into(), format!("#{own}"), "see note".into()]
}

#[test]
fn a_table_with_one_cell_spoilt_never_reads_as_true() {
    use Form::*;
    use Style::*;
    let forms = vec![
        Columns,
        Tuples,
        Grid,
        NamedGrid,
        Triangle,
        AxisBelow,
        GridInBlocks,
        TwoColumns,
        Across,
        Offsets,
        Bare,
    ];
    let styles = vec![Spaces, Padded, Commas, Semicolons, Tabs, Markdown, OnePipe, Latex];
    let tables =
        (select(forms), select(styles), 2..5_i64, 3..7_i64, any::<[bool; 2]>(), any::<Index>());
    for_all(2_000, tables, |(form, style, height, width, [has_header, has_margins], place)| {
        let reading = match form {
            Columns | Tuples => Reading::Rows,
            TwoColumns | Across | Offsets | Bare => Reading::Terms,
            _ => Reading::Grid,
        };
        let is_true = |table: &super::ReadTable| {
            table.entries.iter().all(|entry| {
                let numbers = entry.numbers.iter().map(|own| own.to_i64().unwrap()).collect_vec();
                numbers.split_last().is_some_and(|(value, position)| *value == truth(position))
            })
        };
        let (mut rows, count) = cells(form, height, width, has_header);
        let text = printed(&rows, style, has_margins);
        let clean = read(&text, reading)
            .map_err(|problem| TestCaseError::fail(format!("{text}\n{problem:?}")))?;
        prop_assert!(
            is_true(&clean) && clean.entries.len() as i64 == count && clean.doubts.is_empty(),
            "{text}\n{clean:?}"
        );

        let places =
            (0..rows.len()).flat_map(|row| (0..rows[row].len()).map(move |column| (row, column)));
        let places =
            places.filter(|(row, column)| rows[*row][*column].starts_with('!')).collect_vec();
        let (row, column) = *place.get(&places);
        let own = rows[row][column][1..].to_owned();
        let may_warn = spoilings_that_pass_for_text(&own);
        for spoilt in spoilings(&own).iter().chain(&may_warn) {
            rows[row][column] = spoilt.clone();
            let text = printed(&rows, style, has_margins);
            let Ok(table) = read(&text, reading) else { continue };
            let is_warned = may_warn.contains(spoilt) && !table.doubts.is_empty();
            prop_assert!(
                !is_true(&table) || is_warned,
                "{text}\n{:?}\n{:?}",
                table.account,
                table.doubts
            );
        }
        Ok(())
    });
}
