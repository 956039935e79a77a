//! The least period of the values along a line, from a lemma whose formula repeats.

use crate::base::limits::Limit;
use crate::base::meter::Budget;
use crate::base::number::Int;
use crate::kernel::{Derivation, Kernel, Lemma, Premises, Refusal, Theorem};
use crate::language::spec::{Component, PeriodPart, Position, Value};
use crate::logic::callee::Callee;
use crate::logic::term::{Assignment, PartialValue, Term, Var, sorted};
use crate::search::sequence;
use crate::semantics::{Interpreter, ValueKind};
use crate::solvers::periodic;

const LONGEST_TABLE: usize = 1 << 24;

/// From `preperiod` on, each period adds `saltus` to the values, and no smaller period or preperiod
/// would do.
#[derive(Debug)]
pub struct LeastPeriod {
    pub preperiod: usize,
    pub period: usize,
    pub saltus: Int,
    /// From 0 to the end of the first period. `None` is no position, and an outcome is 0 or 1.
    pub values: Vec<Option<Int>>,
    pub lemma: Theorem<Lemma>,
}

impl Kernel<'_> {
    /// `line` gives each coordinate in terms of the first variable. Outcomes may repeat sooner than the
    /// values that they are read from.
    pub fn least_period(
        &self,
        lemma: &Theorem<Lemma>,
        line: &[Term],
        of_outcomes: bool,
    ) -> Result<Theorem<LeastPeriod>, Refusal> {
        self.seal.require_on(std::slice::from_ref(lemma))?;
        let callee = &lemma.callee;
        let translation = self.definition(callee);
        let ((game, settings), definition) = (callee.game(self.spec).zip(callee.settings()))
            .zip(translation.value.as_ref())
            .ok_or(Refusal::OutsideFamily)?;
        let is_coordinate = |term: &Term| term.range().is_natural() && term.next_var() <= 1;
        let own = &self.spec[game];
        if !own.is_on_numbers()
            || line.len() != own.coordinates.len()
            || !line.iter().all(is_coordinate)
        {
            return Err(Refusal::IllFormed);
        }
        let line = if own.unordered { sorted(line.to_vec()) } else { line.to_vec() };
        let PartialValue { domain, mut value } = lemma.formula.at(&line);
        if of_outcomes {
            value = value.min(&Term::int(1));
        }
        let may_be_position = definition.is_argument.at(&line);
        let terms = [value.clone(), domain.clone(), may_be_position.clone()];
        let tail = periodic::tail(&terms, &self.budget)?;
        // A lemma vouches for the rules' translation only where its proof has used it.
        let irregular =
            if let Derivation::Period(proof) = &lemma.derivation { proof.regular_from } else { 0 };
        let small =
            |number: &Int| number.to_usize().filter(|own| *own <= LONGEST_TABLE).ok_or(Limit::Work);
        let (from, period) = (small(&tail.from)?.max(irregular), small(&tail.period)?);

        let meter = self.budget.meter(Budget::STEPS_PER_CASE);
        let mut interpreter = Interpreter::new(self.spec, settings.clone(), meter);
        let mut values = Vec::new();
        for index in 0..from + 2 * period {
            interpreter.meter.spend(20)?;
            let at = Assignment::of([index.into()]);
            let evaluated = |term: &Term| at.value(term).map_err(|_| Refusal::OutsideFamily);
            let coordinates = line.iter().map(|term| evaluated(term).map(Value::Int));
            let coordinates = coordinates.collect::<Result<Vec<_>, _>>()?;
            let position = Position::Single(Component::new(self.spec, game, coordinates));
            let is_position = interpreter
                .is_position(&position)
                .map_err(|stop| super::refusal_of(*stop, index))?;
            // In the tail, this heap stands for endless others. Where `where` has no translation, those
            // may be positions though it is none.
            let needs_value =
                is_position || (index >= from && !evaluated(&may_be_position)?.is_zero());
            if needs_value && evaluated(&domain)?.is_zero() {
                return Err(Refusal::OutsideFamily);
            }
            values.push(is_position.then(|| evaluated(&value)).transpose()?);
        }
        // With the trend taken out, the values simply repeat.
        let level = |(index, value): (usize, &Option<Int>)| {
            value.as_ref().map(|value| &(value * &tail.period) - &(&tail.rise * &index.into()))
        };
        let levelled: Vec<_> = values.iter().enumerate().map(level).collect();
        let is_implied = |start, shorter| start <= from && period.is_multiple_of(shorter);
        let (preperiod, least) =
            sequence::least_period(&levelled, is_implied).unwrap_or((from, period));
        values.truncate(preperiod + least);
        let has_values = values[preperiod..].iter().any(Option::is_some);
        let saltus =
            if has_values { tail.rise.div_floor(&(period / least).into()) } else { Int::ZERO };
        let lemma = lemma.clone();
        Ok(self.seal.theorem(LeastPeriod { preperiod, period: least, saltus, values, lemma }))
    }

    /// What `period(G)`, `preperiod(G)` or `saltus(G)` is, given a lemma for the Grundy values of G.
    pub fn part_of_period(
        &self,
        lemma: &Theorem<Lemma>,
        part: PeriodPart,
    ) -> Result<Theorem<Lemma>, Refusal> {
        let subject = lemma.callee.as_subject().filter(|own| own.value_kind == ValueKind::Grundy);
        let subject = subject.ok_or(Refusal::IllFormed)?.clone();
        let least = self.least_period(lemma, &[Var(0).into()], false)?;
        let value = match part {
            PeriodPart::Period => least.period.into(),
            PeriodPart::Preperiod => least.preperiod.into(),
            PeriodPart::Saltus => least.saltus.clone(),
        };
        Ok(self.seal.theorem(Lemma {
            callee: Callee::Period(part, subject),
            formula: PartialValue::everywhere(Term::int(value)),
            uses: Premises::of(vec![lemma.clone()]),
            derivation: Derivation::LeastPeriod,
        }))
    }
}
