//! The symbols that a reader has to be told about.

use super::math::{Math, Symbol, infix, letter, prefix};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Notation {
    Grundy,
    Misere,
    P,
    N,
    MisereP,
    Xor,
    Or,
    And,
    Multiplicity,
    Phi,
    Fibonacci,
    Indicator,
    Item,
    Join,
}

pub const XOR: Symbol = infix("\\oplus ", "⊕");
pub const OR: Symbol = infix("\\vee ", "∨");
pub const AND: Symbol = infix("\\wedge ", "∧");
pub const JOIN: Symbol = infix("\\mathbin{+\\!\\!+}", "⧺");

impl Notation {
    /// The symbol of one that is a letter.
    pub fn letter(self) -> Option<Math> {
        let misere = |normal: Self| Some(normal.letter()?.above(prefix("-", "−").into()));
        Some(match self {
            Self::Grundy => letter("\\mathcal{G}", "𝒢").into(),
            Self::P => letter("\\mathcal{P}", "𝒫").into(),
            Self::N => letter("\\mathcal{N}", "𝒩").into(),
            Self::Misere => misere(Self::Grundy)?,
            Self::MisereP => misere(Self::P)?,
            Self::Phi => letter("\\varphi ", "φ").into(),
            _ => return None,
        })
    }

    /// It follows the letter, if there is one.
    pub fn meaning(self) -> &'static str {
        match self {
            Self::Grundy => " is the Grundy value",
            Self::Misere => " is the misère value",
            Self::P => " is the set of P-positions",
            Self::N => " is the set of N-positions",
            Self::MisereP => " is the set of misère P-positions",
            Self::Phi => " is the golden ratio",
            Self::Xor => "$a xor b$ is the nim-sum",
            Self::Or => "$a | b$ is the bitwise or",
            Self::And => "$a & b$ is the bitwise and",
            Self::Multiplicity => "$vp(n, p)$ is how often $p$ divides $n$",
            Self::Fibonacci => "$fib(n)$ is the Fibonacci number, with $fib(1) = fib(2) = 1$",
            Self::Indicator => "$int(c)$ is 1 if $c$ holds, and else 0",
            Self::Item => "$p[i]$ is an item of a list, counted from 0",
            Self::Join => "$p ++ q$ is one list followed by another",
        }
    }
}
