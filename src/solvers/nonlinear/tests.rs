//! Queries with a planted answer, which must survive every weakening, and some that have none.

use std::cell::Cell;

use proptest::prelude::*;
use proptest::sample::select;

use super::Nonlinear;
use crate::base::meter::Budget;
use crate::base::number::Int;
use crate::language::spec::Settings;
use crate::logic::query::{Query, Variable};
use crate::logic::term::{Assignment, Op, Term, Var};
use crate::logic::translate;
use crate::solvers::{Answer, Solver};
use crate::testing::{for_all, load};

fn variables() -> Vec<Variable> {
    Variable::first(&["x", "y", "z"].map(String::from))
}

fn solve(premise: Term, effort: f64) -> Option<Answer> {
    let budget = Budget { effort, ..Budget::default() };
    Nonlinear::new(&budget).solve(&Query::plain(variables(), premise), &[]).ok()
}

/// Where the condition is defined and true.
fn translated(condition: &str) -> Term {
    let file = load(&format!("claim c for x in 0.., y in 0.., z in 0..: not ({condition})"));
    let spec = &file.spec;
    let claim = translate::claim(spec, &spec.claims[0], &Settings::default(), &Budget::default());
    let claim = claim.value.unwrap();
    claim.is_settled.and(&claim.is_false())
}

fn variable() -> impl Strategy<Value = Term> + Clone {
    (0..3u32).prop_map(|index| Var(index).into())
}

/// Homogeneous, so that scaling and the rule of rational roots apply.
fn form() -> impl Strategy<Value = Term> + Clone {
    (1..=3usize).prop_flat_map(|degree| {
        let monomial =
            (select(vec![1, 1, -1, -1, 2, -3]), prop::collection::vec(variable(), degree))
                .prop_map(|(factor, parts)| parts.iter().fold(Term::int(factor), |a, b| &a * b));
        prop::collection::vec(monomial, 1..=3).prop_map(Term::sum)
    })
}

fn number() -> impl Strategy<Value = Term> {
    let leaf = prop_oneof![3 => variable(), 1 => (-2..4i32).prop_map(Term::int), 2 => form()];
    leaf.prop_recursive(2, 5, 2, |inner| {
        (0..14, inner.clone(), inner, 2..4i32).prop_map(|(which, a, b, base)| {
            let base = Int::from(base);
            let positive = a.max(&Term::int(1));
            match which {
                0 => &a + &b,
                1 => &a - &b,
                2 | 3 => &a * &b,
                4 | 5 => a.quotient(&b),
                6 => a.remainder(&b),
                7 => a.abs().min(&b),
                8 => a.less_than(&b).choose(&a.plus(1), &b),
                9 => Term::unary(Op::Isqrt, &a.max(&Term::int(0))),
                10 => Term::unary(Op::Log(base), &positive),
                11 => Term::unary(Op::Multiplicity(base), &positive),
                12 => Term::power_of(&base, &Term::unary(Op::Log(base.clone()), &positive)),
                _ => a.digit(&base, &b.remainder(&Term::int(5))),
            }
        })
    })
}

/// Zero, small, or far beyond any search, and often in a simple ratio.
fn point() -> impl Strategy<Value = Assignment> {
    let scale = select(vec![1i64, 1, 1, 1 << 40, 3i64.pow(30)]);
    (scale, prop::array::uniform3((0..7i64, select(vec![0i64, 0, 0, 1]))))
        .prop_map(|(scale, parts)| Assignment::of(parts.map(|(a, b)| Int::from(a * scale + b))))
}

/// Each term gives an atom that is true at the point, and mostly only just.
fn planted(at: &Assignment, atoms: &[(Term, u8)]) -> Term {
    let atom = |(term, how): &(Term, u8)| {
        let value = at.value(term).unwrap();
        let own = Term::int(value.clone());
        match how {
            0 => term.equals(&own),
            1 => term.at_most(&own),
            2 => own.at_most(term),
            _ if value.is_zero() => term.is_zero(),
            _ if value.is_negative() => term.is_negative(),
            _ => term.is_positive(),
        }
    };
    Term::all(atoms.iter().map(atom))
}

fn never_impossible(cases: u32, terms: impl Strategy<Value = Term>) {
    let refuted = Cell::new(0);
    let atoms = prop::collection::vec((terms, 0..6u8), 1..6);
    for_all(cases, (point(), atoms), |(at, atoms)| {
        let premise = planted(&at, &atoms);
        prop_assert!(at.satisfies(&premise).unwrap());
        match solve(premise.clone(), 0.02) {
            Some(Answer::Impossible) => prop_assert!(false, "{premise:?} holds at {at:?}"),
            Some(Answer::Found(found)) => prop_assert!(found.satisfies(&premise).unwrap()),
            None => {}
        }
        // At the point itself, the opposite has no answer. A solver that always gave up would show here.
        let opposite = Term::is_at(&at.first(3)).and(&premise.not());
        refuted.set(
            refuted.get() + u32::from(matches!(solve(opposite, 0.02), Some(Answer::Impossible))),
        );
        Ok(())
    });
    assert!(refuted.get() > cases / 3, "only {refuted:?} of {cases}");
}

#[test]
fn a_planted_answer_survives_scaling() {
    let ratio = (form(), form()).prop_map(|(a, b)| a.quotient(&b));
    never_impossible(150, prop_oneof![3 => form(), 1 => ratio]);
}

#[test]
fn a_planted_answer_survives_products_roundings_and_powers() {
    never_impossible(150, number());
}

#[test]
fn each_method_refutes_what_it_is_for() {
    for impossible in [
        "x >= 1 and y^2 == x * y + x^2",
        "x >= 1 and y >= 1 and y * y > 2 * x * y and y <= 2 * x",
        "y >= 1 and x mod y >= y",
        "y >= 1 and x div y * y > x",
        "isqrt(x * x + x) != x",
        "x < y and 2^x * z >= 2^y * z + 1",
        "x >= 1 and v2(2 * x) != v2(x) + 1",
    ] {
        let answer = solve(translated(impossible), 1.0);
        assert!(matches!(answer, Some(Answer::Impossible)), "{impossible}: {answer:?}");
    }
}

#[test]
fn no_guard_of_a_rule_can_be_dropped() {
    for possible in [
        // Scaling forgets constants, and treats 0 apart.
        "x * y <= 0 and x * x + y * y >= 1 and x <= y",
        "x * y == 2^80 and x == y",
        "y * y - x * y - x * x == 1 and x >= 2^40",
        // A root need not be a whole multiple unless the form is monic.
        "x >= 1 and 4 * y * y == x * x",
        "x >= 1 and 4 * y * y == 9 * x * x",
        "x >= 1 and y > x and y * y - 3 * x * y + 2 * x * x == 0",
        "y >= 1 and x * y * y - x * x * y - x * x * x == 0",
        // Quotients round down, and remainders are never negative.
        "y >= 2 and (-x) div y * y < -x - 1",
        "y >= 1 and (z - x) mod y > z and x > z",
    ] {
        let answer = solve(translated(possible), 1.0);
        assert!(!matches!(answer, Some(Answer::Impossible)), "{possible}");
    }
}
