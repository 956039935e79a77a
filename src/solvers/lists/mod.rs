//! Decides queries about lists, by queries about numbers.
//!
//! A list that the query keeps short is written out, one length at a time, for any solver. For a list
//! of any length, automata try to refute a [`summary`] of the query, which every answer survives. An
//! answer comes only from a list of some [`shapes`], so it is a real one.

mod cases;
mod fixpoint;
mod flatten;
mod logarithms;
mod pinning;
mod products;
mod segments;
mod shapes;
mod summary;
mod tally;
#[cfg(test)]
mod tests;
mod totals;
mod touching;

use itertools::Itertools;

use super::automata::Automata;
use super::{Answer, GaveUp, Resource, Solver, Unsupported};
use crate::base::meter::Budget;
use crate::logic::query::{Query, Variable};
use crate::logic::term::{Assignment, Term, Var};
use cases::Case;
use shapes::Shape;
use summary::{Precision, Summariser};

/// Of lengths, for all of a query's lists together.
const MOST_COMBINATIONS: usize = 128;

/// For all that one query comes to, in diagram nodes. Lists that are written out get more, since the
/// work on them always ends in an answer.
const WORK_ON_SUMMARIES: u64 = 24_000_000;
const WORK_IN_ALL: u64 = 64_000_000;
/// What it costs to go through one term of a formula, in the same unit.
const WORK_FOR_A_TERM: u64 = 120;

/// Of the usual effort, where a shape is only a place to look for an answer.
const SHARE_FOR_A_SHAPE: f64 = 1.0 / 32.0;

#[derive(Clone, Copy)]
enum Attempt {
    Summary(Precision),
    /// The lists have this many items in all.
    Shapes(Shape),
}

const fn summary(has_valid_tallies: bool, depth: Option<usize>) -> Attempt {
    Attempt::Summary(Precision { has_valid_tallies, depth })
}

const fn shapes(filler: Option<u32>, items: usize) -> Attempt {
    Attempt::Shapes(Shape { filler, items })
}

/// The cheapest first.
const ATTEMPTS: [Attempt; 14] = [
    summary(false, None),
    shapes(None, 0),
    shapes(None, 1),
    shapes(None, 2),
    summary(true, None),
    summary(true, Some(0)),
    summary(true, Some(1)),
    summary(true, Some(2)),
    shapes(None, 3),
    shapes(Some(1), 0),
    shapes(Some(0), 0),
    shapes(Some(1), 1),
    shapes(Some(0), 1),
    shapes(Some(1), 2),
];

pub type SolveNumbers<'a> = &'a dyn Fn(&Query, &[Term]) -> Result<Answer, GaveUp>;

/// What became of a query's lists. The later ones say more.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Treatment {
    #[default]
    NoLists,
    WrittenOut,
    Summarised,
}

/// What the refutation of a query rests on.
#[derive(Clone, Debug)]
pub struct Reduction {
    /// Queries on numbers that were found to have no answer.
    pub decided: Vec<Query>,
    pub treatment: Treatment,
}

pub struct Lists<'a> {
    solve_numbers: SolveNumbers<'a>,
    automata: Automata<'a>,
    /// Whether the automata may be used, and so lists of any length.
    may_summarise: bool,
    decided: Vec<Query>,
    treatment: Treatment,
    /// The library's count of work before this query, and the work on terms since.
    work_before: u64,
    work_on_terms: u64,
    variables: Vec<Variable>,
    next_var: u32,
}

