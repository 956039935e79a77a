//! What the form of a rule on sorted heaps allows the search to skip.

use super::tally::Tally;
use super::words::Word;
use crate::base::number::Int;
use crate::language::builtins::Builtin;
use crate::language::operator::{Arithmetic, Comparison};
use crate::language::spec::{
    Binding, Clause, Coordinates, Expr, ExprKind, Game, GameId, Pattern, Rule, Slot, Spec,
    Valuation, Value,
};

fn is_local(expr: &Expr, slot: Slot) -> bool {
    matches!(expr.kind, ExprKind::Local(own) if own == slot)
}

/// A rule that starts `for index in indices(heaps)`, and cannot tell equal heaps apart.
#[derive(Clone, Copy)]
pub struct EachHeap {
    pub heaps: Slot,
    pub index: Slot,
    /// The least and greatest size that the heap may be given, if the rule says no more than that.
    pub new_heaps: Option<[RangeEnd; 2]>,
}

/// So many times the old heap, plus a number.
#[derive(Clone, Copy)]
pub struct RangeEnd {
    heaps: Word,
    added: Word,
}

impl RangeEnd {
    #[inline(always)]
    pub fn at(self, heap: Word) -> Word {
        self.heaps * heap + self.added
    }

    pub fn is_below_the_heap(self) -> bool {
        self.heaps == 1 && self.added < 0
    }

    /// `None` unless it is a number, or the heap plus a number.
    fn minus(self, other: Self) -> Option<Self> {
        let heaps = Some(self.heaps - other.heaps).filter(|heaps| *heaps >= 0)?;
        Some(Self { heaps, added: self.added - other.added })
    }
}

impl EachHeap {
    pub fn of(spec: &Spec, id: GameId, rule: &Rule) -> Option<Self> {
        let game = &spec[id];
        let (Clause::For(Binding { pattern: Pattern::Slot(index), value, .. }), rest) =
            rule.clauses.split_first()?
        else {
            return None;
        };
        let ExprKind::Builtin(Builtin::Indices, list) = &value.kind else { return None };
        let heaps = (0..game.coordinates.len())
            .find(|slot| is_local(&list[0], *slot) && game.coordinates[*slot].kind.is_sorted())?;
        let each = Self { heaps, index: *index, new_heaps: None };
        let is_blind = rest
            .iter()
            .map(Clause::expr)
            .chain([&rule.target])
            .all(|expr| each.is_blind(spec, expr, false));
        let new_heaps = one_heap_changes(id, game, rule)
            .and_then(|(place, heap)| each.new_heaps(rest, place, heap));
        is_blind.then_some(Self { new_heaps, ..each })
    }

    /// If the rule gives the heap each size in one range, or takes each such amount from it, and asks nothing more.
    fn new_heaps(self, rest: &[Clause], place: &Expr, heap: &Expr) -> Option<[RangeEnd; 2]> {
        let [Clause::For(Binding { pattern: Pattern::Slot(new), value, .. })] = rest else {
            return None;
        };
        let ExprKind::Range(first, last) = &value.kind else { return None };
        let (first, last) = (self.end(first)?, self.end(last)?);
        match &heap.kind {
            _ if !is_local(place, self.index) => None,
            ExprKind::Arithmetic(Arithmetic::Subtract, whole, taken) if is_local(taken, *new) => {
                Some([self.end(whole)?.minus(last)?, self.end(whole)?.minus(first)?])
            }
            _ => is_local(heap, *new).then_some([first, last]),
        }
    }

    fn end(self, end: &Expr) -> Option<RangeEnd> {
        match &end.kind {
            ExprKind::Literal(Value::Int(Int::Small(number))) if Tally::HEAPS.contains(number) => {
                Some(RangeEnd { heaps: 0, added: *number })
            }
            ExprKind::Builtin(Builtin::Index, parts)
                if is_local(&parts[0], self.heaps) && is_local(&parts[1], self.index) =>
            {
                Some(RangeEnd { heaps: 1, added: 0 })
            }
            ExprKind::Arithmetic(Arithmetic::Subtract, whole, taken) => {
                self.end(whole)?.minus(self.end(taken)?)
            }
            _ => None,
        }
    }

    /// Whether the value is the same for the indices of two equal heaps, or else a list in another order.
    fn is_blind(self, spec: &Spec, expr: &Expr, may_reorder: bool) -> bool {
        let all = |parts: &[Expr], may_reorder| {
            parts.iter().all(|part| self.is_blind(spec, part, may_reorder))
        };
        match &expr.kind {
            ExprKind::Local(slot) => *slot != self.index,
            ExprKind::Builtin(
                builtin @ (Builtin::Index | Builtin::Replace | Builtin::Remove),
                arguments,
            ) if is_local(&arguments[0], self.heaps) && is_local(&arguments[1], self.index) => {
                (may_reorder || *builtin != Builtin::Replace) && all(&arguments[2..], false)
            }
            ExprKind::Builtin(Builtin::Join, parts) => all(parts, may_reorder),
            ExprKind::Position(game, Coordinates::Each(each)) => each
                .iter()
                .zip(&spec[*game].coordinates)
                .all(|(part, own)| self.is_blind(spec, part, own.kind.is_sorted())),
            _ => expr.children().into_iter().all(|part| self.is_blind(spec, part, false)),
        }
    }
}

/// The index and the new heap of `replace(heaps, index, heap)`, if that is the whole target in a game
/// of sorted heaps alone, with no `where`.
pub fn one_heap_changes<'a>(
    id: GameId,
    game: &Game,
    rule: &'a Rule,
) -> Option<(&'a Expr, &'a Expr)> {
    let ExprKind::Position(target, Coordinates::Each(each)) = &rule.target.kind else {
        return None;
    };
    let ([only], [coordinate]) = (&each[..], &game.coordinates[..]) else { return None };
    let ExprKind::Builtin(Builtin::Replace, arguments) = &only.kind else { return None };
    (*target == id
        && coordinate.kind.is_sorted()
        && game.conditions.is_empty()
        && is_local(&arguments[0], 0))
    .then(|| (&arguments[1], &arguments[2]))
}

/// A loop that goes no further with an option of this game unless its heaps have this nim-sum. The
/// others need not be built.
#[derive(Clone, Copy)]
pub struct Sieve {
    pub game: GameId,
    pub nim_sum: Word,
}

impl Sieve {
    /// Of `for G(q) in options(p) if nimsum(q) == NUMBER`.
    pub fn of(clauses: &[Clause]) -> Option<Self> {
        let [
            Clause::For(Binding { pattern: Pattern::Position(game, parts, _), value, .. }),
            Clause::If(condition),
            ..,
        ] = clauses
        else {
            return None;
        };
        let (
            ExprKind::Valuation(Valuation::Options, _),
            [Pattern::Slot(heaps)],
            ExprKind::Chain(first, rest),
        ) = (&value.kind, &parts[..], &condition.kind)
        else {
            return None;
        };
        let [(Comparison::Equal, second)] = &rest[..] else { return None };
        [(&**first, second), (second, &**first)].into_iter().find_map(|(fold, number)| {
            match (&fold.kind, &number.kind) {
                (
                    ExprKind::Builtin(Builtin::Nimsum, list),
                    ExprKind::Literal(Value::Int(Int::Small(nim_sum))),
                ) if list.len() == 1 && is_local(&list[0], *heaps) => {
                    Some(Self { game: *game, nim_sum: *nim_sum })
                }
                _ => None,
            }
        })
    }
}
