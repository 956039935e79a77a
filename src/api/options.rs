use std::num::NonZeroUsize;
use std::time::Duration;

use crate::base::meter::{Budget, Interrupt};
use crate::workbench::check;
use crate::workbench::error::Mistake;

/// How far a call goes, and what it may spend. The default is that of the program with no flags.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Options {
    pub(super) claims: Vec<String>,
    pub(super) jobs: Option<NonZeroUsize>,
    pub(super) upto: Option<u64>,
    effort: Option<f64>,
    memory_bytes: Option<u64>,
    canceller: Canceller,
    timeout: Option<Duration>,
    finds_strategies: bool,
}

/// Stops calls from another thread, as a timeout would. Its clones are the same switch.
#[derive(Clone, Debug, Default)]
pub struct Canceller(Interrupt);

impl Canceller {
    /// Stops every call that [was given this](Options::cancelled_by), now and later.
    pub fn cancel(&self) {
        self.0.request();
    }
}

impl Options {
    /// Has `check` report only the claims that are named in this way. The others may still supply lemmas.
    pub fn claim(mut self, name: &str) -> Self {
        self.claims.push(name.into());
        self
    }

    /// Has `check` search every claim up to this size, whatever its own `upto`. It also bounds a table,
    /// a plot, a period and a quotient.
    pub fn upto(self, size: u64) -> Self {
        Self { upto: Some(size), ..self }
    }

    /// Multiplies every default amount of work. It must be positive.
    pub fn effort(self, factor: f64) -> Self {
        Self { effort: Some(factor), ..self }
    }

    /// The bytes that one claim, or one call of another kind, may fill.
    pub fn memory(self, bytes: u64) -> Self {
        Self { memory_bytes: Some(bytes), ..self }
    }

    /// Lets another thread stop the call.
    pub fn cancelled_by(self, canceller: &Canceller) -> Self {
        Self { canceller: canceller.clone(), ..self }
    }

    /// Stops each call after this long, with what has been established.
    pub fn timeout(self, timeout: Duration) -> Self {
        Self { timeout: Some(timeout), ..self }
    }

    /// Uses this many threads, and not one for each core. It changes no result.
    pub fn jobs(self, threads: NonZeroUsize) -> Self {
        Self { jobs: Some(threads), ..self }
    }

    /// Looks for the table of winning moves of each induction, as `--explain` does. That can take seconds.
    pub fn strategies(self) -> Self {
        Self { finds_strategies: true, ..self }
    }

    /// Starts the clock.
    pub(super) fn budget(&self) -> Result<Budget, Mistake> {
        let usual = Budget::default();
        let effort = self.effort.unwrap_or(usual.effort);
        if !(effort.is_finite() && effort > 0.0) {
            return Err(Mistake::Effort(effort));
        }
        Ok(Budget {
            effort,
            memory_bytes: self.memory_bytes.unwrap_or(usual.memory_bytes),
            interrupt: self.canceller.0.renewed(self.timeout),
        })
    }

    pub(super) fn for_check(&self, budget: &Budget) -> check::Options {
        check::Options {
            upto: self.upto,
            budget: budget.clone(),
            explain: self.finds_strategies,
            ..check::Options::default()
        }
    }
}
