//! Writes claims for the user, and checks each as if it had been pasted into the file alone.
//! Does not know how results look.

pub mod change;
pub mod formulas;
pub mod repair;
pub mod tabulate;

use change::Change;
use itertools::Itertools;

use crate::base::meter::Budget;
use crate::language::diagnostic::Diagnostic;
use crate::language::resolve::{Calls, RuleFile};
use crate::language::spec::{Settings, Spec, Value};
use crate::semantics::Stop;
use crate::workbench::check::{self, ClaimResult, Conflict, Engine, Options, Plan, Verdict};

const MOST_PROPOSALS: usize = 3;

pub struct Proposal {
    pub text: String,
    /// For a repair, how it differs from the claim.
    pub change: Option<Change>,
    /// The variables to which a repair leaves a single value, with that value.
    pub pinned: Vec<(String, Value)>,
    /// The weakest over its settings.
    pub result: ClaimResult,
    pub is_announced: bool,
}

impl Proposal {
    fn new(text: String, result: ClaimResult) -> Self {
        Self { text, change: None, pinned: Vec::new(), result, is_announced: false }
    }
}

pub enum Failure {
    Refused(Diagnostic),
    Stopped(Box<Stop>),
    Conflict(Conflict),
}

/// Told of a proposal as soon as its place in the list is sure.
pub type Announce<'a> = &'a dyn Fn(&Spec, &Proposal);

pub struct Proposer<'a> {
    rule_file: &'a mut RuleFile,
    /// How many of the claims are the file's own.
    own_claims: usize,
    fixed: &'a Settings,
    pub budget: &'a Budget,
    announce: Option<Announce<'a>>,
    pub proposals: Vec<Proposal>,
    /// Formulas that wait to see if another is proved.
    unproved: Vec<Proposal>,
}

impl<'a> Proposer<'a> {
    pub fn new(
        rule_file: &'a mut RuleFile,
        fixed: &'a Settings,
        budget: &'a Budget,
        announce: Option<Announce<'a>>,
    ) -> Self {
        Self {
            own_claims: rule_file.spec.claims.len(),
            rule_file,
            fixed,
            budget,
            announce,
            proposals: Vec::new(),
            unproved: Vec::new(),
        }
    }

    /// The name for the next proposal, which no claim has.
    fn name(&self, stem: &str) -> String {
        let names =
            (1..).map(|count| if count == 1 { stem.to_owned() } else { format!("{stem}_{count}") });
        let mut free = names.filter(|name| {
            self.rule_file.spec.claims[..self.own_claims].iter().all(|claim| claim.name != *name)
        });
        free.nth(self.proposals.len()).unwrap_or_default()
    }

    fn add(&mut self, text: &str) -> Result<usize, Diagnostic> {
        self.rule_file.add_claim("<guess>", text, Calls::AsInTheFile)
    }

    fn results(&self, claim: usize, fixed: &Settings) -> Result<Vec<ClaimResult>, Failure> {
        let mut plan = Plan::new(&self.rule_file.spec, fixed, |index| index == claim, self.budget)
            .map_err(Failure::Refused)?;
        plan.runs.retain(|run| run.claim < self.own_claims || run.claim == claim);
        let mut options = Options { budget: self.budget.clone(), ..Options::default() };
        // Once there is an answer, the runners-up do not get the slow engines.
        if self.has_answer() {
            options.engines = Some(vec![Engine::Search, Engine::Periodicity, Engine::Automata]);
            options.budget.effort /= 4.0;
        }
        check::check_one(plan, &options, &()).map_err(Failure::Conflict)
    }

    /// `None` if the file gives a name in the text a meaning that makes nonsense of it.
    fn weakest(&mut self, text: &str, fixed: &Settings) -> Result<Option<ClaimResult>, Failure> {
        let Ok(claim) = self.add(text) else { return Ok(None) };
        Ok(self.results(claim, fixed)?.into_iter().min_by_key(strength))
    }

    fn accept(&mut self, proposal: Proposal) {
        self.announce.inspect(|announce| announce(&self.rule_file.spec, &proposal));
        self.proposals.push(Proposal { is_announced: self.announce.is_some(), ..proposal });
    }

    fn has_answer(&self) -> bool {
        !(self.proposals.is_empty() && self.unproved.is_empty())
    }

    fn wants_more(&self) -> bool {
        self.proposals.len() < MOST_PROPOSALS && self.budget.interrupt.check().is_ok()
    }
}

/// The kind of verdict, and then how far it reaches.
fn strength(result: &ClaimResult) -> (u8, u64) {
    match result.verdict {
        Verdict::Refuted(_) | Verdict::Error(_) => (0, 0),
        Verdict::Vacuous(_) => (1, 0),
        Verdict::Unknown => (2, 0),
        Verdict::Checked { upto } => (3, upto),
        Verdict::ProvedBelow { bits, .. } => (4, bits),
        Verdict::Proved(_) => (5, 0),
    }
}

/// `heaps == positive and k == 2`
fn selecting(spec: &Spec, settings: &Settings) -> String {
    let mut each =
        settings.0.iter().map(|(id, value)| format!("{} == {}", spec[*id].name, spec.show(value)));
    each.join(" and ")
}
