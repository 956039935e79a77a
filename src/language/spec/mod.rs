//! The typed form of a rule file, which every engine reads. Knows nothing of syntax.

mod dependencies;
mod expr;
mod show;
mod types;

pub use dependencies::Item;
pub use expr::{
    Binding, Body, Clause, ConwayClass, Coordinates, Expr, ExprKind, Pattern, PeriodPart, Slot,
    Valuation,
};
pub use types::Type;

pub use crate::language::value::{Component, CoordinateKind, GameId, Position, SymbolId, Value};

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::base::source::{FileId, Sources, Span};
use crate::language::notation::CodeMove;
use crate::language::notation::table::{Account, Reading};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct SettingId(pub usize);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct ConstId(pub usize);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct FunctionId(pub usize);

macro_rules! indexing {
    ($($name:ident indexes $field:ident: $item:ty;)*) => {$(
        impl std::ops::Index<$name> for Spec {
            type Output = $item;
            fn index(&self, id: $name) -> &$item {
                &self.$field[id.0]
            }
        }
    )*};
}
indexing! {
    SettingId indexes settings: Setting;
    SymbolId indexes symbols: String;
    ConstId indexes constants: Body;
    FunctionId indexes functions: Function;
    GameId indexes games: Game;
}

#[derive(Clone, Debug, Default)]
pub struct Spec {
    pub sources: Sources,
    pub settings: Vec<Setting>,
    pub symbols: Vec<String>,
    pub constants: Vec<Body>,
    pub functions: Vec<Function>,
    pub games: Vec<Game>,
    pub claims: Vec<Claim>,
    /// Every declaration but the claims, as written.
    pub definitions: Vec<Span>,
    /// The constants that were read by `rows`, `grid` or `terms`.
    pub tables: BTreeMap<ConstId, PrintedTable>,
}

impl Spec {
    pub fn setting_named(&self, name: &str) -> Option<SettingId> {
        self.settings.iter().position(|setting| setting.name == name).map(SettingId)
    }
}

impl Component {
    pub fn is_loopy(&self, spec: &Spec) -> bool {
        spec[self.game].is_loopy
    }

    pub fn new(spec: &Spec, game: GameId, coordinates: impl Into<Arc<[Value]>>) -> Self {
        Self::sorted(game, spec[game].unordered, spec[game].kinds(), coordinates.into())
    }
}

impl Position {
    pub fn is_loopy(&self, spec: &Spec) -> bool {
        self.components().iter().any(|part| part.is_loopy(spec))
    }

    /// `None` unless the coordinates are in sorted form, so that a walk over cases meets each position once.
    pub fn if_sorted(spec: &Spec, game: GameId, coordinates: &[Value]) -> Option<Self> {
        let component = Component::new(spec, game, coordinates);
        (component.coordinates() == coordinates).then_some(Self::Single(component))
    }
}

#[derive(Clone, Debug)]
pub struct PrintedTable {
    pub file: FileId,
    pub reading: Reading,
    pub account: Account,
    /// Where another reading was possible.
    pub doubtful_lines: Vec<usize>,
    /// A list of lists of integers.
    pub items: Value,
    /// The line that each came from.
    pub places: Vec<Span>,
}

/// A `convention` or a `param`.
#[derive(Clone, Debug)]
pub struct Setting {
    pub name: String,
    pub span: Span,
    /// The type of one value.
    pub value_type: Type,
    /// The list of values.
    pub values: Body,
}

/// The values that one run gives to the settings it depends on, in order of declaration.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Settings(pub Vec<(SettingId, Value)>);

impl Settings {
    pub fn get(&self, id: SettingId) -> Option<&Value> {
        self.0.iter().find(|(setting, _)| *setting == id).map(|(_, value)| value)
    }

    /// Whether no setting has one value here and another there.
    pub fn agrees_with(&self, other: &Self) -> bool {
        self.0.iter().all(|(id, value)| other.get(*id).is_none_or(|own| own == value))
    }

    pub fn restricted_to(&self, ids: &[SettingId]) -> Self {
        Self(self.0.iter().filter(|(id, _)| ids.contains(id)).cloned().collect())
    }
}

