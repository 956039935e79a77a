//! Standard output for results, and standard error for everything else.

use std::io::{ErrorKind, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};

use anstyle::{AnsiColor, Style};

use super::{Reported, Status};
use crate::diagnostic::Diagnostic;
use crate::report::{ci, diagnostics, printable};
use crate::source::{Sources, io_cause};

const ERROR: Style = AnsiColor::BrightRed.on_default().bold();
const BOLD: Style = Style::new().bold();

/// A reader that has gone away, as `head` does, is no error.
pub fn print(text: &str) -> Reported<()> {
    let mut stdout = anstream::stdout().lock();
    match stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush()) {
        Err(cause) if cause.kind() != ErrorKind::BrokenPipe => {
            Err(error(&format!("cannot write the results: {cause}"), None))
        }
        _ => Ok(()),
    }
}

pub fn print_json(document: &serde_json::Value) -> Reported<()> {
    print(&format!("{document:#}\n"))
}

pub fn print_result(result: serde_json::Value) -> Reported<()> {
    print_json(&crate::report::json::document(vec![result]))
}

/// Clears a terminal, or leaves a blank line.
pub fn start_afresh() {
    let _ = std::io::stderr().write_all(if std::io::stderr().is_terminal() {
        b"\x1b[H\x1b[2J"
    } else {
        b"\n"
    });
}

/// Whether GitHub Actions is reading the output.
static ANNOTATES: AtomicBool = AtomicBool::new(false);

pub fn turn_on_annotations() {
    ANNOTATES.store(true, Ordering::Relaxed);
}

/// On standard error, which GitHub reads too, so that JSON stays whole.
pub fn annotate(annotations: impl FnOnce() -> Vec<String>) {
    if ANNOTATES.load(Ordering::Relaxed) {
        annotations().iter().for_each(|line| complain(line));
    }
}

fn complain(text: &str) {
    let _ = writeln!(anstream::stderr(), "{text}");
}

pub fn note(message: &str) {
    complain(&format!("{BOLD}note{BOLD:#}: {}", printable(message)));
}

pub fn error(message: &str, help: Option<String>) -> Status {
    complain(&format!("{ERROR}error{ERROR:#}{BOLD}: {}{BOLD:#}", printable(message)));
    help.inspect(|help| complain(&format!("  = {BOLD}help{BOLD:#}: {}", printable(help))));
    Status::BadInput
}

pub fn internal_error(message: &str) -> Status {
    error(
        &format!("internal error in mexcheck: {message}"),
        Some("please report it, with the rule file".into()),
    );
    Status::Internal
}

/// Returns the status that an error among them calls for.
pub fn diagnostics(sources: &Sources, all: &[Diagnostic]) -> Status {
    for diagnostic in all.iter().take(diagnostics::MOST_SHOWN) {
        complain(&format!("{}\n", diagnostics::render(sources, diagnostic)));
        annotate(|| vec![ci::diagnostic_annotation(sources, diagnostic)]);
    }
    if all.len() > diagnostics::MOST_SHOWN {
        note(&format!("{} more are not shown", all.len() - diagnostics::MOST_SHOWN));
    }
    Status::BadInput
}

/// Reads a flag's path. `--report *.game` would otherwise overwrite the first of the rule files.
pub fn path(text: &str) -> Result<PathBuf, &'static str> {
    let path = PathBuf::from(text);
    if super::input::is_named_as_rules(&path) {
        Err("that is the name of a rule file; give a file to write")
    } else {
        Ok(path)
    }
}

/// Writes the whole file or none of it.
pub fn write_file(path: &Path, contents: &[u8]) -> Reported<()> {
    let written = match path.metadata() {
        // Renaming would replace a device or a pipe, and not write to it.
        Ok(about) if !about.is_file() => std::fs::write(path, contents),
        // A link keeps pointing at the file.
        _ => replace(&path.canonicalize().unwrap_or_else(|_| path.into()), contents),
    };
    written.map_err(|cause| {
        error(&format!("cannot write `{}`: {}", path.display(), io_cause(&cause)), None)
    })
}

fn replace(path: &Path, contents: &[u8]) -> std::io::Result<()> {
    let folder = path.parent().unwrap_or(Path::new(""));
    let staging = folder.join(format!(".mexcheck-{}.tmp", std::process::id()));
    std::fs::create_dir_all(folder)?;
    let written = std::fs::write(&staging, contents).and_then(|()| std::fs::rename(&staging, path));
    written.inspect_err(|_| drop(std::fs::remove_file(&staging)))
}
