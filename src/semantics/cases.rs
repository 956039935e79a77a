//! The order of cases: by greatest size, then total size, then left to right.

use std::cmp::Ordering;
use std::ops::ControlFlow::{self, Continue};

use crate::base::number::Int;
use crate::language::spec::{Claim, ClaimClause, Coordinate, CoordinateKind, Game, Spec, Value};

/// What one open variable runs over.
#[derive(Clone, Copy, Debug)]
pub struct Axis {
    pub kind: CoordinateKind,
    /// No case has a smaller size here.
    pub least: u64,
    /// A number that is at least the one before it, as the heaps of an unordered game are.
    pub is_sorted_after: bool,
}

impl From<CoordinateKind> for Axis {
    fn from(kind: CoordinateKind) -> Self {
        Self { kind, least: 0, is_sorted_after: false }
    }
}

pub fn axes_of(game: &Game) -> Vec<Axis> {
    let axis = |(index, coordinate): (usize, &Coordinate)| Axis {
        is_sorted_after: game.unordered && index > 0,
        ..coordinate.kind.into()
    };
    game.coordinates.iter().enumerate().map(axis).collect()
}

/// One for each open variable.
pub fn axes_of_claim(spec: &Spec, claim: &Claim) -> Vec<Axis> {
    let of_clause = |clause: &ClaimClause| match clause {
        ClaimClause::Closed(_) => Vec::new(),
        ClaimClause::From { .. } => vec![CoordinateKind::Number.into()],
        ClaimClause::AnyList { kind, .. } => vec![(*kind).into()],
        ClaimClause::Every { game, .. } => axes_of(&spec[*game]),
    };
    claim.clauses.iter().flat_map(of_clause).collect()
}

pub fn greatest_size(axes: &[Axis], values: &[Value]) -> Int {
    axes.iter().zip(values).map(|(axis, value)| value.size(axis.kind)).max().unwrap_or(Int::ZERO)
}

pub fn compare(axes: &[Axis], a: &[Value], b: &[Value]) -> Ordering {
    let key = |values: &[Value]| {
        let sizes = axes.iter().zip(values).map(|(axis, value)| value.size(axis.kind));
        (greatest_size(axes, values), sizes.fold(Int::ZERO, |total, size| &total + &size))
    };
    let differing =
        a.iter().zip(b).filter_map(|(a, b)| a.compare(b).ok()).find(|order| order.is_ne());
    key(a).cmp(&key(b)).then(differing.unwrap_or(Ordering::Equal))
}

/// Roughly how many values the open variables take up to a size.
pub fn count(axes: &[Axis], upto: u64) -> f64 {
    use CoordinateKind::*;
    let size = upto as f64;
    let count = |axis: &Axis| match axis.kind {
        Number => (size + 1.0 - axis.least as f64).max(0.0),
        List => size.exp2(),
        // The Hardy–Ramanujan estimate, summed over the sizes.
        Bag | Heaps => (2.565 * size.sqrt()).exp() / (9.0 * size.sqrt()).max(1.0),
    };
    // Of k numbers in order there are (size + k choose k).
    let sorted = |run: &[Axis]| (1..=run.len()).map(|k| (size + k as f64) / k as f64).product();
    let runs = axes.chunk_by(|_, next| next.is_sorted_after);
    runs.map(|run| if let [only] = run { count(only) } else { sorted(run) }).product()
}

type Visit<'a, B> = &'a mut dyn FnMut(&[Vec<u64>]) -> ControlFlow<B>;

/// Visits, in order, the values whose greatest size is exactly `size`.
pub fn each_of_size<B>(
    axes: &[Axis],
    size: u64,
    visit: &mut dyn FnMut(&[Value]) -> ControlFlow<B>,
) -> ControlFlow<B> {
    each_as_numbers(axes, size, &mut |open| visit(&values(axes, open.iter().map(Vec::as_slice))))
}

/// The case that [`each_as_numbers`] gave.
pub fn values<'a>(axes: &[Axis], open: impl Iterator<Item = &'a [u64]>) -> Vec<Value> {
    let value = |(axis, numbers): (&Axis, &[u64])| match axis.kind {
        CoordinateKind::Number => numbers[0].into(),
        _ => numbers.iter().copied().collect(),
    };
    axes.iter().zip(open).map(value).collect()
}

/// As [`each_of_size`], giving each variable as its items, or as its one number.
pub fn each_as_numbers<B>(axes: &[Axis], size: u64, visit: Visit<B>) -> ControlFlow<B> {
    let mut shell =
        Shell { axes, size: size.into(), chosen: vec![Vec::new(); axes.len()], done: 0 };
    let least: i128 = axes.iter().map(|axis| i128::from(axis.least)).sum();
    let raised = axes.iter().map(|axis| i128::from(axis.least)).max().unwrap_or(0);
    for total in least - raised + shell.size..=shell.size * axes.len() as i128 {
        shell.extend(total, false, visit)?;
    }
    Continue(())
}

struct Shell<'a> {
    axes: &'a [Axis],
    size: i128,
    chosen: Vec<Vec<u64>>,
    /// How many variables have been chosen.
    done: usize,
}

