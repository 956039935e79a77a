//! Sets of operations that go together. Each is searched alone, which keeps the search small and
//! keeps a formula to one numeration, as the automata need.

use itertools::{Itertools, iproduct};

use super::primes::Arithmetical;
use super::{Formula, SampleTable, Thoroughness, residues, slopes};
use crate::logic::term::Op;
use crate::tactics::enumeration::Operation::{self, *};
use crate::tactics::enumeration::Slope;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FamilyKind {
    Sums,
    Linear,
    Binary,
    Golden,
    Digits {
        base: i64,
    },
    Multiples {
        radicand: u16,
    },
    Products,
    /// Of every heap by one modulus.
    Residues {
        modulus: i64,
    },
    /// What each heap is worth alone.
    Heaps,
    Parameters,
    Primes,
}

pub struct Family {
    pub kind: FamilyKind,
    /// The likeliest first.
    pub operations: Vec<Operation>,
    /// Terms that are likelier than their length suggests, each with the size at which it enters the search.
    pub atoms: Vec<(Formula, usize)>,
}

impl FamilyKind {
    /// Whether its atoms do the work, so that a deeper search would find little more.
    pub fn is_shallow(self) -> bool {
        matches!(self, Self::Residues { .. } | Self::Heaps | Self::Primes)
    }
}

impl Family {
    /// With the operations that all families share.
    fn new(kind: FamilyKind, own: impl IntoIterator<Item = Operation>) -> Self {
        let shared = [Plus(1), Plus(-1), Subtract, Add, Of(Op::Min), Of(Op::Max)];
        let mut operations: Vec<_> = own.into_iter().chain(shared).collect();
        // Where both fit, `y - x` reads better than `abs(x - y)`.
        operations.sort_by_key(|operation| *operation == Distance);
        Self { kind, operations, atoms: Vec::new() }
    }

    fn with(mut self, size: usize, atoms: impl IntoIterator<Item = Formula>) -> Self {
        self.atoms.extend(atoms.into_iter().map(|atom| (atom, size)));
        self
    }

    fn linear(moduli: &[i64]) -> Self {
        let divisions = moduli.iter().flat_map(|modulus| [Residue(*modulus), Quotient(*modulus)]);
        let own = [Distance, Times(2)].into_iter().chain(divisions).chain([Of(Op::Xor)]);
        Self::new(FamilyKind::Linear, own)
    }

    fn binary() -> Self {
        let own = [
            Operation::multiplicity(2),
            Of(Op::Xor),
            Of(Op::BitOr),
            Of(Op::BitAnd),
            Operation::log(2),
            Residue(2),
            Of(Op::Popcount),
            Operation::POWER_OF_TWO,
            Times(2),
            Quotient(2),
        ];
        Self::new(FamilyKind::Binary, own)
    }

    fn golden() -> Self {
        Self::new(FamilyKind::Golden, [FloorTimes(Slope::PHI), Distance, Of(Op::LeastSummand)])
    }

    fn digits(base: i64) -> Self {
        let own = [
            Operation::multiplicity(base),
            Operation::log(base),
            Residue(2),
            Residue(base),
            Quotient(base),
        ];
        Self::new(FamilyKind::Digits { base }, own)
    }

    fn multiples(slope: Slope, table: &SampleTable) -> Self {
        let own = [FloorTimes(slope), Distance, Residue(2), Residue(3), Residue(4), Residue(5)];
        let family = Self::new(FamilyKind::Multiples { radicand: slope.radicand }, own);
        let Some([x, y]) = table.coordinates().collect_array() else { return family };
        // The pairs of a game like Wythoff's are Beatty numbers, perhaps offset, of a fraction of their difference.
        let gap = Formula::applied(&Subtract, y, x);
        let mut atoms = Vec::new();
        for parts in 2..=4 {
            atoms.push(gap.clone().then(Quotient(parts)).then(FloorTimes(slope)));
            for (slope, offset) in iproduct!([Some(slope), slope.times(parts as i16)], 0..parts) {
                let multiple = slope.map(|slope| gap.clone().then(FloorTimes(slope)));
                atoms.extend(multiple.map(|own| own.then(Plus(offset)).then(Quotient(parts))));
            }
        }
        family.with(4, atoms)
    }

    fn residues(modulus: i64, table: &SampleTable) -> Self {
        let own = [Residue(modulus), Quotient(modulus), Times(modulus), Of(Op::Xor)];
        let of_each =
            |operation: Operation| table.coordinates().map(move |own| own.then(operation.clone()));
        let folded = iproduct!([Of(Op::Xor), Add], [Residue(modulus), Quotient(modulus)]);
        let folded = folded.filter_map(|(fold, each)| Formula::fold(&fold, of_each(each)));
        Self::new(FamilyKind::Residues { modulus }, own).with(2, folded)
    }

