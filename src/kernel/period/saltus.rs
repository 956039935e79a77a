//! Arithmetic periods of a game that takes some tokens from a heap and splits the rest in any way.
//!
//! The certificate's formula adds a *saltus* s with each period p, from a heap e on. It is right if it
//! obeys the mex rule at every heap, and that comes down to finitely many questions. Write s as a power
//! of two times an odd m. A value's *low* bits, below that power, repeat, and its *high* part grows by m
//! with each period. Every heap is a *base* below e + p, plus some periods if the base is at least e.
//! So the bases of a move fix the low bits of its value, and the high part is a nim-sum of terms
//! h + m·j whose j have a known total. Automata decide which nim-sums those are.

use std::collections::{BTreeMap, BTreeSet};

use itertools::Itertools;

use super::splits;
use crate::base::limits::Limit;
use crate::base::meter::Meter;
use crate::kernel::Split;
use crate::kernel::{ByPeriod, Kernel, Lemma, PeriodArgument, Refusal, Step, Theorem};
use crate::logic::callee::Subject;
use crate::logic::query::{Query, Variable};
use crate::logic::term::{Binder, Op, Periodic, Term, Var};
use crate::semantics::ValueKind;

const STEPS: u64 = 100_000_000;
const STEPS_PER_SHAPE: u64 = 25;
/// How many periods the heap is past its base, and the high part of an option's value.
const PERIODS: Var = Var(0);
const HIGH: Var = Var(1);

#[derive(Debug)]
pub struct SaltusCertificate {
    pub subject: Subject,
    /// The moves from every heap of at least `regular_from`. The interpreter values the heaps below.
    pub splits: Vec<Split>,
    pub regular_from: usize,
    /// To the end of the first period, which must start after heap 0.
    pub table: Periodic,
    pub saltus: u16,
}

/// What the high part of a move's value depends on.
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Shape {
    /// The nim-sum of the high parts of the bases that take no periods.
    fixed: u16,
    /// The high parts of the others, ascending.
    growing: Vec<u16>,
}

/// By the total of the bases and the low bits of their nim-sum.
type Shapes = BTreeMap<(usize, u16), BTreeSet<Shape>>;

impl Kernel<'_> {
    pub fn check_saltus(&self, certificate: SaltusCertificate) -> Result<Theorem<Lemma>, Refusal> {
        let SaltusCertificate { subject, splits, regular_from, table, saltus } = &certificate;
        let has_preperiod = (1..table.values.len()).contains(&table.period);
        if !has_preperiod
            || *saltus == 0
            || *regular_from == 0
            || subject.value_kind != ValueKind::Grundy
        {
            return Err(Refusal::IllFormed);
        }
        let (ruleset, next_var) = self.heap_rules(subject)?;
        let departure = splits::departure(&ruleset, subject.game, next_var, splits, *regular_from)?;
        let rules = self.by_automata(Step::Rules, departure)?;
        // An empty heap counts as no part, so it must add nothing to a sum.
        for (heap, value) in self.first_values(subject, *regular_from)?.into_iter().enumerate() {
            let periods = heap.saturating_sub(table.preperiod()) / table.period;
            let claimed = usize::from(table.at(&heap.into())) + periods * usize::from(*saltus);
            if claimed != usize::from(value) || (heap == 0 && value != 0) {
                return Err(Refusal::FailsAt(vec![heap.into()]));
            }
        }
        let mex =
            self.by_automata(Step::Mex, certificate.mex_failure(&mut self.budget.meter(STEPS))?)?;
        let proof = ByPeriod {
            argument: PeriodArgument::Saltus(certificate.splits),
            table: certificate.table.into(),
            saltus: certificate.saltus,
            regular_from: certificate.regular_from,
            obligations: vec![rules, mex],
        };
        Ok(self.seal.theorem(proof.lemma(&certificate.subject)))
    }
}

impl SaltusCertificate {
    fn low_bits(&self) -> u32 {
        self.saltus.trailing_zeros()
    }

    fn low_and_high(&self, base: usize) -> (u16, u16) {
        let value = self.table.values[base];
        (value % (1 << self.low_bits()), value >> self.low_bits())
    }

