//! A box of points as straight runs, each short enough for one block of lanes.

use super::machine::{LANES, Progression};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Order {
    Dictionary,
    /// Dictionary order, except that the last two coordinates go by their total first.
    ByTotal,
    /// Dictionary order within one strip after another, each this wide in the last coordinate. A strip
    /// stays in the cache while moves read it at scattered places.
    Strips(i64),
    /// Dictionary order on two coordinates, leaving out the points whose second is the smaller.
    UpperHalf,
}

#[derive(Clone, Debug)]
pub struct Stretch {
    pub coordinates: Vec<Progression>,
    pub length: usize,
}

impl Stretch {
    pub fn point(&self, lane: usize) -> impl Iterator<Item = i64> {
        self.coordinates.iter().map(move |(first, step)| first + step * lane as i64)
    }
}

/// The points from `lows` up to below `ends`. By total, there must be several coordinates and no lower bounds.
pub fn stretches(
    lows: &[i64],
    ends: &[i64],
    order: Order,
) -> impl Iterator<Item = Stretch> + Send + use<> {
    let (lows, ends, last) = (lows.to_vec(), ends.to_vec(), ends.len() - 1);
    let width = if let Order::Strips(width) = order { width as usize } else { usize::MAX };
    (lows[last]..ends[last]).step_by(width).flat_map(move |low| {
        let mut lows = lows.clone();
        let mut ends = ends.clone();
        (lows[last], ends[last]) = (low, ends[last].min(low.saturating_add_unsigned(width as u64)));
        runs_of_strip(lows, ends, order)
    })
}

fn runs_of_strip(
    lows: Vec<i64>,
    ends: Vec<i64>,
    order: Order,
) -> impl Iterator<Item = Stretch> + Send {
    let last = ends.len() - 1;
    // The odometer counts through all but the last coordinate; by total, its last wheel is the total.
    let mut limits = ends[..last].to_vec();
    if order == Order::ByTotal {
        limits[last - 1] += ends[last] - 1;
    }
    let start = lows[..last].to_vec();
    let restart = lows.clone();
    let is_empty = lows.iter().zip(&ends).any(|(low, end)| low >= end);
    let prefixes = std::iter::successors(Some(start).filter(|_| !is_empty), move |prefix| {
        let wheel = (0..last).rfind(|wheel| prefix[*wheel] + 1 < limits[*wheel])?;
        Some([&prefix[..wheel], &[prefix[wheel] + 1], &restart[wheel + 1..last]].concat())
    });
    prefixes.flat_map(move |prefix| {
        let mut coordinates: Vec<Progression> = prefix.iter().map(|fixed| (*fixed, 0)).collect();
        let length = if order != Order::ByTotal {
            let low = if order == Order::UpperHalf { prefix[0] } else { lows[last] };
            coordinates.push((low, 1));
            ends[last] - low
        } else {
            let total = prefix[last - 1];
            let first = (total - ends[last] + 1).max(0);
            coordinates[last - 1] = (first, 1);
            coordinates.push((total - first, -1));
            total.min(ends[last - 1] - 1) - first + 1
        };
        (0..length).step_by(LANES).map(move |offset| Stretch {
            coordinates: coordinates
                .iter()
                .map(|(first, step)| (first + step * offset, *step))
                .collect(),
            length: LANES.min((length - offset) as usize),
        })
    })
}
