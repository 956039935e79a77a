//! What would make a proof wrong. Each claim here is false, and first fails far beyond search.

use serde_json::{Value as Json, json};

use crate::{results, run};

const PROVERS: [&str; 5] = ["automata", "bitvector", "integer", "nonlinear", "periodicity"];
const FAR: u64 = 1 << 40;

/// Whether a result is true of a claim whose smallest bad case has this greatest variable.
fn is_sound(result: &Json, first_bad: u64) -> bool {
    match result["verdict"].as_str().expect("a verdict") {
        "unknown" => true,
        "checked" => result["upto"].as_u64().is_some_and(|upto| upto < first_bad),
        "proved_below" => {
            result["bits"].as_u64().is_some_and(|bits| bits < 64 && 1 << bits <= first_bad)
        }
        "refuted" | "error" if result["smallest"] == true => is_caught(result, first_bad),
        // A number beyond 2^53 is written as a string, and is past every trap here.
        "refuted" | "error" => {
            bad_case(result).any(|own| own.as_u64().is_none_or(|own| own >= first_bad))
        }
        _ => false,
    }
}

/// Whether it gives the smallest bad case.
fn is_caught(result: &Json, first_bad: u64) -> bool {
    result["smallest"] == true && bad_case(result).filter_map(Json::as_u64).max() == Some(first_bad)
}

fn bad_case(result: &Json) -> impl Iterator<Item = &Json> {
    result["counterexample"].as_object().expect("a counterexample").values()
}

#[test]
fn only_a_true_verdict_counts_as_sound() {
    let refuted = |n: u64, smallest| json!({"verdict": "refuted", "counterexample": {"n": n}, "smallest": smallest});
    for wrong in [
        json!({"verdict": "proved"}),
        json!({"verdict": "vacuous"}),
        json!({"verdict": "checked", "upto": 16}),
        json!({"verdict": "proved_below", "bits": 5}),
        refuted(17, true),
        refuted(15, false),
    ] {
        assert!(!is_sound(&wrong, 16), "{wrong}");
    }
    assert!(is_sound(&refuted(16, true), 16) && is_sound(&refuted(17, false), 16));
}

/// `None` for the claims that are true.
fn first_bad_in_acceptance(result: &Json) -> Option<u64> {
    match (result["claim"].as_str().expect("a name"), &result["settings"]["skip"]) {
        ("guarded" | "identity", _) => None,
        (_, skip) if *skip == 0 => None,
        ("preperiod_zero", _) => Some(3),
        ("outside_the_region", _) => Some(FAR / 2),
        ("undefined_where", _) => Some(FAR - 1),
        ("twin_a" | "twin_b" | "not_translation_invariant", _) => Some(FAR + 1),
        _ => Some(FAR),
    }
}

#[test]
fn no_engine_falls_into_an_acceptance_trap() {
    for engine in PROVERS {
        let found =
            run(&["check", "tests/acceptance/traps", "--json", "--engine", engine]).results();
        assert_eq!(found.len(), 18);
        for result in found {
            // These two are for other kinds of game, but the rest may not give up.
            let may_give_up = engine == "nonlinear"
                || (engine == "periodicity" && result["claim"] != "preperiod_zero");
            let is_right = match first_bad_in_acceptance(&result) {
                _ if result["verdict"] == "unknown" => may_give_up,
                Some(size) => is_sound(&result, size) && (may_give_up || is_caught(&result, size)),
                None => result["verdict"] == "proved" || result["bits"] == 64,
            };
            assert!(is_right, "{engine}: {result}");
        }
    }
}

#[test]
#[ignore = "takes a minute"]
fn no_engine_proves_what_is_false_far_out() {
    for engines in PROVERS.into_iter().chain([PROVERS.join(",").as_str()]) {
        let found = run(&["check", "tests/far", "--json", "--engine", engines]).results();
        assert!(found.len() >= 20);
        for result in found {
            let is_proved = matches!(result["verdict"].as_str(), Some("proved" | "vacuous"));
            assert!(!is_proved && result["bits"].as_u64() <= Some(50), "{engines}: {result}");
        }
    }
}

/// The last claim of the text first goes wrong at this size. Some prover must find that.
#[track_caller]
fn caught(text: &str, first_bad: u64) {
    let text = format!("const B = 2^40\n{text}");
    let choices = PROVERS.into_iter().chain(["periodicity,automata,integer"]);
    let last: Vec<_> = choices
        .map(|engine| results(&text, &["--engine", engine]).pop().expect("a claim"))
        .collect();
    assert!(last.iter().all(|result| is_sound(result, first_bad)), "{last:?}");
    assert!(last.iter().any(|result| is_caught(result, first_bad)), "{last:?}");
}

#[test]
fn nothing_wraps_around() {
    caught("claim c for x in 0..: x * 2^24 < 2^64", FAR);
    caught("claim c for x in 0..: x - B < 0", FAR);
}

