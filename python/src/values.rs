//! Values of the language as Python objects.

use mexcheck::{Column, Value};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyBytes, PyDict, PyInt, PyList, PyTuple};

/// What Python has no type for, such as a symbol, a position or an irrational, is its text.
pub fn object<'py>(py: Python<'py>, value: &Value) -> PyResult<Bound<'py, PyAny>> {
    if let Some(small) = value.as_i64() {
        small.into_bound_py_any(py)
    } else if let Some(truth) = value.as_bool() {
        truth.into_bound_py_any(py)
    } else if let Some(items) = value.items() {
        let items = items.iter().map(|item| object(py, item)).collect::<PyResult<Vec<_>>>()?;
        if value.is_tuple() {
            Ok(PyTuple::new(py, items)?.into_any())
        } else {
            items.into_bound_py_any(py)
        }
    } else if let Some(bytes) = value.to_signed_bytes_le() {
        // Python refuses to read a long number from its decimal digits.
        let signed = [("signed", true)].into_py_dict(py)?;
        let arguments = (PyBytes::new(py, &bytes), "little");
        py.get_type::<PyInt>().call_method("from_bytes", arguments, Some(&signed))
    } else if let Some([numerator, denominator]) = value.to_fraction() {
        let parts = (object(py, &numerator)?, object(py, &denominator)?);
        py.import("fractions")?.call_method1("Fraction", parts)
    } else {
        value.to_string().into_bound_py_any(py)
    }
}

pub fn named<'py>(py: Python<'py>, pairs: &[(String, Value)]) -> PyResult<Bound<'py, PyDict>> {
    let dictionary = PyDict::new(py);
    for (name, value) in pairs {
        dictionary.set_item(name, object(py, value)?)?;
    }
    Ok(dictionary)
}

pub fn cells<'py>(py: Python<'py>, column: &Column) -> PyResult<Bound<'py, PyList>> {
    match column.as_i64s() {
        Some(integers) => PyList::new(py, integers),
        None => PyList::new(
            py,
            column.iter().map(|cell| object(py, &cell)).collect::<PyResult<Vec<_>>>()?,
        ),
    }
}
