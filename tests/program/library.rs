//! The public API, as a program outside the crate sees it.

use mexcheck::{Canceller, ErrorKind, Line, Options, Rules, Subject, Value, Verdict};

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

#[test]
fn errors_have_a_kind_and_places() {
    let error =
        Rules::parse("a.game", "const total = 1\nclaim c: φ < totl").expect_err("a bad name");
    let [only] = error.diagnostics() else { panic!("{error}") };
    assert_eq!(
        (error.kind(), only.code, only.line, only.column),
        (ErrorKind::BadInput, "name", 2, 14)
    );
    let rules = Rules::parse("a.game", "").expect("good rules");
    for (expression, kind) in [("v2(0)", ErrorKind::Undefined), ("2^(2^30)", ErrorKind::Limit)] {
        let error = rules.evaluate_with(expression, &Options::default()).expect_err("no value");
        assert_eq!(error.kind(), kind);
    }
}

#[test]
fn tables_match_the_program_s() {
    let text = "game G(x, y) { unordered  where x != 1  move (x, y - 1)  move (x - 2, y) }
        value V for G(x, y) = 2^(20 * y)";
    let rules = Rules::parse("a.game", text).expect("good rules");
    for value in ["grundy", "P", "V", "genus"] {
        let subject = Subject::default().value(value);
        let table = rules.table(&subject, &Options::default().upto(5)).expect("a table");
        let printed = crate::run_on(
            text,
            &["table", "-", "--value", value, "--upto", "5", "--format", "csv"],
        );
        let rows: Vec<_> =
            csv::Reader::from_reader(printed.stdout.as_bytes()).into_records().flatten().collect();
        assert_eq!(rows.len(), 16);
        for (place, column) in table.coordinates().iter().chain([table.values()]).enumerate() {
            let cells = Vec::from_iter(column.iter().map(|cell| cell.to_string()));
            assert_eq!(cells, Vec::from_iter(rows.iter().map(|row| &row[place])));
        }
        assert_eq!(table.values().as_i64s().is_some(), value == "grundy");
    }
}

#[test]
fn periods_quotients_and_plots_match_the_program_s() {
    let rules = Rules::of_code("0.123").expect("a code");
    let (subject, options) = (Subject::default(), Options::default());
    let printed = |command| crate::run(&[command, "0.123", "--json"]).results()[0].to_string();
    let period = rules.period(&subject, Line::Heaps, &options).expect("a period");
    assert_eq!(period.to_json(), printed("period"));
    assert_eq!(
        (period.verdict(), period.preperiod(), period.period()),
        (Verdict::Proved, Some(5), Some(5))
    );
    assert_eq!(period.saltus().and_then(Value::as_i64), Some(0));
    let quotient = rules.quotient(None, &options).expect("a quotient");
    assert_eq!(quotient.to_json(), printed("quotient"));
    assert_eq!((quotient.order(), quotient.p_portion().len()), (20, 5));
    assert!(quotient.covers_all_heaps() && !quotient.is_cut_short());
    let scratch = crate::Scratch::default();
    crate::run_on(rules.texts().collect::<String>(), &["plot", "-", "-o", &scratch.path("a.svg")])
        .exits(0);
    assert_eq!(
        rules.plot(&subject, None, &options).expect("a plot").to_svg(),
        scratch.read("a.svg")
    );
}

#[test]
fn guesses_and_repairs_leave_the_rules_as_they_were() {
    let text = "game G(n) { move n - t for t in 1..2 }  claim c for G(n): P(n) <=> n mod 4 == 0";
    let rules = Rules::parse("a.game", text).expect("good rules");
    let options = Options::default();
    for found in [rules.guess(&Subject::default(), &options), rules.repair("c", &options)] {
        let found = found.expect("guesses");
        let best = &found.claims()[0];
        assert!(best.verdict() == Verdict::Proved && best.claim().contains("n mod 3"), "{found}");
        assert!(found.to_string().contains(best.claim()));
    }
    assert_eq!(Vec::from_iter(rules.claims()), ["c"]);
}

#[test]
fn another_thread_can_cancel_a_call() {
    let rules =
        Rules::parse("a.game", "claim c for n in 1..: len(divisors(n)) >= 1").expect("good rules");
    let canceller = Canceller::default();
    let options = Options::default().upto(100_000_000_000).effort(1e9).cancelled_by(&canceller);
    let checking = std::thread::spawn(move || rules.check(&options));
    canceller.cancel();
    let outcomes = checking.join().expect("no panic").expect("outcomes");
    assert!(outcomes[0].is_cut_short() || outcomes[0].verdict() == Verdict::Unknown);
}
