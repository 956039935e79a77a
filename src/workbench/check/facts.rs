//! What search and the provers found, and the one function that makes a verdict of it.

use std::cmp::{Ordering, Reverse};

use super::plan::Run;
use super::results::CutShort;
use super::{ClaimResult, Counterexample, Coverage, Engine, Options, Shortfall, Verdict, explain};
use crate::base::limits::Limit;
use crate::base::meter::{Budget, Interrupt};
use crate::base::number::Int;
use crate::kernel::{ClaimHolds, Oracle, STEPS_PER_REPLAY, Theorem};
use crate::language::spec::{Claim, Expected, Spec};
use crate::logic::term::coding;
use crate::search::dense::SharedTables;
use crate::search::{FastPaths, Searched};
use crate::semantics::cases::{self, Axis};
use crate::semantics::{CaseOutcome, Interpreter, Unfinished};
use crate::tactics::{Findings, Obstacle, Suspect};

/// Two engines disagree. That is a fault in mexcheck, and never becomes a verdict.
#[derive(Debug)]
pub struct Conflict {
    pub engines: [Engine; 2],
    pub claim: String,
    /// In the language's notation. `None` if they disagree over whether any case meets the clauses.
    pub case: Option<String>,
}

/// A set of cases, by the sizes of the open variables.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Region {
    UpTo(u64),
    Below { bits: u64 },
    Everywhere,
}

impl Region {
    /// The least size outside it.
    fn end(self) -> Option<Int> {
        match self {
            Self::UpTo(size) => Some(&Int::from(size) + &Int::ONE),
            Self::Below { bits } => Some(Int::power_of_two(bits)),
            Self::Everywhere => None,
        }
    }

    fn contains(self, size: &Int) -> bool {
        self.end().is_none_or(|end| *size < end)
    }

    fn width(self) -> (bool, Option<Int>) {
        (self == Self::Everywhere, self.end())
    }
}

/// The claim is true in every case of a region.
struct Holds {
    engine: Engine,
    ground: Ground,
    /// Whether some case in the region meets the clauses, if that is known.
    has_case: Option<bool>,
}

enum Ground {
    SearchedUpTo(u64),
    Theorem(Theorem<ClaimHolds>),
}

impl Holds {
    fn region(&self) -> Region {
        match &self.ground {
            Ground::SearchedUpTo(size) => Region::UpTo(*size),
            Ground::Theorem(theorem) => {
                theorem.below_bits.map_or(Region::Everywhere, |bits| Region::Below { bits })
            }
        }
    }

    fn verdict(self, has_case: bool) -> Verdict {
        match self.ground {
            Ground::SearchedUpTo(upto) if has_case => Verdict::Checked { upto },
            Ground::SearchedUpTo(_) => Verdict::Vacuous(None),
            Ground::Theorem(theorem) => match theorem.below_bits {
                _ if !has_case => Verdict::Vacuous(Some(theorem)),
                Some(bits) => Verdict::ProvedBelow { bits, theorem },
                None => Verdict::Proved(theorem),
            },
        }
    }
}

pub struct Facts<'a> {
    spec: &'a Spec,
    claim: &'a Claim,
    run: &'a Run,
    options: &'a Options,
    holds: Vec<Holds>,
    bad: Vec<(Engine, Counterexample)>,
    obstacle: Option<Obstacle>,
    coverage: Option<Coverage>,
    stopped: Option<Limit>,
    unfinished: Option<Unfinished>,
}

impl<'a> Facts<'a> {
    pub fn new(spec: &'a Spec, run: &'a Run, options: &'a Options) -> Self {
        Self {
            spec,
            claim: &spec.claims[run.claim],
            run,
            options,
            holds: Vec::new(),
            bad: Vec::new(),
            obstacle: None,
            coverage: None,
            stopped: None,
            unfinished: None,
        }
    }

    /// Takes only theorems about this very run, and only bad cases that the interpreter confirms.
    pub fn add_findings(&mut self, findings: Findings) {
        let goal = self.run.goal();
        for held in findings.held.into_iter().filter(|held| held.theorem.goal == goal) {
            self.holds.push(Holds {
                engine: held.procedure.into(),
                has_case: held.has_case(),
                ground: Ground::Theorem(held.theorem),
            });
        }
        for suspect in findings.suspects {
            let engine = suspect.procedure.into();
            self.bad.extend(self.confirmed(suspect).map(|found| (engine, found)));
        }
        self.obstacle = findings.obstacles.into_iter().next();
    }

