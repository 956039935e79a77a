//! Tests a formula on the whole table, and mends it where a few of the first points break the rule.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::{Formula, SampleTable};
use crate::language::operator::Comparison;

const MOST_EXCEPTIONS: usize = 12;
const MOST_LISTED: usize = 60;
const MISSES_TO_LEARN_FROM: usize = 4;

/// The formula, mended if need be, or some points that it misses.
pub fn tested(table: &SampleTable, formula: &Formula) -> Result<Formula, Vec<usize>> {
    let mut early = Vec::new();
    let mut late = Vec::new();
    for miss in table.misses(formula) {
        if miss < table.early() { &mut early } else { &mut late }.push(miss);
        if late.len() == MISSES_TO_LEARN_FROM {
            break;
        }
    }
    if late.is_empty() && early.len() <= if table.names_points { MOST_EXCEPTIONS } else { 0 } {
        return Ok(excepting(table, formula.clone(), &early));
    }
    late.extend(early.iter().rev().take(2));
    Err(late)
}

/// For a small finite game: its commonest value, and the points that have another.
pub fn listing(table: &SampleTable) -> Option<Formula> {
    let counts = table.values().iter().counts();
    let usual = **counts.keys().max_by_key(|value| (counts[*value], -**value))?;
    let others: Vec<_> = table.values().iter().positions(|value| *value != usual).collect();
    let otherwise = match (table.is_of_truths, usual) {
        (true, 1) => Formula::all([]),
        (true, _) => Formula::any([]),
        (false, _) => Formula::Number(usual),
    };
    (table.names_points && others.len() <= MOST_LISTED)
        .then(|| excepting(table, otherwise, &others))
}

/// Gives these points their values from the table.
pub fn excepting(table: &SampleTable, formula: Formula, points: &[usize]) -> Formula {
    let mut by_value: BTreeMap<i64, Vec<Vec<i64>>> = BTreeMap::new();
    for index in points {
        by_value.entry(table.values()[*index]).or_default().push(table.point(*index).to_vec());
    }
    by_value.into_iter().rfold(formula, |rest, (value, rows)| {
        let is_listed = Formula::Among(
            Comparison::In,
            (0..table.columns.len()).map(Formula::Column).collect(),
            rows,
        );
        match (table.is_of_truths, value) {
            (true, 1) => Formula::any([is_listed, rest]),
            (true, _) => Formula::all([is_listed.negated(), rest]),
            (false, _) => is_listed.choose(Formula::Number(value), rest),
        }
    })
}
