//! The built-ins that pick from a list or put it in another order.

use super::symbolic::Fidelity;
use super::symbolic::{Branch, Stream, Symbolic};
use super::{Blocked, Lack, Translated, Translator};
use crate::base::source::Span;
use crate::language::builtins::Builtin;
use crate::language::spec::Value;
use crate::logic::term::{Op, Term, sorted};

impl Translator<'_> {
    pub(super) fn rearranged(
        &mut self,
        builtin: Builtin,
        mut arguments: Vec<Symbolic>,
        span: Span,
    ) -> Translated<Symbolic> {
        let list = arguments.remove(0).unpacked();
        let arguments: Vec<_> = arguments.into_iter().map(Symbolic::unpacked).collect();
        match (builtin, &list, arguments.as_slice()) {
            (Builtin::Last, Symbolic::Summands(number), _) => {
                return Ok(self.summand(Op::GreatestSummand, number));
            }
            (Builtin::Index, Symbolic::Summands(number), [Symbolic::Int(index)]) => {
                let Some(skipped) =
                    index.as_int().and_then(|index| index.to_usize()).filter(|index| *index < 8)
                else {
                    return self.unsupported(span, Lack::LargeIndex);
                };
                let rest = (0..skipped)
                    .fold(number.clone(), |rest, _| &rest - &Term::unary(Op::LeastSummand, &rest));
                return Ok(self.summand(Op::LeastSummand, &rest));
            }
            (Builtin::Join, Symbolic::Items(first), [Symbolic::Items(second)]) => {
                return Ok(Symbolic::Items([&first[..], second].concat()));
            }
            (Builtin::Join, _, [second]) => {
                let first = self.stream(list, span)?;
                let second = self.stream(second.clone(), span)?;
                let fidelity = first.fidelity.min(second.fidelity);
                return Ok(Symbolic::Stream(Stream {
                    branches: [first.branches, second.branches].concat(),
                    fidelity,
                }));
            }
            // It sorts the items, which is undefined if they have different roots.
            (Builtin::Set, ..) if list.may_hold_a_root() => {
                return self.unsupported(span, Lack::MixedRoots);
            }
            (Builtin::Set, ..) => {
                let members = Stream { fidelity: Fidelity::Members, ..self.stream(list, span)? };
                return Ok(Symbolic::Stream(members));
            }
            _ => {}
        }
        let Symbolic::Items(mut items) = list else {
            return self.rearranged_loop(builtin, list, &arguments, span);
        };
        let index = arguments.first().map(|index| self.as_term(index.clone(), span)).transpose()?;
        if let (Some(index), true) = (&index, builtin != Builtin::Slice) {
            self.require(index.is_non_negative().and(&index.less_than(&Term::int(items.len()))));
        }
        let is_at = |place: usize| {
            index.as_ref().map_or(false.into(), |index| index.equals(&Term::int(place)))
        };
        let constant = |argument: &Symbolic| argument.constant(self.spec)?.int().to_i64();
        match (builtin, arguments.first().and_then(constant), arguments.last().and_then(constant)) {
            (Builtin::Last, ..) => return items.pop().ok_or(Blocked),
            (Builtin::Index, Some(place), _) => {
                return usize::try_from(place)
                    .ok()
                    .and_then(|place| items.get(place).cloned())
                    .ok_or(Blocked);
            }
            (Builtin::Index, ..) => {
                let last = items.pop().ok_or(Blocked)?;
                return items.into_iter().enumerate().try_rfold(last, |later, (place, item)| {
                    self.choose(&is_at(place), item, later, span)
                });
            }
            (Builtin::Indices, ..) => {
                items = (0..items.len()).map(|place| Symbolic::Int(Term::int(place))).collect()
            }
            (Builtin::Reverse, ..) => items.reverse(),
            (Builtin::Sort, ..)
                if items.len() <= 16
                    && items.iter().all(|item| matches!(item, Symbolic::Int(_))) =>
            {
                let terms = items
                    .into_iter()
                    .map(|item| self.as_term(item, span))
                    .collect::<Translated<_>>()?;
                items = sorted(terms).into_iter().map(Symbolic::Int).collect();
            }
            (Builtin::Slice, Some(first), Some(last)) if last < first => items.clear(),
            (Builtin::Slice, Some(first @ 0..), Some(last)) => {
                items = items.get(first as usize..=last as usize).ok_or(Blocked)?.to_vec()
            }
            (Builtin::Remove, Some(place), _) if (0..items.len() as i64).contains(&place) => {
                drop(items.remove(place as usize))
            }
            (Builtin::Remove, ..) => {
                let kept =
                    |(place, item)| Branch { guard: is_at(place).not(), ..Branch::always(item) };
                let branches = items.into_iter().enumerate().map(kept).collect();
                return Ok(Symbolic::Stream(Stream { branches, fidelity: Fidelity::Order }));
            }
            _ => return self.unsupported(span, Lack::VaryingIndices),
        }
        Ok(Symbolic::Items(items))
    }

    pub(super) fn replaced(
        &mut self,
        list: Symbolic,
        index: &Term,
        new: &Symbolic,
        span: Span,
    ) -> Translated<Symbolic> {
        let list = list.unpacked();
        let Symbolic::Items(items) = list else {
            let arguments = [Symbolic::Int(index.clone()), new.clone()];
            return self.rearranged_loop(Builtin::Replace, list, &arguments, span);
        };
        self.require(index.is_non_negative().and(&index.less_than(&Term::int(items.len()))));
        let item = |(place, old): (usize, Symbolic)| {
            self.choose(&index.equals(&Term::int(place)), new.clone(), old, span)
        };
        items.into_iter().enumerate().map(item).collect::<Translated<_>>().map(Symbolic::Items)
    }
}

impl Symbolic {
    fn may_hold_a_root(&self) -> bool {
        match self {
            Self::Real(real) => !real.is_rational(),
            Self::Items(items) => items.iter().any(Self::may_hold_a_root),
            Self::Stream(stream) => stream.branches.iter().any(|own| own.item.may_hold_a_root()),
            Self::Opaque(value) => holds_a_root(value),
            _ => false,
        }
    }
}

fn holds_a_root(value: &Value) -> bool {
    match value {
        Value::Real(real) => !real.is_rational(),
        Value::Tuple(items) | Value::List(items) => items.iter().any(holds_a_root),
        _ => false,
    }
}
