//! Works out how to visit each rule's targets. It reads the rules as terms, in which every `let`,
//! `fn` and loop over a constant list is gone, so the way a rule is written makes no difference.

use super::affine::{Affine, Span};
use super::bytecode::Bytecode;
use super::machine::{LANES, LaneMachine};
use super::table::Shape;
use crate::base::number::Int;
use crate::logic::term::{Term, Var};
use crate::logic::translate::{MoveSchema, Ruleset};

/// For all the rules together.
const MOST_OFFSETS: i64 = 1 << 22;
/// An offset that leads below 0 from anywhere, so to no move.
const NOWHERE: i64 = i64::MIN / 2;

/// What the first output of [`MovePlans::bytecode`] says of a position.
pub const RULED_OUT: i64 = 0;
pub const PLAYABLE: i64 = 1;
const UNUSUAL: i64 = 2;
/// Its entry is written with that of its sorted form.
pub const UNSORTED: i64 = 3;

/// Each plan has three outputs, which mean what its variant says.
pub enum MovePlan {
    /// Count, first cell, stride: equally spaced cells. A steady line has a constant stride, and may be long.
    Line { is_steady: bool },
    /// Count, first index, heap: the heap plus each of a run of these offsets.
    Offsets(Vec<i64>),
    /// Count, least part, total: two heaps that add up to the total.
    Split,
    /// The outputs are unused.
    General(General),
}

/// Programs over the coordinates and the binders.
pub struct General {
    /// Each binder's bound, from those before it.
    pub uppers: Vec<Bytecode>,
    /// Whether the move is legal, then the cell of each part, or -1 outside the table.
    pub targets: Bytecode,
}

pub struct MovePlans {
    pub bytecode: Bytecode,
    /// With the index of each one's rule.
    pub plans: Vec<(usize, MovePlan)>,
}

impl MovePlans {
    pub fn are_lines(&self) -> bool {
        self.plans.iter().all(|(_, plan)| matches!(plan, MovePlan::Line { .. }))
    }

    pub fn has_steady_line(&self) -> bool {
        self.plans.iter().any(|(_, plan)| matches!(plan, MovePlan::Line { is_steady: true }))
    }

    pub fn new(ruleset: &Ruleset, shape: &Shape, is_unordered: bool) -> Option<Self> {
        let inputs: Vec<_> =
            (0..).map(Var).zip(shape.extents.iter().map(|extent| extent - 1)).collect();
        let planner = MovePlanner {
            shape,
            inputs: &inputs,
            most_offsets: MOST_OFFSETS / ruleset.moves.len().max(1) as i64,
        };
        let mut outputs = vec![Term::int(0)];
        let mut plans = Vec::new();
        let mut is_usual = ruleset.is_settled.clone();
        for schema in &ruleset.moves {
            let compiles = |planned: &Planned| {
                Bytecode::new(
                    &inputs,
                    &[&planned.outputs[..], std::slice::from_ref(&planned.escapes)].concat(),
                )
                .is_some()
            };
            let planned =
                planner.special(schema).filter(compiles).or_else(|| planner.general(schema))?;
            outputs.extend(planned.outputs);
            plans.push((schema.rule, planned.plan));
            is_usual = is_usual.and(&planned.escapes.not());
        }
        let is_sorted = Term::all(
            ruleset
                .coordinates
                .windows(2)
                .filter(|_| is_unordered)
                .map(|pair| pair[0].at_most(&pair[1])),
        );
        let playable = is_usual.choose(&Term::int(PLAYABLE), &Term::int(UNUSUAL));
        outputs[0] = is_sorted.choose(
            &ruleset.is_position.choose(&playable, &Term::int(RULED_OUT)),
            &Term::int(UNSORTED),
        );
        Some(Self { bytecode: Bytecode::new(&inputs, &outputs)?, plans })
    }
}

struct Planned {
    plan: MovePlan,
    outputs: [Term; 3],
    /// Whether a target may lie outside the table.
    escapes: Term,
}

struct MovePlanner<'a> {
    shape: &'a Shape,
    inputs: &'a [(Var, i64)],
    most_offsets: i64,
}

