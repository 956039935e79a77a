//! What a term can apply: things that are defined by recursion, and so cannot be written out.

use itertools::Itertools;

use super::{Interval, Term};
use crate::base::number::Int;
use crate::language::spec::{CoordinateKind, FunctionKind, PeriodPart};
use crate::language::spec::{FunctionId, GameId, Item, Settings, Spec, Type};
use crate::semantics::ValueKind;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Callee {
    /// Takes a position's coordinates, in the order that the interpreter stores them.
    Valuation(Subject),
    Function(Recursive),
    Fibonacci,
    /// Of the Grundy values of a game on one number. It takes no arguments.
    Period(PeriodPart, Subject),
    /// Takes a list of heaps. It is 0 if their sum is a misère P-position, and else 1.
    MisereSum(HeapKinds),
    /// Takes a count and then other numbers, and adds up this term with its first variable running
    /// from 0 to below the count, and the others at those numbers.
    Total {
        item: Term,
        arity: usize,
    },
    /// The 16-bit entries of one of search's tables, by index. Only search can evaluate it.
    Array(usize),
}

/// One valuation of one game, under the settings that its rules depend on.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Subject {
    pub game: GameId,
    pub value_kind: ValueKind,
    pub settings: Settings,
}

/// Some games on one number, under the settings that they depend on. A list holds a heap of one of them
/// as its size times their number, plus its game's place among them.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct HeapKinds {
    pub games: Vec<GameId>,
    pub settings: Settings,
}

impl HeapKinds {
    /// `None` unless each is on one number, and none is loopy.
    pub fn new(
        spec: &Spec,
        games: impl IntoIterator<Item = GameId>,
        settings: &Settings,
    ) -> Option<Self> {
        let games: Vec<_> = games.into_iter().sorted().dedup().collect();
        let is_a_heap = |id: &GameId| spec[*id].is_on_one_number() && !spec[*id].is_loopy;
        let settings =
            settings.restricted_to(&spec.settings_of(games.iter().copied().map(Item::Game)));
        (!games.is_empty() && games.iter().all(is_a_heap)).then_some(Self { games, settings })
    }

    pub fn item(&self, game: GameId, size: &Term) -> Option<Term> {
        Some(
            size.scaled(&self.games.len().into())
                .plus(self.games.iter().position(|own| *own == game)?),
        )
    }
}

/// A user's recursive `fn` on integers, or a `value` on coordinates, under the settings that it
/// depends on.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Recursive {
    pub id: FunctionId,
    pub name: String,
    pub settings: Settings,
    /// A truth is 1 or 0.
    pub gives_truths: bool,
}

impl Subject {
    pub fn new(spec: &Spec, game: GameId, value_kind: ValueKind, settings: &Settings) -> Self {
        let settings = settings.restricted_to(&spec.settings_of([Item::Game(game)]));
        Self { game, value_kind, settings }
    }

    pub fn with(&self, value_kind: ValueKind) -> Self {
        Self { value_kind, ..self.clone() }
    }

    /// For an outcome, the values whose zeros it marks. Any other is its own.
    pub fn full(&self) -> Self {
        self.with(self.value_kind.full())
    }

    /// For Grundy or misère values, the outcome that marks their zeros.
    pub fn outcome(&self) -> Option<Self> {
        match self.value_kind {
            ValueKind::Grundy => Some(self.with(ValueKind::Outcome)),
            ValueKind::Misere => Some(self.with(ValueKind::MisereOutcome)),
            _ => None,
        }
    }
}

impl Recursive {
    /// `None` unless it gives an int or a bool.
    pub fn new(spec: &Spec, id: FunctionId, settings: &Settings) -> Option<Self> {
        let gives_truths = match spec[id].result {
            Type::Bool => true,
            Type::Int => false,
            _ => return None,
        };
        let settings = settings.restricted_to(&spec.settings_of([Item::Function(id)]));
        Some(Self { id, name: spec[id].name.clone(), settings, gives_truths })
    }
}