    fn confirmed(&self, suspect: Suspect) -> Option<Counterexample> {
        // A timeout since it was found must not lose it.
        let budget = Budget { interrupt: Interrupt::default(), ..self.options.budget.clone() };
        let oracle = Oracle::new(self.spec, &self.run.settings, &suspect.lemmas);
        let mut interpreter =
            Interpreter::new(self.spec, self.run.settings.clone(), budget.meter(STEPS_PER_REPLAY))
                .trusting(&oracle);
        let open = coding::values_of(self.claim.open_kinds(), &suspect.case);
        let Ok(CaseOutcome::Bad(bad)) = interpreter.try_claim(self.claim, &open) else {
            return None;
        };
        interpreter.meter.allow(budget.scaled(STEPS_PER_REPLAY));
        let found =
            explain::counterexample(&mut interpreter, self.claim, &bad, suspect.is_smallest);
        Some(Counterexample { lemmas: suspect.uses, ..found })
    }

    /// `theorem` is the kernel's, for a claim whose cases search has all seen.
    pub fn add_search(&mut self, searched: &Searched, theorem: Option<Theorem<ClaimHolds>>) {
        if let Some(bad) = &searched.bad {
            let meter = self.options.budget.meter(Budget::STEPS_PER_CASE);
            let shared = SharedTables::default();
            let fast = FastPaths::new(self.spec, &self.run.settings, &self.options.budget, &shared);
            let known = searched.tables.as_ref().map(|tables| (tables, &fast));
            let mut interpreter = Interpreter::new(self.spec, self.run.settings.clone(), meter);
            if let Some(known) = &known {
                interpreter = interpreter.trusting(known);
            }
            self.bad.push((
                Engine::Search,
                explain::counterexample(&mut interpreter, self.claim, bad, true),
            ));
        }
        self.stopped.clone_from(&searched.stopped);
        self.unfinished.clone_from(&searched.unfinished);
        // Play that may never end is not a reason to report the few cases before it as a success.
        let is_runaway = matches!(
            searched.stopped,
            Some(Limit::GrowingPlay { .. } | Limit::DeepRecursion { .. })
        );
        let has_something = !is_runaway && (searched.cases > 0 || searched.stopped.is_none());
        if let Some(upto) = searched.completed.filter(|_| has_something) {
            let ground = theorem.map_or(Ground::SearchedUpTo(upto), Ground::Theorem);
            self.holds.push(Holds {
                engine: Engine::Search,
                ground,
                has_case: Some(searched.cases > 0),
            });
            self.coverage = Some(Coverage { upto, cases: searched.cases });
        }
    }

    /// A bad case wins; else the widest region, if some case in it is known to meet the clauses.
    pub fn merge(mut self) -> Result<ClaimResult, Conflict> {
        let axes: Vec<Axis> = self.claim.open_variables().map(|(_, kind)| kind.into()).collect();
        self.cross_check(&axes)?;
        let bad = self.first_bad_case(&axes);
        let widest = self.widest_region();
        let Self { run, options, .. } = self;
        // Search that was not asked for has done its job as a cross-check.
        let has_search = options.allows(Engine::Search);
        let cut_short = widest
            .as_ref()
            .filter(|_| bad.is_none() && has_search)
            .and_then(|(holds, _)| cut_short(holds.region(), self.stopped.as_ref(), run, options));
        let stopped = self.stopped.filter(|_| has_search);
        let unproved = self.obstacle.map(Shortfall::Proof);
        let (verdict, engine, obstacle) = match (bad, widest) {
            _ if run.is_excluded => (Verdict::Vacuous(None), None, Some(Shortfall::NoSettingsLeft)),
            (Some((engine, found)), _) if found.undefined.is_some() => {
                (Verdict::Error(found), Some(engine), None)
            }
            (Some((engine, found)), _) => (Verdict::Refuted(found), Some(engine), None),
            (None, Some((holds, has_case))) => {
                let obstacle = match holds.region() {
                    Region::Everywhere => None,
                    Region::Below { .. } if cut_short.is_none() => unproved,
                    _ => stopped.map(Shortfall::SearchStoppedEarly).or(unproved),
                };
                let engine = holds.engine;
                (holds.verdict(has_case), Some(engine), obstacle)
            }
            (None, None) => {
                let obstacle = stopped.map(Shortfall::SearchStopped).or(unproved);
                (Verdict::Unknown, None, obstacle.or(Some(Shortfall::NoEngineApplies)))
            }
        };
        let expectation = match &run.expectation {
            Expected::Proved | Expected::ProvedBelow(_) if options.engines.is_some() => {
                Expected::Holds
            }
            other => other.clone(),
        };
        let is_unknown = matches!(verdict, Verdict::Unknown) && has_search;
        Ok(ClaimResult {
            strategies: None,
            cut_short,
            unfinished: self.unfinished.filter(|_| is_unknown && !self.claim.variables.is_empty()),
            claim: run.claim,
            settings: run.settings.clone(),
            coverage: self.coverage.filter(|_| verdict.counterexample().is_none() && has_search),
            verdict,
            engine,
            obstacle,
            expectation,
        })
    }

