//! What reading a table gives: its entries, and an account of how each line was taken.

use std::ops::RangeInclusive;

use crate::base::number::Int;

/// The function that a rule file names.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reading {
    /// An entry for each row.
    Rows,
    /// An entry `[row, column, value]` for each cell that is not empty.
    Grid,
    /// An entry `[n, value]` for each term of one sequence.
    Terms,
}

impl Reading {
    pub const ALL: [Self; 3] = [Self::Rows, Self::Grid, Self::Terms];

    pub fn name(self) -> &'static str {
        match self {
            Self::Rows => "rows",
            Self::Grid => "grid",
            Self::Terms => "terms",
        }
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|reading| reading.name() == name)
    }
}

#[derive(Debug, PartialEq, Eq)]
pub struct Entry {
    pub numbers: Vec<Int>,
    pub line: usize,
}

#[derive(Clone, Debug)]
pub struct Account {
    pub layout: Layout,
    pub shape: Shape,
    pub remarks: Vec<Remark>,
    /// Each run of lines that is neither blank nor read, in order.
    pub passed_over: Vec<(RangeInclusive<usize>, Role)>,
}

/// How the cells are parted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layout {
    Spaces,
    Commas,
    Semicolons,
    Tabs,
    Markdown,
    Latex,
    Workbook,
    Oeis,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    Rows {
        columns: usize,
    },
    Grid {
        rows: usize,
        columns: usize,
        blocks: usize,
        is_axis_below: bool,
    },
    /// n and its value, side by side.
    TwoColumns,
    /// A row of n above a row of values.
    Across {
        blocks: usize,
    },
    /// Rows that are labelled as `20+`.
    Offsets,
    /// Values alone, numbered in order.
    BareTerms,
}

/// A choice that is not in doubt, but that a reader of the account should know.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Remark {
    NoHeader,
    /// Only spaces part the cells, and those of a short row were placed by the labels above them.
    PlacedByAlignment,
    /// `true` is 1 and `false` is 0.
    TruthsAsNumbers,
    /// Under the header `P`, `true` is the outcome P, and so 0.
    TruthsAsOutcomes,
}

/// What a line that was not read is taken to be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Title,
    Header,
    Note,
    Comment,
    /// A comment after the cells of a row.
    EndComment,
    Rule,
    /// A row of `...`.
    Edge,
    /// LaTeX that holds no cell, or another field of an OEIS entry.
    Markup,
}
