//! A full formula for a valuation that no claim gives one for. It is one more candidate for induction.

use crate::eval::Recursion;
use crate::guess::gather::{Extent, Source};
use crate::guess::{self, Thoroughness};
use crate::logic::lemma::{Formula, Subject};
use crate::meter::Budget;
use crate::spec::{Spec, Value};

#[derive(Clone)]
pub struct Guessed {
    pub formula: Formula,
    pub text: String,
    /// The size of the table that it fits.
    pub upto: u64,
}

pub fn formula(spec: &Spec, subject: &Subject, budget: &Budget) -> Option<Guessed> {
    let (game, recursion) = (&spec[subject.game], subject.recursion);
    if !game.is_on_numbers() || recursion == Recursion::Remoteness {
        return None;
    }
    let names: Vec<_> = game.coordinates.iter().map(|coordinate| coordinate.name.clone()).collect();
    let source = Source { spec, settings: &subject.settings, budget, extent: Extent::BRIEF };
    let table = source.of_game(subject.game, &names, Some(recursion), |interpreter, position| {
        let value = interpreter.value(recursion, position, game.span)?;
        Ok(if recursion.is_outcome() { Value::Bool(value.is_zero()) } else { Value::Int(value) })
    });
    let table = table.ok()?;
    let found = guess::formulas(&table, Thoroughness::Brief, budget).formulas.into_iter().next()?;
    let value = if recursion.is_outcome() {
        found.term().not().indicator()
    } else {
        found.term().max(&crate::logic::term::Term::int(0))
    };
    Some(Guessed {
        formula: Formula::everywhere(value),
        text: found.spelt(&names),
        upto: table.upto,
    })
}
