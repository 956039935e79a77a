//! Quadratic forms: values that are one divided by a small number, and truths that lie where one is 0.
//! Floating point only suggests the coefficients, and the table then tests them exactly.

use itertools::Itertools;

use super::exceptions::tested;
use super::{Formula, SampleTable};
use crate::language::operator::Comparison;
use crate::logic::term::Op;
use crate::tactics::enumeration::Operation::*;

const MOST_COLUMNS: usize = 4;
const MOST_POINTS: usize = 2_000;
const LARGEST_DIVISOR: i64 = 12;
const LARGEST_COEFFICIENT: i64 = 64;

pub fn fits(table: &SampleTable) -> Vec<Formula> {
    let columns = (0..table.columns.len()).map(Formula::Column).collect_vec();
    if !table.names_points || columns.len() > MOST_COLUMNS {
        return Vec::new();
    }
    let mut choices = vec![columns.clone()];
    if let [x, y] = &columns[..] {
        choices.push(
            [Op::Min, Op::Max].map(|op| Formula::applied(&Of(op), x.clone(), y.clone())).to_vec(),
        );
    }
    let of = |variables: &Vec<Formula>| match table.is_of_truths {
        true => conics(table, &monomials(variables)),
        false => quotients(table, &monomials(variables)),
    };
    let candidates = choices.iter().map(of);
    candidates.filter_map(|all| all.iter().find_map(|own| tested(table, own).ok())).collect()
}

/// The highest degree first, and 1 last.
fn monomials(variables: &[Formula]) -> Vec<Formula> {
    let product = |pair: Vec<&Formula>| match pair[0] == pair[1] {
        true => pair[0].clone().then(Square),
        false => Formula::applied(&Of(Op::Product), pair[0].clone(), pair[1].clone()),
    };
    let products = variables.iter().combinations_with_replacement(2).map(product);
    products.chain(variables.iter().cloned()).chain([Formula::Number(1)]).collect()
}

fn quotients(table: &SampleTable, monomials: &[Formula]) -> Vec<Formula> {
    let points = (table.early()..table.near()).step_by(table.near() / MOST_POINTS + 1);
    let rows = points.map(|index| row(table, index, monomials, table.values()[index]));
    let Some(real) = rows.collect::<Option<_>>().and_then(least_squares) else { return Vec::new() };
    // Rounding down takes up to the divisor from the constant.
    let attempts =
        (1..=LARGEST_DIVISOR).flat_map(|divisor| (0..divisor).map(move |added| (divisor, added)));
    let attempt = |(divisor, added): (i64, i64)| {
        let sum = sum(monomials, &scaled(&real, divisor)?)?.then(Plus(added));
        Some(if divisor == 1 { sum } else { sum.then(Quotient(divisor)) })
    };
    attempts.filter_map(attempt).collect()
}

/// Each monomial of degree 2 in turn is written in terms of those after it.
fn conics(table: &SampleTable, monomials: &[Formula]) -> Vec<Formula> {
    let points = (0..table.near())
        .filter(|index| table.values()[*index] == 1)
        .take(MOST_POINTS)
        .collect_vec();
    let late = &points[points.len() / 4..];
    let of_first = |first: usize| {
        let (own, others) = (&monomials[first], &monomials[first + 1..]);
        let rows =
            late.iter().map(|index| row(table, *index, others, own.value(table.point(*index))?));
        let real = least_squares(rows.collect::<Option<_>>()?)?;
        let equation = |factor: i64| {
            let right = sum(others, &scaled(&real, factor)?)?;
            Some(own.clone().then(Times(factor)).compare(Comparison::Equal, right))
        };
        Some((1..=LARGEST_DIVISOR).filter_map(equation).collect_vec())
    };
    let products = monomials.len() - table.columns.len() - 1;
    (0..products).filter_map(of_first).flatten().collect()
}

/// The monomials at a point, and then what they are to add up to.
fn row(table: &SampleTable, index: usize, monomials: &[Formula], wanted: i64) -> Option<Vec<f64>> {
    let each = monomials.iter().map(|own| own.value(table.point(index)));
    each.chain([Some(wanted)]).map(|value| Some(value? as f64)).collect()
}

/// By Gram and Schmidt. `None` if the rows do not fix the coefficients.
fn least_squares(rows: Vec<Vec<f64>>) -> Option<Vec<f64>> {
    let count = rows.first()?.len() - 1;
    (rows.len() > count + 2).then_some(())?;
    let mut columns =
        (0..=count).map(|place| rows.iter().map(|row| row[place]).collect_vec()).collect_vec();
    let dot = |a: &[f64], b: &[f64]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f64>();
    let mut shares = vec![vec![0.0; count + 1]; count];
    for place in 0..count {
        let (own, later) = columns[place..].split_first_mut()?;
        let norm = Some(dot(own, own)).filter(|norm| *norm > 1e-6)?;
        for (other, share) in later.iter_mut().zip(&mut shares[place][place + 1..]) {
            *share = dot(own, other) / norm;
            other.iter_mut().zip(&*own).for_each(|(other, own)| *other -= *share * own);
        }
    }
    let mut solution = vec![0.0; count];
    for place in (0..count).rev() {
        solution[place] = shares[place][count] - dot(&shares[place][..count], &solution);
    }
    Some(solution)
}

/// `None` unless all but the constant are then nearly small integers.
fn scaled(real: &[f64], factor: i64) -> Option<Vec<i64>> {
    let whole = |(place, own): (usize, &f64)| {
        let exact = own * factor as f64;
        let is_near = (exact - exact.round()).abs() < 0.1 || place + 1 == real.len();
        (is_near && exact.abs() <= LARGEST_COEFFICIENT as f64).then(|| exact.round() as i64)
    };
    real.iter().enumerate().map(whole).collect()
}

/// With the added parts first.
fn sum(monomials: &[Formula], factors: &[i64]) -> Option<Formula> {
    let parts = monomials.iter().zip(factors).filter(|(_, factor)| **factor != 0);
    let add = |sum: Formula, (own, factor): (&Formula, &i64)| {
        let multiple = own.clone().then(Times(factor.abs()));
        Formula::applied(if *factor > 0 { &Add } else { &Subtract }, sum, multiple)
    };
    let sorted = parts.sorted_by_key(|(_, factor)| **factor < 0);
    (sorted.len() > 0).then(|| sorted.fold(Formula::Number(0), add))
}
