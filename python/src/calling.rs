//! Calling the library without the GIL, so that other threads run and Ctrl-C is heard.

use std::num::NonZeroUsize;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use mexcheck::{Canceller, Diagnostic, Error, ErrorKind};
use pyo3::prelude::*;

const BETWEEN_SIGNAL_CHECKS: Duration = Duration::from_millis(50);

#[pyclass(frozen, module = "mexcheck._native")]
pub struct Options(pub mexcheck::Options);

#[pymethods]
impl Options {
    #[new]
    #[pyo3(signature = (*, upto=None, effort=None, timeout=None, memory_bytes=None, jobs=None))]
    fn new(
        py: Python<'_>,
        upto: Option<i128>,
        effort: Option<f64>,
        timeout: Option<f64>,
        memory_bytes: Option<i128>,
        jobs: Option<i128>,
    ) -> PyResult<Self> {
        let must_be = |rule: &str| raised(py, "InputError", rule, &[]);
        let mut options = mexcheck::Options::default();
        if let Some(upto) = upto {
            let size = upto.try_into().ok();
            options = options.upto(size.ok_or_else(|| must_be("upto must be from 0 to 2^64 - 1"))?);
        }
        if let Some(effort) = effort {
            options = options.effort(effort);
        }
        if let Some(seconds) = timeout {
            let seconds = Some(seconds).filter(|seconds| *seconds > 0.0);
            let seconds = seconds.ok_or_else(|| must_be("timeout must be positive"))?;
            options =
                options.timeout(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX));
        }
        if let Some(bytes) = memory_bytes {
            let bytes = u64::try_from(bytes).ok().filter(|bytes| *bytes > 0);
            options =
                options.memory(bytes.ok_or_else(|| must_be("memory_bytes must be positive"))?);
        }
        if let Some(jobs) = jobs {
            let threads = jobs.try_into().ok().and_then(NonZeroUsize::new);
            options = options.jobs(threads.ok_or_else(|| must_be("jobs must be positive"))?);
        }
        Ok(Self(options))
    }
}

/// Python runs its signal handlers only when asked, on the thread that called. So `work` gets another
/// thread, and is cancelled if a handler raises an exception, as that of Ctrl-C does.
pub fn interruptibly<T: Send>(
    py: Python<'_>,
    options: &mexcheck::Options,
    work: impl FnOnce(&mexcheck::Options) -> Result<T, Error> + Send,
) -> PyResult<T> {
    let canceller = Canceller::default();
    let options = options.clone().cancelled_by(&canceller);
    let (working, mut has_ended) = mpsc::channel::<()>();
    std::thread::scope(|scope| {
        let worker = std::thread::Builder::new().spawn_scoped(scope, move || {
            let _working = working;
            work(&options)
        })?;
        let mut signalled = Ok(());
        while signalled.is_ok() && is_still_open(py, &mut has_ended) {
            signalled = py.check_signals();
        }
        canceller.cancel();
        let outcome = py.detach(|| worker.join());
        signalled?;
        match outcome {
            Ok(outcome) => outcome.map_err(|error| exception(py, &error)),
            Err(_) => Err(raised(py, "InternalError", "mexcheck stopped unexpectedly", &[])),
        }
    })
}

/// Waits a moment for the channel to close.
fn is_still_open(py: Python<'_>, channel: &mut mpsc::Receiver<()>) -> bool {
    py.detach(move || channel.recv_timeout(BETWEEN_SIGNAL_CHECKS)) == Err(RecvTimeoutError::Timeout)
}

pub fn exception(py: Python<'_>, error: &Error) -> PyErr {
    let class = match error.kind() {
        ErrorKind::BadInput => "InputError",
        ErrorKind::Undefined => "UndefinedError",
        ErrorKind::Limit => "LimitError",
        _ => "InternalError",
    };
    raised(py, class, &error.to_string(), error.diagnostics())
}

/// An instance of a class in `mexcheck.errors`.
fn raised(py: Python<'_>, class: &str, message: &str, diagnostics: &[Diagnostic]) -> PyErr {
    let instance = py.import("mexcheck.errors").and_then(|errors| {
        let diagnostic = |own: &Diagnostic| {
            let fields = (own.code, &own.message, &own.help, &own.file, own.line, own.column);
            errors.call_method1("Diagnostic", fields)
        };
        let diagnostics = diagnostics.iter().map(diagnostic).collect::<PyResult<Vec<_>>>()?;
        errors.call_method1(class, (message, diagnostics))
    });
    instance.map_or_else(|cause| cause, PyErr::from_value)
}
