//! Decides queries with finite automata that read the variables' digits side by side.
//! Knows nothing of games.
//!
//! [`lower`] turns terms into first-order [`relation`]s over a few primitives. [`compile`] builds
//! their automata, and [`export`] writes the same relations out for other tools to decide.

mod alphabet;
mod compile;
mod completion;
mod dfa;
mod divisibility;
mod export;
mod least;
mod library;
mod lower;
mod minimise;
mod numeration;
mod primitives;
mod product;
mod project;
mod relation;
mod rename;
mod shape;
mod verify;

pub use export::{WalnutScript, mona_checks, mona_input, walnut_preparation, walnut_words};
pub use library::Library;
pub use numeration::{LARGEST_ALPHABET, Numeration, digits_needed_by, low_digit_unit};

use crate::base::meter::Budget;
use crate::base::number::Int;
use crate::logic::query::Query;
use crate::logic::term::{Assignment, Term};
use crate::solvers::{Answer, GaveUp, Resource, Solver};
use compile::Compiler;
use dfa::AutomataBudget;
use lower::Lowering;
use relation::{Reading, Relation};

/// Which way the digits are read can make automata vastly larger, and nothing foretells which. So the
/// two take turns, with these budgets of diagram nodes: some two seconds' work in all.
const TURNS: [u64; 4] = [250_000, 1_000_000, 4_000_000, 16_000_000];

pub struct Automata<'a> {
    pub budget: &'a Budget,
    pub library: &'a Library,
}

impl Solver for Automata<'_> {
    fn solve(&mut self, query: &Query, least: &[Term]) -> Result<Answer, GaveUp> {
        let exact = self.solve_exactly(query, least);
        let is_unreadable = matches!(exact, Err(GaveUp::Unsupported(_)));
        let Some(weaker) = is_unreadable.then(|| divisibility::weakened(query)).flatten() else {
            return exact;
        };
        match self.solve_exactly(&weaker, least) {
            Ok(Answer::Impossible) => Ok(Answer::Impossible),
            // The least answer to a weaker query is the least to this one, if it is one at all.
            Ok(Answer::Found(at)) if at.satisfies(&query.formula()).is_ok_and(|holds| holds) => {
                Ok(Answer::Found(at))
            }
            _ => exact,
        }
    }
}

impl Automata<'_> {
    fn solve_exactly(&self, query: &Query, least: &[Term]) -> Result<Answer, GaveUp> {
        let mut lowering = Lowering::new(query)?;
        let relation = lowering.query(query)?;
        self.in_turns(&lowering.numeration.clone(), |compiler| {
            if !compiler.is_satisfiable(&relation)? {
                return Ok(Answer::Impossible);
            }
            least_answer(compiler, &mut lowering, &relation, query, least)
        })
    }

    /// As `solve`, but spared the work of finding the answer.
    pub fn has_answer(&self, query: &Query) -> Result<bool, GaveUp> {
        let mut lowering = Lowering::new(query)?;
        let relation = lowering.query(query)?;
        self.in_turns(&lowering.numeration, |compiler| compiler.is_satisfiable(&relation))
    }

    /// Some answer whose first variables are these. They may have any length, since only the query's
    /// own automaton is built.
    pub fn answer_from(&self, query: &Query, given: &[Int]) -> Result<Option<Assignment>, GaveUp> {
        let mut lowering = Lowering::new(query)?;
        let relation = lowering.query(query)?;
        let vars: Vec<_> = query.variables.iter().map(|variable| variable.var).collect();
        let tracks = vars.iter().map(|var| lowering.as_track(&(*var).into()));
        let tracks: Vec<_> = tracks
            .map(|own| own.map(|(track, reading, _)| (track, reading)))
            .collect::<Result<_, _>>()?;
        self.in_turns(&lowering.numeration, |compiler| {
            let dfa = compiler.compile(&relation)?;
            let values = completion::complete(&dfa, &compiler.numeration, &tracks, given);
            Ok(values.map(|values| Assignment(vars.iter().copied().zip(values).collect())))
        })
    }

    /// What one turn has built is in the library for the next.
    fn in_turns<T>(
        &self,
        numeration: &Numeration,
        mut work: impl FnMut(&mut Compiler) -> Result<T, GaveUp>,
    ) -> Result<T, GaveUp> {
        let mut rivals = vec![(false, numeration.clone())];
        rivals.extend(numeration.reversed().map(|reversed| (true, reversed)));
        rivals.sort_by_key(|(is_reversed, _)| *is_reversed != self.library.favours_reversal.get());
        let alone = [2 * TURNS[TURNS.len() - 1]];
        let turns = if rivals.len() == 1 { &alone[..] } else { &TURNS };
        let mut shortfall = Resource::AutomataWork;
        for &turn in turns {
            for (is_reversed, numeration) in std::mem::take(&mut rivals) {
                let budget_left = AutomataBudget::new(self.budget, turn);
                let mut compiler = Compiler::new(numeration.clone(), budget_left, self.library);
                let outcome = compiler.verify_numeration().and_then(|()| work(&mut compiler));
                self.library.work.update(|work| work + compiler.spent());
                match outcome {
                    Err(GaveUp::Exhausted(Resource::AutomataWork)) => {
                        rivals.push((is_reversed, numeration))
                    }
                    Err(GaveUp::Exhausted(resource)) => shortfall = resource,
                    outcome => {
                        self.library.favours_reversal.set(is_reversed);
                        return outcome;
                    }
                }
            }
        }
        Err(shortfall.into())
    }
}

fn least_answer(
    compiler: &mut Compiler,
    lowering: &mut Lowering,
    relation: &Relation,
    query: &Query,
    least: &[Term],
) -> Result<Answer, GaveUp> {
    let mut answers = compiler.compile(relation)?;
    // Fixing each objective and then each variable at its least value leaves one answer.
    let variables = query.variables.iter().map(|variable| Term::from(variable.var));
    let mut values = Vec::new();
    for objective in least.iter().cloned().chain(variables) {
        let (track, reading, definition) = lowering.as_track(&objective)?;
        let definition = compiler.compile(&definition)?;
        let defined = compiler.and(&answers, &definition)?;
        let word = compiler.least(&defined, track)?;
        let value = match reading {
            Reading::Place => word.len().saturating_sub(1).into(),
            _ => lowering.numeration.digits.value(&word),
        };
        let fixed =
            compiler.compile(&lowering.formula(&objective.equals(&Term::int(value.clone())))?)?;
        answers = compiler.and(&answers, &fixed)?;
        values.push(value);
    }
    Ok(Answer::Found(Assignment(
        query
            .variables
            .iter()
            .map(|variable| variable.var)
            .zip(values.split_off(least.len()))
            .collect(),
    )))
}
