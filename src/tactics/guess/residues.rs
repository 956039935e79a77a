//! Formulas that look the value up by residues: periodic and arithmetic-periodic ones among them.

use super::exceptions::{excepting, tested};
use super::sample::Sample;
use super::terms::Terms;
use super::{Formula, SampleTable};
use crate::language::operator::Comparison;
use crate::logic::term::Op;
use crate::search::sequence;
use crate::tactics::enumeration::Operation::{self, *};

const LARGEST_MODULUS: i64 = 36;
const LARGEST_MODULUS_OF_TWO: i64 = 8;
/// For a lookup by every heap.
const MOST_RESIDUES: usize = 260;
const KEYS: usize = 120;
const PAIRED_KEYS: usize = 20;

/// From heap `start` on, `period` more adds `saltus` to the value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Repetition {
    pub start: i64,
    pub period: usize,
    pub saltus: i64,
}

/// Of a table of consecutive heaps.
pub fn repetition(table: &SampleTable) -> Option<Repetition> {
    let values = &table.values()[..table.near()];
    values.first()?;
    let first = *table.point(0).first()?;
    if table.columns.len() != 1
        || table.point(values.len() - 1)[0] - first + 1 != values.len() as i64
    {
        return None;
    }
    let steps: Vec<_> = values.windows(2).map(|pair| pair[1] - pair[0]).collect();
    let (preperiod, period) =
        sequence::observed_period(values).or_else(|| sequence::observed_period(&steps))?;
    Some(Repetition {
        start: first + preperiod as i64,
        period,
        saltus: values[preperiod + period] - values[preperiod],
    })
}

/// The repetition written out, with its exceptions.
pub fn periodic(
    table: &SampleTable,
    Repetition { start, period, saltus }: Repetition,
) -> Option<Formula> {
    let heap = Formula::Column(0);
    let modulus = period as i64;
    let trend = match saltus {
        0 => None,
        _ if saltus % modulus == 0 => Some(heap.clone().then(Times(saltus / modulus))),
        _ => Some(heap.clone().then(Quotient(modulus)).then(Times(saltus))),
    };
    let offset = table.point(0)[0];
    let of_residue = |residue: i64| {
        let heap = start + (residue - start).rem_euclid(modulus);
        table.values()[(heap - offset) as usize]
            .checked_sub(trend.as_ref().map_or(Some(0), |trend| trend.value(&[heap]))?)
    };
    let repeating =
        by_residues(table, &[heap], modulus, (0..modulus).map(of_residue).collect::<Option<_>>()?)?;
    let formula = trend.map_or(repeating.clone(), |trend| Formula::applied(&Add, trend, repeating));
    let misses: Vec<_> = table.misses(&formula).collect();
    misses.iter().all(|miss| *miss < table.near()).then(|| excepting(table, formula, &misses))
}

/// `values` runs through the keys' residues in dictionary order.
fn by_residues(
    table: &SampleTable,
    keys: &[Formula],
    modulus: i64,
    values: Vec<i64>,
) -> Option<Formula> {
    let least = *values.iter().min()?;
    let greatest = *values.iter().max()?;
    let residues: Vec<_> = keys.iter().map(|key| key.clone().then(Residue(modulus))).collect();
    if !table.is_of_truths {
        let index = residues
            .into_iter()
            .reduce(|a, b| Formula::applied(&Add, a.then(Times(modulus)), b))?;
        return match greatest.checked_sub(least)? {
            0 => Some(Formula::Number(least)),
            _ if (0..).zip(&values).all(|(place, value)| place == *value) => Some(index),
            1..65_536 => Some(Formula::Lookup(values, index.into())),
            _ => None,
        };
    }
    let rarer = i64::from(2 * values.iter().sum::<i64>() <= values.len() as i64);
    let row = |place: i64| {
        (0..keys.len() as u32).rev().map(|key| place / modulus.pow(key) % modulus).collect()
    };
    let rows: Vec<_> = (0..)
        .zip(&values)
        .filter(|(_, value)| **value == rarer)
        .map(|(place, _)| row(place))
        .collect();
    let is_rarer = if rows.is_empty() {
        Formula::any([])
    } else {
        Formula::Among(Comparison::In, residues, rows)
    };
    Some(if rarer == 1 { is_rarer } else { is_rarer.negated() })
}

/// The simplest lookup by the residue of a small term, of two, or of every heap.
pub fn lookup(table: &SampleTable, sample: &Sample) -> Option<Formula> {
    let operations = [
        Add,
        Subtract,
        Of(Op::Min),
        Of(Op::Max),
        Distance,
        Of(Op::Xor),
        Operation::multiplicity(2),
        Operation::log(2),
        Of(Op::Popcount),
    ];
    let terms = Terms::new(table, sample, &operations, KEYS);
    let keys: Vec<_> = (0..terms.bank.len())
        .map(|index| terms.formula(index))
        .filter(|key| !matches!(key, Formula::Number(_)))
        .collect();
    let alone = keys.iter().map(|key| (vec![key.clone()], LARGEST_MODULUS));
    let pairs = (0..keys.len().min(PAIRED_KEYS)).flat_map(|b| (0..b).map(move |a| (a, b)));
    let together =
        pairs.map(|(a, b)| (vec![keys[a].clone(), keys[b].clone()], LARGEST_MODULUS_OF_TWO));
    let count = table.coordinates().len();
    let largest = (MOST_RESIDUES as f64).powf(1.0 / count as f64) as i64;
    let of_all =
        (count > 2 && table.names_points).then(|| (table.coordinates().collect(), largest));
    let fit = |keys: &[Formula], modulus: i64| {
        let mut values = vec![None; modulus.pow(keys.len() as u32) as usize];
        for index in sample
            .0
            .iter()
            .copied()
            .filter(|index| *index >= table.early())
            .chain(table.early()..table.len().min(4_000))
        {
            let place = keys.iter().try_fold(0, |place, key| {
                Some(place * modulus + key.value(table.point(index))?.rem_euclid(modulus))
            })?;
            if *values[place as usize].get_or_insert(table.values()[index]) != table.values()[index]
            {
                return None;
            }
        }
        // A key that never comes round, such as a logarithm, would only list what has been seen.
        let comes_round = |key: &Formula| {
            sample.0.iter().any(|index| key.value(table.point(*index)) >= Some(2 * modulus))
        };
        let values = values.into_iter().map(|value| value.unwrap_or(0)).collect();
        (table.is_whole || keys.iter().all(comes_round))
            .then(|| by_residues(table, keys, modulus, values))?
    };
    let mut fits: Vec<_> = alone
        .chain(together)
        .chain(of_all)
        .filter_map(|(keys, largest)| (2..=largest).find_map(|modulus| fit(&keys, modulus)))
        .collect();
    fits.sort_by_key(Formula::size);
    fits.iter().take(8).filter_map(|formula| tested(table, formula).ok()).min_by_key(Formula::size)
}
