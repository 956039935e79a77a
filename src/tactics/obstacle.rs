//! What stood in the way of a proof.

use super::learn::Learned;
use crate::base::limits::Limit;
use crate::base::number::Int;
use crate::base::source::Span;
use crate::kernel::{Origin, Refusal, Step};
use crate::language::spec::{GameId, Value};
use crate::logic::callee::{Callee, Subject};
use crate::logic::query::Variable;
use crate::logic::term::Term;
use crate::logic::translate::Gap;
use crate::solvers::{GaveUp, Unsupported};

#[derive(Clone, Debug)]
pub enum Obstacle {
    Solver(GaveUp),
    Untranslated(Gap),
    /// This call is of a function that no lemma gives.
    Recursive(Span),
    NoFormula(Subject),
    StepFails {
        formula: Box<TriedFormula>,
        step: Step,
    },
    /// The claim was not derived from the definitions, by induction on itself, or from other claims.
    NotDerived,
    /// A formula that fits the positions up to a size could not be proved.
    Guess {
        callee: Callee,
        text: String,
        upto: u64,
        why: Box<Obstacle>,
    },
    /// The same for an automaton, which gives the lesser of the value and any cap.
    Learned {
        callee: Callee,
        cap: Option<usize>,
        learned: Learned,
        why: Box<Obstacle>,
    },
    /// The lemmas do not settle this case, and there are too many like it.
    CaseLeftOpen(Vec<Value>),
    CaseTooLarge(Vec<Value>),
    BitVectorWidth(u32),
    NoPeriod {
        subject: Subject,
        heaps: usize,
        was_bound_given: bool,
    },
    /// The misère quotient is known only for the heaps up to a size.
    NoWholeQuotient {
        games: Vec<GameId>,
        upto: Option<u64>,
        order: usize,
    },
    UndefinedPlay {
        subject: Subject,
        heap: Vec<Int>,
    },
    /// A tactic proposed something that the kernel would not have. That is a fault in the tactic.
    Refused(Refusal),
}

/// A formula that an induction was tried on.
#[derive(Clone, Debug)]
pub struct TriedFormula {
    pub callee: Callee,
    pub value: Term,
    pub cap: Option<usize>,
    pub parameters: Vec<Variable>,
    pub origin: Origin,
}

impl Obstacle {
    /// The step that fails, if that shows the formula itself to be false.
    pub fn false_step(&self) -> Option<Step> {
        let Self::StepFails { step, .. } = *self else { return None };
        matches!(step, Step::Distinct | Step::Reach | Step::Last | Step::Equation).then_some(step)
    }

    /// Whether automata could not even read a query, which the nonlinear solver perhaps can.
    pub fn is_beyond_automata(&self) -> bool {
        match self {
            Self::Guess { why, .. } | Self::Learned { why, .. } => why.is_beyond_automata(),
            Self::Solver(GaveUp::Unsupported(why)) => matches!(
                why,
                Unsupported::BeyondAutomata { .. } | Unsupported::LargeCoefficient { .. }
            ),
            _ => false,
        }
    }

    /// Whether it says more than any obstacle that came before the large tables.
    pub fn comes_of_a_large_table(&self) -> bool {
        match self {
            Self::Learned { why, .. } => !why.concerns_the_rules(),
            other => matches!(other, Self::NoWholeQuotient { .. }),
        }
    }

    /// Whether an induction failed whatever its formula was.
    fn concerns_the_rules(&self) -> bool {
        matches!(self, Self::StepFails { step: Step::Defined | Step::Closed | Step::Ends, .. })
    }

    /// Whether knowing more might help.
    pub fn is_undecided(&self) -> bool {
        matches!(
            self,
            Self::CaseLeftOpen(_)
                | Self::Solver(GaveUp::Unsupported(
                    Unsupported::NonlinearUndecided | Unsupported::ListsUndecided
                ))
        )
    }

    /// Whether a solver only passed a query on to another.
    pub fn is_a_referral(&self) -> bool {
        match self {
            Self::Guess { why, .. } | Self::Learned { why, .. } => why.is_a_referral(),
            Self::Solver(GaveUp::Unsupported(
                Unsupported::LeftToNonlinear
                | Unsupported::NonlinearDigits
                | Unsupported::ManyUnknownValues
                | Unsupported::EndlessStates
                | Unsupported::ListsOfAnyLength,
            )) => true,
            _ => false,
        }
    }

    /// Whether a solver ran out of its own budget, so that a smaller query might do.
    pub fn exhausted_a_solver(&self) -> bool {
        match self {
            Self::Solver(reason) => matches!(reason, GaveUp::Exhausted(_)),
            Self::Guess { why, .. } | Self::Learned { why, .. } => why.exhausted_a_solver(),
            _ => false,
        }
    }

    pub fn may_yield_to_effort(&self) -> bool {
        match self {
            Self::Guess { why, .. } | Self::Learned { why, .. } => why.may_yield_to_effort(),
            Self::NoPeriod { .. }
            | Self::NoWholeQuotient { .. }
            | Self::Solver(GaveUp::Stopped(Limit::Work)) => true,
            _ => self.exhausted_a_solver(),
        }
    }
}

impl From<GaveUp> for Obstacle {
    fn from(reason: GaveUp) -> Self {
        Self::Solver(reason)
    }
}

impl From<Limit> for Obstacle {
    fn from(limit: Limit) -> Self {
        Self::Solver(limit.into())
    }
}

impl From<Refusal> for Obstacle {
    fn from(refusal: Refusal) -> Self {
        match refusal {
            Refusal::GaveUp(reason) => Self::Solver(reason),
            Refusal::Untranslated(Some(gap)) => Self::Untranslated(gap),
            other => Self::Refused(other),
        }
    }
}
