//! The work on one run of one claim, step by step.

use super::facts::{Conflict, Facts};
use super::plan::{Plan, Run};
use super::{Activity, ClaimResult, Engine, Options, Progress};
use crate::base::limits::Limit;
use crate::kernel::{ClaimHolds, Kernel, Strategy, Theorem};
use crate::search::{Extent, Searched};
use crate::semantics::RuleUsage;
use crate::tactics::{Findings, Held, Prover, Trying};

/// No search covers a region this wide.
const BEYOND_SEARCH_BITS: u64 = 28;
/// A claim with more runs than this shares that many brief searches among them.
const BRIEF_SEARCHES_PER_CLAIM: usize = 50;
const MOST_SHARES: usize = 25;
const SHARES_BEFORE_A_FULL_SEARCH: usize = 16;

pub struct Job<'a> {
    pub plan: &'a Plan<'a>,
    pub run: &'a Run,
    options: &'a Options,
    progress: &'a dyn Progress,
    searched: Searched,
    /// For a claim whose cases search has all seen.
    by_search: Option<Theorem<ClaimHolds>>,
    findings: Findings,
    strategies: Vec<Theorem<Strategy>>,
}

pub struct Concluded {
    pub result: ClaimResult,
    pub usage: RuleUsage,
    /// Whether search saw enough for an unused rule to be worth a warning.
    pub ran_its_course: bool,
}

impl<'a> Job<'a> {
    pub fn new(
        plan: &'a Plan,
        run: &'a Run,
        options: &'a Options,
        progress: &'a dyn Progress,
    ) -> Self {
        Self {
            plan,
            run,
            options,
            progress,
            searched: Searched::default(),
            by_search: None,
            findings: Findings::default(),
            strategies: Vec::new(),
        }
    }

    fn first_extent(&self) -> Extent {
        // Where no proof is to be cross-checked and a full search comes next, a long start only delays it.
        let is_only_searched =
            self.asks_only_for_search() && (self.bound().is_some() || self.is_only_to_evaluate());
        let shares = self.plan.run_counts[self.run.claim].div_ceil(BRIEF_SEARCHES_PER_CLAIM);
        match shares.max(if is_only_searched { SHARES_BEFORE_A_FULL_SEARCH } else { 1 }) {
            1 => Extent::Brief,
            shares => Extent::Glance(shares.min(MOST_SHARES) as u64),
        }
    }

    /// Finds an early counterexample, and cross-checks any proof.
    pub fn search_first(&mut self) {
        self.search(self.first_extent());
    }

    /// Keeps what the prover finds only if it settles the claim.
    pub fn prove_quickly(&mut self, prover: &mut Prover) {
        let mut findings = Findings::default();
        if self.needs_proof() && !self.is_only_to_evaluate() {
            prover.prove_as_stated(&self.run.goal(), &mut findings, &self.teller());
        }
        if findings.is_settled() {
            self.findings = findings;
            self.find_strategies(prover);
        }
    }

    /// For the widest proof so far, which is the one that the verdict will hold.
    fn find_strategies(&mut self, prover: &mut Prover) {
        let width = |held: &&Held| held.theorem.below_bits.unwrap_or(u64::MAX);
        let widest = self.findings.held.iter().max_by_key(width);
        if let Some(held) = widest.filter(|_| self.options.explain) {
            self.strategies.extend(prover.strategies(&held.theorem, &self.options.budget));
        }
    }

