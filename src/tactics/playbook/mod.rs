//! Finds a short table of cases that names the moves of an induction, and has the kernel check it.
//!
//! It solves small examples by brute force, and then fits [`moves`] and [`conditions`] to them. A place
//! where the solver finds the table wrong is one more example.

mod conditions;
mod moves;
mod rows;
mod vocabulary;

use super::examiner::Examiner;
use super::witness::examples::{self, Draws, Example};
use crate::kernel::{
    Aim, Choosing, Derivation, Evidence, Kernel, Lemma, Play, Procedure, Strategy, Theorem,
};
use crate::logic::query::{Query, Witness};
use crate::logic::term::Assignment;
use crate::solvers::{Answer, GaveUp};
use conditions::Wording;
use rows::Rows;
use vocabulary::Vocabulary;

/// How many terms are tried for the moves, at first and then again.
const FEW_TERMS: usize = 3_000;
const MANY_TERMS: usize = 40_000;
const ROUNDS: usize = 12;
/// After this many tables whose moves were right and whose conditions were not, plainer conditions are tried.
const WRONG_CONDITIONS: usize = 4;
/// A longer table that misses this many new examples is only a patchwork of the old ones.
const MOST_TRUSTED_MOVES: usize = 6;
const MISSES_OF_A_LONG_TABLE: usize = 3;
/// The solvers take seconds to give up.
const MOST_UNDECIDED: usize = 3;

/// Where a table's moves come from.
#[derive(Clone, Copy)]
enum Source<'a> {
    Terms(usize),
    /// The moves that the proof itself offered the solver.
    Proof(&'a [Witness]),
}

enum Checked {
    Right(Vec<Evidence>),
    WrongAt(Example),
    Undecided,
}

struct Search<'a> {
    kernel: &'a Kernel<'a>,
    aim: Aim,
    procedures: Vec<Procedure>,
    examiner: Examiner<'a>,
    examples: Vec<Example>,
    undecided: usize,
}

pub fn strategy(
    kernel: &Kernel,
    lemma: &Theorem<Lemma>,
    allowed: &[Procedure],
) -> Option<Theorem<Strategy>> {
    let Derivation::Induction(induction) = &lemma.derivation else { return None };
    let aim = kernel.aim(lemma).ok()?;
    let reach = lemma.step_of_moves()?;
    let own = reach.evidence.procedure;
    let mut procedures = vec![Procedure::Automata, own];
    procedures.dedup();
    procedures.retain(|procedure| allowed.contains(procedure));
    let examiner = Examiner::new(kernel.spec(), kernel.budget());
    let examples = examples::sample(&aim.query, &Draws::for_strategy(&aim.query), &examiner);
    let vocabulary = Vocabulary::new(&aim, &induction.definition, own);
    let mut search = Search { kernel, aim, procedures, examiner, examples, undecided: 0 };
    let witnesses = reach.witnesses();
    let mut sources =
        [Source::Terms(FEW_TERMS), Source::Proof(&witnesses), Source::Terms(MANY_TERMS)];
    if own == Procedure::Nonlinear {
        // That solver decides little, so start from what it has decided.
        sources.swap(0, 1);
    }
    let (plays, evidence) = sources.into_iter().find_map(|own| search.table(&vocabulary, own))?;
    kernel.check_strategy(lemma, plays, evidence).ok()
}

impl Search<'_> {
    fn table(
        &mut self,
        vocabulary: &Vocabulary,
        source: Source,
    ) -> Option<(Vec<Play>, Vec<Evidence>)> {
        let is_nonlinear = self.procedures.contains(&Procedure::Nonlinear);
        let mut wording = if is_nonlinear { Wording::Rules } else { Wording::Conditions };
        let mut wrong_conditions = 0;
        let mut misses = 0;
        for _ in 0..ROUNDS {
            self.kernel
                .budget()
                .interrupt
                .check()
                .ok()
                .filter(|()| self.undecided < MOST_UNDECIDED)?;
            let rows = Rows::new(&self.aim, vocabulary, &self.examples, &self.examiner)?;
            let moves = match source {
                Source::Terms(most) => moves::cover(&rows, most),
                Source::Proof(witnesses) => moves::needed_of(&rows, witnesses),
            }?;
            let is_long = moves.len() > MOST_TRUSTED_MOVES;
            let plays = conditions::table(&rows, moves, wording);
            match self.check(&plays)? {
                Checked::Right(evidence) => return Some((plays, evidence)),
                Checked::WrongAt(example) => {
                    let has_a_move = self.some_move_works(&plays, &example.at);
                    self.examples.push(example);
                    wrong_conditions += usize::from(has_a_move);
                    misses += usize::from(is_long && !has_a_move);
                    (misses < MISSES_OF_A_LONG_TABLE).then_some(())?;
                }
                Checked::Undecided => {
                    self.undecided += 1;
                    wrong_conditions = WRONG_CONDITIONS;
                }
            }
            if wrong_conditions == WRONG_CONDITIONS {
                wording = wording.plainer()?;
                wrong_conditions = 0;
            }
        }
        None
    }

    fn some_move_works(&self, plays: &[Play], at: &Assignment) -> bool {
        let as_trial =
            |play: &Play| Play { condition: true.into(), is_trial: true, ..play.clone() };
        let failures = self.aim.failures(&plays.iter().map(as_trial).collect::<Vec<_>>());
        let is_avoided = |query: &Query| self.examiner.truth(at, &query.formula()) == Some(false);
        failures.is_ok_and(|all| all.iter().all(is_avoided))
    }

    fn check(&self, plays: &[Play]) -> Option<Checked> {
        let mut all = Vec::new();
        for query in self.aim.failures(plays).ok()? {
            let mut replies = self.procedures.iter().map(|procedure| self.ask(*procedure, &query));
            match replies.find_map(Result::ok) {
                Some(Checked::Right(evidence)) => all.extend(evidence),
                other => return Some(other.unwrap_or(Checked::Undecided)),
            }
        }
        Some(Checked::Right(all))
    }

    fn ask(&self, procedure: Procedure, query: &Query) -> Result<Checked, GaveUp> {
        let (choosing, cases) = match procedure {
            Procedure::Nonlinear => (Choosing::BySolverInCases, query.cases()),
            _ => (Choosing::BySolver, vec![query.clone()]),
        };
        for case in cases {
            if let Answer::Found(at) =
                self.kernel.ask(&self.aim.background, procedure, &case, &[])?
            {
                return Ok(self.example(at, &case).map_or(Checked::Undecided, Checked::WrongAt));
            }
        }
        Ok(Checked::Right(vec![Evidence { choosing, ..Evidence::by(procedure) }]))
    }

    /// `None` if the answer is spurious, or too large to learn from.
    fn example(&self, mut at: Assignment, failure: &Query) -> Option<Example> {
        self.examiner.truth(&at, &failure.formula())?.then_some(())?;
        at.0.retain(|var, _| self.aim.query.has_variable(*var));
        Example::by_brute_force(&self.aim.query, &at, &self.examiner)
    }
}
