//! Looks at a game's values, for the commands that give no verdict. Does not know how results look.

pub mod conventions;
mod far;
pub mod graph;
mod level;
pub mod period;
pub mod picture;
pub mod position;
pub mod values;

use crate::base::meter::Budget;
use crate::kernel::{Lemma, Oracle, Theorem};
use crate::language::spec::{
    Body, FunctionId, FunctionKind, GameId, Item, Position, Settings, Spec, Valuation, Value,
};
use crate::logic::callee::{Callee, Recursive, Subject};
use crate::search::FastPaths;
use crate::search::dense::{DenseTables, SharedTables};
use crate::semantics::{Evaluated, Interpreter, Outcome, ValueKind};

/// What `--value` names: anything that gives one number or truth for a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Quantity {
    Builtin(Valuation),
    /// One of Gurvich's classes, or a user's `value`.
    Function(FunctionId),
}

impl Quantity {
    pub const GRUNDY: Self = Self::Builtin(Valuation::Grundy);

    /// The user's own come first, since they hide the others.
    pub fn all(spec: &Spec, game: GameId) -> Vec<Self> {
        let of_kind = |kind| {
            (0..spec.functions.len())
                .map(FunctionId)
                .filter(move |id| spec[*id].kind == kind)
                .map(Self::Function)
        };
        let builtin = Valuation::ALL
            .into_iter()
            .filter(|(_, own)| !matches!(own, Valuation::Options | Valuation::Components));
        of_kind(FunctionKind::Value(game))
            .chain(builtin.map(|(_, own)| Self::Builtin(own)))
            .chain(of_kind(FunctionKind::Class))
            .collect()
    }

    pub fn name(self, spec: &Spec) -> &str {
        match self {
            Self::Builtin(valuation) => valuation.name(),
            Self::Function(id) => &spec[id].name,
        }
    }

    pub fn item(self) -> Option<Item> {
        if let Self::Function(id) = self { Some(Item::Function(id)) } else { None }
    }

    /// The kind of value that it is read from, if it is.
    pub fn value_kind(self) -> Option<ValueKind> {
        match self {
            Self::Builtin(Valuation::Grundy) => Some(ValueKind::Grundy),
            Self::Builtin(Valuation::P | Valuation::N) => Some(ValueKind::Outcome),
            Self::Builtin(Valuation::Misere) => Some(ValueKind::Misere),
            Self::Builtin(Valuation::MisereP) => Some(ValueKind::MisereOutcome),
            _ => None,
        }
    }

    /// What the provers know it as.
    pub fn callee(self, spec: &Spec, game: GameId, settings: &Settings) -> Option<Callee> {
        Some(match self {
            Self::Function(id) => Callee::Function(Recursive::new(spec, id, settings)?),
            Self::Builtin(Valuation::Remoteness) => {
                Subject::new(spec, game, ValueKind::Remoteness, settings).into()
            }
            Self::Builtin(Valuation::P | Valuation::N | Valuation::Draw) if spec[game].is_loopy => {
                Subject::new(spec, game, ValueKind::LoopyOutcome, settings).into()
            }
            Self::Builtin(_) => Subject::new(spec, game, self.value_kind()?, settings).into(),
        })
    }

    pub fn is_misere(self) -> bool {
        self.value_kind().is_some_and(ValueKind::is_misere)
    }

    /// As a table shows it: an outcome is `P`, `N` or `D`, and a genus is like `4^146`.
    pub fn show(self, spec: &Spec, value: &Value) -> String {
        match self {
            _ if *value == Value::Draw => "D".into(),
            Self::Builtin(Valuation::Genus) if let [grundy, beside_twos] = value.items() => {
                let items = beside_twos
                    .items()
                    .iter()
                    .map(|item| item.int().to_string())
                    .collect::<Vec<_>>();
                let are_digits = items.iter().all(|item| item.len() == 1);
                let items =
                    if are_digits { items.concat() } else { format!("({})", items.join(",")) };
                format!("{}^{items}", grundy.int())
            }
            Self::Builtin(own @ (Valuation::P | Valuation::N | Valuation::MisereP)) => {
                (if value.is_true() == (own != Valuation::N) { "P" } else { "N" }).into()
            }
            _ => spec.show(value),
        }
    }
}

fn with_interpreter<T>(
    spec: &Spec,
    settings: &Settings,
    budget: &Budget,
    lemmas: &[Theorem<Lemma>],
    work: impl FnOnce(&mut Interpreter, &DenseTables) -> T,
) -> T {
    let shared = SharedTables::default();
    let tables = FastPaths::new(spec, settings, budget, &shared);
    let oracle = Oracle::new(spec, settings, lemmas);
    work(
        &mut Interpreter::new(spec, settings.clone(), budget.meter(Budget::STEPS_PER_CASE))
            .trusting(&(&oracle, &tables)),
        &tables.dense,
    )
}

pub fn evaluate(
    spec: &Spec,
    settings: &Settings,
    body: &Body,
    budget: &Budget,
    lemmas: &[Theorem<Lemma>],
) -> Evaluated<Value> {
    with_interpreter(spec, settings, budget, lemmas, |interpreter, _| interpreter.evaluate(body))
}

/// One quantity of one game, under one choice of settings.
#[derive(Clone, Copy)]
pub struct Study<'a> {
    pub spec: &'a Spec,
    pub game: GameId,
    pub quantity: Quantity,
    pub settings: &'a Settings,
    pub budget: &'a Budget,
}

impl Study<'_> {
    /// Runs `work` with an interpreter that reads the fast path's tables.
    pub fn with_interpreter<T>(self, work: impl FnOnce(&mut Interpreter, &DenseTables) -> T) -> T {
        with_interpreter(self.spec, self.settings, self.budget, &[], work)
    }

    pub fn value(self, interpreter: &mut Interpreter, position: &Position) -> Evaluated<Value> {
        let span = self.spec[self.game].span;
        let is_loopy = position.is_loopy(self.spec);
        match self.quantity {
            Quantity::Builtin(Valuation::P | Valuation::N | Valuation::MisereP)
                if is_loopy && self.outcome(interpreter, position)? == Outcome::Draw =>
            {
                Ok(Value::Draw)
            }
            Quantity::Builtin(Valuation::Remoteness) if is_loopy => {
                interpreter.shown_value(ValueKind::Remoteness, position, span)
            }
            Quantity::Builtin(Valuation::Grundy | Valuation::Misere)
                if is_loopy && let Some(kind) = self.quantity.value_kind() =>
            {
                interpreter.shown_value(kind, position, span)
            }
            Quantity::Builtin(valuation) => interpreter.valuation(valuation, position, span),
            Quantity::Function(id) => {
                interpreter.call(id, [Value::Position(position.clone())].into(), span)
            }
        }
    }

    /// In misère play, if the quantity is a misère one.
    pub fn outcome(self, interpreter: &mut Interpreter, position: &Position) -> Evaluated<Outcome> {
        interpreter.outcome(position, self.quantity.is_misere(), self.spec[self.game].span)
    }

    pub fn name(&self) -> &str {
        self.quantity.name(self.spec)
    }

    pub fn coordinate_names(&self) -> impl Iterator<Item = &str> {
        self.spec[self.game].coordinates.iter().map(|coordinate| coordinate.name.as_str())
    }
}