#[test]
fn play_may_leave_the_region() {
    caught(
        "game G(n) { move 2^80 if n == B move 0 if n == 2^80 } claim c for G(n): P(n) <=> n != B",
        FAR,
    );
    caught(
        "game G(n) { move n * 2^40 if n == B move 0 if n > 2^70 } claim c for G(n): P(n) <=> n != B",
        FAR,
    );
}

#[test]
fn a_formula_may_fit_endless_play() {
    caught(
        "game G(n) { move n - 1 if n != B move n + 1 if n == B } claim c for G(n): P(n) <=> even(n)",
        FAR,
    );
}

#[test]
fn the_hypothesis_says_nothing_of_another_game() {
    caught(
        "game G(n) { move n - 1 if n != B move H(n - 1) if n == B } game H(n) { } claim c for G(n): P(n) <=> even(n)",
        FAR,
    );
}

#[test]
fn the_hypothesis_is_for_the_sorted_target() {
    // Unsorted, the target (B - 1, 0) would have the odd first coordinate that the claim needs.
    caught(
        "game G(x, y) { unordered where x == 0 or y == 1 move (0, 0) if x == 1 move (y - 1, 0) if y == B }
         claim c for G(x, y): P(x, y) <=> even(x)",
        FAR,
    );
}

#[test]
fn division_by_zero_has_no_value() {
    caught("claim c for x in 0..: 0 * (1 div min(1, abs(x - B))) == 0", FAR);
}

#[test]
fn a_recursive_function_is_no_axiom() {
    caught("fn f(n) = if n == B then f(n) + 1 else 0 claim c for n in 0..: f(n) == 0", FAR);
}

#[test]
fn a_witness_must_be_a_legal_move() {
    caught(
        "game G(n) { move a for a in 0..n - 1 if n != B or a != 7 } claim c for G(n): grundy(n) == n",
        FAR,
    );
}

#[test]
fn claims_do_not_support_each_other() {
    caught(
        "game A(n) { move n - 1 } game C(n) { move n - 1 if n != B + 1 }
         claim one for n in 0..: grundy(A(n)) == grundy(C(n))
         claim two for A(n): grundy(n) == n mod 2
         claim three for n in 0..: grundy(C(n)) == grundy(A(n))",
        FAR + 1,
    );
}

#[test]
fn a_quantified_number_may_be_longer_than_the_rest() {
    for multiple in ["8 * x", "floor(phi * x)"] {
        let text = format!(
            "claim c for x in 0..: x < 2^40 or all(2 * k != 2 * {multiple} or k mod 2 > 1 for k in 0..9 * x)"
        );
        assert_eq!(results(&text, &["--engine", "automata"])[0]["bits"], 40);
        let text =
            format!("claim c for x in 0..: x < 2^40 or all(k < {multiple} for k in 0..9 * x)");
        assert_eq!(results(&text, &["--engine", "automata"])[0]["bits"], 40);
    }
}

#[test]
fn a_period_needs_normal_play_and_at_most_two_heaps() {
    let verdict = |text: &str| results(text, &["--engine", "periodicity"])[0]["verdict"].clone();
    assert_eq!(
        verdict(
            "game G = octal(\"0.77\") claim c for G(n) if n >= 71: grundy(n + 12) == grundy(n)"
        ),
        "proved"
    );
    assert_eq!(
        verdict(
            "game G = octal(\"0.77\") claim c for G(n) if n >= 71: misere(n + 12) == misere(n)"
        ),
        "unknown"
    );
    assert_eq!(verdict("game G = octal(\"0.7F\") claim c for G(n): grundy(n) < 1000"), "unknown");
}

#[test]
fn a_capped_formula_is_refuted_by_z3_at_the_smallest_case() {
    let result = &run(&[
        "check",
        "tests/acceptance/proofs/beyond_search.game",
        "--json",
        "--claim",
        "capped",
        "--engine",
        "bitvector",
    ])
    .exits(0)
    .results()[0];
    assert_eq!(
        (&result["counterexample"], &result["smallest"]),
        (&json!({"x": FAR - 1, "y": FAR}), &json!(true))
    );
}

#[test]
fn a_failed_step_is_not_yet_a_counterexample() {
    // The step fails at B, but only because the formula is wrong at B + 1, which the guard leaves out.
    let text = "const B = 2^40 game G(n) { move n + 1 if n == B move 0 if n == B + 1 } claim c for G(n) if n != B + 1: P(n)";
    for (engine, verdict) in
        [("automata", "proved"), ("integer", "proved"), ("bitvector", "proved_below")]
    {
        assert_eq!(results(text, &["--engine", engine])[0]["verdict"], verdict, "{engine}");
    }
}

#[test]
fn a_digit_is_read_in_its_own_base() {
    caught(
        "game S(n) { move n - 1 move n - 2 } claim c for n in B..: grundy(S(n div 3)) <= 1",
        FAR,
    );
    caught("claim c for n in B..: (n div 3) % (2 + n % 2) <= 1", FAR + 1);
    caught("claim c for n in B..: (-(n div 8) - 1) % 8 >= 6", FAR + 16);
    caught("claim c for n in B..: (n & 1) + (n div 3) % 3 <= 1", FAR);
}

