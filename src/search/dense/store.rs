//! Decides which tables to fill and how, and keeps them.

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::sync::{Arc, Mutex, PoisonError};

use rustc_hash::FxHashMap;

use super::fill::{Filling, fill};
use super::machine::LANES;
use super::mirror::mirrored_rules;
use super::plans::MovePlans;
use super::stretches::{Order, stretches};
use super::table::{BLANK, DenseTable, Shape};
use crate::base::limits::Limit;
use crate::base::meter::{Budget, Meter};
use crate::base::number::Int;
use crate::language::spec::{Component, GameId, Settings, Spec};
use crate::logic::callee::Subject;
use crate::logic::translate::{self, Ruleset};
use crate::semantics::{Established, RuleUsage, ValueKind};

/// A table is filled on demand once the interpreter has asked for one value for each this many cells.
const CELLS_PER_QUESTION: usize = 16;
/// Where moves slide, a question is worth up to this many times more cells.
const MOST_SAVING: usize = 64;
const FEWEST_QUESTIONS: usize = 2_000;
pub const MOST_UNORDERED: usize = 5;
const MOST_COORDINATES: usize = 8;

/// The tables of one file that were filled last, for its other claims to use.
#[derive(Debug, Default)]
pub struct SharedTables(Mutex<VecDeque<(Subject, Arc<DenseTable>)>>);

impl SharedTables {
    fn get(&self, subject: &Subject, shape: &Shape) -> Option<Arc<DenseTable>> {
        let kept = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        kept.iter()
            .find(|(own, table)| own == subject && table.shape == *shape)
            .map(|(_, table)| table.clone())
    }

    fn keep(&self, subject: &Subject, table: &Arc<DenseTable>, budget: &Budget) {
        const MOST: usize = 64;
        let mut kept = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        kept.push_back((subject.clone(), table.clone()));
        while kept.len() > MOST
            || kept.iter().map(|(_, table)| 2 * table.shape.cells as u64).sum::<u64>()
                > budget.memory_bytes / 4
        {
            kept.pop_front();
        }
    }
}

/// How a game's table is filled: in which order, and how many times longer its sides are than needed.
#[derive(Clone, Copy)]
struct Method {
    filling: Filling,
    margin: i64,
    /// Whether every move follows a line and some line is long, so that a cell costs far less here than
    /// a position does in the interpreter.
    slides: bool,
}

#[derive(Default)]
struct Slot {
    /// The inner `None` is a game that tables do not suit.
    method: Option<Option<Method>>,
    table: Option<Arc<DenseTable>>,
    questions: usize,
}

/// The tables of one run of one claim. To the interpreter they are established values.
pub struct DenseTables<'a> {
    pub spec: &'a Spec,
    pub settings: &'a Settings,
    pub budget: &'a Budget,
    shared: &'a SharedTables,
    slots: RefCell<FxHashMap<(GameId, ValueKind), Slot>>,
    work_on_demand: Cell<u64>,
}

impl<'a> DenseTables<'a> {
    pub fn new(
        spec: &'a Spec,
        settings: &'a Settings,
        budget: &'a Budget,
        shared: &'a SharedTables,
    ) -> Self {
        Self {
            spec,
            settings,
            budget,
            shared,
            slots: RefCell::default(),
            work_on_demand: Cell::new(0),
        }
    }

    pub fn work_on_demand(&self) -> u64 {
        self.work_on_demand.get()
    }

    pub fn snapshot(&self) -> Snapshot {
        Snapshot(
            self.slots
                .borrow()
                .iter()
                .filter_map(|(key, slot)| Some((*key, slot.table.clone()?)))
                .collect(),
        )
    }

    /// From a table that exists already. It counts towards the next, larger one.
    pub fn filled_value(&self, value_kind: ValueKind, position: &Component) -> Option<Int> {
        let mut slots = self.slots.borrow_mut();
        let slot = slots.get_mut(&(position.game, value_kind))?;
        let value = slot.table.as_ref()?.value(position, false)?;
        slot.questions += 1;
        Some(value)
    }

    /// Whether a table might come to hold the position, if enough is asked.
    pub fn may_reach(&self, value_kind: ValueKind, position: &Component) -> bool {
        let slots = self.slots.borrow();
        let is_unsuited = slots
            .get(&(position.game, value_kind))
            .is_some_and(|slot| matches!(slot.method, Some(None)));
        let cells = || {
            let mut extents =
                position.coordinates().iter().map(|own| own.int().to_u64()?.checked_add(1));
            extents.try_fold(1u64, |cells, extent| cells.checked_mul(extent?))
        };
        self.spec[position.game].is_on_numbers()
            && !is_unsuited
            && cells().is_some_and(|cells| cells <= self.budget.memory_bytes / 2)
    }

