//! The order in which things are tried on a claim: stated formulas, guessed ones, what is known of
//! values in part, the file's other claims, and last what large tables suggest. Each round goes
//! through the solvers.

mod last_resorts;
mod partial;
mod widths;

use std::cmp::Reverse;

use rustc_hash::FxHashMap;

use super::asker::Asker;
use super::cache::{self, LemmaCache};
use super::hunches::Hunches;
use super::learn::Learned;
use super::session::Session;
use super::setting::{Allowed, Claims, Mode};
use super::{Findings, Obstacle, claim, lemmas, playbook, values};
use crate::base::meter::Budget;
use crate::base::number::Irrational;
use crate::kernel::{
    ClaimHolds, Goal, Kernel, Lemma, Procedure, Strategy, Theorem, with_dependencies,
};
use crate::logic::callee::Callee;
use crate::logic::term::{Op, Term};

#[derive(Clone, Copy, Debug)]
pub enum Trying {
    Procedure(Procedure),
    Guessing,
}

/// Proves the claims of one file, one after another, keeping the lemmas.
pub struct Prover<'a> {
    claims: Claims<'a>,
    allowed: Allowed,
    kernel: Kernel<'a>,
    /// One for each bit-vector width, and one for no bound.
    caches: FxHashMap<Option<u32>, LemmaCache>,
    hunches: Hunches,
    /// Whether some obstacle to the present claim may yield to more effort.
    wants_effort: bool,
    /// Whether automata could not read some query of the present claim.
    wants_nonlinear: bool,
    /// Whether the last round is under way.
    is_last_resort: bool,
    /// Whether the present claim only names the values that are wanted.
    wants_values_only: bool,
    /// The solvers that have run out of budget on the present claim, and get no harder queries.
    exhausted: Vec<Procedure>,
    /// The claims that were tried as lemmas for others. `None` is one that failed, or is under way.
    helpers: FxHashMap<Goal, Option<Theorem<ClaimHolds>>>,
    /// `None` where no table of moves was found.
    strategies: FxHashMap<Theorem<Lemma>, Option<Theorem<Strategy>>>,
}

impl<'a> Prover<'a> {
    pub fn new(claims: Claims<'a>, allowed: Allowed, budget: Budget) -> Self {
        Self {
            claims,
            allowed,
            kernel: Kernel::new(claims.spec, budget),
            caches: FxHashMap::default(),
            hunches: Hunches::default(),
            wants_effort: false,
            wants_nonlinear: false,
            is_last_resort: false,
            wants_values_only: false,
            exhausted: Vec::new(),
            helpers: FxHashMap::default(),
            strategies: FxHashMap::default(),
        }
    }

    /// With the solvers that are quick when they succeed, and no guessing.
    pub fn prove_as_stated(&mut self, goal: &Goal, findings: &mut Findings, tell: &dyn Fn(Trying)) {
        self.try_each(&[Procedure::Periodic, Procedure::Automata], goal, findings, tell);
    }

    /// Says whether more effort might get further.
    pub fn prove(&mut self, goal: &Goal, findings: &mut Findings, tell: &dyn Fn(Trying)) -> bool {
        self.wants_effort = false;
        self.exhausted.clear();
        self.prove_with(&Procedure::ALL, goal, findings, tell);
        self.wants_effort
    }

    /// A table of moves for each lemma of this prover's theorem that has a short one.
    pub fn strategies(&mut self, theorem: &ClaimHolds, budget: &Budget) -> Vec<Theorem<Strategy>> {
        let find = |lemma: &Theorem<Lemma>| {
            let kernel = self.kernel.aside(budget.clone());
            playbook::strategy(&kernel, lemma, &self.allowed.procedures)
        };
        let of_lemma = |lemma| self.strategies.entry(lemma).or_insert_with_key(find).clone();
        with_dependencies(&theorem.uses.lemmas).into_iter().filter_map(of_lemma).collect()
    }

