//! The native part of the Python package: the public Rust API, with its results as plain Python data.
//! The classes that users see are in `python/mexcheck`, and `_native.pyi` there describes this module.

mod calling;
mod rules;
mod values;

use pyo3::prelude::*;

#[pymodule]
mod _native {
    use std::ffi::OsString;

    use pyo3::prelude::*;

    #[pymodule_export]
    use super::calling::Options;
    #[pymodule_export]
    use super::rules::Rules;

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    #[pyfunction]
    fn run_program(py: Python<'_>, arguments: Vec<OsString>) -> u8 {
        py.detach(|| mexcheck::run_program(arguments))
    }
}
