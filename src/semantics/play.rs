//! The valuations: recursions over the move graph, walked depth first on an explicit stack.

use rustc_hash::FxHashMap;

use super::forms::FormId;
use super::values::{Outcome, ValueKind, Walk};
use super::{Evaluated, Interpreter, Stop, undefined};
use crate::base::limits::Limit;
use crate::base::number::Int;
use crate::base::source::Span;
use crate::language::spec::{
    Component, ConwayClass, GameId, PeriodPart, Position, Valuation, Value,
};
use crate::language::undefined::{Cause, Cycle};

/// A limit met this deep in one line of play may be that line's doing.
const SUSPICIOUS_DEPTH: usize = 10_000;
const BYTES_PER_STACK_ENTRY: usize = 32;

#[derive(Default)]
pub struct PlayMemo {
    /// One for each kind of walk. `None` marks a position on the present line of play.
    values: [FxHashMap<Position, Option<Int>>; Walk::COUNT],
    /// Components from which play is known to end, and whether each has a move.
    has_moves: FxHashMap<Component, bool>,
}

enum Lookup {
    Known(Int),
    Needs(Position),
    OnTheLine(Position),
}

/// The line of play being explored. Each step owns the tail of the two other stacks.
#[derive(Default)]
struct Line {
    steps: Vec<Visit>,
    unvalued: Vec<Position>,
    values: Vec<Int>,
}

struct Visit {
    position: Position,
    unvalued_from: usize,
    values_from: usize,
}

fn table_bytes(position: &Position) -> usize {
    40 + 28 * position.weight()
}

