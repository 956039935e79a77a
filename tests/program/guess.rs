//! `guess`, `guess --repair`, and the guesses that `check` makes for itself.

use serde_json::Value as Json;

use crate::{files, results, run_on};

const VDN: &str = "game VDN(x, y) { where min(x, y) >= 1
    move (a, x - a) for a in 1..x - 1  move (a, y - a) for a in 1..y - 1 }";
const LASKER: &str =
    "game L(n) { move n - k for k in 1..n  move L(a) + L(n - a) for a in 1..n - 1 }";

fn guess(text: &str, flags: &[&str], status: i32) -> Json {
    let ran = run_on(text, &[&["guess", "-", "--json"], flags].concat()).exits(status);
    serde_json::from_str(&ran.stdout).expect("JSON")
}

/// The first guess, which must be proved, and be so again when pasted in.
fn proved(text: &str, flags: &[&str]) -> String {
    let first = &guess(text, flags, 0)["guesses"][0];
    let claim = first["claim"].as_str().expect("a claim");
    let name = claim.split_whitespace().nth(1).expect("a name");
    let pasted = results(&format!("{text}\n{claim}"), &["--claim", name]);
    assert!(!pasted.is_empty());
    assert!(
        first["verdict"] == "proved" && pasted.iter().all(|result| result["verdict"] == "proved"),
        "{first}"
    );
    claim.into()
}

/// The first line of each file ends with the value to guess.
#[test]
fn rules_alone_give_a_theorem() {
    for path in files("tests/guess", ".game") {
        let text = std::fs::read_to_string(path).expect("a readable file");
        let value =
            text.lines().next().and_then(|line| line.split_whitespace().last()).expect("a value");
        proved(&text, &["--value", value]);
    }
}

#[test]
#[ignore = "takes a minute"]
fn a_counterexample_beyond_the_table_leads_to_a_better_guess() {
    let claim = proved("game G(n) { move n - 1  move n - 2 if n > 10^5 }", &[]);
    assert!(claim.contains("mod 3"), "{claim}");
}

#[test]
fn a_guess_names_its_settings_and_avoids_the_file_s_names() {
    let text = "param k in 4..6 const n = 1 game G(n) { move n - j for j in 1..k } claim grundy_formula: true";
    assert_eq!(
        proved(text, &["--set", "k=5"]),
        "claim grundy_formula_2 for G(n_) if k == 5:\n  grundy(n_) == n_ mod 6"
    );
}

#[test]
fn only_what_can_be_proved_is_called_proved() {
    for (condition, verdict) in [("true", "proved"), ("not is_prime(4 * xs[i])", "checked")] {
        let moves = "replace(xs, i, a) for i in indices(xs), a in 0..xs[i] - 1";
        let text = format!("game G(xs: heaps) {{ move {moves} if {condition} }}");
        let first = &guess(&text, &["--effort", "0.1"], 0)["guesses"][0];
        assert_eq!(first["claim"], "claim grundy_formula for G(xs):\n  grundy(xs) == nimsum(xs)");
        assert_eq!(first["verdict"], verdict);
    }
}

#[test]
fn a_list_of_the_table_is_no_answer() {
    let chaotic = "game G(n) { move G(a) + G(n - a) for a in 1..n - 1 if 2 * a < n }";
    let found = guess(chaotic, &["--effort", "0.1"], 3);
    assert_eq!(found["guesses"], serde_json::json!([]));
    assert!(found["tried"].to_string().contains("binary digits"), "{found}");
}

#[test]
fn the_first_guess_is_what_a_person_would_write() {
    let three_heaps = "game G(a, b, c) { move (a - t, b, c) for t in 1..4
        move (a, b - t, c) for t in 1..4  move (a, b, c - t) for t in 1..2 }";
    let by_ones = "game G(xs: heaps) { move replace(xs, i, xs[i] - t) for i in indices(xs), t in 1..min(xs[i], 2) }";
    for (text, formula) in [
        ("game G(n) { where n < 9  move n - 1 }", "== n mod 2"),
        ("param k in 1..5 game G(n) { move n - t for t in 1..k }", "== n mod (k + 1)"),
        (three_heaps, "== (a mod 5) xor (b mod 5) xor (c mod 3)"),
        (by_ones, "== nimsum(h mod 3 for h in xs)"),
    ] {
        let claim = proved(text, &[]);
        assert!(claim.ends_with(formula), "{claim}");
    }
}

