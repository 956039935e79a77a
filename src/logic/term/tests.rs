//! The columns of the table against each other, and printed terms against the interpreter.

use std::cell::Cell;

use proptest::prelude::*;

use super::{Assignment, Binder, Interval, Op, Term, Var};
use crate::base::meter::Budget;
use crate::base::number::{Int, Irrational};
use crate::language::spec::{Settings, Value};
use crate::logic::translate;
use crate::testing::formulas::{self, Flavour};
use crate::testing::{evaluate, for_all, load};

fn operations_on_words() -> Vec<Op> {
    use Op::*;
    let mut all = vec![Product, Quotient, Remainder, Min, Max, BitAnd, BitOr, Xor];
    all.extend([Popcount, Isqrt, LeastSummand, GreatestSummand]);
    all.extend([2, 5, 101].map(|radicand| FloorTimes(Irrational::of_field(&radicand.into()))));
    for in_base in [Power, Digit, Multiplicity, Log] {
        all.extend([2, 3, 10].map(|base| in_base(base.into())));
    }
    all
}

#[test]
fn machine_values_are_exact_and_ranges_hold_them() {
    let large = [1 << 31, 3i64.pow(39), 1 << 62, 7_540_113_804_746_346_429, i64::MAX];
    let numbers: Vec<i64> = (-4..70).chain(large).chain([i64::MIN, -(1 << 40)]).collect();
    for op in operations_on_words() {
        let within = |place: usize| {
            let least = op.domain(place).least().unwrap_or(i64::MIN);
            numbers.iter().copied().filter(move |number| *number >= least)
        };
        for (a, b) in within(0).flat_map(|a| within(1).map(move |b| (a, b))) {
            let operands = &[Int::from(a), Int::from(b)][..op.domains().len()];
            let exact = op.value(operands);
            let fitting = exact.as_ref().and_then(Int::to_i64);
            assert_eq!(op.on_words(a, b), fitting, "{op:?} of {operands:?}");
            let ranges: Vec<_> = operands.iter().map(Interval::exactly).collect();
            let range = Interval::of(&op, &ranges.iter().collect::<Vec<_>>());
            let is_in_range = |value: Int| range.contains(&Interval::exactly(&value));
            assert!(exact.is_none_or(is_in_range), "{op:?} of {operands:?}");
        }
    }
}

#[test]
fn a_printed_term_means_the_same_wherever_the_language_defines_it() {
    let compared = Cell::new(0);
    let points = (0..14i64, 0..14i64);
    for_all(600, (formulas::condition(Flavour::Anything), points), |(condition, (x, y))| {
        let rule_file = load(&format!("claim c for x in 0.., y in 0..: {condition}"));
        let spec = &rule_file.spec;
        let budget = Budget::default();
        let claim = translate::claim(spec, &spec.claims[0], &Settings::default(), &budget);
        let term = claim.value.expect("a claim on numbers").is_false();
        let shown = term.show_in_full(&[(Var(0), "x".into()), (Var(1), "y".into())]);
        prop_assert!(!shown.contains('…'), "{}", shown);
        let text = format!("let x = {x}; let y = {y}; {shown}");
        let Ok(read) = evaluate(&mut load(""), &text) else { return Ok(()) };
        let holds = Assignment::of([x.into(), y.into()]).satisfies(&term).expect("small numbers");
        prop_assert_eq!(read, Value::Bool(holds), "{}", text);
        compared.set(compared.get() + 1);
        Ok(())
    });
    assert!(compared.get() > 300, "compared only {compared:?}");
}

#[test]
fn tidying_keeps_the_value_wherever_the_premise_holds() {
    let changed = Cell::new(0);
    let conditions = (formulas::condition(Flavour::Anything), formulas::condition(Flavour::Binary));
    for_all(300, conditions, |(condition, premise)| {
        let [term, given] = [condition, premise].map(|text| {
            let rule_file = load(&format!("claim c for x in 0.., y in 0..: {text}"));
            let spec = &rule_file.spec;
            let claim =
                translate::claim(spec, &spec.claims[0], &Settings::default(), &Budget::default());
            claim.value.expect("a claim on numbers").is_false()
        });
        let tidied = term.tidied(&given);
        changed.set(changed.get() + u32::from(tidied != term));
        for (x, y) in itertools::iproduct!(0..7i64, 0..7i64) {
            let holds = |own: &Term| Assignment::of([x.into(), y.into()]).satisfies(own).ok();
            if holds(&given) == Some(true) {
                prop_assert_eq!(holds(&tidied), holds(&term), "{:?} at ({}, {})", tidied, x, y);
            }
        }
        Ok(())
    });
    assert!(changed.get() > 30, "changed only {changed:?}");
}

#[test]
fn only_the_clamp_of_a_domain_is_hidden() {
    let gap = &Term::named(Var(0), Some("x")) - &Term::named(Var(1), Some("y"));
    let natural = gap.max(&Term::int(0));
    assert_eq!(Term::unary(Op::Popcount, &gap).show(&[]), "popcount(x - y)");
    assert_eq!(natural.quotient(&gap).show(&[]), "max(x - y, 0) div (x - y)");
    assert_eq!((-&gap.quotient(&Term::int(2))).show(&[]), "-((x - y) div 2)");
}

#[test]
fn different_variables_get_different_names() {
    let given = [(Var(0), "n".to_owned())];
    let show = |names: [Option<&str>; 2]| {
        let free = Term::named(Var(1), names[0]);
        let bound = Term::named(Var(2), names[1]);
        let body = Term::from(Var(0)).remainder(&bound).equals(&Term::int(1));
        Term::exists(&[Binder { var: Var(2), upper: free }], &body).show(&given)
    };
    assert_eq!(show([Some("a"), Some("b")]), "any(n mod b == 1 for b in 0..a)");
    assert_eq!(show([Some("n"), Some("n")]), "any(n mod n₃ == 1 for n₃ in 0..n₂)");
    assert_eq!(show([None, Some("k")]), "any(n mod k == 1 for k in 0..j)");
    assert_eq!(show([None, None]), "any(n mod j == 1 for j in 0..k)");
}

#[test]
fn a_binder_does_not_take_the_name_of_the_variable_that_it_hides() {
    let inner = Term::named(Var(0), Some("k"));
    let body = Term::unary(Op::Popcount, &inner).equals(&Term::int(3));
    let term = Term::exists(&[Binder { var: Var(0), upper: Var(0).into() }], &body);
    assert_eq!(term.name_of(Var(0)), None);
    assert_eq!(term.show(&[(Var(0), "x".into())]), "any(popcount(k) == 3 for k in 0..x)");
}
