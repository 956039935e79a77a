//! Finds simple formulas that fit a table of values. Knows no game and no solver.
//!
//! Nothing here is trusted: a formula is only a candidate, for the provers or for search.

mod conditions;
mod exceptions;
mod family;
mod features;
mod fit;
mod formula;
pub mod gather;
mod literals;
mod primes;
mod quadratic;
mod reading;
mod residues;
mod sample;
mod slopes;
mod spelling;
mod splits;
mod table;
mod terms;
#[cfg(test)]
mod tests;

use rayon::prelude::*;

pub use family::FamilyKind;
pub use features::{Features, column_terms};
pub use formula::Formula;
pub use literals::Literals;
pub use residues::Repetition;
pub use sample::{Points, Sample};
pub use slopes::simplest_between;
pub use table::SampleTable;
pub use terms::Terms;

use crate::base::meter::Budget;
use fit::{Depth, Fit};

/// Each is tried unless the one before found a formula of at most the size beside it.
const DEPTHS: [(Depth, usize); 3] = [
    (Depth { terms: 10_000, literals: 4_000 }, 12),
    (Depth { terms: 50_000, literals: 20_000 }, usize::MAX),
    (Depth { terms: 250_000, literals: 60_000 }, usize::MAX),
];
const LARGEST_FORMULA: usize = 48;
const LARGEST_PERIODIC_FORMULA: usize = 200;
/// A formula must be this many times shorter than the table, or it is merely a list of it.
const POINTS_PER_SYMBOL: usize = 8;
const LONGEST_FOR_FEW_POINTS: usize = 12;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Thoroughness {
    Brief,
    Full,
}

#[derive(Debug, Default)]
pub struct Guesses {
    /// The simplest first. Each fits the whole table.
    pub formulas: Vec<Formula>,
    /// Whether or not it is short enough to be among the formulas.
    pub repetition: Option<Repetition>,
    /// The families of operations that were searched, and how many terms of each.
    pub families: Vec<FamilyKind>,
    pub terms: usize,
}

pub fn formulas(table: &SampleTable, thoroughness: Thoroughness, budget: &Budget) -> Guesses {
    let mut guesses = Guesses::default();
    // A formula for the whole of a finite game is true, however little it was fitted to.
    let longest = (table.len() / POINTS_PER_SYMBOL).max(if table.is_whole {
        LONGEST_FOR_FEW_POINTS
    } else {
        0
    });
    if longest < 3 || table.columns.is_empty() {
        return guesses;
    }
    guesses.repetition = residues::repetition(table);
    let mut found: Vec<_> = guesses
        .repetition
        .and_then(|repetition| residues::periodic(table, repetition))
        .into_iter()
        .collect();
    if found.is_empty() {
        found.extend(residues::lookup(table, &Sample::many(table)));
    }
    if thoroughness == Thoroughness::Full {
        found.extend(quadratic::fits(table));
    }
    found.retain(|formula| formula.size() <= LARGEST_PERIODIC_FORMULA.min(longest));
    // A sparse set says little, however large the table around it.
    let truths = table.values().iter().filter(|value| **value == 1).count();
    let longest = if table.is_of_truths {
        longest.min(truths.min(table.len() - truths).max(16))
    } else {
        longest
    };
    let families = family::for_table(table, thoroughness);
    let simplest = |found: &[Formula]| found.iter().map(Formula::size).min();
    for (depth, good_enough) in
        &DEPTHS[..if thoroughness == Thoroughness::Brief { 1 } else { DEPTHS.len() }]
    {
        let affordable = |count: usize, points: usize| {
            (budget.scaled(count as u64).min(budget.memory_bytes / (16 * points as u64)) as usize)
                .max(100)
        };
        let depth = Depth {
            terms: affordable(depth.terms, 100),
            literals: affordable(depth.literals, Points::MOST / 4),
        };
        let room = simplest(&found)
            .map_or(LARGEST_FORMULA, |size| size + 2)
            .min(LARGEST_FORMULA)
            .min(longest);
        let fits = families
            .par_iter()
            .with_max_len(1)
            .filter(|family| guesses.terms == 0 || !family.kind.is_shallow())
            .filter_map(|family| Fit { table, family, depth, room, budget }.run());
        found.extend(fits.filter(|formula| formula.size() <= longest).collect::<Vec<_>>());
        if budget.interrupt.check().is_err() {
            break;
        }
        guesses.terms = depth.terms;
        if simplest(&found).is_some_and(|size| size <= *good_enough) {
            break;
        }
    }
    found.extend(table.is_whole.then(|| exceptions::listing(table)).flatten());
    found.sort_by_key(Formula::size);
    for formula in found {
        let is_comparable =
            guesses.formulas.first().is_none_or(|best| formula.size() <= 2 * best.size() + 2);
        if is_comparable
            && guesses
                .formulas
                .iter()
                .all(|known| known.spelt(&table.columns) != formula.spelt(&table.columns))
        {
            guesses.formulas.push(formula);
        }
    }
    guesses.families = families.into_iter().map(|family| family.kind).collect();
    guesses
}
