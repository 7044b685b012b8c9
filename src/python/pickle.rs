//! Pickles, which carry their version. Those of version 1 had none, and call the classes themselves.

use pyo3::prelude::*;
use pyo3::types::{PyTuple, PyType};
use pyo3::{IntoPyObjectExt, PyTypeInfo};

use super::errors::invalid;

const VERSION: u32 = 2;

/// What `__reduce__` returns for a `Class` that `arguments` build again.
pub fn recipe<'py, Class: PyTypeInfo>(
    py: Python<'py>,
    arguments: impl IntoPyObject<'py>,
) -> PyResult<Py<PyAny>> {
    let restore = py.import("muehle._core")?.getattr("restore")?;
    (restore, (VERSION, py.get_type::<Class>(), arguments)).into_py_any(py)
}

#[pyfunction]
pub fn restore<'py>(
    version: u32,
    kind: &Bound<'py, PyType>,
    arguments: &Bound<'py, PyTuple>,
) -> PyResult<Bound<'py, PyAny>> {
    if version != VERSION {
        return Err(invalid(format!("a pickle of version {version} needs a newer muehle")));
    }
    kind.call1(arguments)
}
