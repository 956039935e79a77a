//! Broken certificates. Each is a sound one with one thing changed, or a proof of something false.

use super::*;
use crate::base::number::Int;
use crate::language::spec::{FunctionId, GameId, SettingId, Settings};
use crate::logic::callee::{Recursive, Subject};
use crate::logic::measure::Measure;
use crate::logic::query::Witness;
use crate::logic::term::{PartialValue, Term, Var};
use crate::semantics::ValueKind;
use crate::testing::load;

const TAKE: &str = "game G(n) { move n - k for k in 1..2 }";
const ALL_STEPS: [Step; 7] = [
    Step::Defined,
    Step::Closed,
    Step::Ends,
    Step::Distinct,
    Step::Reach,
    Step::Last,
    Step::Equation,
];

macro_rules! assert_refused {
    ($outcome:expr, $refusal:pat) => {
        let outcome = $outcome.map(|_| "a theorem");
        assert!(matches!(outcome, Err($refusal)), "{outcome:?}");
    };
}

mod loopy;
mod partial;
mod periods;
mod strategies;

fn with_kernel(text: &str, test: impl FnOnce(&Kernel)) {
    test(&Kernel::new(&load(text).spec, Budget::default()));
}

fn n() -> Term {
    Var(0).into()
}

fn n_mod(modulus: i32) -> Term {
    n().remainder(&Term::int(modulus))
}

fn values(game: usize, value_kind: ValueKind) -> Subject {
    Subject { game: GameId(game), value_kind, settings: Settings::default() }
}

fn grundy(game: usize) -> Subject {
    values(game, ValueKind::Grundy)
}

fn function(kernel: &Kernel, name: &str) -> Callee {
    let id = kernel.spec.functions.iter().position(|function| function.name == name).unwrap();
    Callee::Function(Recursive::new(kernel.spec, FunctionId(id), &Settings::default()).unwrap())
}

/// By automata, with n as the measure.
fn induction(callee: impl Into<Callee>, value: Term) -> InductionCertificate {
    InductionCertificate {
        hypothesis: Hypothesis {
            callee: callee.into(),
            formula: PartialValue::everywhere(value),
            bounds: None,
            cap: None,
            skips_a_turn: false,
            uses: Premises::default(),
        },
        measure: Measure::new([n()]),
        before: None,
        steps: ALL_STEPS.map(|step| (step, Evidence::by(Procedure::Automata))).to_vec(),
        origin: Origin::Derived,
    }
}

fn claim(uses: &[Theorem<Lemma>]) -> ClaimCertificate {
    ClaimCertificate {
        approach: Approach {
            goal: Goal { claim: 0, settings: Settings::default() },
            uses: Premises::of(uses.to_vec()),
            measure: None,
            exceptions: Vec::new(),
        },
        below_bits: None,
        for_exceptions: Vec::new(),
        evidence: Evidence::by(Procedure::Automata),
    }
}

#[test]
fn no_step_may_be_left_out() {
    with_kernel(TAKE, |kernel| {
        let misere =
            Term::int(1).equals(&n_mod(3)).choose(&Term::int(0), &n_mod(3).max(&Term::int(1)));
        let whole = induction(values(0, ValueKind::Misere), misere);
        assert_eq!(kernel.check_induction(whole.clone()).unwrap().obligations().len(), 6);
        for left_out in &ALL_STEPS[..6] {
            let mut broken = whole.clone();
            broken.steps.retain(|(step, _)| step != left_out);
            assert!(
                matches!(kernel.check_induction(broken), Err(Refusal::MissingStep(step)) if step == *left_out)
            );
        }
    });
}

#[test]
fn each_step_catches_its_own_mistake() {
    with_kernel(TAKE, |kernel| {
        assert!(kernel.check_induction(induction(grundy(0), n_mod(3))).is_ok());
        assert_refused!(
            kernel.check_induction(induction(grundy(0), n_mod(2))),
            Refusal::StepFails(Step::Distinct)
        );
        assert_refused!(
            kernel.check_induction(induction(grundy(0), n_mod(4))),
            Refusal::StepFails(Step::Reach)
        );
        assert_refused!(
            kernel.check_induction(induction(values(0, ValueKind::Misere), n_mod(3))),
            Refusal::StepFails(Step::Last)
        );
        let mut leaking = induction(grundy(0), n_mod(3));
        leaking.hypothesis.formula.domain = Term::int(9).at_most(&n());
        assert_refused!(kernel.check_induction(leaking), Refusal::StepFails(Step::Closed));
    });
    with_kernel("game G(n) { move n - 1 if ilog2(abs(n - 2^40)) >= 0 }", |kernel| {
        assert_refused!(
            kernel.check_induction(induction(grundy(0), n_mod(2))),
            Refusal::StepFails(Step::Defined)
        );
    });
}

