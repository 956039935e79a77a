//! Folds over a position's options, as running totals along the lines that its moves follow.
//!
//! An item that depends only on the option is the same from wherever the option is reached. So the
//! interpreter evaluates it once for each line, and a rook's move costs one new item.

use std::cell::RefCell;
use std::ops::ControlFlow::Continue;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::option_lines::{OptionLine, OptionLines};
use super::store::DenseTables;
use crate::base::number::Int;
use crate::base::source::Span;
use crate::language::builtins::Builtin;
use crate::language::spec::{
    Clause, Component, Expr, ExprKind, GameId, Pattern, Position, Valuation, Value,
};
use crate::semantics::{Evaluated, Frame, Interpreter, Stop};

/// A fold that is asked for less often is left to the interpreter, as is one over a larger box than this
/// many cells for each question: `any` might stop long before it had seen them all.
const FEWEST_QUESTIONS: usize = 200;
const CELLS_PER_QUESTION: usize = 64;
const FEWEST_OPTIONS: usize = 8;

/// `builtin(item for pattern in options(position) rest)`, where all but the position depends only on the option.
struct Fold<'e> {
    builtin: Builtin,
    item: &'e Expr,
    pattern: &'e Pattern,
    position: &'e Expr,
    rest: &'e [Clause],
}

impl<'e> Fold<'e> {
    fn of(expr: &'e Expr) -> Option<Self> {
        let ExprKind::Builtin(builtin, arguments) = &expr.kind else { return None };
        let [Expr { kind: ExprKind::Comprehension(item, clauses), .. }] = &arguments[..] else {
            return None;
        };
        let (Clause::For(binding), rest) = clauses.split_first()? else { return None };
        let ExprKind::Valuation(Valuation::Options, position) = &binding.value.kind else {
            return None;
        };
        Some(Self { builtin: *builtin, item, pattern: &binding.pattern, position, rest })
    }

    fn depends_only_on_the_option(&self) -> bool {
        let patterns = self.rest.iter().filter_map(Clause::pattern).chain([self.pattern]);
        let bound: Vec<_> = patterns.flat_map(Pattern::slots).collect();
        let parts = self.rest.iter().map(Clause::expr).chain([self.item]);
        parts.flat_map(Expr::free_slots).all(|slot| bound.contains(&slot))
    }

    /// Whether an option that two moves lead to must be taken only once.
    fn minds_repeats(&self) -> bool {
        matches!(self.builtin, Builtin::Count | Builtin::Sum | Builtin::Len)
    }

    /// A truth is 0 or 1, and `None` is the total of no items. It fails if the total grows too large.
    fn joined(&self, a: Option<i64>, b: Option<i64>) -> Option<Option<i64>> {
        let (Some(a), Some(b)) = (a, b) else { return Some(a.or(b)) };
        Some(Some(match self.builtin {
            Builtin::Min | Builtin::All => a.min(b),
            Builtin::Max | Builtin::Any => a.max(b),
            _ => a.checked_add(b)?,
        }))
    }

    /// `None` where the fold is undefined.
    fn result(&self, total: Option<i64>) -> Option<Value> {
        match self.builtin {
            Builtin::Any => Some(Value::Bool(total == Some(1))),
            Builtin::All => Some(Value::Bool(total != Some(0))),
            Builtin::Min | Builtin::Max => total.map(Value::from),
            _ => Some(total.unwrap_or(0).into()),
        }
    }

    /// The total of what one target gives. The outer `None` is an item that is no machine integer.
    fn at(
        &self,
        target: Position,
        interpreter: &mut Interpreter,
        frame: &mut Frame,
    ) -> Evaluated<Option<Option<i64>>> {
        let mut total = Some(None);
        interpreter.meter.spend(8)?;
        if interpreter.is_position(&target)? {
            interpreter.bind(self.pattern, Value::Position(target), frame)?;
            let _ = interpreter.each_way(self.rest, frame, &mut |interpreter, frame| {
                let item = match interpreter.eval(self.item, frame)? {
                    _ if self.builtin == Builtin::Len => Some(1),
                    Value::Bool(truth) => Some(truth.into()),
                    Value::Int(Int::Small(number)) => Some(number),
                    _ => None,
                };
                total = total.zip(item).and_then(|(total, item)| self.joined(total, Some(item)));
                Ok(Continue(()))
            })?;
        }
        Ok(total)
    }
}

/// A fold, by where it is written, along the line with this first cell and stride.
type LineKey = (Span, GameId, i64, i64);

#[derive(Default)]
struct State {
    /// How often each expression was asked for; `None` for one that this does not suit.
    questions: FxHashMap<Span, Option<usize>>,
    games: FxHashMap<GameId, Option<OptionLines>>,
    /// The totals of a line's first cell, of its first two, and so on.
    totals: FxHashMap<LineKey, Vec<Option<i64>>>,
    bytes: u64,
}

#[derive(Default)]
pub struct RunningFolds(RefCell<State>);

