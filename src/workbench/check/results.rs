//! What checking one claim under one choice of settings gives.

use super::explanation::Explanation;
use crate::base::limits::Limit;
use crate::kernel::{ClaimDerivation, ClaimHolds, Lemma, Procedure, Strategy, Theorem};
use crate::language::spec::{Expected, Settings, Value};
use crate::semantics::{Undefined, Unfinished};
use crate::tactics::Obstacle;

/// A method of settling claims.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Engine {
    /// Every case, in order of size
    Search,
    /// The periodicity theorems for subtraction and take-and-break games
    Periodicity,
    /// Induction, decided by finite automata over digits
    Automata,
    /// Induction over z3's integers
    Integer,
    /// Induction with products, and division by a variable
    Nonlinear,
    /// Induction over z3's bit-vectors
    Bitvector,
}

impl From<Procedure> for Engine {
    fn from(procedure: Procedure) -> Self {
        match procedure {
            Procedure::Periodic => Self::Periodicity,
            Procedure::Automata => Self::Automata,
            Procedure::Integer => Self::Integer,
            Procedure::Nonlinear => Self::Nonlinear,
            Procedure::BitVector => Self::Bitvector,
        }
    }
}

impl Engine {
    /// As `--engine` and JSON spell it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Search => "search",
            Self::Periodicity => "periodicity",
            Self::Automata => "automata",
            Self::Integer => "integer",
            Self::Nonlinear => "nonlinear",
            Self::Bitvector => "bitvector",
        }
    }
}

/// Only the kernel can make a theorem, so nothing else can say `proved`.
#[derive(Clone, Debug)]
pub enum Verdict {
    Proved(Theorem<ClaimHolds>),
    ProvedBelow {
        bits: u64,
        theorem: Theorem<ClaimHolds>,
    },
    Checked {
        upto: u64,
    },
    Refuted(Counterexample),
    /// With the theorem, if no case meets the clauses in a region that one covers.
    Vacuous(Option<Theorem<ClaimHolds>>),
    Error(Counterexample),
    Unknown,
}

#[derive(Clone, Debug)]
pub struct Counterexample {
    /// The open variables.
    pub open: Vec<Value>,
    /// The `for`-bound variables, as far as they were bound.
    pub case: Vec<Value>,
    pub is_smallest: bool,
    pub undefined: Option<Undefined>,
    pub explanation: Explanation,
    /// The lemmas that stood for the claim's valuations, if a prover found the case.
    pub lemmas: Vec<Theorem<Lemma>>,
}

/// How far search went without finding a bad case.
#[derive(Clone, Copy, Debug)]
pub struct Coverage {
    pub upto: u64,
    pub cases: u64,
}

/// What stood in the way of a stronger verdict.
#[derive(Clone, Debug)]
pub enum Shortfall {
    Proof(Obstacle),
    /// Before it had anything to show.
    SearchStopped(Limit),
    SearchStoppedEarly(Limit),
    NoSettingsLeft,
    NoEngineApplies,
    NoPeriodicityTheorem,
    /// A guess that fits the positions up to a size could not be checked.
    OnlyFits {
        upto: u64,
        why: Box<Shortfall>,
    },
}

#[derive(Clone, Debug)]
pub struct ClaimResult {
    /// The claim's index in its file.
    pub claim: usize,
    pub settings: Settings,
    pub verdict: Verdict,
    /// Tables of moves for the lemmas of its proof, if they were asked for.
    pub strategies: Option<Vec<Theorem<Strategy>>>,
    pub engine: Option<Engine>,
    pub coverage: Option<Coverage>,
    pub obstacle: Option<Shortfall>,
    pub cut_short: Option<CutShort>,
    /// For a claim with no open variable that is `unknown`, the cases that were done.
    pub unfinished: Option<Unfinished>,
    pub expectation: Expected<u64, Value>,
}

/// Neither search nor a proof reached the bound that was asked for.
#[derive(Clone, Copy, Debug)]
pub struct CutShort {
    pub bound: u64,
    /// `--upto` with a timeout or Ctrl-C means "as far as you can".
    pub is_allowed: bool,
}

/// How a result compares with what was asked, from best to worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Standing {
    Met,
    /// It is `unknown`, or was cut short of its bound.
    Unsettled,
    Failed,
}

impl Verdict {
    pub const NAMES: [&str; 7] =
        ["proved", "proved_below", "checked", "refuted", "vacuous", "error", "unknown"];

    /// As JSON spells it.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Proved(_) => "proved",
            Self::ProvedBelow { .. } => "proved_below",
            Self::Checked { .. } => "checked",
            Self::Refuted(_) => "refuted",
            Self::Vacuous(_) => "vacuous",
            Self::Error(_) => "error",
            Self::Unknown => "unknown",
        }
    }

    pub fn holds(&self) -> bool {
        matches!(self, Self::Proved(_) | Self::ProvedBelow { .. } | Self::Checked { .. })
    }

    pub fn counterexample(&self) -> Option<&Counterexample> {
        if let Self::Refuted(found) | Self::Error(found) = self { Some(found) } else { None }
    }
}

impl ClaimResult {
    /// Its theorem, if there is more to the proof than working out every case.
    pub fn proof(&self) -> Option<&ClaimHolds> {
        let theorem = match &self.verdict {
            Verdict::Proved(theorem) | Verdict::ProvedBelow { theorem, .. } => theorem,
            Verdict::Vacuous(theorem) => theorem.as_ref()?,
            _ => return None,
        };
        matches!(theorem.derivation, ClaimDerivation::Arithmetic { .. }).then_some(theorem)
    }

    pub fn standing(&self) -> Standing {
        match self.verdict {
            Verdict::Unknown => Standing::Unsettled,
            _ if !self.has_expected_verdict() => Standing::Failed,
            _ if self.cut_short.is_some_and(|cut| !cut.is_allowed) => Standing::Unsettled,
            _ => Standing::Met,
        }
    }

    pub fn is_as_expected(&self) -> bool {
        self.standing() == Standing::Met
    }

    pub fn has_expected_verdict(&self) -> bool {
        match (&self.expectation, &self.verdict) {
            (Expected::Holds, verdict) => verdict.holds(),
            (Expected::Proved | Expected::ProvedBelow(_), Verdict::Proved(_))
            | (Expected::Vacuous, Verdict::Vacuous(_)) => true,
            (Expected::ProvedBelow(wanted), Verdict::ProvedBelow { bits, .. }) => bits >= wanted,
            (Expected::Refuted(at), Verdict::Refuted(found))
            | (Expected::Error(at), Verdict::Error(found)) => {
                at.as_ref().is_none_or(|at| found.is_at(at))
            }
            _ => false,
        }
    }
}

impl Counterexample {
    fn is_at(&self, expected: &Value) -> bool {
        match self.case.as_slice() {
            [only] => is_same(only, expected),
            case => is_same(&Value::Tuple(case.into()), expected),
        }
    }
}

/// Equality between values of any types, where a tuple may equal a list.
fn is_same(a: &Value, b: &Value) -> bool {
    match (a, b) {
        (Value::Tuple(a) | Value::List(a), Value::Tuple(b) | Value::List(b)) => {
            a.len() == b.len() && a.iter().zip(b.iter()).all(|(a, b)| is_same(a, b))
        }
        _ => a == b,
    }
}
