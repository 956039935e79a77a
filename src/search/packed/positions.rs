//! Building positions on words, and telling whether they are legal.

use super::machine::WordMachine;
use super::tally::Tally;
use super::words::{self, Kind, Word};
use crate::language::spec::{CoordinateKind, Coordinates, Game, GameId};

impl<'a> WordMachine<'a> {
    #[inline(never)]
    pub fn position(&mut self, id: GameId, coordinates: &Coordinates) -> Option<Word> {
        let game = &self.spec[id];
        if let (Coordinates::Each(each), [coordinate]) = (coordinates, &game.coordinates[..]) {
            let fresh = self.arena.0.len();
            let value = self.eval(&each[0])?;
            let value = self.in_order(coordinate.kind, value, fresh)?;
            return self.arena.add(Kind::Single, &[id.0 as Word, value]);
        }
        let start = self.pending.len();
        self.pending.push(id.0 as Word);
        match coordinates {
            Coordinates::Each(each) => drop(self.push_each(each)?),
            Coordinates::Packed(packed) => {
                let packed = self.eval(packed)?;
                self.pending.extend_from_slice(self.arena.items(packed));
            }
        }
        self.finish_position(game, start)
    }

    /// The game's number and the coordinates are pending from `start` on.
    pub fn finish_position(&mut self, game: &Game, start: usize) -> Option<Word> {
        if self.pending.len() != start + 1 + game.coordinates.len() {
            return None;
        }
        if game.unordered {
            self.pending[start + 1..].sort_unstable();
        }
        for (place, coordinate) in (start + 1..).zip(&game.coordinates) {
            self.pending[place] =
                self.in_order(coordinate.kind, self.pending[place], usize::MAX)?;
        }
        self.finish(Kind::Single, start)
    }

    /// A list that was made at or after `fresh` has no other user, and is sorted where it lies.
    #[inline(always)]
    fn in_order(&mut self, kind: CoordinateKind, value: Word, fresh: usize) -> Option<Word> {
        if !kind.is_sorted() || words::is_tallied(value) {
            return Some(value);
        }
        let mut cells = words::cells(value);
        self.spend(1 + cells.len() / 8)?;
        if cells.start < fresh || kind == CoordinateKind::Heaps {
            self.arena.0.extend([0; Tally::WORDS]);
            let start = self.arena.0.len();
            self.arena.0.extend_from_within(cells);
            cells = words::cells(self.arena.seal(Kind::List, start)?);
        }
        let items = &mut self.arena.0[cells.clone()];
        sort_nearly_sorted(items);
        if kind == CoordinateKind::Heaps && items.first().is_some_and(|least| *least <= 0) {
            let negative = items.iter().take_while(|item| **item < 0).count();
            let small = items.iter().take_while(|item| **item <= 0).count();
            if negative > 0 {
                items[..small].rotate_left(negative);
            }
            cells.start += small - negative;
        }
        let heaps = &self.arena.0[cells.clone()];
        if kind == CoordinateKind::Heaps
            && let Some(tally) = Tally::of(heaps)
        {
            return self.arena.seal_heaps(cells.start, tally.outlined(heaps));
        }
        Some(words::handle(Kind::List, cells))
    }

    #[inline(always)]
    pub(super) fn game_of(&self, single: Word) -> &'a Game {
        &self.spec.games[self.arena.items(single)[0] as usize]
    }

    #[inline(always)]
    fn has_negative_coordinate(&self, single: Word) -> bool {
        let kinds = self.game_of(single).kinds();
        kinds.zip(&self.arena.items(single)[1..]).any(|(kind, value)| match kind {
            CoordinateKind::Number => *value < 0,
            CoordinateKind::List => self.arena.items(*value).iter().any(|item| *item < 0),
            _ => self.arena.items(*value).first().is_some_and(|least| *least < 0),
        })
    }

    #[inline(always)]
    pub fn is_position(&mut self, position: Word) -> Option<bool> {
        if words::kind(position) == Kind::Single {
            return Some(
                !self.has_negative_coordinate(position)
                    && (self.game_of(position).conditions.is_empty()
                        || self.meets_conditions(position)?),
            );
        }
        self.is_legal_sum(position)
    }

    fn is_legal_sum(&mut self, sum: Word) -> Option<bool> {
        if self.arena.items(sum).iter().any(|part| self.has_negative_coordinate(*part)) {
            return Some(false);
        }
        words::cells(sum).try_fold(true, |allowed, cell| {
            Some(self.meets_conditions(self.arena.0[cell])? && allowed)
        })
    }

    fn meets_conditions(&mut self, single: Word) -> Option<bool> {
        let game = self.game_of(single);
        self.in_frame(single, game.slots, |this| {
            game.conditions
                .iter()
                .try_fold(true, |allowed, condition| Some(allowed && this.holds(condition)?))
        })
    }

    pub fn require_position(&mut self, position: Word) -> Option<()> {
        self.is_position(position)?.then_some(())
    }
}

/// A move mostly changes one heap, which insertion puts back in a few steps.
#[inline(always)]
fn sort_nearly_sorted(items: &mut [Word]) {
    if items.len() > 96 {
        return items.sort_unstable();
    }
    for next in 1..items.len() {
        let item = items[next];
        let mut place = next;
        if items[next - 1] > item {
            while place > 0 && items[place - 1] > item {
                items[place] = items[place - 1];
                place -= 1;
            }
            items[place] = item;
        }
    }
}