    fn teller(&self) -> impl Fn(Trying) + use<'a> {
        let name = &self.plan.claim(self.run).name;
        let progress = self.progress;
        move |trying| match trying {
            Trying::Procedure(procedure) => {
                progress.working(name, Activity::Trying(procedure.into()))
            }
            Trying::Guessing => progress.working(name, Activity::Guessing),
        }
    }

    /// The search that `upto` asks for has to be done anyway, and may spare the provers a false claim.
    pub fn search_as_asked(&mut self) {
        let is_asked = self.bound().is_some() || self.is_only_to_evaluate();
        if is_asked && self.options.allows(Engine::Search) && !self.searched.is_final {
            self.search(Extent::Full);
        } else if self.first_extent() != Extent::Brief
            && self.needs_proof()
            && !self.searched.is_final
        {
            self.search(Extent::Brief);
        }
    }

    /// `provers` rise in effort, so that more effort costs nothing where less is enough.
    pub fn prove(&mut self, provers: &mut [Prover]) {
        for prover in provers {
            if !self.needs_proof() {
                return;
            }
            let earlier = std::mem::take(&mut self.findings.obstacles);
            let tell = self.teller();
            let ran_out = prover.prove(&self.run.goal(), &mut self.findings, &tell);
            self.findings.obstacles.extend(earlier);
            self.find_strategies(prover);
            // With a bound to search to, the effort is likely meant for that, and not for more guessing.
            if !ran_out && self.bound().is_some() {
                return;
            }
        }
    }

    pub fn conclude(&mut self) -> Result<Concluded, Conflict> {
        if self.needs_full_search() {
            self.search(Extent::Full);
        }
        let searched = std::mem::take(&mut self.searched);
        let findings = std::mem::take(&mut self.findings);
        let ran_its_course =
            searched.bad.is_none() && searched.cases > 0 && findings.suspects.is_empty();
        let mut facts = Facts::new(self.plan.spec, self.run, self.options);
        facts.add_findings(findings);
        facts.add_search(&searched, self.by_search.take());
        let strategies = self.options.explain.then(|| std::mem::take(&mut self.strategies));
        let result = ClaimResult { strategies, ..facts.merge()? };
        Ok(Concluded { result, usage: searched.usage, ran_its_course })
    }

    /// Whether only [`Self::conclude`] is left, with no more to search.
    pub fn is_done(&self) -> bool {
        let has_to_search = self.bound().is_some()
            && self.options.allows(Engine::Search)
            && !self.searched.is_final;
        self.run.is_excluded || !(has_to_search || self.needs_proof() || self.needs_full_search())
    }

    fn asks_only_for_search(&self) -> bool {
        self.options.engines.as_deref() == Some(&[Engine::Search])
    }

    fn is_only_to_evaluate(&self) -> bool {
        self.plan.claim(self.run).is_closed() && self.asks_only_for_search()
    }

    fn bound(&self) -> Option<u64> {
        self.options.upto.or(self.run.upto)
    }

    fn search(&mut self, extent: Extent) {
        if self.run.is_excluded {
            return;
        }
        let claim = self.plan.claim(self.run);
        let report = |size| self.progress.working(&claim.name, Activity::SearchedUpTo(size));
        // The brief search is the interpreter alone, so that it checks everything else.
        let tables = (extent == Extent::Full).then_some(&self.plan.tables);
        let kernel = Kernel::new(self.plan.spec, self.options.budget.clone());
        let (searched, theorem) =
            kernel.search(&self.run.goal(), self.bound(), extent, tables, &report);
        // A search that was stopped may have got less far than the one before it.
        let reach = |searched: &Searched| {
            (searched.completed, searched.unfinished.as_ref().map(|unfinished| unfinished.cases))
        };
        if searched.bad.is_none() && reach(&searched) < reach(&self.searched) {
            self.searched.stopped = searched.stopped;
            self.searched.is_final = searched.is_final;
        } else {
            self.searched = searched;
            self.by_search = theorem;
        }
    }

    fn needs_proof(&self) -> bool {
        let needs_period = matches!(self.searched.stopped, Some(Limit::UnprovedPeriod { .. }));
        let is_decided = self.searched.bad.is_some()
            || (self.searched.is_final && self.plan.claim(self.run).is_closed() && !needs_period);
        let is_left_to_search = is_decided && self.options.allows(Engine::Search);
        !(self.run.is_excluded || is_left_to_search || self.findings.is_settled())
    }

    fn needs_full_search(&self) -> bool {
        self.options.allows(Engine::Search)
            && !self.searched.is_final
            && !self.findings.has_smallest_suspect()
            && !self.is_proved_beyond_search()
    }

    fn is_proved_beyond_search(&self) -> bool {
        let is_wide = |held: &Held| {
            held.has_case() == Some(true)
                && held.theorem.below_bits.is_none_or(|bits| bits > BEYOND_SEARCH_BITS)
        };
        self.findings.is_proved() || self.findings.held.iter().any(is_wide)
    }
}
