//! A misère quotient, as text, JSON or LaTeX.

use std::fmt::Write;

use itertools::Itertools;

use super::counts::{counted, grouped};
#[cfg(feature = "cli")]
use super::latex::escape;
use super::text::{BOLD, DIM, GOOD};
use super::{json, messages, proof, schema};
use crate::kernel::Reach;
use crate::language::spec::{Component, Position, Spec};
use crate::workbench::quotient::{FoundQuotient, Word};

const LINE_WIDTH: usize = 100;
const HEAPS_IN_A_ROW: usize = 12;

#[derive(Clone, Copy)]
enum Notation {
    Plain,
    Latex,
}

impl Notation {
    /// The letters, and then the letters with numbers.
    fn generator(self, place: usize) -> String {
        let letter = char::from(b'a' + (place % 26) as u8);
        match (place / 26, self) {
            (0, _) => letter.into(),
            (round, Self::Plain) => format!("{letter}{round}"),
            (round, Self::Latex) => format!("{letter}_{{{round}}}"),
        }
    }

    fn word(self, word: &Word) -> String {
        let power = |(place, exponent): (usize, &usize)| match (exponent, self) {
            (0, _) => None,
            (1, _) => Some(self.generator(place)),
            (_, Self::Plain) => Some(format!("{}^{exponent}", self.generator(place))),
            (_, Self::Latex) => Some(format!("{}^{{{exponent}}}", self.generator(place))),
        };
        let written = word.iter().enumerate().filter_map(power).join("");
        if written.is_empty() { "1".into() } else { written }
    }
}

/// The quotient's words in one notation.
struct Written {
    generators: Vec<String>,
    relations: Vec<[String; 2]>,
    p_portion: Vec<String>,
    /// For each listed position.
    elements: Vec<String>,
}

impl Written {
    fn of(
        FoundQuotient { quotient, presentation, listed, .. }: &FoundQuotient,
        notation: Notation,
    ) -> Self {
        let word = |word: &Word| notation.word(word);
        Self {
            generators: (0..presentation.generator_count())
                .map(|place| notation.generator(place))
                .collect(),
            relations: presentation
                .relations
                .iter()
                .map(|sides| sides.each_ref().map(word))
                .collect(),
            p_portion: presentation.words_of(&quotient.is_p).into_iter().map(word).collect(),
            elements: listed
                .iter()
                .map(|(_, element)| word(&presentation.words[usize::from(*element)]))
                .collect(),
        }
    }

    fn equations(&self) -> impl Iterator<Item = String> {
        self.relations.iter().map(|[left, right]| format!("{left} = {right}"))
    }
}

/// "every sum of the heaps up to 24"
fn scope(spec: &Spec, found: &FoundQuotient) -> String {
    let what = if spec[found.game].is_on_one_number() { "heaps" } else { "positions" };
    match (&found.quotient.reach, found.upto) {
        (Reach::Listed, Some(upto)) => format!("every sum of the {what} up to {}", grouped(upto)),
        (Reach::Listed, None) => {
            format!("every sum of {}", counted(found.listed.len(), "position"))
        }
        _ => "every sum of heaps of any size".into(),
    }
}

fn obstacle(found: &FoundQuotient) -> Option<String> {
    found.stopped.as_ref().map(|limit| format!("it got no further: {}", messages::limit(limit)))
}

/// A heap of the game itself is just its size.
fn labels(spec: &Spec, found: &FoundQuotient) -> Vec<String> {
    let label =
        |(part, _): &(Component, _)| spec.show_within(found.game, &Position::Single(part.clone()));
    found.listed.iter().map(label).collect()
}

pub fn text(spec: &Spec, found: &FoundQuotient) -> String {
    let written = Written::of(found, Notation::Plain);
    let mut text = format!(
        "{BOLD}order {}, with {}{BOLD:#}: {GOOD}proved{GOOD:#} for {}\n",
        grouped(found.quotient.monoid.order()),
        counted(written.p_portion.len(), "P-element"),
        scope(spec, found)
    );
    text.extend(obstacle(found).map(|obstacle| format!("  {obstacle}\n")));
    text += &wrapped("generators", written.generators.iter().cloned());
    text += &wrapped("relations", written.equations());
    text += &wrapped("P-portion", written.p_portion.iter().cloned());
    let elements = labels(spec, found).into_iter().zip(&written.elements);
    text += &wrapped("elements", elements.map(|(label, element)| format!("{label} → {element}")));
    if let Reach::Periodic { preperiod, period, .. } = found.quotient.reach {
        text += &wrapped("period", [format!("{period} from {preperiod} on")].into_iter());
    }
    let reasons = proof::quotient::reasons(spec, &found.quotient);
    reasons.iter().fold(text, |text, reason| format!("{text}  {DIM}{reason}{DIM:#}\n"))
}

