//! Where two values of a setting part.

use anstyle::Style;
use itertools::Itertools;

use super::text::{BOLD, DIM, columns};
use super::{json, messages, schema};
use crate::language::spec::{Position, Spec};
use crate::report::counts::grouped;
use crate::semantics::Outcome;
use crate::workbench::check::ClaimResult;
use crate::workbench::compare::Comparison;
use crate::workbench::study::Study;
use crate::workbench::study::conventions::{Difference, Parting};

const MOST_MOVES: usize = 6;

type Row = Vec<(String, Style)>;

/// A note, if a limit ended the comparison.
pub fn stopped(spec: &Spec, comparison: &Comparison) -> Option<String> {
    let limit = messages::limit(comparison.compared.stopped.as_ref()?);
    Some(format!("the comparison of {} stopped early: {limit}", spec[comparison.chosen.game].name))
}

/// A table for each pair of values.
pub fn text(study: Study, comparison: &Comparison) -> String {
    let tables = Tables { study, comparison };
    let table = |parting| columns(&tables.rows(parting), "") + "\n";
    comparison.compared.partings.iter().map(table).collect()
}

struct Tables<'a> {
    study: Study<'a>,
    comparison: &'a Comparison,
}

impl Tables<'_> {
    fn rows(&self, parting: &Parting) -> Vec<Row> {
        let spec = self.study.spec;
        let Comparison { setting, values, .. } = self.comparison;
        let corner = format!("{}, by {}", spec[self.study.game].name, spec[*setting].name);
        let [first, second] = parting.pair.map(|reading| spec.show_briefly(&values[reading]));
        let mut rows = vec![
            [corner, first, second].map(|cell| (cell, BOLD)).into(),
            self.row("  positions", &parting.is_position, |is_one, _| {
                (if *is_one { "a position" } else { "not a position" }).into()
            }),
            self.row("  moves", &parting.options, |own, other| {
                self.extra_moves(own, other.map(Vec::as_slice))
            }),
            self.row(&format!("  {} values", self.study.name()), &parting.value, |value, _| {
                spec.show_briefly(value)
            }),
            self.row("  winner", &parting.outcome, |outcome, _| match outcome {
                Outcome::P => "second player".into(),
                Outcome::N => "first player".into(),
                Outcome::Draw => "neither".into(),
            }),
        ];
        let changed = self.comparison.changed_claims(parting);
        for sides in &changed {
            let name = format!("  claim {} changes", spec.claims[sides[0].claim].name);
            let [first, second] = sides.map(|result| super::verdict(spec, result));
            rows.push([name, first, second].map(|cell| (cell, Style::new())).into());
        }
        rows.extend(changed.is_empty().then(|| vec![("  no claim changes".into(), DIM)]));
        rows
    }

    /// `show` is given one side, and then the other.
    fn row<T>(
        &self,
        what: &str,
        difference: &Difference<T>,
        show: impl Fn(&T, Option<&T>) -> String,
    ) -> Row {
        let Some((position, [a, b])) = difference else {
            let reach = match self.comparison.compared.completed {
                Some(size) => format!("the same up to {}", grouped(size)),
                None => "not looked at".into(),
            };
            return vec![(format!("{what} {reach}"), DIM)];
        };
        let side = |own: &Option<T>, other: &Option<T>| {
            own.as_ref().map_or("undefined".into(), |own| show(own, other.as_ref()))
        };
        let verb = if what.ends_with('s') { "differ" } else { "differs" };
        [format!("{what} {verb} at {}", self.place(position)), side(a, b), side(b, a)]
            .map(|cell| (cell, Style::new()))
            .into()
    }

    fn extra_moves(&self, own: &[Position], other: Option<&[Position]>) -> String {
        let mut extra =
            own.iter().filter(|option| other.is_none_or(|all| all.binary_search(option).is_err()));
        let mut shown = extra.by_ref().take(MOST_MOVES).map(|own| self.place(own)).collect_vec();
        shown.extend(extra.next().map(|_| "…".into()));
        match (own.len(), shown.len()) {
            (0, _) => "no moves".into(),
            (_, 0) => "no others".into(),
            _ if other.is_some_and(<[_]>::is_empty) => format!("to {}", shown.join(", ")),
            _ => format!("also to {}", shown.join(", ")),
        }
    }

    fn place(&self, position: &Position) -> String {
        self.study.spec.show_within(self.study.game, position)
    }
}

/// A result for each pair of values.
pub fn json(study: Study, comparison: &Comparison) -> Vec<schema::Comparison> {
    let spec = study.spec;
    let changed = |sides: [&ClaimResult; 2]| schema::ChangedClaim {
        claim: spec.claims[sides[0].claim].name.clone(),
        sides: sides.map(|result| result.verdict.name()),
        shown: sides.map(|result| super::verdict(spec, result)),
    };
    let pair = |parting: &Parting| schema::Comparison {
        about: json::about(study),
        across: spec[comparison.setting].name.clone(),
        sides: parting.pair.map(|reading| json::value(spec, &comparison.values[reading])),
        upto: comparison.compared.completed,
        positions: difference(study, &parting.is_position, |is_one| *is_one),
        moves: difference(study, &parting.options, |options| {
            options.iter().map(|option| spec.show_in_full(option)).collect()
        }),
        values: difference(study, &parting.value, |value| json::value(spec, value)),
        winner: difference(study, &parting.outcome, |own| json::outcome(*own)),
        claims: comparison.changed_claims(parting).into_iter().map(changed).collect(),
    };
    comparison.compared.partings.iter().map(pair).collect()
}

fn difference<T, Shown>(
    study: Study,
    difference: &Difference<T>,
    show: impl Fn(&T) -> Shown,
) -> Option<schema::Difference<Shown>> {
    let (position, sides) = difference.as_ref()?;
    Some(schema::Difference {
        at: json::coordinates(study, position.components()[0].coordinates()),
        sides: sides.each_ref().map(|side| side.as_ref().map(&show)),
    })
}
