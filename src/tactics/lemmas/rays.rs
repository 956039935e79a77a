//! Describes some lists and their values by a few rays: lists that grow by equal steps, while the
//! value does too.

use std::collections::BTreeMap;

use itertools::Itertools;

use crate::logic::term::{PartialValue, Term, Var};

/// A list's items.
pub type Point = Vec<i64>;

const MOST_RAYS: usize = 64;
/// A ray must be seen at this many points.
const FEWEST_POINTS: usize = 3;
/// A long step has too many parts to try them all.
const MOST_PARTS: usize = 4_096;

struct Ray {
    start: Point,
    /// All zeros for a single point.
    step: Point,
    value: i64,
    slope: i64,
}

fn moved(point: &Point, step: &Point, times: i64) -> Point {
    point.iter().zip(step).map(|(item, step)| item + times * step).collect()
}

pub struct Described {
    /// Over the first variable.
    pub formula: PartialValue,
    /// Each ray's items, over the second variable.
    pub lists: Vec<Vec<Term>>,
}

/// Each ray's step is part of `step`, or a fraction of that. A list that is
/// on no ray must be much smaller than `top`, or there are probably endless others like it.
pub fn describe(values: &BTreeMap<Point, i64>, step: &Point, top: &Point) -> Option<Described> {
    let mut left = values.clone();
    let mut rays = Vec::new();
    while let Some((start, value)) = left
        .iter()
        .min_by_key(|(point, _)| point.iter().sum::<i64>())
        .map(|(point, value)| (point.clone(), *value))
    {
        let along = |step: &Point| {
            let later = (0..)
                .map_while(|times| values.get(&moved(&start, step, times)).copied())
                .collect_vec();
            let slope = later.get(1)? - value;
            let is_linear = later.iter().tuple_windows().all(|(a, b)| b - a == slope);
            (is_linear && later.len() >= FEWEST_POINTS).then(|| (later.len(), step.clone(), slope))
        };
        let longest = steps(step, start.len()).iter().filter_map(along).max();
        let is_early = 2 * start.iter().max().unwrap_or(&0) <= *top.iter().max()?;
        let (count, step, slope) =
            longest.or_else(|| is_early.then(|| (1, vec![0; start.len()], 0)))?;
        for times in 0..count as i64 {
            left.remove(&moved(&start, &step, times));
        }
        rays.push(Ray { start, step, value, slope });
        if rays.len() > MOST_RAYS {
            return None;
        }
    }
    let formula = rays.iter().map(Ray::formula).reduce(|others, ray| ray.or_else(&others))?;
    Some(Described { formula, lists: rays.iter().map(Ray::items).collect() })
}

fn steps(step: &Point, length: usize) -> Vec<Point> {
    let largest = step.iter().copied().max().unwrap_or(0).min(1 << 10);
    let fractions = |part: Point| {
        let divisors = (1..=largest)
            .filter(|divisor| part.iter().all(|item| item % divisor == 0))
            .collect_vec();
        divisors.into_iter().map(move |divisor| part.iter().map(|item| item / divisor).collect())
    };
    let parts = step.iter().copied().combinations(length).take(MOST_PARTS);
    let parts = parts.filter(|part| part.iter().any(|item| *item > 0));
    parts.filter(|part| part.iter().all(|item| *item >= 0)).unique().flat_map(fractions).collect()
}

impl Ray {
    fn items(&self) -> Vec<Term> {
        let item =
            |(start, step): (&i64, &i64)| Term::from(Var(1)).scaled(&(*step).into()).plus(*start);
        self.start.iter().zip(&self.step).map(item).collect()
    }

    fn formula(&self) -> PartialValue {
        let list = Term::from(Var(0));
        let beyond = |index: usize| list.item(&Term::int(index)).plus(-self.start[index]);
        let mut domain = vec![list.length().equals(&Term::int(self.start.len()))];
        let Some(leading) = self.step.iter().position(|step| *step > 0) else {
            domain.extend((0..self.start.len()).map(|index| beyond(index).is_zero()));
            return PartialValue { domain: Term::all(domain), value: Term::int(self.value) };
        };
        let (distance, unit) = (beyond(leading), self.step[leading]);
        domain.extend([distance.is_non_negative(), distance.remainder(&Term::int(unit)).is_zero()]);
        domain.extend((0..self.start.len()).map(|index| {
            beyond(index).scaled(&unit.into()).equals(&distance.scaled(&self.step[index].into()))
        }));
        let gain = match self.slope % unit {
            0 => distance.scaled(&(self.slope / unit).into()),
            _ => distance.quotient(&Term::int(unit)).scaled(&self.slope.into()),
        };
        PartialValue { domain: Term::all(domain), value: gain.plus(self.value) }
    }
}
