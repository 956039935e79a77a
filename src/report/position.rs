//! One position, explained.

use std::collections::BTreeSet;
use std::fmt::Write;

use anstyle::Style;
use itertools::Itertools;

use super::text::{BOLD, DIM, GOOD, columns};
use super::{json, messages, printable, schema};
use crate::base::number::Int;
use crate::language::spec::{ConwayClass, Position, Valuation, Value};
use crate::report::counts::{counted, grouped};
use crate::semantics::{CanonicalForm, Evaluated, Outcome};
use crate::workbench::study::position::{Choice, Explained, Options};
use crate::workbench::study::{Quantity, Study};

const MOST_OPTIONS: usize = 100;
const MOST_NAMED: usize = 20;

/// The distinct values of the options, if the position's own is their mex.
fn mex_set(study: Study, listed: &[Choice]) -> Option<BTreeSet<Int>> {
    let is_mex = study.quantity == Quantity::GRUNDY
        || (study.quantity == Quantity::Builtin(Valuation::Misere) && !listed.is_empty());
    let finite = |option: &Choice| match &option.appraisal.value {
        Some(Value::Int(value)) => Some(value.clone()),
        _ => None,
    };
    listed.iter().map(finite).collect::<Option<_>>().filter(|_| is_mex)
}

pub fn text(study: Study, explained: &Explained) -> String {
    let spec = study.spec;
    let plain = Style::new();
    let show = |position: &Position| spec.show_position(position);
    let (outcome, winner) = match explained.outcome {
        Outcome::P => ("a P-position", "the player to move loses"),
        Outcome::N => ("an N-position", "the player to move wins"),
        Outcome::Draw => ("a draw", "neither player can force a win"),
    };
    let show_value = |quantity: Quantity, value: &Value| match quantity {
        Quantity::Builtin(Valuation::Genus) => quantity.show(spec, value),
        _ => spec.show_briefly(value),
    };
    let play = if study.quantity.is_misere() { " in misère play" } else { "" };
    let mut text =
        format!("{BOLD}{}{BOLD:#} is {outcome}{play}: {winner}\n", show(&explained.position));
    let value = |(quantity, value): &(Quantity, Evaluated<Value>)| {
        let shown = value.as_ref().map_or_else(
            |stop| (format!("not known: {}", printable(&messages::stop(stop))), DIM),
            |value| (show_value(*quantity, value), plain),
        );
        vec![(quantity.name(spec).to_owned(), plain), shown]
    };
    let form = explained
        .form
        .iter()
        .map(|form| vec![("misère form".into(), plain), (form_text(form), plain)]);
    text += &columns(&explained.values.iter().map(value).chain(form).collect::<Vec<_>>(), "  ");
    text += &boards(study, explained);
    let listed = match &explained.options {
        Options::Listed(listed) => listed,
        Options::Unlisted { winning } => {
            return text + &beyond_search(study, explained.outcome, winning.as_ref());
        }
    };
    if listed.is_empty() {
        return text + "\nIt has no moves.\n";
    }
    let heading =
        [counted(listed.len(), "option"), study.name().into(), String::new(), "rule".into()]
            .map(|cell| (cell, BOLD));
    let options = listed.iter().take(MOST_OPTIONS).map(|option| {
        vec![
            (show(&option.target), plain),
            (
                option
                    .appraisal
                    .value
                    .as_ref()
                    .map_or("?".into(), |own| show_value(study.quantity, own)),
                plain,
            ),
            match option.appraisal.outcome {
                Some(Outcome::P) => ("wins".into(), GOOD),
                Some(Outcome::N) => (String::new(), GOOD),
                Some(Outcome::Draw) => ("draws".into(), plain),
                None => ("unsettled".into(), DIM),
            },
            (super::rules(spec, &option.rules).join("; "), DIM),
        ]
    });
    let _ = write!(
        text,
        "\n{}",
        columns(&std::iter::once(heading.into()).chain(options).collect::<Vec<_>>(), "  ")
    );
    if listed.len() > MOST_OPTIONS {
        let _ = writeln!(
            text,
            "  … and {} more, which --json lists",
            grouped(listed.len() - MOST_OPTIONS)
        );
    }
    text.push('\n');
    if let (Some(set), Ok(value)) = (mex_set(study, listed), &explained.values[0].1) {
        let set = Vec::from_iter(set);
        let run = |run: &[Int]| match run {
            [first, _, _, _, .., last] => format!("{first}, …, {last}"),
            _ => run.iter().map(Int::to_string).join(", "),
        };
        let runs: Vec<_> = set.chunk_by(|a, b| &(a + &Int::ONE) == b).map(run).collect();
        let _ =
            writeln!(text, "{} = mex{{{}}} = {}", study.name(), cut_short(runs), spec.show(value));
    }
    let winning: Vec<_> = listed
        .iter()
        .filter(|option| option.appraisal.is_p())
        .map(|option| show(&option.target))
        .collect();
    let _ = writeln!(
        text,
        "winning moves: {}",
        if winning.is_empty() { "none".into() } else { cut_short(winning) }
    );
    if explained.position.is_loopy(spec) && explained.line.positions.is_empty() {
        return text;
    }
    let mut line = std::iter::once(&explained.position)
        .chain(&explained.line.positions)
        .map(show)
        .chain((!explained.line.reaches_the_end).then(|| "…".into()));
    let lead = if explained.line.is_timed {
        "best line (the winner hurries, the loser holds out)"
    } else {
        "a line in which the winner never errs"
    };
    let _ = writeln!(text, "{lead}:\n  {}", line.join(" → "));
    text
}

