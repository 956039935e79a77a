//! Fits one family to a table. A formula that fits the sample and not the table adds its misses to
//! the sample, and the search starts again.

use super::exceptions::tested;
use super::family::Family;
use super::literals::Literals;
use super::sample::{Points, Sample};
use super::splits::Splitter;
use super::terms::Terms;
use super::{Formula, SampleTable};
use crate::base::meter::Budget;

const ROUNDS_FOR_TERMS: usize = 3;
const ROUNDS_FOR_CASES: usize = 5;
/// No case split is shorter than this.
const SHORTEST_SPLIT: usize = 7;

/// How many terms and comparisons to try.
#[derive(Clone, Copy, Debug)]
pub struct Depth {
    pub terms: usize,
    pub literals: usize,
}

pub struct Fit<'a> {
    pub table: &'a SampleTable,
    pub family: &'a Family,
    pub depth: Depth,
    /// The greatest size worth finding.
    pub room: usize,
    pub budget: &'a Budget,
}

impl Fit<'_> {
    pub fn run(&self) -> Option<Formula> {
        let (whole, parts) = self.one_term();
        let room =
            whole.as_ref().map_or(self.room, |found| self.room.min(found.size().saturating_sub(1)));
        let is_worth_it = self.table.is_of_truths || room >= SHORTEST_SPLIT;
        is_worth_it
            .then(|| self.by_cases(&parts, room))
            .flatten()
            .filter(|found| found.size() <= room)
            .or(whole)
    }

    fn terms(&self, sample: &Sample, most: usize) -> Terms<'_> {
        let Family { operations, atoms, .. } = self.family;
        Terms::with_atoms(self.table, sample, operations, atoms, most)
    }

    /// Also gives what came close, to be parts of a larger formula.
    fn one_term(&self) -> (Option<Formula>, Vec<Formula>) {
        let mut sample = Sample::few_late(self.table);
        let mut parts = Vec::new();
        for _ in (0..ROUNDS_FOR_TERMS).take_while(|_| self.budget.interrupt.check().is_ok()) {
            let terms = self.terms(&sample, self.depth.terms);
            let fits = if self.table.is_of_truths {
                let equations = terms.equations();
                parts.extend(equations.iter().map(|(equation, _)| equation.clone()));
                equations
                    .into_iter()
                    .filter(|(_, wrong)| *wrong == 0)
                    .map(|(equation, _)| equation)
                    .take(6)
                    .collect()
            } else {
                let fits = terms.fits();
                parts.extend(fits.iter().cloned());
                fits
            };
            match self.best_of(&fits, &mut sample) {
                Err(true) => {}
                found => return (found.ok(), parts),
            }
        }
        (None, parts)
    }

    fn by_cases(&self, parts: &[Formula], room: usize) -> Option<Formula> {
        let mut sample = Sample::many(self.table);
        for _ in (0..ROUNDS_FOR_CASES).take_while(|_| self.budget.interrupt.check().is_ok()) {
            let terms = self.terms(&sample, self.depth.literals / 6);
            let literals =
                |given| Literals::new(self.table, &sample, &terms, given, self.depth.literals);
            let fits: Vec<_> = if self.table.is_of_truths {
                let yes = Points::such_that(&terms.wanted, |_, truth| *truth == 1);
                literals(parts).separating(yes, sample.all() - yes, room).into_iter().collect()
            } else {
                let splitter = Splitter::new(self.table, &sample, &terms, parts);
                let covers = Some(splitter.covers()).filter(|covers| !covers.is_empty())?;
                let literals = literals(&[]);
                covers
                    .into_iter()
                    .filter_map(|cover| splitter.split(cover, &literals, room))
                    .collect()
            };
            match self.best_of(&fits, &mut sample) {
                Err(true) => {}
                found => return found.ok(),
            }
        }
        None
    }

    /// The simplest that fits the whole table, or else whether the sample learnt anything.
    fn best_of(&self, fits: &[Formula], sample: &mut Sample) -> Result<Formula, bool> {
        let mut has_learnt = false;
        let survivors = fits.iter().filter_map(|formula| {
            tested(self.table, formula).map_err(|misses| has_learnt |= sample.learn(&misses)).ok()
        });
        survivors.min_by_key(Formula::size).ok_or(has_learnt)
    }
}
