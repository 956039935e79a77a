//! Broken certificates that leave values unknown: caps, unfolded definitions, and claims as hypotheses.

use super::*;

fn capped(callee: impl Into<Callee>, value: Term, cap: usize) -> InductionCertificate {
    let mut certificate = induction(callee, value);
    certificate.hypothesis.cap = Some(cap);
    certificate
}

/// Of the claim with this index, with definitions unfolded twice.
fn unfolding(index: usize, uses: &[Theorem<Lemma>], measure: Option<Term>) -> ClaimCertificate {
    let mut certificate = claim(uses);
    certificate.approach.goal.claim = index;
    certificate.approach.uses.unfoldings = Some(2);
    certificate.approach.measure = measure.map(|term| Measure::new([term]));
    certificate.evidence = Evidence::by(Procedure::Integer);
    certificate
}

fn ends(kernel: &Kernel, callee: impl Into<Callee>) -> [Theorem<Lemma>; 1] {
    [kernel.check_induction(capped(callee, Term::int(0), 0)).unwrap()]
}

#[test]
fn a_capped_formula_tells_only_the_values_below_its_cap() {
    let text = "game G(n) { move n - k for k in 1..3 }
        claim one for G(n): grundy(n) == 1 <=> n mod 4 == 1
        claim at_most_two for G(n): grundy(n) <= 2";
    with_kernel(text, |kernel| {
        let below = |modulus, cap| capped(grundy(0), n_mod(modulus).min(&Term::int(cap)), cap);
        let lemma = [kernel.check_induction(below(4, 2)).unwrap()];
        assert!(kernel.check_claim(unfolding(0, &lemma, None)).is_ok());
        assert_refused!(
            kernel.check_claim(unfolding(1, &lemma, None)),
            Refusal::StepFails(Step::Claim)
        );
        assert_refused!(kernel.check_induction(below(3, 2)), Refusal::StepFails(Step::Distinct));
        assert_refused!(kernel.check_induction(below(5, 2)), Refusal::StepFails(Step::Reach));
        assert_refused!(kernel.check_induction(capped(grundy(0), n_mod(4), 2)), Refusal::IllFormed);
    });
}

#[test]
fn capped_values_cannot_be_added() {
    with_kernel("game G(n) { move G(n - 1) + G(n - 2) if n >= 2 }", |kernel| {
        assert_refused!(kernel.check_induction(capped(grundy(0), n_mod(2), 1)), Refusal::IllFormed);
    });
    with_kernel(TAKE, |kernel| {
        let remoteness = capped(values(0, ValueKind::Remoteness), n().min(&Term::int(1)), 1);
        assert_refused!(kernel.check_induction(remoteness), Refusal::IllFormed);
    });
}

#[test]
fn a_definition_is_unfolded_only_where_it_is_known_to_end() {
    let text =
        "fn liar(n) = if n == 2^40 then not liar(n) else true  claim c for n in 0..: liar(n)";
    with_kernel(text, |kernel| {
        for measure in [None, Some(n())] {
            assert_refused!(
                kernel.check_claim(unfolding(0, &[], measure)),
                Refusal::StepFails(Step::Claim)
            );
        }
        let liar = capped(function(kernel, "liar"), Term::int(0), 0);
        assert_refused!(kernel.check_induction(liar), Refusal::StepFails(Step::Ends));
    });
}

#[test]
fn a_claim_is_its_own_hypothesis_only_at_smaller_cases_under_its_guard() {
    let text = "fn up(n) = if n == 0 then 0 else up(n - 1) + 1
        fn dip(n) = if n == 0 then 0 else if n == 2^40 then -5 else dip(n - 1)
        claim rises for n in 0..: up(n) >= 0
        claim guarded for n in 0.. if n != 2^40: dip(n) >= 0
        claim no_base for n in 0..: up(n) >= n + 1";
    with_kernel(text, |kernel| {
        let up = ends(kernel, function(kernel, "up"));
        let dip = ends(kernel, function(kernel, "dip"));
        assert!(kernel.check_claim(unfolding(0, &up, Some(n()))).is_ok());
        for broken in [
            unfolding(0, &up, None),
            unfolding(0, &up, Some(Term::int(3))),
            unfolding(0, &up, Some(-&n())),
            unfolding(1, &dip, Some(n())),
            unfolding(2, &up, Some(n())),
        ] {
            assert_refused!(kernel.check_claim(broken), Refusal::StepFails(Step::Claim));
        }
        let bounded = ClaimCertificate { below_bits: Some(8), ..unfolding(0, &up, Some(n())) };
        assert_refused!(kernel.check_claim(bounded), Refusal::IllFormed);
    });
}

