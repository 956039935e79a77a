//! Finds terms for "there is a move that ...", which makes that query quantifier-free.
//!
//! It solves small examples by brute force, looks for short terms that give a solution to each, and
//! asks a solver whether those terms always work. Where they do not, the failure is either a real
//! answer to the query or a new example. So a poor witness can cost time, but refutes nothing.

mod by_cases;
pub mod examples;
mod grammar;
mod solved;

pub use grammar::Grammar;

use super::examiner::Examiner;
use itertools::Itertools;
use rustc_hash::FxHashSet;

use crate::base::number::Int;
use crate::kernel::{Background, Choosing, Evidence, Kernel, Procedure};
use crate::logic::query::{Query, Witness};
use crate::logic::term::{Assignment, Interval, Op, Term};
use crate::solvers::{Answer, GaveUp, Unsupported};
use crate::tactics::enumeration::Bank;
use examples::{Draws, Example};

const ROUNDS: usize = 16;
const NARROW_BOUND: i64 = 63;
/// How many terms for one binder are followed up when a move has several binders.
const BEAM: usize = 6;

pub enum Reply {
    Found(Assignment),
    Impossible(Evidence),
}

/// Answers a query that has choices, with a solver that cannot handle them.
pub struct Witnessed<'a, 'file> {
    pub kernel: &'a Kernel<'a>,
    pub procedure: Procedure,
    pub background: &'a Background,
    pub examiner: &'a Examiner<'file>,
    /// The witnesses of the last query, which often serve the next.
    pub recent: &'a mut Vec<Witness>,
}

impl Witnessed<'_, '_> {
    pub fn solve(
        &mut self,
        grammar: Grammar,
        query: &Query,
        least: &[Term],
    ) -> Result<Reply, GaveUp> {
        let mut fitting = Fitting {
            grammar,
            atoms: atoms(query),
            examples: examples::sample(query, &Draws::for_linear(query), self.examiner),
            covered: 0,
            witnesses: Vec::new(),
        };
        if least.is_empty()
            && let Some(stuck) = fitting.examples.iter().find(|example| example.is_stuck())
        {
            return Ok(Reply::Found(stuck.at.clone()));
        }
        if fitting.examples.is_empty() {
            fitting.witnesses = self.reusable(query);
        }
        let smallest = [Term::greatest(
            &query.variables.iter().map(|variable| variable.var.into()).collect::<Vec<_>>(),
        )];
        // Most missing witnesses show on small numbers, where the solver is far quicker.
        let mut narrow = query.clone();
        for upper in narrow.variables.iter_mut().filter_map(|variable| variable.upper.as_mut()) {
            *upper = upper.as_int().map_or(upper.clone(), |_| upper.min(&Term::int(NARROW_BOUND)));
        }
        if let (Reply::Found(at), []) = (self.refine(&narrow, &smallest, &mut fitting)?, least) {
            return Ok(Reply::Found(at));
        }
        self.refine(query, if least.is_empty() { &smallest } else { least }, &mut fitting)
    }
}

struct Fitting {
    grammar: Grammar,
    atoms: Vec<(Term, bool)>,
    examples: Vec<Example>,
    /// How many of the examples the witnesses were chosen for.
    covered: usize,
    witnesses: Vec<Witness>,
}

fn no_terms() -> GaveUp {
    Unsupported::NoWitnesses.into()
}

fn binderless(query: &Query) -> impl Iterator<Item = Witness> {
    (0..query.choices.len())
        .filter(|choice| query.choices[*choice].binders.is_empty())
        .map(|choice| Witness { choice, terms: Vec::new() })
}

