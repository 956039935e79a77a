//! Numbers in MONA's logic. A number is one set for each bit of a digit: the places at which that bit is 1.

use itertools::Itertools;

use super::super::as_automaton;
use crate::base::number::{Digits, Int, Ostrowski};
use crate::logic::term::Automaton;
use crate::solvers::automata::relation::{DigitRelation, Kind, Relation, Track};
use crate::solvers::automata::verify::adds;

pub struct Numbers {
    pub digits: Digits,
    bits: u32,
}

impl Numbers {
    pub fn new(digits: &Digits) -> Self {
        Self { digits: digits.clone(), bits: digits.count().next_power_of_two().ilog2() }
    }

    pub fn is_binary(&self) -> bool {
        self.digits == Digits::Base(2)
    }

    /// The lowest bit first.
    pub fn sets(&self, number: &str) -> Vec<String> {
        match self.bits {
            1 => vec![number.into()],
            _ => (0..self.bits).map(|bit| format!("{number}_{bit}")).collect(),
        }
    }

    pub fn arguments(&self, numbers: &[impl AsRef<str>]) -> String {
        numbers.iter().flat_map(|number| self.sets(number.as_ref())).join(", ")
    }

    pub fn parameters(&self, numbers: &[impl AsRef<str>]) -> String {
        let sets = numbers.iter().flat_map(|number| self.sets(number.as_ref()));
        sets.map(|set| format!("var2 {set}")).join(", ")
    }

    /// That they are numbers, and that the formula holds.
    pub fn all_valid(&self, numbers: &[String], formula: &str) -> String {
        let tests = numbers.iter().map(|own| format!("valid({}) & ", self.arguments(&[own])));
        if self.is_binary() { formula.into() } else { format!("{}({formula})", tests.format("")) }
    }

    pub fn exists(&self, numbers: &[String], formula: &str) -> String {
        match numbers {
            [] => format!("({formula})"),
            _ => format!("(ex2 {}: {})", self.arguments(numbers), self.all_valid(numbers, formula)),
        }
    }

    /// As arguments.
    pub fn literal(&self, number: &Int) -> String {
        let word = self.digits.word(number);
        let set = |bit: u32| {
            let places = word.iter().rev().positions(|digit| digit >> bit & 1 == 1).join(", ");
            if places.is_empty() { "empty".into() } else { format!("{{{places}}}") }
        };
        (0..self.bits).map(set).join(", ")
    }

    fn has_digit(&self, number: &str, place: &str, digit: usize) -> String {
        spelt(place, &self.sets(number), digit)
    }

    fn has_any(&self, number: &str, place: &str, digits: impl Iterator<Item = u32>) -> String {
        any(digits.map(|digit| self.has_digit(number, place, digit as usize)))
    }

    /// Defines `same`, `at_most`, `plus`, and outside base 2 `valid`.
    pub fn prelude(&self) -> Option<String> {
        let pairs = || self.sets("A").into_iter().zip(self.sets("B"));
        let agree = pairs().map(|(a, b)| format!("(j in {a} <=> j in {b})")).join(" & ");
        let is_less = pairs().fold("false".to_owned(), |below, (a, b)| {
            format!("((i notin {a} & i in {b}) | ((i in {a} <=> i in {b}) & {below}))")
        });
        let two = self.parameters(&["A", "B"]);
        let valid = match &self.digits {
            Digits::Base(2) => String::new(),
            _ => format!("pred valid({}) = {};\n", self.parameters(&["A"]), self.validity()),
        };
        Some(format!(
            "ws1s;\n{valid}pred same({two}) = {};\n\
             pred at_most({two}) = same({}) | ex1 i: {is_less} & all1 j: j > i => ({agree});\n\
             pred plus({}) = {};\n",
            pairs().map(|(a, b)| format!("{a} = {b}")).join(" & "),
            self.arguments(&["A", "B"]),
            self.parameters(&["A", "B", "S"]),
            self.adder()?
        ))
    }

    fn validity(&self) -> String {
        match &self.digits {
            Digits::Base(base) => format!("all1 i: {}", self.has_any("A", "i", 0..*base)),
            Digits::Ostrowski(own) => self.ostrowski_validity(own),
        }
    }

    /// No digit passes its place's quotient, and one that reaches it has only a 0 below it.
    fn ostrowski_validity(&self, own: &Ostrowski) -> String {
        let period = own.quotients.len();
        let of_phase = |(phase, quotient): (usize, &u32)| {
            let is_in_phase = match period {
                1 => "true".into(),
                _ => format!(
                    "(ex2 M: i in M & all1 j: j in M => (j = {phase} | (j >= {period} & j - {period} in M)))"
                ),
            };
            let may_be_full = format!(
                "(i > 0 => {}) & (i > 0 | {})",
                self.has_digit("A", "i - 1", 0),
                own.unit_below_the_lowest() == 1
            );
            format!(
                "({is_in_phase} => ({} | ({} & {may_be_full})))",
                self.has_any("A", "i", 0..*quotient),
                self.has_digit("A", "i", *quotient as usize)
            )
        };
        format!("all1 i: {}", own.quotients.iter().enumerate().map(of_phase).join(" & "))
    }