#[derive(Clone, Debug)]
pub struct Function {
    pub name: String,
    pub kind: FunctionKind,
    /// The names of the parameters, as written.
    pub parameters: Vec<String>,
    /// [`Type::Never`] if no call can return.
    pub result: Type,
    /// The parameters fill the first slots.
    pub body: Body,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FunctionKind {
    Plain,
    /// A user's `value`: called with a position, whose coordinates are the parameters.
    Value(GameId),
    /// A valuation from the prelude: its one parameter is a position.
    Class,
}

#[derive(Clone, Debug)]
pub struct Game {
    pub name: String,
    pub span: Span,
    pub coordinates: Vec<Coordinate>,
    pub unordered: bool,
    /// Whether play may go on for ever, which is a draw.
    pub is_loopy: bool,
    /// The `where` lines.
    pub conditions: Vec<Expr>,
    /// The `terminal if` lines.
    pub endings: Vec<Expr>,
    pub rules: Vec<Rule>,
    /// The size of the frame that the expressions above share. Coordinates fill the first slots.
    pub slots: usize,
}

impl Game {
    pub fn kinds(&self) -> impl Iterator<Item = CoordinateKind> + '_ {
        self.coordinates.iter().map(|coordinate| coordinate.kind)
    }

    pub fn is_on_one_number(&self) -> bool {
        self.kinds().eq([CoordinateKind::Number])
    }

    pub fn is_on_numbers(&self) -> bool {
        self.coordinates.iter().all(|coordinate| coordinate.kind == CoordinateKind::Number)
    }
}

#[derive(Clone, Debug)]
pub struct Coordinate {
    pub name: String,
    pub kind: CoordinateKind,
    /// Whether it is a bag in which no item repeats.
    pub is_set: bool,
}

impl CoordinateKind {
    pub fn value_type(self) -> Type {
        if self == Self::Number { Type::Int } else { Type::list(Type::Int) }
    }
}

#[derive(Clone, Debug)]
pub struct Rule {
    pub label: Option<RuleLabel>,
    pub span: Span,
    pub clauses: Vec<Clause>,
    /// Always a position.
    pub target: Expr,
}

#[derive(Clone, Debug)]
pub enum RuleLabel {
    Written(String),
    TakeAndBreak(CodeMove),
}

#[derive(Clone, Debug)]
pub struct Claim {
    pub name: String,
    /// Of its name.
    pub span: Span,
    /// From its name to the end of its statement.
    pub written: Span,
    pub citation: Option<String>,
    pub clauses: Vec<ClaimClause>,
    pub statement: Expr,
    pub slots: usize,
    pub slot_names: Vec<String>,
    /// The `for`-bound variables, in order.
    pub variables: Vec<CaseVariable>,
    pub upto: Option<Body>,
    pub expectations: Vec<Expectation>,
}

#[derive(Clone, Debug)]
pub struct CaseVariable {
    pub name: String,
    pub slot: Slot,
    /// What an open variable runs over; `None` for a variable of a finite `for`.
    pub open: Option<CoordinateKind>,
    /// The index of the clause that binds it.
    pub clause: usize,
}

#[derive(Clone, Debug)]
pub enum ClaimClause {
    Closed(Clause),
    /// `for n in start..`
    From {
        slot: Slot,
        start: Expr,
    },
    /// `for G(x, y)`
    Every {
        game: GameId,
        slots: Vec<Slot>,
    },
    /// `for xs: bag`
    AnyList {
        slot: Slot,
        kind: CoordinateKind,
        /// A set is a bag in which no item repeats.
        is_set: bool,
    },
}

#[derive(Clone, Debug)]
pub struct Expectation {
    pub outcome: Expected<Body, Body>,
    pub condition: Option<Body>,
}

/// What an `expect` asks for, before or after its operand is evaluated.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Expected<Bound, Case> {
    Holds,
    ProvedBelow(Bound),
    Proved,
    Vacuous,
    Refuted(Option<Case>),
    Error(Option<Case>),
}

impl Claim {
    pub fn open_variables(&self) -> impl Iterator<Item = (Slot, CoordinateKind)> + '_ {
        self.variables.iter().filter_map(|variable| Some((variable.slot, variable.open?)))
    }

    pub fn open_kinds(&self) -> impl Iterator<Item = CoordinateKind> + '_ {
        self.open_variables().map(|(_, kind)| kind)
    }

    pub fn has_open_list(&self) -> bool {
        self.open_kinds().any(|kind| kind != CoordinateKind::Number)
    }

    pub fn is_closed(&self) -> bool {
        self.open_variables().next().is_none()
    }

    /// The `if` clauses that use no bound variable, and so choose among the settings.
    pub fn selectors(&self) -> impl Iterator<Item = &Expr> {
        self.clauses.iter().filter_map(|clause| match clause {
            ClaimClause::Closed(Clause::If(condition)) if condition.is_closed() => Some(condition),
            _ => None,
        })
    }
}
