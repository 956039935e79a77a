//! A formula's three readings must agree: its own value, its text in the language, and its term.

use proptest::prelude::*;

use super::{Formula, SampleTable, Thoroughness, formulas};
use crate::base::meter::Budget;
use crate::base::number::Int;
use crate::language::operator::Comparison;
use crate::logic::term::{Assignment, Op};
use crate::tactics::enumeration::Operation::{self, *};
use crate::tactics::enumeration::Slope;
use crate::testing::{evaluate, for_all, load};

static OPERATIONS: [Operation; 29] = [
    Plus(3),
    Plus(-1),
    Times(2),
    Quotient(2),
    Quotient(3),
    Residue(2),
    Residue(5),
    Of(Op::Multiplicity(Int::Small(2))),
    Of(Op::Multiplicity(Int::Small(3))),
    Of(Op::Log(Int::Small(2))),
    Of(Op::Log(Int::Small(3))),
    Operation::POWER_OF_TWO,
    Of(Op::Popcount),
    Square,
    Of(Op::Isqrt),
    Of(Op::LeastSummand),
    FloorTimes(Slope::PHI),
    FloorTimes(Slope { whole: 3, surd: -1, radicand: 2, denominator: 4 }),
    Add,
    Subtract,
    Distance,
    Of(Op::Product),
    Of(Op::Quotient),
    Of(Op::Remainder),
    Of(Op::Xor),
    Of(Op::BitAnd),
    Of(Op::BitOr),
    Of(Op::Min),
    Of(Op::Max),
];

fn number() -> impl Strategy<Value = Formula> {
    let leaf = prop_oneof![
        (0..2usize).prop_map(Formula::Column),
        (0..2usize).prop_map(Formula::Column),
        (0..9i64).prop_map(Formula::Number)
    ];
    leaf.prop_recursive(4, 16, 2, |inner| {
        let applied = (prop::sample::select(&OPERATIONS[..]), inner.clone(), inner.clone());
        let compared = |comparison| (inner.clone(), inner.clone()).prop_map(move |(a, b)| a.compare(comparison, b));
        let among = (inner.clone(), inner.clone()).prop_map(|(a, b)| Formula::Among(Comparison::In, vec![a, b], vec![vec![1, 2], vec![0, 0]]));
        let condition = (compared(Comparison::Less), compared(Comparison::Equal), among)
            .prop_map(|(a, b, c)| Formula::any([Formula::all([a, c.negated()]), b]).negated());
        prop_oneof![
            8 => applied.prop_map(|(operation, a, b)| Formula::applied(&operation, a, b)),
            1 => inner.clone().prop_map(|index| Formula::Lookup(vec![4, -2, 7], index.then(Residue(3)).into())),
            1 => (condition, inner.clone(), inner).prop_map(|(condition, a, b)| condition.choose(a, b)),
        ]
    })
}

#[test]
fn a_formula_means_the_same_as_text_and_as_a_term() {
    for_all(3_000, (number(), 0..30i64, 0..30i64), |(formula, x, y)| {
        let text =
            format!("let x = {x}; let y = {y}; {}", formula.spelt(&["x".into(), "y".into()]));
        let Some(value) = formula.value(&[x, y]).map(Int::from) else { return Ok(()) };
        prop_assert_eq!(
            evaluate(&mut load(""), &text).ok(),
            Some(value.clone().into()),
            "{}",
            text
        );
        prop_assert_eq!(
            Assignment::of([x.into(), y.into()])
                .value(&formula.term().expect("no number theory"))
                .ok(),
            Some(value),
            "{}",
            text
        );
        Ok(())
    });
}

fn sequence(is_of_truths: bool, value: impl Fn(i64) -> i64) -> Vec<String> {
    let mut table = SampleTable::new(vec!["n".into()], true);
    table.is_of_truths = is_of_truths;
    (0..2_000).for_each(|heap| table.push(&[heap], value(heap)));
    formulas(&table, Thoroughness::Brief, &Budget::default())
        .formulas
        .iter()
        .map(|found| found.spelt(&table.columns))
        .collect()
}

#[test]
fn a_beatty_sequence_gives_up_its_irrational() {
    assert_eq!(sequence(false, |n| (7 * n * n).isqrt() / 3)[0], "floor(sqrt(7) / 3 * n)");
    let members: Vec<_> = (0..2_000i64).map(|k| (3 * k * k).isqrt()).collect();
    assert!(sequence(true, |n| members.contains(&n).into())[0].contains("sqrt(3)"));
}

#[test]
fn noise_gets_no_formula() {
    let noise = |n: i64| (n * n * n + 7 * n) % 1_000_003;
    assert_eq!(sequence(false, |n| noise(n) % 4), [""; 0]);
    assert_eq!(sequence(true, |n| noise(n) % 2), [""; 0]);
}
