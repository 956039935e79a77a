//! A few moves, given by short terms, that between them solve every example.

use std::cmp::Reverse;

use itertools::Itertools;

use super::rows::Rows;
use crate::base::number::Int;
use crate::logic::query::Witness;
use crate::logic::term::{Term, Var};
use crate::tactics::guess::{Formula, Points, Terms};

const MOST_MOVES: usize = 12;
/// How many terms for one binder are followed up when a move has more.
const BEAM: usize = 5;
/// Each further binder multiplies the work, so such a move gets only the shortest terms.
const TERMS_FOR_SEVERAL_BINDERS: usize = 3_000;
/// A term must solve one more in this many examples for each symbol that it is longer.
const EXAMPLES_PER_SYMBOL: usize = 50;

#[derive(Clone, Default)]
pub struct Move {
    pub choice: usize,
    /// For the binders that are not left open.
    pub terms: Vec<Term>,
    /// The same as they were found, which may be as coordinates of the target.
    pub found: Vec<Formula>,
    /// The rows at which it will do.
    pub solves: Points,
    size: usize,
}

/// A way to name a binder's value: by that of `sign · binder + rest`. What is left of a heap is often
/// simpler than what is taken from it.
struct View {
    sign: i64,
    rest: Term,
    /// At each row.
    rests: Vec<i64>,
}

/// The rows that are still in the running, each with the solutions that agree with the terms so far.
type Running<'a> = Vec<(usize, Vec<&'a [i64]>)>;

struct Fitter<'a> {
    rows: &'a Rows<'a>,
    terms: Terms<'a>,
    /// By choice and binder.
    views: Vec<Vec<Vec<View>>>,
}

pub fn cover(rows: &Rows, most_terms: usize) -> Option<Vec<Move>> {
    let choices = 0..rows.aim.query.choices.len();
    let views = choices.map(|choice| views(rows, choice)).collect();
    let fitter = Fitter { rows, terms: rows.terms(most_terms), views };
    let mut moves: Vec<Move> = Vec::new();
    while let left = left_by(rows, &moves)
        && !left.is_empty()
    {
        let best = fitter.best(left).filter(|_| moves.len() < 2 * MOST_MOVES)?;
        moves.push(best);
    }
    // A later move may have made an earlier one needless, or left it less to do.
    for place in (0..moves.len()).rev().chain((0..moves.len()).rev()) {
        let Some(own) = (place < moves.len()).then(|| moves.remove(place)) else { continue };
        let needed = left_by(rows, &moves);
        let will_do = |other: &Move| (needed - rows.whole(other.solves)).is_empty();
        if !needed.is_empty() {
            let shorter =
                fitter.best(needed).filter(|other| will_do(other) && other.size < own.size);
            moves.insert(place, shorter.unwrap_or(own));
        }
    }
    moves.sort_by_key(|own| own.choice);
    (moves.len() <= MOST_MOVES).then_some(moves)
}

/// Those of the moves that the examples need. `None` if they do not solve them all.
pub fn needed_of(rows: &Rows, witnesses: &[Witness]) -> Option<Vec<Move>> {
    let as_move = |Witness { choice, terms }: &Witness| {
        let solves = Points::such_that(&rows.all, |_, row| {
            let values = terms.iter().map(|term| row.at.value(term).ok()?.to_i64());
            values.collect::<Option<_>>().is_some_and(|own| row.solutions[*choice].contains(&own))
        });
        let size = terms.iter().map(Term::written_size).sum();
        Move { choice: *choice, terms: terms.clone(), found: Vec::new(), solves, size }
    };
    let mut moves = witnesses.iter().map(as_move).sorted_by_key(|own| own.size).collect_vec();
    for place in (0..moves.len()).rev() {
        let own = moves.remove(place);
        if !(own.solves & left_by(rows, &moves)).is_empty() {
            moves.insert(place, own);
        }
    }
    moves.sort_by_key(|own| own.choice);
    (moves.len() <= MOST_MOVES && left_by(rows, &moves).is_empty()).then_some(moves)
}

fn left_by(rows: &Rows, moves: &[Move]) -> Points {
    moves.iter().fold(rows.sample.all(), |left, own| left - rows.whole(own.solves))
}

fn views(rows: &Rows, choice: usize) -> Vec<Vec<View>> {
    let binders = &rows.aim.query.choices[choice].binders;
    let view = |var: Var, named: &Term| {
        let (factor, rest) = named.split_off(var)?;
        let sign = factor.to_i64().filter(|sign| sign.abs() == 1)?;
        binders.iter().all(|binder| !rest.mentions(binder.var)).then_some(())?;
        let rests = rows.all.iter().map(|row| row.at.value(&rest).ok()?.to_i64());
        Some(View { sign, rests: rests.collect::<Option<_>>()?, rest })
    };
    let of_binder = |var: Var| {
        let named = rows.vocabulary.targets[choice].iter().cloned().chain([var.into()]);
        named.unique().filter_map(|named| view(var, &named)).collect()
    };
    let closed =
        binders.iter().map(|own| own.var).filter(|var| Some(*var) != rows.open_binder(choice));
    closed.map(of_binder).collect()
}