#[test]
fn a_guess_may_be_about_prime_factors() {
    let text = "game G(n) { where n >= 1  move d for d in 1..n - 1 if n mod d == 0 }";
    let first = &guess(text, &["--effort", "0.1"], 0)["guesses"][0];
    assert_eq!(first["claim"], "claim grundy_formula for G(n):\n  grundy(n) == len(factors(n))");
    assert_eq!(first["verdict"], "checked");
}

#[test]
fn a_repair_may_take_two_changes_or_be_inside_a_function() {
    let game = "game G(x, y) { move (x - k, y) for k in 1..3  move (x, y - k) for k in 1..4 }";
    let twice = format!("{game} claim wrong for G(x, y): grundy(x, y) == (x mod 3) xor (y mod 4)");
    assert!(proved(&twice, &["--repair", "wrong"]).contains("(x mod 4) xor (y mod 5)"));
    let within = format!(
        "{game} fn f(x, y) = (x mod 4) + (y mod 5)  claim wrong for G(x, y): grundy(x, y) == f(x, y)"
    );
    let first = &guess(&within, &["--repair", "wrong"], 0)["guesses"][0];
    let text = first["claim"].as_str().expect("a claim");
    assert!(text.starts_with("fn f_repaired(x, y) = (x mod 4) xor (y mod 5)"), "{text}");
    let pasted = results(&format!("{within}\n{text}"), &["--claim", "wrong_repaired"]);
    assert_eq!(pasted[0]["verdict"], "proved");
}

#[test]
fn a_repair_is_no_tautology_and_owns_up_to_a_single_value() {
    let repairs =
        |text: &str| run_on(text, &["guess", "-", "--repair", "wrong", "--effort", "0.2"]).stdout;
    let strict = repairs(&format!("{VDN} claim wrong for VDN(x, y): grundy(x, y) > grundy(x, y)"));
    assert!(!strict.is_empty() && !strict.contains("grundy(x, y) >= grundy(x, y)"), "{strict}");
    let narrow = repairs("claim wrong for k in 1.., n in 1.. if k <= 2: (k * n) div n == 1");
    assert!(narrow.contains("which leaves only k = 1"), "{narrow}");
}

#[test]
fn the_nearest_repair_comes_first() {
    let lasker = "grundy(n) == if n mod 4 == 0 then n - 1 else if n mod 4 == 3 then n + 1 else n";
    let right = "v2(((x - 1) | (y - 1)) + 1)";
    for (rules, claim, mended) in [
        (VDN, "for VDN(x, y): grundy(x, y) == v2((x - 1) | ((y - 1) + 1))", right),
        (
            VDN,
            "\"a source\" for VDN(x, y): (grundy(x, y) == v2((x - 1) | (y - 1)) + 1) expect refuted",
            right,
        ),
        (VDN, "for VDN(x, y): grundy(x, y) == v2((x | y) + 1) # heaps from 0", right),
        (
            "param k in 1..3 game G(n) { move n - j for j in 1..k }",
            "for G(n): grundy(n) == n mod k",
            "G(n):\n  grundy(n) == n mod (k + 1)",
        ),
        (LASKER, &format!("for L(n): {lasker}"), "for L(n) if n >= 1:"),
        (
            "game G(n) { move n - k for k in 1..3 }",
            "for G(n): P(n) <=> n mod 3 == 0",
            "n mod 4 == 0",
        ),
        (
            "convention c in {a, b} game G(n) { move n - 1  move n - 2 if c == a }",
            "for G(n): P(n) <=> even(n)",
            "if c == b:",
        ),
    ] {
        let repaired = proved(&format!("{rules} claim wrong {claim}"), &["--repair", "wrong"]);
        assert!(repaired.contains(mended), "{repaired}");
    }
}

