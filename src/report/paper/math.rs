//! A formula as it is laid out, in no particular format.

#[derive(Clone, Debug)]
pub enum Math {
    Row(Vec<Math>),
    Number(String),
    /// In italics.
    Variable(String),
    /// Upright, as the name of a function or a game is.
    Name(String),
    /// With the spaces that go round them.
    Words(&'static str),
    Symbol(Symbol),
    Subscript(Box<[Math; 2]>),
    Superscript(Box<[Math; 2]>),
    Fraction(Box<[Math; 2]>),
    Root(Box<Math>),
    /// Brackets that grow with what they hold.
    Tall(Fence, Box<Math>),
    /// Each value, with when it applies.
    Cases(Vec<[Math; 2]>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Symbol {
    /// It needs no package.
    pub latex: &'static str,
    pub unicode: &'static str,
    pub role: Role,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Letter,
    Bracket,
    Prefix,
    /// A line may break after one.
    Infix,
}

pub type Fence = [Symbol; 2];

const fn symbol(role: Role, latex: &'static str, unicode: &'static str) -> Symbol {
    Symbol { latex, unicode, role }
}

pub const fn infix(latex: &'static str, unicode: &'static str) -> Symbol {
    symbol(Role::Infix, latex, unicode)
}

pub const fn prefix(latex: &'static str, unicode: &'static str) -> Symbol {
    symbol(Role::Prefix, latex, unicode)
}

pub const fn letter(latex: &'static str, unicode: &'static str) -> Symbol {
    symbol(Role::Letter, latex, unicode)
}

const fn fence([left, right]: [&'static str; 2], [opens, closes]: [&'static str; 2]) -> Fence {
    [symbol(Role::Bracket, left, opens), symbol(Role::Bracket, right, closes)]
}

pub const ROUND: Fence = fence(["(", ")"], ["(", ")"]);
pub const SQUARE: Fence = fence(["[", "]"], ["[", "]"]);
pub const CURLY: Fence = fence(["\\{", "\\}"], ["{", "}"]);
pub const BARS: Fence = fence(["|", "|"], ["|", "|"]);
pub const FLOOR: Fence = fence(["\\lfloor ", "\\rfloor "], ["⌊", "⌋"]);
pub const CEILING: Fence = fence(["\\lceil ", "\\rceil "], ["⌈", "⌉"]);

pub const COMMA: Symbol = infix(",\\allowbreak ", ",");
pub const COLON: Symbol = infix(":", "∶");
pub const EQUALS: Symbol = infix("=", "=");
pub const AT_MOST: Symbol = infix("\\le ", "≤");
pub const AT_LEAST: Symbol = infix("\\ge ", "≥");
pub const IN: Symbol = infix("\\in ", "∈");

/// A wider formula gets brackets that do not grow, since a line cannot break within those that do.
const WIDEST_UNBROKEN: usize = 45;

impl From<Symbol> for Math {
    fn from(symbol: Symbol) -> Self {
        Self::Symbol(symbol)
    }
}

impl Math {
    pub fn row(parts: impl IntoIterator<Item = Self>) -> Self {
        let flat = |part| if let Self::Row(inner) = part { inner } else { vec![part] };
        Self::Row(parts.into_iter().flat_map(flat).collect())
    }

    pub fn joined(parts: impl IntoIterator<Item = Self>, between: impl Into<Self>) -> Self {
        Self::row(itertools::intersperse(parts, between.into()))
    }

    pub fn beside(self, symbol: impl Into<Self>, other: Self) -> Self {
        Self::row([self, symbol.into(), other])
    }

    pub fn within(self, fence: Fence) -> Self {
        if self.is_tall() && self.width() <= WIDEST_UNBROKEN {
            return Self::Tall(fence, self.into());
        }
        Self::row([fence[0].into(), self, fence[1].into()])
    }

    pub fn below(self, subscript: Self) -> Self {
        Self::Subscript([self, subscript].into())
    }

    pub fn above(self, superscript: Self) -> Self {
        Self::Superscript([self, superscript].into())
    }

    pub fn over(self, denominator: Self) -> Self {
        Self::Fraction([self, denominator].into())
    }

    /// Digits at the end of a name are its subscript.
    pub fn variable(name: &str) -> Self {
        let is_digit = |own: char| own.is_ascii_digit() || ('₀'..='₉').contains(&own);
        let stem = name.trim_end_matches(is_digit);
        let plain_digit = |own: char| char::from(b'0' + (own as u32 % 16) as u8);
        if stem.chars().count() == 1 && stem != name {
            let digits = name[stem.len()..].chars().map(plain_digit).collect();
            return Self::Variable(stem.into()).below(Self::Number(digits));
        }
        Self::Variable(name.into())
    }

    fn parts(&self) -> &[Self] {
        match self {
            Self::Row(parts) => parts,
            Self::Subscript(parts) | Self::Superscript(parts) | Self::Fraction(parts) => &parts[..],
            Self::Root(inner) | Self::Tall(_, inner) => std::slice::from_ref(inner),
            Self::Cases(rows) => rows.as_flattened(),
            _ => &[],
        }
    }

    fn is_tall(&self) -> bool {
        matches!(self, Self::Fraction(_) | Self::Cases(_)) || self.parts().iter().any(Self::is_tall)
    }

    /// Roughly, in letters.
    pub fn width(&self) -> usize {
        let widest =
            |parts: &mut dyn Iterator<Item = &Self>| parts.map(Self::width).max().unwrap_or(0);
        match self {
            Self::Number(text) | Self::Variable(text) | Self::Name(text) => text.chars().count(),
            Self::Words(words) => words.len(),
            Self::Symbol(symbol) => 1 + usize::from(symbol.role == Role::Infix),
            Self::Fraction(parts) => widest(&mut parts.iter()),
            Self::Cases(rows) => {
                4 + [0, 1]
                    .map(|side| widest(&mut rows.iter().map(|row| &row[side])))
                    .iter()
                    .sum::<usize>()
            }
            _ => self.parts().iter().map(Self::width).sum(),
        }
    }
}
