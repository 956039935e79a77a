//! Why a request gave no answer.

use super::check::Conflict;
use crate::base::files::Unreadable;
use crate::base::source::Span;
use crate::language::diagnostic::Diagnostic;
use crate::language::notation::BadCode;
use crate::semantics::Stop;

/// Its places are in the texts of the session that gave it.
#[derive(Debug)]
pub enum Error {
    Mistake(Mistake),
    /// The rule file, or a text that came with the request, is wrong at a place.
    Refused(Diagnostic),
    /// A value is undefined, or a limit was reached.
    Stopped(Box<Stop>),
    /// The same, in an expression that came with the request.
    StoppedIn {
        expression: Span,
        stop: Box<Stop>,
    },
    /// Two engines disagree, which is a fault of this program.
    Conflict(Conflict),
    /// The kernel finds fault with a quotient that was worked out, which is one too.
    RefusedQuotient,
}

/// What an error comes down to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Blame {
    BadInput,
    Undefined,
    Limit,
    Internal,
}

impl Error {
    pub fn blame(&self) -> Blame {
        match self {
            Self::Mistake(_) | Self::Refused(_) => Blame::BadInput,
            Self::Stopped(stop) | Self::StoppedIn { stop, .. } => match &**stop {
                Stop::Limit(limit) if limit.is_on_the_request() => Blame::BadInput,
                Stop::Limit(_) => Blame::Limit,
                Stop::Undefined(_) => Blame::Undefined,
                Stop::Deferred => Blame::Internal,
            },
            Self::Conflict(_) | Self::RefusedQuotient => Blame::Internal,
        }
    }
}

/// A request that cannot be met as it stands. `known` has the names that would have done.
#[derive(Debug)]
pub enum Mistake {
    Unreadable {
        file: String,
        cause: Unreadable,
    },
    UnreadableExpression {
        cause: Unreadable,
    },
    NotACode {
        text: String,
        cause: BadCode,
    },
    Effort(f64),
    UnknownClaim {
        name: String,
        known: Vec<String>,
    },
    UnknownSetting {
        name: String,
        known: Vec<String>,
    },
    SettingGivenTwice {
        name: String,
    },
    NoGame {
        file: String,
    },
    SeveralGames {
        file: String,
        known: Vec<String>,
    },
    UnknownGame {
        name: String,
        known: Vec<String>,
    },
    UnknownQuantity {
        game: String,
        name: String,
        known: Vec<String>,
    },
    PositionOfAnotherGame {
        found: String,
        wanted: String,
    },
    NotOneHeap {
        game: String,
        purpose: OneHeapPurpose,
    },
    NotTwoHeaps {
        game: String,
    },
    /// Only Grundy and misère values have levels.
    NoLevels {
        quantity: String,
    },
    /// The claim's cases are not the game's positions, so a plot cannot show where it fails.
    Unmarkable {
        claim: String,
        game: String,
    },
    /// The file declares its own function of this name, so no claim can speak of the built-in one.
    HiddenBuiltin {
        name: String,
    },
    UnknownComparedSetting {
        name: String,
        known: Vec<String>,
    },
    ComparedSettingIsFixed {
        name: String,
    },
    ComparedValueCount {
        name: String,
        count: usize,
        most: usize,
    },
}

/// What only a game on one number has.
#[derive(Clone, Copy, Debug)]
pub enum OneHeapPurpose {
    Period,
    Bfile,
}

impl From<Mistake> for Error {
    fn from(mistake: Mistake) -> Self {
        Self::Mistake(mistake)
    }
}

impl From<Diagnostic> for Error {
    fn from(error: Diagnostic) -> Self {
        Self::Refused(error)
    }
}

impl From<Box<Stop>> for Error {
    fn from(stop: Box<Stop>) -> Self {
        Self::Stopped(stop)
    }
}

impl From<Conflict> for Error {
    fn from(conflict: Conflict) -> Self {
        Self::Conflict(conflict)
    }
}
