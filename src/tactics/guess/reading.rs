//! How much there is to read in a formula. That ranks formulas, and bounds them so that none is a copy of the table.

use super::Formula;
use crate::language::operator::Comparison;
use crate::logic::term::Op;
use crate::tactics::enumeration::Operation::{self, *};

/// What it adds to use an operation only for an effect that a case split would say outright.
const TRICK: usize = 5;

impl Formula {
    /// Its symbols, and more for each thing that a reader has to puzzle out.
    pub fn size(&self) -> usize {
        self.symbols() + self.puzzles() + self.parts().iter().map(Self::size).sum::<usize>()
    }

    fn symbols(&self) -> usize {
        match self {
            Self::Number(number) => 1 + usize::from(number.unsigned_abs() > 2),
            // Two formulas of one length are not equally likely to be proved.
            Self::Applied(
                Of(Op::Product | Op::Quotient | Op::Remainder | Op::Isqrt) | Square | FloorTimes(_),
                _,
            )
            | Self::Arithmetical(..) => 2,
            Self::Applied(operation, _) => operation.weight(),
            Self::Lookup(values, _) => 1 + values.len().div_ceil(2),
            Self::Among(_, keys, rows) => 1 + keys.len() * rows.len(),
            Self::All(parts) | Self::Any(parts) => parts.len().saturating_sub(1),
            Self::Column(_) | Self::If(_) | Self::Compare(..) => 1,
        }
    }

    /// Those of its own operation.
    fn puzzles(&self) -> usize {
        let has_number = self.parts().iter().any(|part| matches!(part, Self::Number(_)));
        match self {
            // As `a mod a`, which is there only for being undefined at 0.
            Self::Applied(Of(Op::Quotient | Op::Remainder), sides) if sides[0] == sides[1] => {
                4 * TRICK
            }
            Self::Applied(Of(Op::BitOr | Op::BitAnd | Op::Min | Op::Max), _) if has_number => TRICK,
            // Only 2^0 is odd.
            Self::Applied(Residue(_), inner)
                if matches!(inner[0], Self::Applied(Of(Op::Power(_)), _)) =>
            {
                TRICK
            }
            Self::Applied(Of(Op::Xor) | Distance, _) if has_number => TRICK / 2,
            Self::Compare(Comparison::Equal | Comparison::NotEqual, sides) => {
                sides[0].puzzles_of_equation(&sides[1])
            }
            _ => 0,
        }
    }

    /// What its size has beyond its symbols.
    pub(super) fn all_puzzles(&self) -> usize {
        self.puzzles() + self.parts().iter().map(Self::all_puzzles).sum::<usize>()
    }

    /// Two computations that happen to agree say less than one that is compared with something plain,
    /// most of all if a reader has to cancel a variable between them.
    pub(super) fn puzzles_of_equation(&self, other: &Self) -> usize {
        let are_computed = !self.parts().is_empty() && !other.parts().is_empty();
        let must_cancel = are_computed && self.columns() & other.columns() != 0;
        self.operations().min(other.operations()) + if must_cancel { 2 * TRICK } else { 0 }
    }

    fn operations(&self) -> usize {
        let own = usize::from(matches!(self, Self::Applied(own, _) if !is_plain(own)));
        own + self.parts().iter().map(Self::operations).sum::<usize>()
    }

    /// A bit for each column that it reads.
    fn columns(&self) -> u64 {
        match self {
            Self::Column(index) => 1 << (index % 64),
            _ => self.parts().iter().fold(0, |all, part| all | part.columns()),
        }
    }
}

fn is_plain(operation: &Operation) -> bool {
    matches!(operation, Add | Of(Op::Min | Op::Max))
}
