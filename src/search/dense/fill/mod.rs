//! Fills a table in one order. A position with an option that is still blank stays blank.
//!
//! What the rules offer does not depend on any value, so other threads work that out for the next
//! batch of positions while this one takes the mexes.

mod options;
mod packed_outputs;
mod remoteness;
mod straight;

use itertools::Itertools;
use rayon::prelude::*;

use super::far::{FAR_VALUES, FarMoves};
use super::hints;
use super::lines::Lines;
use super::machine::LaneMachine;
use super::plans::{General, MovePlan, MovePlans, PLAYABLE, RULED_OUT, UNSORTED};
use super::stretches::{self, Order, Stretch};
use super::table::{BLANK, DenseTable, LARGEST_VALUE, NOT_A_POSITION, Shape};
use super::walk::Walk;
use crate::base::limits::Limit;
use crate::base::meter::Meter;
use crate::search::marks::Marks;
use crate::search::splitting::{SparseSpace, Split};
use crate::semantics::ValueKind;
use options::{Line, MOST_SETS, Options, RunningSets};
use packed_outputs::PackedOutputs;
use straight::Straight;

/// Columns of outputs, of two kilobytes each, that are prepared at a time.
const COLUMNS_PER_BATCH: usize = 2048;
const LONG_LINE: usize = 62;
/// The running sets of all the rules together may take about this many words, or an eighth of the table's size.
const WORDS_FOR_LINES: usize = 1 << 22;

#[derive(Clone, Copy)]
pub struct Filling {
    pub order: Order,
    pub value_kind: ValueKind,
    pub is_unordered: bool,
}

pub fn fill(
    plans: &MovePlans,
    shape: &Shape,
    how: Filling,
    meter: &mut Meter,
) -> Result<DenseTable, Limit> {
    let start = meter.work();
    let mut filler = Filler::new(plans, shape, how, meter);
    let mut runs = stretches::stretches(&vec![0; shape.extents.len()], &shape.extents, how.order);
    let runs_per_batch = COLUMNS_PER_BATCH.div_ceil(plans.bytecode.outputs.len());
    let mut prepare = |batch: &mut Vec<(Stretch, PackedOutputs)>| {
        let mut spare: Vec<_> = batch.drain(..).map(|(_, packed)| packed).collect();
        batch.extend(
            runs.by_ref().take(runs_per_batch).map(|run| (run, spare.pop().unwrap_or_default())),
        );
        let evaluate = |(machine, outputs): &mut (LaneMachine, Vec<i64>),
                        (run, packed): &mut (Stretch, PackedOutputs)| {
            machine.run(&run.coordinates, run.length, &[], outputs);
            packed.pack(outputs, run.length);
        };
        batch
            .par_iter_mut()
            .with_min_len(runs_per_batch.div_ceil(4))
            .for_each_init(|| (LaneMachine::new(&plans.bytecode), Vec::new()), evaluate);
    };
    let mut batch = Vec::new();
    let mut next = Vec::new();
    let mut outputs = Vec::new();
    prepare(&mut batch);
    while !batch.is_empty() {
        let mut consume = |(run, packed): &(Stretch, PackedOutputs)| {
            packed.unpack(run.length, &mut outputs);
            filler.run(run, &outputs)
        };
        rayon::join(|| batch.iter().try_for_each(&mut consume), || prepare(&mut next)).0?;
        std::mem::swap(&mut batch, &mut next);
    }
    let applied = plans
        .plans
        .iter()
        .zip(&filler.states)
        .filter(|(_, state)| state.applied)
        .map(|((rule, _), _)| *rule)
        .collect();
    Ok(DenseTable {
        shape: shape.clone(),
        applied,
        work: filler.meter.work() - start,
        entries: filler.entries,
    })
}

/// What one plan keeps from position to position.
struct State<'a> {
    plan: &'a MovePlan,
    lines: Option<Lines>,
    /// A general plan's machines: one for each binder's bound, then the targets'.
    machines: Vec<LaneMachine<'a>>,
    applied: bool,
}

impl State<'_> {
    /// Where the stride varies, only long lines are worth a running set.
    fn steady_lines(&mut self) -> Option<&mut Lines> {
        self.lines.as_mut().filter(|_| matches!(self.plan, MovePlan::Line { is_steady: true }))
    }
}