#[test]
fn a_refutation_points_to_repair_and_a_true_claim_needs_none() {
    let text = "claim wrong for n in 0..: n < 5  claim right: 1 < 2";
    assert!(
        run_on(text, &["check", "-"]).exits(1).stdout.contains("mexcheck guess - --repair wrong")
    );
    assert!(
        guess(text, &["--repair", "right"], 0)["tried"][0]
            .to_string()
            .contains("no counterexample")
    );
}

#[test]
fn the_command_for_a_repair_is_quoted_for_the_shell() {
    let scratch = crate::Scratch::default();
    let file = scratch.write("it's mine.game", "param k in [1] param S in [[1]] claim c: k in S");
    let ran = crate::run(&["check", &file, "--set", "k=5", "--set", "S=[1, 2]"]).exits(1);
    let command = ran.stdout.lines().find_map(|line| line.split_once("mexcheck "));
    let (_, command) = command.expect("a hint");
    assert!(command.contains(" --set k=5 "), "{command}");
    assert_eq!(
        shlex::split(command).expect("shell words"),
        ["guess", &file, "--repair", "c", "--set", "k=5", "--set", "S=[1, 2]"]
    );
}

#[test]
fn check_guesses_the_formula_that_a_claim_leaves_out() {
    let text = "game W(x, y) { unordered  move (x - k, y) for k in 1..x  move (x, y - k) for k in 1..y  move (x - k, y - k) for k in 1..x }
        game R(x, y) { unordered  move (x, y - k) for k in 1..y  move (x - k, y - k) for k in 1..x }
        claim same for W(x, y): P(W(x, y)) <=> P(R(x, y))";
    let row = format!("{VDN} claim row for y in 1..: grundy(1, y) == v2(y)");
    let inequality = format!("{LASKER} claim bound for L(n): grundy(n) <= n + 1");
    for text in [text, &row, &inequality] {
        let found = &results(text, &["--explain"])[0];
        assert!(
            found["verdict"] == "proved" && found["argument"].to_string().contains("was guessed"),
            "{found}"
        );
    }
}

#[test]
fn a_guess_that_fails_far_out_proves_nothing() {
    let text =
        "game G(n) { move n - 1  move n - 2 if n > 2^40 } claim c for G(n): grundy(n) <= 1 upto 50";
    let found = &results(text, &[])[0];
    assert!(
        found["verdict"] == "refuted" && found["counterexample"]["n"] == (1u64 << 40) + 1,
        "{found}"
    );
}

#[test]
fn a_built_in_that_the_file_hides_misleads_nothing() {
    let game = "game G(n) { move n - t for t in 1..2 }";
    assert!(
        run_on(format!("fn P(n) = false {game}"), &["guess", "-", "--value", "P"])
            .exits(2)
            .stderr
            .contains("its own")
    );
    let ruler = "game G(n) { move n - 1  move n div 2 if n >= 1 }";
    let flags = ["--value", "P", "--effort", "0.1"];
    let unhidden = guess(ruler, &flags, 0);
    assert!(unhidden["guesses"][0]["claim"].to_string().contains("v2(n)"), "{unhidden}");
    let hidden = guess(&format!("fn v2(n) = 7 {ruler}"), &flags, 0);
    assert_eq!(hidden["guesses"], serde_json::json!([]));
    assert!(hidden["tried"].to_string().contains("is refuted at 1"), "{hidden}");
}

#[test]
fn a_game_with_no_table_still_gets_json() {
    let found = guess("game G(n) { move n + 1 }", &["--effort", "0.01"], 3);
    assert!(found["tried"][0].to_string().contains("no table of values"), "{found}");
}

#[test]
fn a_repair_keeps_a_clause_that_has_a_colon() {
    let text = "claim c for xs: heaps: len(xs) < sum(xs) + 0 upto 12";
    let found = guess(text, &["--repair", "c", "--effort", "0.1"], 0);
    let repairs = found["guesses"].as_array().expect("some repairs");
    let starts_well = |repair: &serde_json::Value| {
        repair["claim"].as_str().is_some_and(|claim| claim.contains("for xs: heaps"))
    };
    assert!(!repairs.is_empty() && repairs.iter().all(starts_well), "{found}");
}