impl Solver for Lists<'_> {
    /// It finds a least answer only if no variable is a list.
    fn solve(&mut self, query: &Query, least: &[Term]) -> Result<Answer, GaveUp> {
        self.variables = query
            .variables
            .iter()
            .map(|variable| Variable { upper: None, ..variable.clone() })
            .collect();
        self.next_var = query.next_var();
        let formula = query.formula().with_fresh_binders(&mut self.next_var);
        let lists = formula.list_variables();
        let whole = Case::of(self.flattened(&formula, &lists)?, &lists);
        if lists.is_empty() {
            let query = Query::plain(self.variables.clone(), numeric(&whole.formula, &[])?.premise);
            self.decided.push(query.clone());
            return (self.solve_numbers)(&query, least);
        }
        match self.answer(&whole)? {
            None => Ok(Answer::Impossible),
            Some(_) if !least.is_empty() => Err(Unsupported::ListsUndecided.into()),
            Some(mut at) => {
                at.0.retain(|var, _| query.has_variable(*var));
                Ok(Answer::Found(at))
            }
        }
    }
}

impl<'a> Lists<'a> {
    pub fn new(
        solve_numbers: SolveNumbers<'a>,
        automata: Automata<'a>,
        may_summarise: bool,
    ) -> Self {
        Self {
            solve_numbers,
            work_before: automata.library.work(),
            work_on_terms: 0,
            automata,
            may_summarise,
            decided: Vec::new(),
            treatment: Treatment::WrittenOut,
            variables: Vec::new(),
            next_var: 0,
        }
    }

    pub fn into_reduction(self) -> Reduction {
        Reduction { decided: self.decided, treatment: self.treatment }
    }

    fn answer(&mut self, whole: &Case) -> Result<Option<Assignment>, GaveUp> {
        match self.by_lengths(whole) {
            Err(GaveUp::Exhausted(_) | GaveUp::Unsupported(Unsupported::ListsOfAnyLength)) => {}
            outcome => return outcome,
        }
        let mut doubt = None;
        for case in whole.split(&mut self.next_var) {
            let outcome =
                match self.by_lengths(&case) {
                    Err(
                        GaveUp::Exhausted(_) | GaveUp::Unsupported(Unsupported::ListsOfAnyLength),
                    ) if self.may_summarise => self.of_any_length(&case, doubt.is_some()),
                    outcome => outcome,
                };
            match outcome {
                Ok(None) => {}
                // Another case may still have a real answer.
                Err(reason @ GaveUp::Unsupported(_)) => doubt = doubt.or(Some(reason)),
                outcome => return outcome,
            }
        }
        doubt.map_or(Ok(None), Err)
    }

    fn by_lengths(&mut self, case: &Case) -> Result<Option<Assignment>, GaveUp> {
        let lengths = case.lists.iter().map(|list| case.formula.lengths_allowed(&(*list).into()));
        let lengths: Vec<_> =
            lengths.collect::<Option<_>>().ok_or(Unsupported::ListsOfAnyLength)?;
        let all =
            lengths.into_iter().multi_cartesian_product().take(MOST_COMBINATIONS + 1).collect_vec();
        if all.len() > MOST_COMBINATIONS {
            return Err(Unsupported::ListsOfAnyLength.into());
        }
        self.in_any_of(case, all, None, self.solve_numbers)
    }

    fn in_any_of(
        &mut self,
        case: &Case,
        lengths: Vec<Vec<usize>>,
        filler: Option<u32>,
        solve: SolveNumbers,
    ) -> Result<Option<Assignment>, GaveUp> {
        for lengths in lengths {
            let shapes = lengths.into_iter().map(|items| Shape { filler, items }).collect_vec();
            if let Some(at) = self.in_shapes(case, &shapes, solve)? {
                return Ok(Some(at));
            }
        }
        Ok(None)
    }

