//! Operations in SMT-LIB's integers, whose `div` and `mod` agree with ours on positive divisors.

use super::encoded::Encoded;
use crate::base::number::Int;
use crate::logic::term::{Op, Periodic};

/// Bitwise operations on numbers of at most this many bits are written out bit by bit.
const FEW_BITS: u64 = 6;

fn literal(value: &Int) -> String {
    if value.is_negative() { format!("(- {})", value.abs()) } else { value.to_string() }
}

/// `None` if it has no encoding without recursion.
pub fn apply(op: &Op, operands: &[Encoded]) -> Option<String> {
    let texts: Vec<&str> = operands.iter().map(|operand| operand.text.as_str()).collect();
    Some(match (op, texts.as_slice()) {
        (Op::Int(value), _) => literal(value),
        (Op::Sum(coefficients, constant), _) => {
            let parts = texts.iter().zip(coefficients).map(|(text, factor)| match factor {
                Int::Small(1) => format!("{text} "),
                _ => format!("(* {} {text}) ", literal(factor)),
            });
            format!("(+ {}{})", parts.collect::<String>(), literal(constant))
        }
        (Op::Product, [a, b]) => format!("(* {a} {b})"),
        (Op::Quotient, [a, b]) => format!("(div {a} {b})"),
        (Op::Remainder, [a, b]) => format!("(mod {a} {b})"),
        (Op::Min, [a, b]) => format!("(ite (<= {a} {b}) {a} {b})"),
        (Op::Max, [a, b]) => format!("(ite (<= {b} {a}) {a} {b})"),
        (Op::Choose, [condition, yes, no]) => format!("(ite {condition} {yes} {no})"),
        (Op::NonNegative, [a]) => format!("(>= {a} 0)"),
        (Op::IsZero, [a]) => format!("(= {a} 0)"),
        (Op::Digit(base), [number, _]) => {
            let index = operands[1]
                .range
                .few_values(1)
                .map(|only| *only.start())
                .filter(|index| *index < 1024)?;
            format!("(mod (div {number} {}) {base})", base.pow(index as u64))
        }
        // Where one operand is short, `a & b` is a short sum, and the other two follow from it.
        (Op::BitAnd | Op::BitOr | Op::Xor, [a, b]) => {
            let bits = operands
                .iter()
                .filter_map(|operand| operand.range.high.as_ref())
                .map(Int::bits)
                .min()
                .filter(|bits| *bits <= FEW_BITS)?;
            let is_set = |text: &str, unit: u64| format!("(= (mod (div {text} {unit}) 2) 1)");
            let shared: String = (0..bits)
                .map(|index| 1 << index)
                .map(|unit| {
                    format!(" (ite (and {} {}) {unit} 0)", is_set(a, unit), is_set(b, unit))
                })
                .collect();
            match op {
                Op::BitAnd => format!("(+ 0 0{shared})"),
                Op::BitOr => format!("(- (+ {a} {b}) (+ 0 0{shared}))"),
                _ => format!("(- (+ {a} {b}) (* 2 (+ 0 0{shared})))"),
            }
        }
        _ => return None,
    })
}

/// By way of the functions in [`DEFINITIONS`].
pub fn apply_defined(op: &Op, operands: &[Encoded]) -> Option<String> {
    let texts: Vec<&str> = operands.iter().map(|operand| operand.text.as_str()).collect();
    Some(match (op, texts.as_slice()) {
        (Op::BitAnd, [a, b]) => format!("(bit_and {a} {b})"),
        (Op::BitOr, [a, b]) => format!("(- (+ {a} {b}) (bit_and {a} {b}))"),
        (Op::Xor, [a, b]) => format!("(- (+ {a} {b}) (* 2 (bit_and {a} {b})))"),
        (Op::Popcount, [a]) => format!("(popcount {a})"),
        (Op::Isqrt, [a]) => format!("(isqrt {a})"),
        (Op::Power(base), [exponent]) => format!("(power {base} {exponent})"),
        (Op::Digit(base), [number, index]) => {
            format!("(mod (div {number} (power {base} {index})) {base})")
        }
        (Op::Multiplicity(base), [a]) => format!("(multiplicity {base} {a})"),
        (Op::Log(base), [a]) => format!("(ilog {base} {a})"),
        (Op::FloorTimes(irrational), [a]) => {
            let root = format!("(isqrt (* {} {a} {a}))", irrational.radicand());
            if irrational.is_halved() { format!("(div (+ {a} {root}) 2)") } else { root }
        }
        (Op::GreatestSummand, [a]) => format!("(top_summand {a} 0 1)"),
        (Op::LeastSummand, [a]) => format!("(least_summand {a})"),
        (Op::IsSummand, [summand, number]) => format!("(is_summand {summand} {number})"),
        _ => return None,
    })
}

/// A table that is too long to write out as terms. Its entries are given one by one, which z3 reads quickly.
pub fn table_definition(name: &str, table: &Periodic) -> String {
    let entry = |(index, value)| format!("(assert (= ({name}_entry {index}) {value}))\n");
    let entries: String = table.values.iter().enumerate().map(entry).collect();
    let (start, period) = (table.preperiod(), table.period);
    format!(
        "(declare-fun {name}_entry (Int) Int)\n{entries}(define-fun {name} ((i Int)) Int \
         ({name}_entry (ite (< i {start}) i (+ {start} (mod (- i {start}) {period})))))\n"
    )
}

/// Each function's name, and the rest of its definition. One may use those before it.
const DEFINITIONS: [(&str, &str); 9] = [
    (
        "bit_and",
        "((a Int) (b Int)) Int (ite (or (<= a 0) (<= b 0)) 0 (+ (ite (= (mod a 2) 1) (mod b 2) 0) (* 2 (bit_and (div a 2) (div b 2)))))",
    ),
    ("popcount", "((a Int)) Int (ite (<= a 0) 0 (+ (mod a 2) (popcount (div a 2))))"),
    (
        "isqrt",
        "((a Int)) Int (ite (<= a 0) 0 (let ((r (+ (* 2 (isqrt (div a 4))) 1))) (ite (<= (* r r) a) r (- r 1))))",
    ),
    ("power", "((b Int) (e Int)) Int (ite (<= e 0) 1 (* b (power b (- e 1))))"),
    (
        "multiplicity",
        "((b Int) (a Int)) Int (ite (and (> b 1) (> a 0) (= (mod a b) 0)) (+ 1 (multiplicity b (div a b))) 0)",
    ),
    ("ilog", "((b Int) (a Int)) Int (ite (and (> b 1) (>= a b)) (+ 1 (ilog b (div a b))) 0)"),
    (
        "top_summand",
        "((a Int) (f Int) (g Int)) Int (ite (and (<= 0 f) (< 0 g) (<= g a)) (top_summand a g (+ f g)) f)",
    ),
    (
        "least_summand",
        "((a Int)) Int (let ((f (top_summand a 0 1))) (ite (< 0 f a) (least_summand (- a f)) f))",
    ),
    (
        "is_summand",
        "((s Int) (a Int)) Bool (let ((f (top_summand a 0 1))) (and (< 0 f) (or (= s f) (is_summand s (- a f)))))",
    ),
];

/// The definitions that these commands need.
pub fn definitions(commands: &str) -> String {
    let mut needed = String::new();
    for (name, rest) in DEFINITIONS.iter().rev() {
        let call = format!("({name} ");
        if commands.contains(&call) || needed.contains(&call) {
            needed.insert_str(0, &format!("(define-fun-rec {name} {rest})\n"));
        }
    }
    needed
}
