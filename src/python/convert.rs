//! How the library's small types look in Python.

use std::convert::Infallible;

use pyo3::prelude::*;
use pyo3::types::{PyBool, PyString};

use super::errors::{invalid, wrong_type};
use crate::{Notation, Point, Side, Wdl};

/// The text of `object`, which was `expected` to be that or something else.
pub fn text(object: &Bound<'_, PyAny>, expected: &str) -> PyResult<String> {
    object.cast::<PyString>().map_err(|_| wrong_type(expected, object))?.extract()
}

impl FromPyObject<'_, '_> for Point {
    type Error = PyErr;

    fn extract(object: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        let name = text(&object, "the name of a point")?;
        name.parse().map_err(|_| invalid(format!("{name:?} is not a point of the board")))
    }
}

impl FromPyObject<'_, '_> for Notation {
    type Error = PyErr;

    fn extract(object: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        text(&object, "the name of a notation")?.parse().map_err(invalid)
    }
}

/// `True` is White, as in python-chess.
impl FromPyObject<'_, '_> for Side {
    type Error = PyErr;

    fn extract(object: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        Ok(if object.extract()? { Self::White } else { Self::Black })
    }
}

impl<'py> IntoPyObject<'py> for Side {
    type Target = PyBool;
    type Output = Borrowed<'py, 'py, PyBool>;
    type Error = Infallible;

    fn into_pyobject(self, py: Python<'py>) -> Result<Self::Output, Infallible> {
        (self == Self::White).into_pyobject(py)
    }
}

impl<'py> IntoPyObject<'py> for Point {
    type Target = PyString;
    type Output = Bound<'py, PyString>;
    type Error = Infallible;

    fn into_pyobject(self, py: Python<'py>) -> Result<Self::Output, Infallible> {
        self.display(Notation::Wmd).to_string().into_pyobject(py)
    }
}

impl<'py> IntoPyObject<'py> for Wdl {
    type Target = PyString;
    type Output = Bound<'py, PyString>;
    type Error = Infallible;

    fn into_pyobject(self, py: Python<'py>) -> Result<Self::Output, Infallible> {
        self.name().into_pyobject(py)
    }
}
