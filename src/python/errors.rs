//! The exceptions and warnings.

use std::fmt::Display;
use std::ops::RangeInclusive;

use pyo3::create_exception;
use pyo3::exceptions::{PyRuntimeWarning, PyTypeError, PyValueError};
use pyo3::prelude::*;

use crate::{IllegalMove, Move, Notation};

create_exception!(muehle, InvalidMoveError, PyValueError, "The text is not a move.");
create_exception!(muehle, IllegalMoveError, PyValueError, "The rules forbid the move.");
create_exception!(muehle, RecordError, PyValueError, "A game record has a fault.");

pub fn invalid(cause: impl Display) -> PyErr {
    PyValueError::new_err(cause.to_string())
}

pub fn illegal(mv: Move, cause: IllegalMove) -> PyErr {
    let (mv, cause) = (mv.display(Notation::Wmd), cause.display(Notation::Wmd));
    IllegalMoveError::new_err(format!("{mv}: {cause}"))
}

pub fn wrong_type(expected: &str, found: &Bound<'_, PyAny>) -> PyErr {
    match found.get_type().name() {
        Ok(found) => PyTypeError::new_err(format!("expected {expected}, found {found}")),
        Err(error) => error,
    }
}

/// The argument `name`, if it lies in `range`.
pub fn within<T>(name: &str, number: i128, range: RangeInclusive<T>) -> PyResult<T>
where
    T: TryFrom<i128> + PartialOrd + Display,
{
    T::try_from(number).ok().filter(|number| range.contains(number)).ok_or_else(|| {
        invalid(format!("{name} must be from {} to {}, not {number}", range.start(), range.end()))
    })
}

pub fn warn(py: Python<'_>, warnings: impl IntoIterator<Item: Display>) -> PyResult<()> {
    warnings.into_iter().try_for_each(|warning| {
        let arguments = (warning.to_string(), py.get_type::<PyRuntimeWarning>());
        py.import("warnings")?.call_method1("warn", arguments).map(drop)
    })
}
