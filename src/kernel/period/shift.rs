//! A period for several kinds of heap that move into each other, with any number of parts.
//!
//! Suppose that from some size on, the moves from a heap of n + p and from a heap of n are the same,
//! but that one part may be p larger in the first and then has at least e tokens in the second. If the
//! smaller heaps of every kind have period p from e on, both heaps have the same values among their
//! options. So by induction the period lasts for ever. This is the argument of the Guy–Smith theorem,
//! with the solver showing its premise from the rules.

use itertools::Itertools;

use super::{refusal_of, small_value};
use crate::kernel::{ByPeriod, Kernel, Lemma, Obligation, PeriodArgument, Refusal, Step, Theorem};
use crate::language::spec::GameId;
use crate::logic::callee::Subject;
use crate::logic::query::{Query, Variable};
use crate::logic::term::{Periodic, Term, Var};
use crate::logic::translate::{MoveSchema, Ruleset};
use crate::search::heaps;
use crate::semantics::ValueKind;

const MOST_PARTS: usize = 5;
/// Parts are matched in every order up to this many, and beyond it only as written.
const MOST_PERMUTED: usize = 3;
const STEPS_FOR_TABLES: u64 = 1_000_000_000;

#[derive(Clone, Debug)]
pub struct ShiftCertificate {
    /// The first kind's settings must cover all. A move may keep a heap's size only if it leads to a
    /// later kind.
    pub kinds: Vec<Subject>,
    pub preperiod: usize,
    pub period: usize,
    /// From this heap on, the rules must repeat. The values of the heaps below are worked out.
    pub regular_from: usize,
}

impl Kernel<'_> {
    /// A lemma for each kind.
    pub fn check_shift(
        &self,
        certificate: &ShiftCertificate,
    ) -> Result<Vec<Theorem<Lemma>>, Refusal> {
        let &ShiftCertificate { ref kinds, preperiod, period, regular_from } = certificate;
        let rules = self.repeating_rules(certificate)?;
        let games = kinds.iter().map(|kind| kind.game).collect_vec();
        let length = regular_from + period;
        let rows = heaps::heap_values(self.spec, kinds, length, &self.budget, STEPS_FOR_TABLES)
            .map_err(|stop| refusal_of(*stop, length))?;
        let lemma = |(kind, row): (&Subject, heaps::Row)| {
            if let Some(heap) =
                (preperiod..regular_from).find(|heap| row[*heap] != row[heap + period])
            {
                return Err(Refusal::FailsAt(vec![heap.into()]));
            }
            let values = row[..preperiod + period].iter().map(small_value).try_collect()?;
            let proof = ByPeriod {
                argument: PeriodArgument::Shift { kinds: games.clone() },
                table: Periodic { values, period }.into(),
                saltus: 0,
                regular_from,
                obligations: vec![rules.clone()],
            };
            Ok(self.seal.theorem(proof.lemma(kind)))
        };
        kinds.iter().zip(rows).map(lemma).collect()
    }

    /// The theorem's premise, which says nothing yet of any values.
    pub(in crate::kernel) fn repeating_rules(
        &self,
        certificate: &ShiftCertificate,
    ) -> Result<Obligation, Refusal> {
        let &ShiftCertificate { ref kinds, preperiod, period, regular_from } = certificate;
        let first = kinds.first().ok_or(Refusal::IllFormed)?;
        let is_alike = |kind: &Subject| {
            *kind == Subject::new(self.spec, kind.game, first.value_kind, &first.settings)
        };
        let games = kinds.iter().map(|kind| kind.game).collect_vec();
        if period == 0
            || regular_from < preperiod
            || !kinds.iter().all(is_alike)
            || !games.iter().all_unique()
        {
            return Err(Refusal::IllFormed);
        }
        let mut departures = Vec::new();
        for (index, kind) in kinds.iter().enumerate() {
            let (ruleset, next_var) = self.heap_rules(kind)?;
            let shift = Shift { certificate, ruleset, next_var, later_games: &games[index + 1..] };
            if !shift.ruleset.moves.iter().all(|schema| is_covered(schema, &games, kind.value_kind))
            {
                return Err(Refusal::OutsideFamily);
            }
            departures.push(shift.departure());
        }
        let query = Query::plain(Variable::first(&["heap".into()]), Term::any(departures));
        self.by_automata(Step::Rules, query)
    }
}

