//! Quadratic irrationals whose Beatty sequences a table seems to follow.
//! Floating point is safe here, since it only suggests what exact arithmetic then tests.

use super::SampleTable;
use crate::tactics::enumeration::Slope;

const FEWEST_POINTS: usize = 12;
const WIDEST_INTERVAL: f64 = 0.01;
const MOST_SLOPES: usize = 2;

/// The simplest few, leaving out those that φ gives.
pub fn suggested_by(table: &SampleTable) -> Vec<Slope> {
    let is_descending = |index: usize| matches!(table.point(index), [a, b] if a > b);
    let true_points = || (0..table.near()).filter(|index| table.values()[*index] == 1);
    // A pair and its mirror image have one rank.
    let is_kept =
        3 * true_points().filter(|index| is_descending(*index)).count() > 2 * true_points().count();
    let is_true = |index: usize| table.values()[index] == 1 && is_descending(index) == is_kept;
    let points = (0..table.near()).filter(|index| !table.is_of_truths || is_true(*index));
    let columns = table.columns.len();
    // Each row has the quantities of one point, any of which may be a floor of a multiple of another.
    let quantities = |(rank, index): (usize, usize)| match (table.point(index), table.is_of_truths)
    {
        (point, false) => [point, &[table.values()[index]]].concat(),
        ([heap], true) => vec![*heap, rank as i64],
        ([a, b], true) => vec![*a.min(b), *a.max(b), (a - b).abs(), rank as i64],
        (point, true) => point.to_vec(),
    };
    let rows: Vec<_> = points.enumerate().map(quantities).collect();
    let late = &rows[rows.len() / 8..];
    let count = if late.len() < FEWEST_POINTS || columns > 4 { 0 } else { late[0].len() };
    let mut slopes = Vec::new();
    for (floor, factor) in
        (0..count).flat_map(|a| (0..count).map(move |b| (a, b))).filter(|(a, b)| a != b)
    {
        for (raised, shifted) in [(0, 0), (-1, 0), (1, 0), (0, 1), (0, -1), (-1, 1)] {
            let pairs = late
                .iter()
                .map(|row| ((row[floor] + raised) as f64, (row[factor] + shifted) as f64));
            let (low, high) = pairs.filter(|(_, factor)| *factor > 0.0).fold(
                (0.0, f64::INFINITY),
                |(low, high): (f64, f64), (floor, factor)| {
                    (low.max(floor / factor), high.min((floor + 1.0) / factor))
                },
            );
            slopes.extend(simplest_between(low, high));
        }
    }
    slopes.sort_by_key(|slope| (height(*slope), slope.whole, slope.surd, slope.radicand));
    slopes.dedup();
    slopes
        .into_iter()
        .take(MOST_SLOPES)
        .filter(|slope| slope.radicand != 5 || slope.denominator > 2)
        .collect()
}

fn height(slope: Slope) -> u16 {
    slope.whole.unsigned_abs()
        + 2 * slope.surd.unsigned_abs()
        + slope.radicand / 2
        + slope.denominator
}

/// `None` if the interval is empty, too wide to tell, or is explained by a simple fraction.
pub fn simplest_between(low: f64, high: f64) -> Option<Slope> {
    let has_fraction =
        (1..=12).map(f64::from).any(|parts| (low * parts - 1e-9).ceil() <= high * parts + 1e-9);
    if low >= high || high - low > WIDEST_INTERVAL || high > 1000.0 || has_fraction {
        return None;
    }
    let radicands =
        (2..=101u16).filter(|radicand| (2..=10).all(|root| radicand % (root * root) != 0));
    let shapes = radicands.flat_map(|radicand| {
        [1, -1, 2, 3]
            .into_iter()
            .flat_map(move |surd| (1..=18).map(move |denominator| (radicand, surd, denominator)))
    });
    let fits = |(radicand, surd, denominator): (u16, i16, u16)| {
        let root = f64::from(surd) * f64::from(radicand).sqrt();
        let whole = (low * f64::from(denominator) - root).ceil();
        (whole + root < high * f64::from(denominator)).then_some(Slope {
            whole: whole as i16,
            surd,
            radicand,
            denominator,
        })
    };
    shapes.filter_map(fits).min_by_key(|slope| height(*slope))
}