    /// With `is_hopeless`, the query can no longer be refuted, so only an answer is of use.
    fn of_any_length(
        &mut self,
        case: &Case,
        is_hopeless: bool,
    ) -> Result<Option<Assignment>, GaveUp> {
        self.treatment = Treatment::Summarised;
        let mut doubt = None;
        let mut may_go_deeper = true;
        let Automata { budget, library } = self.automata;
        let budget = &Budget { effort: budget.effort * SHARE_FOR_A_SHAPE, ..budget.clone() };
        let glance =
            |query: &Query, least: &[Term]| Automata { budget, library }.solve(query, least);
        for attempt in ATTEMPTS {
            self.spend(&case.formula)?;
            let decided = self.decided.len();
            let outcome = match attempt {
                Attempt::Summary(_) if !may_go_deeper || doubt.is_some() => continue,
                Attempt::Summary(Precision { has_valid_tallies: true, .. }) if is_hopeless => {
                    continue;
                }
                Attempt::Summary(precision) => {
                    let mut summariser = Summariser::new(self, case, precision);
                    let weakened = summariser.weakened(case);
                    may_go_deeper = summariser.is_shallow || !precision.has_valid_tallies;
                    match weakened.and_then(|weakened| self.has_answer(&weakened)) {
                        Ok(false) => return Ok(None),
                        outcome => outcome.map(|_| None),
                    }
                }
                Attempt::Shapes(Shape { filler, items }) => {
                    let each = case.lists.iter().map(|_| 0..=items).multi_cartesian_product();
                    let lengths = each.filter(|lengths| lengths.iter().sum::<usize>() == items);
                    self.in_any_of(case, lengths.take(MOST_COMBINATIONS).collect(), filler, &glance)
                }
            };
            self.decided.truncate(decided);
            match (outcome, attempt) {
                (Ok(None), _) => {}
                (outcome @ (Ok(Some(_)) | Err(GaveUp::Stopped(_))), _) => return outcome,
                (Err(reason), Attempt::Summary(_)) => doubt = Some(reason),
                (
                    Err(GaveUp::Exhausted(_)),
                    Attempt::Shapes(Shape { items: 3, .. } | Shape { filler: Some(_), .. }),
                ) => break,
                (Err(_), Attempt::Shapes(_)) => {}
            }
        }
        Err(doubt.unwrap_or(Unsupported::ListsUndecided.into()))
    }

    /// By automata, which the refutation then rests on.
    fn has_answer(&mut self, formula: &Term) -> Result<bool, GaveUp> {
        self.spend(formula)?;
        let query = numeric(formula, &self.variables)?;
        let has_answer = self.automata.has_answer(&query)?;
        self.decided.extend((!has_answer && formula.as_bool().is_none()).then_some(query));
        Ok(has_answer)
    }

    fn flattened(&mut self, formula: &Term, lists: &[Var]) -> Result<Term, GaveUp> {
        flatten::flatten(formula, lists, &mut self.next_var, self.automata.budget)
    }

    /// Charges for going through a formula, and stops if the query has had its share of work.
    fn spend(&mut self, formula: &Term) -> Result<(), GaveUp> {
        self.automata.budget.interrupt.check()?;
        self.work_on_terms += WORK_FOR_A_TERM * formula.subterms().count() as u64;
        let work = self.automata.library.work() - self.work_before + self.work_on_terms;
        let share =
            if self.treatment == Treatment::Summarised { WORK_ON_SUMMARIES } else { WORK_IN_ALL };
        if work < self.automata.budget.scaled(share) {
            Ok(())
        } else {
            Err(Resource::AutomataWork.into())
        }
    }

    fn name(&self, var: Var) -> String {
        self.variables
            .iter()
            .find(|variable| variable.var == var)
            .map_or_else(String::new, |variable| variable.name.clone())
    }

    fn fresh(&mut self) -> Var {
        self.next_var += 1;
        Var(self.next_var - 1)
    }
}

/// A query on a formula's free variables, which `known` may have names for.
fn numeric(formula: &Term, known: &[Variable]) -> Result<Query, GaveUp> {
    if let Some(term) = formula.subterms().find(|term| term.op().is_about_lists()) {
        let names =
            known.iter().map(|variable| (variable.var, variable.name.clone())).collect_vec();
        return Err(Unsupported::ListOperation { term: term.show(&names) }.into());
    }
    let variable = |var: &Var| {
        let made_up = || Variable { var: *var, name: format!("v{}", var.0), upper: None };
        known.iter().find(|variable| variable.var == *var).cloned().unwrap_or_else(made_up)
    };
    Ok(Query::plain(formula.free().iter().map(variable).collect(), formula.clone()))
}
