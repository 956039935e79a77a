//! The one printer of expressions: text in the language, with the brackets that it insists on.

use std::fmt;

use itertools::Itertools;

use super::operator::Comparison;
use crate::base::number::{Int, Real};

/// How loosely a phrase binds, from tightest to loosest.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Binding {
    Atom,
    Product,
    Sum,
    /// The parser wants brackets wherever one of these meets other arithmetic.
    Bitwise,
    Comparison,
    And,
    Or,
    Open,
}

/// What a phrase is at its root, where that bears on brackets.
#[derive(Clone, Copy, PartialEq)]
enum Root {
    Literal,
    /// As `1 mod y`.
    LiteralModulo,
    /// Operands joined by this associative operator.
    Run(&'static str),
    Other,
}

#[derive(Clone)]
pub struct Phrase {
    text: String,
    binding: Binding,
    root: Root,
}

impl Phrase {
    fn new(text: String, binding: Binding) -> Self {
        Self { text, binding, root: Root::Other }
    }

    /// Text that never needs brackets, such as a name.
    pub fn atom(text: impl ToString) -> Self {
        Self::new(text.to_string(), Binding::Atom)
    }

    pub fn number(number: &Int) -> Self {
        let binding = if number.is_negative() { Binding::Sum } else { Binding::Atom };
        Self { text: number.to_string(), binding, root: Root::Literal }
    }

    /// As [`Self::number`], except that a large one may read as `2^40 - 1`.
    pub fn readable(number: &Int) -> Self {
        match number.readable() {
            text if text.contains(' ') => Self::new(text, Binding::Sum),
            text if text.contains('^') => Self::atom(text),
            _ => Self::number(number),
        }
    }

    /// In brackets if it binds more loosely than `allowed`.
    pub fn within(&self, allowed: Binding) -> Self {
        if self.binding > allowed { Self::atom(format!("({self})")) } else { self.clone() }
    }

    pub fn call(name: &str, arguments: &[impl fmt::Display]) -> Self {
        Self::atom(format!("{name}({})", arguments.iter().join(", ")))
    }

    /// As `vp(n, 3)`, or `v2(n)` for a function that has a name of its own in base 2.
    pub fn call_in_base(name: &str, binary_name: &str, number: &Self, base: &Int) -> Self {
        match base {
            Int::Small(2) => Self::call(binary_name, &[number]),
            _ => Self::call(name, &[number, &Self::number(base)]),
        }
    }

    pub fn list(items: impl IntoIterator<Item = Self>) -> Self {
        Self::atom(format!("[{}]", items.into_iter().join(", ")))
    }

    /// One item is its own tuple.
    pub fn tuple(items: &[Self]) -> Self {
        match items {
            [only] => only.clone(),
            _ => Self::call("", items),
        }
    }

    pub fn index(&self, index: &Self) -> Self {
        Self::atom(format!("{}[{index}]", self.within(Binding::Atom)))
    }

    /// Any compound operand gets brackets, so that a reader need not know the precedences.
    pub fn infix(symbol: &str, binding: Binding, operands: &[Self]) -> Self {
        let mut operands = operands.iter().map(|operand| operand.within(Binding::Atom));
        Self::new(operands.join(&format!(" {symbol} ")), binding)
    }

    /// An associative bitwise operator, which needs no brackets beside itself.
    pub fn run(symbol: &'static str, operands: &[Self]) -> Self {
        let root = Root::Run(symbol);
        let side = |operand: &Self| {
            operand.within(if operand.root == root { Binding::Bitwise } else { Binding::Atom })
        };
        let text = operands.iter().map(side).join(&format!(" {symbol} "));
        Self { text, binding: Binding::Bitwise, root }
    }

    pub fn modulo(&self, modulus: &Self) -> Self {
        let root = if self.root == Root::Literal { Root::LiteralModulo } else { Root::Other };
        Self { root, ..Self::infix("mod", Binding::Bitwise, &[self.clone(), modulus.clone()]) }
    }

    pub fn power(&self, exponent: &Self) -> Self {
        let text = format!("{}^{}", self.within(Binding::Atom), exponent.within(Binding::Atom));
        Self::new(text, Binding::Product)
    }

    pub fn plus(&self, other: &Self) -> Self {
        let text = format!("{} + {}", self.within(Binding::Sum), other.within(Binding::Sum));
        Self::new(text, Binding::Sum)
    }

    pub fn minus(&self, other: &Self) -> Self {
        let text = format!("{} - {}", self.within(Binding::Sum), other.within(Binding::Product));
        Self::new(text, Binding::Sum)
    }

    pub fn scaled(&self, factor: &Self) -> Self {
        // A minus sign binds tighter than `*`.
        let allowed = if factor.root == Root::Literal { Binding::Sum } else { Binding::Atom };
        let text = format!("{} * {}", factor.within(allowed), self.within(Binding::Atom));
        Self::new(text, Binding::Product)
    }

