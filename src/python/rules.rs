//! `Rules`, for which a rules text stands anywhere.

use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyDict};

use super::convert::text;
use super::errors::{invalid, within};
use super::pickle::recipe;
use crate::{Rules, Switch};

/// The rules of a game: a preset, and any changes to its switches.
#[pyclass(name = "Rules", module = "muehle", frozen, eq, hash)]
#[derive(PartialEq, Eq, Hash)]
pub struct PyRules(pub Rules);

#[pymethods]
impl PyRules {
    #[new]
    #[pyo3(signature = (name = "house", draw_plies = None, repetition = None))]
    fn new(name: &str, draw_plies: Option<i128>, repetition: Option<bool>) -> PyResult<Self> {
        let named: Rules = name.parse().map_err(invalid)?;
        let plies = draw_plies.unwrap_or(named.draw_plies().into());
        let plies = within("draw_plies", plies, 0..=u32::MAX)?;
        let repetition = repetition.unwrap_or(named.draws_by_repetition());
        Ok(Self(named.with_draw_plies(plies).with_repetition(repetition)))
    }

    #[getter]
    fn name(&self) -> String {
        self.0.with_repetition(true).name()
    }

    #[getter]
    fn draw_plies(&self) -> u32 {
        self.0.draw_plies()
    }

    #[getter]
    fn repetition(&self) -> bool {
        self.0.draws_by_repetition()
    }

    #[getter]
    fn switches<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        Switch::ALL.map(|switch| (switch.name(), self.0.get(switch))).into_py_dict(py)
    }

    /// The rules in plain words.
    fn describe(&self) -> String {
        self.0.describe().join("\n")
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }

    pub fn __repr__(&self) -> String {
        let repetition = if self.repetition() { "" } else { ", repetition=False" };
        format!("Rules('{}', draw_plies={}{repetition})", self.name(), self.draw_plies())
    }

    fn __reduce__(&self, py: Python<'_>) -> PyResult<Py<PyAny>> {
        recipe::<Self>(py, (self.name(), self.draw_plies(), self.repetition()))
    }
}

impl FromPyObject<'_, '_> for Rules {
    type Error = PyErr;

    fn extract(object: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        if let Ok(rules) = object.cast::<PyRules>() {
            return Ok(rules.get().0);
        }
        text(&object, "Rules or their text")?.parse().map_err(invalid)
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