impl RunningFolds {
    /// Of `terminal`, or of a fold that takes one list. `None` leaves it to the interpreter.
    pub fn value(
        &self,
        tables: &DenseTables,
        expr: &Expr,
        interpreter: &mut Interpreter,
        frame: &mut Frame,
    ) -> Evaluated<Option<Value>> {
        let fold = Fold::of(expr);
        let position = match (&fold, &expr.kind) {
            (Some(fold), _) => fold.position,
            (_, ExprKind::Valuation(Valuation::Terminal, position)) => position,
            _ => return Ok(None),
        };
        let questions = {
            let suits = || fold.as_ref().is_none_or(Fold::depends_only_on_the_option).then_some(0);
            let mut state = self.0.borrow_mut();
            let Some(questions) = state.questions.entry(expr.span).or_insert_with(suits) else {
                return Ok(None);
            };
            *questions += 1;
            *questions
        };
        if questions < FEWEST_QUESTIONS {
            return Ok(None);
        }
        let Position::Single(position) = interpreter.eval(position, frame)?.into_position() else {
            return Ok(None);
        };
        let Some(lines) = self.lines(tables, &position, CELLS_PER_QUESTION * questions) else {
            return Ok(None);
        };
        let game = position.game;
        let found = interpreter.undisturbed(|interpreter| {
            record_usage(game, &lines, interpreter)?;
            match &fold {
                Some(fold) if fold.minds_repeats() && !are_apart(&position, &lines) => Ok(None),
                Some(fold) => self.total(fold, expr.span, game, &lines, interpreter, frame),
                None => Ok(Some(Value::Bool(!has_move(game, &lines, interpreter)?))),
            }
        });
        // The interpreter must say what is undefined, since it may stop sooner and never meet it.
        if found.as_ref().is_err_and(|stop| matches!(**stop, Stop::Undefined(_))) {
            self.give_up(expr.span);
            return Ok(None);
        }
        found
    }

    fn give_up(&self, span: Span) {
        self.0.borrow_mut().questions.insert(span, None);
    }

    /// Only if there are many options, and no move makes the position larger.
    fn lines(
        &self,
        tables: &DenseTables,
        position: &Component,
        most_cells: usize,
    ) -> Option<Vec<OptionLine>> {
        let state = &mut *self.0.borrow_mut();
        let game = position.game;
        let known =
            state.games.entry(game).or_insert_with(|| OptionLines::new(tables, game)).as_mut()?;
        let point = coordinates(position)?;
        let cells =
            point.iter().fold(1, |cells: usize, own| cells.saturating_mul(*own as usize + 1));
        let has_room = state.bytes + known.bytes() < tables.budget.memory_bytes / 4;
        let lines = (cells <= most_cells && has_room).then(|| known.at(&point))??;
        let size: i64 = point.iter().sum();
        let never_grows =
            |line: &OptionLine| line.ends().iter().all(|end| end.iter().sum::<i64>() <= size);
        let options: usize = lines.iter().map(|line| line.count).sum();
        (options >= FEWEST_OPTIONS && lines.iter().all(never_grows)).then_some(lines)
    }

    fn total(
        &self,
        fold: &Fold,
        span: Span,
        game: GameId,
        lines: &[OptionLine],
        interpreter: &mut Interpreter,
        frame: &mut Frame,
    ) -> Evaluated<Option<Value>> {
        let mut total = None;
        for line in lines {
            let key = (span, game, line.first, line.stride);
            let covered = || self.0.borrow().totals.get(&key).map_or(0, Vec::len);
            while let next = covered()
                && next < line.count
            {
                let own = fold.at(line.target(interpreter.spec, game, next), interpreter, frame)?;
                let state = &mut *self.0.borrow_mut();
                let totals = state.totals.entry(key).or_default();
                // Working an item out may itself have lengthened the line.
                if totals.len() == next {
                    let before = totals.last().copied().flatten();
                    let Some(longer) = own.and_then(|own| fold.joined(before, own)) else {
                        state.questions.insert(span, None);
                        return Ok(None);
                    };
                    totals.push(longer);
                    state.bytes += if next == 0 { 160 } else { 24 };
                }
            }
            interpreter.meter.spend(8)?;
            let own = self.0.borrow().totals[&key][line.count - 1];
            let Some(joined) = fold.joined(total, own) else { return Ok(None) };
            total = joined;
        }
        Ok(fold.result(total))
    }
}

fn coordinates(position: &Component) -> Option<Vec<i64>> {
    let natural = |value: &Value| value.int().to_i64().filter(|number| *number >= 0);
    position.coordinates().iter().map(natural).collect()
}

fn has_move(game: GameId, lines: &[OptionLine], interpreter: &mut Interpreter) -> Evaluated<bool> {
    for line in lines {
        for index in 0..line.count {
            interpreter.meter.spend(8)?;
            if interpreter.is_position(&line.target(interpreter.spec, game, index))? {
                return Ok(true);
            }
        }
    }
    Ok(false)
}

fn record_usage(
    game: GameId,
    lines: &[OptionLine],
    interpreter: &mut Interpreter,
) -> Evaluated<()> {
    interpreter.usage.record(game, 1, std::iter::empty());
    for line in lines {
        let is_new = !interpreter.usage.has_applied(game, line.rule);
        if is_new && has_move(game, std::slice::from_ref(line), interpreter)? {
            interpreter.usage.record(game, 0, std::iter::once(line.rule));
        }
    }
    Ok(())
}

/// Whether no option comes twice: each line lies on a ray of its own from the position.
fn are_apart(position: &Component, lines: &[OptionLine]) -> bool {
    let Some(point) = coordinates(position) else { return false };
    let towards = |end: &[i64]| Vec::from_iter(end.iter().zip(&point).map(|(end, own)| end - own));
    let are_parallel = |a: &[i64], b: &[i64]| {
        (0..a.len()).array_combinations().all(|[i, j]| a[i] * b[j] == a[j] * b[i])
    };
    let ray = |line: &OptionLine| {
        let [first, last] = line.ends().map(|end| towards(&end));
        let is_ray =
            !line.is_mirrored && (line.count == 1 || first != last) && are_parallel(&first, &last);
        let falls = [&first, &last].iter().all(|end| end.iter().sum::<i64>() < 0);
        (is_ray && falls).then_some(first)
    };
    let rays: Option<Vec<_>> = lines.iter().map(ray).collect();
    rays.is_some_and(|rays| rays.iter().array_combinations().all(|[a, b]| !are_parallel(a, b)))
}
