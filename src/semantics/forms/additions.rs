//! What adding one part to a sum gave.
//!
//! The first few parts to be met are added to nearly every sum, so each sum has a row with a place for
//! them. That is several times smaller than a hash table, and stays in the cache.

use rustc_hash::FxHashMap;

use super::FormId;

const PARTS_IN_ROWS: usize = 64;
const BYTES_PER_HASHED: usize = 20;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct SumId(pub u32);

const UNKNOWN: SumId = SumId(u32::MAX);

#[derive(Default)]
pub struct Additions {
    /// By form.
    columns: Vec<Option<u8>>,
    columns_taken: usize,
    /// By sum.
    rows: Vec<Vec<SumId>>,
    others: FxHashMap<(SumId, FormId), SumId>,
}

impl Additions {
    #[inline(always)]
    fn column(&self, part: FormId) -> Option<usize> {
        self.columns.get(part.0 as usize)?.map(usize::from)
    }

    #[inline(always)]
    pub fn get(&self, sum: SumId, part: FormId) -> Option<SumId> {
        let Some(column) = self.column(part) else { return self.others.get(&(sum, part)).copied() };
        self.rows.get(sum.0 as usize)?.get(column).copied().filter(|known| *known != UNKNOWN)
    }

    /// Returns how many more bytes are in use.
    pub fn insert(&mut self, sum: SumId, part: FormId, longer: SumId) -> usize {
        if self.column(part).is_none() && self.columns_taken < PARTS_IN_ROWS {
            *entry(&mut self.columns, part.0 as usize, None) = Some(self.columns_taken as u8);
            self.columns_taken += 1;
        }
        let Some(column) = self.column(part) else {
            self.others.insert((sum, part), longer);
            return BYTES_PER_HASHED;
        };
        let row = entry(&mut self.rows, sum.0 as usize, Vec::new());
        let before = row.capacity();
        *entry(row, column, UNKNOWN) = longer;
        (row.capacity() - before) * size_of::<SumId>()
    }
}

fn entry<T: Clone>(items: &mut Vec<T>, index: usize, blank: T) -> &mut T {
    if items.len() <= index {
        items.resize(index + 1, blank);
    }
    &mut items[index]
}
