//! A box of positions with a 16-bit entry for each.

use crate::base::number::Int;
use crate::language::spec::{Component, Value};
use crate::logic::term::Term;

/// So that no nim-sum of values is one of the two marks.
pub const LARGEST_VALUE: u16 = 0x7fff;
pub const NOT_A_POSITION: u16 = 0xfffe;
pub const BLANK: u16 = 0xffff;

/// Each coordinate runs from 0 to below its extent. The last one varies fastest.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Shape {
    pub extents: Vec<i64>,
    pub strides: Vec<i64>,
    pub cells: usize,
}

impl Shape {
    /// `None` if it has too many cells to count.
    pub fn new(extents: Vec<i64>) -> Option<Self> {
        let mut strides = vec![0; extents.len()];
        let mut cells = 1i64;
        for (stride, extent) in strides.iter_mut().zip(&extents).rev() {
            (*stride, cells) =
                (cells, cells.checked_mul(*extent).filter(|cells| *cells < 1 << 40)?);
        }
        Some(Self { extents, strides, cells: usize::try_from(cells).ok()? })
    }

    pub fn index(&self, coordinates: &[i64]) -> i64 {
        coordinates.iter().zip(&self.strides).map(|(coordinate, stride)| coordinate * stride).sum()
    }

    /// The inverse of [`Self::index`].
    pub fn point(&self, cell: i64) -> impl Iterator<Item = i64> {
        self.strides.iter().zip(&self.extents).map(move |(stride, extent)| cell / stride % extent)
    }

    /// As [`Self::index`].
    pub fn cell(&self, coordinates: &[Term]) -> Term {
        let each = coordinates.iter().zip(&self.strides);
        Term::sum(each.map(|(coordinate, stride)| coordinate.scaled(&(*stride).into())))
    }

    pub fn covers(&self, extents: &[i64]) -> bool {
        self.extents.iter().zip(extents).all(|(own, other)| own >= other)
    }
}

/// A value means that play from there is defined and ends. An unordered game's table holds every
/// order of the coordinates.
#[derive(Debug)]
pub struct DenseTable {
    pub shape: Shape,
    pub entries: Vec<u16>,
    /// What it took to fill, which each user is charged, so that sharing changes no result.
    pub work: u64,
    /// The rules that may have given a move.
    pub applied: Vec<usize>,
}

impl DenseTable {
    /// `None` outside the box.
    pub fn entry(&self, position: &Component) -> Option<u16> {
        let within = |(value, extent): (&Value, &i64)| {
            value.int().to_i64().filter(|number| (0..*extent).contains(number))
        };
        let mut parts = position
            .coordinates()
            .iter()
            .zip(&self.shape.extents)
            .map(within)
            .zip(&self.shape.strides);
        parts
            .try_fold(0, |index, (number, stride)| Some(index + number? * stride))
            .map(|index| self.entries[index as usize])
    }

    pub fn value(&self, position: &Component, is_outcome: bool) -> Option<Int> {
        let value = self.entry(position).filter(|entry| *entry <= LARGEST_VALUE)?;
        Some(u32::from(if is_outcome { value.min(1) } else { value }).into())
    }
}

/// A blank part wins over one that is no position, since its `where` may be undefined.
pub fn nim_sum(a: u16, b: u16) -> u16 {
    if a.max(b) > LARGEST_VALUE { a.max(b) } else { a ^ b }
}
