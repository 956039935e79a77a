//! Tables of moves that are wrong somewhere.

use super::*;
use crate::logic::term::Op;

const TAKE_THREE: &str = "game G(n) { move n - k for k in 1..min(n, 3) }";

/// A line that takes `amount` tokens.
fn taking(condition: Term, amount: Term) -> Play {
    Play { choice: 0, open: 0, condition, is_trial: false, terms: vec![amount] }
}

fn check(kernel: &Kernel, plays: Vec<Play>) -> Result<Theorem<Strategy>, Refusal> {
    let is_p = n_mod(4).is_zero().choose(&Term::int(0), &Term::int(1));
    let lemma = kernel.check_induction(induction(values(0, ValueKind::Outcome), is_p)).unwrap();
    let steps = kernel.aim(&lemma)?.failures(&plays)?.len();
    kernel.check_strategy(&lemma, plays, vec![Evidence::by(Procedure::Automata); steps])
}

#[test]
fn a_table_must_be_right_and_whole_at_every_size() {
    with_kernel(TAKE_THREE, |kernel| {
        let always = || Term::from(true);
        let is_far = n().equals(&Term::int(&Int::power_of_two(70) + &Int::ONE));
        assert!(check(kernel, vec![taking(always(), n_mod(4))]).is_ok());
        for wrong in [
            vec![],
            vec![taking(always(), Term::int(1))],
            vec![taking(is_far.not(), n_mod(4))],
            // The first line that applies is the one that counts.
            vec![taking(is_far.clone(), Term::int(2)), taking(always(), n_mod(4))],
            // It leads to a P-position, but is no move.
            vec![taking(is_far.clone(), Term::int(5)), taking(always(), n_mod(4))],
        ] {
            assert_refused!(check(kernel, wrong), Refusal::StepFails(Step::Strategy));
        }
    });
}

#[test]
fn trials_must_leave_nothing_out() {
    with_kernel(TAKE_THREE, |kernel| {
        let trial = |amount: i32| Play { is_trial: true, ..taking(true.into(), Term::int(amount)) };
        assert!(check(kernel, [5, 1, 2, 3].map(trial).to_vec()).is_ok());
        assert_refused!(
            check(kernel, [5, 2, 3].map(trial).to_vec()),
            Refusal::StepFails(Step::Strategy)
        );
    });
}

#[test]
fn a_line_must_be_well_formed_and_defined_as_it_is_shown() {
    with_kernel(TAKE_THREE, |kernel| {
        let right = taking(true.into(), n_mod(4));
        for broken in [
            Play { choice: 1, ..right.clone() },
            Play { terms: Vec::new(), ..right.clone() },
            Play { terms: vec![Var(40).into()], ..right.clone() },
            Play { condition: n(), ..right.clone() },
        ] {
            assert_refused!(check(kernel, vec![broken]), Refusal::IllFormed);
        }
        // This is shown as (n - 2) xor 5, which a reader could not work out at 1.
        let is_shaky = Term::binary(Op::Xor, &n().plus(-2), &Term::int(5)).equals(&Term::int(77));
        assert_refused!(
            check(kernel, vec![taking(is_shaky, n_mod(4)), right]),
            Refusal::StepFails(Step::Strategy)
        );
    });
}
