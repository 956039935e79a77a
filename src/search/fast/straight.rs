//! A quicker way through a run, for a game whose rules are all lines and whose values are small.
//!
//! It goes rule by rule where it can, so each loop is short and regular. A position that it is unsure
//! of, such as one with an option that it finds blank, is left to the general way.

use super::lines::{Lines, SmallSet};
use super::table::{BLANK, LARGEST_VALUE};

/// A longer line without a running set is left to the general way.
const LONGEST_READ: i64 = 62;
/// After a run in which it was mostly unsure, this many are not tried.
const REST: usize = 15;

/// A line plan's outputs for one run.
#[derive(Clone, Copy)]
pub struct Columns<'a> {
    counts: &'a [i64],
    firsts: &'a [i64],
    strides: &'a [i64],
}

impl<'a> Columns<'a> {
    pub fn new(outputs: &'a [i64], lanes: usize, plan: usize) -> Self {
        let [counts, firsts, strides] =
            [1, 2, 3].map(|column| &outputs[(3 * plan + column) * lanes..][..lanes]);
        Self { counts, firsts, strides }
    }

    /// A guess, from the last position that has a move.
    pub fn reach_into_run(&self, entries: &[u16]) -> bool {
        self.counts.iter().rposition(|count| *count > 0).is_some_and(|lane| {
            let ends = [0, self.counts[lane] - 1]
                .map(|step| self.firsts[lane].wrapping_add(step.wrapping_mul(self.strides[lane])));
            ends.iter().any(|cell| entries.get(*cell as usize).is_none_or(|entry| *entry == BLANK))
        })
    }
}

/// What is known of one position's options.
#[derive(Clone, Copy)]
pub struct Options {
    values: SmallSet,
    /// `values` is complete below this.
    known_below: u16,
    has_move: bool,
}

impl Options {
    const NONE: Self = Self { values: [0; _], known_below: 256, has_move: false };

    /// Returns whether the plan gave a move.
    #[inline(always)]
    pub fn add(
        &mut self,
        lines: Option<&mut Lines>,
        columns: Columns,
        lane: usize,
        entries: &[u16],
        reads: &mut usize,
    ) -> bool {
        let (count, first) = (columns.counts[lane], columns.firsts[lane]);
        let has_move = match lines {
            _ if count <= 0 => false,
            Some(lines) => {
                match lines.cover_small(first as usize, count as usize, entries, reads) {
                    Some((set, has_move)) => {
                        self.values = std::array::from_fn(|word| self.values[word] | set[word]);
                        has_move
                    }
                    None => return self.give_up(),
                }
            }
            None if count > LONGEST_READ => return self.give_up(),
            None => {
                let (mut cell, stride, mut low, mut least, mut greatest) =
                    (first, columns.strides[lane], 0, BLANK, 0);
                for _ in 0..count {
                    let entry = entries[cell as usize];
                    low |= 1u64.unbounded_shl(entry.into());
                    (cell, least, greatest) =
                        (cell + stride, least.min(entry), greatest.max(entry));
                }
                *reads += count as usize;
                self.values[0] |= low;
                self.known_below = self.known_below.min(if greatest == BLANK { 0 } else { 64 });
                least <= LARGEST_VALUE
            }
        };
        self.has_move |= has_move;
        has_move
    }

    fn give_up(&mut self) -> bool {
        self.known_below = 0;
        false
    }

    #[inline(always)]
    pub fn value(&self, is_misere: bool) -> Option<u16> {
        let mut mex = self.values[0].trailing_ones();
        for word in 1..self.values.len() {
            mex += if mex == 64 * word as u32 { self.values[word].trailing_ones() } else { 0 };
        }
        (mex < self.known_below.into()).then_some(if is_misere && !self.has_move {
            1
        } else {
            mex as u16
        })
    }
}

#[derive(Default)]
pub struct Straight {
    pub options: Vec<Options>,
    resting: usize,
}

impl Straight {
    /// Whether to try this run.
    pub fn begin(&mut self, lanes: usize) -> bool {
        self.resting = self.resting.saturating_sub(1);
        self.options.clear();
        self.options.resize(if self.resting == 0 { lanes } else { 0 }, Options::NONE);
        self.resting == 0
    }

    pub fn end(&mut self, unsure: usize) {
        if 4 * unsure > 3 * self.options.len() {
            self.resting = REST;
        }
    }
}
