//! The period of a game's values along a line: proved, or else as far as it is seen.

use super::{Quantity, Study};
use crate::base::limits::{Limit, SHOWN_POSITIONS};
use crate::base::meter::Budget;
use crate::base::number::Int;
use crate::kernel::{Kernel, LeastPeriod, Theorem};
use crate::language::spec::{Component, Position, Valuation, Value};
use crate::logic::callee::Subject;
use crate::logic::term::{Term, Var};
use crate::search::sequence;
use crate::semantics::{Evaluated, Stop};
use crate::tactics::{self, Heaps, Obstacle};
use crate::workbench::check::Shortfall;

/// Without a bound, an unproved period is looked for in tables of these sizes.
const DEFAULT_BOUNDS: [u64; 6] = [23, 63, 255, 1023, 4095, 16_383];
/// Once there is something to report, a larger table gets this much work to fill it, and to read it.
const STEPS_TO_FILL: u64 = 200_000_000;
const STEPS_TO_READ: u64 = 300_000_000;

/// The positions whose values make the sequence, for n = 0, 1, 2, ...
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Line {
    /// Of a game on one number.
    Heaps,
    /// (this, n)
    Row(u64),
    /// (n, this)
    Column(u64),
    /// (n, n + this)
    Diagonal(u64),
}

impl Line {
    /// With the first variable as n.
    pub fn coordinates(self) -> Vec<Term> {
        let n = Term::from(Var(0));
        match self {
            Self::Heaps => vec![n],
            Self::Row(row) => vec![Term::int(row), n],
            Self::Column(column) => vec![n, Term::int(column)],
            Self::Diagonal(offset) => vec![n.clone(), n.plus(offset)],
        }
    }

    fn at(self, n: u64) -> Vec<u64> {
        match self {
            Self::Heaps => vec![n],
            Self::Row(row) => vec![row, n],
            Self::Column(column) => vec![n, column],
            Self::Diagonal(offset) => vec![n, n.saturating_add(offset)],
        }
    }
}

pub struct Period {
    pub preperiod: usize,
    pub period: usize,
    /// What each period adds to the values.
    pub saltus: Int,
    /// From heap 0 to the end of the first period. `None` is no position.
    pub values: Vec<Option<Value>>,
}

pub enum Found {
    Proved {
        period: Period,
        theorem: Theorem<LeastPeriod>,
    },
    /// With what stands in the way of a proof.
    Seen {
        period: Option<Period>,
        upto: u64,
        obstacle: Shortfall,
    },
}

impl Period {
    /// The heaps before the preperiod whose values are not what the period would give, with both values.
    pub fn exceptions(&self) -> impl Iterator<Item = (usize, &Value, Option<Value>)> {
        self.values[..self.preperiod].iter().enumerate().filter_map(|(heap, value)| {
            let periods = (self.preperiod - heap).div_ceil(self.period);
            let regular =
                self.values[heap + periods * self.period].as_ref().map(|later| match later {
                    Value::Int(later) => Value::Int(later - &(&self.saltus * &periods.into())),
                    other => other.clone(),
                });
            (*value != regular).then_some((heap, value.as_ref()?, regular))
        })
    }
}

