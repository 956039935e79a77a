//! Works out on words the single values that an interpreter asks for.

use rustc_hash::FxHashMap;

use super::machine::{Prepared, WordMachine};
use super::memo::Memo;
use super::words::Word;
use crate::base::meter::{Budget, Meter};
use crate::base::number::Int;
use crate::language::spec::{
    Component, FunctionId, FunctionKind, Item, Position, Settings, Spec, Type, Value,
};
use crate::semantics::{Interpreter, RuleUsage, ValueKind};

/// A game or a `value` of which less is asked stays with the interpreter.
const FEWEST_QUESTIONS: usize = 2_000;
/// After this many doubts about one, the interpreter is left to it.
const MOST_DOUBTS: usize = 4;

#[derive(Default)]
struct Asked {
    questions: usize,
    doubts: usize,
    prepared: Option<Prepared>,
}

pub struct OnDemand<'a> {
    spec: &'a Spec,
    settings: &'a Settings,
    budget: &'a Budget,
    asked: FxHashMap<(Item, Option<ValueKind>), Asked>,
    memo: Memo,
    pub usage: RuleUsage,
}

impl<'a> OnDemand<'a> {
    pub fn new(spec: &'a Spec, settings: &'a Settings, budget: &'a Budget) -> Self {
        let (asked, memo, usage) = Default::default();
        Self { spec, settings, budget, asked, memo, usage }
    }

    /// Of a legal position, and of a kind that is no mere outcome.
    pub fn value(
        &mut self,
        kind: ValueKind,
        position: &Component,
        meter: &mut Meter,
    ) -> Option<Int> {
        let subject = (Item::Game(position.game), Some(kind));
        let position = Value::Position(Position::Single(position.clone()));
        let value =
            self.answer(subject, &position, meter, |machine, own| machine.value(kind, own))?;
        Some(value.int().clone())
    }

    /// Of a `value` of a game on lists. A game on numbers is better served by dense tables.
    pub fn result(
        &mut self,
        id: FunctionId,
        arguments: &[Value],
        meter: &mut Meter,
    ) -> Option<Value> {
        let FunctionKind::Value(game) = self.spec[id].kind else { return None };
        let gives_numbers = matches!(self.spec[id].result, Type::Int | Type::Bool);
        (gives_numbers && !self.spec[game].is_on_numbers()).then_some(())?;
        self.answer((Item::Function(id), None), &arguments[0], meter, |machine, own| {
            machine.called(id, own)
        })
    }

    fn answer(
        &mut self,
        subject: (Item, Option<ValueKind>),
        argument: &Value,
        meter: &mut Meter,
        work: impl FnOnce(&mut WordMachine, Word) -> Option<Word>,
    ) -> Option<Value> {
        let Self { spec, settings, budget, .. } = *self;
        let asked = self.asked.entry(subject).or_default();
        asked.questions += 1;
        if asked.questions < FEWEST_QUESTIONS || asked.doubts >= MOST_DOUBTS {
            return None;
        }
        if asked.prepared.is_none() {
            let mut interpreter =
                Interpreter::new(spec, settings.clone(), budget.unscaled_meter(meter.left()));
            asked.prepared = Prepared::of(&spec.closure([subject.0]), &mut interpreter);
        }
        let Some(prepared) = &asked.prepared else {
            asked.doubts = MOST_DOUBTS;
            return None;
        };
        let memory_bytes = (budget.memory_bytes / 2).saturating_sub(self.memo.memory());
        let own_meter = Budget { memory_bytes, ..budget.clone() }.unscaled_meter(meter.left());
        let nothing = Memo::default();
        let mut machine = WordMachine::new(spec, prepared, &nothing, own_meter);
        machine.own = std::mem::take(&mut self.memo);
        let result = machine.arena.pack(argument).and_then(|argument| work(&mut machine, argument));
        let result = result.map(|word| machine.arena.unpack(spec, word));
        self.usage.absorb(&machine.usage);
        self.memo = machine.own;
        asked.doubts += usize::from(result.is_none());
        // Running out is no reason to throw a result away.
        let _ = meter.spend(machine.meter.work());
        result
    }
}
