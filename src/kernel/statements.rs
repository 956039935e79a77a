//! What theorems say, and how each was derived. Anyone can write one down, but not make it a theorem.

use std::sync::Arc;

use super::{Family, Obligation, Theorem};
use crate::base::number::Int;
use crate::language::spec::{Component, GameId, Position, Settings};
use crate::logic::callee::{Callee, Subject};
use crate::logic::measure::Measure;
use crate::logic::term::{Element, Monoid, PartialValue, Periodic, Term};
use crate::logic::translate::Definition;

/// At all naturals in the formula's domain, the callee is defined and has the formula's value.
/// For a valuation, that includes that play ends, unless the game is loopy. A formula that tells only part of the value has
/// the callee's own application for the rest.
#[derive(Debug)]
pub struct Lemma {
    pub callee: Callee,
    /// Over the first variables.
    pub formula: PartialValue,
    pub uses: Premises,
    pub derivation: Derivation,
}

#[derive(Debug)]
pub enum Derivation {
    Induction(ByInduction),
    Period(ByPeriod),
    /// It is read off the formula of the one lemma that it uses.
    LeastPeriod,
    /// It is read off a misère quotient.
    Quotient(Theorem<Quotient>),
    /// The interpreter valued one position.
    Interpreter {
        position: Position,
    },
}

impl Lemma {
    /// Whether it gives these values. Grundy and misère values also give outcomes.
    pub fn is_about(&self, callee: &Callee) -> bool {
        let gives_outcome = |subject: &Subject| self.callee.as_subject() == Some(&subject.full());
        self.callee == *callee || callee.as_subject().is_some_and(gives_outcome)
    }

    pub fn obligations(&self) -> &[Obligation] {
        match &self.derivation {
            Derivation::Induction(induction) => &induction.obligations,
            Derivation::Period(period) => &period.obligations,
            Derivation::Quotient(quotient) => &quotient.obligations,
            Derivation::LeastPeriod | Derivation::Interpreter { .. } => &[],
        }
    }
}

/// Where a formula came from. The kernel passes it on to the explanation, unread.
#[derive(Clone, Debug)]
pub enum Origin {
    /// This claim gives it, or gives it at some positions.
    Stated { claim: usize, is_extended: bool },
    /// It comes of writing the definition out, or of putting other formulas together.
    Derived,
    /// It fits the positions that a claim's first few cases lead to. Those are these lists, in
    /// which the second variable runs over the naturals.
    Family { lists: Vec<Vec<Term>> },
    /// It fits the positions up to a size.
    Guessed { upto: u64 },
    /// It gives each of some rows an arithmetic period, which they have up to a size.
    Rows { upto: u64 },
    /// It is an automaton that fits the positions up to a size.
    Learned { upto: u64 },
    /// It is the value of one position. The culprit is an option, with the value that the position
    /// was thought to have.
    Point { position: Position, culprit: Option<(Position, Int)> },
}

#[derive(Debug)]
pub struct ByInduction {
    /// The lesser of the callee's value and the cap.
    pub value: Term,
    pub cap: Option<usize>,
    /// Whether the definition has its own calls written out once.
    pub skips_a_turn: bool,
    /// With the formula and the lemmas in place of the applications.
    pub definition: Definition,
    pub measure: Measure,
    pub obligations: Vec<Obligation>,
    pub origin: Origin,
}

#[derive(Debug)]
pub struct ByPeriod {
    pub argument: PeriodArgument,
    /// A heap that is not a position has 0 in it.
    pub table: Arc<Periodic>,
    /// What each further period adds to the table's values.
    pub saltus: u16,
    /// The rules are regular from this heap on, and the interpreter has valued those below.
    pub regular_from: usize,
    pub obligations: Vec<Obligation>,
}

/// Why a period lasts for ever.
#[derive(Debug)]
pub enum PeriodArgument {
    Family(Family),
    /// The moves of these games repeat with the period.
    Shift {
        kinds: Vec<GameId>,
    },
    /// The formula obeys the mex rule for these moves.
    Saltus(Vec<Split>),
}

/// Takes this many tokens, and leaves exactly this many heaps, none of them empty.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Split {
    pub taken: usize,
    pub parts: usize,
}

/// A sum of these parts is a misère P-position exactly if the product of their elements is marked so.
/// No smaller monoid would do.
#[derive(Clone, Debug)]
pub struct Quotient {
    pub settings: Settings,
    pub monoid: Monoid,
    pub is_p: Vec<bool>,
    /// Each comes after the parts of its options.
    pub parts: Vec<(Component, Element)>,
    pub reach: Reach,
    pub obligations: Vec<Obligation>,
}

/// Whether a quotient covers more than the parts that it lists.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reach {
    Listed,
    /// These games on one number have no other heaps.
    AllHeaps {
        games: Vec<GameId>,
    },
    /// The elements of these games' heaps repeat for ever.
    Periodic {
        games: Vec<GameId>,
        preperiod: usize,
        period: usize,
    },
}

/// One claim under one choice of settings.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Goal {
    /// Its index in the file.
    pub claim: usize,
    pub settings: Settings,
}

/// The claim is defined and true in every case, or in every case below a bound.
#[derive(Debug)]
pub struct ClaimHolds {
    pub goal: Goal,
    /// Every open variable is below 2 to this power.
    pub below_bits: Option<u64>,
    /// Whether some such case meets the clauses, if that is known.
    pub has_case: Option<bool>,
    pub uses: Premises,
    pub derivation: ClaimDerivation,
}

#[derive(Debug)]
pub enum ClaimDerivation {
    Arithmetic {
        obligation: Box<Obligation>,
        exceptions: Vec<Vec<Int>>,
        measure: Option<Measure>,
    },
    /// It has finitely many cases, and search saw them all.
    Search,
}

/// What a proof may use.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Premises {
    pub lemmas: Vec<Theorem<Lemma>>,
    /// Claims that are proved for all sizes.
    pub claims: Vec<Theorem<ClaimHolds>>,
    /// How many times definitions are unfolded. With `None`, an application that no lemma gives is
    /// simply not settled, which keeps every answer to a query a real one.
    pub unfoldings: Option<usize>,
}