impl Study<'_> {
    /// `Ok(None)` if the game is in none of the families that have a theorem of their own.
    pub fn period_by_family(
        self,
        line: Line,
        upto: Option<u64>,
    ) -> Result<Option<Theorem<LeastPeriod>>, Obstacle> {
        let Some(value_kind) = self.quantity.value_kind().filter(|_| line == Line::Heaps) else {
            return Ok(None);
        };
        let kernel = Kernel::new(self.spec, self.budget.clone());
        let subject = Subject::new(self.spec, self.game, value_kind.full(), self.settings);
        let heaps = upto.map_or(Heaps::Usual, |upto| Heaps::AtMost(upto.saturating_add(1)));
        let Some(lemma) = tactics::period_lemma(&kernel, &subject, heaps)? else { return Ok(None) };
        Ok(Some(kernel.least_period(&lemma, &line.coordinates(), value_kind.is_outcome())?))
    }

    /// In terms of the quantity that was asked about.
    pub fn proved_period(self, theorem: Theorem<LeastPeriod>) -> Found {
        let value = |value: &Int| match self.quantity {
            Quantity::Builtin(Valuation::P | Valuation::MisereP) => Value::Bool(value.is_zero()),
            Quantity::Builtin(Valuation::N) => Value::Bool(!value.is_zero()),
            _ if theorem.lemma.callee.is_binary() => Value::Bool(!value.is_zero()),
            _ => Value::Int(value.clone()),
        };
        let period = Period {
            preperiod: theorem.preperiod,
            period: theorem.period,
            saltus: theorem.saltus.clone(),
            values: theorem.values.iter().map(|own| own.as_ref().map(value)).collect(),
        };
        Found::Proved { period, theorem }
    }

    /// `obstacle` is why no period is proved.
    pub fn observed_period(
        self,
        line: Line,
        upto: Option<u64>,
        mut obstacle: Shortfall,
    ) -> Evaluated<Found> {
        let mut longest = Vec::new();
        for bound in upto.as_ref().map_or(&DEFAULT_BOUNDS[..], std::slice::from_ref) {
            let mut values = Vec::new();
            let is_optional = !longest.is_empty();
            let gathered = self.values_along(line, *bound, is_optional, &mut values);
            // A table that was cut short may still be the longest.
            longest = std::cmp::max_by_key(longest, values, Vec::len);
            match gathered {
                Ok(()) => {}
                Err(stop) if !is_optional || !matches!(*stop, Stop::Limit(_)) => return Err(stop),
                Err(_) => {
                    obstacle = self
                        .budget
                        .interrupt
                        .check()
                        .err()
                        .map_or(obstacle, Shortfall::SearchStopped);
                    break;
                }
            }
        }
        Ok(Found::Seen { upto: longest.len() as u64 - 1, period: observed(longest), obstacle })
    }

    fn values_along(
        self,
        line: Line,
        upto: u64,
        is_optional: bool,
        values: &mut Vec<Option<Value>>,
    ) -> Evaluated<()> {
        if upto >= SHOWN_POSITIONS as u64 {
            return Err(Limit::ShownPositions.into());
        }
        self.with_interpreter(|interpreter, tables| {
            let steps = if is_optional { STEPS_TO_FILL } else { 40 * Budget::STEPS_PER_CASE };
            self.fill(tables, &line.at(upto), steps)?;
            interpreter.meter.allow(self.budget.scaled(STEPS_TO_READ));
            for n in 0..=upto {
                if !is_optional {
                    interpreter.meter.allow(self.budget.scaled(Budget::STEPS_PER_CASE));
                }
                interpreter.meter.spend(20)?;
                let coordinates: Vec<_> = line.at(n).into_iter().map(Value::from).collect();
                let position = Position::Single(Component::new(self.spec, self.game, coordinates));
                let is_position = interpreter.is_position(&position)?;
                values.push(is_position.then(|| self.value(interpreter, &position)).transpose()?);
            }
            Ok(())
        })
    }
}

/// The least period, of the values or else of their differences.
fn observed(mut values: Vec<Option<Value>>) -> Option<Period> {
    let length = values.len();
    let (preperiod, period, saltus) = match sequence::observed_period(&values) {
        Some((preperiod, period)) => (preperiod, period, Int::ZERO),
        None => {
            let number = |heap: usize| {
                if let Some(Value::Int(number)) = &values[heap] { Some(number) } else { None }
            };
            let steps: Vec<_> = (1..length)
                .map(|heap| number(heap).zip(number(heap - 1)).map(|(a, b)| a - b).ok_or(heap))
                .collect();
            let (preperiod, period) = sequence::observed_period(&steps)?;
            (preperiod, period, number(preperiod + period)? - number(preperiod)?)
        }
    };
    values.truncate(preperiod + period);
    Some(Period { preperiod, period, saltus, values })
}
