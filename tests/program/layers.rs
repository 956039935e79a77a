//! The imports in `src/` point only downwards, and never go round in a circle.

mod imports;

use std::collections::{BTreeMap, BTreeSet};

use imports::{Crate, ModulePath};

/// From the bottom up. Folders that share a layer know nothing of each other.
const LAYERS: [&[&str]; 11] = [
    &["base"],
    &["language"],
    &["semantics"],
    &["logic"],
    &["solvers", "search"],
    &["kernel"],
    &["tactics"],
    &["workbench"],
    &["report"],
    &["api", "lsp", "fuzzing"],
    &["cli"],
];

fn layer(folder: &str) -> Option<usize> {
    LAYERS.iter().position(|folders| folders.contains(&folder))
}

fn breaches_of_the_layers(code: &Crate) -> BTreeSet<String> {
    let folders = code.modules.iter().filter_map(|module| module.first());
    let mut breaches: BTreeSet<_> = folders
        .filter(|folder| layer(folder).is_none())
        .map(|folder| format!("{folder} has no layer"))
        .collect();
    for import in &code.imports {
        let Some(own) = import.from.first() else { continue };
        // What the root of the crate holds or re-exports is above every layer.
        let is_allowed = import.to.first().is_some_and(|other| {
            other == own || layer(other).zip(layer(own)).is_some_and(|(other, own)| other < own)
        });
        if !is_allowed {
            breaches.insert(format!("{} imports {}", import.from.join("::"), import.to.join("::")));
        }
    }
    breaches
}

/// Each import that is part of a circle among the children of one module.
fn circles(code: &Crate) -> BTreeSet<String> {
    let mut siblings_used: BTreeMap<ModulePath, BTreeSet<ModulePath>> = BTreeMap::new();
    for import in &code.imports {
        let to = code.definition(&import.to);
        let shared = import.from.iter().zip(&to).take_while(|(own, other)| own == other).count();
        if let Some((own, other)) = import.from.get(..=shared).zip(to.get(..=shared)) {
            siblings_used.entry(own.into()).or_default().insert(other.into());
        }
    }
    let leads_to = |start: &ModulePath, goal: &ModulePath| {
        let mut seen = BTreeSet::new();
        let mut pending = vec![start];
        while let Some(module) = pending.pop() {
            let used = siblings_used.get(module).into_iter().flatten();
            pending.extend(used.filter(|next| seen.insert(*next)));
        }
        seen.contains(goal)
    };
    let each = siblings_used.iter().flat_map(|(own, used)| used.iter().map(move |to| (own, to)));
    each.filter(|(own, other)| leads_to(other, own))
        .map(|(own, other)| format!("{} imports {}", own.join("::"), other.join("::")))
        .collect()
}

fn this_crate() -> Crate {
    let read = |path: std::path::PathBuf| {
        let text = std::fs::read_to_string(&path).expect("a readable file");
        (path.strip_prefix("src").expect("a source file").to_owned(), text)
    };
    let code = Crate::read(crate::files("src", ".rs").into_iter().map(read));
    for folder in LAYERS.into_iter().flatten() {
        let is_its_own = |module: &ModulePath| module.first().is_some_and(|own| own == folder);
        assert!(
            code.imports.iter().any(|import| is_its_own(&import.from)),
            "{folder} was not read"
        );
    }
    code
}

#[test]
fn imports_point_only_downwards() {
    let breaches = breaches_of_the_layers(&this_crate());
    assert!(breaches.is_empty(), "{breaches:#?}");
}

#[test]
fn no_modules_import_each_other_in_a_circle() {
    let circles = circles(&this_crate());
    assert!(circles.is_empty(), "{circles:#?}");
}

fn found_by(check: fn(&Crate) -> BTreeSet<String>, files: &[(&str, &str)]) -> Vec<String> {
    let files = files.iter().map(|(path, text)| (path.into(), (*text).into()));
    Vec::from_iter(check(&Crate::read(files)))
}

#[test]
fn an_upward_import_is_found_however_it_is_written() {
    for text in [
        "use crate::report::text;",
        "pub use crate::report::text as words;",
        "use crate::{base::source, report::{text}};",
        "use crate::report::text::*;",
        "use crate::report::text::{self};",
        "use super::super::report::text;",
        "use super::{super::{report::text}};",
        "fn f() -> Vec<crate::report::text> {}",
        "fn f() { println!(\"{}\", crate::report::text::<u8>()); }",
        "#[cfg(test)] use a::{b, c}; use crate::report::text;",
        "#[cfg(test)] fn f() {} use crate::report::text;",
        "struct S { #[cfg(test)] a: u8, b: crate::report::text }",
        "#[cfg(not(test))] use crate::report::text;",
    ] {
        let found = found_by(breaches_of_the_layers, &[("logic/term.rs", text)]);
        assert_eq!(found, ["logic::term imports report::text"], "{text}");
    }
    for (file, text, breach) in [
        ("logic/mod.rs", "use super::report;", "logic imports report"),
        ("logic/mod.rs", "mod a { use super::super::kernel; }", "logic::a imports kernel"),
        ("report/mod.rs", "use crate::Rules;", "report imports Rules"),
        ("search/mod.rs", "use crate::solvers;", "search imports solvers"),
        ("solvers/mod.rs", "use crate::search;", "solvers imports search"),
        ("helpers/mod.rs", "", "helpers has no layer"),
    ] {
        assert_eq!(found_by(breaches_of_the_layers, &[(file, text)]), [breach]);
    }
}

#[test]
fn comments_strings_and_tests_are_no_imports() {
    let module = r#"
        //! See [`crate::report`].
        use crate::{base::source, language::spec}; // crate::report
        pub(super) const TEXT: &str = "crate::report";
        #[cfg(test)] mod tests;
        #[cfg(test)] mod more { use crate::report; }"#;
    let files = [("logic/mod.rs", module), ("logic/tests.rs", "use crate::report;")];
    assert_eq!(found_by(breaches_of_the_layers, &files), [""; 0]);
}

#[test]
fn a_circle_is_found_through_re_exports_and_submodules() {
    let mut files = vec![
        ("cli/mod.rs", "mod a; mod b; mod c; mod d; pub use b::Thing; struct Own;"),
        ("cli/a.rs", "use super::{Own, Thing};"),
        ("cli/b/inner.rs", "use crate::cli::c;"),
        ("cli/d.rs", "use super::a;"),
    ];
    assert_eq!(found_by(circles, &files), [""; 0]);
    files.push(("cli/c.rs", "fn f() { super::a::f() }"));
    assert_eq!(
        found_by(circles, &files),
        ["cli::a imports cli::b", "cli::b imports cli::c", "cli::c imports cli::a"]
    );
}
