//! Guards that leave out the cases where a claim fails, and keep a fair share of the others.

use super::Edit;
use super::wording::Wording;
use crate::base::meter::Budget;
use crate::language::operator::Comparison;
use crate::language::spec::{Claim, Settings, Spec, Value};
use crate::logic::term::Op;
use crate::semantics::CaseOutcome;
use crate::semantics::cases::Axis;
use crate::tactics::enumeration::Operation;
use crate::tactics::guess::gather::{Extent, Source};
use crate::tactics::guess::{self, Features, Formula, SampleTable, Thoroughness};
use crate::workbench::propose::change::Change;

/// A guard must keep one in this many of the later cases.
const LEAST_SHARE: usize = 5;
/// A longer one tends to say no more than "where the claim is true".
const LARGEST_GUARD: usize = 8;

pub fn edits(
    spec: &Spec,
    claim: &Claim,
    wording: &Wording,
    settings: &Settings,
    budget: &Budget,
) -> Vec<Edit> {
    let Some(table) =
        table(spec, claim, settings, budget).filter(|table| table.values().contains(&0))
    else {
        return Vec::new();
    };
    let keeps = |guard: &Formula, index: usize| guard.value(table.point(index)) == Some(1);
    let later = table.len() / 2..table.len();
    let is_fair = |guard: &Formula| {
        LEAST_SHARE * later.clone().filter(|index| keeps(guard, *index)).count() >= later.len()
    };
    let mut bounds = lower_bounds(&table);
    bounds.sort_by_cached_key(|guard| {
        std::cmp::Reverse((0..table.len()).filter(|index| keeps(guard, *index)).count())
    });
    let exact = guess::formulas(&table, Thoroughness::Brief, budget).formulas;
    let edit = |guard: Formula| {
        // One that leaves out only a few first cases changes a claim least.
        let distance =
            if later.clone().all(|index| keeps(&guard, index)) { 1 } else { 2 } + guard.size() / 6;
        let text = guard.spelt(&table.columns);
        Edit {
            wording: wording.guarded(&text),
            distance,
            change: Change::Guard { condition: text },
        }
    };
    let best_bound = bounds.into_iter().find(is_fair);
    let is_new = |guard: &Formula| {
        best_bound.as_ref().is_none_or(|bound| {
            (0..table.len()).any(|index| keeps(bound, index) != keeps(guard, index))
        })
    };
    let exact = exact
        .into_iter()
        .filter(|guard| guard.size() <= LARGEST_GUARD)
        .find(is_fair)
        .filter(is_new);
    best_bound.into_iter().chain(exact).map(edit).collect()
}

/// Whether the claim holds, at each value of its open variables that meets the clauses.
fn table(spec: &Spec, claim: &Claim, settings: &Settings, budget: &Budget) -> Option<SampleTable> {
    let open = claim
        .variables
        .iter()
        .filter_map(|variable| Some((Axis::from(variable.open?), variable.name.clone())));
    let (axes, names): (Vec<_>, Vec<_>) = open.unzip();
    let source =
        Source { spec, settings, budget, extent: Extent::MEDIUM, features: &Features::default() };
    let table = (!axes.is_empty()).then(|| {
        source.of_cases(
            &axes,
            &names,
            claim.items(),
            &mut source.interpreter(),
            |interpreter, case| {
                Ok(match interpreter.try_claim(claim, case)? {
                    CaseOutcome::Holds(0) => None,
                    outcome => Some(Value::Bool(matches!(outcome, CaseOutcome::Holds(_)))),
                })
            },
        )
    });
    table?.ok()
}

/// For each column, their least and their greatest: that it is past its value in every bad case.
fn lower_bounds(table: &SampleTable) -> Vec<Formula> {
    let columns = || (0..table.columns.len()).map(Formula::Column);
    let folds = [Op::Max, Op::Min].map(Operation::Of).into_iter().filter(|_| table.names_points);
    let measures = columns()
        .chain(folds.filter_map(|fold| columns().reduce(|a, b| Formula::applied(&fold, a, b))));
    let bound = |measure: Formula| {
        let bad = (0..table.len()).filter(|index| table.values()[*index] == 0);
        let greatest = bad.filter_map(|index| measure.value(table.point(index))).max()?;
        // Bad cases that run on through the table would only move the bound.
        (2 * greatest < table.upto as i64)
            .then(|| measure.compare(Comparison::AtLeast, Formula::Number(greatest + 1)))
    };
    measures.filter_map(bound).collect()
}
