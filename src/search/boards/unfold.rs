//! Evaluates expressions on a board whose cells are not known.
//!
//! An evaluation that cannot go on without a cell says so. It is then run again with the cell on, and
//! with it off. The turns of a loop are split apart, or the cases would multiply.

use std::cmp::Ordering;

use itertools::Itertools;

use super::bits::{Assumed, Bit, Digits, Halt, Partly};
use super::partial::{Entry, Partial, Pieces};
use crate::language::operator::Comparison;
use crate::language::spec::{
    Binding, Clause, Coordinates, Expr, ExprKind, FunctionId, FunctionKind, GameId, Pattern, Value,
};
use crate::semantics::Interpreter;

const DEEPEST_CALL: usize = 80;
const LONGEST_RANGE: i64 = 1 << 12;

pub type Frame = Vec<Partial>;

pub fn frame(slots: usize, first: &[Partial]) -> Frame {
    let mut frame = first.to_vec();
    frame.resize(slots.max(first.len()), Partial::truth(false));
    frame
}

/// Whatever goes wrong, it is for the interpreter to say what.
pub fn suited<T, E>(result: Result<T, E>) -> Partly<T> {
    result.map_err(|_| Halt::Unsuited)
}

pub struct Unfolder<'a> {
    /// For all that is known, and for its meter.
    pub interpreter: Interpreter<'a>,
    pub assumed: Assumed,
    depth: usize,
}

type Work<'w, 'a, T> = &'w dyn Fn(&mut Unfolder<'a>, &mut Frame) -> Partly<T>;

impl<'a> Unfolder<'a> {
    pub fn new(interpreter: Interpreter<'a>) -> Self {
        Self { interpreter, assumed: Assumed::default(), depth: 0 }
    }

    pub fn spend(&mut self, steps: usize) -> Partly<()> {
        suited(self.interpreter.meter.spend(steps as u64))
    }

