//! The obligations that `--emit` writes.

use std::collections::{HashMap, HashSet};
use std::path::Path;
use std::process::{Command, Output};

use serde_json::{Value as Json, json};

use crate::{files, run, run_on};

fn emit(rules: &str, folder: &Path) {
    run(&["check", rules, "--bits", "16", "--emit", &folder.to_string_lossy()]).exits(0);
}

fn python(script: &Path, argument: &str) -> Output {
    Command::new("python3").arg(script).arg(argument).output().expect("python3")
}

fn read_json(path: &Path) -> Json {
    serde_json::from_slice(&std::fs::read(path).expect("a readable file")).expect("JSON")
}

#[test]
fn each_step_is_written_for_both_kinds_of_tool() {
    let folder = tempfile::tempdir().expect("a scratch folder");
    emit("specs/delete_nim.game", folder.path());
    let proof = folder.path().join("delete_nim/formula-heaps_zero_allowed");
    for step in [
        "lemma1-defined",
        "lemma1-closed",
        "lemma1-ends",
        "lemma1-distinct",
        "lemma1-reach",
        "claim",
    ] {
        let names: Vec<_> = files(&proof, "")
            .into_iter()
            .filter(|path| {
                path.file_name().is_some_and(|name| name.to_string_lossy().starts_with(step))
            })
            .collect();
        for ending in ["smt2", "mona"] {
            assert!(
                names.iter().any(|path| path.extension().is_some_and(|own| own == ending)),
                "{step}.{ending}"
            );
        }
    }
}

#[test]
fn a_proof_for_any_number_of_heaps_is_written_with_its_fixpoints() {
    let folder = tempfile::tempdir().expect("a scratch folder");
    emit("specs/nim.game", folder.path());
    let steps = files(folder.path().join("nim/bouton_any_number"), ".mona");
    let reach = steps.iter().filter(|path| path.to_string_lossy().contains("lemma1-reach-"));
    let texts: Vec<_> = reach.map(|path| std::fs::read_to_string(path).expect("a text")).collect();
    assert!(texts.len() >= 2 && texts.iter().all(|text| text.contains("fixpoint")), "{steps:?}");
}

#[test]
fn walnut_s_definitions_are_made_once_and_called_with_all_their_variables() {
    let folder = tempfile::tempdir().expect("a scratch folder");
    emit("specs/nim.game", folder.path());
    let mut calls = 0;
    for script in files(folder.path(), "walnut.txt") {
        let mut arities = HashMap::new();
        for command in std::fs::read_to_string(&script).expect("a text").lines() {
            for call in command.split('$').skip(1).filter(|call| call.starts_with("part")) {
                let (name, rest) = call.split_once('(').expect("arguments");
                let given = rest.split(')').next().unwrap_or_default().split(',').count();
                assert_eq!(arities.get(name), Some(&given), "{command}");
                calls += 1;
            }
            if let Some((name, body)) =
                command.strip_prefix("def ").and_then(|own| own.split_once(' '))
            {
                let words: HashSet<_> = body.split(|mark: char| !mark.is_alphanumeric()).collect();
                let variables = (0..).take_while(|place| words.contains(&*format!("p{place:02}")));
                assert_eq!(arities.insert(name.to_owned(), variables.count()), None, "{command}");
            }
        }
    }
    assert!(calls > 0);
}

#[test]
fn the_manifest_lists_every_file() {
    let folder = tempfile::tempdir().expect("a scratch folder");
    emit("specs/classics/wythoff.game", folder.path());
    let proof = folder.path().join("wythoff/golden_ratio");
    let manifest = read_json(&proof.join("manifest.json"));
    let entries = manifest["files"].as_array().expect("a list");
    let names = entries.iter().map(|entry| entry["file"].as_str().expect("a name"));
    let mut listed: Vec<_> = names.chain(["manifest.json"]).map(|name| proof.join(name)).collect();
    listed.sort();
    assert_eq!(listed, files(&proof, "")[1..], "the first entry is the folder itself");
    for (file, expected) in [("digits1.mona", "Formula is valid"), ("walnut.txt", "TRUE")] {
        assert!(entries.iter().any(|own| own["file"] == file && own["expected"] == expected));
    }
    // Walnut would read a comment as part of the next command.
    let commands = std::fs::read_to_string(proof.join("walnut.txt")).expect("a text");
    assert!(commands.contains("?msd_fib") && !commands.contains('#'), "{commands}");
}

#[test]
#[ignore = "needs python3"]
fn the_checker_of_data_notices_a_wrong_value() {
    let folder = tempfile::tempdir().expect("a scratch folder");
    emit("specs/classics/misere_kayles.game", folder.path());
    let text = "game K = octal(\"0.77\")  claim c for K(n) if n >= 71: grundy(n + 12) == grundy(n)";
    run_on(text, &["check", "-", "--emit", &folder.path().to_string_lossy()]).exits(0);
    let faults: [(&str, &[&str]); 2] = [
        ("-period.json", &["/values/0", "/values/40", "/values/80"]),
        ("-quotient.json", &["/parts/5/element", "/p_elements/0", "/products/2/2"]),
    ];
    for (ending, places) in faults {
        let file = &files(folder.path(), ending)[0];
        let right = read_json(file);
        let confirms = |data: &Json| {
            std::fs::write(file, data.to_string()).expect("a writable file");
            python(&file.with_file_name("check_data.py"), &file.to_string_lossy()).status.success()
        };
        assert!(confirms(&right));
        for place in places {
            let mut wrong = right.clone();
            let value = wrong.pointer_mut(place).expect("a place in the data");
            *value = json!(value.as_u64().expect("a number") ^ 1);
            assert!(!confirms(&wrong), "{place}");
        }
    }
}

/// Runs the checks that `--emit` has written under this folder.
pub fn require_confirmation(folder: &Path) {
    let ran = python(&folder.join("recheck.py"), "200");
    assert!(ran.status.success(), "{}", String::from_utf8_lossy(&ran.stdout));
    // These need an induction that no solver finds, so they only have to parse.
    let text = |file: &_| std::fs::read_to_string(file).expect("a text");
    let distinct: HashSet<_> = files(folder, ".recursive.smt2").iter().map(text).collect();
    let all = folder.join("all.smt2");
    std::fs::write(&all, Vec::from_iter(distinct).join("\n(reset)\n")).expect("a writable folder");
    let ran = Command::new("cvc5").arg("--parse-only").arg(&all).output().expect("cvc5");
    assert!(ran.status.success() && ran.stdout.is_empty() && ran.stderr.is_empty(), "{ran:?}");
}