    /// The high part of a base's value, so many periods on.
    fn grown(&self, high: u16, periods: &Term) -> Term {
        periods.scaled(&u32::from(self.saltus >> self.low_bits()).into()).plus(u32::from(high))
    }

    /// For each number of parts, from none.
    fn shapes(&self, meter: &mut Meter) -> Result<Vec<Shapes>, Limit> {
        let mut by_parts = vec![Shapes::from([((0, 0), [Shape::default()].into())])];
        for fewer in 0..self.splits.iter().map(|split| split.parts).max().unwrap_or(0) {
            let mut longer = Shapes::new();
            for (((total, low), shapes), base) in
                by_parts[fewer].iter().cartesian_product(1..self.table.values.len())
            {
                meter.spend(STEPS_PER_SHAPE * shapes.len() as u64)?;
                let (own_low, high) = self.low_and_high(base);
                let with_base = |mut shape: Shape| {
                    if base < self.table.preperiod() {
                        shape.fixed ^= high;
                    } else {
                        shape.growing.push(high);
                        shape.growing.sort_unstable();
                    }
                    shape
                };
                let entry = longer.entry((total + base, low ^ own_low)).or_default();
                entry.extend(shapes.iter().cloned().map(with_base));
            }
            by_parts.push(longer);
        }
        Ok(by_parts)
    }

    /// Asks for a regular heap, and a value that its options have or lack against the mex rule.
    fn mex_failure(&self, meter: &mut Meter) -> Result<Query, Limit> {
        let shapes = self.shapes(meter)?;
        let period = self.table.period;
        let periods = Term::from(PERIODS);
        let mut faults = Vec::new();
        for base in 1..self.table.values.len() {
            let is_heap = if base < self.table.preperiod() {
                periods.is_zero().and(&(base >= self.regular_from).into())
            } else {
                let fewest = self.regular_from.saturating_sub(base).div_ceil(period);
                Term::int(fewest).at_most(&periods)
            };
            let (own_low, own_high) = self.low_and_high(base);
            let own = self.grown(own_high, &periods);
            let mut moves: BTreeMap<u16, BTreeSet<(i64, &Shape)>> = BTreeMap::new();
            for split in &self.splits {
                for ((total, low), shapes) in &shapes[split.parts] {
                    meter.spend(1)?;
                    // The bases themselves may use up some of the heap's periods.
                    let excess = (total + split.taken) as i64 - base as i64;
                    if excess % period as i64 == 0 {
                        let used = excess / period as i64;
                        moves
                            .entry(*low)
                            .or_default()
                            .extend(shapes.iter().map(|shape| (used, shape)));
                    }
                }
            }
            for low in 0..1 << self.low_bits() {
                let own_moves = moves.remove(&low).unwrap_or_default();
                meter.spend(40 * STEPS_PER_SHAPE * (own_moves.len() as u64 + 1))?;
                let reaches =
                    |(used, shape): (i64, &Shape)| self.reaches(shape, &periods.plus(-used));
                let is_reached = Term::any(own_moves.into_iter().map(reaches));
                let high = Term::from(HIGH);
                let is_smaller = high.less_than(&own.plus(u32::from(low < own_low)));
                let is_same = high.equals(&own).and(&(low == own_low).into());
                faults.push(is_heap.and(&is_reached.choose(&is_same, &is_smaller)));
            }
        }
        Ok(Query::plain(Variable::first(&["periods".into(), "high".into()]), Term::any(faults)))
    }

    /// That some way to share these periods among the growing parts gives the high part in question.
    fn reaches(&self, shape: &Shape, periods: &Term) -> Term {
        let binders = (HIGH.0 + 1..).take(shape.growing.len());
        let binders =
            binders.map(|index| Binder { var: Var(index), upper: periods.clone() }).collect_vec();
        let shares = binders.iter().map(|binder| Term::from(binder.var)).collect_vec();
        let highs = shape.growing.iter().zip(&shares).map(|(high, share)| self.grown(*high, share));
        let total =
            highs.fold(Term::int(u32::from(shape.fixed)), |a, b| Term::binary(Op::Xor, &a, &b));
        Term::exists(&binders, &Term::sum(shares).equals(periods).and(&total.equals(&HIGH.into())))
    }
}