/// With commas between the items, and no item broken.
fn wrapped(heading: &str, items: impl Iterator<Item = String>) -> String {
    let mut lines: Vec<String> = Vec::new();
    for item in items {
        match lines.last_mut() {
            Some(line) if line.chars().count() + item.chars().count() < LINE_WIDTH - 16 => {
                *line += &format!(", {item}")
            }
            _ => lines.push(item),
        }
    }
    lines.extend(lines.is_empty().then(|| "none".into()));
    format!("  {heading:12}{}\n", lines.join(&format!(",\n{:14}", "")))
}

pub fn json(spec: &Spec, found: &FoundQuotient) -> schema::Quotient {
    let Written { generators, relations, p_portion, elements } =
        Written::of(found, Notation::Plain);
    let repeats = match found.quotient.reach {
        Reach::Periodic { preperiod, period, .. } => Some((preperiod, period)),
        _ => None,
    };
    let part = |((part, _), element): (&(Component, _), String)| schema::QuotientPart {
        position: spec.show_in_full(&Position::Single(part.clone())),
        element,
    };
    schema::Quotient {
        game: spec[found.game].name.clone(),
        settings: json::settings(spec, &found.quotient.settings),
        order: found.quotient.monoid.order(),
        p_elements: p_portion.len(),
        verdict: if found.stopped.is_none() { "proved" } else { "unknown" },
        upto: found.upto,
        all_heaps: found.quotient.reach != Reach::Listed,
        preperiod: repeats.map(|(preperiod, _)| preperiod),
        period: repeats.map(|(_, period)| period),
        generators,
        relations,
        p_portion,
        heaps: found.listed.iter().zip(elements).map(part).collect(),
        obstacle: obstacle(found),
    }
}

/// A fragment that needs no package.
#[cfg(feature = "cli")]
pub fn latex(spec: &Spec, found: &FoundQuotient) -> String {
    let written = Written::of(found, Notation::Latex);
    // Each item is a formula of its own, so that a line can break between two.
    let listed = |items: Vec<String>| items.join("$,\n$");
    let mut text = format!(
        "In {}, for {}, the mis\\`ere quotient has order {}.\n",
        escape(&spec[found.game].name),
        scope(spec, found),
        found.quotient.monoid.order()
    );
    let _ = writeln!(
        text,
        "It is $\\mathcal{{Q}} = \\langle {} \\mid {} \\rangle$,",
        listed(written.generators.clone()),
        listed(written.equations().collect())
    );
    let _ =
        writeln!(text, "with $\\mathcal{{P}} = \\{{{}\\}}$.", listed(written.p_portion.clone()));
    if let Reach::Periodic { preperiod, period, .. } = found.quotient.reach {
        let _ = writeln!(text, "The heaps' elements have period {period} from {preperiod} on.");
    }
    let labels = labels(spec, found);
    let widest = written
        .elements
        .iter()
        .map(|own| own.matches(char::is_alphanumeric).count())
        .chain(labels.iter().map(String::len))
        .max();
    let per_row = (4 * HEAPS_IN_A_ROW / widest.unwrap_or(1).max(1)).clamp(1, HEAPS_IN_A_ROW);
    for (labels, elements) in labels.chunks(per_row).zip(written.elements.chunks(per_row)) {
        let _ = writeln!(
            text,
            "\n\\smallskip\\noindent\\begin{{tabular}}{{{}}}",
            "c".repeat(labels.len())
        );
        let _ =
            writeln!(text, "{} \\\\ \\hline", labels.iter().map(|label| escape(label)).join(" & "));
        let _ = writeln!(text, "${}$\n\\end{{tabular}}", elements.join("$ & $"));
    }
    text
}
