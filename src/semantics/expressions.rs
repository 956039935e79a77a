//! The value of an expression.

use std::cmp::Ordering;
use std::ops::ControlFlow::{Break, Continue};
use std::sync::Arc;

use super::{Evaluated, Frame, Interpreter, ValueKind, fault_at, undefined};
use crate::base::number::Int;
use crate::base::source::Span;
use crate::language::builtins::{Builtin, ListBuilder, arithmetic};
use crate::language::operator::Comparison;
use crate::language::spec::{
    Component, Coordinates, Expr, ExprKind, GameId, Position, Valuation, Value,
};
use crate::language::undefined::Cause;

impl Interpreter<'_> {
    #[inline]
    pub fn eval(&mut self, expr: &Expr, frame: &mut Frame) -> Evaluated<Value> {
        match &expr.kind {
            ExprKind::Literal(value) => Ok(value.clone()),
            ExprKind::Local(slot) => Ok(frame[*slot].clone()),
            _ => self.compound(expr, frame),
        }
    }

    pub fn holds(&mut self, condition: &Expr, frame: &mut Frame) -> Evaluated<bool> {
        Ok(self.eval(condition, frame)?.is_true())
    }

    fn compound(&mut self, expr: &Expr, frame: &mut Frame) -> Evaluated<Value> {
        use Builtin::{All, Any, Count, Len, Max, Min, Sum};
        self.meter.spend(2)?;
        Ok(match &expr.kind {
            ExprKind::Literal(_) | ExprKind::Local(_) => self.eval(expr, frame)?,
            ExprKind::Setting(id) => {
                self.settings.get(*id).expect("a run fixes every setting it uses").clone()
            }
            ExprKind::Const(id) => self.constant(*id)?,
            ExprKind::Not(inner) => Value::Bool(!self.holds(inner, frame)?),
            ExprKind::Connective(connective, left, right) => {
                let left = self.holds(left, frame)?;
                Value::Bool(connective.apply(left, || self.holds(right, frame))?)
            }
            ExprKind::Chain(first, rest) => Value::Bool(self.chain(expr, first, rest, frame)?),
            ExprKind::Arithmetic(operator, left, right) => {
                let left = self.eval(left, frame)?;
                let right = self.eval(right, frame)?;
                arithmetic::apply(*operator, &left, &right, &mut self.meter)
                    .map_err(|fault| fault_at(expr.span, fault))?
            }
            ExprKind::If(condition, yes, no) => {
                let branch = if self.holds(condition, frame)? { yes } else { no };
                self.eval(branch, frame)?
            }
            ExprKind::Let(binding, body) => {
                let value = self.eval(&binding.value, frame)?;
                self.bind(&binding.pattern, value, frame)?;
                self.eval(body, frame)?
            }
            ExprKind::Tuple(items) => Value::Tuple(self.list(expr, items, frame)?.items().into()),
            ExprKind::Range(..) | ExprKind::List(_) | ExprKind::Comprehension(..) => {
                self.list(expr, &[], frame)?
            }
            ExprKind::Builtin(All | Any | Min | Max | Count | Sum | Len, _)
            | ExprKind::Valuation(Valuation::Terminal, _)
                if let Some(established) = self.established
                    && let Some(known) = established.over_options(expr, self, frame)? =>
            {
                known
            }
            ExprKind::Builtin(builtin, arguments) => {
                self.builtin(*builtin, arguments, expr.span, frame)?
            }
            ExprKind::Call(function, arguments) => {
                let arguments = self.each(arguments, frame)?;
                self.call(*function, arguments, expr.span)?
            }
            ExprKind::Position(game, coordinates) => {
                self.position(*game, coordinates, expr.span, frame)?
            }
            ExprKind::Valuation(valuation, position) => {
                let position = self.eval(position, frame)?.into_position();
                self.valuation(*valuation, &position, expr.span)?
            }
            ExprKind::Period(part, game) => self.part_of_period(*part, *game)?.into(),
        })
    }

    /// A tuple's `fields`, or else the items of the list.
    fn list(&mut self, list: &Expr, fields: &[Expr], frame: &mut Frame) -> Evaluated<Value> {
        let mut built = ListBuilder::default();
        for field in fields {
            built.push(self.eval(field, frame)?, &mut self.meter)?;
        }
        if fields.is_empty() {
            let _ = self.each_item(list, frame, &mut |this, item, _| {
                Ok(Continue(built.push(item, &mut this.meter)?))
            })?;
        }
        Ok(built.finish())
    }

    fn each(&mut self, exprs: &[Expr], frame: &mut Frame) -> Evaluated<Arc<[Value]>> {
        Ok(match exprs {
            [a] => Arc::from([self.eval(a, frame)?]),
            [a, b] => Arc::from([self.eval(a, frame)?, self.eval(b, frame)?]),
            _ => exprs.iter().map(|expr| self.eval(expr, frame)).collect::<Evaluated<_>>()?,
        })
    }

    fn builtin(
        &mut self,
        builtin: Builtin,
        arguments: &[Expr],
        span: Span,
        frame: &mut Frame,
    ) -> Evaluated<Value> {
        let apply = |this: &mut Self, values: &[Value]| {
            builtin.apply(values, &mut this.meter).map_err(|fault| fault_at(span, fault))
        };
        match (builtin, arguments) {
            (Builtin::All | Builtin::Any, [list]) => {
                let decisive = builtin == Builtin::Any;
                let flow = self.each_item(list, frame, &mut |_, item, _| {
                    Ok(if item.is_true() == decisive { Break(()) } else { Continue(()) })
                })?;
                Ok(Value::Bool(flow.is_break() == decisive))
            }
            (_, [a]) => {
                let values = [self.eval(a, frame)?];
                apply(self, &values)
            }
            (_, [a, b]) => {
                let values = [self.eval(a, frame)?, self.eval(b, frame)?];
                apply(self, &values)
            }
            _ => {
                let values = self.each(arguments, frame)?;
                apply(self, &values)
            }
        }
    }

    fn position(
        &mut self,
        game: GameId,
        coordinates: &Coordinates,
        span: Span,
        frame: &mut Frame,
    ) -> Evaluated<Value> {
        let values = match coordinates {
            Coordinates::Each(each) => self.each(each, frame)?,
            Coordinates::Packed(packed) => self.eval(packed, frame)?.items().into(),
        };
        let wanted = self.spec[game].coordinates.len();
        if values.len() != wanted {
            let game = self.spec[game].name.clone();
            let given = values.len();
            return Err(undefined(span, Cause::CoordinateCount { game, wanted, given }));
        }
        self.meter.spend(values.iter().map(Value::weight).sum::<usize>() as u64)?;
        Ok(Value::Position(Position::Single(Component::new(self.spec, game, values))))
    }

    /// Stops at the first link that is false, as `and` would.
    fn chain(
        &mut self,
        whole: &Expr,
        first: &Expr,
        rest: &[(Comparison, Expr)],
        frame: &mut Frame,
    ) -> Evaluated<bool> {
        // Only the outcome may be established, and it is all that such a test needs.
        if self.established.is_some()
            && let Some((kind, position, when_zero)) = zero_test(whole)
        {
            let position = self.eval(position, frame)?.into_position();
            self.require_position(&position, whole.span)?;
            return Ok(self.value(kind, &position, whole.span)?.is_zero() == when_zero);
        }
        let mut left = self.eval(first, frame)?;
        for (index, (comparison, operand)) in rest.iter().enumerate() {
            if let (true, ExprKind::Range(low, high)) =
                (comparison.is_membership() && index + 1 == rest.len(), &operand.kind)
            {
                let low = self.eval(low, frame)?;
                let high = self.eval(high, frame)?;
                let found = matches!(&left, Value::Int(number) if low.int() <= number && number <= high.int());
                return Ok(found == (*comparison == Comparison::In));
            }
            let right = self.eval(operand, frame)?;
            let mut compare = |other: &Value| {
                if !matches!(left, Value::Int(Int::Small(_))) {
                    self.meter.spend(left.weight() as u64)?;
                }
                left.compare(other).map_err(|mixed| fault_at(whole.span, mixed.into()))
            };
            let order = if comparison.is_membership() {
                let orders = right.items().iter().map(&mut compare);
                let found = { orders }
                    .find(|order| !matches!(order, Ok(Ordering::Less | Ordering::Greater)));
                self.meter.spend(right.items().len() as u64)?;
                found.unwrap_or(Ok(Ordering::Less))?
            } else {
                compare(&right)?
            };
            if !comparison.accepts(order) {
                return Ok(false);
            }
            left = right;
        }
        Ok(true)
    }
}

/// Recognises `grundy(p) == 0`, `0 < misere(p)` and their like: which outcome is asked for, of
/// which position, and the answer when the value is zero.
pub fn zero_test(expr: &Expr) -> Option<(ValueKind, &Expr, bool)> {
    let ExprKind::Chain(first, rest) = &expr.kind else { return None };
    let [(comparison, second)] = rest.as_slice() else { return None };
    let (valuation, position, when_positive) = match (&first.kind, &second.kind) {
        (
            ExprKind::Valuation(valuation, position),
            ExprKind::Literal(Value::Int(Int::Small(0))),
        ) => (valuation, position, Ordering::Greater),
        (
            ExprKind::Literal(Value::Int(Int::Small(0))),
            ExprKind::Valuation(valuation, position),
        ) => (valuation, position, Ordering::Less),
        _ => return None,
    };
    let kind = match valuation {
        Valuation::Grundy => ValueKind::Outcome,
        Valuation::Misere => ValueKind::MisereOutcome,
        _ => return None,
    };
    let when_zero = comparison.accepts(Ordering::Equal);
    (when_zero != comparison.accepts(when_positive)).then_some((kind, &**position, when_zero))
}