    fn first_bad_case(&mut self, axes: &[Axis]) -> Option<(Engine, Counterexample)> {
        let allowed = std::mem::take(&mut self.bad)
            .into_iter()
            .filter(|(engine, _)| self.options.allows(*engine));
        allowed.min_by(|(a, x), (b, y)| {
            cases::compare(axes, &x.open, &y.open)
                .then(y.is_smallest.cmp(&x.is_smallest))
                .then(a.cmp(b))
        })
    }

    /// With whether some case in it meets the clauses. A region for which that is not known is left out.
    fn widest_region(&mut self) -> Option<(Holds, bool)> {
        let with_case = self.holds.iter().filter(|holds| holds.has_case == Some(true));
        let narrowest_with_case = with_case.map(|holds| holds.region().width()).min();
        std::mem::take(&mut self.holds)
            .into_iter()
            .filter(|holds| self.options.allows(holds.engine))
            .filter_map(|holds| {
                let has_case = narrowest_with_case
                    .as_ref()
                    .is_some_and(|width| *width <= holds.region().width());
                (has_case || holds.has_case == Some(false)).then_some((holds, has_case))
            })
            .max_by_key(|(holds, _)| (holds.region().width(), Reverse(holds.engine)))
    }

    fn cross_check(&self, axes: &[Axis]) -> Result<(), Conflict> {
        let conflict = |engines: [Engine; 2], at: Option<&Counterexample>| {
            let case = at.map(|found| self.spec.show_case(&found.open));
            Err(Conflict { engines, claim: self.claim.name.clone(), case })
        };
        for (engine, found) in &self.bad {
            let size = cases::greatest_size(axes, &found.open);
            if let Some(holds) = self.holds.iter().find(|holds| holds.region().contains(&size)) {
                return conflict([*engine, holds.engine], Some(found));
            }
            let contradicts =
                |other: &Counterexample| match cases::compare(axes, &found.open, &other.open) {
                    Ordering::Equal => found.undefined.is_some() != other.undefined.is_some(),
                    order => order.is_lt() && other.is_smallest,
                };
            if let Some((other, _)) = self.bad.iter().find(|(_, other)| contradicts(other)) {
                return conflict([*engine, *other], Some(found));
            }
        }
        for empty in self.holds.iter().filter(|holds| holds.has_case == Some(false)) {
            let has_case_within = |other: &&Holds| {
                other.has_case == Some(true) && other.region().width() <= empty.region().width()
            };
            if let Some(other) = self.holds.iter().find(has_case_within) {
                return conflict([empty.engine, other.engine], None);
            }
        }
        Ok(())
    }
}

/// `reached` is the widest region in which the claim is known to hold.
fn cut_short(
    reached: Region,
    stopped: Option<&Limit>,
    run: &Run,
    options: &Options,
) -> Option<CutShort> {
    let is_missed = |bound: &u64| !reached.contains(&(*bound).into());
    let bound = options.upto.or(run.upto).filter(is_missed)?;
    let is_stopped_by_the_user = match stopped {
        Some(Limit::Timeout | Limit::Interrupted) => true,
        // A bound that could never be reached is a way to say "until the timeout".
        Some(Limit::Cases) => options.budget.interrupt.has_deadline(),
        _ => false,
    };
    let misses_its_own = run.upto.is_some_and(|own| is_missed(&own));
    Some(CutShort { bound, is_allowed: is_stopped_by_the_user && !misses_its_own })
}