impl Witnessed<'_, '_> {
    fn refine(
        &mut self,
        query: &Query,
        least: &[Term],
        fitting: &mut Fitting,
    ) -> Result<Reply, GaveUp> {
        for round in 0..ROUNDS {
            self.kernel.budget().interrupt.check()?;
            // Choosing afresh keeps the witnesses few; only adding to them makes sure of progress.
            if round < ROUNDS / 4 && (ROUNDS..fitting.examples.len()).contains(&fitting.covered) {
                (fitting.witnesses, fitting.covered) = (Vec::new(), 0);
            }
            let more = cover(query, fitting)?;
            fitting.witnesses.extend(more);
            fitting.covered = fitting.examples.len();
            self.recent.clone_from(&fitting.witnesses);
            let all: Vec<_> = binderless(query).chain(fitting.witnesses.iter().cloned()).collect();
            let Answer::Found(at) = self.kernel.ask(
                self.background,
                self.procedure,
                &query.restricted_to(&all),
                least,
            )?
            else {
                return Ok(Reply::Impossible(Evidence {
                    choosing: Choosing::Witnesses(all),
                    ..Evidence::by(self.procedure)
                }));
            };
            match self.solved(query, at)? {
                example if example.is_stuck() => return Ok(Reply::Found(example.at)),
                example => fitting.examples.push(example),
            }
        }
        Err(no_terms())
    }

    fn reusable(&self, query: &Query) -> Vec<Witness> {
        let fits = |witness: &&Witness| {
            query
                .choices
                .get(witness.choice)
                .is_some_and(|choice| choice.binders.len() == witness.terms.len())
                && witness.terms.iter().all(|term| query.covers(term))
        };
        self.recent.iter().filter(fits).cloned().collect()
    }

    /// By brute force if it is small; else the solver finds the least way to make each choice.
    fn solved(&mut self, query: &Query, at: Assignment) -> Result<Example, GaveUp> {
        if let Some(example) = Example::by_brute_force(query, &at, self.examiner) {
            return Ok(example);
        }
        let fixed = query
            .variables
            .iter()
            .map(|variable| Term::from(variable.var).equals(&Term::int(at.get(variable.var))));
        let here = Query::plain(query.variables.clone(), Term::all(fixed));
        let mut solutions = Vec::new();
        for choice in &query.choices {
            let vars: Vec<_> = choice.binders.iter().map(|binder| Term::from(binder.var)).collect();
            solutions.push(
                match self.kernel.ask(
                    self.background,
                    self.procedure,
                    &here.making(choice),
                    &vars,
                )? {
                    Answer::Impossible => Vec::new(),
                    Answer::Found(found) => vec![
                        choice
                            .binders
                            .iter()
                            .map(|b| found.get(b.var).to_i64())
                            .collect::<Option<_>>()
                            .ok_or_else(no_terms)?,
                    ],
                },
            );
        }
        Ok(Example { at, solutions })
    }
}

/// Witnesses for the examples not yet covered, picked greedily by how many each one solves.
fn cover(query: &Query, fitting: &Fitting) -> Result<Vec<Witness>, GaveUp> {
    let examples = &fitting.examples;
    let first = fitting.covered;
    let is_free = |example: &Example| {
        binderless(query).any(|witness| !example.solutions[witness.choice].is_empty())
    };
    let mut open: Vec<usize> = (first..examples.len())
        .filter(|index| !examples[*index].is_stuck() && !is_free(&examples[*index]))
        .collect();
    if open.is_empty() {
        return Ok(Vec::new());
    }
    let points: Vec<_> = examples.iter().map(|example| example.at.clone()).collect();
    let all = grammar::Terms::new(fitting.grammar, &points, &fitting.atoms);
    let bank = &all.bank;
    let mut witnesses = Vec::new();
    while !open.is_empty() {
        let for_choice = |choice: usize| {
            let candidates = open
                .iter()
                .map(|index| {
                    (*index, examples[*index].solutions[choice].iter().map(Vec::as_slice).collect())
                })
                .collect();
            let (terms, solved) = best_terms(bank, query.choices[choice].binders.len(), candidates);
            (choice, terms, solved)
        };
        let size = |terms: &[usize]| {
            std::cmp::Reverse(terms.iter().map(|term| bank.size(*term)).sum::<usize>())
        };
        let best = (0..query.choices.len())
            .rev()
            .map(for_choice)
            .max_by_key(|(_, terms, solved)| (solved.len(), size(terms)));
        let (choice, terms, solved) =
            best.filter(|(_, _, solved)| !solved.is_empty()).ok_or_else(no_terms)?;
        open.retain(|index| !solved.contains(index));
        witnesses.push(Witness {
            choice,
            terms: terms.into_iter().map(|term| all.term(term)).collect(),
        });
    }
    Ok(witnesses)
}