    /// In a base, `C` is the set of places into which there is a carry.
    fn adder(&self) -> Option<String> {
        let Digits::Base(base) = self.digits else {
            let automaton = as_automaton(&adds(Track(0), Track(1), Track(2)), &self.digits)?;
            return Some(self.run(&automaton, 1, &["A", "B", "S"].map(String::from)));
        };
        let base = base as usize;
        let column = |(a, b, carry): (usize, usize, usize)| {
            let total = a + b + carry;
            let digits = [("A", a), ("B", b), ("S", total % base)];
            let digits = digits.map(|(number, digit)| self.has_digit(number, "i", digit));
            let carries = [("i", carry), ("i + 1", total / base)];
            let carries = carries.map(|(place, carry)| spelt(place, &["C".into()], carry));
            format!("({})", digits.iter().chain(&carries).join(" & "))
        };
        let columns = itertools::iproduct!(0..base, 0..base, 0..2).map(column);
        Some(format!("ex2 C: 0 notin C & all1 i: {}", any(columns)))
    }

    /// The body of a predicate on `A` and `B`: `B + ⌊ω⌋ = ⌊(A + 1)·ω⌋`.
    pub fn next_multiple(&self) -> Option<String> {
        if self.digits == Digits::zeckendorf() {
            return Some("B = A + 1".into());
        }
        let relation = Relation::new(Kind::NextMultiple(Track(0), Track(1)));
        Some(self.run(&as_automaton(&relation, &self.digits)?, 1, &["A", "B"].map(String::from)))
    }

    /// That a run ends with this output. The sets `Q0`, `Q1`, … hold the bits of the state that is reached
    /// after reading each place, and above the highest one the automaton is at its start.
    pub fn run(&self, automaton: &Automaton, output: i64, numbers: &[String]) -> String {
        let states = automaton.states();
        let sets = (0..=states.len().ilog2()).map(|bit| format!("Q{bit}")).collect_vec();
        let is_live = |state: usize| states[state].output == output || !automaton.is_sink(state);
        let step = |(letter, next): (usize, &u32)| {
            let read = numbers.iter().zip(automaton.digits_in(letter));
            let read = read.map(|(number, digit)| self.has_digit(number, "i", digit)).join(" & ");
            is_live(*next as usize)
                .then(|| format!("({read} & {})", spelt("i", &sets, *next as usize)))
        };
        let from = |state: usize| {
            let steps = states[state].next.iter().enumerate().filter_map(step);
            format!("\n  ({} & {})", spelt("j", &sets, state), any(steps))
        };
        let ends = states.iter().positions(|state| state.output == output);
        format!(
            "(ex2 {}: {} & all1 i, j: j = i + 1 => {})",
            sets.join(", "),
            any(ends.map(|state| spelt("0", &sets, state))),
            any((0..states.len()).map(from))
        )
    }

    pub fn digit_relation(&self, relation: DigitRelation, numbers: &[String]) -> String {
        let [a, b, c] = [0, 1, 2].map(|index| numbers.get(index).map_or("", String::as_str));
        let is_zero =
            |number: &str| self.sets(number).iter().map(|set| format!("{set} = empty")).join(" & ");
        let marks = |number: &str| is_zero(number).replacen("empty", "{p}", 1);
        let is_blank = |place: &str| self.has_digit(a, place, 0);
        let extreme = |order: &str| {
            format!(
                "({} & {}) | ex1 p: {} & ~{} & all1 i: {} | p {order} i",
                is_zero(a),
                is_zero(b),
                marks(b),
                is_blank("p"),
                is_blank("i")
            )
        };
        match relation {
            DigitRelation::And => format!("{c} = {a} inter {b}"),
            DigitRelation::Or => format!("{c} = {a} union {b}"),
            DigitRelation::Xor => format!("all1 i: i in {c} <=> ~(i in {a} <=> i in {b})"),
            DigitRelation::IsPower => format!("ex1 p: {}", marks(a)),
            DigitRelation::Lowest => extreme("<="),
            DigitRelation::Highest => extreme(">="),
            DigitRelation::DigitIs(digit) if digit >= self.digits.count() => "false".into(),
            DigitRelation::DigitIs(digit) => {
                format!("ex1 p: {} & {}", marks(b), self.has_digit(a, "p", digit as usize))
            }
            DigitRelation::Below => {
                let pairs = self.sets(a).into_iter().zip(self.sets(c));
                let mut kept = pairs.map(|(a, c)| format!("(i in {c} <=> (i in {a} & i < p))"));
                format!("ex1 p: {} & all1 i: {}", marks(b), kept.join(" & "))
            }
            DigitRelation::Precedes => format!("~at_most({})", self.arguments(&[b, a])),
        }
    }
}

/// That a place is in just the sets whose bits are 1.
fn spelt(place: &str, sets: &[String], bits: usize) -> String {
    let test = |(index, set)| {
        format!("{place} {} {set}", if bits >> index & 1 == 1 { "in" } else { "notin" })
    };
    format!("({})", sets.iter().enumerate().map(test).join(" & "))
}

/// Balanced, so that MONA's parser and its intermediate automata stay small.
fn any(formulas: impl Iterator<Item = String>) -> String {
    formulas.tree_reduce(|a, b| format!("({a} | {b})")).unwrap_or_else(|| "false".into())
}