    /// Fills a table ahead of the questions, if tables suit the game.
    pub fn fill(
        &self,
        game: GameId,
        value_kind: ValueKind,
        extents: &[i64],
        meter: &mut Meter,
    ) -> Result<(), Limit> {
        self.covering(game, value_kind, extents, meter).map(drop)
    }

    /// A table that covers these extents, or `None` if tables do not suit the game.
    pub(super) fn covering(
        &self,
        game: GameId,
        value_kind: ValueKind,
        extents: &[i64],
        meter: &mut Meter,
    ) -> Result<Option<Arc<DenseTable>>, Limit> {
        let mut slots = self.slots.borrow_mut();
        let others: usize = slots
            .iter()
            .filter(|(key, _)| **key != (game, value_kind))
            .filter_map(|(_, slot)| Some(slot.table.as_ref()?.shape.cells))
            .sum();
        let slot = slots.entry((game, value_kind)).or_default();
        if let Some(table) = slot.table.as_ref().filter(|table| table.shape.covers(extents)) {
            return Ok(Some(table.clone()));
        }
        let Some(ruleset) = self.ruleset(game, value_kind) else { return Ok(None) };
        let Some(Method { filling, margin, .. }) =
            *slot.method.get_or_insert_with(|| self.method(&ruleset, game, value_kind))
        else {
            return Ok(None);
        };
        let longest = extents.iter().copied().max().unwrap_or(1);
        let shape = Shape::new(
            extents
                .iter()
                .map(|own| {
                    margin.saturating_mul(if filling.is_unordered || margin > 1 {
                        longest
                    } else {
                        *own
                    })
                })
                .collect(),
        );
        let shape = shape
            .filter(|shape| 2 * (shape.cells + others) as u64 <= self.budget.memory_bytes)
            .ok_or(Limit::Memory)?;
        let Some(plans) = MovePlans::new(&ruleset, &shape, filling.is_unordered) else {
            return Ok(None);
        };
        let subject = Subject::new(self.spec, game, value_kind, self.settings);
        slot.table = None;
        let table = match self.shared.get(&subject, &shape) {
            Some(table) => meter.spend(table.work).map(|()| table)?,
            None => {
                // The method was tried on a small box, with strips to match.
                let is_square = shape.extents.iter().all(|own| *own == shape.extents[0]);
                let may_halve =
                    matches!(filling.order, Order::Strips(_)) && is_square && !filling.is_unordered;
                let mirrored = may_halve.then(|| mirrored_rules(&ruleset)).flatten();
                let order = match filling.order {
                    _ if mirrored.is_some() => Order::UpperHalf,
                    Order::Strips(_) => Order::Strips(LANES as i64),
                    other => other,
                };
                let mut table = fill(&plans, &shape, Filling { order, ..filling }, meter)?;
                // A rule may apply only in the half that was copied.
                for [rule, image] in mirrored.into_iter().flatten() {
                    if table.applied.contains(&rule) {
                        table.applied.push(image);
                    }
                }
                let table = Arc::new(table);
                self.shared.keep(&subject, &table, self.budget);
                table
            }
        };
        slot.table = Some(table.clone());
        Ok(Some(table))
    }

    /// Only if every move stays in the game, and any sum is one whose value follows from its parts.
    pub(super) fn ruleset(&self, game: GameId, value_kind: ValueKind) -> Option<Ruleset> {
        let most = if self.spec[game].unordered { MOST_UNORDERED } else { MOST_COORDINATES };
        let ruleset = translate::ruleset(self.spec, game, self.settings, self.budget)
            .value?
            .without_applications();
        let stays = ruleset.moves.iter().all(|schema| {
            schema.target.iter().all(|part| part.game == game)
                && (schema.target.len() == 1 || value_kind == ValueKind::Grundy)
        });
        let has_table = value_kind != ValueKind::LoopyOutcome;
        (stays && has_table && !self.spec[game].is_loopy && ruleset.coordinates.len() <= most)
            .then_some(ruleset)
    }

