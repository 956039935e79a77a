//! Using lemmas: in terms, and in the interpreter.

use std::cell::RefCell;

use super::{Lemma, Theorem};
use crate::base::number::Int;
use crate::language::spec::{
    Component, FunctionId, GameId, PeriodPart, Position, Settings, Spec, Value,
};
use crate::logic::callee::{Callee, HeapKinds, Recursive, Subject};
use crate::logic::term::coding;
use crate::logic::term::{Assignment, PartialValue, Term};
use crate::semantics::{Established, ValueKind};

/// A formula at any arguments. It speaks only of naturals, which coordinates always are.
pub(super) fn formula_at(
    callee: &Callee,
    formula: &PartialValue,
    arguments: &[Term],
) -> PartialValue {
    let mut there = formula.at(arguments);
    let are_natural = Term::all(arguments.iter().map(Term::is_non_negative));
    // Even where it means nothing, a value must be in the callee's range. A sum of values counts on that.
    if !callee.range().contains(there.value.range()) {
        there.value = are_natural.choose(&there.value, &Term::int(0));
    }
    if callee.as_subject().is_none() {
        there.domain = are_natural.and(&there.domain);
    }
    there
}

/// All that these lemmas say of one application.
pub fn known_value(lemmas: &[Theorem<Lemma>], callee: &Callee, arguments: &[Term]) -> PartialValue {
    let mut known = PartialValue::nowhere();
    for lemma in lemmas.iter().filter(|lemma| lemma.is_about(callee)) {
        let mut there = formula_at(callee, &lemma.formula, arguments);
        if let Some(subject) = callee.as_subject().filter(|_| lemma.callee != *callee) {
            there = subject.read_from_full(there);
        }
        known = there.or_else(&known);
    }
    known
}

/// The lemmas and all that they rest on, each after those that it uses.
pub fn with_dependencies(lemmas: &[Theorem<Lemma>]) -> Vec<Theorem<Lemma>> {
    fn add(lemma: &Theorem<Lemma>, all: &mut Vec<Theorem<Lemma>>) {
        if !all.contains(lemma) {
            lemma.uses.lemmas.iter().for_each(|earlier| add(earlier, all));
            all.push(lemma.clone());
        }
    }
    let mut all = Vec::new();
    lemmas.iter().for_each(|lemma| add(lemma, &mut all));
    all
}

/// Gives the interpreter the values that lemmas have established.
pub struct Oracle {
    lemmas: Vec<Theorem<Lemma>>,
    consulted: RefCell<Vec<Theorem<Lemma>>>,
}

impl Oracle {
    /// Keeps only the lemmas that hold under these settings.
    pub fn new(spec: &Spec, settings: &Settings, lemmas: &[Theorem<Lemma>]) -> Self {
        let holds = |callee: &Callee| match callee {
            Callee::Function(own) => Recursive::new(spec, own.id, settings).as_ref() == Some(own),
            Callee::MisereSum(own) => {
                HeapKinds::new(spec, own.games.clone(), settings).as_ref() == Some(own)
            }
            _ => callee
                .underlying_subject()
                .is_some_and(|own| Subject::new(spec, own.game, own.value_kind, settings) == *own),
        };
        let lemmas = lemmas.iter().filter(|lemma| holds(&lemma.callee));
        Self { lemmas: lemmas.cloned().collect(), consulted: RefCell::default() }
    }

    /// From the first lemma that is about such a callee, and gives a value at these naturals.
    fn consult(
        &self,
        is_wanted: impl Fn(&Callee) -> bool,
        arguments: &[Value],
    ) -> Option<(&Callee, Int)> {
        let mut about = self.lemmas.iter().filter(|lemma| is_wanted(&lemma.callee));
        let (lemma, value) = about.find_map(|lemma| {
            let at = Assignment::of(arguments.iter().map(coding::code_of));
            at.satisfies(&lemma.formula.domain).ok().filter(|is_covered| *is_covered)?;
            Some((lemma, at.value(&lemma.formula.value).ok()?))
        })?;
        self.note_use_of(lemma);
        Some((&lemma.callee, value))
    }

    fn note_use_of(&self, lemma: &Theorem<Lemma>) {
        let mut consulted = self.consulted.borrow_mut();
        if !consulted.contains(lemma) {
            consulted.push(lemma.clone());
        }
    }

    /// The lemmas that have given a value.
    pub(super) fn consulted(&self) -> Vec<Theorem<Lemma>> {
        self.consulted.borrow().clone()
    }
}

impl Established for Oracle {
    fn value(&self, value_kind: ValueKind, position: &Component) -> Option<Int> {
        let gives_it = |subject: &Subject| {
            subject.game == position.game
                && [value_kind, value_kind.full()].contains(&subject.value_kind)
        };
        let gives = |callee: &Callee| callee.as_subject().is_some_and(gives_it);
        if let Some((_, value)) = self.consult(gives, position.coordinates()) {
            return Some(value_kind.of_full(value));
        }
        // A P-position has the value 0.
        let marks_zeros =
            |own: &Subject| own.game == position.game && own.value_kind.full() == value_kind;
        let marks = |callee: &Callee| callee.as_subject().is_some_and(marks_zeros);
        self.consult(marks, position.coordinates()).map(|(_, value)| value).filter(Int::is_zero)
    }

    fn result(&self, function: FunctionId, arguments: &[Value]) -> Option<Value> {
        let is_natural =
            |value: &Value| matches!(value, Value::Int(number) if !number.is_negative());
        let arguments = match arguments {
            [Value::Position(Position::Single(single))] => single.coordinates(),
            _ => Some(arguments).filter(|own| own.iter().all(is_natural))?,
        };
        let is_it = |callee: &Callee| matches!(callee, Callee::Function(own) if own.id == function);
        let (callee, value) = self.consult(is_it, arguments)?;
        Some(if callee.is_binary() { Value::Bool(!value.is_zero()) } else { Value::Int(value) })
    }

    fn misere_outcome(&self, parts: &[Component]) -> Option<Int> {
        self.lemmas.iter().find_map(|lemma| {
            let Callee::MisereSum(kinds) = &lemma.callee else { return None };
            let item = |part: &Component| match part.coordinates() {
                [Value::Int(size)] => kinds.item(part.game, &Term::int(size.clone())),
                _ => None,
            };
            let known =
                lemma.formula.at(&[Term::list(parts.iter().map(item).collect::<Option<_>>()?)]);
            let value = known.value.as_int().filter(|_| known.domain.as_bool() == Some(true))?;
            self.note_use_of(lemma);
            Some(value.clone())
        })
    }

    fn part_of_period(&self, part: PeriodPart, game: GameId) -> Option<Int> {
        let is_it = |callee: &Callee| matches!(callee, Callee::Period(own, subject) if *own == part && subject.game == game);
        self.consult(is_it, &[]).map(|(_, value)| value)
    }
}