impl Callee {
    /// Bounds on all its values.
    pub fn range(&self) -> Interval {
        match self {
            _ if self.is_loopy_outcome() => Interval::naturals(Some(2.into())),
            Self::MisereSum(_) => Interval::TRUTHS,
            Self::Valuation(subject) => {
                Interval::naturals(subject.value_kind.is_outcome().then_some(Int::ONE))
            }
            Self::Function(function) if function.gives_truths => Interval::TRUTHS,
            Self::Function(_) => Interval { low: None, high: None },
            Self::Fibonacci | Self::Period(..) => Interval::naturals(None),
            Self::Total { item, .. } => {
                Interval { low: item.range().is_natural().then_some(Int::ZERO), high: None }
            }
            Self::Array(_) => Interval::naturals(Some(u32::from(u16::MAX).into())),
        }
    }

    /// As a rule file calls it. An outcome is 0 or 1, so it is `N` and not `P`.
    pub fn name(&self) -> &str {
        match self {
            Self::Valuation(subject) => match subject.value_kind {
                ValueKind::Grundy => "grundy",
                ValueKind::Outcome => "N",
                ValueKind::Misere => "misere",
                ValueKind::MisereOutcome => "not misere_P",
                ValueKind::Remoteness => "remoteness",
                ValueKind::LoopyOutcome => "outcome",
            },
            Self::MisereSum(_) => "not misere_P",
            Self::Function(function) => &function.name,
            Self::Fibonacci => "fib",
            Self::Period(part, _) => part.name(),
            Self::Total { .. } => "sum",
            Self::Array(_) => "table",
        }
    }

    /// The game whose coordinates it takes.
    pub fn game(&self, spec: &Spec) -> Option<GameId> {
        match self {
            Self::Valuation(subject) => Some(subject.game),
            Self::Function(function) if let FunctionKind::Value(game) = spec[function.id].kind => {
                Some(game)
            }
            _ => None,
        }
    }

    /// Of each argument in turn, and then numbers for ever.
    pub fn kinds<'a>(&self, spec: &'a Spec) -> impl Iterator<Item = CoordinateKind> + use<'a> {
        let own = self.game(spec).into_iter().flat_map(|game| spec[game].kinds());
        own.chain(std::iter::repeat(CoordinateKind::Number))
    }

    pub fn takes_list(&self, spec: &Spec) -> bool {
        self.game(spec).is_some_and(|game| !spec[game].is_on_numbers())
    }

    pub fn is_loopy_outcome(&self) -> bool {
        self.as_subject().is_some_and(|own| own.value_kind == ValueKind::LoopyOutcome)
    }

    /// Whether it is a function or a sequence, which only its own definition can tell of.
    pub fn is_a_call(&self) -> bool {
        !matches!(self, Self::Valuation(_) | Self::Period(..) | Self::MisereSum(_))
    }

    pub fn settings(&self) -> Option<&Settings> {
        match self {
            Self::Valuation(subject) => Some(&subject.settings),
            Self::Function(function) => Some(&function.settings),
            _ => None,
        }
    }

    /// Whether its values are 0 and 1.
    pub fn is_binary(&self) -> bool {
        Interval::TRUTHS.contains(&self.range())
    }

    /// Whether it is defined at all naturals, whatever the file says.
    pub fn is_always_defined(&self) -> bool {
        matches!(self, Self::Fibonacci | Self::Total { .. })
    }

    /// The valuation that it is, or whose period it is.
    pub fn underlying_subject(&self) -> Option<&Subject> {
        if let Self::Valuation(subject) | Self::Period(_, subject) = self {
            Some(subject)
        } else {
            None
        }
    }

    pub fn as_subject(&self) -> Option<&Subject> {
        if let Self::Valuation(subject) = self { Some(subject) } else { None }
    }
}

impl From<Subject> for Callee {
    fn from(subject: Subject) -> Self {
        Self::Valuation(subject)
    }
}
