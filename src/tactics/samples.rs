//! The values at the smallest arguments, which weed out formulas and complete them.

use std::ops::ControlFlow::{Break, Continue};

use super::pruning;
use crate::base::number::Int;
use crate::kernel::Kernel;
use crate::language::spec::{CoordinateKind, Value};
use crate::logic::callee::Callee;
use crate::logic::term::{Assignment, PartialValue, Term, coding, first_vars};
use crate::semantics::Interpreter;
use crate::semantics::cases::{self, Axis};
use crate::tactics::examiner::{self, Examiner};

const MOST_SAMPLES: usize = 1_200;
const STEPS_FOR_SAMPLES: u64 = 2_000_000;
/// A function may run away outside the arguments that it is meant for.
const STEPS_PER_CALL: u64 = 20_000;
const MOST_EXCEPTIONS: usize = 200;

#[derive(Clone, PartialEq)]
struct Sample {
    point: Vec<Int>,
    value: Int,
}

#[derive(Clone)]
pub struct Samples(Vec<Sample>);

/// What a callee's arguments run over.
pub fn axes(kernel: &Kernel, callee: &Callee, arity: usize) -> Vec<Axis> {
    let game = callee.game(kernel.spec());
    game.map_or_else(
        || vec![CoordinateKind::Number.into(); arity],
        |game| cases::axes_of(&kernel.spec()[game]),
    )
}

impl Samples {
    pub fn none() -> Self {
        Self(Vec::new())
    }

    pub fn of(kernel: &Kernel, callee: &Callee) -> Self {
        let translation = kernel.definition(callee);
        let Some((definition, settings)) = translation.value.as_ref().zip(callee.settings()) else {
            return Self::none();
        };
        let axes = axes(kernel, callee, definition.parameters.len());
        let steps = kernel.budget().scaled(STEPS_FOR_SAMPLES);
        let mut interpreter = Interpreter::new(
            kernel.spec(),
            settings.clone(),
            kernel.budget().meter(STEPS_FOR_SAMPLES),
        );
        let is_function = callee.as_subject().is_none();
        let mut samples = Vec::new();
        let mut visit = |values: &[Value]| {
            if is_function {
                interpreter.meter.allow(STEPS_PER_CALL);
            }
            match examiner::value_of(&mut interpreter, callee, values) {
                Ok(value) => samples.extend(value.map(|value| Sample {
                    point: values.iter().map(coding::code_of).collect(),
                    value,
                })),
                Err(_) if is_function => {}
                Err(_) => return Break(()),
            }
            let _ = interpreter.meter.spend(20);
            if samples.len() < MOST_SAMPLES && interpreter.meter.work() < steps {
                Continue(())
            } else {
                Break(())
            }
        };
        let sizes = 0..if axes.is_empty() { 1 } else { u64::MAX };
        let _ = sizes.into_iter().try_for_each(|size| cases::each_of_size(&axes, size, &mut visit));
        Self(samples)
    }

    /// 0 where the value is this one, and else 1.
    pub fn of_level(&self, level: usize) -> Self {
        let marked = |sample: &Sample| Sample {
            value: u32::from(sample.value != level.into()).into(),
            ..sample.clone()
        };
        Self(self.0.iter().map(marked).collect())
    }

    /// The samples that a term gets wrong, among those where `within` holds.
    fn misses<'a>(
        &'a self,
        value: &'a Term,
        within: &'a Term,
        examiner: &'a Examiner,
    ) -> impl Iterator<Item = &'a Sample> {
        self.0.iter().filter(move |sample| {
            let at = Assignment::of(sample.point.iter().cloned());
            examiner.truth(&at, within) == Some(true)
                && examiner.value(&at, value).is_some_and(|predicted| predicted != sample.value)
        })
    }

    pub fn agree_with(&self, formula: &PartialValue, examiner: &Examiner) -> bool {
        self.misses(&formula.value, &formula.domain, examiner).next().is_none()
    }

    pub fn all_meet(&self, condition: &Term) -> bool {
        self.0.iter().all(|sample| {
            matches!(Assignment::of(sample.point.iter().cloned()).satisfies(condition), Ok(true))
        })
    }

    /// The formula without the branches that no sample takes.
    pub fn pruned(&self, formula: &PartialValue, examiner: &Examiner) -> Term {
        let points = self.0.iter().map(|sample| Assignment::of(sample.point.iter().cloned()));
        let points: Vec<_> =
            points.filter(|at| examiner.truth(at, &formula.domain) == Some(true)).collect();
        pruning::pruned(&formula.value, &points, examiner)
    }

    /// Ways to carry a formula over the positions that its claim leaves out, which an induction may
    /// not assume: by the same formula, by a constant, or by symmetry, with the sampled exceptions listed.
    pub fn completions(&self, formula: &PartialValue, examiner: &Examiner) -> Vec<PartialValue> {
        let outside = formula.domain.not();
        let mut fillings = vec![formula.value.clone()];
        let is_outside = |sample: &&Sample| {
            examiner.truth(&Assignment::of(sample.point.iter().cloned()), &outside) == Some(true)
        };
        if let Some(last) = self.0.iter().rfind(is_outside) {
            fillings.push(formula.domain.choose(&formula.value, &Term::int(last.value.clone())));
            fillings.extend(symmetric(&formula.value, last.point.len()));
        }
        let with_exceptions = |value: Term| {
            (self.misses(&value, &true.into(), examiner).cloned().collect::<Vec<_>>(), value)
        };
        let mut completions: Vec<_> = fillings.into_iter().map(with_exceptions).collect();
        // Exceptions that run on to the end of the samples are unlikely to be finitely many.
        let late =
            self.0.get(self.0.len() * 3 / 4..).filter(|_| self.0.len() > 16).unwrap_or_default();
        completions.retain(|(exceptions, _)| {
            exceptions.len() <= MOST_EXCEPTIONS
                && exceptions.last().is_none_or(|last| !late.contains(last))
        });
        completions.sort_by_key(|(exceptions, _)| exceptions.len());
        let patch = |value: Term, sample: Sample| {
            Term::is_at(&sample.point).choose(&Term::int(sample.value), &value)
        };
        completions
            .into_iter()
            .map(|(exceptions, value)| {
                PartialValue::everywhere(exceptions.into_iter().fold(value, patch))
            })
            .collect()
    }
}

/// The value at the coordinates in ascending order, and in descending order.
fn symmetric(value: &Term, arity: usize) -> Vec<Term> {
    let coordinates = first_vars(arity);
    match coordinates.as_slice() {
        [x, y] => {
            let swapped = value.at(&[y.clone(), x.clone()]);
            vec![x.at_most(y).choose(value, &swapped), y.at_most(x).choose(value, &swapped)]
        }
        [x, y, z] => {
            let least = x.min(y).min(z);
            let greatest = Term::greatest(&coordinates);
            let middle = x.min(y).max(&x.max(y).min(z));
            vec![
                value.at(&[least.clone(), middle.clone(), greatest.clone()]),
                value.at(&[greatest, middle, least]),
            ]
        }
        _ => Vec::new(),
    }
}