impl MovePlanner<'_> {
    fn cell(&self, coordinates: impl Iterator<Item = Term>) -> Term {
        self.shape.cell(&coordinates.collect::<Vec<_>>())
    }

    fn is_outside(&self, coordinates: impl Iterator<Item = Term>) -> Term {
        Term::any(
            coordinates
                .zip(&self.shape.extents)
                .map(|(coordinate, extent)| Term::int(*extent).at_most(&coordinate)),
        )
    }

    /// These plans leave `where` to the table, whose entry says if a target is no position.
    fn special(&self, schema: &MoveSchema) -> Option<Planned> {
        let (k, upper) = match schema.binders.as_slice() {
            [] => (Var(u32::MAX - 1), Term::int(0)),
            [only] => (only.var, only.upper.clone()),
            _ => return None,
        };
        let (mut span, filters) = Span::of(k, &upper, &schema.offered);
        let affine = schema
            .target
            .iter()
            .flat_map(|part| &part.coordinates)
            .map(|coordinate| Affine::of(coordinate, k));
        let Some(affine) = affine.collect::<Option<Vec<_>>>().filter(|_| filters.is_empty()) else {
            return self.offsets(schema, k, &upper, &span, Term::all(filters));
        };
        affine.iter().for_each(|coordinate| span.keep_non_negative(coordinate));
        let count = span.count();
        let at = |k: &Term| {
            affine.iter().map(|coordinate| coordinate.at(k)).collect::<Vec<_>>().into_iter()
        };
        match (schema.target.len(), affine.as_slice()) {
            (1, _) => {
                // A coordinate is greatest at one end, and no greater than its base if it never rises.
                let highest =
                    |coordinate: &Affine| match coordinate.slope.range().is_at_most(&Int::ZERO) {
                        true if Bytecode::greatest(self.inputs, &coordinate.base).is_some_and(
                            |most| self.shape.extents.iter().all(|extent| most < *extent),
                        ) =>
                        {
                            Term::int(0)
                        }
                        _ => coordinate.at(&span.first).max(&coordinate.at(&span.last)),
                    };
                let escapes = count.is_positive().and(&self.is_outside(affine.iter().map(highest)));
                let step = self.cell(affine.iter().map(|coordinate| coordinate.slope.clone()));
                let is_falling = step.range().is_at_most(&Int::ZERO);
                let (start, step) =
                    if is_falling { (&span.last, -&step) } else { (&span.first, step) };
                let is_short =
                    Bytecode::greatest(self.inputs, &count).is_some_and(|most| most <= 8);
                let is_steady = step.as_int().is_some_and(Int::is_positive) && !is_short;
                Some(Planned {
                    plan: MovePlan::Line { is_steady },
                    outputs: [count, self.cell(at(start)), step],
                    escapes,
                })
            }
            (2, [a, b]) if a.slope.as_int()?.abs() == Int::ONE && b.slope == -&a.slope => {
                let rising = if a.slope.as_int()?.is_positive() { a } else { b };
                Some(Planned {
                    plan: MovePlan::Split,
                    outputs: [count, rising.at(&span.first), &a.base + &b.base],
                    escapes: false.into(),
                })
            }
            _ => None,
        }
    }

    /// For one heap, where what a move takes depends on the binder alone.
    fn offsets(
        &self,
        schema: &MoveSchema,
        k: Var,
        upper: &Term,
        span: &Span,
        filter: Term,
    ) -> Option<Planned> {
        let ([part], 1) = (schema.target.as_slice(), self.inputs.len()) else { return None };
        let heap = Term::from(Var(0));
        let most =
            Bytecode::greatest(self.inputs, upper).filter(|most| *most < self.most_offsets)?.max(0);
        let offset = filter.choose(&(&part.coordinates[0] - &heap), &Term::int(NOWHERE));
        let bytecode = Bytecode::new(&[(k, most)], &[offset])?;
        let mut offsets = Vec::new();
        let mut block = Vec::new();
        let mut machine = LaneMachine::new(&bytecode);
        for first in (0..=most).step_by(LANES) {
            machine.run(&[(first, 1)], LANES.min((most - first + 1) as usize), &[], &mut block);
            offsets.extend(block.iter().map(|offset| (*offset).clamp(NOWHERE, -NOWHERE)));
        }
        Some(Planned {
            plan: MovePlan::Offsets(offsets),
            outputs: [span.count(), span.first.clone(), heap],
            escapes: false.into(),
        })
    }

    fn general(&self, schema: &MoveSchema) -> Option<Planned> {
        let mut inputs = self.inputs.to_vec();
        let mut uppers = Vec::new();
        for binder in &schema.binders {
            uppers.push(Bytecode::new(&inputs, std::slice::from_ref(&binder.upper))?);
            inputs.push((binder.var, Bytecode::greatest(&inputs, &binder.upper)?.max(0)));
        }
        let cell = |coordinates: &[Term]| {
            self.is_outside(coordinates.iter().cloned())
                .choose(&Term::int(-1), &self.cell(coordinates.iter().cloned()))
        };
        let outputs: Vec<_> = std::iter::once(schema.guard.clone())
            .chain(schema.target.iter().map(|part| cell(&part.coordinates)))
            .collect();
        let plan =
            MovePlan::General(General { uppers, targets: Bytecode::new(&inputs, &outputs)? });
        Some(Planned { plan, outputs: [1, 0, 0].map(Term::int), escapes: false.into() })
    }
}