struct Filler<'a> {
    shape: &'a Shape,
    is_misere: bool,
    is_remoteness: bool,
    /// Whether each row starts as a copy of its column.
    is_halved: bool,
    /// The strides of the other orders of an unordered game's coordinates.
    mirrors: Vec<Vec<i64>>,
    entries: Vec<u16>,
    states: Vec<State<'a>>,
    /// If every plan is a line.
    straight: Option<Straight>,
    marks: Marks,
    /// For the first plan of offsets, as long as every heap so far has a small value.
    far: Option<(usize, FarMoves)>,
    /// For a one-heap game that splits, as long as every heap so far has a value.
    sparse: Option<SparseSpace>,
    splits: Vec<Split>,
    targets: Vec<i64>,
    meter: &'a mut Meter,
    /// Cells read since the meter was last told.
    reads: u64,
}

impl<'a> Filler<'a> {
    fn new(plans: &'a MovePlans, shape: &'a Shape, how: Filling, meter: &'a mut Meter) -> Self {
        let splits = plans.plans.iter().any(|(_, plan)| matches!(plan, MovePlan::Split));
        let words = WORDS_FOR_LINES.max(shape.cells / 32) / plans.plans.len().max(1);
        let is_remoteness = how.value_kind == ValueKind::Remoteness;
        let mut sets = 0;
        let state = |(_, plan): &'a (usize, MovePlan)| {
            let (lines, machines) = match plan {
                MovePlan::Line { .. } if !splits && sets < MOST_SETS => {
                    sets += 1;
                    (Some(Lines::new(words)), Vec::new())
                }
                MovePlan::General(General { uppers, targets }) => {
                    (None, uppers.iter().chain([targets]).map(LaneMachine::new).collect())
                }
                _ => (None, Vec::new()),
            };
            State { plan, lines, machines, applied: false }
        };
        Self {
            shape,
            is_misere: how.value_kind.is_misere(),
            is_remoteness,
            is_halved: how.order == Order::UpperHalf,
            mirrors: if how.is_unordered {
                shape.strides.iter().copied().permutations(shape.strides.len()).skip(1).collect()
            } else {
                Vec::new()
            },
            entries: hints::table_of(BLANK, shape.cells),
            states: plans.plans.iter().map(state).collect(),
            straight: plans.are_lines().then(Straight::default),
            marks: Marks::default(),
            far: plans
                .plans
                .iter()
                .position(|(_, plan)| {
                    matches!(plan, MovePlan::Offsets(_)) && !splits && !is_remoteness
                })
                .map(|plan| (plan, FarMoves::default())),
            sparse: splits.then(SparseSpace::default),
            splits: Vec::new(),
            targets: Vec::new(),
            meter,
            reads: 0,
        }
    }

    fn run(&mut self, run: &Stretch, outputs: &[i64]) -> Result<(), Limit> {
        let (first, step) =
            run.coordinates.iter().zip(&self.shape.strides).fold((0, 0), |sum, (own, stride)| {
                (sum.0 + own.0 * stride, sum.1 + own.1 * stride)
            });
        if let [(row, _), (column, _)] = run.coordinates[..]
            && self.is_halved
            && row == column
        {
            super::mirror::start_row(
                &mut self.entries,
                self.shape.extents[1] as usize,
                row as usize,
            );
        }
        if let Some((plan, far)) = &mut self.far
            && let MovePlan::Offsets(offsets) = self.states[*plan].plan
        {
            let column =
                |column: usize| &outputs[(1 + 3 * *plan + column) * run.length..][..run.length];
            let ranges = column(1)
                .iter()
                .zip(column(0))
                .map(|(first, count)| (*first, first.saturating_add(*count)));
            let (low, high) = ranges
                .fold((0, i64::MAX), |(low, high), (first, end)| (low.max(first), high.min(end)));
            let shared = if low < high { low as usize..high as usize } else { 0..0 };
            far.mark(&self.entries[..first as usize], run.length, offsets, shared);
        }
        let mut straight = self.straight.take();
        let mut lanes = 0..run.length;
        if let Some(straight) = straight.as_mut()
            && !self.is_remoteness
            && straight.begin(run.length)
        {
            let mut done = Ok(());
            hints::with_vectors(
                #[inline(always)]
                || done = self.run_straight(straight, run, outputs, (first, step)),
            );
            lanes = done.map(|()| 0..0)?;
        }
        self.straight = straight;
        for lane in lanes {
            let entry = match outputs[lane] {
                UNSORTED => continue,
                RULED_OUT => NOT_A_POSITION,
                PLAYABLE if self.is_remoteness => self.remoteness(run.length, &outputs[lane..]),
                PLAYABLE => self.value(run, lane, &outputs[lane..])?,
                _ => BLANK,
            };
            self.store(run, lane, first + step * lane as i64, entry);
            match &mut self.sparse {
                Some(_) if entry > LARGEST_VALUE => self.sparse = None,
                Some(sparse) => sparse.record(&self.entries[..=first as usize + lane]),
                None => {}
            }
        }
        if self.far.is_some()
            && self.entries[first as usize..][..run.length]
                .iter()
                .any(|entry| usize::from(*entry) >= FAR_VALUES)
        {
            self.far = None;
        }
        self.meter.spend(
            (run.length * (2 + self.states.len()) / 2) as u64 + std::mem::take(&mut self.reads) / 8,
        )
    }

    #[inline(always)]
    fn store(&mut self, run: &Stretch, lane: usize, cell: i64, entry: u16) {
        self.entries[cell as usize] = entry;
        for strides in &self.mirrors {
            let mirrored: i64 =
                run.point(lane).zip(strides).map(|(coordinate, stride)| coordinate * stride).sum();
            self.entries[mirrored as usize] = entry;
        }
    }

    /// `outputs` starts at this lane of the first column.
    #[inline(always)]
    fn value(&mut self, run: &Stretch, lane: usize, outputs: &[i64]) -> Result<u16, Limit> {
        let mut options = Options::new(&self.entries, &mut self.marks);
        let mut sets = RunningSets::default();
        let mut has_move = false;
        for (index, state) in self.states.iter_mut().enumerate() {
            let output = |column: usize| outputs[(1 + 3 * index + column) * run.length];
            let Ok(count @ 1..) = usize::try_from(output(0)) else { continue };
            let first = output(1);
            let third = output(2);
            let least = match state.plan {
                MovePlan::Line { is_steady } => {
                    let is_worth_a_set = *is_steady || (count > LONG_LINE && third > 0);
                    let lines = state.lines.as_mut().filter(|_| is_worth_a_set);
                    options.add_line(Line { first, stride: third, count }, lines, &mut sets)
                }
                MovePlan::Offsets(offsets) => {
                    let far = self.far.as_ref().filter(|(plan, _)| *plan == index);
                    let done = far.map_or(0..0, |(_, far)| far.done.clone());
                    let wanted = first as usize..first as usize + count;
                    options.add_offsets(third, offsets, wanted, done)
                }
                MovePlan::Split => {
                    let first = first as usize;
                    self.splits.push(Split {
                        total: third as usize,
                        first,
                        last: first + count - 1,
                    });
                    0
                }
                MovePlan::General(_) => {
                    let mut inputs: Vec<_> =
                        run.point(lane).map(|coordinate| (coordinate, 0)).collect();
                    let marks = options.marks();
                    Walk {
                        entries: &self.entries,
                        marks,
                        targets: &mut self.targets,
                        meter: self.meter,
                    }
                    .over(&mut state.machines, &mut inputs)?
                }
            };
            if least <= LARGEST_VALUE {
                state.applied = true;
                has_move = true;
            }
        }
        if !self.splits.is_empty() {
            let heap = run.point(lane).sum::<i64>() as usize;
            options.add_splits(heap, &self.splits, self.sparse.as_ref());
            self.splits.clear();
        }
        self.reads += options.reads as u64;
        if options.has_blank() {
            return Ok(BLANK);
        }
        if self.is_misere && !has_move {
            return Ok(1);
        }
        Ok(options.mex(&sets, |word| self.far.as_ref().map_or(0, |(_, far)| far.word(lane, word))))
    }
}