impl Interpreter<'_> {
    pub fn valuation(
        &mut self,
        valuation: Valuation,
        position: &Position,
        span: Span,
    ) -> Evaluated<Value> {
        self.require_position(position, span)?;
        // An outcome gets a table of its own only where the full value may be out of reach.
        let outcome = |kind: ValueKind| if self.established.is_some() { kind } else { kind.full() };
        let normal = outcome(ValueKind::Outcome);
        let misere = outcome(ValueKind::MisereOutcome);
        let is_loopy = position.is_loopy(self.spec);
        let mut has_outcome = |wanted, is_misere| {
            self.has_outcome(position, wanted, is_misere, span).map(Value::Bool)
        };
        Ok(match valuation {
            Valuation::P if is_loopy => has_outcome(Outcome::P, false)?,
            Valuation::N if is_loopy => has_outcome(Outcome::N, false)?,
            Valuation::Draw if is_loopy => has_outcome(Outcome::Draw, false)?,
            Valuation::MisereP if is_loopy => has_outcome(Outcome::P, true)?,
            Valuation::Draw => self.value(normal, position, span).map(|_| Value::Bool(false))?,
            Valuation::Genus => self.genus(position, span)?,
            Valuation::Conway(class) => {
                Value::Bool(self.conway_class(position, span)? == Some(class))
            }
            Valuation::Wild => {
                Value::Bool(self.conway_class(position, span)? != Some(ConwayClass::Tame))
            }
            Valuation::Options => {
                self.options(position)?.into_iter().map(Value::Position).collect()
            }
            Valuation::Terminal => Value::Bool(self.moves(position)?.is_empty()),
            Valuation::Components => position
                .components()
                .iter()
                .map(|c| Value::Position(Position::Single(c.clone())))
                .collect(),
            Valuation::Grundy => self.value(ValueKind::Grundy, position, span)?.into(),
            Valuation::P => Value::Bool(self.value(normal, position, span)?.is_zero()),
            Valuation::N => Value::Bool(!self.value(normal, position, span)?.is_zero()),
            Valuation::Misere => self.value(ValueKind::Misere, position, span)?.into(),
            Valuation::MisereP => Value::Bool(self.value(misere, position, span)?.is_zero()),
            Valuation::Remoteness => self.value(ValueKind::Remoteness, position, span)?.into(),
        })
    }

    pub(super) fn part_of_period(&self, part: PeriodPart, game: GameId) -> Evaluated<Int> {
        let proved = self.established.and_then(|known| known.part_of_period(part, game));
        proved.ok_or_else(|| Limit::UnprovedPeriod { game: self.spec[game].name.clone() }.into())
    }

    /// The value of a legal position. `span` is blamed if play does not end.
    pub fn value(&mut self, kind: ValueKind, position: &Position, span: Span) -> Evaluated<Int> {
        match kind {
            _ if position.is_loopy(self.spec) => self.loopy_value(kind, position, span),
            ValueKind::LoopyOutcome => {
                self.walk_play(Walk::Value(ValueKind::Outcome), position, span)
            }
            _ => self.walk_play(Walk::Value(kind), position, span),
        }
    }

    pub(super) fn walk_play(
        &mut self,
        kind: Walk,
        position: &Position,
        span: Span,
    ) -> Evaluated<Int> {
        self.undisturbed(|this| {
            let mut line = Line::default();
            let result = this.explore(kind, position, span, &mut line);
            result.map_err(|stop| this.leave(kind, line, stop))
        })
    }

    fn explore(
        &mut self,
        kind: Walk,
        root: &Position,
        span: Span,
        line: &mut Line,
    ) -> Evaluated<Int> {
        loop {
            let wanted = match line.steps.last() {
                None => root,
                Some(step) if line.unvalued.len() > step.unvalued_from => {
                    &line.unvalued[line.unvalued.len() - 1]
                }
                Some(_) => {
                    self.finish_step(kind, line)?;
                    continue;
                }
            };
            self.meter.spend(6)?;
            match self.look_up(kind, wanted, span)? {
                Lookup::Known(value) => match line.unvalued.pop() {
                    Some(option) => {
                        self.meter.release(BYTES_PER_STACK_ENTRY * option.weight() / 3);
                        line.values.push(value);
                    }
                    None => return Ok(value),
                },
                Lookup::Needs(position) => self.start_step(kind, position, line)?,
                Lookup::OnTheLine(position) => {
                    let start =
                        line.steps.iter().position(|step| step.position == position).unwrap_or(0);
                    let cycle = Cycle::new(&line.steps[start..], |step| self.show(&step.position));
                    return Err(undefined(span, Cause::EndlessPlay(cycle)));
                }
            }
        }
    }

    fn start_step(&mut self, kind: Walk, position: Position, line: &mut Line) -> Evaluated<()> {
        let moves = self.moves(&position)?;
        let waiting: usize =
            moves.iter().map(|each| BYTES_PER_STACK_ENTRY * each.target.weight() / 3).sum();
        let kept = table_bytes(&position) + BYTES_PER_STACK_ENTRY + waiting;
        self.tables.values[kind.index()].insert(position.clone(), None);
        line.steps.push(Visit {
            position,
            unvalued_from: line.unvalued.len(),
            values_from: line.values.len(),
        });
        line.unvalued.extend(moves.into_iter().rev().map(|each| each.target));
        self.meter.keep(kept)?;
        Ok(self.meter.spend(20)?)
    }

    fn finish_step(&mut self, kind: Walk, line: &mut Line) -> Evaluated<()> {
        let Some(step) = line.steps.last() else { return Ok(()) };
        let options = &line.values[step.values_from..];
        let value = match kind {
            Walk::Value(kind) => kind.combine(options),
            Walk::Form => self
                .forms
                .with_options(options.iter().map(FormId::of).collect(), &mut self.meter)?
                .into(),
        };
        line.values.truncate(step.values_from);
        self.meter.release(BYTES_PER_STACK_ENTRY);
        self.tables.values[kind.index()]
            .extend(line.steps.pop().map(|step| (step.position, Some(value))));
        Ok(())
    }

    /// Clears the marks of an unfinished line, and says so if it was running away.
    fn leave(&mut self, kind: Walk, line: Line, stop: Box<Stop>) -> Box<Stop> {
        // If all the marks are this line's, one sweep is far quicker than millions of look-ups.
        let table = &mut self.tables.values[kind.index()];
        let sweeps = line.steps.len() > SUSPICIOUS_DEPTH
            && table.values().filter(|value| value.is_none()).count() == line.steps.len();
        if sweeps {
            table.retain(|_, value| value.is_some());
        }
        for step in &line.steps {
            if !sweeps {
                table.remove(&step.position);
            }
            self.meter.release(table_bytes(&step.position) + BYTES_PER_STACK_ENTRY);
        }
        line.unvalued
            .iter()
            .for_each(|option| self.meter.release(BYTES_PER_STACK_ENTRY * option.weight() / 3));
        let size = |step: &Visit| {
            let sizes = step.position.components().iter().flat_map(|component| {
                let kinds = self.spec[component.game].kinds();
                component.coordinates().iter().zip(kinds).map(|(value, kind)| value.size(kind))
            });
            sizes.fold(Int::ZERO, |total, size| &total + &size)
        };
        let (
            Stop::Limit(Limit::Work | Limit::Memory | Limit::ListLength | Limit::NumberSize),
            [first, .., last],
        ) = (&*stop, &line.steps[..])
        else {
            return stop;
        };
        let middle = &line.steps[line.steps.len() / 2];
        let is_long = line.steps.len() > SUSPICIOUS_DEPTH
            || size(last) > &size(first).shifted_left(10) + &1000.into();
        if is_long && size(first) < size(middle) && size(middle) < size(last) {
            return Limit::GrowingPlay {
                from: self.show(&first.position),
                moves: line.steps.len(),
            }
            .into();
        }
        stop
    }

    fn look_up(&mut self, kind: Walk, position: &Position, span: Span) -> Evaluated<Lookup> {
        let Position::Sum(components) = position else { return Ok(self.in_table(kind, position)) };
        let mut of_each = components.iter().map(|component| {
            match self.in_table(kind, &Position::Single(component.clone())) {
                Lookup::Known(value) => Ok(value),
                missing => Err(missing),
            }
        });
        let value = match kind {
            Walk::Value(ValueKind::Grundy) => {
                match of_each.try_fold(Int::ZERO, |total, value| Ok(&total ^ &value?)) {
                    Ok(total) => total,
                    Err(missing) => return Ok(missing),
                }
            }
            Walk::Form => match of_each.collect::<Result<Vec<_>, _>>() {
                Ok(forms) => self.forms.sum(forms.iter().map(FormId::of), &mut self.meter)?.into(),
                Err(missing) => return Ok(missing),
            },
            Walk::Value(ValueKind::Outcome | ValueKind::LoopyOutcome) => {
                self.value(ValueKind::Grundy, position, span)?.min(Int::ONE)
            }
            Walk::Value(value_kind) => {
                if let Some(known) = self.established_misere_value(value_kind, components) {
                    return Ok(Lookup::Known(known));
                }
                // A part with no moves changes no value, so it is dropped.
                let mut live = Vec::new();
                for component in components.iter() {
                    if self.has_moves(component, span)? {
                        live.push(component.clone());
                    }
                }
                self.meter.spend(6 * components.len() as u64)?;
                if live.len() < 2 || value_kind == ValueKind::Remoteness {
                    return Ok(self.in_table(kind, &Position::sum(live)));
                }
                let value = self.misere_value_of_sum(live, span)?;
                value_kind.of_full(value)
            }
        };
        Ok(Lookup::Known(value))
    }

    /// Also makes sure that play ends, since a cycle within a sum can make the sum grow for ever.
    fn has_moves(&mut self, component: &Component, span: Span) -> Evaluated<bool> {
        if let Some(known) = self.tables.has_moves.get(component) {
            return Ok(*known);
        }
        let position = Position::Single(component.clone());
        let has_moves = !self.value(ValueKind::Grundy, &position, span)?.is_zero()
            || !self.moves(&position)?.is_empty();
        self.tables.has_moves.insert(component.clone(), has_moves);
        Ok(has_moves)
    }

    fn in_table(&self, kind: Walk, position: &Position) -> Lookup {
        let established = || match position {
            Position::Single(component) if let Walk::Value(kind) = kind => {
                self.established?.value(kind, component)
            }
            _ => None,
        };
        match self.tables.values[kind.index()].get(position) {
            Some(Some(value)) => Lookup::Known(value.clone()),
            Some(None) => Lookup::OnTheLine(position.clone()),
            None => established().map_or_else(|| Lookup::Needs(position.clone()), Lookup::Known),
        }
    }
}
