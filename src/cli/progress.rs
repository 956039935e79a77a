//! The progress bar, which appears on a terminal once work has gone on for a moment.

use std::sync::Mutex;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

use crate::workbench::check::{Activity, ClaimResult, Progress};

const DELAY: Duration = Duration::from_millis(400);
const BETWEEN_MESSAGES: Duration = Duration::from_millis(80);

pub struct Bar {
    bar: ProgressBar,
    next_message: Mutex<Instant>,
}

impl Bar {
    pub fn new() -> Self {
        let bar = ProgressBar::hidden();
        let style = ProgressStyle::with_template("{spinner} [{bar:24}] {elapsed:>3} {wide_msg}");
        bar.set_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()).progress_chars("=> "));
        let later = bar.downgrade();
        let _ = std::thread::Builder::new().stack_size(1 << 18).spawn(move || {
            std::thread::sleep(DELAY);
            if let Some(bar) = later.upgrade().filter(|bar| !bar.is_finished()) {
                // This target draws nothing unless standard error is a terminal.
                bar.set_draw_target(ProgressDrawTarget::stderr());
                bar.enable_steady_tick(Duration::from_millis(100));
            }
        });
        Self { bar, next_message: Mutex::new(Instant::now()) }
    }

    /// Takes the bar off the screen while something else is written.
    pub fn suspend<T>(&self, write: impl FnOnce() -> T) -> T {
        self.bar.suspend(write)
    }
}

impl Drop for Bar {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
}

impl Progress for Bar {
    fn begin(&self, runs: usize) {
        self.bar.set_length(runs as u64);
    }

    fn working(&self, claim: &str, doing: Activity) {
        if let Ok(mut next) = self.next_message.try_lock()
            && Instant::now() >= *next
        {
            *next = Instant::now() + BETWEEN_MESSAGES;
            self.bar.set_message(format!("{claim}: {}", crate::report::activity(doing)));
        }
    }

    fn finished_one(&self, _: &ClaimResult) {
        self.bar.inc(1);
    }
}
