//! The flags that say how much a command may spend.

use std::num::NonZeroUsize;
use std::time::Duration;

use super::flags::{bytes, positive};
use super::output;
use super::status::Reported;
use crate::base::meter::{Budget, Interrupt};
use crate::language::resolve::Loading;
use crate::report::program::Trouble;

#[derive(clap::Args)]
#[command(next_help_heading = "Resources")]
pub struct Resources {
    /// Stop after this many seconds in all, and report what was established
    #[arg(long, value_name = "SECONDS", value_parser = positive)]
    timeout: Option<f64>,
    /// Multiply the default amounts of work by this
    #[arg(long, value_name = "FACTOR", default_value = "1", value_parser = positive)]
    effort: f64,
    /// The memory that one claim may fill, such as 500M or 8G
    #[arg(long, value_name = "SIZE", default_value = "768M", value_parser = bytes)]
    memory: u64,
    /// How many threads to use [default: one for each core]
    #[arg(long, short, value_name = "J")]
    pub jobs: Option<NonZeroUsize>,
}

impl Resources {
    pub fn timeout(&self) -> Option<Duration> {
        self.timeout.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok())
    }

    /// Starts the clock. From now on a signal stops the work as a timeout would.
    pub fn budget(&self) -> Budget {
        let budget = Budget { interrupt: Interrupt::after(self.timeout()), ..self.amounts() };
        super::signals::listen(&budget.interrupt);
        budget
    }

    /// The work and the memory, with nothing to stop them early.
    pub fn amounts(&self) -> Budget {
        Budget { effort: self.effort, memory_bytes: self.memory, interrupt: Interrupt::default() }
    }

    /// As [`Self::budget`], for a command that does one piece of work, with all the threads there are to be.
    pub fn start(&self) -> Reported<Budget> {
        crate::base::stack::set_threads(self.jobs)
            .map_err(|cause| output::trouble(Trouble::Threads { cause: &cause }))?;
        Ok(self.budget())
    }

    pub fn loading(&self) -> Loading<'static> {
        Loading { memory_bytes: self.memory, ..Loading::default() }
    }
}
