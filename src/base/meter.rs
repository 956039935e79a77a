//! Budgets. They count work and memory, not seconds, so that a run repeats on any machine.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use crate::base::limits::Limit;

/// The ways to stop work from outside: a deadline, a signal, and dropping it for newer work.
#[derive(Clone, Debug, Default)]
pub struct Interrupt {
    deadline: Option<Instant>,
    requested: Arc<AtomicBool>,
    dropped: Arc<AtomicBool>,
}

impl Interrupt {
    pub fn after(timeout: Option<Duration>) -> Self {
        let deadline = timeout.and_then(|timeout| Instant::now().checked_add(timeout));
        Self { deadline, ..Self::default() }
    }

    /// For other work, which has its own deadline and is dropped on its own, but stops at the same signal.
    pub fn renewed(&self, timeout: Option<Duration>) -> Self {
        Self { requested: self.requested.clone(), ..Self::after(timeout) }
    }

    /// For the same work, with a new deadline.
    pub fn extended(&self, timeout: Duration) -> Self {
        Self { deadline: Instant::now().checked_add(timeout), ..self.clone() }
    }

    /// Stops work whose results are no longer wanted.
    pub fn drop_work(&self) {
        self.dropped.store(true, Ordering::Relaxed);
    }

    pub fn is_dropped(&self) -> bool {
        self.dropped.load(Ordering::Relaxed)
    }

    pub fn is_requested(&self) -> bool {
        self.requested.load(Ordering::Relaxed)
    }

    pub fn has_deadline(&self) -> bool {
        self.deadline.is_some()
    }

    pub fn request(&self) {
        self.requested.store(true, Ordering::Relaxed);
    }

    pub fn check(&self) -> Result<(), Limit> {
        if self.is_requested() || self.is_dropped() {
            Err(Limit::Interrupted)
        } else if self.deadline.is_some_and(|deadline| Instant::now() >= deadline) {
            Err(Limit::Timeout)
        } else {
            Ok(())
        }
    }
}

/// What the user allows one run of one claim to spend.
#[derive(Clone, Debug)]
pub struct Budget {
    /// Multiplies every default amount of work.
    pub effort: f64,
    pub memory_bytes: u64,
    pub interrupt: Interrupt,
}

impl Default for Budget {
    fn default() -> Self {
        Self { effort: 1.0, memory_bytes: 768 << 20, interrupt: Interrupt::default() }
    }
}

impl Budget {
    /// The most steps that one case or one expression may take: some five seconds' worth.
    pub const STEPS_PER_CASE: u64 = 500_000_000;

    /// At most some centuries' worth, so that callers may add such amounts and multiply them a little.
    pub fn scaled(&self, work: u64) -> u64 {
        ((work as f64 * self.effort) as u64).min(1 << 60)
    }

    /// The default effort first, and then ten times more at each step up to this budget's own.
    pub fn ladder(&self) -> Vec<Self> {
        let next = |effort: &f64| (*effort < self.effort).then(|| self.effort.min(10.0 * effort));
        let efforts = std::iter::successors(Some(self.effort.min(1.0)), next);
        efforts.map(|effort| Self { effort, ..self.clone() }).collect()
    }

    /// For finishing off after an interruption: a few seconds that no signal cuts short.
    pub fn for_last_words(&self) -> Self {
        Self { interrupt: Interrupt::after(Some(Duration::from_secs(5))), ..self.clone() }
    }

    pub fn meter(&self, work: u64) -> Meter {
        self.unscaled_meter(self.scaled(work))
    }

    /// For exactly this many steps, whatever the effort.
    pub fn unscaled_meter(&self, steps: u64) -> Meter {
        Meter {
            work: 0,
            next_check: 0,
            work_limit: steps,
            memory: 0,
            memory_limit: self.memory_bytes,
            interrupt: self.interrupt.clone(),
        }
    }
}

/// Counts steps of work, each roughly one evaluated sub-expression, and bytes that are kept.
#[derive(Debug)]
pub struct Meter {
    work: u64,
    next_check: u64,
    work_limit: u64,
    memory: u64,
    memory_limit: u64,
    interrupt: Interrupt,
}

impl Meter {
    const STEPS_BETWEEN_CLOCK_READS: u64 = 1 << 16;

    #[inline]
    pub fn spend(&mut self, steps: u64) -> Result<(), Limit> {
        self.work = self.work.saturating_add(steps);
        if self.work < self.next_check { Ok(()) } else { self.check() }
    }

    #[cold]
    fn check(&mut self) -> Result<(), Limit> {
        self.interrupt.check()?;
        if self.work >= self.work_limit {
            return Err(Limit::Work);
        }
        self.next_check =
            self.work_limit.min(self.work.saturating_add(Self::STEPS_BETWEEN_CLOCK_READS));
        Ok(())
    }

    pub fn keep(&mut self, bytes: usize) -> Result<(), Limit> {
        self.memory += bytes as u64;
        if self.memory > self.memory_limit { Err(Limit::Memory) } else { Ok(()) }
    }

    pub fn release(&mut self, bytes: usize) {
        self.memory = self.memory.saturating_sub(bytes as u64);
    }

    pub fn work(&self) -> u64 {
        self.work
    }

    pub fn left(&self) -> u64 {
        self.work_limit.saturating_sub(self.work)
    }

    /// Allows this many steps from now on.
    pub fn allow(&mut self, steps: u64) {
        self.work_limit = self.work.saturating_add(steps);
        self.next_check = self.next_check.min(self.work_limit);
    }
}
