//! Sampled values and guessed formulas, which every solver's attempt shares.

use rustc_hash::FxHashMap;

use super::examiner;
use super::guess::gather::{Extent, Source};
use super::guess::{self, Features, Thoroughness};
use super::learn::{Learner, Lesson};
use super::samples::{Samples, axes};
use crate::base::number::Int;
use crate::kernel::{Kernel, Origin};
use crate::language::spec::GameId;
use crate::language::spec::{Item, Value};
use crate::logic::callee::Callee;
use crate::logic::term::Term;
use crate::semantics::{Interpreter, ValueKind};

/// What the tactics have seen and guessed of a file's values, whichever solver was at work.
#[derive(Default)]
pub struct Hunches {
    samples: FxHashMap<Callee, Samples>,
    /// What the present claim needs, and no claim gives a full formula for.
    pub wanted: Vec<Callee>,
    /// `None` where nothing fits, or what did was false.
    pub guesses: FxHashMap<Target, Option<Guessed>>,
    /// `None` for what cannot be learned.
    pub learners: FxHashMap<Lesson, Option<Learner>>,
    /// Positions with lists, at which a step of an induction fails.
    pub failed_at: Vec<(GameId, Vec<Int>)>,
}

/// All of a callee's values, or only where it has one of them.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Target {
    pub callee: Callee,
    pub level: Option<usize>,
}

#[derive(Clone)]
pub struct Guessed {
    /// For a level or an outcome, 0 where that holds and else 1.
    pub value: Term,
    pub text: String,
    /// The size of the table that it fits.
    pub upto: u64,
}

impl Guessed {
    pub fn origin(&self) -> Origin {
        Origin::Guessed { upto: self.upto }
    }
}

impl Hunches {
    pub fn samples(&mut self, kernel: &Kernel, callee: &Callee) -> &Samples {
        self.samples.entry(callee.clone()).or_insert_with(|| Samples::of(kernel, callee))
    }

    pub fn guess(&mut self, kernel: &Kernel, target: &Target) -> Option<Guessed> {
        self.guesses.entry(target.clone()).or_insert_with(|| from_table(kernel, target)).clone()
    }

    /// Guesses a formula for each wanted callee that has had no guess. Says whether any fits.
    pub fn guess_wanted(&mut self, kernel: &Kernel, on_start: impl Fn()) -> bool {
        let mut has_guess = false;
        for callee in std::mem::take(&mut self.wanted) {
            let target = Target { callee, level: None };
            if !self.guesses.contains_key(&target) {
                on_start();
                has_guess |= self.guess(kernel, &target).is_some();
            }
        }
        has_guess
    }
}

fn from_table(kernel: &Kernel, Target { callee, level }: &Target) -> Option<Guessed> {
    let spec = kernel.spec();
    let budget = kernel.budget();
    let translation = kernel.definition(callee);
    let names: Vec<_> =
        translation.value.as_ref()?.parameters.iter().map(|each| each.name.clone()).collect();
    let source = Source {
        spec,
        settings: callee.settings()?,
        budget,
        extent: Extent::BRIEF,
        features: &Features::default(),
    };
    // The guesser describes where something is true.
    let level = level.or(callee.is_binary().then_some(usize::from(callee.as_subject().is_none())));
    let as_cell = |value| {
        level.map_or(Value::Int(Int::clone(&value)), |level| Value::Bool(value == level.into()))
    };
    let table = match callee {
        Callee::Valuation(subject) => {
            let tabled = Some(subject.value_kind).filter(|kind| *kind != ValueKind::Remoteness);
            source.of_game(subject.game, &names, tabled, |interpreter, position| {
                interpreter
                    .value(subject.value_kind, position, spec[subject.game].span)
                    .map(as_cell)
            })
        }
        Callee::Function(function) => {
            let value = |interpreter: &mut Interpreter, case: &[Value]| {
                Ok(examiner::value_of(interpreter, callee, case)?.map(as_cell))
            };
            source.of_cases(
                &axes(kernel, callee, names.len()),
                &names,
                [Item::Function(function.id)],
                &mut source.interpreter(),
                value,
            )
        }
        _ => return None,
    };
    let table = table.ok()?;
    let found = guess::formulas(&table, Thoroughness::Brief, budget).formulas.into_iter().next()?;
    let axes = axes(kernel, callee, names.len());
    let term = found.term()?.at(&guess::column_terms(&axes));
    let value = match (callee, level) {
        (Callee::Function(_), Some(_)) => term.indicator(),
        (_, Some(_)) => term.not().indicator(),
        _ if callee.range().is_natural() => term.max(&Term::int(0)),
        _ => term,
    };
    Some(Guessed { value, text: found.spelt(&table.columns), upto: table.upto })
}
