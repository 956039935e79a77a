//! The exit status.

use crate::workbench::check::Standing;
use crate::workbench::error::{Blame, Error};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    Success = 0,
    Unexpected = 1,
    BadInput = 2,
    Unknown = 3,
    Internal = 4,
}

/// A command's error has been reported by the time that it is returned.
pub type Reported<T> = Result<T, Status>;

impl Status {
    pub fn of(standings: impl IntoIterator<Item = Standing>) -> Self {
        match standings.into_iter().max() {
            None | Some(Standing::Met) => Self::Success,
            Some(Standing::Unsettled) => Self::Unknown,
            Some(Standing::Failed) => Self::Unexpected,
        }
    }

    /// For a command that gives no verdict.
    pub fn of_answer(is_complete: bool) -> Self {
        if is_complete { Self::Success } else { Self::Unknown }
    }

    pub fn of_error(error: &Error) -> Self {
        match error.blame() {
            Blame::BadInput => Self::BadInput,
            Blame::Undefined => Self::Unexpected,
            Blame::Limit => Self::Unknown,
            Blame::Internal => Self::Internal,
        }
    }
}
