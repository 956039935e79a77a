//! The terms of one family on one sample, and those of them that give the table's values outright.

use std::hash::Hasher;

use rustc_hash::{FxHashMap, FxHasher};

use super::sample::Sample;
use super::{Formula, SampleTable};
use crate::language::operator::Comparison;
use crate::logic::term::Op;
use crate::tactics::enumeration::{Atom, Bank, Operation, Outside, UNDEFINED};

const MOST_FITS: usize = 6;
const MOST_EQUATIONS: usize = 150;

pub struct Terms<'a> {
    pub bank: Bank,
    operations: &'a [Operation],
    atoms: Vec<Formula>,
    /// The table's values on the sample.
    pub wanted: Vec<i64>,
}

/// With the size at which each enters the search.
fn atoms(table: &SampleTable, operations: &[Operation]) -> Vec<(Formula, usize)> {
    let columns = || (0..table.columns.len()).map(Formula::Column);
    let sizes = (0..).map(|index| 1 + usize::from(table.compounds.contains(&index)));
    let mut atoms: Vec<_> = columns().zip(sizes).chain([(Formula::Number(1), 1)]).collect();
    atoms.extend(
        [0, 2].iter().chain(&table.constants).map(|constant| (Formula::Number(*constant), 2)),
    );
    if table.names_points {
        // Where heaps start at 1, formulas tend to be about the heap less 1.
        let least = |column: usize| {
            (0..table.len()).map(|index| table.point(index)[column]).min().unwrap_or(0)
        };
        atoms.extend(
            columns()
                .zip(0..)
                .filter(|(_, index)| least(*index) == 1)
                .map(|(column, _)| (column.then(Operation::Plus(-1)), 1)),
        );
    }
    if table.names_points && table.coordinates().len() > 1 {
        // A formula for a symmetric game tends to be about these.
        let is_wanted = |fold: &Operation| {
            operations.contains(fold)
                && (table.coordinates().len() > 2
                    || matches!(fold, Operation::Of(Op::Min | Op::Max)))
        };
        let folds = [
            Operation::Add,
            Operation::Of(Op::Xor),
            Operation::Of(Op::Min),
            Operation::Of(Op::Max),
        ]
        .into_iter()
        .filter(is_wanted);
        atoms
            .extend(folds.filter_map(|fold| Some((Formula::fold(&fold, table.coordinates())?, 2))));
    }
    atoms
}

impl<'a> Terms<'a> {
    pub fn new(
        table: &SampleTable,
        sample: &Sample,
        operations: &'a [Operation],
        most: usize,
    ) -> Self {
        Self::with_atoms(table, sample, operations, &[], most)
    }

    /// `further` are terms that enter early, each at the size beside it.
    pub fn with_atoms(
        table: &SampleTable,
        sample: &Sample,
        operations: &'a [Operation],
        further: &[(Formula, usize)],
        most: usize,
    ) -> Self {
        let atoms = [&atoms(table, operations), further].concat();
        let on_sample = |(formula, size): &(Formula, usize)| Atom {
            values: sample
                .0
                .iter()
                .map(|index| formula.value(table.point(*index)).unwrap_or(UNDEFINED))
                .collect(),
            size: *size,
            is_small: match formula {
                Formula::Column(index) => table.exponents.contains(index),
                _ => matches!(formula, Formula::Number(_)),
            },
        };
        Self {
            bank: Bank::new(
                &atoms.iter().map(on_sample).collect::<Vec<_>>(),
                operations,
                Outside::Undefined,
                most,
            ),
            operations,
            atoms: atoms.into_iter().map(|(formula, _)| formula).collect(),
            wanted: sample.values(table),
        }
    }

    pub fn formula(&self, index: usize) -> Formula {
        self.bank.build(index, &|atom| self.atoms[atom].clone(), &Formula::applied)
    }

