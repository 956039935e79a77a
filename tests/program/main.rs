//! Tests of the `mexcheck` program as a user runs it: text in, text and exit status out.

mod boards;
mod bounds;
mod build_script;
mod commands;
mod destinations;
mod docs;
mod examples;
mod guess;
mod inputs;
mod layers;
mod learning;
mod library;
mod loopy;
mod lsp;
mod misere;
mod papers;
mod plots;
mod recheck;
mod reports;
mod running;
mod shards;
mod table_output;
mod tables;
mod traps;
mod workbench;

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use serde_json::Value as Json;

pub struct Ran {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Ran {
    #[track_caller]
    pub fn exits(self, status: i32) -> Self {
        assert_eq!(self.status, status, "\n{}{}", self.stderr, self.stdout);
        self
    }

    pub fn results(&self) -> Vec<Json> {
        let document: Json = serde_json::from_str(&self.stdout)
            .unwrap_or_else(|_| panic!("not JSON:\n{}", self.stderr));
        assert_eq!(document["format"], 1);
        document["results"].as_array().expect("a list of results").clone()
    }
}

pub fn run_on(input: impl AsRef<[u8]>, arguments: &[&str]) -> Ran {
    run_in(Path::new("."), input, arguments)
}

pub fn run_in(folder: &Path, input: impl AsRef<[u8]>, arguments: &[&str]) -> Ran {
    let mut command = Command::new(env!("CARGO_BIN_EXE_mexcheck"));
    command
        .args(arguments)
        .current_dir(folder)
        .env("NO_COLOR", "1")
        .env_remove("GITHUB_ACTIONS")
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    let mut child = command.spawn().expect("the program starts");
    // The program may refuse its arguments without reading anything.
    let _ = child.stdin.take().expect("a pipe").write_all(input.as_ref());
    let output = child.wait_with_output().expect("the program ends");
    let text = |bytes| String::from_utf8(bytes).expect("UTF-8 output");
    Ran {
        status: output.status.code().expect("no signal"),
        stdout: text(output.stdout),
        stderr: text(output.stderr),
    }
}

pub fn run(arguments: &[&str]) -> Ran {
    run_on("", arguments)
}

/// The JSON results of checking this text.
pub fn results(text: &str, flags: &[&str]) -> Vec<Json> {
    run_on(text, &[&["check", "-", "--json"], flags].concat()).results()
}

/// The files under a folder that have this ending, leaving out those that exist to be imported.
pub fn files(folder: impl AsRef<Path>, ending: &str) -> Vec<PathBuf> {
    let entries = walkdir::WalkDir::new(folder)
        .sort_by_file_name()
        .into_iter()
        .filter_entry(|entry| entry.file_name() != "imported");
    let paths = entries.map(|entry| entry.expect("a readable folder").into_path());
    let found: Vec<_> = paths.filter(|path| path.to_string_lossy().ends_with(ending)).collect();
    assert!(!found.is_empty(), "no {ending} files");
    found
}

pub fn snapshot(name: &str, text: &str) {
    let mut settings = insta::Settings::clone_current();
    settings.set_snapshot_path("../../snapshots");
    settings.set_prepend_module_to_snapshot(false);
    settings.set_omit_expression(true);
    settings.bind(|| {
        insta::assert_snapshot!(
            name.trim_start_matches("tests/").trim_end_matches(".game").replace('/', "-"),
            text
        )
    });
}

/// A folder of files that lasts as long as the test.
pub struct Scratch(tempfile::TempDir);

impl Default for Scratch {
    fn default() -> Self {
        Self(tempfile::tempdir().expect("a temporary folder"))
    }
}

impl Scratch {
    pub fn path(&self, name: &str) -> String {
        self.0.path().join(name).to_string_lossy().into_owned()
    }

    /// Returns the file's path.
    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> String {
        std::fs::write(self.path(name), contents).expect("a writable folder");
        self.path(name)
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).expect("a file of text")
    }
}
