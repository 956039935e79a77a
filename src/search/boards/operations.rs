//! The operators and built-ins that need only some cells of their operands. Any other needs them all.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::bits::{Bit, Digits, Halt, Partly};
use super::partial::{Entry, Partial, Pieces};
use super::unfold::{Unfolder, suited};
use crate::base::number::Int;
use crate::language::builtins::{Builtin, arithmetic};
use crate::language::operator::Arithmetic;
use crate::language::spec::Value;

/// For each number, whether it is in a set.
type Members = BTreeMap<Int, Bit>;

fn as_list(members: impl IntoIterator<Item = (Int, Bit)>) -> Partial {
    let entry = |(item, is_present)| Entry { is_present, item: Partial::Known(Value::Int(item)) };
    Partial::list(members.into_iter().map(entry))
}

impl Unfolder<'_> {
    pub fn arithmetic(
        &mut self,
        operator: Arithmetic,
        left: &Partial,
        right: &Partial,
    ) -> Partly<Partial> {
        if left.known().and(right.known()).is_none()
            && let Some(result) = self.on_digits(operator, left, right)?
        {
            self.spend(16)?;
            return Ok(Partial::number(result));
        }
        let (left, right) = (self.decided(left)?, self.decided(right)?);
        suited(arithmetic::apply(operator, &left, &right, &mut self.interpreter.meter))
            .map(Partial::Known)
    }

    fn on_digits(
        &self,
        operator: Arithmetic,
        left: &Partial,
        right: &Partial,
    ) -> Partly<Option<Digits>> {
        use Arithmetic::*;
        let (Some(a), Some(b)) = (left.digits(self.assumed), right.digits(self.assumed)) else {
            return Ok(None);
        };
        let exponent = |digits: &Digits| {
            let power = digits.decided().ok().filter(|own| own.is_power_of_two());
            power.map(|power| u64::from(power.ilog2()))
        };
        Ok(match (operator, exponent(&b)) {
            (BitAnd, _) => Some(a.bitwise(&b, Bit::and)?),
            (BitOr, _) => Some(a.bitwise(&b, Bit::or)?),
            (Xor, _) => Some(a.bitwise(&b, Bit::xor)?),
            (Add | Subtract, _) => a.added(&b, operator == Subtract)?,
            (ShiftLeft, _) => a.shifted_left(b.decided()?),
            (ShiftRight, _) => Some(a.shifted_right(b.decided()?)),
            (Multiply, Some(places)) => a.shifted_left(places),
            (Multiply, None) => exponent(&a).and_then(|places| b.shifted_left(places)),
            (FloorDivide, Some(places)) => Some(a.shifted_right(places)),
            (Remainder, Some(places)) => {
                Some(a.bitwise(&Digits::of((1 << places) - 1, Bit::ONE), Bit::and)?)
            }
            _ => None,
        })
    }

    pub fn builtin(&mut self, builtin: Builtin, arguments: &[Partial]) -> Partly<Partial> {
        // Components stay unlisted even where they are known, so that every move splits in one way.
        let is_partial = builtin == Builtin::ConnectedComponents
            || arguments.iter().any(|argument| argument.known().is_none());
        if is_partial && let Some(result) = self.on_partial(builtin, arguments)? {
            return Ok(result);
        }
        let values: Vec<_> =
            arguments.iter().map(|argument| self.decided(argument)).try_collect()?;
        suited(builtin.apply(&values, &mut self.interpreter.meter)).map(Partial::Known)
    }

    fn on_partial(&mut self, builtin: Builtin, arguments: &[Partial]) -> Partly<Option<Partial>> {
        use Builtin::*;
        let assumed = self.assumed;
        self.spend(16)?;
        Ok(Some(match (builtin, arguments) {
            (DisjunctiveSum, [whole @ Partial::Pieces(_)])
            | (Set | Sort, [whole @ Partial::Piece]) => whole.clone(),
            (ConnectedComponents, [graph, vertices]) => self.pieces(graph, vertices)?,
            (Bit, [number, place]) => {
                let lowered = self.arithmetic(Arithmetic::ShiftRight, number, place)?;
                self.arithmetic(Arithmetic::BitAnd, &lowered, &Partial::Known(1.into()))?
            }
            (Even | Odd, [number]) => {
                let rest =
                    self.arithmetic(Arithmetic::Remainder, number, &Partial::Known(2.into()))?;
                Partial::truth(self.decided(&rest)?.int().is_zero() == (builtin == Even))
            }
            (Any | All, [list]) => {
                Partial::truth(self.has_truth(list, builtin == Any)? == (builtin == Any))
            }
            (Sum, [list]) => self.total(list)?,
            (Len, [list]) => Partial::Known(list.items(assumed)?.len().into()),
            (Indices, [list]) => self.indices(list)?,
            (Index | Remove | Replace, [list, index, item @ ..]) => {
                let (mut entries, place) = self.located(list, index)?;
                match item {
                    _ if builtin == Index => return Ok(Some(entries.swap_remove(place).item)),
                    [item] => entries[place].item = item.clone(),
                    _ => drop(entries.remove(place)),
                }
                Partial::list(entries)
            }
            (Slice, [list, first, last]) => {
                if self.decided(last)?.int() < self.decided(first)?.int() {
                    return Ok(Some(Partial::list([])));
                }
                let (entries, last) = self.located(list, &Partial::Known(self.decided(last)?))?;
                let (_, first) = self.located(list, &Partial::Known(self.decided(first)?))?;
                Partial::list(entries[first..=last].iter().cloned())
            }
            (Join, [left, right]) => {
                Partial::list([left.entries(assumed)?, right.entries(assumed)?].concat())
            }
            (Reverse, [list]) => Partial::list(list.entries(assumed)?.into_iter().rev()),
            (Sort, [list]) => {
                let Some(mut numbers) = self.known_numbers(list)? else { return Ok(None) };
                numbers.sort_by(|a, b| a.0.cmp(&b.0));
                as_list(numbers)
            }
            (Set, [list]) => return Ok(self.members(list)?.map(as_list)),
            (Union | Intersection | Difference, [left, right]) => {
                return self.combined(builtin, left, right);
            }
            _ => return Ok(None),
        }))
    }

    fn pieces(&mut self, graph: &Partial, vertices: &Partial) -> Partly<Partial> {
        let graph = self.decided(graph)?;
        let members = self.members(vertices)?.ok_or(Halt::Unsuited)?;
        // What is defined on all these vertices is defined on any of them.
        let widest = [graph.clone(), members.keys().cloned().collect()];
        suited(Builtin::ConnectedComponents.apply(&widest, &mut self.interpreter.meter))?;
        Ok(Partial::Pieces(
            Pieces { graph, vertices: as_list(members), item: Partial::Piece }.into(),
        ))
    }

    fn has_truth(&self, list: &Partial, wanted: bool) -> Partly<bool> {
        for Entry { is_present, item } in list.entries(self.assumed)? {
            if self.decided(&item)?.is_true() == wanted && is_present.decided()? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn total(&mut self, list: &Partial) -> Partly<Partial> {
        let mut total = Partial::Known(0.into());
        for Entry { is_present, item } in list.entries(self.assumed)? {
            let item = match item.digits(self.assumed) {
                Some(digits) => {
                    Partial::number(digits.bitwise(&Digits::of(u64::MAX, is_present), Bit::and)?)
                }
                None => is_present.decided().map(|_| item)?,
            };
            total = self.arithmetic(Arithmetic::Add, &total, &item)?;
        }
        Ok(total)
    }

    fn indices(&self, list: &Partial) -> Partly<Partial> {
        let Partial::List(entries) = list else { return Err(Halt::Unsuited) };
        if entries.iter().all(|entry| entry.is_present == Bit::ONE) {
            return Ok(Partial::Known((0..entries.len()).collect()));
        }
        let index = |(place, entry): (usize, &Entry)| Entry {
            is_present: entry.is_present,
            item: Partial::Index(entries.clone(), place),
        };
        Ok(Partial::list(entries.iter().enumerate().map(index)))
    }

    /// A list's entries, and the place of the one that has this index.
    fn located(&self, list: &Partial, index: &Partial) -> Partly<(Vec<Entry>, usize)> {
        if let (Partial::List(entries), Partial::Index(own, place)) = (list, index)
            && entries == own
            && self.assumed.decide(entries[*place].is_present)?
        {
            return Ok((entries.to_vec(), *place));
        }
        let place = self.decided(index)?.int().to_usize().ok_or(Halt::Unsuited)?;
        let entries = list.entries(self.assumed)?;
        for entry in entries.get(..=place).ok_or(Halt::Unsuited)? {
            entry.is_present.decided()?;
        }
        Ok((entries, place))
    }

    /// Each item with whether it is present, if all are known integers.
    pub fn known_numbers(&self, list: &Partial) -> Partly<Option<Vec<(Int, Bit)>>> {
        let number = |entry: Entry| match entry.item {
            Partial::Known(Value::Int(number)) => Some((number, entry.is_present)),
            _ => None,
        };
        Ok(list.entries(self.assumed)?.into_iter().map(number).collect())
    }

    fn members(&mut self, list: &Partial) -> Partly<Option<Members>> {
        let Some(numbers) = self.known_numbers(list)? else { return Ok(None) };
        self.spend(numbers.len())?;
        let mut members = Members::new();
        for (number, is_present) in numbers {
            let known = members.entry(number).or_insert(Bit::ZERO);
            *known = known.or(is_present)?;
        }
        Ok(Some(members))
    }

    fn combined(
        &mut self,
        builtin: Builtin,
        left: &Partial,
        right: &Partial,
    ) -> Partly<Option<Partial>> {
        let (Some(left), Some(right)) = (self.members(left)?, self.members(right)?) else {
            return Ok(None);
        };
        let member = |number: &Int| {
            let [a, b] = [&left, &right].map(|set| set.get(number).copied().unwrap_or(Bit::ZERO));
            let is_present = match builtin {
                Builtin::Union => a.or(b),
                Builtin::Intersection => a.and(b),
                _ => a.and(b.negated()),
            };
            Ok((number.clone(), is_present?))
        };
        Ok(Some(as_list(left.keys().chain(right.keys()).map(member).collect::<Partly<Members>>()?)))
    }
}
