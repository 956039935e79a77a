//! The public API, as a program outside the crate sees it.

use mexcheck::{Options, Rules, Verdict};

#[test]
fn outcomes_match_the_program_s() {
    let rules = Rules::load("specs/delete_nim.game").expect("good rules");
    let options = Options::default().claim("formula");
    let unasked = rules.check(&options).expect("outcomes")[0].to_json();
    assert!(
        unasked.contains("Lemma 1")
            && !unasked.contains("strateg")
            && !unasked.contains("No short")
    );
    let outcomes = rules.check(&options.strategies()).expect("outcomes");
    let printed = crate::run(&[
        "check",
        "specs/delete_nim.game",
        "--claim",
        "formula",
        "--json",
        "--explain",
    ])
    .results();
    let parsed =
        outcomes.iter().map(|outcome| serde_json::from_str(&outcome.to_json()).expect("JSON"));
    assert_eq!(parsed.collect::<Vec<serde_json::Value>>(), printed);
    let case = outcomes[2].counterexample().expect("a refutation");
    assert_eq!(
        Vec::from_iter(case.iter().map(|(name, value)| (&**name, value.as_i64()))),
        [("x", Some(1)), ("y", Some(2))]
    );
    assert!(outcomes.iter().all(mexcheck::Outcome::is_as_expected));
}

#[test]
fn settings_and_bounds_apply() {
    let mut rules = Rules::parse("a.game", "param k in 1..3 claim c for n in 1..: gcd(n, k) <= k")
        .expect("good rules");
    ["7", "9"].into_iter().for_each(|value| rules.set("k", value).expect("a param"));
    let outcomes = rules.check(&Options::default().upto(30)).expect("outcomes");
    assert_eq!(
        Vec::from_iter(outcomes.iter().map(mexcheck::Outcome::verdict)),
        [Verdict::Checked { upto: 30 }]
    );
    let value = rules.evaluate("(k, [true], 2^70, 1 / 2)").expect("a value");
    assert_eq!(value.to_string(), "(9, [true], 1180591620717411303424, 1 / 2)");
    assert_eq!(value.items().map(|items| items[2].as_i64()), Some(None));
}

#[test]
fn errors_name_the_cause_and_the_place() {
    let mut rules = Rules::parse("a.game", "claim c: true").expect("good rules");
    let deep = format!("claim c: 1{} > 0", " + 1".repeat(1_990));
    assert!(Rules::parse("deep.game", &deep).is_ok());
    for (error, words) in [
        (Rules::parse("b.game", "\nclaim c: x").err(), "b.game:2"),
        (Rules::load("none.game").err(), "no such file"),
        (rules.evaluate("v2(0)").err(), "undefined"),
        (rules.set("k", "1").err(), "no setting `k`"),
        (rules.check(&Options::default().claim("d")).err(), "no claim `d`"),
        (rules.check(&Options::default().effort(0.0)).err(), "positive"),
    ] {
        assert!(error.as_ref().is_some_and(|error| error.to_string().contains(words)), "{error:?}");
    }
}
