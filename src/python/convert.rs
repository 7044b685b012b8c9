//! How the library's small types look in Python.

use std::convert::Infallible;
use std::path::PathBuf;

use pyo3::exceptions::PyNotADirectoryError;
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyString};

use super::board::{PyMove, PyRules};
use super::errors::{InvalidMoveError, invalid, wrong_type};
use crate::protocol::TablePath;
use crate::{Move, MoveText, Notation, Point, Rules, Side, Wdl};

/// The text of `object`, which was `expected` to be that or something else.
pub fn text(object: &Bound<'_, PyAny>, expected: &str) -> PyResult<String> {
    object.cast::<PyString>().map_err(|_| wrong_type(expected, object))?.extract()
}

impl FromPyObject<'_, '_> for MoveText {
    type Error = PyErr;

    fn extract(object: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        if let Ok(mv) = object.cast::<PyMove>() {
            return Ok(mv.get().0.into());
        }
        let text = text(&object, "a Move or its text")?;
        text.parse().map_err(|cause| InvalidMoveError::new_err(format!("{text:?}: {cause}")))
    }
}

impl FromPyObject<'_, '_> for Rules {
    type Error = PyErr;

    fn extract(object: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        if let Ok(rules) = object.cast::<PyRules>() {
            return Ok(rules.get().0);
        }
        text(&object, "Rules or their name")?.parse::<Rules>().map_err(invalid)
    }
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

/// A folder, `True` for the usual one, or `False` for none.
impl FromPyObject<'_, '_> for TablePath {
    type Error = PyErr;

    fn extract(object: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        if let Ok(is_usual) = object.cast::<PyBool>() {
            return Ok(if is_usual.is_true() { Self::Usual } else { Self::Nowhere });
        }
        let path: PathBuf = object.extract()?;
        if !path.is_dir() {
            let cause = format!("{path:?} is not a folder; name one that `muehle solve` wrote");
            return Err(PyNotADirectoryError::new_err(cause));
        }
        // Files are opened when they are needed, and the program may change its folder until then.
        Ok(Self::Folder(std::path::absolute(path)?))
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

impl<'py> IntoPyObject<'py> for Move {
    type Target = PyMove;
    type Output = Bound<'py, PyMove>;
    type Error = PyErr;

    fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
        Bound::new(py, PyMove(self))
    }
}

impl<'py> IntoPyObject<'py> for Rules {
    type Target = PyRules;
    type Output = Bound<'py, PyRules>;
    type Error = PyErr;

    fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
        Bound::new(py, PyRules(self))
    }
}
