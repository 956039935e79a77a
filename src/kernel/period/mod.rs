//! The periodicity theorems for one-heap games.
//!
//! A certificate names a family. The kernel proves that every heap follows that family's rules, and
//! then works the values out itself, until a period has lasted long enough to last for ever.
//! [`shift`] and [`saltus`] are the rules for games outside those families.

mod least;
mod saltus;
mod shift;
mod splits;

use super::Premises;
use std::sync::Arc;

pub use least::LeastPeriod;
pub use saltus::SaltusCertificate;
pub use shift::ShiftCertificate;

use super::heaps::HeapValues;
use super::theorem::Seal;
use super::{ByPeriod, Family, PeriodArgument, family};
use super::{Derivation, Kernel, Lemma, Obligation, Refusal, Step, Theorem};
use crate::base::limits::Limit;
use crate::base::meter::Meter;
use crate::base::number::Int;
use crate::logic::callee::Subject;
use crate::logic::term::{PartialValue, Term, Var};
use crate::logic::translate::{self, Ruleset};
use crate::search::{heaps, sequence};
use crate::semantics::{Interpreter, Stop};

/// The interpreter's work on the heaps below those that follow the family's rules.
const STEPS_FOR_FIRST_VALUES: u64 = 60_000_000;

/// The values so far of a game that is known to belong to a family.
pub struct HeapSequence {
    seal: Seal,
    subject: Subject,
    family: Family,
    rules: Obligation,
    heaps: HeapValues,
}

impl Kernel<'_> {
    pub fn heap_sequence(
        &self,
        subject: &Subject,
        family: Family,
    ) -> Result<HeapSequence, Refusal> {
        let (ruleset, next_var) = self.heap_rules(subject)?;
        if !family.may_hold(subject, &ruleset) {
            return Err(Refusal::OutsideFamily);
        }
        let left = [next_var, next_var + 1].map(Var);
        let query = family::departure(&ruleset, &family, left);
        let rules = self.by_automata(Step::Rules, query)?;
        let mut heaps = HeapValues::default();
        if let Family::Subtraction { from, .. } = family {
            heaps.values = self.first_values(subject, from)?;
        }
        Ok(HeapSequence { seal: self.seal, subject: subject.clone(), family, rules, heaps })
    }

    /// The rules of a game on one number, and the first variable that they do not use.
    pub(super) fn heap_rules(&self, subject: &Subject) -> Result<(Ruleset, u32), Refusal> {
        let translation =
            translate::ruleset(self.spec, subject.game, &subject.settings, &self.budget);
        let ruleset = translation.value.ok_or(Refusal::Untranslated(translation.gap))?;
        if ruleset.coordinates.len() != 1 {
            return Err(Refusal::OutsideFamily);
        }
        Ok((ruleset.without_applications(), translation.next_var))
    }

    /// The interpreter's values below `count`.
    fn first_values(&self, subject: &Subject, count: usize) -> Result<Vec<u16>, Refusal> {
        let meter = self.budget.meter(STEPS_FOR_FIRST_VALUES);
        let mut interpreter = Interpreter::new(self.spec, subject.settings.clone(), meter);
        let mut value = |heap: usize| {
            let value = heaps::value_at(&mut interpreter, subject, vec![heap.into()]);
            small_value(&value.map_err(|stop| refusal_of(*stop, heap))?)
        };
        (0..count).map(&mut value).collect()
    }
}

/// A heap that is not a position gets 0, which nothing reads.
fn small_value(value: &Option<Int>) -> Result<u16, Refusal> {
    let value = value.as_ref().map_or(Some(0), Int::to_u64);
    value.and_then(|value| value.try_into().ok()).ok_or(Limit::NumberSize.into())
}

fn refusal_of(stop: Stop, heap: usize) -> Refusal {
    match stop {
        Stop::Limit(limit) => limit.into(),
        _ => Refusal::FailsAt(vec![heap.into()]),
    }
}

impl ByPeriod {
    fn lemma(self, subject: &Subject) -> Lemma {
        let heap = Term::from(Var(0));
        let past_preperiod = heap.plus(-(self.table.preperiod() as i64)).max(&Term::int(0));
        let periods = past_preperiod.quotient(&Term::int(self.table.period));
        let value =
            &heap.looked_up_in(&self.table) + &periods.scaled(&u32::from(self.saltus).into());
        Lemma {
            callee: subject.clone().into(),
            formula: PartialValue::everywhere(value),
            uses: Premises::default(),
            derivation: Derivation::Period(self),
        }
    }
}

impl HeapSequence {
    /// Works out `length` regular values, and gives the lemma if they prove a period.
    pub fn period_within(
        &mut self,
        length: usize,
        meter: &mut Meter,
    ) -> Result<Option<Theorem<Lemma>>, Limit> {
        let table = match &self.family {
            // Each value is fixed by the `window` before it, so a run of that many that recurs repeats for ever.
            Family::Subtraction { amounts, from } => {
                let window = amounts.last().copied().unwrap_or(1);
                let is_misere = self.subject.value_kind.is_misere();
                let values = &mut self.heaps.values;
                sequence::extend_subtraction(values, amounts, is_misere, length + from, meter)?;
                sequence::period(values, |preperiod, period| {
                    values.len() - period >= (preperiod + window).max(*from)
                })
            }
            // The Guy–Smith theorem.
            Family::TakeAndBreak(rules) => {
                self.heaps.extend_to(length, rules, meter)?;
                let values = &self.heaps.values;
                sequence::period(values, |preperiod, period| {
                    values.len() >= 2 * preperiod.max(1) + 2 * period + rules.most_taken()
                })
            }
        };
        Ok(table.map(Arc::new).map(|table| {
            let proof = ByPeriod {
                argument: PeriodArgument::Family(self.family.clone()),
                table,
                saltus: 0,
                regular_from: if let Family::Subtraction { from, .. } = self.family {
                    from
                } else {
                    0
                },
                obligations: vec![self.rules.clone()],
            };
            self.seal.theorem(proof.lemma(&self.subject))
        }))
    }
}