    pub fn assuming<T>(&mut self, assumed: Assumed, work: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.assumed, assumed);
        let result = work(self);
        self.assumed = outer;
        result
    }

    /// Splits the present assumption into cases, until the work has a result in each.
    pub fn cases<T>(
        &mut self,
        frame: &mut Frame,
        work: Work<'_, 'a, T>,
    ) -> Partly<Vec<(Assumed, T)>> {
        let mut done = Vec::new();
        let mut pending = vec![self.assumed];
        while let Some(assumed) = pending.pop() {
            self.spend(20)?;
            match self.assuming(assumed, |this| work(this, frame)) {
                Ok(result) => done.push((assumed, result)),
                Err(Halt::Needs(cell)) => {
                    pending.extend([true, false].map(|is_on| assumed.with(cell, is_on)));
                }
                Err(Halt::Unsuited) => return Err(Halt::Unsuited),
            }
        }
        Ok(done)
    }

    pub fn decided(&self, value: &Partial) -> Partly<Value> {
        value.decided(self.interpreter.spec, self.assumed)
    }

    pub fn value(&mut self, expr: &Expr, frame: &mut Frame) -> Partly<Value> {
        let value = self.eval(expr, frame)?;
        self.decided(&value)
    }

    pub fn holds(&mut self, condition: &Expr, frame: &mut Frame) -> Partly<bool> {
        Ok(self.value(condition, frame)?.is_true())
    }

    fn each(&mut self, exprs: &[Expr], frame: &mut Frame) -> Partly<Vec<Partial>> {
        exprs.iter().map(|expr| self.eval(expr, frame)).collect()
    }

    pub fn eval(&mut self, expr: &Expr, frame: &mut Frame) -> Partly<Partial> {
        self.spend(2)?;
        crate::base::stack::ensure(|| self.compound(expr, frame))
    }

    fn compound(&mut self, expr: &Expr, frame: &mut Frame) -> Partly<Partial> {
        Ok(match &expr.kind {
            ExprKind::Local(slot) => frame[*slot].clone(),
            ExprKind::Literal(_)
            | ExprKind::Setting(_)
            | ExprKind::Const(_)
            | ExprKind::Period(..) => {
                Partial::Known(suited(self.interpreter.eval(expr, &mut Vec::new()))?)
            }
            ExprKind::Not(inner) => Partial::truth(!self.holds(inner, frame)?),
            ExprKind::Connective(connective, left, right) => {
                let left = self.holds(left, frame)?;
                Partial::truth(connective.apply(left, || self.holds(right, frame))?)
            }
            ExprKind::Chain(first, rest) => Partial::truth(self.chain(first, rest, frame)?),
            ExprKind::Arithmetic(operator, left, right) => {
                let left = self.eval(left, frame)?;
                let right = self.eval(right, frame)?;
                self.arithmetic(*operator, &left, &right)?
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
            ExprKind::Tuple(items) | ExprKind::List(items) => {
                Partial::list(self.each(items, frame)?.into_iter().map(Entry::always))
            }
            ExprKind::Range(first, last) => self.range(first, last, frame)?,
            ExprKind::Comprehension(item, clauses) => self.comprehension(item, clauses, frame)?,
            ExprKind::Builtin(builtin, arguments) => {
                let arguments = self.each(arguments, frame)?;
                self.builtin(*builtin, &arguments)?
            }
            ExprKind::Call(function, arguments) => self.call(*function, arguments, expr, frame)?,
            ExprKind::Position(game, coordinates) => self.position(*game, coordinates, frame)?,
            ExprKind::Valuation(valuation, position) => {
                let position = self.value(position, frame)?.into_position();
                Partial::Known(suited(
                    self.interpreter.valuation(*valuation, &position, expr.span),
                )?)
            }
        })
    }

    fn range(&mut self, first: &Expr, last: &Expr, frame: &mut Frame) -> Partly<Partial> {
        let mut end = |expr| self.value(expr, frame)?.int().to_i64().ok_or(Halt::Unsuited);
        let (first, last) = (end(first)?, end(last)?);
        let span = last.checked_sub(first).filter(|span| *span < LONGEST_RANGE);
        self.spend(span.ok_or(Halt::Unsuited)?.max(0) as usize)?;
        Ok(Partial::Known((first..=last).collect()))
    }

    fn position(
        &mut self,
        game: GameId,
        coordinates: &Coordinates,
        frame: &mut Frame,
    ) -> Partly<Partial> {
        let coordinates = match coordinates {
            Coordinates::Each(each) => self.each(each, frame)?,
            Coordinates::Packed(packed) => self.eval(packed, frame)?.items(self.assumed)?,
        };
        let fits = coordinates.len() == self.interpreter.spec[game].coordinates.len();
        fits.then(|| Partial::Position(game, coordinates.into())).ok_or(Halt::Unsuited)
    }

    fn call(
        &mut self,
        id: FunctionId,
        arguments: &[Expr],
        call: &Expr,
        frame: &mut Frame,
    ) -> Partly<Partial> {
        let function = &self.interpreter.spec[id];
        let arguments = self.each(arguments, frame)?;
        let are_known = arguments.iter().all(|argument| argument.known().is_some());
        if are_known || function.kind != FunctionKind::Plain {
            let values = arguments.iter().map(|argument| self.decided(argument)).try_collect()?;
            return suited(self.interpreter.call(id, values, call.span)).map(Partial::Known);
        } else if self.depth == DEEPEST_CALL {
            return Err(Halt::Unsuited);
        }
        self.depth += 1;
        let result =
            self.eval(&function.body.expr, &mut self::frame(function.body.slots, &arguments));
        self.depth -= 1;
        result
    }

    pub fn bind(&mut self, pattern: &Pattern, value: Partial, frame: &mut Frame) -> Partly<()> {
        let (patterns, parts) = match pattern {
            Pattern::Slot(slot) => {
                frame[*slot] = value;
                return Ok(());
            }
            Pattern::Items(patterns, _) => (patterns, value.items(self.assumed)?),
            Pattern::Position(..) => return Err(Halt::Unsuited),
        };
        if patterns.len() != parts.len() {
            return Err(Halt::Unsuited);
        }
        patterns.iter().zip(parts).try_for_each(|(pattern, part)| self.bind(pattern, part, frame))
    }

    fn chain(
        &mut self,
        first: &Expr,
        rest: &[(Comparison, Expr)],
        frame: &mut Frame,
    ) -> Partly<bool> {
        let mut left = self.eval(first, frame)?;
        for (comparison, operand) in rest {
            let right = self.eval(operand, frame)?;
            let order = match comparison.is_membership() {
                true if self.contains(&right, &left)? => Ordering::Equal,
                true => Ordering::Less,
                false => self.compare(&left, &right)?,
            };
            if !comparison.accepts(order) {
                return Ok(false);
            }
            left = right;
        }
        Ok(true)
    }

    fn contains(&mut self, list: &Partial, wanted: &Partial) -> Partly<bool> {
        let entries = list.entries(self.assumed)?;
        self.spend(entries.len())?;
        for Entry { is_present, item } in entries {
            if self.compare(wanted, &item)?.is_eq() && is_present.decided()? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn compare(&self, left: &Partial, right: &Partial) -> Partly<Ordering> {
        let assumed = self.assumed;
        match (left, right) {
            (Partial::Known(left), Partial::Known(right)) => suited(left.compare(right)),
            _ if let (Some(left), Some(right)) = (left.digits(assumed), right.digits(assumed)) => {
                left.compare(&right)
            }
            (Partial::List(_), Partial::List(_) | Partial::Known(_))
            | (Partial::Known(_), Partial::List(_)) => {
                self.compare_lists(&left.entries(assumed)?, &right.entries(assumed)?)
            }
            _ => suited(self.decided(left)?.compare(&self.decided(right)?)),
        }
    }

    /// It needs no cell for a start that the two share, nor for what follows their first difference.
    fn compare_lists(&self, left: &[Entry], right: &[Entry]) -> Partly<Ordering> {
        for (own, other) in left.iter().zip(right) {
            let is_same_number = own == other && own.item.digits(self.assumed).is_some();
            if !is_same_number {
                own.is_present.decided()?;
                other.is_present.decided()?;
                let order = self.compare(&own.item, &other.item)?;
                if order.is_ne() {
                    return Ok(order);
                }
            }
        }
        let shared = left.len().min(right.len());
        let next = left.get(shared).or(right.get(shared));
        next.map(|entry| entry.is_present.decided()).transpose()?;
        Ok(left.len().cmp(&right.len()))
    }

    fn comprehension(
        &mut self,
        item: &Expr,
        clauses: &[Clause],
        frame: &mut Frame,
    ) -> Partly<Partial> {
        let [Clause::For(Binding { pattern: pattern @ Pattern::Slot(slot), value, .. })] = clauses
        else {
            return self.yielded(item, clauses, frame).map(Partial::list);
        };
        match self.eval(value, frame)? {
            Partial::Pieces(pieces) => {
                frame[*slot] = pieces.item.clone();
                let item = self.eval(item, frame)?;
                Ok(Partial::Pieces(Pieces { item, ..(*pieces).clone() }.into()))
            }
            list => self.yielded_over(&list, pattern, item, &[], frame).map(Partial::list),
        }
    }

    fn yielded(
        &mut self,
        item: &Expr,
        clauses: &[Clause],
        frame: &mut Frame,
    ) -> Partly<Vec<Entry>> {
        match clauses {
            [] => Ok(vec![Entry::always(self.eval(item, frame)?)]),
            [Clause::If(condition), ..] if !self.holds(condition, frame)? => Ok(Vec::new()),
            [Clause::If(_), rest @ ..] => self.yielded(item, rest, frame),
            [Clause::Let(binding), rest @ ..] => {
                let value = self.eval(&binding.value, frame)?;
                self.bind(&binding.pattern, value, frame)?;
                self.yielded(item, rest, frame)
            }
            [Clause::For(binding), rest @ ..] => {
                let list = self.eval(&binding.value, frame)?;
                self.yielded_over(&list, &binding.pattern, item, rest, frame)
            }
        }
    }

    fn yielded_over(
        &mut self,
        list: &Partial,
        pattern: &Pattern,
        item: &Expr,
        rest: &[Clause],
        frame: &mut Frame,
    ) -> Partly<Vec<Entry>> {
        let mut all = Vec::new();
        for entry in list.entries(self.assumed)? {
            all.extend(self.turn(frame, &|this, frame| {
                if !this.assumed.decide(entry.is_present)? {
                    return Ok(Vec::new());
                }
                this.bind(pattern, entry.item.clone(), frame)?;
                this.yielded(item, rest, frame)
            })?);
        }
        Ok(all)
    }

    /// What one turn of a loop yields. If that depends on a single cell, the entries say how.
    fn turn(&mut self, frame: &mut Frame, work: Work<'_, 'a, Vec<Entry>>) -> Partly<Vec<Entry>> {
        let cell = match work(self, frame) {
            Err(Halt::Needs(cell)) => cell,
            done => return done,
        };
        let mut given =
            |is_on| self.assuming(self.assumed.with(cell, is_on), |this| work(this, frame));
        let (on, off) = (given(true)?, given(false)?);
        let only_if = |entries: &[Entry], is_on| {
            let is_present = |entry: &Entry| entry.is_present.and(Bit::Cell { cell, is_on });
            let guarded = |entry| Ok(Entry { is_present: is_present(entry)?, ..entry.clone() });
            entries.iter().map(guarded).collect()
        };
        let merged = match (&on[..], &off[..]) {
            _ if on == off => return Ok(on),
            (_, []) => return only_if(&on, true),
            ([], _) => return only_if(&off, false),
            ([on], [off]) if on.is_present == off.is_present => {
                let item = chosen_by(cell, &on.item, &off.item, self.assumed);
                item.map(|item| Entry { is_present: on.is_present, item })
            }
            _ => None,
        };
        merged.map(|entry| vec![entry]).ok_or(Halt::Needs(cell))
    }
}

/// One value that is `on` or `off` as the cell is, if they are different truths or known numbers.
fn chosen_by(cell: u8, on: &Partial, off: &Partial, assumed: Assumed) -> Option<Partial> {
    if let Partial::Known(Value::Bool(is_on)) = on {
        return off.known().map(|_| Partial::Truth(Bit::Cell { cell, is_on: *is_on }));
    }
    let on = on.digits(assumed.with(cell, true))?.decided().ok()?;
    let off = off.digits(assumed.with(cell, false))?.decided().ok()?;
    let digit = |place: usize| match (on >> place & 1 == 1, off >> place & 1 == 1) {
        (on, off) if on == off => Bit::Fixed(on),
        (is_on, _) => Bit::Cell { cell, is_on },
    };
    Some(Partial::number(Digits(std::array::from_fn(digit))))
}