#[test]
fn remoteness_takes_the_quickest_win_and_the_slowest_loss() {
    with_kernel(TAKE, |kernel| {
        let remoteness = values(0, ValueKind::Remoteness);
        let turns = n().quotient(&Term::int(3)).scaled(&2.into());
        let right = &turns + &n_mod(3).min(&Term::int(1));
        assert!(kernel.check_induction(induction(remoteness.clone(), right.clone())).is_ok());
        assert_refused!(
            kernel.check_induction(induction(remoteness.clone(), n())),
            Refusal::StepFails(Step::Distinct)
        );
        assert_refused!(
            kernel.check_induction(induction(remoteness, right.plus(2))),
            Refusal::StepFails(Step::Reach)
        );
    });
}

#[test]
fn a_measure_must_fall() {
    with_kernel(TAKE, |kernel| {
        for term in [Term::int(7), -&n(), n().quotient(&Term::int(2))] {
            let broken = InductionCertificate {
                measure: Measure::new([term]),
                ..induction(grundy(0), n_mod(3))
            };
            assert_refused!(kernel.check_induction(broken), Refusal::StepFails(Step::Ends));
        }
    });
    // The formula obeys the mex rule, but play never ends, however far -n falls.
    with_kernel("game G(n) { move n + 1 }", |kernel| {
        let endless = InductionCertificate {
            measure: Measure::new([-&n()]),
            ..induction(grundy(0), n_mod(2))
        };
        assert_refused!(kernel.check_induction(endless), Refusal::StepFails(Step::Ends));
    });
}

#[test]
fn terms_must_be_in_scope_in_range_and_of_the_right_sort() {
    with_kernel(TAKE, |kernel| {
        let own_value = PartialValue::applying(&grundy(0).into(), &[n()]).value;
        for value in [n().plus(-1), Var(1).into(), n().is_zero(), n().is_zero().plus(1), own_value]
        {
            assert_refused!(
                kernel.check_induction(induction(grundy(0), value)),
                Refusal::IllFormed
            );
        }
        assert_refused!(
            kernel.check_induction(induction(values(0, ValueKind::Outcome), n_mod(3))),
            Refusal::IllFormed
        );
        let captured = InductionCertificate {
            measure: Measure::new([Var(2).into()]),
            ..induction(grundy(0), n_mod(3))
        };
        assert_refused!(kernel.check_induction(captured), Refusal::IllFormed);
    });
}

#[test]
fn a_witness_must_be_a_legal_move() {
    with_kernel("game G(n) { move n - k for k in 1..min(n, 2) }", |kernel| {
        let with_witness = |modulus: i32, choice: usize, term: &dyn Fn(Term) -> Term| {
            let spare = kernel.definition(&grundy(0).into()).value.as_ref().unwrap().spare;
            let mut certificate = induction(grundy(0), n_mod(modulus));
            certificate.steps[4].1.choosing =
                Choosing::Witnesses(vec![Witness { choice, terms: vec![term(spare.into())] }]);
            kernel.check_induction(certificate)
        };
        assert!(with_witness(3, 0, &|value| &n_mod(3) - &value).is_ok());
        assert_refused!(
            with_witness(4, 0, &|value| &n_mod(4) - &value),
            Refusal::StepFails(Step::Reach)
        );
        assert_refused!(with_witness(3, 1, &|value| &n_mod(3) - &value), Refusal::IllFormed);
        assert_refused!(with_witness(3, 0, &|_| Var(9).into()), Refusal::IllFormed);
    });
}

#[test]
fn a_lemma_holds_only_within_its_guard() {
    let text = "game G(n) { move n - 1 if n != 2^40 + 1 }  claim c for G(n): grundy(n) == n mod 2";
    with_kernel(text, |kernel| {
        let before = |end: Int| {
            kernel.check_induction(InductionCertificate {
                before: Some(vec![end]),
                ..induction(grundy(0), n_mod(2))
            })
        };
        let far = &Int::power_of_two(40) + &Int::ONE;
        assert_refused!(before(&far + &Int::ONE), Refusal::StepFails(Step::Reach));
        let early = [before(far.clone()).unwrap()];
        assert_refused!(kernel.check_claim(claim(&early)), Refusal::StepFails(Step::Claim));
        let below = |bits| ClaimCertificate { below_bits: Some(bits), ..claim(&early) };
        assert_eq!(kernel.check_claim(below(40)).unwrap().below_bits, Some(40));
        assert_refused!(kernel.check_claim(below(41)), Refusal::StepFails(Step::Claim));
    });
}