    /// Multiples of some phrases, and a constant. The added parts come first, so that `x - y` does
    /// not read `-y + x`.
    pub fn linear(factors: &[Int], parts: &[Self], constant: &Int) -> Self {
        let multiple = |(factor, part): (&Int, &Self)| match factor.abs() {
            Int::Small(1) => part.clone(),
            size => part.scaled(&Self::readable(&size)),
        };
        let sizes = factors.iter().zip(parts).map(multiple);
        let mut signed: Vec<_> = factors.iter().zip(sizes).collect();
        if !constant.is_zero() {
            signed.push((constant, Self::readable(&constant.abs()).within(Binding::Product)));
        }
        signed.sort_by_key(|(factor, _)| factor.is_negative());
        let mut signed = signed.into_iter();
        let first = match signed.next() {
            None => return Self::number(constant),
            // `-x div 2` would halve `-x`.
            Some((Int::Small(-1), size)) => format!("-{}", size.within(Binding::Atom)),
            Some((factor, size)) if factor.is_negative() => format!("-{size}"),
            Some((_, size)) => size.within(Binding::Product).text,
        };
        signed.fold(Self::new(first, Binding::Sum), |sum, (factor, size)| {
            if factor.is_negative() { sum.minus(&size) } else { sum.plus(&size) }
        })
    }

    /// ⌊slope·self⌋, for a positive irrational slope.
    pub fn floor_times(&self, slope: &Real) -> Self {
        let Real { whole, surd, radicand, denominator } = slope;
        let root = match surd.abs() {
            Int::Small(1) => format!("sqrt({radicand})"),
            factor => format!("{factor} * sqrt({radicand})"),
        };
        let numerator = match whole {
            _ if surd.is_negative() => format!("({whole} - {root})"),
            _ if whole.is_negative() => format!("({root} - {})", whole.abs()),
            Int::Small(0) => root,
            _ => format!("({whole} + {root})"),
        };
        let slope = match denominator {
            _ if *slope == Real::phi() => "phi".into(),
            Int::Small(1) => numerator,
            _ => format!("{numerator} / {denominator}"),
        };
        Self::call("floor", &[self.scaled(&Self::atom(slope))])
    }

    pub fn compared(&self, comparison: Comparison, other: &Self) -> Self {
        // `x == 1 mod y` would read as a congruence.
        let is_misleading = other.root == Root::LiteralModulo;
        let right = other.within(if is_misleading { Binding::Atom } else { Binding::Bitwise });
        let text = format!("{} {} {right}", self.within(Binding::Bitwise), comparison.symbol());
        Self::new(text, Binding::Comparison)
    }

    pub fn negated(&self) -> Self {
        Self::new(format!("not {}", self.within(Binding::Atom)), Binding::And)
    }

    pub fn all(conditions: &[Self]) -> Self {
        Self::connected(conditions, " and ", Binding::And).unwrap_or_else(|| Self::atom(true))
    }

    pub fn any(conditions: &[Self]) -> Self {
        Self::connected(conditions, " or ", Binding::Or).unwrap_or_else(|| Self::atom(false))
    }

    pub fn all_of(first: Self, others: Vec<Self>) -> Self {
        if others.is_empty() { first } else { Self::all(&[vec![first], others].concat()) }
    }

    pub fn any_of(first: Self, others: Vec<Self>) -> Self {
        if others.is_empty() { first } else { Self::any(&[vec![first], others].concat()) }
    }

    fn connected(conditions: &[Self], word: &str, binding: Binding) -> Option<Self> {
        let mut parts = conditions.iter().map(|condition| condition.within(Binding::Comparison));
        (!conditions.is_empty()).then(|| Self::new(parts.join(word), binding))
    }

    pub fn choose(&self, yes: &Self, no: &Self) -> Self {
        let condition = self.within(Binding::Or);
        let text = format!("if {condition} then {} else {no}", yes.within(Binding::Or));
        Self::new(text, Binding::Open)
    }

    /// As `any(self for k in 0..upper)`.
    pub fn folded(&self, fold: &str, variable: &Self, upper: &Self) -> Self {
        let item = self.within(Binding::Or);
        Self::atom(format!(
            "{fold}({item} for {variable} in 0..{})",
            upper.within(Binding::Bitwise)
        ))
    }

    /// As `any(self for k in list)`.
    pub fn folded_over(&self, fold: &str, variable: &Self, list: &Self) -> Self {
        Self::atom(format!("{fold}({} for {variable} in {list})", self.within(Binding::Or)))
    }

    /// The list of this item, for each value of a variable that passes a guard.
    pub fn gathered(&self, variable: &Self, upper: &Self, guard: &Self) -> Self {
        let [item, guard] = [self, guard].map(|part| part.within(Binding::Or));
        let upper = upper.within(Binding::Bitwise);
        Self::atom(format!("[{item} for {variable} in 0..{upper} if {guard}]"))
    }
}

impl fmt::Display for Phrase {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}