    /// Tries each on a small box, and takes the one that leaves fewest positions blank.
    fn method(&self, ruleset: &Ruleset, game: GameId, value_kind: ValueKind) -> Option<Method> {
        let count = ruleset.coordinates.len();
        let wanted = vec![[48, 16, 7, 4, 3].get(count - 1).copied().unwrap_or(2); count];
        let blanks = |method: Method| {
            let shape = Shape::new(wanted.iter().map(|extent| extent * method.margin).collect())?;
            let plans = MovePlans::new(ruleset, &shape, method.filling.is_unordered)?;
            let are_scattered = plans.are_lines() && !plans.has_steady_line();
            if matches!(method.filling.order, Order::Strips(_)) && !are_scattered {
                return None;
            }
            let table =
                fill(&plans, &shape, method.filling, &mut self.budget.meter(5_000_000)).ok()?;
            let is_blank = |point: Vec<i64>| table.entries[shape.index(&point) as usize] == BLANK;
            Some(
                stretches(&vec![0; count], &wanted, Order::Dictionary)
                    .map(|run| {
                        (0..run.length).filter(|lane| is_blank(run.point(*lane).collect())).count()
                    })
                    .sum::<usize>(),
            )
        };
        let plans =
            MovePlans::new(ruleset, &Shape::new(vec![16; count])?, self.spec[game].unordered);
        let slides = plans.is_some_and(|plans| plans.are_lines() && plans.has_steady_line());
        let mut best = (wanted.iter().product::<i64>() as usize * 9 / 10, None);
        for (margin, order) in [
            (1, Order::Strips(2)),
            (1, Order::Dictionary),
            (1, Order::ByTotal),
            (2, Order::Dictionary),
            (2, Order::ByTotal),
        ] {
            let method = Method {
                filling: Filling { order, value_kind, is_unordered: self.spec[game].unordered },
                margin,
                slides,
            };
            if best.0 > 0
                && (count > 1 || order == Order::Dictionary)
                && let Some(blanks) = blanks(method).filter(|blanks| {
                    *blanks < best.0 && (*blanks == 0 || !matches!(order, Order::Strips(_)))
                })
            {
                best = (blanks, Some(method));
            }
        }
        best.1
    }
}

impl Established for DenseTables<'_> {
    fn value(&self, value_kind: ValueKind, position: &Component) -> Option<Int> {
        let key = (position.game, value_kind.full());
        let extents = {
            let mut slots = self.slots.borrow_mut();
            let slot = slots.entry(key).or_default();
            slot.questions += 1;
            if let Some(table) = slot.table.as_ref().filter(|table| table.entry(position).is_some())
            {
                return table.value(position, value_kind.is_outcome());
            }
            if slot.questions < FEWEST_QUESTIONS || matches!(slot.method, Some(None)) {
                return None;
            }
            let extent = |(index, coordinate): (usize, &crate::language::spec::Value)| {
                let crate::language::spec::Value::Int(number) = coordinate else { return None };
                let needed = number
                    .to_u64()
                    .filter(|number| *number < 1 << 40)
                    .map(|number| (number + 1).next_power_of_two() as i64)?;
                Some(
                    slot.table
                        .as_ref()
                        .map_or(needed, |table| needed.max(table.shape.extents[index])),
                )
            };
            let shape = Shape::new(
                position.coordinates().iter().enumerate().map(extent).collect::<Option<_>>()?,
            )?;
            let slides = slot.method.flatten().is_some_and(|method| method.slides);
            let longest = shape.extents.iter().max().filter(|_| slides);
            let saving = longest.map_or(1, |longest| (*longest as usize / 4).clamp(1, MOST_SAVING));
            Some(shape.extents)
                .filter(|_| shape.cells <= saving * CELLS_PER_QUESTION * slot.questions)?
        };
        let mut meter = self.budget.meter(2 * Budget::STEPS_PER_CASE);
        let table = self.covering(key.0, key.1, &extents, &mut meter).ok().flatten();
        self.work_on_demand.set(self.work_on_demand.get() + meter.work());
        if table.is_none() {
            self.slots.borrow_mut().entry(key).or_default().method = Some(None);
        }
        table?.value(position, value_kind.is_outcome())
    }
}

/// The tables as they stood at one moment.
#[derive(Clone, Debug, Default)]
pub struct Snapshot(Vec<((GameId, ValueKind), Arc<DenseTable>)>);

impl Snapshot {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn add_usage_to(&self, usage: &mut RuleUsage) {
        self.0.iter().for_each(|((game, _), table)| {
            usage.record(*game, table.shape.cells as u64, table.applied.iter().copied())
        });
    }
}

impl Established for Snapshot {
    fn value(&self, value_kind: ValueKind, position: &Component) -> Option<Int> {
        let (_, table) =
            self.0.iter().find(|(key, _)| *key == (position.game, value_kind.full()))?;
        table.value(position, value_kind.is_outcome())
    }
}