/// Only Grundy values add.
fn is_covered(schema: &MoveSchema, games: &[GameId], value_kind: ValueKind) -> bool {
    let most = match value_kind {
        ValueKind::Grundy => 0..=MOST_PARTS,
        ValueKind::Misere => 1..=1,
        _ => return false,
    };
    most.contains(&schema.target.len())
        && schema.target.iter().all(|part| games.contains(&part.game))
}

struct Shift<'a> {
    certificate: &'a ShiftCertificate,
    ruleset: Ruleset,
    next_var: u32,
    later_games: &'a [GameId],
}

type Parts = Vec<(GameId, Term)>;

fn parts_of(schema: &MoveSchema) -> Parts {
    schema.target.iter().map(|part| (part.game, part.coordinates[0].clone())).collect()
}

impl Shift<'_> {
    /// That the first variable is a heap at which the premise fails.
    fn departure(&self) -> Term {
        let heap = Term::from(Var(0));
        let period = self.certificate.period as i64;
        let mut faults = vec![self.ruleset.is_position.and(&self.ruleset.is_settled).not()];
        for schema in &self.ruleset.moves {
            let is_smaller = |(game, size): &(GameId, Term)| {
                if self.later_games.contains(game) {
                    size.at_most(&heap)
                } else {
                    size.less_than(&heap)
                }
            };
            let unless =
                |holds: Term| Term::exists(&schema.binders, &schema.guard.and(&holds.not()));
            faults.push(unless(Term::all(parts_of(schema).iter().map(is_smaller))));
            faults.push(unless(self.has_match(schema, period)));
            faults.push(unless(self.has_match(schema, -period)).at(&[heap.plus(period)]));
        }
        Term::int(self.certificate.regular_from).at_most(&heap).and(&Term::any(faults))
    }

    /// That the heap which is `change` larger has this move too, with at most one part changed likewise.
    fn has_match(&self, schema: &MoveSchema, change: i64) -> Term {
        let other_heap = Term::from(Var(0)).plus(change);
        let parts = parts_of(schema);
        let with_changed = |index: usize| {
            let mut changed = parts.clone();
            changed[index].1 = parts[index].1.plus(change);
            let lesser = parts[index].1.plus(change.min(0));
            Term::int(self.certificate.preperiod)
                .at_most(&lesser)
                .and(&self.is_move(&other_heap, &changed))
        };
        Term::any((0..parts.len()).map(with_changed)).or(&self.is_move(&other_heap, &parts))
    }

    /// Implies that a heap has a move to these parts, wherever all are natural.
    fn is_move(&self, heap: &Term, parts: &Parts) -> Term {
        let holders = (self.next_var..).map(Var).take(parts.len()).collect_vec();
        let most_orders = if parts.len() <= MOST_PERMUTED { usize::MAX } else { 1 };
        let mut ways = Vec::new();
        for schema in self.ruleset.moves.iter().filter(|own| own.target.len() == parts.len()) {
            for order in parts_of(schema).into_iter().permutations(parts.len()).take(most_orders) {
                let matches =
                    order.iter().zip(parts).zip(&holders).map(|((own, wanted), holder)| {
                        own.1.equals(&(*holder).into()).and(&(own.0 == wanted.0).into())
                    });
                ways.push(Term::exists(&schema.binders, &schema.guard.and(&Term::all(matches))));
            }
        }
        let sizes = holders.into_iter().zip(parts.iter().map(|(_, size)| size.clone()));
        Term::any(ways).substitute(&sizes.chain([(Var(0), heap.clone())]).collect_vec())
    }
}
