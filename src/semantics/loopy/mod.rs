//! The values of a position from which play may go on for ever.
//!
//! All come from outcomes. Smith's value is the size of the Nim heap beside which the position is a
//! P-position, and is infinite if there is none.

mod explore;
mod retrograde;
#[cfg(test)]
mod tests;

use super::values::{Outcome, ValueKind};
use super::{Evaluated, Interpreter, undefined};
use crate::base::number::Int;
use crate::base::source::Span;
use crate::language::spec::{Position, Valuation, Value};
use crate::language::undefined::Cause;
use explore::{Explored, Play, State};
use retrograde::{Fate, Prospects};

const SMALL_HEAP: u64 = 8;

/// For each kind of [`Play`].
pub type LoopyMemo = [Explored; 3];

impl Interpreter<'_> {
    /// Of any legal position, loopy or not.
    pub fn outcome(
        &mut self,
        position: &Position,
        is_misere: bool,
        span: Span,
    ) -> Evaluated<Outcome> {
        if !position.is_loopy(self.spec) {
            let valuation = if is_misere { Valuation::MisereP } else { Valuation::P };
            return Ok(if self.valuation(valuation, position, span)?.is_true() {
                Outcome::P
            } else {
                Outcome::N
            });
        }
        let state = self.state(play(is_misere), position, span)?;
        // A part's Smith value may be beyond any finite search, though its outcome beside a small heap is not.
        let loopy_parts =
            position.components().iter().filter(|part| part.is_loopy(self.spec)).count();
        if !is_misere && (loopy_parts > 1 || state.heap > SMALL_HEAP) {
            return self.outcome_by_smith(position, span);
        }
        Ok(self.fate(play(is_misere), state, span)?.outcome)
    }

    /// A finite part may rule an outcome out without settling which of the other two holds.
    pub(super) fn has_outcome(
        &mut self,
        position: &Position,
        wanted: Outcome,
        is_misere: bool,
        span: Span,
    ) -> Evaluated<bool> {
        if position.components().len() > 1 {
            return Ok(self.outcome(position, is_misere, span)? == wanted);
        }
        let state = self.state(play(is_misere), position, span)?;
        let ruled_out = |prospects: Prospects| (!prospects.allow(wanted)).then_some(false);
        self.settle(play(is_misere), state, span, |fate| fate.outcome == wanted, ruled_out)
    }

    pub(super) fn loopy_value(
        &mut self,
        kind: ValueKind,
        position: &Position,
        span: Span,
    ) -> Evaluated<Int> {
        if let Position::Single(only) = position
            && let Some(known) = self.established.and_then(|known| known.value(kind, only))
        {
            return Ok(known);
        }
        let value = match kind {
            ValueKind::LoopyOutcome => Some((self.outcome(position, false, span)? as usize).into()),
            ValueKind::Remoteness => {
                let state = self.state(Play::Timed, position, span)?;
                let fate = self.fate(Play::Timed, state, span)?;
                (fate.outcome != Outcome::Draw).then(|| fate.remoteness.into())
            }
            _ => self.finite_value(position, kind.is_misere(), span)?,
        };
        let value = value.map(|value| kind.of_full(value));
        value.ok_or_else(|| {
            let position = self.show(position);
            let is_timed = kind == ValueKind::Remoteness;
            undefined(
                span,
                if is_timed {
                    Cause::RemotenessOfADraw { position }
                } else {
                    Cause::NoFiniteValue { position }
                },
            )
        })
    }

    /// A Grundy value, misère value or remoteness of any legal position, even if that is infinite.
    pub fn shown_value(
        &mut self,
        kind: ValueKind,
        position: &Position,
        span: Span,
    ) -> Evaluated<Value> {
        match kind {
            _ if !position.is_loopy(self.spec) => self.value(kind, position, span).map(Value::Int),
            ValueKind::Remoteness if self.outcome(position, false, span)? == Outcome::Draw => {
                Ok(Value::Infinite([].into()))
            }
            ValueKind::Remoteness => self.value(kind, position, span).map(Value::Int),
            _ => self.generalised_value(position, kind.is_misere(), span),
        }
    }

    fn generalised_value(
        &mut self,
        position: &Position,
        is_misere: bool,
        span: Span,
    ) -> Evaluated<Value> {
        if let Some(value) = self.finite_value(position, is_misere, span)? {
            return Ok(value.into());
        }
        let mut values = Vec::new();
        for option in self.options(position)? {
            values.extend(self.finite_value(&option, is_misere, span)?);
        }
        values.sort();
        values.dedup();
        Ok(Value::Infinite(values.into()))
    }

    /// `None` if it is infinite.
    fn finite_value(
        &mut self,
        position: &Position,
        is_misere: bool,
        span: Span,
    ) -> Evaluated<Option<Int>> {
        if !position.is_loopy(self.spec) {
            let kind = if is_misere { ValueKind::Misere } else { ValueKind::Grundy };
            return self.value(kind, position, span).map(Some);
        }
        match position {
            Position::Sum(_) if !is_misere => {
                let (total, infinite) = self.finite_total(position, span)?;
                return Ok(infinite.is_empty().then_some(total));
            }
            Position::Single(only)
                if !is_misere
                    && let Some(known) =
                        self.established.and_then(|known| known.value(ValueKind::Grundy, only)) =>
            {
                return Ok(Some(known));
            }
            _ => {}
        }
        // Beside a larger heap than one that draws, a move to that draw is better than losing.
        let mut state = self.state(play(is_misere), position, span)?;
        loop {
            match self.fate(play(is_misere), state, span)?.outcome {
                Outcome::P => return Ok(Some(state.heap.into())),
                Outcome::Draw => return Ok(None),
                Outcome::N => state.heap += 1,
            }
        }
    }

    /// The nim-sum of the parts whose values are finite, and the other parts.
    fn finite_total(&mut self, sum: &Position, span: Span) -> Evaluated<(Int, Vec<Position>)> {
        let mut total = Int::ZERO;
        let mut infinite = Vec::new();
        for part in sum.components().iter().cloned().map(Position::Single) {
            match self.finite_value(&part, false, span)? {
                Some(value) => total = &total ^ &value,
                None => infinite.push(part),
            }
        }
        Ok((total, infinite))
    }

    /// A sum with an infinite part is won only by making that part cancel all the rest at once.
    fn outcome_by_smith(&mut self, sum: &Position, span: Span) -> Evaluated<Outcome> {
        let (total, infinite) = self.finite_total(sum, span)?;
        let only = match &infinite[..] {
            [] => return Ok(if total.is_zero() { Outcome::P } else { Outcome::N }),
            [only] => only,
            _ => return Ok(Outcome::Draw),
        };
        for option in self.options(only)? {
            if self.finite_value(&option, false, span)?.as_ref() == Some(&total) {
                return Ok(Outcome::N);
            }
        }
        Ok(Outcome::Draw)
    }

    fn fate(&mut self, play: Play, state: State, span: Span) -> Evaluated<Fate> {
        self.settle(play, state, span, |fate| fate, |_| None)
    }
}

fn play(is_misere: bool) -> Play {
    if is_misere { Play::Misere } else { Play::Normal }
}