/// For each example still in the running, the rest of each solution that agrees with the terms so far.
type Candidates<'a> = Vec<(usize, Vec<&'a [i64]>)>;

/// Terms for the remaining binders, and the examples that they solve.
fn best_terms(bank: &Bank, binders: usize, mut candidates: Candidates) -> (Vec<usize>, Vec<usize>) {
    candidates.retain(|(_, solutions)| !solutions.is_empty());
    if binders == 0 || candidates.is_empty() {
        return (Vec::new(), candidates.into_iter().map(|(example, _)| example).collect());
    }
    let firsts: Vec<(usize, FxHashSet<i64>)> = candidates
        .iter()
        .map(|(example, solutions)| (*example, solutions.iter().map(|s| s[0]).collect()))
        .collect();
    let score = |term: usize| {
        firsts
            .iter()
            .filter(|(example, allowed)| allowed.contains(&bank.values(term)[*example]))
            .count()
    };
    // A longer term must solve more to be worth it, or it is only fitting noise.
    let mut ranked: Vec<_> =
        (0..bank.len()).map(|term| (score(term), term)).filter(|(score, _)| *score > 0).collect();
    ranked.sort_by_key(|(score, term)| {
        std::cmp::Reverse(4 * *score as i64 - bank.size(*term) as i64)
    });
    let follow = |(_, term): (usize, usize)| {
        let rest = candidates.iter().map(|(example, solutions)| {
            let value = bank.values(term)[*example];
            let agreeing = solutions.iter().filter(|solution| solution[0] == value);
            (*example, agreeing.map(|solution| &solution[1..]).collect())
        });
        let (later, solved) = best_terms(bank, binders - 1, rest.collect());
        ([vec![term], later].concat(), solved)
    };
    let beam = if binders == 1 { 1 } else { BEAM / (binders - 1) + 1 };
    ranked
        .into_iter()
        .take(beam)
        .rev()
        .map(follow)
        .max_by_key(|(_, solved)| solved.len())
        .unwrap_or_default()
}

/// The variables, 0, 1 and 2, and the query's own numbers that do not depend on the move. Each
/// comes with whether it is small enough to be an exponent.
fn atoms(query: &Query) -> Vec<(Term, bool)> {
    const MOST_BORROWED: usize = 10;
    let variables = query.variables.iter().map(|variable| Term::from(variable.var));
    let uppers =
        query.choices.iter().flat_map(|choice| choice.binders.iter().map(|binder| &binder.upper));
    let parts = query
        .variables
        .iter()
        .filter_map(|variable| variable.upper.as_ref())
        .chain([&query.premise])
        .chain(uppers);
    let is_useful = |term: &&Term| match term.op() {
        Op::Int(value) => value.bits() <= 8 && *value > 2.into(),
        Op::Var(_) | Op::Sum(..) => false,
        _ => !term.is_formula() && query.covers(term) && !term.has_quantifier(),
    };
    let borrowed = parts.flat_map(Term::subterms).filter(is_useful).unique().take(MOST_BORROWED);
    let is_small = |term: &Term| range_within(term, query).is_at_most(&Int::from(200));
    variables
        .chain([0, 1, 2].map(Term::int))
        .chain(borrowed.cloned())
        .map(|term| (term.clone(), is_small(&term)))
        .collect()
}

fn range_within(term: &Term, query: &Query) -> Interval {
    let mut ranges: rustc_hash::FxHashMap<Term, Interval> = rustc_hash::FxHashMap::default();
    let mut subterms: Vec<_> = term.subterms().collect();
    subterms.sort_by_key(|subterm| subterm.depth());
    for subterm in subterms {
        let upper = query
            .variables
            .iter()
            .find(|variable| Some(variable.var) == subterm.as_var())
            .and_then(|variable| variable.upper.as_ref());
        let range = match upper {
            Some(upper) => Interval::naturals(range_within(upper, query).high),
            None => Interval::of(
                subterm.op(),
                &subterm.operands().iter().map(|operand| &ranges[operand]).collect::<Vec<_>>(),
            ),
        };
        ranges.insert(subterm.clone(), range);
    }
    ranges[term].clone()
}