/// The values that a term may have at one row.
#[derive(Default)]
struct Allowed {
    small: u128,
    others: Vec<i64>,
}

impl Allowed {
    fn of(values: impl Iterator<Item = i64>) -> Self {
        let mut allowed = Self::default();
        for value in values {
            match value {
                0..128 => allowed.small |= 1 << value,
                _ => allowed.others.push(value),
            }
        }
        allowed
    }

    #[inline]
    fn has(&self, value: i64) -> bool {
        match value {
            0..128 => self.small >> value & 1 == 1,
            _ => self.others.contains(&value),
        }
    }
}

impl Fitter<'_> {
    /// The move that does most for these rows, for its length.
    fn best(&self, wanted: Points) -> Option<Move> {
        let of_choice = |choice: usize| {
            let solutions =
                |row: usize| self.rows.all[row].solutions[choice].iter().map(Vec::as_slice);
            let running = (0..self.rows.all.len()).map(|row| (row, solutions(row).collect()));
            self.completed(Move { choice, ..Move::default() }, running.collect(), wanted)
        };
        let each = (0..self.views.len()).filter_map(of_choice);
        each.min_by_key(|own| Reverse(self.worth_of(own, wanted)))
    }

    fn worth_of(&self, own: &Move, wanted: Points) -> isize {
        worth(self.examples((own.solves & wanted).places()), own.size, wanted)
    }

    /// Of ascending rows.
    fn examples(&self, rows: impl Iterator<Item = usize>) -> usize {
        rows.map(|row| self.rows.all[row].example).dedup().count()
    }

    /// With terms for the binders that have none yet. `None` if it solves none of the wanted rows.
    fn completed(&self, start: Move, mut running: Running, wanted: Points) -> Option<Move> {
        running.retain(|(_, solutions)| !solutions.is_empty());
        let solves = Points::of(running.iter().map(|(row, _)| *row));
        (!(solves & wanted).is_empty()).then_some(())?;
        let binder = start.terms.len();
        let Some(views) = self.views[start.choice].get(binder) else {
            return Some(Move { solves, ..start });
        };
        let follow = |(view, index): (&View, usize)| {
            let found = self.terms.formula(index);
            let named = self.rows.term(&found, start.choice)?;
            let mut longer = start.clone();
            longer.terms.push((&named - &view.rest).scaled(&Int::from(view.sign)));
            longer.found.push(found);
            longer.size += self.terms.bank.size(index);
            let values = self.terms.bank.values(index);
            let agreeing = running.iter().map(|(row, solutions)| {
                let agrees =
                    |own: &&[i64]| view.sign * own[binder] + view.rests[*row] == values[*row];
                (*row, solutions.iter().copied().filter(agrees).collect())
            });
            self.completed(longer, agreeing.collect(), wanted)
        };
        let binders = self.views[start.choice].len();
        let beam = if binder + 1 == binders { 1 } else { BEAM };
        let ranked = self.ranked(views, binder, binders > 1, &running, wanted);
        let followed = ranked.into_iter().filter_map(follow).take(beam);
        followed.min_by_key(|own| Reverse(self.worth_of(own, wanted)))
    }

    /// The most promising views and terms for one binder.
    fn ranked<'v>(
        &self,
        views: &'v [View],
        binder: usize,
        is_one_of_several: bool,
        running: &Running,
        wanted: Points,
    ) -> Vec<(&'v View, usize)> {
        let bank = &self.terms.bank;
        let count = if is_one_of_several { TERMS_FOR_SEVERAL_BINDERS } else { usize::MAX };
        let mut scored = Vec::new();
        for view in views {
            let allowed_at = |(row, solutions): &(usize, Vec<&[i64]>)| {
                let values = solutions.iter().map(|own| view.sign * own[binder] + view.rests[*row]);
                (*row, Allowed::of(values))
            };
            let allowed =
                running.iter().filter(|(row, _)| wanted.has(*row)).map(allowed_at).collect_vec();
            for index in 0..bank.len().min(count) {
                let values = bank.values(index);
                let solved = allowed.iter().filter(|(row, allowed)| allowed.has(values[*row]));
                let examples = self.examples(solved.map(|(row, _)| *row));
                if examples > 0 {
                    scored.push((
                        Reverse(worth(examples, bank.size(index), wanted)),
                        scored.len(),
                        view,
                        index,
                    ));
                }
            }
        }
        let best =
            scored.into_iter().k_smallest_by_key(4 * BEAM, |(worth, order, ..)| (*worth, *order));
        best.map(|(_, _, view, index)| (view, index)).collect()
    }
}

fn worth(examples: usize, size: usize, wanted: Points) -> isize {
    (EXAMPLES_PER_SYMBOL * examples) as isize - (size * wanted.count()) as isize
}
