//! Exhaustive search: every case, in order of size. Knows no solvers.

pub mod boards;
pub mod dense;
mod fast;
pub mod heaps;
pub mod marks;
mod packed;
pub mod sequence;
mod sizes;
pub mod sparse;
pub mod splitting;
mod stages;

pub use fast::FastPaths;

use crate::base::limits::Limit;
use crate::base::meter::Budget;
use crate::language::spec::{Claim, Settings, Spec};
use crate::semantics::cases::{self, Axis};
use crate::semantics::{BadCase, Interpreter, RuleUsage, Unfinished};
use dense::{SharedTables, Snapshot};

/// The work that cross-checks a proof, and that finds an early counterexample before one is tried.
const BRIEF_STEPS: u64 = 1_500_000;
/// About a second's work.
const DEFAULT_STEPS: u64 = 80_000_000;
/// A bound with more cases than this would take days, and is refused.
const MOST_CASES: f64 = 1e12;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Extent {
    /// This many times shorter than a brief search, for one of many runs.
    Glance(u64),
    Brief,
    Full,
}

#[derive(Clone, Debug, Default)]
pub struct Searched {
    /// The claim holds in every case up to this size, of which there are `cases`.
    pub completed: Option<u64>,
    pub cases: u64,
    /// The smallest bad case.
    pub bad: Option<Box<BadCase>>,
    /// Why the search ended short of what it set out to do.
    pub stopped: Option<Limit>,
    /// How far it got within the one size of a claim with no open variable.
    pub unfinished: Option<Unfinished>,
    /// Whether more work could change the outcome.
    pub is_final: bool,
    pub usage: RuleUsage,
    /// The values that led to the bad case, which its explanation would take long to work out again.
    pub tables: Option<Snapshot>,
}

/// Why the cases of one size were not all seen to hold.
type Halt = Result<Box<BadCase>, Limit>;

/// How far one search is to go.
struct Aim {
    extent: Extent,
    axes: Vec<Axis>,
    /// The last size, if there is one and it is within reach.
    goal: Option<u64>,
    /// The work to spend, unless the goal must be reached.
    steps: u64,
}

impl Aim {
    /// No case is smaller.
    fn first_size(&self) -> u64 {
        self.axes.iter().map(|axis| axis.least).max().unwrap_or(0)
    }
}

pub struct Search<'a> {
    pub spec: &'a Spec,
    pub claim: &'a Claim,
    pub settings: &'a Settings,
    pub upto: Option<u64>,
    pub budget: &'a Budget,
    /// `None` leaves everything to the interpreter.
    pub tables: Option<&'a SharedTables>,
    /// Told of each size as it is completed.
    pub progress: &'a (dyn Fn(u64) + Sync),
}

impl Search<'_> {
    pub fn run(&self, extent: Extent) -> Searched {
        let steps = self.steps(extent);
        let tables =
            self.tables.map(|shared| FastPaths::new(self.spec, self.settings, self.budget, shared));
        let mut interpreter =
            Interpreter::new(self.spec, self.settings.clone(), self.budget.unscaled_meter(steps));
        if let Some(tables) = &tables {
            interpreter = interpreter.trusting(tables);
        }
        let axes = self.axes(&mut interpreter);
        let is_feasible = |upto: &u64| cases::count(&axes, *upto) <= MOST_CASES;
        let goal = if axes.is_empty() { Some(0) } else { self.upto.filter(is_feasible) };
        let aim = Aim { extent, axes, goal, steps };

        let before_first = aim.first_size().checked_sub(1);
        let completed = before_first.map(|before| before.min(goal.unwrap_or(before)));
        let mut searched = Searched { completed, ..Searched::default() };
        let goes_on = match &tables {
            Some(tables) if aim.suits_stages() => {
                self.by_stages(&tables.dense, &aim, &mut searched)
            }
            _ => true,
        };
        if goes_on {
            self.by_sizes(&aim, &mut interpreter, tables.as_ref(), &mut searched);
        }
        if self.upto.is_some() && goal.is_none() {
            searched.stopped.get_or_insert(Limit::Cases);
        }
        searched.is_final = extent == Extent::Full
            || searched.bad.is_some()
            || (goal.is_some() && searched.completed == goal);
        searched.usage.absorb(&interpreter.usage);
        tables.iter().for_each(|tables| tables.add_usage_to(&mut searched.usage));
        searched.tables = tables
            .as_ref()
            .filter(|_| searched.bad.is_some())
            .map(|tables| tables.dense.snapshot());
        searched
    }

    fn steps(&self, extent: Extent) -> u64 {
        // More effort is for the fast search and the provers, which a brief one would only delay.
        let brief = self.budget.scaled(BRIEF_STEPS).min(BRIEF_STEPS);
        match extent {
            Extent::Full => self.budget.scaled(DEFAULT_STEPS),
            Extent::Brief => brief,
            Extent::Glance(share) => brief / share,
        }
    }

    /// A constant start of an open range spares the sizes below it.
    fn axes(&self, interpreter: &mut Interpreter) -> Vec<Axis> {
        let least = interpreter.least_values(self.claim).unwrap_or_default();
        let axis = |(index, axis): (usize, Axis)| {
            let least =
                least.get(index).and_then(|least| least.to_u64()).filter(|least| *least < 1 << 62);
            Axis { least: least.unwrap_or(0), ..axis }
        };
        cases::axes_of_claim(self.spec, self.claim).into_iter().enumerate().map(axis).collect()
    }
}
