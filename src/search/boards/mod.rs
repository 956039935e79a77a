//! The fast path for games on a board of up to 64 cells, each of which is on or off.
//!
//! A position may hold its board as a set, a list of vertices, a list of zeros and ones, or the bits of
//! a number. The rules are evaluated once, on a board whose cells are unknown, which turns them into
//! masks. Those also show which symmetries the game has, and whether its positions fall into sums.
//!
//! It only ever says "this value is so". Whatever is unusual is left to the interpreter.

mod bits;
mod derive;
mod grid;
mod layout;
mod memo;
mod moves;
mod operations;
mod partial;
mod solve;
mod symmetry;
#[cfg(test)]
mod tests;
mod unfold;

pub use grid::Grid;

use std::collections::BTreeSet;
use std::mem::{Discriminant, discriminant};

use rustc_hash::{FxHashMap, FxHashSet};

use crate::base::meter::{Budget, Meter};
use crate::language::spec::{Component, GameId, Settings, Spec};
use crate::semantics::{Interpreter, RuleUsage, ValueKind};
use derive::Derived;
use layout::{Form, Label, Layout};
use solve::Solution;
use unfold::Unfolder;

/// A game of which less is asked stays with the interpreter.
const FEWEST_QUESTIONS: usize = 100;
const STEPS_TO_DERIVE: u64 = 4_000_000;
const MOST_BOARDS: usize = 256;

#[derive(Default)]
struct Board {
    /// The cells that were on in some position that was asked about.
    seen: BTreeSet<Label>,
    derived: Option<Derived>,
    solutions: FxHashMap<ValueKind, Solution>,
}

pub struct Boards<'a> {
    spec: &'a Spec,
    settings: &'a Settings,
    budget: &'a Budget,
    /// For each game, the coordinate that may hold a board, and how many values were asked for.
    games: FxHashMap<GameId, (Option<usize>, usize)>,
    boards: FxHashMap<Layout, Board>,
    /// Rules that gave no masks, with no kind of value, and values that could not be found.
    given_up: FxHashSet<(GameId, Discriminant<Form>, Option<ValueKind>)>,
    pub usage: RuleUsage,
}

impl<'a> Boards<'a> {
    pub fn new(spec: &'a Spec, settings: &'a Settings, budget: &'a Budget) -> Self {
        let (games, boards, given_up, usage) = Default::default();
        Self { spec, settings, budget, games, boards, given_up, usage }
    }

    /// Of a legal position, and of a kind that is no mere outcome.
    pub fn value(
        &mut self,
        kind: ValueKind,
        position: &Component,
        meter: &mut Meter,
    ) -> Option<u8> {
        let (spec, game) = (self.spec, position.game);
        let (coordinate, questions) =
            self.games.entry(game).or_insert_with(|| (layout::board_coordinate(spec, game), 0));
        *questions += 1;
        let is_busy = *questions >= FEWEST_QUESTIONS;
        let (layout, on) = Layout::of(spec, position, (*coordinate)?)?;
        let form = discriminant(&layout.form);
        if [None, Some(kind)].iter().any(|kind| self.given_up.contains(&(game, form, *kind))) {
            return None;
        }
        if self.boards.len() >= MOST_BOARDS && !self.boards.contains_key(&layout) {
            self.boards.clear();
        }
        let mut board = self.boards.remove(&layout).unwrap_or_default();
        board.seen.extend(&on);
        let mut value = None;
        if is_busy {
            let Some(cells) = self.cover(&mut board, &layout, &on, meter) else {
                self.given_up.insert((game, form, None));
                return None;
            };
            value = self.solve(&mut board, game, kind, cells, meter);
            if value.is_none() {
                self.given_up.insert((game, form, Some(kind)));
            }
        }
        self.boards.insert(layout, board);
        value
    }

    /// The position as cells of the board, whose moves are found afresh if it lacks any of them.
    fn cover(
        &self,
        board: &mut Board,
        layout: &Layout,
        on: &[Label],
        meter: &mut Meter,
    ) -> Option<bits::Cells> {
        let cells = |board: &Board| layout::cells_of(&board.derived.as_ref()?.labels, on);
        cells(board).or_else(|| {
            if board.seen.len() > bits::MOST_CELLS {
                board.seen = on.iter().copied().collect();
            }
            let mut unfolder = unfolder(self.spec, self.settings, self.budget);
            let labels = layout.fixed_labels().chain(board.seen.iter().copied()).collect();
            board.derived = derive::derive(&mut unfolder, layout, labels);
            board.solutions.clear();
            meter.spend(unfolder.interpreter.meter.work()).ok()?;
            cells(board)
        })
    }

    /// `board` has been taken out from among the others.
    fn solve(
        &mut self,
        board: &mut Board,
        game: GameId,
        kind: ValueKind,
        cells: bits::Cells,
        meter: &mut Meter,
    ) -> Option<u8> {
        let Derived { moves, rules, .. } = board.derived.as_ref()?;
        let mut solution = board.solutions.remove(&kind).or_else(|| Solution::new(kind, moves))?;
        let others = self.boards.values().chain([&*board]).flat_map(|own| own.solutions.values());
        let room = self.budget.memory_bytes.saturating_sub(others.map(Solution::bytes).sum());
        let before = solution.count();
        let value = solution.value(moves, cells, room, &self.budget.interrupt, meter)?;
        self.usage.record(game, (solution.count() - before) as u64, rules.iter().copied());
        board.solutions.insert(kind, solution);
        Some(value)
    }
}

fn unfolder<'a>(spec: &'a Spec, settings: &Settings, budget: &Budget) -> Unfolder<'a> {
    let meter = budget.unscaled_meter(STEPS_TO_DERIVE);
    Unfolder::new(Interpreter::new(spec, settings.clone(), meter))
}
