//! The automata of each way to write numbers. The engine asks a [`Numeration`], and never which it is.

mod ostrowski;
mod positional;
#[cfg(test)]
mod tests;

use std::rc::Rc;

use super::alphabet::{Alphabet, Direction};
use super::dfa::Dfa;
use super::primitives::{Builder, Weights};
use super::relation::{Test, Track};
use crate::base::number::{Digits, Int};
use crate::logic::term::{Op, Term, Var};
use crate::solvers::{BeyondAutomata, GaveUp, Unsupported};

pub const LARGEST_ALPHABET: u32 = 32;

#[derive(Clone)]
pub struct Numeration {
    pub digits: Digits,
    pub(super) alphabet: Alphabet,
    pub(super) rules: Rc<dyn Rules>,
}

/// Each natural must have exactly one valid word, apart from zeros at the top. Padded to one
/// length, the words must be in dictionary order, highest digit first, as their numbers are.
pub(super) trait Rules {
    /// Accepts the valid words on a track. `None` if every word is valid.
    fn valid_words(&self, builder: Builder, track: Track) -> Result<Option<Dfa>, GaveUp>;

    /// The adder: tests a sum of multiples of tracks, plus a constant. It need only be right on
    /// valid words, and the test is never `MultipleOf`.
    fn linear(
        &self,
        builder: Builder,
        weights: Weights,
        constant: &Int,
        test: Test,
    ) -> Result<Dfa, GaveUp>;

    /// [`Self::linear`] gets no constant with more bits than this.
    fn constant_bits(&self, direction: Direction) -> u64 {
        // From the top, an adder's states count up to the constant.
        if direction == Direction::HighestFirst { 5 } else { u64::MAX }
    }

    /// For digits that come from an irrational ω: `result + ⌊ω⌋ = ⌊(number + 1)·ω⌋`.
    fn next_multiple(
        &self,
        _builder: Builder,
        _number: Track,
        _result: Track,
    ) -> Result<Option<Dfa>, GaveUp> {
        Ok(None)
    }
}

impl Numeration {
    pub fn of(digits: Digits) -> Self {
        let (direction, rules): (_, Rc<dyn Rules>) = match &digits {
            Digits::Base(base) => {
                (Direction::LowestFirst, Rc::new(positional::Positional { base: *base }))
            }
            Digits::Ostrowski(own) => {
                (Direction::HighestFirst, Rc::new(ostrowski::OstrowskiRules(own.clone())))
            }
        };
        Self { alphabet: Alphabet { size: digits.count(), direction }, digits, rules }
    }

    /// The base, if every place is worth that many times the one below.
    pub(super) fn radix(&self) -> Option<u32> {
        if let Digits::Base(base) = self.digits { Some(base) } else { None }
    }

    pub(super) fn read_from_the_top(&self) -> Self {
        let alphabet = Alphabet { direction: Direction::HighestFirst, ..self.alphabet };
        Self { alphabet, ..self.clone() }
    }

    /// Digits that can be read from the lowest can be read from the other end too.
    pub(super) fn reversed(&self) -> Option<Self> {
        (self.alphabet.direction == Direction::LowestFirst).then(|| self.read_from_the_top())
    }

    /// The one that a formula's digit functions need; base 2 if it has none.
    pub fn for_formula(formula: &Term, names: &[(Var, String)]) -> Result<Self, GaveUp> {
        let mut chosen: Option<(Digits, &Term)> = None;
        let mut has_automaton = false;
        let bodies = formula.with_predicates();
        let terms = bodies.iter().flat_map(|body| body.subterms());
        for term in terms.filter(|term| low_digit_unit(term).is_none()) {
            let Some(needed) = digits_needed_by(term.op()) else { continue };
            has_automaton |= matches!(term.op(), Op::Output(_));
            if needed.count() > LARGEST_ALPHABET {
                let why = BeyondAutomata::LargeBase { most: LARGEST_ALPHABET };
                return Err(Unsupported::BeyondAutomata { term: term.show(names), why }.into());
            }
            let (first, reason) = chosen.get_or_insert_with(|| (needed.clone(), term));
            if *first != needed {
                let why = BeyondAutomata::MixedNumerations {
                    needed: first.clone(),
                    other: needed,
                    other_term: Some(term.show(names)),
                };
                return Err(Unsupported::BeyondAutomata { term: reason.show(names), why }.into());
            }
        }
        let numeration = Self::of(chosen.map_or(Digits::Base(2), |(digits, _)| digits));
        Ok(if has_automaton { numeration.read_from_the_top() } else { numeration })
    }
}

/// The digits in which an operation can be read, if it needs any and there are such.
pub fn digits_needed_by(op: &Op) -> Option<Digits> {
    match op {
        Op::BitAnd | Op::BitOr | Op::Xor | Op::Popcount => Some(Digits::Base(2)),
        Op::Power(base) | Op::Digit(base) | Op::Multiplicity(base) | Op::Log(base) => Some(
            Digits::Base(base.to_u64().and_then(|own| own.try_into().ok()).unwrap_or(u32::MAX)),
        ),
        Op::LeastSummand | Op::GreatestSummand | Op::IsSummand => Some(Digits::zeckendorf()),
        Op::FloorTimes(field) => Digits::of_field(field),
        Op::Output(automaton) => Some(automaton.digits().clone()),
        _ => None,
    }
}

/// The unit of a digit that is low enough to be had by division, in any numeration.
pub fn low_digit_unit(term: &Term) -> Option<Int> {
    let (Op::Digit(base), [_, index]) = (term.op(), term.operands()) else { return None };
    let index = index.as_int()?.to_u64().filter(|index| index.saturating_mul(base.bits()) <= 12)?;
    Some(base.pow(index))
}