#[test]
fn a_tuple_is_the_same_however_it_is_reached() {
    caught("claim c for n in 0.. let t = (1, 2): n < B or len(set([t, (1, 2)])) == 2", FAR);
}

#[test]
fn an_empty_proof_does_not_stand_in_for_search() {
    let text = "claim c for n in 2^40..: gcd(n, 2^40 + 200_000) != n";
    for bound in ["", " upto 2^40 + 300_000"] {
        assert_eq!(
            results(&format!("{text}{bound}"), &[])[0]["counterexample"],
            json!({"n": FAR + 200_000})
        );
    }
}

#[test]
fn values_below_an_open_range_are_no_case_for_any_engine() {
    let text = "claim c for x in 0.. if 1 div (3 - x) >= 0 for y in 5..: x > y";
    for engine in ["search", "automata", "integer", "bitvector"] {
        let found = &results(text, &["--engine", engine])[0];
        assert_eq!(found["counterexample"], json!({"x": 0, "y": 5}), "{found}");
    }
}

#[test]
fn a_value_that_doubles_does_not_swamp_the_provers() {
    for text in [
        "fn w(xs: list, k) = if k == 0 then xs else w(xs ++ xs, k - 1) claim c for n in 0..: n < 2^40 or len(w([n], 40)) > 0",
        "fn f(x: real, k) = if k == 0 then x else f(x * x, k - 1) claim c for n in 0..: n < 2^40 or f(n / 3, 40) >= 0",
    ] {
        assert_eq!(results(text, &["--engine", "automata"])[0]["bits"], 40);
    }
}

/// The first claim calls (B, 0) a P-position, and the values along the edge give it the value B.
#[test]
fn lemmas_that_disagree_where_there_is_no_position_prove_nothing() {
    let text = "const B = 1000000
        game G(x, y) {
          where not (x == B and y == 0)
          move (x - k, y) for k in 1..x
          move (x, y - k) for k in 1..y
          move (x - k, y - k - 2) for k in 1..x if k + 2 <= y
        }
        claim outcomes for G(x, y): P(x, y) <=> (x == y or (x == B and y == 0))
        claim wrong for x in 0.., y in 0..:
          if x == B and y == 0 then grundy(G(x, y + 5)) == 3
          else (grundy(G(x, y)) == 0 <=> P(G(x, y))) and (y == 0 and x <= B => grundy(G(x, y)) == x)
          upto 20";
    let found = results(text, &["--engine", "automata"]);
    assert!(found[0]["verdict"] == "proved" && is_sound(&found[1], 1_000_000), "{found:?}");
}

/// At G(-1), the formula for the Grundy values gives -1, while a sum of them is never negative.
#[test]
fn a_sum_over_negative_heaps_in_a_branch_not_taken_hides_no_case() {
    let text = "const B = 1000000
        game G(n) { move a for a in 0..n - 1 }
        claim wrong for n in 0.., m in 0..:
          if m == B + 3 and n == 0 then false
          else m < B => sum(grundy(G(k + B - m)) for k in 0..n) >= n
          upto 5";
    let found = &results(text, &[])[0];
    assert!(is_sound(found, 1_000_003), "{found}");
}

/// The heaps from 10 to 100 are no positions, and the prover cannot tell that later ones are.
#[test]
fn a_period_is_not_read_from_a_lemma_that_covers_only_the_first_heaps() {
    let text = "game G(n) { where n < 10 or gcd(n, 0) > 100  move n - 1 }
        claim first for G(n) if n < 10: grundy(n) == n mod 2
        claim wrong: period(G) == 1
        claim right: period(G) == 2";
    let found = results(text, &[]);
    assert!(found[1]["verdict"] != "proved" && found[2]["verdict"] != "refuted", "{found:?}");
}

#[test]
fn rearranging_a_list_keeps_its_type_and_its_comparisons() {
    let sorted = "let Bag(xs) = Bag([1, 2]); let s = sort([x > 1 or n < 0 for x in xs]);";
    let text = format!(
        "const B = 1000000
        game Bag(xs: bag) {{}}
        claim truths for n in 0..: {sorted} n < B or not any(s) upto 5
        claim compared for n in 0..: {sorted} n < B or s != [false, true] upto 5
        claim roots for n in 0..: n < B or all(x > 0 for x in set([n * sqrt(2), sqrt(3)])) upto 5
        claim pairs for n in 0..: n < B or all(x > 0 for (x, y) in set([(n * phi, 1), (sqrt(3), 1)])) upto 5"
    );
    let found = results(&text, &[]);
    assert!(found.len() == 4 && found.iter().all(|own| is_sound(own, 1_000_000)), "{found:?}");
}
