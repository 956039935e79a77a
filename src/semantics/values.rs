//! The kinds of value that a position has, and values that are known without play.

use super::{Evaluated, Frame, Interpreter};
use crate::base::number::Int;
use crate::language::spec::{Component, Expr, FunctionId, GameId, PeriodPart, Value};

/// In the order of [`ValueKind::LoopyOutcome`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Outcome {
    P,
    N,
    Draw,
}

impl Outcome {
    pub const ALL: [Self; 3] = [Self::P, Self::N, Self::Draw];
}

/// A way to value a position from the values of its options.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum ValueKind {
    Grundy,
    /// 0 where the Grundy value is 0, else 1.
    Outcome,
    Misere,
    /// 0 where the misère value is 0, else 1.
    MisereOutcome,
    Remoteness,
    /// 0 for P, 1 for N and 2 for a draw. In a game that is not loopy, it is the outcome.
    LoopyOutcome,
}

/// What a walk over the moves works out.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Walk {
    Value(ValueKind),
    /// The number of the misère canonical form.
    Form,
}

impl Walk {
    pub(super) const COUNT: usize = 7;

    pub(super) fn index(self) -> usize {
        if let Self::Value(kind) = self { kind as usize } else { Self::COUNT - 1 }
    }
}

impl ValueKind {
    pub fn is_misere(self) -> bool {
        matches!(self, Self::Misere | Self::MisereOutcome)
    }

    pub fn is_outcome(self) -> bool {
        matches!(self, Self::Outcome | Self::MisereOutcome)
    }

    /// This kind of value, given the one of [`Self::full`].
    pub fn of_full(self, value: Int) -> Int {
        if self.is_outcome() { value.min(Int::ONE) } else { value }
    }

    /// The kind of value whose zeros an outcome marks; any other is its own.
    pub fn full(self) -> Self {
        match self {
            Self::Outcome => Self::Grundy,
            Self::MisereOutcome => Self::Misere,
            other => other,
        }
    }

    pub(super) fn combine(self, options: &[Int]) -> Int {
        match self {
            _ if options.is_empty() => u32::from(self.is_misere()).into(),
            Self::Grundy | Self::Misere => Int::mex(options.iter()),
            Self::Outcome | Self::MisereOutcome | Self::LoopyOutcome => {
                u32::from(options.iter().any(Int::is_zero)).into()
            }
            Self::Remoteness => {
                let least_even = options.iter().filter(|value| value.is_even()).min();
                least_even.or(options.iter().max()).unwrap_or(&Int::ZERO) + &Int::ONE
            }
        }
    }
}

/// Values that are known without play. Giving one vouches that it is defined, and so that play ends
/// unless the game is loopy.
pub trait Established {
    fn value(&self, value_kind: ValueKind, position: &Component) -> Option<Int>;

    /// Of a `fn` or a `value`, at arguments that it accepts.
    fn result(&self, _function: FunctionId, _arguments: &[Value]) -> Option<Value> {
        None
    }

    /// Of a fold or a `terminal`, if it can be had without listing the options.
    fn over_options(
        &self,
        _: &Expr,
        _: &mut Interpreter,
        _: &mut Frame,
    ) -> Evaluated<Option<Value>> {
        Ok(None)
    }

    /// 0 if a sum is a misère P-position, and else 1.
    fn misere_outcome(&self, _parts: &[Component]) -> Option<Int> {
        None
    }

    fn part_of_period(&self, _part: PeriodPart, _game: GameId) -> Option<Int> {
        None
    }
}

/// The first, and the second for what that lacks.
impl<A: Established, B: Established> Established for (&A, &B) {
    fn value(&self, value_kind: ValueKind, position: &Component) -> Option<Int> {
        self.0.value(value_kind, position).or_else(|| self.1.value(value_kind, position))
    }

    fn result(&self, function: FunctionId, arguments: &[Value]) -> Option<Value> {
        self.0.result(function, arguments).or_else(|| self.1.result(function, arguments))
    }

    fn over_options(
        &self,
        expr: &Expr,
        interpreter: &mut Interpreter,
        frame: &mut Frame,
    ) -> Evaluated<Option<Value>> {
        match self.0.over_options(expr, interpreter, frame)? {
            None => self.1.over_options(expr, interpreter, frame),
            known => Ok(known),
        }
    }

    fn misere_outcome(&self, parts: &[Component]) -> Option<Int> {
        self.0.misere_outcome(parts).or_else(|| self.1.misere_outcome(parts))
    }

    fn part_of_period(&self, part: PeriodPart, game: GameId) -> Option<Int> {
        self.0.part_of_period(part, game).or_else(|| self.1.part_of_period(part, game))
    }
}