    /// `None` unless some heap alone has a period. In an unordered game only the last can be alone.
    fn heaps(table: &SampleTable) -> Option<Self> {
        let alone = |column: usize| {
            let axis = table.axis(column);
            residues::periodic(&axis, residues::repetition(&axis)?)
        };
        let formulas = (0..table.coordinates().len()).map(alone).collect_vec();
        let any = formulas.iter().flatten().next()?;
        let each = formulas.iter().zip(table.coordinates());
        let each = each.map(|(own, heap)| own.as_ref().unwrap_or(any).at(&[heap])).collect_vec();
        let folded = [Of(Op::Xor), Add].map(|fold| Formula::fold(&fold, each.clone()));
        Some(
            Self::new(FamilyKind::Heaps, [Of(Op::Xor)])
                .with(1, folded.into_iter().flatten())
                .with(2, each),
        )
    }

    fn parameters(table: &SampleTable) -> Self {
        let own = [
            Of(Op::Remainder),
            Of(Op::Quotient),
            Of(Op::Xor),
            Of(Op::Product),
            Residue(2),
            Times(2),
        ];
        let each = (table.coordinates().len()..table.columns.len()).map(Formula::Column);
        let moduli = each.clone().flat_map(|own| [own.clone(), own.then(Plus(1))]);
        let moduli = moduli.chain(Formula::fold(&Add, each));
        let divided = iproduct!(moduli, [Of(Op::Remainder), Of(Op::Quotient)]).flat_map(
            |(modulus, division)| {
                let each = table
                    .coordinates()
                    .map(|heap| Formula::applied(&division, heap, modulus.clone()));
                let each = each.collect_vec();
                Formula::fold(&Of(Op::Xor), each.clone()).into_iter().chain(each)
            },
        );
        Self::new(FamilyKind::Parameters, own).with(2, divided)
    }

    fn primes(table: &SampleTable) -> Self {
        use Arithmetical::*;
        let of = |function, number| Formula::Arithmetical(function, vec![number]);
        let pairs = table.coordinates().array_combinations();
        let common = pairs.map(|[a, b]| Formula::Arithmetical(Gcd, vec![a, b])).collect_vec();
        let numbers = table.coordinates().chain(common.clone()).flat_map(|number| {
            let plain = [Factors, DistinctFactors, Divisors, LeastFactor, GreatestFactor];
            let ranks =
                [LeastFactor, GreatestFactor].map(|own| of(PrimesUpTo, of(own, number.clone())));
            plain.map(|function| of(function, number.clone())).into_iter().chain(ranks)
        });
        let own = [Residue(2), Of(Op::Xor), Operation::multiplicity(2), Of(Op::Quotient)];
        Self::new(FamilyKind::Primes, own).with(1, common).with(2, numbers)
    }

    fn products(table: &SampleTable) -> Self {
        let own = [
            Of(Op::Quotient),
            Of(Op::Remainder),
            Of(Op::Product),
            Square,
            Of(Op::Isqrt),
            Distance,
            Quotient(2),
            Residue(2),
            Operation::multiplicity(2),
            Operation::POWER_OF_TWO,
        ];
        // It tells which triangular numbers a heap lies between.
        let root = |heap: Formula| heap.then(Times(8)).then(Plus(1)).then(Of(Op::Isqrt));
        Self::new(FamilyKind::Products, own).with(4, table.coordinates().map(root))
    }
}

pub fn for_table(table: &SampleTable, thoroughness: Thoroughness) -> Vec<Family> {
    let mut moduli = vec![2, 3, 4];
    for constant in table.constants.iter().filter(|constant| (2..=64).contains(*constant)).take(2) {
        for modulus in [*constant, constant + 1] {
            if !moduli.contains(&modulus) {
                moduli.push(modulus);
            }
        }
    }
    // First, so that of two formulas of one size the plainer wins.
    let sums = Family { kind: FamilyKind::Sums, operations: vec![Add], atoms: Vec::new() };
    let mut families = vec![sums, Family::linear(&moduli), Family::binary(), Family::golden()];
    let is_base =
        |base: &i64| *base == 3 || ((3..=32).contains(base) && table.constants.contains(base));
    families.extend(moduli.iter().copied().filter(is_base).map(Family::digits));
    families
        .extend(slopes::suggested_by(table).into_iter().map(|own| Family::multiples(own, table)));
    families.push(Family::products(table));
    families.extend((table.parameters > 0).then(|| Family::parameters(table)));
    if thoroughness == Thoroughness::Full && table.names_points {
        if table.coordinates().len() > 1 {
            families.extend(moduli.iter().map(|modulus| Family::residues(*modulus, table)));
            families.extend(Family::heaps(table));
        }
        families.extend((table.coordinates().len() <= 3).then(|| Family::primes(table)));
    }
    families
}