#[test]
fn a_claim_that_is_proved_below_a_bound_is_no_lemma() {
    with_kernel("claim c for n in 0..: n < 2^40", |kernel| {
        let small = kernel.check_claim(ClaimCertificate { below_bits: Some(40), ..claim(&[]) });
        let mut leaning = unfolding(0, &[], None);
        leaning.approach.uses.claims.push(small.unwrap());
        assert_refused!(kernel.check_claim(leaning), Refusal::IllFormed);
    });
}

#[test]
fn options_that_a_loop_reaches_may_each_have_another_value() {
    let text = "game G(n) { move a for a in 0..n - 1 }
        claim few for G(n): grundy(n) <= n + 1
        claim alike for G(n): grundy(n) <= 2^40";
    with_kernel(text, |kernel| {
        let lemma = ends(kernel, grundy(0));
        assert!(kernel.check_claim(unfolding(0, &lemma, None)).is_ok());
        for measure in [None, Some(n())] {
            assert!(kernel.check_claim(unfolding(1, &lemma, measure)).is_err());
        }
    });
}

#[test]
fn a_list_has_no_bound_in_bits() {
    with_kernel("claim c for xs: list: len(xs) < 2", |kernel| {
        let bounded = ClaimCertificate { below_bits: Some(1), ..claim(&[]) };
        assert_refused!(kernel.check_claim(bounded), Refusal::IllFormed);
        assert_refused!(kernel.check_claim(claim(&[])), Refusal::StepFails(Step::Claim));
    });
}

#[test]
fn a_skipped_turn_is_still_played() {
    let skipping = |kernel: &Kernel, name: &str| {
        let mut certificate = induction(function(kernel, name), n());
        certificate.hypothesis.formula.domain = n_mod(2).is_zero();
        certificate.hypothesis.skips_a_turn = true;
        kernel.check_induction(certificate)
    };
    let text = "const ODD = 2^40 + 1
        fn right(n) = if n == 0 then 0 else max(right(k) + 1 for k in 0..n if k == n - 1)
        fn wrong(n) = if n == 0 then 0 else max(wrong(k) + 1 + int(n == ODD) for k in 0..n if k == n - 1)
        fn endless(n) = if n == 0 then 0
          else max(endless(k) + n - k for k in 0..n + 1 if k == n - 1 or (n == ODD and k == n + 1))
        fn undefined(n) = if n == 0 then 0 else max(undefined(k) + 1 for k in 0..n if k == n - 1 and n != ODD)";
    with_kernel(text, |kernel| {
        assert!(skipping(kernel, "right").is_ok());
        assert_refused!(skipping(kernel, "wrong"), Refusal::StepFails(Step::Equation));
        assert_refused!(skipping(kernel, "endless"), Refusal::StepFails(Step::Ends));
        assert_refused!(skipping(kernel, "undefined"), Refusal::StepFails(_));
    });
}

#[test]
fn a_proved_claim_is_not_made_false_by_a_missing_lemma() {
    let text =
        format!("{TAKE}  claim small for G(n): grundy(n) < 3  claim far for n in 0..: n < 2^40");
    with_kernel(&text, |kernel| {
        let values = [kernel.check_induction(induction(grundy(0), n_mod(3))).unwrap()];
        let mut leaning = claim(&[]);
        leaning.approach.goal.claim = 1;
        leaning.approach.uses.claims.push(kernel.check_claim(claim(&values)).unwrap());
        assert_refused!(kernel.check_claim(leaning), Refusal::StepFails(Step::Claim));
    });
}

#[test]
fn a_sum_of_unknown_values_is_not_a_sum_of_zeros() {
    with_kernel(TAKE, |kernel| {
        let item = PartialValue::applying(&grundy(0).into(), &[n()]).value;
        let total = induction(Callee::Total { item, arity: 1 }, Term::int(0));
        assert_refused!(kernel.check_induction(total), Refusal::IllFormed);
    });
}
