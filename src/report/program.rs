//! What only the program says: of its files and flags, and of the command to run next.

use std::fmt::Display;
use std::io;
use std::path::Path;

use super::messages::{io_cause, no_threads};
use super::requests::Complaint;
use super::table::Unfit;
use super::text::DIM;
use super::{FileResults, printable};
use crate::report::counts::counted;
use crate::workbench::check::Verdict;
use crate::workbench::session::Assignment;
use crate::workbench::study::picture::Picture;

/// Stands in messages for the path `-`.
pub const STANDARD_INPUT: &str = "<stdin>";
pub const WATCHING: &str = "watching for changes; Ctrl-C stops";
pub const UNFINISHED: &str = "the check did not finish";

pub enum Trouble<'a> {
    Panic,
    Threads {
        cause: &'a dyn std::error::Error,
    },
    UnsearchableFolder {
        folder: &'a Path,
        cause: &'a dyn Display,
    },
    NoRuleFiles {
        folder: &'a Path,
    },
    AlreadyExists {
        file: &'a Path,
    },
    UnwritableFile {
        file: &'a Path,
        cause: &'a io::Error,
    },
    UnwritableResults {
        cause: &'a io::Error,
    },
    TemporaryFile {
        folder: &'a Path,
        cause: &'a io::Error,
    },
    /// The two flags.
    SameReportFile([&'a str; 2]),
    UnknownPictureFormat {
        file: &'a Path,
    },
    NotABfile(&'a Unfit),
    /// An editor broke the Language Server Protocol.
    Protocol {
        cause: &'a str,
    },
    WatchedStandardInput,
    Unwatchable {
        cause: &'a dyn Display,
    },
}

pub fn trouble(trouble: Trouble) -> Complaint {
    let helped = |message: &str, help: &str| Complaint::new(message).help(help.to_owned());
    match trouble {
        Trouble::Panic => super::requests::internal("it stopped unexpectedly"),
        Trouble::Threads { cause } => helped(&no_threads(cause), "ask for fewer with --jobs"),
        Trouble::UnsearchableFolder { folder, cause } => {
            Complaint::new(format!("cannot search `{}`: {cause}", folder.display()))
        }
        Trouble::NoRuleFiles { folder } => {
            Complaint::new(format!("there are no `.game` files in `{}`", folder.display()))
        }
        Trouble::AlreadyExists { file } => helped(
            &format!("`{}` already exists", file.display()),
            "give another name, as in `mexcheck init other.game`",
        ),
        Trouble::UnwritableFile { file, cause } => {
            Complaint::new(format!("cannot write `{}`: {}", file.display(), io_cause(cause)))
        }
        Trouble::UnwritableResults { cause } => {
            Complaint::new(format!("cannot write the results: {cause}"))
        }
        Trouble::TemporaryFile { folder, cause } => helped(
            &format!(
                "cannot keep the table in a temporary file in `{}`: {}",
                folder.display(),
                io_cause(cause)
            ),
            "set TMPDIR to a folder that has room, or raise --memory",
        ),
        Trouble::SameReportFile([one, other]) => {
            Complaint::new(format!("{one} and {other} name the same file"))
        }
        Trouble::UnknownPictureFormat { file } => helped(
            &format!("cannot tell the format of `{}`", file.display()),
            "end its name in .png or .svg",
        ),
        Trouble::NotABfile(unfit) => {
            helped(&unfit.to_string(), "--format csv takes any positions and values")
        }
        Trouble::Protocol { cause } => helped(
            &format!("cannot follow the editor: {cause}"),
            "`mexcheck lsp` is for an editor to start; `mexcheck check --watch` is for a terminal",
        ),
        Trouble::WatchedStandardInput => {
            helped("standard input cannot be watched", "give a file or a folder")
        }
        Trouble::Unwatchable { cause } => {
            Complaint::new(format!("cannot watch for changes: {cause}"))
        }
    }
}

pub fn not_shown(count: usize) -> String {
    format!("{count} more are not shown")
}

/// Above one file's results, if there are several files.
pub fn file_heading(name: &str) -> String {
    format!("── {} ──\n\n", printable(name))
}

pub fn wrote_starter(file: &Path) -> String {
    format!("wrote {0}; now try: mexcheck check {0}\n", shell_word(&file.to_string_lossy()))
}

pub fn wrote_proofs(files: usize, folder: &Path) -> String {
    format!("wrote {} under {}", counted(files, "file"), folder.display())
}

pub fn wrote_plot(file: &Path, picture: &Picture) -> String {
    let failures = |claim| format!("; {claim} fails at {}", counted(picture.failures(), "point"));
    format!("wrote {}{}", file.display(), picture.claim.as_ref().map(failures).unwrap_or_default())
}

/// For the first refutation that was not expected, or else the first.
pub fn repair_hint(files: &[FileResults], assignments: &[Assignment]) -> Option<String> {
    let results =
        files.iter().flat_map(|file| file.results.iter().map(move |result| (file, result)));
    // A misprint in a table is not mended in the claim.
    let refuted = results.filter(|(_, result)| {
        matches!(&result.verdict, Verdict::Refuted(found) if found.explanation.cells.is_empty())
    });
    let (file, result) = refuted.min_by_key(|(_, result)| result.is_as_expected())?;
    let path = shell_word(if file.name == STANDARD_INPUT { "-" } else { file.name });
    let name = &file.spec.claims[result.claim].name;
    let set: String = assignments
        .iter()
        .filter(|assignment| file.spec.setting_named(&assignment.name).is_some())
        .map(|own| format!(" --set {}={}", shell_word(&own.name), shell_word(&own.value)))
        .collect();
    Some(format!(
        "{DIM}for the nearest claim that holds: mexcheck guess {path} --repair {name}{set}{DIM:#}\n"
    ))
}

/// Quoted if need be, for a command that the user is to run.
fn shell_word(text: &str) -> String {
    shlex::try_quote(&printable(text)).expect("printable text has no NUL").into_owned()
}
