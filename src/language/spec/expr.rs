//! Typed expressions, with every name resolved.

use super::{ConstId, FunctionId, GameId, SettingId, Value};
use crate::base::source::Span;
use crate::language::builtins::Builtin;
use crate::language::operator::{Arithmetic, Comparison, Connective};

/// A variable's place in the frame of its declaration. No two variables share one.
pub type Slot = usize;

/// An expression with a frame of its own.
#[derive(Clone, Debug)]
pub struct Body {
    pub expr: Expr,
    pub slots: usize,
}

#[derive(Clone, Debug)]
pub struct Expr {
    pub kind: ExprKind,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum ExprKind {
    Literal(Value),
    Local(Slot),
    Setting(SettingId),
    Const(ConstId),
    Not(Box<Expr>),
    Connective(Connective, Box<Expr>, Box<Expr>),
    Chain(Box<Expr>, Vec<(Comparison, Expr)>),
    Arithmetic(Arithmetic, Box<Expr>, Box<Expr>),
    If(Box<Expr>, Box<Expr>, Box<Expr>),
    Let(Box<Binding>, Box<Expr>),
    Range(Box<Expr>, Box<Expr>),
    Tuple(Vec<Expr>),
    List(Vec<Expr>),
    Comprehension(Box<Expr>, Vec<Clause>),
    Builtin(Builtin, Vec<Expr>),
    Call(FunctionId, Vec<Expr>),
    Position(GameId, Coordinates),
    Valuation(Valuation, Box<Expr>),
    /// Of the Grundy values of a game on one number.
    Period(PeriodPart, GameId),
}

/// From the least preperiod on, each least period adds the saltus to the values.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum PeriodPart {
    Period,
    Preperiod,
    Saltus,
}

impl PeriodPart {
    pub const ALL: [Self; 3] = [Self::Period, Self::Preperiod, Self::Saltus];

    pub fn name(self) -> &'static str {
        match self {
            Self::Period => "period",
            Self::Preperiod => "preperiod",
            Self::Saltus => "saltus",
        }
    }
}

#[derive(Clone, Debug)]
pub enum Coordinates {
    Each(Vec<Expr>),
    /// A tuple or list with an item for each coordinate.
    Packed(Box<Expr>),
}

#[derive(Clone, Debug)]
pub enum Clause {
    For(Binding),
    If(Expr),
    Let(Binding),
}

#[derive(Clone, Debug)]
pub struct Binding {
    pub pattern: Pattern,
    /// The variable as the user wrote it, when the pattern is one plain variable.
    pub name: Option<String>,
    pub value: Expr,
}

#[derive(Clone, Debug)]
pub enum Pattern {
    Slot(Slot),
    Items(Vec<Pattern>, Span),
    Position(GameId, Vec<Pattern>, Span),
}

/// The built-in functions of a position that look at the rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Valuation {
    Options,
    Terminal,
    Components,
    Grundy,
    P,
    N,
    Misere,
    MisereP,
    Remoteness,
    Draw,
    Genus,
    /// Whether the misère canonical form is in one of Conway's classes.
    Conway(ConwayClass),
    Wild,
}

/// A form that is not tame is wild. It may also be restive or restless, if all its options are tame.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ConwayClass {
    Tame,
    Restive,
    Restless,
}

impl Valuation {
    pub const ALL: [(&str, Self); 15] = [
        ("options", Self::Options),
        ("terminal", Self::Terminal),
        ("components", Self::Components),
        ("grundy", Self::Grundy),
        ("P", Self::P),
        ("N", Self::N),
        ("misere", Self::Misere),
        ("misere_P", Self::MisereP),
        ("remoteness", Self::Remoteness),
        ("draw", Self::Draw),
        ("genus", Self::Genus),
        ("conway_tame", Self::Conway(ConwayClass::Tame)),
        ("restive", Self::Conway(ConwayClass::Restive)),
        ("restless", Self::Conway(ConwayClass::Restless)),
        ("wild", Self::Wild),
    ];

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().find(|(known, _)| *known == name).map(|(_, valuation)| *valuation)
    }

    pub fn name(self) -> &'static str {
        Self::ALL.iter().find(|(_, known)| *known == self).map_or("", |(name, _)| name)
    }
}

impl Clause {
    pub fn expr(&self) -> &Expr {
        match self {
            Self::For(binding) | Self::Let(binding) => &binding.value,
            Self::If(condition) => condition,
        }
    }

    pub fn pattern(&self) -> Option<&Pattern> {
        match self {
            Self::For(binding) | Self::Let(binding) => Some(&binding.pattern),
            Self::If(_) => None,
        }
    }
}

impl Pattern {
    pub fn slots(&self) -> Vec<Slot> {
        match self {
            Self::Slot(slot) => vec![*slot],
            Self::Items(items, _) | Self::Position(_, items, _) => {
                items.iter().flat_map(Self::slots).collect()
            }
        }
    }
}

impl Expr {
    pub fn children(&self) -> Vec<&Self> {
        use ExprKind::*;
        match &self.kind {
            Literal(_) | Local(_) | Setting(_) | Const(_) | Period(..) => vec![],
            Not(a) | Valuation(_, a) | Position(_, Coordinates::Packed(a)) => vec![a],
            Connective(_, a, b) | Arithmetic(_, a, b) | Range(a, b) => vec![a, b],
            If(a, b, c) => vec![a, b, c],
            Let(binding, body) => vec![&binding.value, body],
            Chain(first, rest) => {
                std::iter::once(&**first).chain(rest.iter().map(|(_, next)| next)).collect()
            }
            Comprehension(item, clauses) => {
                clauses.iter().map(Clause::expr).chain([&**item]).collect()
            }
            Tuple(items)
            | List(items)
            | Builtin(_, items)
            | Call(_, items)
            | Position(_, Coordinates::Each(items)) => items.iter().collect(),
        }
    }

    /// This expression and all within it, each before its parts, left to right.
    pub fn descendants(&self) -> impl Iterator<Item = &Self> {
        let mut pending = vec![self];
        std::iter::from_fn(move || {
            let next = pending.pop()?;
            pending.extend(next.children().into_iter().rev());
            Some(next)
        })
    }

    /// The variables that it reads but does not bind, each once, in order of appearance.
    pub fn free_slots(&self) -> Vec<Slot> {
        let mut seen = rustc_hash::FxHashSet::default();
        let mut free = Vec::new();
        for expr in self.descendants() {
            match &expr.kind {
                ExprKind::Let(binding, _) => seen.extend(binding.pattern.slots()),
                ExprKind::Comprehension(_, clauses) => {
                    seen.extend(
                        clauses.iter().filter_map(Clause::pattern).flat_map(Pattern::slots),
                    );
                }
                ExprKind::Local(slot) if seen.insert(*slot) => free.push(*slot),
                _ => {}
            }
        }
        free
    }

    pub fn is_closed(&self) -> bool {
        self.free_slots().is_empty()
    }
}