/// The position as a board, beside the one that its first winning move leads to.
fn boards(study: Study, explained: &Explained) -> String {
    let (Some(grid), Options::Listed(listed)) = (&explained.grid, &explained.options) else {
        return String::new();
    };
    let winning = listed.iter().find(|own| own.appraisal.is_p()).map(|own| &own.target);
    let drawn = |heading: &str, position| {
        let row = |row: Vec<bool>| row.iter().map(|is_on| if *is_on { '●' } else { '·' }).join(" ");
        let rows =
            grid.picture(study.spec, position)?.into_iter().map(|own| (row(own), Style::new()));
        Some(std::iter::once((heading.to_owned(), BOLD)).chain(rows).collect::<Vec<_>>())
    };
    let Some(before) = drawn("the board", &explained.position) else { return String::new() };
    let mut after =
        winning.and_then(|target| drawn("after a winning move", target)).into_iter().flatten();
    let rows: Vec<_> =
        before.into_iter().map(|row| [row].into_iter().chain(after.next()).collect()).collect();
    format!("\n{}", columns(&rows, "  "))
}

fn class_name(form: &CanonicalForm) -> &'static str {
    match form.class {
        Some(ConwayClass::Tame) => "tame",
        Some(ConwayClass::Restive) => "restive",
        Some(ConwayClass::Restless) => "restless",
        None => "wild",
    }
}

fn form_text(form: &CanonicalForm) -> String {
    let written = form.written.as_deref().unwrap_or("too long to write out");
    format!(
        "{written}; birthday {}, {} in Conway's sense",
        grouped(form.birthday),
        class_name(form)
    )
}

fn beyond_search(study: Study, outcome: Outcome, winning: Option<&Position>) -> String {
    let winning = match winning {
        Some(target) => format!("a winning move: {}", study.spec.show_in_full(target)),
        None if outcome != Outcome::N => "winning moves: none".into(),
        None => "no winning move was found".into(),
    };
    format!(
        "\n{winning}\n{DIM}The position is beyond search, so this comes from a proof for all sizes.{DIM:#}\n"
    )
}

fn cut_short(mut items: Vec<String>) -> String {
    if items.len() > MOST_NAMED {
        let more = items.split_off(MOST_NAMED).len();
        items.push(format!("… {} more", grouped(more)));
    }
    items.join(", ")
}

pub fn json(study: Study, explained: &Explained) -> schema::Position {
    let spec = study.spec;
    let value = |(quantity, value): &(Quantity, Evaluated<Value>)| {
        let known = value.as_ref().ok().map(|value| json::value(spec, value));
        (quantity.name(spec).to_owned(), known.into())
    };
    let option = |option: &Choice| schema::Move {
        position: spec.show_in_full(&option.target),
        value: json::value_if_known(spec, option.appraisal.value.as_ref()),
        rules: super::rules(spec, &option.rules),
        winning: option.appraisal.is_p(),
    };
    let (listed, unlisted) = match &explained.options {
        Options::Listed(listed) => (&listed[..], None),
        Options::Unlisted { winning } => (&[][..], Some(winning)),
    };
    let winning =
        listed.iter().filter(|option| option.appraisal.is_p()).map(|option| &option.target);
    let winning = winning.chain(unlisted.into_iter().flatten());
    let line = std::iter::once(&explained.position).chain(&explained.line.positions);
    schema::Position {
        about: json::about(study),
        position: spec.show_in_full(&explained.position),
        outcome: json::outcome(explained.outcome),
        values: explained.values.iter().map(value).collect(),
        options: listed.iter().map(option).collect(),
        winning_moves: winning.map(|target| spec.show_in_full(target)).collect(),
        line: line.map(|position| spec.show_in_full(position)).collect(),
        line_is_whole: explained.line.reaches_the_end,
        beyond_search: unlisted.is_some(),
        misere_form: explained.form.as_ref().map(|own| schema::MisereForm {
            form: own.written.clone(),
            birthday: own.birthday,
            class: class_name(own),
        }),
    }
}
