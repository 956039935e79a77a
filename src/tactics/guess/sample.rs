//! The few points that terms are tried on, and sets of them.

use std::ops::{BitAnd, BitOr, Sub};

use super::SampleTable;

/// Points of a sample, by their place in it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Points([u64; 8]);

impl Points {
    pub const MOST: usize = 512;

    #[inline]
    pub fn such_that<T>(items: &[T], test: impl Fn(usize, &T) -> bool) -> Self {
        let mut words = [0; 8];
        for (index, (word, items)) in words.iter_mut().zip(items.chunks(64)).enumerate() {
            *word = items
                .iter()
                .enumerate()
                .fold(0, |word, (bit, item)| word | u64::from(test(64 * index + bit, item)) << bit);
        }
        Self(words)
    }

    #[inline]
    pub fn count(self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    pub fn of(places: impl Iterator<Item = usize>) -> Self {
        let mut points = Self::default();
        places.for_each(|place| points.0[place / 64] |= 1 << (place % 64));
        points
    }

    pub fn has(self, place: usize) -> bool {
        self.0[place / 64] >> (place % 64) & 1 == 1
    }

    /// Ascending.
    pub fn places(self) -> impl Iterator<Item = usize> {
        (0..Self::MOST).filter(move |place| self.has(*place))
    }

    pub fn is_empty(self) -> bool {
        self == Self::default()
    }
}

macro_rules! wordwise {
    ($($name:ident $method:ident $combine:expr;)*) => {$(
        impl $name for Points {
            type Output = Self;
            #[inline]
            fn $method(self, other: Self) -> Self {
                Self(std::array::from_fn(|index| $combine(self.0[index], other.0[index])))
            }
        }
    )*};
}
wordwise! {
    BitAnd bitand |a: u64, b: u64| a & b;
    BitOr bitor |a: u64, b: u64| a | b;
    Sub sub |a: u64, b: u64| a & !b;
}

/// Indices into a table.
#[derive(Clone)]
pub struct Sample(pub Vec<usize>);

impl Sample {
    /// Past the early points, so that exceptions do not hide the rule.
    pub fn few_late(table: &SampleTable) -> Self {
        Self::spread(table, 0, table.early(), 56)
    }

    /// The first points, where the special cases are, and others of every size.
    pub fn many(table: &SampleTable) -> Self {
        Self::spread(table, 96, 96, 416)
    }

    /// Takes the points before `first`, and more from `rest` on: as many true as false, if it can.
    fn spread(table: &SampleTable, first: usize, rest: usize, count: usize) -> Self {
        let mut chosen: Vec<_> = (0..first.min(table.near())).collect();
        let later = |value: Option<i64>| -> Vec<_> {
            (rest..table.near())
                .filter(|index| value.is_none_or(|value| table.values()[*index] == value))
                .collect()
        };
        let pools = if table.is_of_truths {
            vec![later(Some(1)), later(Some(0))]
        } else {
            vec![later(None)]
        };
        let wanted = (count - first) / pools.len();
        for pool in pools {
            // The golden ratio spreads the draws evenly without lining up with any period.
            let draw = |step: usize| {
                pool[((step as f64 * 0.618_033_988_749_895).fract().powi(3) * pool.len() as f64)
                    as usize]
            };
            let mut drawn: Vec<_> =
                if pool.len() <= wanted { pool.clone() } else { (1..=wanted).map(draw).collect() };
            drawn.sort_unstable();
            drawn.dedup();
            chosen.extend(drawn);
        }
        chosen.extend(table.near()..table.len());
        chosen.truncate(Points::MOST);
        Self(chosen)
    }

    /// Says whether any of the points was new, and had room.
    pub fn learn(&mut self, points: &[usize]) -> bool {
        let before = self.0.len();
        for point in points {
            if self.0.len() < Points::MOST && !self.0.contains(point) {
                self.0.push(*point);
            }
        }
        self.0.len() > before
    }

    pub fn values(&self, table: &SampleTable) -> Vec<i64> {
        self.0.iter().map(|index| table.values()[*index]).collect()
    }

    pub fn all(&self) -> Points {
        Points::such_that(&self.0, |_, _| true)
    }
}
