//! Every rule file in the repository.

use std::fmt::Write;

use crate::{files, recheck, run, snapshot};

#[test]
#[ignore = "takes two minutes"]
fn specs_read_as_recorded() {
    for path in files("specs", ".game") {
        let name = path.to_string_lossy();
        let ran = run(&["check", &name]).exits(0);
        assert_eq!(ran.stderr, "", "{name} has a warning");
        snapshot(&name, &ran.stdout);
    }
}

/// The two are one test, since proving all the specs takes a minute.
#[test]
#[ignore = "needs python3, and the z3, cvc5 and mona programs"]
fn the_index_of_specs_is_true_and_other_tools_confirm_its_proofs() {
    let folder = tempfile::tempdir().expect("a scratch folder");
    let flags = ["--json", "--bits", "16", "--emit", &folder.path().to_string_lossy()];
    require_true_index(&run(&[&["check", "specs"], &flags[..]].concat()).exits(0).results());
    recheck::require_confirmation(folder.path());
}

/// `MEXCHECK_UPDATE=1` rewrites the index instead.
fn require_true_index(results: &[serde_json::Value]) {
    const TABLE: &str = "| File | Claim | Verdict |\n| --- | --- | --- |\n";
    let written = std::fs::read_to_string("specs/README.md").expect("an index");
    let mut index = format!("{}{TABLE}", written.split(TABLE).next().expect("an introduction"));
    for runs in results.chunk_by(|a, b| a["file"] == b["file"] && a["claim"] == b["claim"]) {
        let plain = |json: &serde_json::Value| json.to_string().replace('"', "");
        let verdict = |result: &serde_json::Value| match (
            plain(&result["verdict"]).as_str(),
            result["counterexample"].as_object(),
        ) {
            ("checked", _) => format!("holds up to {}", result["upto"]),
            ("proved_below", _) => format!("proved below 2^{}", result["bits"]),
            (verdict, Some(case)) if !case.is_empty() => format!(
                "{verdict} at ({})",
                case.values().map(plain).collect::<Vec<_>>().join(", ")
            ),
            (verdict, _) => verdict.to_owned(),
        };
        let under = |result: &serde_json::Value| {
            let settings = result["settings"]
                .as_object()
                .expect("settings")
                .iter()
                .map(|(name, value)| format!("{name} = {}", plain(value)));
            format!("{}: {}", settings.collect::<Vec<_>>().join(", "), verdict(result))
        };
        let is_uniform =
            runs.len() != 1 && runs.iter().all(|run| verdict(run) == verdict(&runs[0]));
        let cell = match runs {
            [only] if only["settings"] == serde_json::json!({}) => verdict(only),
            _ if is_uniform => format!("{}, under all {} settings", verdict(&runs[0]), runs.len()),
            _ => runs.iter().map(under).collect::<Vec<_>>().join("<br>"),
        };
        let file = plain(&runs[0]["file"]).replace("specs/", "");
        writeln!(index, "| [{file}]({file}) | `{}` | {cell} |", plain(&runs[0]["claim"]))
            .expect("a string");
    }
    if std::env::var_os("MEXCHECK_UPDATE").is_some() {
        std::fs::write("specs/README.md", &index).expect("a writable index");
    } else {
        assert_eq!(written, index, "run the tests with MEXCHECK_UPDATE=1");
    }
}

#[test]
fn the_language_means_what_its_tests_say() {
    for path in files("tests/language", ".game") {
        run(&["check", &path.to_string_lossy()]).exits(0);
    }
}

#[test]
#[ignore = "takes two minutes"]
fn acceptance_files_meet_their_expectations() {
    let results = run(&["check", "tests/acceptance", "--json"]).exits(0).results();
    for path in files("tests/acceptance", ".game") {
        let has_claims = std::fs::read_to_string(&path).expect("a text").contains("\nclaim ");
        let is_its_own = |result: &serde_json::Value| result["file"] == *path.to_string_lossy();
        assert!(!has_claims || results.iter().any(is_its_own), "{}", path.display());
    }
    assert!(results.iter().all(|result| result["expected"] == true));
}

/// The first line of each file is `# refused at line N, mentioning: WORDS`.
#[test]
fn bad_files_are_refused_with_place_and_cause() {
    for path in files("tests/refused", ".game") {
        let name = path.to_string_lossy();
        let bytes = std::fs::read(&path).expect("a readable file");
        let text = String::from_utf8_lossy(&bytes);
        let header = text
            .lines()
            .next()
            .and_then(|line| line.strip_prefix("# refused at line ")?.split_once(", mentioning: "));
        let (line, words) = header.unwrap_or_else(|| panic!("{name} has no header"));
        let ran = run(&["check", &name]).exits(2);
        assert!(
            ran.stderr.contains(&format!("{name}:{line}:")) && ran.stderr.contains(words),
            "{}",
            ran.stderr
        );
        assert_eq!(ran.stdout, "");
        snapshot(&name, &ran.stderr);
    }
}

#[test]
fn files_that_were_slow_or_crashed_are_settled() {
    for (name, status, runs) in
        [("late_type", 0, 1), ("long_list", 0, 1), ("thirty_heaps", 0, 1), ("sweep", 1, 2_280)]
    {
        let results =
            run(&["check", &format!("tests/faults/{name}.game"), "--json"]).exits(status).results();
        assert_eq!(results.len(), runs);
        assert!(results.iter().all(|result| result["verdict"] != "unknown"), "{name}");
        assert!(name != "sweep" || results.iter().all(|result| result["verdict"] != "checked"));
    }
}

#[test]
fn no_effort_is_too_great() {
    run(&["check", "tests/faults/great_effort.game", "--engine", "search", "--effort", "1e30"])
        .exits(0);
}
