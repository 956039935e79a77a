//! A condition that is true on some points and false on others. Clauses are grown one literal at a
//! time, as in Quinlan's FOIL, by the bits that a literal explains less the bits that it takes to write.

use super::Formula;
use super::literals::{Literal, Literals};
use super::sample::Points;

const BEAM: usize = 3;
const MOST_LITERALS: usize = 4;
const MOST_CLAUSES: usize = 4;
const BITS_PER_SYMBOL: f32 = 2.0;
/// As `x == y`, or `n mod 2 == 0`.
const LARGEST_PLAIN_CASE: usize = 4;

#[derive(Clone)]
struct Clause {
    literals: Vec<usize>,
    holds: Points,
    size: usize,
    score: f32,
}

impl Literals<'_> {
    /// The simplest of a disjunction of clauses, one that opens with a plain case, and the negation of one,
    /// if it is within `room`.
    pub fn separating(&self, yes: Points, no: Points, room: usize) -> Option<Formula> {
        let under = |found: &Option<Formula>| {
            found.as_ref().map_or(room, |found| found.size().saturating_sub(1))
        };
        let mut best = self.disjunction(None, yes, no, room);
        if let Some(opening) = self.plain_case(yes, no) {
            best = self.disjunction(Some(opening), yes, no, under(&best)).or(best);
        }
        self.disjunction(None, no, yes, under(&best)).map(Formula::negated).or(best)
    }

    /// A short literal that settles a good part of the points. Growing clauses would pass it over for an
    /// intricate one that settles them all.
    fn plain_case(&self, yes: Points, no: Points) -> Option<Clause> {
        let short = self.all.iter().take_while(|own| own.size <= LARGEST_PLAIN_CASE).enumerate();
        let pure = short.filter(|(_, own)| (own.holds & no).is_empty());
        let (index, widest) = pure.min_by_key(|(_, own)| (yes - own.holds).count())?;
        let settled = (widest.holds & yes).count();
        (5 * settled > yes.count() && settled < yes.count()).then(|| Clause {
            literals: vec![index],
            holds: widest.holds & yes,
            size: widest.size,
            score: 0.0,
        })
    }

    fn disjunction(
        &self,
        opening: Option<Clause>,
        yes: Points,
        no: Points,
        room: usize,
    ) -> Option<Formula> {
        if no.is_empty() {
            return Some(Formula::all([]));
        }
        let mut left = opening.as_ref().map_or(yes, |own| yes - own.holds);
        let mut used = opening.as_ref().map_or(0, |own| own.size + 1);
        let mut clauses = Vec::from_iter(opening);
        while !left.is_empty() {
            let clause = self.clause(
                left,
                no,
                room.checked_sub(used).filter(|_| clauses.len() < MOST_CLAUSES)?,
            )?;
            (left, used) = (left - clause.holds, used + clause.size + 1);
            clauses.push(clause);
        }
        // A later clause may have made an earlier one needless.
        for index in (0..clauses.len()).rev() {
            let others = clauses.iter().enumerate().filter(|(other, _)| *other != index);
            if others.fold(yes, |left, (_, clause)| left - clause.holds).is_empty() {
                clauses.remove(index);
            }
        }
        clauses.sort_by_key(|clause| clause.size);
        let conjunction = |clause: &Clause| {
            Formula::all(clause.literals.iter().map(|index| self.formula(&self.all[*index])))
        };
        Some(Formula::any(clauses.iter().map(conjunction)))
    }

    /// The best conjunction that holds on none of `no`.
    fn clause(&self, yes: Points, no: Points, room: usize) -> Option<Clause> {
        let logarithms: Vec<_> = (0..=Points::MOST).map(|count| (count as f32).log2()).collect();
        let surprise = |yes: usize, no: usize| logarithms[yes + no] - logarithms[yes];
        // However common the points are, a clause that takes in more of them spares a later one.
        let at_first = surprise(yes.count(), no.count()).max(1.0);
        let mut beam = vec![Clause { literals: Vec::new(), holds: yes | no, size: 0, score: 0.0 }];
        let mut best: Option<Clause> = None;
        for _ in 0..MOST_LITERALS {
            let mut next: Vec<Clause> = Vec::new();
            for clause in &beam {
                let own_yes = clause.holds & yes;
                let own_no = clause.holds & no;
                let yes_before = own_yes.count();
                let no_before = own_no.count();
                for (index, literal) in self.all.iter().enumerate() {
                    let size = clause.size + literal.size + usize::from(clause.size > 0);
                    let price = BITS_PER_SYMBOL * size as f32;
                    let to_beat = best.as_ref().map_or(f32::MIN, |best| best.score);
                    if size > room || yes_before as f32 * at_first - price <= to_beat {
                        break;
                    }
                    let kept = (own_yes & literal.holds).count();
                    if kept == 0 || kept as f32 * at_first - price <= to_beat {
                        continue;
                    }
                    let wrong = (own_no & literal.holds).count();
                    let score = kept as f32 * (at_first - surprise(kept, wrong)) - price;
                    let longer = || Clause {
                        literals: [&clause.literals[..], &[index]].concat(),
                        holds: clause.holds & literal.holds,
                        size,
                        score,
                    };
                    if wrong == 0 {
                        best = Some(longer());
                    } else if wrong < no_before
                        && next.get(BEAM - 1).is_none_or(|last| score > last.score)
                        && next.iter().all(|other| other.holds != clause.holds & literal.holds)
                    {
                        next.insert(next.partition_point(|other| other.score >= score), longer());
                        next.truncate(BEAM);
                    }
                }
            }
            beam = next;
        }
        best.map(|clause| self.pruned(clause, yes, no))
    }

    /// Drops each literal that the others make needless, or puts the simplest that will do in its place.
    fn pruned(&self, mut clause: Clause, yes: Points, no: Points) -> Clause {
        for place in (0..clause.literals.len()).rev().chain((0..clause.literals.len()).rev()) {
            let Some(own) = clause.literals.get(place).copied() else { continue };
            let others = clause.literals.iter().filter(|other| **other != own);
            let holds = others.fold(yes | no, |holds, index| holds & self.all[*index].holds);
            let kept = clause.holds & yes;
            let wrong = holds & no;
            let will_do = |literal: &Literal| {
                (kept - literal.holds).is_empty() && (wrong & literal.holds).is_empty()
            };
            if wrong.is_empty() {
                clause.literals.remove(place);
                clause.holds = holds;
            } else if let Some(simplest) = self.all[..own].iter().position(will_do) {
                clause.literals[place] = simplest;
                clause.holds = holds & self.all[simplest].holds;
            }
        }
        clause.literals.sort_unstable();
        clause.size = clause
            .literals
            .iter()
            .map(|index| self.all[*index].size + 1)
            .sum::<usize>()
            .saturating_sub(1);
        clause
    }
}
