//! What the targets in `fuzz/` run. Any input must get an answer or an error that can be shown.

use std::path::{Path, PathBuf};

use crate::base::files::{self, Files, Unreadable};
use crate::base::source::{Origin, Sources};
use crate::base::stack;
use crate::language::notation::table::{self, Reading};
use crate::language::notation::{TakeAndBreak, graph6};
use crate::language::resolve::{Loaded, Loading};
use crate::language::syntax;
use crate::report::diagnostics::render;

fn with_text(bytes: &[u8], read: impl FnOnce(&str)) {
    stack::ensure(|| read(&files::decode(bytes)));
}

/// An import could otherwise name any file on the machine.
struct NoFiles;

impl Files for NoFiles {
    fn read(&self, _: &Path) -> Result<Vec<u8>, Unreadable> {
        Err(Unreadable::Missing)
    }

    fn identity(&self, path: &Path) -> PathBuf {
        path.into()
    }
}

/// As a file, and as a lone expression.
pub fn parser(bytes: &[u8]) {
    with_text(bytes, |text| {
        let mut sources = Sources::default();
        let file = sources.add(Origin::File, "fuzz.game", text);
        let mut errors = syntax::parse_file(&sources, file).errors;
        errors.extend(syntax::parse_expression(&sources, file).err());
        errors.iter().for_each(|error| assert!(render(&sources, error).contains("fuzz.game")));
    });
}

/// Names, types and warnings. Nothing may be left unresolved without an error.
pub fn resolver(bytes: &[u8]) {
    with_text(bytes, |text| {
        let loading = Loading { files: &NoFiles, ..Loading::default() };
        let Loaded { rule_file, errors, unresolved, .. } = Loaded::new("fuzz.game", text, loading);
        assert!(unresolved.is_empty() || !errors.is_empty());
        for diagnostic in errors.iter().chain(&rule_file.warnings) {
            assert!(render(&rule_file.spec.sources, diagnostic).contains("fuzz.game"));
        }
    });
}

/// Every entry and every error must cite a line that exists.
pub fn tables(bytes: &[u8]) {
    with_text(bytes, |text| {
        let mut sources = Sources::default();
        let file = sources.add(Origin::File, "table.txt", text);
        let text = &sources.file(file).text;
        for (_, graph) in graph6::read(text) {
            let is_inside =
                |own: &graph6::Graph| own.edges.iter().all(|edge| edge.1 < own.vertices);
            assert!(graph.iter().all(is_inside));
        }
        for reading in Reading::ALL {
            let lines = table::read(text, reading).map_or_else(
                |error| vec![error.line],
                |table| {
                    let doubts = table.doubts.iter().map(|doubt| doubt.line);
                    table.entries.iter().map(|entry| entry.line).chain(doubts).collect()
                },
            );
            let last = text.split('\n').count();
            assert!(lines.iter().all(|line| (1..=last).contains(line)));
        }
    });
}

/// A code that is accepted must read the same when it is written out again.
pub fn codes(bytes: &[u8]) {
    with_text(bytes, |text| {
        let Ok(code) = TakeAndBreak::parse(text) else { return };
        assert_eq!(TakeAndBreak::parse(&code.to_string()), Ok(code));
    });
}

#[test]
fn the_seeds_and_what_fuzzing_found_are_answered() {
    let entries =
        ["tests/fuzz", "tests/refused", "tests/acceptance/tables", "tests/acceptance/printed"]
            .into_iter()
            .flat_map(walkdir::WalkDir::new);
    for entry in entries
        .map(|entry| entry.expect("a readable folder"))
        .filter(|entry| entry.file_type().is_file())
    {
        let bytes = std::fs::read(entry.path()).expect("a readable file");
        [parser, resolver, tables, codes].iter().for_each(|target| target(&bytes));
    }
}
