//! Evaluates terms that have applications, by asking the interpreter.

use std::cell::RefCell;

use rustc_hash::FxHashMap;

use crate::base::meter::Budget;
use crate::base::number::Int;
use crate::language::spec::{Component, Position, Settings, Spec, Value};
use crate::logic::callee::Callee;
use crate::logic::term::coding;
use crate::logic::term::{Assignment, Term, TooCostly};
use crate::semantics::{Evaluated, Interpreter, Stop};

const STEPS_PER_VALUE: u64 = 100_000;
/// For each choice of settings.
const STEPS: u64 = 20_000_000;
const LONGEST_RECURRENCE: u64 = 2_000;

pub struct Examiner<'a> {
    spec: &'a Spec,
    budget: &'a Budget,
    interpreters: RefCell<FxHashMap<Settings, Interpreter<'a>>>,
}

impl<'a> Examiner<'a> {
    pub fn new(spec: &'a Spec, budget: &'a Budget) -> Self {
        Self { spec, budget, interpreters: RefCell::default() }
    }

    pub fn value(&self, at: &Assignment, term: &Term) -> Option<Int> {
        at.value_with(term, &|callee, arguments| self.apply(callee, arguments)).ok()
    }

    pub fn truth(&self, at: &Assignment, formula: &Term) -> Option<bool> {
        self.value(at, formula).map(|truth| !truth.is_zero())
    }

    fn apply(&self, callee: &Callee, arguments: &[Int]) -> Result<Option<Int>, TooCostly> {
        let settings = match callee.settings() {
            Some(settings) => settings,
            None if callee.is_always_defined() => return self.recurrence(callee, arguments),
            // Only a proof gives a period.
            None => return Err(TooCostly),
        };
        let mut interpreters = self.interpreters.borrow_mut();
        let new = || Interpreter::new(self.spec, settings.clone(), self.budget.meter(0));
        let interpreter = interpreters.entry(settings.clone()).or_insert_with(new);
        interpreter
            .meter
            .allow(STEPS.saturating_sub(interpreter.meter.work()).clamp(100, STEPS_PER_VALUE));
        let arguments = coding::values_of(callee.kinds(self.spec), arguments);
        match value_of(interpreter, callee, &arguments).map_err(|stop| *stop) {
            Ok(value) => Ok(Some(value.unwrap_or(Int::ZERO))),
            Err(Stop::Undefined(_)) => Ok(None),
            Err(_) => Err(TooCostly),
        }
    }

    fn recurrence(&self, callee: &Callee, arguments: &[Int]) -> Result<Option<Int>, TooCostly> {
        if arguments.iter().any(Int::is_negative) {
            return Ok(None);
        }
        let count =
            arguments[0].to_u64().filter(|count| *count <= LONGEST_RECURRENCE).ok_or(TooCostly)?;
        let Callee::Total { item, .. } = callee else {
            return Ok(Some(Int::fibonacci_pair(count).0));
        };
        let add = |total: Int, index: u64| {
            let at =
                Assignment::of([index.into()].into_iter().chain(arguments[1..].iter().cloned()));
            Some(&total + &self.value(&at, item)?)
        };
        (0..count).try_fold(Int::ZERO, add).map(Some).ok_or(TooCostly)
    }
}

/// Of a valuation or a user's function, with a truth as 1 or 0. `None` if the arguments are no position.
pub fn value_of(
    interpreter: &mut Interpreter,
    callee: &Callee,
    arguments: &[Value],
) -> Evaluated<Option<Int>> {
    let spec = interpreter.spec;
    let position =
        callee.game(spec).map(|game| Position::Single(Component::new(spec, game, arguments)));
    if let Some(position) = &position
        && !interpreter.is_position(position)?
    {
        return Ok(None);
    }
    Ok(match (callee, position) {
        (Callee::Valuation(subject), Some(position)) => {
            let value =
                interpreter.value(subject.value_kind.full(), &position, spec[subject.game].span)?;
            Some(subject.value_kind.of_full(value))
        }
        (Callee::Function(function), position) => {
            let arguments = position
                .map_or_else(|| arguments.into(), |position| [Value::Position(position)].into());
            match interpreter.call(function.id, arguments, spec[function.id].body.expr.span)? {
                Value::Bool(truth) => Some(u32::from(truth).into()),
                Value::Int(number) => Some(number),
                _ => None,
            }
        }
        _ => None,
    })
}
