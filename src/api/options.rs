use std::num::NonZeroUsize;
use std::time::Duration;

use crate::base::meter::{Budget, Interrupt};
use crate::workbench::check;
use crate::workbench::error::Mistake;

/// How [`Rules::check`](super::Rules::check) works. The default is that of the program with no flags.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Options {
    pub(super) claims: Vec<String>,
    pub(super) jobs: Option<NonZeroUsize>,
    upto: Option<u64>,
    effort: Option<f64>,
    timeout: Option<Duration>,
    finds_strategies: bool,
}

impl Options {
    /// Reports only the claims that are named in this way. The others may still supply lemmas.
    pub fn claim(mut self, name: &str) -> Self {
        self.claims.push(name.into());
        self
    }

    /// Searches every claim up to this size, whatever its own `upto`.
    pub fn upto(self, size: u64) -> Self {
        Self { upto: Some(size), ..self }
    }

    /// Multiplies every default amount of work. It must be positive.
    pub fn effort(self, factor: f64) -> Self {
        Self { effort: Some(factor), ..self }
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
    pub(super) fn settled(&self) -> Result<check::Options, Mistake> {
        let effort = self.effort.unwrap_or(1.0);
        if !(effort.is_finite() && effort > 0.0) {
            return Err(Mistake::Effort(effort));
        }
        let budget =
            Budget { effort, interrupt: Interrupt::after(self.timeout), ..Budget::default() };
        Ok(check::Options {
            upto: self.upto,
            budget,
            explain: self.finds_strategies,
            ..check::Options::default()
        })
    }
}
