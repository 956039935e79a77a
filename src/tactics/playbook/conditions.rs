//! Puts some moves in order, and says when to make each.

use itertools::Itertools;

use super::moves::Move;
use super::rows::Rows;
use crate::kernel::Play;
use crate::language::operator::Comparison;
use crate::logic::term::Term;
use crate::tactics::guess::{Formula, Literals, Points};

const TERMS: usize = 2_000;
const LITERALS: usize = 12_000;
/// A longer condition is harder to read than "try this move".
const LARGEST_CONDITION: usize = 15;
const LARGEST_SHARED_CONDITION: usize = 5;

/// How much a table says of when its moves work.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Wording {
    /// A condition for each line, where there is a short one.
    Conditions,
    /// Only which rule to use. Its moves are tried in turn.
    Rules,
    Trials,
}

impl Wording {
    pub fn plainer(self) -> Option<Self> {
        match self {
            Self::Conditions => Some(Self::Rules),
            Self::Rules => Some(Self::Trials),
            Self::Trials => None,
        }
    }
}

struct Arranger<'a> {
    rows: &'a Rows<'a>,
    literals: Literals<'a>,
    wording: Wording,
}

/// That some of the moves are to be used at these rows.
struct Guard {
    places: Vec<usize>,
    condition: Term,
    holds: Points,
    size: usize,
}

pub fn table(rows: &Rows, moves: Vec<Move>, wording: Wording) -> Vec<Play> {
    let terms = rows.terms(TERMS);
    // A move often works just where it makes a heap smaller.
    let columns = (0..rows.table.columns.len()).map(Formula::Column).chain([Formula::Number(0)]);
    let found = moves.iter().flat_map(|own| own.found.iter().cloned());
    let compared = |(new, old): (Formula, Formula)| new.compare(Comparison::Equal, old);
    let given = found.cartesian_product(columns).map(compared).collect_vec();
    let literals = Literals::new(&rows.table, &rows.sample, &terms, &given, LITERALS);
    Arranger { rows, literals, wording }.lines(moves, rows.sample.all(), &true.into())
}

impl Arranger<'_> {
    /// For the rows that are left, where `shared` holds.
    fn lines(&self, mut moves: Vec<Move>, mut left: Points, shared: &Term) -> Vec<Play> {
        let mut plays = Vec::new();
        while !moves.is_empty() {
            let is_last = moves.len() == 1 && self.rows.open_binder(moves[0].choice).is_none();
            let guard = (!is_last).then(|| self.best_guard(&moves, left)).flatten();
            let Some(Guard { places, condition, holds, .. }) = guard else {
                let first = moves.remove(0);
                plays.push(self.play(&first, shared.clone(), !is_last));
                left = left - self.rows.whole(first.solves);
                continue;
            };
            let mut chosen = places.iter().rev().map(|place| moves.remove(*place)).collect_vec();
            chosen.reverse();
            let condition = shared.and(&condition);
            match &chosen[..] {
                [only] => plays.push(self.play(only, condition, false)),
                _ => plays.extend(self.lines(chosen, left & holds, &condition)),
            }
            left = left - self.rows.whole(holds);
        }
        plays.retain(|play| play.condition.as_bool() != Some(false));
        plays
    }

    fn play(&self, own: &Move, condition: Term, is_trial: bool) -> Play {
        let open = self.rows.open_binder(own.choice).iter().count();
        Play { choice: own.choice, open, condition, is_trial, terms: own.terms.clone() }
    }

    /// The simplest for one move, unless all the moves of one rule share a very simple one.
    fn best_guard(&self, moves: &[Move], left: Points) -> Option<Guard> {
        let by_rule = (0..moves.len()).chunk_by(|place| moves[*place].choice);
        let mut groups = by_rule.into_iter().map(|(_, places)| places.collect_vec()).collect_vec();
        groups.retain(|group| {
            let is_closed = self.rows.open_binder(moves[group[0]].choice).is_none();
            is_closed && group.len() < moves.len() && self.wording != Wording::Trials
        });
        let shared = self.simplest(moves, groups, left, LARGEST_SHARED_CONDITION);
        let room = shared.as_ref().map_or(LARGEST_CONDITION, |own| own.size - 1);
        let alone = (0..moves.len()).filter(|_| self.wording == Wording::Conditions);
        self.simplest(moves, alone.map(|place| vec![place]).collect(), left, room).or(shared)
    }

    fn simplest(
        &self,
        moves: &[Move],
        groups: Vec<Vec<usize>>,
        left: Points,
        room: usize,
    ) -> Option<Guard> {
        groups.into_iter().fold(None, |best: Option<Guard>, places| {
            let room = best.as_ref().map_or(room, |own| own.size - 1);
            self.guard(moves, places, left, room).or(best)
        })
    }

    /// It must hold where only these moves will do, and fail where none of them will.
    fn guard(
        &self,
        moves: &[Move],
        places: Vec<usize>,
        left: Points,
        room: usize,
    ) -> Option<Guard> {
        let solved = places.iter().fold(Points::default(), |all, own| all | moves[*own].solves);
        let others = (0..moves.len()).filter(|place| !places.contains(place));
        let needed =
            others.fold(left & solved, |own, other| own - self.rows.whole(moves[other].solves));
        let found = self.literals.separating(needed, left - solved, room)?;
        Some(Guard {
            condition: self.rows.term(&found, moves[places[0]].choice)?,
            holds: self.literals.where_true(&found),
            size: found.size().max(1),
            places,
        })
    }
}