impl Shell<'_> {
    /// Chooses the remaining values so that their sizes add up to `total`.
    fn extend<B>(&mut self, total: i128, reached: bool, visit: Visit<B>) -> ControlFlow<B> {
        let Some((axis, later)) = self.axes[self.done..].split_first() else {
            return visit(&self.chosen);
        };
        let later_least: i128 = later.iter().map(|axis| i128::from(axis.least)).sum();
        let least = if axis.is_sorted_after { self.chosen[self.done - 1][0] } else { axis.least };
        let low = (total - self.size * later.len() as i128).max(least.into());
        // Each of these takes at least as much of the total as this one does.
        let followers = later.iter().take_while(|axis| axis.is_sorted_after).count() as i128;
        let high = share(total - later_least, 1 + followers).min(self.size);
        // Unless some size has reached the greatest, a smaller one must leave room for a later one to.
        let raised = later.iter().map(|axis| i128::from(axis.least)).max();
        let room = raised.map_or(-1, |raised| total - (later_least - raised + self.size));
        let sizes = Sizes {
            low,
            high,
            smaller_high: if reached { high } else { high.min(share(room, followers)) },
            greatest: self.size,
        };
        let greatest = self.size;
        sizes.each_value(axis.kind, &mut |numbers, size| {
            self.chosen[self.done].clear();
            self.chosen[self.done].extend_from_slice(numbers);
            self.done += 1;
            let flow = self.extend(total - size, reached || size == greatest, visit);
            self.done -= 1;
            flow
        })
    }
}

/// Rounded down. Most cases have nothing to share, and a division of this width is slow.
fn share(total: i128, among: i128) -> i128 {
    if among > 1 { total.div_euclid(among) } else { total }
}

/// The sizes `low..=smaller_high`, and `greatest` too if it is within `low..=high`.
struct Sizes {
    low: i128,
    high: i128,
    smaller_high: i128,
    greatest: i128,
}

impl Sizes {
    fn contains(&self, size: i128) -> bool {
        self.low <= size
            && size <= self.high
            && (size <= self.smaller_high || size == self.greatest)
    }

    fn each_value<B>(
        &self,
        kind: CoordinateKind,
        visit: &mut dyn FnMut(&[u64], i128) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        if kind != CoordinateKind::Number {
            return self.each_list(kind, &mut Vec::new(), 0, visit);
        }
        let apart = (self.greatest > self.smaller_high && self.contains(self.greatest))
            .then_some(self.greatest);
        (self.low..=self.smaller_high).chain(apart).try_for_each(|size| visit(&[size as u64], size))
    }

    /// A list comes before its extensions, which is dictionary order.
    fn each_list<B>(
        &self,
        kind: CoordinateKind,
        prefix: &mut Vec<u64>,
        size: i128,
        visit: &mut dyn FnMut(&[u64], i128) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        if self.contains(size) {
            visit(prefix, size)?;
        }
        let (least, per_item) = match kind {
            CoordinateKind::Heaps => (prefix.last().copied().unwrap_or(1), 0),
            CoordinateKind::Bag => (prefix.last().copied().unwrap_or(0), 1),
            _ => (0, 1),
        };
        for item in (least..).take_while(|item| size + i128::from(*item) + per_item <= self.high) {
            let longer = size + i128::from(item) + per_item;
            // In a sorted list, no later item is smaller, so a gap that is too small cannot be filled.
            if kind != CoordinateKind::List && longer < self.low && 2 * longer - size > self.high {
                continue;
            }
            prefix.push(item);
            self.each_list(kind, prefix, longer, visit)?;
            prefix.pop();
        }
        Continue(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use CoordinateKind::*;

    fn listed(axes: &[Axis], sizes: std::ops::RangeInclusive<u64>) -> Vec<Vec<Value>> {
        let mut all = Vec::new();
        for size in sizes {
            let _ = each_of_size::<()>(axes, size, &mut |values| {
                assert_eq!(greatest_size(axes, values), size.into());
                all.push(values.to_vec());
                Continue(())
            });
        }
        assert!(all.windows(2).all(|pair| compare(axes, &pair[0], &pair[1]).is_lt()));
        all
    }

    #[test]
    fn every_case_comes_once_and_in_order() {
        // Up to size 5 there are 6 numbers, 32 lists, and 19 bags or sets of heaps.
        let kinds = [(Number, 6), (List, 32), (Bag, 19), (Heaps, 19)];
        for (a, count_a) in kinds {
            assert_eq!(listed(&[a.into()], 0..=5).len(), count_a);
            for (b, count_b) in kinds {
                assert_eq!(
                    listed(&[a.into(), Number.into(), b.into()], 0..=5).len(),
                    count_a * 6 * count_b
                );
            }
        }
    }

    #[test]
    fn sorted_numbers_are_the_sorted_ones_among_all() {
        let sorted = Axis { is_sorted_after: true, ..Number.into() };
        let late = Axis { least: 2, ..Number.into() };
        for axes in [
            vec![Number.into(), sorted, sorted, sorted],
            vec![late, Number.into(), sorted, Heaps.into(), Number.into(), sorted],
            vec![Number.into(), sorted, sorted, late],
        ] {
            let free =
                Vec::from_iter(axes.iter().map(|own| Axis { is_sorted_after: false, ..*own }));
            let mut expected = listed(&free, 2..=4);
            expected.retain(|case| {
                (0..axes.len())
                    .all(|n| !axes[n].is_sorted_after || case[n - 1].int() <= case[n].int())
            });
            assert_eq!(listed(&axes, 2..=4), expected);
        }
        let many = [vec![Number.into()], vec![sorted; 59]].concat();
        assert_eq!(listed(&many, 0..=2).len(), 1891);
        assert_eq!(count(&many, 2).round(), 1891.0);
    }

    #[test]
    fn a_late_start_skips_nothing() {
        let from = |least| Axis { least, ..Number.into() };
        assert_eq!(listed(&[from(2), from(0), from(5)], 5..=7).len(), 6 * 8 * 3);
    }
}
