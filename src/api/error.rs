use std::fmt;

use itertools::Itertools;

use crate::base::source::Sources;
use crate::language::diagnostic::{self, Problem, RunProblem};
use crate::language::spec::Spec;
use crate::report::requests::{self, Complaint, Worded};
use crate::report::{diagnostics, messages, text};
use crate::workbench::error::{self, Blame, Mistake};

/// Why a call gave no answer. It displays as the program's own message, with the cause and the place.
/// Where that names a flag, such as `--effort`, it means the option of the same name.
#[derive(Clone, Debug)]
pub struct Error {
    kind: ErrorKind,
    message: String,
    diagnostics: Vec<Diagnostic>,
}

/// What an [`Error`] comes down to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The rules or the request are wrong.
    BadInput,
    /// A value that was asked for is undefined.
    Undefined,
    /// The work, the memory or the time ran out, or the call was cancelled.
    Limit,
    /// A fault of mexcheck.
    Internal,
}

/// One error at one place in a text.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Diagnostic {
    /// The kind of error, such as `syntax` or `name`.
    pub code: &'static str,
    /// The cause, on one line.
    pub message: String,
    /// The fix, if one is known.
    pub help: Option<String>,
    /// The name of the text.
    pub file: String,
    /// Counted from 1.
    pub line: usize,
    /// In characters, counted from 1.
    pub column: usize,
}

impl Diagnostic {
    fn new(sources: &Sources, own: &diagnostic::Diagnostic) -> Self {
        let worded = messages::diagnostic(sources, own);
        Self {
            code: own.code().name(),
            message: worded.cause,
            help: worded.help,
            file: messages::source_name(sources.file(own.span.file)).to_string(),
            line: sources.line(own.span),
            column: sources.column(own.span),
        }
    }
}

impl Error {
    /// What it comes down to.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// The errors that have a place, in the order of the message. There may be none.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.diagnostics
    }

    pub(super) fn unplaced(kind: ErrorKind, Complaint { message, help }: Complaint) -> Self {
        let help = help.map(|help| format!("\n  = help: {help}")).unwrap_or_default();
        Self { kind, message: message + &help, diagnostics: Vec::new() }
    }

    pub(super) fn of_mistake(mistake: Mistake) -> Self {
        Self::unplaced(ErrorKind::BadInput, requests::mistake(&mistake))
    }

    pub(super) fn of_request(spec: &Spec, error: error::Error) -> Self {
        let is_out_of_budget = matches!(&error, error::Error::Refused(own)
            if matches!(*own.problem, Problem::Run(RunProblem::Limit(_))));
        let kind = match error.blame() {
            _ if is_out_of_budget => ErrorKind::Limit,
            Blame::BadInput => ErrorKind::BadInput,
            Blame::Undefined => ErrorKind::Undefined,
            Blame::Limit => ErrorKind::Limit,
            Blame::Internal => ErrorKind::Internal,
        };
        match requests::error(error) {
            Worded::Placed(diagnostic) => Self { kind, ..Self::of(&spec.sources, &[diagnostic]) },
            Worded::Unplaced(complaint) => Self::unplaced(kind, complaint),
        }
    }

    pub(super) fn of(sources: &Sources, errors: &[diagnostic::Diagnostic]) -> Self {
        let shown = errors.iter().take(diagnostics::MOST_SHOWN);
        let render = |error| text::plain(&diagnostics::render(sources, error));
        Self {
            kind: ErrorKind::BadInput,
            message: shown.clone().map(render).join("\n\n"),
            diagnostics: shown.map(|error| Diagnostic::new(sources, error)).collect(),
        }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Error {}
