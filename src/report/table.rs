//! A table of values, in each format.

use std::fmt::Write;

use unicode_width::UnicodeWidthStr;

use super::json;
use crate::eval::Evaluated;
use crate::spec::Value;
use crate::study::Study;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    /// A grid for two coordinates, else columns
    Text,
    /// One position a row, under a header
    Csv,
    Json,
    /// A `tabular`, laid out as the text is
    Latex,
    /// Laid out as the text is
    Markdown,
    /// Lines of `n value`, as the OEIS takes them; for one coordinate
    Bfile,
}

pub fn table(study: Study, upto: u64, format: Format) -> Evaluated<String> {
    let mut text = String::new();
    match format {
        Format::Csv => return csv(study, upto),
        Format::Text | Format::Latex | Format::Markdown => {
            return Ok(Sheet::of(study, upto)?.write(format));
        }
        Format::Bfile => study.each_value(upto, &mut |_, heap, value| {
            let number =
                if let Value::Bool(truth) = value { u32::from(truth).into() } else { value };
            let _ = writeln!(text, "{} {}", heap[0].int(), study.spec.show(&number));
            Ok(())
        })?,
        // A position a line, written as it comes, since there may be millions.
        Format::Json => {
            let head = json::about(study, serde_json::json!({ "upto": upto })).to_string();
            let _ = write!(
                text,
                "{{\"format\":{},{},\"results\":[",
                json::FORMAT,
                &head[1..head.len() - 1]
            );
            study.each_value(upto, &mut |_, coordinates, value| {
                let position = json::coordinates(study, coordinates);
                let separator = if text.ends_with('[') { "" } else { "," };
                let _ = write!(
                    text,
                    "{separator}\n{{\"position\":{position},\"value\":{}}}",
                    json::value(study.spec, &value)
                );
                Ok(())
            })?;
            text.push_str("\n]}\n");
        }
    }
    Ok(text)
}

fn csv(study: Study, upto: u64) -> Evaluated<String> {
    const IN_MEMORY: &str = "memory takes any write";
    let mut writer = csv::Writer::from_writer(Vec::new());
    writer.write_record(study.coordinate_names().chain([study.name()])).expect(IN_MEMORY);
    study.each_value(upto, &mut |_, coordinates, value| {
        writer
            .write_record(coordinates.iter().chain([&value]).map(|each| study.spec.show(each)))
            .expect(IN_MEMORY);
        Ok(())
    })?;
    Ok(String::from_utf8_lossy(&writer.into_inner().expect(IN_MEMORY)).into_owned())
}

/// Rows of cells with tabs between, which no cell contains. The first row is the header.
struct Sheet {
    lines: Vec<String>,
    is_grid: bool,
}

impl Sheet {
    fn of(study: Study, upto: u64) -> Evaluated<Self> {
        let names: Vec<_> = study.coordinate_names().collect();
        let (is_grid, mut lines) =
            (names.len() == 2 && study.spec[study.game].is_on_numbers(), Vec::new());
        let show = |value: &Value| study.quantity.show(study.spec, value);
        if !is_grid {
            lines.push(format!("{}\t{}", names.join("\t"), study.name()));
            study.each_value(upto, &mut |_, coordinates, value| {
                lines.push(
                    coordinates
                        .iter()
                        .map(|own| study.spec.show(own))
                        .chain([show(&value)])
                        .collect::<Vec<_>>()
                        .join("\t"),
                );
                Ok(())
            })?;
            return Ok(Self { lines, is_grid });
        }
        // Each row has its x, and its cells from y = 0 to its last position so far.
        let (mut rows, mut first): (Vec<(usize, usize, String)>, _) = (Vec::new(), usize::MAX);
        study.each_value(upto, &mut |_, coordinates, value| {
            let [x, y] = [0, 1].map(|axis| coordinates[axis].int().to_usize().unwrap_or(0));
            if rows.last().is_none_or(|(own, ..)| *own != x) {
                rows.push((x, 0, String::new()));
            }
            if let Some((_, filled, cells)) = rows.last_mut() {
                let _ = write!(cells, "{}{}", "\t".repeat(y + 1 - *filled), show(&value));
                (*filled, first) = (y + 1, first.min(y));
            }
            Ok(())
        })?;
        lines.push(
            (first..=upto as usize).fold(format!("{}\\{}", names[0], names[1]), |line, y| {
                line + "\t" + &y.to_string()
            }),
        );
        lines.extend(rows.into_iter().map(|(x, filled, cells)| {
            format!("{x}{}{}", &cells[first..], "\t".repeat(upto as usize + 1 - filled))
        }));
        Ok(Self { lines, is_grid })
    }

    fn write(&self, format: Format) -> String {
        let mut widths = vec![0; self.lines[0].split('\t').count()];
        for line in &self.lines {
            widths
                .iter_mut()
                .zip(line.split('\t'))
                .for_each(|(width, cell)| *width = cell.width().max(*width));
        }
        if let Some(widest) = widths[1..].iter().copied().max().filter(|_| self.is_grid) {
            widths[1..].fill(widest);
        }
        let mut text = String::new();
        if format == Format::Latex {
            let ruled = if self.is_grid { 1 } else { widths.len() - 1 };
            let _ = writeln!(
                text,
                "\\begin{{tabular}}{{{}|{}}}",
                "r".repeat(ruled),
                "r".repeat(widths.len() - ruled)
            );
        }
        for (index, line) in self.lines.iter().enumerate() {
            let cell = |(cell, width): (&str, &usize)| {
                let escaped = match format {
                    Format::Latex => latex(cell),
                    Format::Markdown => {
                        cell.replace('\\', "\\\\").replace('*', "\\*").replace('_', "\\_")
                    }
                    _ => cell.into(),
                };
                " ".repeat(width.saturating_sub(escaped.width())) + &escaped
            };
            let cells: Vec<_> = line.split('\t').zip(&widths).map(cell).collect();
            let _ = match format {
                Format::Latex => writeln!(
                    text,
                    "{} \\\\{}",
                    cells.join(" & "),
                    if index == 0 { " \\hline" } else { "" }
                ),
                Format::Markdown if index == 0 => writeln!(
                    text,
                    "| {} |\n|{}",
                    cells.join(" | "),
                    widths.iter().map(|width| "-".repeat(width + 1) + ":|").collect::<String>()
                ),
                Format::Markdown => writeln!(text, "| {} |", cells.join(" | ")),
                _ => writeln!(text, "{}", cells.join("  ").trim_end()),
            };
        }
        text + if format == Format::Latex { "\\end{tabular}\n" } else { "" }
    }
}

/// A cell is a name or a value, so these are the only special characters that it can have.
fn latex(cell: &str) -> String {
    if cell
        .strip_prefix('-')
        .is_some_and(|digits| digits.bytes().all(|digit| digit.is_ascii_digit()))
    {
        return format!("${cell}$");
    }
    let escaped = cell
        .replace('\\', "$\\backslash$")
        .replace('_', "\\_")
        .replace('^', "\\^{}")
        .replace('-', "$-$");
    // After `\\`, a bracket would be taken for a length.
    if escaped.starts_with('[') { format!("{{{escaped}}}") } else { escaped }
}
