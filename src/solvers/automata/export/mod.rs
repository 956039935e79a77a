//! Writes queries for other tools to decide, as the same relations that we compile.

mod mona;
#[cfg(test)]
mod tests;
mod walnut;

pub use mona::{mona_checks, mona_input};
pub use walnut::{WalnutScript, walnut_preparation, walnut_words};

use super::compile::Compiler;
use super::dfa::AutomataBudget;
use super::lower::Lowering;
use super::relation::{Reading, Relation, Track};
use super::{Library, Numeration, divisibility};
use crate::base::meter::Budget;
use crate::base::number::Digits;
use crate::logic::query::Query;
use crate::logic::term::{Automaton, AutomatonState};

const WORK: u64 = 30_000_000;
/// An automaton with more is not written out.
const MOST_TRANSITIONS: usize = 400_000;

/// A query has no answer if no numbers are in this relation.
struct Lowered {
    relation: Relation,
    digits: Digits,
    /// The query's variables, and whether each track holds the base to the power of one.
    variables: Vec<(Track, String, bool)>,
}

impl Lowered {
    fn of(query: &Query) -> Option<Self> {
        Self::exactly(query).or_else(|| Self::exactly(&divisibility::weakened(query)?))
    }

    fn exactly(query: &Query) -> Option<Self> {
        let mut lowering = Lowering::new(query).ok()?;
        let relation = lowering.query(query).ok()?;
        let variables = query.variables.iter().map(|own| {
            (Track(own.var.0), own.name.clone(), lowering.reading(own.var) == Reading::Place)
        });
        Some(Self { relation, variables: variables.collect(), digits: lowering.numeration.digits })
    }
}

/// Our own automaton for a primitive relation. It reads the tracks in ascending order, and gives 1 or 0.
fn as_automaton(relation: &Relation, digits: &Digits) -> Option<Automaton> {
    let numeration = Numeration::of(digits.clone()).read_from_the_top();
    let bits = numeration.alphabet.bits();
    let library = Library::default();
    let budget_left = AutomataBudget::new(&Budget::default(), WORK);
    let dfa = Compiler::new(numeration, budget_left, &library).compile(relation).ok()?;
    let tracks = &relation.0.tracks;
    let letters = digits.count().checked_pow(tracks.len() as u32)?;
    (letters as usize * dfa.accepting.len() <= MOST_TRANSITIONS).then_some(())?;
    let digit = |letter: u32, track: Track| {
        let place = tracks.binary_search(&track).unwrap_or(0);
        letter / digits.count().pow(place as u32) % digits.count()
    };
    let state = |(state, accepts): (u32, &bool)| AutomatonState {
        output: (*accepts).into(),
        next: (0..letters)
            .map(|letter| dfa.step_on_all(state, |own| digit(letter, own), bits))
            .collect(),
    };
    Automaton::new(digits.clone(), tracks.len(), (0..).zip(&dfa.accepting).map(state).collect())
}