    /// The simplest formulas with the wanted values. The last operation is not enumerated but
    /// solved for, so that a sum or nim-sum may be twice as large as the bank's terms.
    pub fn fits(&self) -> Vec<Formula> {
        let bank = &self.bank;
        let wanted = &self.wanted;
        let mut fits: Vec<_> =
            bank.find(wanted).map(|index| self.formula(index)).into_iter().collect();
        let small = 0..bank.of_size(2).end;
        let (unary, binary): (Vec<_>, Vec<_>) =
            self.operations.iter().partition(|operation| operation.is_unary());
        let mut rest = Vec::new();
        for index in 0..bank.len() {
            let values = bank.values(index);
            let known = fits.len();
            let gives = |operation: &Operation, others: &[i64]| {
                values.iter().zip(others).zip(wanted).all(|((a, b), wanted)| {
                    *a != UNDEFINED && *b != UNDEFINED && operation.apply(*a, *b) == Some(*wanted)
                })
            };
            let shift = wanted
                .first()
                .zip(values.first())
                .and_then(|(wanted, own)| wanted.checked_sub(*own))
                .filter(|shift| shift.unsigned_abs() <= 100);
            let shift = shift.map(Operation::Plus);
            for operation in unary.iter().copied().chain(&shift) {
                if gives(operation, values) {
                    fits.push(self.formula(index).then(operation.clone()));
                }
            }
            for &operation in &binary {
                let inverse = match operation {
                    Operation::Add => Some((&Operation::Subtract, wanted.as_slice(), values)),
                    Operation::Subtract => Some((&Operation::Subtract, values, wanted.as_slice())),
                    Operation::Of(Op::Xor) => Some((operation, values, wanted.as_slice())),
                    _ => None,
                };
                let other = match inverse {
                    Some((inverse, a, b)) => {
                        rest.clear();
                        rest.extend(a.iter().zip(b).map_while(|(a, b)| inverse.apply(*a, *b)));
                        bank.find(&rest).filter(|other| gives(operation, bank.values(*other)))
                    }
                    None => small.clone().find(|other| gives(operation, bank.values(*other))),
                };
                fits.extend(other.map(|other| {
                    Formula::applied(operation, self.formula(index), self.formula(other))
                }));
            }
            if fits.len() > known {
                fits.sort_by_key(Formula::size);
                fits.dedup();
                fits.truncate(MOST_FITS);
            }
            if fits.len() == MOST_FITS && bank.size(index) > fits[0].size() {
                break;
            }
        }
        fits
    }

    /// Equations that hold at every true point of the sample, each with the number of false points
    /// at which it holds too. The most telling come first.
    pub fn equations(&self) -> Vec<(Formula, usize)> {
        let mut simplest: FxHashMap<u64, usize> = FxHashMap::default();
        let mut found = Vec::new();
        for index in 0..self.bank.len() {
            let values = self.bank.values(index);
            let mut hasher = FxHasher::default();
            values
                .iter()
                .zip(&self.wanted)
                .filter(|(_, truth)| **truth == 1)
                .for_each(|(value, _)| hasher.write_i64(*value));
            let first = *simplest.entry(hasher.finish()).or_insert(index);
            let agreeing = values
                .iter()
                .zip(self.bank.values(first))
                .zip(&self.wanted)
                .filter(|((a, b), truth)| a == b && **truth == 0)
                .count();
            found.extend((first != index).then_some((first, index, agreeing)));
        }
        found.sort_by_key(|(first, second, agreeing)| {
            2 * (self.bank.size(*first) + self.bank.size(*second)) + agreeing
        });
        let equation = |(first, second, agreeing): (usize, usize, usize)| {
            let (a, b) = match (self.formula(first), self.formula(second)) {
                (
                    Formula::Number(0),
                    Formula::Applied(Operation::Subtract | Operation::Distance, sides),
                ) => (sides[0].clone(), sides[1].clone()),
                (number @ Formula::Number(_), other) => (other, number),
                sides => sides,
            };
            (a.compare(Comparison::Equal, b), agreeing)
        };
        found.into_iter().take(MOST_EQUATIONS).map(equation).collect()
    }
}