#[test]
fn a_lemma_holds_only_for_its_own_game_settings_and_kernel() {
    let text = "param k in 1..2  game G(n) { move n - t for t in 1..k }  game H(n) { move n - 2 }
        claim c for G(n): grundy(G(n)) == n mod 2  claim d for H(n): grundy(H(n)) == n mod 2";
    with_kernel(text, |kernel| {
        let settings = |k: usize| Settings(vec![(SettingId(0), k.into())]);
        let certificate = induction(Subject { settings: settings(1), ..grundy(0) }, n_mod(2));
        let lemma = [kernel.check_induction(certificate).unwrap()];
        let about = |index, k| {
            let mut certificate = claim(&lemma);
            certificate.approach.goal = Goal { claim: index, settings: settings(k) };
            certificate
        };
        assert!(kernel.check_claim(about(0, 1)).is_ok());
        assert_refused!(kernel.check_claim(about(0, 2)), Refusal::StepFails(Step::Claim));
        assert_refused!(kernel.check_claim(about(1, 1)), Refusal::StepFails(Step::Claim));
        with_kernel(text, |other| {
            assert_refused!(other.check_claim(about(0, 1)), Refusal::ForeignLemma);
        });
    });
}

/// The two formulas fit each other, but play goes round for ever.
#[test]
fn lemmas_cannot_rest_on_each_other() {
    with_kernel("game A(n) { move B(n) }  game B(n) { move A(n) }", |kernel| {
        for game in [0, 1] {
            assert_refused!(
                kernel.check_induction(induction(grundy(game), Term::int(game))),
                Refusal::StepFails(Step::Closed)
            );
            // A lemma about nothing is easily had, and is no help to the other game.
            let empty = InductionCertificate {
                before: Some(vec![Int::ZERO]),
                ..induction(grundy(game), Term::int(game))
            };
            let mut other = induction(grundy(1 - game), Term::int(1 - game));
            other.hypothesis.uses.lemmas.push(kernel.check_induction(empty).unwrap());
            assert_refused!(kernel.check_induction(other), Refusal::StepFails(Step::Closed));
        }
    });
}

#[test]
fn a_recursive_function_must_end_and_stay_within_the_naturals() {
    let text = "fn double(n) = if n == 0 then 0 else 2 + double(n - 1)
        fn stuck(n) = if n == 2^40 then stuck(n) else true
        fn sinking(n) = if n == -1 then 5 else sinking(n - 1)";
    with_kernel(text, |kernel| {
        let prove = |name, value| kernel.check_induction(induction(function(kernel, name), value));
        assert!(prove("double", n().scaled(&2.into())).is_ok());
        assert_refused!(
            prove("double", n().scaled(&2.into()).plus(1)),
            Refusal::StepFails(Step::Equation)
        );
        assert_refused!(prove("stuck", Term::int(1)), Refusal::StepFails(Step::Ends));
        assert_refused!(prove("sinking", Term::int(0)), Refusal::StepFails(Step::Closed));
    });
}

#[test]
fn an_exception_must_be_true() {
    with_kernel("claim c for n in 0..: n != 5", |kernel| {
        let mut excusing = claim(&[]);
        excusing.approach.exceptions.push(vec![5.into()]);
        assert_refused!(kernel.check_claim(excusing), Refusal::FailsAt(_));
    });
}

#[test]
fn a_period_needs_the_right_family_at_every_heap() {
    let taking = |amounts: &[usize]| Family::Subtraction { amounts: amounts.to_vec(), from: 10 };
    with_kernel(TAKE, |kernel| {
        let mut sequence = kernel.heap_sequence(&grundy(0), taking(&[1, 2])).unwrap();
        let lemma = sequence.period_within(20, &mut kernel.budget.meter(10_000)).unwrap().unwrap();
        assert_eq!(
            kernel.least_period(&lemma, &crate::logic::term::first_vars(1), false).unwrap().period,
            3
        );
        assert_refused!(
            kernel.heap_sequence(&grundy(0), taking(&[1])),
            Refusal::StepFails(Step::Rules)
        );
        assert_refused!(kernel.heap_sequence(&grundy(0), taking(&[2, 1])), Refusal::OutsideFamily);
        assert_refused!(
            kernel.heap_sequence(&values(0, ValueKind::Remoteness), taking(&[1, 2])),
            Refusal::OutsideFamily
        );
    });
    with_kernel("game G(n) { move n - 1 if n != 2^40 }", |kernel| {
        assert_refused!(
            kernel.heap_sequence(&grundy(0), taking(&[1])),
            Refusal::StepFails(Step::Rules)
        );
    });
    with_kernel("game G(n) { move n if n >= 10 }", |kernel| {
        assert_refused!(kernel.heap_sequence(&grundy(0), taking(&[0])), Refusal::OutsideFamily);
    });
}