    pub fn kernel(&self) -> &Kernel<'a> {
        &self.kernel
    }

    /// What can be proved of the values that a claim applies. Those that tell most come first.
    pub fn establish(&mut self, goal: &Goal) -> Vec<Theorem<Lemma>> {
        self.wants_values_only = true;
        self.prove(goal, &mut Findings::default(), &|_| ());
        self.wants_values_only = false;
        let mut lemmas = self.caches.entry(None).or_default().all();
        lemmas.sort_by_key(|lemma| Reverse(cache::how_much_it_tells(lemma)));
        lemmas
    }

    /// An automaton for something that the claim applies, with what stands in the way of its proof.
    pub fn automaton(
        &mut self,
        goal: &Goal,
        callee: &Callee,
        cap: Option<usize>,
    ) -> Option<(Learned, Option<Obstacle>)> {
        let mut session = self.session(goal, Procedure::Automata, Mode::Partial { claims: &[] });
        session.is_last_resort = true;
        lemmas::learned::automaton(&mut session, callee, cap)
    }

    fn prove_with(
        &mut self,
        procedures: &[Procedure],
        goal: &Goal,
        findings: &mut Findings,
        tell: &dyn Fn(Trying),
    ) {
        self.wants_nonlinear = !self.allowed.has(Procedure::Automata);
        self.hunches.wanted.clear();
        // No round but the partial one can follow a recursive function.
        let has_calls = self.kernel.claim(goal).applied.iter().any(|each| each.callee.is_a_call());
        let mut partial_obstacle =
            if has_calls { self.try_partial_values(goal, findings, tell) } else { None };
        self.try_each(procedures, goal, findings, tell);
        if findings.is_open() && !has_calls {
            self.try_guesses(procedures, goal, findings, tell);
            self.try_last_resorts_early(goal, findings, tell);
            partial_obstacle = self.try_partial_values(goal, findings, tell);
        }
        // That round's obstacle is nearer the mark only if it has overcome the first.
        let is_overcome = |obstacle: &Obstacle| match obstacle {
            Obstacle::NoFormula(subject) => {
                self.caches.get(&None).is_some_and(|cache| cache.covers(&subject.clone().into()))
            }
            _ => has_calls && !matches!(obstacle, Obstacle::Untranslated(_)),
        };
        if findings.obstacles.first().is_none_or(is_overcome) {
            findings.obstacles.splice(..0, partial_obstacle);
        }
        self.try_last_resorts(goal, findings, tell);
    }

    fn try_guesses(
        &mut self,
        procedures: &[Procedure],
        goal: &Goal,
        findings: &mut Findings,
        tell: &dyn Fn(Trying),
    ) {
        if self.hunches.guess_wanted(&self.kernel, || tell(Trying::Guessing)) {
            // What stands in the way now is nearer the mark than the lack of a formula.
            let earlier = std::mem::take(&mut findings.obstacles);
            let procedures: Vec<_> = procedures
                .iter()
                .copied()
                .filter(|each| self.allowed.tries_guesses_with(*each))
                .collect();
            self.try_each(&procedures, goal, findings, tell);
            findings.obstacles.extend(earlier);
        }
    }

    fn try_each(
        &mut self,
        procedures: &[Procedure],
        goal: &Goal,
        findings: &mut Findings,
        tell: &dyn Fn(Trying),
    ) {
        for &procedure in procedures {
            let is_needless = procedure == Procedure::Nonlinear && !self.wants_nonlinear;
            if !self.allowed.has(procedure) || findings.is_settled() || is_needless {
                continue;
            }
            tell(Trying::Procedure(procedure));
            let reported = findings.obstacles.len();
            if procedure == Procedure::BitVector {
                self.try_widths(goal, findings);
            } else {
                self.attempt(goal, procedure, Mode::Exact { bits: None }, findings);
            }
            // That automata cannot multiply is beside the point, once a solver that can has tried.
            if procedure == Procedure::Nonlinear
                && findings.obstacles.get(reported).is_some_and(|own| !own.is_a_referral())
                && findings.obstacles[0].is_beyond_automata()
            {
                findings.obstacles.swap(0, reported);
            }
        }
    }

    fn has_lists(&self, goal: &Goal) -> bool {
        let spec = self.claims.spec;
        let applies_to_a_list =
            self.kernel.claim(goal).applied.iter().any(|each| each.callee.takes_list(spec));
        applies_to_a_list || spec.claims[goal.claim].has_open_list()
    }

    fn session<'s>(
        &'s mut self,
        goal: &'s Goal,
        procedure: Procedure,
        mode: Mode<'s>,
    ) -> Session<'s> {
        let has_lists = self.has_lists(goal);
        let cache = self.caches.entry(mode.bits()).or_default();
        Session {
            kernel: &self.kernel,
            claims: self.claims,
            goal,
            allowed: &self.allowed,
            asker: Asker::new(&self.kernel, procedure),
            mode,
            cache,
            hunches: &mut self.hunches,
            obstacles: Vec::new(),
            is_exhausted: false,
            has_lists,
            wants_values_only: self.wants_values_only,
            is_last_resort: self.is_last_resort,
            is_wary: mode.is_partial()
                && !self.is_last_resort
                && self.exhausted.contains(&procedure),
        }
    }

    /// Says whether the solver ran out of budget.
    fn attempt(
        &mut self,
        goal: &Goal,
        procedure: Procedure,
        mode: Mode,
        findings: &mut Findings,
    ) -> bool {
        if self.has_lists(goal) && procedure == Procedure::BitVector {
            return false;
        }
        let is_linear_only = mode.is_partial() && self.allowed.has(Procedure::Nonlinear);
        let mut session = self.session(goal, procedure, mode);
        session.asker.is_linear_only = is_linear_only;
        if session.wants_values_only {
            values::gather(&mut session, findings);
        } else if let Err(obstacle) = claim::settle(&mut session, findings) {
            session.note(obstacle);
        }
        let Session { mut obstacles, is_exhausted, .. } = session;
        self.wants_effort |= is_exhausted || obstacles.iter().any(Obstacle::may_yield_to_effort);
        self.wants_nonlinear |= obstacles.iter().any(Obstacle::is_beyond_automata)
            || (procedure == Procedure::Automata && has_square_root(&self.kernel, goal));
        // z3's integers run out on any product, which says nothing of the linear queries that they get later.
        let is_telling = procedure != Procedure::Integer || mode.is_partial();
        self.exhausted.extend((is_exhausted && is_telling).then_some(procedure));
        obstacles.sort_by_key(|obstacle| !obstacle.comes_of_a_large_table());
        findings.obstacles.extend(obstacles.into_iter().next());
        is_exhausted
    }
}

/// Automata can read such a claim, but may well be too large for it.
fn has_square_root(kernel: &Kernel, goal: &Goal) -> bool {
    let is_root =
        |term: &Term| matches!(term.op(), Op::FloorTimes(own) if *own != Irrational::GOLDEN);
    kernel.claim(goal).value.as_ref().is_some_and(|own| own.is_false().subterms().any(is_root))
}
