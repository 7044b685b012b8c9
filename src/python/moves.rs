//! `Move`, for which its text stands anywhere.

use pyo3::prelude::*;
use pyo3::types::PyTuple;

use super::convert::text;
use super::errors::{InvalidMoveError, invalid};
use super::pickle::recipe;
use crate::{Move, MoveText, Notation, Point, Rules, Setup};

/// A placement, slide or flight with its captures, or captures alone while they are owed.
#[pyclass(name = "Move", module = "muehle", frozen, eq, ord, hash)]
#[derive(PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PyMove(pub Move);

#[pymethods]
impl PyMove {
    #[new]
    fn new(text: MoveText) -> PyResult<Self> {
        let without_hands = Setup::new().build(Rules::HOUSE).map_err(invalid)?;
        let [placing, moving] = [Rules::HOUSE.start(), without_hands].map(|at| text.resolve(&at));
        if placing != moving {
            let [slide, capture] = [moving, placing].map(|mv| mv.display(Notation::Wmd));
            let cause = format!("this is a slide or a capture; write {slide} or {capture}");
            return Err(InvalidMoveError::new_err(cause));
        }
        Ok(Self(placing))
    }

    #[getter(from_point)]
    fn origin(&self) -> Option<Point> {
        self.0.from()
    }

    #[getter]
    fn to_point(&self) -> Option<Point> {
        self.0.to()
    }

    #[getter]
    fn capture(&self) -> Option<Point> {
        self.0.capture()
    }

    #[getter]
    fn captures<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        PyTuple::new(py, Vec::from_iter(self.0.captures()))
    }

    /// The move in rows and columns, such as `4:2-4:3*6:6`.
    fn grid(&self) -> String {
        self.0.display(Notation::Grid).to_string()
    }

    fn __str__(&self) -> String {
        self.0.display(Notation::Wmd).to_string()
    }

    fn __repr__(&self) -> String {
        format!("Move('{}')", self.__str__())
    }

    fn __reduce__(&self, py: Python<'_>) -> PyResult<Py<PyAny>> {
        recipe::<Self>(py, (self.__str__(),))
    }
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

impl<'py> IntoPyObject<'py> for Move {
    type Target = PyMove;
    type Output = Bound<'py, PyMove>;
    type Error = PyErr;

    fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
        Bound::new(py, PyMove(self))
    }
}
